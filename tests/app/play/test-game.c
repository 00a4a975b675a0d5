/* Playing a game below the widgets: its orders, its scenes, its menu and its console. */
#include "app/console/completion.h"
#include "app/console/console.h"
#include "app/play/game.h"
#include "app/play/menu.h"
#include "compiler/lookup.h"
#include "harbour.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/worlds.h"

typedef struct
{
  NornSession *session;
  NornPlayback *playback;
  NornGame *game;
  GString *heard;
} Fixture;

#define assert_like(actual, pattern)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual_text = (actual);                                                       \
    if (!g_pattern_match_simple (pattern, actual_text))                                            \
      g_assert_cmpstr (actual_text, ==, pattern);                                                  \
  }                                                                                                \
  G_STMT_END

static void
hear (GString *heard, const char *message)
{
  g_string_append_printf (heard, "%s%s", heard->len > 0 ? " | " : "", message);
}

static char *
take_heard (Fixture *f)
{
  char *text = g_strdup (f->heard->str);

  g_string_truncate (f->heard, 0);
  return text;
}

static const NornWorld *
world_of (Fixture *f)
{
  return norn_playback_get_world (f->playback);
}

static const NornScene *
scene_of (Fixture *f)
{
  test_wait_for (norn_session_has_caught_up (f->session) && norn_game_has_caught_up (f->game)
                 && norn_game_get_scene (f->game)->is_planned
                 && norn_world_is_settled (world_of (f)));
  return norn_game_get_scene (f->game);
}

/* `change` is what to replace in the game, and with what; or NULL. */
static void
set_up (Fixture *f, gconstpointer change)
{
  const char *const *pair = change;
  g_autofree char *path =
      test_write_harbour ("harbour", pair != NULL ? pair[0] : NULL, pair != NULL ? pair[1] : NULL);

  f->session = test_session_new (path);
  f->playback = norn_session_get_playback (f->session);
  f->game = norn_game_new (f->playback);
  f->heard = g_string_new (NULL);
  g_signal_connect_swapped (f->playback, "refused", G_CALLBACK (hear), f->heard);
  norn_game_set_wanted (f->game, TRUE);
  test_wait_for (norn_session_get_compilation (f->session) != NULL);
  g_assert_false (norn_session_is_unplayable (f->session));
  scene_of (f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_assert_cmpstr (f->heard->str, ==, "");
  g_object_run_dispose (G_OBJECT (f->game));
  g_object_unref (f->game);
  g_object_run_dispose (G_OBJECT (f->session));
  g_object_unref (f->session);
  g_string_free (f->heard, TRUE);
}

static char *
write_story (const NornScene *scene)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < scene->tale.passages->len; i++)
    {
      const GArray *lines = ((const NornTalePassage *) scene->tale.passages->pdata[i])->lines;

      for (guint k = 0; k < lines->len; k++)
        hear (text, g_array_index (lines, NornLine, k).text);
    }
  return g_string_free (text, FALSE);
}

static char *
story (Fixture *f)
{
  return write_story (scene_of (f));
}

static char *
quest_log (Fixture *f)
{
  static const char *const kinds[] = {
    [NORN_LOG_QUEST] = "",      [NORN_LOG_GOAL] = "goal: ", [NORN_LOG_FALLBACK] = "instead: ",
    [NORN_LOG_WAIT] = "wait: ", [NORN_LOG_STEP] = "do: ",   [NORN_LOG_REMARK] = "",
  };
  const GArray *lines = scene_of (f)->quest_log;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    {
      const NornLogLine *line = &g_array_index (lines, NornLogLine, i);

      hear (text, kinds[line->kind]);
      g_string_append (text, line->text);
      if (line->unlisted > 0)
        g_string_append_printf (text, " +%u", line->unlisted);
    }
  return g_string_free (text, FALSE);
}

/* A heading is in brackets. Before a choice, ! means unavailable, ~ gone, + suggested and _ open.
 */
