#include "support/worlds.h"

#include "compiler/project.h"

static NornCompilation *
require_program (NornCompilation *compilation)
{
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *diagnostic =
          &g_array_index (compilation->diagnostics, NornDiagnostic, i);

      if (diagnostic->severity == NORN_SEVERITY_ERROR)
        g_error ("line %u: %s", diagnostic->span.line, diagnostic->message);
    }
  return compilation;
}

static gint
compare_tags (gconstpointer a, gconstpointer b, gpointer unused)
{
  return g_strcmp0 (((const NornLabel *) a)->tag, ((const NornLabel *) b)->tag);
}

char *
test_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

NornCompilation *
test_compile (const char *text)
{
  g_autofree char *json = test_json (text);

  return norn_compile_text ("test.json", json);
}

NornCompilation *
test_program (const char *text)
{
  return require_program (test_compile (text));
}

NornCompilation *
test_compile_path (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) sources = norn_project_load (path, NULL, NULL, &error);

  g_assert_no_error (error);
  return norn_compile (sources);
}

NornCompilation *
test_load (const char *path)
{
  return require_program (test_compile_path (path));
}

NornWorld *
test_world (const NornCompilation *compilation, guint64 seed)
{
  NornWorld *world;

  g_assert_cmpint (
      norn_world_new (compilation->program, &(NornWorldConfig){ .seed = seed }, &world), ==,
      NORN_OK);
  return world;
}

guint32
test_event (const NornWorld *world, const char *name)
{
  guint32 event = norn_program_find_event (norn_world_program (world), name);

  g_assert_cmpuint (event, !=, NORN_NONE);
  return event;
}

void
test_force (NornWorld *world, const char *name)
{
  g_assert_cmpint (norn_world_force (world, NORN_MAIN, test_event (world, name)), ==, NORN_OK);
}

NornWorld *
test_replay (const NornWorld *original, const NornCompilation *compilation, guint32 budget)
{
  NornWorldConfig config = norn_world_config (original);
  NornReplay *replay;
  NornWorld *world;
  NornStatus status;

  g_assert_cmpint (norn_replay_new (original, compilation->program, &config, &replay), ==, NORN_OK);
  do
    status = norn_replay_run (replay, budget, &world);
  while (status == NORN_BUDGET_SPENT);
  g_assert_cmpint (status, ==, NORN_OK);
  norn_replay_free (replay);
  return world;
}

/* The two ways to read labels must agree on each one's copies, and on the step of the oldest. */
static void
check_counts (const NornWorld *world, NornLabels listed)
{
  NornLabels counted;

  g_assert_cmpint (norn_world_count_labels (world, NORN_MAIN, &counted), ==, NORN_OK);
  for (size_t i = 0; i < counted.count; i++)
    {
      guint32 copies = 0, oldest = G_MAXUINT32;

      for (size_t k = 0; k < listed.count; k++)
        if (listed.at[k].tag == counted.at[i].tag && listed.at[k].label == counted.at[i].label)
          {
            copies++;
            oldest = MIN (oldest, listed.at[k].step);
          }
      g_assert_cmpuint (counted.at[i].copies, ==, copies);
      g_assert_cmpuint (counted.at[i].step, ==, oldest);
    }
  norn_world_free_labels (world, &counted);
}

char *
test_state (const NornWorld *world, gboolean steps)
{
  GString *text = g_string_new (NULL);
  NornLabels labels;

  g_assert_cmpint (norn_world_list_labels (world, NORN_MAIN, &labels), ==, NORN_OK);
  if (steps)
    check_counts (world, labels);
  g_qsort_with_data (labels.at, (gint) labels.count, sizeof *labels.at, compare_tags, NULL);
  for (size_t i = 0; i < labels.count; i++)
    {
      if (i > 0 && g_str_equal (labels.at[i].tag, labels.at[i - 1].tag))
        g_string_append_c (text, ',');
      else
        g_string_append_printf (text, "%s%s=", i > 0 ? "; " : "", labels.at[i].tag);
      g_string_append (text, labels.at[i].label);
      if (steps)
        g_string_append_printf (text, "@%u", labels.at[i].step);
    }
  norn_world_free_labels (world, &labels);
  return g_string_free (text, FALSE);
}

char *
test_story (const NornWorld *world, guint32 branch)
{
  GString *text = g_string_new (NULL);

  for (guint32 step = 1; step <= norn_world_branch (world, branch).length; step++)
    {
      NornStepInfo info = norn_world_step_info (world, (NornPlace){ branch, step });

      g_string_append (text, step > 1 ? ", " : "");
      if (info.kind == NORN_STEP_EDITED)
        g_string_append_printf (text, "(%s)", info.edit.tag);
      else
        g_string_append (text, info.statement != NULL ? info.statement
                                                      : norn_program_event_name (
                                                          norn_world_program (world), info.event));
    }
  return g_string_free (text, FALSE);
}

char *
test_portrait (const NornWorld *world)
{
  g_autofree char *state = test_state (world, TRUE);
  GString *text = g_string_new (state);
  NornPlace place = norn_world_place (world);

  g_string_append_printf (text, "\nat %u:%u, status %d, next %u\n", place.branch, place.step,
                          norn_world_status (world), norn_world_peek (world, 0));
  for (guint32 event = 0; event < norn_program_count_events (norn_world_program (world)); event++)
    g_string_append_printf (text, "%a ", norn_world_probability (world, NORN_MAIN, event));
  for (guint32 branch = 0; branch < norn_world_count_branches (world); branch++)
    {
      NornBranchInfo info = norn_world_branch (world, branch);
      g_autofree char *story = test_story (world, branch);

      g_string_append_printf (text, "\n#%u from %u:%u: %s", info.number, info.parent, info.fork,
                              story);
    }
  return g_string_free (text, FALSE);
}
