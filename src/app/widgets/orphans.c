/* In GTK 4.8, a dialog that is destroyed with its window goes on pointing to that, and follows the
 * pointer when it is freed. */
#include "app/widgets/orphans.h"

#include <gtk/gtk.h>

static void
on_parent_destroyed (GtkWindow *parent, GtkWindow *dialog)
{
  if (gtk_window_get_transient_for (dialog) == parent)
    gtk_window_set_transient_for (dialog, NULL);
}

static gboolean
on_realize (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  gpointer dialog = g_value_get_object (values);
  GtkWindow *parent = GTK_IS_WINDOW (dialog) ? gtk_window_get_transient_for (dialog) : NULL;

  if (parent != NULL)
    g_signal_connect_object (parent, "destroy", G_CALLBACK (on_parent_destroyed), dialog, 0);
  return TRUE;
}

void
norn_guard_orphans (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL,
                              NULL);
}
