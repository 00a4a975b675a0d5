/* Bands, comparisons, simulations and the console's moves, below the widgets. */
#include "app/console/completion.h"
#include "app/console/console.h"
#include "app/model/quest-news.h"
#include "app/timeline/lanes-text.h"
#include "app/timeline/quest-surplus.h"
#include "app/timeline/tracks.h"
#include "compiler/quests/lookup.h"
#include "errand.h"
#include "support/scratch.h"
#include "support/stories.h"
#include "support/worlds.h"

#define RANDOM_HISTORIES 30
#define RANDOM_MOVES 40
#define PLACES 4

typedef struct
{
  NornSession *session;
  NornPlayback *playback;
  NornSimulator *simulator;
  NornConsole *console;
  GString *printed;
} Desk;

static void
print (gpointer printed, const NornPrinted *line)
{
  const char *mark = line->kind == NORN_PRINT_CAME    ? "+"
                     : line->kind == NORN_PRINT_WENT  ? "-"
                     : line->kind == NORN_PRINT_ERROR ? "error: "
                                                      : "";

  if (line->kind != NORN_PRINT_INPUT)
    g_string_append_printf (printed, "%s%s%s", ((GString *) printed)->len > 0 ? " | " : "", mark,
                            line->text);
}

static const NornWorld *
world_of (const Desk *self)
{
  return norn_playback_get_world (self->playback);
}

static void
open_desk (Desk *self, const char *path)
{
  self->session = test_session_new (path);
  self->playback = norn_session_get_playback (self->session);
  self->simulator = norn_session_get_simulator (self->session);
  self->printed = g_string_new (NULL);
  self->console = norn_console_new (self->session, (NornTranscript){ print, self->printed });
  test_wait_for (norn_session_has_caught_up (self->session));
  g_assert_cmpuint (norn_session_get_compilation (self->session)->errors, ==, 0);
}

static void
set_up (Desk *self, gconstpointer data)
{
  g_autofree char *path = write_errand ("errand");

  open_desk (self, path);
  test_wait_for (norn_world_is_planned (world_of (self)));
}

static void
set_up_endless_search (Desk *self, gconstpointer data)
{
  g_autofree char *text = test_unsolvable_puzzle (), *path = test_write ("puzzle.quest", text, -1);

  open_desk (self, path);
}

static void
tear_down (Desk *self, gconstpointer data)
{
  g_string_free (self->printed, TRUE);
  g_object_unref (self->console);
  g_object_run_dispose (G_OBJECT (self->session));
  g_object_unref (self->session);
}

static const char *
enter (Desk *self, const char *line)
{
  g_string_truncate (self->printed, 0);
  norn_console_submit (self->console, line);
  test_wait_for (!norn_console_is_busy (self->console) && norn_world_is_planned (world_of (self)));
  return self->printed->str;
}

static void
simulate (Desk *self)
{
  guint revision = norn_playback_get_revision (self->playback);

  norn_simulator_start (self->simulator);
  test_wait_for (norn_playback_get_revision (self->playback) != revision);
}

static gboolean
has_lanes (Desk *self, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 branch = 0; branch < norn_world_count_branches (world_of (self)); branch++)
    {
      g_autofree char *name = norn_simulator_name_branch (self->simulator, branch);

      g_string_append_printf (text, "%s%s", branch > 0 ? ", " : "", name);
    }
  return g_str_equal (text->str, expected);
}

/* Legal moves at random places, so that the history branches. */
static NornWorld *
play_at_random (const NornProgram *program, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  NornWorld *world;

  g_assert_cmpint (norn_world_new (program, &(NornWorldConfig){ 0 }, &world), ==, NORN_OK);
  for (guint made = 0; norn_world_plan (world, NORN_UNLIMITED) == NORN_OK && made < RANDOM_MOVES;)
    {
      NornPlace place = norn_world_place (world);
      NornMove move = { g_rand_int_range (random, 1, (gint32) program->questbook.actions.count),
                        { g_rand_int_range (random, 0, PLACES),
                          g_rand_int_range (random, 0, PLACES) } };

      if (g_rand_int_range (random, 0, 60) == 0)
        norn_world_seek (world, (NornPlace){ place.branch, place.step / 2 });
      made += norn_world_move (world, &move) == NORN_OK;
    }
  return world;
}

