/* Carries a quest's facts into a survey, as what it wants and what its moves do, and back out. */
#include "runtime/foresight/survey.h"
#include "runtime/ties/mirror.h"

/* Beside the field that the most objects fit, others are filled in while they are this few. */
#define FEW_OBJECTS 8

static bool
want_pattern (void *data, const NornQuestFact *fact)
{
  NornSurvey *self = data;
  const NornProgram *program = self->scope.program;
  uint32_t view = norn_scope_find_view (&self->scope, fact->relation), demand;
  NornValue pattern[NORN_MAX_PARAMETERS];

  for (uint32_t i = 0; i < norn_scope_width (&self->scope, view); i++)
    pattern[i] = fact->objects[i] != NORN_NONE ? norn_program_constant (
                     program, program->questbook.objects.at[fact->objects[i]].declared.name)
                                               : NORN_UNBOUND;
  demand = norn_survey_demand (self, view, pattern);
  if (demand != NORN_NONE)
    norn_survey_sight (self, demand);
  return demand != NORN_NONE;
}

static uint32_t
count_fitting (const NornSurvey *self, uint32_t relation, uint32_t field)
{
  const NornQuestbook *book = &self->scope.program->questbook;
  uint32_t type = book->indices.at[book->relations.at[relation].fields.start + field], count = 0;

  for (uint32_t i = self->scope.quest->objects.start; i < self->scope.quest->objects.end; i++)
    count += norn_object_has_type (book, book->indices.at[i], type);
  return count;
}

/* To fill in every field would make too many patterns, and to fill in none would read the world. */
void
norn_survey_want (NornSurvey *survey, const NornQuestFact *fact)
{
  const NornQuestbook *book = &survey->scope.program->questbook;
  uint32_t arity = norn_relation_arity (book, fact->relation), counts[NORN_MAX_PARAMETERS] = { 0 };
  uint32_t widest = 0, fields = 0, product = 1;
  NornQuestFact pattern = *fact;

  if (norn_scope_find_view (&survey->scope, fact->relation) == NORN_NONE)
    return;
  for (uint32_t i = 0; i < arity; i++)
    {
      counts[i] = fact->objects[i] == NORN_NONE ? 1 + count_fitting (survey, fact->relation, i) : 0;
      widest = counts[i] > counts[widest] ? i : widest;
    }
  for (uint32_t i = 0; i < arity; i++)
    if (counts[i] > 0 && (i == widest || product * (counts[i] - 1) <= FEW_OBJECTS))
      {
        product *= i == widest ? 1 : counts[i] - 1;
        fields |= 1U << i;
      }
  norn_quest_visit_facts (book, survey->scope.quest, &pattern, fields, want_pattern, survey);
}

void
norn_survey_want_atoms (NornSurvey *survey, NornRange atoms, const uint32_t *objects)
{
  const NornQuestbook *book = &survey->scope.program->questbook;
  NornMove any = norn_move_unbound (0);

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], objects != NULL ? objects : any.objects, &fact);
      norn_survey_want (survey, &fact);
    }
}

void
norn_survey_want_subquests (NornSurvey *survey)
{
  const NornQuestbook *book = &survey->scope.program->questbook;

  for (uint32_t i = survey->scope.quest->subquests.start; i < survey->scope.quest->subquests.end;
       i++)
    for (NornRange goals = book->quests.at[book->indices.at[i]].goals; goals.start < goals.end;
         goals.start++)
      norn_survey_want_atoms (survey, book->goals.at[goals.start].atoms, NULL);
}

static void
add_effect (NornSurvey *self, uint32_t table, const NornQuestFact *fact, uint32_t effect)
{
  NornValue row[NORN_MAX_FIELDS];
  uint32_t arity = norn_mirror_fact_values (self->scope.program, fact, row), demand;

  if (norn_survey_note_effect (self, table, row, effect) & effect)
    return;
  for (uint32_t i = arity; i < NORN_MAX_FIELDS; i++)
    row[i] = effect == NORN_EFFECT_STATES ? NORN_ABSENT : NORN_UNBOUND;
  if (effect == NORN_EFFECT_STATES)
    norn_survey_add_row (self, table, row, false);
  if (self->is_preview || !self->scope.tables.at[table].leads_to_fault
      || (demand = norn_survey_demand (self, table, row)) == NORN_NONE)
    return;
  for (uint32_t link = self->demands.at[demand].first_answer; link > 0;
       link = self->links.at[link - 1].next)
    norn_survey_stir (self, self->links.at[link - 1].item);
}

static void
add_effects (NornSurvey *self, NornRange atoms, const uint32_t *objects, uint32_t effect)
{
  const NornQuestbook *book = &self->scope.program->questbook;

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      uint32_t table = norn_scope_find_stated (&self->scope, book->atoms.at[i].relation);
      NornQuestFact fact;

      self->effort->spent++;
      if (table == NORN_NONE)
        continue;
      norn_atom_bind (book, &book->atoms.at[i], objects, &fact);
      add_effect (self, table, &fact, effect);
    }
}

void
norn_survey_add_move (NornSurvey *survey, uint32_t action, const uint32_t *objects)
{
  const NornAction *source = &survey->scope.program->questbook.actions.at[action];

  add_effects (survey, source->rem, objects, NORN_EFFECT_WITHDRAWS);
  add_effects (survey, source->add, objects, NORN_EFFECT_STATES);
}

bool
norn_survey_read_node (const NornSurvey *survey, uint32_t node, NornQuestFact *out_fact)
{
  const uint32_t *key = norn_survey_node_key (survey, node);

  return norn_mirror_read_fact (survey->scope.program, survey->scope.tables.at[key[0]].viewed,
                                key + 1, out_fact);
}

void
norn_survey_read_input (const NornSurvey *survey, uint32_t input, NornQuestFact *out_fact,
                        bool *out_is_longer)
{
  const NornScope *scope = &survey->scope;
  const uint32_t *key = norn_survey_row_key (survey, survey->inputs.at[input]);

  norn_mirror_read_fact (scope->program, scope->tables.at[key[0]].quest_relation, key + 1,
                         out_fact);
  *out_is_longer = norn_count_fields (key + 1, norn_scope_width (scope, key[0]))
                   > norn_relation_arity (&scope->program->questbook, out_fact->relation);
}
