/* Telling the steps of a history. */
#include <string.h>

#include "story/telling.h"

#define STEPS 60

#define PORTS                                                                                      \
  "port(NewKyiv). port(Tau). sells(NewKyiv, Salt). sells(NewKyiv, Ore). sells(Tau, Eels)."

#define HARBOUR(raid_text, more_grammar)                                                           \
  "{'variables': {'gold': 10}, 'starting_state': {'sky': 'clear', 'met': []}, 'events': ["         \
  "{'name': 'Trade', 'when': 'port(place)', 'roll': {'fee': '1d3'}, 'do': '+met(place)',"          \
  " 'effects': {'gold': '+= fee'}, 'text': '#place# sent #wares.list# and #fee# #coins#.'},"       \
  "{'name': 'Raid', 'text': '[foe:#beast#]" raid_text "', 'outcomes': ["                           \
  " {'name': 'Won', 'text': ['It fled.', 'It fell.', 'It hid.']},"                                 \
  " {'name': 'Lost', 'when': 'gold(g)', 'effects': {'gold': '-= 1'},"                              \
  "  'text': 'The #foe# left #gold# of #g#.'}]},"                                                  \
  "{'name': 'Storm', 'effects': {'sky': 'dark'}, 'text': 'A #sky# sky hid #met.list#.'},"          \
  "{'name': 'Calm', 'effects': {'sky': 'clear'}},"                                                 \
  "{'name': 'Duel', 'when': 'knight(who)', 'text': '#who# drew.'}],"                               \
  "'grammar': {" more_grammar "'beast': ['elk', 'wolf', 'owl'],"                                   \
  " 'wares': {'when': 'sells(place, good)', 'text': '#good#'},"                                    \
  " 'coins': ['coins', {'when': 'fee = 1', 'text': 'coin'}]}}"

static TestRules
start_harbour (void)
{
  return test_project_start (HARBOUR ("#foe.a.capitalize# came.", ""), PORTS, NULL);
}

static GPtrArray *
play (const TestRules *game)
{
  GPtrArray *story = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < STEPS; i++)
    {
      g_assert_cmpint (norn_world_run (game->world, 1, NULL), ==, NORN_OK);
      g_ptr_array_add (story, test_tell (game, 0));
    }
  return story;
}

static void
test_steps_are_told_with_their_casts_after_their_effects (void)
{
  g_auto (TestRules) game = start_harbour ();
  g_autoptr (GPtrArray) story = play (&game);
  g_autofree char *whole = NULL;
  const char *line = "^((New Kyiv sent Ore and Salt|Tau sent Eels) and (1 coin|[23] coins)\\."
                     "|An? (elk|wolf|owl) came\\. (It (fled|fell|hid)|The \\4 left \\d+ of \\d+)\\."
                     "|A dark sky hid (New Kyiv|Tau|New Kyiv and Tau|)\\.|)$";

  for (guint i = 0; i < story->len; i++)
    if (!g_regex_match_simple (line, story->pdata[i], 0, 0))
      g_error ("step %u reads “%s”", i + 1, (char *) story->pdata[i]);
  g_ptr_array_add (story, NULL);
  whole = g_strjoinv ("\n", (char **) story->pdata);
  g_assert_nonnull (strstr (whole, "1 coin."));
  g_assert_nonnull (strstr (whole, " left "));
  g_assert_nonnull (strstr (whole, "hid New Kyiv and Tau"));
}

static void
test_a_past_step_reads_the_same (void)
{
  g_auto (TestRules) game = start_harbour ();
  g_autoptr (GPtrArray) story = play (&game);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (NornWorld) copy = NULL, replayed = test_replay (game.world, game.compilation, 7);

  g_assert_cmpint (norn_world_copy (game.world, &copy), ==, NORN_OK);
  for (guint i = 0; i < 300; i++)
    {
      TestRules other = { game.compilation, (NornWorld *[]){ game.world, copy, replayed }[i % 3] };
      guint32 step = g_rand_int_range (rand, 1, STEPS + 1);

      g_assert_cmpint (norn_world_seek (other.world, (NornPlace){ 0, step }), ==, NORN_OK);
      g_free (test_tell (&other, i + 1));
      test_assert_text (test_tell (&other, 0), story->pdata[step - 1]);
    }
}

static void
test_rewording_changes_nothing_else (void)
{
  g_auto (TestRules) game = start_harbour ();
  g_auto (TestRules) reworded = test_project_start (
      HARBOUR ("#how##beast##beast#.",
               "'how': [{'when': 'sky(Dark) & happened(Calm)', 'text': 'Again '}, 'a', 'b'],"),
      PORTS, NULL);
  g_autoptr (GPtrArray) story = play (&game), other = play (&reworded);
  g_autofree char *steps = test_story (game.world, 0), *state = test_state (game.world, FALSE);

  test_assert_text (test_story (reworded.world, 0), steps);
  test_assert_text (test_state (reworded.world, FALSE), state);
  for (guint i = 0; i < STEPS; i++)
    if (strstr (story->pdata[i], "came.") == NULL)
      g_assert_cmpstr (story->pdata[i], ==, other->pdata[i]);
    else
      g_assert_cmpstr (strchr (story->pdata[i], '.'), ==, strchr (other->pdata[i], '.'));
}

