#include "problems.h"

#include <string.h>

#include "compiler/review.h"

char *
test_list_problems (const NornCompilation *compilation)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (compilation->diagnostics, NornDiagnostic, i);
      const NornSource *source = norn_compilation_source (compilation, problem->span.file);
      g_autofree char *place = g_strndup (norn_source_text (source) + problem->span.start,
                                          problem->span.end - problem->span.start);

      g_assert_cmpuint (norn_source_line (source, problem->span.start), ==, problem->span.line);
      g_assert_cmpstr (problem->repair, !=, "");
      g_string_append_printf (text, "%s%s at «%s»: %s", i > 0 ? "\n" : "",
                              problem->severity == NORN_SEVERITY_ERROR ? "error" : "warning",
                              g_strdelimit (place, "\"", '\''), problem->message);
      if (g_str_has_prefix (problem->repair, "Did you mean"))
        g_string_append_printf (text, ". %s", problem->repair);
      if (problem->fix != NULL)
        g_string_append_printf (text, " [%s]", problem->fix);
    }
  return g_string_free (text, FALSE);
}

static void
test_case (gconstpointer data)
{
  const TestProblems *tried = data;
  g_autoptr (NornCompilation) compiled =
      test_compile_project (tried->events, tried->rules, tried->quests);
  g_autoptr (NornCompilation) reviewed = NULL;
  g_autoptr (NornWorld) world = NULL;

  g_assert_cmpint (compiled->program == NULL, ==, compiled->errors > 0);
  if (compiled->program != NULL)
    {
      world = test_world (compiled, 1);
      reviewed = norn_compilation_review (compiled, world, test_settle (world, NORN_UNLIMITED));
    }
  test_assert_text (test_list_problems (reviewed != NULL ? reviewed : compiled), tried->expected);
}

void
test_add_problems (const char *suite, const TestProblems *cases, guint count)
{
  g_test_set_nonfatal_assertions ();
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *path = g_strdup_printf ("/%s/%s", suite, cases[i].name);

      g_test_add_data_func (path, &cases[i], test_case);
    }
}
