#include "analysis/audit/audit.h"
#include "quests/plain.h"
#include "quests/play.h"
#include "runtime/history/bookmark.h"
#include "support/scratch.h"

#define WORLDS 150
#define MAX_PLAIN_STATES 400
#define RULED_WORLDS 120
#define FEW_HISTORIES 200
#define MAX_DEPTH 6
#define SHORT_BUDGET 2000000

static const NornSearchLimits usual = { NORN_AUDIT_BUDGET };

/* ---- Against exhaustive search ---- */

typedef struct
{
  guint from, to, move;
} Edge;

typedef struct
{
  GArray *moves, *states, *depths, *edges;
} Graph;

static void
graph_clear (Graph *graph)
{
  g_array_unref (graph->moves);
  g_array_unref (graph->states);
  g_array_unref (graph->depths);
  g_array_unref (graph->edges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, graph_clear)

static guint
find_state (Graph *graph, const PlainState *state, guint depth)
{
  for (guint i = 0; i < graph->states->len; i++)
    if (memcmp (&g_array_index (graph->states, PlainState, i), state, sizeof *state) == 0)
      return i;
  g_array_append_vals (graph->states, state, 1);
  g_array_append_val (graph->depths, depth);
  return graph->states->len - 1;
}

/* It stops short past MAX_PLAIN_STATES. */
static Graph
explore (const PlainWorld *world)
{
  Graph graph = { plain_list_moves (world), g_array_new (FALSE, FALSE, sizeof (PlainState)),
                  g_array_new (FALSE, FALSE, sizeof (guint)),
                  g_array_new (FALSE, FALSE, sizeof (Edge)) };
  PlainState state = { world->start };

  plain_settle (world, &state);
  find_state (&graph, &state, 0);
  for (guint from = 0; from < graph.states->len && graph.states->len <= MAX_PLAIN_STATES; from++)
    for (guint i = 0; i < graph.moves->len; i++)
      {
        const NornMove *move = &g_array_index (graph.moves, NornMove, i);
        Edge edge = { from, 0, i };

        state = g_array_index (graph.states, PlainState, from);
        if (!plain_allows (world, NULL, state.facts, move))
          continue;
        plain_move (world, &state, move);
        plain_settle (world, &state);
        edge.to = find_state (&graph, &state, g_array_index (graph.depths, guint, from) + 1);
        g_array_append_val (graph.edges, edge);
      }
  return graph;
}

static gboolean
is_lost (const Graph *graph, guint state, guint quest)
{
  return g_array_index (graph->states, PlainState, state).statuses[quest] == NORN_QUEST_UNREACHABLE;
}

/* "Q1 A3(o0) 2" for each quest and fatal move, with the length of the shortest way. */
static void
list_plainly (const PlainWorld *world, const Graph *graph, const NornProgram *program, guint quest,
              GHashTable *lines)
{
  g_autofree gboolean *has_hope = g_new0 (gboolean, graph->states->len);
  g_autofree gboolean *is_listed = g_new0 (gboolean, graph->moves->len);
  const Edge *edges = (const Edge *) (gconstpointer) graph->edges->data;

  for (guint state = 0; state < graph->states->len; state++)
    has_hope[state] = !is_lost (graph, state, quest);
  for (gboolean goes_on = world->quests[quest].reopens; goes_on;)
    {
      goes_on = FALSE;
      for (guint i = 0; i < graph->edges->len; i++)
        if (has_hope[edges[i].to] && !has_hope[edges[i].from])
          goes_on = has_hope[edges[i].from] = TRUE;
    }
  for (guint i = 0; i < graph->edges->len; i++)
    if (!is_lost (graph, edges[i].from, quest) && !has_hope[edges[i].to]
        && !is_listed[edges[i].move])
      {
        g_autofree char *move =
            norn_move_text (program, &g_array_index (graph->moves, NornMove, edges[i].move));

        is_listed[edges[i].move] = TRUE;
        g_hash_table_add (
            lines, g_strdup_printf ("Q%u %s %u", quest, move,
                                    g_array_index (graph->depths, guint, edges[i].from) + 1));
      }
}

static void
check_way_there (const NornWorld *start, const NornDeadEnd *dead_end)
{
  g_autoptr (NornWorld) world = NULL;
  NornStanding standing;

  g_assert_cmpint (norn_world_copy (start, &world), ==, NORN_OK);
  g_assert_cmpint (norn_route_play (dead_end->route, world, FALSE, NULL), ==, NORN_OK);
  standing = norn_world_standing (world, dead_end->quest);
  g_assert_cmpint (standing.status, ==, NORN_QUEST_UNREACHABLE);
  g_assert_cmpuint (standing.since, ==, dead_end->route->len);
}

/* Which subquests open depends on which plan is chosen, so all quests are main ones here. */
static PlainWorld
make_world (guint seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  PlainWorld world = plain_world_new (rand);

  for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
    {
      world.quests[quest].is_main = TRUE;
      world.quests[quest].subquests = 0;
      world.quests[quest].actions &= ~3U;
    }
  /* A quest that a command has closed is opened again only by a change that it sees. */
  for (guint action = 0; action < PLAIN_ACTIONS; action++)
    if (world.actions[action].command == NORN_QUEST_INACTIVE)
      world.actions[action].commanded = NORN_NONE;
  return world;
}

static void
test_it_agrees_with_exhaustive_search (void)
{
  guint compared = 0, found = 0;

  for (guint seed = 0; seed < WORLDS; seed++)
    {
      PlainWorld world = make_world (seed);
      g_auto (Graph) graph = explore (&world);
      g_autofree char *text = plain_world_write (&world);
      g_auto (Play) play = play_start (text);
      g_autoptr (GHashTable) lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_autoptr (NornAudit) audit = NULL;

      if (graph.states->len > MAX_PLAIN_STATES)
        continue;
      g_test_message ("seed %u", seed);
      audit = norn_audit (play.compilation, play.world, &usual, NULL);
      for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
        list_plainly (&world, &graph, play.compilation->program, quest, lines);
      g_assert_cmpuint (audit->gaps, ==, 0);
      g_assert_cmpuint (audit->dead_ends->len, ==, g_hash_table_size (lines));
      for (guint i = 0; i < audit->dead_ends->len; i++)
        {
          const NornDeadEnd *dead_end = norn_audit_dead_end (audit, i);
          g_autofree char *line =
              g_strdup_printf ("Q%u %s %u", dead_end->quest, dead_end->move, dead_end->route->len);

          g_assert_true (g_hash_table_remove (lines, line));
          check_way_there (play.world, dead_end);
        }
      compared++;
      found += audit->dead_ends->len;
    }
  g_test_message ("%u worlds, %u dead ends", compared, found);
  g_assert_cmpuint (compared, >, WORLDS / 2);
  g_assert_cmpuint (found, >, WORLDS / 2);
}

/* ---- Against every history of a real world, with rules and subquests ---- */

typedef struct
{
  NornWorld *world;
  const GArray *moves;
  guint histories;
  GHashTable *lengths; /* of the shortest ways, by "Q1 A3(o0)" */
} Walker;

static void
note_losses (Walker *self, const NornMove *move, const NornStanding *before)
{
  g_autofree char *text = norn_move_text (norn_world_program (self->world), move);
  guint length = norn_world_place (self->world).step;

  for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
    if (before[quest].status != NORN_QUEST_UNREACHABLE
        && norn_world_standing (self->world, quest).status == NORN_QUEST_UNREACHABLE)
      {
        char *key = g_strdup_printf ("Q%u %s", quest, text);
        guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->lengths, key));

        g_hash_table_insert (self->lengths, key,
                             GUINT_TO_POINTER (known > 0 ? MIN (known, length) : length));
      }
}

