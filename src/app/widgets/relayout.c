/* GTK 4.8 forgets such a request in the ancestors that it was laying out, but not in those that it
 * was passing through. These then hold up all later requests from below, and what asked is warned
 * of and left undrawn. GTK's own scrollbars and text views ask in this way, as their adjustments
 * change. So a frame in which one does gets one more pass of layout, through their ancestors alone.
 *
 * Other frames must not: each pass sends the pointer back to a popover that has just closed. */
#include "app/widgets/relayout.h"

/* A text view may scroll again in the further pass. GTK gives up after four in all. */
#define MAX_PASSES 2

/* Of the frame in hand. Windows take their frames in turn. */
static gboolean has_changed;
static guint passes;

static gboolean
may_ask_in_layout (GtkWidget *widget)
{
  return GTK_IS_SCROLLBAR (widget) || GTK_IS_SCROLLABLE (widget);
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
  if (!has_changed || passes == MAX_PASSES)
    return;
  has_changed = FALSE;
  passes++;
  queue_ancestors (window);
}

static void
on_new_frame (GtkWidget *window)
{
  has_changed = FALSE;
  passes = 0;
}

static gboolean
on_adjusted (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  has_changed = TRUE;
  return TRUE;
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
norn_lay_out_again (void)
{
  has_changed = TRUE;
}

static void
hook (GType type, const char *signal, GSignalEmissionHook function)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (type);

  g_signal_add_emission_hook (g_signal_lookup (signal, type), 0, function, NULL, NULL);
}

void
norn_guard_layouts (void)
{
  hook (GTK_TYPE_WIDGET, "realize", on_realize);
  hook (GTK_TYPE_ADJUSTMENT, "changed", on_adjusted);
  hook (GTK_TYPE_ADJUSTMENT, "value-changed", on_adjusted);
}
