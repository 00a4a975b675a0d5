/* What the compiler made of quest files, written out. */
#pragma once

#include "support/worlds.h"

/* A line for each action, quest and init action of a compilation, which it takes. */
char *test_questbook (NornCompilation *compilation);
/* A line for each handler. */
char *test_handlers (const NornCompilation *compilation);
