/* Tags that hold one number: `"variables": {"gold": 10}`, tested by ">= 5" and changed by "+= 2d6".
 */
#pragma once

#include "compiler/events/clause.h"

/* Those of all rulesets must be read before any of their events. */
void norn_read_variables (NornBuild *build, const NornJson *variables);

/* These read the bytes of a text within `range`, and append to the program's tests and its doings.
 * Until ties are linked, such a doing has its tag in place of its relation. */
void norn_read_variable_test (NornBuild *build, NornTerm tag, const NornJsonText *text,
                              NornRange range);
void norn_read_variable_effect (NornBuild *build, NornTerm tag, const NornJsonText *text,
                                NornRange range, const NornGivenCast *cast);

static inline gboolean
norn_is_variable (const NornBuild *build, NornTerm tag)
{
  return tag < build->variables->len && g_array_index (build->variables, gboolean, tag);
}
