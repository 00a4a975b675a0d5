/* Plans as graphs, against a plain reading in which a world is a set of bits. */
#include "analysis/plans/plan-changes.h"
#include "analysis/plans/plan-graph.h"
#include "analysis/plans/plan-trace.h"
#include "compiler/quests/lookup.h"
#include "support/project.h"
#include "support/stories.h"
#include "support/worlds.h"

#define FACTS 14
#define ACTIONS 24
#define MAX_STEPS 31
#define WORLDS 400

typedef struct
{
  guint needs, shuns, rem, add;
} Action;

/* The goal is a last step, without effects. */
typedef struct
{
  guint start, count;
  Action steps[MAX_STEPS + 1];
} Plan;

/* By step, a bit for each that must come later. */
typedef struct
{
  guint later[MAX_STEPS + 1];
} Order;

static guint
pick_facts (GRand *rand, int most)
{
  guint facts = 0;

  for (int i = g_rand_int_range (rand, 0, most + 1); i > 0; i--)
    facts |= 1U << g_rand_int_range (rand, 0, FACTS);
  return facts;
}

static gboolean
allows (guint state, const Action *action)
{
  return (state & action->needs) == action->needs && (state & action->shuns) == 0;
}

static guint
apply (guint state, const Action *action)
{
  return (state & ~action->rem) | action->add;
}

static void
write_facts (GString *text, const char *head, guint facts, guint negated)
{
  g_string_append_printf (text, "  %s\n", head);
  for (guint fact = 0; fact < FACTS; fact++)
    if ((facts | negated) >> fact & 1)
      g_string_append_printf (text, "    %sF%u()\n", negated >> fact & 1 ? "~" : "", fact);
}

static void
write_action (GString *text, const char *name, const Action *action)
{
  g_string_append_printf (text, "action %s:\n", name);
  write_facts (text, "pre", action->needs, action->shuns);
  write_facts (text, "rem", action->rem, 0);
  write_facts (text, "add", action->add, 0);
}

static NornWorld *
plan_world (const NornCompilation *compilation)
{
  NornWorld *world;

  g_assert_nonnull (compilation->program);
  world = test_world (compilation, 1);
  g_assert_cmpint (norn_world_plan (world, NORN_UNLIMITED), ==, NORN_OK);
  return world;
}

/* The goal is most of where a random walk ends, so there is a plan. */
static NornCompilation *
invent (GRand *rand, Action *actions, guint *out_start, Action *out_goal)
{
  g_autoptr (GString) text = g_string_new ("version 1 0\nproject p\n");
  guint state = *out_start = pick_facts (rand, 8), free_facts = pick_facts (rand, 3);

  for (guint fact = 0; fact < FACTS; fact++)
    g_string_append_printf (text, "rel F%u()\n", fact);
  for (guint i = 0; i < ACTIONS; i++)
    {
      g_autofree char *name = g_strdup_printf ("A%u", i);

      actions[i].needs = pick_facts (rand, 2);
      actions[i].shuns = pick_facts (rand, 1) & ~actions[i].needs;
      actions[i].rem = pick_facts (rand, 2);
      actions[i].add = pick_facts (rand, 2);
      write_action (text, name, &actions[i]);
    }
  write_action (text, "Init", &(Action){ .add = state });
  for (guint tries = 0; tries < 120; tries++)
    {
      const Action *action = &actions[g_rand_int_range (rand, 0, ACTIONS)];

      state = allows (state, action) ? apply (state, action) : state;
    }
  *out_goal = (Action){ state & ~free_facts, ~state & ~free_facts & ((1U << FACTS) - 1) };
  g_string_append (text, "main_quest Q:\n  preconditions:\n");
  write_facts (text, "goal:", out_goal->needs, out_goal->shuns);
  g_string_append (text, "  actions:\n");
  for (guint i = 0; i < ACTIONS; i++)
    g_string_append_printf (text, "    A%u\n", i);
  g_string_append (text, "  objects:\n  subquests:\n");
  return norn_compile_text ("random.quest", g_intern_string (text->str));
}

