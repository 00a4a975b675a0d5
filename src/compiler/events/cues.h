/* The hidden rules whose rows begin a storyline, or set off an `auto` event (runtime/ties/ties.h).
 * Each comes after the rules of the clauses that it reads. */
#pragma once

#include "compiler/build.h"

void norn_add_ruleset_cue (NornBuild *build, guint32 ruleset);
void norn_add_event_cue (NornBuild *build, guint32 event);
