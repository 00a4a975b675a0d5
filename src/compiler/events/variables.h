/* Tags that hold one number: `"variables": {"gold": 10}`, tested by ">= 5" and changed by "+= 2d6".
 */
#pragma once

#include "compiler/events/clause.h"
#include "compiler/events/scope.h"

/* Those of all rulesets must be read before any of their events. */
void norn_read_variables (NornBuild *build, const NornJson *variables);
/* And then each `clock`, with the first of the main rulesets' if that came earlier. */
void norn_read_clock (NornBuild *build, const NornJson *clock, const NornJson *earlier);

/* These read the bytes of a text within `range`, and append to the program's tests and its doings.
 * Until ties are linked, such a doing has its tag in place of its relation. */
void norn_read_variable_test (NornBuild *build, NornTerm tag, const NornJsonText *text,
                              NornRange range);
void norn_read_variable_effect (NornBuild *build, NornTerm tag, const NornJsonText *text,
                                NornRange range, const NornGivenCast *cast);
