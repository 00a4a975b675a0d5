/* What a player does and reads in the Play view. */
#pragma once

#include "app/window/window-private.h"

void test_wait_for_scene (NornWindow *window);
/* A button, by its text. */
GtkWidget *test_find_in_play (NornWindow *window, const char *text);
void test_press_in_play (NornWindow *window, const char *text);
GtkWidget *test_find_quest_log (NornWindow *window);
GtkTextView *test_find_tale (NornWindow *window);
/* Whether the story so far matches a pattern, in which * stands for any text. */
gboolean test_tells (NornWindow *window, const char *pattern);
