#include "runtime/planner/routes.h"

#define MAX_DISTANCES 4000000

enum
{
  CHANGES_WITH_OTHERS = 1,
  DEPENDS_ON_ANOTHER = 2,
};

void
norn_routes_init (NornRoutes *routes, const NornPacking *packing)
{
  *routes = (NornRoutes){ packing, packing->task, packing->effort };
}

void
norn_routes_free (NornRoutes *routes)
{
  norn_array_free (&routes->effort->allocator, &routes->distances);
  norn_arena_free (&routes->arena, routes->effort);
}

static NornStatus
take_arrays (void *data, uint32_t item)
{
  NornRoutes *self = data;

  norn_arena_take (&self->arena, self->effort, self->faults, self->packing->n_fields);
  norn_arena_take (&self->arena, self->effort, self->sources, self->task->n_operators);
  norn_arena_take (&self->arena, self->effort, self->tables, self->task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->queue, self->task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->came_by, self->task->n_facts);
  return norn_arena_check (&self->arena);
}

static NornStatus
look_at_effects (void *data, uint32_t op)
{
  NornRoutes *self = data;
  const NornFactPlace *places = self->packing->places;
  NornList add, del;

  if (op == self->task->n_operators)
    return NORN_ENDED;
  add = norn_strips_add (self->task, op);
  del = norn_strips_del (self->task, op);
  self->sources[op] = NORN_NONE;
  if (norn_list_length (add) == 1 && norn_list_length (del) == 1
      && !norn_strips_stirs (self->task, op) && places[*add.start].field == places[*del.start].field
      && places[*add.start].field != NORN_NONE
      && norn_list_has (norn_strips_pre (self->task, op), *del.start))
    self->sources[op] = *del.start;
  else
    for (const uint32_t *fact = add.start; fact < del.end; fact++)
      if (places[*fact].field != NORN_NONE)
        self->faults[places[*fact].field] = CHANGES_WITH_OTHERS;
  return NORN_OK;
}

static NornStatus
look_at_conditions (void *data, uint32_t op)
{
  NornRoutes *self = data;
  const NornFactPlace *places = self->packing->places;

  if (op == self->task->n_operators)
    return NORN_ENDED;
  if (self->sources[op] != NORN_NONE)
    norn_for_list (fact, norn_strips_pre (self->task, op))
      if (*fact != self->sources[op] && places[*fact].field != NORN_NONE
          && !(self->faults[places[*fact].field] & CHANGES_WITH_OTHERS))
        self->faults[places[self->sources[op]].field] |= DEPENDS_ON_ANOTHER;
  return NORN_OK;
}

NornStatus
norn_routes_find (NornRoutes *routes)
{
  static const NornPass passes[] = { take_arrays, look_at_effects, look_at_conditions, NULL };

  return norn_passes_run (&routes->progress, passes, routes, routes->effort);
}

NORN_APART NornStatus
norn_routes_measure (NornRoutes *routes, uint32_t place)
{
  const NornPacking *packing = routes->packing;
  uint32_t count = packing->fields[packing->places[place].field].count, *distances;

  if (routes->tables[place] == 0)
    {
      if (routes->distances.count > MAX_DISTANCES)
        return NORN_PAST_LIMIT;
      if (!norn_array_reserve (&routes->effort->allocator, &routes->distances, count + 1))
        return NORN_NO_MEMORY;
      routes->tables[place] = routes->distances.count + 1;
      for (uint32_t value = 0; value <= count; value++)
        routes->distances.at[routes->distances.count++] =
            value == norn_packed_value_of (packing, place) ? 0 : NORN_FAR;
      routes->queue[routes->tail++] = place;
      routes->effort->spent += count / 8;
    }
  distances = routes->distances.at + routes->tables[place] - 1;
  for (; routes->head < routes->tail && routes->tail < count; routes->head++)
    {
      uint32_t fact = routes->queue[routes->head];
      uint32_t distance = distances[norn_packed_value_of (packing, fact)] + 1;
      NornList legs = norn_lists_get (&routes->task->adders, fact);

      if (norn_effort_is_spent (routes->effort))
        return NORN_BUDGET_SPENT;
      norn_for_list (leg, legs)
        if (distances[norn_packed_value_of (packing, routes->sources[*leg])] == NORN_FAR)
          {
            distances[norn_packed_value_of (packing, routes->sources[*leg])] = distance;
            routes->queue[routes->tail++] = routes->sources[*leg];
          }
      routes->effort->spent += 1 + norn_list_length (legs) / 2;
    }
  routes->head = routes->tail = 0;
  return NORN_OK;
}

