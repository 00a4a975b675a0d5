#define _XOPEN_SOURCE 700

#include "compiler/edits/files.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LINKS 40

char *
norn_follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (current, NULL);
      g_autofree char *folder = g_path_get_dirname (current);

      if (target == NULL)
        break;
      g_free (current);
      current =
          g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }
  return current;
}

char *
norn_resolve_path (const char *path)
{
  g_autofree char *target = norn_follow_links (path), *real = realpath (target, NULL);
  g_autofree char *folder = g_path_get_dirname (target), *name = g_path_get_basename (target);

  if (real != NULL)
    return g_steal_pointer (&real);
  /* A loop of links has no end to find. */
  if (errno == ELOOP || g_str_equal (folder, target))
    return g_canonicalize_filename (target, NULL);
  real = norn_resolve_path (folder);
  return g_canonicalize_filename (name, real);
}

const char *
norn_explain_outside (const char *path, const char *folder)
{
  g_autofree char *real_path = norn_resolve_path (path), *real_folder = norn_resolve_path (folder);
  g_autoptr (GFile) inner = g_file_new_for_path (real_path);
  g_autoptr (GFile) outer = g_file_new_for_path (real_folder);

  return g_file_has_prefix (inner, outer)
             ? NULL
             : _ ("It is outside the folder, or a symbolic link leads it there.");
}

gboolean
norn_check_inside (const char *path, const char *folder, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  const char *cause = norn_explain_outside (path, folder);

  return cause == NULL || norn_refuse_edit (error, _ ("“%s” cannot be written. %s"), name, cause);
}

/* GLib's own messages name the temporary file, which means nothing to a writer. */
static const char *
explain_write_error (const GError *cause)
{
  switch (cause->code)
    {
    case G_FILE_ERROR_NOSPC:
      return _ ("The disk is full.");
    case G_FILE_ERROR_NOENT:
    case G_FILE_ERROR_NOTDIR:
      return _ ("Its folder no longer exists.");
    case G_FILE_ERROR_ROFS:
      return _ ("The disk is read-only.");
    case G_FILE_ERROR_ACCES:
    case G_FILE_ERROR_PERM:
      return _ ("You do not have permission to write in its folder.");
    default:
      return cause->message;
    }
}

/* At best effort: only root may give a file away, and some disks have no permissions. */
static void
restore_permissions (const char *path, const GStatBuf *status)
{
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_info_new ();

  g_file_info_set_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_UID, status->st_uid);
  g_file_info_set_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_GID, status->st_gid);
  g_file_info_set_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_MODE, status->st_mode);
  g_file_set_attributes_from_info (location, info, G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

const char *
norn_explain_unwritable (const char *path, const GStatBuf *status)
{
  if (!S_ISREG (status->st_mode))
    return _ ("It is not an ordinary file.");
  /* A rename would replace a read-only file without complaint. */
  return (status->st_mode & 0222) == 0 || g_access (path, W_OK) != 0 ? _ ("The file is read-only.")
                                                                     : NULL;
}

/* Not g_file_replace(), which writes in place through a link or in a read-only folder. */
char *
norn_write_file (const char *path, const GString *contents, const GStatBuf *like)
{
  g_autoptr (GError) cause = NULL;

  if (!g_file_set_contents_full (path, contents->str, (gssize) contents->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                 like != NULL ? (int) (like->st_mode & 0777) : 0666, &cause))
    return g_strdup (explain_write_error (cause));
  if (like != NULL)
    restore_permissions (path, like);
  return NULL;
}

/* Puts the patched text of `target` in the file `draft`. Gives why it could not, or NULL. */
static char *
write_draft (const NornFilePatch *file, const char *target, const char *draft)
{
  g_autoptr (GBytes) patched = norn_file_patch_apply (file);
  g_autoptr (GString) contents = g_string_new (NULL);
  g_autofree char *old = NULL;
  gsize length = 0;
  GStatBuf status;
  gboolean exists = g_stat (target, &status) == 0;

  if (exists && norn_explain_unwritable (target, &status) != NULL)
    return g_strdup (norn_explain_unwritable (target, &status));
  if (exists && g_file_get_contents (target, &old, &length, NULL)
      && g_str_has_prefix (old, NORN_BOM))
    g_string_append (contents, NORN_BOM);
  if (file->is_new ? exists
                   : old == NULL || length - contents->len != g_bytes_get_size (file->base)
                         || memcmp (old + contents->len, g_bytes_get_data (file->base, NULL),
                                    length - contents->len)
                                != 0)
    return g_strdup (_ ("Another program has changed it."));
  g_string_append_len (contents, g_bytes_get_data (patched, NULL),
                       (gssize) g_bytes_get_size (patched));
  return norn_write_file (draft, contents, exists ? &status : NULL);
}

static void
remove_draft (gpointer path)
{
  g_unlink (path);
  g_free (path);
}

char *
norn_locate_patched (const char *path)
{
  g_autofree char *target = norn_follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target), *name = g_path_get_basename (target);

  return g_strconcat (folder, G_DIR_SEPARATOR_S ".", name, ".renamed", NULL);
}

/* All that can be foreseen to fail does so while the new texts are still drafts beside the old. */
static gboolean
replace_files (const NornPatch *patch, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func (remove_draft);
  g_autoptr (GPtrArray) targets = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < patch->files->len; i++)
    {
      const NornFilePatch *file = g_ptr_array_index (patch->files, i);
      g_autofree char *target = norn_resolve_path (file->path),
                      *draft = norn_locate_patched (target);
      g_autofree char *failure = g_strdup (norn_explain_outside (target, folder));
      g_autofree char *name = g_filename_display_name (file->path);

      if (file->splices->len == 0
          || g_ptr_array_find_with_equal_func (targets, target, g_str_equal, NULL))
        continue;
      if (failure != NULL || (failure = write_draft (file, target, draft)) != NULL)
        return norn_refuse_edit (error, _ ("No file was changed, since “%s” cannot be. %s"), name,
                                 failure);
      g_ptr_array_add (drafts, g_steal_pointer (&draft));
      g_ptr_array_add (targets, g_steal_pointer (&target));
    }
  for (guint i = 0; i < drafts->len; i++)
    {
      g_autofree char *name = g_filename_display_name (g_ptr_array_index (targets, i));

      if (g_rename (g_ptr_array_index (drafts, i), g_ptr_array_index (targets, i)) != 0)
        return norn_refuse_edit (error, _ ("Only the files before “%s” were changed: %s."), name,
                                 g_strerror (errno));
    }
  return TRUE;
}

/* Ctrl+C or a closed terminal takes effect afterwards. */
gboolean
norn_patch_write (const NornPatch *patch, const char *folder, GError **error)
{
  sigset_t all, before;
  gboolean is_written;

  sigfillset (&all);
  pthread_sigmask (SIG_BLOCK, &all, &before);
  is_written = replace_files (patch, folder, error);
  pthread_sigmask (SIG_SETMASK, &before, NULL);
  return is_written;
}
