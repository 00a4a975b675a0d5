/* Playing a world of events, rules and quests, below the widgets. */
#include <string.h>

#include "app/console/completion.h"
#include "app/console/console.h"
#include "app/inspector/why-tree.h"
#include "app/inspector/world-lines.h"
#include "app/model/hand-edit.h"
#include "app/model/live-series.h"
#include "app/model/quest-news.h"
#include "app/model/question.h"
#include "app/model/step-text.h"
#include "app/timeline/lanes-text.h"
#include "app/timeline/tracks.h"
#include "runtime/ties/overlap.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/worlds.h"

static const char *const files[][2] = {
  { "norn.json", "{'seed': 7}" },
  { "events.json",
    "{'starting_state': {'sky': 'calm'}, 'variables': {'gold': 10}, 'events': [\n"
    "{'name': 'Storm', 'preconditions': {'sky': 'calm'}, 'effects': {'sky': 'high wind'}},\n"
    "{'name': 'Lull', 'preconditions': {'sky': 'high wind'}, 'effects': {'sky': 'calm'}},\n"
    "{'name': 'Trade', 'when': 'at(place)', 'roll': {'gain': '2'}, 'do': ['+paid(place)'],\n"
    " 'effects': {'gold': '+= gain'}, 'outcomes': [{'name': 'Fair'}]},\n"
    "{'name': 'Gamble', 'effects': {'gold': '+= 1d3 - 2'}},\n"
    "{'name': 'Mourn', 'preconditions': {'mood': 'grim', 'at': 'old quay'}}]}" },
  { "rules.ent", "safe(Ford) :- sky(Calm).\n"
                 "mood(Grim) :- quest_status(Cross, Unreachable).\n"
                 "share(100 / n) :- gold(n) & paid(Nobody).\n"
                 "friend(BlackCat).\n" },
  { "quests.quest",
    "version 1 0\nproject p\ntype Place\nobject old_quay : Place\nobject ford : Place\n"
    "rel At(Place)\nrel Safe(Place)\nrel Seen(Place)\n"
    "action Init:\n  pre\n  rem\n  add At(old_quay)\n"
    "action Wade:\n  from : Place\n  to : Place\n  pre At(from)\n    Safe(to)\n"
    "  rem At(from)\n  add At(to)\n    Seen(to)\n"
    "main_quest Cross:\n  options:\n    reopens\n  preconditions:\n  goal:\n    At(ford)\n"
    "  actions:\n    Wade\n  objects:\n    Place\n  subquests:\n" },
};

typedef struct
{
  NornSession *session;
  NornPlayback *playback;
  GString *heard;
} Fixture;

static void
hear (GString *heard, const char *message)
{
  g_string_append_printf (heard, "%s%s", heard->len > 0 ? " | " : "", message);
}

/* Writes one of the files, with `old` replaced unless that is NULL. */
static void
write_file (guint file, const char *old, const char *new)
{
  g_autofree char *name = g_build_filename ("p", files[file][0], NULL), *json = NULL;
  g_autoptr (GString) text = g_string_new (files[file][1]);

  g_assert_true (old == NULL || g_string_replace (text, old, new, 1) == 1);
  json = test_json (text->str);
  g_free (test_write (name, json, -1));
}

static const NornWorld *
world_of (Fixture *f)
{
  return norn_playback_get_world (f->playback);
}

static void
wait_until_idle (Fixture *f)
{
  test_wait_for (world_of (f) != NULL && !norn_playback_get_playing (f->playback)
                 && norn_playback_get_waiting_step (f->playback) == NULL
                 && norn_world_is_settled (world_of (f)) && norn_world_is_planned (world_of (f)));
}

