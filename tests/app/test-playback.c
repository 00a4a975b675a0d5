/* The models below the widgets. They need no display. */
#include <string.h>

#include "app/model/session.h"
#include "app/model/step-text.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define COIN(heads)                                                                                \
  "{'events': [{'name': 'heads', 'effects': {'up': '+" heads "'}}, {'name': 'tails'}]}"

static void
load (NornPlayback *playback, const char *text)
{
  g_autoptr (NornCompilation) compilation = test_program (text);

  norn_playback_load (playback, compilation);
  test_wait_for (norn_playback_get_compilation (playback) == compilation);
}

static char *
story (NornPlayback *playback, guint32 branch)
{
  return test_story (norn_playback_get_world (playback), branch);
}

static NornPlace
playhead (NornPlayback *playback)
{
  return norn_world_place (norn_playback_get_world (playback));
}

static void
test_the_mark_outlasts_typing_and_goes_with_undo (void)
{
  g_autoptr (NornPlayback) playback = norn_playback_new ();

  load (playback, COIN ("a"));
  norn_playback_force (playback, 1);
  norn_playback_force (playback, 0);
  load (playback, COIN ("ab"));
  g_assert_cmpuint (norn_playback_get_first_difference (playback, 0), ==, 2);
  norn_playback_move (playback, -1);
  load (playback, COIN ("ab") " // a comment");
  g_assert_cmpuint (norn_playback_get_first_difference (playback, 0), ==, 2);
  g_assert_cmpuint (playhead (playback).step, ==, 1);
  load (playback, COIN ("a"));
  g_assert_cmpuint (norn_playback_get_first_difference (playback, 0), ==, NORN_NONE);

  load (playback, COIN ("b"));
  norn_playback_run (playback, 1);
  g_assert_cmpuint (norn_playback_get_first_difference (playback, 0), ==, NORN_NONE);
}

static void
test_a_step_taken_during_a_replay_is_kept (void)
{
  g_autoptr (NornPlayback) playback = norn_playback_new ();
  g_autoptr (NornCompilation) edited = test_program (COIN ("b"));

  load (playback, COIN ("a"));
  norn_playback_load (playback, edited);
  norn_playback_force (playback, 0);
  test_wait_for (norn_playback_get_compilation (playback) == edited);
  test_assert_text (test_state (norn_playback_get_world (playback), TRUE), "up=b@1");
}

static void
test_a_reroll_gives_another_event (void)
{
  g_autoptr (NornPlayback) playback = norn_playback_new ();

  load (playback, COIN ("a"));
  norn_playback_force (playback, 0);
  for (guint32 branch = 1; branch <= 20; branch++)
    {
      norn_playback_reroll (playback);
      test_assert_text (story (playback, branch), branch % 2 == 1 ? "tails" : "heads");
    }
}

static void
test_a_long_run_matches_the_runtime (void)
{
  g_autoptr (NornPlayback) playback = norn_playback_new ();
  g_autoptr (NornWorld) world = NULL;
  g_autofree char *expected = NULL;

  norn_playback_set_seed (playback, 42);
  load (playback, COIN ("a"));
  world = test_world (norn_playback_get_compilation (playback), 42);
  norn_world_run (world, 5000, NULL);
  expected = test_story (world, 0);

  norn_playback_run (playback, 5000);
  test_wait_for (!norn_playback_get_playing (playback));
  test_assert_text (story (playback, 0), expected);

  norn_playback_set_no_repeat (playback, TRUE);
  test_wait_for (playhead (playback).step == 2);
  norn_playback_set_no_repeat (playback, FALSE);
  test_wait_for (playhead (playback).step == 5000);
  test_assert_text (story (playback, 0), expected);
}

static void
test_a_discarded_history_can_be_restored (void)
{
  g_autoptr (NornPlayback) playback = norn_playback_new ();
  g_autofree char *portrait = NULL;

  load (playback, COIN ("a"));
  norn_playback_force (playback, 0);
  norn_playback_reroll (playback);
  portrait = test_portrait (norn_playback_get_world (playback));

  for (int clears_all = 0; clears_all < 2; clears_all++)
    {
      if (clears_all)
        norn_playback_restart (playback);
      else
        norn_playback_drop_branch (playback, 1);
      g_assert_cmpuint (norn_world_count_branches (norn_playback_get_world (playback)), ==, 1);
      norn_playback_restore (playback);
      test_wait_for (playhead (playback).branch == 1);
      test_assert_text (test_portrait (norn_playback_get_world (playback)), portrait);
    }
}

