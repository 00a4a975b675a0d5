/* Prunes a plan and reorders its errands in turn, for as long as either helps. */
#pragma once

#include "runtime/planner/errands.h"
#include "runtime/planner/pruner.h"

typedef struct
{
  const NornPacking *packing;
  NornIndices *plan;
  int64_t allowance; /* what is left for reordering */
  bool is_reordering;
  uint32_t length; /* before the work in hand */
  NornPruner pruner;
  NornErrands errands;
} NornShortener;

void norn_shortener_init (NornShortener *shortener, const NornPacking *packing, NornIndices *plan,
                          int64_t allowance);
/* The plan is valid whenever this returns. */
NornStatus norn_shortener_run (NornShortener *shortener);
void norn_shortener_free (NornShortener *shortener);
