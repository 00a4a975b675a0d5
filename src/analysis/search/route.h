/* Steps that leave nothing to chance, so they come out the same under any seed. */
#pragma once

#include <gio/gio.h>

#include "runtime/studio.h"

typedef struct
{
  NornStepKind kind; /* forced, a tick, played or moved */
  guint32 event;     /* forced or played; else NORN_NONE */
  char *storyline;   /* forced: its name */
  NornPlay *play;
  NornMove move;
  guint64 *wishes; /* its casts, rolls and outcomes; see runtime/history/wishes.h */
  guint n_wishes;
} NornRouteStep;

NornRouteStep norn_route_step_copy (const NornProgram *program, const NornRouteStep *step);
void norn_route_step_clear (NornRouteStep *step);
/* As `--do` takes it; NULL for a tick. */
char *norn_route_step_text (const NornProgram *program, const NornRouteStep *step);
/* Chance acts only in its turn, and the player at any time. */
gboolean norn_route_step_is_in_turn (const NornRouteStep *step, const NornWorld *world);
/* Asks a world that has caught up for the step. */
NornStatus norn_route_step_ask (const NornRouteStep *step, NornWorld *world);

/* A route is an array of steps, which owns them. */
GArray *norn_route_new (void);
/* Takes a route from where a world of its program stands, on a new branch if that is in the past or
 * `forks`. NORN_BUDGET_SPENT means that it was cancelled. The steps before a failure stay. */
NornStatus norn_route_play (const GArray *route, NornWorld *world, gboolean forks,
                            GCancellable *cancellable);

static inline const NornRouteStep *
norn_route_step (const GArray *route, guint index)
{
  return &g_array_index (route, NornRouteStep, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornRouteStep, norn_route_step_clear)