static void
test_the_selection_is_kept_by_name (void)
{
  g_autoptr (NornPlayback) playback = norn_playback_new ();

  load (playback, COIN ("a"));
  norn_playback_select_event (playback, 1);
  load (playback, "{'events': [{'name': 'tails'}]}");
  g_assert_cmpuint (norn_playback_get_selected_event (playback), ==, 0);
  load (playback, "{'events': [{'name': 'tail'}]}");
  g_assert_cmpuint (norn_playback_get_selected_event (playback), ==, 0);
  load (playback, "{'events': []}");
  g_assert_cmpuint (norn_playback_get_selected_event (playback), ==, NORN_NONE);
}

static void
note_start (guint *out_start, const char *path, guint start)
{
  *out_start = start;
}

static void
test_a_session_follows_the_disk_and_keeps_the_last_good_program (void)
{
  const char *good = "{\"events\": [{\"name\": \"a\"}, {\"name\": \"b\"}]}";
  const char *broken = "{ééé \"events\": [{\"name\": \"a\"}, {\"name\": \"b\"}]}";
  g_autofree char *path = test_write ("p/w.json", good, -1), *folder = test_scratch_path ("p");
  g_autoptr (NornSession) session = test_session_new (folder);
  NornPlayback *playback = norn_session_get_playback (session);
  guint b_offset = g_utf8_pointer_to_offset (broken, strrchr (broken, '{')), revealed = 0;
  NornCompilation *played;

  test_wait_for (norn_playback_get_world (playback) != NULL);
  played = norn_playback_get_compilation (playback);
  g_free (test_write ("p/w.json", broken, -1));
  test_wait_for (norn_session_get_compilation (session)->errors > 0);
  g_assert_true (norn_playback_get_compilation (playback) == played);

  g_signal_connect_swapped (session, "reveal", G_CALLBACK (note_start), &revealed);
  norn_session_reveal (session, played, played->program->events.at[1].span, FALSE);
  g_assert_cmpuint (revealed, ==, b_offset);
  g_assert_cmpuint (norn_session_event_at (session, path, b_offset), ==, 1);
  g_assert_cmpuint (norn_session_event_at (session, path, b_offset - 3), ==, 0);
  g_object_run_dispose (G_OBJECT (session));
}

static char *
list_tallies (GArray *tallies)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tallies->len; i++)
    {
      const NornTally *tally = &g_array_index (tallies, NornTally, i);
      g_autofree char *title = norn_tally_title (tally, TRUE);

      g_string_append_printf (text, "%c%s ", tally->copies > 0 ? '+' : '-', title);
    }
  g_array_unref (tallies);
  return g_string_free (text, FALSE);
}

static void
test_tallies_are_net (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'starting_state': {'t': ['x', 'y'], 'u': 'x'}, 'events': [{'name': 'e', 'effects': {'t': '-x; +x; -y; +z; +z'}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  NornPlace start = { 0, 0 }, end = { 0, 1 };

  norn_world_step (world);
  test_assert_text (list_tallies (norn_tally_world (world, NORN_MAIN)), "+t: x +t: z ×2 +u: x ");
  test_assert_text (list_tallies (norn_tally_step (world, end)), "-t: y +t: z ×2 ");
  test_assert_text (list_tallies (norn_tally_surplus (world, end, start)), "+t: z ×2 ");
  test_assert_text (list_tallies (norn_tally_surplus (world, start, end)), "+t: y ");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/playback/the-mark-outlasts-typing-and-goes-with-undo",
                   test_the_mark_outlasts_typing_and_goes_with_undo);
  g_test_add_func ("/playback/a-step-taken-during-a-replay-is-kept",
                   test_a_step_taken_during_a_replay_is_kept);
  g_test_add_func ("/playback/a-reroll-gives-another-event", test_a_reroll_gives_another_event);
  g_test_add_func ("/playback/a-long-run-matches-the-runtime", test_a_long_run_matches_the_runtime);
  g_test_add_func ("/playback/a-discarded-history-can-be-restored",
                   test_a_discarded_history_can_be_restored);
  g_test_add_func ("/playback/the-selection-is-kept-by-name", test_the_selection_is_kept_by_name);
  g_test_add_func ("/session/follows-the-disk-and-keeps-the-last-good-program",
                   test_a_session_follows_the_disk_and_keeps_the_last_good_program);
  g_test_add_func ("/tally/tallies-are-net", test_tallies_are_net);
  return g_test_run ();
}
