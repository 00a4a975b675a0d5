#include "runtime/planner/errands.h"

#include <string.h>

#define MAX_SHIFTED 6
#define MAX_REACH 128
#define MAX_STATE_WORDS 2000000

typedef enum
{
  GOES_ON,
  FAILED,
  PLAYED,
} Outcome;

void
norn_errands_init (NornErrands *errands, const NornPacking *packing, NornIndices *plan,
                   int64_t deadline)
{
  *errands = (NornErrands){ plan, packing->effort, .deadline = deadline };
  norn_routes_init (&errands->routes, packing);
}

void
norn_errands_free (NornErrands *errands)
{
  norn_routes_free (&errands->routes);
  norn_array_free (&errands->effort->allocator, &errands->steps);
  norn_arena_free (&errands->arena, errands->effort);
}

static NornList
needs_of (const NornErrands *self, const NornErrand *errand)
{
  return errand->op != NORN_NONE ? norn_strips_pre (self->routes.task, errand->op)
                                 : self->routes.task->goal;
}

static uint32_t *
state_before (const NornErrands *self, const NornTour *round, uint32_t errand)
{
  return round->states + (size_t) errand * self->routes.packing->width;
}

/* ---- Trials ---- */

static void
begin_trial (NornErrands *self, uint32_t from, uint32_t to)
{
  self->is_trying = true;
  self->from = self->at = from;
  self->to = to;
  self->old_legs = self->new_legs = self->steps.count = 0;
  memcpy (state_before (self, &self->trial, from), state_before (self, &self->round, from),
          self->routes.packing->width * sizeof (uint32_t));
}

/* Which errand of the round comes at a place of the trial. */
static uint32_t
shifted (const NornErrands *self, uint32_t at)
{
  uint32_t span = self->to - self->from;
  uint32_t turn = self->target < self->first ? span - self->size : self->size;

  return at < self->to && self->size > 0 ? self->from + (at - self->from + turn) % span : at;
}

static Outcome
play_errand (NornErrands *self)
{
  const NornPacking *packing = self->routes.packing;
  NornErrand *errand = &self->trial.errands[self->at];
  uint32_t *state = state_before (self, &self->trial, self->at + 1), before = self->steps.count;

  *errand = self->round.errands[shifted (self, self->at)];
  self->effort->spent += 5 + packing->width / 8 + norn_list_length (needs_of (self, errand));
  memcpy (state, state - packing->width, packing->width * sizeof *state);
  norn_for_list (fact, needs_of (self, errand))
    if (!norn_packed_holds (packing, state, *fact)
        && (!norn_routes_is_place (&self->routes, *fact)
            || !norn_routes_travel (&self->routes, state, *fact, &self->steps)
            || self->steps.count > self->plan->count))
      return FAILED;
  errand->legs = self->steps.count - before;
  self->new_legs += errand->legs;
  self->old_legs += self->round.errands[self->at++].legs;
  if (errand->op == NORN_NONE)
    return PLAYED;
  self->steps.at[self->steps.count++] = errand->op;
  if (!norn_packed_apply (packing, state, errand->op))
    return FAILED;
  return self->at >= self->to
                 && memcmp (state, state_before (self, &self->round, self->at),
                            packing->width * sizeof *state)
                        == 0
             ? PLAYED
             : GOES_ON;
}

static Outcome
play (NornErrands *self)
{
  Outcome outcome = GOES_ON;

  while (outcome == GOES_ON && !norn_effort_is_spent (self->effort))
    outcome = play_errand (self);
  self->is_trying = outcome == GOES_ON;
  return outcome;
}

static void
keep_trial (NornErrands *self)
{
  size_t count = self->at - self->from;

  memcpy (self->round.errands + self->from, self->trial.errands + self->from,
          count * sizeof (NornErrand));
  memcpy (state_before (self, &self->round, self->from),
          state_before (self, &self->trial, self->from),
          count * self->routes.packing->width * sizeof (uint32_t));
}

/* ---- Suggestions ---- */

static uint32_t
field_of (const NornErrands *self, uint32_t errand)
{
  uint32_t place = self->round.errands[errand].place;

  return place != NORN_NONE ? self->routes.packing->places[place].field : NORN_NONE;
}

/* The legs that the errands in hand add between the state before one errand and a later one. */
static uint32_t
detour (const NornErrands *self, uint32_t before, uint32_t after)
{
  const NornRoutes *routes = &self->routes;
  const NornErrand *errands = self->round.errands;
  uint32_t field = field_of (self, self->first), last = self->first + self->size - 1;
  uint32_t here =
      norn_packed_read (&routes->packing->fields[field], state_before (self, &self->round, before));
  uint32_t next = field_of (self, after) == field ? errands[after].place : NORN_NONE;
  uint32_t around = norn_routes_distance (routes, here, errands[self->first].place)
                    + norn_routes_distance (
                        routes, norn_packed_value_of (routes->packing, errands[last].place), next);

  return around - norn_min (around, norn_routes_distance (routes, here, next));
}

/* Takes the next run of errands that begins and ends on one route. */
static void
take_next_run (NornErrands *self)
{
  uint32_t after;

  if (++self->size > MAX_SHIFTED || self->first + self->size >= self->count)
    {
      self->first = (self->first + 1) % (self->count - 1);
      self->size = 1;
      self->unchanged++;
    }
  self->saving = 0;
  self->target = self->first - norn_min (self->first, MAX_REACH);
  after = self->first + self->size;
  if (field_of (self, self->first) == NORN_NONE
      || field_of (self, self->first) != field_of (self, after - 1))
    return;
  for (; after + 1 < self->count && field_of (self, after) != field_of (self, self->first); after++)
    self->effort->spent++;
  self->saving = detour (self, self->first, after);
}

