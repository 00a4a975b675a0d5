/* A draft is the file norn/drafts/<SHA-256 of the path>.draft in the user's state folder: a
 * header in key file syntax, an empty line, and the text as it stands, for a person to recover. */
#include "app/editor/drafts.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "compiler/project.h"

#define FORMAT_VERSION 1
#define GROUP "Norn Draft"
#define SUFFIX ".draft"

typedef struct Request Request;
struct Request
{
  void (*run) (GTask *task, const Request *request);
  char *draft_path;
  char *header;
  GBytes *text;
};

static char *
drafts_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "norn", "drafts", NULL);
}

static char *
draft_path_for (const char *path)
{
  g_autofree char *folder = drafts_folder ();
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_strconcat (folder, G_DIR_SEPARATOR_S, hash, SUFFIX, NULL);
}

static char *
format_header (const char *path, const NornDraft *draft)
{
  g_autoptr (GKeyFile) header = g_key_file_new ();
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *lines = NULL;

  g_key_file_set_integer (header, GROUP, "Version", FORMAT_VERSION);
  g_key_file_set_string (header, GROUP, "File", uri);
  g_key_file_set_string (header, GROUP, "BaseChecksum", draft->base_checksum);
  g_key_file_set_boolean (header, GROUP, "ByteOrderMark", draft->has_bom);
  lines = g_key_file_to_data (header, NULL, NULL);
  return g_strconcat (lines, "\n", NULL);
}

/* NULL unless the contents are a draft of our version. */
static GKeyFile *
parse_header (const char *contents, gsize length, gsize *header_length)
{
  g_autoptr (GKeyFile) header = g_key_file_new ();
  const char *end = length > 0 ? g_strstr_len (contents, (gssize) length, "\n\n") : NULL;

  if (end == NULL)
    return NULL;
  *header_length = end + 2 - contents;
  if (!g_key_file_load_from_data (header, contents, *header_length, G_KEY_FILE_NONE, NULL)
      || g_key_file_get_integer (header, GROUP, "Version", NULL) != FORMAT_VERSION
      || !g_key_file_has_key (header, GROUP, "BaseChecksum", NULL))
    return NULL;
  return g_steal_pointer (&header);
}

static NornDraft *
parse_draft (const char *contents, gsize length)
{
  gsize start = 0;
  g_autoptr (GKeyFile) header = parse_header (contents, length, &start);
  NornDraft *draft;

  if (header == NULL || !g_utf8_validate_len (contents + start, length - start, NULL))
    return NULL;
  draft = g_new0 (NornDraft, 1);
  draft->text = g_bytes_new (contents + start, length - start);
  draft->has_bom = g_key_file_get_boolean (header, GROUP, "ByteOrderMark", NULL);
  draft->base_checksum = g_key_file_get_value (header, GROUP, "BaseChecksum", NULL);
  return draft;
}

static char *
read_drafted_path (const char *draft_path)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (draft_path, FALSE, NULL);
  g_autoptr (GKeyFile) header = NULL;
  g_autofree char *uri = NULL;
  gsize header_length;

  if (file != NULL)
    header = parse_header (g_mapped_file_get_contents (file), g_mapped_file_get_length (file),
                           &header_length);
  if (header != NULL)
    uri = g_key_file_get_string (header, GROUP, "File", NULL);
  return uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

static void
run_read (GTask *task, const Request *request)
{
  g_autofree char *contents = NULL;
  NornDraft *draft = NULL;
  gsize length;

  if (g_file_get_contents (request->draft_path, &contents, &length, NULL))
    draft = parse_draft (contents, length);
  if (contents != NULL && draft == NULL)
    {
      /* Damaged, or from a later Norn: it may be someone's work, so keep it from being replaced. */
      g_autofree char *aside = g_strconcat (request->draft_path, ".unreadable", NULL);

      g_rename (request->draft_path, aside);
    }
  g_task_return_pointer (task, draft, (GDestroyNotify) norn_draft_free);
}

static void
run_write (GTask *task, const Request *request)
{
  g_autofree char *folder = g_path_get_dirname (request->draft_path);
  g_autoptr (GString) contents = g_string_new (request->header);
  GError *error = NULL;

  g_string_append_len (contents, g_bytes_get_data (request->text, NULL),
                       (gssize) g_bytes_get_size (request->text));
  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      int code = errno;

      g_task_return_new_error (task, G_FILE_ERROR, g_file_error_from_errno (code), "%s",
                               g_strerror (code));
    }
  else if (!g_file_set_contents_full (request->draft_path, contents->str, (gssize) contents->len,
                                      G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
run_remove (GTask *task, const Request *request)
{
  g_task_return_boolean (task, g_remove (request->draft_path) == 0);
}

static void
run_nothing (GTask *task, const Request *request)
{
  g_task_return_boolean (task, TRUE);
}

static void
run_request (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;
  const Request *request = g_task_get_task_data (task);

  request->run (task, request);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_free (request->draft_path);
  g_free (request->header);
  g_bytes_unref (request->text);
  g_free (request);
}

static void
enqueue (Request request, GAsyncReadyCallback callback, gpointer data)
{
  static GThreadPool *worker;
  GTask *task = g_task_new (NULL, NULL, callback, data);

  if (worker == NULL)
    worker = g_thread_pool_new (run_request, NULL, 1, FALSE, NULL);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_request);
  g_thread_pool_push (worker, task, NULL);
}

void
norn_draft_free (NornDraft *draft)
{
  g_bytes_unref (draft->text);
  g_free (draft->base_checksum);
  g_free (draft);
}

GStrv
norn_drafts_list (void)
{
  g_autofree char *folder = drafts_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new ();
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *draft_path = g_build_filename (folder, name, NULL);
      char *path = g_str_has_suffix (name, SUFFIX) ? read_drafted_path (draft_path) : NULL;

      if (path != NULL)
        g_ptr_array_add (paths, path);
    }
  g_ptr_array_sort (paths, norn_compare_paths);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

void
norn_drafts_read_async (const char *path, GAsyncReadyCallback callback, gpointer data)
{
  enqueue ((Request){ run_read, draft_path_for (path) }, callback, data);
}

NornDraft *
norn_drafts_read_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
norn_drafts_write_async (const char *path, const NornDraft *draft, GAsyncReadyCallback callback,
                         gpointer data)
{
  Request request = { run_write, draft_path_for (path), format_header (path, draft),
                      g_bytes_ref (draft->text) };

  enqueue (request, callback, data);
}

gboolean
norn_drafts_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
norn_drafts_remove (const char *path)
{
  enqueue ((Request){ run_remove, draft_path_for (path) }, NULL, NULL);
}

void
norn_drafts_flush (GAsyncReadyCallback callback, gpointer data)
{
  enqueue ((Request){ run_nothing }, callback, data);
}