static char *
write_plan (const NornWorld *world, guint32 quest)
{
  NornPlan plan = norn_world_standing (world, quest).plan;
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < plan.length; i++)
    {
      NornMove move = norn_world_plan_move (world, plan, i);
      g_autofree char *written = norn_move_text (norn_world_program (world), &move);

      g_string_append_printf (text, " %s", written);
    }
  return g_string_free (text, FALSE);
}

/* Returns how many replans it saw. */
static guint
check_track (NornWorld *world, guint32 branch, guint32 quest, const NornTrack *track)
{
  g_autofree char *old_plan = g_strdup ("");
  NornStanding old = { NORN_QUEST_INACTIVE };
  guint replans = 0;

  for (guint32 step = 0; step <= norn_world_branch (world, branch).length; step++)
    {
      const NornStretch *stretch = track != NULL ? norn_track_at (track, step) : NULL;
      NornStanding shown = stretch != NULL ? stretch->news.after : (NornStanding){ 0 }, standing;
      g_autofree char *earlier = old_plan;
      gboolean differs;

      norn_world_seek (world, (NornPlace){ branch, step });
      standing = norn_world_standing (world, quest);
      old_plan = write_plan (world, quest);
      differs = standing.status != old.status || standing.goal != old.goal;
      g_assert_cmpint (shown.status, ==, standing.status);
      g_assert_cmpuint (shown.goal, ==, standing.goal);
      g_assert_cmpint (stretch != NULL && stretch->first == step, ==,
                       differs || !g_str_has_suffix (earlier, old_plan));
      if (stretch != NULL && stretch->first == step)
        {
          g_assert_cmpint (norn_news_is_replan (&stretch->news), ==, !differs);
          replans += !differs;
        }
      old = standing;
    }
  return replans;
}

static void
test_tracks_agree_with_seeking (void)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text ("errand.quest", ERRAND);
  guint replans = 0;

  for (guint32 seed = 0; seed < RANDOM_HISTORIES; seed++)
    {
      g_autoptr (NornWorld) world = play_at_random (compilation->program, seed);

      for (guint32 branch = 0; branch < norn_world_count_branches (world); branch++)
        {
          g_autoptr (GArray) tracks = norn_tracks_new (world, branch);
          const NornTrack *by_quest[3] = { NULL };

          for (guint i = 0; i < tracks->len; i++)
            by_quest[g_array_index (tracks, NornTrack, i).quest] =
                &g_array_index (tracks, NornTrack, i);
          /* The subquest is declared first, but listed under its parent. */
          g_assert_cmpuint (g_array_index (tracks, NornTrack, 1).quest, ==, 0);
          g_assert_cmpuint (g_array_index (tracks, NornTrack, 1).depth, ==, 1);
          for (guint32 quest = 0; quest < G_N_ELEMENTS (by_quest); quest++)
            replans += check_track (world, branch, quest, by_quest[quest]);
        }
    }
  g_assert_cmpuint (replans, >, 0);
}

static gboolean
holds_at (NornWorld *world, NornPlace place, const NornQuestFact *fact)
{
  norn_world_seek (world, place);
  return norn_world_has_quest_fact (world, fact);
}

static void
check_surplus (NornWorld *world, NornPlace end, NornPlace other)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GPtrArray) lines = norn_list_quest_surplus (world, end, other);

  for (guint32 i = 0; i < program->questbook.relations.count * PLACES * PLACES; i++)
    {
      NornQuestFact fact = { i / PLACES / PLACES, { i / PLACES % PLACES, i % PLACES } };
      g_autofree char *text = norn_quest_fact_text (program, &fact);
      gboolean is_surplus = holds_at (world, end, &fact) && !holds_at (world, other, &fact);

      g_assert_cmpint (g_ptr_array_find_with_equal_func (lines, text, g_str_equal, NULL), ==,
                       is_surplus);
    }
}

