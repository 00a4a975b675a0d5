/* Quests that assume statements, case by case. */
#include <string.h>

#include "analysis/plans/plan-changes.h"
#include "analysis/plans/plan-graph.h"
#include "analysis/plans/simulation.h"
#include "play.h"
#include "support/heap.h"

#define PORT                                                                                       \
  "type Place\n type Part\n object home : Place\n object yard : Place\n"                           \
  "object drive : Part\n object hull : Part\n"                                                     \
  "rel At(Place)\n rel Has(Part)\n rel CanAfford(Part)\n rel Gift(Part)\n rel Coin()\n"            \
  "rel Ready()\n action Init:; add At(home)\n"                                                     \
  "action Fly:; a : Place; b : Place; pre At(a); rem At(a); add At(b)\n"                           \
  "action Buy:; p : Part; pre At(yard); CanAfford(p); add Has(p)\n"                                \
  "action Pay:; p : Part; pre Coin(); rem Coin(); add Has(p)\n"                                    \
  "action Wrap:; p : Part; pre Gift(p); At(yard); add Ready()\n"                                   \
  "action Open:; p : Part; pre Gift(p); Ready(); At(home); add Has(p)\n"                           \
  "action Earn:; p : Part; add CanAfford(p); Coin()\n"                                             \
  "action Lose:; p : Part; rem CanAfford(p)\n"                                                     \
  "action Give:; p : Part; add Gift(p)\n"

#define QUEST(heading, goal, actions, assumed)                                                     \
  heading ":; goal:; " goal "; actions:; Fly; " actions                                            \
          "; objects:; Place; Part; assumes:; " assumed
#define GO(goal, actions, assumed) PORT QUEST ("main_quest Go", goal, actions, assumed) "\n"
#define SHOP GO ("Has(drive)", "Buy; Wrap; Open", "CanAfford(drive); CanAfford(hull)")
#define ERRAND                                                                                     \
  PORT "action N/A Fit:; pre At(home); add Has(drive)\n" QUEST (                                   \
      "quest Get", "Has(drive)", "Buy",                                                            \
      "CanAfford(drive)") "\n"                                                                     \
                          "main_quest Go:; goal:; Has(drive); actions:; Fly; Fit; objects:; Place; Part; subquests:; Get\n"
#define PRICES "credits(5). price(Drive, 10). can_afford(p) :- credits(c) & price(p, n) & c >= n. "
#define WAITING "reachable 0: Fly(home, yard) Await(CanAfford(drive)) Buy(drive)"

typedef struct
{
  const char *name, *rules, *quests, *standing;
  gboolean is_ruled;
} Case;

static const Case cases[] = {
  { "a-plan-waits-as-late-as-it-can", NULL, SHOP, WAITING },
  { "a-goal-may-be-awaited", NULL, GO ("CanAfford(hull); At(yard)", "Buy", "CanAfford(hull)"),
    "reachable 0: Fly(home, yard) Await(CanAfford(hull))" },
  { "what-is-spent-is-awaited-again", NULL, GO ("Has(drive); Has(hull)", "Pay", "Coin()"),
    "reachable 0: Await(Coin()) Pay(drive) Await(Coin()) Pay(hull)" },
  { "one-wait-is-better-than-two", NULL,
    GO ("Has(drive); Has(hull)", "Buy; Pay", "CanAfford(drive); Coin()"),
    "reachable 0: Await(Coin()) Pay(drive) Await(Coin()) Pay(hull)" },
  { "a-longer-way-is-better-than-waiting", "gift(Drive).", SHOP,
    "reachable 0: Fly(home, yard) Wrap(drive) Fly(yard, home) Open(drive)" },
  { "waiting-is-better-than-a-fallback", NULL,
    GO ("Has(drive); goal:; At(yard)", "Buy", "CanAfford(drive)"), WAITING },
  { "only-what-is-assumed-is-awaited", NULL, GO ("Has(hull)", "Buy", "CanAfford(drive)"),
    "unreachable 0" },
  { "a-derived-fact-is-awaited-without-its-rules", PRICES, SHOP, WAITING },
  { "rules-follow-from-what-is-awaited", PRICES "ready :- can_afford(Drive) & at(Yard).",
    GO ("Ready()", "Buy", "CanAfford(drive)"),
    "reachable 0: Fly(home, yard) Await(CanAfford(drive))", TRUE },
  { "a-move-that-derives-it-is-better", "can_afford(Drive) :- ready. gift(Hull).",
    GO ("Has(drive)", "Buy; Wrap", "CanAfford(drive)"),
    "reachable 0: Fly(home, yard) Wrap(hull) Buy(drive)", TRUE },
  { "a-subquest-waits", PRICES, ERRAND, "reachable 0: Fit()" },
};

