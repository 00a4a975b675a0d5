/* The promises of norn.h, case by case. */
#include <math.h>
#include <string.h>

#include "reader.h"
#include "support/heap.h"
#include "support/project.h"

#define assert_ok(call) g_assert_cmpint ((call), ==, NORN_OK)
#define assert_facts(pattern, expected)                                                            \
  test_assert_text (test_read_facts (inn->world, NORN_NOW, (pattern)), (expected))
/* Takes a step, and lets it settle. */
#define take(call)                                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    assert_ok (call);                                                                              \
    assert_ok (test_catch_up (inn->world, NORN_UNLIMITED));                                        \
  }                                                                                                \
  G_STMT_END

typedef struct
{
  NornCompilation *compilation;
  NornWorld *world;
  TestHeap heap;
} Inn;

static void
open_inn (Inn *inn, gconstpointer data)
{
  inn->compilation = test_project (TEST_INN_EVENTS, TEST_INN_RULES, TEST_INN_QUESTS);
  take (norn_world_new (inn->compilation->program,
                        &(NornWorldConfig){ test_heap_allocator (&inn->heap), 1 }, &inn->world));
}

static void
close_inn (Inn *inn, gconstpointer data)
{
  norn_world_free (inn->world);
  g_assert_cmpuint (inn->heap.in_use, ==, 0);
  norn_compilation_unref (inn->compilation);
}

static void
assert_why (Inn *inn, guint32 step, NornWhyKind kind, const char *pattern, const char *regex)
{
  g_autofree char *why = test_read_why (inn->world, step, kind, pattern);

  if (!g_regex_match_simple (regex, why, G_REGEX_DOTALL, 0))
    g_assert_cmpstr (why, ==, regex);
}

static void
test_fields_are_typed (Inn *inn, gconstpointer data)
{
  NornFactList *prices, *damage;
  const NornValueInfo *fields;

  assert_ok (norn_world_find_facts (inn->world, NORN_NOW, &prices, "price(%s, ?)", "Rope"));
  assert_ok (norn_world_find_facts (inn->world, 0, &damage, "damage"));
  g_clear_pointer (&inn->world, norn_world_free);
  g_assert_cmpuint (prices->count, ==, 2);
  g_assert_cmpstr (prices->at[1].text, ==, "price(Rope, 2, 3.5)");
  g_assert_cmpuint (prices->at[1].field_count, ==, 3);
  fields = prices->at[1].fields;
  g_assert_cmpint (fields[0].type, ==, NORN_TYPE_NAME);
  g_assert_cmpstr (fields[0].text, ==, "Rope");
  g_assert_cmpint (fields[2].type, ==, NORN_TYPE_NUMBER);
  g_assert_cmpfloat (fields[2].number, ==, 3.5);
  g_assert_cmpint (fields[2].numerator, ==, 7);
  g_assert_cmpint (fields[2].denominator, ==, 2);
  g_assert_cmpint (damage->at[0].fields[1].type, ==, NORN_TYPE_DICE);
  g_assert_cmpstr (damage->at[0].fields[1].text, ==, "2d6+1");
  norn_free (prices);
  norn_free (damage);
  norn_free (NULL);
}

static void
test_patterns_reach_every_language (Inn *inn, gconstpointer data)
{
  assert_facts ("gold(?)", "gold(5)");
  assert_facts ("sky(low cloud)", "sky(LowCloud)");
  assert_facts ("noise", "noise(Owl)");
  assert_facts (" size ( Bree , ? ) ", "size(Bree, Camp)");
  assert_facts ("At(cell)", "at(Cell)");
  assert_facts ("door(?, Cell)", "door(Yard, Cell)");
  assert_facts ("quest_status", "quest_status(Escape, Reachable)");
  assert_facts ("price(?, ?, 3.50)", "price(Rope, 2, 3.5)");
  assert_facts ("price(?, 4/2, 7/2)", "price(Rope, 2, 3.5)");
  assert_facts ("price(\"salt, fine\")", "price(\"salt, fine\", 1, 1)");
  assert_facts ("damage(?, 2d6 + 1)", "damage(Club, 2d6+1)");
  assert_facts ("gold(?, ?)", "");
  assert_facts ("can_climb()", "");
}

