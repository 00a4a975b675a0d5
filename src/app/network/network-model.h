/* Keeps a laid-out map of the network up to date, on workers. Until a new one is ready, the last
 * one stays on show, with its nodes matched to the present program by name.
 *
 * Signal: "changed" (gboolean has_new_scope)
 */
#pragma once

#include "app/model/subject.h"
#include "app/network/arrangement.h"

#define NORN_TYPE_NETWORK_MODEL (norn_network_model_get_type ())
G_DECLARE_FINAL_TYPE (NornNetworkModel, norn_network_model, NORN, NETWORK_MODEL, GObject)

NornNetworkModel *norn_network_model_new (NornArrangement *arrangement);
/* As in NornNetworkScope. `tag` may be NULL, and `centre` empty; `ruleset` is plus one. */
void norn_network_model_show (NornNetworkModel *self, NornCompilation *compilation, const char *tag,
                              const NornSubject *centre, guint32 ruleset);
/* Tries again after a failure. */
void norn_network_model_retry (NornNetworkModel *self);

/* The latest, which may be newer than the map's. NULL at first. */
const NornNetwork *norn_network_model_get_network (NornNetworkModel *self);
/* These belong together, and are NULL at first. */
const NornNetworkMap *norn_network_model_get_map (NornNetworkModel *self);
NornLayout *norn_network_model_get_layout (NornNetworkModel *self);
gboolean norn_network_model_is_laying_out (NornNetworkModel *self);
/* Why there is no layout for what was last asked for, or NULL. */
const char *norn_network_model_get_failure (NornNetworkModel *self);

/* The board of the map on show, its view, and its nodes' keys there. There must be a map. */
NornBoard *norn_network_model_get_board (NornNetworkModel *self);
const char *norn_network_model_get_view (NornNetworkModel *self);
const GPtrArray *norn_network_model_get_keys (NornNetworkModel *self);
/* Shows a layout of that map, and keeps its places. */
void norn_network_model_arrange (NornNetworkModel *self, NornLayout *layout);
/* Lays it out afresh. Places are then kept only if there are groups. */
void norn_network_model_tidy (NornNetworkModel *self);

/* Between the map's nodes and the events of the compilation last given. NORN_NONE for none. */
guint32 norn_network_model_event_at (NornNetworkModel *self, guint node);
guint norn_network_model_find_event (NornNetworkModel *self, guint32 event);
/* Likewise the quest or the relation of a junction. */
guint32 norn_network_model_index_at (NornNetworkModel *self, guint node);

/* The network's node for an event, a quest, or the relation of a clause or a tag; or NORN_NONE. */
guint32 norn_network_find_subject (const NornNetwork *network, const NornSubject *subject);