static void
walk_all (Walker *self, guint depth)
{
  NornBookmark here = norn_world_bookmark (self->world);
  NornStanding before[PLAIN_QUESTS];

  for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
    before[quest] = norn_world_standing (self->world, quest);
  for (guint i = 0; i < self->moves->len && depth > 0; i++)
    {
      const NornMove *move = &g_array_index (self->moves, NornMove, i);

      if (norn_world_move (self->world, move) != NORN_OK)
        continue;
      if (test_catch_up (self->world, NORN_UNLIMITED) == NORN_OK)
        {
          self->histories++;
          note_losses (self, move, before);
          walk_all (self, depth - 1);
        }
      norn_world_return (self->world, &here);
      g_assert_cmpint (test_catch_up (self->world, NORN_UNLIMITED), ==, NORN_OK);
    }
}

static const char *const rule_sets[] = {
  NULL, "r2(x) :- r1(x) & ~r3(x, x).", "r0 :- r3(x, y) & r1(y).",
  NULL, "r2(y) :- r2(x) & r3(x, y).",  "r0 :- r1(x) & Count(x) >= 2.",
};

/* Returns how many dead ends are within the depth that could be walked. Whether a quest reopens
 * for good cannot be told from so short a history. */
static guint
compare_with_every_history (guint seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  PlainWorld world = plain_world_new (rand);
  g_autoptr (GArray) moves = plain_list_moves (&world);
  g_autoptr (GHashTable) lengths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *text = NULL;
  g_auto (TestRules) rules = { 0 };
  g_autoptr (NornAudit) audit = NULL;
  Walker walker = { NULL, moves, 0, lengths };
  guint depth = 0, found = 0;

  for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
    world.quests[quest].reopens = FALSE;
  text = plain_world_write (&world);
  rules = test_project_start (NULL, rule_sets[seed % G_N_ELEMENTS (rule_sets)], text);
  audit = norn_audit (rules.compilation, rules.world, &(NornSearchLimits){ SHORT_BUDGET }, NULL);
  g_assert_cmpuint (audit->gaps & ~(guint) NORN_GAP_BUDGET, ==, 0);
  walker.world = rules.world;
  while (walker.histories < FEW_HISTORIES && depth < MAX_DEPTH
         && (audit->gaps == 0 || depth < audit->depth))
    walk_all (&walker, ++depth);
  for (guint i = 0; i < audit->dead_ends->len; i++)
    {
      const NornDeadEnd *dead_end = norn_audit_dead_end (audit, i);
      g_autofree char *key = g_strdup_printf ("Q%u %s", dead_end->quest, dead_end->move);

      g_assert_cmpuint (GPOINTER_TO_UINT (g_hash_table_lookup (lengths, key)), ==,
                        dead_end->route->len <= depth ? dead_end->route->len : 0);
      found += dead_end->route->len <= depth;
    }
  g_assert_cmpuint (found, ==, g_hash_table_size (lengths));
  return found;
}

