/* Seeded random sequences of edits through the fields of forms, over real files in several styles.
 * What an edit meant is read from the compiled questbook, as one line for each thing that it says.
 */
#include <string.h>

#include "compiler/project.h"
#include "meaning.h"
#include "support/desk.h"
#include "support/scratch.h"

#define STEPS 120

/* A pattern and its replacement. */
static const char *const styles[][2] = {
  { "^$", "" },
  { "\r?\n", "\r\n" },
  { "(?m)(^|\\G)    ", "\t" },
  { "(?m)^[ \t]+|\\s+\\z", "" },
  { "\\)\r?\n[ \t]+(?=\\w+\\()", "), " },
};

static const char *const typed_values[] = {
  "old mill", "Zeta", "щит меч", "港 町", "é",   "x9",   "a\"b", "a\\b", "a # b", "a;b",   "",
  " ",        "7",    "12",      "goal",  "a,b", "a\nb", "A()",  "~a",   "a:b",   "წყალი", "-",
};

/* One edit, and the lines that came and went by it. */
typedef struct
{
  char *owner; /* "Action Walk ", or NULL in an overview */
  char *section, *field, *value, *relation, *statement;
  guint argument;
  GPtrArray *after, *came, *went;
} Change;

static guint checked_meanings;

G_GNUC_PRINTF (2, 3)
static guint
count_lines (const GPtrArray *lines, const char *prefix_format, ...)
{
  g_autofree char *prefix = NULL;
  guint count = 0;
  va_list arguments;

  va_start (arguments, prefix_format);
  prefix = g_strdup_vprintf (prefix_format, arguments);
  va_end (arguments);
  for (guint i = 0; i < lines->len; i++)
    count += g_str_has_prefix (lines->pdata[i], prefix);
  return count;
}

static gboolean
declares (const Change *change, const char *kind, const char *name)
{
  return name != NULL && count_lines (change->after, "%s %s exists", kind, name) > 0;
}

/* Of a statement whose row is `statement`, such as "not At home ". */
static void
check_statement (const Change *change)
{
  const char *owner = change->owner, *section = change->section;
  g_auto (GStrv) words = g_strsplit (change->statement, " ", -1);
  gboolean is_negated = g_str_equal (words[0], "not");
  g_autofree char *expected = NULL;

  if (g_str_equal (change->value, "remove"))
    {
      g_assert_cmpuint (count_lines (change->went, "%s%s %s", owner, section, change->statement),
                        ==, 1);
      g_assert_cmpuint (change->went->len + change->came->len, ==, 1);
      return;
    }
  if (g_str_equal (change->value, "use up"))
    {
      g_assert_cmpuint (count_lines (change->came, "%s%s %s", owner, is_negated ? "add" : "rem",
                                     change->statement + (is_negated ? 4 : 0)),
                        ==, 1);
      return;
    }
  if (g_str_equal (change->value, "negate"))
    expected = is_negated ? g_strdup (change->statement + 4)
                          : g_strconcat ("not ", change->statement, NULL);
  else if (g_str_has_prefix (change->field, "Argument") && !g_str_equal (change->value, "+"))
    {
      g_free (words[change->argument]);
      words[change->argument] = g_strdup (change->value);
      expected = g_strjoinv (" ", words);
    }
  else if (g_str_equal (change->field, "Relation") && declares (change, "Relation", change->value))
    expected = g_strconcat (is_negated ? "not " : "", change->value, " ", NULL);
  else
    return;
  g_assert_cmpuint (count_lines (change->after, "%s%s %s", owner, section, expected), >, 0);
  g_assert_cmpuint (change->went->len, <=, 1);
}

