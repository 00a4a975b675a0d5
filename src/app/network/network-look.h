/* How the network's nodes and edges look at the playhead, as a source for the canvas. */
#pragma once

#include "app/canvas/canvas.h"
#include "app/model/playback.h"
#include "app/network/network-model.h"

typedef struct
{
  NornPlayback *playback;
  NornNetworkModel *model;
  GArray *last_steps; /* by event: its latest step up to the playhead, or 0 */
  GArray *causes;     /* by node: the edge, plus one, by which it lately came about */
  GArray *matches;    /* by event, of gboolean; empty without a search */
} NornNetworkLook;

/* Its data is a NornNetworkLook. */
extern const NornCanvasSource norn_network_look_source;

void norn_network_look_init (NornNetworkLook *look, NornPlayback *playback,
                             NornNetworkModel *model);
void norn_network_look_clear (NornNetworkLook *look);
/* Call it when the playhead moves, and when the map changes. */
void norn_network_look_follow_playhead (NornNetworkLook *look);
void norn_network_look_search (NornNetworkLook *look, const char *text);
