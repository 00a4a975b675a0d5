/* Plays a forecast's histories on one thread, a batch at a time, and counts what they have. */
#pragma once

#include "analysis/forecast/totals.h"

typedef struct NornSampler NornSampler;
typedef struct NornBatch NornBatch;

NornSampler *norn_sampler_new (NornStudy *study, GCancellable *cancellable);
void norn_sampler_free (NornSampler *self);
/* NULL if it is cancelled, after which the sampler can only be freed. */
NornBatch *norn_sampler_run (NornSampler *self, NornRange runs);

/* Batches must be added in the order of their runs. It fails if a clause had a fault. */
gboolean norn_batch_add_to (NornBatch *self, NornTotals *totals, GError **error);
void norn_batch_free (NornBatch *self);
