#include "runtime/planner/groups.h"

void
norn_groups_init (NornGroups *groups, const NornGrounder *grounder, const NornStrips *task)
{
  *groups = (NornGroups){ .grounder = grounder, .task = task, .effort = grounder->effort };
  groups->balances = (NornBalances){ grounder->book, &groups->actions, grounder->effort };
  norn_row_set_init (&groups->keys, 1 + NORN_MAX_KEYS, 0);
}

void
norn_groups_free (NornGroups *groups)
{
  norn_arrays_free (&groups->effort->allocator, NornGroups, groups, proved, actions, memberships);
  norn_balances_free (&groups->balances);
  norn_row_set_free (&groups->keys, groups->effort);
  norn_sorter_free (&groups->sorter, groups->effort);
  norn_arena_free (&groups->arena, groups->effort);
}

static NornStatus
list_action (void *data, uint32_t op)
{
  NornGroups *self = data;
  uint32_t action;

  if (op == self->task->n_operators)
    return NORN_ENDED;
  action = self->grounder->move_words.at[self->grounder->moves.at[self->task->moves[op]]];
  return (op > 0 && self->actions.at[self->actions.count - 1] == action)
                 || norn_array_push (&self->effort->allocator, &self->actions, action)
             ? NORN_OK
             : NORN_NO_MEMORY;
}

static NornStatus
find_balances (void *data, uint32_t item)
{
  NornGroups *self = data;
  NornStatus status = norn_balances_find (&self->balances);

  if (status != NORN_OK)
    return status;
  norn_arena_take (&self->arena, self->effort, self->first_membership, self->task->n_facts + 1);
  return norn_arena_check (&self->arena);
}

static NornStatus
join_groups (void *data, uint32_t fact)
{
  NornGroups *self = data;
  uint32_t n_balances = self->balances.found.count;
  const uint32_t *row;
  NornStatus status;

  self->first_membership[fact] = self->memberships.count;
  if (fact == self->task->n_facts)
    return NORN_ENDED;
  if (!norn_array_reserve (&self->effort->allocator, &self->memberships, n_balances + 1))
    return NORN_NO_MEMORY;
  status = norn_row_set_reserve (&self->keys, n_balances, self->effort);
  if (status != NORN_OK || self->task->literals[fact] & 1
      || self->task->literals[fact] / 2 >= self->grounder->index.facts.count)
    return status;

  row = norn_row_set_at (&self->grounder->index.facts, self->task->literals[fact] / 2);
  for (uint32_t i = 0; i < n_balances; i++)
    {
      const NornBalance *balance = &self->balances.found.at[i];
      const NornBalancePart *part = norn_balance_part (balance, row[0]);
      uint32_t key[1 + NORN_MAX_KEYS] = { i };

      if (part == NULL)
        continue;
      for (uint32_t k = 0; k < balance->n_keys; k++)
        key[1 + k] = row[1 + part->fields[k]];
      self->memberships.at[self->memberships.count++] = norn_row_set_add (&self->keys, key);
      self->effort->spent += 3;
    }
  self->effort->spent += n_balances / 2;
  return NORN_OK;
}

static NornList
groups_of (const void *data, uint32_t fact)
{
  return norn_groups_of (data, fact);
}

static NornStatus
list_members (void *data, uint32_t item)
{
  NornGroups *self = data;
  NornStatus status = norn_lists_invert (
      &self->members, (NornInversion){ self->task->n_facts, self->keys.count, groups_of, self },
      &self->arena, self->effort);

  if (status != NORN_OK)
    return status;
  norn_arena_take (&self->arena, self->effort, self->tallies, self->keys.count);
  norn_arena_take (&self->arena, self->effort, self->is_refuted, self->keys.count);
  return norn_arena_check (&self->arena);
}

static NornStatus
test_start (void *data, uint32_t item)
{
  NornGroups *self = data;

  if (item == norn_list_length (self->task->start))
    return NORN_ENDED;
  norn_for_list (group, norn_groups_of (self, self->task->start.start[item]))
    self->is_refuted[*group] |= self->tallies[*group].needed++ > 0;
  return NORN_OK;
}

static NornGroupTally *
tally (NornGroups *self, uint32_t group, uint32_t op)
{
  if (self->tallies[group].op != op + 1)
    self->tallies[group] = (NornGroupTally){ op + 1 };
  return &self->tallies[group];
}

static NornStatus
test_operator (void *data, uint32_t op)
{
  NornGroups *self = data;
  NornList del;

  if (op == self->task->n_operators)
    return NORN_ENDED;
  del = norn_strips_del (self->task, op);
  norn_for_list (fact, norn_strips_pre (self->task, op))
    {
      while (del.start < del.end && *del.start < *fact)
        del.start++;
      norn_for_list (group, norn_groups_of (self, *fact))
        {
          tally (self, *group, op)->needed++;
          self->tallies[*group].is_used_up = del.start < del.end && *del.start == *fact;
        }
    }
  norn_for_list (fact, norn_strips_add (self->task, op))
    norn_for_list (group, norn_groups_of (self, *fact))
      {
        NornGroupTally *counts = tally (self, *group, op);

        self->is_refuted[*group] |=
            counts->needed < 2 && (!counts->is_used_up || ++counts->added > 1);
      }
  self->effort->spent += norn_strips_size_of (self->task, op);
  return NORN_OK;
}

static NornStatus
list_proved (void *data, uint32_t group)
{
  NornGroups *self = data;

  if (group == self->keys.count)
    return NORN_ENDED;
  return self->is_refuted[group] || norn_list_length (norn_lists_get (&self->members, group)) < 2
                 || norn_array_push (&self->effort->allocator, &self->proved, group)
             ? NORN_OK
             : NORN_NO_MEMORY;
}

/* Groups of one balance stay together, since they do not overlap. */
static int
compare_groups (void *data, const void *a, const void *b)
{
  const NornGroups *self = data;
  uint32_t group = *(const uint32_t *) a, other = *(const uint32_t *) b;
  int larger = (int) norn_list_length (norn_lists_get (&self->members, other))
               - (int) norn_list_length (norn_lists_get (&self->members, group));

  return larger != 0 ? larger
                     : (int) *norn_row_set_at (&self->keys, group)
                           - (int) *norn_row_set_at (&self->keys, other);
}

static NornStatus
sort_proved (void *data, uint32_t item)
{
  NornGroups *self = data;

  return norn_pass_ends_with (
      norn_sorter_run (&self->sorter, &self->proved, compare_groups, self, self->effort));
}

NornStatus
norn_groups_find (NornGroups *groups)
{
  static const NornPass passes[] = { list_action,  find_balances, join_groups,
                                     list_members, test_start,    test_operator,
                                     list_proved,  sort_proved,   NULL };

  return norn_passes_run (&groups->progress, passes, groups, groups->effort);
}
