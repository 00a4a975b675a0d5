/* Short ways to run Entish and to look at what it gives. */
#pragma once

#include "compiler/rules/request.h"
#include "support/worlds.h"

/* A settled world and its program. */
typedef struct
{
  NornCompilation *compilation;
  NornWorld *world;
} TestRules;

/* The text must have no errors, and its claims must hold. */
TestRules test_rules (const char *text, guint64 seed);
void test_rules_clear (TestRules *rules);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TestRules, test_rules_clear)

/* Settles in slices of `budget`, until it is done or fails. */
NornStatus test_settle (NornWorld *world, gint64 budget);
/* Proposes a statement and settles on it; after a refusal, on the world as it was. */
NornStatus test_do (NornWorld *world, const char *statement);
/* With spaces between. One that went has a minus before it. It frees the list. */
char *test_facts (NornFacts *facts);
NornRequest *test_clause (const char *clause);
/* A statement with `number` in place of each {}. */
NornRequest *test_numbered_request (const char *template, guint number);
char *test_query (NornWorld *world, const char *clause);
char *test_changes (const NornWorld *world);
/* Opens the reasons for a clause `depth` levels further, and gives their lines, indented, each
 * after
 * + or - for whether it holds. */
char *test_why (NornWorld *world, const char *clause, guint depth);
/* The problems of a compilation and of running it, as lines of "line:column: error: message". It
 * takes the compilation. */
char *test_review (NornCompilation *compilation);
