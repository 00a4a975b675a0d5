#include "runtime/foresight/hints.h"

#define MAX_WORK 3000000
/* The most shares that the average member of a quorum has. */
#define MAX_SHARES 8

/* A node on the way down. */
typedef struct
{
  uint32_t node;
  NornLever lever;
} Descent;

typedef NORN_ARRAY (Descent) Descents;

static NornOracle *
oracle_of (const NornHinter *self)
{
  return self->abstraction->oracle;
}

static NornSurvey *
survey_of (const NornHinter *self)
{
  return self->abstraction->oracle->survey;
}

void
norn_hinter_free (NornHinter *hinter)
{
  NornEffort *effort = survey_of (hinter)->effort;

  norn_arena_free (&hinter->arena, effort);
  norn_array_free (&effort->allocator, &hinter->levers);
  norn_array_free (&effort->allocator, &hinter->swept);
}

/* ---- Levers ---- */

static double
weigh (const NornValues *values, NornOp op, NornValue member)
{
  NornNumber number = norn_is_number (values, member) && (op == NORN_OP_SUM || op == NORN_OP_COUNT)
                          ? norn_value_number (values, member)
                          : norn_whole (0);

  return (double) number.numerator / (double) number.denominator;
}

static void
descend (NornHinter *self, const NornInstance *instance, NornLever lever, Descents *stack)
{
  NornSurvey *survey = survey_of (self);
  NornOp op;

  if (instance->join == NORN_NONE && survey->rows.at[instance->key].input > 0)
    {
      lever.input = survey->rows.at[instance->key].input - 1;
      norn_survey_push (survey, &self->levers, lever);
    }
  if (norn_instance_is_member (survey, instance, &op))
    lever = (NornLever){ .value = true,
                         .is_member = true,
                         .weight = weigh (&survey->scope.values, op, instance->member) };
  for (uint32_t i = instance->body.start; i < instance->body.end; i++)
    {
      uint32_t term = survey->terms.at[i];
      Descent next = { term / 4, lever };

      next.lever.value ^= term % 4 != NORN_USE_MATCH;
      next.lever.is_member |=
          term % 4 == NORN_USE_VAGUE_NEGATION || norn_survey_is_vague (survey, next.node);
      if (self->abstraction->varies[next.node])
        norn_survey_push (survey, stack, next);
    }
  survey->effort->spent += 2 + 2 * norn_range_length (instance->body);
}

/* Members come first: those that are on already, and then as the grounder reached them. */
static uint64_t
rank_lever (const NornHinter *self, const NornLever *lever)
{
  bool is_on = norn_survey_input_starts (survey_of (self), lever->input) == lever->value;

  return (uint64_t) !lever->is_member << 33 | (uint64_t) !is_on << 32
         | self->abstraction->inputs[lever->input];
}

static int
compare_levers (void *data, const void *a, const void *b)
{
  return (rank_lever (data, a) > rank_lever (data, b))
         - (rank_lever (data, a) < rank_lever (data, b));
}

/* Returns how many are members. */
static uint32_t
find_levers (NornHinter *self, uint32_t hope)
{
  NornSurvey *survey = survey_of (self);
  const NornAllocator *allocator = &survey->effort->allocator;
  Descents stack = { 0 };
  uint32_t members = 0;

  self->levers.count = 0;
  norn_for_instances (instance, survey, self->abstraction->hopes.at[hope].node)
    if (!norn_instance_is_exact (survey, instance))
      descend (self, instance, (NornLever){ .value = true }, &stack);
  while (stack.count > 0)
    {
      Descent next = stack.at[--stack.count];

      if (self->visits[next.node] == hope + 1)
        continue;
      self->visits[next.node] = hope + 1;
      norn_for_instances (instance, survey, next.node)
        descend (self, instance, next.lever, &stack);
    }
  norn_array_free (allocator, &stack);
  norn_net_need (&survey->scope.draft,
                 norn_array_sort (allocator, &self->levers, compare_levers, self));
  while (members < self->levers.count && self->levers.at[members].is_member)
    members++;
  return members;
}

static void
pull (NornHinter *self, uint32_t index, bool is_on)
{
  const NornLever *lever = &self->levers.at[index];

  norn_oracle_set (oracle_of (self), lever->input, lever->value == is_on);
}

/* Turns on so many members, and all other levers. */
static void
pull_all (NornHinter *self, uint32_t members)
{
  for (uint32_t i = 0; i < self->levers.count; i++)
    pull (self, i, i < members || !self->levers.at[i].is_member);
}

static void
release_all (NornHinter *self)
{
  for (uint32_t i = 0; i < self->levers.count; i++)
    norn_oracle_set (oracle_of (self), self->levers.at[i].input,
                     norn_survey_input_starts (survey_of (self), self->levers.at[i].input));
}

/* ---- Sweeps ---- */

static bool
is_late (const NornHinter *self)
{
  return survey_of (self)->effort->spent > self->deadline;
}

/* One sweep serves all the hopes that have the same levers. */
static bool
was_swept (const NornHinter *self)
{
  for (uint32_t i = 0; i < norn_min (self->levers.count, self->swept.count); i++)
    if (self->levers.at[i].input != self->swept.at[i].input
        || self->levers.at[i].value != self->swept.at[i].value
        || self->levers.at[i].is_member != self->swept.at[i].is_member)
      return false;
  return self->levers.count == self->swept.count;
}