static void
edit_file (Fixture *f, guint file, const char *old, const char *new)
{
  g_autoptr (NornCompilation) played =
      norn_compilation_ref (norn_playback_get_compilation (f->playback));

  write_file (file, old, new);
  norn_session_refresh (f->session);
  test_wait_for (norn_playback_get_compilation (f->playback) != played);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  g_autofree char *folder = test_scratch_path ("p");

  for (guint file = 0; file < G_N_ELEMENTS (files); file++)
    write_file (file, NULL, NULL);
  f->session = test_session_new (folder);
  f->playback = norn_session_get_playback (f->session);
  f->heard = g_string_new (NULL);
  g_signal_connect_swapped (f->playback, "refused", G_CALLBACK (hear), f->heard);
  test_wait_for (norn_session_get_compilation (f->session) != NULL);
  g_assert_cmpuint (norn_session_get_compilation (f->session)->errors, ==, 0);
  wait_until_idle (f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_object_run_dispose (G_OBJECT (f->session));
  g_object_unref (f->session);
  g_string_free (f->heard, TRUE);
}

static void
force (Fixture *f, const char *event)
{
  norn_playback_force (f->playback, test_event (world_of (f), event));
  wait_until_idle (f);
}

static char *
tell_changes (Fixture *f)
{
  return norn_step_changes_text (world_of (f), norn_world_place (world_of (f)), 10);
}

static char *
tell_titles (Fixture *f)
{
  NornPlace place = { norn_world_place (world_of (f)).branch };
  GString *text = g_string_new (NULL);

  while (place.step++ < norn_world_branch (world_of (f), place.branch).length)
    {
      g_autofree char *title =
          norn_step_title (world_of (f), norn_world_step_info (world_of (f), place));

      hear (text, title);
    }
  return g_string_free (text, FALSE);
}

static void
test_a_run_matches_the_runtime_under_the_projects_seed (Fixture *f, gconstpointer data)
{
  g_autoptr (NornWorld) world = test_world (norn_playback_get_compilation (f->playback), 7);
  g_autofree char *expected = NULL;

  g_assert_cmpint (norn_world_run (world, 3002, NULL), ==, NORN_OK);
  expected = test_portrait (world);
  norn_playback_run (f->playback, 3000);
  norn_playback_run (f->playback, 1);
  norn_playback_run (f->playback, 1);
  wait_until_idle (f);
  test_assert_text (test_portrait (world_of (f)), expected);

  norn_playback_set_seed (f->playback, 8);
  edit_file (f, 2, "BlackCat", "Cat");
  g_assert_cmpuint (norn_world_config (world_of (f)).seed, ==, 8);
  edit_file (f, 0, "7", "9");
  g_assert_cmpuint (norn_world_config (world_of (f)).seed, ==, 9);
}

static void
test_a_step_tells_each_fact_once (Fixture *f, gconstpointer data)
{
  force (f, "Trade");
  test_assert_text (norn_step_cast_text (world_of (f), (NornPlace){ 0, 1 }),
                    "gain = 2, place = OldQuay");
  test_assert_text (norn_step_brief_cast_text (world_of (f), (NornPlace){ 0, 1 }),
                    "OldQuay, gain = 2");
  test_assert_text (tell_changes (f), "gold: 10 → 12\n+ paid(OldQuay)");
  force (f, "Storm");
  test_assert_text (tell_changes (f), "+ sky: high wind\n− sky: calm\n+ mood: grim\n− Safe(ford)");
  test_assert_text (norn_step_news_text (world_of (f), (NornPlace){ 0, 2 }, 5),
                    "Cross: unreachable");
  force (f, "Lull");
  norn_playback_follow_plan (f->playback, 0, 5);
  wait_until_idle (f);
  test_assert_text (tell_changes (f), "− at: old quay\n+ at: Ford\n+ Seen(ford)");
  test_assert_text (tell_titles (f), "Trade → Fair | Storm | Lull | Wade(old_quay, ford)");

  /* The odds need no rules after a seek, and rerolling finds another event. */
  norn_playback_move (f->playback, -2);
  g_assert_true (
      norn_world_is_eligible (world_of (f), NORN_MAIN, test_event (world_of (f), "Mourn")));
  norn_playback_reroll (f->playback);
  wait_until_idle (f);
  g_assert_cmpuint (norn_world_place (world_of (f)).branch, ==, 1);
  g_assert_cmpuint (norn_world_step_info (world_of (f), (NornPlace){ 1, 2 }).event, !=,
                    test_event (world_of (f), "Storm"));
  g_assert_cmpstr (f->heard->str, ==, "");
}

/* So many joins take the rules several frames. */
static void
make_storms_slow (Fixture *f)
{
  edit_file (f, 2, "friend(BlackCat).",
             "n(0). n(a + 1) :- n(a) & a < 500. wave(a, b) :- sky(HighWind) & n(a) & n(b).");
}

static void
test_a_step_waits_for_the_one_before_and_a_seek_drops_it (Fixture *f, gconstpointer data)
{
  make_storms_slow (f);
  norn_playback_force (f->playback, test_event (world_of (f), "Storm"));
  norn_playback_force (f->playback, test_event (world_of (f), "Mourn"));
  wait_until_idle (f);
  test_assert_text (tell_titles (f), "Storm | Mourn");
  g_assert_cmpstr (f->heard->str, ==, "");

  norn_playback_move (f->playback, -2);
  norn_playback_force (f->playback, test_event (world_of (f), "Trade"));
  if (norn_playback_get_waiting_step (f->playback) == NULL)
    return;
  norn_playback_move (f->playback, 1);
  wait_until_idle (f);
  g_assert_true (g_pattern_match_simple ("*the rules*", f->heard->str));
  g_assert_cmpuint (norn_world_count_branches (world_of (f)), ==, 1);
}

static void
note_line (guint *out_line, const NornSpan *place)
{
  *out_line = place->line;
}

static void
test_a_fault_says_why_and_where (Fixture *f, gconstpointer data)
{
  guint line = 0;

  g_signal_connect_swapped (f->playback, "faulted", G_CALLBACK (note_line), &line);
  edit_file (f, 2, "Nobody", "OldQuay");
  norn_playback_edit (f->playback, &(NornEdit){ NORN_EFFECT_REPLACE, "gold", "-2" });
  force (f, "Trade");
  g_assert_true (
      g_pattern_match_simple ("The step was not taken. *zero*(rules.ent, line 3)", f->heard->str));
  g_assert_cmpuint (line, ==, 3);
  force (f, "Storm");
  test_assert_text (tell_titles (f), "Set gold to “-2” | Storm");
}

static void
test_a_fault_in_a_quests_news_is_told_once (Fixture *f, gconstpointer data)
{
  edit_file (f, 2, "100 / n) :- gold(n) & paid(Nobody)", "1 / (n - 10)) :- gold(n) & mood(Grim)");
  norn_playback_force (f->playback, test_event (world_of (f), "Storm"));
  test_wait_for (f->heard->len > 0 && norn_world_is_settled (world_of (f)));
  g_assert_true (g_pattern_match_simple ("*zero*(rules.ent, line 3)", f->heard->str));
  g_assert_null (strchr (f->heard->str, '|'));
  norn_playback_run (f->playback, 5);
  g_assert_false (norn_playback_get_playing (f->playback));

  norn_playback_move (f->playback, -1);
  force (f, "Trade");
  test_assert_text (tell_titles (f), "Trade → Fair");
}

static void
test_an_edit_in_any_language_marks_the_first_difference (Fixture *f, gconstpointer data)
{
  static const struct
  {
    guint file;
    const char *old, *new;
    guint32 difference;
  } edits[] = {
    { 1, "'2'", "'3'", 1 },
    { 2, "mood(Grim) :-", "mood(Glad) :-", 2 },
    { 3, "    Seen(to)\n", "", 4 },
  };
  g_autofree char *played = NULL;

  force (f, "Trade");
  force (f, "Storm");
  force (f, "Lull");
  norn_playback_follow_plan (f->playback, 0, 1);
  wait_until_idle (f);
  played = tell_titles (f);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      edit_file (f, edits[i].file, edits[i].old, edits[i].new);
      test_assert_text (tell_titles (f), played);
      g_assert_cmpuint (norn_playback_get_first_difference (f->playback, 0), ==,
                        edits[i].difference);
      edit_file (f, edits[i].file, NULL, NULL);
      g_assert_cmpuint (norn_playback_get_first_difference (f->playback, 0), ==, NORN_NONE);
    }
}

