/* A clause's matches as a table, with what the playhead's step changed.
 *
 * Signals:
 *   "chosen" (const char *clause)  a row was activated: the clause with its values filled in
 */
#pragma once

#include <gtk/gtk.h>

#include "app/model/live-table.h"
#include "app/model/watch-list.h"

#define NORN_TYPE_MATCH_VIEW (norn_match_view_get_type ())
G_DECLARE_FINAL_TYPE (NornMatchView, norn_match_view, NORN, MATCH_VIEW, GtkBox)

/* It borrows both until the next call. Without a table, it shows only `placeholder`. */
void norn_match_view_show (NornMatchView *self, const NornWatched *watched,
                           const NornMatchTable *table, const char *placeholder);
