/* Patches in the real window's tabs, and their undo. */
#include <string.h>

#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/scratch.h"

#define FILES 3
#define STEPS 60

typedef struct
{
  NornWindow *window;
  char *paths[FILES];
} Fixture;

static const char *const texts[FILES] = { "// één\nowns(Ann, Ox).\n",
                                          "owns(Bo, Ox).\r\n// 二\r\nowns(Bo, Cart).\r\n",
                                          "has(x) :- owns(x, Ox)." };

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autofree char *folder = NULL;

  for (guint i = 0; i < FILES; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s/%u.ent", (const char *) data, i);

      self->paths[i] = test_write (name, texts[i], -1);
    }
  folder = g_path_get_dirname (self->paths[0]);
  self->window = test_open (folder);
  test_wait_for (norn_editor_get_buffer (self->window->editor, self->paths[0]) != NULL);
}

static gboolean
is_modified (Fixture *self)
{
  gboolean result;

  g_object_get (self->window->editor, "modified", &result, NULL);
  return result;
}

static void
save (Fixture *self)
{
  norn_editor_save_all (self->window->editor);
  test_wait_for (!is_modified (self));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  save (self);
  test_close (self->window);
  for (guint i = 0; i < FILES; i++)
    g_free (self->paths[i]);
}

static gboolean
reads (Fixture *self, guint file, const char *part)
{
  g_autoptr (NornSource) source = norn_session_read (self->window->session, self->paths[file]);

  return strstr (norn_source_text (source), part) != NULL;
}

static GtkTextBuffer *
buffer_of (Fixture *self, guint file)
{
  return norn_editor_get_buffer (self->window->editor, self->paths[file]);
}

static void
type_at_start (Fixture *self, guint file, const char *text)
{
  GtkTextIter start;

  gtk_text_buffer_get_start_iter (buffer_of (self, file), &start);
  gtk_text_buffer_insert_interactive (buffer_of (self, file), &start, text, -1, TRUE);
}

static NornPatch *
turn_oxen_into_yaks (Fixture *self)
{
  NornPatch *patch = norn_patch_new ();

  for (guint i = 0; i < FILES; i++)
    {
      g_autoptr (NornSource) source = norn_session_read (self->window->session, self->paths[i]);
      guint start = (guint) (strstr (norn_source_text (source), "Ox") - norn_source_text (source));

      norn_patch_replace (patch, source, start, start + 2, "Yak");
    }
  return patch;
}

static guint
count_yaks (Fixture *self)
{
  return reads (self, 0, "Yak") + reads (self, 1, "Yak") + reads (self, 2, "Yak");
}

static void
apply_yaks (Fixture *self)
{
  g_autoptr (NornPatch) patch = turn_oxen_into_yaks (self);

  norn_session_apply (self->window->session, patch);
  test_wait_for (count_yaks (self) == FILES);
}

static void
test_several_files_are_one_step (Fixture *self, gconstpointer data)
{
  apply_yaks (self);
  g_assert_cmpstr (norn_editor_get_current_path (self->window->editor), ==, self->paths[0]);
  test_keys ("ctrl+z");
  test_wait_for (count_yaks (self) == 0);
  g_assert_false (is_modified (self));
  gtk_text_buffer_redo (buffer_of (self, 2));
  g_assert_cmpuint (count_yaks (self), ==, FILES);
}

static void
test_a_later_edit_holds_the_step_back (Fixture *self, gconstpointer data)
{
  apply_yaks (self);
  type_at_start (self, 1, "owns(Cy, Hen).");
  gtk_text_buffer_undo (buffer_of (self, 0));
  g_assert_cmpuint (count_yaks (self), ==, FILES);
  g_assert_true (reads (self, 1, "Hen"));
  test_wait_for (test_shows (self->window,
                             "That step changed “1.ent” too. Undo the later edits there first."));
  gtk_text_buffer_undo (buffer_of (self, 1));
  gtk_text_buffer_undo (buffer_of (self, 0));
  g_assert_cmpuint (count_yaks (self), ==, 0);
}

static void
test_undo_reaches_a_closed_file (Fixture *self, gconstpointer data)
{
  apply_yaks (self);
  save (self);
  g_assert_true (norn_editor_close_unedited (self->window->editor, self->paths[1]));
  gtk_text_buffer_undo (buffer_of (self, 0));
  test_wait_for (buffer_of (self, 1) != NULL && count_yaks (self) == 0);
  g_assert_true (reads (self, 1, texts[1]));
  gtk_text_buffer_redo (buffer_of (self, 0));
  test_wait_for (count_yaks (self) == FILES);
}

