/* Tarjan's algorithm, with a stack of its own, since a chain of facts can be of any length. */
#include "runtime/rules/components.h"

typedef struct
{
  uint32_t reached, lowest; /* when it was first reached, from 1, and the earliest it leads to */
  uint32_t next_arc, parent, below; /* `below` links the nodes that have no component yet */
} Visit;

typedef struct
{
  NornComponents *out;
  NORN_ARRAY (Visit) visits;
  uint32_t clock, top, unplaced;
} Search;

static void
sort_arcs (NornComponents *out, uint32_t nodes, const NornArcs *arcs)
{
  for (uint32_t i = 0; i < arcs->count; i++)
    out->first_arc.at[arcs->at[i].from]++;
  for (uint32_t node = 0; node < nodes; node++)
    out->first_arc.at[node + 1] += out->first_arc.at[node];
  for (uint32_t i = arcs->count; i-- > 0;)
    out->targets.at[--out->first_arc.at[arcs->at[i].from]] = arcs->at[i].to;
}

static uint32_t
enter (Search *self, uint32_t node, uint32_t parent)
{
  self->clock++;
  self->visits.at[node] =
      (Visit){ self->clock, self->clock, self->out->first_arc.at[node], parent, self->top };
  self->out->component.at[node] = NORN_NONE;
  return self->top = node;
}

/* Components are finished last first, so each takes its number from the room that is left. */
static uint32_t
leave (Search *self, uint32_t node)
{
  const Visit *visit = &self->visits.at[node];
  uint32_t component = self->unplaced - 1;

  if (visit->lowest == visit->reached)
    for (; self->top != visit->below; self->top = self->visits.at[self->top].below)
      {
        self->out->component.at[self->top] = component;
        self->out->order.at[--self->unplaced] = self->top;
      }
  else
    self->visits.at[visit->parent].lowest =
        norn_min (self->visits.at[visit->parent].lowest, visit->lowest);
  return visit->parent;
}

static void
search_from (Search *self, uint32_t root)
{
  const NornComponents *out = self->out;

  for (uint32_t node = enter (self, root, NORN_NONE); node != NORN_NONE;)
    {
      Visit *visit = &self->visits.at[node];
      uint32_t target;

      if (visit->next_arc == out->first_arc.at[node + 1])
        {
          node = leave (self, node);
          continue;
        }
      target = out->targets.at[visit->next_arc++];
      if (self->visits.at[target].reached == 0)
        node = enter (self, target, node);
      else if (out->component.at[target] == NORN_NONE)
        visit->lowest = norn_min (visit->lowest, self->visits.at[target].reached);
    }
}

bool
norn_components_find (const NornAllocator *allocator, uint32_t nodes, const NornArcs *arcs,
                      NornComponents *out)
{
  Search self = { out, .top = NORN_NONE, .unplaced = nodes };

  *out = (NornComponents){ 0 };
  if (!norn_array_append (allocator, &out->first_arc, NULL, nodes + 1)
      || !norn_array_append (allocator, &out->targets, NULL, arcs->count)
      || !norn_array_append (allocator, &out->component, NULL, nodes)
      || !norn_array_append (allocator, &out->order, NULL, nodes)
      || !norn_array_append (allocator, &self.visits, NULL, nodes))
    return false;
  sort_arcs (out, nodes, arcs);
  for (uint32_t node = nodes; node-- > 0;)
    if (self.visits.at[node].reached == 0)
      search_from (&self, node);
  norn_array_free (allocator, &self.visits);
  return true;
}

void
norn_components_free (const NornAllocator *allocator, NornComponents *components)
{
  norn_arrays_free (allocator, NornComponents, components, first_arc, targets, component, order);
}
