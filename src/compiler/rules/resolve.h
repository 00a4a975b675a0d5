/* Gives a parsed statement its meaning, or reports why it has none. */
#pragma once

#include "compiler/rules/parser.h"

/* Checks that each node is what its place needs, works out the fields that have no variables, gives
 * out slots, and spells out the body's ways. */
gboolean norn_resolve (NornParser *parser, NornStatement *statement);
/* The same for a phrase, whose first slots are for variables that are given. */
gboolean norn_resolve_given (NornParser *parser, NornStatement *statement, const NornValue *given,
                             guint count);

/* ---- ways.c ---- */

/* `uses` is by slot: how often the statement has that variable. */
void norn_spell_out_ways (NornParser *parser, NornStatement *statement, const guint *uses);
/* Reports the first variable under a node that is not bound. False if there is one. `bound` may be
 * NULL, for none. */
gboolean norn_require_bound (NornParser *parser, uint32_t node, const NornSlots *bound);

/* Reports a fault as an error at its node. */
void norn_parser_report_fault (NornParser *parser, NornValue fault, NornSpan span);
