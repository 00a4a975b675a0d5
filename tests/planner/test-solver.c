/* The solver as a whole, on random quests, against breadth-first search. */
#include <string.h>

#include "planner/sketch.h"
#include "support/heap.h"
#include "support/scratch.h"

#define MAX_STATES 3000

static const NornAllocator plain = { 0 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSolver, norn_solver_free)

/* Returns the units that it took. */
static int64_t
finish (NornSolver *solver, int64_t slice)
{
  int64_t spent = 0;
  NornStatus status;

  do
    {
      int64_t budget = slice;

      status = norn_solver_run (solver, &budget);
      spent += slice - budget;
    }
  while (status == NORN_BUDGET_SPENT || status == NORN_NO_MEMORY);
  g_assert_cmpint (status, ==, NORN_OK);
  return spent;
}

static NornSolver *
begin (const Sketch *sketch, GRand *shuffler)
{
  NornIndices facts = sketch_list_facts (sketch, &sketch->start, &plain, shuffler);

  return norn_solver_new (&plain, &sketch->book, 0, 0, &facts);
}

static NornSolver *
solve (const Sketch *sketch)
{
  NornSolver *solver = begin (sketch, NULL);

  finish (solver, NORN_UNLIMITED);
  return solver;
}

static void
assert_same_verdict (const Sketch *sketch, const NornSolver *solver, const NornSolver *other)
{
  NornVerdictOnGoal a = norn_solver_verdict (solver), b = norn_solver_verdict (other);
  g_autoptr (GArray) plan = sketch_read_plan (sketch, a);
  g_autoptr (GArray) other_plan = sketch_read_plan (sketch, b);
  uint32_t counts[4];

  g_assert_cmpint (a.status, ==, b.status);
  g_assert_cmpint (a.grounds, ==, b.grounds);
  g_assert_cmpint (a.is_shortest, ==, b.is_shortest);
  g_assert_cmpmem (plan->data, plan->len * sizeof (NornMove), other_plan->data,
                   other_plan->len * sizeof (NornMove));
  norn_solver_count (solver, &counts[0], &counts[1]);
  norn_solver_count (other, &counts[2], &counts[3]);
  g_assert_cmpuint (counts[0], ==, counts[2]);
  g_assert_cmpuint (counts[1], ==, counts[3]);
}

static void
test_verdicts_agree_with_breadth_first_search (void)
{
  guint n_long = 0, n_unreachable = 0;

  for (guint seed = 0; seed < test_count_programs (1500); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (SketchSurvey) survey = sketch_survey (sketch, &sketch->start, MAX_STATES);
      g_autoptr (NornSolver) solver = NULL;
      g_autoptr (GArray) plan = NULL;
      NornVerdictOnGoal verdict;

      /* The limits are just enough for a space that was surveyed in full. */
      sketch->book.quests.at[0].max_expanded = survey->states->len;
      sketch->book.quests.at[0].max_stored = survey->states->len;
      solver = solve (sketch);
      verdict = norn_solver_verdict (solver);
      plan = sketch_read_plan (sketch, verdict);
      if (verdict.status == NORN_QUEST_REACHABLE)
        sketch_assert_good_plan (sketch, sketch->start, plan);
      if (survey->is_complete)
        g_assert_cmpint (verdict.status, ==,
                         survey->plan != NULL ? NORN_QUEST_REACHABLE : NORN_QUEST_UNREACHABLE);
      if (survey->plan != NULL)
        {
          g_assert_cmpint (verdict.status, !=, NORN_QUEST_UNREACHABLE);
          g_assert_true (verdict.is_shortest || !survey->is_complete);
          g_assert_true (!verdict.is_shortest || plan->len == survey->plan->len);
          if (survey->is_complete && survey->states->len < 30)
            g_assert_cmpmem (plan->data, plan->len * sizeof (NornMove), survey->plan->data,
                             survey->plan->len * sizeof (NornMove));
        }
      n_long += plan->len >= 5;
      n_unreachable += verdict.grounds == NORN_GROUNDS_PROOF;
    }
  g_test_message ("%u long plans, %u proofs", n_long, n_unreachable);
  g_assert_cmpuint (n_long, >, test_count_programs (1500) / 50);
  g_assert_cmpuint (n_unreachable, >, test_count_programs (1500) / 50);
}

