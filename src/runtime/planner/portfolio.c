#include "runtime/planner/portfolio.h"

/* These are units of work. */
#define TURN 16000
#define MIN_SHORTENING 300000
#define MIN_IMPROVING 300000
#define MAX_PROVING 4000000
#define MAX_FINISHING 400000

#define RACING_GREED 200
#define IMPROVING_GREED 5
#define LONG_STALL 30
/* A* leaves the race rather than store more. */
#define MAX_RACING_WORDS (1U << 25)
/* Once A* has spent a limit, the greedy search may stall for this part of it. */
#define LAST_CHANCE 8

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
  norn_shortener_init (&portfolio->shortener, packing, &portfolio->plan, 0);
}

void
norn_portfolio_free (NornPortfolio *portfolio)
{
  norn_array_free (&portfolio->effort->allocator, &portfolio->plan);
  norn_astar_free (&portfolio->astar);
  norn_greedy_free (&portfolio->greedy);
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
 * slices its budget, since both are looked at in the same places. */
static NornStatus
take_turn (NornPortfolio *self, bool is_astars, int64_t length)
{
  NornEffort *effort = self->effort;
  NornSpace *space = is_astars ? &self->astar.space : &self->greedy.space;
  int64_t allowed = effort->allowed;
  NornStatus status;

  if (self->turn_end == 0)
    self->turn_end = effort->spent + length;
  effort->allowed = allowed < self->turn_end ? allowed : self->turn_end;
  status = is_astars ? norn_astar_run (&self->astar) : norn_greedy_run (&self->greedy);
  effort->allowed = allowed;
  self->expanded = norn_max (self->expanded, space->expanded);
  self->stored = norn_max (self->stored, space->states.count);
  if (status == NORN_NO_MEMORY || (status == NORN_BUDGET_SPENT && effort->spent < self->turn_end))
    return status;
  if (!learn_from (self, space, is_astars && self->astar.greed <= NORN_GREED_EXACT))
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

  return norn_pass_ends_with (take_turn (self, true, TURN));
}

static NornStatus
clear_searches (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  if (norn_row_set_drain (&self->astar.space.states, self->effort)
      || norn_row_set_drain (&self->greedy.space.states, self->effort))
    return NORN_OK;
  norn_astar_free (&self->astar);
  norn_greedy_free (&self->greedy);
  return NORN_ENDED;
}

static NornStatus
begin_race (void *data, uint32_t item)
{
  NornPortfolio *self = data;
  NornSpace *space = &self->astar.space;

  norn_greedy_init (&self->greedy, self->packing, self->distances, self->quest);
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

/* An item is a turn. A search that has ended passes. */
static NornStatus
race (void *data, uint32_t item)
{
  NornPortfolio *self = data;
  bool is_astars = item % 2 == 1;
  NornStatus status;

  self->finding = self->effort->spent;
  if (is_settled (self) || self->plan.count > 0)
    return NORN_ENDED;
  status = take_turn (self, is_astars, is_astars ? length_of_astars_turn (self) : TURN);
  self->has_astar_won = is_astars && !is_narrow (&self->astar);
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

static NornStatus
begin_improving (void *data, uint32_t item)
{
  begin_astar (data, IMPROVING_GREED);
  return NORN_ENDED;
}

/* Where the distances were the better guide, less greed is likely to find a shorter plan. */
static NornStatus
improve (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  if (is_settled (self) || !self->has_astar_won)
    return NORN_ENDED;
  return norn_pass_ends_with (take_turn (self, true, MIN_IMPROVING + self->finding / 2));
}

static NornStatus
begin_proof (void *data, uint32_t item)
{
  begin_astar (data, NORN_GREED_EXACT);
  return NORN_ENDED;
}

static bool
has_small_space (const NornPacking *packing)
{
  uint64_t size = (uint64_t) 1 << norn_min (packing->task->n_facts - packing->n_in_fields, 32);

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

  if (astar->space.states.count <= FEW_STATES || has_small_space (self->packing))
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
  return take_turn (self, true, TURN);
}

NornStatus
norn_portfolio_run (NornPortfolio *portfolio)
{
  static const NornPass passes[] = { glance,           clear_searches,
                                     begin_race,       race,
                                     clear_searches,   begin_shortening,
                                     shorten,          begin_improving,
                                     improve,          clear_searches,
                                     begin_shortening, shorten,
                                     begin_proof,      prove,
                                     clear_searches,   NULL };

  return norn_passes_run (&portfolio->progress, passes, portfolio, portfolio->effort);
}