static gboolean
holds_before (const Plan *plan, guint step, guint fact)
{
  guint state = plan->start;

  for (guint i = 0; i < step; i++)
    state = apply (state, &plan->steps[i]);
  return (state >> fact & 1) != 0;
}

static guint32
find_provider (const Plan *plan, guint step, guint fact)
{
  for (guint before = step; before-- > 0;)
    if (holds_before (plan, before, fact) != holds_before (plan, step, fact))
      return before;
  return NORN_NONE;
}

static Order
close_order (Order order, guint count)
{
  for (guint via = 0; via < count; via++)
    for (guint from = 0; from < count; from++)
      if (order.later[from] >> via & 1)
        order.later[from] |= order.later[via];
  return order;
}

/* Each need after its provider, and each step that would undo it kept out from between. */
static Order
read_plainly (const Plan *plan)
{
  Order order = { 0 };

  for (guint step = 0; step < plan->count; step++)
    for (guint fact = 0; fact < FACTS; fact++)
      {
        gboolean is_needed = (plan->steps[step].needs >> fact & 1) != 0;
        guint32 provider = find_provider (plan, step, fact);

        if (!is_needed && !(plan->steps[step].shuns >> fact & 1))
          continue;
        if (provider != NORN_NONE)
          order.later[provider] |= 1U << step;
        for (guint other = 0; other < plan->count; other++)
          if (other != step
              && (gboolean) (apply (is_needed ? ~0U : 0, &plan->steps[other]) >> fact & 1)
                     != is_needed)
            order.later[other > step ? step : other] |= 1U << (other > step ? other : provider);
      }
  return close_order (order, plan->count);
}

static Order
read_links (const NornPlanGraph *graph, const NornPlanLink *left_out)
{
  Order order = { 0 };

  for (guint i = 0; i < graph->links->len; i++)
    {
      const NornPlanLink *link = &g_array_index (graph->links, NornPlanLink, i);

      if (!link->is_implied && link != left_out)
        order.later[link->from] |= 1U << link->to;
    }
  return close_order (order, graph->steps.end);
}

static void
check_stretch (NornWorld *world, const Plan *plan, NornRange steps)
{
  g_autoptr (NornPlanGraph) graph = norn_plan_graph_new (world, 0, steps);
  Order expected = read_plainly (plan), actual = read_links (graph, NULL), provided = { 0 };
  guint inside = (guint) ((G_GUINT64_CONSTANT (1) << steps.end) - 1), needs = 0;

  for (guint step = steps.start; step < steps.end; step++)
    {
      g_assert_cmphex (actual.later[step], ==, expected.later[step] & inside);
      for (guint fact = 0; fact < FACTS; fact++)
        needs += (plan->steps[step].needs | plan->steps[step].shuns) >> fact & 1;
    }
  g_assert_cmpuint (graph->needs->len, ==, needs);
  for (guint i = 0; i < needs; i++)
    {
      const NornPlanNeed *need = &g_array_index (graph->needs, NornPlanNeed, i);

      g_assert_cmpuint (need->provider, ==,
                        find_provider (plan, need->step, need->condition.fact.relation));
      if (need->provider != NORN_NONE && need->provider >= steps.start)
        provided.later[need->provider] |= 1U << need->step;
    }
  for (guint i = 0; i < graph->links->len; i++)
    {
      const NornPlanLink *link = &g_array_index (graph->links, NornPlanLink, i);

      g_assert_cmpint (read_links (graph, link).later[link->from] >> link->to & 1, ==,
                       link->is_implied);
      g_assert_cmpint (provided.later[link->from] >> link->to & 1, ==,
                       link->kind == NORN_LINK_PROVIDES);
      provided.later[link->from] &= ~(1U << link->to);
    }
  for (guint step = 0; step < plan->count; step++)
    g_assert_cmphex (provided.later[step], ==, 0);
}

