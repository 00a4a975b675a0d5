#include "saves/ordeal.h"

#include "runtime/wire.h"
#include "saves/player.h"
#include "saves/sampler.h"
#include "support/heap.h"

#define BUDGET 2000000
#define LENGTH_OFFSET 12

void
test_reseal (guint8 *save, gsize size)
{
  guint64 length = GUINT64_TO_LE (size - NORN_HEADER_SIZE);

  if (size < NORN_HEADER_SIZE)
    return;
  memcpy (save + LENGTH_OFFSET, &length, sizeof length);
  norn_stamp_checksum (save, size);
}

static void
explain (NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (NornRequest) clause = test_clause ("Was(t, food(c, f)) & drawn(?) & might(?)");
  NornReason *reason;

  for (guint32 i = 0; i < MIN (norn_program_count_events (program), 12); i++)
    if (norn_why_event (world, NORN_NONE, i, NULL, &reason) == NORN_OK)
      norn_reason_free (world, reason);
  for (guint32 i = 0; i < norn_program_count_quests (program); i++)
    if (norn_why_quest (world, i, BUDGET, NULL, &reason) == NORN_OK)
      norn_reason_free (world, reason);
  if (norn_why_clause (world, clause, BUDGET, NULL, &reason) != NORN_OK)
    return;
  norn_reason_trace (world, reason, BUDGET, NULL);
  norn_reason_free (world, reason);
}

static gboolean
has_caught_up (NornWorld *world)
{
  return norn_world_catch_up (world, BUDGET) == NORN_OK;
}

/* Whatever a world saves must load. */
static void
save_again (NornWorld *world)
{
  g_autoptr (NornWorld) again = NULL;
  NornSave save;

  if (norn_world_save (world, &save) != NORN_OK)
    return;
  g_assert_cmpint (
      norn_world_restore (norn_world_program (world), NULL, save.bytes, save.size, &again, NULL),
      ==, NORN_OK);
  norn_save_free (&save);
}

static void
play_on (NornWorld *world, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  g_free (test_drops (world));
  if (!has_caught_up (world))
    return;
  g_free (test_present (world));
  explain (world);
  for (guint i = 0; i < 8 && has_caught_up (world); i++)
    if (test_roam (world, g_rand_int (rand), test_sampler_edits) == NORN_OK)
      g_free (test_last_step (world));
  if (has_caught_up (world))
    save_again (world);
  norn_world_forget (world, norn_world_place (world).step / 2);
  if (has_caught_up (world))
    g_free (test_present (world));
}

gboolean
test_try_save (const NornCompilation *compilation, const guint8 *save, gsize size)
{
  TestHeap heap = { 0 };
  NornWorldConfig config = { test_heap_allocator (&heap), .max_facts = 100000 };
  NornWorld *world;
  NornFlaw flaw;
  NornStatus status = norn_world_restore (compilation->program, &config, save, size, &world, &flaw);

  if (status == NORN_OK)
    play_on (world, (guint32) size);
  else
    g_assert_true (status == NORN_UNREADABLE && world == NULL && flaw.kind != NORN_FLAW_NONE);
  norn_world_free (world);
  g_assert_cmpuint (heap.in_use, ==, 0);
  return status == NORN_OK;
}
