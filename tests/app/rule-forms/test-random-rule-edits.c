/* Random edits through the forms and the table, of real files in several styles. Each must mean
 * what was asked, leave all other bytes and every comment alone, and undo. */
#include "compiler/edits/entish/sheet.h"
#include "compiler/edits/entish/tsv.h"
#include "intent.h"
#include "support/desk.h"
#include "support/scratch.h"

#define EDITS 40
#define ENOUGH_RUNS 150 /* to reach every part of a form */

typedef enum
{
  AS_IT_IS,
  WITH_CRLF,
  TIGHT,
  COMMENTED,
  QUOTED, /* in a block quote of Markdown, and commented */
  N_STYLES
} Style;

typedef struct
{
  GRand *random;
  Style style;
  NornSource *source;
  Tree *file;
  GPtrArray *patches;
} Run;

static guint applied[NORN_RULE_PART_VARIABLE + 1];

/* What was last asked, for a failure's report. */
#define note(...) (g_test_verbose () ? g_test_message (__VA_ARGS__) : (void) 0)

static guint
below (const Run *run, guint limit)
{
  return (guint) g_rand_int_range (run->random, 0, (int) limit);
}

static const char *
choose_gap (const Run *run, const NornLexer *lexer)
{
  static const char *const gaps[] = { "\n    ", " /* why. */ ", " // so. (\n  ", "\t" };
  gboolean is_apart = lexer->previous.end < lexer->token.span.start;

  if (lexer->text[lexer->previous.start] == '.')
    return run->style == TIGHT && below (run, 3) == 0 ? "" : "\n";
  if (run->style != TIGHT)
    return !is_apart ? "" : below (run, 3) > 0 ? " " : gaps[below (run, G_N_ELEMENTS (gaps))];
  return is_apart && g_ascii_isalpha (lexer->text[lexer->previous.start])
                 && lexer->token.kind <= NORN_LEXEME_OPEN
                 && lexer->token.kind != NORN_LEXEME_OPERATOR
             ? " "
             : "";
}

static NornSource *
restyle (const Run *run, const NornSource *original)
{
  g_autoptr (GArray) passages = norn_find_passages (original);
  g_autoptr (GString) text = g_string_new (run->style < TIGHT ? norn_source_text (original) : "");
  NornLexer lexer;

  for (guint i = 0; i < passages->len && run->style >= TIGHT; i++)
    for (norn_lexer_init (&lexer, original, 0, g_array_index (passages, NornPassage, i));
         lexer.token.kind != NORN_LEXEME_END;)
      {
        g_string_append_len (text, lexer.text + lexer.token.span.start,
                             lexer.token.span.end - lexer.token.span.start);
        norn_lexer_next (&lexer);
        g_string_append (text, choose_gap (run, &lexer));
      }
  if (run->style == QUOTED)
    {
      g_string_replace (g_string_prepend (text, "Before.\n```entish\n"), "\n", "\n> ", 0);
      g_string_append (text, "```\n\nAfter.\n");
    }
  if (run->style == WITH_CRLF)
    {
      g_string_replace (text, "\r", "", 0);
      g_string_replace (text, "\n", "\r\n", 0);
    }
  return test_source_new (run->style < TIGHT     ? norn_source_path (original)
                          : run->style == QUOTED ? "rules.md"
                                                 : "rules.ent",
                          text->str);
}

/* All that is neither a token, a space nor a mark of a block quote: comments and prose. */
static char *
read_remarks (const NornSource *source)
{
  g_autoptr (GArray) passages = norn_find_passages (source);
  g_autofree char *text = g_strdup (norn_source_text (source));
  GString *remarks = g_string_new (NULL);
  NornLexer lexer;

  for (guint i = 0; i < passages->len; i++)
    for (norn_lexer_init (&lexer, source, 0, g_array_index (passages, NornPassage, i));
         lexer.token.kind != NORN_LEXEME_END; norn_lexer_next (&lexer))
      memset (text + lexer.token.span.start, ' ', lexer.token.span.end - lexer.token.span.start);
  for (const char *at = text; *at != '\0'; at++)
    if (strchr (" \t\r\n>", *at) == NULL)
      g_string_append_c (remarks, *at);
  return g_string_free (remarks, FALSE);
}

/* Within a statement that was meant to change, or in the space and comments that follow one. */
static gboolean
is_allowed (const Run *run, const NornSplice *splice, const GArray *touched)
{
  const char *text = norn_source_text (run->source);

  for (guint i = 0; i < touched->len; i++)
    {
      guint index = g_array_index (touched, guint, i);
      const Tree *statement = tree_child (run->file, index);
      guint start = statement->start, end = statement->end + strspn (text + statement->end, " \t");

      while (start > 0 && strchr (" \t>", text[start - 1]) != NULL)
        start--;
      if (splice->start == splice->end)
        end += strcspn (text + end, "\r\n");
      if (splice->start >= start && splice->end <= end + (text[end] == '\r') + 1)
        return TRUE;
    }
  return FALSE;
}

