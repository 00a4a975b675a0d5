#include "runtime/rules/evaluate.h"

#include "runtime/rules/outcomes.h"

/* How often one expression may turn to the definitions of its variables, which can double. */
#define MAX_DEFINITIONS 256

/* A number that has not been given a value, since most are soon used up; or else any other value,
 * over a denominator of 0. That fits in two registers. */
typedef NornNumber Operand;

typedef struct
{
  NornValues *values;
  const NornNode *nodes;
  const NornValue *slots;
  const NornFrame *frame;
  bool in_chance;
  uint32_t definitions;
} Evaluator;

static Operand evaluate (Evaluator *self, uint32_t node);

static inline bool
is_loose (Operand operand)
{
  return operand.denominator != 0;
}

/* NORN_UNBOUND for a loose number. */
static inline NornValue
held (Operand operand)
{
  return is_loose (operand) ? NORN_UNBOUND : (NornValue) operand.numerator;
}

/* The value of a constant or a variable, or else NORN_ABSENT. */
static inline NornValue
peek (const NornNode *node, const NornValue *slots)
{
  if (node->kind == NORN_NODE_VARIABLE)
    return slots[node->slot];
  return node->kind == NORN_NODE_VALUE ? node->value : NORN_ABSENT;
}

static Operand
operand (const Evaluator *self, NornValue value)
{
  return norn_is_number (self->values, value) ? norn_value_number (self->values, value)
                                              : (Operand){ value };
}

static Operand
truth (bool holds)
{
  return norn_whole (holds);
}

static NornValue
value_of (const Evaluator *self, Operand operand)
{
  return is_loose (operand) ? norn_values_add_number (self->values, operand) : held (operand);
}

static Operand
catch_fault (const Evaluator *self, uint32_t node, NornValue value)
{
  return operand (self, norn_fault_catch (self->values, node, value));
}

/* A join may come here with a field that its fact lacks, before it has checked for that. */
static bool
is_quantity (Operand operand)
{
  return !norn_is_name (held (operand)) && held (operand) != NORN_ABSENT;
}

static Operand
apply (const Evaluator *self, uint32_t node, NornOp op, Operand a, Operand b)
{
  if (is_loose (a) && is_loose (b))
    {
      NornFaultKind fault = norn_number_apply (op, a, b, &a);

      return fault == NORN_FAULT_NONE
                 ? a
                 : (Operand){ norn_fault_new (self->values, fault, node, NORN_ABSENT) };
    }
  if (norn_is_fault (held (a)) || norn_is_fault (held (b)))
    return norn_is_fault (held (a)) ? a : b;
  if (!is_quantity (a) || !is_quantity (b))
    return (Operand){ norn_fault_new (self->values, NORN_FAULT_NOT_A_NUMBER, node,
                                      is_quantity (a) ? held (b) : held (a)) };
  return catch_fault (self, node,
                      norn_dice_apply (self->values, op, value_of (self, a), value_of (self, b)));
}

static Operand
mean (const Evaluator *self, uint32_t node, Operand dice)
{
  return norn_is_dice (self->values, held (dice)) ? catch_fault (
             self, node, norn_dice_mean (self->values, norn_dice_close (self->values, held (dice))))
                                                  : dice;
}

/* Names are in byte order. A name is neither less nor more than anything else. */
static Operand
compare (Evaluator *self, uint32_t node)
{
  NornOp op = self->nodes[node].op;
  uint32_t left = self->nodes[node].first, right = self->nodes[left].next;
  Operand a = evaluate (self, left), b = evaluate (self, right);

  if (is_loose (a) && is_loose (b))
    return truth (norn_op_accepts (op, norn_number_compare (a, b)));
  if (norn_is_name (held (a)) && norn_is_name (held (b)))
    return truth (norn_op_accepts (
        op, op <= NORN_OP_UNEQUAL ? held (a) != held (b)
                                  : norn_value_compare (self->values, held (a), held (b))));
  if ((!is_quantity (a) || !is_quantity (b)) && !norn_is_fault (held (a))
      && !norn_is_fault (held (b)))
    return truth (op == NORN_OP_UNEQUAL);
  if (!self->in_chance)
    {
      a = mean (self, left, a);
      b = mean (self, right, b);
    }
  return apply (self, node, op, a, b);
}

