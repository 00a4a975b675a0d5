/* Short ways to make, damage and try bundles. */
#pragma once

#include "compiler/compilation.h"

GBytes *test_bundle (const NornCompilation *compilation);
/* Asserts that its bundle loads, and plays as it does. */
void test_assert_bundles (const NornCompilation *compilation, guint32 seed, guint steps);
/* Mends the length and checksum of any bytes, and plays them if they then load. Gives whether they
 * did. */
gboolean test_try_as_bundle (const guint8 *bytes, gsize size, guint steps);
