/* Fails each allocation of the runtime in turn. The call that meets the failure must say so and
 * leave the world as it was; called again, it must give what it would have given. */
#include "runtime/world.h"
#include "support/heap.h"
#include "support/worlds.h"

#define RULESET                                                                                                \
  "{'starting_state': {'a': ['1', '2', '3', '4', '5', '6', '7', '8', '9'], 'b': 'x'}, 'events': ["             \
  "{'name': 'sweep', 'unique': true, 'effects': {'b': '+y; +z', 'a': 'clean', 'c': 'set'}},"                   \
  "{'name': 'pile', 'effects': {'c': '+1; +2; +3; +4; +5; +6; +7; +8; +9; '}, 'influences': {'b': {'y': 1}}}," \
  "{'name': 'clear', 'preconditions': {'c': '*'}, 'effects': {'c': ''}, 'weight': 5}]}"

typedef struct
{
  TestHeap heap;
  const NornProgram *program;
  NornWorld *world;
  guint failures;
} Trial;

typedef NornStatus (*Call) (Trial *trial);

static char *
portray (Trial *trial)
{
  TestHeap heap = trial->heap;
  char *portrait;

  /* Looking allocates too, and must not use up the failure. */
  trial->heap.failing_request = 0;
  portrait = trial->world != NULL ? test_portrait (trial->world) : g_strdup ("");
  trial->heap.failing_request = heap.failing_request;
  trial->heap.requests = heap.requests;
  return portrait;
}

static NornStatus
create (Trial *trial)
{
  return norn_world_new (
      trial->program, &(NornWorldConfig){ test_heap_allocator (&trial->heap), 1 }, &trial->world);
}

static NornStatus
force (Trial *trial)
{
  return norn_world_force (trial->world, NORN_MAIN, 0);
}

static NornStatus
step (Trial *trial)
{
  return norn_world_step (trial->world);
}

static NornStatus
reroll (Trial *trial)
{
  return norn_world_reroll (trial->world, 7);
}

static NornStatus
edit (Trial *trial)
{
  return norn_world_edit (trial->world,
                          &(NornEdit){ NORN_EFFECT_REPLACE, "a new tag", "a new label" });
}

static NornStatus
rewind_world (Trial *trial)
{
  return norn_world_seek (trial->world, (NornPlace){ 0, 0 });
}

static NornStatus
adopt (Trial *trial, NornStatus status, NornWorld *world)
{
  g_assert_cmpint (world != NULL, ==, status == NORN_OK);
  if (status == NORN_OK)
    {
      norn_world_free (trial->world);
      trial->world = world;
    }
  return status;
}

static NornStatus
copy (Trial *trial)
{
  NornWorld *world;
  NornStatus status = norn_world_copy (trial->world, &world);

  return adopt (trial, status, world);
}

static NornStatus
replay (Trial *trial)
{
  NornWorldConfig config = norn_world_config (trial->world);
  NornWorld *world = NULL;
  NornReplay *replaying;
  NornStatus status = norn_replay_new (trial->world, trial->program, &config, &replaying);

  /* A replay that ran out of memory can be resumed. */
  if (status == NORN_OK)
    while ((status = norn_replay_run (replaying, 50, &world)) != NORN_OK)
      trial->failures += status == NORN_NO_MEMORY;
  norn_replay_free (replaying);
  return adopt (trial, status, world);
}

static NornStatus
list_labels (Trial *trial)
{
  NornLabels labels;
  NornStatus status = norn_world_list_labels (trial->world, NORN_MAIN, &labels);

  norn_world_free_labels (trial->world, &labels);
  if (status == NORN_OK)
    status = norn_world_count_labels (trial->world, NORN_MAIN, &labels);
  norn_world_free_labels (trial->world, &labels);
  return status;
}

static NornStatus
explain_event (Trial *trial)
{
  NornReason *reason;
  NornStatus status = norn_why_event (trial->world, NORN_MAIN, 1, NULL, &reason);

  g_assert_cmpint (reason != NULL, ==, status == NORN_OK);
  norn_reason_free (trial->world, reason);
  return status;
}

