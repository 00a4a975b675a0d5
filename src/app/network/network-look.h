/* How the network's nodes and edges look at the playhead, as a source for the canvas. */
#pragma once

#include "app/canvas/canvas.h"
#include "app/model/session.h"
#include "app/network/network-model.h"
#include "app/network/trail.h"

typedef struct
{
  NornPlayback *playback;
  NornChronicle *chronicle;
  NornNetworkModel *model;
  GArray *storylines; /* by ruleset: the one whose events are meant, or NORN_NONE */
  GArray *last_steps; /* by event: its latest step up to the playhead, or 0 */
  GArray *ages;       /* by event: how many steps of its storyline have followed that */
  GArray *causes;     /* by node: the edge, plus one, by which it lately came about */
  GArray *matches;    /* by event, of gboolean; empty without a search */
  GArray *unused;     /* likewise: no history of the forecast had it */
  NornTrail trail;
} NornNetworkLook;

/* Its data is a NornNetworkLook. */
extern const NornCanvasSource norn_network_look_source;

NornStroke norn_link_stroke (NornLinkKind kind);

void norn_network_look_init (NornNetworkLook *look, NornSession *session, NornNetworkModel *model);
void norn_network_look_clear (NornNetworkLook *look);
/* Call it when the playhead moves, and when the storyline or the map changes. */
void norn_network_look_follow_playhead (NornNetworkLook *look);
void norn_network_look_search (NornNetworkLook *look, const char *text);
