/* Leaves stretches out of a history, the longest first, for as long as it still gets there. */
#include "analysis/search/roam.h"
#include "runtime/bookmark.h"

/* Takes a route's steps from `first` on, passing over those that are no longer possible. */
static const NornState *
follow (NornExplorer *explorer, const NornTarget *target, const NornState *state,
        const GArray *route, guint first)
{
  guint known = explorer->states->len;
  NornBookmark bookmark;

  if (!norn_explorer_go_to (explorer, state))
    return NULL;
  bookmark = norn_world_bookmark (explorer->world);
  for (guint i = first; i < route->len; i++)
    {
      const NornState *next =
          norn_explorer_advance (explorer, state, norn_route_step (route, i), 0);

      if (next != NULL && norn_explorer_has_reached (explorer, target))
        return next;
      state = next != NULL ? next : state;
    }
  g_ptr_array_set_size (explorer->states, (gint) known);
  norn_world_return (explorer->world, &bookmark);
  return NULL;
}

/* With a clock, a stretch to leave out ends as far into a round as it began. */
static guint
find_end_of_stretch (const GArray *route, guint first, guint length)
{
  const NornRouteStep *start = norn_route_step (route, first);

  for (guint end = first + length; length > 1 && end < MIN (route->len, first + 2 * length); end++)
    if (norn_route_step (route, end)->kind == start->kind
        && g_strcmp0 (norn_route_step (route, end)->storyline, start->storyline) == 0)
      return end;
  return first + length;
}

const NornState *
norn_shorten (NornExplorer *explorer, const NornTarget *target, const NornState *end)
{
  for (guint length = end->depth / 2; length > 0; length /= 2)
    for (gint64 first = (gint64) end->depth - 1 - length;
         first >= 0 && norn_explorer_spend (explorer, end->depth);
         first = MIN (first, end->depth - 1) - length)
      {
        g_autoptr (GArray) route = norn_explorer_trace (explorer, end, NULL);
        const NornState *from = end, *shorter;

        while (from->depth > first)
          from = from->parent;
        shorter = follow (explorer, target, from, route,
                          find_end_of_stretch (route, (guint) first, length));
        end = shorter != NULL ? shorter : end;
      }
  return end;
}
