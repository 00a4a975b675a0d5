/* Copies of unsaved text, kept apart from the writer's files so that they outlive a crash.
 * Requests are carried out on one worker thread, in the order in which they were made. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GBytes *text;
  gboolean has_bom;
  char *base_checksum; /* of the file that the text was edited from */
} NornDraft;

void norn_draft_free (NornDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornDraft, norn_draft_free)

/* The sorted paths of all files that have a draft. */
GStrv norn_drafts_list (void);

/* The result is NULL if the file has no draft. */
void norn_drafts_read_async (const char *path, GAsyncReadyCallback callback, gpointer data);
NornDraft *norn_drafts_read_finish (GAsyncResult *result);

void norn_drafts_write_async (const char *path, const NornDraft *draft,
                              GAsyncReadyCallback callback, gpointer data);
gboolean norn_drafts_write_finish (GAsyncResult *result, GError **error);

void norn_drafts_remove (const char *path);

/* Calls back once all earlier requests are done. */
void norn_drafts_flush (GAsyncReadyCallback callback, gpointer data);
