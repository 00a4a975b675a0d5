/* The quest files' part of the outline: what they declare, in sections that fold. It is read from
 * the latest text on a worker, errors or not. */
#pragma once

#include "app/model/session.h"
#include "app/widgets/row-view.h"

typedef struct NornQuestOutline NornQuestOutline;

/* `changed` is called with `data` when there are other rows. */
NornQuestOutline *norn_quest_outline_new (NornSession *session, void (*changed) (gpointer data),
                                          gpointer data);
void norn_quest_outline_free (NornQuestOutline *self);

void norn_quest_outline_read (NornQuestOutline *self, NornCompilation *compilation);
/* `folded` comes from norn_search_fold(). */
void norn_quest_outline_filter (NornQuestOutline *self, const char *folded);

guint norn_quest_outline_count (const NornQuestOutline *self);
void norn_quest_outline_fill (const NornQuestOutline *self, guint position, NornRow *row);
/* Folds a section, or shows a declaration and selects it if it is a quest. */
void norn_quest_outline_activate (NornQuestOutline *self, guint position);
/* The selected quest's row, or G_MAXUINT. */
guint norn_quest_outline_find_selected (const NornQuestOutline *self);
