/* Whole projects against plain.c, on random steps, seeks, copies and budgets. NORN_TEST_PROGRAMS
 * sets how many are tried. */
#include <math.h>
#include <string.h>

#include "plain.h"
#include "support/bundles.h"
#include "support/project.h"
#include "support/scratch.h"

#define PROGRAMS 150
#define STEPS 25
#define ALL_FACTS "t0(?) | t1(?) | s0(?) | d0(?) | d1(?) | gold(?) | happened(?) | quest_status(?)"

typedef struct
{
  guint events, outcomes, moves, plan_steps, lost_quests;
} Totals;

typedef struct
{
  GRand *rand;
  const PlainProject *project;
  NornWorld *world;
  GPtrArray *bags; /* by step of the world's branch */
  Totals *totals;
} Trial;

static guint
below (const Trial *self, guint limit)
{
  return (guint) g_rand_int_range (self->rand, 0, (gint32) limit);
}

static TestRules
rebuild (const Trial *self, GHashTable *bag)
{
  g_autofree char *source = plain_source (self->project, bag);

  return test_rules (source, 0);
}

static gboolean
holds (NornWorld *rebuilt, const char *clause, const char *cast)
{
  g_autofree char *filled = plain_fill_in (clause, cast);
  g_autoptr (NornRequest) request = test_clause (filled);
  g_autoptr (NornFacts) facts = NULL;

  g_assert_cmpint (norn_world_query (rebuilt, request, NORN_UNLIMITED, &facts), ==, NORN_OK);
  return norn_facts_matched (facts);
}

static gboolean
holds_in (const Trial *self, GHashTable *bag, const char *clause, const char *cast)
{
  g_auto (TestRules) rebuilt = rebuild (self, bag);

  return holds (rebuilt.world, clause, cast);
}

static void
change (GHashTable *bag, const char *format, ...)
{
  g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func (g_free);
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (changes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
  plain_apply (bag, changes, "");
}

static void
note_statuses (const Trial *self, GHashTable *bag)
{
  static const char *const names[] = { "Inactive", "Reachable", "Done", "Unreachable" };

  change (bag, "-quest_status*");
  for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
    {
      NornQuestStatus status = norn_world_standing (self->world, quest).status;

      g_assert_cmpuint (status, <, G_N_ELEMENTS (names));
      change (bag, "+quest_status(Q%u, %s)", quest, names[status]);
    }
}

/* Its action comes after Init. */
static void
apply_move (const Trial *self, GHashTable *bag, NornMove move)
{
  const PlainDeed *action = &self->project->actions[move.action - 1];
  g_autofree char *cast =
      g_strdup_printf ("x = %c, y = %c", 'A' + move.objects[0], 'A' + move.objects[1]);

  g_assert_true (holds_in (self, bag, action->condition, cast));
  plain_apply (bag, action->changes, cast);
}

static void
check_plans (const Trial *self, GHashTable *bag)
{
  for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
    {
      NornStanding standing = norn_world_standing (self->world, quest);
      g_autoptr (GHashTable) ahead = plain_bag_copy (bag);

      for (guint i = 0; i < standing.plan.length; i++)
        apply_move (self, ahead, norn_world_plan_move (self->world, standing.plan, i));
      if (standing.status == NORN_QUEST_REACHABLE)
        g_assert_true (holds_in (self, ahead, self->project->goals[quest], "")
                       && !holds_in (self, bag, self->project->goals[quest], ""));
      self->totals->plan_steps += standing.plan.length;
      self->totals->lost_quests += standing.status == NORN_QUEST_UNREACHABLE;
    }
}

static void
check_odds (const Trial *self, NornWorld *rebuilt)
{
  double odds[PLAIN_EVENTS], total = 0;

  for (guint i = 0; i < PLAIN_EVENTS; i++)
    {
      const PlainJoinedEvent *event = &self->project->events[i];

      total += odds[i] = holds (rebuilt, event->deed.condition, "")
                             ? exp (holds (rebuilt, event->modifier, ""))
                             : 0;
    }
  for (guint i = 0; i < PLAIN_EVENTS; i++)
    g_assert_cmpfloat_with_epsilon (norn_world_probability (self->world, NORN_MAIN, i),
                                    total > 0 ? odds[i] / total : 0, 1e-12);
}

static void
check_labels (const Trial *self, GHashTable *bag, NornWorld *rebuilt)
{
  for (guint i = 0; i < 9; i++)
    {
      char tag[] = { 't', (char) ('0' + i / 3), '\0' }, constant[] = { (char) ('A' + i % 3), '\0' };
      g_autofree char *fact = g_strdup_printf ("%s(%s)", tag, constant),
                      *label = g_ascii_strdown (constant, -1);
      g_autofree char *road = g_strdup_printf ("s0(%c, %s)", 'A' + i / 3, constant);
      guint copies = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (bag, fact)), 1);

      /* A constant that no event names keeps the rules' spelling. */
      g_assert_cmpuint (norn_world_count_label (self->world, NORN_MAIN, tag, label)
                            + norn_world_count_label (self->world, NORN_MAIN, tag, constant),
                        ==, holds (rebuilt, fact, "") ? copies : 0);
      g_assert_cmpint (
          norn_world_has_quest_fact (self->world, &(NornQuestFact){ 1, { i / 3, i % 3 } }), ==,
          holds (rebuilt, road, ""));
    }
}

