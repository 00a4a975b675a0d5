/* No work is ever lost: saves, outside changes, drafts and closing. */
#define _XOPEN_SOURCE 700

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "fixture.h"

#define BOM "\xEF\xBB\xBF"
#define TYPIST_OPTION "--type-until-killed"

static void
test_save_keeps_every_other_byte (Fixture *f, gconstpointer data)
{
  static const struct
  {
    const char *before, *after;
  } cases[] = {
    { "a\nb\n", "1\n2\n3\na\nb\n" },
    { "a\r\nb", "1\r\n2\r\n3\r\na\r\nb" },
    { "a\rb\r", "1\r2\r3\ra\rb\r" },
    { BOM "é\r\nb\nc\r\nd\r", BOM "1\r\n2\r\n3\r\né\r\nb\nc\r\nd\r" },
    { BOM, BOM "1\n2\n3\n" },
    { "", "1\n2\n3\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      type_at (open_text (f, cases[i].before), 0, "1\n2\r\n3\r");
      save_and_wait (f);
      g_assert_true (file_holds (f->path, cases[i].after));
      g_assert_false (norn_editor_is_modified (f->editor, f->path));
      norn_editor_close_current (f->editor);
    }
}

static void
test_save_keeps_links_and_permissions (Fixture *f, gconstpointer data)
{
  g_autofree char *target = g_build_filename (f->folder, "target.json", NULL);
  GStatBuf before, after;

  write_file (target, "old");
  g_assert_no_errno (g_chmod (target, 0662));
  g_assert_no_errno (g_stat (target, &before));
  g_assert_no_errno (symlink ("target.json", f->path));
  norn_editor_open (f->editor, f->path);
  WAIT_UNTIL (text_is (f, "old"));
  type_at (norn_editor_get_buffer (f->editor, f->path), -1, "er");
  save_and_wait (f);

  g_assert_true (g_file_test (f->path, G_FILE_TEST_IS_SYMLINK));
  g_assert_true (file_holds (target, "older"));
  g_assert_no_errno (g_stat (target, &after));
  g_assert_cmpuint (after.st_mode, ==, before.st_mode);
  g_assert_cmpuint (after.st_ino, !=, before.st_ino);

  write_file (target, "theirs");
  WAIT_UNTIL (text_is (f, "theirs"));
}

static void
test_save_that_runs_out_of_room_keeps_both_texts (Fixture *f, gconstpointer data)
{
  g_autofree char *text = g_strnfill (2 << 20, '\n');
  struct rlimit usual, tight;

  for (gsize i = 0; text[i] != '\0'; i++)
    text[i] = i % 1000 == 0 ? '\n' : 'x';
  type_at (open_text (f, ""), 0, "old");
  save_and_wait (f);
  g_object_set (norn_editor_get_buffer (f->editor, f->path), "text", text, NULL);

  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  tight = (struct rlimit){ 1 << 20, usual.rlim_max };
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &tight));
  norn_editor_save_all (f->editor);
  WAIT_UNTIL (shows ("Could Not Save"));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
  g_assert_true (file_holds (f->path, "old"));
  g_assert_true (text_is (f, text));

  press ("Try Again");
  WAIT_UNTIL (!shows ("Could Not Save"));
  g_assert_true (file_holds (f->path, text));
}

static void
test_read_only_file_is_not_replaced (Fixture *f, gconstpointer data)
{
  type_at (open_text (f, "old"), -1, "er");
  g_assert_no_errno (g_chmod (f->path, 0444));
  norn_editor_save_all (f->editor);
  WAIT_UNTIL (shows ("read-only"));
  g_assert_true (file_holds (f->path, "old"));
}

static void
test_deleted_file_keeps_its_text (Fixture *f, gconstpointer data)
{
  open_text (f, "mine");
  g_assert_no_errno (g_remove (f->path));
  WAIT_UNTIL (shows ("Moved or Deleted"));
  WAIT_UNTIL (has_draft (f->path));
  g_assert_true (norn_editor_is_modified (f->editor, f->path));

  g_assert_no_errno (g_rmdir (f->folder));
  press ("_Save");
  WAIT_UNTIL (shows ("folder no longer exists"));
  g_assert_no_errno (g_mkdir (f->folder, 0700));
  press ("Try Again");
  WAIT_UNTIL (f->saves == 1);
  g_assert_true (file_holds (f->path, "mine"));
}

