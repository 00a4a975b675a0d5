/* Reads, fills and saves take turns: while one is under way the document is busy, and requests
 * wait for start_next(). So a save is never mistaken for another program's change. */
#include "app/editor/document.h"

#include <glib/gi18n.h>

#include "app/editor/draft-keeper.h"
#include "app/editor/file-watch.h"
#include "app/model/worker.h"

/* GTK lays a line out whole at every key, which for a longer one is too slow to type in. */
#define MAX_LINE_BYTES 30000

/* Each does all that those before it do. */
typedef enum
{
  READ_NONE,
  READ_CHECK,
  READ_REVERT,
  READ_BREAK_LINES,
} ReadKind;

struct _NornDocument
{
  GObject parent_instance;

  char *path;
  char *name;
  NornEditorBuffer *buffer;
  NornDocumentStatus status;

  /* The file that the text was edited from. Under a draft, only its checksum may be known. */
  GBytes *base_text;
  char *base_checksum;
  gboolean has_bom;

  NornFileWatch *watch;
  NornDraftKeeper *keeper; /* NULL once closed */
  NornDraft *found_draft;  /* until the first read */

  gboolean is_busy, is_saving;
  gboolean is_showing_text; /* the fill under way is ours, and not a replacement by the user */
  ReadKind current_read, next_read;
  GQueue saves; /* of GTask, whose data says whether to overwrite */
};

G_DEFINE_FINAL_TYPE (NornDocument, norn_document, G_TYPE_OBJECT)

enum
{
  TEXT_CHANGED,
  STATUS_CHANGED,
  SAVED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void start_next (NornDocument *self);

static gboolean
is_closed (NornDocument *self)
{
  return self->keeper == NULL;
}

static gboolean
has_edits (NornDocument *self)
{
  return self->status.is_loaded
         && (self->base_text == NULL || self->status.disk == NORN_DISK_CHANGED
             || !norn_editor_buffer_equals (self->buffer, self->base_text));
}

static void
update_status (NornDocument *self)
{
  NornDocumentStatus *status = &self->status;

  if (is_closed (self))
    return;
  status->is_modified =
      has_edits (self) || (status->is_loaded && status->disk == NORN_DISK_DELETED);
  if (status->is_modified)
    norn_draft_keeper_update (self->keeper);
  else
    {
      norn_draft_keeper_drop (self->keeper);
      status->is_restored = FALSE;
      g_clear_error (&status->save_error);
      g_clear_error (&status->draft_error);
    }
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
finish_turn (NornDocument *self)
{
  self->is_busy = self->is_saving = FALSE;
  update_status (self);
  start_next (self);
}

static void
set_base (NornDocument *self, GBytes *text, const char *checksum, gboolean has_bom)
{
  g_bytes_unref (self->base_text);
  self->base_text = text != NULL ? g_bytes_ref (text) : NULL;
  g_free (self->base_checksum);
  self->base_checksum = g_strdup (checksum);
  self->has_bom = has_bom;
}

static void
adopt_file (NornDocument *self, const NornTextFile *file)
{
  set_base (self, file->text, file->checksum, file->has_bom);
  self->status.disk = NORN_DISK_AS_KNOWN;
}

static void
on_edited (NornDocument *self)
{
  update_status (self);
  g_signal_emit (self, signals[TEXT_CHANGED], 0);
}

static void
on_filling (NornDocument *self)
{
  if (self->status.is_loaded)
    update_status (self);
}

static void
on_filled (NornDocument *self)
{
  if (!self->is_showing_text)
    {
      on_edited (self);
      return;
    }
  self->is_showing_text = FALSE;
  self->status.is_loaded = TRUE;
  finish_turn (self);
  g_signal_emit (self, signals[TEXT_CHANGED], 0);
}

/* Ends the turn by way of on_filled(). */
static void
show_text (NornDocument *self, GBytes *text)
{
  g_clear_error (&self->status.load_error);
  self->is_showing_text = TRUE;
  norn_editor_buffer_fill (self->buffer, text, self->status.is_loaded);
}

static void
refuse (NornDocument *self, const GError *error)
{
  gboolean was_loaded = self->status.is_loaded;

  g_clear_error (&self->status.load_error);
  self->status.load_error = g_error_copy (error);
  self->status.is_loaded = FALSE;
  self->status.disk = NORN_DISK_AS_KNOWN;
  finish_turn (self);
  if (was_loaded)
    g_signal_emit (self, signals[TEXT_CHANGED], 0);
}

static void
on_lines_broken (GObject *source, GAsyncResult *result, gpointer data)
{
  NornDocument *self = NORN_DOCUMENT (source);
  g_autoptr (GBytes) text = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autoptr (GError) error =
      g_error_new_literal (NORN_TEXT_FILE_ERROR, NORN_TEXT_FILE_ERROR_FAILED,
                           _ ("A single string or comment in it is too long to edit here."));

  if (text != NULL)
    show_text (self, text);
  else
    refuse (self, error);
}

static void
break_lines_in_thread (GTask *task, gpointer source, gpointer text, GCancellable *cancellable)
{
  GBytes *broken = norn_text_break_json_lines (text);

  if (norn_text_longest_line (broken) > MAX_LINE_BYTES)
    g_clear_pointer (&broken, g_bytes_unref);
  g_task_return_pointer (task, broken, (GDestroyNotify) g_bytes_unref);
}

static void
show_file (NornDocument *self, const NornTextFile *file)
{
  adopt_file (self, file);
  if (file->longest_line <= MAX_LINE_BYTES)
    show_text (self, file->text);
  else if (self->current_read == READ_BREAK_LINES)
    {
      g_autoptr (GTask) task = g_task_new (self, NULL, on_lines_broken, NULL);

      g_task_set_task_data (task, g_bytes_ref (file->text), (GDestroyNotify) g_bytes_unref);
      norn_run_on_worker (task, break_lines_in_thread);
    }
  else
    {
      g_autoptr (GError) error =
          g_error_new_literal (NORN_TEXT_FILE_ERROR, NORN_TEXT_FILE_ERROR_LONG_LINES,
                               _ ("Its lines are too long to edit."));

      refuse (self, error);
    }
}

static void
show_draft (NornDocument *self, const NornDraft *draft, const NornTextFile *file,
            gboolean is_missing)
{
  gboolean is_saved = file != NULL && g_bytes_equal (file->text, draft->text);

  if (is_saved)
    norn_drafts_remove (self->path);
  if (is_saved || (file != NULL && g_str_equal (file->checksum, draft->base_checksum)))
    adopt_file (self, file);
  else
    {
      set_base (self, NULL, draft->base_checksum, draft->has_bom);
      self->status.disk = is_missing ? NORN_DISK_DELETED : NORN_DISK_CHANGED;
    }
  self->status.is_restored = TRUE;
  show_text (self, draft->text);
}

/* Records how the disk stands to the loaded text. FALSE if the disk should replace that text. */
static gboolean
keep_text (NornDocument *self, const NornTextFile *file, gboolean is_missing)
{
  if (is_missing)
    self->status.disk = NORN_DISK_DELETED;
  else if (file != NULL
           && (g_str_equal (file->checksum, self->base_checksum)
               || norn_editor_buffer_equals (self->buffer, file->text)))
    adopt_file (self, file);
  else if (has_edits (self))
    self->status.disk = NORN_DISK_CHANGED;
  else
    return FALSE;
  return TRUE;
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornDocument) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornTextFile) file = norn_text_file_finish (result, &error);
  g_autoptr (NornDraft) draft = g_steal_pointer (&self->found_draft);
  gboolean is_missing = g_error_matches (error, NORN_TEXT_FILE_ERROR, NORN_TEXT_FILE_ERROR_MISSING);

