#include "fuzz/exercise.h"

#include "analysis/network/network.h"
#include "analysis/plans/simulation.h"
#include "compiler/review.h"

#define BUDGET 50000
#define STEPS 8
#define MOST_EXPLAINED 4

static const NornWorldConfig config = { .seed = 7, .max_facts = 100000 };

static void
check_reason (NornWorld *world, NornStatus status, NornReason *const *reason)
{
  if (status != NORN_OK)
    return;
  norn_reason_trace (world, *reason, BUDGET, NULL);
  g_assert_true (g_utf8_validate ((*reason)->text, -1, NULL));
  norn_reason_free (world, *reason);
}

static void
explain (NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  NornReason *reason = NULL;

  for (guint32 i = 0; i < MIN (norn_program_count_events (program), MOST_EXPLAINED); i++)
    check_reason (world, norn_why_event (world, NORN_NONE, i, NULL, &reason), &reason);
  for (guint32 i = 0; i < MIN (norn_program_count_quests (program), MOST_EXPLAINED); i++)
    check_reason (world, norn_why_quest (world, i, BUDGET, NULL, &reason), &reason);
}

static void
tell (NornWorld *world)
{
  NornTeller *teller;
  NornProse prose;

  g_assert_cmpint (norn_teller_new (world, &teller), ==, NORN_OK);
  if (norn_teller_tell (teller, 0, BUDGET, &prose) == NORN_OK)
    g_assert_true (g_utf8_validate_len (prose.text, prose.length, NULL));
  if (norn_teller_describe (teller, 0, BUDGET, &prose) == NORN_OK)
    g_assert_true (g_utf8_validate_len (prose.text, prose.length, NULL));
  norn_teller_free (teller);
}

/* Events and the plans' moves take turns. */
static NornStatus
take_step (NornWorld *world, gboolean follows_plan)
{
  NornMove move;
  NornStatus status;

  if (follows_plan && norn_world_next_move (world, NORN_NONE, &move, NULL))
    norn_world_move (world, &move);
  else
    norn_world_step (world);
  status = norn_world_catch_up (world, BUDGET);
  return status == NORN_REFUSED ? norn_world_catch_up (world, BUDGET) : status;
}

static void
give_up (gpointer cancellable, guint timelines, NornPlanningProgress planning)
{
  if (timelines > 8 || planning.stored > 1000)
    g_cancellable_cancel (cancellable);
}

static void
simulate (const NornCompilation *compilation)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_autoptr (NornSimulation) simulation =
      norn_simulate (compilation, &config, give_up, cancellable, cancellable, NULL);

  g_assert_true (simulation == NULL || simulation->timelines->len > 0);
}

void
fuzz_exercise (NornCompilation *compilation)
{
  g_autoptr (NornWorld) world = NULL;
  NornStatus status;

  norn_network_unref (norn_network_new (compilation));
  if (norn_world_new (compilation->program, &config, &world) != NORN_OK)
    return;
  status = norn_world_catch_up (world, BUDGET);
  if (status == NORN_BUDGET_SPENT)
    return;
  norn_compilation_unref (norn_compilation_review (compilation, world, status));
  for (guint step = 0; step < STEPS && status == NORN_OK; step++)
    {
      tell (world);
      status = take_step (world, step % 2 == 1);
    }
  if (status != NORN_OK)
    return;
  explain (world);
  g_assert_cmpint (norn_world_seek (world, (NornPlace){ 0, norn_world_place (world).step / 2 }), ==,
                   NORN_OK);
  if (norn_world_catch_up (world, BUDGET) == NORN_OK)
    tell (world);
  if (compilation->handlers != NULL && compilation->handlers->len > 0)
    simulate (compilation);
}
