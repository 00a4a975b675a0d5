/* Plays any project at random, and writes down all that a save has to keep. */
#pragma once

#include "support/project.h"

/* Of a world that has caught up: all that can be seen of its present, with no step's number. */
char *test_present (NornWorld *world);
/* The last step's events, with their casts, outcomes and words. */
char *test_last_step (NornWorld *world);

/* Asks for a step of any kind, and catches up. The same `luck` asks the same of any world that is
 * in the same state. `edits` are for test_play(), up to a NULL. */
NornStatus test_roam (NornWorld *world, guint32 luck, const char *const *edits);

GBytes *test_save (NornWorld *world);
/* It has caught up. */
NornWorld *test_restore (const NornCompilation *compilation, GBytes *save);
/* As sentences, one a line. */
char *test_drops (const NornWorld *world);
NornCompilation *test_old_news (void);