/* Moves `target` on to a place that promises a saving, and begins its trial. */
static void
suggest (NornErrands *self)
{
  uint32_t end = self->first + self->size, field = field_of (self, self->first);

  for (; self->saving > 0 && self->target < norn_min (self->count, end + MAX_REACH); self->target++)
    {
      self->effort->spent++;
      if ((self->target >= self->first && self->target <= end)
          || (field_of (self, self->target) != field && self->target + 1 < self->count)
          || detour (self, self->target, self->target) >= self->saving)
        continue;
      begin_trial (self, norn_min (self->target, self->first), norn_max (self->target, end));
      return;
    }
  self->effort->spent += 2;
  take_next_run (self);
}

static NornStatus
shift_errands (void *data, uint32_t item)
{
  NornErrands *self = data;
  Outcome outcome;

  if (!self->is_trying)
    {
      if (self->has_given_up || self->count < 3 || self->unchanged > self->count
          || self->effort->spent >= self->deadline)
        {
          self->size = 0;
          return NORN_ENDED;
        }
      suggest (self);
      return NORN_OK;
    }
  outcome = play (self);
  if (outcome == GOES_ON)
    return NORN_BUDGET_SPENT;
  if (outcome == PLAYED && self->new_legs < self->old_legs)
    {
      keep_trial (self);
      self->size = self->saving = self->unchanged = 0;
    }
  /* An errand that cannot do without them stands in the way of every later place too. */
  else if (outcome == FAILED && self->target > self->first && self->at + self->size < self->to)
    self->saving = 0;
  self->target++;
  return NORN_OK;
}

/* ---- From a plan and back ---- */

static NornStatus
find_routes (void *data, uint32_t item)
{
  NornErrands *self = data;
  const NornPacking *packing = self->routes.packing;
  NornStatus status = norn_routes_find (&self->routes);
  size_t count = 1;

  if (status != NORN_OK)
    return status;
  for (uint32_t i = 0; i < self->plan->count; i++)
    count += !norn_routes_is_leg (&self->routes, self->plan->at[i]);
  self->has_given_up = count > self->plan->count || count * packing->width > MAX_STATE_WORDS;
  if (self->has_given_up)
    return NORN_ENDED;
  if (!norn_array_reserve (&self->effort->allocator, &self->steps,
                           (size_t) self->plan->count + packing->task->n_facts + count))
    return NORN_NO_MEMORY;
  norn_arena_take (&self->arena, self->effort, self->round.errands, count);
  norn_arena_take (&self->arena, self->effort, self->trial.errands, count);
  norn_arena_take (&self->arena, self->effort, self->round.states, (count + 1) * packing->width);
  norn_arena_take (&self->arena, self->effort, self->trial.states, (count + 1) * packing->width);
  return norn_arena_check (&self->arena);
}

static NornStatus
list_errand (void *data, uint32_t step)
{
  NornErrands *self = data;
  NornErrand errand = { step < self->plan->count ? self->plan->at[step] : NORN_NONE, NORN_NONE };

  if (self->has_given_up || step > self->plan->count)
    return NORN_ENDED;
  if (errand.op != NORN_NONE && norn_routes_is_leg (&self->routes, errand.op))
    return NORN_OK;
  norn_for_list (fact, needs_of (self, &errand))
    if (norn_routes_is_place (&self->routes, *fact))
      {
        NornStatus status = norn_routes_measure (&self->routes, *fact);

        self->has_given_up = status == NORN_PAST_LIMIT;
        if (status != NORN_OK)
          return self->has_given_up ? NORN_ENDED : status;
        errand.place = norn_min (errand.place, *fact);
      }
  self->round.errands[self->count++] = errand;
  return NORN_OK;
}

/* It can fail: the plan may have taken a leg well before it was needed, while it was still open. */
static NornStatus
play_whole_round (void *data, uint32_t item)
{
  NornErrands *self = data;
  const NornPacking *packing = self->routes.packing;
  Outcome outcome;

  if (self->has_given_up)
    return NORN_ENDED;
  if (!self->is_trying)
    {
      memcpy (self->round.states, packing->start, packing->width * sizeof (uint32_t));
      begin_trial (self, 0, self->count);
    }
  outcome = play (self);
  if (outcome == GOES_ON)
    return NORN_BUDGET_SPENT;
  self->has_given_up = outcome == FAILED;
  if (outcome == PLAYED)
    keep_trial (self);
  return NORN_ENDED;
}

static NornStatus
replace_plan (void *data, uint32_t item)
{
  NornErrands *self = data;

  if (!self->has_given_up && self->steps.count < self->plan->count)
    {
      self->plan->count = self->steps.count;
      memcpy (self->plan->at, self->steps.at, self->steps.count * sizeof (uint32_t));
    }
  return NORN_ENDED;
}

NornStatus
norn_errands_run (NornErrands *errands)
{
  static const NornPass passes[] = { find_routes,   list_errand,      play_whole_round,
                                     shift_errands, play_whole_round, replace_plan,
                                     NULL };

  return norn_passes_run (&errands->progress, passes, errands, errands->effort);
}
