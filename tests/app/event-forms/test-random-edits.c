/* Random edits through the forms of the samples and the corpus, in several styles. Each must change
 * only its own part, as json-glib reads the text; and the form must then say what was asked, and
 * what the compiler has read. */
#include <string.h>

#include "compiler/names.h"
#include "compiler/project.h"
#include "styles.h"
#include "support/desk.h"
#include "support/scratch.h"

#define EDITS 40

typedef struct
{
  const TestDesk *before, *after;
  const TestEdit *edit;
  guint32 event; /* of the form before, or NORN_NONE */
  guint index;   /* of that in its file */
} Step;

static gboolean
is_field (const Step *step, const char *prefix)
{
  return step->edit->field->name != NULL && g_str_has_prefix (step->edit->field->name, prefix);
}

static gboolean
is_removal (const Step *step)
{
  return is_field (step, "Remove") || is_field (step, "Delete") || is_field (step, "Move or")
         || (*step->edit->value == '\0'
             && test_find_field (step->edit->row, "Move or Remove") != NULL);
}

/* Takes what the two have in common out of both. */
static void
cancel (GPtrArray *one, GPtrArray *other)
{
  guint match;

  for (guint i = one->len; i-- > 0;)
    if (g_ptr_array_find_with_equal_func (other, one->pdata[i], g_str_equal, &match))
      {
        g_ptr_array_remove_index (one, i);
        g_ptr_array_remove_index (other, match);
      }
}

/* ---- All else stays ---- */

static char *
name_own_part (const Step *step)
{
  const char *row = step->edit->row->key;
  g_autofree char *key = g_strndup (row, strcspn (row, "/"));

  if (step->before->form->is_of_file)
    return g_strconcat ("/", key, "/", NULL);
  if (step->event == NORN_NONE)
    return g_strdup ("/");
  if (g_str_equal (key, "title"))
    return g_strdup ("/events/");
  return g_strdup_printf ("/events/%u/%s/", step->index,
                          g_str_equal (key, "new-text") ? "text" : key);
}

static gboolean
renames (const Step *step)
{
  return (is_field (step, "Name of the") && !is_field (step, "Name of the Project"))
         || is_field (step, "Symbol");
}

static void
check_values (const Step *step)
{
  g_autoptr (GPtrArray) gone = test_flatten (test_desk_text (step->before));
  g_autoptr (GPtrArray) come = test_flatten (test_desk_text (step->after));
  g_autofree char *part = name_own_part (step);

  if (renames (step) && *step->edit->field->value != '\0')
    {
      g_assert_cmpuint (gone->len, ==, come->len);
      return;
    }
  cancel (gone, come);
  g_ptr_array_extend_and_steal (gone, g_steal_pointer (&come));
  for (guint i = 0; i < gone->len; i++)
    if (!g_str_has_prefix (gone->pdata[i], part))
      g_assert_cmpstr (gone->pdata[i], ==, part);
}

static void
check_bytes (const Step *step)
{
  const char *before = test_desk_text (step->before), *after = test_desk_text (step->after);
  g_autoptr (GPtrArray) gone = test_list_comments (before), come = test_list_comments (after);
  const NornFormRow *title = step->before->form->rows->pdata[0];
  gsize rest = strlen (before) - title->end;

  cancel (gone, come);
  g_assert_true (gone->len == 0 || is_removal (step));
  g_assert_true (come->len == 0 || is_field (step, "Duplicate"));
  if (step->before->form->is_of_file || step->edit->row == title || renames (step))
    return;
  g_assert_cmpmem (before, title->start, after, title->start);
  g_assert_cmpstr (before + title->end, ==, after + strlen (after) - rest);
}

/* ---- The form says what the compiler read ---- */

static void
add_sentence (GPtrArray *all, const NornProgram *program, const char *section, NornTerm tag,
              const char *verb, NornTerm fact)
{
  g_ptr_array_add (
      all,
      g_strjoin ("|", section, norn_catalog_name (&program->catalog, tag), verb,
                 fact != NORN_NONE ? norn_catalog_name (&program->catalog, fact) : NULL, NULL));
}