static void
check_meaning (const Change *change)
{
  const char *owner = change->owner, *section = change->section, *value = change->value;
  g_auto (GStrv) title = g_strsplit (owner, " ", -1);
  gboolean is_block = g_str_equal (title[0], "Action") || g_str_equal (title[0], "Quest");
  gboolean adds = g_str_has_prefix (change->field, "Add ");

  checked_meanings++;
  if (g_str_has_prefix (change->field, "Delete"))
    g_assert_cmpuint (count_lines (change->after, "%s", owner) + change->came->len, ==, 0);
  else if (g_str_equal (section, "quests"))
    g_assert_cmpuint (
        count_lines (change->after, "Quest %s list%d %s ", change->field, !is_block, title[1]), ==,
        g_str_equal (value, "true"));
  else if (g_str_equal (section, "main") || g_str_equal (section, "abstract"))
    g_assert_cmpuint (count_lines (change->after, "%s%s %s", owner, section, value), ==, 1);
  else if (is_block && declares (change, "Relation", change->relation)
           && !g_str_equal (section, "assumes"))
    check_statement (change);
  else if (!is_block && g_str_equal (section, "words") && !g_str_equal (change->field, "Remove")
           && !g_str_equal (title[0], "Type"))
    g_assert_cmpuint (count_lines (change->after, "%swords %s ", owner, value), >, 0);
  else if (is_block && adds
           && (g_str_has_prefix (section, "list")
                   ? declares (change,
                               section[4] == '0'   ? "Action"
                               : section[4] == '1' ? "Object"
                                                   : "Quest",
                               value)
                   : declares (change, g_str_equal (section, "parameters") ? "Type" : "Relation",
                               value)))
    g_assert_cmpuint (count_lines (g_str_equal (section, "assumes") ? change->after : change->came,
                                   "%s%s %s ", owner, section, value),
                      >, 0);
  else
    checked_meanings--;

  /* What is done to an action or a quest takes nothing from any other. */
  if (is_block && !g_str_equal (section, "title") && !g_str_equal (section, "quests")
      && !g_str_equal (section, "words"))
    g_assert_cmpuint (count_lines (change->went, "%s", owner), ==, change->went->len);
}

static char *
gather_comments (const char *text)
{
  GString *comments = g_string_new (NULL);

  for (; (text = strchr (text, '#')) != NULL; text += strcspn (text, "\r\n"))
    g_string_append_len (comments, text, (gssize) strcspn (text, "\r\n"));
  return g_string_free (comments, FALSE);
}

/* Only deleting a declaration takes more than one line at a time, or any comment. */
static void
check_bytes (const NornFilePatch *file, const char *after, gboolean deletes)
{
  const char *before = g_bytes_get_data (file->base, NULL);
  g_autofree char *old_comments = gather_comments (before), *comments = gather_comments (after);
  g_autoptr (GString) undone = g_string_new (after);

  for (guint i = 0; i < file->splices->len; i++)
    {
      const NornSplice *splice = &g_array_index (file->splices, NornSplice, i);
      g_autofree char *taken = g_strndup (before + splice->start, splice->end - splice->start);

      g_assert_true (deletes || strchr (taken, '\n') == strrchr (taken, '\n'));
      g_string_erase (undone, splice->start, (gssize) strlen (splice->text));
      g_string_insert (undone, splice->start, taken);
    }
  g_assert_cmpstr (undone->str, ==, before);
  if (!deletes)
    g_assert_cmpstr (comments, ==, old_comments);
  if (strchr (before, '\r') != NULL)
    g_assert_false (g_regex_match_simple ("(?<!\r)\n|\r(?!\n)", after, 0, 0));
  else
    g_assert_null (strchr (after, '\r'));
}

static Change
note_change (const NornForm *form, const NornFormRow *row, guint place)
{
  NornField *const *title = (NornField **) ((NornFormRow *) form->rows->pdata[0])->fields->pdata;
  const NornField *field = row->fields->pdata[place];
  GString *statement = g_string_new (NULL);
  Change change = { form->is_of_file ? NULL
                                     : g_strdup_printf ("%s %s ", title[0]->value, title[1]->value),
                    g_strndup (row->key, strcspn (row->key, "/")),
                    g_strdup (field->name != NULL ? field->name : field->value),
                    .argument = place };

  for (guint i = 0; i + 1 < row->fields->len; i++)
    {
      const NornField *part = row->fields->pdata[i];

      g_string_append_printf (statement, "%s ", part->value);
      if (g_strcmp0 (part->name, "Relation") == 0)
        change.relation = g_strdup (part->value);
    }
  change.statement = g_string_free (statement, FALSE);
  return change;
}

