/* Short ways to run projects that have storylines. */
#pragma once

#include "support/project.h"

/* Files, each a name and then its text, up to a NULL. They are written as for test_project(), and
 * must have no errors. */
NornCompilation *test_game (const char *const *files);
/* A world of those that has caught up. */
TestRules test_game_start (const char *const *files);
#define TEST_FILES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Takes turns, past any lack of memory, until one fails. */
NornStatus test_turns (NornWorld *world, guint turns);
/* As test_play(), for a play written "Sell Food Tau", or a storyline's event written "Tau:Grow". */
NornStatus test_act (NornWorld *world, const char *text);
/* The first of that name. */
guint32 test_storyline (const NornWorld *world, const char *name);

/* The steps up to the present. A step's occurrences have + between them, a tick is |, and any other
 * step is written as it was asked for: "Tau:Grow+Tau:Boom | Sell(Food)". */
char *test_annals (const NornWorld *world);
/* An event's plays, with spaces between. */
char *test_plays (NornWorld *world, const char *event);
/* All that a caller can see of the present storylines, however they are numbered. */
char *test_survey (const NornWorld *world);
