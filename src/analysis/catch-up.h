/* Catching up on a worker. */
#pragma once

#include <gio/gio.h>

#include "runtime/studio.h"

/* Settles the rules and plans the quests. NORN_BUDGET_SPENT means that it was cancelled. */
static inline NornStatus
norn_catch_up_until_cancelled (NornWorld *world, GCancellable *cancellable)
{
  const gint64 slice = 1000000;
  NornStatus status = NORN_BUDGET_SPENT;

  while (status == NORN_BUDGET_SPENT && !g_cancellable_is_cancelled (cancellable))
    status = norn_world_catch_up (world, slice);
  return status;
}
