/* The selected storyline, and the history as lanes of storylines. They need no display. */
#include <math.h>

#include "app/model/step-changes.h"
#include "app/model/step-text.h"
#include "app/model/storylines.h"
#include "app/model/subject.h"
#include "app/timeline/mark-text.h"
#include "app/timeline/shown-lanes.h"
#include "colonies.h"
#include "compiler/rules/request.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define RANDOM_HISTORIES 12
#define RANDOM_DOINGS 40

typedef struct
{
  NornSession *session;
  NornPlayback *playback;
  NornChronicle *chronicle;
  NornShownLanes *shown;
  guint storyline_changes, selection_changes;
} Desk;

static const NornWorld *
world_of (Desk *self)
{
  return norn_playback_get_world (self->playback);
}

static void
rest (Desk *self)
{
  test_wait_for (!norn_playback_get_playing (self->playback)
                 && norn_playback_get_waiting_step (self->playback) == NULL
                 && !norn_playback_has_proposal (self->playback)
                 && norn_world_is_settled (world_of (self))
                 && !norn_chronicle_is_reading (self->chronicle));
}

static void
load (Desk *self, const char *events, const char *rules)
{
  g_autoptr (NornCompilation) compilation = test_project (events, rules, NULL);

  norn_playback_load (self->playback, compilation);
  test_wait_for (norn_playback_get_compilation (self->playback) == compilation);
  rest (self);
}

static void
count_signal (guint *count)
{
  ++*count;
}

static void
set_up (Desk *self, gconstpointer data)
{
  g_autofree char *path = test_write_project ("empty.json", "{'events': []}");

  self->session = test_session_new (path);
  self->playback = norn_session_get_playback (self->session);
  self->chronicle = norn_session_get_chronicle (self->session);
  self->shown = norn_shown_lanes_new (self->playback, self->chronicle);
  test_wait_for (world_of (self) != NULL);
  load (self, COLONIES (""), COLONIES_RULES);
  g_signal_connect_swapped (self->playback, "storyline-changed", G_CALLBACK (count_signal),
                            &self->storyline_changes);
  g_signal_connect_swapped (self->playback, "selection-changed", G_CALLBACK (count_signal),
                            &self->selection_changes);
}

static void
tear_down (Desk *self, gconstpointer data)
{
  g_object_run_dispose (G_OBJECT (self->session));
  g_object_unref (self->shown);
  g_object_unref (self->session);
}

static void
run (Desk *self, guint32 steps)
{
  norn_playback_run (self->playback, steps);
  rest (self);
}

static void
state (Desk *self, const char *statement)
{
  g_autoptr (NornRequest) request = norn_request_parse (statement, NULL);

  norn_playback_propose (self->playback, request);
  rest (self);
}

static void
play (Desk *self, guint32 event, const char *colony)
{
  norn_playback_apply_play (self->playback, &(NornPlay){ event, { colony } });
  rest (self);
}

static guint32
colony (Desk *self, const char *name)
{
  return norn_world_find_storyline (world_of (self), 1, name);
}

static char *
selected (Desk *self)
{
  return norn_storyline_title (world_of (self), norn_playback_get_storyline (self->playback));
}

