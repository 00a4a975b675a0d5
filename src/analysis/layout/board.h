/* Where the nodes of one view of the network are, by name, and the groups that they are in.
 *
 * A node's *key* is its kind and its quoted name: `event "Sow"`. Arrays of keys are by node. A
 * board remembers nodes that have gone, so that an undo brings them back to their places.
 */
#pragma once

#include "analysis/layout/seats.h"
#include "analysis/network/map.h"
#include "compiler/symbols/renaming.h"

/* A group's frame lies this far outside its nodes, and has its title above that. */
#define NORN_FRAME_MARGIN 16.0F
#define NORN_FRAME_TITLE 22.0F

typedef struct
{
  NornSeat seat;
  char *group;      /* or NULL */
  gboolean is_kept; /* in the file of places */
} NornSpot;

typedef struct
{
  GHashTable *spots;  /* by key */
  NornLayout *layout; /* the latest, or NULL */
} NornBoard;

char *norn_board_event_key (const char *name);
GPtrArray *norn_board_list_keys (const NornNetworkMap *map);

NornBoard *norn_board_new (void);
NornBoard *norn_board_copy (const NornBoard *board);
void norn_board_free (NornBoard *board);

/* It is made if there is none. */
NornSpot *norn_board_spot (NornBoard *board, const char *key);
gboolean norn_board_is_kept (const NornBoard *board);
/* Marks these to be kept, and no others. */
void norn_board_keep (NornBoard *board, const GPtrArray *keys);
/* Of each node's group, or NULL. The names are the board's own. */
GPtrArray *norn_board_list_groups (const NornBoard *board, const GPtrArray *keys);

/* These three give whether a kept place has another key now: after events were renamed between two
 * programs, after a rename of anything else, or by a manifest's table, which may be NULL. */
gboolean norn_board_follow_edit (NornBoard *board, const NornProgram *before,
                                 const NornProgram *after);
gboolean norn_board_follow_renaming (NornBoard *board, const NornRenaming *renaming);
gboolean norn_board_follow_renamed (NornBoard *board, const GPtrArray *keys, GHashTable *renamed);

/* A layout in which the nodes that have places keep them; the latest, if nothing has changed. NULL
 * if too few have. */
NornLayout *norn_board_lay_out (const NornBoard *board, NornGraph *graph, const GPtrArray *keys);
/* Takes its places from a layout. */
void norn_board_adopt (NornBoard *board, NornLayout *layout, const GPtrArray *keys);

/* To lay a graph out afresh and leave each group as it is within: the first gives a graph with one
 * node for each group, and the second takes that graph's layout. */
NornGraph *norn_board_fold_groups (const NornBoard *board, NornGraph *graph, const GPtrArray *keys);
NornLayout *norn_board_unfold_groups (const NornBoard *board, NornGraph *graph,
                                      const GPtrArray *keys, NornLayout *folded);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornBoard, norn_board_free)
