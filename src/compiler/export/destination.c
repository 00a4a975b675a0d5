/* Each file is first a hidden draft beside its target. Whatever can be foreseen to fail does so
 * before the first draft takes its name. */
#define _XOPEN_SOURCE 700

#include "compiler/export/destination.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "compiler/edits/files.h"
#include "compiler/project.h"

G_DEFINE_QUARK (norn_export_error, norn_export_error)

static gboolean
fail (GError **error, NornExportError code, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, NORN_EXPORT_ERROR, code, _ ("“%s” cannot be written. %s"), name, cause);
  return FALSE;
}

static gboolean
fail_with_errno (GError **error, const char *path)
{
  g_autofree char *cause = g_strconcat (g_strerror (errno), ".", NULL);

  return fail (error, NORN_EXPORT_ERROR_FAILED, path, cause);
}

static gboolean
is_same_time (struct timespec a, struct timespec b)
{
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* The document portal may give one file several inodes, but leaves it its times. */
static gboolean
is_same_file (const GStatBuf *a, const GStatBuf *b)
{
  return (a->st_dev == b->st_dev && a->st_ino == b->st_ino)
         || (a->st_size == b->st_size && is_same_time (a->st_mtim, b->st_mtim)
             && is_same_time (a->st_ctim, b->st_ctim));
}

static gboolean
is_source (const char *path, const GPtrArray *sources)
{
  GStatBuf status, other;

  if (g_stat (path, &status) != 0)
    return FALSE;
  for (guint i = 0; i < sources->len; i++)
    if (g_stat (norn_source_path (g_ptr_array_index (sources, i)), &other) == 0
        && is_same_file (&status, &other))
      return TRUE;
  return FALSE;
}

static gboolean
check_place (const char *path, GBytes *bytes, const char *project, const GPtrArray *sources,
             GError **error)
{
  if (is_source (path, sources))
    return fail (error, NORN_EXPORT_ERROR_PLACE, path,
                 _ ("It is a source of this project. Choose another place."));
  if (norn_project_would_read (project, sources, path, bytes))
    return fail (error, NORN_EXPORT_ERROR_PLACE, path,
                 _ ("The project would read it as one of its own sources. Choose a place "
                    "outside the project."));
  return TRUE;
}

/* Each that is new is added to `made`, after its parent. */
static gboolean
make_folders (const char *folder, GPtrArray *made, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (folder);

  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (g_file_test (folder, G_FILE_TEST_EXISTS))
    return fail (error, NORN_EXPORT_ERROR_FAILED, folder, _ ("It is a file, and not a folder."));
  if (!g_str_equal (parent, folder) && !make_folders (parent, made, error))
    return FALSE;
  if (g_mkdir (folder, 0777) == 0)
    g_ptr_array_add (made, g_strdup (folder));
  else if (errno != EEXIST)
    return fail_with_errno (error, folder);
  return TRUE;
}

static gboolean
write_draft (const char *target, GBytes *bytes, GPtrArray *made, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (target), *id = g_uuid_string_random ();
  g_autofree char *draft = g_strconcat (folder, G_DIR_SEPARATOR_S ".", id, NULL), *failure = NULL;
  g_autoptr (GString) contents =
      g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  GStatBuf status;
  gboolean exists = g_stat (target, &status) == 0;

  if (exists && S_ISDIR (status.st_mode))
    return fail (error, NORN_EXPORT_ERROR_FAILED, target, _ ("It is a folder, and not a file."));
  if (exists && norn_explain_unwritable (target, &status) != NULL)
    return fail (error, NORN_EXPORT_ERROR_FAILED, target,
                 norn_explain_unwritable (target, &status));
  if (!make_folders (folder, made, error))
    return FALSE;
  if ((failure = norn_write_file (draft, contents, exists ? &status : NULL)) != NULL)
    return fail (error, NORN_EXPORT_ERROR_FAILED, target, failure);
  g_ptr_array_add (made, g_steal_pointer (&draft));
  return TRUE;
}

static gboolean
write_files (const NornOutput *output, const GPtrArray *targets, GPtrArray *made, GError **error)
{
  g_autoptr (GPtrArray) drafts = g_ptr_array_new ();

  for (guint i = 0; i < targets->len; i++)
    {
      if (!write_draft (targets->pdata[i], g_array_index (output->files, NornOutputFile, i).bytes,
                        made, error))
        return FALSE;
      g_ptr_array_add (drafts, made->pdata[made->len - 1]);
    }
  for (guint i = 0; i < targets->len; i++)
    if (g_rename (drafts->pdata[i], targets->pdata[i]) != 0)
      return fail_with_errno (error, targets->pdata[i]);
  return TRUE;
}

gboolean
norn_output_write (const NornOutput *output, const char *destination, const char *project,
                   const GPtrArray *sources, GError **error)
{
  g_autoptr (GPtrArray) targets = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) made = g_ptr_array_new_with_free_func (g_free);

  g_return_val_if_fail (output->refusals.errors == 0, FALSE);

  for (guint i = 0; i < output->files->len; i++)
    {
      const NornOutputFile *file = &g_array_index (output->files, NornOutputFile, i);
      g_autofree char *path = g_build_filename (destination, file->path, NULL);
      const char *astray = file->path != NULL ? norn_explain_outside (path, destination) : NULL;

      if (astray != NULL)
        return fail (error, NORN_EXPORT_ERROR_FAILED, path, astray);
      if (!check_place (path, file->bytes, project, sources, error))
        return FALSE;
      g_ptr_array_add (targets, norn_follow_links (path));
    }
  if (write_files (output, targets, made, error))
    return TRUE;
  for (guint i = made->len; i-- > 0;)
    g_remove (made->pdata[i]);
  return FALSE;
}
