/* When each event last occurred. It keeps a digest of each block of steps that it has read, so a
 * scrub reads a few hundred steps, however long the history. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

typedef struct
{
  guint edition;
  guint32 branch;
  GHashTable *digests; /* by block */
} NornTrail;

/* Fills in `last_steps`, which is by event and all 0, from about `reach` steps up to `place`.
 * `edition` must change whenever the history does, except by growing. */
void norn_trail_follow (NornTrail *trail, const NornWorld *world, guint edition, NornPlace place,
                        guint32 reach, GArray *last_steps);
void norn_trail_clear (NornTrail *trail);
