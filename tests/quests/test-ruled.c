/* Planning under rules, case by case. */
#include <string.h>

#include "play.h"
#include "runtime/quests/facts.h"
#include "runtime/quests/outlook.h"
#include "support/heap.h"
#include "support/project.h"

/* Roads lead home - ford - mill - tower, both ways. */
#define LAND                                                                                       \
  "type Place\n type Thing\n"                                                                      \
  "object home : Place\n object ford : Place\n object mill : Place\n object tower : Place\n"       \
  "object key : Thing\n object axe : Thing\n object coin : Thing\n object bell : Thing\n"          \
  "rel At(Place)\n rel Road(Place, Place)\n rel Lies(Thing, Place)\n rel Has(Thing)\n"             \
  "rel Shut(Place)\n rel Stuck()\n rel Won()\n rel Bridge(Place, Place)\n rel Linked(Place)\n"     \
  "action Init:; add At(home); Road(home, ford); Road(ford, home); Road(ford, mill)"               \
  "; Road(mill, ford); Road(mill, tower); Road(tower, mill)"                                       \
  "; Lies(key, home); Lies(axe, home); Lies(coin, ford)\n"                                         \
  "action Walk:; a : Place; b : Place; pre At(a); Road(a, b); ~Shut(b); ~Stuck()"                  \
  "; rem At(a); add At(b)\n"                                                                       \
  "action Take:; t : Thing; p : Place; pre At(p); Lies(t, p); rem Lies(t, p); add Has(t)\n"        \
  "action Drop:; t : Thing; p : Place; pre At(p); Has(t); rem Has(t); add Lies(t, p)\n"

#define QUEST(goal, actions)                                                                       \
  "main_quest Go:; options:; reopens; goal:; " goal "; actions:; Walk; Take; Drop" actions         \
  "; objects:; Place; key; axe; coin\n"

#define DOOR "lock(Mill, Key). shut(p) :- lock(p, k) & ~has(k). "
#define WEIGHTS                                                                                    \
  "weight(Key, 1.5). weight(Axe, 4). weight(Coin, 2). burden(Sum(w)) :- has(t) & weight(t, w). "
#define BUILD "action Build:; a : Place; b : Place; pre Road(a, b); add Bridge(a, b)\n"
#define THROUGH_THE_DOOR "reachable 0: Take(key, home) Walk(home, ford) Walk(ford, mill)"

typedef struct
{
  const char *name, *rules, *quests, *standing;
} Case;

