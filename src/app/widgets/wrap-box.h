/* Lays its children out like the words of a paragraph. One that expands takes the rest of its line,
 * and one with the style class "whole-line" has a line to itself. */
#pragma once

#include <gtk/gtk.h>

#define NORN_TYPE_WRAP_BOX (norn_wrap_box_get_type ())
G_DECLARE_FINAL_TYPE (NornWrapBox, norn_wrap_box, NORN, WRAP_BOX, GtkWidget)

/* Add children with gtk_widget_set_parent(). */
GtkWidget *norn_wrap_box_new (void);
