#include "app/forms/rules/vocabulary.h"

#include <glib/gi18n.h>

#include "compiler/edits/entish/words.h"
#include "compiler/names.h"
#include "compiler/project.h"

#define MAX_STATEMENTS 20000 /* of one file */
#define MAX_PARSED 5000      /* of all */
#define MAX_VALUES 300       /* of one field */
#define FLOW_ROUNDS 3

/* A rule puts the values of one field in another. */
typedef struct
{
  NornKnownField *from, *to;
} Flow;

typedef struct
{
  NornVocabulary *vocabulary;
  const char *text;
  guint parsed;
  GArray *flows;
} Reader;

static void
free_field (gpointer data)
{
  NornKnownField *field = data;

  g_ptr_array_unref (field->values);
  g_hash_table_unref (field->set);
  g_free (field);
}

static void
free_relation (gpointer data)
{
  g_ptr_array_unref (((NornKnownRelation *) data)->fields);
  g_free (data);
}

static NornKnownRelation *
add_relation (NornVocabulary *self, const char *name, guint fields)
{
  NornKnownRelation *relation = g_hash_table_lookup (self->by_name, name);

  if (relation == NULL)
    {
      relation = g_new0 (NornKnownRelation, 1);
      relation->name = g_string_chunk_insert (self->texts, name);
      relation->fields = g_ptr_array_new_with_free_func (free_field);
      g_ptr_array_add (self->relations, relation);
      g_hash_table_insert (self->by_name, (gpointer) relation->name, relation);
    }
  while (relation->fields->len < fields)
    {
      NornKnownField field = { NULL, g_ptr_array_new (),
                               g_hash_table_new (g_str_hash, g_str_equal) };

      g_ptr_array_add (relation->fields, g_memdup2 (&field, sizeof field));
    }
  return relation;
}

static NornKnownField *
field_of (NornVocabulary *self, const char *relation, guint index)
{
  return g_ptr_array_index (add_relation (self, relation, index + 1)->fields, index);
}

static void
add_value (NornKnownField *field, gpointer value)
{
  if (field->values->len < MAX_VALUES && g_hash_table_add (field->set, value))
    g_ptr_array_add (field->values, value);
}

static void
add_name (NornVocabulary *self, NornKnownField *field, const char *name)
{
  g_autofree char *value = norn_entish_write_name (name, NULL);

  if (value != NULL)
    add_value (field, g_string_chunk_insert_const (self->texts, value));
}

/* One letter says little. */
static void
add_variable (NornVocabulary *self, NornKnownField *field, const char *name)
{
  if (name != NULL && (field->variable == NULL || (field->variable[1] == '\0' && name[1] != '\0')))
    field->variable = g_string_chunk_insert_const (self->texts, name);
}

static gboolean
is_field (const NornEntishTerm *term)
{
  return term->parent != NULL && term->parent->kind == NORN_ENTISH_PATTERN;
}

static void
add_flows (Reader *self, const NornEntishTerm *source, NornKnownField *from)
{
  const NornEntishTerm *head = source->statement->head;

  for (guint i = 0; source->statement->kind == NORN_STATEMENT_RULE && i < head->count; i++)
    if (head->kind == NORN_ENTISH_PATTERN && head->children[i]->kind == NORN_ENTISH_VARIABLE
        && source->parent != head && g_str_equal (head->children[i]->name, source->name))
      g_array_append_val (self->flows,
                          ((Flow){ from, field_of (self->vocabulary, head->name, i) }));
}

static void
add_term (Reader *self, const NornEntishTerm *term)
{
  NornKnownField *field =
      is_field (term) ? field_of (self->vocabulary, term->parent->name, term->index) : NULL;

  if (term->kind == NORN_ENTISH_PATTERN)
    add_relation (self->vocabulary, term->name, term->count)->mentions++;
  if (field == NULL || term->kind == NORN_ENTISH_ANY)
    return;
  if (term->kind == NORN_ENTISH_NAME)
    add_name (self->vocabulary, field, term->name);
  else if (term->kind != NORN_ENTISH_VARIABLE)
    field->has_amounts = TRUE;
  else
    {
      add_variable (self->vocabulary, field, term->name);
      add_flows (self, term, field);
    }
}