  if (draft != NULL)
    show_draft (self, draft, file, is_missing);
  else if (self->status.is_loaded && self->current_read == READ_CHECK
           && keep_text (self, file, is_missing))
    finish_turn (self);
  else if (file != NULL)
    show_file (self, file);
  else
    refuse (self, error);
}

static void
on_draft_read (GObject *source, GAsyncResult *result, gpointer data)
{
  NornDocument *self = data;

  self->found_draft = norn_drafts_read_finish (result);
  norn_text_file_read_async (self->path, on_read, self);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  NornDocument *self = g_task_get_source_object (task);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornTextFile) file = norn_text_file_finish (result, &error);

  g_clear_error (&self->status.save_error);
  if (file != NULL)
    {
      adopt_file (self, file);
      self->status.is_restored = FALSE;
    }
  else if (g_error_matches (error, NORN_TEXT_FILE_ERROR, NORN_TEXT_FILE_ERROR_CHANGED))
    self->status.disk = NORN_DISK_CHANGED;
  else
    self->status.save_error = g_steal_pointer (&error);
  finish_turn (self);
  if (file != NULL)
    g_signal_emit (self, signals[SAVED], 0);
  g_task_return_boolean (task, file != NULL);
}

static void
start_save (NornDocument *self, GTask *task)
{
  gboolean overwrite = g_task_get_task_data (task) != NULL;

  if (!self->status.is_modified || is_closed (self))
    {
      g_task_return_boolean (task, !self->status.is_modified);
      g_object_unref (task);
      return;
    }
  self->is_busy = self->is_saving = TRUE;
  norn_text_file_write_async (self->path, norn_editor_buffer_get_bytes (self->buffer),
                              self->has_bom, overwrite ? NULL : self->base_checksum, on_written,
                              task);
}

static void
start_next (NornDocument *self)
{
  while (!self->is_busy && !g_queue_is_empty (&self->saves))
    start_save (self, g_queue_pop_head (&self->saves));
  if (self->is_busy || self->next_read == READ_NONE || is_closed (self))
    return;
  self->is_busy = TRUE;
  self->current_read = self->next_read;
  self->next_read = READ_NONE;
  norn_text_file_read_async (self->path, on_read, g_object_ref (self));
}

static void
request_read (NornDocument *self, ReadKind kind)
{
  self->next_read = MAX (self->next_read, kind);
  start_next (self);
}

static void
on_disk_changed (gpointer data)
{
  request_read (data, READ_CHECK);
}

