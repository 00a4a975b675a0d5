/* The solver on worlds that are large enough to need all of its searches. */
#include "planner/scenes.h"
#include "runtime/quests/solver.h"
#include "support/heap.h"

typedef struct
{
  NornVerdictOnGoal verdict; /* without its moves */
  GArray *plan;              /* of NornMove */
  uint32_t expanded, stored;
  int64_t longest_slice;
} Answer;

static void
answer_clear (Answer *answer)
{
  g_array_unref (answer->plan);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Answer, answer_clear)

/* `failing` is the request for memory that fails once the solver exists, from 1; or 0. */
static Answer
ask (const NornCompilation *scene, int64_t slice, guint failing, TestHeap *heap)
{
  const NornQuestbook *book = &scene->program->questbook;
  NornAllocator allocator = test_heap_allocator (heap);
  NornIndices facts = scene_list_facts (scene, &allocator);
  NornSolver *solver = norn_solver_new (&allocator, book, 0, 0, &facts);
  Answer answer = { .plan = g_array_new (FALSE, FALSE, sizeof (NornMove)) };
  const uint32_t *word;

  heap->failing_request = failing > 0 ? heap->requests + failing : 0;
  for (NornStatus status = NORN_BUDGET_SPENT; status != NORN_OK;)
    {
      int64_t budget = slice;

      status = norn_solver_run (solver, &budget);
      answer.longest_slice = MAX (answer.longest_slice, slice - budget);
    }
  answer.verdict = norn_solver_verdict (solver);
  norn_solver_count (solver, &answer.expanded, &answer.stored);
  word = answer.verdict.moves;
  for (guint step = 0; step < answer.verdict.length; step++)
    {
      NornMove move = { *word++ };

      for (guint i = 0; i < norn_action_arity (book, move.action); i++)
        move.objects[i] = *word++;
      g_array_append_val (answer.plan, move);
    }
  norn_solver_free (solver);
  g_assert_cmpuint (heap->in_use, ==, 0);
  return answer;
}

static Answer
ask_plainly (const NornCompilation *scene)
{
  return ask (scene, NORN_UNLIMITED, 0, &(TestHeap){ 0 });
}

static void
assert_same (const Answer *answer, const Answer *other)
{
  g_assert_cmpmem (answer->plan->data, answer->plan->len * sizeof (NornMove), other->plan->data,
                   other->plan->len * sizeof (NornMove));
  g_assert_cmpint (answer->verdict.is_shortest, ==, other->verdict.is_shortest);
  g_assert_cmpuint (answer->expanded, ==, other->expanded);
  g_assert_cmpuint (answer->stored, ==, other->stored);
}

/* A world plays the moves, and its own planning is stopped. */
static void
assert_plan_plays (const NornCompilation *scene, GArray *plan)
{
  g_autoptr (NornWorld) world = test_world (scene, 1);

  for (guint i = 0; i <= plan->len; i++)
    {
      norn_world_stop_planning (world);
      g_assert_cmpint (norn_world_plan (world, NORN_UNLIMITED), ==, NORN_OK);
      g_assert_cmpint (norn_world_standing (world, 0).status == NORN_QUEST_DONE, ==,
                       i == plan->len);
      if (i < plan->len)
        g_assert_cmpint (norn_world_move (world, &g_array_index (plan, NornMove, i)), ==, NORN_OK);
    }
}

static NornCompilation *
large_scene (guint32 seed)
{
  return seed % 3 == 0   ? scene_of_parcels (5 + seed / 2, seed)
         : seed % 3 == 1 ? scene_of_towers (8 + seed, seed)
                         : scene_of_tiles (4, 300, TRUE, seed);
}

static void
test_plans_play_and_are_the_same_in_small_slices (void)
{
  for (guint32 seed = 0; seed < 24; seed++)
    {
      g_autoptr (NornCompilation) scene = large_scene (seed);
      g_auto (Answer) whole = ask_plainly (scene);
      g_auto (Answer) sliced = ask (scene, 1 + 10 * seed, 0, &(TestHeap){ 0 });

      assert_plan_plays (scene, whole.plan);
      assert_same (&whole, &sliced);
      g_assert_cmpint (sliced.longest_slice, <, 5000);
    }
}

static void
test_goals_that_share_a_hand_are_taken_one_by_one (void)
{
  for (guint32 seed = 0; seed < 3; seed++)
    {
      g_autoptr (NornCompilation) scene = scene_of_benches (40, seed);
      g_auto (Answer) whole = ask_plainly (scene);
      g_auto (Answer) sliced = ask (scene, 50, 0, &(TestHeap){ 0 });

      assert_plan_plays (scene, whole.plan);
      assert_same (&whole, &sliced);
      g_test_message ("%u states for %u steps", whole.expanded, whole.plan->len);
      g_assert_cmpuint (whole.expanded, <, 20 * (guint64) whole.plan->len);
    }
}