/* Takes the patch, and goes on with its result. */
static void
go_on (Run *run, NornPatch *patch, const Tree *expected, const GArray *touched)
{
  const NornFilePatch *file = norn_patch_find (patch, norn_source_path (run->source));
  NornSource *patched = norn_patch_apply (patch, run->source);
  g_autofree char *before = read_remarks (run->source), *after = read_remarks (patched);
  Tree *found = tree_read (patched);

  g_assert_cmpuint (found->children->len, ==, expected->children->len);
  for (guint i = 0; i < found->children->len; i++)
    if (!tree_matches (tree_child (expected, i), tree_child (found, i)))
      g_assert_cmpstr (tree_print (tree_child (found, i)), ==,
                       tree_print (tree_child (expected, i)));
  g_assert_cmpstr (after, ==, before);
  for (guint i = 0; file != NULL && i < file->splices->len; i++)
    g_assert_true (is_allowed (run, &g_array_index (file->splices, NornSplice, i), touched));
  for (const char *at = norn_source_text (patched); (at = strchr (at, '\n')) != NULL; at++)
    g_assert_true (run->style != WITH_CRLF || at[-1] == '\r');
  norn_source_free (run->source);
  tree_free (run->file);
  run->source = patched;
  run->file = found;
  g_ptr_array_add (run->patches, patch);
}

static const NornField *
choose_field (const Run *run, const NornForm *form)
{
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();

  for (guint i = 0; i < form->rows->len; i++)
    {
      const NornFormRow *row = g_ptr_array_index (form->rows, i);

      for (guint j = 0; j < row->fields->len; j++)
        if (((const NornField *) row->fields->pdata[j])->edit != NULL)
          g_ptr_array_add (fields, row->fields->pdata[j]);
    }
  return fields->len > 0 ? fields->pdata[below (run, fields->len)] : NULL;
}

/* The few commands get as many turns as the many names. */
static const char *
choose_offer (const Run *run, const GPtrArray *offers)
{
  const char *value = "";

  for (guint tries = below (run, 2) * 8 + 1; tries > 0 && offers->len > 0 && *value != *NORN_DO;
       tries--)
    value = ((NornOffer *) offers->pdata[below (run, offers->len)])->value;
  return value;
}

static gboolean
must_refuse (const NornField *field, const Typing *typing)
{
  return typing != NULL
         && (field->part == NORN_RULE_PART_VALUE ? typing->name == NULL && typing->value == NULL
                                                 : typing->relation == NULL);
}

/* A variable's name may be taken or lack small letters, and a deck's cannot be a calculation. */
static gboolean
may_refuse (const NornField *field, const Typing *typing)
{
  return field->part == NORN_RULE_PART_VARIABLE
         || (field->part == NORN_RULE_PART_VALUE && typing != NULL && typing->value != NULL
             && ((const NornEntishTerm *) field->subject)->parent == NULL);
}

static void
edit_by_form (Run *run, guint index)
{
  const Tree *statement = tree_child (run->file, index);
  g_autoptr (GHashTable) toggled = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean opens = below (run, 4) == 0 && g_hash_table_add (toggled, "variables");
  g_autoptr (NornForm) form = norn_form_describe (&(NornFormScene){
      run->source, statement->start + below (run, statement->end - statement->start),
      opens ? toggled : NULL });
  const NornField *field = choose_field (run, form);
  g_autoptr (GPtrArray) offers = field != NULL ? norn_field_list_offers (field) : NULL;
  g_autoptr (GArray) touched = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (Tree) expected = NULL, found = NULL;
  g_autoptr (NornSource) patched = NULL;
  g_autoptr (GError) error = NULL;
  const Typing *typing = NULL;
  const char *value;
  NornPatch *patch;

  g_assert_cmpuint (norn_form_find_row (form, "title")->start, ==, statement->start);
  if (field == NULL || (field->kind == NORN_FIELD_PICK && offers->len == 0))
    return;
  if (field->kind == NORN_FIELD_LINE || (field->takes_new && below (run, 3) == 0))
    typing = choose_typing (run->random);
  value = typing != NULL ? typing->typed : choose_offer (run, offers);
  note ("“%s” in %s of: %.*s", value, field->name, (int) (statement->end - statement->start),
        norn_source_text (run->source) + statement->start);
  patch = norn_field_edit (field, value, &error);
  if (must_refuse (field, typing) || (patch == NULL && may_refuse (field, typing)))
    {
      g_assert_error (error, NORN_EDIT_ERROR, 0);
      return;
    }
  g_assert_no_error (error);
  patched = norn_patch_apply (patch, run->source);
  found = tree_read (patched);
  expected = tree_copy (run->file);
  intend (expected, index, field, value, typing, found);
  applied[field->part]++;
  go_on (run, patch, expected, g_array_append_val (touched, index));
}