static void
test_bad_patterns_are_invalid (Inn *inn, gconstpointer data)
{
  static const char *const patterns[] = {
    "",
    "glod(?)",
    "gold(",
    "gold(?",
    "gold(?) x",
    "gold(,)",
    "gold(?,)",
    "gold(n)",
    "gold(N > 3)",
    "gold(\"a)",
    "gold(\"a\\",
    "gold(1/0)",
    "gold(%d)",
    "gold((1))",
    "gold(? ?)",
    "gold(99999999999999999999)",
    "gold(?) & sky(?)",
    "stat(Jos\xe9)",
    NULL,
  };
  g_autoptr (GString) wide = g_string_new ("gold(1");
  NornWorld *world = inn->world;
  const char *invalid = norn_status_text (NORN_INVALID);

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    assert_facts (patterns[i], invalid);
  for (guint i = 0; i < 64; i++)
    g_string_append (wide, ", 1");
  assert_facts (g_string_append (wide, ")")->str, invalid);
  test_assert_text (test_read_facts (world, 1, "gold"), invalid);
  g_assert_cmpint (norn_world_state (world, "gold(?)"), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_state (world, "gold(%f)", NAN), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_state (world, "gold(%g)", 1e30), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_state (world, "gold(%x)", 1U), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_state (world, "stat(%s, 1)", "Jos\xe9"), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_make_move (world, "Sing (loudly)(%s)", "\xff"), ==, NORN_INVALID);
  test_assert_text (test_read_menu (world, "Wlak", 0), invalid);
  test_assert_text (test_read_menu (world, "Climb", 0), "");
  g_assert_cmpuint (norn_world_count_steps (world), ==, 1);
}

static void
test_stated_values_come_back (Inn *inn, gconstpointer data)
{
  const char *name = "a \"b\", (c)? \\ 100%";
  NornFactList *facts;

  take (norn_world_state (inn->world, "stat(%s, %d)", name, -3));
  take (norn_world_state (inn->world, "%s(%s, %g)", "stat", "12", 0.1));
  take (norn_world_state (inn->world, "stat(Żuk, %lld, %u, %ld)", 9000000000000000001LL, 7U, 8L));
  take (norn_world_state (inn->world, "stat(%s, -1/3)", "good"));
  assert_facts ("stat", "stat(\"12\", 0.1) stat(Ann, 1) stat(\"a \\\"b\\\", (c)? \\\\ 100%\", -3) "
                        "stat(\"good\", -1/3) stat(\"Żuk\", 9000000000000000001, 7, 8)");
  assert_facts ("stat(12)", "");
  assert_ok (norn_world_find_facts (inn->world, NORN_NOW, &facts, "stat"));
  g_assert_cmpstr (facts->at[2].fields[0].text, ==, name);
  for (guint32 i = 0; i < facts->count; i++)
    take (norn_world_withdraw (inn->world, "%s", facts->at[i].text));
  norn_free (facts);
  assert_facts ("stat", "");
  test_assert_text (test_read_facts (inn->world, 2, "stat(?, 0.1)"), "stat(\"12\", 0.1)");
}

static void
test_changes_reach_rules_tags_and_quests (Inn *inn, gconstpointer data)
{
  take (norn_world_state (inn->world, "owns(Rope)"));
  test_assert_text (test_read_news (inn->world, 1), "+can_climb; +owns Rope");
  take (norn_world_state (inn->world, "gold(%d)", 9));
  assert_facts ("gold", "gold(9)");
  take (norn_world_withdraw (inn->world, "noise(?)"));
  test_assert_text (test_read_news (inn->world, 3), "-noise Owl");
  take (norn_world_state (inn->world, "size(Cork, City)"));
  assert_facts ("size", "size(Avon, Camp) size(Bree, Camp) size(Cork, City)");
  take (norn_world_state (inn->world, "at(road)"));
  test_assert_text (test_read_news (inn->world, 5), "!Cheer; +at Road; ?Escape 2");
  test_assert_text (test_read_facts (inn->world, 3, "size(?, City)"), "");
  test_assert_text (test_read_facts (inn->world, 2, "noise"), "noise(Owl)");
  test_assert_text (test_read_facts (inn->world, 4, "quest_status(Escape, Done)"), "");
}

