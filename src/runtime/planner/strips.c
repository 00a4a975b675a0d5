#include "runtime/planner/strips.h"

static NornList
list_pre (const void *task, uint32_t op)
{
  return norn_strips_pre (task, op);
}

static NornList
list_add (const void *task, uint32_t op)
{
  return norn_strips_add (task, op);
}

static NornList
list_needs (const void *task, uint32_t axiom)
{
  return norn_strips_pre (task, ((const NornStrips *) task)->n_operators + axiom);
}

NornStatus
norn_strips_index_adders (NornStrips *task, NornEffort *effort)
{
  return norn_lists_invert (&task->adders,
                            (NornInversion){ task->n_operators, task->n_facts, list_add, task },
                            &task->arena, effort);
}

NornStatus
norn_strips_index_users (NornStrips *task, NornEffort *effort)
{
  NornStatus status = norn_lists_invert (
      &task->users, (NornInversion){ task->n_operators, task->n_facts, list_pre, task },
      &task->arena, effort);

  if (status != NORN_OK || task->n_axioms == 0)
    return status;
  return norn_lists_invert (
      &task->axiom_users,
      (NornInversion){ task->n_axioms, task->n_facts + task->n_imagined, list_needs, task },
      &task->arena, effort);
}

void
norn_strips_free (NornStrips *task, NornEffort *effort)
{
  norn_array_free (&effort->allocator, &task->words);
  norn_arena_free (&task->arena, effort);
  *task = (NornStrips){ 0 };
}