static char *
write_items (const GArray *items)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++)
    {
      const NornItem *item = &g_array_index (items, NornItem, i);

      g_string_append (text, i > 0 ? " " : "");
      if (item->kind == NORN_ITEM_HEADING)
        g_string_append_printf (
            text, "[%s]", item->is_bare || item->group->title == NULL ? "" : item->group->title);
      else if (item->kind == NORN_ITEM_MORE)
        g_string_append_printf (text, "(%u more)", item->hidden);
      else
        g_string_append_printf (text, "%s%s;",
                                item->is_gone                   ? "~"
                                : item->choice->refusal != NULL ? "!"
                                : item->choice->quest != NULL   ? "+"
                                : item->choice->blanks != NULL  ? "_"
                                                                : "",
                                item->choice->name);
    }
  return g_string_free (text, FALSE);
}

static char *
moves (Fixture *f)
{
  g_autoptr (NornMenu) menu = norn_menu_new ();

  return write_items (norn_menu_lay_out (menu, scene_of (f)->choices.groups, NULL));
}

static const NornChoice *
find_choice (Fixture *f, const char *key)
{
  const GPtrArray *groups = scene_of (f)->choices.groups;

  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *choices = ((const NornChoiceGroup *) groups->pdata[i])->choices;

      for (guint k = 0; k < choices->len; k++)
        if (g_str_equal (((const NornChoice *) choices->pdata[k])->key, key))
          return choices->pdata[k];
    }
  g_error ("%s is not among %s", key, moves (f));
}

static void
choose (Fixture *f, const char *key, const char *argument)
{
  norn_game_choose (f->game, find_choice (f, key), &argument);
  scene_of (f);
}

static void
pass (Fixture *f, guint32 rounds)
{
  norn_playback_pass_rounds (f->playback, rounds);
  scene_of (f);
}

static void
take_back (Fixture *f, guint32 to_step)
{
  norn_playback_take_back (f->playback);
  g_assert_cmpuint (scene_of (f)->place.step, ==, to_step);
}

static void
test_a_game_is_played_to_its_end (Fixture *f, gconstpointer data)
{
  test_assert_text (moves (f), "[] Gamble; [] Buy some Fish; Buy some Silk; "
                               "[] _Give (…); [] +Sail for Reef;");
  test_assert_text (quest_log (f), "The long voyage | goal: Housed (Crew) | do: Sail for Reef | "
                                   "do: Sail for Isle | wait: Rich (Crew) +1");
  choose (f, "Sail(quay, reef)", NULL);
  choose (f, "Sail(reef, isle)", NULL);
  choose (f, "Buy(Fish)", NULL);
  g_assert_cmpstr (scene_of (f)->present->text, ==, "You have 8 gold at Tau.");
  assert_like (quest_log (f), "* | wait: Rich (Crew) | do: Settle");

  norn_playback_wait (f->playback);
  g_assert_cmpstr (scene_of (f)->clock, ==, "Year 5");
  choose (f, "Settle()", NULL);
  norn_playback_wait (f->playback);
  g_assert_null (scene_of (f)->ending);
  choose (f, "Retire", NULL);
  g_assert_cmpstr (scene_of (f)->ending, ==, "Retire");
  test_assert_text (moves (f), "");
  test_assert_text (quest_log (f), "The long voyage");
  test_assert_text (story (f),
                    "Year 1 | ⚑ The long voyage | Sail for Reef | Sail for Isle | "
                    "Buy some Fish | You buy <Fish>. | Pay day. | Year 2 | Pay day. | Year 3 | "
                    "Pay day. | Year 4 | Pay day. | Year 5 | Settle | ✓ The long voyage | "
                    "Pay day. | Year 6 | Pay day. | Year 7 | Retire | You go home.");
}

static void
test_the_audience_and_language_change_at_any_step (Fixture *f, gconstpointer data)
{
  choose (f, "Buy(Fish)", NULL);
  pass (f, 1);
  assert_like (story (f), "* | You buy <Fish>. | Pay day. | Year 2");
  norn_game_set_tells_everyone (f->game, TRUE);
  assert_like (story (f), "* | Pay day. | Tau reaps. | Vega reaps. | Year 2");
  norn_playback_set_language (f->playback, "pl");
  assert_like (story (f), "*Podróż | Kup ryby | Kupujesz. | Wypłata. | Żniwa. | Żniwa. | Year 2");
  assert_like (moves (f), "*Kup ryby;*+Płyń do Rafy;");
  g_assert_cmpstr (scene_of (f)->present->text, ==, "Złoto: 9.");
}

