/* Making a link between two events, and taking one away. A refusal is a NORN_EDIT_ERROR. */
#pragma once

#include "analysis/network/map.h"
#include "compiler/edits/event-batch.h"

typedef struct
{
  guint32 from, to;
  NornLinkKind kind; /* not NORN_LINK_CHANGES */
  const char *tag, *label;
} NornLinkWish;

/* A label that only the first event sets, if testing it means just what is wished; or a new one. */
void norn_propose_link (const NornNetwork *network, NornLinkWish wish, char **out_tag,
                        char **out_label);
/* What making it would do, in a sentence or two. */
char *norn_describe_link (const NornNetwork *network, NornLinkWish wish, GError **error);
NornPatch *norn_make_link (const NornNetwork *network, NornLinkWish wish, NornReadFunc read,
                           gpointer data, GError **error);

/* Where an edge is written. */
NornSpan norn_locate_link (const NornNetworkMap *map, guint edge);
/* Takes out the preconditions or influences behind an edge. `out_account` says what went. */
NornPatch *norn_break_link (const NornNetworkMap *map, guint edge, NornReadFunc read, gpointer data,
                            char **out_account, GError **error);
