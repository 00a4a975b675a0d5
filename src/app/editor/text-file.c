#define _POSIX_C_SOURCE 200809L

#include "app/editor/text-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "app/model/worker.h"
#include "compiler/edits/files.h"
#include "compiler/edits/text-style.h"
#include "compiler/source.h"

#define MAX_MEGABYTES ((int) (NORN_MAX_SOURCE_BYTES / 1024 / 1024))
#define BOM_LENGTH 3

typedef struct
{
  char *path;
  GBytes *text;
  gboolean has_bom;
  char *expected_checksum;
} WriteRequest;

G_DEFINE_QUARK (norn_text_file_error, norn_text_file_error)

static gpointer
fail (GError **error, NornTextFileError code, const char *message)
{
  g_set_error_literal (error, NORN_TEXT_FILE_ERROR, (int) code, message);
  return NULL;
}

static NornTextFile *
decode (GBytes *contents, GError **error)
{
  gsize length;
  const char *bytes = g_bytes_get_data (contents, &length);
  NornTextFile *file;
  gsize start;

  if (length >= 2 && (memcmp (bytes, "\xFF\xFE", 2) == 0 || memcmp (bytes, "\xFE\xFF", 2) == 0))
    return fail (error, NORN_TEXT_FILE_ERROR_ENCODING,
                 _ ("It is encoded as UTF-16. Save it as UTF-8 in another editor."));
  if (length > 0 && memchr (bytes, '\0', length) != NULL)
    return fail (error, NORN_TEXT_FILE_ERROR_ENCODING,
                 _ ("It holds NUL bytes, so it is not UTF-8 text."));
  if (length > 0 && !g_utf8_validate_len (bytes, length, NULL))
    return fail (error, NORN_TEXT_FILE_ERROR_ENCODING,
                 _ ("It is not UTF-8 text. Save it as UTF-8 in another editor."));

  file = g_new0 (NornTextFile, 1);
  file->has_bom = length >= BOM_LENGTH && memcmp (bytes, NORN_BOM, BOM_LENGTH) == 0;
  start = file->has_bom ? BOM_LENGTH : 0;
  file->text = g_bytes_new_from_bytes (contents, start, length - start);
  file->checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  file->longest_line = norn_text_longest_line (file->text);
  return file;
}

static NornTextFile *
read_file (const char *path, GError **error)
{
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (GError) cause = NULL;
  GStatBuf status;

  if (g_stat (path, &status) == 0)
    {
      /* Reading a pipe or a device might never end. */
      if (!S_ISREG (status.st_mode))
        return fail (error, NORN_TEXT_FILE_ERROR_FAILED, _ ("It is not an ordinary file."));
      if (status.st_size > (goffset) NORN_MAX_SOURCE_BYTES)
        {
          g_set_error (error, NORN_TEXT_FILE_ERROR, NORN_TEXT_FILE_ERROR_TOO_LARGE,
                       _ ("It is larger than %d MB. Split it into several files."), MAX_MEGABYTES);
          return NULL;
        }
    }

  contents = g_file_load_bytes (location, NULL, NULL, &cause);
  if (contents != NULL)
    return decode (contents, error);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return fail (error, NORN_TEXT_FILE_ERROR_MISSING, _ ("It was moved or deleted."));
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    return fail (error, NORN_TEXT_FILE_ERROR_FAILED, _ ("You do not have permission to read it."));
  return fail (error, NORN_TEXT_FILE_ERROR_FAILED, cause->message);
}

/* Compares contents, since a change can leave both the size and the time as they were. */
static gboolean
holds_contents (const char *path, const char *checksum)
{
  g_autoptr (NornTextFile) file = read_file (path, NULL);

  return file != NULL && g_str_equal (file->checksum, checksum);
}

static NornTextFile *
write_file (const WriteRequest *request, GError **error)
{
  g_autofree char *target = norn_follow_links (request->path);
  g_autoptr (GString) contents = g_string_new (request->has_bom ? NORN_BOM : "");
  g_autofree char *failure = NULL;
  GStatBuf status;
  gboolean exists = g_stat (target, &status) == 0;
  NornTextFile *file;

  if (exists && request->expected_checksum != NULL
      && !holds_contents (target, request->expected_checksum))
    return fail (error, NORN_TEXT_FILE_ERROR_CHANGED, _ ("Another program has changed it."));
  if (exists && norn_explain_unwritable (target, &status) != NULL)
    return fail (error, NORN_TEXT_FILE_ERROR_FAILED, norn_explain_unwritable (target, &status));

  g_string_append_len (contents, g_bytes_get_data (request->text, NULL),
                       (gssize) g_bytes_get_size (request->text));
  if ((failure = norn_write_file (target, contents, exists ? &status : NULL)) != NULL)
    return fail (error, NORN_TEXT_FILE_ERROR_FAILED, failure);

  file = g_new0 (NornTextFile, 1);
  file->text = g_bytes_ref (request->text);
  file->has_bom = request->has_bom;
  file->checksum =
      g_compute_checksum_for_string (G_CHECKSUM_SHA256, contents->str, (gssize) contents->len);
  file->longest_line = norn_text_longest_line (file->text);
  return file;
}

static void
return_file (GTask *task, NornTextFile *file, GError *error)
{
  if (file != NULL)
    g_task_return_pointer (task, file, (GDestroyNotify) norn_text_file_free);
  else
    g_task_return_error (task, error);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  NornTextFile *file = read_file (path, &error);

  return_file (task, file, error);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer request, GCancellable *cancellable)
{
  GError *error = NULL;
  NornTextFile *file = write_file (request, &error);

  return_file (task, file, error);
}

static void
free_write_request (gpointer data)
{
  WriteRequest *request = data;

  g_free (request->path);
  g_bytes_unref (request->text);
  g_free (request->expected_checksum);
  g_free (request);
}

void
norn_text_file_free (NornTextFile *file)
{
  g_bytes_unref (file->text);
  g_free (file->checksum);
  g_free (file);
}

void
norn_text_file_read_async (const char *path, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);

  g_task_set_task_data (task, g_strdup (path), g_free);
  norn_run_on_worker (task, read_in_thread);
}

void
norn_text_file_write_async (const char *path, GBytes *text, gboolean has_bom,
                            const char *expected_checksum, GAsyncReadyCallback callback,
                            gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);
  WriteRequest request = { g_strdup (path), g_bytes_ref (text), has_bom,
                           g_strdup (expected_checksum) };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_write_request);
  norn_run_on_worker (task, write_in_thread);
}

NornTextFile *
norn_text_file_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
