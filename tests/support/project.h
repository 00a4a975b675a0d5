/* Short ways to run a project in all three languages. */
#pragma once

#include "support/rules.h"

/* In the events, ' stands for ". In the quests, ; stands for a new, indented line, and the header
 * is left out. A line "== name.json" in the events begins another file, and one in "lang/" a
 * language. Any may be NULL. They must have no errors. */
NornCompilation *test_project (const char *events, const char *rules, const char *quests);
/* The same, with any errors. */
NornCompilation *test_compile_project (const char *events, const char *rules, const char *quests);
char *test_quest_source (const char *text);
/* A world of those that has caught up. */
TestRules test_project_start (const char *events, const char *rules, const char *quests);

/* In slices of `budget`, and past any lack of memory, until it is done or fails. */
NornStatus test_catch_up (NornWorld *world, gint64 budget);
/* Takes a step that an event's name, a move or a statement asks for, and catches up; after a
 * refusal, with the world as it was. */
NornStatus test_play (NornWorld *world, const char *text);
/* The last step's, as "hurt = 4, who = Troll". */
char *test_cast (const NornWorld *world);
/* Writes the three to a scratch folder, and returns its path. */
char *test_write_world (const char *name, const char *events, const char *rules,
                        const char *quests);
