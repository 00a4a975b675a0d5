/* norn.json. */
#include <string.h>

#include "compiler/glob.h"
#include "problems.h"
#include "support/scratch.h"

#define QUESTS                                                                                     \
  "type T\nobject a : T\nobject b : T\nrel At(T)\naction Init:;pre;rem;add At(a)\n"                \
  "action Put:;x : T;pre;rem;add At(x)\naction N/A Dream:;pre;rem;add\n"

static void
write_file (const char *name, const char *text)
{
  g_autofree char *path = g_build_filename ("my wörld", name, NULL);
  g_autofree char *contents =
      g_str_has_suffix (name, ".quest") ? test_quest_source (text) : test_json (text);

  g_free (test_write (path, contents, -1));
}

/* `opened` is a path within the project. */
static NornCompilation *
compile_with (const char *manifest, const char *opened)
{
  g_autofree char *folder = test_scratch_path ("my wörld");
  g_autofree char *path = g_build_filename (folder, opened, NULL);

  write_file ("a.json", "{'events': [{'name': 'a'}]}");
  write_file ("b.ent", "b(1).");
  write_file ("lang/fr.json", "{'grammar': {}}");
  write_file ("more/c.ent", "c(1).");
  write_file ("more/deep/d.ent", "d(1).");
  write_file ("more/package.json", "{}");
  write_file ("more/norn.json", "{'format': 9}");
  write_file ("q.quest", QUESTS);
  write_file ("norn.json", manifest);
  return test_compile_path (path);
}

static char *
list_sources (const char *manifest, const char *opened)
{
  g_autoptr (NornCompilation) compilation = compile_with (manifest, opened);
  GString *text = g_string_new (NULL);

  test_assert_text (test_list_problems (compilation), "");
  for (guint file = 0; file < compilation->sources->len; file++)
    g_string_append_printf (
        text, "%s%s", file > 0 ? " " : "",
        strstr (norn_source_name (norn_compilation_source (compilation, file)), "wörld/")
            + strlen ("wörld/"));
  return g_string_free (text, FALSE);
}

static void
test_sources_are_read_in_their_order (void)
{
  const char *all = "a.json b.ent more/c.ent more/deep/d.ent q.quest lang/fr.json norn.json";

  test_assert_text (list_sources ("{}", NULL), all);
  test_assert_text (list_sources ("\xef\xbb\xbf{'sources': '.', // all\r\n}", "norn.json"), all);
  test_assert_text (list_sources ("{'sources': ['**']}", NULL), all);
  test_assert_text (
      list_sources ("{'sources': ['q.quest', 'more/*.ent', '**/*.ent', '*.json']}", NULL),
      "q.quest more/c.ent b.ent more/deep/d.ent a.json lang/fr.json norn.json");
  test_assert_text (list_sources ("{'sources': ['more\\\\deep', './b.ent', 'b.ent']}", NULL),
                    "more/deep/d.ent b.ent lang/fr.json norn.json");
  test_assert_text (list_sources ("{'sources': []}", "b.ent"), "b.ent");
}