static const Case cases[] = {
  { "a-negation-opens-a-door", DOOR, LAND QUEST ("At(mill)", ""), THROUGH_THE_DOOR },
  { "a-goal-may-be-derived", "won :- has(Coin) & at(Home).", LAND QUEST ("Won()", ""),
    "reachable 0: Walk(home, ford) Take(coin, ford) Walk(ford, home)" },
  { "a-sum-limits-the-load", WEIGHTS "stuck :- burden(w) & w > 5.",
    LAND QUEST ("Lies(key, ford); Lies(axe, ford)", ""),
    "reachable 0: Take(key, home) Walk(home, ford) Drop(key, ford) Walk(ford, home) "
    "Take(axe, home) Walk(home, ford) Drop(axe, ford)" },
  { "a-sum-must-be-met-exactly", WEIGHTS "won :- burden(3.5).", LAND QUEST ("Won()", ""),
    "reachable 0: Take(key, home) Walk(home, ford) Take(coin, ford)" },
  { "no-sum-fits", WEIGHTS "won :- burden(3).", LAND QUEST ("Won()", ""), "unreachable 0" },
  { "an-empty-group-gives-no-fact", "won :- has(t) & Count(t) < 2.", LAND QUEST ("Won()", ""),
    "reachable 0: Take(key, home)" },
  { "a-least-member-counts", WEIGHTS "won :- has(t) & weight(t, w) & Min(w) > 3.",
    LAND QUEST ("Won()", ""), "reachable 0: Take(axe, home)" },
  { "recursion-links-places", "linked(Home). linked(b) :- linked(a) & bridge(a, b).",
    LAND BUILD QUEST ("Linked(mill)", "; Build"),
    "reachable 0: Build(home, ford) Build(ford, mill)" },
  { "a-cycle-does-not-hold-itself-up",
    "linked(Home) :- at(Home). linked(b) :- linked(a) & road(a, b).",
    LAND QUEST ("~Linked(mill)", ""), "reachable 0: Walk(home, ford)" },
  { "rem-leaves-a-derived-fact", "has(Key) :- at(Home).", LAND QUEST ("~Has(key); At(home)", ""),
    "unreachable 0" },
  { "add-leaves-a-fact-overridden", "~has(Key) :- at(Home).", LAND QUEST ("Has(key)", ""),
    "reachable 0: Take(key, home) Walk(home, ford)" },
  { "rem-takes-a-longer-fact", "has(Key, Rusty). stuck :- has(?, Rusty).",
    LAND QUEST ("At(ford); Has(key)", ""),
    "reachable 0: Drop(key, home) Take(key, home) Walk(home, ford)" },
  { "rules-read-facts-about-other-objects", "shut(Ford) :- ~has(Bell).",
    LAND "action Ring:; add Has(bell)\n" QUEST ("At(ford)", "; Ring"),
    "reachable 0: Ring() Walk(home, ford)" },
  { "the-objects-filter-what-rules-give", "has(Bell) :- at(Ford).", LAND QUEST ("Has(bell)", ""),
    "unreachable 0" },
  { "a-roll-stays-fixed",
    "weight(Axe, 1d2 + 10). roll weight(Axe, ?). "
    "won :- has(t) & weight(t, w) & Mod(w, 1) = 0 & w != 11.5.",
    LAND QUEST ("Won()", ""), "reachable 0: Take(axe, home)" },
  { "a-fault-bars-a-state", "grip(Ford, 0). pace(1 / n) :- at(p) & grip(p, n) & ~has(Axe).",
    LAND QUEST ("At(mill)", ""), "reachable 0: Take(axe, home) Walk(home, ford) Walk(ford, mill)" },
  { "so-does-a-paradox", "odd :- at(Ford) & ~has(Key) & ~odd.", LAND QUEST ("At(mill)", ""),
    THROUGH_THE_DOOR },
  { "and-an-endless-count", "tick(0). tick(n + 1) :- tick(n) & at(Ford) & ~has(Key).",
    LAND QUEST ("At(mill)", ""), THROUGH_THE_DOOR },
};

static void
test_case (gconstpointer data)
{
  const Case *example = data;
  g_auto (TestRules) project = test_project_start (NULL, example->rules, example->quests);
  NornMove move;

  g_assert_true (project.world->program->questbook.quests.at[0].is_ruled);
  test_assert_text (play_standing (project.world, "Go"), example->standing);
  while (norn_world_next_move (project.world, 0, &move, NULL))
    {
      g_assert_true (norn_world_standing (project.world, 0).is_shortest);
      g_assert_cmpint (norn_world_move (project.world, &move), ==, NORN_OK);
      g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
    }
  g_assert_cmpint (norn_world_standing (project.world, 0).status, ==,
                   strchr (example->standing, ':') != NULL ? NORN_QUEST_DONE
                                                           : NORN_QUEST_UNREACHABLE);
}

static void
test_a_quest_that_affects_no_rule_it_reads_is_plain (void)
{
  g_auto (TestRules) project = test_project_start (
      NULL, "flood(Mill). shut(p) :- flood(p). linked(p) :- at(p).", LAND QUEST ("At(mill)", ""));

  g_assert_false (project.world->program->questbook.quests.at[0].is_ruled);
  test_assert_text (play_standing (project.world, "Go"), "unreachable 0");
}

