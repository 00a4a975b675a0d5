/* Each clever part of the planner, against the whole graph of a small task's states. */
#include <string.h>

#include "planner/scenes.h"
#include "planner/sketch.h"
#include "runtime/planner/distiller.h"
#include "runtime/planner/portfolio.h"
#include "support/scratch.h"

#define MAX_STATES 2500
#define SLICE 23

typedef struct
{
  guint from, op, to;
} Edge;

typedef struct
{
  guint32 seed;
  NornEffort effort;
  NornGrounder grounder;
  NornStrips task;
  NornGroups groups;
  NornPacking packing;
  NornDistances distances;

  GPtrArray *states; /* a flag for each fact */
  GArray *edges;     /* by state, and then by operator */
  guint *steps_left; /* by state; NORN_NONE for a dead end */
  guint *tally;      /* of the cases that show that the check has bitten */
} Parts;

/* Calls a long function in slices until it is done. */
#define run_sliced(parts, call)                                                                    \
  for (NornStatus status = NORN_BUDGET_SPENT; status != NORN_OK; status = (call))                  \
  g_assert_true (status == NORN_BUDGET_SPENT                                                       \
                 && ((parts)->effort.allowed = (parts)->effort.spent + SLICE) > 0)

static const bool *
state_at (const Parts *parts, guint state)
{
  return g_bytes_get_data (g_ptr_array_index (parts->states, state), NULL);
}

static gboolean
is_goal (const Parts *parts, guint state)
{
  return norn_flags_hold (state_at (parts, state), parts->task.goal);
}

static gboolean
list_states (Parts *parts)
{
  const NornStrips *task = &parts->task;
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  g_autofree bool *next = g_new (bool, task->n_facts);

  g_ptr_array_add (parts->states, g_bytes_new (task->is_initial, task->n_facts));
  g_hash_table_insert (numbers, parts->states->pdata[0], GUINT_TO_POINTER (1));
  for (guint from = 0; from < parts->states->len && parts->states->len <= MAX_STATES; from++)
    for (guint op = 0; op < task->n_operators; op++)
      if (norn_flags_hold (state_at (parts, from), norn_strips_pre (task, op)))
        {
          g_autoptr (GBytes) bytes = NULL;

          memcpy (next, state_at (parts, from), task->n_facts);
          norn_flags_apply (next, task, op);
          bytes = g_bytes_new (next, task->n_facts);
          if (!g_hash_table_contains (numbers, bytes))
            {
              g_ptr_array_add (parts->states, g_bytes_ref (bytes));
              g_hash_table_insert (numbers, bytes, GUINT_TO_POINTER (parts->states->len));
            }
          g_array_append_vals (
              parts->edges,
              &(Edge){ from, op, GPOINTER_TO_UINT (g_hash_table_lookup (numbers, bytes)) - 1 }, 1);
        }
  return parts->states->len <= MAX_STATES;
}

static void
count_steps_left (Parts *parts)
{
  guint *left = parts->steps_left = g_new (guint, parts->states->len);

  for (guint state = 0; state < parts->states->len; state++)
    left[state] = is_goal (parts, state) ? 0 : NORN_NONE;
  for (gboolean has_changed = TRUE; has_changed;)
    {
      has_changed = FALSE;
      for (guint i = parts->edges->len; i-- > 0;)
        {
          Edge edge = g_array_index (parts->edges, Edge, i);

          if (left[edge.to] != NORN_NONE && left[edge.to] + 1 < left[edge.from])
            {
              left[edge.from] = left[edge.to] + 1;
              has_changed = TRUE;
            }
        }
    }
}

typedef void (*Check) (Parts *parts);

static void
check_quest (Check check, Parts *parts, const NornQuestbook *book, NornIndices facts)
{
  NornEffort *effort = &parts->effort;
  NornDistiller distiller;

  norn_grounder_init (&parts->grounder, effort, book, 0, book->goals.at[0].atoms, &facts, NULL);
  norn_distiller_init (&distiller, &parts->grounder, &parts->task);
  norn_groups_init (&parts->groups, &parts->grounder, &parts->task);
  norn_packing_init (&parts->packing, &parts->groups);
  norn_distances_init (&parts->distances, &parts->groups);
  parts->states = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  parts->edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  run_sliced (parts, norn_grounder_run (&parts->grounder));
  run_sliced (parts, norn_distiller_run (&distiller));
  if (!distiller.is_hopeless && list_states (parts))
    {
      run_sliced (parts, norn_strips_index_adders (&parts->task, effort));
      run_sliced (parts, norn_strips_index_users (&parts->task, effort));
      run_sliced (parts, norn_groups_find (&parts->groups));
      run_sliced (parts, norn_packing_run (&parts->packing));
      run_sliced (parts, norn_distances_run (&parts->distances));
      count_steps_left (parts);
      check (parts);
    }
  g_free (parts->steps_left);
  g_array_unref (parts->edges);
  g_ptr_array_unref (parts->states);
  norn_distances_free (&parts->distances);
  norn_packing_free (&parts->packing);
  norn_groups_free (&parts->groups);
  norn_strips_free (&parts->task, effort);
  norn_distiller_free (&distiller);
  norn_grounder_free (&parts->grounder);
}