static void
test_it_agrees_with_every_history (void)
{
  guint worlds = test_count_programs (RULED_WORLDS), found = 0;

  for (guint seed = 0; seed < worlds; seed++)
    {
      g_test_message ("seed %u", seed);
      found += compare_with_every_history (seed);
    }
  g_test_message ("%u dead ends", found);
  g_assert_cmpuint (found, >, worlds / 2);
}

/* ---- Case by case ---- */

#define FORD                                                                                       \
  "type Place\n object home : Place\n object mill : Place\n"                                       \
  "rel At(Place)\n rel Open()\n"                                                                   \
  "action Init:; pre; rem; add At(home)\n"                                                         \
  "action Cross:; pre At(home); Open(); rem At(home); add At(mill)\n"
#define DELIVER(options)                                                                           \
  "main_quest Deliver:" options                                                                    \
  "; preconditions:; goal:; At(mill); actions:; Cross; objects:; Place; subquests:\n"
#define FORD_RULES "gate(Ford). open :- gate(Ford) & ~flooded."

static char *
audit_ford (const char *events, const char *quests)
{
  g_auto (TestRules) rules = test_project_start (events, FORD_RULES, quests);
  g_autoptr (NornAudit) audit = norn_audit (rules.compilation, rules.world, &usual, NULL);
  GString *text = g_string_new (audit->gaps == 0 ? "complete" : "incomplete");

  for (guint i = 0; i < audit->dead_ends->len; i++)
    {
      const NornDeadEnd *dead_end = norn_audit_dead_end (audit, i);

      check_way_there (rules.world, dead_end);
      g_string_append_printf (text, "; %s at %u: %s", dead_end->move, dead_end->route->len,
                              dead_end->cause);
    }
  return g_string_free (text, FALSE);
}

static void
test_a_rare_outcome_of_a_play_is_found_under_rules (void)
{
  test_assert_text (
      audit_ford (
          "{'events': [{'name': 'Storm', 'do': '+flooded'},"
          "{'name': 'Dig', 'trigger': 'player', 'roll': {'n': '3d6'}, 'outcomes': ["
          "  {'name': 'Dry'}, {'name': 'Burst', 'weight': -50, 'when': 'n = 18', 'do': '+flooded'}]}]}",
          FORD DELIVER ("")),
      "complete; Dig at 1: Open() is lost");
}

static void
test_a_fact_that_can_come_back_is_no_cause (void)
{
  test_assert_text (audit_ford (NULL,
                                FORD "rel Boots()\n action Dress:; pre; rem; add Boots()\n"
                                     "action Fall:; pre Boots(); rem Boots(); At(home); add\n"
                                     "main_quest Deliver:; preconditions:; goal:; At(mill); Boots()"
                                     "; actions:; Cross; Dress; objects:; Place; subquests:\n"),
                    "complete; Fall() at 2: At(home) is lost");
}

