#include "compiler/symbols/index.h"

#include <glib/gi18n-lib.h>

#include "compiler/manifest.h"
#include "compiler/project.h"
#include "compiler/story/writing.h"
#include "compiler/symbols/scan.h"

static const struct
{
  const char *key, *text;
} kinds[NORN_N_KINDS] = {
  [NORN_KIND_VARIABLE] = { "variable", N_ ("Variable") },
  [NORN_KIND_TAG] = { "tag", N_ ("Tag") },
  [NORN_KIND_RELATION] = { "relation", N_ ("Relation") },
  [NORN_KIND_OBJECT] = { "object", N_ ("Object") },
  [NORN_KIND_LABEL] = { "label", N_ ("Label") },
  [NORN_KIND_CONSTANT] = { "constant", N_ ("Constant") },
  [NORN_KIND_EVENT] = { "event", N_ ("Event") },
  [NORN_KIND_ACTION] = { "action", N_ ("Action") },
  [NORN_KIND_QUEST] = { "quest", N_ ("Quest") },
  [NORN_KIND_OUTCOME] = { "outcome", N_ ("Outcome") },
  [NORN_KIND_TYPE] = { "type", N_ ("Type") },
  [NORN_KIND_LIST] = { "list", N_ ("Relation list") },
  [NORN_KIND_GROUP] = { "group", N_ ("Action group") },
  [NORN_KIND_WORLD] = { "world", N_ ("World") },
  [NORN_KIND_BLOCK] = { "block", N_ ("Script block") },
  [NORN_KIND_GRAMMAR] = { "symbol", N_ ("Grammar symbol") },
  [NORN_KIND_LOCAL] = { "local", N_ ("Local name") },
};

NornSymbolKind
norn_symbol_kind_group (NornSymbolKind kind)
{
  return kind <= NORN_KIND_RELATION   ? NORN_KIND_VARIABLE
         : kind <= NORN_KIND_CONSTANT ? NORN_KIND_OBJECT
         : kind <= NORN_KIND_ACTION   ? NORN_KIND_EVENT
                                      : kind;
}

const char *
norn_symbol_kind_key (NornSymbolKind kind)
{
  return kinds[kind].key;
}

const char *
norn_symbol_kind_text (NornSymbolKind kind)
{
  return _ (kinds[kind].text);
}

/* A script may name files of any suffix. */
static gboolean
has_json (const GPtrArray *sources, guint file)
{
  NornLanguage language = norn_language_of (norn_source_path (g_ptr_array_index (sources, file)));

  return language == NORN_LANGUAGE_JSON || (language == NORN_LANGUAGE_OTHER && sources->len == 1);
}

static void
scan_file (NornScan *scan, const NornJsonDocument *document)
{
  const NornSource *source = norn_build_source (&scan->build, scan->file);

  scan->scope = scan->file_scope = NORN_NONE;
  if (document == NULL)
    (norn_has_rules (norn_source_path (source)) ? norn_scan_rules : norn_scan_quests) (scan);
  else if (norn_source_is_translation (source))
    norn_scan_translation (scan, norn_json_root (document));
  else if (norn_is_manifest (norn_source_path (source)))
    norn_scan_manifest (scan, norn_json_root (document));
  else if (!norn_is_history (norn_source_path (source)))
    norn_scan_ruleset (scan, norn_json_root (document));
}

static void
scan_sources (NornScan *scan)
{
  const GPtrArray *sources = scan->build.sources;
  g_autofree NornJsonDocument **documents = g_new0 (NornJsonDocument *, sources->len + 1);

  for (guint file = 0; file < sources->len; file++)
    if (has_json (sources, file))
      {
        documents[file] =
            norn_json_read (norn_build_source (&scan->build, file), file, &scan->build.diagnostics);
        norn_scan_declare_variables (scan, norn_json_root (documents[file]));
      }
  for (scan->file = 0; scan->file < sources->len; scan->file++)
    {
      scan_file (scan, documents[scan->file]);
      g_clear_pointer (&documents[scan->file], norn_json_document_free);
    }
}

