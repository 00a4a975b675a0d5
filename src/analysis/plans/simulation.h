/* Plays the quests' plans to their end, through every split of the script. */
#pragma once

#include "compiler/compilation.h"

/* Something that a timeline printed or did, or that went wrong in it. */
typedef struct
{
  char *text;
  guint32 step;
  NornSpan source;
} NornRemark;

typedef struct
{
  char *name;         /* its splits, joined by " + "; "main" if it took none */
  NornPlace end;      /* the timeline is the history up to here */
  NornRemark failure; /* `text` is NULL if it is ok */
  GArray *printed;    /* of NornRemark */
} NornSimulatedTimeline;

typedef struct
{
  NornWorld *world;  /* it stands at the end of the last timeline. A caller may steal it */
  GArray *timelines; /* of NornSimulatedTimeline; the first took no split */
} NornSimulation;

#define NORN_MAX_TIMELINES 10000
#define NORN_MAX_SIMULATED_MOVES 100000

/* Is called on the simulating thread, many times a second. */
typedef void (*NornSimulationWatcher) (gpointer data, guint timelines,
                                       NornPlanningProgress planning);

/* `watch` may be NULL. It fails if it is cancelled, or past NORN_MAX_TIMELINES. */
NornSimulation *norn_simulate (const NornCompilation *compilation, const NornWorldConfig *config,
                               NornSimulationWatcher watch, gpointer data,
                               GCancellable *cancellable, GError **error);
/* The same from where a world stands. It takes the world. */
NornSimulation *norn_simulate_from (const NornCompilation *compilation, NornWorld *world,
                                    NornSimulationWatcher watch, gpointer data,
                                    GCancellable *cancellable, GError **error);
void norn_simulation_free (NornSimulation *simulation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSimulation, norn_simulation_free)
