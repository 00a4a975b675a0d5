/* Which storylines have lanes: those that begin on the playhead's branch and pass the designer's
 * filter, in the order of a round. The filter goes by names, and an empty one passes all.
 *
 * Signal: "changed", after each "changed" of the chronicle, and when the filter changes
 */
#pragma once

#include "app/model/chronicle.h"

#define NORN_TYPE_SHOWN_LANES (norn_shown_lanes_get_type ())
G_DECLARE_FINAL_TYPE (NornShownLanes, norn_shown_lanes, NORN, SHOWN_LANES, GObject)

NornShownLanes *norn_shown_lanes_new (NornPlayback *playback, NornChronicle *chronicle);

guint norn_shown_lanes_count (NornShownLanes *self);
guint32 norn_shown_lanes_get (NornShownLanes *self, guint lane);
/* G_MAXUINT if it has no lane. */
guint norn_shown_lanes_find (NornShownLanes *self, guint32 storyline);
/* How many there would be without the filter. */
guint norn_shown_lanes_count_all (NornShownLanes *self);
/* The nearest step after or before another that has a mark in a lane, or else that end of the
 * branch. */
guint32 norn_shown_lanes_find_step (NornShownLanes *self, guint32 step, gboolean goes_forward);

gboolean norn_shown_lanes_is_filtered (NornShownLanes *self);
gboolean norn_shown_lanes_is_chosen (NornShownLanes *self, guint32 storyline);
void norn_shown_lanes_choose (NornShownLanes *self, const guint32 *storylines, guint count,
                              gboolean is_chosen);
void norn_shown_lanes_clear_filter (NornShownLanes *self);
