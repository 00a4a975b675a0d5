/* The story of the playhead's branch. It draws only the steps that are on screen. */
#pragma once

#include <gtk/gtk.h>

#include "app/model/session.h"
#include "app/story/narration.h"

#define NORN_TYPE_STORY_VIEW (norn_story_view_get_type ())
G_DECLARE_FINAL_TYPE (NornStoryView, norn_story_view, NORN, STORY_VIEW, GtkWidget)

void norn_story_view_set_session (NornStoryView *self, NornSession *session,
                                  NornNarration *narration);
/* For a scrollbar. It counts steps. */
GtkAdjustment *norn_story_view_get_adjustment (NornStoryView *self);
/* Where a byte of a step's text is drawn. False if that is off screen. */
gboolean norn_story_view_locate (NornStoryView *self, guint32 step, guint byte,
                                 graphene_point_t *out_point);