/* All but the rules' own facts must be right even before the rules catch up. */
static void
check_world (const Trial *self)
{
  GHashTable *bag = g_ptr_array_index (self->bags, norn_world_place (self->world).step);
  g_auto (TestRules) rebuilt = rebuild (self, bag);
  g_autofree char *expected = test_query (rebuilt.world, ALL_FACTS);

  check_odds (self, rebuilt.world);
  check_labels (self, bag, rebuilt.world);
  check_plans (self, bag);
  g_assert_cmpint (test_catch_up (self->world, 1 + below (self, 3000)), ==, NORN_OK);
  test_assert_text (test_query (self->world, ALL_FACTS), expected);
}

static void
apply_event (const Trial *self, GHashTable *bag, NornStepInfo info)
{
  const PlainJoinedEvent *event = &self->project->events[info.event];
  g_autofree char *cast = test_cast (self->world);

  g_assert_true (holds_in (self, bag, event->deed.condition, cast));
  plain_apply (bag, event->deed.changes, cast);
  change (bag, "+happened(E%u, %u)", info.event, norn_world_place (self->world).step);
  for (guint i = 0; info.outcome == NULL && i < event->n_outcomes; i++)
    g_assert_false (holds_in (self, bag, event->outcomes[i].condition, cast));
  if (info.outcome != NULL)
    {
      const PlainDeed *outcome = &event->outcomes[info.outcome[1] - '0'];

      g_assert_true (holds_in (self, bag, outcome->condition, cast));
      plain_apply (bag, outcome->changes, cast);
    }
  self->totals->events++;
  self->totals->outcomes += info.outcome != NULL;
}

/* It leaves an event to be applied once it is known. */
static NornStatus
ask_for_step (const Trial *self, GHashTable *bag)
{
  NornMove move = { 1 + below (self, PLAIN_ACTIONS), { below (self, 3), below (self, 3) } };
  g_autofree char *fact = g_strdup_printf ("t%u(%c)", below (self, 2), 'A' + below (self, 3));
  g_autoptr (NornRequest) request = norn_request_parse (fact, NULL);
  guint kind = below (self, 8);

  if (kind == 0 && !g_hash_table_contains (bag, fact))
    {
      change (bag, "+%s", fact);
      return norn_world_propose (self->world, request, 0);
    }
  if (kind == 1)
    {
      change (bag, ">t0(A)");
      return norn_world_edit (self->world, &(NornEdit){ NORN_EFFECT_ADD, "t0", "a" });
    }
  if (kind == 2 ? norn_world_next_move (self->world, NORN_NONE, &move, NULL)
                : kind == 3 && norn_world_allows_move (self->world, &move))
    {
      apply_move (self, bag, move);
      self->totals->moves++;
      return norn_world_move (self->world, &move);
    }
  return kind == 4 ? norn_world_reroll (self->world, 1 + below (self, 9))
                   : norn_world_step (self->world);
}

