/* Opening a popover whose place may have been scrolled out of the window. */
#pragma once

#include <gtk/gtk.h>

/* It then points at the window's nearest edge, since GTK finds no monitor for a place beyond. */
void norn_pop_up (GtkPopover *popover);
