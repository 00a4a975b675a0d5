/* The event network on the canvas, with its search, filters and legend. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_NETWORK_VIEW (norn_network_view_get_type ())
G_DECLARE_FINAL_TYPE (NornNetworkView, norn_network_view, NORN, NETWORK_VIEW, GtkBox)

void norn_network_view_set_session (NornNetworkView *self, NornSession *session);
/* Moves the focus to the search. */
void norn_network_view_search (NornNetworkView *self);
/* How many nodes are laid out and on show. */
guint norn_network_view_count_nodes (NornNetworkView *self);
/* Whether the graph on show is that of a compilation. */
gboolean norn_network_view_shows (NornNetworkView *self, const NornCompilation *compilation);