static void
test_undo_rewinds_and_another_choice_branches (Fixture *f, gconstpointer data)
{
  g_autofree char *first = NULL;

  choose (f, "Gamble", NULL);
  pass (f, 2);
  first = story (f);
  take_back (f, 5);
  take_back (f, 1);
  take_back (f, 0);
  choose (f, "Gamble", NULL);
  pass (f, 2);
  test_assert_text (story (f), first);
  g_assert_cmpuint (norn_world_count_branches (world_of (f)), ==, 1);

  take_back (f, 5);
  choose (f, "Buy(Silk)", NULL);
  g_assert_cmpuint (norn_world_count_branches (world_of (f)), ==, 2);
  assert_like (story (f), "* | Year 2 | Buy some Silk | You buy <Silk>.");
  take_back (f, 5);
  pass (f, 1);
  test_assert_text (story (f), first);
}

static void
test_a_play_and_a_round_are_rerolled (Fixture *f, gconstpointer data)
{
  g_autofree char *first = NULL, *second = NULL;

  choose (f, "Gamble", NULL);
  first = story (f);
  for (int tries = 0; tries < 3 && (second == NULL || g_str_equal (first, second)); tries++)
    {
      norn_playback_reroll (f->playback);
      g_free (second);
      second = story (f);
    }
  g_assert_cmpstr (first, !=, second);
  g_assert_cmpuint (scene_of (f)->place.step, ==, 1);

  pass (f, 1);
  norn_playback_reroll (f->playback);
  g_assert_cmpuint (scene_of (f)->place.step, ==, 5);
  g_assert_cmpuint (norn_world_branch (world_of (f), scene_of (f)->place.branch).fork, ==, 1);
  g_assert_cmpint (
      norn_world_step_info (world_of (f), (NornPlace){ scene_of (f)->place.branch, 4 }).kind, ==,
      NORN_STEP_REROLLED);

  /* A branch can begin with a tick. */
  norn_playback_move (f->playback, -1);
  norn_playback_run (f->playback, 1);
  g_assert_cmpstr (scene_of (f)->clock, ==, "Year 2");

  norn_playback_set_storyline (f->playback, norn_world_find_storyline (world_of (f), 1, "Vega"));
  norn_playback_force (f->playback, test_event (world_of (f), "Famine"));
  test_assert_text (norn_occurrence_text (world_of (f), scene_of (f)->place, 0), "Famine (Vega)");
  norn_playback_reroll (f->playback);
  assert_like (take_heard (f), "This event was forced out of turn*");
  g_assert_cmpuint (scene_of (f)->place.step, ==, 6);
}

static void
test_unavailable_and_refused_moves_say_why (Fixture *f, gconstpointer data)
{
  NornPlay play;

  choose (f, "Give(?)", "11");
  assert_like (take_heard (f), "Give(11) cannot be applied here.\n*11*10*");
  choose (f, "Give(?)", "7");
  norn_game_set_lists_unavailable (f->game, TRUE);
  test_assert_text (moves (f),
                    "[] Gamble; [] Buy some Fish; [] _Give (…); [] +Sail for Reef; "
                    "!Retire; !Settle; !Buy some Silk; !Sell (…); !Sail for Isle; !Sail for Isle;");
  assert_like (g_strdup (find_choice (f, "Buy(Silk)")->refusal), "*3*6*");
  assert_like (g_strdup (find_choice (f, "Retire")->refusal), "*14*");
  assert_like (g_strdup (find_choice (f, "Sail(quay, isle)")->refusal),
               "lane(Quay, Isle) does not hold");
  norn_game_select (f->game, find_choice (f, "Buy(Silk)"));
  g_assert_true (norn_playback_get_selected_play (f->playback, &play));
  g_assert_cmpstr (play.arguments[0], ==, "Silk");

  norn_game_set_lists_unavailable (f->game, FALSE);
  norn_game_set_search (f->game, "sell(silk)");
  test_assert_text (moves (f), "!Sell (Silk);");
  norn_game_set_search (f->game, "SOME fi");
  test_assert_text (moves (f), "[] Buy some Fish;");
}

