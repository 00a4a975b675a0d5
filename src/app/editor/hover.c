/* GTK asks for a tooltip anew at every move of the pointer. The widget is kept for as long as the
 * pointer stays on the same thing, or it would be worked out again and flicker. */
#include "app/editor/hover.h"

#include <string.h>

#include "app/editor/lines.h"

#define LABEL_CHARS 50

struct NornHover
{
  NornEditorHoverFunc func;
  gpointer data;
  char *path;

  GtkWidget *content; /* a label for problems, and the function's widget */
  GtkLabel *label;
  guint start, end; /* the characters that `content` is about */
};

static void
ask (NornHover *self, const GtkTextIter *iter)
{
  NornLine line = norn_line_at (iter);
  g_autofree char *text = gtk_text_iter_get_slice (&line.start, &line.end);
  guint index = gtk_text_iter_get_line_index (iter), length = strlen (text);
  guint start = index, end = index;
  GtkWidget *widget;

  norn_hover_forget (self);
  widget = index < length ? self->func (self->data, self->path, text, index, &start, &end) : NULL;
  if (widget == NULL)
    return;
  self->start = line.start_offset + g_utf8_strlen (text, MIN (start, index));
  self->end = line.start_offset + g_utf8_strlen (text, MIN (end, length));
  self->end = MAX (self->end, (guint) gtk_text_iter_get_offset (iter) + 1);
  self->label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                              "max-width-chars", LABEL_CHARS, "xalign", 0.0, NULL);
  self->content = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12));
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (self->label));
  gtk_box_append (GTK_BOX (self->content), widget);
}

/* In the view's coordinates. The tooltip goes when the pointer leaves this. */
static GdkRectangle
find_area (NornHover *self, GtkTextView *view)
{
  GdkRectangle area, last;
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (gtk_text_view_get_buffer (view), &iter, (int) self->start);
  gtk_text_view_get_iter_location (view, &iter, &area);
  gtk_text_iter_set_offset (&iter, (int) self->end - 1);
  gtk_text_view_get_iter_location (view, &iter, &last);
  gdk_rectangle_union (&area, &last, &area);
  area.height += gtk_text_view_get_pixels_below_lines (view);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, area.x, area.y, &area.x,
                                         &area.y);
  return area;
}

NornHover *
norn_hover_new (NornEditorHoverFunc func, gpointer data, const char *path)
{
  NornHover *self = g_new (NornHover, 1);

  *self = (NornHover){ func, data, g_strdup (path) };
  return self;
}

void
norn_hover_free (NornHover *self)
{
  norn_hover_forget (self);
  g_free (self->path);
  g_free (self);
}

void
norn_hover_forget (NornHover *self)
{
  g_clear_object (&self->content);
}

gboolean
norn_hover_fill (NornHover *self, GtkTextView *view, const GtkTextIter *iter, const char *markup,
                 GtkTooltip *tooltip)
{
  guint offset = gtk_text_iter_get_offset (iter);
  GdkRectangle area;

  if (self->content == NULL || offset < self->start || offset >= self->end)
    ask (self, iter);
  if (self->content == NULL)
    return FALSE;

  gtk_label_set_markup (self->label, markup != NULL ? markup : "");
  gtk_widget_set_visible (GTK_WIDGET (self->label), markup != NULL);
  area = find_area (self, view);
  gtk_tooltip_set_tip_area (tooltip, &area);
  gtk_tooltip_set_custom (tooltip, self->content);
  return TRUE;
}