static void
test_each_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) parcels = scene_of_parcels (6, 1);
  g_autoptr (NornCompilation) tiles = scene_of_tiles (3, 200, TRUE, 1);
  const NornCompilation *scenes[] = { parcels, tiles };

  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      TestHeap heap = { 0 };
      g_auto (Answer) expected = ask (scenes[i], NORN_UNLIMITED, 0, &heap);

      for (guint request = 1; request <= heap.requests; request++)
        {
          g_auto (Answer) answer = ask (scenes[i], NORN_UNLIMITED, request, &(TestHeap){ 0 });

          assert_same (&expected, &answer);
        }
    }
}

static void
set_limits (NornCompilation *scene, uint32_t max_expanded, uint32_t max_stored)
{
  scene->program->questbook.quests.at[0].max_expanded = max_expanded;
  scene->program->questbook.quests.at[0].max_stored = max_stored;
}

/* Half of the 9! arrangements can be reached. */
static void
test_a_space_within_the_limits_is_exhausted (void)
{
  g_autoptr (NornCompilation) scene = scene_of_tiles (3, 0, FALSE, 1);
  const struct
  {
    uint32_t max_expanded, max_stored;
    NornGrounds grounds;
  } cases[] = { { 181440, 181440, NORN_GROUNDS_PROOF },
                { 181439, 181440, NORN_GROUNDS_SEARCH_LIMIT },
                { 181440, 181439, NORN_GROUNDS_SPACE_LIMIT } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Answer) answer =
          (set_limits (scene, cases[i].max_expanded, cases[i].max_stored), ask_plainly (scene));

      g_assert_cmpint (answer.verdict.grounds, ==, cases[i].grounds);
      g_assert_cmpint (answer.verdict.status, ==,
                       i == 0 ? NORN_QUEST_UNREACHABLE : NORN_QUEST_UNKNOWN);
    }
}

static void
test_a_state_of_the_fifteen_puzzle_is_small (void)
{
  g_autoptr (NornCompilation) scene = scene_of_tiles (4, 0, FALSE, 1);
  TestHeap heap = { 0 };
  g_auto (Answer) answer =
      (set_limits (scene, 200000, 200000), ask (scene, NORN_UNLIMITED, 0, &heap));

  g_assert_cmpuint (answer.stored, ==, 200000);
  g_assert_cmpuint (heap.peak / answer.stored, <, 100);
}

/* Thirty objects, and an action of eight parameters with these statements. */
static NornCompilation *
crowd (const char *pre, const char *add)
{
  g_autoptr (GString) text = g_string_new ("type T\nrel Met(T)\nrel Won()\n"
                                           "rel Row(T, T, T, T, T, T, T, T)\n");

  for (guint i = 0; i < 30; i++)
    g_string_append_printf (text, "object o%u : T\n", i);
  g_string_append (text, "action Init:; pre; rem; add");
  for (guint i = 0; i < 10; i++)
    g_string_append_printf (text, "; Met(o%u)", i);
  g_string_append_printf (text,
                          "\naction Win:; a : T; b : T; c : T; d : T; e : T; f : T; g : T; h : T"
                          "; pre %s; rem; add Won(); %s\n"
                          "main_quest Main:; preconditions:; goal:; Won(); actions:; Win"
                          "; objects:; T; subquests:\n",
                          pre, add);
  return play_compile (text->str);
}

static void
test_only_moves_that_differ_count_towards_the_cap (void)
{
  g_autoptr (NornCompilation) unused = crowd ("Met(a)", "Met(b)");
  g_autoptr (NornCompilation) twins =
      crowd ("Met(a); Met(b); Met(c); Met(d); Met(e); Met(f); Met(g); Met(h)", "Won()");
  g_autoptr (NornCompilation) vast = crowd ("Met(a)", "Row(a, b, c, d, e, f, g, h)");
  g_auto (Answer) with_unused = ask_plainly (unused);
  g_auto (Answer) with_twins = ask_plainly (twins);
  g_auto (Answer) with_vast = ask_plainly (vast);

  assert_plan_plays (unused, with_unused.plan);
  assert_plan_plays (twins, with_twins.plan);
  g_assert_cmpint (with_vast.verdict.status, ==, NORN_QUEST_UNKNOWN);
  g_assert_cmpint (with_vast.verdict.grounds, ==, NORN_GROUNDS_TOO_LARGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scenes/plans", test_plans_play_and_are_the_same_in_small_slices);
  g_test_add_func ("/scenes/stepwise", test_goals_that_share_a_hand_are_taken_one_by_one);
  g_test_add_func ("/scenes/allocations", test_each_allocation_may_fail);
  g_test_add_func ("/scenes/limits", test_a_space_within_the_limits_is_exhausted);
  g_test_add_func ("/scenes/memory", test_a_state_of_the_fifteen_puzzle_is_small);
  g_test_add_func ("/scenes/cap", test_only_moves_that_differ_count_towards_the_cap);
  return g_test_run ();
}
