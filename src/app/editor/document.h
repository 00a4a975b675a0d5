/* One open file: its buffer, how that stands to the disk, and its draft.
 *
 * Signals, none with arguments:
 *   "text-changed"    norn_document_get_text() has a new answer
 *   "status-changed"  norn_document_get_status() may have
 *   "saved"
 */
#pragma once

#include "app/editor/buffer.h"
#include "app/editor/text-file.h"

typedef enum
{
  NORN_DISK_AS_KNOWN,
  NORN_DISK_CHANGED, /* by another program, while there were edits here */
  NORN_DISK_DELETED,
} NornDiskState;

typedef struct
{
  gboolean is_loaded;
  gboolean is_modified; /* closing would lose something */
  gboolean is_restored; /* from a draft, and not saved since */
  NornDiskState disk;
  GError *load_error; /* why the file cannot be edited */
  GError *save_error;
  GError *draft_error;
} NornDocumentStatus;

#define NORN_TYPE_DOCUMENT (norn_document_get_type ())
G_DECLARE_FINAL_TYPE (NornDocument, norn_document, NORN, DOCUMENT, GObject)

/* Starts to load the file's draft, or else the file. */
NornDocument *norn_document_new (const char *path);

const char *norn_document_get_path (NornDocument *self);
const char *norn_document_get_name (NornDocument *self);
NornEditorBuffer *norn_document_get_buffer (NornDocument *self);
const NornDocumentStatus *norn_document_get_status (NornDocument *self);

/* Borrowed; NULL unless loaded. */
GBytes *norn_document_get_text (NornDocument *self);

/* Whether it has text that the file does not, or did not when it went. */
gboolean norn_document_has_edits (NornDocument *self);

/* Follows a file that has been renamed. That must wait while it is being loaded or saved. */
gboolean norn_document_can_move (NornDocument *self);
void norn_document_move (NornDocument *self, const char *path);

/* Looks for changes on disk that the monitor may have missed. */
void norn_document_check_disk (NornDocument *self);

/* Gives up the edits for what is on disk. Undo brings them back. */
void norn_document_revert (NornDocument *self);

/* Loads JSON that was refused for its long lines, laid out afresh as an unsaved edit. */
void norn_document_break_lines (NornDocument *self);

/* Only with `overwrite` is another program's change replaced. The status explains a failure. */
void norn_document_save_async (NornDocument *self, gboolean overwrite, GAsyncReadyCallback callback,
                               gpointer data);
gboolean norn_document_save_finish (NornDocument *self, GAsyncResult *result);

/* Finish with norn_text_file_finish(). */
void norn_document_save_copy_async (NornDocument *self, const char *path,
                                    GAsyncReadyCallback callback, gpointer data);

void norn_document_dismiss_restored (NornDocument *self);

/* Gives up the edits and their draft. A document that is merely freed keeps its draft. */
void norn_document_close (NornDocument *self);