static void
test_the_first_difference_says_what_it_was (Fixture *f, gconstpointer data)
{
  force (f, "Trade");
  edit_file (f, 1, "'2'", "'3'");
  test_assert_text (norn_describe_step (f->session, (NornPlace){ 0, 1 }),
                    "Step 1: Trade → Fair\ngain = 3, place = OldQuay\nForced by you\n"
                    "gold: 10 → 13\n+ paid(OldQuay)\n\n"
                    "The first step that differs. It was: Trade → Fair\n"
                    "gain = 2, place = OldQuay\nForced by you\ngold: 10 → 12\n+ paid(OldQuay)");
}

static void
test_a_branch_that_a_fault_cuts_short_says_so (Fixture *f, gconstpointer data)
{
  norn_playback_run (f->playback, 40);
  wait_until_idle (f);
  g_assert_null (norn_describe_shortfall (f->playback, 0));
  edit_file (f, 2, "100 / n) :- gold(n) & paid(Nobody)", "1 / (n - n)) :- gold(n) & paid(?)");
  test_assert_text (norn_describe_shortfall (f->playback, 0), "Cut short of step 40");
  edit_file (f, 2, NULL, NULL);
  g_assert_null (norn_describe_shortfall (f->playback, 0));
}

static void
test_a_step_that_a_fault_voids_keeps_its_title (Fixture *f, gconstpointer data)
{
  norn_playback_edit (f->playback, &(NornEdit){ NORN_EFFECT_REPLACE, "gold", "12" });
  force (f, "Trade");
  edit_file (f, 2, "100 / n) :- gold(n) & paid(Nobody)", "1 / (n - 12)) :- gold(n)");
  test_assert_text (tell_titles (f), "Set gold to “12” | Trade");
  for (guint32 step = 1; step <= 2; step++)
    g_assert_cmpint (norn_world_step_info (world_of (f), (NornPlace){ 0, step }).kind, ==,
                     NORN_STEP_VOID);
}

