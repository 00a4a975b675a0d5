/* The story, the description and the variants in the whole window, under real keys and clicks. */
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/worlds.h"

#define TALE                                                                                       \
  "{'variables': {'day': 0}, 'starting_state': {'crew': 'Ann'}, 'events': [\n"                     \
  "{'name': 'Dawn', 'when': 'crew(who)', 'effects': {'day': '+= 1'},\n"                            \
  " 'text': 'Day #day# <b>broke</b>. #news#'}],\n"                                                 \
  "'grammar': {'origin': 'It is day #day#.',\n"                                                    \
  " 'news': [\n"                                                                                   \
  "  {'when': 'day(n) & Mod(n, 2) = 0', 'text': '#who# rested.'},\n"                               \
  "  '#who# saw #bird.a#.'],\n"                                                                    \
  " 'bird': 'owl'}}\n"

static NornWindow *
open_tale (const char *path)
{
  NornWindow *window = test_open (path);

  test_wait_for (norn_session_has_caught_up (window->session)
                 && norn_editor_get_buffer (window->editor, path) != NULL);
  return window;
}

static gboolean
reads (NornWindow *window, guint32 step, const char *pattern)
{
  const NornTelling *telling = norn_narration_get_step (window->narration, step);

  return telling != NULL && g_pattern_match_simple (pattern, telling->text);
}

static gboolean
is_on_screen (NornWindow *window, guint32 step)
{
  NornStoryView *view = test_find (window, NORN_TYPE_STORY_VIEW, NULL);

  return view != NULL && norn_story_view_locate (view, step, 0, &(graphene_point_t){ 0 });
}

static void
click_text (NornWindow *window, guint32 step, guint byte)
{
  NornStoryView *view = test_find (window, NORN_TYPE_STORY_VIEW, NULL);
  graphene_point_t point;

  test_wait_for_frame (GTK_WIDGET (window));
  g_assert_true (norn_story_view_locate (view, step, byte, &point));
  test_click (GTK_WIDGET (view), point.x, point.y);
}

static gboolean
previews (NornWindow *window, const char *pattern)
{
  g_autofree char *rows = gtk_widget_get_mapped (GTK_WIDGET (window->variants_pane))
                              ? test_rows (window, NORN_TYPE_VARIANTS_PANE)
                              : g_strdup ("");

  return g_pattern_match_simple (pattern, rows);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
test_a_sentence_leads_to_its_step_and_rule (void)
{
  g_autofree char *path = test_write_project ("tale.json", TALE), *copied = NULL;
  NornWindow *window = open_tale (path);

  test_wait_for (
      test_find (window, GTK_TYPE_LABEL, "Press F7 to take a step, and it is told here."));
  norn_playback_run (window->playback, 3);
  test_wait_for (reads (window, 3, "Day 3 <b>broke</b>. Ann saw an owl.")
                 && test_find (window, GTK_TYPE_LABEL, "It is day 3."));

  click_text (window, 2, 22);
  test_wait_for (test_playhead (window) == 2 && test_cursor_line (window, path) == 6);
  test_wait_for (test_find (window, GTK_TYPE_LABEL, "It is day 2."));
  test_keys ("Left space");
  test_wait_for (test_playhead (window) == 2 && test_cursor_line (window, path) == 3);
  test_keys ("Left ctrl+c");
  test_wait_for (test_playhead (window) == 1 && test_find (window, GTK_TYPE_LABEL, "Story copied"));
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, on_pasted,
                                 &copied);
  test_wait_for (copied != NULL);
  g_assert_cmpstr (copied, ==,
                   "Day 1 <b>broke</b>. Ann saw an owl.\nDay 2 <b>broke</b>. Ann rested.\n"
                   "Day 3 <b>broke</b>. Ann saw an owl.\n");

  test_keys ("Return");
  test_wait_for (test_cursor_line (window, path) == 7);
  test_keys ("ctrl+t");
  test_wait_for (previews (window, "Ann saw an owl. | *"));
  test_keys ("Right");
  test_type ("Then ");
  test_wait_for (previews (window, "Then Ann saw an owl. | * | Then Ann saw an owl.")
                 && reads (window, 3, "*Then Ann saw an owl."));
  test_keys ("ctrl+Home");
  test_wait_for (!previews (window, "*owl*"));
  test_keys ("ctrl+s");
  test_wait_for (!norn_editor_is_modified (window->editor, path));
  test_close (window);
}

static void
test_a_long_story_follows_the_playhead (void)
{
  g_autofree char *path = test_write_project ("long.json", TALE);
  NornWindow *window = open_tale (path);

  norn_playback_run (window->playback, 100000);
  test_wait_for (reads (window, 100000, "Day 100000 * rested.") && is_on_screen (window, 100000));
  norn_playback_seek (window->playback, (NornPlace){ 0, 54321 });
  test_wait_for (reads (window, 54321, "Day 54321 * owl.") && is_on_screen (window, 54321));
  test_wait_for (norn_narration_has_caught_up (window->narration));
  g_assert_null (norn_narration_get_step (window->narration, 100000));
  g_assert_null (norn_narration_get_step (window->narration, 54000));
  g_assert_cmpuint (test_playhead (window), ==, 54321);

  test_keys ("ctrl+0 Home Down");
  test_wait_for (test_playhead (window) == 2 && is_on_screen (window, 2)
                 && reads (window, 2, "Day 2 *"));
  norn_playback_edit (window->playback, &(NornEdit){ NORN_EFFECT_REPLACE, "crew", "Bo" });
  test_wait_for (reads (window, 3, "*crew*Bo*")
                 && norn_world_is_settled (norn_playback_get_world (window->playback)));
  test_keys ("F7");
  test_wait_for (reads (window, 4, "Day 3 *Bo saw an owl."));
  test_close (window);
}

