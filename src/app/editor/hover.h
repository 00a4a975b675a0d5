/* A tooltip with a widget about the thing under the pointer. */
#pragma once

#include <gtk/gtk.h>

/* Returns a new floating widget about the thing at byte `index` of `line`, and sets the bytes that
 * the thing spans; or returns NULL. `line` has no line end. It is called as the pointer moves, but
 * not again within that span, so saying NULL must be cheap. The widget takes no input, and is shown
 * on a tooltip's dark ground. */
typedef GtkWidget *(*NornEditorHoverFunc) (gpointer data, const char *path, const char *line,
                                           guint index, guint *start, guint *end);

typedef struct NornHover NornHover;

NornHover *norn_hover_new (NornEditorHoverFunc func, gpointer data, const char *path);
void norn_hover_free (NornHover *self);

/* Drops the last widget, which an edit may have made wrong. */
void norn_hover_forget (NornHover *self);

/* Fills the tooltip with the widget for the character at `iter`, below `markup` unless that is
 * NULL. Without a widget, returns FALSE and leaves the tooltip alone. */
gboolean norn_hover_fill (NornHover *self, GtkTextView *view, const GtkTextIter *iter,
                          const char *markup, GtkTooltip *tooltip);
