/* What the monkey has come upon, each by the shortest way. A warning fails them too. */
#include "app/commands.h"
#include "app/editor/mark-gutter.h"
#include "app/forms/typed-field.h"
#include "app/model/worker.h"
#include "app/widgets/popup.h"
#include "app/window/window-private.h"
#include "support/driver.h"

static NornWindow *
open_long_file (const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *path = NULL;
  NornWindow *window;

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (text, "room(R%u).\n", i);
  path = test_write_project (name, text->str);
  window = test_open (path);
  test_wait_for (norn_editor_get_buffer (window->editor, path) != NULL);
  test_wait_for_frame (GTK_WIDGET (window));
  return window;
}

static void
test_a_drag_may_leave_the_gutter (void)
{
  NornWindow *window = open_long_file ("gutter.ent");
  GtkWidget *gutter = test_find (window, NORN_TYPE_MARK_GUTTER, NULL);

  test_hold (gutter, 2, 40);
  test_point (gutter, 2, gtk_widget_get_height (gutter) + 100);
  test_wait_for_frame (gutter);
  test_release ();
  g_assert_false (
      norn_editor_is_modified (window->editor, norn_editor_get_current_path (window->editor)));
  test_close (window);
}

static void
test_the_focus_passes_a_folded_description (void)
{
  g_autofree char *path = test_write_project (
      "folded.json", "{'grammar': {'origin': ['Calm.']}, 'events': [{'name': 'Rain'}]}");
  NornWindow *window = test_open (path);
  GtkWidget *expander;

  test_wait_for ((expander = test_find (window->description, GTK_TYPE_EXPANDER, NULL)) != NULL);
  gtk_expander_set_expanded (GTK_EXPANDER (expander), FALSE);
  gtk_widget_grab_focus (expander);
  test_keys ("Tab");
  test_wait_for (!gtk_widget_is_focus (expander));
  g_assert_true (gtk_widget_get_mapped (gtk_window_get_focus (GTK_WINDOW (window))));
  test_close (window);
}

static void
ask_for_new_size (GtkWidget *view)
{
  gtk_widget_queue_resize (view);
}

/* The window is laid out, the view too, and nothing between them needs to be. */
static void
test_a_resize_in_mid_layout_is_drawn (void)
{
  NornWindow *window = open_long_file ("layout.ent");
  GtkWidget *view = GTK_WIDGET (norn_editor_get_view (window->editor));
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  double page = gtk_adjustment_get_page_size (scroll);

  gtk_adjustment_set_page_size (scroll, page - 1);
  g_signal_connect_object (scroll, "changed", G_CALLBACK (ask_for_new_size), view,
                           G_CONNECT_SWAPPED);
  gtk_widget_queue_allocate (view);
  gtk_widget_queue_allocate (GTK_WIDGET (window));
  test_wait_for_frame (view);
  g_assert_cmpfloat (gtk_adjustment_get_page_size (scroll), ==, page);
  test_close (window);
}

/* The event goes from the text, and the focus from its form before that has been shown afresh. */
static void
test_a_field_may_go_as_it_is_left (void)
{
  g_autofree char *path = test_write_project ("left.json", "{'events': [{'name': 'Rain'}]}");
  NornWindow *window = test_open (path);
  GtkTextBuffer *buffer;
  g_autoptr (GBytes) empty = g_bytes_new_static ("{}", 2);
  GtkWidget *text;

  test_wait_for ((buffer = norn_editor_get_buffer (window->editor, path)) != NULL);
  norn_editor_reveal (window->editor, path, 23, 23, FALSE);
  norn_activate_detailed (GTK_WIDGET (window), "win.edit", NULL);
  test_wait_for (test_find (window->edit_pane, NORN_TYPE_TYPED_FIELD, NULL) != NULL);
  test_wait_for_frame (GTK_WIDGET (window));
  text = test_find (window->edit_pane, GTK_TYPE_TEXT, NULL);
  gtk_widget_grab_focus (text);
  g_signal_emit_by_name (text, "insert-at-cursor", "Snow");
  norn_editor_buffer_fill (NORN_EDITOR_BUFFER (buffer), empty, TRUE);
  norn_editor_focus (window->editor);
  test_wait_for_frame (GTK_WIDGET (window));
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (norn_editor_get_view (window->editor))));
  g_assert_cmpint (gtk_text_buffer_get_char_count (buffer), ==, 2);
  gtk_text_buffer_undo (buffer);
  test_close (window);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
