/* Opening, editing, searching, and what the rest of the window asks of the editor. */
#define _XOPEN_SOURCE 700

#include <gtksourceview/gtksource.h>
#include <string.h>
#include <unistd.h>

#include "fixture.h"

static char *
repeat (const char *text, guint times)
{
  GString *result = g_string_new (NULL);

  for (guint i = 0; i < times; i++)
    g_string_append (result, text);
  return g_string_free (result, FALSE);
}

static char *
number_lines (const char *word, guint count)
{
  GString *result = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (result, "\"%s\": %u,\r\n", word, i);
  return g_string_free (result, FALSE);
}

static void
fill_entry (const char *placeholder, const char *text)
{
  WAIT_UNTIL (find_widget (GTK_TYPE_ENTRY, placeholder) != NULL);
  gtk_editable_set_text (GTK_EDITABLE (find_widget (GTK_TYPE_ENTRY, placeholder)), text);
}

static void
tick (const char *label)
{
  gtk_check_button_set_active (GTK_CHECK_BUTTON (find_widget (GTK_TYPE_CHECK_BUTTON, label)), TRUE);
}

/* Settled: GTK has measured all the lines above it. */
static gboolean
cursor_has_settled_on_screen (int line)
{
  GtkTextView *view = GTK_TEXT_VIEW (find_widget (GTK_TYPE_TEXT_VIEW, NULL));
  GdkRectangle area, cursor;

  gtk_text_view_get_visible_rect (view, &area);
  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
  return cursor.y >= line * cursor.height
         && gdk_rectangle_contains_point (&area, cursor.x, cursor.y);
}

static void
test_undo_restores_mixed_line_ends (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_text (f, "é\r\nb\nc\r\n");
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_delete_interactive (buffer, &start, &end, TRUE);
  norn_editor_undo (f->editor);
  g_assert_true (text_is (f, "é\r\nb\nc\r\n"));
  g_assert_false (norn_editor_is_modified (f->editor, f->path));
  g_assert_false (gtk_text_buffer_get_can_undo (buffer));
  norn_editor_redo (f->editor);
  g_assert_true (text_is (f, ""));
  g_assert_cmpuint (f->text_changes, ==, 4);
}

static void
test_undo_restores_a_long_run_of_backspaces (Fixture *f, gconstpointer data)
{
  const char *text = "the quick brown fox jumps over the lazy dog";
  GtkTextBuffer *buffer = open_text (f, text);

  norn_editor_reveal (f->editor, f->path, strlen (text), strlen (text), TRUE);
  while (cursor_offset (buffer) > 0)
    g_signal_emit_by_name (find_widget (GTK_TYPE_TEXT_VIEW, NULL), "backspace");
  while (gtk_text_buffer_get_can_undo (buffer))
    norn_editor_undo (f->editor);
  g_assert_true (text_is (f, text));
}

static void
test_any_typing_can_be_undone_and_redone (Fixture *f, gconstpointer data)
{
  static const char *const keys[] = { "a", "é", "→", " ", "\n" };
  g_autofree char *before = number_lines ("año", 200);
  g_autofree char *after = NULL;
  GtkTextBuffer *buffer = open_text (f, before);
  GtkWidget *view = find_widget (GTK_TYPE_TEXT_VIEW, NULL);

  for (int burst = 0; burst < 60; burst++)
    {
      int kind = g_test_rand_int_range (0, 4);

      norn_editor_reveal (f->editor, f->path, g_test_rand_int_range (0, 2000), 0, FALSE);
      for (int left = g_test_rand_int_range (1, kind == 3 ? 3 : 50); left > 0; left--)
        if (kind == 0)
          g_signal_emit_by_name (view, "insert-at-cursor",
                                 keys[g_test_rand_int_range (0, G_N_ELEMENTS (keys))]);
        else if (kind == 1)
          g_signal_emit_by_name (view, "backspace");
        else if (kind == 2)
          g_signal_emit_by_name (view, "delete-from-cursor", GTK_DELETE_CHARS, 1);
        else
          norn_editor_undo (f->editor);
    }
  type_at (buffer, 0, "end");
  g_object_get (buffer, "text", &after, NULL);

  while (gtk_text_buffer_get_can_undo (buffer))
    norn_editor_undo (f->editor);
  g_assert_true (text_is (f, before));
  while (gtk_text_buffer_get_can_redo (buffer))
    norn_editor_redo (f->editor);
  g_assert_true (text_is (f, after));
}

static void
test_snapshots_share_unchanged_text (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_text (f, "añb");
  g_autoptr (GHashTable) first = NULL;
  g_autoptr (GHashTable) second = NULL;

  type_at (buffer, 2, "→");
  first = norn_editor_snapshot (f->editor);
  second = norn_editor_snapshot (f->editor);
  g_assert_true (g_hash_table_lookup (first, f->path) == g_hash_table_lookup (second, f->path));
  type_at (buffer, 1, "😀");
  g_assert_true (text_is (f, "a😀ñ→b"));
  g_assert_cmpstr (g_bytes_get_data (g_hash_table_lookup (first, f->path), NULL), ==, "añ→b");
}

