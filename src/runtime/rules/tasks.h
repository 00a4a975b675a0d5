/* What a net has yet to do, in a heap. */
#pragma once

#include "runtime/rules/net.h"

typedef enum
{
  NORN_TASK_LEAVE,    /* a batch of a table's rows */
  NORN_TASK_ARRIVE,   /* likewise */
  NORN_TASK_ACTIVATE, /* a join's first run */
  NORN_TASK_MEND,     /* a knot's levels */
  NORN_TASK_RANK,     /* a knot's changed groups are given tasks of the next kind */
  NORN_TASK_FOLD,     /* one group of a knot */
} NornTaskKind;

/* Tasks are done by stratum, then by kind, and then by `order`. */
void norn_net_schedule (NornNet *net, NornTaskKind kind, uint32_t table, uint32_t order,
                        const NornTask *about);
/* Whether any task comes before all those of a kind in a table's stratum. */
bool norn_net_has_task_before (const NornNet *net, NornTaskKind kind, uint32_t table);
NornTask norn_net_take_task (NornNet *net);
/* Gives a table's queue a task, if it has rows and none yet. */
void norn_net_schedule_queue (NornNet *net, NornTable *table, NornQueue *queue);
