/* Drawing an event's cast and its outcome.
 *
 * A binding is drawn by its rank in name order, so a draw depends only on the facts. A clause with
 * many bindings keeps them sorted in a *roster*, which follows the net from step to step.
 */
#pragma once

#include "runtime/events/storylines.h"
#include "runtime/program.h"
#include "runtime/random.h"
#include "runtime/rules/rules.h"

/* These three add to the world's `cast`, and need a settled net. The first leaves the bindings
 * sorted. */
void norn_cast_pick (NornWorld *world, NornValue *bindings, uint32_t count, uint32_t width,
                     NornStream stream);
void norn_cast_event (NornWorld *world, uint32_t storyline, const NornEvent *event,
                      NornStream stream, int64_t *budget);
/* `*out_outcome` is NORN_NONE if none is eligible. It is not resumed after NORN_BUDGET_SPENT. */
NornStatus norn_cast_outcome (NornWorld *world, const NornEvent *event, NornStream stream,
                              int64_t *budget, uint32_t *out_outcome);

/* Finds the distinct values of some of the program's `variables` in the matches of a phrase, whose
 * first slots are given. The caller frees `out_bindings`, whatever the status. */
NornStatus norn_cast_match (NornWorld *world, uint32_t phrase, NornBound given, NornRange variables,
                            int64_t *budget, NornRows *out_bindings);

/* Clauses that share a rule share its faults. This moves the last fault, if it is such a one, to
 * the first clause that has it. */
void norn_locate_clause_fault (NornWorld *world);

/* A match of a storyline's clause has come or gone. */
void norn_rosters_notice (NornRules *rules, NornTerm clause, const NornValue *binding, bool holds);
/* For when the net changes and they are not told. */
void norn_rosters_drop (NornRules *rules);
