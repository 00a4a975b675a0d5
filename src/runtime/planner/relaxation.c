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
  norn_array_free (&relaxation->effort->allocator, &relaxation->free_axioms);
  norn_arena_free (&relaxation->arena, relaxation->effort);
}

static uint32_t
count_facts (const NornStrips *task)
{
  return task->n_facts + task->n_imagined;
}

static uint32_t
count_operators (const NornStrips *task)
{
  return task->n_operators + task->n_axioms;
}

static NornStatus
take_arrays (void *data, uint32_t item)
{
  NornRelaxation *self = data;
  const NornStrips *task = self->task;

  norn_arena_take (&self->arena, self->effort, self->tallies, count_operators (task));
  norn_arena_take (&self->arena, self->effort, self->blank_tallies, count_operators (task));
  norn_arena_take (&self->arena, self->effort, self->is_planned, count_operators (task));
  norn_arena_take (&self->arena, self->effort, self->must_wait, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->costs, count_facts (task));
  norn_arena_take (&self->arena, self->effort, self->supporters, count_facts (task));
  norn_arena_take (&self->arena, self->effort, self->plan, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->purposes, task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->queue, 2 * (size_t) count_facts (task));
  if (task->n_axioms > 0)
    {
      norn_arena_take (&self->arena, self->effort, self->implied, count_facts (task));
      norn_arena_take (&self->arena, self->effort, self->turns, count_facts (task));
    }
  norn_arena_take (&self->arena, self->effort, self->goals, norn_list_length (task->goal) + 1);
  return norn_arena_check (&self->arena);
}

static NornStatus
count_preconditions (void *data, uint32_t op)
{
  NornRelaxation *self = data;
  const NornStrips *task = self->task;
  uint32_t count;

  if (op == count_operators (task))
    return NORN_ENDED;
  count = norn_list_length (norn_strips_pre (task, op));
  if (op >= task->n_operators)
    count -= norn_min (count, task->slacks[op - task->n_operators]);
  self->blank_tallies[op] = count * ONE_LEFT;
  return op < task->n_operators || count > 0
                 || norn_array_push (&self->effort->allocator, &self->free_axioms, op)
             ? NORN_OK
             : NORN_NO_MEMORY;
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

/* A derived fact that does not hold must not seem to, so it costs something. */
static void
imply (NornRelaxation *self, uint32_t fact, uint32_t axiom, uint64_t cost)
{
  cost = cost < MAX_COST ? norn_max ((uint32_t) cost, fact < self->task->n_facts) : MAX_COST;
  if (cost >= self->costs[fact])
    return;
  if (self->costs[fact] == NORN_NONE)
    self->implied[self->n_implied++] = fact;
  self->costs[fact] = (uint32_t) cost;
  self->supporters[fact] = axiom;
}

static void
fire_axiom (NornRelaxation *self, uint32_t axiom, uint64_t cost)
{
  imply (self, *norn_strips_add (self->task, axiom).start, axiom, cost);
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

  memcpy (relaxation->tallies, relaxation->blank_tallies,
          count_operators (task) * sizeof (uint64_t));
  memset (relaxation->costs, 0xff, count_facts (task) * sizeof (uint32_t));
  relaxation->head = relaxation->tail = relaxation->n_goals = relaxation->length = 0;
  relaxation->n_implied = relaxation->n_turns = 0;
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
  for (uint32_t i = 0; i < relaxation->free_axioms.count; i++)
    fire_axiom (relaxation, relaxation->free_axioms.at[i], 0);
  relaxation->effort->spent +=
      (count_operators (task) + count_facts (task)) / 32 + relaxation->tail / 4;
}

static NORN_INLINE void
take_turn (NornRelaxation *self, uint32_t fact)
{
  uint32_t tail = self->tail;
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

static void
take_ruled_turn (NornRelaxation *self)
{
  const NornStrips *task = self->task;
  uint32_t fact =
      self->n_implied > 0 ? self->implied[--self->n_implied] : self->queue[self->head++];
  uint64_t change = self->costs[fact] - ONE_LEFT;
  NornList users = norn_lists_get (&task->axiom_users, fact);

  self->turns[fact] = self->n_turns++;
  if (fact < task->n_facts)
    take_turn (self, fact);
  self->costs[fact] = 0;
  norn_for_list (user, users)
    {
      uint64_t tally = self->tallies[task->n_operators + *user] += change;

      if (tally < ONE_LEFT)
        fire_axiom (self, task->n_operators + *user, tally);
    }
  self->effort->spent += 1 + norn_list_length (users) / 4;
}

/* Whether its supporter did without one of its preconditions, as an axiom with slack does. */
static bool
does_without (const NornRelaxation *self, uint32_t fact, uint32_t needed)
{
  return self->supporters[fact] >= self->task->n_operators
         && (self->costs[needed] != 0 || self->turns[needed] > self->turns[fact]);
}

/* Depth first. The stack holds facts, each under the place of its supporter's next precondition. */
static void
support (NornRelaxation *self, uint32_t fact)
{
  const NornStrips *task = self->task;
  uint32_t *stack = self->queue, depth = 0;

  for (;;)
    {
      uint32_t op = depth > 0 && does_without (self, stack[depth - 2], fact)
                        ? NORN_NONE
                        : self->supporters[fact];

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
          if (op >= task->n_operators)
            {
              self->implied[self->n_implied++] = op;
              continue;
            }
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
  return self->costs[goal] == 0 && self->supporters[goal] == NORN_NONE;
}

static void
extract_plan (NornRelaxation *self)
{
  bool *must_wait = self->must_wait;

  self->n_implied = 0;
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
  for (uint32_t i = 0; i < self->n_implied; i++)
    self->is_planned[self->implied[i]] = false;
  self->n_undone = 0;
  norn_for_list (goal, self->task->goal)
    {
      self->n_undone += must_wait[*goal] && holds (self, *goal);
      must_wait[*goal] = false;
    }
  self->effort->spent +=
      3 * ((int64_t) self->length + self->n_implied) + self->n_goals + self->agenda.waits.count / 2;
}

/* It grants the last resort if no other fact is left. */
static bool
has_ruled_turn (NornRelaxation *self)
{
  uint32_t last_resort = self->task->last_resort;

  if (self->head == self->tail && self->n_implied == 0 && last_resort != NORN_NONE)
    imply (self, last_resort, NORN_NONE, 1);
  return self->head < self->tail || self->n_implied > 0;
}

NornStatus
norn_relaxation_run (NornRelaxation *relaxation)
{
  uint32_t n_goals =
      relaxation->n_wanted > 0 ? relaxation->n_wanted : norn_list_length (relaxation->task->goal);
  bool is_ruled = relaxation->task->n_axioms > 0;

  while (relaxation->n_goals < n_goals
         && (is_ruled ? has_ruled_turn (relaxation) : relaxation->head < relaxation->tail))
    {
      if (norn_effort_is_spent (relaxation->effort))
        return NORN_BUDGET_SPENT;
      if (is_ruled)
        take_ruled_turn (relaxation);
      else
        take_turn (relaxation, relaxation->queue[relaxation->head++]);
    }
  relaxation->is_dead_end = relaxation->n_goals < n_goals;
  if (!relaxation->is_dead_end)
    extract_plan (relaxation);
  return NORN_OK;
}
