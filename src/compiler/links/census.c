#include "compiler/links/census.h"

#include <string.h>

#include "compiler/events/scope.h"
#include "compiler/links/uses.h"
#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/rules/lexer.h"

/* The name of the label that stands for a number, or NORN_ABSENT if no source has it. */
static NornValue
name_number (const NornCensus *self, NornValue number)
{
  const NornProgram *program = self->build->program;
  char text[NORN_NUMBER_TEXT];
  NornSymbol symbol;

  norn_number_format (norn_value_number (&program->rulebook.values, number), text);
  symbol = norn_catalog_find_symbol (&program->catalog, text);
  return symbol != NORN_NONE ? norn_name (symbol) : NORN_ABSENT;
}

/* `value` is NORN_UNBOUND if it is not known. */
static void
give_field (NornCensus *self, guint32 relation, NornGivers giver, guint field, NornValue value)
{
  NornCensusEntry *entry = &self->entries[relation];
  guint32 found, *givers;

  entry->filling[field] |= giver;
  if (norn_is_number (&self->build->program->rulebook.values, value))
    value = entry->tie->tag != NORN_NONE ? name_number (self, value) : NORN_ABSENT;
  if (!norn_is_name (value))
    {
      entry->open[field] |= value != NORN_ABSENT ? giver : 0;
      return;
    }
  found = norn_pool_add (&self->build->program->allocator, &self->names,
                         (guint32[]){ relation, field, value }, 3);
  norn_need_memory (found != NORN_NONE);
  givers = norn_pool_note (&self->names, found);
  if (entry->names == NULL)
    entry->names = g_array_new (FALSE, FALSE, sizeof (NornGivenName));
  if (*givers == 0)
    g_array_append_val (entry->names, ((NornGivenName){ field, value }));
  *givers |= giver;
}

static inline NornCensusEntry *
give_length (NornCensus *self, guint32 relation, NornGivers giver, guint count)
{
  NornCensusEntry *entry = &self->entries[relation];

  entry->givers |= giver;
  entry->longest = MAX (entry->longest, count);
  return entry;
}

/* A fact of which only the first `known` fields are at hand. */
static inline void
give (NornCensus *self, guint32 relation, NornGivers giver, guint count, const NornValue *fields,
      guint known)
{
  const NornTie *tie = give_length (self, relation, giver, count)->tie;

  if (tie != NULL && count == 0)
    give_field (self, relation, giver, 0, NORN_ABSENT);
  for (guint i = 0; tie != NULL && i < count && i <= norn_tie_label_field (tie); i++)
    if (i == 0 || (tie->bindings >> i & 1))
      give_field (self, relation, giver, i, i < known ? fields[i] : NORN_UNBOUND);
}

static void
give_label (NornCensus *self, guint32 relation, guint binding, NornValue label)
{
  give_length (self, relation, NORN_GIVER_EFFECTS, binding + 1);
  give_field (self, relation, NORN_GIVER_EFFECTS, binding, label);
}

static void
count_use (void *data, const NornUse *use)
{
  NornCensus *self = data;
  NornCensusEntry *entry = &self->entries[use->relation];

  if (use->kind != NORN_USE_STATE && use->kind != NORN_USE_DERIVE)
    {
      entry->is_read = TRUE;
      return;
    }
  if (entry->stated.line == 0 && use->node == NORN_NONE)
    entry->stated = use->span;
  give (self, use->relation, use->kind == NORN_USE_STATE ? NORN_GIVER_ENTISH : NORN_GIVER_RULES,
        use->count, use->fields, use->count);
}

static NornValue
value_of_label (const NornProgram *program, NornTerm label)
{
  return label != NORN_NONE
             ? norn_program_constant (program, norn_catalog_symbol (&program->catalog, label))
             : NORN_UNBOUND;
}

static NornValue
first_of_atom (const NornProgram *program, const NornAtom *atom)
{
  const NornQuestbook *book = &program->questbook;
  guint32 first = norn_relation_arity (book, atom->relation) > 0 ? book->indices.at[atom->arguments]
                                                                 : NORN_PARAMETER;

  return first & NORN_PARAMETER
             ? NORN_UNBOUND
             : norn_program_constant (program, book->objects.at[first].declared.name);
}

static void
count_effects (NornCensus *self, const NornEffect *effects, guint count)
{
  for (guint i = 0; i < count; i++)
    if (self->by_tag[effects[i].tag] != NORN_NONE && norn_effect_states_fact (&effects[i]))
      give_label (self, self->by_tag[effects[i].tag],
                  norn_binding_at (self->build, effects[i].span),
                  value_of_label (self->build->program, effects[i].fact));
}