/* The rules that start open in the reasons for safe(Ford), and the step of its cause. */
static char *
tell_way_to_cause (Fixture *f)
{
  NornWorld *world = norn_playback_get_held_world (f->playback)->world;
  NornWhyTree *tree = norn_why_tree_new ();
  GString *text = g_string_new (NULL);
  NornReason *reason;

  g_assert_cmpint (norn_why_quest_fact (world, &(NornQuestFact){ 1, { 1 } }, NULL, &reason), ==,
                   NORN_OK);
  norn_trace_quickly (world, reason);
  norn_why_tree_show (tree, &NORN_NO_SUBJECT, reason, world);
  for (guint i = 0; i < norn_why_tree_count (tree); i++)
    if (norn_why_tree_line (tree, i)->is_open
        && norn_why_tree_line (tree, i)->reason->kind == NORN_REASON_RULE)
      hear (text, norn_why_tree_line (tree, i)->reason->text);
  g_string_append_printf (text, " | step %u", norn_why_tree_find_cause (tree)->step);
  norn_why_tree_free (tree);
  norn_reason_free (world, reason);
  return g_string_free (text, FALSE);
}

static void
test_the_rule_that_was_undone_starts_open (Fixture *f, gconstpointer data)
{
  edit_file (f, 2, "safe(Ford) :-",
             "safe(Ford) :- friend(Troll). safe(Ford) :- ~paid(OldQuay). safe(Ford) :-");
  force (f, "Trade");
  force (f, "Storm");
  test_assert_text (tell_way_to_cause (f), "Not by the rule safe(Ford) :- sky(Calm) | step 2");
  force (f, "Gamble");
  test_assert_text (tell_way_to_cause (f), "Not by the rule safe(Ford) :- sky(Calm) | step 2");
}

