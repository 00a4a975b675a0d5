/* Shares a forecast's histories out among threads.
 *
 * Where one batch ends and the next begins depends on the request alone, and batches are added up
 * in order. So the totals are always those of the first so many histories, whoever played them.
 */
#pragma once

#include "analysis/forecast/totals.h"

/* Tells a watcher of some totals now and then. */
typedef struct
{
  NornForecastWatcher watch; /* or NULL */
  gpointer data;
  gint64 due;
} NornHerald;

NornHerald norn_herald_new (NornForecastWatcher watch, gpointer data);
/* It does nothing until it is due. */
void norn_herald_tell (NornHerald *self, NornTotals *totals);

gboolean norn_crew_sample (NornTotals *totals, NornHerald *herald, GCancellable *cancellable,
                           GError **error);
