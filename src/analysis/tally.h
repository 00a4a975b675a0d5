/* Labels counted up: what a world holds, what a step changed, and how two worlds differ. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* The names are the world's own, and last as long as norn.h says. */
typedef struct
{
  const char *tag, *label;
  gint64 copies; /* never 0; negative for a loss */
  guint32 step;  /* in a world, the step that set the oldest copy */
  guint32 storyline;
} NornTally;

gboolean norn_is_variable (const NornProgram *program, const char *tag);

/* Each gives an array of NornTally, in which a storyline's label appears once. A tag's labels come
 * together. The first is of one storyline, or of all for NORN_NONE; the others are of all. */
GArray *norn_tally_world (const NornWorld *world, guint32 storyline);
/* What the world has more of at `place` than at `other`. It leaves the world at `place`. */
GArray *norn_tally_surplus (NornWorld *world, NornPlace place, NornPlace other);
/* The net change of a step from 1. */
GArray *norn_tally_step (const NornWorld *world, NornPlace place);
