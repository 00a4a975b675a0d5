/* What stays as it is in a window that runs from right to left: code, time and the manual. */
#pragma once

#include <gtk/gtk.h>

/* With all that the widget holds so far. */
void norn_run_left_to_right (GtkWidget *widget);
/* Puts a layout's present text on that side, whatever its script. Pango would swap the sides. */
void norn_align_on_screen (PangoLayout *layout, PangoAlignment side);
