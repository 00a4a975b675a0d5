#include "runtime/planner/portfolio.h"

/* These are units of work. */
#define TURN 16000
#define MIN_SHORTENING 300000
#define CAREFUL 100000 /* looking ahead is quick, but makes for longer plans */
#define MIN_IMPROVING 400000
#define MAX_IN_VAIN 40000
#define MAX_PROVING 4000000
#define MAX_FINISHING 400000

#define RACING_GREED 200
#define FIRST_BEAM 16
#define WIDENING 4
#define LONG_STALL 30
#define SCOUTING_STALL 200
#define STEPWISE_FROM 100 /* states that the greedy search has evaluated in vain */
/* A* leaves the race rather than store more. */
#define MAX_RACING_WORDS (1U << 25)
/* Once A* has spent a limit, the greedy search may stall for this part of it. */
#define LAST_CHANCE 16

/* A proof is always given so many states, and more if there can be only so many. */
#define FEW_STATES 5000
#define SMALL_SPACE (1U << 19)
#define SMALL_GAP 4

void
norn_portfolio_init (NornPortfolio *portfolio, const NornQuest *quest, const NornPacking *packing,
                     const NornDistances *distances)
{
  *portfolio = (NornPortfolio){ .quest = quest, packing, distances, packing->effort };
  norn_astar_init (&portfolio->astar, packing, distances, quest, NORN_GREED_NONE, NORN_NONE);
  norn_greedy_init (&portfolio->greedy, packing, distances, quest);
  norn_greedy_init (&portfolio->scout, packing, distances, quest);
  norn_shortener_init (&portfolio->shortener, packing, &portfolio->plan, 0);
}

void
norn_portfolio_free (NornPortfolio *portfolio)
{
  norn_array_free (&portfolio->effort->allocator, &portfolio->plan);
  norn_astar_free (&portfolio->astar);
  norn_greedy_free (&portfolio->greedy);
  norn_greedy_free (&portfolio->scout);
  norn_shortener_free (&portfolio->shortener);
}

static bool
is_settled (const NornPortfolio *self)
{
  return self->is_shortest || self->grounds != NORN_GROUNDS_NONE;
}

/* Takes what a search that has ended came to. */
static bool
learn_from (NornPortfolio *self, const NornSpace *space, bool is_exact)
{
  if (space->end == NORN_SPACE_SOLVED)
    {
      if (!norn_space_trace (space, &self->plan))
        return false;
      self->is_shortest = is_exact;
      self->is_pruned = false;
    }
  else if (space->end == NORN_SPACE_EXHAUSTED && self->plan.count > 0)
    self->is_shortest = true;
  else if (space->end == NORN_SPACE_EXHAUSTED)
    self->grounds = NORN_GROUNDS_PROOF;
  return true;
}

/* NORN_OK when the turn is over, or the search. A turn ends at the same place however the caller
 * slices its budget, since both are looked at in the same places. NULL stands for A*. */
static NornStatus
take_turn (NornPortfolio *self, NornGreedy *greedy, int64_t length)
{
  NornEffort *effort = self->effort;
  NornSpace *space = greedy != NULL ? &greedy->space : &self->astar.space;
  int64_t allowed = effort->allowed;
  NornStatus status;

  if (self->turn_end == 0)
    self->turn_end = effort->spent + length;
  effort->allowed = allowed < self->turn_end ? allowed : self->turn_end;
  status = greedy != NULL ? norn_greedy_run (greedy) : norn_astar_run (&self->astar);
  effort->allowed = allowed;
  self->expanded = norn_max (self->expanded, space->expanded);
  self->stored = norn_max (self->stored, space->states.count);
  if (status == NORN_NO_MEMORY || (status == NORN_BUDGET_SPENT && effort->spent < self->turn_end))
    return status;
  if (!learn_from (self, space,
                   greedy == NULL && self->astar.greed <= NORN_GREED_EXACT
                       && !self->astar.has_skipped))
    return NORN_NO_MEMORY;
  self->turn_end = 0;
  return NORN_OK;
}

static void
begin_astar (NornPortfolio *self, uint32_t greed)
{
  norn_astar_init (&self->astar, self->packing, self->distances, self->quest, greed,
                   self->plan.count > 0 ? self->plan.count : NORN_NONE);
  self->began = self->effort->spent;
}

static NornStatus
glance (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  return norn_pass_ends_with (take_turn (self, NULL, TURN));
}

static NornStatus
clear_searches (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  norn_astar_free (&self->astar);
  norn_greedy_free (&self->greedy);
  norn_greedy_free (&self->scout);
  return NORN_ENDED;
}

