#pragma once

#include "app/story/sheet.h"
#include "app/story/story-view.h"

typedef struct
{
  guint32 step; /* or NORN_NONE */
  guint index;
} NornSentence;

struct _NornStoryView
{
  GtkWidget parent_instance;
  NornSession *session;
  NornPlayback *playback;
  NornSheet sheet;
  GtkAdjustment *scroll; /* its value is the place at the top */
  int gutter;            /* the room for the steps' numbers */
  int text_left;         /* the gutter is on the right where the window runs from there */
  NornPlace playhead;
  gboolean follows; /* the playhead, until the reader scrolls */
  gboolean is_arranging;
  NornSentence hovered;
  guint focused; /* among the sentences of the playhead's step */
};

/* story-view.c. The first gives a step on screen or NORN_NONE, and where its text starts. */
guint32 norn_story_view_step_at (NornStoryView *self, double y, double *out_top);
/* Empty if the step has no such sentence. */
NornRange norn_story_view_find_sentence (NornStoryView *self, NornSentence sentence);
void norn_story_view_show_focus (NornStoryView *self);

/* story-input.c and story-paint.c */
void norn_story_view_add_input (NornStoryView *self);
void norn_story_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* Where the first step on screen starts, which is at or above the top. */
static inline double
norn_story_view_first (NornStoryView *self, guint32 *out_step)
{
  double top = gtk_adjustment_get_value (self->scroll);

  *out_step = MAX ((guint32) top, self->sheet.first);
  return (int) ((*out_step - top) * norn_sheet_height (&self->sheet, *out_step));
}
