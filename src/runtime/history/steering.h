/* Lets a caller stand in for chance within a step, to go through all that could come of it.
 *
 * The rules may make a step's edits again, so each choice comes with a `key` that is the same for
 * the same choice. A history does not keep what was chosen: a replay draws it anew.
 */
#pragma once

#include "runtime/random.h"
#include "runtime/rules/value.h"

#define NORN_CLOSED_WAY (-1e300)

/* Any of the three may be NULL, but the first two only together. */
typedef struct
{
  /* One of `count` ways. They are even if `weights` is NULL; else those are the logarithms of their
   * odds, and NORN_CLOSED_WAY or less for a way that is closed. At least one is open. */
  uint32_t (*pick) (void *data, NornStream key, uint32_t count, const double *weights);
  NornValue (*roll) (void *data, NornStream key, NornValue dice);
  void *data;

  /* The rules have settled on part of a proposed step, and may be searched. */
  void (*on_quiet) (void *listener);
  void *listener;
} NornSteering;