/* The headings of the World pane. */
static char *
list_relations (Fixture *f)
{
  g_autoptr (NornFactIndex) index = norn_fact_index_new (f->playback);
  NornQuestFacts *quest_facts = norn_quest_facts_new ();
  GString *text = g_string_new (NULL);
  NornWorldLines lines = { 0 };

  norn_fact_index_update (index, "");
  norn_quest_facts_update (quest_facts, f->playback, "");
  norn_world_lines_add_state (&lines, world_of (f), NORN_MAIN, index, quest_facts, "");
  for (guint i = 0; i < lines.lines->len; i++)
    {
      const NornWorldLine *line = &g_array_index (lines.lines, NornWorldLine, i);

      if (line->kind == NORN_LINE_TAG || line->kind == NORN_LINE_VARIABLE)
        hear (text, line->tally.tag);
      else if (line->kind == NORN_LINE_GROUP || line->kind == NORN_LINE_QUEST_GROUP)
        hear (text, line->kind == NORN_LINE_GROUP ? line->group->name : line->quest_group->name);
    }
  norn_world_lines_clear (&lines);
  norn_quest_facts_free (quest_facts);
  return g_string_free (text, FALSE);
}

static void
test_each_relation_is_listed_once (Fixture *f, gconstpointer data)
{
  NornWorld *world = norn_playback_get_held_world (f->playback)->world;

  test_assert_text (list_relations (f), "gold | sky | at | Safe | friend | quest_status");
  g_assert_true (norn_overlap_derives_quest_fact (world, &(NornQuestFact){ 1, { 1 } }));
  g_assert_false (norn_overlap_derives_quest_fact (world, &(NornQuestFact){ 0, { 0 } }));
  /* The quests have no such place, so only the rules can list it. */
  norn_propose_text (f->playback, "", "safe(Moon)");
  wait_until_idle (f);
  force (f, "Storm");
  test_assert_text (list_relations (f), "gold | sky | mood | at | friend | quest_status | safe");
  g_assert_true (norn_overlap_derives_label (world, NORN_MAIN, "mood", "grim"));
  g_assert_false (norn_overlap_derives_label (world, NORN_MAIN, "sky", "high wind"));
}

static char *
describe_edit (gboolean is_read, const NornHandEdit *edit, const GError *error)
{
  if (!is_read)
    return g_strdup (error != NULL ? "error" : "other");
  return edit->statement != NULL
             ? g_strdup (edit->statement)
             : norn_edit_title (&(NornEdit){ edit->kind, edit->tag, edit->label });
}