static char *
copy_key (const GArray *items, const char *name)
{
  for (guint i = 0; i < items->len; i++)
    {
      const NornItem *item = &g_array_index (items, NornItem, i);

      if (item->choice != NULL && g_str_equal (item->choice->name, name))
        return g_strdup (item->key);
    }
  g_assert_not_reached ();
}

static void
test_a_held_move_keeps_its_place (Fixture *f, gconstpointer data)
{
  g_autoptr (NornMenu) menu = norn_menu_new ();
  g_autofree char *held =
      copy_key (norn_menu_lay_out (menu, scene_of (f)->choices.groups, NULL), "Sail for Reef");

  choose (f, "Buy(Silk)", NULL);
  test_assert_text (write_items (norn_menu_lay_out (menu, scene_of (f)->choices.groups, held)),
                    "[] Gamble; [] Buy some Fish; ~Buy some Silk; [] _Give (…); "
                    "[] +Sail for Reef; [] Sell (Silk);");
  choose (f, "Sail(quay, reef)", NULL);
  assert_like (write_items (norn_menu_lay_out (menu, scene_of (f)->choices.groups, held)),
               "* [] ~Sail for Reef; +Sail for Isle; [] Sell (Silk);");
  test_assert_text (write_items (norn_menu_lay_out (menu, scene_of (f)->choices.groups, NULL)),
                    "[] Gamble; [] Buy some Fish; [] Sell (Silk); [] _Give (…); "
                    "[] +Sail for Isle;");
}

static void
test_thousands_of_moves_are_folded_and_found (Fixture *f, gconstpointer data)
{
  g_autoptr (NornMenu) menu = norn_menu_new ();
  const GArray *items = norn_menu_lay_out (menu, scene_of (f)->choices.groups, NULL);

  g_assert_false (scene_of (f)->choices.is_whole);
  assert_like (write_items (items), "* Buy some 8; (4992 more) [] *");
  norn_menu_toggle (menu, &g_array_index (items, NornItem, 11));
  items = norn_menu_lay_out (menu, scene_of (f)->choices.groups, NULL);
  assert_like (write_items (items), "* Buy some 32; (4968 more) [] *");
  norn_menu_toggle (menu, &g_array_index (items, NornItem, 2));
  assert_like (write_items (norn_menu_lay_out (menu, scene_of (f)->choices.groups, NULL)),
               "[] Gamble; [Buy some …] [] *");
  norn_game_set_search (f->game, "buy 7777");
  test_assert_text (moves (f), "[] Buy some 7777;");
}

static void
test_quiet_years_are_passed_over (Fixture *f, gconstpointer data)
{
  pass (f, 5);
  assert_like (story (f), "Year 1 | ⚑ * | Year 6");
  take_back (f, 16);
  test_assert_text (story (f), "Year 1 | ⚑ The long voyage | Year 5");
  norn_game_set_tells_everyone (f->game, TRUE);
  pass (f, 100);
  g_assert_cmpuint (scene_of (f)->tale.start, >, 300);
  for (int i = 0; i < 3; i++)
    norn_game_tell_earlier (f->game);
  assert_like (story (f), "Year 1 | * | Vega reaps. | Year 105");
}

static void
wander (Fixture *f, GRand *random)
{
  const NornScene *scene = scene_of (f);
  const GPtrArray *groups = scene->choices.groups;
  int kind = g_rand_int_range (random, 0, 8);
  guint32 branch = g_rand_int_range (random, 0, (int) norn_world_count_branches (world_of (f)));
  int length = (int) norn_world_branch (world_of (f), branch).length;

  if (kind == 0 || groups->len == 0)
    norn_playback_seek (f->playback,
                        (NornPlace){ branch, g_rand_int_range (random, 0, length + 1) });
  else if (kind == 1)
    norn_playback_take_back (f->playback);
  else if (kind < 4)
    norn_playback_pass_rounds (f->playback, g_rand_int_range (random, 1, 30));
  else
    {
      const NornChoiceGroup *group = groups->pdata[g_rand_int_range (random, 0, (int) groups->len)];

      norn_game_choose (f->game,
                        group->choices->pdata[g_rand_int_range (random, 0, (int) group->legal)],
                        (const char *[]){ "0" });
    }
}

