/* Takes a world through one history, as chance and as the player. */
#pragma once

#include "analysis/forecast/forecast.h"
#include "runtime/world.h"

typedef enum
{
  NORN_COURSE_OPEN, /* these three are the stops of a forecast, in its order */
  NORN_COURSE_STALLED,
  NORN_COURSE_FAULT,
  NORN_COURSE_ENDED,
  NORN_COURSE_CANCELLED,
} NornCourse;

typedef struct
{
  NornWorld *world; /* if it is steered, that makes the pilot's choices too */
  NornPlayer player;
  GCancellable *cancellable;

  guint32 luck; /* for the next draw */
  NornStream whims;
  gboolean has_moved; /* the last step was the player's */
  guint32 deed;       /* its event; or its action, numbered on from the events; or NORN_NONE */

  char *fault; /* the last */
  NornSpan fault_source;

  GArray *kinds, *moves, *odds; /* scratch */
} NornPilot;

void norn_pilot_init (NornPilot *self, NornWorld *world, NornPlayer player,
                      GCancellable *cancellable);
void norn_pilot_clear (NornPilot *self);

/* What sets a run apart: its luck, or its world's seed. It is never 0. */
guint32 norn_run_luck (guint64 seed, guint32 run);
/* Readies a world that stands at the start, or restarts it. */
NornCourse norn_pilot_begin (NornPilot *self, guint32 luck, gboolean reseeds);
NornCourse norn_pilot_catch_up (NornPilot *self);
/* Whether another step could be taken, or why not. */
NornCourse norn_pilot_look (NornPilot *self);
/* It has taken a step only if it gives NORN_COURSE_OPEN. */
NornCourse norn_pilot_step (NornPilot *self);
/* The same for up to so many steps, quickly, where the player is idle and no rules are needed. */
NornCourse norn_pilot_draw (NornPilot *self, guint32 steps);
