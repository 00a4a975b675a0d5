/* What `check` says can never be, against playing random projects. */
#include <string.h>

#include "support/project.h"
#include "support/scratch.h"
#include "world/plain.h"

#define PROJECTS 400
#define STEPS 30

static gboolean
is_warned_of (const NornCompilation *compilation, NornSpan span, const char *words)
{
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (compilation->diagnostics, NornDiagnostic, i);

      if (memcmp (&problem->span, &span, sizeof span) == 0
          && strstr (problem->message, words) != NULL)
        return TRUE;
    }
  return FALSE;
}

/* Gives how many warnings it has held against the world. */
static guint
check_warnings (const NornCompilation *compilation, const NornWorld *world, guint32 storyline)
{
  const NornProgram *program = compilation->program;
  guint32 ruleset = norn_world_storyline (world, storyline).ruleset;
  guint count = 0;

  for (guint32 i = 0; i < program->events.count; i++)
    if (is_warned_of (compilation, program->events.at[i].name_span, "can never occur"))
      {
        g_assert_false (norn_world_is_eligible (world, storyline, i));
        count++;
      }
  for (guint32 i = 0; i < program->tests.count; i++)
    if (program->tests.at[i].span.file == program->rulesets.at[ruleset].span.file
        && (is_warned_of (compilation, program->tests.at[i].span, "is never set")
            || is_warned_of (compilation, program->tests.at[i].span, "Only the")))
      {
        const NornTest *test = &program->tests.at[i];

        g_assert_cmpuint (norn_world_count_label (
                              world, storyline, norn_catalog_name (&program->catalog, test->tag),
                              norn_catalog_name (&program->catalog, test->fact)),
                          ==, 0);
        count++;
      }
  return count;
}

static void
test_no_warning_is_wrong (void)
{
  guint checked = 0;

  for (guint32 seed = 0; seed < PROJECTS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainProject) plain = plain_project_new (rand);
      g_auto (TestRules) project =
          test_project_start (plain->events_text, plain->rules_text, plain->quests_text);

      for (guint step = 0; step < STEPS; step++)
        {
          NornMove move = { g_rand_int (rand)
                                % project.compilation->program->questbook.actions.count,
                            { g_rand_int (rand) % 3, g_rand_int (rand) % 3 } };

          checked += check_warnings (project.compilation, project.world, NORN_MAIN);
          if (g_rand_boolean (rand) || norn_world_move (project.world, &move) != NORN_OK)
            norn_world_step (project.world);
          g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
        }
    }
  g_assert_cmpuint (checked, >, (guint64) PROJECTS * STEPS / 10);
}

#define PICK(rand, ...)                                                                            \
  ((const char *[]){                                                                               \
      __VA_ARGS__ }[g_rand_int (rand) % G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ }))])

/* All rulesets use the same two tags, whatever their bindings are. */
static void
write_ruleset (GString *text, GRand *rand, guint number)
{
  if (number > 0)
    g_string_append_printf (text, "\n== %u.json\n", number);
  g_string_append_printf (text, "{%s 'starting_state': {'%s': '%s'}, 'events': [",
                          number > 0 ? PICK (rand, "'each': 'town(t)',", "'each': 'port(t)',",
                                             "'each': 'town(t) & port(p)',")
                                     : "",
                          PICK (rand, "a", "b"), PICK (rand, "x", "y", ""));
  for (guint i = 0; i < 3; i++)
    g_string_append_printf (
        text, "{'name': 'e%u %u', 'preconditions': {'%s': '%s'}, 'effects': {'%s': '%s'%s}%s},",
        number, i, PICK (rand, "a", "b"), PICK (rand, "x", "y", "z", "!x", "x; y", "x; !z"),
        PICK (rand, "a", "b"), PICK (rand, "x", "+y", "-x", "z", ""),
        PICK (rand, "", "", "", "", "", ", '<END>': ''"),
        PICK (rand, "", "", "", "", "", "", ", 'do': '+a(Ash, Z)'", ", 'do': '+b(Y)'"));
  g_string_append (text, "]}");
}

static void
test_no_warning_is_wrong_of_a_storyline (void)
{
  guint checked = 0;

  for (guint32 seed = 0; seed < PROJECTS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) events = g_string_new (NULL);
      g_auto (TestRules) project = { 0 };

      for (guint i = 0; i < 3; i++)
        write_ruleset (events, rand, i);
      project =
          test_project_start (events->str, "town(Ash). town(Elm). port(Elm). port(Oak).", NULL);
      for (guint step = 0; step < STEPS; step++)
        {
          for (guint32 i = 0; i < norn_world_count_storylines (project.world); i++)
            checked += check_warnings (project.compilation, project.world, i);
          norn_world_step (project.world);
          g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
        }
    }
  g_assert_cmpuint (checked, >, (guint64) PROJECTS * STEPS);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/census/no-warning-is-wrong", test_no_warning_is_wrong);
  g_test_add_func ("/census/no-warning-is-wrong-of-a-storyline",
                   test_no_warning_is_wrong_of_a_storyline);
  return g_test_run ();
}
