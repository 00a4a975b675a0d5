/* A clause's matches as rows, with a column for each of its variables and each `?`. */
#pragma once

#include "runtime/rules/print.h"
#include "runtime/rules/rows.h"

/* The rows are distinct, and in no set order. A clause that holds but has no column has one. */
typedef struct
{
  NornPrinter printer;
  NornRows rows;
} NornBindings;

/* The node of the request at which each column first comes. Returns their number.
 *
 * What is only within a negation has none. Aggregates sum all matches up in one row, unless the
 * clause goes on to compare them with each match, as `score(p, s) & s = Max(s)` does. */
uint32_t norn_clause_list_columns (const NornRequest *clause, uint32_t out_nodes[NORN_MAX_SLOTS]);

/* As norn_world_query(), but NORN_PAST_LIMIT if there are more than `most` rows. They must be freed
 * before the world, and are empty after a failure. */
NornStatus norn_world_bind (NornWorld *world, const NornRequest *clause, uint32_t most,
                            int64_t budget, NornBindings *out_bindings);
/* In Entish, until the next read. It is empty where one side of a `|` leaves a variable without a
 * value. NULL means no memory. */
const char *norn_bindings_read (NornBindings *bindings, uint32_t row, uint32_t column);
void norn_bindings_clear (NornBindings *bindings);
