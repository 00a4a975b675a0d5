#define _POSIX_C_SOURCE 200809L

#include <string.h>
#include <unistd.h>

#include "compiler/edits/files.h"
#include "compiler/project.h"
#include "compiler/symbols/rename.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/worlds.h"
#include "symbols/sheets.h"

#define EVENTS                                                                                     \
  "== a.json\n{'starting_state': {'way': 'old road'}, // old road\n"                               \
  "'events': [{'name': 'Raid', 'preconditions': {'way': '!old road; old roads'},"                  \
  "'when': 'near(who, OldRoad)', 'text': 'On the old road, #way# meets #who#.'}]}\n"
#define RULES "== b.ent\nnear(Ann, OldRoad). safe :- ~way(\"OldRoad\") & ~happened(Raid).\n"
#define QUESTS                                                                                     \
  "== c.quest\ntype Road\nobject old_road : Road\nrel Way(Road)\n"                                 \
  "action Init:\n  add Way(old_road)\n"
#define LANGUAGE "== lang/es.json\n{'text': {'Raid': '#who#'}, 'names': {'OldRoad': 'el camino'}}\n"
#define PROJECT EVENTS RULES QUESTS LANGUAGE

/* The sheet after it, or else why it is refused. */
static char *
rename_in (const char *text, const char *old_name, const char *name, const char *folder)
{
  g_auto (TestSheet) sheet = test_sheet_read (text);
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sheet.sources);
  g_autoptr (GPtrArray) found = norn_symbol_index_look_up (index, old_name, NORN_N_KINDS);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRename) rename = norn_rename_new (index, found->pdata[0], name, folder, &error);
  g_autoptr (GPtrArray) sources = NULL;

  if (rename == NULL)
    return g_strdup (error->message);
  sources = norn_patch_apply_to_all (rename->patch, sheet.sources);
  return test_sheet_write (sources);
}

/* The rest are pairs of a text and what it becomes. */
G_GNUC_NULL_TERMINATED static void
assert_renames (const char *text, const char *old_name, const char *name, ...)
{
  g_autofree char *renamed = rename_in (text, old_name, name, NULL);
  g_autoptr (GString) expected = g_string_new (text);
  va_list pairs;

  g_strdelimit (expected->str, "\"", '\'');
  va_start (pairs, name);
  for (const char *before; (before = va_arg (pairs, const char *)) != NULL;)
    g_assert_cmpuint (g_string_replace (expected, before, va_arg (pairs, const char *), 0), >, 0);
  va_end (pairs);
  g_assert_cmpstr (renamed, ==, expected->str);
}

static void
assert_refuses (const char *text, const char *old_name, const char *name, const char *reason)
{
  g_autofree char *message = rename_in (text, old_name, name, NULL);

  if (!g_pattern_match_simple (reason, message))
    g_error ("“%s” is not “%s”", message, reason);
}

static void
test_each_language_keeps_its_spelling (void)
{
  static const char *const ways[][2] = { { "old road", "amber way" },
                                         { "OldRoad", "AmberWay" },
                                         { "old_road", "amber_way" },
                                         { "old_road", "amber way" } };

  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    assert_renames (PROJECT, ways[i][0], ways[i][1], "'old road'", "'amber way'", "!old road;",
                    "!amber way;", "OldRoad", "AmberWay", "old_road", "amber_way", NULL);
  assert_renames (PROJECT, "way", "trade route", "'way'", "'trade route'", "#way#", "#trade route#",
                  "~way(", "~trade_route(", "Way(", "TradeRoute(", NULL);
  assert_renames (PROJECT, "Raid", "Night raid", "'Raid'", "'Night raid'", "(Raid)", "(NightRaid)",
                  NULL);
  assert_renames (PROJECT, "who", "the victim", "who", "the_victim", NULL);
  assert_renames (PROJECT, "Road", "paved way", "type Road", "type PavedWay", ": Road",
                  ": PavedWay", "(Road)", "(PavedWay)", NULL);
  assert_renames (PROJECT, "old road", "старый путь", "'old road'", "'старый путь'", "!old road;",
                  "!старый путь;", "OldRoad", "СтарыйПуть", "old_road", "старый_путь", NULL);
}