static void
count_actions (NornCensus *self)
{
  const NornProgram *program = self->build->program;
  const NornQuestbook *book = &program->questbook;

  for (guint32 i = 0; i < book->actions.count && !book->actions.at[i].is_wait; i++)
    for (guint32 j = book->actions.at[i].add.start; j < book->actions.at[i].add.end; j++)
      {
        const NornAtom *atom = &book->atoms.at[j];

        if (self->by_quest_relation[atom->relation] != NORN_NONE)
          give (self, self->by_quest_relation[atom->relation], NORN_GIVER_ACTIONS,
                norn_relation_arity (book, atom->relation),
                &(NornValue){ first_of_atom (program, atom) }, 1);
      }
}

static void
count_tie (NornCensus *self, const NornTie *tie)
{
  const NornProgram *program = self->build->program;

  self->entries[tie->relation].tie = tie;
  self->entries[tie->relation].is_read = TRUE;
  if (tie->tag != NORN_NONE)
    self->by_tag[tie->tag] = tie->relation;
  if (tie->quest_relation != NORN_NONE)
    self->by_quest_relation[tie->quest_relation] = tie->relation;
  if (tie->kind == NORN_TIE_QUEST_STATUS)
    give (self, tie->relation, NORN_GIVER_WORLD, 2, NULL, 0);
  for (guint32 i = 0; tie->kind == NORN_TIE_HAPPENED && i < program->rulesets.count; i++)
    give (self, tie->relation, NORN_GIVER_WORLD, 2 + norn_binding_length (program, i), NULL, 0);
  for (guint binding = 0; tie->is_variable && binding <= NORN_MAX_BINDING; binding++)
    if (tie->bindings >> binding & 1)
      give_label (self, tie->relation, binding, NORN_UNBOUND);
}

static guint32
find_relation (const NornCensus *self, const char *name)
{
  const NornProgram *program = self->build->program;
  NornSymbol symbol = norn_catalog_find_symbol (&program->catalog, name);

  return symbol != NORN_NONE
             ? norn_relations_find (&program->rulebook.relations, norn_name (symbol))
             : NORN_NONE;
}

static guint32 *
new_index (guint count)
{
  return memset (g_new (guint32, count + 1), 0xff, (count + 1) * sizeof (guint32));
}

NornCensus *
norn_census_new (NornLexicon *lexicon)
{
  const NornProgram *program = lexicon->build->program;
  NornCensus *self = g_new (NornCensus, 1);

  *self = (NornCensus){ lexicon->build,
                        lexicon,
                        g_new0 (NornCensusEntry, program->rulebook.relations.all.count + 1),
                        program->rulebook.relations.all.count,
                        new_index (program->catalog.terms.count),
                        new_index (program->questbook.relations.count) };
  if (self->count == 0)
    return self;
  for (guint32 i = 0; i < program->ties.all.count; i++)
    if (program->ties.all.at[i].relation != NORN_NONE)
      count_tie (self, &program->ties.all.at[i]);
  count_effects (self, program->starting_state.at, program->starting_state.count);
  count_effects (self, program->effects.at, program->effects.count);
  count_actions (self);
  norn_visit_uses (self->build, count_use, self);
  if (find_relation (self, "card") != NORN_NONE && find_relation (self, "drawn") != NORN_NONE)
    give (self, find_relation (self, "drawn"), NORN_GIVER_ENTISH, 3, NULL, 0);
  return self;
}

void
norn_census_free (NornCensus *census)
{
  for (NornCensusEntry *entry = census->entries; entry < census->entries + census->count; entry++)
    g_clear_pointer (&entry->names, g_array_unref);
  norn_pool_free (&census->build->program->allocator, &census->names);
  g_free (census->entries);
  g_free (census->by_tag);
  g_free (census->by_quest_relation);
  g_free (census);
}

gboolean
norn_census_is_object (const NornCensus *census, NornValue name)
{
  return norn_lexicon_first (census->lexicon, norn_lexicon_find (census->lexicon, name >> 2),
                             NORN_ROLE_OBJECT)
         != NULL;
}

guint
norn_census_find_field (const NornCensus *census, guint32 relation, guint binding, NornValue value)
{
  const NornCensusEntry *entry = &census->entries[relation];
  guint32 found, open = entry->open[binding];

  if (!norn_is_name (value))
    return entry->filling[binding];
  found = norn_pool_find (&census->names, (guint32[]){ relation, binding, value }, 3);
  if ((open & NORN_GIVER_ACTIONS) && !norn_census_is_object (census, value))
    open &= ~NORN_GIVER_ACTIONS;
  return open | (found != NORN_NONE ? *norn_pool_note (&census->names, found) : 0);
}

