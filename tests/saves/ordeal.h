/* What any bytes must stand, in the mutation test and in the fuzzer. */
#pragma once

#include "compiler/compilation.h"

/* Mends the length and the checksum, so that a change reaches the reader. */
void test_reseal (guint8 *save, gsize size);
/* Restores a save, plays on, explains, saves and forgets. False if it is refused. */
gboolean test_try_save (const NornCompilation *compilation, const guint8 *save, gsize size);
