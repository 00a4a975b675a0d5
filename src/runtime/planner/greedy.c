#include "runtime/planner/greedy.h"

#define N_QUEUES (2 * NORN_N_ESTIMATES)
/* The turns by which preferred successors get ahead after progress. */
#define BOOST 100
/* The stall at which looking ahead stops. */
#define PATIENCE 30
/* The low bits of a rank break ties by another estimate. */
#define TIE_BITS 12

/* A state's own words say how far it has come with each kind of its successors. */
enum
{
  ALL,
  PREFERRED,
  N_KINDS,
};

void
norn_greedy_init (NornGreedy *search, const NornPacking *packing, const NornDistances *distances,
                  const NornQuest *quest)
{
  *search = (NornGreedy){ .distances = distances,
                          .least_length = UINT64_MAX,
                          .least_distance = UINT64_MAX,
                          .listed = NORN_NONE };
  norn_space_init (&search->space, packing, quest, N_KINDS);
  norn_relaxation_init (&search->relaxation, packing);
}

void
norn_greedy_free (NornGreedy *search)
{
  NornEffort *effort = search->space.effort;

  for (uint32_t i = 0; i < N_QUEUES; i++)
    norn_array_free (&effort->allocator, &search->queues[i].states);
  norn_array_free (&effort->allocator, &search->preferred);
  norn_array_free (&effort->allocator, &search->records);
  norn_lookahead_free (&search->lookahead, effort);
  norn_relaxation_free (&search->relaxation);
  norn_space_free (&search->space);
}

static void
open_state (NornGreedy *self)
{
  NornSpace *space = &self->space;

  if (!norn_space_expand (space, self->state))
    return;
  norn_space_open (space, self->state);
  norn_relaxation_begin (&self->relaxation, norn_space_facts (space));
  self->phase = NORN_GREEDY_RELAXING;
}

static bool
is_novel (NornGreedy *self, uint32_t length)
{
  bool has_record = false;

  norn_for_list (fact, norn_space_facts (&self->space))
    {
      has_record |= ~length > self->records.at[*fact];
      self->records.at[*fact] = norn_max (self->records.at[*fact], ~length);
    }
  return has_record;
}

static void
note_progress (NornGreedy *self, uint64_t length, uint64_t distance)
{
  if (length >= self->least_length && distance >= self->least_distance)
    return;
  self->least_length = length < self->least_length ? length : self->least_length;
  self->least_distance = distance < self->least_distance ? distance : self->least_distance;
  self->last_progress = self->space.expanded;
  for (uint32_t i = 0; i < N_QUEUES; i++)
    self->queues[i].turns = i % N_KINDS == PREFERRED ? -BOOST : 0;
}

static uint64_t
rank_by (uint64_t estimate, uint64_t other)
{
  return estimate << TIE_BITS | (other >> TIE_BITS == 0 ? other : (1 << TIE_BITS) - 1);
}

/* A goal that the relaxed plan undoes is taken to cost two steps more. */
static void
queue_successors (NornGreedy *self)
{
  NornSpace *space = &self->space;
  uint32_t setback = 2 * norn_relaxation_count_undone (&self->relaxation);
  uint32_t length = self->relaxation.length + setback;
  uint64_t distance = norn_distances_estimate (self->distances, norn_space_facts (space)) + setback;
  uint64_t ranks[] = {
    [NORN_BY_RELAXED_PLAN] = rank_by (length, distance),
    [NORN_BY_DISTANCES] = rank_by (distance, length),
    [NORN_BY_NOVELTY] = (uint64_t) !is_novel (self, length) << 32 | length,
  };
  NornIndices *preferred = &self->preferred;

  norn_space_own_words (space, self->state)[PREFERRED] = preferred->count;
  preferred->count +=
      norn_lookahead_list_preferred (&self->lookahead, preferred->at + preferred->count);
  preferred->at[preferred->count++] = NORN_NONE;
  for (uint32_t i = 0; i < N_QUEUES; i++)
    norn_frontier_push (&self->queues[i].states, ranks[i / N_KINDS], self->state);
  note_progress (self, length, distance);
  space->effort->spent += 30 + space->n_facts / 2;
}

