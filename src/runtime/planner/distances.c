#include "runtime/planner/distances.h"

void
norn_distances_init (NornDistances *distances, const NornGroups *groups)
{
  *distances = (NornDistances){ .groups = groups, .task = groups->task, .effort = groups->effort };
}

void
norn_distances_free (NornDistances *distances)
{
  norn_array_free (&distances->effort->allocator, &distances->order);
  norn_sorter_free (&distances->sorter, distances->effort);
  norn_arena_free (&distances->arena, distances->effort);
}

static NornStatus
begin (void *data, uint32_t item)
{
  NornDistances *self = data;
  size_t n_facts = self->task->n_facts;

  norn_arena_take (&self->arena, self->effort, self->weights, n_facts);
  norn_arena_take (&self->arena, self->effort, self->n_adders, self->groups->keys.count);
  norn_arena_take (&self->arena, self->effort, self->is_free, self->task->n_operators);
  norn_arena_take (&self->arena, self->effort, self->group_of, n_facts);
  norn_arena_take (&self->arena, self->effort, self->distance, n_facts);
  norn_arena_take (&self->arena, self->effort, self->queue, 4 * n_facts);
  return norn_arena_check (&self->arena);
}

static NornStatus
list_group (void *data, uint32_t item)
{
  NornDistances *self = data;
  uint32_t group, n_goals = 0, n_adders = 0;
  NornList members;

  if (item == self->groups->proved.count)
    return NORN_ENDED;
  group = self->groups->proved.at[item];
  members = norn_lists_get (&self->groups->members, group);
  norn_for_list (fact, members)
    {
      n_goals += self->task->is_goal[*fact];
      n_adders += norn_list_length (norn_lists_get (&self->task->adders, *fact));
    }
  if (n_goals == 1 && !norn_array_push (&self->effort->allocator, &self->order, group))
    return NORN_NO_MEMORY;
  self->base += n_goals > 1 ? NORN_DEAD_END : 0;
  self->n_adders[group] = n_adders;
  self->effort->spent += norn_list_length (members) / 2;
  return NORN_OK;
}

/* A group with few operators takes little from the others. */
static int
compare_groups (void *data, const void *a, const void *b)
{
  const NornDistances *self = data;

  return (int) self->n_adders[*(const uint32_t *) a] - (int) self->n_adders[*(const uint32_t *) b];
}

static NornStatus
sort_groups (void *data, uint32_t item)
{
  NornDistances *self = data;

  return norn_pass_ends_with (
      norn_sorter_run (&self->sorter, &self->order, compare_groups, self, self->effort));
}

/* The member that an adder of the group uses up. */
static uint32_t
source_of (const NornDistances *self, uint32_t op, uint32_t group)
{
  const uint32_t *fact = norn_strips_pre (self->task, op).start;

  while (self->group_of[*fact] != group + 1)
    fact++;
  return *fact;
}

static void
begin_group (NornDistances *self, uint32_t group)
{
  NornList members = norn_lists_get (&self->groups->members, group);

  self->head = self->tail = 2 * norn_list_length (members);
  norn_for_list (fact, members)
    {
      self->group_of[*fact] = group + 1;
      self->distance[*fact] = self->task->is_goal[*fact] ? 0 : NORN_NONE;
      if (self->task->is_goal[*fact])
        self->queue[self->tail++] = *fact;
    }
  self->effort->spent += norn_list_length (members) / 2;
}

/* A fact joins the queue at most once at each end. */
static void
reach_sources (NornDistances *self, uint32_t fact, uint32_t group)
{
  NornList adders = norn_lists_get (&self->task->adders, fact);

  norn_for_list (op, adders)
    {
      uint32_t source = source_of (self, *op, group);
      uint32_t distance = self->distance[fact] + !self->is_free[*op];

      if (distance >= self->distance[source])
        continue;
      self->distance[source] = distance;
      self->queue[self->is_free[*op] ? --self->head : self->tail++] = source;
    }
  self->effort->spent += 1 + norn_list_length (adders);
}

/* With no member that leads to the goal, the group's share of the base is not paid back. */
static void
weigh (NornDistances *self, uint32_t fact, uint32_t group)
{
  NornList adders = norn_lists_get (&self->task->adders, fact);

  self->effort->spent += 1 + norn_list_length (adders);
  if (self->distance[fact] == NORN_NONE)
    return;
  self->weights[fact] += self->distance[fact] - NORN_DEAD_END;
  norn_for_list (op, adders)
    self->is_free[*op] |= self->distance[source_of (self, *op, group)] > self->distance[fact];
}

static NornStatus
measure_group (void *data, uint32_t item)
{
  NornDistances *self = data;
  uint32_t group;
  NornList members;

  if (item == self->order.count)
    return NORN_ENDED;
  group = self->order.at[item];
  members = norn_lists_get (&self->groups->members, group);
  if (self->tail == 0)
    begin_group (self, group);
  while (self->settled < norn_list_length (members))
    {
      if (norn_effort_is_spent (self->effort))
        return NORN_BUDGET_SPENT;
      if (self->head < self->tail)
        reach_sources (self, self->queue[self->head++], group);
      else
        weigh (self, members.start[self->settled++], group);
    }
  self->base += NORN_DEAD_END;
  self->tail = self->settled = 0;
  return NORN_OK;
}

/* A goal outside every group is one step away, unless one of its adders is free already. */
static NornStatus
measure_goal (void *data, uint32_t item)
{
  NornDistances *self = data;
  uint32_t goal;
  NornList adders;

  if (item == norn_list_length (self->task->goal))
    return NORN_ENDED;
  goal = self->task->goal.start[item];
  adders = norn_lists_get (&self->task->adders, goal);
  if (self->group_of[goal] != 0 || norn_strips_is_derived (self->task, goal))
    return NORN_OK;
  self->effort->spent += norn_list_length (adders) / 2;
  norn_for_list (op, adders)
    if (self->is_free[*op])
      return NORN_OK;
  norn_for_list (op, adders)
    self->is_free[*op] = true;
  self->weights[goal] = norn_list_length (adders) > 0 ? -1 : -NORN_DEAD_END;
  self->base -= self->weights[goal];
  return NORN_OK;
}

NornStatus
norn_distances_run (NornDistances *distances)
{
  static const NornPass passes[] = { begin,         list_group,   sort_groups,
                                     measure_group, measure_goal, NULL };

  return norn_passes_run (&distances->progress, passes, distances, distances->effort);
}
