/* Turns a statement that changes facts into edits, which state or withdraw a fact or a roll. */
#pragma once

#include "runtime/rules/facts.h"

typedef struct
{
  NornRules *rules;
  const NornSyntax *syntax;
  const NornStatement *statement;
  NornStream *stream;
  NornIndices *log;
  int64_t budget;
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