static gboolean
is_fact_of (const Tree *statement, const char *label)
{
  return *statement->label == 'A' + NORN_STATEMENT_STATE
         && tree_is (tree_child (statement, 0), label);
}

/* It inserts a field, or else removes one. */
static void
move_field (Tree *tree, const char *label, guint column, gboolean inserts)
{
  for (guint i = 0; i < tree->children->len; i++)
    move_field (tree_child (tree, i), label, column, inserts);
  if (!tree_is (tree, label) || tree->children->len <= column)
    return;
  if (inserts)
    g_ptr_array_insert (tree->children, (int) column, tree_new ("_", NULL));
  else
    g_ptr_array_remove_index (tree->children, column);
}

/* Random cells by way of a spreadsheet's text. `facts` are the statements that are the rows. */
static void
paste (const Run *run, const NornSheet *sheet, const GArray *facts, NornPatch *patch,
       Tree *expected)
{
  guint row = below (run, facts->len + 1), column = below (run, sheet->columns + 1);
  guint rows = 1 + below (run, 3), last = g_array_index (facts, guint, facts->len - 1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) cells = NULL;

  for (guint i = row; i < row + rows; i++)
    {
      Tree *fact;

      if (i >= facts->len)
        {
          g_ptr_array_insert (expected->children, (int) last + 1,
                              tree_copy (tree_child (expected, last)));
          g_ptr_array_set_size (tree_child (tree_child (expected, ++last), 0)->children, 0);
        }
      fact = tree_child (
          tree_child (expected, i < facts->len ? g_array_index (facts, guint, i) : last), 0);
      for (guint j = column, end = column + 1 + below (run, 2); j < end; j++)
        {
          const Typing *typing = choose_typing (run->random);

          while (typing->name == NULL && typing->value == NULL)
            typing = choose_typing (run->random);
          while (fact->children->len <= j)
            g_ptr_array_add (fact->children, tree_new ("n:", NULL));
          tree_become (tree_child (fact, j), typing_as_value (typing));
          norn_tsv_add_cell (text, typing->typed);
          g_string_append (text, j + 1 < end ? "\t" : "\r\n");
        }
    }
  note ("Pasting at %u, %u of %s: %s", row, column, sheet->relation, text->str);
  cells = norn_tsv_read (text->str);
  g_assert_true (norn_sheet_write (sheet, row, column, cells, 0, patch, NULL));
}

static void
edit_by_table (Run *run, const char *label)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  g_autoptr (GArray) facts = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) touched = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (Tree) expected = tree_copy (run->file);
  g_autoptr (NornSheet) sheet = NULL;
  NornPatch *patch = norn_patch_new ();
  guint choice = below (run, 8), row, count;

  g_ptr_array_add (sources, run->source);
  sheet = norn_sheet_new (sources, label + strlen ("p:"));
  for (guint i = 0; i < run->file->children->len; i++)
    {
      g_autofree char *printed = tree_print (tree_child (run->file, i));

      if (is_fact_of (tree_child (run->file, i), label))
        g_array_append_val (facts, i);
      if (choice < 2 ? strstr (printed, label) != NULL
                     : is_fact_of (tree_child (run->file, i), label))
        g_array_append_val (touched, i);
    }
  g_assert_cmpuint (sheet->rows->len, ==, facts->len);
  row = below (run, facts->len);
  count = 1 + below (run, MIN (facts->len - row, 3));
  note ("Choice %u at %u of %s", choice, row, label);
  if (choice < 2 && sheet->columns > 1)
    {
      guint column = below (run, sheet->columns);

      g_assert_true (choice == 0 ? norn_sheet_insert_column (sheet, column, patch, NULL)
                                 : norn_sheet_remove_columns (sheet, column, 1, patch, NULL));
      move_field (expected, label, column, choice == 0);
    }
  else if (choice == 2)
    {
      norn_sheet_remove_rows (sheet, row, count, patch);
      while (count-- > 0)
        g_ptr_array_remove_index (expected->children, g_array_index (facts, guint, row + count));
    }
  else if (choice == 3)
    {
      g_assert_true (norn_sheet_duplicate_rows (sheet, row, count, patch, NULL));
      for (guint i = count; i-- > 0;)
        g_ptr_array_insert (
            expected->children, (int) g_array_index (facts, guint, row + count - 1) + 1,
            tree_copy (tree_child (run->file, g_array_index (facts, guint, row + i))));
    }
  else
    paste (run, sheet, facts, patch, expected);
  go_on (run, patch, expected, touched);
}

