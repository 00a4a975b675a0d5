/* What a plan would do to the facts of quests, derived ones too, without doing it. */
#pragma once

#include "runtime/world.h"

/* `index` is that of a step of the plan. */
typedef void (*NornOutlookVisitor) (void *data, uint32_t index, const NornQuestFact *fact,
                                    bool holds);

/* Visits the facts that each step makes hold or cease to, step by step. Of derived facts, it gives
 * at least those about the quest's objects. Unless the quest derives nothing (foresight/sway.h), it
 * needs a settled world. It is not resumed after NORN_BUDGET_SPENT. NORN_PAST_LIMIT means too many
 * facts, and NORN_FAULT a step that the rules would refuse; it has visited those before. */
NornStatus norn_world_visit_outlook (NornWorld *world, uint32_t quest, NornPlan plan,
                                     int64_t *budget, NornOutlookVisitor visit, void *data);
/* The same, but it is only sure to be right about the facts in the goals of the quest's subquests.
 */
NornStatus norn_world_visit_prospects (NornWorld *world, uint32_t quest, NornPlan plan,
                                       int64_t *budget, NornOutlookVisitor visit, void *data);
