/* A bundle that is cut, damaged or newer is refused with its reason, and any that loads can be
 * played. */
#include <string.h>

#include "compiler/export/bundle-write.h"
#include "runtime/bundle/layout.h"
#include "support/bundles.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define VERSION_AT 8
#define STEPS 8

static NornCompilation *
compile (const char *path)
{
  return test_load (g_test_get_filename (G_TEST_DIST, path, NULL));
}

static GByteArray *
make (const char *path)
{
  g_autoptr (NornCompilation) compilation = compile (path);

  return g_bytes_unref_to_array (test_bundle (compilation));
}

static NornFlaw
refuse (const guint8 *bytes, gsize size)
{
  g_autofree guint8 *exact = g_memdup2 (bytes, size);
  NornProgram *program;
  NornFlaw flaw;

  g_assert_cmpint (norn_program_load (exact, size, NULL, &program, &flaw), ==, NORN_UNREADABLE);
  g_assert_null (program);
  return flaw;
}

static void
test_cut_anywhere (void)
{
  g_autoptr (GByteArray) file = make ("tests/bundle/format-1");

  for (gsize size = 0; size < file->len; size++)
    g_assert_cmpint (refuse (file->data, size).kind, ==, NORN_FLAW_CUT);
}

static void
test_cut_and_mended (void)
{
  g_autoptr (GByteArray) file = make ("tests/bundle/format-1");

  for (gsize size = NORN_HEADER_SIZE; size < file->len; size++)
    g_assert_false (test_try_as_bundle (file->data, size, STEPS));
  g_assert_true (test_try_as_bundle (file->data, file->len, STEPS));
  g_byte_array_append (file, (const guint8 *) "", 1);
  g_assert_false (test_try_as_bundle (file->data, file->len, STEPS));
}

static void
test_any_bit_flipped (void)
{
  g_autoptr (GByteArray) file = make ("tests/bundle/format-1");

  for (gsize at = 0; at < file->len; at++)
    for (guint bit = 1; bit < 256; bit *= 2)
      {
        NornFlawKind kind;

        file->data[at] ^= bit;
        kind = refuse (file->data, file->len).kind;
        file->data[at] ^= bit;
        /* A greater length looks like a cut. */
        if (kind != NORN_FLAW_CUT || at >= NORN_HEADER_SIZE)
          g_assert_cmpint (kind, ==, at < VERSION_AT ? NORN_FLAW_FOREIGN : NORN_FLAW_DAMAGED);
      }
}

static void
test_newer (void)
{
  g_autoptr (GByteArray) file = make ("data/examples/piano");
  char reason[100];

  file->data[VERSION_AT] = 200;
  norn_stamp_checksum (file->data, file->len);
  norn_write_flaw (refuse (file->data, file->len), NULL, reason, sizeof reason);
  g_assert_cmpstr (reason, ==, "The file is of format 200, and needs a newer version of Norn");
}

/* An explanation would take the clause apart as if it were a comparison. */
static void
test_clause_that_claims_a_variable (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'variables': {'gold': 1}, 'events': [{'name': 'Buy', 'preconditions': {'gold': '> 0'}},"
      " {'name': 'Beg', 'when': 'gold(0)'}]}");
  NornTest *tests = compilation->program->tests.at;
  g_autoptr (GBytes) bytes = NULL;

  tests[1].tag = tests[0].tag;
  bytes = norn_bundle_write (compilation);
  g_assert_cmpint (refuse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)).kind, ==,
                   NORN_FLAW_DAMAGED);
}

static guint32
pick (GRand *rand, guint32 count)
{
  return g_rand_int (rand) % count;
}

static GBytes *
damage_bytes (GRand *rand, const NornCompilation *compilation)
{
  GByteArray *file = g_bytes_unref_to_array (norn_bundle_write (compilation));

  do
    {
      guint8 *at = file->data + NORN_HEADER_SIZE + pick (rand, file->len - NORN_HEADER_SIZE);

      *at = pick (rand, 2) == 0 ? *at ^ 1U << pick (rand, 8) : pick (rand, 8);
    }
  while (pick (rand, 3) == 0);
  return g_byte_array_free_to_bytes (file);
}

/* Gives a cell what another row has, or any small number. Its bounds are kept, as the writer needs.
 */
static void
change_cell (GRand *rand, const NornColumn *column, char *cell, const char *other)
{
  guint32 number = pick (rand, MIN (column->bound, 30) + 1);

  if (column->kind == NORN_COLUMN_NUMBER && pick (rand, 2) == 0)
    memcpy (cell, column->size == 1 ? &(guint8){ number } : (void *) &number, column->size);
  else if (column->kind == NORN_COLUMN_OPTIONAL && pick (rand, 4) == 0)
    memset (cell, 0xff, column->size);
  else
    memmove (cell, other, column->size);
}

/* A changed byte shifts every row below it, and is seldom sound enough to reach the later checks.
 * This changes a few cells of the program instead, and then puts them back. */
static GBytes *
damage_cells (GRand *rand, const NornCompilation *compilation)
{
  NornBundleSection section;
  NornAnyArray rows;
  g_autofree char *kept = NULL;
  char *row;
  GBytes *bytes;

  do
    {
      section = norn_bundle_section (pick (rand, NORN_N_SECTIONS));
      memcpy (&rows, (char *) compilation->program + section.array, sizeof rows);
    }
  while (pick (rand, 100) >= rows.count * section.count);
  row = rows.at + (gsize) pick (rand, rows.count) * section.row_size;
  kept = g_memdup2 (row, section.row_size);
  do
    {
      const NornColumn *column = &section.columns[pick (rand, section.count)];
      const char *other = rows.at + (gsize) pick (rand, rows.count) * section.row_size;

      change_cell (rand, column, row + column->offset, other + column->offset);
    }
  while (memcmp (row, kept, section.row_size) == 0 ? pick (rand, 20) > 0 : pick (rand, 4) == 0);
  bytes =
      (pick (rand, 4) == 0 ? damage_cells (rand, compilation) : norn_bundle_write (compilation));
  memcpy (row, kept, section.row_size);
  return bytes;
}

static void
test_damaged_and_mended (gconstpointer path)
{
  g_autoptr (NornCompilation) compilation = compile (path);
  guint trials = test_count_programs (1000), played = 0;

  for (guint32 seed = 1; seed <= trials; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GBytes) bytes = (seed % 4 == 0 ? damage_bytes : damage_cells) (rand, compilation);

      if (g_test_verbose ())
        g_test_message ("%u", seed);
      played +=
          test_try_as_bundle (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), STEPS);
    }
  g_test_message ("%u of %u were played", played, trials);
  g_assert_cmpuint (played, >, trials / 10);
  g_assert_cmpuint (played, <, trials * 9 / 10);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/damage/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/damage/cut-and-mended", test_cut_and_mended);
  g_test_add_func ("/damage/any-bit-flipped", test_any_bit_flipped);
  g_test_add_func ("/damage/newer", test_newer);
  g_test_add_func ("/damage/clause-that-claims-a-variable", test_clause_that_claims_a_variable);
  g_test_add_data_func ("/damage/mended/ferry", "tests/bundle/format-1", test_damaged_and_mended);
  g_test_add_data_func ("/damage/mended/events", "rulesets/saltmarsh.json",
                        test_damaged_and_mended);
  g_test_add_data_func ("/damage/mended/quests", "quests/wedding-cake", test_damaged_and_mended);
  return g_test_run ();
}