/* Whether the order that it took was another than the plan's own. */
static gboolean
play_in_any_order (GRand *rand, const Plan *plan, const Order *order)
{
  guint state = plan->start, done = 0, goal = plan->count - 1;
  gboolean differs = FALSE;

  for (guint taken = 0; taken < goal;)
    {
      guint step = g_rand_int_range (rand, 0, (int) goal), blocked = done;

      for (guint other = 0; other < goal; other++)
        blocked |= done >> other & 1 ? 0 : order->later[other];
      if (blocked >> step & 1)
        continue;
      g_assert_true (allows (state, &plan->steps[step]));
      state = apply (state, &plan->steps[step]);
      done |= 1U << step;
      differs |= step != taken++;
    }
  g_assert_true (allows (state, &plan->steps[goal]));
  return differs;
}

static void
test_random_plans_agree_with_a_plain_reading (void)
{
  guint reordered = 0, long_plans = 0;

  for (guint seed = 0; seed < WORLDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Action actions[ACTIONS], goal;
      Plan plan = { 0 };
      g_autoptr (NornCompilation) compilation = invent (rand, actions, &plan.start, &goal);
      g_autoptr (NornWorld) world = plan_world (compilation);
      NornPlan found = norn_world_standing (world, 0).plan;
      g_autoptr (NornPlanGraph) graph = NULL;
      guint32 first;
      Order order;

      if (found.length == 0 || found.length > MAX_STEPS)
        continue;
      for (; plan.count < found.length; plan.count++)
        plan.steps[plan.count] = actions[norn_world_plan_move (world, found, plan.count).action];
      plan.steps[plan.count++] = goal;
      check_stretch (world, &plan, (NornRange){ 0, plan.count });
      first = g_rand_int_range (rand, 0, (int) plan.count);
      check_stretch (
          world, &plan,
          (NornRange){ first, g_rand_int_range (rand, (int) first, (int) plan.count) + 1 });

      graph = norn_plan_graph_new (world, 0, (NornRange){ 0, plan.count });
      order = read_links (graph, NULL);
      for (guint i = 0; i < 20; i++)
        reordered += play_in_any_order (rand, &plan, &order);
      long_plans += found.length >= 6;
    }
  g_assert_cmpuint (long_plans, >, WORLDS / 10);
  g_assert_cmpuint (reordered, >, WORLDS);
}

static void
make_move (NornWorld *world, const char *text)
{
  NornMove move;

  g_assert_true (norn_program_read_move (norn_world_program (world), text, &move));
  g_assert_cmpint (norn_world_move (world, &move), ==, NORN_OK);
  g_assert_cmpint (norn_world_plan (world, NORN_UNLIMITED), ==, NORN_OK);
}

/* "+0 +1 -Move()", or "none". */
static char *
list_changes (const NornWorld *world)
{
  g_autoptr (NornPlanChanges) changes = norn_plan_changes_new (world, 0);
  GString *text = g_string_new (changes != NULL ? "" : "none");

  for (guint i = 0; changes != NULL && i < changes->added->len; i++)
    g_string_append_printf (text, "+%u ", g_array_index (changes->added, guint32, i));
  for (guint i = 0; changes != NULL && i < changes->dropped->len; i++)
    {
      g_autofree char *move = norn_move_text (norn_world_program (world),
                                              &g_array_index (changes->dropped, NornMove, i));

      g_string_append_printf (text, "-%s ", move);
    }
  return g_strchomp (g_string_free (text, FALSE));
}

static void
test_a_replan_lists_what_came_and_went (void)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text ("well.quest", test_well);
  g_autoptr (NornWorld) world = plan_world (compilation);

  test_assert_text (list_changes (world), "none");
  make_move (world, "Walk(yard, well)");
  test_assert_text (list_changes (world), "+0");
  make_move (world, "Walk(well, yard)");
  test_assert_text (list_changes (world), "none");
  make_move (world, "Borrow(rope)");
  test_assert_text (list_changes (world), "-Take(rope, shed)");
  make_move (world, "Walk(yard, shed)");
  test_assert_text (list_changes (world), "none");
}

