/* The order of a knot's groups (knots.c).
 *
 * Each row of a knot that a link names has a *place*, an entry of the net's `places`: its table and
 * then its values. The entry's note is its level. A link never leads to a lower level, and one that
 * leads to a group leads to a higher. So groups that are worked out by level see only final rows,
 * and there are such levels unless there is a paradox.
 */
#pragma once

#include "runtime/rules/net.h"

/* NORN_NONE means no memory. `operands` may be NULL, or are the slots of `values` to take. */
uint32_t norn_place_of (NornNet *net, uint32_t table, const NornValue *values,
                        const uint32_t *operands);
/* Takes in a new link. The levels are right only after norn_levels_mend(). */
void norn_levels_link (NornNet *net, NornTable *links, const NornValue *link);
/* False, with the net's `paradox` set, if there is one. */
bool norn_levels_mend (NornNet *net, NornTable *links);

/* How a link holds a place. */
static inline NornValue
norn_place_value (uint32_t place)
{
  return place << 2 | NORN_TAG_SMALL;
}

static inline const NornTable *
norn_place_table (const NornNet *net, uint32_t place)
{
  return &net->tables.at[net->places.words.at[place]];
}