static NornStatus
begin_proof (void *data, uint32_t item)
{
  begin_astar (data, NORN_GREED_EXACT);
  return NORN_ENDED;
}

static NornStatus
search_few_states (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  if (is_settled (self)
      || (self->turn_end == 0
          && (self->astar.space.end != NORN_SPACE_OPEN
              || self->astar.space.states.count > FEW_STATES
              || self->effort->spent - self->began > MAX_PROVING)))
    return NORN_ENDED;
  return take_turn (self, NULL, TURN / 4);
}

static void
begin_scout (NornPortfolio *self, uint32_t number)
{
  norn_greedy_free (&self->scout);
  norn_greedy_init (&self->scout, self->packing, self->distances, self->quest);
  self->scout.relaxation.luck = number;
  self->scout.relaxation.n_wanted = number == 0;
}

static NornStatus
begin_race (void *data, uint32_t item)
{
  NornPortfolio *self = data;
  NornSpace *space = &self->astar.space;

  norn_greedy_init (&self->greedy, self->packing, self->distances, self->quest);
  begin_scout (self, norn_list_length (self->packing->task->goal) > 1 ? 0 : 1);
  self->greedy.haste_from = self->effort->spent + CAREFUL;
  begin_astar (self, RACING_GREED);
  space->max_stored = norn_min (space->max_stored, MAX_RACING_WORDS / space->states.width);
  return NORN_ENDED;
}

static NornGrounds
limit_of (const NornSpace *space)
{
  return space->end == NORN_SPACE_SEARCH_LIMIT ? NORN_GROUNDS_SEARCH_LIMIT
                                               : NORN_GROUNDS_SPACE_LIMIT;
}

static void
judge_race (NornPortfolio *self)
{
  const NornSpace *astar = &self->astar.space, *greedy = &self->greedy.space;
  bool is_past_limit =
      astar->end == NORN_SPACE_SEARCH_LIMIT
      || (astar->end == NORN_SPACE_SPACE_LIMIT && astar->max_stored == self->quest->max_stored);

  if (is_past_limit
      && (greedy->end != NORN_SPACE_OPEN
          || norn_greedy_stall (&self->greedy)
                 > norn_min (greedy->max_expanded, greedy->max_stored) / LAST_CHANCE))
    self->grounds = limit_of (astar);
  else if (astar->end != NORN_SPACE_OPEN && greedy->end != NORN_SPACE_OPEN)
    self->grounds = limit_of (greedy);
}

/* A small frontier beside what lies behind it is a sign of a space that can be exhausted. */
static bool
is_narrow (const NornAstar *astar)
{
  return astar->frontier.count < astar->space.expanded / 4;
}

static int64_t
length_of_astars_turn (const NornPortfolio *self)
{
  if (norn_greedy_stall (&self->greedy) < LONG_STALL)
    return TURN / 8;
  return is_narrow (&self->astar) ? 4 * TURN : TURN;
}

/* It may stall for as long as it has been getting on. */
static bool
is_stepwise_stuck (const NornGreedy *scout)
{
  return scout->space.end != NORN_SPACE_OPEN
         || norn_greedy_stall (scout) > SCOUTING_STALL + scout->last_progress;
}

/* Scout 0 is stepwise. A scout is replaced when it stalls. The nth may do so for as long as the
 * largest power of two that divides n, so that short and long tries get about the same share. */
static NornStatus
take_scouts_turn (NornPortfolio *self)
{
  uint32_t number = self->scout.relaxation.luck;

  if (number == 0 && self->turn_end == 0 && is_stepwise_stuck (&self->scout))
    begin_scout (self, number = 1);
  if (number == 0)
    return self->greedy.in_vain > STEPWISE_FROM ? take_turn (self, &self->scout, TURN) : NORN_OK;
  if (norn_greedy_stall (&self->greedy) < SCOUTING_STALL
      || self->astar.space.end != NORN_SPACE_OPEN)
    return NORN_OK;
  if (self->turn_end == 0
      && (self->scout.space.end != NORN_SPACE_OPEN
          || norn_greedy_stall (&self->scout) / LONG_STALL >> norn_lowest_bit (number) > 0))
    begin_scout (self, number + 1);
  return take_turn (self, &self->scout, TURN / 2);
}