static void
note_sweep (NornHinter *self, uint32_t first_hope, uint32_t on)
{
  for (uint32_t hope = first_hope; hope < self->abstraction->hopes.count; hope++)
    {
      NornSweep *sweep = &self->sweeps[hope];
      bool holds = norn_oracle_holds (oracle_of (self), self->abstraction->hopes.at[hope].node);

      sweep->first[holds] = norn_min (sweep->first[holds], on);
      sweep->last_change = holds != sweep->ends_holding ? on : sweep->last_change;
      sweep->ends_holding = holds;
    }
  survey_of (self)->effort->spent += (self->abstraction->hopes.count - first_hope) / 2;
}

static void
sweep (NornHinter *self, uint32_t first_hope, uint32_t members)
{
  NornSurvey *survey = survey_of (self);

  for (uint32_t hope = first_hope; hope < self->abstraction->hopes.count; hope++)
    self->sweeps[hope] = (NornSweep){ { NORN_NONE, NORN_NONE } };
  pull_all (self, 0);
  for (uint32_t on = 0; on <= members && !is_late (self); on++)
    {
      if (on > 0)
        pull (self, on - 1, true);
      if (norn_oracle_settle (oracle_of (self)))
        note_sweep (self, first_hope, on);
    }
  release_all (self);
  self->swept.count = 0;
  norn_net_need (&survey->scope.draft,
                 norn_array_copy (&survey->effort->allocator, &self->swept, &self->levers));
}

/* ---- Hints ---- */

static void
ask_for (NornHinter *self, uint32_t index, bool is_on)
{
  const NornLever *lever = &self->levers.at[index];

  norn_survey_push (survey_of (self), &self->abstraction->axioms.words,
                    2 * self->abstraction->inputs[lever->input] + (lever->value != is_on));
}

/* Any members that weigh as much as the first `enough`. Each is asked for once a share, rounding
 * up, so the slack that it returns errs on the small side. NORN_NONE if they have no such weights.
 */
static uint32_t
ask_for_quorum (NornHinter *self, uint32_t members, uint32_t enough)
{
  double total = 0, spare = 0, share = self->levers.at[0].weight;

  for (uint32_t i = 0; i < members; i++)
    {
      total += self->levers.at[i].weight;
      spare += i >= enough ? self->levers.at[i].weight : 0;
      share = self->levers.at[i].weight < share ? self->levers.at[i].weight : share;
    }
  if (share <= 0)
    return NORN_NONE;
  if (share * MAX_SHARES * members < total)
    share = total / MAX_SHARES / members;
  for (uint32_t i = 0; i < members; i++)
    for (uint32_t shares = 0; shares * share < self->levers.at[i].weight; shares++)
      ask_for (self, i, true);
  return (uint32_t) (spare / share);
}

/* Those of the first `enough` members that the node cannot do without. */
static void
ask_for_fewest (NornHinter *self, uint32_t node, bool wanted, uint32_t enough)
{
  pull_all (self, enough);
  for (uint32_t i = enough; i-- > 0;)
    {
      pull (self, i, false);
      if (!is_late (self) && norn_oracle_settle (oracle_of (self))
          && norn_oracle_holds (oracle_of (self), node) == wanted)
        continue;
      pull (self, i, true);
      ask_for (self, i, true);
    }
  release_all (self);
}

/* An empty group gives no number at all, so a first member may be no more than that. */
static void
ask_for_few (NornHinter *self, uint32_t members, uint32_t enough)
{
  for (uint32_t i = enough == 1; i < members; i++)
    ask_for (self, i, i < enough);
}

/* Without `members`, it asks for nothing. */
static void
add_hint (NornHinter *self, uint32_t hope, bool wanted, uint32_t members)
{
  NornAbstraction *abstraction = self->abstraction;
  const NornSweep *sweep = &self->sweeps[hope];
  NornIndices *words = &abstraction->axioms.words;
  uint32_t literal = 2 * abstraction->hopes.at[hope].fact + !wanted, start = words->count,
           slack = 0;

  if (members > 0 && sweep->ends_holding != wanted && sweep->first[wanted] != NORN_NONE)
    ask_for_few (self, members, sweep->first[wanted]);
  else if (members > 0 && sweep->ends_holding == wanted && sweep->last_change > 0)
    slack = ask_for_quorum (self, members, sweep->last_change);
  if (slack == NORN_NONE)
    ask_for_fewest (self, abstraction->hopes.at[hope].node, wanted, sweep->last_change);
  norn_abstraction_conclude (abstraction, start, slack != NORN_NONE ? slack : 0, literal);
  start = words->count;
  norn_survey_push (survey_of (self), words, abstraction->axioms.last_resort);
  norn_abstraction_conclude (abstraction, start, 0, literal);
}

static NornStatus
take_arrays (void *data, uint32_t item)
{
  NornHinter *self = data;
  NornSurvey *survey = survey_of (self);

  self->deadline = survey->effort->spent + MAX_WORK;
  norn_arena_take (&self->arena, survey->effort, self->visits, survey->nodes.count);
  norn_arena_take (&self->arena, survey->effort, self->sweeps, self->abstraction->hopes.count);
  return norn_arena_check (&self->arena);
}

static NornStatus
take_hope (void *data, uint32_t hope)
{
  NornHinter *self = data;
  uint32_t members = 0;

  if (hope == self->abstraction->hopes.count)
    return NORN_ENDED;
  if (!is_late (self))
    members = find_levers (self, hope);
  if (members > 0 && !was_swept (self))
    sweep (self, hope, members);
  add_hint (self, hope, true, is_late (self) ? 0 : members);
  add_hint (self, hope, false, is_late (self) ? 0 : members);
  return norn_survey_lacks_memory (survey_of (self)) ? NORN_NO_MEMORY : NORN_OK;
}

NornStatus
norn_hinter_run (NornHinter *hinter)
{
  static const NornPass passes[] = { take_arrays, take_hope, NULL };

  return norn_passes_run (&hinter->progress, passes, hinter, survey_of (hinter)->effort);
}
