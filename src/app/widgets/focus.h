#pragma once

#include <gtk/gtk.h>

/* The `focus` method for a widget whose `grab_focus` goes to a child. GTK's own ends a backward
 * move by grabbing the widget, and so would never let Shift+Tab out of it. */
gboolean norn_focus_children (GtkWidget *widget, GtkDirectionType direction);
