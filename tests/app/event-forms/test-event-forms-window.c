/* The forms of events in the real window. */
#include <string.h>

#include "app/window/window-private.h"
#include "styles.h"
#include "support/desk.h"
#include "support/driver.h"
#include "support/scratch.h"

#define EDITS 40

static NornWindow *
open_file (const char *path)
{
  NornWindow *window = test_open (path);

  test_wait_for (norn_editor_get_buffer (window->editor, path) != NULL
                 && norn_playback_get_compilation (norn_session_get_playback (window->session))
                        != NULL);
  return window;
}

static char *
read_text (NornWindow *window, const char *path)
{
  g_autoptr (NornSource) source = norn_session_read (window->session, path);

  return g_strdup (norn_source_text (source));
}

static gboolean
has_text (NornWindow *window, const char *path, const char *part)
{
  g_autofree char *text = read_text (window, path);

  return strstr (text, part) != NULL;
}

static void
undo_all (NornWindow *window, const char *path, GPtrArray *versions)
{
  for (guint i = versions->len; i-- > 0;)
    {
      g_autofree char *text = NULL;

      gtk_text_buffer_undo (norn_editor_get_buffer (window->editor, path));
      text = read_text (window, path);
      g_assert_cmpstr (text, ==, versions->pdata[i]);
    }
}

static void
edit_and_undo (const char *original, TestStyle style)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (style);
  g_autoptr (GPtrArray) versions = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_strdup_printf ("undo/%u.json", style), *json = NULL, *text = NULL;
  g_autofree char *path = NULL;
  NornWindow *window;

  g_assert_true (g_file_get_contents (original, &json, NULL, NULL));
  text = test_restyle (json, style);
  window = open_file (path = test_write (name, text, -1));
  while (versions->len < EDITS)
    {
      g_autoptr (NornSource) source = norn_session_read (window->session, path);
      g_autoptr (NornForm) form = norn_form_describe (&(NornFormScene){
          .source = source,
          .cursor = g_rand_int_range (rand, 0, (gint32) norn_source_length (source)),
          .latest = norn_session_get_compilation (window->session) });
      g_auto (TestEdit) edit = { 0 };

      if (!test_draw_edit (rand, form, &edit))
        continue;
      g_ptr_array_add (versions, g_strdup (norn_source_text (source)));
      norn_session_apply (window->session, edit.patch);
    }
  undo_all (window, path, versions);
  g_assert_cmpstr (versions->pdata[0], ==, text);
  test_close (window);
}

static void
test_random_edits_undo_to_the_original (void)
{
  g_autofree char *sample =
      g_test_build_filename (G_TEST_DIST, "rulesets", "winter-pass.json", NULL);

  edit_and_undo (sample, TEST_STYLE_CRLF);
  edit_and_undo (sample, TEST_STYLE_COMMENTED);
}

static void
test_random_edits_of_the_corpus_undo_too (void)
{
  g_autofree char *path = test_shared_path ("corpus/mainsequence/planet.json");

  if (path != NULL)
    edit_and_undo (path, TEST_STYLE_AS_IT_IS);
}

/* By key, since rows move as problems come and go. */
static void
press (NornWindow *window, const char *button)
{
  test_wait_for (test_find (window, GTK_TYPE_BUTTON, button) != NULL);
  test_wait_for_frame (GTK_WIDGET (window));
  gtk_widget_grab_focus (test_find (window, GTK_TYPE_BUTTON, button));
  test_keys ("space");
}

static void
pick (NornWindow *window, const char *button, const char *typed)
{
  press (window, button);
  test_wait_for (test_find (window, GTK_TYPE_POPOVER, NULL) != NULL);
  test_enter (typed);
}

static void
test_an_event_is_built_without_typing_json (void)
{
  g_autofree char *path = test_write_project ("built.json", "{\n  'events': []\n}\n");
  NornWindow *window = open_file (path);

  test_keys ("ctrl+l");
  press (window, "Add Event");
  test_wait_for (test_shows (window, "100% to be next"));
  test_enter ("Clouds gather");
  test_wait_for (has_text (window, path, "\"name\": \"Clouds gather\""));
  pick (window, "Add Effect", "sky: cloudy");
  test_wait_for (has_text (window, path, "\"effects\": {\"sky\": \"cloudy\"}"));
  pick (window, "Add Precondition", "sky");
  test_wait_for (test_shows (window, "blocked now"));
  pick (window, "has any label", "has no");
  test_wait_for (has_text (window, path, "\"preconditions\": {\"sky\": \"!\"}")
                 && test_shows (window, "100% to be next"));
  while (gtk_text_buffer_get_can_undo (norn_editor_get_buffer (window->editor, path)))
    gtk_text_buffer_undo (norn_editor_get_buffer (window->editor, path));
  test_wait_for (test_find (window, GTK_TYPE_BUTTON, "Add Event") != NULL);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/event-forms/an-event-is-built-without-typing-json",
                   test_an_event_is_built_without_typing_json);
  g_test_add_func ("/event-forms/random-edits-undo-to-the-original",
                   test_random_edits_undo_to_the_original);
  g_test_add_func ("/event-forms/random-edits-of-the-corpus-undo-too",
                   test_random_edits_of_the_corpus_undo_too);
  return g_test_run ();
}
