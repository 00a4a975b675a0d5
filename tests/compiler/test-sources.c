/* Files as people really save them, and folders of them. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "compiler/project.h"
#include "support/scratch.h"
#include "support/worlds.h"

static NornCompilation *
compile_path (const char *path, GHashTable *unsaved)
{
  g_autoptr (GPtrArray) sources = norn_project_load (path, unsaved, NULL, NULL);

  return norn_compile (sources);
}

static char *
first_problem_of (const char *path)
{
  g_autoptr (NornCompilation) compilation = compile_path (path, NULL);
  const NornDiagnostic *diagnostic;
  NornPosition position;

  g_assert_cmpuint (compilation->diagnostics->len, ==, 1);
  diagnostic = &g_array_index (compilation->diagnostics, NornDiagnostic, 0);
  position = norn_source_position (norn_compilation_source (compilation, diagnostic->span.file),
                                   diagnostic->span.start);
  return g_strdup_printf ("%u:%u %s", position.line, position.column, diagnostic->message);
}

static char *
first_problem (const char *bytes, gssize length)
{
  g_autofree char *path = test_write ("my wörld/rules.json", bytes, length);

  return first_problem_of (path);
}

static void
test_marks_and_line_ends_change_nothing (void)
{
  const char *expected = "2:2 The key “x” is unknown, so it is ignored";

  test_assert_text (first_problem ("{\"events\": [], // a\n \"x\": 1}\n", -1), expected);
  test_assert_text (first_problem ("\xef\xbb\xbf{\"events\": [], // a\r\n\t\"x\": 1}", -1),
                    expected);
  test_assert_text (first_problem ("{\"events\": [], // a\r\xc2\xa0\"x\": 1}\r", -1), expected);
}

static void
test_other_encodings_are_named (void)
{
  test_assert_text (first_problem ("\xff\xfe{\0}\0", 6), "1:1 The file is in UTF-16, not UTF-8");
  test_assert_text (first_problem ("\xff\xfe\0\0{\0\0\0", 8),
                    "1:1 The file is in UTF-32, not UTF-8");
  test_assert_text (first_problem ("\0{\0}", 4), "1:1 The file is in UTF-16, not UTF-8");
  test_assert_text (first_problem ("{\n\"caf\xe9\"", -1),
                    "2:5 The file is not UTF-8 text: it has the byte 0xE9 here");
}

static void
test_a_huge_file_is_refused_unread (void)
{
  g_autofree char *path = test_write ("huge.json", "{}", -1);
  int descriptor = g_open (path, O_WRONLY, 0);

  g_assert_no_errno (ftruncate (descriptor, NORN_MAX_SOURCE_BYTES + 1));
  g_close (descriptor, NULL);
  test_assert_text (first_problem_of (path), "1:1 The file is larger than 256 MB");
}

static void
test_a_large_file_is_read_whole (void)
{
  g_autofree char *filling = g_strnfill (5000000, 'a');
  g_autofree char *text = g_strconcat ("\xef\xbb\xbf", filling, "é", NULL);
  g_autofree char *path = test_write ("large.ent", text, -1);
  g_autoptr (NornSource) source = norn_source_load (path);

  g_assert_null (norn_source_fault (source, NULL));
  g_assert_true (g_str_equal (norn_source_text (source), text + 3));
}

static void
test_positions_agree_with_counting (void)
{
  static const char *const pieces[] = { "a", " ", "é", "日", "😀", "\n", "\r\n" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (NornSource) source = NULL;
  NornPosition counted = { 1, 1, 0 };

  while (text->len < 3000)
    g_string_append (text,
                     pieces[g_rand_int (rand) % (text->len < 1500 ? 5 : G_N_ELEMENTS (pieces))]);
  bytes = g_bytes_new (text->str, text->len);
  source = norn_source_new ("test.json", bytes);

  for (const char *at = text->str; at <= text->str + text->len; at = g_utf8_next_char (at))
    {
      NornPosition position = norn_source_position (source, at - text->str);

      g_assert_cmpmem (&position, sizeof position, &counted, sizeof counted);
      g_assert_cmpuint (norn_source_byte_at_offset (source, counted.offset), ==, at - text->str);
      counted = *at == '\n'
                    ? (NornPosition){ counted.line + 1, 1, counted.offset + 1 }
                    : (NornPosition){ counted.line, counted.column + 1, counted.offset + 1 };
    }
}

static void
write_ruleset (const char *name, const char *text)
{
  g_autofree char *json = test_json (text);

  g_free (test_write (name, json, -1));
}

static void
test_a_folder_is_one_world (void)
{
  g_autofree char *folder = test_scratch_path ("p");
  g_autoptr (GFile) loop = g_file_new_build_filename (folder, "loop", NULL);
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) world = NULL;

  write_ruleset (
      "p/b.json",
      "{'stability': 0, 'events': [{'name': 'b', 'weight': 9, 'preconditions': {'t': 'x'}}]}");
  write_ruleset ("p/a/Z.JSON", "{'repeating_events': false, 'events': [{'name': 'z'}]}");
  write_ruleset ("p/start.json", "{'starting_state': {'t': 'x'}}");
  write_ruleset ("p/package.json", "{'dependencies': {'events': '1.0'}}");
  write_ruleset ("p/lang/fr.json", "{'grammar': {}}");
  write_ruleset ("p/.hidden/c.json", "{'events': 1}");
  g_assert_true (g_file_make_symbolic_link (loop, ".", NULL, NULL));

  compilation = test_load (folder);
  g_assert_cmpuint (compilation->sources->len, ==, 4);
  g_assert_cmpuint (norn_program_count_languages (compilation->program), ==, 2);
  g_assert_cmpuint (compilation->warnings, ==, 0);
  g_assert_cmpstr (norn_program_event_name (compilation->program, 0), ==, "z");
  world = test_world (compilation, 1);
  g_assert_cmpfloat (norn_world_probability (world, NORN_MAIN, 1), ==, 0.5);
  test_force (world, "z");
  test_force (world, "b");
  g_assert_false (norn_world_is_eligible (world, NORN_MAIN, 0));
  g_assert_true (norn_world_is_eligible (world, NORN_MAIN, 1));
}

static void
test_a_broken_ruleset_stays_in_its_folder (void)
{
  static const char *const broken[] = { "/* {'events': []}", "{'events: []}", "{'events' []}",
                                        "{'Events': []}" };
  g_autofree char *folder = test_scratch_path ("p");

  write_ruleset ("p/a.json", "{'events': []}");
  for (guint i = 0; i < G_N_ELEMENTS (broken); i++)
    {
      g_autoptr (NornCompilation) compilation = NULL;

      write_ruleset ("p/b.json", broken[i]);
      compilation = compile_path (folder, NULL);
      g_assert_cmpuint (compilation->errors, >, 0);
    }
}

static void
test_unsaved_text_stands_in_for_the_file (void)
{
  const char *text = "{\"events\": [{\"name\": \"typed\"}]}";
  g_autofree char *path = test_write ("p/a.json", "{}", -1), *folder = test_scratch_path ("p");
  g_autoptr (GHashTable) unsaved = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (NornCompilation) compilation = NULL;

  g_hash_table_insert (unsaved, path, bytes);
  compilation = compile_path (folder, unsaved);
  g_assert_cmpuint (norn_program_find_event (compilation->program, "typed"), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sources/marks-and-line-ends-change-nothing",
                   test_marks_and_line_ends_change_nothing);
  g_test_add_func ("/sources/other-encodings-are-named", test_other_encodings_are_named);
  g_test_add_func ("/sources/a-huge-file-is-refused-unread", test_a_huge_file_is_refused_unread);
  g_test_add_func ("/sources/a-large-file-is-read-whole", test_a_large_file_is_read_whole);
  g_test_add_func ("/sources/positions-agree-with-counting", test_positions_agree_with_counting);
  g_test_add_func ("/sources/a-broken-ruleset-stays-in-its-folder",
                   test_a_broken_ruleset_stays_in_its_folder);
  g_test_add_func ("/sources/a-folder-is-one-world", test_a_folder_is_one_world);
  g_test_add_func ("/sources/unsaved-text-stands-in-for-the-file",
                   test_unsaved_text_stands_in_for_the_file);
  return g_test_run ();
}
