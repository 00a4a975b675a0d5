/* Where buckets are long, many matches in a row give the head the same few rows, which differ in
 * one field. A basin counts those by that field, so that each row is looked up once.
 *
 * Only the first of a row's matches can count as a footing, so this is only for adding supports.
 */
#pragma once

#include "runtime/rules/plan.h"
#include "runtime/rules/support.h"

struct NornBasin
{
  NornValue row[NORN_MAX_POURED_WIDTH]; /* what its matches have in common */
  uint32_t column, count;
  struct
  {
    NornValue value;
    uint32_t matches;
  } holes[NORN_HOLES];
  struct
  {
    uint32_t hole, rank;
  } used[NORN_HOLES];
};

/* Readies it for matches that are like `row` but for one column. */
void norn_basin_aim (NornBasin *basin, NornPending *pending, const NornValue *row, uint32_t column);
void norn_basin_drain (NornBasin *basin, NornPending *pending);

/* False if it has no room for that value. */
static NORN_INLINE bool
norn_basin_add (NornBasin *basin, NornValue value, uint32_t rank)
{
  uint32_t hole = norn_hole (value);

  if (basin->holes[hole].matches == 0)
    {
      basin->holes[hole].value = value;
      basin->used[basin->count].hole = hole;
      basin->used[basin->count++].rank = rank;
    }
  else if (basin->holes[hole].value != value)
    return false;
  basin->holes[hole].matches++;
  return true;
}