/* After Bar and Unbar the facts are as they were, but the plan still goes the long way. */
static void
test_the_same_facts_with_another_plan_are_another_state (void)
{
  test_assert_text (
      audit_ford (NULL, "rel Shut()\n rel Near()\n rel Boat()\n rel Oar()\n rel Over()\n"
                        "action Init:; pre; rem; add Oar()\n"
                        "action Bar:; pre ~Shut(); ~Near(); rem; add Shut()\n"
                        "action Unbar:; pre Shut(); rem Shut(); add\n"
                        "action Stride:; pre ~Shut(); rem; add Over()\n"
                        "action Slide:; pre; rem; add Near()\n"
                        "action N/A Borrow:; pre Near(); rem; add Boat()\n"
                        "action Row:; pre Boat(); rem; add Over()\n"
                        "action Pay:; pre Oar(); rem; add Boat()\n"
                        "action Snap:; pre Near(); ~Shut(); Oar(); rem Oar(); add\n"
                        "quest GetBoat:; goal:; Boat(); actions:; Pay\n"
                        "main_quest Cross:; goal:; Over(); actions:; Stride; Slide; Borrow; Row"
                        "; subquests:; GetBoat\n"),
      "complete; Snap() at 4: Oar() is lost");
}

static void
test_no_event_occurs (void)
{
  test_assert_text (
      audit_ford ("{'events': [{'name': 'Storm', 'do': '+flooded'}]}", FORD DELIVER ("")),
      "complete");
}

static void
test_a_quest_that_reopens_is_lost_only_for_good (void)
{
  test_assert_text (
      audit_ford ("{'events': ["
                  "{'name': 'Flood', 'trigger': 'player', 'when': 'open', 'do': '+flooded'},"
                  "{'name': 'Drain', 'trigger': 'player', 'do': '-flooded'},"
                  "{'name': 'Wreck', 'trigger': 'player', 'when': 'open', 'do': '-gate(Ford)'}]}",
                  FORD DELIVER ("; options:; reopens")),
      "complete; Wreck at 1: Open() is lost");
}

static void
test_a_play_that_takes_anything_leaves_it_incomplete (void)
{
  test_assert_text (audit_ford ("{'events': [{'name': 'Say', 'trigger': 'player', 'params': ['x'],"
                                " 'do': ['+said(x)', '+flooded']}]}",
                                FORD DELIVER ("")),
                    "incomplete");
}

static void
test_a_spent_budget_is_no_answer (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);

  for (gint64 budget = 1; budget < 3000000; budget *= 3)
    {
      g_autoptr (NornAudit) audit =
          norn_audit (play.compilation, play.world, &(NornSearchLimits){ budget }, NULL);
      g_auto (GStrv) gaps = norn_audit_describe_gaps (audit);

      g_assert_cmpuint (audit->gaps, ==, NORN_GAP_BUDGET);
      g_assert_cmpstr (gaps[0], ==, "The budget ran out.");
      for (guint i = 0; i < audit->dead_ends->len; i++)
        check_way_there (play.world, norn_audit_dead_end (audit, i));
    }
}

static void
cancel (gpointer cancellable, guint states, double share)
{
  if (states > 1)
    g_cancellable_cancel (cancellable);
}

static void
test_it_can_be_cancelled (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  NornSearchLimits limits = { NORN_UNLIMITED, cancellable, cancel, cancellable };
  g_autoptr (GError) error = NULL;

  g_assert_null (norn_audit (play.compilation, play.world, &limits, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/audit/outcomes", test_a_rare_outcome_of_a_play_is_found_under_rules);
  g_test_add_func ("/audit/cause", test_a_fact_that_can_come_back_is_no_cause);
  g_test_add_func ("/audit/plans", test_the_same_facts_with_another_plan_are_another_state);
  g_test_add_func ("/audit/no-events", test_no_event_occurs);
  g_test_add_func ("/audit/reopens", test_a_quest_that_reopens_is_lost_only_for_good);
  g_test_add_func ("/audit/open-plays", test_a_play_that_takes_anything_leaves_it_incomplete);
  g_test_add_func ("/audit/budget", test_a_spent_budget_is_no_answer);
  g_test_add_func ("/audit/cancel", test_it_can_be_cancelled);
  g_test_add_func ("/audit/random", test_it_agrees_with_exhaustive_search);
  g_test_add_func ("/audit/random-rules-and-subquests", test_it_agrees_with_every_history);
  return g_test_run ();
}
