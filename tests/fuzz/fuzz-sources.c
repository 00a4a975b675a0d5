/* Puts the input in place of one file of a project: $NORN_FUZZ_FILE, of $NORN_FUZZ_PROJECT. It is
 * compiled and indexed and, if it is accepted, run. No file that the input names is opened. */
#include "analysis/pins/check.h"
#include "compiler/project.h"
#include "compiler/symbols/index.h"
#include "fuzz/exercise.h"
#include "fuzz/fuzz.h"

static GPtrArray *
substitute (const uint8_t *data, size_t size)
{
  static GPtrArray *originals;
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  guint replaced = 0;

  if (originals == NULL)
    originals = norn_project_load (g_getenv ("NORN_FUZZ_PROJECT"), NULL, NULL, NULL);
  for (guint i = 0; i < originals->len; i++)
    {
      const NornSource *original = g_ptr_array_index (originals, i);
      const char *path = norn_source_path (original);
      gboolean is_replaced = g_str_has_suffix (path, g_getenv ("NORN_FUZZ_FILE"));
      g_autoptr (GBytes) bytes = is_replaced ? g_bytes_new_static (data, size)
                                             : g_bytes_new_static (norn_source_text (original),
                                                                   norn_source_length (original));
      NornSource *source = norn_source_new (path, bytes);

      if (norn_source_is_translation (original))
        norn_source_mark_translation (source);
      g_ptr_array_add (sources, source);
      replaced += is_replaced;
    }
  g_assert_cmpuint (replaced, ==, 1);
  return sources;
}

static void
check_diagnostics (const NornCompilation *compilation)
{
  g_assert_cmpint (compilation->program == NULL, ==, compilation->errors > 0);
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (compilation->diagnostics, NornDiagnostic, i);
      const NornSource *source = norn_compilation_source (compilation, problem->span.file);

      g_assert_true (g_utf8_validate (problem->message, -1, NULL));
      g_assert_cmpuint (problem->span.start, <=, problem->span.end);
      g_assert_cmpuint (problem->span.end, <=, norn_source_length (source));
    }
}

static void
check_pins (const NornCompilation *compilation)
{
  NornDiagnostics problems;

  norn_diagnostics_init (&problems);
  g_ptr_array_unref (norn_check_pins (compilation, &problems, NULL));
  norn_diagnostics_clear (&problems);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GPtrArray) sources = substitute (data, size);
  g_autoptr (NornCompilation) compilation = norn_compile (sources);

  check_diagnostics (compilation);
  norn_symbol_index_unref (norn_symbol_index_new (sources));
  if (compilation->program == NULL)
    return 0;
  if (norn_is_history (g_getenv ("NORN_FUZZ_FILE")))
    check_pins (compilation);
  else
    fuzz_exercise (compilation);
  return 0;
}
