/* Renames random symbols of real projects. Nothing else may change: not a problem, not a step of
 * history, not another byte. */
#include <string.h>

#include "compiler/project.h"
#include "compiler/symbols/rename.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define STEPS 30
#define RENAMES 40

/* By numbers, which a rename keeps. Quests alone are not planned, since that takes long. */
static char *
describe (GPtrArray *sources, GString *storylines)
{
  g_autoptr (NornCompilation) compilation = norn_compile (sources);
  g_autoptr (NornWorld) world = NULL;
  GString *text = g_string_new (NULL);

  g_assert_nonnull (compilation->program);
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    g_string_append_printf (text, "problem on %u\n",
                            g_array_index (compilation->diagnostics, NornDiagnostic, i).span.line);
  if (compilation->program->events.count == 0 && compilation->program->questbook.quests.count > 0)
    return g_string_free (text, FALSE);
  world = test_world (compilation, 7);
  while (test_catch_up (world, NORN_UNLIMITED) == NORN_OK && norn_world_place (world).step < STEPS
         && norn_world_step (world) == NORN_OK)
    continue;
  for (guint32 step = 1; step <= norn_world_place (world).step; step++)
    g_string_append_printf (text, "%u ",
                            norn_world_step_info (world, (NornPlace){ 0, step }).event);
  for (guint i = 0; i < norn_world_count_verdicts (world); i++)
    g_string_append_printf (text, "%d/%u ", norn_world_verdict (world, i).holds,
                            (guint) norn_world_verdict (world, i).count);
  for (guint32 i = 1; storylines != NULL && i < norn_world_count_storylines (world); i++)
    g_string_append_printf (storylines, "%s\n", norn_world_storyline (world, i).name);
  return g_string_free (text, FALSE);
}

static void
assert_only_mentions_change (const NornSymbolIndex *index, guint symbol, const NornPatch *patch)
{
  for (guint file = 0; file < index->sources->len; file++)
    {
      const NornFilePatch *changed =
          norn_patch_find (patch, norn_source_path (index->sources->pdata[file]));

      for (guint i = 0; changed != NULL && i < changed->splices->len; i++)
        {
          NornSplice splice = g_array_index (changed->splices, NornSplice, i);
          const NornMention *at = norn_symbol_index_at (index, file, splice.start);

          g_assert_cmpuint (at->symbol, ==, symbol);
          g_assert_cmpuint (at->start, ==, splice.start);
          g_assert_cmpuint (at->end, ==, splice.end);
        }
    }
}

/* A 0 at its end keeps a name's place in name order, which draws go by. */
static gboolean
try_rename (NornSymbolIndex *index, guint32 mention, const char *history, const char *storylines)
{
  const NornMention *at = &index->mentions[mention];
  g_autofree char *name = g_strconcat (at->name, "0", NULL), *new_history = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRename) rename = norn_rename_new (index, at, name, NULL, &error), back = NULL;
  g_autoptr (GPtrArray) sources = NULL, restored = NULL;
  g_autoptr (NornSymbolIndex) renamed = NULL;

  g_test_message ("%s: %s", at->name, error != NULL ? error->message : "renamed");
  if (error != NULL)
    {
      g_assert_true (g_regex_match_simple ("in use, in|own names|number|starts the world",
                                           error->message, 0, 0));
      return FALSE;
    }
  assert_only_mentions_change (index, at->symbol, rename->patch);
  sources = norn_patch_apply_to_all (rename->patch, index->sources);
  /* A storyline's name seeds its stream. */
  if (strstr (storylines, rename->renaming->before[NORN_IN_RULES]) == NULL)
    g_assert_cmpstr (new_history = describe (sources, NULL), ==, history);

  renamed = norn_symbol_index_new (sources);
  back = norn_rename_new (renamed, &renamed->mentions[mention], at->name, NULL, &error);
  /* Upstream has names that differ only in case, and Norn makes no more of those. */
  if (error != NULL && strstr (error->message, "in use, in") != NULL)
    return FALSE;
  g_assert_no_error (error);
  restored = norn_patch_apply_to_all (back->patch, sources);
  g_assert_true (norn_sources_equal (restored, index->sources));
  return TRUE;
}

static void
rename_randomly (const char *path)
{
  g_autoptr (GPtrArray) sources = norn_project_load (path, NULL, NULL, NULL);
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sources);
  g_autoptr (GString) storylines = g_string_new (NULL);
  g_autofree char *history = describe (sources, storylines);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint done = 0;

  for (guint i = 0; i < test_count_programs (RENAMES); i++)
    done += try_rename (
        index, index->symbols[g_rand_int_range (rand, 0, (gint32) index->n_symbols)].definition,
        history, storylines->str);
  g_assert_cmpuint (done, >, 0);
}

static void
test_sample (gconstpointer name)
{
  rename_randomly (g_test_get_filename (G_TEST_DIST, name, NULL));
}

static void
test_corpus (gconstpointer name)
{
  g_autofree char *path = test_shared_path (name);

  if (path != NULL)
    rename_randomly (path);
}

int
main (int argc, char **argv)
{
  static const char *const projects[] = {
    "data/examples/piano",
    "data/examples/old-news",
    "rulesets/saltmarsh.json",
    "rulesets/winter-pass.json",
    "rulesets/lamplighters.md",
    "quests/lighthouse.quest",
    "quests/wedding-cake",
    "corpus/mainsequence/planet.json",
    "corpus/mainsequence/bank_heist.json",
    "corpus/entish/auric_sheet.ent",
    "corpus/entish/dungeon_world.ent",
    "corpus/mozok/tutorial",
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (projects); i++)
    {
      g_autofree char *name = g_strconcat ("/random-renames/", projects[i], NULL);

      g_test_add_data_func (name, projects[i],
                            g_str_has_prefix (projects[i], "corpus") ? test_corpus : test_sample);
    }
  return g_test_run ();
}