static void
test_the_story_begins_with_what_occurs_at_the_start (void)
{
  g_autofree char *path = test_write_project (
      "prologue.json", "{'events': [{'name': 'Tick', 'text': 'Later.'},\n"
                       "{'name': 'Prologue', 'trigger': 'auto', 'text': 'Once.'}]}");
  NornWindow *window = open_tale (path);

  test_wait_for (reads (window, 0, "Once.") && is_on_screen (window, 0));
  test_keys ("F7");
  test_wait_for (reads (window, 1, "Later."));
  click_text (window, 0, 2);
  test_wait_for (test_playhead (window) == 0 && test_cursor_line (window, path) == 2);
  test_close (window);
}

static void
test_no_text_takes_no_room_and_a_fault_is_told (void)
{
  g_autofree char *plain = test_write_project ("plain.json", "{'events': [{'name': 'Tick'}]}");
  g_autofree char *endless = test_write_project (
      "endless.json",
      "{'starting_state': {'t': 'x'}, 'events': [{'name': 'Tick', 'text': '#a#'}],\n"
      "'grammar': {'a': {'when': 't(X)', 'text': '#a#'}}}");
  NornWindow *window = open_tale (plain);

  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (window->story_pane)));
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (window->description)));
  test_keys ("ctrl+0");
  test_wait_for (test_find (window->story_pane, GTK_TYPE_LABEL, NULL));
  test_close (window);

  window = open_tale (endless);
  test_keys ("F7");
  test_wait_for (reads (window, 1, "Symbols are nested more than 256 levels deep here. *"));
  click_text (window, 1, 3);
  test_wait_for (test_cursor_line (window, endless) == 2);
  test_close (window);
}

static void
test_the_story_follows_the_language_and_the_storyline (void)
{
  g_autofree char *path = test_write_project (
      "isles/isle.json",
      "{'each': 'isle(i)', 'events': [{'name': 'Gale', 'text': 'A gale hit #i#.'},\n"
      "{'name': 'Wreck', 'trigger': 'auto', 'when': 'happened(Gale, 0, i) & i = Uist'}],\n"
      "'grammar': {'origin': '#i# is wet.'}}");
  g_autofree char *folder = g_path_get_dirname (path);
  NornWindow *window;

  g_free (test_write_project ("isles/time.json", "{'clock': 'day', 'variables': {'day': 0}}"));
  g_free (test_write_project ("isles/map.ent", "isle(Skye). isle(Uist)."));
  g_free (test_write_project (
      "isles/lang/de.json",
      "{'text': {'Gale': 'Sturm auf #i#.'}, 'grammar': {'isle/origin': '#i# ist nass.'},"
      "'names': {'Wreck': 'Ein Wrack vor #i#', 'day': 'Tag'}}"));
  window = test_open (folder);
  test_wait_for (norn_session_has_caught_up (window->session));
  norn_playback_run (window->playback, 3);
  test_wait_for (reads (window, 1, "A gale hit Skye.")
                 && reads (window, 2, "A gale hit Uist.\nWreck (Uist)")
                 && reads (window, 3, "?ay 1"));
  norn_playback_set_storyline (
      window->playback,
      norn_world_find_storyline (norn_playback_get_world (window->playback), 1, "Uist"));
  test_wait_for (test_find (window, GTK_TYPE_LABEL, "Uist is wet."));

  norn_playback_set_language (window->playback, "de");
  test_wait_for (reads (window, 2, "Sturm auf Uist.\nEin Wrack vor Uist")
                 && reads (window, 3, "Tag 1")
                 && test_find (window, GTK_TYPE_LABEL, "Uist ist nass."));
  norn_session_reveal (
      window->session, norn_playback_get_compilation (window->playback),
      norn_playback_get_compilation (window->playback)->program->events.at[0].name_span, TRUE);
  test_wait_for (norn_editor_get_buffer (window->editor, path) != NULL);
  test_keys ("ctrl+t");
  test_wait_for (previews (window, "Sturm auf Uist. | *"));
  norn_playback_set_language (window->playback, "gone");
  test_wait_for (reads (window, 1, "A gale hit Skye.")
                 && previews (window, "A gale hit Uist. | *"));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/story-window/sentences", test_a_sentence_leads_to_its_step_and_rule);
  g_test_add_func ("/story-window/start", test_the_story_begins_with_what_occurs_at_the_start);
  g_test_add_func ("/story-window/long", test_a_long_story_follows_the_playhead);
  g_test_add_func ("/story-window/empty-and-faulty",
                   test_no_text_takes_no_room_and_a_fault_is_told);
  g_test_add_func ("/story-window/languages",
                   test_the_story_follows_the_language_and_the_storyline);
  return g_test_run ();
}
