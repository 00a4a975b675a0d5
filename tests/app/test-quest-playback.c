/* Quests in the models below the widgets. They need no display. */
#include "app/model/move-list.h"
#include "app/model/quest-facts.h"
#include "compiler/quests/lookup.h"
#include "support/driver.h"
#include "support/stories.h"
#include "support/worlds.h"

static void
load (NornPlayback *playback, const char *text, const char *more)
{
  g_autofree char *whole = g_strconcat (text, more, NULL);
  g_autoptr (NornCompilation) compilation =
      norn_compile_text ("test.quest", g_intern_string (whole));

  norn_playback_load (playback, compilation);
  test_wait_for (norn_playback_get_compilation (playback) == compilation);
}

static NornPlayback *
open_planned (const char *text)
{
  NornPlayback *playback = norn_playback_new ();

  load (playback, text, "");
  test_wait_for (norn_world_is_planned (norn_playback_get_world (playback)));
  return playback;
}

static NornPlayback *
open_puzzle (void)
{
  g_autofree char *puzzle = test_unsolvable_puzzle ();
  NornPlayback *playback = norn_playback_new ();

  load (playback, puzzle, "");
  test_wait_for (norn_playback_get_planning (playback, NULL, NULL));
  return playback;
}

/* Its workers hold it until they have ended. */
static void
close_playback (NornPlayback *playback)
{
  gpointer alive = playback;

  g_object_add_weak_pointer (G_OBJECT (playback), &alive);
  g_object_run_dispose (G_OBJECT (playback));
  g_object_unref (playback);
  test_wait_for (alive == NULL);
}

static NornMove
read_move (NornPlayback *playback, const char *text)
{
  NornMove move;

  g_assert_true (
      norn_program_read_move (norn_playback_get_compilation (playback)->program, text, &move));
  return move;
}

static NornStatus
apply (NornPlayback *playback, const char *text)
{
  NornMove move = read_move (playback, text);

  return norn_playback_apply_move (playback, &move);
}

static NornStanding
standing (NornPlayback *playback)
{
  return norn_world_standing (norn_playback_get_world (playback), 0);
}

static guint32
length (NornPlayback *playback)
{
  return norn_world_branch (norn_playback_get_world (playback), 0).length;
}

static void
keep_message (char **kept, const char *message)
{
  g_free (*kept);
  *kept = g_strdup (message);
}

static void
test_steps_follow_the_plan_and_make_no_needless_branch (void)
{
  g_autoptr (NornPlayback) playback = open_planned (test_well);

  norn_playback_run (playback, 2);
  test_wait_for (length (playback) == 2);
  norn_playback_move (playback, -2);
  norn_playback_follow_plan (playback, 0, NORN_MAX_STEPS);
  test_wait_for (!norn_playback_get_playing (playback));
  g_assert_cmpint (standing (playback).status, ==, NORN_QUEST_DONE);
  g_assert_cmpuint (length (playback), ==, 6);
  g_assert_cmpuint (norn_world_count_branches (norn_playback_get_world (playback)), ==, 1);
  g_assert_false (norn_playback_can_step (playback));
}

static void
test_playing_descends_into_subquests_and_ends (void)
{
  g_autoptr (NornPlayback) playback = open_planned (test_tea);

  norn_playback_set_playing (playback, TRUE);
  test_wait_for (!norn_playback_get_playing (playback));
  g_assert_cmpint (standing (playback).status, ==, NORN_QUEST_DONE);
  g_assert_cmpuint (length (playback), ==, 3);
}

static void
test_another_start_can_be_undone_and_outlasts_edits (void)
{
  g_autoptr (NornPlayback) playback = open_planned (test_well);
  NornMove init = read_move (playback, "InitAtWell()");

  apply (playback, "Walk(yard, shed)");
  norn_playback_set_init (playback, &init);
  test_wait_for (standing (playback).plan.length == 1);
  g_assert_cmpuint (length (playback), ==, 0);
  load (playback, test_well, "# edited\n");
  test_wait_for (standing (playback).plan.length == 1);

  norn_playback_restore (playback);
  test_wait_for (length (playback) == 1 && standing (playback).plan.length == 5);
  g_assert_false (norn_playback_get_init (playback, &init));
}

static void
test_an_adopted_history_can_be_undone (void)
{
  g_autoptr (NornPlayback) playback = open_planned (test_well);
  g_autoptr (NornHeldWorld) other = norn_held_world_copy (norn_playback_get_held_world (playback));
  NornMove smash = read_move (playback, "Smash()");

  g_assert_cmpint (norn_world_move (other->world, &smash), ==, NORN_OK);
  norn_playback_run (playback, 3);
  test_wait_for (length (playback) == 3);
  g_assert_true (norn_playback_adopt (playback, other));
  test_wait_for (standing (playback).status == NORN_QUEST_UNREACHABLE);
  norn_playback_restore (playback);
  test_wait_for (length (playback) == 3);

  load (playback, test_well, "# edited\n");
  g_assert_false (norn_playback_adopt (playback, other));
}