static uint32_t
end_of (const NornRoutes *self, uint32_t leg)
{
  return *norn_strips_add (self->task, leg).start;
}

static bool
is_open (const NornRoutes *self, const uint32_t *state, uint32_t leg)
{
  norn_for_list (fact, norn_strips_pre (self->task, leg))
    if (*fact != self->sources[leg] && !norn_packed_holds (self->packing, state, *fact))
      return false;
  return true;
}

/* Follows the measured distances. False if a closed leg is in the way. */
static bool
descend (NornRoutes *self, const uint32_t *state, uint32_t here, uint32_t place, NornIndices *legs)
{
  for (uint32_t left =
           norn_routes_distance (self, norn_packed_value_of (self->packing, here), place);
       left > 0; left--)
    {
      NornList users = norn_lists_get (&self->task->users, here);
      const uint32_t *op = users.start;

      while (op < users.end
             && (self->sources[*op] != here
                 || norn_routes_distance (
                        self, norn_packed_value_of (self->packing, end_of (self, *op)), place)
                        >= left
                 || !is_open (self, state, *op)))
        op++;
      self->effort->spent += 2 + (op - users.start) / 2;
      if (op == users.end)
        return false;
      legs->at[legs->count++] = *op;
      here = end_of (self, *op);
    }
  return true;
}

static bool
search (NornRoutes *self, const uint32_t *state, uint32_t here, uint32_t place, NornIndices *legs)
{
  uint32_t tail = 0, end;
  bool is_found;

  self->queue[tail++] = here;
  for (uint32_t head = 0; head < tail && self->came_by[place] == 0; head++)
    norn_for_list (op, norn_lists_get (&self->task->users, self->queue[head]))
      {
        self->effort->spent++;
        if (self->sources[*op] != self->queue[head] || end_of (self, *op) == here
            || self->came_by[end_of (self, *op)] != 0 || !is_open (self, state, *op))
          continue;
        self->came_by[end_of (self, *op)] = *op + 1;
        self->queue[tail++] = end_of (self, *op);
      }
  is_found = self->came_by[place] != 0;
  for (uint32_t at = place; self->came_by[at] != 0; at = self->sources[self->came_by[at] - 1])
    legs->count++;
  end = legs->count;
  for (uint32_t at = place; self->came_by[at] != 0; at = self->sources[self->came_by[at] - 1])
    legs->at[--end] = self->came_by[at] - 1;
  while (tail > 0)
    self->came_by[self->queue[--tail]] = 0;
  return is_found;
}

bool
norn_routes_travel (NornRoutes *routes, uint32_t *state, uint32_t place, NornIndices *legs)
{
  const NornFactPlace *to = &routes->packing->places[place];
  const NornPackedField *field = &routes->packing->fields[to->field];
  uint32_t value = norn_packed_read (field, state), before = legs->count, here;

  if (norn_routes_distance (routes, value, place) == NORN_FAR)
    return false;
  here = routes->packing->facts[field->first + value - 1];
  if (!descend (routes, state, here, place, legs))
    {
      legs->count = before;
      if (!search (routes, state, here, place, legs))
        return false;
    }
  state[to->word] = (state[to->word] & ~to->mask) | to->value;
  return true;
}
