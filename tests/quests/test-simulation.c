#include "analysis/plans/simulation.h"
#include "play.h"
#include "support/scratch.h"

#define ONE_WORLD "worlds:; w\nprojects:; [w] a.quest\ninit:; [w] Init()\n"

static NornSimulation *
simulate (const char *quests, const char *script, NornCompilation **out_compilation, GError **error)
{
  g_autofree char *source = test_quest_source (quests), *path = NULL;
  g_autoptr (GString) text = g_string_new (script);

  g_string_replace (g_string_prepend (text, "version 1 0\nscript test\n"), ";", "\n   ", 0);
  g_free (test_write ("a.quest", source, -1));
  path = test_write ("test.qsf", text->str, -1);
  *out_compilation = test_load (path);
  return norn_simulate (*out_compilation, &(NornWorldConfig){ 0 }, NULL, NULL, NULL, error);
}

/* A line a timeline: its name, its number of steps, what it printed and any failure. */
static char *
summarize (const char *quests, const char *script)
{
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornSimulation) simulation = simulate (quests, script, &compilation, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < simulation->timelines->len; i++)
    {
      const NornSimulatedTimeline *timeline =
          &g_array_index (simulation->timelines, NornSimulatedTimeline, i);

      g_string_append_printf (text, "%s %u", timeline->name, timeline->end.step);
      for (guint line = 0; line < timeline->printed->len; line++)
        g_string_append_printf (text, " %s@%u",
                                g_array_index (timeline->printed, NornRemark, line).text,
                                g_array_index (timeline->printed, NornRemark, line).step);
      if (timeline->failure.text != NULL)
        g_string_append_printf (text, " ! %s@%u", timeline->failure.text, timeline->failure.step);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
test_handlers_fire_once_or_always (void)
{
  test_assert_text (summarize (PLAY_VALLEY PLAY_ERRANDS,
                               ONE_WORLD "onNewQuestStatus [w] GetKey DONE:\nACT A:; pause key\n"
                                         "onNewSubQuest [w] GetCoin Errands 0:\nACT A:; print sub\n"
                                         "onNewMainQuest [w] Errands:\nACT A:; print main\n"
                                         "onPre [w] Walk(ford, home):\nALWAYS A:; print ford\n"
                                         "onPre [w] Walk(ford, mill):\nACT A:; print once\n"
                                         "onAction [w] Walk(ford, mill):\nACT A:; print walk\n"
                                         "onInit:\nACT A:; print init\n"),
                    "main 5 init@0 main@0 ford@1 once@1 walk@2 key@3 sub@3 ford@4\n");
}

static void
test_splits_combine (void)
{
  test_assert_text (
      summarize (PLAY_VALLEY PLAY_FETCH,
                 ONE_WORLD "onAction [w] Walk(home, ford):\nSPLIT RAIN:; push [w] Rain()\n"
                           "SPLIT THIEF:; expect UNREACHABLE [w] Fetch; push [w] Steal(key, mill)\n"
                           "onAction [w] Take(key, mill):\nSPLIT STORM:; push [w] Rain()\n"
                           "onNewQuestStatus [w] Fetch DONE:\nACT_IF RAIN:; print wet\n"),
      "main 5\n"
      "RAIN 6 wet@6\n"
      "THIEF 2\n"
      "STORM 6\n"
      "RAIN + STORM 4 ! Rain() cannot be applied: raining() holds, but must not@4\n");
}

static void
test_each_way_to_fail (void)
{
  test_assert_text (
      summarize (PLAY_VALLEY PLAY_ERRANDS, ONE_WORLD
                 "onInit:\nSPLIT EXIT:; exit enough; print unseen\n"
                 "SPLIT LOST:; push [w] Steal(key, mill)\n"
                 "SPLIT WON:; expect UNREACHABLE [w] GetKey\n"
                 "SPLIT STALL:; expect UNREACHABLE [w] GetKey; push [w] Steal(key, mill)\n"
                 "SPLIT GOAL:; expect GOAL_CHANGE [w] Errands _ _\n"
                 "SPLIT SUB:; expect SUBQUEST [w] GetCoin Errands _\n"),
      "main 5\n"
      "EXIT 0 ! The script exits: enough@0\n"
      "LOST 1 ! GetKey is unreachable, which was not expected@1\n"
      "WON 5 ! GetKey is done, but was expected to be unreachable@3\n"
      "STALL 1 ! Errands stalls at Obtain(key), for which no subquest has a move@1\n"
      "GOAL 5 ! Errands did not change its goal as expected@5\n"
      "SUB 5\n");
}

/* At the ford, the main quest's own plan is to walk home again. */
static void
test_a_subquest_is_played_to_its_end (void)
{
  test_assert_text (
      summarize (
          PLAY_VALLEY "action N/A SendFor:; t : Thing; pre At(home); rem; add Has(t)\n" PLAY_QUEST (
              "quest GetKey:; preconditions:",
              "goal:; Has(key)") "main_quest Q:; preconditions:; goal:; Has(key); At(home); actions:; Walk; SendFor; objects:; Place; Thing; subquests:; GetKey\n",
          ONE_WORLD),
      "main 5\n");
}

static void
test_worlds_share_no_facts (void)
{
  test_assert_text (
      summarize (
          PLAY_VALLEY PLAY_FETCH,
          "worlds:; w; v\nprojects:; [w] a.quest; [v] a.quest\ninit:; [w] Init(); [v] Init()\n"
          "onAction [w] Take(key, mill):\nSPLIT THIEF:; push [v] Steal(key, mill)\n"),
      "main 10\nTHIEF 6 ! [v] Fetch is unreachable, which was not expected@4\n");
}

static void
test_an_endless_script_is_stopped (void)
{
  test_assert_text (
      summarize (PLAY_VALLEY PLAY_FETCH,
                 ONE_WORLD "onInit:\nACT A:; push [w] Pave(pit, pit)\n"
                           "onAction [w] Pave(pit, pit):\nALWAYS B:; push [w] Pave(pit, pit)\n"),
      "main 100000 ! It has not ended after 100000 moves@100000\n");
}

static void
test_too_many_timelines_are_refused (void)
{
  g_autoptr (GString) script = g_string_new (ONE_WORLD);
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (script, "onInit:\nSPLIT S%u:; print x\n", i);
  g_assert_null (simulate (PLAY_VALLEY PLAY_FETCH, script->str, &compilation, &error));
  g_assert_cmpstr (error->message, ==,
                   "The script's splits make more than 10000 timelines. Leave some out.");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/simulation/handlers-fire-once-or-always", test_handlers_fire_once_or_always);
  g_test_add_func ("/simulation/splits-combine", test_splits_combine);
  g_test_add_func ("/simulation/each-way-to-fail", test_each_way_to_fail);
  g_test_add_func ("/simulation/worlds-share-no-facts", test_worlds_share_no_facts);
  g_test_add_func ("/simulation/an-endless-script-is-stopped", test_an_endless_script_is_stopped);
  g_test_add_func ("/simulation/too-many-timelines-are-refused",
                   test_too_many_timelines_are_refused);
  g_test_add_func ("/simulation/a-subquest-is-played-to-its-end",
                   test_a_subquest_is_played_to_its_end);
  return g_test_run ();
}
