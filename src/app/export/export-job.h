/* The two halves of an export, each on a worker. It is made first, so that a designer hears of a
 * refusal before being asked for a place. */
#pragma once

#include "analysis/export/formats.h"
#include "app/model/session.h"

typedef struct
{
  const NornExportFormat *format;
  char *project;
  NornCompilation *compilation;
  NornOutput *output; /* NULL if the compilation has errors */
  char *file_name;    /* to suggest, for a format of one file */
} NornExport;

/* Of the text as it is now, saved or not, without the console's. The world has the playback's seed
 * and init action. */
void norn_export_make_async (NornSession *session, const NornExportFormat *format,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer data);
NornExport *norn_export_make_finish (GAsyncResult *result, GError **error);
void norn_export_unref (NornExport *export);

gboolean norn_export_can_be_written (const NornExport *export);
/* Finish with g_task_propagate_boolean(). */
void norn_export_write_async (NornExport *export, const char *destination,
                              GAsyncReadyCallback callback, gpointer data);
