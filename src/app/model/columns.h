/* A branch's steps, packed into columns so that storylines can be drawn side by side.
 *
 * A column begins at a tick, and wherever a step's storyline comes no later in a round than that of
 * the step before. So a storyline has at most one step in a column, a plain round is one column,
 * and history reads down each column and then across. Column 0 is the start.
 *
 * A *position* counts columns, whose steps share their width: column n runs from n - 1 to n. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* The part of a column that its tick takes. */
#define NORN_TICK_SHARE 0.12

typedef struct
{
  guint32 first, last; /* steps */
  gboolean has_tick;   /* as its first */
} NornColumn;

typedef struct NornColumns NornColumns;

/* Those of `parent` up to a step; or for NULL, only the start. */
NornColumns *norn_columns_new (const NornColumns *parent, guint32 fork);
void norn_columns_free (NornColumns *self);
/* Reads on as far as a place. `ranks` gives each storyline's place in a round. */
void norn_columns_extend (NornColumns *self, const NornWorld *world, NornPlace end,
                          const guint32 *ranks);

/* The last column, and the last step that has been read. */
guint norn_columns_last (const NornColumns *self);
guint32 norn_columns_length (const NornColumns *self);
NornColumn norn_columns_get (const NornColumns *self, guint column);
/* The last column for a step that has not been read. */
guint norn_columns_find (const NornColumns *self, guint32 step);

/* Where a step ends, and the reverse. Steps may be fractions. */
double norn_columns_position (const NornColumns *self, double step);
double norn_columns_step_at (const NornColumns *self, double position);
