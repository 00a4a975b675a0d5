#include "runtime/quests/outlook.h"

#include "runtime/foresight/oracle.h"
#include "runtime/quests/facts.h"

/* A fact that a move of the plan names. */
typedef struct
{
  bool holds;
  uint32_t added_at;    /* the last step that adds it, plus one */
  uint32_t first_input; /* plus one */
} Effect;

typedef struct
{
  NornWorld *world;
  const NornQuestbook *book;
  NornPlan plan;
  NornOutlookVisitor visit;
  void *data;
  NornEffort effort;
  NornPool facts; /* each note is an effect, plus one */
  NORN_ARRAY (Effect) effects;
  NornIndices next_inputs; /* by input: the next of the same fact, plus one */
  NORN_ARRAY (bool) held;  /* by sighted node */

  bool has_rules;
  NornSurvey survey;
  NornOracle oracle;
} Outlook;

/* NULL means no memory. It lasts until the next is found. */
static Effect *
find_effect (Outlook *self, const NornQuestFact *fact)
{
  uint32_t words[1 + NORN_MAX_PARAMETERS] = { fact->relation }, entry, *note;
  uint32_t arity = norn_relation_arity (self->book, fact->relation);

  memcpy (words + 1, fact->objects, arity * sizeof *words);
  entry = norn_pool_add (&self->effort.allocator, &self->facts, words, 1 + arity);
  note = entry != NORN_NONE ? norn_pool_note (&self->facts, entry) : NULL;
  if (note != NULL && *note == 0
      && norn_array_push (&self->effort.allocator, &self->effects,
                          ((Effect){ norn_world_has_quest_fact (self->world, fact) })))
    *note = self->effects.count;
  self->effort.spent += 10;
  return note != NULL && *note > 0 ? &self->effects.at[*note - 1] : NULL;
}

static bool
link_oracle (Outlook *self)
{
  const NornSurvey *survey = &self->survey;

  for (uint32_t input = 0; input < survey->inputs.count; input++)
    {
      NornQuestFact fact;
      Effect *effect;
      bool is_longer;

      norn_survey_read_input (survey, input, &fact, &is_longer);
      effect = find_effect (self, &fact);
      if (effect == NULL
          || !norn_array_push (&self->effort.allocator, &self->next_inputs, effect->first_input))
        return false;
      effect->first_input = input + 1;
    }
  for (uint32_t i = 0; i < survey->sighted.count; i++)
    if (!norn_array_push (&self->effort.allocator, &self->held,
                          self->oracle.starts[survey->sighted.at[i]]))
      return false;
  return true;
}

static NornStatus
heed_rules (Outlook *self, uint32_t quest, bool wants_all)
{
  NornRange derives = self->book->quests.at[quest].derives;
  NornStatus status = norn_rules_check_settled (&self->world->rules);

  if (status != NORN_OK)
    return status;
  self->has_rules = true;
  norn_oracle_init (&self->oracle, &self->survey);
  if (!norn_survey_init (&self->survey, self->world, quest, true, &self->effort))
    return NORN_NO_MEMORY;
  norn_survey_want_subquests (&self->survey);
  for (; wants_all && derives.start < derives.end; derives.start++)
    {
      NornQuestFact any = { self->book->indices.at[derives.start] };

      memset (any.objects, 0xff, sizeof any.objects);
      norn_survey_want (&self->survey, &any);
    }
  for (uint32_t i = 0; i < self->plan.length; i++)
    {
      const uint32_t *move = norn_saga_plan_step (&self->world->saga, self->plan, i);

      norn_survey_want_atoms (&self->survey, self->book->actions.at[*move].rem, move + 1);
      norn_survey_want_atoms (&self->survey, self->book->actions.at[*move].add, move + 1);
      norn_survey_add_move (&self->survey, *move, move + 1);
    }
  status = norn_survey_run (&self->survey);
  if (status == NORN_OK)
    status = norn_survey_close (&self->survey) ? norn_oracle_start (&self->oracle) : NORN_NO_MEMORY;
  return status == NORN_OK && !link_oracle (self) ? NORN_NO_MEMORY : status;
}

