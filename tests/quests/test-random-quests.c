/* Whole worlds against plain.c, on random moves, seeks, copies and budgets. NORN_TEST_PROGRAMS sets
 * how many are tried. */
#include <string.h>

#include "plain.h"
#include "play.h"
#include "support/scratch.h"

#define PROGRAMS 400
#define STEPS 14

typedef struct
{
  guint statuses[NORN_QUEST_UNKNOWN + 1];
  guint subquests, fallbacks;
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

static gboolean
plan_works (Trial *self, guint quest, NornStanding standing, guint left_out)
{
  const PlainQuest *plain = &self->plain.quests[quest];
  guint facts = present (self)->facts;

  for (guint i = 0; i < standing.plan.length; i++)
    {
      NornMove move = norn_world_plan_move (self->world, standing.plan, i);

      if (i == left_out)
        continue;
      if (!plain_allows (&self->plain, plain, facts, &move))
        return FALSE;
      facts = plain_apply (&self->plain, facts, &move);
    }
  return plain_holds (plain, facts, &plain->goals[standing.goal], NULL);
}

static void
check_quest (Trial *self, guint quest)
{
  NornStanding standing = norn_world_standing (self->world, quest);
  g_autofree char *why =
      play_why (self->world, norn_program_quest_name (norn_world_program (self->world), quest));

  g_assert_cmpint (standing.status, ==, present (self)->statuses[quest]);
  g_assert_cmpuint (standing.goal, ==, present (self)->goals[quest]);
  g_assert_nonnull (strstr (why, "\n "));
  self->totals->statuses[standing.status]++;
  self->totals->subquests += standing.parent != NORN_NONE;
  self->totals->fallbacks += standing.goal > 0 && standing.status == NORN_QUEST_REACHABLE;
  if (standing.status != NORN_QUEST_REACHABLE)
    return;
  g_assert_true (plan_works (self, quest, standing, NORN_NONE));
  for (guint i = 0; i < standing.plan.length; i++)
    g_assert_false (plan_works (self, quest, standing, i));
  if (standing.is_shortest || standing.since == norn_world_place (self->world).step)
    g_assert_cmpuint (standing.plan.length, ==, present (self)->distances[quest]);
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
          has_opened |= plain_open_subquests (&self->plain, present (self), quest, &head);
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
  if (pick (self, 3) > 0 || !norn_world_next_move (self->world, NORN_NONE, &move, NULL))
    move = g_array_index (moves, NornMove, pick (self, moves->len));
  g_assert_cmpint (norn_world_move (self->world, &move), ==, NORN_OK);
  plain_move (&self->plain, &state, &move);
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
try_world (guint32 seed, Totals *totals)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Trial self = { rand, plain_world_new (rand), .totals = totals };
  g_autofree char *text = plain_world_write (&self.plain);
  g_autoptr (NornCompilation) compilation = play_compile (text);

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
  norn_world_free (self.world);
}

static void
test_worlds_agree_with_the_plain_reading (void)
{
  guint programs = test_count_programs (PROGRAMS);
  Totals totals = { 0 };

  for (guint32 seed = 0; seed < programs; seed++)
    try_world (seed, &totals);
  g_test_message ("%u reachable, %u done, %u unreachable; %u subquests, %u later goals",
                  totals.statuses[NORN_QUEST_REACHABLE], totals.statuses[NORN_QUEST_DONE],
                  totals.statuses[NORN_QUEST_UNREACHABLE], totals.subquests, totals.fallbacks);
  for (NornQuestStatus status = 0; status < NORN_QUEST_UNKNOWN; status++)
    g_assert_cmpuint (totals.statuses[status], >, programs);
  g_assert_cmpuint (MIN (totals.subquests, totals.fallbacks), >, programs / 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/random-quests/worlds-agree-with-the-plain-reading",
                   test_worlds_agree_with_the_plain_reading);
  return g_test_run ();
}