static void
test_a_new_storyline_leaves_the_past_alone (Inn *inn, gconstpointer data)
{
  take (norn_world_state (inn->world, "size(Cork, City)"));
  take (norn_world_state (inn->world, "town(Cork)"));
  test_assert_text (test_read_facts (inn->world, 1, "size(Cork)"), "size(Cork, City)");
  test_assert_text (test_read_news (inn->world, 1), "+size Cork City");
}

static void
test_no_change_is_no_step (Inn *inn, gconstpointer data)
{
  gsize in_use = 0;

  for (guint i = 0; i < 50; i++)
    {
      in_use = i == 1 ? inn->heap.in_use : in_use;
      assert_ok (norn_world_state (inn->world, "gold(5)"));
      assert_ok (norn_world_state (inn->world, "sky(low cloud)"));
      assert_ok (norn_world_withdraw (inn->world, "owns(?)"));
    }
  g_assert_cmpuint (inn->heap.in_use, ==, in_use);
  g_assert_cmpuint (norn_world_count_steps (inn->world), ==, 1);
}

static void
test_a_step_is_never_dropped (Inn *inn, gconstpointer data)
{
  NornWorld *world = inn->world;

  assert_ok (norn_world_state (world, "owns(Rope)"));
  g_assert_cmpint (norn_world_state (world, "owns(Lamp)"), ==, NORN_UNSETTLED);
  g_assert_cmpint (norn_world_withdraw (world, "town(?)"), ==, NORN_UNSETTLED);
  g_assert_cmpint (norn_world_step (world), ==, NORN_UNSETTLED);
  g_assert_cmpint (norn_world_step_storyline (world, 1), ==, NORN_UNSETTLED);
  g_assert_cmpint (norn_world_make_move (world, "Walk(cell, yard)"), ==, NORN_UNSETTLED);
  assert_facts ("owns", "");
  test_assert_text (test_read_menu (world, "Walk", 0), "Walk(cell, yard)=Walk (Cell, Yard)");
  assert_ok (test_catch_up (world, NORN_UNLIMITED));
  assert_facts ("owns", "owns(Rope)");
}

static void
test_nothing_is_read_before_the_start (Inn *inn, gconstpointer data)
{
  NornWorld *world;

  assert_ok (norn_world_new (inn->compilation->program, &(NornWorldConfig){ 0 }, &world));
  g_assert_cmpuint (norn_world_count_steps (world), ==, 0);
  test_assert_text (test_read_facts (world, NORN_NOW, "gold"), norn_status_text (NORN_UNSETTLED));
  test_assert_text (test_read_news (world, 0), norn_status_text (NORN_UNSETTLED));
  g_assert_cmpint (norn_world_quest_status (world, 0), ==, NORN_QUEST_INACTIVE);
  norn_world_free (world);
}

static void
test_a_refusal_is_explained (Inn *inn, gconstpointer data)
{
  NornWhy *why;

  assert_ok (norn_world_state (inn->world, "stat(Bob, 0)"));
  g_assert_cmpint (test_catch_up (inn->world, NORN_UNLIMITED), ==, NORN_REFUSED);
  assert_ok (norn_world_why_fault (inn->world, &why));
  g_assert_nonnull (strstr (why->text, "zero"));
  g_assert_cmpstr (why->file, ==, "rules.ent");
  norn_free (why);
  assert_facts ("stat", "stat(Ann, 1)");
  assert_ok (test_catch_up (inn->world, NORN_UNLIMITED));
  g_assert_cmpint (norn_world_state (inn->world, "quest_status(Escape, Done)"), ==, NORN_REFUSED);
  g_assert_cmpuint (norn_world_count_steps (inn->world), ==, 1);
  take (norn_world_step (inn->world));
}