static void
test_signs_are_escaped (void)
{
  const char *text = "== a.json\n{'grammar': {'sym': 'x'}, 'starting_state': {'t': 'ann'},"
                     "'events': [{'name': 'A', 'when': 't(Ann)', 'text': '#sym#'}]}\n";

  assert_renames (text, "ann", "\"A\"\\", "'ann'", "'\\'A\\'\\\\'", "Ann",
                  "\\'\\\\\\'A\\\\\\'\\\\\\\\\\'", NULL);
  assert_renames (text, "sym", "no. #1", "'sym'", "'no. #1'", "#sym#", "#no\\\\. \\\\#1#", NULL);
}

static void
test_refusals (void)
{
  assert_refuses (PROJECT, "old road", "Old Roads", "*“old roads” is already in use, in a.json*");
  assert_refuses (PROJECT, "way", "near", "*already in use*");
  assert_refuses (PROJECT, "old road", "kings' road", "*cannot be written in c.quest on line 2*");
  assert_refuses (PROJECT, "old roads", "a; b", "*a label cannot hold*");
  assert_refuses (PROJECT, "old roads", "12", "*is a number*");
  assert_refuses (PROJECT, "way", " ", "Write a new name.");
  assert_refuses (PROJECT, "way", "a\nb", "*line breaks*");
  assert_refuses (PROJECT, "way", "way", "*its name already*");
  assert_refuses (PROJECT, "who", "way", "*would change what “way” means in a.json on line 2*");
  assert_refuses (PROJECT, "happened", "was", "*Norn’s own names*");
  assert_refuses (PROJECT, "Init", "Begin", "*starts the world*");
  assert_refuses ("== a.ent\na(x, y) :- b(x, y).\n", "x", "y", "*already in use*");
  assert_refuses (PROJECT "== d.quest\nrlist L:\n  Way(old_road\n", "way", "path",
                  "Mend the mistake in d.quest on line 2*");
}

static void
assert_recorded (const char *before, const char *old_name, const char *name, const char *after)
{
  g_autofree char *text = g_strdup_printf ("== a.ent\na(%s).\n== norn.json\n%s", old_name, before);
  g_autofree char *renamed = rename_in (text, old_name, name, ".");

  g_assert_cmpstr (strstr (renamed, "norn.json\n") + strlen ("norn.json\n"), ==, after);
}

static void
test_old_names_are_recorded (void)
{
  assert_recorded ("{'seed': 1}", "A", "B", "{'seed': 1, 'renamed': {'A': 'B'}}");
  assert_recorded ("{'renamed': {'A': 'B'}}", "B", "C", "{'renamed': {'A': 'C', 'B': 'C'}}");
  assert_recorded ("{'renamed': {'A': 'C', 'B': 'C'}}", "C", "A",
                   "{'renamed': {'B': 'A', 'C': 'A'}}");
}

