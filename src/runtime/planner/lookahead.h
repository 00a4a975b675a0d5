/* Follows a relaxed plan in earnest for as long as it can, which saves evaluating each step.
 *
 * A step may be any operator that serves a purpose of the relaxed plan. The first purpose that is
 * left leads the way to the nearest goal. Others are served in passing, if that undoes no goal and
 * takes nothing that the way to that goal still needs. This is after Vidal (2004).
 */
#pragma once

#include "runtime/planner/relaxation.h"
#include "runtime/planner/space.h"

typedef struct
{
  const NornRelaxation *relaxation;
  const NornStrips *task;
  NornArena arena;
  uint32_t *ranks;  /* by fact: its place among the purposes, plus one, until it is served */
  uint32_t *guards; /* by fact: how many steps of the way need it */
  uint32_t *demand; /* by fact: how many operators in hand need it */
  NornRange way;    /* in the relaxed plan */
} NornLookahead;

/* It may be called again. */
bool norn_lookahead_prepare (NornLookahead *lookahead, const NornRelaxation *relaxation);
void norn_lookahead_free (NornLookahead *lookahead, NornEffort *effort);

/* Lists the relaxed plan's operators that apply, with those that least hinder the rest first. */
uint32_t norn_lookahead_list_preferred (NornLookahead *lookahead, uint32_t *out_operators);

void norn_lookahead_begin (NornLookahead *lookahead);
/* The next step from a state whose operators are listed, and which it spoils. NORN_NONE ends it. */
uint32_t norn_lookahead_next (NornLookahead *lookahead, NornSpace *space);