static void
test_surplus_agrees_with_seeking (void)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text ("errand.quest", ERRAND);

  for (guint32 seed = 0; seed < RANDOM_HISTORIES; seed++)
    {
      g_autoptr (NornWorld) world = play_at_random (compilation->program, seed);
      guint32 count = norn_world_count_branches (world);

      for (guint32 i = 0; i < count * count; i++)
        check_surplus (world, (NornPlace){ i / count, norn_world_branch (world, i / count).length },
                       (NornPlace){ i % count, norn_world_branch (world, i % count).length });
    }
}

static void
test_the_console_moves (Desk *desk, gconstpointer data)
{
  g_assert_cmpstr (enter (desk, "Climb"), ==,
                   "Climb: reachable | Walk(home, ford) | Walk(ford, tower)");
  g_assert_cmpstr (enter (desk, "Walk(home, ford)"), ==,
                   "Step 1: 1 fact came, 1 went | +At(ford) | -At(home)");
  g_assert_cmpstr (
      enter (desk, "[w] walk(Ford, Mill)"), ==,
      "Step 2: 1 fact came, 1 went | +At(mill) | -At(ford) | Climb: replanned, 2 steps | Hide: reachable, goal 1 of 2");
  test_assert_text (
      norn_describe_step (desk->session, (NornPlace){ 0, 2 }),
      "Step 2: Walk(ford, mill)\n+ At(mill)\n− At(ford)\nClimb: replanned, 2 steps\nHide: reachable, goal 1 of 2");
  g_assert_cmpstr (enter (desk, "At(mill)"), ==, "Holds");
  g_assert_cmpstr (enter (desk, "At(home)"), ==, "Fails");
}

static void
test_the_console_refuses_and_explains (Desk *desk, gconstpointer data)
{
  g_auto (GStrv) capitals = norn_complete_word (world_of (desk), "Wa");
  g_auto (GStrv) objects = norn_complete_word (world_of (desk), "to");
  NornQuestFact fact;
  NornMove move;

  g_assert_true (g_pattern_match_simple ("error: *Walk(ford, mill)* | *at(Ford)*",
                                         enter (desk, "Walk(ford, mill)")));
  g_assert_true (g_pattern_match_simple ("error: *“Wakl”*Walk*", enter (desk, "Wakl(home, ford)")));
  g_assert_cmpstr (enter (desk, "Walk(home)"), ==, "error: Walk takes 2 objects, not 1.");
  g_assert_cmpuint (norn_world_branch (world_of (desk), 0).length, ==, 0);

  enter (desk, "why Warn");
  g_assert_cmpuint (norn_playback_get_selected_quest (desk->playback), ==, 1);
  enter (desk, "why Ring(tower)");
  g_assert_true (norn_playback_get_selected_move (desk->playback, &move));
  enter (desk, "why Rung(tower)");
  g_assert_true (norn_playback_get_selected_quest_fact (desk->playback, &fact));

  g_assert_cmpstrv (capitals, ((const char *[]){ "Walk", "Warn", "Was", NULL }));
  g_assert_cmpstrv (objects, ((const char *[]){ "tower", NULL }));
}

static void
test_marks_last_while_they_are_true (Desk *desk, gconstpointer data)
{
  guint32 flood;

  enter (desk, "Ring(home)");
  simulate (desk);
  g_assert_true (has_lanes (desk, "main, STRAY, FLOOD"));
  test_assert_text (norn_simulator_summarize (desk->simulator), "1 of 3 timelines failed");
  flood = norn_world_place (world_of (desk)).branch;
  g_assert_cmpuint (flood, ==, 2);
  g_assert_nonnull (norn_simulator_find_failure (desk->simulator, (NornPlace){ flood, 2 }));
  g_assert_null (norn_simulator_find_failure (desk->simulator, (NornPlace){ 1, 2 }));

  norn_playback_drop_branch (desk->playback, 1);
  g_assert_true (has_lanes (desk, "main, FLOOD"));
  g_assert_nonnull (norn_simulator_find_failure (desk->simulator, (NornPlace){ 1, 2 }));
  norn_playback_restore (desk->playback);
  test_wait_for (has_lanes (desk, "main, STRAY, FLOOD"));

  /* As many steps as the first timeline has, but other ones. */
  norn_playback_restart (desk->playback);
  for (guint i = 0; i < 3; i++)
    enter (desk, "Ring(home)");
  g_assert_true (has_lanes (desk, "Branch 1"));
  simulate (desk);
  norn_playback_restore (desk->playback);
  test_wait_for (has_lanes (desk, "Branch 1"));
}

