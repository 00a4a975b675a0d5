#include "runtime/planner/shortener.h"

void
norn_shortener_init (NornShortener *shortener, const NornPacking *packing, NornIndices *plan,
                     int64_t allowance)
{
  *shortener = (NornShortener){ packing, plan, allowance, .length = NORN_NONE };
  norn_pruner_init (&shortener->pruner, packing->task, plan, packing->effort);
  norn_errands_init (&shortener->errands, packing, plan, 0);
}

void
norn_shortener_free (NornShortener *shortener)
{
  norn_pruner_free (&shortener->pruner);
  norn_errands_free (&shortener->errands);
}

NornStatus
norn_shortener_run (NornShortener *shortener)
{
  const NornPacking *packing = shortener->packing;
  NornIndices *plan = shortener->plan;

  for (;; shortener->is_reordering = !shortener->is_reordering)
    {
      NornStatus status = shortener->is_reordering ? norn_errands_run (&shortener->errands)
                                                   : norn_pruner_run (&shortener->pruner);

      if (status != NORN_OK)
        return status;
      norn_shortener_free (shortener);
      if (plan->count == shortener->length)
        return NORN_OK;
      shortener->length = plan->count;
      if (shortener->is_reordering)
        {
          shortener->allowance = shortener->errands.deadline - packing->effort->spent;
          norn_pruner_init (&shortener->pruner, packing->task, plan, packing->effort);
        }
      else
        norn_errands_init (&shortener->errands, packing, plan,
                           packing->effort->spent + shortener->allowance);
    }
}
