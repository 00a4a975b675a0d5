/* Turns a statement that changes facts into edits, which state or withdraw a fact or a roll. */
#pragma once

#include "runtime/events/rulesets.h"
#include "runtime/rules/facts.h"

typedef struct
{
  NornRules *rules;
  const NornSyntax *syntax;
  const NornStatement *statement;
  NornStream *stream;
  NornIndices *log;
  int64_t budget;
  NornWorld *stepping; /* whose step it is, if it rolls or draws for one; else NULL */
} NornEditing;

/* Adds the edits to the log, and makes them in the net, which must be settled unless the statement
 * withdraws. A statement that would do nothing is a fault too. If the net has no room for an edit,
 * it is worn out and NORN_BUDGET_SPENT is returned. None but NORN_OK leaves any edit. */
NornStatus norn_edits_make (NornEditing *editing);
/* Makes the edits of a stretch of a log, or undoes them. */
void norn_edits_apply (NornRules *rules, const NornIndices *log, NornRange edits, bool undoes);
/* Adds an entry to a log. For a roll, `fields` is a row of its table. */
void norn_log_add (NornRules *rules, NornIndices *log, uint32_t flags, uint32_t relation,
                   const NornValue *fields, bool is_edit);

/* Visits the stated facts that match a pattern, settled or not. `visit` must make no edit yet. */
typedef void (*NornStatedVisitor) (NornEditing *editing, uint32_t relation, const NornValue *row,
                                   void *data);
void norn_edits_visit_stated (NornEditing *self, uint32_t relation, const NornValue *fields,
                              uint32_t count, NornStatedVisitor visit, void *data);
/* Logs that a stated fact goes, with all its copies. */
void norn_edits_log_withdrawal (NornEditing *self, uint32_t relation, const NornValue *row);

/* ---- changes.c. The relation must have room for the fields. ---- */

void norn_edits_state (NornEditing *editing, uint32_t relation, const NornValue *fields,
                       uint32_t count);
/* Every match. */
void norn_edits_withdraw (NornEditing *editing, uint32_t relation, const NornValue *fields,
                          uint32_t count);

/* Where a tag keeps its labels: in the facts that begin with some fields, as their next. */
typedef struct
{
  uint32_t relation, count;
  bool is_exact; /* longer facts are another tag's */
  NornValue fields[NORN_MAX_BINDING + 2];
} NornShelf;

/* Makes its `fields` a pattern for a label, or for all with NORN_UNBOUND. Returns the length. */
static inline uint32_t
norn_shelf_aim (NornShelf *shelf, NornValue label)
{
  shelf->fields[shelf->count] = label;
  shelf->fields[shelf->count + 1] = NORN_ABSENT;
  return shelf->count + (shelf->is_exact ? 2 : label != NORN_UNBOUND);
}

/* Leaves one copy of a label, in place of all. */
void norn_edits_replace (NornEditing *editing, NornShelf shelf, NornValue label);
void norn_edits_add_copy (NornEditing *editing, NornShelf shelf, NornValue label);
/* NORN_UNBOUND removes them all. */
void norn_edits_remove_copy (NornEditing *editing, NornShelf shelf, NornValue label);
/* The least that is stated, or NORN_ABSENT. */
NornValue norn_edits_find_least (NornEditing *editing, NornShelf shelf);