static void
test_only_conditions_need_the_rules (void)
{
  g_auto (TestRules) game = start_harbour ();
  g_autoptr (NornTeller) teller = test_teller (game.world);
  NornProse prose;

  test_play (game.world, "Trade");
  test_play (game.world, "Storm");
  test_play (game.world, "Trade");
  test_play (game.world, "Calm");
  g_assert_cmpint (norn_teller_tell (teller, 0, 0, &prose), ==, NORN_OK);
  g_assert_false (prose.is_written);
  norn_world_seek (game.world, (NornPlace){ 0, 2 });
  g_assert_cmpint (norn_teller_tell (teller, 0, 0, &prose), ==, NORN_OK);
  g_assert_true (prose.is_written && g_str_has_prefix (prose.text, "A dark sky hid "));
  norn_world_seek (game.world, (NornPlace){ 0, 1 });
  g_assert_cmpint (norn_teller_tell (teller, 0, NORN_UNLIMITED, &prose), ==, NORN_UNSETTLED);
  test_catch_up (game.world, NORN_UNLIMITED);
  g_assert_cmpint (norn_teller_tell (teller, 0, 5, &prose), ==, NORN_BUDGET_SPENT);
  g_assert_cmpint (norn_teller_tell (teller, 0, 5000, &prose), ==, NORN_OK);
}

static void
test_conditions_nest_and_count (void)
{
  g_auto (TestRules) game = test_project_start (
      "{'starting_state': {'door': 'shut'}, 'events': [{'name': 'Go', 'effects': {'door': 'open'},"
      " 'text': [{'when': 'n = Count() & sells(?, ?)', 'text': '#n# goods; #past#'}]}],"
      " 'grammar': {'past': {'when': 'happened(e, t)', 'text': '#e# at #t.list#'},"
      " 'origin': '#shop.list#', 'shop': {'when': 'port(p)', 'text': '#p# (#goods#)'},"
      " 'goods': {'when': 'sells(p, g)', 'text': '#g.list#'}}}",
      PORTS, NULL);

  test_play (game.world, "Go");
  test_play (game.world, "Go");
  test_assert_text (test_tell (&game, 0), "3 goods; Go at 1 and 2");
  test_assert_text (test_describe (&game, 0), "New Kyiv (Ore and Salt) and Tau (Eels)");
}