static gboolean
wakes_a_quest (NornWorld *world, const char *statement)
{
  g_autoptr (NornRequest) request = norn_request_parse (statement, NULL);
  gboolean is_planned;

  g_assert_cmpint (norn_world_propose (world, request, 0), ==, NORN_OK);
  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  is_planned = norn_world_is_planned (world);
  play_plan (world, NORN_UNLIMITED);
  return !is_planned;
}

/* None of these steps changes a fact of quests. */
static void
test_a_quest_is_woken_by_what_its_plan_depends_on (void)
{
  g_auto (TestRules) project = test_project_start (NULL, DOOR, LAND QUEST ("At(mill)", ""));
  NornWorld *world = project.world;

  g_assert_false (wakes_a_quest (world, "lock(Moon, Axe)"));
  g_assert_true (wakes_a_quest (world, "lock(Mill, Coin)"));
  test_assert_text (play_standing (world, "Go"), "reachable 0: Take(key, home) Walk(home, ford) "
                                                 "Take(coin, ford) Walk(ford, mill)");
  g_assert_true (wakes_a_quest (world, "~lock(Mill, Coin)"));
  test_assert_text (play_standing (world, "Go"), THROUGH_THE_DOOR);
  g_assert_true (wakes_a_quest (world, "lock(Mill, Bell)"));
  test_assert_text (play_standing (world, "Go"), "unreachable 0");

  norn_world_seek (world, (NornPlace){ 0, 3 });
  g_assert_true (wakes_a_quest (world, "lock(Mill, Axe)"));
  g_assert_cmpuint (norn_world_standing (world, 0).plan.length, ==, 4);
}

static void
test_a_kept_plan_watches_less (void)
{
  g_auto (TestRules) project =
      test_project_start (NULL, DOOR "lock(Tower, Axe).", LAND QUEST ("At(mill)", ""));

  g_assert_true (wakes_a_quest (project.world, "lock(Tower, Coin)"));
  g_assert_false (wakes_a_quest (project.world, "lock(Tower, Bell)"));
  test_assert_text (play_standing (project.world, "Go"), THROUGH_THE_DOOR);
}

static void
test_a_move_that_makes_a_roll_lapse_is_checked (void)
{
  g_auto (TestRules) project = test_project_start (
      NULL, "luck(1d2) :- at(Home). roll luck(?). won :- luck(n) & n != 1.5 & has(Coin).",
      LAND QUEST ("Won()", ""));

  g_assert_cmpuint (norn_world_standing (project.world, 0).plan.length, ==, 3);
  g_assert_cmpint (test_play (project.world, "Walk(home,ford)"), ==, NORN_OK);
  test_assert_text (play_standing (project.world, "Go"), "unreachable 0");
}

#define ERRAND                                                                                     \
  LAND                                                                                             \
      "action N/A Obtain:; t : Thing; add Has(t)\n"                                                \
      "quest Unlock:; goal:; ~Shut(mill); actions:; Take; objects:; Place; Thing\n"                \
      "quest Climb:; goal:; ~Shut(tower); actions:; Take; objects:; Place; Thing\n"                \
      "main_quest Go:; goal:; Has(key); actions:; Obtain; objects:; key; subquests:; Unlock; Climb\n"

static void
test_a_subquest_opens_if_rules_would_meet_its_goal (void)
{
  g_auto (TestRules) project = test_project_start (NULL, DOOR "lock(Tower, Axe).", ERRAND);

  test_assert_text (play_standing (project.world, "Unlock"),
                    "reachable 0 under Go: Take(key, home)");
  test_assert_text (play_standing (project.world, "Climb"), "inactive 0");
  g_assert_true (wakes_a_quest (project.world, "lock(Tower, Key)"));
  g_assert_true (wakes_a_quest (project.world, "~lock(Tower, Axe)"));
  test_assert_text (play_standing (project.world, "Climb"),
                    "reachable 0 under Go: Take(key, home)");
}