static void
test_a_stale_patch_changes_nothing (Fixture *self, gconstpointer data)
{
  g_autoptr (NornPatch) patch = turn_oxen_into_yaks (self);

  g_file_set_contents (self->paths[2], "has(x) :- owns(x, Ox) & owns(x, ?).", -1, NULL);
  norn_session_apply (self->window->session, patch);
  test_wait_for (test_shows (
      self->window, "Nothing was changed, since “2.ent” has changed meanwhile. Try again."));
  g_assert_false (is_modified (self));
}

static void
test_a_preview_leaves_the_text_alone (Fixture *self, gconstpointer data)
{
  g_autoptr (NornPatch) patch = turn_oxen_into_yaks (self);
  NornSession *session = self->window->session;

  for (guint round = 0; round < 2; round++)
    {
      norn_session_preview (session, round == 0 ? patch : NULL);
      test_wait_for (strstr (norn_source_text (norn_compilation_source (
                                 norn_session_get_compilation (session), 0)),
                             round == 0 ? "Yak" : "Ox")
                     != NULL);
      g_assert_false (is_modified (self));
    }
}

/* The start of a character, and no part of a CR LF. */
static guint
draw_place (GRand *rand, const NornSource *source, guint from)
{
  const char *text = norn_source_text (source);
  guint length = norn_source_length (source);
  guint byte = MIN (from + (guint) g_rand_int_range (rand, 0, 6), length);

  while (byte < length && byte > 0 && ((text[byte] & 0xC0) == 0x80 || text[byte - 1] == '\r'))
    byte++;
  return byte;
}

static void
add_random_splices (GRand *rand, NornPatch *patch, const NornSource *source)
{
  static const char *const insertions[] = { "", "", "a", "bc", "ß語", "\n", " d\ne " };
  guint end = (guint) g_rand_int_range (rand, 0, 3) * 8;

  for (int left = g_rand_int_range (rand, 1, 4); left > 0; left--)
    {
      guint start = draw_place (rand, source, end);

      end = g_rand_boolean (rand) ? start : draw_place (rand, source, start);
      norn_patch_replace (patch, source, start, end,
                          insertions[g_rand_int_range (rand, 0, G_N_ELEMENTS (insertions))]);
    }
}

static void
test_random_patches_undo_one_by_one (Fixture *self, gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (GPtrArray) versions = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  NornEditorBuffer *buffer;

  norn_editor_open (self->window->editor, self->paths[1]);
  test_wait_for (buffer_of (self, 1) != NULL);
  buffer = NORN_EDITOR_BUFFER (buffer_of (self, 1));
  g_ptr_array_add (versions, g_bytes_ref (norn_editor_buffer_get_bytes (buffer)));
  while (versions->len <= STEPS)
    {
      g_autoptr (NornSource) source = norn_session_read (self->window->session, self->paths[1]);
      g_autoptr (NornPatch) patch = norn_patch_new ();

      add_random_splices (rand, patch, source);
      if (norn_patch_is_empty (patch))
        continue;
      g_ptr_array_add (versions, norn_file_patch_apply (norn_patch_find (patch, self->paths[1])));
      norn_session_apply (self->window->session, patch);
      g_assert_true (norn_editor_buffer_equals (buffer, versions->pdata[versions->len - 1]));
    }
  for (guint step = 0; step < 2 * STEPS; step++)
    {
      (step < STEPS ? gtk_text_buffer_undo : gtk_text_buffer_redo) (GTK_TEXT_BUFFER (buffer));
      g_assert_true (norn_editor_buffer_equals (
          buffer, versions->pdata[step < STEPS ? STEPS - 1 - step : step + 1 - STEPS]));
    }
}

static void
add (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *path = g_strconcat ("/scribe/", name, NULL);

  g_test_add (path, Fixture, name, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("several-files-are-one-step", test_several_files_are_one_step);
  add ("a-later-edit-holds-the-step-back", test_a_later_edit_holds_the_step_back);
  add ("undo-reaches-a-closed-file", test_undo_reaches_a_closed_file);
  add ("a-stale-patch-changes-nothing", test_a_stale_patch_changes_nothing);
  add ("a-preview-leaves-the-text-alone", test_a_preview_leaves_the_text_alone);
  add ("random-patches-undo-one-by-one", test_random_patches_undo_one_by_one);
  return g_test_run ();
}
