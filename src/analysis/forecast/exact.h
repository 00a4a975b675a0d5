#pragma once

#include "analysis/forecast/crew.h"

/* Puts exact figures in place of the sampled ones, or else sets `why_inexact`. It fails if it is
 * cancelled, or a clause has a fault. */
gboolean norn_totals_make_exact (NornTotals *totals, NornHerald *herald, GCancellable *cancellable,
                                 GError **error);