static gboolean
add_entry (const NornEntishEntry *entry, gpointer data)
{
  Reader *self = data;
  gboolean is_fact = entry->kind == NORN_STATEMENT_STATE;
  NornKnownRelation *relation =
      entry->relation != NULL ? add_relation (self->vocabulary, entry->relation, entry->fields)
                              : NULL;
  g_autoptr (NornEntishStatement) statement = NULL;

  if (relation != NULL)
    {
      relation->facts += is_fact;
      relation->is_derived |= entry->kind == NORN_STATEMENT_RULE;
    }
  if (!(is_fact && relation != NULL && relation->facts > MAX_VALUES) && self->parsed++ < MAX_PARSED)
    statement = norn_entish_read (self->text, entry->place);
  for (guint i = 0; statement != NULL && i < statement->terms->len; i++)
    add_term (self, norn_entish_term (statement, i));
  return TRUE;
}

static void
read_source (Reader *self, const NornSource *source)
{
  self->text = norn_source_text (source);
  if (norn_has_rules (norn_source_path (source)))
    norn_entish_skim (source, MAX_STATEMENTS, add_entry, self);
}

static void
add_constant (NornVocabulary *self, NornKnownField *field, const NornProgram *program,
              NornSymbol symbol)
{
  NornValue value = norn_program_constant (program, symbol);

  if (norn_is_name (value))
    add_name (self, field, norn_name_text (&program->rulebook.values, value));
  else
    field->has_amounts = TRUE;
}

static void
add_quest_relation (NornVocabulary *self, const char *name, const NornProgram *program,
                    NornRange fields)
{
  const NornQuestbook *book = &program->questbook;

  add_relation (self, name, norn_range_length (fields))->origin = _ ("of quests");
  for (guint i = 0; i < norn_range_length (fields); i++)
    {
      guint32 type = book->indices.at[fields.start + i];
      NornKnownField *field = field_of (self, name, i);
      g_autofree char *variable =
          norn_name_as_relation (norn_catalog_text (&program->catalog, book->types.at[type].name));

      add_variable (self, field, variable);
      for (guint object = 0; object < book->objects.count && field->values->len < MAX_VALUES;
           object++)
        for (guint j = book->objects.at[object].types.start; j < book->objects.at[object].types.end;
             j++)
          if (book->indices.at[j] == type)
            add_constant (self, field, program, book->objects.at[object].declared.name);
    }
}

/* A tag's label comes after its storyline's binding. */
static NornKnownField *
field_of_tag (NornVocabulary *self, const NornProgram *program, const NornTie *tie)
{
  return field_of (self, norn_catalog_text (&program->catalog, tie->name),
                   g_bit_nth_msf (MAX (tie->bindings, 1), -1));
}

static void
add_ties (NornVocabulary *self, const NornProgram *program)
{
  const NornCatalog *catalog = &program->catalog;

  for (guint i = 0; i < program->ties.all.count; i++)
    {
      const NornTie *tie = &program->ties.all.at[i];
      const char *name = norn_catalog_text (catalog, tie->name);
      g_autofree char *spelling = norn_entish_write_relation (name, NULL);

      if (g_strcmp0 (spelling, name) != 0)
        continue;
      add_relation (self, name, tie->kind == NORN_TIE_STATED ? 0 : 2)->origin = _ ("of events");
      if (tie->tag != NORN_NONE)
        field_of_tag (self, program, tie)->has_amounts |= tie->is_variable;
      if (tie->quest_relation != NORN_NONE)
        add_quest_relation (self, name, program,
                            program->questbook.relations.at[tie->quest_relation].fields);
      if (tie->kind != NORN_TIE_STATED)
        add_relation (self, name, 0)->origin = _ ("built in");
    }
  for (NornTerm term = 0; term < catalog->terms.count; term++)
    {
      const NornTie *tie = norn_catalog_is_label (catalog, term)
                               ? norn_ties_find (&program->ties, &program->ties.by_tag,
                                                 norn_catalog_relation (catalog, term))
                               : NULL;

      if (tie != NULL
          && norn_vocabulary_find (self, norn_catalog_text (catalog, tie->name)) != NULL)
        add_constant (self, field_of_tag (self, program, tie), program,
                      norn_catalog_symbol (catalog, term));
    }
}

/* A long file may have facts of further relations. */
static void
add_stated (NornVocabulary *self, const NornRulebook *rulebook)
{
  for (guint i = 0; i < rulebook->relations.all.count; i++)
    {
      const NornRelation *stated = &rulebook->relations.all.at[i];
      NornKnownRelation *relation;

      if (stated->is_hidden || stated->facts == 0)
        continue;
      relation = add_relation (self, norn_name_text (&rulebook->values, stated->name), 0);
      add_relation (self, relation->name, relation->facts == 0 ? stated->width : 0);
      relation->facts = MAX (relation->facts, stated->facts);
    }
}

