#include "analysis/search/route.h"

#include "analysis/catch-up.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"
#include "runtime/history/bookmark.h"
#include "runtime/history/wishes.h"

NornRouteStep
norn_route_step_copy (const NornProgram *program, const NornRouteStep *step)
{
  NornRouteStep copy = *step;

  copy.storyline = g_strdup (step->storyline);
  copy.play = step->play != NULL ? norn_play_copy (program, step->play) : NULL;
  copy.wishes = g_memdup2 (step->wishes, step->n_wishes * sizeof *step->wishes);
  return copy;
}

void
norn_route_step_clear (NornRouteStep *step)
{
  g_clear_pointer (&step->storyline, g_free);
  g_clear_pointer (&step->play, g_free);
  g_clear_pointer (&step->wishes, g_free);
}

char *
norn_route_step_text (const NornProgram *program, const NornRouteStep *step)
{
  if (step->kind == NORN_STEP_TICK)
    return NULL;
  if (step->kind == NORN_STEP_MOVED)
    return norn_move_text (program, &step->move);
  if (step->kind == NORN_STEP_PLAYED)
    return norn_play_text (program, step->play);
  return g_strdup_printf (*step->storyline != '\0' ? "%s (%s)" : "%s%s",
                          norn_program_event_name (program, step->event), step->storyline);
}

static guint32
find_storyline (const NornRouteStep *step, const NornWorld *world)
{
  return norn_world_find_storyline (
      world, norn_program_event_ruleset (norn_world_program (world), step->event), step->storyline);
}

gboolean
norn_route_step_is_in_turn (const NornRouteStep *step, const NornWorld *world)
{
  guint32 next = norn_world_next_storyline (world);

  if (step->kind == NORN_STEP_TICK)
    return next == NORN_NONE;
  return step->kind != NORN_STEP_FORCED
         || (next != NORN_NONE && next == find_storyline (step, world));
}

NornStatus
norn_route_step_ask (const NornRouteStep *step, NornWorld *world)
{
  NornStatus status;

  if (!norn_route_step_is_in_turn (step, world))
    return NORN_NOT_ELIGIBLE;
  if (!norn_world_wish (world, step->wishes, step->n_wishes))
    return NORN_NO_MEMORY;
  if (step->kind == NORN_STEP_FORCED)
    status = norn_world_force (world, norn_world_next_storyline (world), step->event);
  else if (step->kind == NORN_STEP_PLAYED)
    status = norn_world_play (world, step->play, 0);
  else if (step->kind == NORN_STEP_MOVED)
    status = norn_world_move (world, &step->move);
  else
    status = norn_world_step (world);
  norn_world_wish (world, NULL, 0);
  return status;
}

GArray *
norn_route_new (void)
{
  GArray *route = g_array_new (FALSE, FALSE, sizeof (NornRouteStep));

  g_array_set_clear_func (route, (GDestroyNotify) norn_route_step_clear);
  return route;
}

NornStatus
norn_route_play (const GArray *route, NornWorld *world, gboolean forks, GCancellable *cancellable)
{
  NornStatus status = norn_catch_up_until_cancelled (world, cancellable);

  if (status == NORN_OK && forks && route->len > 0)
    status = norn_world_fork (world);
  for (guint i = 0; i < route->len && status == NORN_OK; i++)
    if ((status = norn_route_step_ask (norn_route_step (route, i), world)) == NORN_OK)
      status = norn_catch_up_until_cancelled (world, cancellable);
  return status;
}
