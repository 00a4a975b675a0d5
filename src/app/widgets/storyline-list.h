/* A search entry over the world's storylines, for a popover. It lists them only while it is on
 * screen.
 *
 * Signal: "picked" (guint storyline)
 */
#pragma once

#include <adwaita.h>

#include "app/playback/playback.h"

#define NORN_TYPE_STORYLINE_LIST (norn_storyline_list_get_type ())
G_DECLARE_FINAL_TYPE (NornStorylineList, norn_storyline_list, NORN, STORYLINE_LIST, GtkBox)

/* Whether a storyline's row has a tick. */
typedef gboolean (*NornStorylineTest) (gpointer data, guint32 storyline);

void norn_storyline_list_set_up (NornStorylineList *self, NornPlayback *playback,
                                 NornStorylineTest is_ticked, gpointer data);
/* Call it when a tick has changed. */
void norn_storyline_list_update (NornStorylineList *self);
/* Those that answer the search: an array of guint32. */
const GArray *norn_storyline_list_get_found (NornStorylineList *self);
