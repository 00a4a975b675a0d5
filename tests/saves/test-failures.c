/* Saves that are cut, damaged or newer, and allocations that fail. */
#include "runtime/wire.h"
#include "saves/ordeal.h"
#include "saves/player.h"
#include "saves/sampler.h"
#include "support/heap.h"
#include "support/scratch.h"

static GByteArray *
make_save (const NornCompilation *compilation, guint32 seed, guint steps)
{
  g_autoptr (NornWorld) world = test_sampler_play (compilation, seed, steps);

  return g_bytes_unref_to_array (test_save (world));
}

static NornFlaw
refuse (const NornCompilation *compilation, const guint8 *bytes, gsize size)
{
  g_autofree guint8 *exact = g_memdup2 (bytes, size);
  NornWorld *world;
  NornFlaw flaw;

  g_assert_cmpint (norn_world_restore (compilation->program, NULL, exact, size, &world, &flaw), ==,
                   NORN_UNREADABLE);
  g_assert_null (world);
  return flaw;
}

static void
test_a_flaw_is_named (void)
{
  g_autoptr (NornCompilation) compilation = test_sampler (NULL, NULL);
  g_autoptr (GByteArray) save = make_save (compilation, 1, 40);
  char text[100];

  for (guint size = 1; size < save->len; size++)
    g_assert_cmpint (refuse (compilation, save->data, size).kind, ==, NORN_FLAW_CUT);
  for (guint bit = 0; bit < 8 * save->len; bit++)
    {
      NornFlawKind kind;

      save->data[bit / 8] ^= 1U << bit % 8;
      kind = refuse (compilation, save->data, save->len).kind;
      g_assert_true (bit / 8 < 8 ? kind == NORN_FLAW_FOREIGN
                                 : kind == NORN_FLAW_DAMAGED || bit / 8 < NORN_HEADER_SIZE);
      save->data[bit / 8] ^= 1U << bit % 8;
    }
  for (guint size = NORN_HEADER_SIZE; size < save->len; size++)
    {
      test_reseal (save->data, size);
      g_assert_cmpint (refuse (compilation, save->data, size).kind, ==, NORN_FLAW_DAMAGED);
    }
  save->data[8] = 2;
  test_reseal (save->data, save->len);
  norn_write_flaw (refuse (compilation, save->data, save->len), NULL, text, sizeof text);
  g_assert_cmpstr (text, ==, "The file is of format 2, and needs a newer version of Norn");
}

static void
mutate (GByteArray *save, GRand *rand)
{
  guint at = g_rand_int_range (rand, NORN_HEADER_SIZE, (gint32) save->len);
  guint from = g_rand_int_range (rand, NORN_HEADER_SIZE, (gint32) save->len);
  guint length = 1 + g_rand_int (rand) % MIN (12, save->len - MAX (at, from));

  switch (g_rand_int (rand) % 6)
    {
    case 0:
      save->data[at] = (guint8) g_rand_int (rand);
      break;
    case 1:
      save->data[at] ^= 1U << g_rand_int (rand) % 8;
      break;
    case 2:
      save->data[at] += g_rand_boolean (rand) ? 4 : -4;
      break;
    case 3:
      save->data[at] = save->data[from];
      break;
    case 4:
      g_byte_array_remove_range (save, at, length);
      break;
    default:
      g_byte_array_set_size (save, save->len + length);
      memmove (save->data + at + length, save->data + at, save->len - at - length);
      memmove (save->data + at, save->data + from, length);
    }
}

