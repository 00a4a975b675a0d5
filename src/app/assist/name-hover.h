/* A tooltip for the name under the pointer: what it is, where it is defined, and how it stands at
 * the playhead. It gives way to the view's own, of problems and dice. */
#pragma once

#include <gtk/gtk.h>

void norn_name_hover_attach (GtkTextView *view);