static void
test_a_spent_limit_is_unknown (void)
{
  guint n_stopped[2] = { 0 };

  for (guint seed = 0; seed < test_count_programs (600); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (NornSolver) solver = NULL;
      NornQuest *quest = &sketch->book.quests.at[0];
      NornVerdictOnGoal verdict;
      uint32_t expanded, stored;

      *(seed % 2 ? &quest->max_stored : &quest->max_expanded) = 1 + seed % 5;
      solver = solve (sketch);
      verdict = norn_solver_verdict (solver);
      norn_solver_count (solver, &expanded, &stored);
      g_assert_cmpuint (expanded, <=, quest->max_expanded);
      g_assert_cmpuint (stored, <=, quest->max_stored);
      if (verdict.status == NORN_QUEST_UNREACHABLE)
        {
          g_autoptr (SketchSurvey) survey = sketch_survey (sketch, &sketch->start, MAX_STATES);

          g_assert_null (survey->plan);
        }
      if (verdict.status != NORN_QUEST_UNKNOWN)
        continue;
      g_assert_cmpint (verdict.grounds, ==,
                       seed % 2 ? NORN_GROUNDS_SPACE_LIMIT : NORN_GROUNDS_SEARCH_LIMIT);
      g_assert_cmpuint (seed % 2 ? stored : expanded, ==, 1 + seed % 5);
      n_stopped[seed % 2]++;
    }
  g_assert_cmpuint (MIN (n_stopped[0], n_stopped[1]), >, 0);
}

static void
test_slices_and_the_order_of_facts_do_not_matter (void)
{
  for (guint seed = 0; seed < test_count_programs (500); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (GRand) shuffler = g_rand_new_with_seed (seed);
      g_autoptr (NornSolver) whole = NULL;
      g_autoptr (NornSolver) sliced = NULL;

      sketch->book.quests.at[0].max_stored = 20000;
      whole = solve (sketch);
      sliced = begin (sketch, shuffler);
      finish (sliced, 1 + seed % 7 * 13);
      assert_same_verdict (sketch, whole, sliced);
    }
}

static void
test_each_allocation_may_fail (void)
{
  for (guint seed = 0; seed < test_count_programs (60); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (NornSolver) expected = NULL;
      gboolean has_failed = TRUE;

      sketch->book.quests.at[0].max_stored = 500;
      expected = solve (sketch);
      for (guint request = 1; has_failed; request++)
        {
          TestHeap heap = { 0 };
          NornAllocator allocator = test_heap_allocator (&heap);
          NornIndices facts = sketch_list_facts (sketch, &sketch->start, &allocator, NULL);
          NornSolver *solver = NULL;

          heap.failing_request = heap.requests + request;
          while (solver == NULL)
            solver = norn_solver_new (&allocator, &sketch->book, 0, 0, &facts);
          finish (solver, NORN_UNLIMITED);
          has_failed = heap.requests >= heap.failing_request;
          assert_same_verdict (sketch, expected, solver);
          norn_solver_free (solver);
          g_assert_cmpuint (heap.in_use, ==, 0);
        }
    }
}

static void
test_stopping_keeps_the_best_plan_so_far (void)
{
  guint n_stopped = 0, n_kept = 0;

  /* Fewer would never meet both cases. */
  for (guint seed = 0; seed < MAX (test_count_programs (300), 300); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (NornSolver) whole = NULL;
      int64_t needed;

      sketch->book.quests.at[0].max_stored = 20000;
      whole = begin (sketch, NULL);
      needed = finish (whole, NORN_UNLIMITED);
      for (int64_t tenths = 0; tenths < 10; tenths += 3)
        {
          g_autoptr (NornSolver) solver = begin (sketch, NULL);
          g_autoptr (GArray) plan = NULL;
          int64_t budget = needed * tenths / 10;

          if (norn_solver_run (solver, &budget) == NORN_OK)
            continue;
          norn_solver_stop (solver);
          g_assert_cmpint (norn_solver_run (solver, &budget), ==, NORN_OK);
          plan = sketch_read_plan (sketch, norn_solver_verdict (solver));
          if (plan->len > 0)
            g_assert_true (sketch_works_without (sketch, sketch->start, plan, plan->len));
          else
            g_assert_cmpint (norn_solver_verdict (solver).grounds, ==, NORN_GROUNDS_STOPPED);
          n_kept += plan->len > 0;
          n_stopped += plan->len == 0;
        }
    }
  g_assert_cmpuint (MIN (n_kept, n_stopped), >, 0);
}