static void
test_moves_are_listed_and_made (Inn *inn, gconstpointer data)
{
  NornWorld *world = inn->world;
  NornMoveMenu *menu;

  test_assert_text (test_read_menu (world, NULL, NORN_NONE),
                    "Buy(Rope, 1)=Buy 1 Rope\nBuy(Rope, 2)=Buy 2 Rope\n"
                    "Buy(\"salt, fine\", 1)=Buy 1 salt, fine\nSing (loudly)(?)=Sing (loudly) (…)\n"
                    "Walk(cell, yard)=Walk (Cell, Yard)");
  assert_ok (norn_world_list_moves (world, NULL, 1, &menu));
  g_assert_cmpstr (menu->at[1].title, ==, "Kup Rope");
  g_assert_cmpfloat (menu->at[1].arguments[1].number, ==, 2);
  g_assert_cmpint (menu->at[3].arguments[0].type, ==, NORN_TYPE_BLANK);
  g_assert_cmpstr (menu->at[3].arguments[0].variable, ==, "song");
  g_assert_cmpint (menu->at[4].kind, ==, NORN_MOVE_ACTION);
  g_assert_cmpint (norn_world_make_move (world, "%s", menu->at[3].text), ==, NORN_INVALID);
  take (norn_world_make_move (world, "%s(%s)", menu->at[3].name, "Fa la"));
  take (norn_world_make_move (world, "Sing (loudly)(Hum)"));
  take (norn_world_make_move (world, "%s", menu->at[2].text));
  take (norn_world_make_move (world, "Buy(%s, %d)", "Rope", 2));
  take (norn_world_make_move (world, "Walk(Cell, %s)", menu->at[4].arguments[1].text));
  norn_free (menu);
  assert_facts ("heard", "heard(\"Fa la\") heard(Hum)");
  test_assert_text (test_read_news (world, 4), "!Buy good=Rope n=2 p=3.5 g=4 /Fair; -gold 4; "
                                               "+can_climb; +gold 0.5; +owns Rope");
  test_assert_text (test_read_news (world, 5), ">Walk from=Cell to=Yard; -at Cell; +at Yard");
  g_assert_cmpint (norn_world_make_move (world, "Buy(Rope, 1)"), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (norn_world_make_move (world, "Walk(cell, yard)"), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (norn_world_make_move (world, "Walk(yard, ?)"), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_make_move (world, "Walk(yard)"), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_make_move (world, "Hoot"), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_make_move (world, "Init"), ==, NORN_NOT_ELIGIBLE);
  take (norn_world_make_move (world, "Climb"));
}

static void
test_a_saved_status_is_no_news (Inn *inn, gconstpointer data)
{
  g_autoptr (NornWorld) restored = NULL;
  NornSave save;

  test_assert_text (test_read_news (inn->world, 0), "?Escape 1");
  take (norn_world_state (inn->world, "at(road)"));
  assert_ok (norn_world_save (inn->world, &save));
  assert_ok (
      norn_world_restore (inn->compilation->program, NULL, save.bytes, save.size, &restored, NULL));
  norn_save_free (&save);
  assert_ok (test_catch_up (restored, NORN_UNLIMITED));
  test_assert_text (test_read_news (restored, 0), "");
  take (norn_world_forget (inn->world, NORN_NOW));
  g_assert_cmpuint (norn_world_count_earlier_steps (inn->world), ==, 1);
  test_assert_text (test_read_news (inn->world, 0), "");
}

static void
test_one_storyline_steps_alone (Inn *inn, gconstpointer data)
{
  guint32 bree = norn_world_find_storyline (inn->world, 1, "Bree");
  NornNewsList *news;

  take (norn_world_step_storyline (inn->world, bree));
  assert_ok (norn_world_list_news (inn->world, NORN_NOW, &news));
  g_assert_cmpuint (news->at[0].storyline, ==, bree);
  norn_free (news);
  test_assert_text (test_read_news (inn->world, 1),
                    "!Grow t=Bree; -size Bree Camp; +size Bree City");
  take (norn_world_step_storyline (inn->world, bree));
  g_assert_cmpint (norn_world_step_storyline (inn->world, bree), ==, NORN_STALLED);
  g_assert_cmpint (norn_world_step_storyline (inn->world, 9), ==, NORN_INVALID);
  g_assert_true (norn_world_is_between_rounds (inn->world));
  do
    take (norn_world_step (inn->world));
  while (!norn_world_is_between_rounds (inn->world));
  assert_facts ("size", "size(Avon, City)");
  test_assert_text (test_read_news (inn->world, 5), "@day 2; -day 1; +day 2");
}

static void
test_quests_and_words_of_any_step (Inn *inn, gconstpointer data)
{
  NornWorld *world = inn->world;
  char *text;

  take (norn_world_make_move (world, "Buy(Rope, 1)"));
  take (norn_world_make_move (world, "Buy(Rope, 1)"));
  take (norn_world_make_move (world, "Walk(cell, yard)"));
  take (norn_world_make_move (world, "Climb()"));
  g_assert_cmpint (norn_world_quest_status (world, 0), ==, NORN_QUEST_DONE);
  g_assert_cmpint (norn_world_quest_status (world, NORN_NONE), ==, NORN_QUEST_INACTIVE);
  test_assert_text (test_read_quest (world, 0, 0),
                    "Get away 1: Walk(cell, yard) Await(CanClimb()) Climb() > Walk (Cell, Yard)");
  test_assert_text (test_read_quest (world, NORN_NOW, 0), "Get away 2:");
  test_assert_text (test_read_quest (world, 0, 1), norn_status_text (NORN_INVALID));
  test_assert_text (test_read_story (world, 1, 0), "Plenty is left.");
  test_assert_text (test_read_story (world, 2, 1), "Little is left.");
  test_assert_text (test_read_story (world, 3, 0), "");
  test_assert_text (test_read_story (world, 4, 0), "Free!");
  take (norn_world_step (world));
  text = test_read_story (world, 5, 1);
  g_assert_true (g_str_equal (text, "Sowa.") || g_str_equal (text, "Cisza."));
  g_free (text);
  assert_ok (norn_world_describe (world, 1, NORN_MAIN, 0, &text));
  g_assert_cmpstr (text, ==, "You have 3.");
  norn_free (text);
  assert_ok (norn_world_title (world, "NewKyiv", 0, &text));
  g_assert_cmpstr (text, ==, "New Kyiv");
  norn_free (text);
  g_assert_cmpint (norn_world_describe (world, 1, 9, 0, &text), ==, NORN_INVALID);
}

static void
assert_told (Inn *inn, guint32 step, guint32 storyline, const char *expected)
{
  char *text;

  assert_ok (norn_world_tell_storyline (inn->world, step, storyline, 0, &text));
  g_assert_cmpstr (text, ==, expected);
  norn_free (text);
}

static void
test_one_storyline_is_told_to_its_end (void)
{
  Inn game = { test_project (
      "{'events': [{'name': 'Ask', 'trigger': 'player', 'do': '+asked', 'text': 'You ask.'},"
      " {'name': 'Mute', 'trigger': 'auto', 'when': 'asked'},"
      " {'name': 'Hear', 'trigger': 'auto', 'when': 'asked', 'text': 'You hear.'},"
      " {'name': 'Stop', 'trigger': 'player', 'effects': {'<END>': true}}]}"
      "\n== town.json\n{'each': 'town(t)', 'events': ["
      " {'name': 'Answer', 'trigger': 'auto', 'when': 'asked', 'text': '#t# answers.'}]}",
      "town(Avon). town(Bree).", NULL) };
  Inn *inn = &game;
  char *text;

  take (norn_world_new (inn->compilation->program, NULL, &inn->world));
  take (norn_world_make_move (inn->world, "Ask"));
  g_assert_false (norn_world_has_ended (inn->world));
  take (norn_world_make_move (inn->world, "Stop"));
  g_assert_true (norn_world_has_ended (inn->world));
  assert_told (inn, 1, NORN_MAIN, "You ask.\nYou hear.");
  assert_told (inn, 1, norn_world_find_storyline (inn->world, 1, "Bree"), "Bree answers.");
  assert_told (inn, NORN_NOW, 1, "");
  assert_told (inn, NORN_NOW, NORN_MAIN, "");
  g_assert_cmpint (norn_world_tell_storyline (inn->world, 1, 3, 0, &text), ==, NORN_INVALID);
  g_assert_null (text);
  g_assert_false (norn_world_storyline (inn->world, NORN_NONE).has_begun);
  close_inn (inn, NULL);
}

static void
test_everything_is_explained (Inn *inn, gconstpointer data)
{
  take (norn_world_make_move (inn->world, "Buy(Rope, 2)"));
  assert_why (inn, 1, NORN_WHY_FACT, "can_climb", "^\\+.*rules.ent:1.*owns\\(Rope\\).*Buy");
  assert_why (inn, 0, NORN_WHY_FACT, "can_climb", "^-.*owns\\(Rope\\)");
  assert_why (inn, 1, NORN_WHY_FACT, "sky(?)", "^\\+.*events.json");
  assert_why (inn, 1, NORN_WHY_MOVE, "Buy(Rope, ?)", "^-.*1\\.5");
  assert_why (inn, 1, NORN_WHY_MOVE, "Climb", "^-.*at\\(Yard\\)");
  assert_why (inn, 1, NORN_WHY_EVENT, "Hoot", "^\\+.*50");
  assert_why (inn, 1, NORN_WHY_EVENT, "Fall(Avon)", "^-.*City");
  assert_why (inn, 1, NORN_WHY_EVENT, "Fall(Cork)", "^-.*town\\(Cork\\)");
  assert_why (inn, 1, NORN_WHY_QUEST, "Escape", "^\\+.*Climb");
  assert_why (inn, 1, NORN_WHY_QUEST, "Hoot", "not valid");
  assert_why (inn, 1, NORN_WHY_EVENT, "Hoot(Avon)", "not valid");
}

static void
test_each_status_has_its_own_text (void)
{
  g_autoptr (GHashTable) texts = g_hash_table_new (g_str_hash, g_str_equal);

  for (NornStatus status = NORN_OK; status <= NORN_UNREADABLE; status++)
    g_assert_true (g_hash_table_add (texts, (gpointer) norn_status_text (status)));
}

int
main (int argc, char **argv)
{
#define ADD(name) g_test_add ("/game/" #name, Inn, NULL, open_inn, test_##name, close_inn)
  g_test_init (&argc, &argv, NULL);
  ADD (fields_are_typed);
  ADD (patterns_reach_every_language);
  ADD (bad_patterns_are_invalid);
  ADD (stated_values_come_back);
  ADD (changes_reach_rules_tags_and_quests);
  ADD (a_new_storyline_leaves_the_past_alone);
  ADD (no_change_is_no_step);
  ADD (a_step_is_never_dropped);
  ADD (nothing_is_read_before_the_start);
  ADD (a_refusal_is_explained);
  ADD (moves_are_listed_and_made);
  ADD (a_saved_status_is_no_news);
  ADD (one_storyline_steps_alone);
  ADD (quests_and_words_of_any_step);
  ADD (everything_is_explained);
  g_test_add_func ("/game/each_status_has_its_own_text", test_each_status_has_its_own_text);
  g_test_add_func ("/game/one_storyline_is_told_to_its_end", test_one_storyline_is_told_to_its_end);
  return g_test_run ();
}
