/* Naming, making and searching a project's files, below the widgets. */
#include <glib/gstdio.h>
#include <string.h>

#include "app/model/project-files.h"
#include "app/model/session.h"
#include "app/model/text-search.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/worlds.h"

/* The path within the folder, or the complaint. */
static char *
locate (const char *folder, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = norn_locate_new_file (folder, name, NORN_LANGUAGE_ENTISH, &error);

  return g_strdup (path != NULL ? path + strlen (folder) + 1 : error->message);
}

static void
test_a_new_name_stays_in_the_folder_and_clashes_with_nothing (void)
{
  static const char *const cases[][2] = {
    { " weather ", "weather.ent" },
    { "v1.2", "v1.2.ent" },
    { "町/market day.quest", "町/market day.quest" },
    { "town\\market", "town/market.ent" },
    { "", "Give the file a name." },
    { "town/", "Give the file a name." },
    { "old", "There is a file of that name already." },
    { "old.ent/new", "A file has the name of one of those folders." },
    { "../new", "The file must be within the project’s folder." },
    { "/new", "The file must be within the project’s folder." },
    { ".new", "A name that begins with a period would hide the file." },
  };
  g_autofree char *old = test_write ("names/old.ent", "", -1), *folder = g_path_get_dirname (old);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (locate (folder, cases[i][0]), cases[i][1]);
}

static void
test_new_files_compile_together_and_overwrite_nothing (void)
{
  static const char *const names[] = { "norn.json", "a.json",  "b/b.json",      "a.ent",
                                       "a.md",      "a.quest", "b/2 días.quest" };
  g_autofree char *folder = test_scratch_path ("a \"new\" one");
  g_autoptr (NornCompilation) compilation = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);

      g_assert_true (norn_make_source_file (path, NULL));
      g_assert_false (norn_make_source_file (path, NULL));
    }
  compilation = test_load (folder);
  g_assert_cmpuint (compilation->sources->len, >=, G_N_ELEMENTS (names) - 1);
  test_assert_text (norn_compilation_summarize (compilation), "No problems");
}

static GHashTable *
get_unsaved (gpointer texts)
{
  GHashTable *copy = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer path, text;

  for (g_hash_table_iter_init (&iter, texts); g_hash_table_iter_next (&iter, &path, &text);)
    g_hash_table_insert (copy, path, text);
  return copy;
}

static void
test_other_json_is_listed_but_not_read_even_when_open (void)
{
  g_autofree char *other = test_write ("mixed/zoo.json", "{\"zebras\": 3}", -1);
  g_autofree char *rules = test_write ("mixed/a/rules.ent", "a(B).", -1);
  g_autofree char *folder = g_path_get_dirname (other);
  g_autoptr (GHashTable) texts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GBytes) zoo = g_bytes_new_static ("{\"zebras\": 4}", 13);
  g_autoptr (GBytes) edited = g_bytes_new_static ("a(C).", 5);
  g_autoptr (NornSession) session = norn_session_new (folder, get_unsaved, texts);
  GPtrArray *sources;

  test_wait_for (norn_session_get_files (session)->len == 2);
  g_assert_cmpstr (g_ptr_array_index (norn_session_get_files (session), 0), ==, other);
  sources = norn_session_get_compilation (session)->sources;
  g_hash_table_insert (texts, other, zoo);
  g_hash_table_insert (texts, rules, edited);
  norn_session_refresh (session);
  test_wait_for (norn_session_get_compilation (session)->sources != sources);
  g_assert_false (norn_session_reads (session, other));
  g_assert_true (norn_session_reads (session, rules));
  g_object_run_dispose (G_OBJECT (session));
}

/* Each match as "line:start-end:excerpt", with brackets around its mark. */
static char *
search (const char *path, GHashTable *unsaved, const char *text)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_autoptr (GArray) matches = NULL;
  GString *found = g_string_new (NULL);

  g_ptr_array_add (paths, (gpointer) path);
  matches = norn_search_files (paths, unsaved, text, NULL);
  for (guint i = 0; i < matches->len; i++)
    {
      const NornMatch *match = &g_array_index (matches, NornMatch, i);
      g_autoptr (GString) excerpt = g_string_new (match->excerpt);

      g_string_insert_c (g_string_insert_c (excerpt, match->mark_end, ']'), match->mark_start, '[');
      g_string_append_printf (found, "%s%u:%u-%u:%s", i > 0 ? " | " : "", match->line, match->start,
                              match->end, excerpt->str);
    }
  return g_string_free (found, FALSE);
}

static void
test_a_search_ignores_case_in_any_script (void)
{
  static const char *const cases[][2] = {
    { "ШТОРМ", "1:0-5:[Шторм] aaa" },
    { "aa", "1:6-8:Шторм [aa]a" },
    { "STRASSE", "2:13-19:[Straße] οδος" },
    { "ΟΔΟΣ", "2:20-24:Straße [οδος]" },
    { "CAFÉ", "4:28-33:[cafe\xcc\x81]" },
    { "cafe", "" },
    { "", "" },
  };
  g_autofree char *path =
      test_write ("search.ent", "\xef\xbb\xbfШторм aaa\r\n  Straße οδος\r\n\r\ncafe\xcc\x81", -1);
  g_autoptr (GHashTable) unsaved = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GBytes) text = g_bytes_new_static ("a line that goes on until aa", 28);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (search (path, unsaved, cases[i][0]), cases[i][1]);
  g_hash_table_insert (unsaved, path, text);
  test_assert_text (search (path, unsaved, "AA"), "1:26-28:…line that goes on until [aa]");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/project-files/a-new-name-stays-in-the-folder-and-clashes-with-nothing",
                   test_a_new_name_stays_in_the_folder_and_clashes_with_nothing);
  g_test_add_func ("/project-files/new-files-compile-together-and-overwrite-nothing",
                   test_new_files_compile_together_and_overwrite_nothing);
  g_test_add_func ("/project-files/other-json-is-listed-but-not-read-even-when-open",
                   test_other_json_is_listed_but_not_read_even_when_open);
  g_test_add_func ("/project-files/a-search-ignores-case-in-any-script",
                   test_a_search_ignores_case_in_any_script);
  return g_test_run ();
}