static void
clear_change (Change *change)
{
  char *texts[] = { change->owner, change->section,  change->field,
                    change->value, change->relation, change->statement };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  g_clear_pointer (&change->after, g_ptr_array_unref);
  g_clear_pointer (&change->came, g_ptr_array_unref);
  g_clear_pointer (&change->went, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Change, clear_change)

static guint
roll (GRand *dice, gsize sides)
{
  return g_rand_int_range (dice, 0, (gint32) sides);
}

/* NULL if there is nothing to choose. */
static char *
choose_value (GRand *dice, const NornField *field, gboolean *out_is_offered)
{
  g_autoptr (GPtrArray) offers = norn_field_list_offers (field);

  *out_is_offered = field->kind != NORN_FIELD_LINE && field->kind != NORN_FIELD_NUMBER
                    && !(field->takes_new && roll (dice, 5) == 0);
  if (!*out_is_offered)
    return g_strdup (typed_values[roll (dice, G_N_ELEMENTS (typed_values))]);
  if (field->kind == NORN_FIELD_SWITCH)
    return g_strdup (g_str_equal (field->value, "true") ? "false" : "true");
  if (field->kind == NORN_FIELD_BUTTON)
    return g_strdup ("");
  return offers->len > 0 ? g_strdup (((NornOffer *) offers->pdata[roll (dice, offers->len)])->value)
                         : NULL;
}

static void
apply_and_check (TestDesk *desk, const NornPatch *patch, Change *change, gboolean is_offered)
{
  guint errors = desk->latest->errors;
  g_autoptr (GPtrArray) before = errors == 0 ? tell_all (desk->latest->program) : NULL;

  test_desk_advance (desk, patch);
  g_assert_cmpuint (desk->latest->errors, <=, errors);
  for (guint i = 0; i < desk->latest->sources->len; i++)
    {
      const NornSource *source = norn_compilation_source (desk->latest, i);
      const NornFilePatch *file = norn_patch_find (patch, norn_source_path (source));

      if (file != NULL)
        check_bytes (file, norn_source_text (source), g_str_has_prefix (change->field, "Delete"));
    }
  if (before == NULL)
    return;
  change->after = tell_all (desk->latest->program);
  change->came = subtract (change->after, before);
  change->went = subtract (before, change->after);
  if (change->owner != NULL && is_offered && !norn_patch_is_empty (patch))
    check_meaning (change);
}

static void
edit_at_random (TestDesk *desk, GRand *dice)
{
  const NornFormRow *row = desk->form->rows->pdata[roll (dice, desk->form->rows->len)];
  guint place = roll (dice, row->fields->len);
  const NornField *field = row->fields->pdata[place];
  g_auto (Change) change = note_change (desk->form, row, place);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornPatch) patch = NULL;
  gboolean is_offered;

  if (row->kind == NORN_ROW_FOLD && !row->is_open)
    {
      g_hash_table_add (desk->toggled, g_strdup (row->key));
      test_desk_go (desk, desk->file, desk->cursor);
      return;
    }
  if (field->edit == NULL || (change.value = choose_value (dice, field, &is_offered)) == NULL)
    return;
  if (g_test_verbose ())
    g_test_message ("%s| %s | %s | %s", change.owner, row->key, change.field, change.value);
  patch = test_edit_field (field, change.value, &error);
  if (patch != NULL)
    apply_and_check (desk, patch, &change, is_offered);
  /* An offer may ask for what is missing, but never be of the wrong type. */
  else if (is_offered && field->kind == NORN_FIELD_PICK && desk->latest->errors == 0
           && !g_str_equal (change.field, "More"))
    g_assert_cmpstr (strstr (error->message, "needs the type"), ==, NULL);
  else
    g_assert_error (error, NORN_EDIT_ERROR, 0);
}

static void
wander (TestDesk *desk, GRand *dice)
{
  const GPtrArray *sources = desk->latest->sources;
  guint file;

  do
    file = roll (dice, sources->len);
  while (norn_language_of (norn_source_path (sources->pdata[file])) != NORN_LANGUAGE_QUEST);
  do
    test_desk_go (desk, file, roll (dice, norn_source_length (sources->pdata[file]) + 1));
  while (desk->form->is_of_file && roll (dice, 4) > 0);
}

