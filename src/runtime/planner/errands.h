/* Shortens a plan by doing its errands in a better order.
 *
 * An *errand* is a step that is not a leg of a route. The legs are forgotten, and found again as
 * the shortest ways between the errands. Then a few errands at a time are shifted to wherever they
 * are less out of the way, as one improves a salesman's tour. Distances only suggest a shift: a
 * trial plays it, until it is back in the old order's state, and keeps it if it takes fewer legs.
 */
#pragma once

#include "runtime/planner/routes.h"

typedef struct
{
  uint32_t op;    /* NORN_NONE for the last, which stands for the goal */
  uint32_t place; /* the first that it needs, or NORN_NONE */
  uint32_t legs;  /* that lead to it */
} NornErrand;

/* An order of errands, with the state before the legs of each. */
typedef struct
{
  NornErrand *errands;
  uint32_t *states;
} NornTour;

typedef struct
{
  NornIndices *plan;
  NornEffort *effort;
  NornPasses progress;
  NornArena arena;
  bool has_given_up;
  int64_t deadline;
  uint32_t count;
  NornTour round, trial;
  NornIndices steps; /* that a trial takes */

  uint32_t first, size; /* of the errands to be shifted */
  uint32_t saving;      /* in legs, if they were left out */
  uint32_t target;      /* the errand that they would come before */
  uint32_t unchanged;   /* errands that were tried since the last shift */

  bool is_trying;
  uint32_t from, to, at; /* what a trial reorders, and how far it is */
  uint32_t old_legs, new_legs;

  NornRoutes routes;
} NornErrands;

/* It looks for shifts until the effort has come to `deadline`. */
void norn_errands_init (NornErrands *errands, const NornPacking *packing, NornIndices *plan,
                        int64_t deadline);
/* The plan is replaced at the end, if the new one is shorter. */
NornStatus norn_errands_run (NornErrands *errands);
void norn_errands_free (NornErrands *errands);