/* A translation's rule for a symbol stands in for that of the sources. */
static guint
rank_as_definition (const NornSymbolIndex *index, const NornMention *mention)
{
  return norn_source_is_translation (norn_mention_source (index, mention)) ? G_MAXUINT8
         : mention->role == NORN_MENTION_DEFINES && mention->notation == NORN_NOTATION_QUEST
             ? 0
             : 1U + mention->role;
}

static gboolean
is_built_in (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  static const char *const relations[] = { "happened", "quest status", NULL };
  static const char *const told[] = { NORN_ORIGIN, NORN_COMMA, NORN_CONJUNCTION, NULL };
  const NornMention *definition = &index->mentions[symbol->definition];
  gboolean is_given = definition->role <= NORN_MENTION_SETS;

  if (symbol->kind == NORN_KIND_GRAMMAR)
    return g_strv_contains (told, symbol->name) || g_str_has_suffix (symbol->name, "/" NORN_ORIGIN)
           || (!is_given && g_str_equal (symbol->name, NORN_AWAITED));
  if (symbol->kind == NORN_KIND_CONSTANT && definition->owner != NORN_NONE)
    return definition->field == 1
           && norn_mention_symbol (index, &index->mentions[definition->owner])->is_built_in;
  return !is_given
         && (symbol->kind == NORN_KIND_RELATION ? g_strv_contains (relations, symbol->key)
                                                : g_str_equal (symbol->name, NORN_WAIT_NAME));
}

static gboolean
is_of_decks (const NornIndexedSymbol *symbol)
{
  return symbol->kind <= NORN_KIND_RELATION
         && (g_str_equal (symbol->key, "card") || g_str_equal (symbol->key, "drawn"));
}

static void
describe (const NornSymbolIndex *index, NornScan *scan, NornIndexedSymbol *symbol)
{
  symbol->kind = NORN_KIND_LOCAL;
  symbol->definition = symbol->mentions[0];
  for (guint i = 0; i < symbol->count; i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];

      symbol->kind = MIN (symbol->kind, at->kind);
      if (rank_as_definition (index, at)
          < rank_as_definition (index, &index->mentions[symbol->definition]))
        symbol->definition = symbol->mentions[i];
    }
  symbol->name = index->mentions[symbol->definition].name;
  symbol->key = norn_scan_key (scan, symbol->name);
  symbol->is_built_in = is_built_in (index, symbol) || (scan->has_decks && is_of_decks (symbol));
}

static void
gather_symbols (NornIndexParts *self, NornScan *scan)
{
  NornSymbolIndex *index = &self->shown;
  NornMention *mentions = g_array_steal (scan->mentions, NULL);
  NornIndexedSymbol *symbols;
  guint32 *next = self->by_symbol = g_new (guint32, index->n_mentions + 1);

  for (guint32 i = 0; i < index->n_mentions; i++)
    mentions[i].symbol =
        mentions[i].symbol == i ? index->n_symbols++ : mentions[mentions[i].symbol].symbol;
  index->mentions = mentions;
  index->symbols = symbols = g_new0 (NornIndexedSymbol, index->n_symbols + 1);
  for (guint32 i = 0; i < index->n_mentions; i++)
    symbols[mentions[i].symbol].count++;
  for (guint32 i = 0; i < index->n_symbols; i++)
    symbols[i].mentions = next += symbols[i].count;
  for (guint32 i = index->n_mentions; i-- > 0;)
    self->by_symbol[--symbols[mentions[i].symbol].mentions - self->by_symbol] = i;
  for (guint32 i = 0; i < index->n_symbols; i++)
    describe (index, scan, &symbols[i]);
}

static guint *
find_mistakes (const NornScan *scan)
{
  const GArray *problems = scan->build.diagnostics.list;
  guint *lines = g_new0 (guint, scan->build.sources->len + 1);

  for (guint file = 0; file < scan->build.sources->len; file++)
    lines[file] = norn_source_fault (norn_build_source (&scan->build, file), NULL) != NULL;
  for (guint i = problems->len; i-- > 0;)
    if (g_array_index (problems, NornDiagnostic, i).severity == NORN_SEVERITY_ERROR)
      lines[g_array_index (problems, NornDiagnostic, i).span.file] =
          g_array_index (problems, NornDiagnostic, i).span.line;
  return lines;
}