guint
norn_census_find (const NornCensus *census, guint32 relation, NornValue first)
{
  const NornCensusEntry *entry = relation != NORN_NONE ? &census->entries[relation] : NULL;

  if (entry == NULL || entry->tie == NULL || !norn_is_name (first))
    return entry != NULL ? entry->givers : 0;
  /* A binding may be anything. */
  return norn_census_find_field (census, relation, 0, first)
         | (entry->tie->bindings > 1 ? entry->givers & NORN_GIVER_EFFECTS : 0);
}

guint
norn_census_find_label (const NornCensus *census, guint binding, NornTerm tag, NornTerm label)
{
  return census->by_tag[tag] != NORN_NONE ? norn_census_find_field (
             census, census->by_tag[tag], binding, value_of_label (census->build->program, label))
                                          : 0;
}

guint
norn_census_find_atom (const NornCensus *census, const NornAtom *atom)
{
  guint32 relation = census->by_quest_relation[atom->relation];

  return relation != NORN_NONE
             ? norn_census_find (census, relation, first_of_atom (census->build->program, atom))
             : 0;
}

/* Compares keys, so that the spellings of two languages are no distance apart. */
typedef struct
{
  const NornBuild *build;
  NornNearest nearest;
  const char *best;
} Suggestion;

static Suggestion
begin_suggestion (const NornCensus *census, const char *name)
{
  g_autofree char *key = norn_name_key (name);
  Suggestion self = { census->build };

  norn_nearest_init (&self.nearest, key, &census->build->diagnostics.suggestion_budget);
  return self;
}

/* False once the budget is spent. NORN_NONE is passed over, at the same cost. */
static gboolean
offer (Suggestion *self, NornSymbol candidate)
{
  const char *text = candidate != NORN_NONE ? norn_build_text (self->build, candidate) : "";
  g_autofree char *key = norn_name_key (text);
  guint before = self->best != NULL ? self->nearest.distance : G_MAXUINT;
  gboolean goes_on = norn_nearest_offer (&self->nearest, key);

  if (self->nearest.best != NULL && self->nearest.distance < before)
    self->nearest.best = self->best = text;
  return goes_on;
}

static void
offer_objects (Suggestion *self)
{
  const NornProgram *program = self->build->program;

  for (guint32 i = 0; i < program->questbook.objects.count; i++)
    {
      const NornDeclaration *object = &program->questbook.objects.at[i].declared;

      if (object->realm > 0 || !offer (self, norn_program_constant (program, object->name) >> 2))
        return;
    }
}

const char *
norn_census_suggest_relation (const NornCensus *census, const char *name, gboolean is_tag)
{
  const NornProgram *program = census->build->program;
  Suggestion suggestion = begin_suggestion (census, name);
  gboolean goes_on = TRUE;

  for (guint32 i = 0; i < census->count && goes_on; i++)
    goes_on = offer (&suggestion, census->entries[i].givers != 0
                                      ? program->rulebook.relations.all.at[i].name >> 2
                                      : NORN_NONE);
  for (guint32 i = 0; i < program->ties.all.count && goes_on
                      && (!is_tag || program->questbook.relations.count > 0);
       i++)
    {
      const NornTie *tie = &program->ties.all.at[i];
      gboolean fits = tie->relation == NORN_NONE && (!is_tag || tie->tag == NORN_NONE)
                      && norn_is_variable_name (norn_build_text (census->build, tie->name));

      goes_on = offer (&suggestion, fits ? tie->name : NORN_NONE);
    }
  return suggestion.best;
}

const char *
norn_census_suggest_field (const NornCensus *census, guint32 relation, guint field,
                           const char *name)
{
  const NornCensusEntry *entry = &census->entries[relation];
  Suggestion suggestion = begin_suggestion (census, name);

  for (guint i = 0; entry->names != NULL && i < entry->names->len; i++)
    {
      NornGivenName given = g_array_index (entry->names, NornGivenName, i);

      if (!offer (&suggestion, given.field == field ? given.name >> 2 : NORN_NONE))
        break;
    }
  if (entry->open[field] & NORN_GIVER_ACTIONS)
    offer_objects (&suggestion);
  return suggestion.best;
}

const char *
norn_census_suggest_object (const NornCensus *census, const char *name)
{
  Suggestion suggestion = begin_suggestion (census, name);

  offer_objects (&suggestion);
  return suggestion.best;
}
