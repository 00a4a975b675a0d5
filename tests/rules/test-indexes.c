/* Indexes that are built a part at a time, while rows come and go, against a scan of their table.
 */
#include "runtime/rules/cursor.h"
#include "support/heap.h"
#include "support/scratch.h"

#define TABLES 60
#define WIDTH 3

/* A `spread` of 1 gives dense keys, which are shelved. */
static NornValue
pick_value (GRand *rand, int spread)
{
  return norn_small (g_rand_int_range (rand, 0, 12) * spread);
}

static void
toggle_row (NornValues *values, NornTable *table, GRand *rand, int spread)
{
  NornValue fields[WIDTH];
  guint32 row;

  for (guint i = 0; i < WIDTH; i++)
    fields[i] = pick_value (rand, spread);
  row = norn_rows_add (values->allocator, &table->rows, fields);
  if (norn_table_holds (table, row))
    {
      norn_table_hide (values, table, row);
      return;
    }
  norn_table_mark_holding (values, table, norn_rows_at (&table->rows, row), WIDTH);
  norn_table_index (values, table, row);
}

static void
compare_with_scan (NornValues *values, NornTable *table, const NornValue *fields)
{
  NornCursor cursor = norn_cursor_open_as_is (values, table, fields, WIDTH);
  g_autofree gboolean *is_found = g_new0 (gboolean, table->rows.words.count);

  for (guint32 row; (row = norn_cursor_next (&cursor, &(gint64){ 0 })) != NORN_NONE;)
    {
      g_assert_false (is_found[row]);
      is_found[row] = TRUE;
    }
  for (guint32 row = 0; row < table->rows.words.count; row++)
    g_assert_cmpint (is_found[row], ==,
                     norn_table_holds (table, row)
                         && norn_fields_match (norn_rows_at (&table->rows, row), fields, WIDTH));
}

static void
try_table (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  TestHeap heap = { 0 };
  NornAllocator allocator = test_heap_allocator (&heap);
  NornValues values = { &allocator };
  NornTable table = { .rows = norn_rows_new (WIDTH, 1) };
  guint32 columns = 1 + seed % 6, index, parts = 0;
  int spread = seed / 6 % 2 == 0 ? 1 : 1000;

  for (guint i = 0; i < 800; i++)
    toggle_row (&values, &table, rand, spread);
  index = norn_table_want_index (&values, &table, columns);
  for (guint turn = 0; turn < 300; turn++)
    {
      guint32 turns = (guint32) g_rand_int_range (rand, 1, 100);
      NornValue fields[WIDTH];

      parts += !norn_table_build_index (&values, &table, index, turns);
      if (turn == seed || turn > 200)
        toggle_row (&values, &table, rand, spread);
      for (guint i = 0; i < WIDTH; i++)
        fields[i] = norn_columns_have (columns, i) ? pick_value (rand, spread) : NORN_UNBOUND;
      compare_with_scan (&values, &table, fields);
    }
  g_assert_cmpuint (parts, >, 10);
  g_assert_cmpint (table.indexes.at[index].pass, ==, NORN_INDEX_BUILT);
  norn_table_free (&allocator, &table);
  g_assert_cmpuint (heap.in_use, ==, 0);
}

static void
test_built_in_parts_match_a_scan (void)
{
  for (guint32 seed = 0; seed < TABLES; seed++)
    try_table (seed);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/indexes/built-in-parts-match-a-scan", test_built_in_parts_match_a_scan);
  return g_test_run ();
}
