/* Keeps widgets on screen though they ask for a new size or place while they are being given one.
 */
#pragma once

#include <gtk/gtk.h>

/* For every window from now on. */
void norn_guard_layouts (void);
/* For a GtkScrollable that changes its children in its size_allocate. */
void norn_lay_out_again (void);
