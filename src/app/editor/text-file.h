/* Reads and writes UTF-8 files on a worker thread, byte for byte. Errors are worded for a user. */
#pragma once

#include <gio/gio.h>

#define NORN_TEXT_FILE_ERROR (norn_text_file_error_quark ())
GQuark norn_text_file_error_quark (void);

typedef enum
{
  NORN_TEXT_FILE_ERROR_FAILED,
  NORN_TEXT_FILE_ERROR_MISSING,
  NORN_TEXT_FILE_ERROR_TOO_LARGE,
  NORN_TEXT_FILE_ERROR_ENCODING,
  NORN_TEXT_FILE_ERROR_LONG_LINES,
  NORN_TEXT_FILE_ERROR_CHANGED,
} NornTextFileError;

typedef struct
{
  GBytes *text; /* without the BOM */
  gboolean has_bom;
  char *checksum; /* of the whole file */
  gsize longest_line;
} NornTextFile;

void norn_text_file_free (NornTextFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornTextFile, norn_text_file_free)

void norn_text_file_read_async (const char *path, GAsyncReadyCallback callback, gpointer data);

/* Replaces the file whole or not at all. Unless `expected_checksum` is NULL, an existing file
 * with other contents is left alone, and the error is NORN_TEXT_FILE_ERROR_CHANGED. */
void norn_text_file_write_async (const char *path, GBytes *text, gboolean has_bom,
                                 const char *expected_checksum, GAsyncReadyCallback callback,
                                 gpointer data);

/* What the file holds after either operation. */
NornTextFile *norn_text_file_finish (GAsyncResult *result, GError **error);