static void
test_a_move_waits_for_the_search_or_is_refused_aloud (void)
{
  NornPlayback *playback = open_puzzle ();
  g_autofree char *message = NULL;

  g_signal_connect_swapped (playback, "refused", G_CALLBACK (keep_message), &message);
  g_assert_cmpint (apply (playback, "Slide(t11, c11, c15)"), ==, NORN_UNSETTLED);
  norn_playback_move (playback, 0);
  g_assert_cmpstr (message, ==,
                   "Slide(t11, c11, c15) was not applied: it was still waiting for the plans.");

  norn_playback_run (playback, 1);
  norn_playback_stop_planning (playback);
  test_wait_for (g_str_equal (message, "There is no planned step to apply."));
  norn_playback_plan_again (playback);
  test_wait_for (!norn_world_is_planned (norn_playback_get_world (playback))
                 && norn_playback_get_planning (playback, NULL, NULL));

  g_assert_cmpint (apply (playback, "Slide(t14, c14, c15)"), ==, NORN_UNSETTLED);
  g_assert_cmpstr (norn_playback_get_waiting_step (playback), ==, "Slide(t14, c14, c15)");
  norn_playback_stop_planning (playback);
  test_wait_for (length (playback) == 1);
  g_assert_null (norn_playback_get_waiting_step (playback));

  /* The next search goes on while the playhead is away, and is stopped from there. */
  test_wait_for (norn_playback_get_planning (playback, NULL, NULL));
  norn_playback_move (playback, -1);
  g_assert_cmpint (standing (playback).grounds, ==, NORN_GROUNDS_STOPPED);
  norn_playback_stop_planning (playback);
  test_wait_for (!norn_playback_get_planning (playback, NULL, NULL));
  norn_playback_move (playback, 1);
  g_assert_true (norn_world_is_planned (norn_playback_get_world (playback)));

  /* Planning again is a replay, which searches before the move. */
  g_assert_true (norn_playback_can_plan_again (playback));
  norn_playback_plan_again (playback);
  test_wait_for (norn_playback_get_planning (playback, NULL, NULL));
  norn_playback_stop_planning (playback);
  test_wait_for (norn_playback_can_plan_again (playback));
  g_assert_cmpuint (length (playback), ==, 1);
  close_playback (playback);
}

static void
test_an_edit_ends_a_stale_search (void)
{
  NornPlayback *playback = open_puzzle ();

  load (playback, test_well, "");
  test_wait_for (standing (playback).plan.length == 6
                 && !norn_playback_get_planning (playback, NULL, NULL));
  close_playback (playback);
  close_playback (open_puzzle ());
}

static char *
list_facts (NornPlayback *playback, const char *search)
{
  static const char *const marks[] = { "", "+", "-" };
  NornQuestFacts *facts = norn_quest_facts_new ();
  GString *text = g_string_new (NULL);

  norn_quest_facts_update (facts, playback, search);
  for (guint i = 0; i < facts->groups->len; i++)
    {
      const GArray *listed = g_array_index (facts->groups, NornQuestFactGroup, i).facts;

      for (guint j = 0; j < listed->len; j++)
        {
          const NornListedFact *fact = &g_array_index (listed, NornListedFact, j);
          g_autofree char *name =
              norn_quest_fact_text (norn_playback_get_compilation (playback)->program, &fact->fact);

          g_string_append_printf (text, "%s%s ", marks[fact->fate], name);
        }
    }
  norn_quest_facts_free (facts);
  return g_strchomp (g_string_free (text, FALSE));
}

static void
test_a_preview_lasts_while_the_playhead_stays (void)
{
  g_autoptr (NornPlayback) playback = open_planned (test_well);

  norn_playback_select_plan_step (playback, 0, 4);
  test_assert_text (list_facts (playback, "WELL"), "+At(well) Path(yard, well) Path(well, yard)");
  test_assert_text (list_facts (playback, "rope"), "-Lies(rope, shed) +Has(rope)");
  load (playback, test_well, "# edited\n");
  test_wait_for (norn_playback_get_selected_plan_step (playback) == 4);

  apply (playback, "Walk(yard, shed)");
  g_assert_cmpuint (norn_playback_get_selected_plan_step (playback), ==, NORN_NONE);
  test_assert_text (list_facts (playback, "at( sh"), "+At(shed) Path(shed, yard) Path(yard, shed)");
}

static void
on_listed (GObject *source, GAsyncResult *result, gpointer out_list)
{
  *(NornMoveList **) out_list = norn_list_moves_finish (result);
}

static NornMoveList *
list_moves (NornPlayback *playback, const char *search)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  NornMoveList *list = NULL;

  norn_list_moves_async (playback, search, cancellable, on_listed, &list);
  test_wait_for (list != NULL);
  return list;
}

static void
test_countless_moves_do_not_hide_the_others (void)
{
  g_autofree char *road = test_long_road (300, TRUE);
  g_autoptr (NornPlayback) playback = open_planned (road);
  g_autoptr (NornMoveList) all = list_moves (playback, ""), some = list_moves (playback, "go s1");

  g_assert_false (all->is_whole);
  g_assert_cmpuint (all->moves->len, ==, NORN_MAX_LISTED_MOVES + 2);
  g_assert_cmpuint (some->moves->len, ==, 1);
  test_assert_text (
      norn_move_text (some->compilation->program, &g_array_index (some->moves, NornMove, 0)),
      "Go(s0, s1)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/quests/step", test_steps_follow_the_plan_and_make_no_needless_branch);
  g_test_add_func ("/quests/play", test_playing_descends_into_subquests_and_ends);
  g_test_add_func ("/quests/init", test_another_start_can_be_undone_and_outlasts_edits);
  g_test_add_func ("/quests/adopt", test_an_adopted_history_can_be_undone);
  g_test_add_func ("/quests/wait", test_a_move_waits_for_the_search_or_is_refused_aloud);
  g_test_add_func ("/quests/stale", test_an_edit_ends_a_stale_search);
  g_test_add_func ("/quests/preview", test_a_preview_lasts_while_the_playhead_stays);
  g_test_add_func ("/quests/moves", test_countless_moves_do_not_hide_the_others);
  return g_test_run ();
}
