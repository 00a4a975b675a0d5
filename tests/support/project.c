#include "support/project.h"

#include <string.h>

#include "compiler/review.h"
#include "support/scratch.h"

char *
test_quest_source (const char *text)
{
  GString *source = g_string_new (text);

  g_string_replace (source, "\n ", "\n", 0);
  g_string_replace (source, ";", "\n   ", 0);
  return g_string_free (g_string_prepend (source, "version 1 0\nproject test\n"), FALSE);
}

/* Takes `text`. */
static void
add_source (GPtrArray *sources, const char *path, char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  NornSource *source = norn_source_new (path, bytes);

  if (g_str_has_prefix (path, "lang/"))
    norn_source_mark_translation (source);
  g_ptr_array_add (sources, source);
}

static void
add_rulesets (GPtrArray *sources, const char *events)
{
  g_auto (GStrv) files = g_strsplit (events, "\n== ", 0);

  add_source (sources, "events.json", test_json (files[0] != NULL ? files[0] : ""));
  for (guint i = 1; files[0] != NULL && files[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (files[i], "\n", 2);

      add_source (sources, parts[0], test_json (parts[1]));
    }
}

NornCompilation *
test_compile_project (const char *events, const char *rules, const char *quests)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  if (events != NULL)
    add_rulesets (sources, events);
  if (quests != NULL)
    add_source (sources, "quests.quest", test_quest_source (quests));
  if (rules != NULL)
    add_source (sources, "rules.ent", g_strdup (rules));
  return norn_compile (sources);
}

NornCompilation *
test_project (const char *events, const char *rules, const char *quests)
{
  NornCompilation *compilation = test_compile_project (events, rules, quests);

  if (compilation->errors > 0)
    g_error ("%s\n%s\n%s\n%s", test_review (compilation), events, rules, quests);
  return compilation;
}

TestRules
test_project_start (const char *events, const char *rules, const char *quests)
{
  TestRules project = { test_project (events, rules, quests) };

  project.world = test_world (project.compilation, 1);
  if (test_catch_up (project.world, NORN_UNLIMITED) != NORN_OK)
    g_error ("%s", norn_describe_fault (project.world));
  return project;
}

NornStatus
test_catch_up (NornWorld *world, gint64 budget)
{
  NornStatus status;

  do
    status = norn_world_catch_up (world, budget);
  while (status == NORN_BUDGET_SPENT || status == NORN_NO_MEMORY);
  return status;
}

static NornStatus
ask (NornWorld *world, const char *text)
{
  guint32 event = norn_program_find_event (norn_world_program (world), text);
  g_autoptr (NornRequest) request = NULL;
  NornMove move;

  if (event != NORN_NONE)
    return norn_world_force (world, NORN_MAIN, event);
  if (norn_program_read_move (norn_world_program (world), text, &move))
    return norn_world_move (world, &move);
  request = norn_request_parse (text, NULL);
  g_assert_nonnull (request);
  return norn_world_propose (world, request, 0);
}

NornStatus
test_play (NornWorld *world, const char *text)
{
  NornStatus status;

  do
    status = ask (world, text);
  while (status == NORN_NO_MEMORY);
  if (status == NORN_OK)
    status = test_catch_up (world, NORN_UNLIMITED);
  if (status == NORN_REFUSED)
    g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  return status;
}

char *
test_cast (const NornWorld *world)
{
  g_autoptr (NornFacts) cast = NULL;
  GString *text = g_string_new (NULL);

  g_assert_cmpint (norn_world_list_cast (world, norn_world_place (world), 0, &cast), ==, NORN_OK);
  for (guint32 i = 0; i < norn_facts_count_results (cast); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", norn_facts_read_result (cast, i));
  return g_string_free (text, FALSE);
}

char *
test_write_world (const char *name, const char *events, const char *rules, const char *quests)
{
  const char *files[] = { "events.json", "rules.ent", "quests.quest" };
  char *texts[] = { test_json (events), g_strdup (rules), test_quest_source (quests) };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (name, files[i], NULL), *text = texts[i];

      g_free (test_write (path, text, -1));
    }
  return test_scratch_path (name);
}