static NornStatus
queue_state (NornGreedy *self)
{
  const NornAllocator *allocator = &self->space.effort->allocator;

  for (uint32_t i = 0; i < N_QUEUES; i++)
    if (!norn_array_reserve (allocator, &self->queues[i].states, 1))
      return NORN_NO_MEMORY;
  if (!norn_array_reserve (allocator, &self->preferred, self->relaxation.length + 1))
    return NORN_NO_MEMORY;
  queue_successors (self);
  self->phase = NORN_GREEDY_CHOOSING;
  if (norn_greedy_stall (self) < PATIENCE)
    {
      norn_lookahead_begin (&self->lookahead);
      self->phase = NORN_GREEDY_LOOKING_AHEAD;
    }
  return NORN_OK;
}

static void
go_to (NornGreedy *self, uint32_t state)
{
  self->state = state;
  self->phase = state != NORN_NONE && !norn_space_arrival (&self->space, state)->is_expanded
                    ? NORN_GREEDY_OPENING
                    : NORN_GREEDY_CHOOSING;
}

/* The states on the way are stored, and evaluated only if the search comes upon them again. */
static void
look_ahead (NornGreedy *self)
{
  uint32_t op;

  norn_space_open_operators (&self->space, self->state);
  self->listed = NORN_NONE;
  op = norn_lookahead_next (&self->lookahead, &self->space);
  if (op != NORN_NONE)
    self->state = norn_space_step (&self->space, self->state, op);
  else
    go_to (self, self->state);
}

/* NORN_NONE if the state has no more of this kind. */
static uint32_t
next_operator (NornGreedy *self, uint32_t state, uint32_t kind)
{
  NornSpace *space = &self->space;
  uint32_t *next = &norn_space_own_words (space, state)[kind];

  if (*next == NORN_NONE)
    return NORN_NONE;
  if (kind == PREFERRED)
    return self->preferred.at[*next] != NORN_NONE ? self->preferred.at[(*next)++] : NORN_NONE;
  if (self->listed != state)
    norn_space_open_operators (space, state);
  self->listed = state;
  if (*next < space->n_operators)
    return space->operators[(*next)++];
  *next = NORN_NONE;
  return NORN_NONE;
}

static void
choose_state (NornGreedy *self)
{
  NornGreedyQueue *queue = NULL;
  uint32_t parent, op;

  for (NornGreedyQueue *other = self->queues; other < self->queues + (size_t) N_QUEUES; other++)
    if (other->states.count > 0 && (queue == NULL || other->turns < queue->turns))
      queue = other;
  if (queue == NULL)
    {
      self->space.end = NORN_SPACE_EXHAUSTED;
      return;
    }
  self->space.effort->spent += 5;
  parent = norn_frontier_peek (&queue->states);
  op = next_operator (self, parent, (uint32_t) (queue - self->queues) % N_KINDS);
  if (op == NORN_NONE)
    norn_frontier_pop (&queue->states);
  else
    go_to (self, norn_space_step (&self->space, parent, op));
  queue->turns += self->phase == NORN_GREEDY_OPENING;
}

static NornStatus
advance (NornGreedy *self)
{
  NornStatus status = norn_row_set_reserve (&self->space.states, 1, self->space.effort);

  if (status != NORN_OK)
    return status;
  switch (self->phase)
    {
    case NORN_GREEDY_OPENING:
      open_state (self);
      break;
    case NORN_GREEDY_RELAXING:
      status = norn_relaxation_run (&self->relaxation);
      if (status == NORN_OK)
        self->phase = self->relaxation.is_dead_end ? NORN_GREEDY_CHOOSING : NORN_GREEDY_QUEUEING;
      break;
    case NORN_GREEDY_QUEUEING:
      return queue_state (self);
    case NORN_GREEDY_LOOKING_AHEAD:
      look_ahead (self);
      break;
    case NORN_GREEDY_CHOOSING:
      choose_state (self);
      break;
    }
  return status;
}

NornStatus
norn_greedy_run (NornGreedy *search)
{
  NornSpace *space = &search->space;
  NornStatus status = norn_relaxation_prepare (&search->relaxation);

  if (status != NORN_OK)
    return status;
  if (!norn_lookahead_prepare (&search->lookahead, &search->relaxation)
      || !norn_array_append (&space->effort->allocator, &search->records, NULL,
                             space->packing->task->n_facts - search->records.count))
    return NORN_NO_MEMORY;
  status = norn_space_begin (space);
  while (status == NORN_OK && space->end == NORN_SPACE_OPEN)
    status = norn_effort_is_spent (space->effort) ? NORN_BUDGET_SPENT : advance (search);
  return status;
}