/* &, | and ^ count the parts that hold. One that decides the matter outweighs a fault. */
static Operand
connect (Evaluator *self, uint32_t node)
{
  NornOp op = self->nodes[node].op;
  Operand holding = truth (false), wanted = truth (op != NORN_OP_ALL);

  for (uint32_t child = self->nodes[node].first; child != NORN_NONE;
       child = self->nodes[child].next)
    {
      Operand part = evaluate (self, child);

      if (op != NORN_OP_ONE && is_loose (part) && part.numerator == (op == NORN_OP_ANY))
        return part;
      holding = apply (self, node, NORN_OP_ADD, holding, part);
      wanted.numerator += op == NORN_OP_ALL;
    }
  return apply (self, node, op == NORN_OP_ANY ? NORN_OP_AT_LEAST : NORN_OP_EQUAL, holding, wanted);
}

static Operand
call (Evaluator *self, uint32_t node)
{
  NornOp op = self->nodes[node].op;
  uint32_t child = self->nodes[node].first;
  bool was_in_chance = self->in_chance;
  Operand result;

  if (norn_op_compares (op))
    return compare (self, node);
  if (op == NORN_OP_ALL || op == NORN_OP_ANY || op == NORN_OP_ONE)
    return connect (self, node);
  self->in_chance |= op == NORN_OP_PR;
  result = evaluate (self, child);
  self->in_chance = was_in_chance;
  if (op == NORN_OP_PR)
    return mean (self, node, result);
  if (op == NORN_OP_NOT)
    return apply (self, node, NORN_OP_SUBTRACT, truth (true), result);
  if (self->nodes[child].next == NORN_NONE)
    return apply (self, node, op, result, truth (false));
  while ((child = self->nodes[child].next) != NORN_NONE)
    result = apply (self, node, op, result, evaluate (self, child));
  return result;
}

static Operand
read_dice (Evaluator *self, uint32_t node)
{
  const NornNode *variable = &self->nodes[node];
  Operand dice = { self->slots[variable->slot] };
  uint32_t definition = self->frame->define != NULL
                            ? self->frame->define (self->frame->scope, variable->slot)
                            : NORN_NONE;

  if (definition != NORN_NONE)
    dice =
        self->definitions++ < MAX_DEFINITIONS
            ? evaluate (self, definition)
            : (Operand){ norn_fault_new (self->values, NORN_FAULT_MANY_DICE, node, NORN_ABSENT) };
  if (!norn_is_dice (self->values, held (dice)))
    return dice;
  return catch_fault (self, node, norn_dice_share (self->values, variable->slot, held (dice)));
}

static Operand
evaluate (Evaluator *self, uint32_t node)
{
  const NornNode *at = &self->nodes[node];
  Operand result;

  switch (at->kind)
    {
    case NORN_NODE_VALUE:
      return operand (self, at->value);
    case NORN_NODE_CHAIN:
      result = evaluate (self, at->first);
      for (uint32_t child = self->nodes[at->first].next; child != NORN_NONE;
           child = self->nodes[child].next)
        result = apply (self, node, self->nodes[child].joint, result, evaluate (self, child));
      return result;
    case NORN_NODE_CALL:
      return call (self, node);
    default:
      return norn_is_dice (self->values, self->slots[at->slot])
                 ? read_dice (self, node)
                 : operand (self, self->slots[at->slot]);
    }
}

static NornValue
evaluate_whole (const NornFrame *frame, uint32_t node, bool in_chance)
{
  Evaluator self = { frame->values, frame->syntax->nodes.at, frame->slots, frame, in_chance };
  NornValue value = value_of (&self, evaluate (&self, node));

  return norn_is_dice (self.values, value)
             ? norn_fault_catch (self.values, node, norn_dice_close (self.values, value))
             : value;
}

