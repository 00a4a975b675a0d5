/* Lays out its three children, the story, the moves and the journal, as its width allows: side by
 * side; with the journal under the story; or each above the next. The journal may be hidden. */
#pragma once

#include <gtk/gtk.h>

#define NORN_TYPE_SPREAD (norn_spread_get_type ())
G_DECLARE_FINAL_TYPE (NornSpread, norn_spread, NORN, SPREAD, GtkWidget)
