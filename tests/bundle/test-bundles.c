/* A bundle means what its sources do, and depends on nothing else. The tests of random programs
 * check their bundles too. */
#include <locale.h>
#include <string.h>

#include "compiler/export/bundle.h"
#include "compiler/project.h"
#include "runtime/bundle/layout.h"
#include "support/bundles.h"
#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/tour.h"

/* It uses every section. Its bundle was written by the first release, and is never made anew. */
#define FERRY "tests/bundle/format-1"

static NornCompilation *
compile (const char *path)
{
  return test_load (g_test_get_filename (G_TEST_DIST, path, NULL));
}

static GBytes *
read_stored (void)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, FERRY ".bundle", NULL));

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
test_plays_as_its_sources (gconstpointer path)
{
  g_autoptr (NornCompilation) compilation = compile (path);

  for (guint32 seed = 1; seed <= 3; seed++)
    test_assert_bundles (compilation, seed, 100);
}

/* Else the test above could pass on tours that see nothing. */
static void
test_tour_sees_every_language (void)
{
  g_autoptr (NornCompilation) compilation = compile (FERRY);
  g_autofree char *tour = test_tour (compilation->program, 1, 100);
  const char *sights[] = { "Aro grew to", "ma już", "Row(quay, ford)", "Await(Rich())",
                           "Gift(",       "Pay(",   "Fish Given",      "grew(Bel)" };

  for (guint i = 0; i < G_N_ELEMENTS (sights); i++)
    if (strstr (tour, sights[i]) == NULL)
      g_test_fail_printf ("It never saw %s", sights[i]);
}

static void
test_format_1_still_plays (void)
{
  g_autoptr (GBytes) bytes = read_stored ();
  g_autoptr (NornCompilation) stored = norn_bundle_open (bytes, "stored", NULL);
  g_autoptr (NornCompilation) fresh = compile (FERRY);
  const NornProgram *program = stored->program;
  g_autofree char *expected = test_tour (fresh->program, 5, 100);
  guint64 seed = 0;

  g_assert_cmpstr (norn_program_name (program), ==, "The Ferry");
  g_assert_true (norn_program_seed (program, &seed));
  g_assert_cmpuint (seed, ==, 11);
  g_assert_cmpstr (norn_program_follow_name (program, "Tempest", 0), ==, "Storm");
  g_assert_cmpstr (norn_program_language_code (program, 1), ==, "pl");
  g_assert_true (norn_program_language_is_model_made (program, 1));
  g_assert_cmpstr (norn_program_file_name (program, 0), ==, "river.ent");
  test_assert_text (test_tour (program, 5, 100), expected);
}

static void
test_format_1_has_every_section (void)
{
  g_autoptr (GBytes) bytes = read_stored ();
  NornDecoder decoder;

  g_assert_cmpint (norn_decoder_begin (&decoder, &NORN_BUNDLE_FORMAT,
                                       g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                       NULL),
                   ==, NORN_OK);
  g_assert_cmpuint (decoder.version, ==, 1);
  for (NornSectionName name = 0; name < NORN_N_COUNTS; name++)
    if (norn_decode_number (&decoder) == 0)
      g_test_fail_printf ("Section %d is empty", name);
}

/* As another system would save it, somewhere else. */
static char *
copy_with_crlf (const NornCompilation *compilation, const char *root)
{
  const char *folder = "Zoë’s games/copy";

  for (guint i = compilation->sources->len; i-- > 0;)
    {
      const NornSource *source = norn_compilation_source (compilation, i);
      g_autofree char *name =
          g_build_filename (folder, norn_source_path (source) + strlen (root), NULL);
      g_autoptr (GString) text = g_string_new (norn_source_text (source));

      g_string_replace (text, "\n", "\r\n", 0);
      g_free (test_write (name, g_string_prepend (text, "\xef\xbb\xbf")->str, -1));
    }
  return test_scratch_path (folder);
}

