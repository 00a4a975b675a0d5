/* A fact of a tie may be a label, a fact of quests and a fact of the rules at once (ties.h). These
 * let a caller list it once. The rules' *own* facts are those that are neither of the others. */
#pragma once

#include "runtime/program.h"

/* NULL for a tag that the program lacks. */
const NornTie *norn_overlap_find_tag (const NornProgram *program, const char *tag);
/* Whether a fact of quests is a label too. */
bool norn_overlap_is_label (const NornProgram *program, const NornQuestFact *fact);

/* A list of the world shows the labels of the main storyline and of one other, `shown`, as tags.
 * Those of the rest are then facts like any.
 *
 * The first is how many facts the second lists, or 0 if they would all be labels or facts of quests
 * or the world is unsettled. The second leaves out the labels of `shown`, and the main variables.
 */
uint32_t norn_overlap_count_facts (const NornWorld *world, uint32_t relation, uint32_t shown);
NornStatus norn_overlap_list_facts (const NornWorld *world, uint32_t relation, uint32_t shown,
                                    NornFacts **out_facts);

/* These two are of what holds although nothing states it, and false while the world is unsettled.
 */
bool norn_overlap_derives_label (NornWorld *world, uint32_t storyline, const char *tag,
                                 const char *label);
bool norn_overlap_derives_quest_fact (const NornWorld *world, const NornQuestFact *fact);

/* As norn_world_list_changes() and norn_world_count_changes(), but only of the rules' own facts,
 * and not of `happened` or `quest_status`, which repeat the step and its news. */
NornStatus norn_overlap_list_changes (const NornWorld *world, NornPlace place,
                                      NornFacts **out_facts);
void norn_overlap_count_changes (const NornWorld *world, NornPlace place, uint32_t *out_came,
                                 uint32_t *out_went);

/* Rulesets that share a tag each have a storyline for every binding of any, though most never
 * begin. For such a one, this gives the one that has begun; for any other, itself. */
uint32_t norn_overlap_find_live_storyline (const NornWorld *world, uint32_t storyline);