static void
test_any_bytes_are_refused_or_played (void)
{
  g_autoptr (NornCompilation) compilation = test_sampler (NULL, NULL);
  g_autoptr (NornCompilation) patched = test_sampler (test_sampler_patches, TEST_SAMPLER_MANIFEST);
  guint count = test_count_programs (30), played = 0;

  for (guint32 seed = 0; seed < count; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GByteArray) whole = make_save (compilation, seed, seed % 6 * 12);

      g_test_message ("Seed %u", seed);
      for (guint i = 0; i < 100; i++)
        {
          g_autoptr (GByteArray) save =
              g_byte_array_append (g_byte_array_new (), whole->data, whole->len);

          for (guint changes = 1 + i % 3; changes > 0; changes--)
            mutate (save, rand);
          test_reseal (save->data, save->len);
          played += test_try_save (i % 4 == 0 ? patched : compilation, save->data, save->len);
        }
    }
  g_assert_cmpuint (played, >, count);
  g_assert_cmpuint (played, <, (guint64) 90 * count);
}

/* ---- Memory ---- */

/* With no failure, so that a world can be looked at between those of the calls under test. */
static char *
look (NornWorld *world, TestHeap *heap)
{
  TestHeap before = *heap;
  char *present;

  heap->failing_request = 0;
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  present = test_present (world);
  heap->requests = before.requests;
  heap->failing_request = before.failing_request;
  return present;
}

static void
expect_lack (NornStatus status, NornWorld *world, TestHeap *heap, const char *present)
{
  g_assert_cmpint (status, ==, NORN_NO_MEMORY);
  test_assert_text (look (world, heap), present);
}

static GBytes *
go_through (const NornCompilation *compilation, const GByteArray *first, TestHeap *heap)
{
  NornWorldConfig config = { test_heap_allocator (heap) };
  g_autoptr (NornWorld) world = NULL;
  g_autofree char *present = NULL;
  NornStatus status;
  NornSave save;
  GBytes *bytes;

  while ((status = norn_world_restore (compilation->program, &config, first->data, first->len,
                                       &world, NULL))
         != NORN_OK)
    g_assert_true (status == NORN_NO_MEMORY && world == NULL && heap->in_use == 0);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  while (norn_world_place (world).step < 4)
    if (norn_world_step (world) != NORN_UNSETTLED)
      test_catch_up (world, NORN_UNLIMITED);
  present = look (world, heap);
  while ((status = norn_world_forget (world, 2)) != NORN_OK)
    expect_lack (status, world, heap, present);
  g_assert_cmpuint (norn_world_place (world).step, ==, 2);
  test_assert_text (look (world, heap), present);
  while ((status = norn_world_save (world, &save)) != NORN_OK)
    expect_lack (status, world, heap, present);
  bytes = g_bytes_new (save.bytes, save.size);
  norn_save_free (&save);
  return bytes;
}

static void
test_any_allocation_may_fail (gconstpointer is_patched)
{
  g_autoptr (NornCompilation) original = test_sampler (NULL, NULL);
  g_autoptr (NornCompilation) compilation =
      is_patched != NULL ? test_sampler (test_sampler_patches, TEST_SAMPLER_MANIFEST)
                         : norn_compilation_ref (original);
  g_autoptr (GByteArray) save = make_save (original, 3, 30);
  TestHeap whole = { 0 };
  g_autoptr (GBytes) last = go_through (compilation, save, &whole);
  g_autoptr (NornWorld) end = test_restore (compilation, last);
  g_autofree char *expected = test_present (end);

  g_test_message ("%u allocations", whole.requests);
  for (guint request = 1; request <= whole.requests; request++)
    {
      TestHeap heap = { .failing_request = request };
      g_autoptr (GBytes) bytes = go_through (compilation, save, &heap);
      g_autoptr (NornWorld) world =
          g_bytes_equal (bytes, last) ? NULL : test_restore (compilation, bytes);

      g_assert_cmpuint (heap.in_use, ==, 0);
      if (world != NULL)
        test_assert_text (test_present (world), expected);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/saves/a-flaw-is-named", test_a_flaw_is_named);
  g_test_add_func ("/saves/any-bytes-are-refused-or-played", test_any_bytes_are_refused_or_played);
  g_test_add_data_func ("/saves/any-allocation-may-fail", NULL, test_any_allocation_may_fail);
  g_test_add_data_func ("/saves/any-allocation-may-fail-after-a-patch", "patched",
                        test_any_allocation_may_fail);
  return g_test_run ();
}
