/* Random histories are pinned, and replayed under sources that have other odds. NORN_TEST_PROGRAMS
 * sets how many random projects are tried. */
#include "analysis/fact-text.h"
#include "analysis/pins/capture.h"
#include "analysis/pins/check.h"
#include "analysis/pins/expectations.h"
#include "analysis/pins/replay.h"
#include "compiler/edits/json-edit.h"
#include "compiler/lookup.h"
#include "compiler/project.h"
#include "support/project.h"
#include "support/scratch.h"
#include "world/plain.h"

#define PROGRAMS 40
#define STEPS 40
#define HISTORIES 4

typedef struct
{
  guint casts, rolls, outcomes, breaks;
} Totals;

static guint
below (GRand *rand, guint limit)
{
  return (guint) g_rand_int_range (rand, 0, (gint32) limit);
}

static bool
keep_play (void *data, const NornPlay *play)
{
  gpointer *found = data;

  if (play->arguments[0] != NULL)
    found[1] = norn_play_copy (found[0], play);
  return false;
}

/* It may come to nothing. */
static void
ask_for_step (NornWorld *world, GRand *rand, const char *const *statements)
{
  const NornProgram *program = norn_world_program (world);
  guint32 events = norn_program_count_events (program), event = below (rand, MAX (events, 1));
  gpointer found[] = { (gpointer) program, NULL };
  guint kind = below (rand, 10);
  NornMove move;

  if (kind == 0 && statements != NULL)
    test_do (world, statements[below (rand, g_strv_length ((char **) statements))]);
  else if (kind == 1)
    norn_world_edit (world, &(NornEdit){ below (rand, 4), "t0", "a" });
  else if (kind == 2 && norn_world_next_move (world, NORN_NONE, &move, NULL))
    norn_world_move (world, &move);
  else if (kind == 3)
    norn_world_force (world, below (rand, norn_world_count_storylines (world)), event);
  else if (kind == 4)
    norn_world_reroll (world, g_rand_int (rand));
  else if (norn_world_visit_plays (world, event, &(gint64){ NORN_UNLIMITED }, keep_play, found)
               == NORN_OK
           && found[1] != NULL)
    norn_world_play (world, found[1], g_rand_int (rand));
  else
    norn_world_step (world);
  g_free (found[1]);
}

static char *
describe_world (NornWorld *world)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  g_ptr_array_add (lines, test_state (world, TRUE));
  for (guint32 i = 0; i < norn_world_count_relations (world); i++)
    {
      NornRelationInfo relation = norn_world_relation (world, i);
      g_autofree char *pattern = norn_pattern_of_relation (relation.name, 0);

      if (!relation.is_hidden && relation.facts > 0)
        g_ptr_array_add (lines, test_query (world, pattern));
    }
  for (guint32 i = 0; i < norn_program_count_quests (norn_world_program (world)); i++)
    g_ptr_array_add (lines, g_strdup_printf ("%u: %d", i, norn_world_standing (world, i).status));
  g_ptr_array_sort (lines, norn_compare_paths);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (char **) lines->pdata);
}

static gboolean
is_string (const NornJson *value, const char *text)
{
  return value != NULL && value->kind == NORN_JSON_STRING && g_str_equal (value->string, text);
}

/* With other weights, and `unique` if it has that name. */
static char *
rewrite_event (const NornSource *source, const NornJson *event, const char *unique, GRand *rand)
{
  const char *text = norn_source_text (source);
  GString *out = g_string_new ("{");
  guint copied = event->span.start + 1;

  if (norn_json_get (event, "weight") == NULL && norn_json_get (event, "trigger") == NULL)
    g_string_append_printf (out, "\"weight\": %d, ", g_rand_int_range (rand, -900, 900));
  if (unique != NULL && is_string (norn_json_get (event, "name"), unique))
    g_string_append (out, "\"unique\": true, ");
  for (const NornJson *at = event; at < event + event->size - 1; at++)
    if (is_string (at, "weight") && at[1].kind == NORN_JSON_NUMBER)
      {
        g_string_append_len (out, text + copied, at[1].span.start - copied);
        g_string_append_printf (out, "%d", g_rand_int_range (rand, -900, 900));
        copied = at[1].span.end;
      }
  return g_string_free (g_string_append_len (out, text + copied, event->span.end - copied), FALSE);
}

