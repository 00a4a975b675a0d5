/* Goes through the states that a world can come to.
 *
 * Steps are taken in a real world, so they mean what they do in a game. Its history is the tree of
 * the states that are kept, and a step that leads to a known one is forgotten again. A state is
 * known by a 64-bit hash of all that its future depends on, but for the random streams.
 */
#pragma once

#include "analysis/fact-sum.h"
#include "analysis/search/route.h"

/* What a search has left out, as bits. */
typedef enum
{
  NORN_GAP_BUDGET = 1,
  NORN_GAP_OPEN_PLAYS = 2, /* a parameter could be anything */
  NORN_GAP_CHANCES = 4,    /* too many to try, or of an `auto` event that a status set off */
  NORN_GAP_PLANS = 8,      /* a quest's status was unknown */
  NORN_GAP_QUESTIONS = 16, /* a clause could not be tested */
} NornGaps;

typedef struct
{
  gint64 budget; /* in the runtime's units of work */
  GCancellable *cancellable;
  /* NULL, or called on the searching thread many times a second, with the budget's spent share. */
  void (*watch) (gpointer data, guint states, double share);
  gpointer data;
} NornSearchLimits;

typedef struct NornState NornState;
struct NornState
{
  guint64 key;
  NornFingerprint facts;
  const NornState *parent;
  guint32 index, depth;
  NornPlace place;
  NornRouteStep step; /* from its parent */
};

typedef struct
{
  NornWorld *world;
  const NornProgram *program;
  NornFactSummer *summer;
  NornSearchLimits limits;
  gint64 spent, allowed, next_report; /* at first, it is allowed the whole budget */
  guint gaps;
  GPtrArray *states;     /* of NornState, in the order found. The first is where it began */
  GHashTable *known;     /* those of them that are merged, by key */
  guint8 *is_init;       /* by action */
  guint8 *can_close;     /* by quest: a move can make it inactive again */
  gboolean has_time;     /* events are drawn and the clock ticks; else only the player acts */
  gboolean counts_steps; /* the rules can tell the number of the step */
  gboolean merges;       /* else each history is a state of its own */
} NornExplorer;

/* It works in a copy of `world`. After a fault or with no budget, it has no states. */
NornExplorer *norn_explorer_new (const NornWorld *world, gboolean has_time,
                                 const NornSearchLimits *limits);
void norn_explorer_free (NornExplorer *self);
/* It fails after such a fault, or once it is cancelled. */
gboolean norn_explorer_check (const NornExplorer *self, GError **error);

/* Whether it may go on after this much more work. */
gboolean norn_explorer_spend (NornExplorer *self, gint64 work);
NornStatus norn_explorer_catch_up (NornExplorer *self);
/* Seeks and catches up. False if the budget has run out. */
gboolean norn_explorer_go_to (NornExplorer *self, const NornState *state);

/* These add to a route the steps that can be asked for where the world stands. */
void norn_explorer_list_turns (NornExplorer *self, GArray *steps);
void norn_explorer_list_moves (NornExplorer *self, GArray *steps);

/* It is called with the world after `step`. Only a state that `is_new` is sure to be planned, and
 * to stay in the world. Returns whether to go on. */
typedef gboolean (*NornArrivalVisitor) (gpointer data, const NornState *from,
                                        const NornRouteStep *step, const NornState *to,
                                        gboolean is_new);
/* Takes every step from a state, in every way that it can come out. False if it was stopped. */
gboolean norn_explorer_expand (NornExplorer *self, const NornState *state, NornArrivalVisitor visit,
                               gpointer data);

/* Takes one step from a state, and keeps what comes of it, unmerged; NULL if it is refused. If
 * `lean` is not 0, each fork takes its first option, or for more than 0 its last. */
const NornState *norn_explorer_advance (NornExplorer *self, const NornState *from,
                                        const NornRouteStep *step, int lean);

/* The way to a state, and then `last` unless that is NULL. */
GArray *norn_explorer_trace (const NornExplorer *self, const NornState *state,
                             const NornRouteStep *last);

/* Adds a sentence for each of some NornGaps. */
void norn_gaps_describe (guint gaps, GPtrArray *sentences);

static inline const NornState *
norn_explorer_state (const NornExplorer *self, guint index)
{
  return g_ptr_array_index (self->states, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornExplorer, norn_explorer_free)