static void
test_an_edit_outdates_a_simulation (Desk *desk, gconstpointer data)
{
  simulate (desk);
  g_free (test_write_project ("errand/parts/errand.quest", ERRAND "object cave : Place\n"));
  test_wait_for (norn_simulator_is_stale (desk->simulator));
  g_assert_true (has_lanes (desk, "Branch 1, Branch 2, Branch 3"));
  g_assert_null (norn_simulator_find_failure (desk->simulator, (NornPlace){ 2, 2 }));
}

static void
test_a_stopped_run_changes_nothing (Desk *desk, gconstpointer data)
{
  norn_simulator_start (desk->simulator);
  norn_simulator_stop (desk->simulator);
  g_assert_null (norn_simulator_get_progress (desk->simulator));
  /* A run holds the simulator until its worker is done. */
  test_wait_for (G_OBJECT (desk->simulator)->ref_count == 1);
  g_assert_null (norn_simulator_get_timelines (desk->simulator));
  g_assert_true (has_lanes (desk, "Branch 1"));
}

static void
test_an_edit_drops_a_run (Desk *desk, gconstpointer data)
{
  g_autofree char *progress = NULL;

  norn_simulator_start (desk->simulator);
  g_assert_nonnull (progress = norn_simulator_get_progress (desk->simulator));
  g_free (test_write ("puzzle.quest", ERRAND, -1));
  test_wait_for (G_OBJECT (desk->simulator)->ref_count == 1);
  g_assert_null (norn_simulator_get_progress (desk->simulator));
  g_assert_null (norn_simulator_get_timelines (desk->simulator));
}

static void
test_a_move_waits_in_the_console (Desk *desk, gconstpointer data)
{
  const char *move = "Slide(t14, c14, c15)";

  norn_console_submit (desk->console, move);
  test_wait_for (desk->printed->len > 0);
  g_assert_true (norn_console_is_busy (desk->console));
  norn_console_stop (desk->console);
  g_assert_cmpstr (
      desk->printed->str, ==,
      "The move waits until the quests are planned. | error: Slide(t14, c14, c15) was not applied.");

  g_string_truncate (desk->printed, 0);
  norn_console_submit (desk->console, move);
  test_wait_for (desk->printed->len > 0);
  norn_playback_stop_planning (desk->playback);
  test_wait_for (!norn_console_is_busy (desk->console));
  g_assert_true (g_pattern_match_simple ("The move waits * | Step 1: *", desk->printed->str));
}

static void
add_test (const char *name, void (*test) (Desk *, gconstpointer))
{
  g_test_add (name, Desk, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/quest-history/tracks-agree-with-seeking", test_tracks_agree_with_seeking);
  g_test_add_func ("/quest-history/surplus-agrees-with-seeking", test_surplus_agrees_with_seeking);
  add_test ("/quest-history/the-console-moves", test_the_console_moves);
  add_test ("/quest-history/the-console-refuses-and-explains",
            test_the_console_refuses_and_explains);
  add_test ("/quest-history/marks-last-while-they-are-true", test_marks_last_while_they_are_true);
  add_test ("/quest-history/an-edit-outdates-a-simulation", test_an_edit_outdates_a_simulation);
  add_test ("/quest-history/a-stopped-run-changes-nothing", test_a_stopped_run_changes_nothing);
  g_test_add ("/quest-history/an-edit-drops-a-run", Desk, NULL, set_up_endless_search,
              test_an_edit_drops_a_run, tear_down);
  g_test_add ("/quest-history/a-move-waits-in-the-console", Desk, NULL, set_up_endless_search,
              test_a_move_waits_in_the_console, tear_down);
  return g_test_run ();
}
