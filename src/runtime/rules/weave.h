/* Making a net's tables and joins. When memory runs out these give 0 or an empty range, which are
 * safe to use, and the net is given up at the end. */
#pragma once

#include "runtime/rules/components.h"
#include "runtime/rules/groups.h"

typedef NORN_ARRAY (NornLiteral) NornBody;

uint32_t norn_weave_table (NornNet *net, NornTableKind kind, uint32_t width);
/* The tables of a rule's aggregates (groups.h). Returns the first. Each is a Sum that has no node,
 * until its tallies say otherwise. */
uint32_t norn_weave_groups (NornNet *net, uint32_t width, uint32_t aggregates);
/* A slot that holds a constant, or a new variable for NORN_UNBOUND. */
uint32_t norn_weave_slot (NornNet *net, NornValue value);
/* Adds a last operand. A range that is not the latest is copied first, so it stays as it was. */
NornRange norn_weave_operand (NornNet *net, NornRange operands, uint32_t slot);
bool norn_weave_has_operand (const NornNet *net, NornRange operands, uint32_t slot);
/* New variables. */
NornRange norn_weave_variables (NornNet *net, uint32_t count);
/* `like` gives all but the head and the literals, which are those of `body` from `first`. */
void norn_weave_join (NornNet *net, NornJoin like, uint32_t head, NornRange operands,
                      const NornBody *body, uint32_t first);

/* Moves literals from `first` into helpers, where that spares matches that the head cannot tell
 * apart. */
void norn_reduce_body (NornNet *net, const NornJoin *like, NornRange head, NornBody *body,
                       uint32_t first);
/* Lowers each rule, and then what makes overrides and rolls take effect. */
void norn_lower_rules (NornNet *net, const NornRelations *relations);
/* The two halves of norn_net_init(), between which joins and tables may be added. */
bool norn_net_lower (NornNet *net, NornValues *values, const NornSyntax *syntax,
                     const NornRelations *relations, uint32_t max_facts);
bool norn_net_tie (NornNet *net);
/* Which tables depend on which. After a failure, `out` must still be freed. */
bool norn_find_strata (NornNet *net, NornComponents *out);
/* Rewrites the joins of each knot. The strata must then be found again. */
void norn_tie_knots (NornNet *net, const NornComponents *strata);

static inline NornLiteral
norn_atom (uint32_t table, NornRange operands)
{
  return (NornLiteral){ NORN_LITERAL_ATOM, .table = table, .operands = operands };
}

void norn_body_add (NornNet *net, NornBody *body, const NornLiteral *literal);
void norn_body_add_atom (NornNet *net, NornBody *body, uint32_t table, NornRange operands,
                         bool is_negated);