/* It takes `sources`. */
static TestDesk *
open_quests (GPtrArray *sources)
{
  g_autoptr (GPtrArray) taken = sources;
  guint file = 0;

  while (norn_language_of (norn_source_path (taken->pdata[file])) != NORN_LANGUAGE_QUEST)
    file++;
  return test_desk_new (norn_compile (taken), file, NORN_NONE, FALSE);
}

static void
edit_and_wander (TestDesk *desk, GRand *dice)
{
  for (guint step = 0; step < STEPS; step++)
    {
      if (step % 6 == 0)
        wander (desk, dice);
      edit_at_random (desk, dice);
    }
}

static void
edit_project (const char *path, guint seed)
{
  g_autoptr (GPtrArray) originals = norn_project_load (path, NULL, NULL, NULL);
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  const char *const *style = styles[seed % G_N_ELEMENTS (styles)];
  g_autoptr (GRegex) pattern = g_regex_new (style[0], 0, 0, NULL);
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (TestDesk) desk = NULL;

  g_test_message ("%s, seed %u", path, seed);
  for (guint i = 0; i < originals->len; i++)
    {
      const char *name = norn_source_path (originals->pdata[i]);
      const char *text = norn_source_text (originals->pdata[i]);
      g_autofree char *styled = g_regex_replace_literal (pattern, text, -1, 0, style[1], 0, NULL);

      g_ptr_array_add (
          sources,
          test_source_new (name, norn_language_of (name) == NORN_LANGUAGE_QUEST ? styled : text));
    }
  desk = open_quests (sources);
  g_assert_cmpuint (desk->latest->errors, ==, 0);
  edit_and_wander (desk, dice);
}

static void
edit_projects (const char *folder, const char *const *names)
{
  checked_meanings = 0;
  for (; *names != NULL; names++)
    for (guint seed = 0; seed < test_count_programs (G_N_ELEMENTS (styles)); seed++)
      {
        g_autofree char *path = g_build_filename (folder, *names, NULL);

        edit_project (path, seed);
      }
  g_test_message ("%u meanings were checked", checked_meanings);
  g_assert_cmpuint (checked_meanings, >, 0);
}

/* Whatever is wrong with a text, no edit makes it worse or loses a comment. */
static void
test_broken_texts (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "quests", "lighthouse.quest", NULL);
  g_autoptr (NornSource) sample = norn_source_load (path);

  for (guint seed = 0; seed < test_count_programs (30); seed++)
    {
      GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
      g_autoptr (GString) text = g_string_new (norn_source_text (sample));
      g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
      g_autoptr (TestDesk) desk = NULL;

      g_test_message ("seed %u", seed);
      for (guint i = 0; i < 25; i++)
        text->str[roll (dice, text->len)] = " \n(),:~{x"[roll (dice, 9)];
      g_ptr_array_add (sources, test_source_new (path, text->str));
      desk = open_quests (sources);
      edit_and_wander (desk, dice);
    }
}

static void
test_samples (void)
{
  edit_projects (g_test_get_dir (G_TEST_DIST),
                 (const char *[]){ "quests/lighthouse.quest", "quests/stepping-stones.quest",
                                   "quests/wedding-cake", "data/examples/piano",
                                   "data/new-quests.quest", NULL });
}

static void
test_corpus (void)
{
  g_autofree char *folder = test_shared_path ("corpus/mozok");

  if (folder != NULL)
    edit_projects (folder,
                   (const char *[]){ "manual", "tutorial/tutorial.qsf", "quests/cursed_cave.quest",
                                     "quests/make_sword.quest", "quests/save_princess.quest",
                                     "puzzles/game_of_fifteen.quest", "puzzles/hanoi_towers.quest",
                                     "puzzles/push_blocks.quest", "puzzles/wolf_goat_cabbage.quest",
                                     NULL });
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/quest-edits/samples", test_samples);
  g_test_add_func ("/quest-edits/corpus", test_corpus);
  g_test_add_func ("/quest-edits/broken-texts", test_broken_texts);
  return g_test_run ();
}