static void
test_clean_file_reloads_around_the_cursor (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_text (f, "one\ntwo\nthree\n");

  norn_editor_reveal (f->editor, f->path, 5, 5, FALSE);
  write_file (f->path, "zero\none\ntwo\nthree\n");
  WAIT_UNTIL (text_is (f, "zero\none\ntwo\nthree\n"));
  g_assert_cmpint (cursor_offset (buffer), ==, 10);

  write_file (f->path, "0\r\n1\r\ntwo\r\n3\r\n");
  WAIT_UNTIL (text_is (f, "0\r\n1\r\ntwo\r\n3\r\n"));
  g_assert_cmpint (cursor_offset (buffer), ==, 7);
  g_assert_cmpint (gtk_text_buffer_get_line_count (buffer), ==, 5);
  g_assert_false (norn_editor_is_modified (f->editor, f->path));
  g_assert_cmpuint (f->text_changes, ==, 3);
  g_assert_cmpuint (f->cursor_moves, ==, 0);
}

static void
test_reload_over_edits_is_asked_for_and_can_be_undone (Fixture *f, gconstpointer data)
{
  type_at (open_text (f, "old"), -1, "er");
  write_file (f->path, "theirs");
  WAIT_UNTIL (shows ("Another Program Changed"));
  g_assert_true (text_is (f, "older"));
  press ("Reload");
  WAIT_UNTIL (text_is (f, "theirs"));
  norn_editor_undo (f->editor);
  g_assert_true (text_is (f, "older"));
}

static void
test_unnoticed_change_is_not_overwritten (Fixture *f, gconstpointer data)
{
  Closing closing;

  type_at (open_text (f, "old"), -1, "er");
  write_file (f->path, "new");
  norn_editor_save_all (f->editor); /* before the monitor can be heard */
  close_all (f, &closing);
  press ("_Save");
  WAIT_UNTIL (closing == CLOSING_REFUSED);
  g_assert_true (file_holds (f->path, "new"));

  press ("Overwrite");
  WAIT_UNTIL (f->saves == 1);
  g_assert_true (file_holds (f->path, "older"));
}

static void
test_typing_during_a_save_stays_unsaved (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_text (f, "a");

  type_at (buffer, -1, "b");
  norn_editor_save_all (f->editor);
  type_at (buffer, -1, "c");
  WAIT_UNTIL (f->saves == 1);
  g_assert_true (file_holds (f->path, "ab"));
  g_assert_true (norn_editor_is_modified (f->editor, f->path));
  save_and_wait (f);
  g_assert_true (file_holds (f->path, "abc"));
}

static gboolean
type_a_key (gpointer buffer)
{
  type_at (buffer, -1, "!");
  return G_SOURCE_CONTINUE;
}

/* The child of crash_while_typing(). */
static void
type_until_killed (char *path)
{
  Fixture f = { .path = path };

  show_editor (&f);
  g_timeout_add (20, type_a_key, open_text (&f, BOM "old\r\n"));
  WAIT_UNTIL (FALSE);
}

static void
crash_while_typing (Fixture *f)
{
  g_autoptr (GSubprocess) child = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL,
                                                    "/proc/self/exe", TYPIST_OPTION, f->path, NULL);

  WAIT_UNTIL (has_draft (f->path));
  g_subprocess_send_signal (child, SIGKILL);
  g_assert_true (g_subprocess_wait (child, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (child), ==, SIGKILL);
}

static void
test_draft_survives_a_kill (Fixture *f, gconstpointer data)
{
  g_autofree char *neighbour = g_strndup (f->folder, strlen (f->folder) - 1);
  g_autofree char *saved = NULL;

  crash_while_typing (f);
  g_assert_true (file_holds (f->path, BOM "old\r\n"));
  norn_editor_restore_drafts (f->editor, neighbour);
  g_assert_null (norn_editor_get_current_path (f->editor));

  norn_editor_restore_drafts (f->editor, f->folder);
  WAIT_UNTIL (shows ("Draft Restored"));
  save_and_wait (f);
  g_assert_true (g_file_get_contents (f->path, &saved, NULL, NULL));
  g_assert_true (g_str_has_prefix (saved, BOM "old\r\n!"));
  WAIT_UNTIL (!has_draft (f->path));
}

