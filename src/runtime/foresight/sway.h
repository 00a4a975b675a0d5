/* Which rules the actions of each quest can affect, going by relations alone.
 *
 * A quest *derives* a relation of quests that rules give or override, if its actions lead to that
 * relation. It is *ruled* if it reads one of those, or if its actions lead to a rule that can have
 * a fault. Any other quest is planned on the store alone, which shows derived facts like the rest.
 *
 * A wait counts as an action. But a relation that only waits lead to is taken as the world shows
 * it, without its own rules, and the plan goes on as if what it awaits held.
 */
#pragma once

#include "runtime/quests/questbook.h"
#include "runtime/rules/components.h"
#include "runtime/rules/syntax.h"

/* All zero unless some relation of quests is joined. */
typedef struct
{
  /* A node for each relation of the rulebook, and then one for each statement. A relation leads
   * onward to the rules that read it, and a rule to its head. */
  NornComponents onward, back;
  NORN_ARRAY (bool) can_fail; /* by statement */

  /* The rulebook's again, without the values of its facts, so that a search can copy them. */
  NornSyntax syntax;
  NornValues values;
} NornSway;

/* After the ties. It sets each quest's `derives` and `is_ruled`. */
bool norn_sway_seal (NornProgram *program);
void norn_sway_free (const NornAllocator *allocator, NornSway *sway);

enum
{
  NORN_SWAY_AFFECTED = 1,
  NORN_SWAY_AWAITED = 2, /* and not otherwise affected */
};

/* Lists the nodes that a quest's actions lead to, and sets their `marks` from 0 to one of those. */
bool norn_sway_spread (const NornAllocator *allocator, const NornProgram *program, uint32_t quest,
                       uint8_t *marks, NornIndices *out_nodes);
/* Whether it has arithmetic in it. */
bool norn_node_can_fail (const NornSyntax *syntax, uint32_t node);

static inline NornRange
norn_sway_arcs (const NornComponents *graph, uint32_t node)
{
  return (NornRange){ graph->first_arc.at[node], graph->first_arc.at[node + 1] };
}
