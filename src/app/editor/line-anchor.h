/* Finds a line again in another version of its text. */
#pragma once

#include <glib.h>

/* By how many lines the one at `byte` has moved, going by the nearest line that both texts have
 * just once. 0 if none is near. */
int norn_measure_line_shift (const GString *old, gsize byte, GBytes *text);
