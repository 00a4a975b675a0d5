/* Every state that a forecast's histories can reach, and every way from one to the next. */
#pragma once

#include "analysis/forecast/crew.h"

/* A *list* of matters is where it starts in `lists`: its length, and then they. */

typedef struct
{
  guint32 to;      /* NORN_NONE if the history stops instead */
  guint32 matters; /* that occur in the step, or at that stop */
  double probability;
} NornPassage;

typedef struct
{
  NornRange passages; /* none if it is reached only by the last step */
  guint32 held;       /* the clauses that hold in it */
  guint32 close;      /* what occurs if it is the last */
  guint32 parent, depth;
  NornRange answers; /* that lead to it from its parent, by one of the shortest ways */
} NornState;

/* The shortest history that has a matter: the way to a state, and perhaps one more step. */
typedef struct
{
  guint32 state; /* NORN_NONE if there is none */
  gboolean has_step;
  NornRange answers;
} NornSighting;

typedef struct
{
  GArray *states, *passages; /* the start is first */
  GArray *values;            /* by state and clause */
  GArray *answers;
  GArray *sightings; /* by matter; it may stop short */
  NornPool lists;
  guint32 opening; /* what has occurred at the start */
} NornStates;

/* Takes from `totals` only their study, and adds their `states`, coverage and fault. The error is
 * G_IO_ERROR_NOT_SUPPORTED, with the reason, if they cannot all be listed. */
NornStates *norn_states_find (NornTotals *totals, NornHerald *herald, GCancellable *cancellable,
                              GError **error);
void norn_states_free (NornStates *self);

static inline NornState *
norn_states_at (const NornStates *self, guint32 state)
{
  return &g_array_index (self->states, NornState, state);
}

static inline const guint32 *
norn_states_list (const NornStates *self, guint32 list)
{
  return self->lists.words.at + list;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornStates, norn_states_free)
