/* The rule files' part of the outline: their rules by relation, and then their claims. */
#pragma once

#include "app/widgets/row-view.h"
#include "compiler/compilation.h"

typedef struct
{
  const char *heading; /* NULL unless it is one; it leads to its first rule or claim */
  NornSpan span;
  guint32 verdict; /* NORN_NONE unless it is a claim */
} NornRuleEntry;

/* An array of NornRuleEntry, which borrow from `review`: a compilation with findings. `folded`
 * comes from norn_search_fold(). */
GArray *norn_outline_rules (const NornCompilation *review, const char *folded);
void norn_fill_rule_row (NornRow *row, const NornCompilation *review, const NornRuleEntry *entry);