static NornValue work_out_small (const NornNode *nodes, const NornNode *node,
                                 const NornValue *slots, bool floors);

static inline NornValue
read_small (const NornNode *nodes, const NornNode *node, const NornValue *slots)
{
  if (node->kind == NORN_NODE_CHAIN)
    return work_out_small (nodes, node, slots, false);
  if (node->kind == NORN_NODE_CALL && node->op == NORN_OP_FLOOR
      && nodes[node->first].kind == NORN_NODE_CHAIN)
    return work_out_small (nodes, &nodes[node->first], slots, true);
  return peek (node, slots);
}

/* Most arithmetic is on small whole numbers, and needs no fractions. This gives NORN_ABSENT for any
 * chain that is not, unless it `floors` and only its last division leaves a rest. */
static NornValue
work_out_small (const NornNode *nodes, const NornNode *node, const NornValue *slots, bool floors)
{
  int64_t result = 0;

  for (uint32_t child = node->first; child != NORN_NONE; child = nodes[child].next)
    {
      NornValue value = read_small (nodes, &nodes[child], slots);
      int32_t operand = norn_small_number (value), whole = (int32_t) result;
      NornOp op = child != node->first ? nodes[child].joint : NORN_OP_ADD;

      if (!norn_is_small (value)
          || (op == NORN_OP_DIVIDE
              && (operand <= 0
                  || (whole % operand != 0 && !(floors && nodes[child].next == NORN_NONE)))))
        return NORN_ABSENT;
      result = op == NORN_OP_ADD        ? result + operand
               : op == NORN_OP_SUBTRACT ? result - operand
               : op == NORN_OP_MULTIPLY ? result * operand
                                        : whole / operand - (whole % operand < 0);
      if (!norn_fits_small (result))
        return NORN_ABSENT;
    }
  return norn_small ((int32_t) result);
}

NornValue
norn_evaluate (const NornFrame *frame, uint32_t node)
{
  NornValue value =
      read_small (frame->syntax->nodes.at, &frame->syntax->nodes.at[node], frame->slots);

  return norn_is_small (value) ? value : evaluate_whole (frame, node, false);
}

NornValue
norn_evaluate_as_dice (const NornFrame *frame, uint32_t node)
{
  return evaluate_whole (frame, node, true);
}

NornValue
norn_evaluate_test (const NornFrame *frame, uint32_t node)
{
  const NornNode *nodes = frame->syntax->nodes.at, *test = &nodes[node];

  /* Most tests compare two small numbers, or tell two names apart. */
  if (norn_op_compares (test->op))
    {
      NornValue a = read_small (nodes, &nodes[test->first], frame->slots);
      NornValue b = read_small (nodes, &nodes[nodes[test->first].next], frame->slots);

      if (norn_is_small (a) && norn_is_small (b))
        return norn_small (
            norn_op_accepts (test->op, norn_small_number (a) - norn_small_number (b)));
      if (norn_is_name (a) && norn_is_name (b) && test->op <= NORN_OP_UNEQUAL)
        return norn_small (norn_op_accepts (test->op, a != b));
    }
  return evaluate_whole (frame, node, false);
}

NornValue
norn_evaluate_part (const NornFrame *frame, const NornPart *part, bool binds)
{
  NornValue value = part->kind == NORN_PART_TEST ? norn_evaluate_test (frame, part->node)
                                                 : norn_evaluate (frame, part->expression);

  if (binds)
    frame->slots[part->slot] = value;
  if (norn_is_fault (value))
    return part->is_key || (part->kind == NORN_PART_BIND && !binds) ? NORN_FALSE : value;
  if (part->kind == NORN_PART_TEST)
    return part->is_negated ? norn_small (value == NORN_FALSE) : value;
  return norn_small (frame->slots[part->slot] == value);
}