/* The old plan is a random walk with moves that do not apply mixed in. */
static void
test_mending_keeps_only_what_is_needed (void)
{
  guint n_mended = 0, n_failed = 0;

  for (guint seed = 0; seed < test_count_programs (1000); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (NornMove));
      g_autoptr (GArray) plan = NULL;
      TestHeap heap = { 0 };
      NornAllocator allocator = test_heap_allocator (&heap);
      NornIndices facts = sketch_list_facts (sketch, &sketch->start, &allocator, rand);
      NornIndices moves = { 0 };
      SketchState state = sketch->start;
      NornSolver *solver = NULL;

      for (guint i = 0; i < 20 * sketch->moves->len && !sketch_is_goal (sketch, &state); i++)
        {
          NornMove move =
              g_array_index (sketch->moves, NornMove, g_rand_int (rand) % sketch->moves->len);

          if (!sketch_apply (sketch, &state, &move) && i % 16 > 0)
            continue;
          g_array_append_val (old, move);
          g_assert_true (norn_array_push (&allocator, &moves, move.action));
          g_assert_true (norn_array_append (&allocator, &moves, move.objects,
                                            norn_action_arity (&sketch->book, move.action)));
        }
      heap.failing_request = heap.requests + 1 + seed % 40;
      while (solver == NULL)
        solver = norn_solver_new_mending (&allocator, &sketch->book, 0, 0, &facts, &moves);
      finish (solver, seed % 2 ? 3 : NORN_UNLIMITED);
      plan = sketch_read_plan (sketch, norn_solver_verdict (solver));
      g_assert_cmpint (norn_solver_verdict (solver).status, ==,
                       sketch_is_goal (sketch, &state) ? NORN_QUEST_REACHABLE : NORN_QUEST_UNKNOWN);
      if (plan->len > 0)
        sketch_assert_good_plan (sketch, sketch->start, plan);
      n_mended += plan->len > 1 && plan->len < old->len;
      n_failed += plan->len == 0;
      norn_solver_free (solver);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
  g_assert_cmpuint (MIN (n_mended, n_failed), >, 0);
}

static void
test_reached_facts_are_those_of_the_relaxation (void)
{
  for (guint seed = 0; seed < test_count_programs (1000); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (GRand) shuffler = g_rand_new_with_seed (seed);
      SketchState relaxed = sketch_relax (sketch);
      NornIndices expected = sketch_list_facts (sketch, &relaxed, &plain, NULL);
      NornIndices facts = sketch_list_facts (sketch, &sketch->start, &plain, shuffler);

      g_assert_cmpint (norn_reach_facts (&plain, &sketch->book, 0, 0, &facts), ==,
                       NORN_BUDGET_SPENT);
      g_assert_cmpint (norn_reach_facts (&plain, &sketch->book, 0, NORN_UNLIMITED, &facts), ==,
                       NORN_OK);
      g_assert_cmpuint (facts.count, ==, expected.count);
      for (guint i = 0; i < facts.count; i += 1 + norn_relation_arity (&sketch->book, facts.at[i]))
        g_assert_true (sketch_holds (sketch, &relaxed, facts.at + i));
      norn_array_free (&plain, &facts);
      norn_array_free (&plain, &expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/verdicts", test_verdicts_agree_with_breadth_first_search);
  g_test_add_func ("/solver/limits", test_a_spent_limit_is_unknown);
  g_test_add_func ("/solver/slices", test_slices_and_the_order_of_facts_do_not_matter);
  g_test_add_func ("/solver/allocations", test_each_allocation_may_fail);
  g_test_add_func ("/solver/stopping", test_stopping_keeps_the_best_plan_so_far);
  g_test_add_func ("/solver/mending", test_mending_keeps_only_what_is_needed);
  g_test_add_func ("/solver/reach", test_reached_facts_are_those_of_the_relaxation);
  return g_test_run ();
}