/* A simulation ends where the plan does, and its history can be replayed. */
static void
test_case (gconstpointer data)
{
  const Case *example = data;
  g_auto (TestRules) project = test_project_start (NULL, example->rules, example->quests);
  guint32 quest = norn_program_find_quest (project.compilation->program, "Go");
  g_autoptr (NornSimulation) simulation =
      norn_simulate (project.compilation, &(NornWorldConfig){ 0 }, NULL, NULL, NULL, NULL);
  g_autoptr (NornWorld) again = test_replay (simulation->world, project.compilation, 3);
  gboolean has_plan = strchr (example->standing, ':') != NULL;

  test_assert_text (play_standing (project.world, "Go"), example->standing);
  g_assert_cmpint (project.compilation->program->questbook.quests.at[quest].is_ruled, ==,
                   example->is_ruled);
  g_assert_cmpint (g_array_index (simulation->timelines, NornSimulatedTimeline, 0).failure.text
                       == NULL,
                   ==, has_plan);
  g_assert_cmpint (test_catch_up (again, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpuint (norn_world_branch (again, 0).first_difference, ==, NORN_NONE);
  test_assert_text (play_standing (again, "Go"), has_plan ? "done 0" : "unreachable 0");
}

static void
play (NornWorld *world, const char *step, const char *standing)
{
  g_assert_cmpint (test_play (world, step), ==, NORN_OK);
  test_assert_text (play_standing (world, "Go"), standing);
}

static void
test_a_wait_leaves_the_plan_and_returns (void)
{
  g_auto (TestRules) stated = test_project_start (NULL, NULL, SHOP);
  g_auto (TestRules) derived = test_project_start (NULL, PRICES, SHOP);

  play (stated.world, "Earn(drive)", "reachable 0: Fly(home, yard) Buy(drive)");
  g_assert_null (norn_plan_changes_new (stated.world, 0));
  play (stated.world, "Lose(drive)", WAITING);
  play (stated.world, "Give(drive)",
        "reachable 0: Fly(home, yard) Wrap(drive) Fly(yard, home) Open(drive)");
  play (derived.world, "credits(12).", "reachable 0: Fly(home, yard) Buy(drive)");
  play (derived.world, "~credits(12).", WAITING);
}

static void
test_a_player_cannot_skip_a_wait (void)
{
  g_auto (TestRules) project = test_project_start (NULL, PRICES, SHOP);
  NornMove move;

  play (project.world, "Fly(home, yard)", "reachable 0: Await(CanAfford(drive)) Buy(drive)");
  g_assert_false (norn_world_next_move (project.world, NORN_NONE, &move, NULL));
  g_assert_true (norn_world_next_plan_step (project.world, NORN_NONE, &move, NULL));
  g_assert_cmpint (norn_world_move (project.world, &move), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (test_play (project.world, "Buy(drive)"), ==, NORN_NOT_ELIGIBLE);
  move = play_find_move (project.world, "Fly(yard, home)");
  g_assert_cmpint (norn_world_grant (project.world, &move), ==, NORN_NOT_ELIGIBLE);
}

/* The parent's plan would lead back home, and the subquest's to the yard again. */
static void
test_a_waiting_subquest_holds_up_only_its_parent (void)
{
  g_auto (TestRules) project = test_project_start (
      NULL, NULL, ERRAND QUEST ("main_quest Other", "Has(hull)", "Buy; Earn", "Gift(hull)") "\n");
  g_autofree char *why = NULL;
  guint32 owner;
  NornMove move;

  play (project.world, "Fly(home, yard)", "reachable 0: Fly(yard, home) Fit()");
  g_assert_false (norn_world_next_move (project.world, 1, &move, NULL));
  g_assert_true (norn_world_next_move (project.world, NORN_NONE, &move, &owner));
  g_assert_cmpuint (owner, ==, 2);
  why = play_why (project.world, "Go");
  g_assert_nonnull (strstr (why, " - Its subquest Get waits for can_afford(Drive)\n"));
}

static void
test_why_says_what_is_awaited (void)
{
  g_auto (Play) shop = play_start (SHOP);

  test_assert_text (play_why (shop.world, "Go"),
                    "+ Go is reachable\n"
                    " + It has a shortest plan, of length 3\n"
                    "  + Fly(home, yard)\n"
                    "  + Await(CanAfford(drive))\n"
                    "  + Buy(drive)\n"
                    " - Step 2 of its plan waits for can_afford(Drive), which it assumes\n"
                    "  - can_afford(Drive) does not hold\n"
                    "   - can_afford(Drive) has not been added\n"
                    " - Its goal is not met yet\n"
                    "  - has(Drive) does not hold\n"
                    "   - has(Drive) has not been added\n");
  test_assert_text (play_why (shop.world, "Await(CanAfford(drive))"),
                    "- Await(CanAfford(drive)) cannot be applied\n"
                    " - It is no action: the plan waits here until the statement holds\n"
                    " - can_afford(Drive) does not hold\n"
                    "  - can_afford(Drive) has not been added\n");
}

static void
test_why_says_that_what_holds_will_be_spent (void)
{
  g_auto (TestRules) project =
      test_project_start (NULL, "coin.", GO ("Has(drive); Has(hull)", "Pay", "Coin()"));
  g_autofree char *why = play_why (project.world, "Go");

  g_assert_nonnull (strstr (why, "  + coin() holds\n"));
  g_assert_nonnull (strstr (why, "  - An earlier step of the plan takes coin() away\n"));
}

static void
test_a_wait_provides_its_fact_in_the_graph (void)
{
  g_auto (TestRules) project = test_project_start (NULL, PRICES, SHOP);
  g_autoptr (NornPlanGraph) graph = norn_plan_graph_new (project.world, 0, (NornRange){ 1, 3 });
  const NornPlanLink *link = &g_array_index (graph->links, NornPlanLink, 0);

  g_assert_cmpuint (graph->links->len, ==, 1);
  g_assert_cmpint (link->kind, ==, NORN_LINK_PROVIDES);
  test_assert_text (norn_condition_text (project.compilation->program, &link->condition),
                    "CanAfford(drive)");
}

static void
test_an_overridden_fact_is_awaited_but_cannot_be_granted (void)
{
  g_auto (TestRules) project = test_project_start (
      NULL, "night. can_afford(Drive). ~can_afford(Drive) :- night. ready :- can_afford(Drive).",
      GO ("Ready()", "Buy", "CanAfford(drive)"));
  g_autoptr (NornSimulation) simulation =
      norn_simulate (project.compilation, &(NornWorldConfig){ 0 }, NULL, NULL, NULL, NULL);

  test_assert_text (play_standing (project.world, "Go"), "reachable 0: Await(CanAfford(drive))");
  g_assert_cmpstr (
      g_array_index (simulation->timelines, NornSimulatedTimeline, 0).failure.text, ==,
      "CanAfford(drive) was granted, but a rule overrides it or an event withdraws it");
  play (project.world, "~night.", "done 0");
}

static void
test_any_allocation_may_fail (gconstpointer data)
{
  const Case *example = data;
  g_autoptr (NornCompilation) compilation = test_project (NULL, example->rules, example->quests);
  TestHeap heap = { 0 };

  for (guint failing = 1; heap.requests >= heap.failing_request; failing++)
    {
      NornWorld *world;

      heap = (TestHeap){ 0 };
      g_assert_cmpint (norn_world_new (compilation->program,
                                       &(NornWorldConfig){ test_heap_allocator (&heap) }, &world),
                       ==, NORN_OK);
      heap.failing_request = heap.requests + failing;
      g_assert_cmpint (test_catch_up (world, 50), ==, NORN_OK);
      test_assert_text (play_standing (world, "Go"), example->standing);
      norn_world_free (world);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Case *example = cases; example < cases + G_N_ELEMENTS (cases); example++)
    {
      g_autofree char *path = g_strconcat ("/waits/", example->name, NULL);
      g_autofree char *failing =
          g_strconcat ("/waits/any-allocation-may-fail/", example->name, NULL);

      g_test_add_data_func (path, example, test_case);
      g_test_add_data_func (failing, example, test_any_allocation_may_fail);
    }
  g_test_add_func ("/waits/a-wait-leaves-the-plan-and-returns",
                   test_a_wait_leaves_the_plan_and_returns);
  g_test_add_func ("/waits/a-player-cannot-skip-a-wait", test_a_player_cannot_skip_a_wait);
  g_test_add_func ("/waits/a-waiting-subquest-holds-up-only-its-parent",
                   test_a_waiting_subquest_holds_up_only_its_parent);
  g_test_add_func ("/waits/why-says-what-is-awaited", test_why_says_what_is_awaited);
  g_test_add_func ("/waits/why-what-holds-will-be-spent",
                   test_why_says_that_what_holds_will_be_spent);
  g_test_add_func ("/waits/a-wait-provides-its-fact-in-the-graph",
                   test_a_wait_provides_its_fact_in_the_graph);
  g_test_add_func ("/waits/an-overridden-fact-is-awaited-but-cannot-be-granted",
                   test_an_overridden_fact_is_awaited_but_cannot_be_granted);
  return g_test_run ();
}
