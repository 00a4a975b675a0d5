#include "runtime/planner/greedy.h"

#include <string.h>

#define N_QUEUES (2 * NORN_N_ESTIMATES)
/* The turns by which preferred successors get ahead after progress. */
#define BOOST 100
/* The stall at which looking ahead stops. */
#define PATIENCE 30
/* The low bits of a rank break ties by another estimate. */
#define TIE_BITS 14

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
                          .least_length = UINT32_MAX,
                          .least_distance = UINT32_MAX,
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
want_next_goal (NornGreedy *self)
{
  const NornStrips *task = self->relaxation.task;
  uint32_t held = 0;

  norn_for_list (fact, norn_space_facts (&self->space))
    held += task->is_goal[*fact];
  if (held < self->relaxation.n_wanted)
    return;
  self->relaxation.n_wanted = norn_min (held + 1, norn_list_length (task->goal));
  self->least_length = UINT32_MAX;
  for (uint32_t i = 0; i < N_QUEUES; i++)
    self->queues[i].states.count = 0;
  memset (self->records.at, 0, self->records.count * sizeof *self->records.at);
  self->space.effort->spent += self->records.count / 32;
}

static void
open_state (NornGreedy *self)
{
  NornSpace *space = &self->space;

  if (!norn_space_expand (space, self->state))
    return;
  norn_space_open (space, self->state);
  if (self->relaxation.n_wanted > 0)
    want_next_goal (self);
  norn_relaxation_begin (&self->relaxation, norn_space_facts (space));
  self->phase = NORN_GREEDY_RELAXING;
}

/* Puts a state after all novel ones, unless it sets a record for one of its facts. */
static uint64_t
rank_novelty (NornGreedy *self, uint32_t *records, uint32_t estimate)
{
  bool is_novel = false;

  norn_for_list (fact, norn_space_facts (&self->space))
    {
      is_novel |= ~estimate > records[*fact];
      records[*fact] = norn_max (records[*fact], ~estimate);
    }
  return is_novel ? 0 : NORN_MAX_RANK / 2;
}

static void
note_progress (NornGreedy *self, uint32_t length, uint32_t distance)
{
  if (length >= self->least_length && distance >= self->least_distance)
    {
      self->in_vain++;
      return;
    }
  self->least_length = norn_min (length, self->least_length);
  self->least_distance = norn_min (distance, self->least_distance);
  self->last_progress = self->space.expanded;
  for (uint32_t i = 0; i < N_QUEUES; i++)
    self->queues[i].turns = i % N_KINDS == PREFERRED ? -BOOST : 0;
}

static uint64_t
rank_by (uint64_t estimate, uint32_t other)
{
  return estimate << TIE_BITS | norn_min (other, (1 << TIE_BITS) - 1);
}

/* In the relaxed plan. */
static uint32_t
count_steps_to_first_goal (const NornRelaxation *relaxation)
{
  uint32_t count = 1;

  while (count < relaxation->length && !relaxation->task->is_goal[relaxation->purposes[count - 1]])
    count++;
  return count;
}

/* A goal that has to be undone is taken to cost two steps more. Where the depth counts too, it
 * draws the search back out of a long blind alley. */
static void
queue_successors (NornGreedy *self)
{
  NornSpace *space = &self->space;
  const NornRelaxation *relaxation = &self->relaxation;
  uint32_t *records = self->records.at, depth = norn_space_arrival (space, self->state)->depth;
  uint32_t length = relaxation->length + 2 * relaxation->n_undone;
  uint32_t distance = (uint32_t) norn_distances_estimate (self->distances, norn_space_facts (space))
                      + 2 * relaxation->n_undone;
  uint64_t ranks[] = {
    [NORN_BY_RELAXED_PLAN] = rank_by (length, distance),
    [NORN_BY_DISTANCES] = rank_novelty (self, records, distance)
                          + rank_by (distance, depth + 2 * count_steps_to_first_goal (relaxation)),
    [NORN_BY_WHOLE_PLAN] = rank_novelty (self, records + relaxation->task->n_facts, length) + depth
                           + 2 * (uint64_t) length,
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
  if (norn_greedy_stall (self) < PATIENCE && self->space.effort->spent >= self->haste_from)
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
  uint32_t op, next;

  norn_space_open_operators (&self->space, self->state);
  self->listed = NORN_NONE;
  op = norn_lookahead_next (&self->lookahead, &self->space);
  if (op == NORN_NONE)
    go_to (self, self->state);
  else if ((next = norn_space_step (&self->space, self->state, op)) != NORN_NONE)
    self->state = next;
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
      self->space.end =
          self->relaxation.n_wanted > 0 ? NORN_SPACE_SEARCH_LIMIT : NORN_SPACE_EXHAUSTED;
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
                             2 * space->packing->task->n_facts - search->records.count))
    return NORN_NO_MEMORY;
  status = norn_space_begin (space);
  while (status == NORN_OK && space->end == NORN_SPACE_OPEN)
    status = norn_effort_is_spent (space->effort) ? NORN_BUDGET_SPENT : advance (search);
  return status;
}
