/* Sends real input to the display, and returns once the application has handled it. */
#pragma once

#include <glib.h>

/* The first argument is "xdotool" itself. */
void test_run_xdotool (const char *const *arguments);
/* Its arguments, with a space between each two. */
void test_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);