NornSymbolIndex *
norn_symbol_index_new (GPtrArray *sources)
{
  NornIndexParts *self = g_atomic_rc_box_new0 (NornIndexParts);
  NornAllocator allocator = { 0 };
  g_autoptr (GArray) mentions = g_array_new (FALSE, FALSE, sizeof (NornMention));
  g_autoptr (GArray) nestings = g_array_new (FALSE, FALSE, sizeof (NornNesting));
  g_autoptr (GHashTable) keys = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) variables = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) events = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) scopes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  NornScan scan = { { sources, norn_program_new (&allocator) },
                    g_string_chunk_new (4096),
                    keys,
                    mentions,
                    nestings,
                    scopes,
                    .stray_keys = g_array_new (FALSE, FALSE, sizeof (NornStrayKey)),
                    .variables = variables,
                    .events = events };

  norn_need_memory (scan.build.program != NULL);
  norn_diagnostics_init (&scan.build.diagnostics);
  scan_sources (&scan);
  norn_resolve_mentions (&scan);
  *self = (NornIndexParts){ { g_ptr_array_ref (sources), .n_mentions = mentions->len },
                            scan.names,
                            NULL,
                            g_array_ref (nestings),
                            scan.stray_keys,
                            scan.n_scopes };
  self->shown.first_mistakes = find_mistakes (&scan);
  gather_symbols (self, &scan);
  norn_diagnostics_clear (&scan.build.diagnostics);
  norn_program_free (scan.build.program);
  return &self->shown;
}

NornSymbolIndex *
norn_symbol_index_ref (NornSymbolIndex *index)
{
  return g_atomic_rc_box_acquire (index);
}

static void
clear_index (gpointer data)
{
  NornIndexParts *self = data;

  g_ptr_array_unref (self->shown.sources);
  g_free ((gpointer) self->shown.mentions);
  g_free ((gpointer) self->shown.symbols);
  g_free ((gpointer) self->shown.first_mistakes);
  g_string_chunk_free (self->names);
  g_free (self->by_symbol);
  g_array_unref (self->nestings);
  g_array_unref (self->stray_keys);
}

void
norn_symbol_index_unref (NornSymbolIndex *index)
{
  g_atomic_rc_box_release_full (index, clear_index);
}

/* The first that starts after a byte, or the end of them all. */
static const NornMention *
find_next (const NornSymbolIndex *index, guint file, guint byte)
{
  guint low = 0, high = index->n_mentions;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const NornMention *at = &index->mentions[middle];

      if (at->file < file || (at->file == file && at->start <= byte))
        low = middle + 1;
      else
        high = middle;
    }
  return index->mentions + low;
}

const NornMention *
norn_symbol_index_at (const NornSymbolIndex *index, guint file, guint byte)
{
  const NornMention *next = find_next (index, file, byte);

  return next > index->mentions && next[-1].file == file && next[-1].end >= byte ? next - 1 : NULL;
}

const NornMention *
norn_symbol_index_at_offset (const NornSymbolIndex *index, const char *path, guint offset)
{
  guint file = norn_sources_find (index->sources, path);

  return file != NORN_NONE ? norn_symbol_index_at (
             index, file, norn_source_byte_at_offset (index->sources->pdata[file], offset))
                           : NULL;
}

const NornMention *
norn_symbol_index_next_declared (const NornSymbolIndex *index, const char *path, guint offset)
{
  guint file = norn_sources_find (index->sources, path);

  if (file == NORN_NONE)
    return NULL;
  for (const NornMention *at = find_next (
           index, file, norn_source_byte_at_offset (index->sources->pdata[file], offset));
       at < index->mentions + index->n_mentions && at->file == file; at++)
    if (at->role == NORN_MENTION_DEFINES && at->kind != NORN_KIND_LOCAL
        && at->kind != NORN_KIND_OUTCOME)
      return at;
  return NULL;
}

NornSpan
norn_mention_span (const NornSymbolIndex *index, const NornMention *mention)
{
  return (NornSpan){ mention->file,
                     norn_source_line (norn_mention_source (index, mention), mention->start),
                     mention->start, mention->end };
}