static gboolean
rename_on_disk (const char *folder, const char *old_name, const char *name)
{
  g_autoptr (GPtrArray) sources = norn_project_load (folder, NULL, NULL, NULL);
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sources);
  g_autoptr (GPtrArray) found = norn_symbol_index_look_up (index, old_name, NORN_N_KINDS);
  g_autoptr (NornRename) rename = norn_rename_new (index, found->pdata[0], name, folder, NULL);

  return norn_patch_write (rename->patch, folder, NULL);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_all_files_change_or_none (void)
{
  g_autofree char *first = test_write ("my world/a.ent", NORN_BOM "a(Ann).\r\n// Ann\r\n", -1);
  g_autofree char *target = test_write ("my world/.shared/b.ent", "b(Ann).", -1);
  g_autofree char *folder = g_path_get_dirname (first);
  g_autofree char *link = g_build_filename (folder, "b.ent", NULL);
  g_autofree char *manifest = g_build_filename (folder, "norn.json", NULL);
  g_autoptr (GDir) listing = NULL;
  GStatBuf status;
  guint count = 0;

  g_assert_cmpint (symlink (target, link), ==, 0);
  g_chmod (first, 0640);
  g_chmod (target, 0444);
  g_assert_false (rename_on_disk (folder, "Ann", "Bea"));
  assert_holds (first, NORN_BOM "a(Ann).\r\n// Ann\r\n");
  for (listing = g_dir_open (folder, 0, NULL); g_dir_read_name (listing) != NULL;)
    count++;
  g_assert_cmpuint (count, ==, 3);

  g_chmod (target, 0644);
  g_assert_true (rename_on_disk (folder, "Ann", "Bea"));
  assert_holds (first, NORN_BOM "a(Bea).\r\n// Ann\r\n");
  assert_holds (target, "b(Bea).");
  assert_holds (manifest, "{\n  \"format\": 1,\n  \"renamed\": {\"Ann\": \"Bea\"}\n}\n");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_stat (first, &status);
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

static void
test_kept_texts_follow (void)
{
  NornRenaming renaming = { NORN_KIND_OBJECT,
                            { "old road", "OldRoad", "old_road" },
                            { "new way", "NewWay", "new_way" } };
  g_autofree char *move = g_strdup ("[old_road] old_road(old_roads, old_road,old_road)");
  g_autofree char *clause = g_strdup ("old_road(OldRoad, x) & x != \"old road\"");

  norn_renaming_follow (&renaming, NORN_KEPT_MOVE, &move);
  g_assert_cmpstr (move, ==, "[old_road] old_road(old_roads, new_way,new_way)");
  norn_renaming_follow (&renaming, NORN_KEPT_STATEMENT, &clause);
  g_assert_cmpstr (clause, ==, "old_road(NewWay, x) & x != \"new way\"");
}

static const char *
respell (void *renaming, NornKeptText what, const char *text)
{
  static char *kept;

  g_free (kept);
  kept = g_strdup (text);
  norn_renaming_follow (renaming, what, &kept);
  return kept;
}

static void
test_a_history_follows (void)
{
  static const char *const steps[][2] = { { "good(Tea).", "good(Tea)" },
                                          { "Sell(Ore)", "Sell(RawIron)" },
                                          { "~sold(Ore).", "~sold(RawIron)" } };
  g_auto (TestSheet) sheet = test_sheet_read (
      "== a.json\n{'events': [{'name': 'Sell', 'trigger': 'player', 'params': ['x'],"
      "'when': 'good(x)', 'do': '+sold(x)'}]}\n== b.ent\ngood(‸Ore).\n");
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sheet.sources);
  g_autoptr (NornRename) rename = norn_rename_new (
      index, norn_symbol_index_at (index, sheet.file, sheet.byte), "RawIron", NULL, NULL);
  g_autoptr (GPtrArray) sources = norn_patch_apply_to_all (rename->patch, sheet.sources);
  g_autoptr (NornCompilation) before = norn_compile (sheet.sources), after = norn_compile (sources);
  g_autoptr (NornWorld) played = test_world (before, 1), replayed = NULL;
  NornWorldConfig config = norn_world_config (played);
  NornReplay *replay;

  g_assert_cmpint (test_catch_up (played, NORN_UNLIMITED), ==, NORN_OK);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      NornPlay play = { 0, { "Ore" } };

      g_assert_cmpint (i == 1 ? norn_world_play (played, &play, 0)
                              : test_play (played, steps[i][0]),
                       ==, NORN_OK);
      g_assert_cmpint (test_catch_up (played, NORN_UNLIMITED), ==, NORN_OK);
    }
  g_assert_cmpint (norn_replay_new (played, after->program, &config, &replay), ==, NORN_OK);
  norn_replay_set_respeller (replay, respell, rename->renaming);
  g_assert_cmpint (norn_replay_run (replay, G_MAXUINT32, &replayed), ==, NORN_OK);
  norn_replay_free (replay);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      NornStepInfo step = norn_world_step_info (replayed, (NornPlace){ 0, i + 1 });

      g_assert_cmpint (step.kind, ==, norn_world_step_info (played, (NornPlace){ 0, i + 1 }).kind);
      g_assert_cmpstr (step.statement, ==, steps[i][1]);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/rename/spelling", test_each_language_keeps_its_spelling);
  g_test_add_func ("/rename/escapes", test_signs_are_escaped);
  g_test_add_func ("/rename/refusals", test_refusals);
  g_test_add_func ("/rename/recorded", test_old_names_are_recorded);
  g_test_add_func ("/rename/disk", test_all_files_change_or_none);
  g_test_add_func ("/rename/follow", test_kept_texts_follow);
  g_test_add_func ("/rename/history", test_a_history_follows);
  return g_test_run ();
}