static void
add_tests (GPtrArray *all, const NornProgram *program, const char *section, NornRange tests)
{
  static const char *const verbs[] = { "has", "has a label, but not", "has any label",
                                       "has no label" };

  for (; tests.start < tests.end; tests.start++)
    {
      const NornTest *test = &program->tests.at[tests.start];

      if (test->kind != NORN_TEST_CLAUSE)
        add_sentence (all, program, section, test->tag, verbs[test->kind], test->fact);
    }
}

static GPtrArray *
list_compiled (const NornProgram *program, const NornEvent *event)
{
  static const char *const verbs[] = { "gains", "loses", "becomes", "is cleared" };
  GPtrArray *all = g_ptr_array_new_with_free_func (g_free);

  add_tests (all, program, "preconditions", event->preconditions);
  for (guint32 i = event->influences.start; i < event->influences.end; i++)
    add_tests (all, program, "influences", program->influences.at[i].tests);
  for (guint32 i = event->effects.start; i < event->effects.end; i++)
    add_sentence (all, program, "effects", program->effects.at[i].tag,
                  verbs[program->effects.at[i].kind], program->effects.at[i].fact);
  if (event->ends)
    g_ptr_array_add (all, g_strdup ("effects|The history ends"));
  return all;
}

static GPtrArray *
list_shown (const NornForm *form, gboolean with_variables)
{
  GPtrArray *all = g_ptr_array_new_with_free_func (g_free);
  const char *tag = NULL;

  for (guint i = 0; i < form->rows->len; i++)
    {
      const NornFormRow *row = form->rows->pdata[i];
      const NornField *own = test_find_field (row, "Tag");
      g_autofree char *words = test_read_row (row), *sentence = NULL;
      gboolean goes_on = own == NULL && g_str_has_prefix (words, "and|");

      tag = own != NULL ? own->value : tag;
      if (!g_regex_match_simple ("^[a-z]+s/[0-9]+/[0-9]+$", row->key, 0, 0)
          || (!with_variables && test_find_field (row, "Amount") != NULL))
        continue;
      sentence = g_strdup_printf ("%.*s|%s%s", (int) strcspn (row->key, "/"), row->key,
                                  goes_on ? tag : "", words + (goes_on ? strlen ("and") : 0));
      g_ptr_array_add (all, norn_name_normalize (sentence, -1));
    }
  return all;
}

static guint32
find_event (const TestDesk *desk)
{
  const NornField *name = test_find_field (desk->form->rows->pdata[0], "Name of the Event");
  g_autofree char *normal = name != NULL ? norn_name_normalize (name->value, -1) : NULL;

  return name != NULL ? norn_program_find_event (desk->latest->program, normal) : NORN_NONE;
}

static void
check_compiled (const TestDesk *desk)
{
  const NornProgram *program = desk->latest->program;
  const NornEvent *event = &program->events.at[find_event (desk)];
  const NornField *weight = test_find_field (norn_form_find_row (desk->form, "weight"), "Weight");
  g_autoptr (GPtrArray) compiled = list_compiled (program, event);
  g_autoptr (GPtrArray) shown = list_shown (desk->form, FALSE);

  cancel (compiled, shown);
  g_assert_cmpstr (compiled->len > 0 ? compiled->pdata[0] : NULL, ==, NULL);
  g_assert_cmpstr (shown->len > 0 ? shown->pdata[0] : NULL, ==, NULL);
  g_assert_cmpfloat (weight != NULL ? g_ascii_strtod (weight->value, NULL) : 0, ==, event->weight);
}

/* ---- The form says what was asked ---- */

static void
check_sentences (const Step *step, const char *asked)
{
  g_autoptr (GPtrArray) gone = list_shown (step->before->form, TRUE);
  g_autoptr (GPtrArray) come = list_shown (step->after->form, TRUE);
  g_autofree char *pair = norn_name_normalize (asked, -1);
  g_auto (GStrv) words = g_strsplit (
      g_str_equal (pair, "<END>") && is_field (step, "Add Effect") ? "ends" : pair, ": ", -1);

  cancel (gone, come);
  if (is_field (step, "Add") || is_field (step, "Remove"))
    {
      g_assert_cmpuint (gone->len, ==, is_field (step, "Remove"));
      g_assert_cmpuint (come->len, ==, is_field (step, "Add"));
    }
  else
    g_assert_cmpuint (gone->len, ==, come->len);
  for (guint i = 0; come->len > 0 && words[i] != NULL; i++)
    g_assert_nonnull (strstr (come->pdata[0], words[i]));
}

