#pragma once

#include "compiler/rules/request.h"

typedef struct
{
  gboolean holds;
  double number; /* the last in a match, and of several matches the greatest; or NAN */
} NornClauseValue;

/* Where the world stands. It fails as norn_list_matches() does. */
gboolean norn_clause_value_read (NornWorld *world, const NornRequest *clause,
                                 NornClauseValue *out_value, GCancellable *cancellable,
                                 GError **error);
