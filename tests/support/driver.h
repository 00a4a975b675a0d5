/* Runs the real application inside a test, on the display that build-aux/headless provides. */
#pragma once

#include "app/application.h"
#include "app/widgets/row-list.h"

#ifdef __SANITIZE_ADDRESS__
#define TEST_PATIENCE (300 * G_TIME_SPAN_SECOND)
#else
#define TEST_PATIENCE (60 * G_TIME_SPAN_SECOND)
#endif

/* Started on first use, and shared by a program's tests. */
NornApplication *test_application (void);
/* Writes text, as test_json() takes it, to a scratch file, and returns the path. */
char *test_write_project (const char *name, const char *text);
/* A session of files on disk, without a window. */
NornSession *test_session_new (const char *path);
/* Opens a project, and waits until its window is on screen with the focus. */
NornWindow *test_open (const char *path);
/* Closes a window that has no unsaved work. */
void test_close (NornWindow *window);
guint32 test_playhead (NornWindow *window);
int test_cursor_line (NornWindow *window, const char *path);

/* Real input, by xdotool. `test_click` takes a point in a widget. */
void test_keys (const char *keys);
void test_type (const char *text);
/* Types a line, and presses Enter. */
void test_enter (const char *line);
void test_click (GtkWidget *widget, double x, double y);
void test_press (GtkWidget *widget);
/* A drag holds the button, points elsewhere, and releases it. */
void test_point (GtkWidget *widget, double x, double y);
void test_hold (GtkWidget *widget, double x, double y);
void test_release (void);
/* One notch, wherever the pointer is. */
void test_turn_wheel (gboolean is_down);

/* The first widget on screen below `root` that has the type, and the text unless that is NULL.
 * Text is a label's or a button's, a button's icon, or a tooltip. */
gpointer test_find (gpointer root, GType type, const char *text);
/* The rows of the first list on screen in a view, with " | " between them. */
char *test_rows (gpointer root, GType view);
/* Whether those match a pattern, in which * stands for any text. */
gboolean test_lists (gpointer root, GType view, const char *pattern);
/* Whether the chart on screen reads so. * stands for any text here too. */
gboolean test_charts (gpointer root, const char *pattern);
/* Whether a label on screen has the text. */
gboolean test_shows (gpointer root, const char *text);
/* The first on screen, or NULL. */
gpointer test_find_window (GType type);

void test_wait_for_frame (GtkWidget *widget);
/* Lets the main loop turn once. It fails the test after `deadline`. */
void test_turn (gint64 deadline, const char *awaited);

#define test_wait_for(condition)                                                                   \
  for (gint64 deadline = g_get_monotonic_time () + TEST_PATIENCE; !(condition);)                   \
  test_turn (deadline, #condition)