static void
test_conditions_match_as_entish_does (void)
{
  static const char *const cases[][2] = {
    { "r(x, x)", "B" },
    { "r(x)", "A, B and C" },
    { "r(x, ?, ?)", "C" },
    { "r(x, y) & ~r(y, ?)", "C" },
    { "r(A, x) | r(x, D)", "B and C" },
    { "r(?, ?, n) & x = n / 4", "0.25" },
    { "x = 2 * 3", "6" },
    { "x = 2 * 3 & x > 6", "none" },
    { "unheard(x)", "none" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *source = g_strdup_printf (
          "{'grammar': {'origin': [{'when': '%s', 'text': '#x.list#'}, 'none']}}", cases[i][0]);
      g_auto (TestRules) game = test_project_start (source, "r(A, B). r(B, B). r(C, D, 1).", NULL);

      test_assert_text (test_describe (&game, 0), cases[i][1]);
    }
}

static void
test_a_step_is_told_once_its_quests_have_settled (void)
{
  g_auto (TestRules) game = test_project_start (
      "{'events': [{'name': 'Gale', 'do': '+home(Gull)', 'text': "
      "{'when': 'quest_status(q, s) & home(who)', 'text': '#who#: #q# is #s#.'}}]}",
      NULL,
      "type Bird\nobject gull: Bird\nrel Home(Bird)\n"
      "main_quest FlyHome:;preconditions:;  Home(gull);goal:;  Home(gull);actions:;objects:;  gull;subquests:\n");
  g_autoptr (NornTeller) teller = test_teller (game.world);
  NornProse prose;

  g_assert_cmpint (norn_world_step (game.world), ==, NORN_OK);
  g_assert_cmpint (norn_world_settle (game.world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpint (norn_teller_tell (teller, 0, NORN_UNLIMITED, &prose), ==, NORN_UNSETTLED);
  test_assert_text (test_tell (&game, 0), "Gull: Fly Home is Done.");
}

static void
test_pieces_lead_to_their_rules (void)
{
  g_auto (TestRules) game = test_project_start (
      "{'events': [{'name': 'E', 'text': '#a.a.capitalize# #l.list#', 'outcomes': [{'text': 'So.'}]}],"
      "'grammar': {'a': '#b# #c.s#', 'b': 'old', 'c': 'wolf', 'l': ['x', '', 'y']}}",
      NULL, NULL);
  g_autoptr (NornTeller) teller = test_teller (game.world);
  const char *source = norn_source_text (norn_compilation_source (game.compilation, 0));
  GString *pieces = g_string_new (NULL);
  NornProse prose;

  test_play (game.world, "E");
  g_assert_cmpint (norn_teller_tell (teller, 0, 0, &prose), ==, NORN_OK);
  for (const NornPiece *piece = prose.pieces; piece < prose.pieces + prose.piece_count; piece++)
    g_string_append_printf (
        pieces, "%.*s=%.*s|", (int) (piece->end - piece->start), prose.text + piece->start,
        (int) (piece->source.end - piece->source.start - 2), source + piece->source.start + 1);
  test_assert_text (g_string_free (pieces, FALSE),
                    "An old wolves x and y=#a.a.capitalize# #l.list#|An old wolves=#b# #c.s#|"
                    "An old=old|wolves=wolf|x=x|y=y|So.=So.|");
}

/* All that its variants come to, for the text at the first `mark` in the source. */
static char *
preview_at (const TestRules *game, const char *mark)
{
  const char *source = norn_source_text (norn_compilation_source (game->compilation, 0));
  NornWording wording =
      norn_program_find_wording (game->compilation->program, 0, strstr (source, mark) - source);
  g_autoptr (GHashTable) texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) sorted = NULL;
  GString *all = g_string_new (NULL);

  for (guint32 variant = 0; variant < 100 && wording.text != NORN_NONE; variant++)
    g_hash_table_add (texts, test_preview (game, wording, variant));
  sorted = g_list_sort (g_hash_table_get_keys (texts), (GCompareFunc) strcmp);
  for (const GList *link = sorted; link != NULL; link = link->next)
    g_string_append_printf (all, "%s%s", link != sorted ? "|" : "", (char *) link->data);
  return g_string_free (all, FALSE);
}

static void
test_previews_cast_what_they_can (void)
{
  g_auto (TestRules) game = start_harbour ();
  g_autofree char *told = NULL;

  test_assert_text (preview_at (&game, "beast\":"), "elk|owl|wolf");
  test_assert_text (preview_at (&game, "wolf"), "wolf");
  test_assert_text (preview_at (&game, "wares\":"), "Eels|Ore|Salt");
  test_assert_text (preview_at (&game, "coins\":"), "coin|coins");
  test_assert_text (preview_at (&game, "fee = 1"), "coin");
  test_assert_text (preview_at (&game, "Duel"), "‹who› drew.");
  test_assert_text (preview_at (&game, "Storm"), "A clear sky hid .");
  test_assert_text (preview_at (&game, "Lost"),
                    "The elk left 10 of 10.|The owl left 10 of 10.|The wolf left 10 of 10.");
  test_assert_text (preview_at (&game, "Calm"), "");

  test_play (game.world, "knight(SirKay)");
  test_play (game.world, "Trade");
  told = test_tell (&game, 0);
  test_assert_text (
      test_preview (&game,
                    (NornWording){ norn_grammar_text (&game.compilation->program->grammar, 0,
                                                      NORN_TEXT_OF_EVENT, 0),
                                   NORN_NONE },
                    0),
      told);
  test_assert_text (preview_at (&game, "Duel"), "Sir Kay drew.");
}

/* The manual's first ruleset and rules are one project, and its `text` block is what they tell. */
static char *
read_fence (const char *manual, const char *language)
{
  g_autofree char *opening = g_strdup_printf ("```%s\n", language);
  const char *start = strstr (manual, opening) + strlen (opening);

  return g_strndup (start, strstr (start, "```") - start);
}

static void
test_the_manual_tells_true (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "docs", "story.md", NULL);
  g_autofree char *manual = NULL, *events = NULL, *rules = NULL;
  g_autoptr (GString) story = g_string_new (NULL);
  g_auto (TestRules) game = { 0 };

  g_assert_true (g_file_get_contents (path, &manual, NULL, NULL));
  events = read_fence (manual, "json");
  rules = read_fence (manual, "entish");
  game.compilation = test_project (events, rules, NULL);
  game.world = test_world (game.compilation, 2);
  while (norn_world_place (game.world).step < 4)
    {
      g_autofree char *line = NULL;

      g_assert_cmpint (norn_world_run (game.world, 1, NULL), ==, NORN_OK);
      line = test_tell (&game, 0);
      g_string_append_printf (story, "%s\n", line);
    }
  test_assert_text (read_fence (manual, "text"), story->str);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/story/steps", test_steps_are_told_with_their_casts_after_their_effects);
  g_test_add_func ("/story/past", test_a_past_step_reads_the_same);
  g_test_add_func ("/story/rewording", test_rewording_changes_nothing_else);
  g_test_add_func ("/story/unsettled", test_only_conditions_need_the_rules);
  g_test_add_func ("/story/conditions", test_conditions_nest_and_count);
  g_test_add_func ("/story/clauses", test_conditions_match_as_entish_does);
  g_test_add_func ("/story/quests", test_a_step_is_told_once_its_quests_have_settled);
  g_test_add_func ("/story/pieces", test_pieces_lead_to_their_rules);
  g_test_add_func ("/story/previews", test_previews_cast_what_they_can);
  g_test_add_func ("/story/manual", test_the_manual_tells_true);
  return g_test_run ();
}