/* A fact that is removed and added stays, but loses any further fields. */
static bool
apply (Outlook *self, uint32_t index, const NornQuestFact *fact, bool adds)
{
  Effect *effect = find_effect (self, fact);

  if (effect == NULL)
    return false;
  effect->added_at = adds ? index + 1 : effect->added_at;
  for (uint32_t link = effect->first_input; link > 0; link = self->next_inputs.at[link - 1])
    {
      NornQuestFact same;
      bool is_longer;

      norn_survey_read_input (&self->survey, link - 1, &same, &is_longer);
      if (!is_longer || !adds)
        norn_oracle_set (&self->oracle, link - 1, !is_longer && effect->added_at == index + 1);
    }
  if (effect->holds != (effect->added_at == index + 1)
      && !(self->has_rules
           && norn_scope_find_view (&self->survey.scope, fact->relation) != NORN_NONE))
    self->visit (self->data, index, fact, effect->holds = adds);
  return true;
}

static bool
apply_atoms (Outlook *self, uint32_t index, NornRange atoms, const uint32_t *objects, bool adds)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (self->book, &self->book->atoms.at[i], objects, &fact);
      if (!apply (self, index, &fact, adds))
        return false;
    }
  return true;
}

static NornStatus
play_step (Outlook *self, uint32_t index)
{
  const uint32_t *move = norn_saga_plan_step (&self->world->saga, self->plan, index);
  const NornAction *action = &self->book->actions.at[*move];
  NornQuestFact fact;

  if (norn_effort_is_spent (&self->effort))
    return NORN_BUDGET_SPENT;
  if (!apply_atoms (self, index, action->add, move + 1, true)
      || !apply_atoms (self, index, action->rem, move + 1, false))
    return NORN_NO_MEMORY;
  if (self->has_rules && !norn_oracle_settle (&self->oracle))
    return self->oracle.trouble != NORN_OK ? self->oracle.trouble : NORN_FAULT;
  for (uint32_t i = 0; i < self->held.count; i++)
    if (self->held.at[i] != norn_oracle_holds (&self->oracle, self->survey.sighted.at[i]))
      {
        self->held.at[i] ^= true;
        if (norn_survey_read_node (&self->survey, self->survey.sighted.at[i], &fact))
          self->visit (self->data, index, &fact, self->held.at[i]);
      }
  self->effort.spent += self->held.count / 8;
  return NORN_OK;
}

static NornStatus
look_out (NornWorld *world, uint32_t quest, NornPlan plan, bool wants_all, int64_t *budget,
          NornOutlookVisitor visit, void *data)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornQuestbook *book = &world->program->questbook;
  Outlook self = { world, book, plan, visit, data, { *allocator, .allowed = *budget } };
  NornStatus status = norn_range_length (book->quests.at[quest].derives) > 0
                              && (wants_all || book->quests.at[quest].is_ruled)
                          ? heed_rules (&self, quest, wants_all)
                          : NORN_OK;

  for (uint32_t index = 0; index < plan.length && status == NORN_OK; index++)
    status = play_step (&self, index);
  if (self.has_rules)
    {
      norn_oracle_free (&self.oracle);
      norn_survey_free (&self.survey);
    }
  norn_pool_free (allocator, &self.facts);
  norn_arrays_free (allocator, Outlook, &self, effects, next_inputs, held);
  *budget -= self.effort.spent;
  return status;
}

NornStatus
norn_world_visit_outlook (NornWorld *world, uint32_t quest, NornPlan plan, int64_t *budget,
                          NornOutlookVisitor visit, void *data)
{
  return look_out (world, quest, plan, true, budget, visit, data);
}

NornStatus
norn_world_visit_prospects (NornWorld *world, uint32_t quest, NornPlan plan, int64_t *budget,
                            NornOutlookVisitor visit, void *data)
{
  return look_out (world, quest, plan, false, budget, visit, data);
}
