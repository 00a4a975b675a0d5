/* All that holds at one place, written out, so that two times can be set side by side.
 *
 * A fact comes once. The labels of the main storyline and of one other are listed as tags, and any
 * other fact with its relation.
 */
#pragma once

#include "analysis/asking.h"

/* In the order in which they are listed. */
typedef enum
{
  NORN_STOCK_STORYLINE, /* these two have rows of a tag, a label and its copies */
  NORN_STOCK_MAIN,
  NORN_STOCK_QUESTS,
  NORN_STOCK_RULES,
} NornStockKind;

typedef struct
{
  NornStockKind kind;
  char *name; /* the storyline's or the relation's; empty for the main one */
  NornGrid *grid;
} NornStock;

/* Goes to a place, and gives an array of NornStock, by kind and name. None is empty. The facts of
 * quests are those of one realm. */
GArray *norn_take_inventory (NornWorld *world, NornPlace place, guint32 storyline, guint32 realm,
                             GCancellable *cancellable, GError **error);

/* A stock of two inventories. One grid may be NULL. */
typedef struct
{
  NornStockKind kind;
  char *name;
  NornGrid *then, *now;
  GArray *pairings; /* of NornPairing */
} NornStockPair;

/* An array of NornStockPair. */
GArray *norn_compare_inventories (const GArray *then, const GArray *now);

/* The last step, up to a place, after which the clock read at most `time`; else step 0. Without a
 * clock, time is counted in steps. */
guint32 norn_find_step_at_time (const NornWorld *world, NornPlace place, double time);