static void
check_many_quests (gconstpointer data)
{
  Check check = *(const Check *) data;
  const NornAllocator plain = { 0 };
  guint tally = 0;

  for (guint32 seed = 0; seed < test_count_programs (500); seed++)
    {
      g_autoptr (Sketch) sketch = sketch_new_random (seed);
      g_autoptr (NornCompilation) scene = NULL;

      check_quest (check, &(Parts){ seed, .tally = &tally }, &sketch->book,
                   sketch_list_facts (sketch, &sketch->start, &plain, NULL));
      if (seed % 8 > 0)
        continue;
      scene = seed % 5 == 0   ? scene_of_towers (5, seed)
              : seed % 5 == 1 ? scene_of_tiles (2, seed / 8, FALSE, seed)
                              : scene_of_parcels (3, seed);
      check_quest (check, &(Parts){ seed, .tally = &tally }, &scene->program->questbook,
                   scene_list_facts (scene, &plain));
    }
  g_test_message ("It bit %u times", tally);
  g_assert_cmpuint (tally, >, 0);
}

static uint32_t *
pack (const Parts *parts, guint state)
{
  uint32_t *words = g_new0 (uint32_t, parts->packing.width);

  for (guint fact = 0; fact < parts->task.n_facts; fact++)
    if (state_at (parts, state)[fact])
      words[parts->packing.places[fact].word] |= parts->packing.places[fact].value;
  return words;
}

/* `facts` has room for all. */
static NornList
list_facts (const Parts *parts, guint state, uint32_t *facts)
{
  uint32_t *end = facts;

  for (guint fact = 0; fact < parts->task.n_facts; fact++)
    if (state_at (parts, state)[fact])
      *end++ = fact;
  return (NornList){ facts, end };
}

static void
check_groups_hold (Parts *parts)
{
  for (guint i = 0; i < parts->groups.proved.count; i++, ++*parts->tally)
    for (guint state = 0; state < parts->states->len; state++)
      {
        guint count = 0;

        norn_for_list (fact, norn_lists_get (&parts->groups.members, parts->groups.proved.at[i]))
          count += state_at (parts, state)[*fact];
        g_assert_cmpuint (count, <=, 1);
      }
}

static void
check_packed_states_behave_as_plain_ones (Parts *parts)
{
  const NornPacking *packing = &parts->packing;
  g_autofree uint32_t *facts = g_new (uint32_t, parts->task.n_facts);
  g_autofree uint32_t *operators = g_new (uint32_t, parts->task.n_operators + 1);
  guint next_edge = 0;

  for (guint state = 0; state < parts->states->len; state++)
    {
      g_autofree uint32_t *words = pack (parts, state);
      uint32_t count = norn_list_length (list_facts (parts, state, facts));
      NornList listed = { facts, facts + norn_packed_list_facts (packing, words, facts) };

      g_assert_cmpuint (norn_list_length (listed), ==, count);
      g_assert_true (norn_flags_hold (state_at (parts, state), listed));
      if (norn_distances_estimate (&parts->distances, parts->task.start) < NORN_DEAD_END)
        g_assert_cmpint (norn_packed_is_goal (packing, words), ==, is_goal (parts, state));
      count = norn_packed_list_operators (packing, words, listed, operators);
      for (guint i = 0; i < count; i++)
        {
          Edge edge = g_array_index (parts->edges, Edge, next_edge++);
          g_autofree uint32_t *actual = pack (parts, state);
          g_autofree uint32_t *expected = pack (parts, edge.to);

          g_assert_cmpuint (edge.from, ==, state);
          g_assert_cmpuint (edge.op, ==, operators[i]);
          norn_packed_apply (packing, actual, edge.op);
          g_assert_true (memcmp (actual, expected, packing->width * sizeof *actual) == 0);
        }
    }
  g_assert_cmpuint (next_edge, ==, parts->edges->len);
  *parts->tally += packing->n_fields > 0;
}

