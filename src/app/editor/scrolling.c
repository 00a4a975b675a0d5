#include "app/editor/scrolling.h"

#include <math.h>

#define INTERVAL_MS 10
#define SIDE_MARGIN 24
#define SCREENFUL_LINES 100

typedef struct
{
  GtkTextView *view;
  GCancellable *cancellable;
  double height;
  int last_top;
} Seek;

static gboolean
is_measured (GtkTextView *view, const GtkTextIter *line)
{
  int height;

  gtk_text_view_get_line_yrange (view, line, NULL, &height);
  return height > 0;
}

/* Without animation, during which lines might shift. */
static void
jump_to_cursor (GtkTextView *view, double height)
{
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (view));
  GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  GdkRectangle area, cursor;

  gtk_text_view_get_visible_rect (view, &area);
  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
  gtk_adjustment_set_value (down, gtk_adjustment_get_value (down) + cursor.y - area.y
                                      - round (height * (area.height - cursor.height)));
  if (cursor.x < area.width - SIDE_MARGIN)
    gtk_adjustment_set_value (across, 0);
  else if (cursor.x < area.x || cursor.x > area.x + area.width - SIDE_MARGIN)
    gtk_adjustment_set_value (across, round (cursor.x - area.width / 2.0));
}

static gboolean
continue_seek (gpointer data)
{
  Seek *seek = data;
  GtkTextBuffer *buffer;
  GtkTextIter cursor, below;
  int previous_top = seek->last_top;

  if (g_cancellable_is_cancelled (seek->cancellable))
    return G_SOURCE_REMOVE;

  buffer = gtk_text_view_get_buffer (seek->view);
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  below = cursor;
  gtk_text_iter_forward_lines (&below, SCREENFUL_LINES);
  gtk_text_view_get_line_yrange (seek->view, &cursor, &seek->last_top, NULL);
  if (gtk_widget_get_height (GTK_WIDGET (seek->view)) == 0 || seek->last_top != previous_top
      || !is_measured (seek->view, &cursor) || !is_measured (seek->view, &below))
    return G_SOURCE_CONTINUE;

  jump_to_cursor (seek->view, seek->height);
  return G_SOURCE_REMOVE;
}

static void
free_seek (gpointer data)
{
  Seek *seek = data;

  g_object_unref (seek->cancellable);
  g_free (seek);
}

double
norn_scrolling_get_cursor_height (GtkTextView *view)
{
  GdkRectangle area, cursor;

  gtk_text_view_get_visible_rect (view, &area);
  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
  if (area.height <= cursor.height)
    return -1;
  return (double) (cursor.y - area.y) / (area.height - cursor.height);
}

void
norn_scrolling_seek_cursor (GtkTextView *view, double height, GCancellable *cancellable)
{
  Seek seek = { view, g_object_ref (cancellable), height, -1 };

  g_timeout_add_full (G_PRIORITY_DEFAULT, INTERVAL_MS, continue_seek,
                      g_memdup2 (&seek, sizeof seek), free_seek);
}
