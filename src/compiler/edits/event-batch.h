/* Edits of a program's events, in any number of its rulesets, that make one patch. */
#pragma once

#include "compiler/compilation.h"
#include "compiler/edits/event-entries.h"

/* A new source of a file's text as it is now, or NULL. */
typedef NornSource *(*NornReadFunc) (gpointer data, const char *path);

typedef struct
{
  NornRulesetText *text;
  NornJsonEditor *editor;
  const NornJson *event;
} NornOpenEvent;

typedef struct NornEventBatch NornEventBatch;

/* It borrows the compilation, which has a program. */
NornEventBatch *norn_event_batch_new (const NornCompilation *compilation, NornReadFunc read,
                                      gpointer data);
void norn_event_batch_free (NornEventBatch *batch);
/* Finds an event in the present text. Refuses if it is there no longer. */
gboolean norn_event_batch_open (NornEventBatch *batch, guint32 event, NornOpenEvent *out_event,
                                GError **error);
NornPatch *norn_event_batch_finish (NornEventBatch *batch, GError **error);
/* Sets the error for text that is no longer what was compiled, and returns FALSE. */
gboolean norn_refuse_stale_edit (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornEventBatch, norn_event_batch_free)
