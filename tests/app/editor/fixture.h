/* An editor in a window, a folder of its own, and ways to use them as a writer would. */
#pragma once

#include "app/editor/editor.h"

typedef struct
{
  GtkWindow *window;
  NornEditor *editor;
  char *folder;
  char *path; /* of a ruleset in the folder */
  guint text_changes, saves, cursor_moves;
} Fixture;

typedef enum
{
  CLOSING_UNDECIDED,
  CLOSING_DONE,
  CLOSING_REFUSED,
} Closing;

#define WAIT_UNTIL(condition)                                                                      \
  for (gint64 since = g_get_monotonic_time (); !(condition);)                                      \
  run_main_loop_once (since, #condition)

/* Fails the test if it has waited too long. */
void run_main_loop_once (gint64 since, const char *condition);

void init_tests (int *argc, char ***argv);
void add_test (const char *name, void (*test) (Fixture *, gconstpointer));
void show_editor (Fixture *f);

void write_file (const char *path, const char *contents);
gboolean file_holds (const char *path, const char *contents);
gboolean has_draft (const char *path);

/* Writes the fixture's ruleset, opens it, and waits for it to load. */
GtkTextBuffer *open_text (Fixture *f, const char *contents);
GtkTextBuffer *open_named (Fixture *f, const char *name, const char *text);
/* The stretches of text that look as one of the scheme's styles does, with spaces between. */
void assert_styled (GtkTextBuffer *buffer, const char *style, const char *expected);
gboolean text_is (Fixture *f, const char *text);
int cursor_offset (GtkTextBuffer *buffer);

/* An offset of -1 is the end. */
void type_at (GtkTextBuffer *buffer, int offset, const char *text);
void save_and_wait (Fixture *f);
void close_all (Fixture *f, Closing *closing);

/* These look at what is on screen, in any window. */
GtkWidget *find_widget (GType type, const char *text);
gboolean shows (const char *text);
void press (const char *label);