static char *
drop_escapes (const char *rule)
{
  g_autoptr (GRegex) regex = g_regex_new ("\\\\(.)", 0, 0, NULL);

  return g_regex_replace (regex, rule, -1, 0, "\\1", 0, NULL);
}

static void
check_typed (const Step *step, const char *asked)
{
  const NornField *field = step->edit->field;
  const NornFormRow *row = norn_form_find_row (step->after->form, step->edit->row->key);
  const NornField *now =
      test_find_field (row, is_field (step, "Another Text") ? "Text" : field->name);
  g_autofree char *shown = NULL, *normal = norn_name_normalize (asked, -1), *written = NULL;

  if (*asked == '\0' || is_field (step, "Condition of"))
    return;
  g_assert_nonnull (now);
  written = field->opener == '#' ? drop_escapes (now->value) : g_strdup (now->value);
  shown = g_strstrip (norn_name_normalize (written, -1));
  g_assert_cmpstr (shown, ==, normal);
}

static void
check_meaning (const Step *step)
{
  g_autofree char *asked = g_strstrip (g_strdup (step->edit->value));
  NornFieldKind kind = step->edit->field->kind;
  gint64 added = (gint64) step->after->latest->program->events.count
                 - step->before->latest->program->events.count;

  g_assert_cmpint (added, ==,
                   is_field (step, "Add Event") + is_field (step, "Duplicate Event")
                       - is_field (step, "Delete Event"));
  if (added > 0 || (step->event != NORN_NONE && added == 0))
    check_compiled (step->after);
  if (kind != NORN_FIELD_PICK && kind != NORN_FIELD_BUTTON)
    check_typed (step, asked);
  else if (step->event != NORN_NONE
           && g_regex_match_simple ("^(preconditions|effects|influences)", step->edit->row->key, 0,
                                    0))
    check_sentences (step, asked);
}

/* ---- Sequences ---- */

static guint
draw_cursor (GRand *rand, const TestDesk *desk)
{
  return g_rand_int_range (rand, 0, 4) == 0
             ? NORN_NONE
             : (guint) g_rand_int_range (rand, 0, (gint32) strlen (test_desk_text (desk)));
}

static const char *
find_error (const NornCompilation *compilation)
{
  const NornDiagnostic *problem = &g_array_index (compilation->diagnostics, NornDiagnostic, 0);

  while (problem->severity != NORN_SEVERITY_ERROR)
    problem++;
  return problem->message;
}

/* NULL if the project no longer compiles, as after a clause that makes no sense. */
static TestDesk *
take_step (const TestDesk *desk, const TestEdit *edit, TestStyle style)
{
  g_autoptr (TestDesk) after = test_desk_apply (desk, edit->patch);
  Step step = { desk, after, edit, find_event (desk) };
  const NornEvent *events = desk->latest->program->events.at;

  while (step.event != NORN_NONE && step.index < step.event
         && events[step.event - step.index - 1].span.file == events[step.event].span.file)
    step.index++;
  g_test_message ("%s, %s: %s", edit->row->key, edit->field->name, edit->value);
  test_assert_style (test_desk_text (after), style);
  check_values (&step);
  check_bytes (&step);
  if (after->latest->program == NULL)
    {
      g_test_message ("%s does not compile: %s", edit->field->name, find_error (after->latest));
      return NULL;
    }
  check_meaning (&step);
  return g_steal_pointer (&after);
}

static TestDesk *
open_in_style (const char *project, const char *name, TestStyle style)
{
  g_autoptr (GPtrArray) sources = norn_project_load (project, NULL, NULL, NULL);
  g_autoptr (NornSource) source = NULL;
  g_autoptr (GBytes) bytes = NULL;
  guint file = 0;
  char *text;

  while (!g_str_has_suffix (norn_source_path (sources->pdata[file]), name))
    file++;
  source = sources->pdata[file];
  text = test_restyle (norn_source_text (source), style);
  bytes = g_bytes_new_take (text, strlen (text));
  sources->pdata[file] = norn_source_new (norn_source_path (source), bytes);
  if (norn_source_is_translation (source))
    norn_source_mark_translation (sources->pdata[file]);
  return test_desk_new (norn_compile (sources), file, NORN_NONE, TRUE);
}

