/* The event network on the canvas, with its search, filters and legend, and its editing.
 *
 * Signals:
 *   "notice" (const char *message)
 *   "removal" (NornPatch *, const char *account)  apply it, and offer to undo it
 *   "wanted"                                      it is about to ask something, so show it
 */
#pragma once

#include <adwaita.h>

#include "analysis/forecast/forecast.h"
#include "app/model/session.h"

#define NORN_TYPE_NETWORK_VIEW (norn_network_view_get_type ())
G_DECLARE_FINAL_TYPE (NornNetworkView, norn_network_view, NORN, NETWORK_VIEW, GtkBox)

void norn_network_view_set_session (NornNetworkView *self, NornSession *session);
/* Call it once, after that. */
void norn_network_view_add_actions (NornNetworkView *self, GActionMap *window);
/* Undoes or redoes a move or a grouping, if that is next among the edits of the text or
 * `is_forced`. */
gboolean norn_network_view_replay (NornNetworkView *self, gboolean is_undo, gboolean is_forced);
/* Call it when a source has been saved. */
void norn_network_view_follow_save (NornNetworkView *self);
/* Moves the focus to the search. */
void norn_network_view_search (NornNetworkView *self);
/* How many nodes are laid out and on show. */
guint norn_network_view_count_nodes (NornNetworkView *self);
/* Whether the graph on show is that of a compilation. */
gboolean norn_network_view_shows (NornNetworkView *self, const NornCompilation *compilation);
/* Marks the events that a forecast of the playback's program never met; or none, for NULL. */
void norn_network_view_show_coverage (NornNetworkView *self, const NornForecast *forecast);
