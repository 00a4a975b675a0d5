#include "runtime/foresight/foresight.h"

#include "runtime/quests/facts.h"

static NornStatus consult (void *data);

static void
begin_stages (NornForesight *self)
{
  norn_oracle_init (&self->oracle, &self->survey);
  self->abstraction = (NornAbstraction){ &self->oracle };
  self->hinter = (NornHinter){ &self->abstraction };
  self->derivation = (NornDerivation){ &self->oracle, self->grounder->effort };
}

static void
free_stages (NornForesight *self)
{
  norn_derivation_free (&self->derivation);
  norn_hinter_free (&self->hinter);
  norn_abstraction_free (&self->abstraction);
  norn_oracle_free (&self->oracle);
}

NornForesight *
norn_foresight_new (NornWorld *world, uint32_t quest, NornGrounder *grounder)
{
  NornForesight *self = norn_allocate (&grounder->effort->allocator, sizeof *self);

  if (self == NULL)
    return NULL;
  self->grounder = grounder;
  begin_stages (self);
  if (!norn_survey_init (&self->survey, world, quest, false, grounder->effort))
    {
      norn_foresight_free (self);
      return NULL;
    }
  self->survey.pauses = true;
  grounder->consult = consult;
  grounder->consultant = self;
  return self;
}

void
norn_foresight_free (NornForesight *foresight)
{
  if (foresight == NULL)
    return;
  free_stages (foresight);
  norn_survey_free (&foresight->survey);
  norn_release (&foresight->grounder->effort->allocator, foresight, sizeof *foresight);
}

/* ---- Grounding ---- */

static NornStatus
want_goals (void *data, uint32_t item)
{
  NornForesight *self = data;

  norn_survey_want_atoms (&self->survey, self->grounder->goal, NULL);
  norn_survey_want_subquests (&self->survey);
  return NORN_ENDED;
}

static NornStatus
want_conditions (void *data, uint32_t item)
{
  NornForesight *self = data;
  const NornGrounder *grounder = self->grounder;
  const uint32_t *move;

  if (item == (grounder->has_given_moves ? grounder->moves.count : grounder->matcher.schemas.count))
    return NORN_ENDED;
  move = grounder->has_given_moves ? grounder->move_words.at + grounder->moves.at[item] : NULL;
  norn_survey_want_atoms (
      &self->survey,
      grounder->book->actions.at[move != NULL ? *move : grounder->matcher.schemas.at[item].action]
          .pre,
      move != NULL ? move + 1 : NULL);
  return NORN_OK;
}

static NornStatus
tell_moves (NornForesight *self)
{
  const NornGrounder *grounder = self->grounder;

  for (; self->moves_told < grounder->moves.count; self->moves_told++)
    {
      const uint32_t *move = grounder->move_words.at + grounder->moves.at[self->moves_told];

      if (norn_effort_is_spent (grounder->effort))
        return NORN_BUDGET_SPENT;
      norn_survey_add_move (
          &self->survey,
          grounder->has_given_moves ? *move : grounder->matcher.schemas.at[*move].action, move + 1);
    }
  return NORN_OK;
}

static NornStatus
tell_facts (NornForesight *self)
{
  NornGrounder *grounder = self->grounder;

  for (; self->facts_told < self->survey.sighted.count; self->facts_told++)
    {
      NornStatus status = NORN_OK;
      NornQuestFact fact;

      if (norn_survey_read_node (&self->survey, self->survey.sighted.at[self->facts_told], &fact)
          && norn_quest_find_stranger (grounder->book, grounder->quest, &fact) == NORN_NONE)
        status = norn_grounder_add_fact (grounder, &fact);
      if (status != NORN_OK)
        return status;
    }
  return NORN_OK;
}

static NornStatus
consult (void *data)
{
  static const NornPass wanting[] = { want_goals, want_conditions, NULL };
  NornForesight *self = data;
  NornStatus status = norn_passes_run (&self->wanting, wanting, self, self->grounder->effort);

  if (status == NORN_OK)
    status = tell_moves (self);
  if (status == NORN_OK)
    status = norn_survey_run (&self->survey);
  return status == NORN_OK ? tell_facts (self) : status;
}

/* ---- And after ---- */

static NornStatus
close_survey (void *data, uint32_t item)
{
  return norn_survey_close (&((NornForesight *) data)->survey) ? NORN_ENDED : NORN_NO_MEMORY;
}

/* One may be about other objects, or be stated but overridden. */
static NornStatus
add_input (void *data, uint32_t input)
{
  NornForesight *self = data;
  NornQuestFact fact;
  bool is_longer;

  if (input == self->survey.inputs.count)
    return NORN_ENDED;
  norn_survey_read_input (&self->survey, input, &fact, &is_longer);
  return norn_grounder_add_fact (self->grounder, &fact);
}

static NornStatus
start_oracle (void *data, uint32_t item)
{
  NornForesight *self = data;

  self->grounded_at = self->grounder->effort->spent;
  return norn_pass_ends_with (norn_oracle_start (&self->oracle));
}

static NornStatus
abstract (void *data, uint32_t item)
{
  NornForesight *self = data;

  return norn_abstraction_init (&self->abstraction, &self->oracle, &self->grounder->index,
                                !self->grounder->has_given_moves)
             ? NORN_ENDED
             : NORN_NO_MEMORY;
}

static NornStatus
find_hints (void *data, uint32_t item)
{
  return norn_pass_ends_with (norn_hinter_run (&((NornForesight *) data)->hinter));
}

enum
{
  FIRST_GROUNDED_PASS = 2,
};

NornStatus
norn_foresight_run (NornForesight *foresight)
{
  static const NornPass passes[] = { close_survey, add_input,  [FIRST_GROUNDED_PASS] = start_oracle,
                                     abstract,     find_hints, NULL };

  return norn_passes_run (&foresight->progress, passes, foresight, foresight->grounder->effort);
}

void
norn_foresight_restart (NornForesight *foresight)
{
  NornValues *values = &foresight->survey.scope.values;

  free_stages (foresight);
  begin_stages (foresight);
  values->lacks_memory = false;
  values->fault = NORN_FAULT_NONE;
  foresight->progress = (NornPasses){ FIRST_GROUNDED_PASS };
  foresight->grounder->effort->spent = foresight->grounded_at;
}

/* A task sets only the inputs that it has. */
void
norn_foresight_drop_task (NornForesight *foresight)
{
  norn_derivation_free (&foresight->derivation);
  for (uint32_t input = 0; input < foresight->survey.inputs.count; input++)
    norn_oracle_set (&foresight->oracle, input,
                     norn_survey_input_starts (&foresight->survey, input));
}