static void
run_sequences (const char *project, const char *name)
{
  for (guint seed = 0; seed < test_count_programs (TEST_N_STYLES); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (name) + seed);
      g_autoptr (TestDesk) desk = open_in_style (project, name, seed % TEST_N_STYLES);

      g_test_message ("%s, seed %u", name, seed);
      for (guint taken = 0; taken < EDITS;)
        {
          g_auto (TestEdit) edit = { 0 };
          TestDesk *next;

          if (g_rand_int_range (rand, 0, 12) == 0)
            test_desk_go (desk, desk->file, draw_cursor (rand, desk));
          if (!test_draw_edit (rand, desk->form, &edit)
              || (next = take_step (desk, &edit, seed % TEST_N_STYLES)) == NULL)
            continue;
          test_desk_free (desk);
          desk = next;
          taken++;
        }
    }
}

static guint
count_mistakes (const NornSource *source)
{
  g_auto (NornDiagnostics) problems;

  norn_diagnostics_init (&problems);
  norn_json_document_free (norn_json_read (source, 0, &problems));
  return problems.errors;
}

static NornSource *
mangle (GRand *rand, const NornSource *source)
{
  static const char *const scraps[] = {
    "", "", ",", "\"", "{", "}", "[", "]", ":", "7", "/*", "\n"
  };
  const char *text = norn_source_text (source);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  guint start = g_rand_int_range (rand, 0, (gint32) norn_source_length (source));

  start += strcspn (text + start, "{}[]:,\"");
  norn_patch_replace (patch, source, start, start + (text[start] != '\0' && g_rand_boolean (rand)),
                      scraps[g_rand_int_range (rand, 0, G_N_ELEMENTS (scraps))]);
  return norn_patch_apply (patch, source);
}

static void
test_broken_text_gets_no_worse (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "data/examples/old-news/fight.json", NULL);
  g_autoptr (NornSource) whole = norn_source_load (path);

  for (guint round = 0; round < 60 * test_count_programs (TEST_N_STYLES); round++)
    {
      g_autoptr (NornSource) source = mangle (rand, whole);
      g_autoptr (NornForm) form = norn_form_describe (&(NornFormScene){
          .source = source,
          .cursor = g_rand_int_range (rand, 0, (gint32) norn_source_length (source)) });

      for (guint i = 0; i < EDITS && form->rows->len > 0; i++)
        {
          g_auto (TestEdit) edit = { 0 };
          g_autoptr (NornSource) result =
              test_draw_edit (rand, form, &edit) ? norn_patch_apply (edit.patch, source) : NULL;

          if (result != NULL && count_mistakes (result) > count_mistakes (source))
            g_assert_cmpstr (norn_source_text (result), ==, norn_source_text (source));
        }
    }
}

static void
test_sample (gconstpointer data)
{
  g_auto (GStrv) names = g_strsplit (data, ":", 2);
  g_autofree char *project = g_test_build_filename (G_TEST_DIST, names[0], NULL);

  run_sequences (project, names[1]);
}

static void
test_corpus (gconstpointer name)
{
  g_autofree char *relative = g_build_filename ("corpus", "mainsequence", name, NULL);
  g_autofree char *path = test_shared_path (relative);

  if (path != NULL)
    run_sequences (path, name);
}

int
main (int argc, char **argv)
{
  static const char *const samples[] = {
    "rulesets/saltmarsh.json:saltmarsh.json", "rulesets/winter-pass.json:winter-pass.json",
    "data/examples/piano:village.json",       "data/examples/piano:words.json",
    "data/examples/piano:norn.json",          "data/examples/old-news:colony.json",
    "data/examples/old-news:fight.json",      "data/examples/old-news:pl.json",
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = g_strconcat ("/random-edits/", strchr (samples[i], ':') + 1, NULL);

      g_test_add_data_func (path, samples[i], test_sample);
    }
  g_test_add_data_func ("/random-edits/planet.json", "planet.json", test_corpus);
  g_test_add_data_func ("/random-edits/bank_heist.json", "bank_heist.json", test_corpus);
  g_test_add_func ("/random-edits/broken-text-gets-no-worse", test_broken_text_gets_no_worse);
  return g_test_run ();
}
