/* The course of each quest along one branch. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* From a step that brought news of a quest, until the next that does. */
typedef struct
{
  guint32 first, last;
  NornQuestNews news;
} NornStretch;

typedef struct
{
  guint32 quest;
  guint depth;       /* below a main quest */
  GArray *stretches; /* of NornStretch, at least one. The last runs to the branch's end */
} NornTrack;

/* An array of NornTrack, for the quests that open on the branch: in the order in which they do,
 * but with subquests after their parents. */
GArray *norn_tracks_new (const NornWorld *world, guint32 branch);
/* Reads the branch again from a step, once it has grown. False if the tracks must be made anew,
 * as when a quest opens. */
gboolean norn_tracks_extend (GArray *tracks, const NornWorld *world, NornPlace from);

/* The first stretch that ends at or after a step. */
guint norn_track_find (const NornTrack *track, guint32 step);
/* NULL before the quest opens. */
const NornStretch *norn_track_at (const NornTrack *track, guint32 step);

static inline const NornStretch *
norn_track_stretch (const NornTrack *track, guint index)
{
  return &g_array_index (track->stretches, NornStretch, index);
}
