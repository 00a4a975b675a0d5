#include "support/bundles.h"

#include <string.h>

#include "compiler/export/bundle.h"
#include "runtime/bundle/layout.h"
#include "support/heap.h"
#include "support/tour.h"

/* For each byte of a bundle, and at the least. */
#define MAX_GROWTH 1000
#define MAX_OVERHEAD (1 << 20)

GBytes *
test_bundle (const NornCompilation *compilation)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = norn_bundle_make (compilation, &error);

  g_assert_no_error (error);
  return bytes;
}

void
test_assert_bundles (const NornCompilation *compilation, guint32 seed, guint steps)
{
  g_autoptr (GBytes) bytes = test_bundle (compilation);
  g_autoptr (NornCompilation) loaded = norn_bundle_open (bytes, "test", NULL);
  g_autofree char *expected = test_tour (compilation->program, seed, steps);
  g_autofree char *actual = test_tour (loaded->program, seed, steps);

  g_assert_cmpstr (actual, ==, expected);
}

gboolean
test_try_as_bundle (const guint8 *bytes, gsize size, guint steps)
{
  TestHeap heap = { 0 };
  NornAllocator allocator = test_heap_allocator (&heap), plain = { 0 };
  NornEncoder encoder = norn_encoder_begin (&plain);
  gsize header = MIN (size, NORN_HEADER_SIZE);
  NornProgram *program;
  NornStatus status;
  NornFlaw flaw;
  guint8 *exact;

  norn_encode_bytes (&encoder, bytes + header, size - header);
  g_assert_cmpint (norn_encoder_finish (&encoder, &NORN_BUNDLE_FORMAT), ==, NORN_OK);
  /* So that a sanitizer sees a read past its end, or after the load. */
  exact = g_memdup2 (encoder.bytes.at, encoder.bytes.count);
  status = norn_program_load (exact, encoder.bytes.count, &allocator, &program, &flaw);
  g_free (exact);
  norn_array_free (&plain, &encoder.bytes);

  g_assert_cmpuint (heap.peak, <, size * MAX_GROWTH + MAX_OVERHEAD);
  g_assert_cmpint (status, ==, program != NULL ? NORN_OK : NORN_UNREADABLE);
  g_assert_cmpint (flaw.kind, ==, program != NULL ? NORN_FLAW_NONE : NORN_FLAW_DAMAGED);
  if (program != NULL)
    g_free (test_tour (program, 1, steps));
  norn_program_free (program);
  g_assert_cmpuint (heap.in_use, ==, 0);
  return status == NORN_OK;
}
