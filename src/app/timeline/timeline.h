/* The lanes, under a bar that says where the playhead is and scrubs the whole branch. */
#pragma once

#include <adwaita.h>

#include "app/model/playback.h"

#define NORN_TYPE_TIMELINE (norn_timeline_get_type ())
G_DECLARE_FINAL_TYPE (NornTimeline, norn_timeline, NORN, TIMELINE, GtkBox)

void norn_timeline_set_playback (NornTimeline *self, NornPlayback *playback);
void norn_timeline_focus (NornTimeline *self);