static NornStatus
explain_label (Trial *trial)
{
  NornReason *reason;
  NornStatus status = norn_why_label (trial->world, NORN_MAIN, "a", "1", NULL, &reason);

  norn_reason_free (trial->world, reason);
  return status;
}

static void
call_until_done (Trial *trial, Call call)
{
  g_autofree char *before = portray (trial);
  NornStatus status = call (trial);

  if (status == NORN_NO_MEMORY)
    {
      trial->failures++;
      test_assert_text (portray (trial), before);
      status = call (trial);
    }
  g_assert_cmpint (status, ==, NORN_OK);
}

/* Long enough to take a checkpoint. A run keeps the steps before the one that failed. */
static void
run_far (Trial *trial)
{
  for (guint32 left = 1200, taken; left > 0; left -= taken)
    trial->failures += norn_world_run (trial->world, left, &taken) == NORN_NO_MEMORY;
}

static char *
play (Trial *trial)
{
  static const Call calls[] = { create, force,       step,          step,          edit,
                                reroll, list_labels, explain_event, explain_label, rewind_world,
                                edit,   force,       rewind_world,  step };
  char *portrait;

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    call_until_done (trial, calls[i]);
  run_far (trial);
  call_until_done (trial, copy);
  call_until_done (trial, replay);

  portrait = portray (trial);
  norn_world_free (trial->world);
  g_assert_cmpuint (trial->heap.in_use, ==, 0);
  return portrait;
}

static void
test_each_allocation_of_a_world_may_fail (void)
{
  g_autoptr (NornCompilation) compilation = test_program (RULESET);
  Trial unbroken = { .program = compilation->program };
  g_autofree char *expected = play (&unbroken);

  g_assert_cmpuint (unbroken.heap.requests, >, 100);
  for (guint request = 1; request <= unbroken.heap.requests; request++)
    {
      Trial trial = { { .failing_request = request }, compilation->program };

      test_assert_text (play (&trial), expected);
      g_assert_cmpuint (trial.failures, ==, 1);
    }
}

static gboolean
build_program (TestHeap *heap)
{
  NornAllocator allocator = test_heap_allocator (heap);
  NornProgram *program = norn_program_new (&allocator);
  gboolean ok = program != NULL;

  for (int i = 0; ok && i < 40; i++)
    {
      char name[] = { (char) ('A' + i), '\0' };
      NornEvent event = { .name = norn_catalog_add_symbol (&allocator, &program->catalog, name),
                          .stability = 1 };

      ok = event.name != NORN_NONE && norn_array_push (&allocator, &program->events, event);
    }
  ok = ok && norn_program_seal (program) == NORN_OK;
  norn_program_free (program);
  g_assert_cmpuint (heap->in_use, ==, 0);
  return ok;
}

static void
test_each_allocation_of_a_program_may_fail (void)
{
  TestHeap unbroken = { 0 };

  g_assert_true (build_program (&unbroken));
  for (guint request = 1; request <= unbroken.requests; request++)
    g_assert_false (build_program (&(TestHeap){ .failing_request = request }));
}

static void
test_a_step_past_a_limit_rolls_back (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'starting_state': {'t': 'x'}, 'events': [{'name': 'e', 'effects': {'u': 'y', 't': '+x'}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  /* As if it had been added that often. */
  world->store.at[compilation->program->starting_state.at[0].fact].count = 100000000;
  g_assert_cmpint (norn_world_step (world), ==, NORN_PAST_LIMIT);
  g_assert_cmpuint (norn_world_count_label (world, NORN_MAIN, "u", "y"), ==, 0);
  g_assert_cmpuint (norn_world_place (world).step, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/memory/each-allocation-of-a-world-may-fail",
                   test_each_allocation_of_a_world_may_fail);
  g_test_add_func ("/memory/each-allocation-of-a-program-may-fail",
                   test_each_allocation_of_a_program_may_fail);
  g_test_add_func ("/memory/a-step-past-a-limit-rolls-back", test_a_step_past_a_limit_rolls_back);
  return g_test_run ();
}