static void
take_step (const Trial *self)
{
  guint32 step = norn_world_place (self->world).step;
  g_autoptr (GHashTable) bag = plain_bag_copy (g_ptr_array_index (self->bags, step));
  NornStatus status = ask_for_step (self, bag);
  NornStepInfo info;

  if (status == NORN_STALLED)
    return;
  g_assert_cmpint (status, ==, NORN_OK);
  g_assert_cmpint (test_catch_up (self->world, 1 + below (self, 3000)), ==, NORN_OK);
  info = norn_world_step_info (self->world, norn_world_place (self->world));
  if (info.event != NORN_NONE)
    apply_event (self, bag, info);
  note_statuses (self, bag);
  g_ptr_array_set_size (self->bags, (gint) step + 1);
  g_ptr_array_add (self->bags, g_steal_pointer (&bag));
}

static void
wander (Trial *self)
{
  NornPlace place = norn_world_place (self->world);
  NornWorld *copy;

  if (below (self, 3) == 0)
    {
      /* It drops a step that is half made. */
      norn_world_step (self->world);
      if (norn_world_settle (self->world, 1) == NORN_OK)
        test_catch_up (self->world, NORN_UNLIMITED);
      norn_world_seek (self->world, place);
    }
  else if (below (self, 2) == 0)
    norn_world_seek (self->world, (NornPlace){ place.branch, below (self, self->bags->len) });
  else
    {
      g_assert_cmpint (norn_world_copy (self->world, &copy), ==, NORN_OK);
      norn_world_free (self->world);
      self->world = copy;
    }
}

static void
check_replay (const Trial *self, const NornCompilation *compilation)
{
  g_autoptr (NornWorld) replayed = test_replay (self->world, compilation, 1 + below (self, 50));
  g_autofree char *expected = test_portrait (self->world);

  for (guint32 branch = 0; branch < norn_world_count_branches (replayed); branch++)
    g_assert_cmpuint (norn_world_branch (replayed, branch).first_difference, ==, NORN_NONE);
  test_assert_text (test_portrait (replayed), expected);
}

static void
try_project (guint32 seed, Totals *totals)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (PlainProject) project = plain_project_new (rand);
  g_autoptr (NornCompilation) compilation =
      test_project (project->events_text, project->rules_text, project->quests_text);
  g_autoptr (GPtrArray) bags = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  Trial self = { rand, project, test_world (compilation, seed), bags, totals };

  if (g_test_verbose ())
    g_test_message ("%u\n%s\n%s\n%s", seed, project->events_text, project->rules_text,
                    project->quests_text);
  test_assert_bundles (compilation, seed, 10);
  g_ptr_array_add (bags, plain_bag_new ());
  plain_apply (g_ptr_array_index (bags, 0), project->start, "");
  g_assert_cmpint (test_catch_up (self.world, 1 + below (&self, 3000)), ==, NORN_OK);
  note_statuses (&self, g_ptr_array_index (bags, 0));
  for (guint i = 0; i < STEPS; i++)
    {
      check_world (&self);
      below (&self, 6) == 0 ? wander (&self) : take_step (&self);
    }
  check_replay (&self, compilation);
  norn_world_restart (self.world, seed + 1);
  check_world (&self);
  norn_world_free (self.world);
}

static void
test_worlds_agree_with_ones_built_from_nothing (void)
{
  guint programs = test_count_programs (PROGRAMS);
  Totals totals = { 0 };

  for (guint32 seed = 0; seed < programs; seed++)
    try_project (seed, &totals);
  g_test_message ("%u events, %u outcomes, %u moves; %u steps of plans, %u lost quests",
                  totals.events, totals.outcomes, totals.moves, totals.plan_steps,
                  totals.lost_quests);
  g_assert_true (MIN (totals.outcomes, totals.moves) > programs
                 && MIN (totals.plan_steps, totals.lost_quests) > programs);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/random-projects/worlds-agree-with-ones-built-from-nothing",
                   test_worlds_agree_with_ones_built_from_nothing);
  return g_test_run ();
}