static void
follow_flows (const GArray *flows)
{
  for (guint i = 0; i < flows->len * FLOW_ROUNDS; i++)
    {
      Flow flow = g_array_index (flows, Flow, i % flows->len);

      flow.to->has_amounts |= flow.from->has_amounts;
      for (guint j = 0; j < flow.from->values->len && flow.to->values->len < MAX_VALUES; j++)
        add_value (flow.to, g_ptr_array_index (flow.from->values, j));
    }
}

static gint
compare_relations (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(NornKnownRelation *const *) a)->name, (*(NornKnownRelation *const *) b)->name);
}

NornVocabulary *
norn_vocabulary_new (const NornSource *source, const GPtrArray *sources,
                     const NornCompilation *good)
{
  NornVocabulary *self = g_new (NornVocabulary, 1);
  g_autoptr (GArray) flows = g_array_new (FALSE, FALSE, sizeof (Flow));
  Reader reader = { self, .flows = flows };

  *self = (NornVocabulary){ g_ptr_array_new_with_free_func (free_relation),
                            g_hash_table_new (g_str_hash, g_str_equal), g_string_chunk_new (4096) };
  if (source != NULL)
    read_source (&reader, source);
  for (guint file = 0; sources != NULL && file < sources->len; file++)
    if (source == NULL
        || !g_str_equal (norn_source_path (source),
                         norn_source_path (g_ptr_array_index (sources, file))))
      read_source (&reader, g_ptr_array_index (sources, file));
  if (good != NULL)
    {
      add_stated (self, &good->program->rulebook);
      add_ties (self, good->program);
    }
  follow_flows (flows);
  g_ptr_array_sort (self->relations, compare_relations);
  return self;
}

void
norn_vocabulary_free (NornVocabulary *self)
{
  g_ptr_array_unref (self->relations);
  g_hash_table_unref (self->by_name);
  g_string_chunk_free (self->texts);
  g_free (self);
}

const NornKnownRelation *
norn_vocabulary_find (const NornVocabulary *self, const char *relation)
{
  return g_hash_table_lookup (self->by_name, relation);
}

const NornKnownField *
norn_vocabulary_find_field (const NornVocabulary *self, const char *relation, guint index)
{
  const NornKnownRelation *known = norn_vocabulary_find (self, relation);

  return known != NULL && index < known->fields->len ? g_ptr_array_index (known->fields, index)
                                                     : NULL;
}

guint
norn_known_fields_share (const NornKnownField *a, const NornKnownField *b)
{
  guint count = 0;

  for (guint i = 0; a != NULL && b != NULL && i < a->values->len; i++)
    count += g_hash_table_contains (b->set, g_ptr_array_index (a->values, i));
  return count;
}

/* A relation of one field, such as `lamplighter`, that has most of the same names. */
static const char *
find_sort (const NornVocabulary *self, const NornKnownField *field)
{
  for (guint i = 0; field != NULL && i < self->relations->len; i++)
    {
      const NornKnownRelation *sort = g_ptr_array_index (self->relations, i);

      if (sort->fields->len == 1 && !sort->is_derived && norn_is_variable_name (sort->name)
          && 2 * norn_known_fields_share (field, g_ptr_array_index (sort->fields, 0))
                 > field->values->len)
        return sort->name;
    }
  return NULL;
}

const char *
norn_vocabulary_find_name (const NornVocabulary *self, const char *relation, guint index)
{
  const NornKnownField *field = norn_vocabulary_find_field (self, relation, index);
  gboolean is_amount = field != NULL && field->has_amounts;
  const char *sort = is_amount ? NULL : find_sort (self, field);

  if (field != NULL && field->variable != NULL && field->variable[1] != '\0')
    return field->variable;
  if (sort != NULL)
    return sort;
  if (field != NULL && is_amount && norn_is_variable_name (relation)
      && norn_vocabulary_find_field (self, relation, index + 1) == NULL)
    return norn_vocabulary_find (self, relation)->name;
  return NULL;
}

const char *
norn_vocabulary_name_field (const NornVocabulary *self, const char *relation, guint index)
{
  const NornKnownField *field = norn_vocabulary_find_field (self, relation, index);
  const char *name = norn_vocabulary_find_name (self, relation, index);

  /* “lake lake” would not read as a tag and its label. */
  if (name != NULL && (index > 0 || !g_str_equal (name, relation)))
    return name;
  return field != NULL && field->has_amounts ? "amount" : index == 0 ? "thing" : "other";
}
