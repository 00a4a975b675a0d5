/* Fields that say where something is, and the ways between their places.
 *
 * A field is a *route* if the operators that change it, its *legs*, change nothing else, and ask
 * nothing of another such field. A traveller's place is one, while a parcel's is not, since it is
 * loaded only where the cart is.
 */
#pragma once

#include "runtime/planner/packing.h"

/* The distance to a place that cannot be reached. Sums of a few do not overflow. */
#define NORN_FAR (1U << 24)

typedef struct
{
  const NornPacking *packing;
  const NornStrips *task;
  NornEffort *effort;
  NornPasses progress;
  NornArena arena;
  uint8_t *faults;   /* by field: why it is no route */
  uint32_t *sources; /* by operator: the place that a leg leaves */
  uint32_t *tables;  /* by fact: where the distances to it start, plus one */
  NornIndices distances;
  uint32_t *queue, head, tail;
  uint32_t *came_by; /* by fact: a leg, plus one. All zero between calls */
} NornRoutes;

void norn_routes_init (NornRoutes *routes, const NornPacking *packing);
NornStatus norn_routes_find (NornRoutes *routes);
void norn_routes_free (NornRoutes *routes);

/* Makes the distances to a place known, as they are if every leg's other conditions are met.
 * NORN_PAST_LIMIT if too many are known already. */
NornStatus norn_routes_measure (NornRoutes *routes, uint32_t place);
/* Takes a shortest way that is open in `state` to a measured place, and appends its legs. There
 * must be room for as many as the task has facts. False if there is no way. */
bool norn_routes_travel (NornRoutes *routes, uint32_t *state, uint32_t place, NornIndices *legs);

static inline bool
norn_routes_is_place (const NornRoutes *routes, uint32_t fact)
{
  uint32_t field = routes->packing->places[fact].field;

  return field != NORN_NONE && routes->faults[field] == 0;
}

static inline bool
norn_routes_is_leg (const NornRoutes *routes, uint32_t op)
{
  return routes->sources[op] != NORN_NONE && norn_routes_is_place (routes, routes->sources[op]);
}

/* From the place with a value of the field to a measured place; 0 to NORN_NONE. */
static inline uint32_t
norn_routes_distance (const NornRoutes *routes, uint32_t value, uint32_t place)
{
  return place != NORN_NONE ? routes->distances.at[routes->tables[place] - 1 + value] : 0;
}