static void
test_each_abstract_step_has_its_subquest (void)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text ("tea.quest", test_tea);
  g_autoptr (NornWorld) world = plan_world (compilation);
  g_autoptr (NornPlanGraph) graph = norn_plan_graph_new (world, 0, (NornRange){ 0, 3 });
  g_autoptr (NornPlanGraph) tail = norn_plan_graph_new (world, 0, (NornRange){ 1, 2 });
  const NornPlanSubquest expected[] = { { 0, 1 }, { 1, 2 } };

  g_assert_cmpmem (graph->subquests->data, graph->subquests->len * sizeof *expected, expected,
                   sizeof expected);
  g_assert_cmpmem (tail->subquests->data, tail->subquests->len * sizeof *expected, expected + 1,
                   sizeof *expected);
  make_move (world, "Fill()");
  make_move (world, "Boil()");
  g_assert_cmpuint (norn_world_standing (world, 0).plan.length, ==, 1);
  test_assert_text (list_changes (world), "none");
}

/* Plays every order of the steps that are left which keeps to the links. Returns how many. */
static guint
play_orders (NornWorld *world, NornPlan plan, const NornPlanGraph *graph, guint taken)
{
  NornPlace place = norn_world_place (world);
  guint orders = 0;

  if (taken + 1 == 1U << plan.length)
    {
      g_assert_cmpint (norn_world_standing (world, 0).status, ==, NORN_QUEST_DONE);
      return 1;
    }
  for (guint step = 0; step < plan.length; step++)
    {
      NornMove move = norn_world_plan_move (world, plan, step);
      gboolean is_ready = (taken >> step & 1) == 0;

      for (guint i = 0; i < graph->links->len; i++)
        is_ready &= g_array_index (graph->links, NornPlanLink, i).to != step
                    || (taken >> g_array_index (graph->links, NornPlanLink, i).from & 1) != 0;
      if (!is_ready)
        continue;
      g_assert_cmpint (norn_world_move (world, &move), ==, NORN_OK);
      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
      orders += play_orders (world, plan, graph, taken | 1U << step);
      norn_world_seek (world, place);
      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
    }
  return orders;
}

static void
test_a_step_provides_through_rules (void)
{
  g_auto (TestRules) project = test_project_start (
      NULL, "lit() :- lamp() & oil().",
      "rel Lamp()\nrel Oil()\nrel Lit()\nrel Read()\nrel Fed()\n"
      "action Fetch:; add Lamp()\naction Fill:; add Oil()\naction Eat:; add Fed()\n"
      "action Study:; pre Lit(); add Read()\n"
      "main_quest Q:; goal:; Read(); Fed(); actions:; Fetch; Fill; Eat; Study\n");
  NornPlan plan = norn_world_standing (project.world, 0).plan;
  g_autoptr (NornPlanGraph) graph =
      norn_plan_graph_new (project.world, 0, (NornRange){ 0, plan.length + 1 });
  g_autoptr (NornPlanTrace) trace = norn_plan_trace_new (project.world, 0);
  const NornPlanNeed *need = &g_array_index (graph->needs, NornPlanNeed, 0);

  test_assert_text (norn_condition_text (project.compilation->program, &need->condition), "Lit()");
  g_assert_true (need->condition.is_derived);
  g_assert_cmpuint (need->provider, <, need->step);
  while (trace->moves <= need->provider)
    norn_plan_trace_advance (trace);
  g_assert_cmpuint (trace->effects->len, ==, 2);
  /* Eating can come anywhere. */
  g_assert_cmpuint (play_orders (project.world, plan, graph, 0), ==, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan-graph/random", test_random_plans_agree_with_a_plain_reading);
  g_test_add_func ("/plan-graph/replan", test_a_replan_lists_what_came_and_went);
  g_test_add_func ("/plan-graph/subquests", test_each_abstract_step_has_its_subquest);
  g_test_add_func ("/plan-graph/rules", test_a_step_provides_through_rules);
  return g_test_run ();
}
