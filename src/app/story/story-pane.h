/* The story beside the timeline.
 *
 * Signal: "notice" (const char *message)  the story has been copied, or could not be
 */
#pragma once

#include "app/story/story-view.h"

#define NORN_TYPE_STORY_PANE (norn_story_pane_get_type ())
G_DECLARE_FINAL_TYPE (NornStoryPane, norn_story_pane, NORN, STORY_PANE, GtkBox)

void norn_story_pane_set_session (NornStoryPane *self, NornSession *session,
                                  NornNarration *narration);
void norn_story_pane_focus (NornStoryPane *self);