/* An item is a turn. A search that has ended passes. */
static NornStatus
race (void *data, uint32_t item)
{
  NornPortfolio *self = data;
  NornStatus status;

  self->finding = self->effort->spent;
  if (is_settled (self) || self->plan.count > 0)
    return NORN_ENDED;
  if (item % 3 == 0)
    status = take_turn (self, &self->greedy, TURN);
  else if (item % 3 == 1)
    status = take_turn (self, NULL, length_of_astars_turn (self));
  else
    status = take_scouts_turn (self);
  self->has_astar_won = item % 3 == 1 && !is_narrow (&self->astar);
  if (status == NORN_OK && !is_settled (self) && self->plan.count == 0)
    judge_race (self);
  return status;
}

static NornStatus
begin_shortening (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  norn_shortener_init (&self->shortener, self->packing, &self->plan,
                       MIN_SHORTENING + self->finding / 2);
  return NORN_ENDED;
}

static NornStatus
shorten (void *data, uint32_t item)
{
  NornPortfolio *self = data;
  NornStatus status;

  if (is_settled (self) || self->is_pruned)
    return NORN_ENDED;
  status = norn_shortener_run (&self->shortener);
  if (status != NORN_OK)
    return status;
  self->is_pruned = true;
  self->is_shortest =
      self->plan.count == norn_distances_estimate (self->distances, self->packing->task->start);
  return NORN_ENDED;
}

static void
begin_beam (NornPortfolio *self, uint32_t width)
{
  begin_astar (self, NORN_GREED_NONE);
  self->astar.beam = width;
}

static NornStatus
begin_improving (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  self->deadline = self->effort->spent + MIN_IMPROVING + self->finding / 2;
  begin_beam (self, FIRST_BEAM);
  return NORN_ENDED;
}

/* A wider beam is tried if the last one helped or was cheap, or if the distances have shown
 * themselves a good guide. None is pursued that will not end in time. */
static NornStatus
improve (void *data, uint32_t item)
{
  NornPortfolio *self = data;
  const NornAstar *astar = &self->astar;
  int64_t spent = self->effort->spent - self->began;

  if (is_settled (self))
    return NORN_ENDED;
  if (self->turn_end == 0 && astar->space.end != NORN_SPACE_OPEN)
    {
      if (!astar->has_skipped || self->effort->spent + spent * (WIDENING - 1) > self->deadline
          || !(astar->space.end == NORN_SPACE_SOLVED || spent < MAX_IN_VAIN || self->has_astar_won))
        return NORN_ENDED;
      norn_astar_free (&self->astar);
      begin_beam (self, astar->beam * WIDENING);
    }
  else if (self->turn_end == 0
           && spent * self->plan.count / (astar->layer + 1)
                  > (self->deadline - self->began) * (self->has_astar_won ? 2 : 1))
    return NORN_ENDED;
  return take_turn (self, NULL, TURN);
}

static bool
has_small_space (const NornPacking *packing)
{
  uint32_t bits = packing->task->n_facts - packing->task->n_derived - packing->n_in_fields;
  uint64_t size = (uint64_t) 1 << norn_min (bits, 32);

  for (uint32_t i = 0; i < packing->n_fields && size <= SMALL_SPACE; i++)
    size *= packing->fields[i].count;
  return size <= SMALL_SPACE;
}

/* In a narrow space, the work is taken to grow as the square of the length that is proved. */
static bool
is_proof_near (const NornPortfolio *self)
{
  const NornAstar *astar = &self->astar;
  int64_t spent = self->effort->spent - self->began;
  int64_t proved = norn_astar_lower_bound (astar), length = self->plan.count;

  if (spent < TURN || has_small_space (self->packing))
    return spent < MAX_PROVING;
  if (is_narrow (astar))
    return spent < MAX_PROVING * proved / length * proved / length;
  return proved + SMALL_GAP >= length && spent < MAX_FINISHING + self->finding / 4;
}

static NornStatus
prove (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  if (is_settled (self)
      || (self->turn_end == 0
          && (self->astar.space.end != NORN_SPACE_OPEN || !is_proof_near (self))))
    return NORN_ENDED;
  return take_turn (self, NULL, TURN);
}

NornStatus
norn_portfolio_run (NornPortfolio *portfolio)
{
  static const NornPass passes[] = { glance,
                                     clear_searches,
                                     begin_proof,
                                     search_few_states,
                                     clear_searches,
                                     begin_race,
                                     race,
                                     clear_searches,
                                     begin_shortening,
                                     shorten,
                                     begin_improving,
                                     improve,
                                     clear_searches,
                                     begin_shortening,
                                     shorten,
                                     begin_proof,
                                     prove,
                                     clear_searches,
                                     NULL };

  return norn_passes_run (&portfolio->progress, passes, portfolio, portfolio->effort);
}
