/* The table of facts, case by case. A form feed parts the texts of several files. */
#include "compiler/edits/entish/sheet.h"
#include "compiler/edits/entish/tsv.h"
#include "support/scratch.h"

static NornSheet *
open_sheet (const char *texts)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  g_auto (GStrv) each = g_strsplit (*texts != '\0' ? texts : "\f", "\f", -1);

  for (guint i = 0; each[i] != NULL && (i == 0 || *texts != '\0'); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (each[i], strlen (each[i]));
      g_autofree char *path = g_strdup_printf ("%u.ent", i);

      g_ptr_array_add (sources, norn_source_new (path, bytes));
    }
  return norn_sheet_new (sources, "p");
}

static void
check_result (const NornSheet *sheet, const NornPatch *patch, const char *expected)
{
  g_autoptr (GString) texts = g_string_new (NULL);

  for (guint i = 0; i < sheet->sources->len; i++)
    {
      g_autoptr (NornSource) patched = norn_patch_apply (patch, norn_sheet_source (sheet, i));

      g_string_append_printf (texts, "%s%s", i > 0 ? "\f" : "", norn_source_text (patched));
    }
  g_assert_cmpstr (texts->str, ==, expected);
}

/* `expected` is NULL if it is refused. */
static void
check_paste (const char *texts, guint row, guint column, const char *pasted, const char *expected)
{
  g_autoptr (NornSheet) sheet = open_sheet (texts);
  g_autoptr (GPtrArray) cells = norn_tsv_read (pasted);
  g_autoptr (NornPatch) patch = norn_patch_new ();

  g_assert_cmpint (norn_sheet_write (sheet, row, column, cells, 0, patch, NULL), ==,
                   expected != NULL);
  if (expected != NULL)
    check_result (sheet, patch, expected);
}

static void
test_rows_are_pasted (void)
{
  check_paste ("", 0, 0, "Rope\t3\r\n\r\nold tin\t\t2d6\r\n",
               "p(Rope, 3).\np(\"old tin\", \"\", 2d6).\n");
  check_paste ("p(A,1). // a\nq(B).", 0, 1, "2\n3\tX", "p(A,2). // a\np(\"\",3,X).\nq(B).");
  check_paste ("p(A).\fq.\r\np(B).\r\n", 0, 0, "X\nY\nZ", "p(X).\fq.\r\np(Y).\r\np(Z).\r\n");
  check_paste ("", 0, 0, "\"say \"\"hi\"\"\"\t\"Red\" Meg\t\"a\tb\"",
               "p(\"say \\\"hi\\\"\", \"\\\"Red\\\" Meg\", \"a\tb\").\n");
  check_paste ("p(A, 1, 2).", 0, 1, "\t", "p(A).");
  check_paste ("p(A, 1, 2).", 0, 1, " ", "p(A, \"\", 2).");
  check_paste ("", 0, 0, "\"two\nlines\"", NULL);
}

static void
test_doubtful_values (void)
{
  check_paste ("", 0, 0, "007\t3-5\t1e5\t50%\t1/2/2020\t99999999999999999999\t1/0",
               "p(\"007\", \"3-5\", \"1e5\", \"50%\", \"1/2/2020\", \"99999999999999999999\", "
               "\"1/0\").\n");
  check_paste ("", 0, 0, "−4\t+4\t.5\t0.50\t7/12\t=3-5\t=Foo",
               "p(-4, 4, 0.5, 0.50, 7/12, 3-5, \"=Foo\").\n");
  check_paste ("", 0, 0, "1,5\n1,500\n2.000", "p(1.5).\np(1.500).\np(2000).\n");
  check_paste ("", 0, 0, "2.5\n1,500\n1,000,000", "p(2.5).\np(1500).\np(1000000).\n");
  check_paste ("", 0, 0, "1,500\n2", NULL);
  check_paste ("p(A).\np(B).", 2, 0, "1,5", "p(A).\np(B).\np(\"1,5\").");
}

static void
test_a_copy_pastes_as_itself (void)
{
  const char *text = "p(\"12\", \"1,5\", \"\", \" a\", \"\\\"q\\\"\", 3-5, 2d6+1, \"2d6\", -1.5, "
                     "\"=1\", \"a\tb\").\n";
  g_autoptr (NornSheet) sheet = open_sheet (text);
  g_autofree char *copy = norn_sheet_copy (sheet, (NornSheetArea){ 0, 0, 1, sheet->columns });

  check_paste ("", 0, 0, copy, text);
  check_paste (text, 0, 0, copy, text);
}

static void
test_rules_follow_their_columns (void)
{
  g_autoptr (NornSheet) sheet = open_sheet ("p(A, 1, X).\np(B).\fq(x) :- p(?, ?, x) & ~p(x).");
  g_autoptr (NornPatch) removal = norn_patch_new (), insertion = norn_patch_new ();

  g_assert_true (norn_sheet_remove_columns (sheet, 1, 1, removal, NULL));
  check_result (sheet, removal, "p(A, X).\np(B).\fq(x) :- p(?, x) & ~p(x).");
  g_assert_true (norn_sheet_insert_column (sheet, 0, insertion, NULL));
  check_result (sheet, insertion,
                "p(\"\", A, 1, X).\np(\"\", B).\fq(x) :- p(?, ?, ?, x) & ~p(?, x).");
}

static void
test_removed_rows_leave_their_comments (void)
{
  g_autoptr (NornSheet) sheet = open_sheet ("// all\np(A).\np(B). // b\nq. p(C).\n  p(D).\nr.");
  g_autoptr (NornPatch) patch = norn_patch_new ();

  norn_sheet_remove_rows (sheet, 0, 4, patch);
  check_result (sheet, patch, "// all\n// b\nq.\nr.");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sheet/rows-are-pasted", test_rows_are_pasted);
  g_test_add_func ("/sheet/doubtful-values", test_doubtful_values);
  g_test_add_func ("/sheet/copy-pastes-as-itself", test_a_copy_pastes_as_itself);
  g_test_add_func ("/sheet/rules-follow-columns", test_rules_follow_their_columns);
  g_test_add_func ("/sheet/removed-rows", test_removed_rows_leave_their_comments);
  return g_test_run ();
}
