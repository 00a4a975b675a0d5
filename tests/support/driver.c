#include "support/driver.h"

#include <gdk/x11/gdkx.h>

#include "app/watch/chart.h"
#include "support/worlds.h"
#include "support/xdotool.h"

/* What a view last read when it was expected to read otherwise, for a failing wait to tell. */
static char *last_mismatch;

static gboolean
reads (const char *actual, const char *pattern)
{
  gboolean matches = actual != NULL && g_pattern_match_simple (pattern, actual);

  g_free (last_mismatch);
  last_mismatch = matches ? NULL : g_strdup (actual);
  return matches;
}

static gulong
window_id (GtkWidget *widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

static gboolean
shows_text (GtkWidget *widget, const char *text)
{
  if (GTK_IS_LABEL (widget))
    return g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), text);
  return g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0
         || (GTK_IS_BUTTON (widget)
             && (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (widget)), text) == 0
                 || test_find (widget, GTK_TYPE_LABEL, text) != NULL));
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

NornApplication *
test_application (void)
{
  static NornApplication *application;

  if (application == NULL)
    {
      application = norn_application_new ();
      g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
    }
  return application;
}

static GHashTable *
nothing_unsaved (gpointer data)
{
  return g_hash_table_new (g_str_hash, g_str_equal);
}

NornSession *
test_session_new (const char *path)
{
  return norn_session_new (path, nothing_unsaved, NULL);
}

NornWindow *
test_open (const char *path)
{
  NornWindow *window = norn_application_open (test_application (), path);

  test_wait_for (norn_session_get_compilation (norn_window_get_session (window)) != NULL);
  test_wait_for_frame (GTK_WIDGET (window));
  test_xdotool ("windowfocus %lu", window_id (GTK_WIDGET (window)));
  return window;
}

void
test_close (NornWindow *window)
{
  gpointer alive = window;

  g_object_add_weak_pointer (G_OBJECT (window), &alive);
  gtk_window_close (GTK_WINDOW (window));
  test_wait_for (alive == NULL);
}

void
test_keys (const char *keys)
{
  test_xdotool ("key --delay 30 %s", keys);
}

void
test_type (const char *text)
{
  test_run_xdotool ((const char *[]){ "xdotool", "type", "--", text, NULL });
}

void
test_enter (const char *line)
{
  test_type (line);
  test_keys ("Return");
}

void
test_point (GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point;
  double left, top;

  test_wait_for_frame (widget);
  g_assert_true (
      gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y), &point));
  gtk_native_get_surface_transform (native, &left, &top);
  test_xdotool ("mousemove --window %lu %d %d", window_id (widget), (int) (point.x + left),
                (int) (point.y + top));
}

/* After a popover, GTK 4.8 may lose a click that only one leap of the pointer leads to. */
static void
approach (GtkWidget *widget, double x, double y)
{
  gdk_display_sync (gtk_widget_get_display (widget));
  test_point (widget, x + 1, y);
  test_point (widget, x, y);
}

void
test_click (GtkWidget *widget, double x, double y)
{
  approach (widget, x, y);
  test_xdotool ("click %d", 1);
}

void
test_hold (GtkWidget *widget, double x, double y)
{
  approach (widget, x, y);
  test_xdotool ("mousedown %d", 1);
}

void
test_release (void)
{
  test_xdotool ("mouseup %d", 1);
}

void
test_turn_wheel (gboolean is_down)
{
  test_xdotool ("click %d", is_down ? 5 : 4);
}

void
test_press (GtkWidget *widget)
{
  g_assert_nonnull (widget);
  test_wait_for_frame (widget);
  test_click (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
}

gpointer
test_find (gpointer root, GType type, const char *text)
{
  if (root == NULL || !gtk_widget_get_mapped (root))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (root, type) && (text == NULL || shows_text (root, text)))
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      gpointer found = test_find (child, type, text);

      if (found != NULL)
        return found;
    }
  return NULL;
}

char *
test_rows (gpointer root, GType view)
{
  NornRowList *list = test_find (test_find (root, view, NULL), NORN_TYPE_ROW_LIST, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; list != NULL && i < norn_row_list_count (list); i++)
    {
      g_auto (NornRow) row = { 0 };

      norn_row_list_read (list, i, &row);
      g_string_append_printf (text, "%s%s", i > 0 ? " | " : "", row.text);
      if (row.note != NULL || row.link != NULL)
        g_string_append_printf (text, " (%s)", row.note != NULL ? row.note : row.link);
    }
  return g_string_free (text, FALSE);
}

gboolean
test_charts (gpointer root, const char *pattern)
{
  NornChart *chart = test_find (root, NORN_TYPE_CHART, NULL);
  g_autofree char *reading = chart != NULL ? norn_chart_read (chart) : NULL;

  return reads (reading, pattern);
}

gboolean
test_lists (gpointer root, GType view, const char *pattern)
{
  g_autofree char *rows = test_rows (root, view);

  return reads (rows, pattern);
}

gboolean
test_shows (gpointer root, const char *text)
{
  return test_find (root, GTK_TYPE_LABEL, text) != NULL;
}

gpointer
test_find_window (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (link->data, type) && gtk_widget_get_mapped (link->data))
      return link->data;
  return NULL;
}

void
test_wait_for_frame (GtkWidget *widget)
{
  gboolean painted = FALSE;
  GdkFrameClock *clock;
  gulong handler;

  test_wait_for (gtk_widget_get_mapped (widget));
  clock = gtk_widget_get_frame_clock (widget);
  handler = g_signal_connect_data (clock, "after-paint", G_CALLBACK (set_flag), &painted, NULL,
                                   G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  test_wait_for (painted);
  g_signal_handler_disconnect (clock, handler);
}

void
test_turn (gint64 deadline, const char *awaited)
{
  if (g_get_monotonic_time () > deadline)
    g_error ("Waited in vain for: %s%s%s", awaited, last_mismatch != NULL ? "\nLast read: " : "",
             last_mismatch != NULL ? last_mismatch : "");
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (500);
}

char *
test_write_project (const char *name, const char *text)
{
  g_autofree char *json = test_json (text),
                  *path = g_build_filename (g_get_user_cache_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, json, -1, NULL));
  return g_steal_pointer (&path);
}

guint32
test_playhead (NornWindow *window)
{
  NornPlayback *playback = norn_session_get_playback (norn_window_get_session (window));

  return norn_world_place (norn_playback_get_world (playback)).step;
}

int
test_cursor_line (NornWindow *window, const char *path)
{
  GtkTextBuffer *buffer = norn_editor_get_buffer (norn_window_get_editor (window), path);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  return gtk_text_iter_get_line (&cursor) + 1;
}
