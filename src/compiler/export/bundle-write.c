/* Each function here writes what its namesake in runtime/bundle/ reads. */
#include "compiler/export/bundle-write.h"

#include <string.h>

#include "compiler/names.h"
#include "runtime/bundle/layout.h"

typedef struct
{
  NornEncoder encoder;
  const NornCompilation *compilation;
  const NornProgram *program;
  guint32 counts[NORN_N_COUNTS];
  GHashTable *pooled; /* from a value to its place in the file */
  GPtrArray *returns; /* by file, a GArray of where each CR before an LF is */
} Writer;

/* What is stored of a column in one row. Only a range has a length, and only a weight 64 bits. */
typedef struct
{
  guint64 number;
  guint32 length;
} Cell;

static void
put (Writer *self, guint64 number)
{
  norn_encode_number (&self->encoder, number);
}

static GArray *
find_returns (const NornSource *source)
{
  GArray *returns = g_array_new (FALSE, FALSE, sizeof (guint32));
  const char *text = norn_source_text (source);

  for (const char *at = text; (at = strstr (at, "\r\n")) != NULL; at += 2)
    g_array_append_val (returns, (guint32){ at - text });
  return returns;
}

/* Where a byte would be if lines ended in LF alone. */
static guint32
place_byte (const Writer *self, guint32 file, guint32 byte)
{
  const GArray *returns = g_ptr_array_index (self->returns, file);
  guint32 before = 0;

  for (guint32 end = returns->len; before < end;)
    {
      guint32 middle = before + (end - before) / 2;

      if (g_array_index (returns, guint32, middle) < byte)
        before = middle + 1;
      else
        end = middle;
    }
  return byte - before;
}

static guint32
store_value (const Writer *self, NornValue value)
{
  if ((value & 3) != NORN_TAG_POOLED)
    return value;
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->pooled, GUINT_TO_POINTER (value))) << 2
         | NORN_TAG_POOLED;
}

static guint32
read_word (const char *at)
{
  guint32 word;

  memcpy (&word, at, sizeof word);
  return word;
}

static Cell
find_cell (const Writer *self, const NornColumn *column, const char *row)
{
  const char *at = row + column->offset;
  guint32 word = column->size == 1 ? *(const guint8 *) at : read_word (at);
  Cell cell = { word };

  switch (column->kind)
    {
    case NORN_COLUMN_OFFSET:
      return (Cell){ place_byte (self, read_word (row + column->bound), word) };
    case NORN_COLUMN_OPTIONAL:
      /* What sealing has added is left for it to add again. */
      return (Cell){ word < self->counts[column->bound] ? word + 1 : 0 };
    case NORN_COLUMN_RANGE:
      return (Cell){ word, read_word (at + sizeof word) - word };
    case NORN_COLUMN_VALUE:
      return (Cell){ store_value (self, word) };
    case NORN_COLUMN_WEIGHT:
      memcpy (&cell.number, at, sizeof cell.number);
      return cell;
    default:
      return cell;
    }
}

/* At least one bit, so that each row takes a byte. */
static guint64
find_varying (const Writer *self, NornBundleSection section, const char *rows, guint32 count)
{
  guint64 varying = 0;

  for (guint i = 0; i < section.count; i++)
    {
      Cell first = find_cell (self, &section.columns[i], rows);

      for (gsize row = 1; row < count && !(varying >> i & 1); row++)
        {
          Cell cell = find_cell (self, &section.columns[i], rows + row * section.row_size);

          varying |= (guint64) (cell.number != first.number || cell.length != first.length) << i;
        }
    }
  return MAX (varying, 1);
}

static void
write_cell (Writer *self, const NornColumn *column, const char *row, guint32 *last)
{
  Cell cell = find_cell (self, column, row);
  double weight;

  if (column->kind == NORN_COLUMN_WEIGHT)
    {
      memcpy (&weight, &cell.number, sizeof weight);
      norn_encode_double (&self->encoder, weight);
      return;
    }
  put (self, norn_fold_sign ((guint32) cell.number - *last));
  if (column->kind == NORN_COLUMN_RANGE)
    put (self, cell.length);
  *last = (guint32) cell.number + cell.length;
}

static void
write_rows (Writer *self, NornBundleSection section, gconstpointer rows, guint32 count)
{
  guint32 last[NORN_MAX_COLUMNS] = { 0 };
  guint64 varying;

  if (count == 0)
    return;
  put (self, varying = find_varying (self, section, rows, count));
  for (gsize row = 0; row < count; row++)
    for (guint i = 0; i < section.count; i++)
      if (row == 0 || (varying >> i & 1))
        write_cell (self, &section.columns[i], (const char *) rows + row * section.row_size,
                    &last[i]);
}

