/* Small quest files for the tests of plans and of the window. */
#pragma once

#include <glib.h>

/* shed - yard - well. The bucket and the rope are in the shed; a rope can be borrowed too, and the
 * bucket broken. The plan has six steps, of which the second and third go in either order. */
extern const char test_well[];
/* A main quest of two N/A steps, each with its subquest. */
extern const char test_tea[];

/* A fifteen puzzle with two tiles swapped, whose search does not end within a test. */
char *test_unsolvable_puzzle (void);
/* A walk of so many steps. With a crowd, there are also countless legal moves. */
char *test_long_road (guint steps, gboolean has_crowd);
