/* Whole worlds against plain.c, on random moves, seeks, copies and budgets. NORN_TEST_PROGRAMS sets
 * how many are tried. */
#include <string.h>

#include "plain.h"
#include "play.h"
#include "support/bundles.h"
#include "support/scratch.h"

#define PROGRAMS 400
#define STEPS 14

typedef struct
{
  guint statuses[NORN_QUEST_UNKNOWN + 1];
  guint subquests, fallbacks, waits, late_waits, grants;
} Totals;

typedef struct
{
  GRand *rand;
  PlainWorld plain;
  PlainState past[STEPS + 1]; /* by step */
  NornWorld *world;
  Totals *totals;
} Trial;

static guint
pick (Trial *self, guint count)
{
  return g_rand_int_range (self->rand, 0, (gint) count);
}

static PlainState *
present (Trial *self)
{
  return &self->past[norn_world_place (self->world).step];
}

/* The fact that a step awaits, or 0. */
static guint
awaited_by (const Trial *self, const NornMove *move)
{
  NornQuestFact fact;

  return norn_program_move_awaits (norn_world_program (self->world), move, &fact)
             ? plain_bit (&fact)
             : 0;
}

/* Without the step `left_out`; or with it after the step `put_after`, unless that is NORN_NONE. */
static gboolean
plan_works (Trial *self, guint quest, NornStanding standing, guint left_out, guint put_after)
{
  const PlainQuest *plain = &self->plain.quests[quest];
  guint facts = present (self)->facts;

  for (guint i = 0; i < standing.plan.length; i++)
    {
      guint step = i == put_after ? left_out : i + (i >= left_out && i < put_after);
      NornMove move;
      guint awaited;

      if (step == standing.plan.length)
        break;
      move = norn_world_plan_move (self->world, standing.plan, step);
      awaited = awaited_by (self, &move);
      if (awaited != 0 ? !(awaited & plain->assumed & ~facts)
                       : !plain_allows (&self->plain, plain, facts, &move))
        return FALSE;
      facts = awaited != 0 ? facts | awaited : plain_apply (&self->plain, facts, &move);
    }
  return plain_holds (plain, facts, &plain->goals[standing.goal], NULL);
}

/* No wait can be spared, or come after a later move. Gives the facts that they are for. */
static guint
check_waits (Trial *self, guint quest, NornStanding standing)
{
  const PlainQuest *plain = &self->plain.quests[quest];
  guint facts = present (self)->facts, awaited = 0, next_move = NORN_NONE;

  for (guint i = standing.plan.length; i-- > 0;)
    {
      NornMove move = norn_world_plan_move (self->world, standing.plan, i);

      awaited |= awaited_by (self, &move);
      if (awaited_by (self, &move) == 0)
        next_move = i;
      else if (next_move != NORN_NONE)
        g_assert_false (plan_works (self, quest, standing, i, next_move));
      else
        self->totals->late_waits += i > 0;
    }
  for (guint bit = 1; bit <= awaited; bit <<= 1)
    if (awaited & bit)
      g_assert_cmpuint (plain_measure (&self->plain, plain, facts, standing.goal, awaited & ~bit),
                        ==, NORN_NONE);
  self->totals->waits += awaited != 0;
  return awaited;
}

static void
check_quest (Trial *self, guint quest)
{
  NornStanding standing = norn_world_standing (self->world, quest);
  g_autofree char *why =
      play_why (self->world, norn_program_quest_name (norn_world_program (self->world), quest));
  guint awaited;

  g_assert_cmpint (standing.status, ==, present (self)->statuses[quest]);
  g_assert_cmpuint (standing.goal, ==, present (self)->goals[quest]);
  g_assert_nonnull (strstr (why, "\n "));
  self->totals->statuses[standing.status]++;
  self->totals->subquests += standing.parent != NORN_NONE;
  self->totals->fallbacks += standing.goal > 0 && standing.status == NORN_QUEST_REACHABLE;
  if (standing.status != NORN_QUEST_REACHABLE)
    return;
  g_assert_true (plan_works (self, quest, standing, NORN_NONE, NORN_NONE));
  for (guint i = 0; i < standing.plan.length; i++)
    g_assert_false (plan_works (self, quest, standing, i, NORN_NONE));
  awaited = check_waits (self, quest, standing);
  if (standing.is_shortest || standing.since == norn_world_place (self->world).step)
    g_assert_cmpuint (standing.plan.length, ==,
                      plain_measure (&self->plain, &self->plain.quests[quest],
                                     present (self)->facts, standing.goal, awaited));
}

/* Which subquests open depends on the plans, so those are taken from the world, and checked. */
static void
settle (Trial *self)
{
  gboolean has_opened;

  play_plan (self->world, 1 + pick (self, 1U << pick (self, 16)));
  do
    {
      has_opened = FALSE;
      plain_settle (&self->plain, present (self));
      for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
        {
          NornPlan plan = norn_world_standing (self->world, quest).plan;
          NornMove head;

          if (plan.length == 0 || present (self)->statuses[quest] != NORN_QUEST_REACHABLE)
            continue;
          head = norn_world_plan_move (self->world, plan, 0);
          has_opened |= awaited_by (self, &head) == 0
                        && plain_open_subquests (&self->plain, present (self), quest, &head);
        }
    }
  while (has_opened);
}

static bool
count_move (void *data, const NornMove *move)
{
  guint64 *seen = data;

  seen[move->action] += UINT64_C (1) << 4 * (move->objects[0] * PLAIN_OBJECTS + move->objects[1]);
  return true;
}