static NornAnyArray
find_array (const Writer *self, NornSectionName name)
{
  NornAnyArray any;

  memcpy (&any, (const char *) self->program + norn_bundle_section (name).array, sizeof any);
  return any;
}

static void
write_counts (Writer *self)
{
  const NornProgram *program = self->program;

  for (NornSectionName name = 0; name < NORN_N_SECTIONS; name++)
    self->counts[name] = find_array (self, name).count;
  self->counts[NORN_SECTION_QUEST_INDICES] = program->stated.quest_indices;
  self->counts[NORN_SECTION_SYMBOLS] = program->stated.symbols;
  self->counts[NORN_SECTION_TERMS] = program->stated.terms;
  self->counts[NORN_SECTION_WORDS] = program->grammar.words.count;
  self->counts[NORN_SECTION_FILES] = program->files.count;
  for (NornSectionName name = 0; name < NORN_N_COUNTS; name++)
    put (self, self->counts[name]);
}

static void
write_catalog (Writer *self)
{
  const NornCatalog *catalog = &self->program->catalog;
  guint32 symbols = self->program->stated.symbols;
  guint32 length =
      symbols < catalog->symbols.count ? catalog->symbols.at[symbols].text : catalog->text.count;

  put (self, length);
  norn_encode_bytes (&self->encoder, catalog->text.at, length);
  for (NornTerm term = 0; term < self->program->stated.terms; term++)
    {
      put (self, term - norn_catalog_relation (catalog, term));
      put (self, norn_catalog_symbol (catalog, term));
    }
}

static void
write_settings (Writer *self)
{
  const NornSettings *settings = &self->program->settings;

  norn_encode_index (&self->encoder, settings->name);
  put (self, settings->has_seed);
  put (self, settings->seed);
  norn_encode_index (&self->encoder, self->program->clock);
}

static void
write_pooled (Writer *self, NornValue value)
{
  const NornValues *values = &self->program->rulebook.values;
  NornValueKind kind = norn_value_kind (values, value);

  put (self, kind == NORN_VALUE_NUMBER  ? NORN_STORED_NUMBER
             : kind == NORN_VALUE_NAME  ? NORN_STORED_QUOTE
             : kind == NORN_VALUE_THROW ? NORN_STORED_THROW
             : kind == NORN_VALUE_SUM   ? NORN_STORED_SUM
                                        : NORN_STORED_APPLY);
  if (kind == NORN_VALUE_NUMBER)
    {
      norn_encode_word (&self->encoder, norn_value_number (values, value).numerator);
      norn_encode_word (&self->encoder, norn_value_number (values, value).denominator);
      return;
    }
  if (kind != NORN_VALUE_NAME)
    put (self, norn_value_count_parts (values, value));
  for (guint32 i = 0; i < norn_value_count_parts (values, value); i++)
    put (self, store_value (self, norn_value_part (values, value, i)));
}

/* Rolls are shared only through variables, so no constant has a shared one. */
static void
write_pool (Writer *self)
{
  const NornPool *pool = &self->program->rulebook.values.pool;
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (NornValue));

  for (guint32 entry = 2; entry < pool->words.count; entry += norn_pool_length (pool, entry) + 2)
    if (pool->words.at[entry] != NORN_VALUE_FAULT)
      {
        NornValue value = entry << 2 | NORN_TAG_POOLED;

        g_hash_table_insert (self->pooled, GUINT_TO_POINTER (value), GUINT_TO_POINTER (kept->len));
        g_array_append_val (kept, value);
      }
  put (self, kept->len);
  for (guint i = 0; i < kept->len; i++)
    write_pooled (self, g_array_index (kept, NornValue, i));
}

static guint32
measure_fact (const guint32 *fact)
{
  return NORN_FACT_FIELDS + fact[NORN_FACT_HEAD] % 256;
}

static void
write_facts (Writer *self, NornRange range, guint32 *line)
{
  const guint32 *facts = self->program->rulebook.facts.at;
  guint32 count = 0;

  for (guint32 at = range.start; at < range.end; at += measure_fact (facts + at))
    count++;
  put (self, count);
  for (const guint32 *fact = facts + range.start; count-- > 0; fact += measure_fact (fact))
    {
      put (self, fact[NORN_FACT_HEAD] / 256);
      put (self, fact[NORN_FACT_HEAD] % 256);
      put (self, norn_fold_sign (fact[NORN_FACT_LINE] - *line));
      *line = fact[NORN_FACT_LINE];
      for (guint32 i = NORN_FACT_FIELDS; i < measure_fact (fact); i++)
        put (self, store_value (self, fact[i]));
    }
}