static void
test_same_bytes_anywhere (gconstpointer path)
{
  g_autoptr (NornCompilation) here = compile (path), there = NULL;
  g_autoptr (GBytes) expected = test_bundle (here), actual = NULL;
  g_autofree char *copy = copy_with_crlf (here, g_test_get_filename (G_TEST_DIST, path, NULL));

  g_assert_nonnull (setlocale (LC_ALL, test_make_comma_locale ()));
  there = test_load (copy);
  actual = test_bundle (there);
  setlocale (LC_ALL, "C.UTF-8");
  g_assert_true (g_bytes_equal (actual, expected));
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (GBytes) bytes = read_stored ();
  NornStatus status = NORN_NO_MEMORY;

  for (guint failing = 1; status != NORN_OK; failing++)
    {
      TestHeap heap = { .failing_request = failing };
      NornAllocator allocator = test_heap_allocator (&heap);
      NornProgram *program;
      NornFlaw flaw;

      status = norn_program_load (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                  &allocator, &program, &flaw);
      g_assert_cmpint (status, ==, heap.requests >= failing ? NORN_NO_MEMORY : NORN_OK);
      g_assert_cmpint (flaw.kind, ==, NORN_FLAW_NONE);
      g_assert_true ((program != NULL) == (status == NORN_OK));
      norn_program_free (program);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

static char *
repeat (const char *text, guint times)
{
  GString *all = g_string_new (NULL);

  while (times-- > 0)
    g_string_append (all, text);
  return g_string_free (all, FALSE);
}

/* The loader's limits must never be below the compiler's. A shape is a file, and its start,
 * opening, middle, closing and end. It is tried with as many openings and closings as compile. */
static void
test_deepest_sources_load (void)
{
  static const char *const shapes[][6] = {
    { "a.ent", "n(1). m(x) :- n(y) & x = ", "1 + 2 * Abs(", "y", ")", "." },
    { "a.ent", "n(1). m(y) :- n(y) & ", "(y = 2 | y > 0 & ~", "n(y)", ")", "." },
    { "a.ent", "n(1). m(y) :- n(y) & ", "(n(2) | n(3) ^ n(y) & ~", "n(y)", ")", "." },
    { "a.ent", "n(1). m(x) :- n(y) & x = ", "-", "y", "", "." },
    { "a.ent", "n(1). m(y) :- n(y) & ", "Pr(y < 2 | y = 1 ^ y = 3 & 0 < 1 + 2 * ", "1d2", ")",
      " > 0." },
    { "a.ent", "n(1). m(y) :- n(y)", " & y > 0", "", "", "." },
    { "a.ent", "n(1", ", 2", ").", "", "" },
    { "a.ent", "n(", "1d2 * (", "1d2", ")", ")." },
    { "a.ent", "n(1d2", " * 1d2", "", "", ")." },
    { "a.json", "{\"grammar\": {\"origin\": \"", "[a:", "b", "]", "\"}}" },
    { "a.json", "{\"grammar\": {\"origin\": \"", "#[a:", "b", "]a#", "\"}}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      const char *const *shape = shapes[i];
      g_autoptr (NornCompilation) deepest = NULL;

      for (guint depth = 0, stride = 1024; stride > 0; stride /= 2)
        {
          g_autofree char *open = repeat (shape[2], depth + stride);
          g_autofree char *close = repeat (shape[4], depth + stride);
          g_autofree char *text = g_strconcat (shape[1], open, shape[3], close, shape[5], NULL);
          g_autoptr (NornCompilation) compilation = norn_compile_text (shape[0], text);

          if (compilation->errors > 0)
            continue;
          depth += stride;
          g_clear_pointer (&deepest, norn_compilation_unref);
          deepest = g_steal_pointer (&compilation);
        }
      g_test_message ("%s", shape[2]);
      g_assert_nonnull (deepest);
      test_assert_bundles (deepest, 1, 1);
    }
}

int
main (int argc, char **argv)
{
  static const char *const projects[] = {
    FERRY,
    "data/examples/old-news",
    "data/examples/piano",
    "quests/lighthouse.quest",
    "quests/wedding-cake",
    "rulesets/lamplighters.md",
    "rulesets/saltmarsh.json",
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (projects); i++)
    {
      g_autofree char *name = g_strconcat ("/bundles/plays-as", strrchr (projects[i], '/'), NULL);

      g_test_add_data_func (name, projects[i], test_plays_as_its_sources);
    }
  g_test_add_func ("/bundles/tour-sees-every-language", test_tour_sees_every_language);
  g_test_add_func ("/bundles/format-1/still-plays", test_format_1_still_plays);
  g_test_add_func ("/bundles/format-1/has-every-section", test_format_1_has_every_section);
  g_test_add_data_func ("/bundles/same-bytes/ferry", FERRY, test_same_bytes_anywhere);
  g_test_add_data_func ("/bundles/same-bytes/old-news", "data/examples/old-news",
                        test_same_bytes_anywhere);
  g_test_add_func ("/bundles/any-allocation-may-fail", test_any_allocation_may_fail);
  g_test_add_func ("/bundles/deepest-sources-load", test_deepest_sources_load);
  return g_test_run ();
}
