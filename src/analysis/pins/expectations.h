/* What is expected at the end of a history. These need a world that has caught up. */
#pragma once

#include "compiler/histories/pin.h"

/* NULL if it holds. Else what is so instead, in whole sentences. */
char *norn_expectation_judge (const NornExpectation *expectation, NornWorld *world);
/* Adds what a user has typed: a clause; or a quest's name or the word `ending`, which stand for how
 * those are now. It must hold. */
gboolean norn_expectations_add_typed (GArray *expectations, const char *text, NornWorld *world,
                                      GError **error);
/* Adds some that hold: the ending, the quests that have begun, and the facts that came last. */
void norn_expectations_offer (GArray *expectations, NornWorld *world);