/* A line for each lane, with " | " between its columns. */
static char *
draw_lanes (Desk *self)
{
  guint32 branch = norn_world_place (world_of (self)).branch;
  const NornColumns *columns = norn_chronicle_get_columns (self->chronicle, branch);
  GString *text = g_string_new (NULL);

  for (guint lane = 0; lane < norn_shown_lanes_count (self->shown); lane++)
    {
      guint32 storyline = norn_shown_lanes_get (self->shown, lane);

      g_string_append (text, norn_world_storyline (world_of (self), storyline).name);
      for (guint i = 0; i <= norn_columns_last (columns); i++)
        {
          NornColumn column = norn_columns_get (columns, i);
          NornMarkRun cell = norn_marks_get (norn_chronicle_get_marks (self->chronicle), storyline,
                                             column.first, column.last);

          g_string_append (text, " |");
          for (guint j = 0; j < cell.count; j++)
            {
              g_autofree char *title = norn_mark_title (cell.at[j], world_of (self), branch);

              g_string_append_printf (text, "%s %s", j > 0 ? "," : "", title);
            }
        }
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
test_the_storyline_is_kept_by_name (Desk *self, gconstpointer data)
{
  test_assert_text (selected (self), "Main");
  norn_playback_set_storyline (self->playback, colony (self, "Vega"));
  norn_playback_set_storyline (self->playback, colony (self, "Vega"));
  g_assert_cmpuint (self->storyline_changes, ==, 1);

  load (self, COLONIES (""), "colony(Ara). colony(Tau). colony(Vega). site(Sol).");
  test_assert_text (selected (self), "Vega");
  load (self, COLONIES (""), "colony(Tau). colony(Veg). site(Sol).");
  test_assert_text (selected (self), "Tau");
  load (self, "{'events': [{'name': 'Alone'}]}", NULL);
  g_assert_cmpuint (norn_playback_get_storyline (self->playback), ==, NORN_MAIN);
  g_assert_cmpuint (norn_shown_lanes_count (self->shown), ==, 0);
  load (self, COLONIES (""), COLONIES_RULES);
  test_assert_text (selected (self), "Vega");
}

static void
test_a_selection_has_a_fitting_storyline (Desk *self, gconstpointer data)
{
  g_autoptr (NornSubject) subject = NULL;

  norn_playback_select_event (self->playback, GROW);
  test_assert_text (selected (self), "Tau");
  norn_playback_set_storyline (self->playback, colony (self, "Vega"));
  g_assert_cmpuint (self->selection_changes, ==, 1);
  subject = norn_subject_new (self->playback);
  g_assert_cmpuint (norn_subject_find_storyline (subject, world_of (self)), ==,
                    colony (self, "Vega"));

  norn_playback_select_label (self->playback, "year", NULL);
  g_assert_cmpuint (norn_playback_get_storyline_of_selection (self->playback), ==, NORN_MAIN);
  test_assert_text (selected (self), "Vega");
  norn_playback_select_label (self->playback, "size", "camp");
  g_assert_cmpuint (norn_playback_get_storyline_of_selection (self->playback), ==,
                    colony (self, "Vega"));

  norn_playback_select_event (self->playback, COMET);
  test_assert_text (selected (self), "Main");
  norn_playback_select_event (self->playback, FALL);
  test_assert_text (selected (self), "Vega");

  run (self, 2);
  norn_playback_select_occurrence (self->playback, (NornPlace){ 0, 2 }, 1);
  g_assert_cmpuint (norn_playback_get_selected_event (self->playback), ==, CHARTER);
  test_assert_text (selected (self), "Tau");
  norn_subject_select (subject, self->playback);
  test_assert_text (selected (self), "Vega");
}

static void
test_a_play_is_selected_with_its_arguments (Desk *self, gconstpointer data)
{
  NornPlay found;

  play (self, FOUND, "Sol");
  norn_playback_select_occurrence (self->playback, (NornPlace){ 0, 1 }, 0);
  load (self, COLONIES (", {'name': 'Idle'}"), COLONIES_RULES);
  g_assert_true (norn_playback_get_selected_play (self->playback, &found));
  g_assert_cmpuint (found.event, ==, FOUND);
  g_assert_cmpstr (found.arguments[0], ==, "Sol");
  norn_playback_select_event (self->playback, FOUND);
  g_assert_false (norn_playback_get_selected_play (self->playback, &found));
}

static void
test_a_round_is_a_column (Desk *self, gconstpointer data)
{
  run (self, 4);
  play (self, FOUND, "Sol");
  play (self, FEED, "Tau");
  run (self, 4);
  state (self, "~colony(Sol).");
  run (self, 2);
  test_assert_text (draw_lanes (self),
                    " | | Comet | Found(Sol) | Feed(Tau) | Withdraw colony(Sol)\n"
                    "Sol | | | Begins | Grow, Charter | Pauses\n"
                    "Tau | Begins | Grow, Charter | | Feed(Tau), Boom <b> | Feast\n"
                    "Vega | Begins | Grow, Charter | | Boom <b> | Fall, Ends\n");
  test_assert_text (norn_describe_cell (self->session, colony (self, "Tau"), 1),
                    "Tau, year 10\nStep 2: Grow (Tau)\nc = Tau\n+ size: town (Tau)\n"
                    "− size: camp (Tau)\nSets off: Charter (Tau)\nSet off in step 2: Charter");
  test_assert_text (norn_describe_storyline (self->session, colony (self, "Sol")),
                    "Sol\nBegins at step 5\nPauses at step 11");
  test_assert_text (norn_step_changes_text (world_of (self), (NornPlace){ 0, 4 }, 8),
                    "year: 10 → 11");
  g_assert_false (norn_step_ends_history (world_of (self), (NornPlace){ 0, 13 }));

  norn_playback_seek (self->playback, (NornPlace){ 0, 4 });
  play (self, FEED, "Vega");
  test_assert_text (draw_lanes (self), " | | Comet | Feed(Vega)\n"
                                       "Tau | Begins | Grow, Charter |\n"
                                       "Vega | Begins | Grow, Charter | Feed(Vega)\n");
}

static void
test_the_filter_is_kept_by_name (Desk *self, gconstpointer data)
{
  g_autoptr (GArray) found = norn_list_storylines (world_of (self), "eG");

  run (self, 7);
  norn_shown_lanes_choose (self->shown, (const guint32 *) found->data, found->len, TRUE);
  test_assert_text (draw_lanes (self), "Vega | Begins | Grow, Charter | Boom <b> |\n");
  g_assert_cmpuint (norn_shown_lanes_find_step (self->shown, 3, TRUE), ==, 6);
  g_assert_cmpuint (norn_shown_lanes_find_step (self->shown, 6, TRUE), ==, 7);
  g_assert_cmpuint (norn_shown_lanes_find_step (self->shown, 6, FALSE), ==, 3);

  load (self, COLONIES (""), "colony(Ara). " COLONIES_RULES);
  g_assert_cmpuint (norn_shown_lanes_count (self->shown), ==, 1);
  g_assert_cmpuint (norn_shown_lanes_get (self->shown, 0), ==, colony (self, "Vega"));
  norn_shown_lanes_clear_filter (self->shown);
  g_assert_cmpuint (norn_shown_lanes_count (self->shown), ==, 4);
}

static void
test_rulesets_that_share_a_tag_have_only_their_own_storylines (Desk *self, gconstpointer data)
{
  g_autoptr (GArray) all = NULL;

  load (self,
        COLONIES ("") "\n== home.json\n{'each': 'home(c)', 'events': ["
                      "{'name': 'Settle', 'effects': {'size': 'huge'}}]}",
        COLONIES_RULES " home(Ara).");
  all = norn_list_storylines (world_of (self), "");
  g_assert_cmpuint (all->len, ==, 4);
  run (self, 2);
  test_assert_text (norn_step_changes_text (world_of (self), (NornPlace){ 0, 2 }, 8),
                    "+ size: huge (Ara)");
  state (self, "barn(Ara, Full).");
  g_assert_cmpuint (norn_marks_get (norn_chronicle_get_marks (self->chronicle),
                                    norn_world_find_storyline (world_of (self), 2, "Ara"), 3, 3)
                        .count,
                    ==, 1);
}

/* ---- Against a plain reading of the history ---- */

static gint64
plain_rank (const NornWorld *world, NornStepInfo step)
{
  guint32 rank = 0;

  while (norn_world_storyline_at (world, rank) != step.storyline)
    rank++;
  return step.kind == NORN_STEP_TICK ? -1 : (gint64) rank;
}

static void
check_columns (const NornColumns *columns, const NornWorld *world, guint32 branch)
{
  guint32 length = norn_world_branch (world, branch).length;
  gint64 before = G_MAXINT64;
  guint column = 0;

  g_assert_cmpuint (norn_columns_length (columns), ==, length);
  for (guint32 step = 1; step <= length; step++)
    {
      gint64 rank = plain_rank (world, norn_world_step_info (world, (NornPlace){ branch, step }));
      double middle = norn_columns_position (columns, step - 0.5);

      column += rank <= before;
      before = rank;
      g_assert_cmpuint (norn_columns_find (columns, step), ==, column);
      g_assert_cmpfloat (ceil (middle), ==, column);
      g_assert_cmpfloat (ceil (norn_columns_step_at (columns, middle)), ==, step);
    }
  g_assert_cmpuint (norn_columns_last (columns), ==, column);
}

/* How many marks of each kind a step must have, by what a seek to it shows. */
static void
expect_marks (const NornWorld *world, guint32 storyline, NornStorylineInfo before, guint *counts)
{
  NornPlace place = norn_world_place (world);
  NornStorylineInfo after = norn_world_storyline (world, storyline);

  if (place.step > 0 && norn_world_step_info (world, place).kind != NORN_STEP_TICK)
    counts[NORN_MARK_STEP] = norn_world_step_info (world, place).storyline == storyline;
  for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
    {
      NornOccurrence occurrence = norn_world_occurrence (world, place, i);

      counts[NORN_MARK_AUTO] += occurrence.storyline == storyline && occurrence.event == CHARTER;
    }
  if (storyline == NORN_MAIN || before.has_ended)
    return;
  counts[NORN_MARK_BEGINS] = after.has_begun && !before.has_begun;
  counts[NORN_MARK_RESUMES] = before.has_begun && after.is_active && !before.is_active;
  counts[NORN_MARK_PAUSES] = before.is_active && !after.is_active;
  counts[NORN_MARK_ENDS] = after.has_ended;
}

static void
check_marks (const NornMarks *marks, NornWorld *world, guint32 storyline)
{
  NornPlace place = { norn_world_place (world).branch, 0 };
  NornStorylineInfo before = { 0 };

  for (; place.step <= norn_world_branch (world, place.branch).length; place.step++)
    {
      NornMarkRun found = norn_marks_get (marks, storyline, place.step, place.step);
      guint expected[NORN_MARK_TOUCHED + 1] = { 0 }, counts[NORN_MARK_TOUCHED + 1] = { 0 };

      norn_world_seek (world, place);
      expect_marks (world, storyline, before, expected);
      before = norn_world_storyline (world, storyline);
      for (guint i = 0; i < found.count; i++)
        counts[found.at[i].kind]++;
      for (guint kind = 0; kind < NORN_MARK_TOUCHED; kind++)
        g_assert_cmpuint (counts[kind], ==, expected[kind]);
    }
}

static void
check_chronicle (Desk *self)
{
  g_autoptr (NornHeldWorld) copy =
      norn_held_world_copy (norn_playback_get_held_world (self->playback));

  for (guint32 branch = 0; branch < norn_world_count_branches (copy->world); branch++)
    check_columns (norn_chronicle_get_columns (self->chronicle, branch), copy->world, branch);
  for (guint32 storyline = 0; storyline < norn_world_count_storylines (copy->world); storyline++)
    check_marks (norn_chronicle_get_marks (self->chronicle), copy->world, storyline);
}

static void
do_something (Desk *self, GRand *random)
{
  static const char *const names[] = { "Ara", "Sol", "Tau", "Vega", "Zed" };
  const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
  guint32 branch = g_rand_int (random) % norn_world_count_branches (world_of (self));
  guint32 step = g_rand_int (random) % (norn_world_branch (world_of (self), branch).length + 1);
  int doing = g_rand_int_range (random, 0, 12);
  g_autofree char *statement = g_strdup_printf ("%scolony(%s).", doing == 0 ? "~" : "", name);

  if (doing < 3)
    state (self, statement);
  else if (doing == 3)
    play (self, FEED, name);
  else if (doing < 6)
    norn_playback_seek (self->playback, (NornPlace){ branch, step });
  else if (doing == 6)
    norn_playback_drop_branch (self->playback, branch);
  else if (doing == 7)
    load (self, step % 2 == 0 ? COLONIES ("") : COLONIES (", {'name': 'Idle'}"), COLONIES_RULES);
  else
    run (self, g_rand_int_range (random, 1, 8));
  rest (self);
}

static void
test_the_chronicle_agrees_with_seeking (Desk *self, gconstpointer data)
{
  for (guint32 seed = 0; seed < RANDOM_HISTORIES; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);

      norn_playback_restart (self->playback);
      rest (self);
      for (guint i = 0; i < RANDOM_DOINGS; i++)
        {
          do_something (self, random);
          check_chronicle (self);
        }
    }
}

static void
test_a_long_history_is_read_in_parts (Desk *self, gconstpointer data)
{
  load (self, COLONIES (", {'name': 'Idle', 'weight': 20}"), COLONIES_RULES);
  run (self, 60000);
  load (self, COLONIES (", {'name': 'Rest', 'weight': 20}"), COLONIES_RULES);
  g_assert_cmpuint (norn_world_place (world_of (self)).step, ==, 60000);
  check_columns (norn_chronicle_get_columns (self->chronicle, 0), world_of (self), 0);
  g_assert_cmpuint (
      norn_marks_get (norn_chronicle_get_marks (self->chronicle), colony (self, "Tau"), 1, 60000)
          .count,
      ==, 20000);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*run) (Desk *, gconstpointer);
  } tests[] = {
    { "/storylines/the-storyline-is-kept-by-name", test_the_storyline_is_kept_by_name },
    { "/storylines/a-selection-has-a-fitting-storyline", test_a_selection_has_a_fitting_storyline },
    { "/storylines/a-play-is-selected-with-its-arguments",
      test_a_play_is_selected_with_its_arguments },
    { "/storylines/a-round-is-a-column", test_a_round_is_a_column },
    { "/storylines/the-filter-is-kept-by-name", test_the_filter_is_kept_by_name },
    { "/storylines/shared-tags", test_rulesets_that_share_a_tag_have_only_their_own_storylines },
    { "/storylines/the-chronicle-agrees-with-seeking", test_the_chronicle_agrees_with_seeking },
    { "/storylines/a-long-history-is-read-in-parts", test_a_long_history_is_read_in_parts },
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Desk, NULL, set_up, tests[i].run, tear_down);
  return g_test_run ();
}
