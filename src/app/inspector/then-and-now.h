/* The world at an earlier time and at the playhead, in two columns. It works only while on screen.
 */
#pragma once

#include <gtk/gtk.h>

#include "app/playback/playback.h"

#define NORN_TYPE_THEN_AND_NOW (norn_then_and_now_get_type ())
G_DECLARE_FINAL_TYPE (NornThenAndNow, norn_then_and_now, NORN, THEN_AND_NOW, GtkBox)

void norn_then_and_now_set_playback (NornThenAndNow *self, NornPlayback *playback);
/* `folded` comes from norn_search_fold(). */
void norn_then_and_now_search (NornThenAndNow *self, const char *folded);
