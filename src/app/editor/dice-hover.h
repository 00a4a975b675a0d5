/* The histogram of the dice under the pointer. */
#pragma once

#include "app/editor/hover.h"

/* A NornEditorHoverFunc. It returns at once, and a worker fills the widget in. */
GtkWidget *norn_dice_hover (gpointer data, const char *path, const char *line, guint index,
                            guint *start, guint *end);