static void
test_a_kept_story_agrees_with_one_told_afresh (Fixture *f, gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (int i = 0; i < 150; i++)
    {
      g_autoptr (NornGame) fresh = norn_game_new (f->playback);
      g_autofree char *kept = NULL;

      wander (f, random);
      kept = story (f);
      norn_game_set_wanted (fresh, TRUE);
      test_wait_for (norn_game_has_caught_up (fresh));
      test_assert_text (write_story (norn_game_get_scene (fresh)), kept);
      g_object_run_dispose (G_OBJECT (fresh));
    }
  g_assert_cmpuint (norn_world_count_branches (world_of (f)), >, 5);
}

static void
print (gpointer heard, const NornPrinted *line)
{
  if (line->kind != NORN_PRINT_INPUT)
    hear (heard, line->text);
}

static char *
type_line (Fixture *f, NornConsole *console, const char *line)
{
  norn_console_submit (console, line);
  test_wait_for (!norn_console_is_busy (console));
  scene_of (f);
  return take_heard (f);
}

static void
test_the_console_plays_and_forces (Fixture *f, gconstpointer data)
{
  g_autoptr (NornConsole) console =
      norn_console_new (f->session, (NornTranscript){ print, f->heard });
  g_auto (GStrv) words = norn_complete_word (world_of (f), "Fam");
  NornPlay play;

  g_assert_cmpstrv (words, ((const char *[]){ "Famine", NULL }));
  assert_like (type_line (f, console, "Buy(Silk)"), "Step 1: Buy(Silk) | *cargo(Silk)*");
  test_assert_text (type_line (f, console, "Buy(Silk)"), "Buy(Silk) cannot be applied here.");
  assert_like (type_line (f, console, "Famine(Vega)"), "Step 2: Famine*");
  assert_like (type_line (f, console, "force Famine (Tau)"), "Step 3: Famine*");
  assert_like (type_line (f, console, "Famine(Sol)"), "*Sol*");
  assert_like (type_line (f, console, "round"),
               "Wages | Harvest (Tau) | Harvest (Vega) | Step 7: *");
  test_assert_text (type_line (f, console, "why Sell(?)"), "The Why pane explains it.");
  g_assert_true (norn_playback_get_selected_play (f->playback, &play));
  g_free (type_line (f, console, "why Famine(Vega)"));
  g_assert_cmpstr (
      norn_world_storyline (world_of (f), norn_playback_get_storyline (f->playback)).name, ==,
      "Vega");
}

int
main (int argc, char **argv)
{
  static const char *const many_goods[] = {
    "price(Fish, 2). price(Silk, 6).", "price(1, 1). price(n + 1, 1) :- price(n, ?) & n < 12000."
  };
  static const char *const quiet_wages[] = { ", 'text': 'Pay day.'", "" };
  static const struct
  {
    const char *path;
    void (*run) (Fixture *f, gconstpointer data);
    gconstpointer change;
  } tests[] = {
    { "/game/to-the-end", test_a_game_is_played_to_its_end },
    { "/game/audience-and-language", test_the_audience_and_language_change_at_any_step },
    { "/game/undo", test_undo_rewinds_and_another_choice_branches },
    { "/game/reroll", test_a_play_and_a_round_are_rerolled },
    { "/game/unavailable", test_unavailable_and_refused_moves_say_why },
    { "/game/held", test_a_held_move_keeps_its_place },
    { "/game/thousands", test_thousands_of_moves_are_folded_and_found, many_goods },
    { "/game/quiet-years", test_quiet_years_are_passed_over, quiet_wages },
    { "/game/kept-story", test_a_kept_story_agrees_with_one_told_afresh },
    { "/game/kept-quiet-story", test_a_kept_story_agrees_with_one_told_afresh, quiet_wages },
    { "/game/console", test_the_console_plays_and_forces },
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, tests[i].change, set_up, tests[i].run, tear_down);
  return g_test_run ();
}
