/* The small language inside a ruleset's strings: "!war; *" and "-village; +town". */
#pragma once

#include "compiler/events/clause.h"

/* These append to the program's tests, its effects or doings, and its starting state. */
void norn_read_tests (NornBuild *build, NornTerm tag, const NornJson *string);
void norn_read_effects (NornBuild *build, NornTerm tag, const NornJson *string,
                        const NornGivenCast *cast);
void norn_read_starting_label (NornBuild *build, NornTerm tag, const NornJson *string);
void norn_add_starting_label (NornBuild *build, NornTerm tag, const char *label, NornSpan span);