static void
test_draft_can_be_discarded (Fixture *f, gconstpointer data)
{
  crash_while_typing (f);
  norn_editor_restore_drafts (f->editor, f->path);
  press ("Discard Draft");
  WAIT_UNTIL (text_is (f, "old\r\n"));
  WAIT_UNTIL (!has_draft (f->path));
}

static void
test_draft_notices_a_newer_file (Fixture *f, gconstpointer data)
{
  crash_while_typing (f);
  write_file (f->path, "theirs");
  norn_editor_open (f->editor, f->path);
  WAIT_UNTIL (shows ("but the File Has Changed"));
  g_assert_true (norn_editor_is_modified (f->editor, f->path));
  g_assert_true (file_holds (f->path, "theirs"));
}

static void
test_closing_all_asks (Fixture *f, gconstpointer data)
{
  Closing closing;

  type_at (open_text (f, "old"), -1, "er");
  WAIT_UNTIL (has_draft (f->path));
  close_all (f, &closing);
  press ("Cancel");
  WAIT_UNTIL (closing == CLOSING_REFUSED);
  g_assert_true (text_is (f, "older"));

  close_all (f, &closing);
  press ("_Save");
  WAIT_UNTIL (closing == CLOSING_DONE);
  g_assert_true (file_holds (f->path, "older"));
  g_assert_false (has_draft (f->path));
  g_assert_true (shows ("No File Open"));
}

static void
test_closing_a_tab_asks (Fixture *f, gconstpointer data)
{
  gboolean is_modified;

  type_at (open_text (f, "old"), -1, "er");
  WAIT_UNTIL (has_draft (f->path));
  norn_editor_close_current (f->editor);
  press ("Discard");
  WAIT_UNTIL (norn_editor_get_current_path (f->editor) == NULL);
  WAIT_UNTIL (!has_draft (f->path));
  g_object_get (f->editor, "modified", &is_modified, NULL);
  g_assert_false (is_modified);
  g_assert_true (file_holds (f->path, "old"));
  g_assert_cmpuint (f->text_changes, ==, 3);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  if (argc == 3 && g_str_equal (argv[1], TYPIST_OPTION))
    type_until_killed (argv[2]);

  add_test ("/editor/save-keeps-every-other-byte", test_save_keeps_every_other_byte);
  add_test ("/editor/save-keeps-links-and-permissions", test_save_keeps_links_and_permissions);
  add_test ("/editor/save-that-runs-out-of-room-keeps-both-texts",
            test_save_that_runs_out_of_room_keeps_both_texts);
  add_test ("/editor/read-only-file-is-not-replaced", test_read_only_file_is_not_replaced);
  add_test ("/editor/deleted-file-keeps-its-text", test_deleted_file_keeps_its_text);
  add_test ("/editor/clean-file-reloads-around-the-cursor",
            test_clean_file_reloads_around_the_cursor);
  add_test ("/editor/reload-over-edits-is-asked-for-and-can-be-undone",
            test_reload_over_edits_is_asked_for_and_can_be_undone);
  add_test ("/editor/unnoticed-change-is-not-overwritten",
            test_unnoticed_change_is_not_overwritten);
  add_test ("/editor/typing-during-a-save-stays-unsaved", test_typing_during_a_save_stays_unsaved);
  add_test ("/editor/draft-survives-a-kill", test_draft_survives_a_kill);
  add_test ("/editor/draft-can-be-discarded", test_draft_can_be_discarded);
  add_test ("/editor/draft-notices-a-newer-file", test_draft_notices_a_newer_file);
  add_test ("/editor/closing-all-asks", test_closing_all_asks);
  add_test ("/editor/closing-a-tab-asks", test_closing_a_tab_asks);
  return g_test_run ();
}
