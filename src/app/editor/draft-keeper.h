/* Keeps one file's draft at most a moment behind its text, however fast that changes. */
#pragma once

#include "app/editor/drafts.h"

typedef struct NornDraftKeeper NornDraftKeeper;

/* Describes the present text. The draft's fields are borrowed. */
typedef NornDraft (*NornDraftSource) (gpointer data);

/* Told the result of each write; `error` is NULL for success. */
typedef void (*NornDraftWritten) (const GError *error, gpointer data);

NornDraftKeeper *norn_draft_keeper_new (const char *path, NornDraftSource source,
                                        NornDraftWritten written, gpointer data);

/* Writes what is still due, and calls back no more. */
void norn_draft_keeper_free (NornDraftKeeper *self);

/* The draft, if there is one, is written for the new path before the old one is removed. */
void norn_draft_keeper_move (NornDraftKeeper *self, const char *path);

void norn_draft_keeper_update (NornDraftKeeper *self);

/* Removes the draft, if norn_draft_keeper_update() was called since it was last dropped. */
void norn_draft_keeper_drop (NornDraftKeeper *self);
