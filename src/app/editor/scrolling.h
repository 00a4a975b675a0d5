/* Scrolling that works in a large text. GtkTextView measures lines in the background and counts
 * the rest as having no height, so its own scrolling to a distant line misses. */
#pragma once

#include <gtk/gtk.h>

/* Where the cursor is, from 0 at the view's top to 1 at its bottom; outside that if off screen. */
double norn_scrolling_get_cursor_height (GtkTextView *view);

/* Brings the cursor to that height once the lines around it are measured. Cancel it before the
 * view goes. */
void norn_scrolling_seek_cursor (GtkTextView *view, double height, GCancellable *cancellable);
