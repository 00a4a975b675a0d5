/* An export is written whole or not at all, and never among the project's sources. */
#define _POSIX_C_SOURCE 200809L

#include <glib/gstdio.h>
#include <unistd.h>

#include "compiler/export/destination.h"
#include "compiler/project.h"
#include "support/scratch.h"

#define EVENTS "{\"events\": []}"

/* `paths` end with NULL. Without any, it is one file. */
static gboolean
write_to (const char *project, const char *destination, const char *const *paths, GError **error)
{
  g_autofree char *root = test_scratch_path (project), *out = test_scratch_path (destination);
  g_autoptr (GPtrArray) sources = norn_project_load (root, NULL, NULL, NULL);
  g_autoptr (NornOutput) output = norn_output_new ();

  if (paths == NULL)
    norn_output_add_text (output, NULL, g_string_new (EVENTS));
  for (; paths != NULL && *paths != NULL; paths++)
    norn_output_add_text (output, *paths, g_string_new (EVENTS));
  return norn_output_write (output, out, root, sources, error);
}

static void
assert_holds (const char *name, const char *expected)
{
  g_autofree char *path = test_scratch_path (name), *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  g_assert_cmpstr (text, ==, expected);
}

static guint
count_entries (const char *name)
{
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GDir) listing = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (listing) != NULL)
    count++;
  return count;
}

static void
make_link (const char *name, const char *target)
{
  g_autofree char *path = test_scratch_path (name);

  g_assert_no_errno (symlink (target, path));
}

static void
test_a_folder_is_written_whole_or_not_at_all (void)
{
  g_autoptr (GError) error = NULL;

  g_free (test_write ("game/a.json", EVENTS, -1));
  g_free (test_write ("out/first", "old", -1));
  g_free (test_write ("out/mine/notes", "mine", -1));
  g_assert_false (
      write_to ("game", "out", (const char *[]){ "first", "a/b/c", "mine", NULL }, &error));
  g_assert_error (error, NORN_EXPORT_ERROR, NORN_EXPORT_ERROR_FAILED);
  g_assert_false (write_to ("game", "out", (const char *[]){ "first", "../up", NULL }, NULL));
  assert_holds ("out/first", "old");
  assert_holds ("up", NULL);
  g_assert_cmpuint (count_entries ("out"), ==, 2);

  g_assert_true (write_to ("game", "out", (const char *[]){ "first", "a/b/c", NULL }, NULL));
  assert_holds ("out/first", EVENTS);
  assert_holds ("out/a/b/c", EVENTS);
  assert_holds ("out/mine/notes", "mine");
  g_assert_cmpuint (count_entries ("out"), ==, 3);
}

static void
test_a_source_is_never_replaced (void)
{
  const char *const places[] = { "a.ent", "./a.ent", "link", "here/a.ent" };

  g_free (test_write ("a.ent", "a(B).", -1));
  make_link ("link", "a.ent");
  make_link ("here", ".");
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (write_to ("a.ent", places[i], NULL, &error));
      g_assert_error (error, NORN_EXPORT_ERROR, NORN_EXPORT_ERROR_PLACE);
    }
  assert_holds ("a.ent", "a(B).");
}

static guint
count_sources (const char *project)
{
  g_autofree char *root = test_scratch_path (project);
  g_autoptr (GPtrArray) sources = norn_project_load (root, NULL, NULL, NULL);

  return sources->len;
}

/* Against the loader itself: a place is refused just where a file would join the project. */
static void
test_an_export_never_becomes_a_source (void)
{
  const char *const projects[] = { "plain", "listed", "listed/norn.json", "plain/a.json" };
  const char *const folders[] = { "plain",        "plain/x/y",       "plain/.out", "plain/lang",
                                  "plain/lang/x", "plain/histories", "listed",     "listed/rules/x",
                                  "listed/out",   "common",          "loaded",     "door",
                                  "elsewhere" };
  const char *const names[] = { "o.json", "o.ENT", "o.quest", "o.md", "o.svg", "o.history.json" };
  guint refused = 0;

  g_free (test_write ("plain/a.json", EVENTS, -1));
  g_free (test_write ("plain/b.ent", "load(\"../loaded\").", -1));
  g_free (test_write ("loaded/c.ent", "a(B).", -1));
  g_free (test_write ("listed/norn.json", "{\"sources\": [\"rules\", \"../common/*.json\"]}", -1));
  g_free (test_write ("listed/rules/a.ent", "a(B).", -1));
  g_free (test_write ("common/a.json", EVENTS, -1));
  make_link ("door", "plain");
  for (guint p = 0; p < G_N_ELEMENTS (projects); p++)
    for (guint i = 0; i < G_N_ELEMENTS (folders) * G_N_ELEMENTS (names); i++)
      {
        g_autofree char *place = g_build_filename (folders[i / G_N_ELEMENTS (names)],
                                                   names[i % G_N_ELEMENTS (names)], NULL);
        guint before = count_sources (projects[p]);
        gboolean is_written = write_to (projects[p], place, NULL, NULL);
        g_autofree char *path = test_write (place, EVENTS, -1);

        if (is_written != (count_sources (projects[p]) == before))
          g_error ("%s is wrongly judged for %s", place, projects[p]);
        refused += !is_written;
        g_unlink (path);
      }
  g_assert_cmpuint (refused, >, 20);
}

static void
test_names_are_safe_and_differ (void)
{
  const char *const cases[][2] = {
    { "Save", "Save" }, { "SAVE", "SAVE-2" },  { "..", "__" },        { "../a\\b", "_._a_b" },
    { "", "_" },        { "nul.x", "_nul.x" }, { "a:b\n ", "a_b__" }, { "Київ", "Київ" },
  };
  g_autoptr (NornOutput) output = norn_output_new ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = norn_output_make_name (output, cases[i][0]);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/destination/whole", test_a_folder_is_written_whole_or_not_at_all);
  g_test_add_func ("/destination/never-replaces", test_a_source_is_never_replaced);
  g_test_add_func ("/destination/never-joins", test_an_export_never_becomes_a_source);
  g_test_add_func ("/destination/names", test_names_are_safe_and_differ);
  return g_test_run ();
}
