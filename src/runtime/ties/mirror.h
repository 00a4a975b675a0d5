/* Carries the facts of ties from the rules to the store (ties.h). All of it notes a lack of memory
 * in the rules' values. */
#pragma once

#include "runtime/rules/edits.h"
#include "runtime/world.h"

/* These two add to the world's `changes` what the store needs to agree with a settled net: after an
 * act, whose changes the net must have logged; or in full, as far as the budget goes. The
 * second gives false until it is done. */
void norn_mirror_act (NornWorld *world, const NornAct *act);
bool norn_mirror_all (NornWorld *world, int64_t *budget);
/* Where the tag of a relation's tie has its labels, for one binding. */
NornShelf norn_mirror_shelf (const NornWorld *world, uint32_t relation, NornBound bound);

/* ---- naming.c: what the rules call things ---- */

/* Only as Entish prints one: "007" and "1.50" are names. */
bool norn_label_read_number (const char *text, NornNumber *out_number);
bool norn_label_is_plain_constant (const char *text);
NornValue norn_mirror_label_value (NornWorld *world, NornSymbol label);
NornValue norn_mirror_text_value (NornWorld *world, const char *label);
/* Returns how many there are. */
uint32_t norn_mirror_fact_values (const NornProgram *program, const NornQuestFact *fact,
                                  NornValue *out_fields);
/* The fields of `quest_status`. False for a quest of a later realm, which rules do not see. */
bool norn_mirror_status_values (NornWorld *world, uint32_t quest, NornQuestStatus status,
                                NornValue out_fields[2]);

/* ---- And back. With `adds`, these make a term if there is none. ---- */

NornTerm norn_mirror_find_label (NornWorld *world, NornTerm tag, NornValue value, bool adds);
/* It takes no memory, and so finds no label for dice, which no source can write as one. */
NornTerm norn_mirror_look_up_label (const NornWorld *world, NornTerm tag, NornValue value);
/* False unless the leading fields are objects of the right types. */
bool norn_mirror_read_fact (const NornProgram *program, uint32_t relation, const NornValue *fields,
                            NornQuestFact *out_fact);

/* ---- loans.c ---- */

/* A label as a fact: its storyline's binding, and then itself. Returns how many fields that is. */
uint32_t norn_mirror_label_values (NornWorld *world, uint32_t storyline, NornTerm label,
                                   NornValue *out_fields);

/* The facts of a loose tie that hold, or what a step did to them: `copies` is negative for a loss.
 */
typedef void (*NornLoanVisitor) (void *data, const NornValue *fields, uint32_t count,
                                 int32_t copies);
void norn_loan_visit_facts (NornWorld *world, const NornTie *tie, NornLoanVisitor visit,
                            void *data);
void norn_loan_visit_changes (NornWorld *world, const NornTie *tie, NornPlace place,
                              NornLoanVisitor visit, void *data);
/* A step may have stated a fact that the store has no term for. That is the rules' own. */
bool norn_loan_has (const NornWorld *world, const NornTie *tie, const NornValue *row,
                    uint32_t width);

/* Links the names of a request that has been imported to those of the other languages. */
void norn_mirror_respell (const NornProgram *program, const NornRequest *request,
                          NornSyntax *imported);
/* Brings each loose tie that a request names into a settled net. */
NornStatus norn_mirror_lend (NornWorld *world, const NornSyntax *request);
