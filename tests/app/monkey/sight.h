/* What the monkey sees on screen. */
#pragma once

#include "monkey.h"

/* Gives the focus to the window in front, as a window manager would, and sets the monkey's window
 * and scope. Either may be NULL. */
void test_monkey_look (TestMonkey *self);
/* Any widget on screen within `root` that is wanted, or NULL. */
GtkWidget *test_monkey_spot (TestMonkey *self, gpointer root, gboolean (*is_wanted) (GtkWidget *));
/* Whether it is of one of Norn's own types. */
gboolean test_is_view (GtkWidget *widget);
/* Any point of the display at which the widget can be hit. */
gboolean test_monkey_aim (TestMonkey *self, GtkWidget *widget, int *out_x, int *out_y);
/* Its type and text, and the view that it is in. */
char *test_describe_widget (GtkWidget *widget);
/* Norn's types of widget that have been in use, but never on screen when the monkey looked. */
char *test_list_unseen_views (void);
