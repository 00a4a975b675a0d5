#pragma once

#include <gtk/gtk.h>

/* The line that holds a place, without its line end. */
typedef struct
{
  GtkTextIter start, end;
  guint start_offset, end_offset;
} NornLine;

static inline NornLine
norn_line_at (const GtkTextIter *iter)
{
  NornLine line = { *iter, *iter };

  gtk_text_iter_set_line_offset (&line.start, 0);
  if (!gtk_text_iter_ends_line (&line.end))
    gtk_text_iter_forward_to_line_end (&line.end);
  line.start_offset = gtk_text_iter_get_offset (&line.start);
  line.end_offset = gtk_text_iter_get_offset (&line.end);
  return line;
}

/* `y` is in the buffer's coordinates. */
static inline NornLine
norn_line_at_y (GtkTextView *view, int y)
{
  GtkTextIter iter;

  gtk_text_view_get_line_at_y (view, &iter, y, NULL);
  return norn_line_at (&iter);
}
