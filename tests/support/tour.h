/* Plays any program as a curious player would, and writes down all that can be seen. Its work and
 * memory are bounded, so the program may be one that never settles. */
#pragma once

#include "compiler/compilation.h"

/* The same text for programs that mean the same, whatever their files are called. */
char *test_tour (const NornProgram *program, guint32 seed, guint steps);