static void
check_distances_never_overestimate (Parts *parts)
{
  g_autofree uint32_t *facts = g_new (uint32_t, parts->task.n_facts);

  for (guint i = 0; i < parts->edges->len; i++)
    {
      Edge edge = g_array_index (parts->edges, Edge, i);
      g_autofree uint32_t *words = pack (parts, edge.from);
      int64_t before =
          norn_distances_estimate (&parts->distances, list_facts (parts, edge.from, facts));
      int64_t after =
          norn_distances_estimate (&parts->distances, list_facts (parts, edge.to, facts));

      g_assert_cmpint (
          before + norn_distances_change (&parts->distances, &parts->packing, words, edge.op), ==,
          after);
      g_assert_true (after >= NORN_DEAD_END || before <= after + 1);
      if (parts->steps_left[edge.to] != NORN_NONE)
        g_assert_cmpint (after, <=, parts->steps_left[edge.to]);
      *parts->tally += after > 3 && after < NORN_DEAD_END;
    }
}

static gboolean
relax_plainly (const NornStrips *task, bool *reached, guint op)
{
  gboolean applies = norn_flags_hold (reached, norn_strips_pre (task, op));

  if (applies)
    norn_for_list (fact, norn_strips_add (task, op))
      reached[*fact] = true;
  return applies;
}

static void
check_relaxed_plans_work (Parts *parts)
{
  const NornStrips *task = &parts->task;
  g_autofree uint32_t *facts = g_new (uint32_t, task->n_facts);
  NornRelaxation relaxation;

  norn_relaxation_init (&relaxation, &parts->packing);
  run_sliced (parts, norn_relaxation_prepare (&relaxation));
  for (guint state = 0; state < parts->states->len; state += 1 + state / 4)
    {
      g_autofree bool *reached = g_memdup2 (state_at (parts, state), task->n_facts);

      norn_relaxation_begin (&relaxation, list_facts (parts, state, facts));
      run_sliced (parts, norn_relaxation_run (&relaxation));
      for (guint i = 0; relaxation.is_dead_end && i < task->n_facts * task->n_operators; i++)
        relax_plainly (task, reached, i % task->n_operators);
      for (guint i = 0; i < relaxation.length; i++)
        {
          guint op = relaxation.plan[i];

          g_assert_cmpint (norn_relaxation_allows (&relaxation, op), ==,
                           norn_flags_hold (state_at (parts, state), norn_strips_pre (task, op)));
          g_assert_true (relax_plainly (task, reached, op));
        }
      g_assert_cmpint (norn_flags_hold (reached, task->goal), ==, !relaxation.is_dead_end);
      *parts->tally += relaxation.is_dead_end;
    }
  norn_relaxation_free (&relaxation);
}

static gboolean
works_without (const Parts *parts, const NornIndices *plan, guint left_out)
{
  g_autofree bool *state = g_memdup2 (parts->task.is_initial, parts->task.n_facts);

  for (guint i = 0; i < plan->count; i++)
    if (i != left_out && norn_flags_hold (state, norn_strips_pre (&parts->task, plan->at[i])))
      norn_flags_apply (state, &parts->task, plan->at[i]);
    else
      g_assert_cmpuint (left_out, <=, i);
  return norn_flags_hold (state, parts->task.goal);
}

/* The length of the plan that a search found, or NORN_NONE. */
static guint
judge_search (Parts *parts, const NornSpace *space)
{
  NornIndices plan = { 0 };
  guint length;

  if (space->end == NORN_SPACE_EXHAUSTED)
    return NORN_NONE;
  g_assert_cmpint (space->end, ==, NORN_SPACE_SOLVED);
  g_assert_true (norn_space_trace (space, &plan));
  g_assert_true (works_without (parts, &plan, NORN_NONE));
  length = plan.count;
  norn_array_free (&parts->effort.allocator, &plan);
  return length;
}

static guint
run_astar (Parts *parts, guint greed, guint bound)
{
  NornAstar astar;
  guint length;

  norn_astar_init (&astar, &parts->packing, &parts->distances, parts->grounder.quest, greed, bound);
  run_sliced (parts, norn_astar_run (&astar));
  length = judge_search (parts, &astar.space);
  norn_astar_free (&astar);
  return length;
}