static void
test_a_hand_edit_means_the_name_with_the_same_words (Fixture *f, gconstpointer data)
{
  static const char *const tags[][3] = {
    { "SKY", "HighWind", "Add “high wind” to sky" },
    { "sky", "black cat", "Add “BlackCat” to sky" },
    { "sky", "fog", "Add “fog” to sky" },
    { "Gold", "+2.50", "Set gold to “2.5”" },
    { "gold", "lots", "error" },
    { "seen", "OLD QUAY", "seen(OldQuay)" },
    { "Friend", "a \"b\"", "friend(\"a \\\"b\\\"\")" },
    { "tide", "low", "Add “low” to tide" },
  };
  static const char *const facts[][2] = {
    { "Seen(old_quay)", "seen(OldQuay)" },
    { "~ friend(black cat).", "~friend(BlackCat)" },
    { "Sky: high_wind", "Add “high wind” to sky" },
    { "gold(4/6)", "Set gold to “2/3”" },
    { "~gold(10)", "error" },
    { "roll friend(?)", "other" },
    { "friend(x) :- at(x)", "other" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (tags) + G_N_ELEMENTS (facts); i++)
    {
      gboolean is_tag = i < G_N_ELEMENTS (tags);
      const char *const *row = is_tag ? tags[i] : facts[i - G_N_ELEMENTS (tags)];
      g_auto (NornHandEdit) edit = { 0 };
      g_autoptr (GError) error = NULL;
      gboolean is_read =
          is_tag ? norn_read_tag_edit (world_of (f), &(NornEdit){ NORN_EFFECT_ADD, row[0], row[1] },
                                       &edit, &error)
                 : norn_read_fact_edit (world_of (f), NORN_MAIN, row[0], &edit, &error);

      test_assert_text (describe_edit (is_read, &edit, error), row[1 + is_tag]);
      if (is_read)
        norn_hand_edit_apply (&edit, f->playback);
      wait_until_idle (f);
    }
  g_assert_cmpuint (norn_world_count_label (world_of (f), NORN_MAIN, "gold", "2/3"), ==, 1);
  g_assert_true (norn_world_has_quest_fact (world_of (f), &(NornQuestFact){ 2, { 0 } }));
}

static void
count_slice (gpointer slices)
{
  (*(guint *) slices)++;
}

static void
check_series (Fixture *f, NornLiveSeries *live)
{
  g_autoptr (NornHeldWorld) copy =
      norn_held_world_copy (norn_playback_get_held_world (f->playback));
  NornPlace place = { norn_world_place (copy->world).branch };
  const NornSeries *series;

  test_wait_for (!norn_live_series_is_busy (live));
  series = norn_live_series_get (live);
  g_assert_true (norn_series_is_whole (series));
  g_assert_cmpuint (series->length, ==, norn_world_branch (copy->world, place.branch).length);
  for (; place.step <= series->length; place.step++)
    {
      g_autofree char *number =
          g_strdup_printf ("%.0f", norn_series_find (series, place.step)->values[0]);

      norn_world_seek (copy->world, place);
      g_assert_cmpuint (norn_world_count_label (copy->world, NORN_MAIN, "gold", number), ==, 1);
    }
}

static void
test_a_series_agrees_with_seeking (Fixture *f, gconstpointer data)
{
  guint slices = 0;
  g_autoptr (NornLiveSeries) series = norn_live_series_new (f->playback, count_slice, &slices);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  norn_live_series_set_clause (series, "gold(n)", NORN_CHART_LAST_NUMBER);
  check_series (f, series);
  norn_playback_run (f->playback, 1500);
  for (guint round = 0; round < 24; round++)
    {
      wait_until_idle (f);
      check_series (f, series);
      if (round % 8 == 3)
        norn_playback_restart (f->playback);
      else if (round % 3 == 0)
        norn_playback_move (f->playback, -g_rand_int_range (rand, 1, 20));
      norn_playback_run (f->playback, g_rand_int_range (rand, 1, 30));
    }
  g_assert_cmpuint (slices, >, 24);
}

static char *
describe_tracks (GArray *tracks)
{
  const NornTrack *track = &g_array_index (tracks, NornTrack, 0);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < track->stretches->len; i++)
    {
      const NornStretch *stretch = norn_track_stretch (track, i);

      g_string_append_printf (text, "%u-%u:%d ", stretch->first, stretch->last,
                              stretch->news.after.status);
    }
  return g_string_free (text, FALSE);
}