static void
test_reveal_waits_for_a_large_file (Fixture *f, gconstpointer data)
{
  g_autofree char *text = repeat ("\"é\": 1,\r\n", 50000);
  GtkTextBuffer *buffer;
  GtkTextIter start;

  write_file (f->path, text);
  norn_editor_reveal (f->editor, f->path, 360000, 360003, TRUE);
  WAIT_UNTIL (norn_editor_get_buffer (f->editor, f->path) != NULL);
  buffer = norn_editor_get_buffer (f->editor, f->path);
  g_assert_true (text_is (f, text));
  g_assert_cmpint (gtk_text_buffer_get_line_count (buffer), ==, 50001);
  g_assert_cmpint (cursor_offset (buffer), ==, 360000);
  g_assert_false (gtk_text_buffer_get_has_selection (buffer));
  WAIT_UNTIL (cursor_has_settled_on_screen (40000));
  g_assert_cmpuint (f->cursor_moves, ==, 0);

  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_place_cursor (buffer, &start);
  g_assert_cmpuint (f->cursor_moves, ==, 1);
}

static void
test_find_counts_and_replaces (Fixture *f, gconstpointer data)
{
  open_text (f, "war War warden\r\nwar w.r");
  norn_editor_find (f->editor, TRUE);
  fill_entry ("Find", "w.r");
  WAIT_UNTIL (shows ("1 of 1"));
  fill_entry ("Replace with", "\\0");
  press ("R_eplace");
  g_assert_true (text_is (f, "war War warden\r\nwar \\0"));

  fill_entry ("Find", "war");
  WAIT_UNTIL (shows ("1 of 4"));
  tick ("Whole words");
  WAIT_UNTIL (shows ("1 of 3"));
  tick ("Match case");
  WAIT_UNTIL (shows ("1 of 2"));
  press ("Replace _All");
  WAIT_UNTIL (text_is (f, "\\0 War warden\r\n\\0 \\0"));
  norn_editor_undo (f->editor);
  g_assert_true (text_is (f, "war War warden\r\nwar \\0"));
}

static void
test_replacing_thousands_is_one_step (Fixture *f, gconstpointer data)
{
  g_autofree char *before = number_lines ("town", 20000);
  g_autofree char *after = number_lines ("village", 20000);

  open_text (f, before);
  norn_editor_reveal (f->editor, f->path, 200000, 200000, FALSE);
  norn_editor_find (f->editor, TRUE);
  fill_entry ("Find", "town");
  fill_entry ("Replace with", "village");
  press ("Replace _All");
  WAIT_UNTIL (f->text_changes == 2);
  g_assert_true (text_is (f, after));
  g_assert_true (norn_editor_is_modified (f->editor, f->path));
  norn_editor_undo (f->editor);
  g_assert_true (text_is (f, before));
  norn_editor_redo (f->editor);
  g_assert_true (text_is (f, after));
}

static void
assert_refused (Fixture *f, const char *reason)
{
  g_autoptr (GHashTable) snapshot = NULL;

  norn_editor_open (f->editor, f->path);
  WAIT_UNTIL (shows (reason));
  snapshot = norn_editor_snapshot (f->editor);
  g_assert_cmpuint (g_hash_table_size (snapshot), ==, 0);
  norn_editor_close_current (f->editor);
}

static void
test_unfit_files_are_refused_with_the_reason (Fixture *f, gconstpointer data)
{
  assert_refused (f, "moved or deleted");
  write_file (f->path, "\xFF\xFE{");
  assert_refused (f, "UTF-16");
  write_file (f->path, "caf\xE9");
  assert_refused (f, "not UTF-8");
  g_assert_true (g_file_set_contents (f->path, "a\0b", 3, NULL));
  assert_refused (f, "NUL");
  g_assert_no_errno (truncate (f->path, (off_t) 257 * 1024 * 1024));
  assert_refused (f, "256 MB");
}

static void
test_minified_file_is_broken_into_lines_on_request (Fixture *f, gconstpointer data)
{
  g_autofree char *minified = repeat ("{\"a,\\\"{\":[1.0]/*,*/},", 2000);
  g_autofree char *expected = repeat ("{\n  \"a,\\\"{\": [\n    1.0\n  ]/*,*/\n},\n", 2000);

  write_file (f->path, minified);
  norn_editor_open (f->editor, f->path);
  press ("Break Long Lines");
  WAIT_UNTIL (text_is (f, g_strchomp (expected)));
  g_assert_true (norn_editor_is_modified (f->editor, f->path));
  g_assert_true (file_holds (f->path, minified));
}

static void
test_indentation_follows_the_file (Fixture *f, gconstpointer data)
{
  GtkSourceView *view;

  open_text (f, "{\n    \"a\": [\n        1\n    ]\n}\n");
  view = GTK_SOURCE_VIEW (find_widget (GTK_SOURCE_TYPE_VIEW, NULL));
  g_assert_true (gtk_source_view_get_insert_spaces_instead_of_tabs (view));
  g_assert_cmpint (gtk_source_view_get_indent_width (view), ==, 4);
  write_file (f->path, "{\n\t\"a\": 1\n}\n");
  WAIT_UNTIL (!gtk_source_view_get_insert_spaces_instead_of_tabs (view));
}

