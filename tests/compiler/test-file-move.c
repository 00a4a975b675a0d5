/* Whatever names a file still leads to it after a move. */
#include <glib/gstdio.h>

#include "compiler/edits/file-move.h"
#include "compiler/edits/files.h"
#include "compiler/project.h"
#include "support/scratch.h"

static void
write_file (const char *name, const char *text)
{
  g_autofree char *path = g_build_filename ("game", name, NULL);

  g_free (test_write (path, text, -1));
}

static void
move (const char *name, const char *new_name)
{
  g_autofree char *root = test_scratch_path ("game");
  g_autofree char *from = g_build_filename (root, name, NULL);
  g_autofree char *to = g_build_filename (root, new_name, NULL), *folder = g_path_get_dirname (to);
  g_autoptr (GPtrArray) before = norn_project_load (root, NULL, NULL, NULL), after = NULL;
  g_autoptr (NornPatch) patch = norn_patch_for_move (before, from, to);

  g_mkdir_with_parents (folder, 0777);
  g_assert_cmpint (g_rename (from, to), ==, 0);
  g_assert_true (norn_patch_write (patch, root, NULL));
  after = norn_project_load (root, NULL, NULL, NULL);
  g_assert_cmpuint (after->len, ==, before->len);
}

static void
assert_holds (const char *name, const char *expected)
{
  g_autofree char *root = test_scratch_path ("game"), *path = g_build_filename (root, name, NULL);
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_loads_and_sources_follow (void)
{
  write_file ("norn.json", "{\"name\": \"a.ent\", \"sources\": [\"./a.ent\", \"*.md\"]}");
  write_file ("a.ent", "load(\"./b.ent\"). // b.ent\r\nload(\"more\").");
  write_file ("b.ent", "b(\"b.ent\").");
  write_file ("more/c.ent", "load(\"../b.ent\").");
  write_file ("d.md", "load(\"b.ent\").\n```entish\nload(\"b.ent\").\n```\n");

  move ("b.ent", "más/b 2.ent");
  assert_holds ("a.ent", "load(\"más/b 2.ent\"). // b.ent\r\nload(\"more\").");
  assert_holds ("más/b 2.ent", "b(\"b.ent\").");
  assert_holds ("more/c.ent", "load(\"../más/b 2.ent\").");
  assert_holds ("d.md", "load(\"b.ent\").\n```entish\nload(\"más/b 2.ent\").\n```\n");

  move ("a.ent", "more/a.ent");
  assert_holds ("more/a.ent", "load(\"../más/b 2.ent\"). // b.ent\r\nload(\".\").");
  assert_holds ("norn.json", "{\"name\": \"a.ent\", \"sources\": [\"more/a.ent\", \"*.md\"]}");
}

static void
test_scripts_follow (void)
{
  write_file ("a.qsf", "worlds:\n  w\nprojects:\n  [w] a.quest # a.quest\ndebug:\n  in/b.qsf\n");
  write_file ("in/b.qsf", "projects:\n  [w] b.quest\n");
  write_file ("a.quest", "type A\n");
  write_file ("b.quest", "type B\n");

  move ("a.quest", "c.quest");
  move ("b.quest", "d.quest");
  move ("a.qsf", "in/a.qsf");
  assert_holds ("in/a.qsf",
                "worlds:\n  w\nprojects:\n  [w] ../c.quest # a.quest\ndebug:\n  b.qsf\n");
  assert_holds ("in/b.qsf", "projects:\n  [w] ../d.quest\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/file-move/loads-and-sources", test_loads_and_sources_follow);
  g_test_add_func ("/file-move/scripts", test_scripts_follow);
  return g_test_run ();
}
