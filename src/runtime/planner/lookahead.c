#include "runtime/planner/lookahead.h"

bool
norn_lookahead_prepare (NornLookahead *lookahead, const NornRelaxation *relaxation)
{
  size_t n_facts = relaxation->task->n_facts;

  if (lookahead->ranks != NULL)
    return true;
  norn_arena_take (&lookahead->arena, relaxation->effort, lookahead->ranks, 3 * n_facts);
  if (norn_arena_check (&lookahead->arena) == NORN_NO_MEMORY)
    return false;
  lookahead->guards = lookahead->ranks + n_facts;
  lookahead->demand = lookahead->guards + n_facts;
  lookahead->relaxation = relaxation;
  lookahead->task = relaxation->task;
  return true;
}

void
norn_lookahead_free (NornLookahead *lookahead, NornEffort *effort)
{
  norn_arena_free (&lookahead->arena, effort);
}

static void
count_needs (const NornLookahead *self, uint32_t *counts, uint32_t op, int change)
{
  norn_for_list (fact, norn_strips_pre (self->task, op))
    counts[*fact] += change;
}

static void
count_demand (NornLookahead *self, const uint32_t *operators, uint32_t count, int change)
{
  for (uint32_t i = 0; i < count; i++)
    count_needs (self, self->demand, operators[i], change);
  self->relaxation->effort->spent += 2 * (int64_t) count;
}

/* About how many of the other operators in hand it would stop. */
static uint32_t
harm_of (const NornLookahead *self, uint32_t op)
{
  uint32_t harm = 0;

  norn_for_list (fact, norn_strips_del (self->task, op))
    harm += self->demand[*fact] - (self->demand[*fact] > 0);
  return harm;
}

uint32_t
norn_lookahead_list_preferred (NornLookahead *lookahead, uint32_t *out_operators)
{
  const NornRelaxation *relaxation = lookahead->relaxation;
  uint32_t count = 0, least = NORN_NONE, written = 0;

  for (uint32_t i = 0; i < relaxation->length; i++)
    if (norn_relaxation_allows (relaxation, relaxation->plan[i]))
      out_operators[count++] = relaxation->plan[i];
  count_demand (lookahead, out_operators, count, 1);
  for (uint32_t i = 0; i < count; i++)
    least = norn_min (least, harm_of (lookahead, out_operators[i]));
  for (int is_rest = 0; is_rest < 2; is_rest++)
    for (uint32_t i = 0; i < relaxation->length; i++)
      if (norn_relaxation_allows (relaxation, relaxation->plan[i])
          && (harm_of (lookahead, relaxation->plan[i]) > least) == is_rest)
        out_operators[written++] = relaxation->plan[i];
  count_demand (lookahead, out_operators, count, -1);
  return count;
}

void
norn_lookahead_begin (NornLookahead *lookahead)
{
  for (uint32_t i = 0; i < lookahead->relaxation->n_timely; i++)
    lookahead->ranks[lookahead->relaxation->purposes[i]] = i + 1;
  lookahead->way = (NornRange){ 0 };
  lookahead->relaxation->effort->spent += lookahead->relaxation->n_timely;
}

static bool
is_served (const NornLookahead *self, uint32_t rank)
{
  return self->ranks[self->relaxation->purposes[rank]] == 0;
}

static void
serve (NornLookahead *self, uint32_t fact)
{
  uint32_t rank = self->ranks[fact] - 1;

  if (rank < self->way.end)
    count_needs (self, self->guards, self->relaxation->plan[rank], -1);
  self->ranks[fact] = 0;
}

static bool
is_for_goal (const NornLookahead *self, uint32_t rank)
{
  return self->task->is_goal[self->relaxation->purposes[rank]];
}

/* The way runs from the first purpose that is left to the next that is a goal. */
static void
find_way (NornLookahead *self)
{
  NornRange *way = &self->way;

  while (way->start < self->relaxation->n_timely && is_served (self, way->start))
    way->start++;
  for (; way->end < self->relaxation->n_timely
         && (way->end <= way->start || !is_for_goal (self, way->end - 1));
       way->end++)
    if (!is_served (self, way->end))
      count_needs (self, self->guards, self->relaxation->plan[way->end], 1);
}

/* That of the first purpose that it serves, or NORN_NONE. */
static uint32_t
rank_of (const NornLookahead *self, uint32_t op)
{
  uint32_t rank = NORN_NONE;

  norn_for_list (fact, norn_strips_add (self->task, op))
    rank = norn_min (rank, self->ranks[*fact] - 1);
  return rank;
}

/* `leader` serves the first purpose, or is NORN_NONE. Without one, it is easy to stray. */
static bool
fits_in_passing (const NornLookahead *self, uint32_t op, uint32_t rank, uint32_t leader)
{
  NornList planned = norn_strips_pre (self->task, self->relaxation->plan[rank]);

  norn_for_list (fact, norn_strips_del (self->task, op))
    if (self->task->is_goal[*fact]
        || self->guards[*fact] > (rank < self->way.end && norn_list_has (planned, *fact))
        || (leader != NORN_NONE && norn_list_has (norn_strips_pre (self->task, leader), *fact)))
      return false;
  return leader != NORN_NONE || is_for_goal (self, rank) || harm_of (self, op) == 0;
}

static uint32_t
choose (NornLookahead *self, uint32_t *operators, uint32_t n_operators)
{
  const uint32_t *plan = self->relaxation->plan;
  uint32_t count = 0, leader = NORN_NONE, choice = NORN_NONE;
  uint64_t best = UINT64_MAX;

  for (uint32_t i = 0; i < n_operators; i++)
    {
      uint32_t op = operators[i], rank = rank_of (self, op);

      if (rank != NORN_NONE)
        operators[count++] = op;
      if (rank == self->way.start && (leader == NORN_NONE || op == plan[rank]))
        leader = op;
    }
  count_demand (self, operators, count, 1);
  for (uint32_t i = 0; i < count; i++)
    {
      uint32_t op = operators[i], rank = rank_of (self, op);
      uint64_t key = (uint64_t) harm_of (self, op) << 32 | rank << 1 | (op != plan[rank]);

      if (key < best && (rank == self->way.start || fits_in_passing (self, op, rank, leader)))
        {
          best = key;
          choice = op;
        }
    }
  count_demand (self, operators, count, -1);
  self->relaxation->effort->spent += 3 + n_operators / 2;
  return choice;
}

uint32_t
norn_lookahead_next (NornLookahead *lookahead, NornSpace *space)
{
  uint32_t op;

  find_way (lookahead);
  op = choose (lookahead, space->operators, space->n_operators);
  if (op != NORN_NONE)
    norn_for_list (fact, norn_strips_add (lookahead->task, op))
      serve (lookahead, *fact);
  else
    for (uint32_t i = lookahead->way.start; i < lookahead->relaxation->n_timely; i++)
      serve (lookahead, lookahead->relaxation->purposes[i]);
  return op;
}
