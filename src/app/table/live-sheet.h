/* One relation's table of stated facts, kept up with the text in the editors. */
#pragma once

#include "app/model/session.h"
#include "compiler/edits/entish/sheet.h"

typedef struct NornLiveSheet NornLiveSheet;

/* `changed` is called with `data` whenever there is another sheet. */
NornLiveSheet *norn_live_sheet_new (NornSession *session, GDestroyNotify changed, gpointer data);
void norn_live_sheet_free (NornLiveSheet *self);

void norn_live_sheet_set_relation (NornLiveSheet *self, const char *relation);
/* Reads the text again if it has changed: a long one on a worker. */
void norn_live_sheet_refresh (NornLiveSheet *self);
/* The same, but at once, as an edit needs it. */
const NornSheet *norn_live_sheet_catch_up (NornLiveSheet *self);
/* Spares the reading, if the text turns out to be that of `sheet`. */
void norn_live_sheet_expect (NornLiveSheet *self, const NornSheet *sheet);
/* NULL at first. */
const NornSheet *norn_live_sheet_get (const NornLiveSheet *self);
/* Refuses if events or quests know the fields from a column on, since those cannot follow a move.
 */
gboolean norn_live_sheet_can_move (const NornLiveSheet *self, guint column, GError **error);
