/* The clauses that the designer watches: a list of them, and the chosen one as a chart over time
 * and a table at the playhead. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_WATCH_PANE (norn_watch_pane_get_type ())
G_DECLARE_FINAL_TYPE (NornWatchPane, norn_watch_pane, NORN, WATCH_PANE, GtkBox)

void norn_watch_pane_set_session (NornWatchPane *self, NornSession *session);
/* Watches a clause and chooses it. One that does not parse is left in the entry, with the reason.
 */
void norn_watch_pane_add (NornWatchPane *self, const char *clause);
