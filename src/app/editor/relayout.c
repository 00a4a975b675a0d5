/* GTK 4.8 forgets such a request in the ancestors that it was laying out, but not in those that it
 * was passing through. It warns of the highest of these, and leaves it undrawn. So the frame's
 * layout gets one more pass, through the ancestors alone. */
#include "app/editor/relayout.h"

#define DUE_KEY "norn-relayout-is-due"
#define DONE_KEY "norn-relayout-is-done"

static void
on_layout (GtkWidget *widget)
{
  if (g_object_steal_data (G_OBJECT (widget), DUE_KEY) == NULL
      || g_object_get_data (G_OBJECT (widget), DONE_KEY) != NULL)
    return;
  g_object_set_data (G_OBJECT (widget), DONE_KEY, widget);
  while ((widget = gtk_widget_get_parent (widget)) != NULL)
    gtk_widget_queue_allocate (widget);
}

static void
on_new_frame (GObject *widget)
{
  g_object_steal_data (widget, DONE_KEY);
}

static void
on_realize (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_new_frame), widget);
  g_signal_connect_data (clock, "layout", G_CALLBACK (on_layout), widget, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
on_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), on_new_frame, widget);
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), on_layout, widget);
}

void
norn_relayout_attach (GtkWidget *widget)
{
  g_signal_connect (widget, "realize", G_CALLBACK (on_realize), NULL);
  g_signal_connect (widget, "unrealize", G_CALLBACK (on_unrealize), NULL);
}

void
norn_relayout_request (GtkWidget *widget)
{
  g_object_set_data (G_OBJECT (widget), DUE_KEY, widget);
}
