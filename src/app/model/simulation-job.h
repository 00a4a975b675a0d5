/* One run of norn_simulate() on a worker. */
#pragma once

#include "analysis/plans/simulation.h"
#include "app/model/held-world.h"

typedef struct NornSimulationJob NornSimulationJob;

/* The job is the task's, and so lasts until `callback` returns. */
NornSimulationJob *norn_simulate_async (gpointer source, const NornHeldWorld *held,
                                        GCancellable *cancellable, GAsyncReadyCallback callback);
NornSimulation *norn_simulate_finish (GAsyncResult *result, GError **error);
char *norn_simulation_job_describe (NornSimulationJob *job);