/* Thirty coins lie at home, each worth its number. */
static TestRules
start_hoard (guint price, const char *options)
{
  g_autoptr (GString) rules = g_string_new ("wealth(Sum(n)) :- has(t) & worth(t, n).");
  g_autoptr (GString) quests = g_string_new (LAND);

  for (guint i = 1; i <= 30; i++)
    {
      g_string_append_printf (quests, "object coin_%u : Thing\n", i);
      g_string_append_printf (rules, " worth(Coin%u, %u). lies(Coin%u, Home).", i, i, i);
    }
  g_string_append_printf (rules, " won :- wealth(n) & n - %u >= 0.", price);
  g_string_append_printf (
      quests, "main_quest Go:; options:%s; goal:; Won(); actions:; Take; objects:; Place; Thing\n",
      options);
  return test_project_start (NULL, rules->str, quests->str);
}

static void
test_a_sum_guides_the_search_and_bounds_it (void)
{
  g_auto (TestRules) cheap = start_hoard (465, "; searchLimit 10");
  g_auto (TestRules) dear = start_hoard (466, "; searchLimit 10");

  g_assert_cmpuint (norn_world_standing (cheap.world, 0).plan.length, ==, 30);
  test_assert_text (play_standing (dear.world, "Go"), "unreachable 0");
}

static void
test_a_spent_limit_proves_nothing (void)
{
  g_auto (TestRules) project = test_project_start (
      NULL, WEIGHTS "won :- burden(3).",
      LAND "main_quest Go:; options:; searchLimit 1; goal:; Won(); actions:; Walk; Take; Drop"
           "; objects:; Place; Thing\n");

  test_assert_text (play_standing (project.world, "Go"), "unknown 0");
}

static void
test_a_search_copies_only_the_facts_that_it_can_reach (void)
{
  g_autoptr (GString) rules = g_string_new (DOOR WEIGHTS "stuck :- burden(w) & w > 5.");
  g_autoptr (NornCompilation) compilation = NULL;
  TestHeap heap = { 0 };
  NornWorldConfig config = { test_heap_allocator (&heap) };
  g_autoptr (NornWorld) world = NULL;

  for (guint i = 0; i < 5000; i++)
    g_string_append_printf (rules, " lock(Far%u, Key). weight(Far%u, 1).", i, i);
  compilation = test_project (NULL, rules->str, LAND QUEST ("At(mill)", ""));
  g_assert_cmpint (norn_world_new (compilation->program, &config, &world), ==, NORN_OK);
  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpint (norn_world_plan (world, 40000), ==, NORN_OK);
  test_assert_text (play_standing (world, "Go"), THROUGH_THE_DOOR);
}

static void
test_a_lent_search_needs_no_world (void)
{
  g_autoptr (NornCompilation) compilation = test_project (NULL, cases[2].rules, cases[2].quests);
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  NornPlanning *planning = NULL;

  while (planning == NULL)
    {
      g_assert_cmpint (norn_world_catch_up (world, 20), ==, NORN_BUDGET_SPENT);
      planning = norn_world_lend_planning (world);
    }
  norn_rules_drop_net (world);
  g_assert_cmpint (norn_planning_run (planning, NORN_UNLIMITED), ==, NORN_OK);
  norn_world_return_planning (world, planning);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  test_assert_text (play_standing (world, "Go"), cases[2].standing);
}

typedef struct
{
  const NornProgram *program;
  GString *text;
} Outlook;

static void
write_change (void *data, guint32 index, const NornQuestFact *fact, bool holds)
{
  Outlook *outlook = data;
  g_autofree char *text = norn_quest_fact_text (outlook->program, fact);

  g_string_append_printf (outlook->text, "%u%c%s ", index, holds ? '+' : '-', text);
}

