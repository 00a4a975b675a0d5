/* Tables of small projects, each with all that is said about it. */
#pragma once

#include "support/project.h"

/* The sources are as test_project() takes them. */
typedef struct
{
  const char *name, *events, *rules, *quests, *expected;
} TestProblems;

/* One a line, as "error at «its text»: its message", with any suggested name and any fix. */
char *test_list_problems (const NornCompilation *compilation);
/* Adds a test for each case. */
void test_add_problems (const char *suite, const TestProblems *cases, guint count);
