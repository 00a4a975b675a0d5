/* Which tests one event can turn true, or false. */
#pragma once

#include <glib.h>

#include "runtime/program.h"

typedef struct NornFlips NornFlips;

typedef enum
{
  NORN_FLIP_TO_TRUE = 1 << 0,
  NORN_FLIP_TO_FALSE = 1 << 1,
} NornFlip;

/* NULL if nothing can follow the event: it ends the history, or its preconditions clash. */
NornFlips *norn_flips_new (const NornProgram *program, guint32 event);
void norn_flips_free (NornFlips *flips);

/* The NornFlip bits that occur in some world where the event's preconditions hold. */
guint norn_flips_of_test (const NornFlips *flips, const NornTest *test);
