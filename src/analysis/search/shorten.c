/* Leaves stretches out of a history for as long as it still gets there: first the player's detours,
 * then any stretch, the longest first. */
#include "analysis/search/roam.h"
#include "runtime/history/bookmark.h"
#include "runtime/program.h"

typedef struct
{
  NornExplorer *explorer;
  const NornTarget *target;
  const NornState *end;
  GArray *route; /* to there */
} Shortener;

static gboolean
is_turn (const NornRouteStep *step)
{
  return step->kind == NORN_STEP_FORCED || step->kind == NORN_STEP_TICK;
}

/* Whether the route has the turn that the world is at, in what is left of a round. */
static gboolean
has_turn (const Shortener *self, guint index)
{
  for (; index < self->route->len; index++)
    {
      const NornRouteStep *step = norn_route_step (self->route, index);

      if (is_turn (step) && norn_route_step_is_in_turn (step, self->explorer->world))
        return TRUE;
      if (step->kind == NORN_STEP_TICK)
        break;
    }
  return FALSE;
}

/* The event that the route has most often is the least likely to upset it. */
static const NornState *
fill_turn (const Shortener *self, const NornState *state)
{
  g_autoptr (GArray) turns = norn_route_new ();
  guint best = 0, most = 0;

  norn_explorer_list_turns (self->explorer, turns);
  for (guint i = 0; i < turns->len; i++)
    {
      guint count = 0;

      for (guint j = 0; j < self->route->len; j++)
        count += norn_route_step (self->route, j)->event == norn_route_step (turns, i)->event;
      best = count > most ? i : best;
      most = MAX (most, count);
    }
  return turns->len > 0
             ? norn_explorer_advance (self->explorer, state, norn_route_step (turns, best), 0)
             : NULL;
}

/* Takes the route's step at `*index`, or passes over it and gives NULL. A round must be whole, so a
 * turn that the route lacks, or can no longer take, is filled with another event. */
static const NornState *
take_next (const Shortener *self, const NornState *state, guint *index)
{
  NornExplorer *explorer = self->explorer;
  const NornRouteStep *step = norn_route_step (self->route, (*index)++);
  const NornState *next = norn_explorer_advance (explorer, state, step, 0);

  if (next != NULL || !is_turn (step) || !explorer->program->has_rounds
      || !norn_explorer_go_to (explorer, state))
    return next;
  if (norn_route_step_is_in_turn (step, explorer->world))
    return fill_turn (self, state);
  if (!has_turn (self, *index - 1) && (next = fill_turn (self, state)) != NULL)
    --*index;
  return next;
}

static const NornState *
follow (const Shortener *self, const NornState *state, guint index)
{
  while (index < self->route->len && state->depth + 1 < self->end->depth)
    {
      const NornState *next = take_next (self, state, &index);

      if (next != NULL && norn_explorer_has_reached (self->explorer, self->target))
        return next;
      state = next != NULL ? next : state;
    }
  return NULL;
}

/* Leaves out the steps from `first` up to `rest`, if it still gets there. With `must_join`, the
 * step at `rest` has to be possible at once. */
static gboolean
try_cut (Shortener *self, guint first, guint rest, gboolean must_join)
{
  NornExplorer *explorer = self->explorer;
  guint known = explorer->states->len;
  const NornState *state = self->end;
  NornBookmark bookmark;

  while (state->depth > first)
    state = state->parent;
  if (!norn_explorer_spend (explorer, self->end->depth) || !norn_explorer_go_to (explorer, state))
    return FALSE;
  bookmark = norn_world_bookmark (explorer->world);
  if (must_join)
    state = take_next (self, state, &rest);
  if (state != NULL && !(must_join && norn_explorer_has_reached (explorer, self->target)))
    state = follow (self, state, rest);
  if (state == NULL)
    {
      g_ptr_array_set_size (explorer->states, (gint) known);
      norn_world_return (explorer->world, &bookmark);
      return FALSE;
    }
  g_array_unref (self->route);
  self->route = norn_explorer_trace (explorer, self->end = state, NULL);
  return TRUE;
}

static gboolean
has_budget (const Shortener *self)
{
  return (self->explorer->gaps & NORN_GAP_BUDGET) == 0;
}

/* At each move of the player's, tries the later ones in its place, the last first. */
static void
cut_detours (Shortener *self)
{
  for (guint first = 0; first < self->route->len && has_budget (self); first++)
    for (guint rest = self->route->len - 1;
         rest > first && !is_turn (norn_route_step (self->route, first)); rest--)
      if (!is_turn (norn_route_step (self->route, rest)) && try_cut (self, first, rest, TRUE))
        break;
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

static void
cut_stretches (Shortener *self)
{
  for (guint length = self->route->len / 2; length > 0; length /= 2)
    for (gint64 first = (gint64) self->route->len - 1 - length; first >= 0 && has_budget (self);
         first = MIN (first, self->route->len - 1) - length)
      try_cut (self, (guint) first, find_end_of_stretch (self->route, (guint) first, length),
               FALSE);
}

GArray *
norn_shorten (NornExplorer *explorer, const NornTarget *target, const NornState *end)
{
  Shortener self = { explorer, target, end, norn_explorer_trace (explorer, end, NULL) };

  cut_detours (&self);
  cut_stretches (&self);
  return self.route;
}
