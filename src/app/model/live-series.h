/* Keeps a clause's series up with the playhead's branch. A worker reads it a slice at a time, and
 * reads only the new steps when the branch grows. */
#pragma once

#include "analysis/series.h"
#include "app/playback/playback.h"

typedef struct NornLiveSeries NornLiveSeries;

/* `changed` is called with `data` after each slice. */
NornLiveSeries *norn_live_series_new (NornPlayback *playback, GDestroyNotify changed,
                                      gpointer data);
void norn_live_series_free (NornLiveSeries *self);

/* The clause must parse, or be NULL for none. */
void norn_live_series_set_clause (NornLiveSeries *self, const char *clause, guint column);
/* It does no work while it is paused. */
void norn_live_series_set_paused (NornLiveSeries *self, gboolean is_paused);
/* NULL, or one with a sample. After an edit it is the old one, until the first slice replaces it.
 */
const NornSeries *norn_live_series_get (const NornLiveSeries *self);
gboolean norn_live_series_is_busy (const NornLiveSeries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornLiveSeries, norn_live_series_free)