/* `auto` events keep their order, since that may matter to what they do. */
static void
shuffle_events (const NornSource *source, const NornJson *list, const char *unique, GRand *rand,
                NornPatch *patch)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) places = g_ptr_array_new ();

  for (const NornJson *at = norn_json_first (list); at != NULL; at = norn_json_next (list, at))
    {
      gboolean stays = is_string (norn_json_get (at, "trigger"), "auto");
      g_autofree char *text = rewrite_event (source, at, unique, rand);

      if (stays)
        norn_patch_replace (patch, source, at->span.start, at->span.end, text);
      else
        {
          g_ptr_array_insert (texts, (gint) below (rand, texts->len + 1), g_steal_pointer (&text));
          g_ptr_array_add (places, (gpointer) &at->span);
        }
    }
  for (guint i = 0; i < places->len; i++)
    norn_patch_replace (patch, source, ((const NornSpan *) places->pdata[i])->start,
                        ((const NornSpan *) places->pdata[i])->end, texts->pdata[i]);
}

static NornCompilation *
disturb (const NornCompilation *compilation, const char *unique, GRand *rand)
{
  g_autoptr (NornPatch) patch = norn_patch_new ();
  g_autoptr (GPtrArray) sources = NULL;

  for (guint file = 0; file < compilation->sources->len; file++)
    {
      const NornSource *source = norn_compilation_source (compilation, file);
      g_auto (NornDiagnostics) ignored = { 0 };
      g_autoptr (NornJsonDocument) document = NULL;
      const NornJson *events;

      norn_diagnostics_init (&ignored);
      if (norn_language_of (norn_source_path (source)) != NORN_LANGUAGE_JSON)
        continue;
      document = norn_json_read (source, file, &ignored);
      if ((events = norn_json_get (norn_json_root (document), "events")) != NULL)
        shuffle_events (source, events, unique, rand, patch);
    }
  sources = norn_patch_apply_to_all (patch, compilation->sources);
  return norn_compile (sources);
}

/* Through its text, which must read back as it was written. */
static NornPin *
pin_history (NornWorld *world, Totals *totals)
{
  g_autoptr (NornPin) pin = norn_pin_capture (world, "A \"trial\"", NULL);
  g_auto (NornDiagnostics) problems = { 0 };
  g_autoptr (NornSource) source = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;
  NornPin *read;

  norn_diagnostics_init (&problems);
  norn_expectations_offer (pin->expectations, world);
  text = norn_pin_write (pin);
  bytes = g_bytes_new (text, strlen (text));
  source = norn_source_new ("trial", bytes);
  read = norn_pin_read (source, 0, &problems);
  g_assert_cmpuint (problems.list->len, ==, 0);
  test_assert_text (norn_pin_write (read), text);
  for (guint i = 0; i < read->steps.count; i++)
    {
      totals->casts += read->steps.at[i].cast.count;
      totals->rolls += read->steps.at[i].rolls.count;
      totals->outcomes += read->steps.at[i].outcome.text != NULL;
    }
  return read;
}

