/* The small language inside a ruleset's strings: "!war; *" and "-village; +town". */
#pragma once

#include "compiler/events/clause.h"

/* Moves to the next of the pieces between a string's semicolons, but for empty ones. Begin with an
 * empty range. */
gboolean norn_next_piece (const char *string, NornRange *piece);
/* Without the space around it. */
NornRange norn_trim_piece (const char *string, NornRange piece);

/* These append to the program's tests, its effects or doings, and its starting state. */
void norn_read_tests (NornBuild *build, NornTerm tag, const NornJson *string);
void norn_read_effects (NornBuild *build, NornTerm tag, const NornJson *string,
                        const NornGivenCast *cast);
void norn_read_starting_label (NornBuild *build, NornTerm tag, const NornJson *string);
void norn_add_starting_label (NornBuild *build, NornTerm tag, const char *label, NornSpan span);