NornSlots
norn_part_find_needs (const NornSyntax *syntax, const NornPart *part)
{
  NornSlots needs =
      norn_node_slots (syntax, part->kind == NORN_PART_TEST ? part->node : part->expression);

  if (part->kind == NORN_PART_MATCH)
    norn_slots_add (&needs, part->slot);
  return needs;
}

static bool
is_known (const NornSyntax *syntax, uint32_t node, const NornSlots *bound)
{
  NornSlots needs = norn_node_slots (syntax, node);

  return norn_slots_cover (bound, &needs);
}

/* Whether a node is x, x + 1, x - 1 or 1 + x, for an x that is not bound. */
static bool
find_unknown (const NornSyntax *syntax, uint32_t node, const NornSlots *bound, NornSolution *out)
{
  const NornNode *nodes = syntax->nodes.at, *variable = &nodes[node];

  out->offset = 0;
  if (variable->kind == NORN_NODE_CHAIN)
    {
      const NornNode *first = &nodes[variable->first], *second = &nodes[first->next];
      bool is_last = second->joint == NORN_OP_ADD && first->kind == NORN_NODE_VALUE;
      const NornNode *offset = is_last ? first : second;

      if (second->next != NORN_NONE || second->joint > NORN_OP_SUBTRACT
          || offset->kind != NORN_NODE_VALUE || !norn_is_small (offset->value))
        return false;
      out->offset = norn_small_number (offset->value) * (second->joint == NORN_OP_ADD ? 1 : -1);
      variable = is_last ? second : first;
    }
  out->slot = variable->slot;
  return variable->kind == NORN_NODE_VARIABLE && !norn_slots_have (bound, variable->slot);
}

bool
norn_part_solve (const NornSyntax *syntax, const NornPart *part, const NornSlots *bound,
                 NornSolution *out)
{
  *out = (NornSolution){ part->slot, NORN_NONE, part->slot };
  if (part->kind == NORN_PART_TEST && part->is_key)
    {
      uint32_t left = syntax->nodes.at[part->node].first, right = syntax->nodes.at[left].next;
      bool left_is_known = is_known (syntax, left, bound);

      out->by_mean = true;
      out->known = left_is_known ? left : right;
      return is_known (syntax, out->known, bound)
             && find_unknown (syntax, left_is_known ? right : left, bound, out);
    }
  if (part->kind != NORN_PART_BIND && !part->is_key)
    return false;
  if (norn_slots_have (bound, part->slot))
    return find_unknown (syntax, part->expression, bound, out);
  out->known = part->expression;
  return part->is_key && is_known (syntax, out->known, bound);
}

bool
norn_evaluate_solution (const NornFrame *frame, const NornSolution *solution)
{
  Evaluator self = { frame->values, frame->syntax->nodes.at, frame->slots, frame };
  Operand known =
      operand (&self, solution->known != NORN_NONE ? norn_evaluate (frame, solution->known)
                                                   : frame->slots[solution->known_slot]);

  if (solution->by_mean)
    known = mean (&self, solution->known, known);
  if (solution->offset != 0)
    known = apply (&self, 0, NORN_OP_SUBTRACT, known, norn_whole (solution->offset));
  frame->slots[solution->slot] = value_of (&self, known);
  return !norn_is_fault (held (known));
}

NornValue
norn_fault_new (NornValues *values, NornFaultKind kind, uint32_t node, NornValue operand)
{
  uint32_t words[] = { NORN_VALUE_FAULT, norn_small (kind), norn_small ((int32_t) node), operand };

  return norn_values_add (values, words, 4);
}

NornValue
norn_fault_catch (NornValues *values, uint32_t node, NornValue value)
{
  NornFaultKind fault = values->fault;

  values->fault = NORN_FAULT_NONE;
  return fault == NORN_FAULT_NONE ? value : norn_fault_new (values, fault, node, NORN_ABSENT);
}
