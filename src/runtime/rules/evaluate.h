/* The values of expressions and the truth of comparisons, given the values in a statement's slots.
 *
 * What goes wrong is a value too, a fault, which passes through whatever uses it. So the order of a
 * body's parts cannot matter: a fault counts only if all the other parts hold.
 */
#pragma once

#include "runtime/rules/syntax.h"

#define NORN_TRUE norn_small (1)
#define NORN_FALSE norn_small (0)

typedef struct
{
  NornValues *values;
  const NornSyntax *syntax;
  NornValue *slots;
  /* The expression that `x = …` has bound a slot to, or NORN_NONE. Its dice are then the same roll
   * as that expression's. It may be NULL. */
  uint32_t (*define) (const void *scope, uint32_t slot);
  const void *scope;
} NornFrame;

/* How an equation finds the value of one slot: it is `known`, less `offset`. */
typedef struct
{
  uint32_t slot;
  uint32_t known, known_slot; /* a node; or NORN_NONE, and a slot */
  int32_t offset;
  bool by_mean;
} NornSolution;

NornValue norn_evaluate (const NornFrame *frame, uint32_t node);
/* As within Pr: a comparison of dice gives dice that show 1 or 0. */
NornValue norn_evaluate_as_dice (const NornFrame *frame, uint32_t node);
/* These two give NORN_TRUE, NORN_FALSE or a fault. */
NornValue norn_evaluate_test (const NornFrame *frame, uint32_t node);
/* A test, a match or a binding. With `binds`, the last gives its slot a value, or a fault. */
NornValue norn_evaluate_part (const NornFrame *frame, const NornPart *part, bool binds);

/* The slots that such a part reads. */
NornSlots norn_part_find_needs (const NornSyntax *syntax, const NornPart *part);
/* Whether a part is an equation that gives the one of its slots that is not `bound`. That is only
 * right where the slot cannot hold dice, and the part must still be checked. */
bool norn_part_solve (const NornSyntax *syntax, const NornPart *part, const NornSlots *bound,
                      NornSolution *out);
/* False if no value can fit. */
bool norn_evaluate_solution (const NornFrame *frame, const NornSolution *solution);

NornValue norn_fault_new (NornValues *values, NornFaultKind kind, uint32_t node, NornValue operand);
/* `value`, or the fault that NornValues has noted, which it clears. */
NornValue norn_fault_catch (NornValues *values, uint32_t node, NornValue value);

static inline NornFaultKind
norn_fault_kind (const NornValues *values, NornValue fault)
{
  return norn_value_small_part (values, fault, 0);
}

static inline uint32_t
norn_fault_node (const NornValues *values, NornValue fault)
{
  return (uint32_t) norn_value_small_part (values, fault, 1);
}
