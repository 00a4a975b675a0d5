#include "compiler/export/bundle.h"

#include <glib/gi18n-lib.h>

#include "compiler/export/bundle-write.h"
#include "compiler/export/destination.h"
#include "compiler/language.h"

/* NULL if it is refused. */
static NornProgram *
load (GBytes *bytes, NornFlaw *out_flaw)
{
  NornProgram *program;
  NornStatus status = norn_program_load (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                         NULL, &program, out_flaw);

  norn_need_memory (status != NORN_NO_MEMORY);
  return program;
}

/* It is loaded once, so that a player is never the first to find out. */
GBytes *
norn_bundle_make (const NornCompilation *compilation, GError **error)
{
  g_autoptr (GBytes) bytes = norn_bundle_write (compilation);
  NornProgram *program = load (bytes, NULL);

  if (program == NULL)
    {
      g_set_error_literal (error, NORN_EXPORT_ERROR, NORN_EXPORT_ERROR_FAILED,
                           _ ("Norn made a bundle that it cannot load. The fault is Norn’s, so "
                              "please report it, with the project."));
      return NULL;
    }
  norn_program_free (program);
  return g_steal_pointer (&bytes);
}

gboolean
norn_export_bundle (const NornExportRequest *request, NornOutput *output, GError **error)
{
  GBytes *bytes = norn_bundle_make (request->compilation, error);

  if (bytes != NULL)
    norn_output_add (output, NULL, bytes);
  return bytes != NULL;
}

gboolean
norn_is_bundle (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, NORN_BUNDLE_SUFFIX) && !g_file_test (path, G_FILE_TEST_IS_DIR);
}

NornCompilation *
norn_bundle_open (GBytes *bytes, const char *name, GError **error)
{
  NornFlaw flaw;
  NornProgram *program = load (bytes, &flaw);
  char reason[512];

  if (program != NULL)
    return norn_compilation_adopt (program);
  norn_write_flaw (flaw, norn_translate, reason, sizeof reason);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("“%s” cannot be opened. %s."), name,
               reason);
  return NULL;
}
