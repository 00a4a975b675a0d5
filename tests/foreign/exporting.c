#include "exporting.h"

#include "analysis/export/formats.h"
#include "support/scratch.h"

NornOutput *
test_export_world (const char *format, NornCompilation *compilation, NornWorld *world)
{
  g_autoptr (GError) error = NULL;
  NornOutput *output = norn_export_make (
      norn_export_find_format (format), &(NornExportRequest){ compilation, world, "test" }, &error);

  g_assert_no_error (error);
  return output;
}

NornOutput *
test_export (const char *format, NornCompilation *compilation)
{
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  return test_export_world (format, compilation, world);
}

char *
test_output_text (const NornOutput *output, const char *path)
{
  for (guint i = 0; i < output->refusals.list->len; i++)
    if (g_array_index (output->refusals.list, NornDiagnostic, i).severity == NORN_SEVERITY_ERROR)
      g_error ("%s", g_array_index (output->refusals.list, NornDiagnostic, i).message);
  for (guint i = 0; i < output->files->len; i++)
    {
      const NornOutputFile *file = &g_array_index (output->files, NornOutputFile, i);

      if (g_strcmp0 (file->path, path) == 0)
        return g_strndup (g_bytes_get_data (file->bytes, NULL), g_bytes_get_size (file->bytes));
    }
  g_error ("There is no file %s", path);
}

char *
test_export_text (const char *format, NornCompilation *compilation)
{
  g_autoptr (NornOutput) output = test_export (format, compilation);

  return test_output_text (output, NULL);
}

char *
test_refusals (const char *format, NornCompilation *compilation)
{
  g_autoptr (NornOutput) output = test_export (format, compilation);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < output->refusals.list->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (output->refusals.list, NornDiagnostic, i);
      NornSpan span = problem->span;

      g_assert_nonnull (problem->repair);
      g_string_append_printf (
          text, "%s: %s [%.*s]\n", problem->severity == NORN_SEVERITY_ERROR ? "error" : "warning",
          problem->message, (int) (span.end - span.start),
          norn_source_text (norn_compilation_source (compilation, span.file)) + span.start);
    }
  norn_compilation_unref (compilation);
  return g_string_free (text, FALSE);
}

NornCompilation *
test_load_sample (const char *name)
{
  g_autofree char *path = g_str_has_prefix (name, "corpus/")
                              ? test_shared_path (name)
                              : g_test_build_filename (G_TEST_DIST, name, NULL);

  return path != NULL ? test_load (path) : NULL;
}
