/* GTK 4.8 forgets such a request in the ancestors that it was laying out, but not in those that it
 * was passing through. These then hold up all later requests from below, and what asked is warned
 * of and left undrawn. GTK's own scrollbars, text views and popovers all ask in this way. So each
 * frame's layout gets one more pass, through their ancestors alone. */
#include "app/widgets/relayout.h"

#define DONE_KEY "norn-relayout-is-done"

static gboolean
may_ask_in_layout (GtkWidget *widget)
{
  return GTK_IS_SCROLLBAR (widget) || GTK_IS_SCROLLABLE (widget) || GTK_IS_POPOVER (widget);
}

/* Whether it is or holds one that may have asked. */
static gboolean
queue_ancestors (GtkWidget *widget)
{
  gboolean holds_one = FALSE;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    holds_one |= gtk_widget_get_mapped (child) && queue_ancestors (child);
  if (holds_one)
    gtk_widget_queue_allocate (widget);
  return holds_one || may_ask_in_layout (widget);
}

static void
on_layout (GtkWidget *window)
{
  if (g_object_get_data (G_OBJECT (window), DONE_KEY) != NULL)
    return;
  g_object_set_data (G_OBJECT (window), DONE_KEY, window);
  queue_ancestors (window);
}

static void
on_new_frame (GObject *window)
{
  g_object_steal_data (window, DONE_KEY);
}

/* A window's clock is its own, and ends with its surface. */
static gboolean
on_realize (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);
  GdkFrameClock *clock = GTK_IS_WINDOW (widget) ? gtk_widget_get_frame_clock (widget) : NULL;

  if (clock == NULL)
    return TRUE;
  g_signal_connect_object (clock, "before-paint", G_CALLBACK (on_new_frame), widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (clock, "layout", G_CALLBACK (on_layout), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return TRUE;
}

void
norn_guard_layouts (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL,
                              NULL);
}
