/* The lanes, under a bar that says where the playhead is and scrubs the whole branch. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_TIMELINE (norn_timeline_get_type ())
G_DECLARE_FINAL_TYPE (NornTimeline, norn_timeline, NORN, TIMELINE, GtkBox)

void norn_timeline_set_session (NornTimeline *self, NornSession *session);
/* Hides the storylines' lanes and the bands, or brings back those that this hid. */
void norn_timeline_set_brief (NornTimeline *self, gboolean is_brief);
void norn_timeline_focus (NornTimeline *self);