static void
test_extended_tracks_agree_with_new_ones (Fixture *f, gconstpointer data)
{
  g_autoptr (GArray) tracks = NULL;

  force (f, "Storm");
  tracks = norn_tracks_new (world_of (f), 0);
  for (guint32 steps = 1; steps < 12; steps++)
    {
      NornPlace from = norn_world_place (world_of (f));
      g_autoptr (GArray) fresh = NULL;
      g_autofree char *expected = NULL;

      norn_playback_run (f->playback, steps);
      wait_until_idle (f);
      fresh = norn_tracks_new (world_of (f), 0);
      expected = describe_tracks (fresh);
      g_assert_true (norn_tracks_extend (tracks, world_of (f), from));
      test_assert_text (describe_tracks (tracks), expected);
    }
}

static void
print (gpointer heard, const NornPrinted *line)
{
  g_autofree char *text = g_strjoin (" / ", line->text, line->detail, NULL);

  hear (heard, text);
}

static void
test_the_console_takes_events_and_knows_every_relation (Fixture *f, gconstpointer data)
{
  g_autoptr (NornConsole) console =
      norn_console_new (f->session, (NornTranscript){ print, f->heard });
  g_auto (GStrv) words = norn_complete_word (world_of (f), "s");
  static const char *const relations[] = { "sky", "safe", "seen", "share" };

  for (guint i = 0; i < G_N_ELEMENTS (relations); i++)
    g_assert_true (g_strv_contains ((const char *const *) words, relations[i]));
  norn_console_submit (console, "force trade");
  norn_console_submit (console, "force Storm");
  test_wait_for (!norn_console_is_busy (console) && norn_world_is_planned (world_of (f)));
  g_assert_cmpstr (
      f->heard->str, ==,
      "force trade | Step 1: Trade → Fair / gain = 2, place = OldQuay | gold: 10 → 12 | "
      "paid(OldQuay) | force Storm | Step 2: Storm | sky: high wind | sky: calm | "
      "mood: grim | Safe(ford) | Cross: unreachable");
  norn_console_submit (console, "step");
  test_wait_for (strstr (f->heard->str, "step | Step 3: ") != NULL);
}

static void
add_test (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (name, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add_test ("/joined/a-run-matches-the-runtime-under-the-projects-seed",
            test_a_run_matches_the_runtime_under_the_projects_seed);
  add_test ("/joined/a-step-tells-each-fact-once", test_a_step_tells_each_fact_once);
  add_test ("/joined/a-step-waits-for-the-one-before-and-a-seek-drops-it",
            test_a_step_waits_for_the_one_before_and_a_seek_drops_it);
  add_test ("/joined/a-fault-says-why-and-where", test_a_fault_says_why_and_where);
  add_test ("/joined/a-fault-in-a-quests-news-is-told-once",
            test_a_fault_in_a_quests_news_is_told_once);
  add_test ("/joined/an-edit-in-any-language-marks-the-first-difference",
            test_an_edit_in_any_language_marks_the_first_difference);
  add_test ("/joined/the-first-difference-says-what-it-was",
            test_the_first_difference_says_what_it_was);
  add_test ("/joined/a-branch-that-a-fault-cuts-short-says-so",
            test_a_branch_that_a_fault_cuts_short_says_so);
  add_test ("/joined/a-step-that-a-fault-voids-keeps-its-title",
            test_a_step_that_a_fault_voids_keeps_its_title);
  add_test ("/joined/the-rule-that-was-undone-starts-open",
            test_the_rule_that_was_undone_starts_open);
  add_test ("/joined/each-relation-is-listed-once", test_each_relation_is_listed_once);
  add_test ("/joined/a-hand-edit-means-the-name-with-the-same-words",
            test_a_hand_edit_means_the_name_with_the_same_words);
  add_test ("/joined/a-series-agrees-with-seeking", test_a_series_agrees_with_seeking);
  add_test ("/joined/the-console-takes-events-and-knows-every-relation",
            test_the_console_takes_events_and_knows_every_relation);
  add_test ("/joined/extended-tracks-agree-with-new-ones",
            test_extended_tracks_agree_with_new_ones);
  return g_test_run ();
}
