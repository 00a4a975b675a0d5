/* Files for tests. */
#pragma once

#include <gio/gio.h>

/* Starts the test framework, with a home folder of its own for each test. */
void test_init (int *argc, char ***argv);
/* Writes a file below that home, and returns its path. `length` may be -1. */
char *test_write (const char *name, const char *contents, gssize length);
char *test_scratch_path (const char *name);
/* A file of the shared material beside the checkout. If it is absent, the test is marked as
 * skipped and this gives NULL. */
char *test_shared_path (const char *name);
/* Builds a locale with a decimal comma below the home, points LOCPATH there, and gives its name. */
const char *test_make_comma_locale (void);
/* How many random programs to try: NORN_TEST_PROGRAMS, a number or a percentage, if it is set. */
guint test_count_programs (guint usual);