static void
test_comments_are_highlighted_outside_strings (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_text (f, "[\"a//b\", // c\n/* d */ 1,]");
  g_autoptr (GString) comments = g_string_new (NULL);
  GtkTextIter iter, end;

  gtk_text_buffer_get_bounds (buffer, &iter, &end);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (buffer), &iter, &end);
  for (; !gtk_text_iter_is_end (&iter); gtk_text_iter_forward_char (&iter))
    if (gtk_source_buffer_iter_has_context_class (GTK_SOURCE_BUFFER (buffer), &iter, "comment"))
      g_string_append_unichar (comments, gtk_text_iter_get_char (&iter));
  g_assert_cmpstr (comments->str, ==, "// c/* d */");
}

static gboolean
has_tooltip_at_cursor (void)
{
  GtkWidget *view = find_widget (GTK_TYPE_TEXT_VIEW, NULL);
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean has_tooltip;

  g_signal_emit_by_name (view, "query-tooltip", 0, 0, TRUE, tooltip, &has_tooltip);
  return has_tooltip;
}

static void
test_problems_wait_for_their_file_and_follow_edits (Fixture *f, gconstpointer data)
{
  NornEditorProblem problems[] = { { 4, 7, TRUE, "bad", NULL }, { 99, 999, FALSE, "stale", NULL } };
  GtkTextBuffer *buffer;

  norn_editor_set_problems (f->editor, f->path, problems, G_N_ELEMENTS (problems));
  buffer = open_text (f, "one two three");
  norn_editor_reveal (f->editor, f->path, 5, 5, FALSE);
  g_assert_true (has_tooltip_at_cursor ());
  type_at (buffer, 0, "minus zero ");
  g_assert_true (has_tooltip_at_cursor ());
  norn_editor_reveal (f->editor, f->path, 5, 5, FALSE);
  g_assert_false (has_tooltip_at_cursor ());
}

static void
test_problem_text_is_not_markup (Fixture *f, gconstpointer data)
{
  NornEditorProblem problem = { 3, 3, FALSE, "<END> & more", "Try <b>" };
  g_autoptr (NornProblemSet) set = norn_problem_set_new (&problem, 1);
  g_autofree char *markup = norn_problem_set_describe (set, 3, 3);
  g_autofree char *text = NULL;

  g_assert_true (pango_parse_markup (markup, -1, 0, NULL, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "Warning: <END> & more\nTry <b>");
}

static void
test_no_hyphen_is_drawn_where_a_word_wraps (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_text (f, "{}");
  GtkTextIter iter;

  type_at (buffer, 0, "before");
  type_at (buffer, -1, "after");
  for (gtk_text_buffer_get_start_iter (buffer, &iter); !gtk_text_iter_is_end (&iter);
       gtk_text_iter_forward_char (&iter))
    {
      g_autoptr (GSList) tags = gtk_text_iter_get_tags (&iter);
      gboolean hyphenates = TRUE;

      for (const GSList *link = tags; link != NULL && hyphenates; link = link->next)
        g_object_get (link->data, "insert-hyphens", &hyphenates, NULL);
      g_assert_false (hyphenates);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/editor/undo-restores-mixed-line-ends", test_undo_restores_mixed_line_ends);
  add_test ("/editor/undo-restores-a-long-run-of-backspaces",
            test_undo_restores_a_long_run_of_backspaces);
  add_test ("/editor/any-typing-can-be-undone-and-redone",
            test_any_typing_can_be_undone_and_redone);
  add_test ("/editor/snapshots-share-unchanged-text", test_snapshots_share_unchanged_text);
  add_test ("/editor/reveal-waits-for-a-large-file", test_reveal_waits_for_a_large_file);
  add_test ("/editor/find-counts-and-replaces", test_find_counts_and_replaces);
  add_test ("/editor/replacing-thousands-is-one-step", test_replacing_thousands_is_one_step);
  add_test ("/editor/unfit-files-are-refused-with-the-reason",
            test_unfit_files_are_refused_with_the_reason);
  add_test ("/editor/minified-file-is-broken-into-lines-on-request",
            test_minified_file_is_broken_into_lines_on_request);
  add_test ("/editor/indentation-follows-the-file", test_indentation_follows_the_file);
  add_test ("/editor/comments-are-highlighted-outside-strings",
            test_comments_are_highlighted_outside_strings);
  add_test ("/editor/problems-wait-for-their-file-and-follow-edits",
            test_problems_wait_for_their_file_and_follow_edits);
  add_test ("/editor/problem-text-is-not-markup", test_problem_text_is_not_markup);
  add_test ("/editor/no-hyphen-is-drawn-where-a-word-wraps",
            test_no_hyphen_is_drawn_where_a_word_wraps);
  return g_test_run ();
}