static GArray *
list_legal_moves (Trial *self)
{
  GArray *moves = plain_list_moves (&self->plain);
  guint64 expected[PLAIN_ACTIONS] = { 0 }, visited[PLAIN_ACTIONS] = { 0 };

  for (guint i = moves->len; i-- > 0;)
    {
      const NornMove *move = &g_array_index (moves, NornMove, i);
      gboolean is_legal = plain_allows (&self->plain, NULL, present (self)->facts, move);

      g_assert_cmpint (norn_world_allows_move (self->world, move), ==, is_legal);
      if (is_legal)
        count_move (expected, move);
      else
        g_array_remove_index (moves, i);
    }
  for (guint action = 0; action < PLAIN_ACTIONS; action++)
    norn_world_visit_moves (self->world, action, &(int64_t){ NORN_UNLIMITED }, count_move, visited);
  g_assert_cmpmem (visited, sizeof visited, expected, sizeof expected);
  return moves;
}

static void
take_step (Trial *self)
{
  g_autoptr (GArray) moves = list_legal_moves (self);
  PlainState state = *present (self);
  NornMove move;

  if (moves->len == 0)
    return;
  if (pick (self, 3) > 0 || !norn_world_next_plan_step (self->world, NORN_NONE, &move, NULL))
    move = g_array_index (moves, NornMove, pick (self, moves->len));
  if (awaited_by (self, &move) != 0)
    {
      g_assert_cmpint (norn_world_move (self->world, &move), ==, NORN_NOT_ELIGIBLE);
      g_assert_cmpint (norn_world_grant (self->world, &move), ==, NORN_OK);
      state.facts |= awaited_by (self, &move);
      self->totals->grants++;
    }
  else
    {
      g_assert_cmpint (norn_world_move (self->world, &move), ==, NORN_OK);
      plain_move (&self->plain, &state, &move);
    }
  *present (self) = state;

  /* A copy must be able to go on from the middle of planning. */
  if (pick (self, 4) == 0)
    {
      g_autoptr (NornWorld) original = self->world;

      norn_world_plan (original, pick (self, 2000));
      g_assert_cmpint (norn_world_copy (original, &self->world), ==, NORN_OK);
    }
  settle (self);
}

static void
compare_with_replay (Trial *self, const NornCompilation *compilation)
{
  g_autoptr (NornWorld) again = test_replay (self->world, compilation, 1 + pick (self, 50));

  for (guint count = 0; count < STEPS; count++)
    {
      NornPlace place = { pick (self, norn_world_count_branches (again)) };
      g_autofree char *portrait = NULL;

      place.step = pick (self, norn_world_branch (again, place.branch).length + 1);
      g_assert_cmpuint (norn_world_branch (again, place.branch).first_difference, ==, NORN_NONE);
      norn_world_seek (again, place);
      norn_world_seek (self->world, place);
      play_plan (again, NORN_UNLIMITED);
      portrait = play_portrait (self->world);
      test_assert_text (play_portrait (again), portrait);
    }
}

static void
try_world (guint32 seed, gboolean assumes, Totals *totals)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Trial self = { rand, plain_world_new (rand), .totals = totals };
  g_autoptr (NornCompilation) compilation = NULL;
  g_autofree char *text = NULL;

  if (assumes)
    plain_world_add_assumptions (&self.plain, rand);
  text = plain_world_write (&self.plain);
  compilation = play_compile (text);
  if (g_test_verbose ())
    g_test_message ("seed %u:\n%s", seed, text);
  self.world = test_world (compilation, 1);
  self.past[0].facts = self.plain.start;
  settle (&self);
  for (guint step = 0; step < STEPS; step++)
    {
      NornPlace place = norn_world_place (self.world);

      for (guint quest = 0; quest < PLAIN_QUESTS; quest++)
        check_quest (&self, quest);
      if (pick (&self, 5) > 0)
        take_step (&self);
      else
        norn_world_seek (self.world, (NornPlace){ place.branch, pick (&self, place.step + 1) });
    }
  compare_with_replay (&self, compilation);
  test_assert_bundles (compilation, 1, 4);
  norn_world_free (self.world);
}

static void
test_worlds_agree_with_the_plain_reading (void)
{
  guint programs = test_count_programs (PROGRAMS);
  Totals totals = { 0 };

  for (guint32 seed = 0; seed < programs; seed++)
    try_world (seed, FALSE, &totals);
  g_test_message ("%u reachable, %u done, %u unreachable; %u subquests, %u later goals",
                  totals.statuses[NORN_QUEST_REACHABLE], totals.statuses[NORN_QUEST_DONE],
                  totals.statuses[NORN_QUEST_UNREACHABLE], totals.subquests, totals.fallbacks);
  for (NornQuestStatus status = 0; status < NORN_QUEST_UNKNOWN; status++)
    g_assert_cmpuint (totals.statuses[status], >, programs);
  g_assert_cmpuint (MIN (totals.subquests, totals.fallbacks), >, programs / 2);
}

static void
test_plans_wait_only_as_they_must (void)
{
  guint programs = test_count_programs (PROGRAMS);
  Totals totals = { 0 };

  for (guint32 seed = 0; seed < programs; seed++)
    try_world (seed, TRUE, &totals);
  g_test_message ("%u plans wait, %u at their end; %u grants", totals.waits, totals.late_waits,
                  totals.grants);
  g_assert_cmpuint (totals.waits, >, programs);
  g_assert_cmpuint (MIN (totals.late_waits, totals.grants), >, programs / 10);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/random-quests/worlds-agree-with-the-plain-reading",
                   test_worlds_agree_with_the_plain_reading);
  g_test_add_func ("/random-quests/plans-wait-only-as-they-must",
                   test_plans_wait_only_as_they_must);
  return g_test_run ();
}
