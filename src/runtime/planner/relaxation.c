#include "runtime/planner/relaxation.h"

#include <string.h>

#define ONE_LEFT ((uint64_t) 1 << 40)
#define MAX_COST (1U << 20)

void
norn_relaxation_init (NornRelaxation *relaxation, const NornPacking *packing)
{
  *relaxation = (NornRelaxation){ .packing = packing, packing->task, packing->effort };
  norn_agenda_init (&relaxation->agenda, packing->groups);
}

void
norn_relaxation_free (NornRelaxation *relaxation)
{
  norn_agenda_free (&relaxation->agenda);
  norn_arena_free (&relaxation->arena, relaxation->effort);
}

static NornStatus
take_arrays (void *data, uint32_t item)
{
  NornRelaxation *self = data;
  const NornStrips *task = self->task;

  norn_arena_take (&self->arena, self->effort, self->tallies, task->n_operators);
  norn_arena_take (&self->arena, self->effort, self->blank_tallies, task->n_operators);
  norn_arena_take (&self->arena, self->effort, self->is_planned, task->n_operators);
  norn_arena_take (&self->arena, self->effort, self->must_wait, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->costs, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->supporters, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->plan, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->purposes, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->queue, 2 * (size_t) task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->goals, norn_list_length (task->goal) + 1);
  return norn_arena_check (&self->arena);
}

static NornStatus
count_preconditions (void *data, uint32_t op)
{
  NornRelaxation *self = data;

  if (op == self->task->n_operators)
    return NORN_ENDED;
  self->blank_tallies[op] = norn_list_length (norn_strips_pre (self->task, op)) * ONE_LEFT;
  return NORN_OK;
}

static NornStatus
order_goals (void *data, uint32_t item)
{
  return norn_pass_ends_with (norn_agenda_run (&((NornRelaxation *) data)->agenda));
}

NornStatus
norn_relaxation_prepare (NornRelaxation *relaxation)
{
  static const NornPass passes[] = { take_arrays, count_preconditions, order_goals, NULL };

  return norn_passes_run (&relaxation->progress, passes, relaxation, relaxation->effort);
}

/* A fact that has had its turn is given the cost 0, so that it keeps its supporter. */
static inline uint32_t
fire (NornRelaxation *self, uint32_t op, uint32_t cost, uint32_t tail)
{
  uint32_t *costs = self->costs;

  norn_for_list (fact, norn_strips_add (self->task, op))
    if (cost < costs[*fact])
      {
        self->queue[tail] = *fact;
        tail += costs[*fact] == NORN_NONE;
        costs[*fact] = cost;
        self->supporters[*fact] = op;
      }
  return tail;
}

static void
shuffle_queue (NornRelaxation *self)
{
  for (uint32_t i = 1; i < self->tail; i++)
    {
      uint32_t other = (uint32_t) norn_hash_word ((uint64_t) self->luck << 32, i) % (i + 1);
      uint32_t fact = self->queue[i];

      self->queue[i] = self->queue[other];
      self->queue[other] = fact;
    }
}

void
norn_relaxation_begin (NornRelaxation *relaxation, NornList facts)
{
  const NornStrips *task = relaxation->task;

  memcpy (relaxation->tallies, relaxation->blank_tallies, task->n_operators * sizeof (uint64_t));
  memset (relaxation->costs, 0xff, task->n_facts * sizeof (uint32_t));
  relaxation->head = relaxation->tail = relaxation->n_goals = relaxation->length = 0;
  norn_for_list (fact, facts)
    {
      relaxation->costs[*fact] = 0;
      relaxation->supporters[*fact] = NORN_NONE;
      relaxation->queue[relaxation->tail++] = *fact;
    }
  if (relaxation->luck > 0)
    shuffle_queue (relaxation);
  norn_for_list (op, norn_lists_get (&relaxation->packing->filed, task->n_facts))
    relaxation->tail = fire (relaxation, *op, 1, relaxation->tail);
  relaxation->effort->spent += (task->n_operators + task->n_facts) / 32 + relaxation->tail / 4;
}

static void
take_turn (NornRelaxation *self)
{
  uint32_t fact = self->queue[self->head++], tail = self->tail;
  uint64_t change = self->costs[fact] - ONE_LEFT, *tallies = self->tallies;
  NornList users = norn_lists_get (&self->task->users, fact);

  self->costs[fact] = 0;
  self->goals[self->n_goals] = fact;
  self->n_goals += self->task->is_goal[fact];
  norn_for_list (op, users)
    {
      uint64_t tally = tallies[*op] += change;

      if (tally < ONE_LEFT)
        tail = fire (self, *op, tally < MAX_COST ? (uint32_t) tally + 1 : MAX_COST, tail);
    }
  self->tail = tail;
  self->effort->spent += 1 + norn_list_length (users) / 4;
}

/* Depth first. The stack holds facts, each under the place of its supporter's next precondition. */
static void
support (NornRelaxation *self, uint32_t fact)
{
  const NornStrips *task = self->task;
  uint32_t *stack = self->queue, depth = 0;

  for (;;)
    {
      uint32_t op = self->supporters[fact];

      if (op != NORN_NONE && !self->is_planned[op])
        {
          self->is_planned[op] = true;
          stack[depth++] = fact;
          stack[depth++] = task->operators[op].pre;
        }
      for (; depth > 0; depth -= 2)
        {
          op = self->supporters[stack[depth - 2]];
          if (stack[depth - 1] < task->operators[op].add)
            break;
          self->purposes[self->length] = stack[depth - 2];
          self->plan[self->length++] = op;
        }
      if (depth == 0)
        return;
      fact = task->words.at[stack[depth - 1]++];
    }
}

static bool
holds (const NornRelaxation *self, uint32_t goal)
{
  return self->supporters[goal] == NORN_NONE;
}

static void
extract_plan (NornRelaxation *self)
{
  bool *must_wait = self->must_wait;

  for (uint32_t i = 0; i < self->agenda.waits.count; i++)
    {
      NornWait wait = self->agenda.waits.at[i];

      must_wait[wait.waiter] |= must_wait[wait.goal] || !holds (self, wait.goal);
    }
  for (uint32_t i = 0; i < self->n_goals; i++)
    if (!must_wait[self->goals[i]])
      support (self, self->goals[i]);
  self->n_timely = self->length;
  for (uint32_t i = 0; i < self->n_goals; i++)
    support (self, self->goals[i]);

  for (uint32_t i = 0; i < self->length; i++)
    {
      self->is_planned[self->plan[i]] = false;
      norn_for_list (fact, norn_strips_del (self->task, self->plan[i]))
        must_wait[*fact] |= self->task->is_goal[*fact];
    }
  self->n_undone = 0;
  for (uint32_t i = 0; i < self->n_goals; i++)
    {
      self->n_undone += must_wait[self->goals[i]] && holds (self, self->goals[i]);
      must_wait[self->goals[i]] = false;
    }
  self->effort->spent += 3 * (int64_t) self->length + self->n_goals + self->agenda.waits.count / 2;
}

NornStatus
norn_relaxation_run (NornRelaxation *relaxation)
{
  uint32_t n_goals = norn_list_length (relaxation->task->goal);

  while (relaxation->n_goals < n_goals && relaxation->head < relaxation->tail)
    {
      if (norn_effort_is_spent (relaxation->effort))
        return NORN_BUDGET_SPENT;
      take_turn (relaxation);
    }
  relaxation->is_dead_end = relaxation->n_goals < n_goals;
  if (!relaxation->is_dead_end)
    extract_plan (relaxation);
  return NORN_OK;
}