/* What hangs from the rows of the sections. */
static void
write_lists (Writer *self)
{
  const NornSyntax *syntax = &self->program->rulebook.syntax;
  const NornQuestbook *book = &self->program->questbook;
  const NornGrammar *grammar = &self->program->grammar;
  guint32 line = 0;

  for (guint32 i = 0; i < syntax->statements.count; i++)
    if (syntax->statements.at[i].kind == NORN_STATEMENT_FACTS)
      write_facts (self, syntax->statements.at[i].facts, &line);
  for (guint32 i = 0; i < book->inits.count; i++)
    write_rows (self, norn_bundle_init_objects (), book->inits.at[i].move.objects,
                norn_action_arity (book, book->inits.at[i].move.action));
  for (guint32 language = 0; language <= grammar->translations.count; language++)
    for (NornTextRole role = 0; role < NORN_N_TEXT_ROLES; role++)
      {
        const NornIndices *texts = &norn_grammar_tongue (grammar, language)->texts[role];

        put (self, texts->count);
        write_rows (self, norn_bundle_tongue_texts (), texts->at, texts->count);
      }
}

static GFile *
locate (const Writer *self, guint file)
{
  return g_file_new_for_path (norn_source_path (norn_compilation_source (self->compilation, file)));
}

/* Goes up from a folder until it has the file below it. Gives how far. */
static guint
climb (GFile **folder, GFile *file)
{
  guint levels = 0;

  for (; !g_file_has_prefix (file, *folder) && g_file_has_parent (*folder, NULL); levels++)
    {
      g_autoptr (GFile) child = *folder;

      *folder = g_file_get_parent (child);
    }
  return levels;
}

/* That of norn.json, or else the deepest that has all the sources. */
static GFile *
find_base (const Writer *self)
{
  guint manifest = self->compilation->manifest.file;
  g_autoptr (GFile) first = locate (self, manifest != NORN_NONE ? manifest : 0);
  GFile *base = g_file_get_parent (first);

  for (guint i = 1; manifest == NORN_NONE && i < self->compilation->sources->len; i++)
    {
      g_autoptr (GFile) file = locate (self, i);

      climb (&base, file);
    }
  return base;
}

static void
write_file (Writer *self, GFile *base, guint index)
{
  g_autoptr (GFile) folder = g_object_ref (base), file = locate (self, index);
  g_autoptr (GString) path = g_string_new (NULL);
  g_autofree char *rest = NULL, *valid = NULL, *name = NULL;

  for (guint levels = climb (&folder, file); levels > 0; levels--)
    g_string_append (path, "../");
  rest = g_file_get_relative_path (folder, file);
  valid = g_utf8_make_valid (g_string_append (path, rest)->str, -1);
  name = norn_name_normalize (valid, -1);
  norn_encode_text (&self->encoder, name);
}

GBytes *
norn_bundle_write (const NornCompilation *compilation)
{
  const NornProgram *program = compilation->program;
  g_autoptr (GHashTable) pooled = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) returns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Writer self = { norn_encoder_begin (&program->allocator), compilation, program, .pooled = pooled,
                  returns };
  g_autoptr (GFile) base = find_base (&self);
  GBytes *bytes;

  for (guint file = 0; file < compilation->sources->len; file++)
    g_ptr_array_add (returns, find_returns (norn_compilation_source (compilation, file)));
  write_counts (&self);
  write_catalog (&self);
  write_settings (&self);
  write_pool (&self);
  norn_encode_bytes (&self.encoder, program->grammar.words.at, program->grammar.words.count);
  for (NornSectionName name = 0; name < NORN_N_SECTIONS; name++)
    write_rows (&self, norn_bundle_section (name), find_array (&self, name).at, self.counts[name]);
  write_lists (&self);
  for (guint file = 0; file < compilation->sources->len; file++)
    write_file (&self, base, file);

  norn_need_memory (norn_encoder_finish (&self.encoder, &NORN_BUNDLE_FORMAT) == NORN_OK);
  bytes = g_bytes_new (self.encoder.bytes.at, self.encoder.bytes.count);
  norn_array_free (&program->allocator, &self.encoder.bytes);
  return bytes;
}