static void
test_problems_are_located (void)
{
  static const char *const cases[][2] = {
    { "{'format': 2, 'sources': 3, 'other': 1}",
      "error at «2»: This project has the format 2, and this version of Norn reads only format 1" },
    { "{'format': 0.5, 'nmae': 'x', 'name': 1}",
      "error at «0.5»: There is no format 0.5\n"
      "warning at «'nmae'»: The key “nmae” is unknown, so it is ignored. Did you mean “name”? [\"name\"]\n"
      "error at «1»: Expected text in quotation marks, but this is a number" },
    { " \n", "error at «»: The file is empty" },
    { "{'seed': 7.0, 'format': 1.0, 'name': 2}",
      "error at «2»: Expected text in quotation marks, but this is a number" },
    { "[]", "error at «[]»: Expected an object in { }, but this is a list in [ ]" },
    { "{'seed': -1, 'renamed': {'a': 1}}",
      "error at «-1»: This cannot be a seed\n"
      "error at «1»: Expected text in quotation marks, but this is a number" },
    { "{'sources': ['b.ent', 'c.ent', '*.md', '']}",
      "error at «'c.ent'»: There is no file or folder “c.ent”\n"
      "warning at «'*.md'»: “*.md” has no rulesets, rules or quests\n"
      "error at «''»: The name of a file is missing here" },
    { "{'sources': ['b.ent', 'lang/fr.json']}",
      "warning at «'lang/fr.json'»: “lang/fr.json” has no rulesets, rules or quests" },
    { "{'sources': []}", "warning at «[]»: This project has no rulesets, rules or quests" },
    { "{'init': ['Inti', 'Put', 'Put(c)', 'Dream']}",
      "error at «'Inti'»: There is no action named “Inti”. Did you mean “Init”?\n"
      "error at «'Put'»: Put takes 1 object, not 0\n"
      "error at «'Put(c)'»: There is no object named “c”\n"
      "error at «'Dream'»: “Dream” is an N/A action, which is never applied" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (NornCompilation) compilation = compile_with (cases[i][0], NULL);

      test_assert_text (test_list_problems (compilation), cases[i][1]);
      g_assert_cmpuint (g_array_index (compilation->diagnostics, NornDiagnostic, 0).span.file, ==,
                        compilation->manifest.file);
    }
}

static void
test_name_seed_and_renamed_are_kept (void)
{
  g_autoptr (NornCompilation) compilation = compile_with (
      "{'format': 1, 'name': 'Cafe\\u0301', 'seed': 9223372036854775807, 'renamed': {'Old': 'New'}}",
      NULL);

  g_assert_cmpstr (compilation->manifest.name, ==, "Café");
  g_assert_cmpuint (norn_compilation_seed (compilation), ==, G_MAXINT64);
  g_assert_cmpstr (g_hash_table_lookup (compilation->manifest.renamed, "Old"), ==, "New");
}

static char *
start_with (const char *manifest)
{
  g_auto (TestRules) project = { compile_with (manifest, NULL) };

  project.world = test_world (project.compilation, 1);
  g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
  return test_query (project.world, "at(?)");
}

static void
test_init_replaces_the_default (void)
{
  test_assert_text (start_with ("{}"), "at(A)");
  test_assert_text (start_with ("{'init': []}"), "");
  test_assert_text (start_with ("{'init': 'Put(b)'}"), "at(B)");
  test_assert_text (start_with ("{'init': ['Put(b)', 'Init()']}"), "at(A) at(B)");
}

static gboolean
plainly_matches (char **patterns, char **names)
{
  if (*patterns == NULL)
    return TRUE;
  if (g_str_equal (*patterns, "**"))
    return plainly_matches (patterns + 1, names)
           || (*names != NULL && plainly_matches (patterns, names + 1));
  return *names != NULL && g_pattern_match_simple (*patterns, *names)
         && plainly_matches (patterns + 1, names + 1);
}

static void
test_globs_agree_with_trying_every_way (void)
{
  static const char *const pieces[] = { "a", "b", "ab", "*", "**", "**", "a*", "?" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (NornSource) source = norn_source_new_missing ("/p/norn.json", "", "");
  guint matched = 0;

  for (int round = 0; round < 5000; round++)
    {
      char *lists[2][6] = { 0 };
      g_autofree char *pattern = NULL, *below = NULL, *path = NULL;
      g_autoptr (NornGlob) glob = NULL;

      for (guint i = 0; i < 2; i++)
        for (gint length = g_rand_int_range (rand, 1, 6); length-- > 0;)
          lists[i][length] =
              (char *) pieces[g_rand_int (rand) % (i == 0 ? G_N_ELEMENTS (pieces) : 3)];
      pattern = g_strjoinv ("/", lists[0]);
      below = g_strjoinv ("/", lists[1]);
      path = g_strconcat ("/p/", below, NULL);
      glob = norn_glob_new (source, pattern);
      if (norn_glob_matches (glob, path) != plainly_matches (lists[0], lists[1]))
        g_error ("%s and %s", pattern, below);
      matched += norn_glob_matches (glob, path);
    }
  g_assert_cmpuint (matched, >, 500);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/manifest/sources-are-read-in-their-order",
                   test_sources_are_read_in_their_order);
  g_test_add_func ("/manifest/problems-are-located", test_problems_are_located);
  g_test_add_func ("/manifest/name-seed-and-renamed-are-kept", test_name_seed_and_renamed_are_kept);
  g_test_add_func ("/manifest/init-replaces-the-default", test_init_replaces_the_default);
  g_test_add_func ("/manifest/globs-agree-with-trying-every-way",
                   test_globs_agree_with_trying_every_way);
  return g_test_run ();
}