static void
check_each_search_is_complete (Parts *parts)
{
  NornQuest quest = { .max_expanded = parts->states->len, .max_stored = parts->states->len };
  guint shortest = parts->steps_left[0];
  NornGreedy greedy;

  if (norn_distances_estimate (&parts->distances, parts->task.start) >= NORN_DEAD_END)
    {
      g_assert_cmpuint (shortest, ==, NORN_NONE);
      return;
    }
  norn_greedy_init (&greedy, &parts->packing, &parts->distances, &quest);
  run_sliced (parts, norn_greedy_run (&greedy));
  g_assert_cmpint (judge_search (parts, &greedy.space) == NORN_NONE, ==, shortest == NORN_NONE);
  norn_greedy_free (&greedy);

  g_assert_cmpuint (run_astar (parts, NORN_GREED_NONE, NORN_NONE), ==, shortest);
  g_assert_cmpuint (run_astar (parts, NORN_GREED_EXACT, NORN_NONE), ==, shortest);
  g_assert_cmpint (run_astar (parts, 200, NORN_NONE) == NORN_NONE, ==, shortest == NORN_NONE);
  if (shortest != NORN_NONE)
    {
      g_assert_cmpuint (run_astar (parts, 9, shortest + 1), ==, shortest);
      g_assert_cmpuint (run_astar (parts, 9, shortest), ==, NORN_NONE);
    }
  *parts->tally += shortest == NORN_NONE;
}

static void
check_a_stepwise_search_proves_nothing (Parts *parts)
{
  NornQuest quest = { .max_expanded = parts->states->len, .max_stored = parts->states->len };
  NornGreedy greedy;

  if (norn_distances_estimate (&parts->distances, parts->task.start) >= NORN_DEAD_END)
    return;
  norn_greedy_init (&greedy, &parts->packing, &parts->distances, &quest);
  greedy.relaxation.n_wanted = 1;
  run_sliced (parts, norn_greedy_run (&greedy));
  if (greedy.space.end != NORN_SPACE_SEARCH_LIMIT)
    g_assert_cmpuint (judge_search (parts, &greedy.space), !=, NORN_NONE);
  *parts->tally += greedy.relaxation.n_wanted > 1;
  norn_greedy_free (&greedy);
}

/* It wanders, but more often than not towards the goal. */
static NornIndices
ramble (Parts *parts)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (parts->seed);
  NornIndices plan = { 0 };

  for (guint state = 0, i = 0; !is_goal (parts, state); i = (i + 1) % parts->edges->len)
    {
      Edge edge = g_array_index (parts->edges, Edge, i);

      if (edge.from != state || parts->steps_left[edge.to] == NORN_NONE
          || g_rand_int (rand) % (parts->steps_left[edge.to] < parts->steps_left[state] ? 3 : 8)
                 > 0)
        continue;
      g_assert_true (norn_array_push (&parts->effort.allocator, &plan, edge.op));
      state = edge.to;
    }
  return plan;
}

static void
check_shortened_plans_work (Parts *parts)
{
  NornIndices plan;
  NornPruner pruner;
  NornShortener shortener;
  guint pruned;

  if (parts->steps_left[0] == NORN_NONE)
    return;
  plan = ramble (parts);
  norn_pruner_init (&pruner, &parts->task, &plan, &parts->effort);
  run_sliced (parts, norn_pruner_run (&pruner));
  pruned = plan.count;
  norn_shortener_init (&shortener, &parts->packing, &plan, 1000000);
  run_sliced (parts, norn_shortener_run (&shortener));
  g_assert_cmpuint (plan.count, <=, pruned);
  g_assert_true (works_without (parts, &plan, NORN_NONE));
  for (guint i = 0; i < plan.count; i++)
    g_assert_false (works_without (parts, &plan, i));
  *parts->tally += plan.count < pruned;
  norn_shortener_free (&shortener);
  norn_pruner_free (&pruner);
  norn_array_free (&parts->effort.allocator, &plan);
}

/* Wherever the goal is added, one that waits for it does not hold. */
static void
check_waiting_goals_would_be_undone (Parts *parts)
{
  NornAgenda agenda;

  norn_agenda_init (&agenda, &parts->groups);
  run_sliced (parts, norn_agenda_run (&agenda));
  for (guint w = 0; w < agenda.waits.count; w++, ++*parts->tally)
    for (guint i = 0; i < parts->edges->len; i++)
      {
        Edge edge = g_array_index (parts->edges, Edge, i);

        if (norn_list_has (norn_strips_add (&parts->task, edge.op), agenda.waits.at[w].goal))
          g_assert_false (state_at (parts, edge.to)[agenda.waits.at[w].waiter]);
      }
  norn_agenda_free (&agenda);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    Check check;
  } checks[] = {
    { "/parts/groups", check_groups_hold },
    { "/parts/packing", check_packed_states_behave_as_plain_ones },
    { "/parts/distances", check_distances_never_overestimate },
    { "/parts/relaxation", check_relaxed_plans_work },
    { "/parts/agenda", check_waiting_goals_would_be_undone },
    { "/parts/searches", check_each_search_is_complete },
    { "/parts/stepwise", check_a_stepwise_search_proves_nothing },
    { "/parts/shortening", check_shortened_plans_work },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (checks); i++)
    g_test_add_data_func (checks[i].path, &checks[i].check, check_many_quests);
  return g_test_run ();
}
