/* How long the forms of rules take in a file of a million facts, and the table with 100,000. */
#include <stdio.h>

#include "app/forms/form.h"
#include "compiler/edits/entish/sheet.h"
#include "compiler/edits/entish/tsv.h"
#include "support/stopwatch.h"

#define RUNS 5
#define RULE "dear(thing) :- price(thing, ?, cost) & cost > 90.\n"

typedef struct
{
  GPtrArray *sources;
  NornSheet *sheet;
  char *copy;
} Bench;

static void
describe (const Bench *bench, guint cursor)
{
  norn_form_free (norn_form_describe (&(NornFormScene){ bench->sources->pdata[0], cursor }));
}

static void
show_rule (const Bench *bench)
{
  describe (bench, norn_source_length (bench->sources->pdata[0]) - strlen (RULE));
}

static void
show_overview (const Bench *bench)
{
  describe (bench, NORN_NONE);
}

static void
read_table (const Bench *bench)
{
  norn_sheet_free (norn_sheet_new (bench->sources, "price"));
}

static void
write_cells (const Bench *bench, guint row, const char *text)
{
  g_autoptr (GPtrArray) cells = norn_tsv_read (text);
  g_autoptr (NornPatch) patch = norn_patch_new ();

  norn_sheet_write (bench->sheet, row, 0, cells, 0, patch, NULL);
}

static void
edit_cell (const Bench *bench)
{
  write_cells (bench, bench->sheet->rows->len / 2, "Salt");
}

static void
paste_all (const Bench *bench)
{
  write_cells (bench, bench->sheet->rows->len, bench->copy);
}

static void
remove_column (const Bench *bench)
{
  g_autoptr (NornPatch) patch = norn_patch_new ();

  norn_sheet_remove_columns (bench->sheet, 1, 1, patch, NULL);
}

static void
report (const char *title, void (*run) (const Bench *), guint facts)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  GString *text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;
  Bench bench = { sources };
  double times[RUNS];

  for (guint i = 0; i < facts; i++)
    g_string_append_printf (text, "price(Good%u, Port%u, %u).\n", i, i % 50, i % 100);
  bytes = g_string_free_to_bytes (g_string_append (text, RULE));
  g_ptr_array_add (sources, norn_source_new ("prices.ent", bytes));
  bench.sheet = norn_sheet_new (sources, "price");
  bench.copy =
      norn_sheet_copy (bench.sheet, (NornSheetArea){ 0, 0, run == paste_all ? facts : 0, 3 });
  for (guint i = 0; i < RUNS; i++)
    {
      double start = test_microseconds ();

      run (&bench);
      times[i] = test_microseconds () - start;
    }
  printf ("%-24s %8u facts %8.1f ms\n", title, facts, test_median (times, RUNS) / 1000);
  norn_sheet_free (bench.sheet);
  g_free (bench.copy);
}

int
main (void)
{
  report ("a rule's form", show_rule, 1000000);
  report ("the overview", show_overview, 1000000);
  report ("reading the table", read_table, 100000);
  report ("editing a cell", edit_cell, 100000);
  report ("pasting as many rows", paste_all, 100000);
  report ("removing a column", remove_column, 100000);
  return 0;
}