test_nothing_is_offered_out_of_view (void)
{
  NornWindow *window = open_long_file ("offers.ent");
  GtkTextView *view = norn_editor_get_view (window->editor);
  gboolean has_waited = FALSE;
  GtkTextIter place;

  gtk_widget_grab_focus (GTK_WIDGET (view));
  gtk_text_buffer_get_iter_at_line_offset (gtk_text_view_get_buffer (view), &place, 190, 2);
  gtk_text_buffer_place_cursor (gtk_text_view_get_buffer (view), &place);
  gtk_source_completion_show (gtk_source_view_get_completion (GTK_SOURCE_VIEW (view)));
  g_timeout_add_once (500, set_flag, &has_waited);
  test_wait_for (has_waited);
  g_assert_null (test_find (view, GTK_TYPE_POPOVER, NULL));
  test_close (window);
}

static void
test_a_fix_is_offered_for_a_cursor_out_of_view (void)
{
  g_autofree char *blanks = g_strnfill (200, '\n');
  g_autofree char *text =
      g_strconcat ("{", blanks, "'events': [{'wieght': 2, 'name': 'A'}]}", NULL);
  g_autofree char *path = test_write_project ("fix.json", text);
  NornWindow *window = test_open (path);
  GtkTextBuffer *buffer;
  GtkTextIter place;
  GtkPopover *menu;

  test_wait_for ((buffer = norn_editor_get_buffer (window->editor, path)) != NULL);
  norn_editor_focus (window->editor);
  test_wait_for_frame (GTK_WIDGET (window));
  gtk_text_buffer_get_iter_at_line_offset (buffer, &place, 200, 15);
  gtk_text_buffer_place_cursor (buffer, &place);
  norn_activate_detailed (GTK_WIDGET (window), "win.quick-fix", NULL);
  test_wait_for ((menu = test_find (window->editor, GTK_TYPE_POPOVER_MENU, NULL)) != NULL);
  gtk_popover_popdown (menu);
  test_close (window);
}

static void
lengthen (GtkAdjustment *scroll)
{
  gtk_adjustment_set_upper (scroll, gtk_adjustment_get_upper (scroll) + 1);
}

/* The layout passes through the box, whose scrollbar hears of a change meanwhile. */
static void
test_a_scrollbar_that_changed_in_mid_layout_is_drawn (void)
{
  GtkAdjustment *scroll = gtk_adjustment_new (0, 0, 100, 1, 1, 1);
  GtkWidget *area = gtk_drawing_area_new (), *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *window;

  test_application ();
  gtk_box_append (GTK_BOX (box), area);
  gtk_box_append (GTK_BOX (box), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, scroll));
  g_signal_connect_swapped (area, "resize", G_CALLBACK (lengthen), scroll);
  window = g_object_new (GTK_TYPE_WINDOW, "child", box, "visible", TRUE, NULL);
  test_wait_for_frame (area);
  gtk_widget_queue_allocate (area);
  gtk_widget_queue_allocate (window);
  test_wait_for_frame (area);
  gtk_adjustment_set_value (scroll, 50);
  test_wait_for_frame (area);
  g_assert_cmpfloat (gtk_adjustment_get_upper (scroll), >=, 102);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
count_end (gpointer count, GObject *gone)
{
  --*(guint *) count;
}

static void
count_until_end (gpointer object, guint *count)
{
  ++*count;
  g_object_weak_ref (object, count_end, count);
}