static char *
undo_all (const Run *run)
{
  GString *text = g_string_new (norn_source_text (run->source));

  for (guint i = run->patches->len; i-- > 0;)
    {
      const NornFilePatch *file =
          norn_patch_find (run->patches->pdata[i], norn_source_path (run->source));

      for (guint j = 0; file != NULL && j < file->splices->len; j++)
        {
          const NornSplice *splice = &g_array_index (file->splices, NornSplice, j);

          g_string_erase (text, splice->start, (gssize) strlen (splice->text));
          g_string_insert_len (text, splice->start,
                               (const char *) g_bytes_get_data (file->base, NULL) + splice->start,
                               splice->end - splice->start);
        }
    }
  return g_string_free (text, FALSE);
}

static void
edit_at_random (const NornSource *original, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) patches = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_patch_free);
  Run run = { random, seed % N_STYLES, .patches = patches };
  g_autofree char *start = NULL, *undone = NULL;
  guint index = 0;

  run.source = restyle (&run, original);
  run.file = tree_read (run.source);
  start = g_strdup (norn_source_text (run.source));
  for (guint i = 0; i < EDITS && run.file->children->len > 0; i++)
    {
      const Tree *statement;

      /* It stays a while with one statement, so that edits build on each other. */
      if (index >= run.file->children->len
          || below (&run,
                    *tree_child (run.file, index)->label == 'A' + NORN_STATEMENT_STATE ? 1 : 8)
                 == 0)
        index = below (&run, run.file->children->len);
      statement = tree_child (run.file, index);
      if (*statement->label == 'A' + NORN_STATEMENT_STATE && below (&run, 3) > 0)
        edit_by_table (&run, tree_child (statement, 0)->label);
      else
        edit_by_form (&run, index);
    }
  undone = undo_all (&run);
  g_assert_cmpstr (undone, ==, start);
  norn_source_free (run.source);
  tree_free (run.file);
}

static void
edit_source (NornSource *taken, guint runs)
{
  g_autoptr (NornSource) source = taken;

  g_assert_null (norn_source_fault (source, NULL));
  for (guint seed = 0; seed < test_count_programs (runs); seed++)
    edit_at_random (source, seed);
}

static void
test_awkward_statements (void)
{
  edit_source (test_source_new (
                   "rules.ent",
                   "a(x, -(x * 2) / (1 - y) - (y - 1)) :- b(x) & c(y) | d(x, y) ^ e(y) ⊕ f.\n"
                   "~a(x, ?) :- ~(b(x) | ~c(x)) & ((Was(3 - 1, (d(x, +(2)))))) & ~(x > 1d6!).\n"
                   "g(Count(), Max(x), Max(x, 2), Mod(x, 2)) :-\n  b(x)\n  & ~Was(?, f)\n  & h().\n"
                   "ergo(b(1) | b(2)). ergo~f. ∴ Pr(2d6 >= 7) = 7/12 & ~~f. ?b(?).\n"
                   "roll (c(?) & f). draw Tarot. verify. set(strict, false).\n"
                   "b(1). b(  2,  \"x\" ). b((3), 1 + 2).\nc(A,B).\n~c(A).\n"),
               ENOUGH_RUNS);
  for (guint part = 0;
       part < G_N_ELEMENTS (applied) && test_count_programs (ENOUGH_RUNS) >= ENOUGH_RUNS; part++)
    g_assert_cmpuint (applied[part], >, 0);
}

static void
test_samples (void)
{
  edit_source (
      norn_source_load (g_test_get_filename (G_TEST_DIST, "rulesets/lamplighters.md", NULL)), 15);
  edit_source (norn_source_load (
                   g_test_get_filename (G_TEST_DIST, "data/examples/piano/crossings.ent", NULL)),
               15);
}

static void
test_corpus (void)
{
  static const char *const names[] = {
    "auric_sheet.ent",  "dungeon_world.ent",          "readme.ent",
    "readme_rolls.ent", "dungeon_world/barbarian.md", "dungeon_world/characters.md"
  };
  g_autofree char *folder = test_shared_path ("corpus/entish");

  for (guint i = 0; folder != NULL && i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);

      edit_source (norn_source_load (path), 10);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/random/awkward-statements", test_awkward_statements);
  g_test_add_func ("/random/samples", test_samples);
  g_test_add_func ("/random/corpus", test_corpus);
  return g_test_run ();
}
