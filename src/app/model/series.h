/* A variable's numbers along the playhead's branch. It is read from the steps' label changes, a
 * slice at a time, and only the new steps are read when the branch grows. */
#pragma once

#include "app/model/playback.h"

/* From this step on, the variable has this number; or none, for NAN. */
typedef struct
{
  guint32 step;
  double value;
} NornPoint;

typedef struct
{
  char *variable;
  GArray *points; /* of NornPoint, the first at step 0 */
  guint32 read;   /* the last step that they tell of */
  guint32 length; /* of the branch */
  guint32 branch;
  guint edition;
} NornSeries;

NornSeries *norn_series_new (const char *variable);
void norn_series_free (NornSeries *self);
/* Works until `deadline`, and says whether it has caught up. The playback must have a world. */
gboolean norn_series_update (NornSeries *self, NornPlayback *playback, gint64 deadline);
/* The index of the last point at or before a step. */
guint norn_series_find (const NornSeries *self, guint32 step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSeries, norn_series_free)
