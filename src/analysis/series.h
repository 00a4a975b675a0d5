/* A clause's numbers along a branch, read by walking a world forward once.
 *
 * It has a sample of each step, until those would be too many. Then it keeps every second, every
 * fourth and so on, and always the last. Each thing that the matches are about (grid.h) has a line.
 * Until a match has a number, the one line counts the matches.
 */
#pragma once

#include "analysis/asking.h"

#define NORN_MAX_LINES 8
#define NORN_MAX_SAMPLES 2048

/* In place of a column. */
#define NORN_CHART_LAST_NUMBER (G_MAXUINT - 1)
#define NORN_CHART_COUNT (G_MAXUINT - 2)

typedef struct
{
  guint32 step;
  double time;
  double x;                      /* its time, with the samples of one time spread over that */
  double values[NORN_MAX_LINES]; /* NAN where a line has none */
} NornSample;

typedef struct
{
  char *clause;
  guint column;        /* it gets its place once the last number has been found */
  GPtrArray *lines;    /* of names, which may be empty. There are none while it counts */
  gboolean is_crowded; /* there would be more lines */
  GArray *samples;
  guint32 branch, length, stride;
  gboolean is_timed; /* by a clock that has moved, and never back. Else `x` is the step */
  double end;        /* the `x` after the last step */
  char *problem;     /* the first fault, which leaves a gap; or what it gave up for; or NULL */
  gboolean has_given_up;
} NornSeries;

/* The clause must parse. */
NornSeries *norn_series_new (const char *clause, guint column, guint32 branch);
NornSeries *norn_series_copy (const NornSeries *self);
void norn_series_free (NornSeries *self);

/* Reads on until `deadline`, but at least one sample. It moves the world, whose history must be the
 * same as before, or longer. */
void norn_series_read (NornSeries *self, NornWorld *world, gint64 deadline,
                       GCancellable *cancellable);
gboolean norn_series_is_whole (const NornSeries *self);
/* Forgets the branch's last step, to which the quests may since have added. */
void norn_series_reopen (NornSeries *self);

guint norn_series_count_lines (const NornSeries *self);
/* The last sample at or before a step. These three need a series that has one. */
const NornSample *norn_series_find (const NornSeries *self, guint32 step);
/* From a step, or a part of one, to `x`; and back. */
double norn_series_place (const NornSeries *self, double step);
guint32 norn_series_step_at (const NornSeries *self, double x);

static inline const NornSample *
norn_series_at (const NornSeries *self, guint index)
{
  return &g_array_index (self->samples, NornSample, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSeries, norn_series_free)
