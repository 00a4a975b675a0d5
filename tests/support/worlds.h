/* Short ways to make worlds and to look at them. */
#pragma once

#include "compiler/compilation.h"

/* In these texts, ' stands for ", which spares the backslashes. */
char *test_json (const char *text);
NornCompilation *test_compile (const char *text);
/* The same, for text that must have no errors. */
NornCompilation *test_program (const char *text);
NornCompilation *test_load (const char *path);
/* The same, with any errors. */
NornCompilation *test_compile_path (const char *path);

NornWorld *test_world (const NornCompilation *compilation, guint64 seed);
guint32 test_event (const NornWorld *world, const char *name);
void test_force (NornWorld *world, const char *name);
NornWorld *test_replay (const NornWorld *original, const NornCompilation *compilation,
                        guint32 budget);

/* "tag=a,b; other=c", by tag name. With `steps`, each label is followed by @ and its step. */
char *test_state (const NornWorld *world, gboolean steps);
/* A branch's steps, with commas between. An edit is "(tag)". */
char *test_story (const NornWorld *world, guint32 branch);
/* Everything that a caller can see of a world, to compare two. */
char *test_portrait (const NornWorld *world);

/* Takes `actual`. */
#define test_assert_text(actual, expected)                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual_text = (actual);                                                       \
    g_assert_cmpstr (actual_text, ==, (expected));                                                 \
  }                                                                                                \
  G_STMT_END