/* The timeline's own replay must keep it as it is, too. */
static void
check_replay (const NornPin *pin, const NornCompilation *compilation, const char *expected)
{
  g_autoptr (NornWorld) world = norn_pin_make_world (pin, compilation->program, NULL);
  g_autoptr (NornWorld) again = NULL;
  g_auto (NornDiagnostics) problems = { 0 };
  g_autoptr (GError) error = NULL;

  norn_diagnostics_init (&problems);
  norn_pin_verify (pin, compilation->program, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (norn_pin_replay (pin, world, &problems, NULL), ==, NORN_NONE);
  test_assert_text (describe_world (world), expected);
  again = test_replay (world, compilation, 100);
  test_assert_text (describe_world (again), expected);
  g_assert_cmpuint (norn_pin_replay (pin, world, &problems, NULL), ==, NORN_NONE);
  g_assert_cmpuint (norn_world_count_branches (world), ==, 1);
}

/* The first step whose event its storyline has drawn before, or 0. */
static guint
find_repeat (const NornPinSteps *steps, guint first)
{
  for (guint i = first + 1; i < steps->count && steps->at[first].kind == NORN_PIN_EVENT; i++)
    for (guint j = 0; j < i; j++)
      if (g_strcmp0 (steps->at[i].what.text, steps->at[first].what.text) == 0
          && g_strcmp0 (steps->at[j].what.text, steps->at[first].what.text) == 0
          && g_strcmp0 (steps->at[j].storyline.text, steps->at[i].storyline.text) == 0)
        return i + 1;
  return 0;
}

static void
check_break (const NornPin *pin, const NornCompilation *compilation, GRand *rand, Totals *totals)
{
  guint first = 0, step = 0;
  g_autoptr (NornCompilation) edited = NULL;
  g_autoptr (NornWorld) world = NULL;
  g_auto (NornDiagnostics) problems = { 0 };

  while (first < pin->steps.count && (step = find_repeat (&pin->steps, first)) == 0)
    first++;
  /* One that says `"unique": false` now has that key twice. */
  if (step == 0
      || (edited = disturb (compilation, pin->steps.at[first].what.text, rand))->errors > 0)
    return;
  norn_diagnostics_init (&problems);
  world = norn_pin_make_world (pin, edited->program, NULL);
  g_assert_cmpuint (norn_pin_replay (pin, world, &problems, NULL), ==, step);
  g_assert_cmpuint (norn_world_place (world).step, ==, step - 1);
  g_assert_cmpuint (g_array_index (problems.list, NornDiagnostic, 0).span.line, ==,
                    pin->steps.at[step - 1].span.line);
  totals->breaks++;
}

static void
try_history (const NornCompilation *compilation, guint32 seed, const char *const *statements,
             Totals *totals)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (NornWorld) world = test_world (compilation, seed);
  g_autoptr (NornCompilation) disturbed = disturb (compilation, NULL, rand);
  g_autoptr (NornPin) pin = NULL;
  g_autofree char *expected = NULL;

  for (guint i = 0; i < STEPS && test_catch_up (world, NORN_UNLIMITED) == NORN_OK; i++)
    ask_for_step (world, rand, statements);
  expected = describe_world (world);
  pin = pin_history (world, totals);
  check_replay (pin, compilation, expected);
  g_assert_cmpuint (disturbed->errors, ==, 0);
  check_replay (pin, disturbed, expected);
  check_break (pin, compilation, rand, totals);
}

static void
assert_variety (const Totals *totals, guint least)
{
  g_test_message ("%u casts, %u rolls, %u outcomes, %u breaks", totals->casts, totals->rolls,
                  totals->outcomes, totals->breaks);
  g_assert_cmpuint (
      MIN (MIN (totals->casts, totals->rolls), MIN (totals->outcomes, totals->breaks)), >=, least);
}

static void
test_samples_replay_exactly (void)
{
  static const char *const statements[] = { "roll sword(?)", "draw Tarot",   "shuffle Tarot",
                                            "friend(Cy)",    "~raider(Orc)", NULL };
  static const char *const paths[] = { "tests/histories/format-1",  "rulesets/saltmarsh.json",
                                       "rulesets/winter-pass.json", "quests/lighthouse.quest",
                                       "data/examples/piano",       "data/examples/old-news" };
  Totals totals = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *path = g_test_build_filename (G_TEST_DIST, paths[i], NULL);
      g_autoptr (NornCompilation) compilation = test_load (path);

      g_test_message ("%s", paths[i]);
      for (guint32 seed = 0; seed < (i == 0 ? test_count_programs (PROGRAMS) : HISTORIES); seed++)
        try_history (compilation, seed, i == 0 ? statements : NULL, &totals);
    }
  assert_variety (&totals, HISTORIES);
}

static void
test_random_projects_replay_exactly (void)
{
  static const char *const statements[] = { "t0(A)", "t1(B)", "~t0(?)", "s0(A, C)", NULL };
  Totals totals = { 0 };

  for (guint32 seed = 0; seed < test_count_programs (PROGRAMS); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainProject) project = plain_project_new (rand);
      g_autoptr (NornCompilation) compilation =
          test_project (project->events_text, project->rules_text, project->quests_text);

      try_history (compilation, seed, statements, &totals);
    }
  assert_variety (&totals, PROGRAMS / 4);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/pins/samples-replay-exactly", test_samples_replay_exactly);
  g_test_add_func ("/pins/random-projects-replay-exactly", test_random_projects_replay_exactly);
  return g_test_run ();
}
