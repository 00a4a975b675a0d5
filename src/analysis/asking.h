/* Asks a worker's own world for a clause's matches, for as long as that takes. */
#pragma once

#include "analysis/grid.h"
#include "compiler/rules/request.h"

#define NORN_MAX_ROWS 1000000

/* NORN_BUDGET_SPENT means that it was cancelled. */
NornStatus norn_settle_until_cancelled (NornWorld *world, GCancellable *cancellable);
/* Seeks unless it stands there already, since a seek would make it settle again. */
void norn_go_to_place (NornWorld *world, NornPlace place);
/* Goes there, and settles. */
gboolean norn_visit_place (NornWorld *world, NornPlace place, GCancellable *cancellable,
                           GError **error);

/* A variable's name or an aggregate for each column; and `?`, or `?1` and `?2`. */
GStrv norn_clause_name_columns (const NornRequest *clause);
/* The text from which `clause` was read, with a row's values for its variables. Those that an
 * aggregate ranges over stay. */
char *norn_clause_fill_in (const NornRequest *clause, const char *text, const NornGrid *matches,
                           guint row);

/* Goes to a place, and gives the matches there, unsorted. The error is G_IO_ERROR_FAILED for a
 * fault, and G_IO_ERROR_NO_SPACE for too much work or too many rows. */
NornGrid *norn_list_matches (NornWorld *world, NornPlace place, const NornRequest *clause,
                             GCancellable *cancellable, GError **error);
