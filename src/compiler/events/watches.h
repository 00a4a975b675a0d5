/* The clauses that events test, and the hidden rules that keep their matches. */
#pragma once

#include "compiler/build.h"

/* A row of a hidden relation has a clause's number before its cast. */
#define NORN_MAX_CAST (NORN_MAX_FIELDS - 1)

/* Has the rules keep the first `cast` slots of a phrase's matches, for the ruleset in hand. Returns
 * its clause, which is renumbered below. */
guint32 norn_add_watch (NornBuild *build, guint32 phrase, guint cast);
/* The same, and appends a test of it, unless the phrase is NORN_NONE. `tag` is the variable that it
 * tests, or NORN_NONE. */
guint32 norn_add_clause_test (NornBuild *build, guint32 phrase, guint cast, NornTerm tag);
/* Makes the ties' clauses, and ends the rulebook with their rules and the cues. Names must have
 * been linked. */
void norn_add_hidden_rules (NornBuild *build);