static void
count_views (GtkWidget *widget, guint *count)
{
  /* In GtkSourceView 5.6 a view and its gutter keep each other alive. */
  if (GTK_SOURCE_IS_VIEW (widget))
    return;
  if (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Norn"))
    count_until_end (widget, count);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    count_views (child, count);
}

static void
test_a_closed_window_is_freed (void)
{
  NornWindow *window = open_long_file ("freed.ent");
  guint count = 0;

  norn_problems_search (window->problems, "room");
  norn_activate_detailed (GTK_WIDGET (window), "win.palette", NULL);
  count_views (GTK_WIDGET (window), &count);
  count_until_end (window->playback, &count);
  test_close (window);
  test_wait_for (count == 0);
}

static void
note_thread (gpointer out_thread, GObject *gone)
{
  g_atomic_pointer_set ((GThread **) out_thread, g_thread_self ());
}

/* Its own reference stands for that of GLib's pool, which may be as late. */
static void
linger (GTask *task, gpointer source, gpointer out_kept, GCancellable *cancellable)
{
  *(GTask **) out_kept = g_object_ref (task);
  g_task_return_boolean (task, TRUE);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer flag)
{
  set_flag (flag);
}

static gpointer
let_go (gpointer task)
{
  g_object_unref (task);
  return NULL;
}

static void
test_no_object_ends_on_a_worker (void)
{
  GObject *window = g_object_new (G_TYPE_OBJECT, NULL);
  gboolean is_done = FALSE;
  GTask *task = g_task_new (window, NULL, on_done, &is_done), *kept;
  GThread *ended_on = NULL;

  g_object_weak_ref (window, note_thread, &ended_on);
  g_object_unref (window);
  g_task_set_task_data (task, &kept, NULL);
  norn_run_on_worker (task, linger);
  g_object_unref (task);
  test_wait_for (is_done);
  g_thread_join (g_thread_new ("late", let_go, kept));
  test_wait_for (g_atomic_pointer_get (&ended_on) != NULL);
  g_assert_true (ended_on == g_thread_self ());
}

static void
test_a_dialog_may_outlive_its_window (void)
{
  GtkWindow *window = GTK_WINDOW (open_long_file ("orphan.ent"));
  g_autoptr (GtkWindow) dialog =
      g_object_ref (GTK_WINDOW (adw_message_dialog_new (window, "Rename", NULL)));

  gtk_window_present (dialog);
  test_wait_for_frame (GTK_WIDGET (dialog));
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_destroy (window);
  test_wait_for (window == NULL);
  g_assert_null (gtk_window_get_transient_for (dialog));
}

static void
test_a_popover_may_point_out_of_the_window (void)
{
  NornWindow *window = open_long_file ("beyond.ent");
  GtkWidget *popover = gtk_popover_new ();

  gtk_widget_set_parent (popover, GTK_WIDGET (window->editor));
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ 10, 9000, 1, 20 });
  norn_pop_up (GTK_POPOVER (popover));
  g_assert_true (gtk_widget_get_visible (popover));
  gtk_widget_unparent (popover);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mishaps/a-drag-may-leave-the-gutter", test_a_drag_may_leave_the_gutter);
  g_test_add_func ("/mishaps/the-focus-passes-a-folded-description",
                   test_the_focus_passes_a_folded_description);
  g_test_add_func ("/mishaps/a-resize-in-mid-layout-is-drawn",
                   test_a_resize_in_mid_layout_is_drawn);
  g_test_add_func ("/mishaps/a-scrollbar-that-changed-in-mid-layout-is-drawn",
                   test_a_scrollbar_that_changed_in_mid_layout_is_drawn);
  g_test_add_func ("/mishaps/a-field-may-go-as-it-is-left", test_a_field_may_go_as_it_is_left);
  g_test_add_func ("/mishaps/nothing-is-offered-out-of-view", test_nothing_is_offered_out_of_view);
  g_test_add_func ("/mishaps/a-fix-is-offered-out-of-view",
                   test_a_fix_is_offered_for_a_cursor_out_of_view);
  g_test_add_func ("/mishaps/a-closed-window-is-freed", test_a_closed_window_is_freed);
  g_test_add_func ("/mishaps/no-object-ends-on-a-worker", test_no_object_ends_on_a_worker);
  g_test_add_func ("/mishaps/a-dialog-may-outlive-its-window",
                   test_a_dialog_may_outlive_its_window);
  g_test_add_func ("/mishaps/a-popover-may-point-out-of-the-window",
                   test_a_popover_may_point_out_of_the_window);
  return g_test_run ();
}