static NornDraft
describe_draft (gpointer data)
{
  NornDocument *self = data;

  return (NornDraft){ norn_editor_buffer_get_bytes (self->buffer), self->has_bom,
                      self->base_checksum };
}

static void
on_draft_written (const GError *error, gpointer data)
{
  NornDocument *self = data;

  g_clear_error (&self->status.draft_error);
  if (error != NULL && self->status.is_modified)
    self->status.draft_error = g_error_copy (error);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
norn_document_finalize (GObject *object)
{
  NornDocument *self = NORN_DOCUMENT (object);

  g_clear_pointer (&self->watch, norn_file_watch_free);
  g_clear_pointer (&self->keeper, norn_draft_keeper_free);
  g_clear_object (&self->buffer);
  g_clear_error (&self->status.load_error);
  g_clear_error (&self->status.save_error);
  g_clear_error (&self->status.draft_error);
  g_bytes_unref (self->base_text);
  g_free (self->base_checksum);
  g_free (self->name);
  g_free (self->path);
  G_OBJECT_CLASS (norn_document_parent_class)->finalize (object);
}

static guint
new_plain_signal (const char *name)
{
  return g_signal_new (name, NORN_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 0);
}

static void
norn_document_class_init (NornDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = norn_document_finalize;
  signals[TEXT_CHANGED] = new_plain_signal ("text-changed");
  signals[STATUS_CHANGED] = new_plain_signal ("status-changed");
  signals[SAVED] = new_plain_signal ("saved");
}

static void
norn_document_init (NornDocument *self)
{
  self->buffer = norn_editor_buffer_new ();
  g_signal_connect_object (self->buffer, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->buffer, "filling", G_CALLBACK (on_filling), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->buffer, "filled", G_CALLBACK (on_filled), self, G_CONNECT_SWAPPED);
}

NornDocument *
norn_document_new (const char *path)
{
  NornDocument *self = g_object_new (NORN_TYPE_DOCUMENT, NULL);

  self->path = g_strdup (path);
  self->name = g_filename_display_basename (path);
  self->watch = norn_file_watch_new (path, on_disk_changed, self);
  self->keeper = norn_draft_keeper_new (path, describe_draft, on_draft_written, self);
  self->is_busy = TRUE;
  norn_drafts_read_async (path, on_draft_read, g_object_ref (self));
  return self;
}

const char *
norn_document_get_path (NornDocument *self)
{
  return self->path;
}

const char *
norn_document_get_name (NornDocument *self)
{
  return self->name;
}

NornEditorBuffer *
norn_document_get_buffer (NornDocument *self)
{
  return self->buffer;
}

const NornDocumentStatus *
norn_document_get_status (NornDocument *self)
{
  return &self->status;
}

GBytes *
norn_document_get_text (NornDocument *self)
{
  return self->status.is_loaded ? norn_editor_buffer_get_bytes (self->buffer) : NULL;
}

gboolean
norn_document_has_edits (NornDocument *self)
{
  return has_edits (self);
}

/* A check that is under way will find the file missing, and the next one will find it again. */
gboolean
norn_document_can_move (NornDocument *self)
{
  return !self->is_busy || (!self->is_saving && self->current_read == READ_CHECK);
}

void
norn_document_move (NornDocument *self, const char *path)
{
  g_free (self->path);
  g_free (self->name);
  norn_file_watch_free (self->watch);
  self->path = g_strdup (path);
  self->name = g_filename_display_basename (path);
  self->watch = norn_file_watch_new (path, on_disk_changed, self);
  norn_draft_keeper_move (self->keeper, path);
  request_read (self, READ_CHECK);
  update_status (self);
}

void
norn_document_check_disk (NornDocument *self)
{
  request_read (self, READ_CHECK);
}

void
norn_document_revert (NornDocument *self)
{
  request_read (self, READ_REVERT);
}

void
norn_document_break_lines (NornDocument *self)
{
  if (!self->status.is_loaded)
    request_read (self, READ_BREAK_LINES);
}

void
norn_document_save_async (NornDocument *self, gboolean overwrite, GAsyncReadyCallback callback,
                          gpointer data)
{
  GTask *task = g_task_new (self, NULL, callback, data);

  g_task_set_task_data (task, overwrite ? self : NULL, NULL);
  g_queue_push_tail (&self->saves, task);
  start_next (self);
}

gboolean
norn_document_save_finish (NornDocument *self, GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}

void
norn_document_save_copy_async (NornDocument *self, const char *path, GAsyncReadyCallback callback,
                               gpointer data)
{
  norn_text_file_write_async (path, norn_editor_buffer_get_bytes (self->buffer), self->has_bom,
                              NULL, callback, data);
}

void
norn_document_dismiss_restored (NornDocument *self)
{
  self->status.is_restored = FALSE;
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

void
norn_document_close (NornDocument *self)
{
  if (is_closed (self))
    return;
  norn_draft_keeper_drop (self->keeper);
  g_clear_pointer (&self->keeper, norn_draft_keeper_free);
  g_clear_pointer (&self->watch, norn_file_watch_free);
}