static void
test_an_outlook_has_derived_facts (void)
{
  g_auto (TestRules) project =
      test_project_start (NULL, DOOR "linked(Mill) :- at(Mill).", LAND QUEST ("At(mill)", ""));
  Outlook outlook = { project.world->program, g_string_new (NULL) };

  g_assert_cmpint (norn_world_visit_outlook (project.world, 0,
                                             norn_world_standing (project.world, 0).plan,
                                             &(gint64){ NORN_UNLIMITED }, write_change, &outlook),
                   ==, NORN_OK);
  test_assert_text (g_string_free (outlook.text, FALSE),
                    "0+Has(key) 0-Lies(key, home) 0-Shut(mill) 1+At(ford) 1-At(home) "
                    "2+At(mill) 2-At(ford) 2+Linked(mill) ");
}

static void
test_what_rules_could_give_is_within_reach (void)
{
  g_auto (TestRules) project = test_project_start (NULL, cases[1].rules, cases[1].quests);
  const NornQuestbook *book = &project.world->program->questbook;
  NornIndices facts = { 0 };

  g_assert_cmpint (norn_reach_facts (&(NornAllocator){ 0 }, book, 0, NORN_UNLIMITED, &facts), ==,
                   NORN_OK);
  g_assert_cmpuint (facts.count, ==, 1);
  g_assert_cmpuint (*facts.at, ==, book->atoms.at[book->goals.at[0].atoms.start].relation);
  norn_array_free (&(NornAllocator){ 0 }, &facts);
}

static char *
play_through (NornCompilation *compilation, TestHeap *heap)
{
  NornWorldConfig config = { test_heap_allocator (heap) };
  g_autoptr (NornWorld) world = NULL;

  while (norn_world_new (compilation->program, &config, &world) != NORN_OK)
    continue;
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpint (test_play (world, "weight(Key, 1)"), ==, NORN_OK);
  return play_portrait (world);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation = test_project (
      NULL, WEIGHTS "shut(Mill) :- ~(burden(w) & w > 1). shut(Tower) :- at(Mill) & ~has(Coin).",
      ERRAND);
  TestHeap whole = { 0 };
  g_autofree char *expected = play_through (compilation, &whole);

  for (guint request = 1; request <= whole.requests; request++)
    {
      TestHeap heap = { .failing_request = request };

      test_assert_text (play_through (compilation, &heap), expected);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/ruled/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/ruled/a-quest-that-affects-no-rule-it-reads-is-plain",
                   test_a_quest_that_affects_no_rule_it_reads_is_plain);
  g_test_add_func ("/ruled/a-quest-is-woken-by-what-its-plan-depends-on",
                   test_a_quest_is_woken_by_what_its_plan_depends_on);
  g_test_add_func ("/ruled/a-kept-plan-watches-less", test_a_kept_plan_watches_less);
  g_test_add_func ("/ruled/a-move-that-makes-a-roll-lapse-is-checked",
                   test_a_move_that_makes_a_roll_lapse_is_checked);
  g_test_add_func ("/ruled/a-subquest-opens-if-rules-would-meet-its-goal",
                   test_a_subquest_opens_if_rules_would_meet_its_goal);
  g_test_add_func ("/ruled/a-sum-guides-the-search-and-bounds-it",
                   test_a_sum_guides_the_search_and_bounds_it);
  g_test_add_func ("/ruled/a-spent-limit-proves-nothing", test_a_spent_limit_proves_nothing);
  g_test_add_func ("/ruled/a-search-copies-only-the-facts-that-it-can-reach",
                   test_a_search_copies_only_the_facts_that_it_can_reach);
  g_test_add_func ("/ruled/a-lent-search-needs-no-world", test_a_lent_search_needs_no_world);
  g_test_add_func ("/ruled/an-outlook-has-derived-facts", test_an_outlook_has_derived_facts);
  g_test_add_func ("/ruled/what-rules-could-give-is-within-reach",
                   test_what_rules_could_give_is_within_reach);
  g_test_add_func ("/ruled/any-allocation-may-fail", test_any_allocation_may_fail);
  return g_test_run ();
}
