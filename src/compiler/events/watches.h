/* The clauses that events test, and the hidden rules that keep their matches. */
#pragma once

#include "compiler/build.h"

/* A row of a hidden relation has a clause's number before its cast. */
#define NORN_MAX_CAST (NORN_MAX_FIELDS - 1)

/* Appends a test of a phrase whose first `cast` slots are to be kept, unless it is NORN_NONE. `tag`
 * is the variable that it tests, or NORN_NONE. Returns its clause, which is renumbered below. */
guint32 norn_add_clause_test (NornBuild *build, guint32 phrase, guint cast, NornTerm tag);
/* Makes the ties' clauses, and ends the rulebook with their rules. Names must have been linked. */
void norn_add_hidden_rules (NornBuild *build);
