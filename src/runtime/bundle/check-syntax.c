/* Nodes are trees of the shapes that the parser makes, and each part is about its own statement.
 *
 * No node has two links to it, and a root has no sibling, so any cycle leads downwards and meets
 * the limit on depth. Statements could share their nodes or parts, so all draw on one allowance.
 */
#include "runtime/bundle/check.h"
#include "runtime/rules/dice.h"

/* A pair of brackets can hold a call, a connective, a comparison, a sum and a product. */
#define MAX_TREE_DEPTH (5 * (NORN_MAX_DEPTH + 4))
/* The compiler's limit, and a part for each computed field. */
#define MAX_WAY_PARTS (2 * NORN_MAX_SLOTS)

/* A node's mark is its statement plus one, and then one of these. */
typedef enum
{
  ELSEWHERE,
  FIELD_OF_BODY,
  TEST_OF_BODY,
  CLAUSE_OF_BODY, /* it has a pattern in it */
  N_ROLES
} Role;

typedef struct
{
  const NornProgram *program;
  const NornSyntax *syntax;
  uint32_t *marks;
  int64_t allowance;

  /* The statement in hand. */
  const NornStatement *statement;
  uint32_t mark, next_aggregate, depth;
  bool is_in_body, is_in_aggregate;
  NornSlots used, lone;
  NornValue names[NORN_MAX_SLOTS]; /* by slot in use: a variable's, else NORN_ABSENT */
} Checker;

static bool check_expression (Checker *self, uint32_t node);
static bool check_clause (Checker *self, uint32_t node, bool is_in_chance);
static bool check_ways (Checker *self, NornRange ways, bool only_binds);

static const NornNode *
node_at (const Checker *self, uint32_t node)
{
  return &self->syntax->nodes.at[node];
}

static bool
descend (Checker *self)
{
  return self->depth++ < MAX_TREE_DEPTH && self->allowance-- > 0;
}

static bool
ascend (Checker *self, uint32_t node, Role role, bool is_sound)
{
  self->depth--;
  self->marks[node] = self->mark + (self->is_in_body ? role : ELSEWHERE);
  return is_sound;
}

static bool
has_role (const Checker *self, uint32_t node, Role role)
{
  return self->marks[node] == self->mark + role;
}

/* Only a variable's is shared, and then with itself. */
static bool
take_slot (Checker *self, const NornNode *at)
{
  NornValue name = at->kind == NORN_NODE_VARIABLE ? at->value : NORN_ABSENT;

  if (at->slot >= self->statement->slots)
    return false;
  if (norn_slots_have (&self->used, at->slot))
    return name != NORN_ABSENT && self->names[at->slot] == name && !at->is_lone
           && !norn_slots_have (&self->lone, at->slot);
  norn_slots_add (&self->used, at->slot);
  if (at->is_lone)
    norn_slots_add (&self->lone, at->slot);
  self->names[at->slot] = name;
  return true;
}

static bool
check_field (Checker *self, uint32_t node, bool allows_any)
{
  const NornNode *at = node_at (self, node);

  if (at->kind == NORN_NODE_ANY)
    return allows_any && take_slot (self, at);
  if (!check_expression (self, node) || (at->kind != NORN_NODE_VALUE && at->slot == NORN_NONE))
    return false;
  self->marks[node] += self->is_in_body ? FIELD_OF_BODY : ELSEWHERE;
  return true;
}

static bool
check_aggregate (Checker *self, uint32_t node)
{
  const NornNode *at = node_at (self, node);
  bool is_sound = !self->is_in_aggregate && self->next_aggregate < self->statement->aggregates.end
                  && self->syntax->aggregates.at[self->next_aggregate++] == node;

  self->is_in_aggregate = true;
  is_sound = is_sound && (at->first == NORN_NONE || check_field (self, at->first, false));
  self->is_in_aggregate = false;
  return is_sound;
}

static bool
check_operands (Checker *self, uint32_t node)
{
  norn_for_children (child, self->syntax, node)
    if (!check_expression (self, child))
      return false;
  return true;
}

static bool
is_condition (const NornNode *at)
{
  return at->kind == NORN_NODE_CALL && at->op >= NORN_OP_EQUAL && at->op <= NORN_OP_NOT;
}

static bool
check_expression (Checker *self, uint32_t node)
{
  const NornNode *at = node_at (self, node);
  bool needs_slot = at->kind == NORN_NODE_VARIABLE || at->kind == NORN_NODE_AGGREGATE;

  if (!descend (self) || at->kind == NORN_NODE_ANY || at->kind == NORN_NODE_PATTERN
      || is_condition (at) || (at->slot != NORN_NONE ? !take_slot (self, at) : needs_slot))
    return false;
  return ascend (self, node, ELSEWHERE,
                 at->kind == NORN_NODE_AGGREGATE ? check_aggregate (self, node)
                 : at->kind == NORN_NODE_CALL && at->op == NORN_OP_PR
                     ? check_clause (self, at->first, true)
                     : check_operands (self, node));
}

static bool
check_pattern (Checker *self, uint32_t node, bool allows_any)
{
  const NornNode *at = node_at (self, node);

  if (at->kind != NORN_NODE_PATTERN || !take_slot (self, at)
      || (norn_node_is_past (at) && !self->is_in_body)
      || (self->statement->kind == NORN_STATEMENT_ROLL
          && (norn_node_is_past (at)
              || !norn_relation_named (self->program, at->value)->is_rolled)))
    return false;
  norn_for_children (field, self->syntax, node)
    if (!check_field (self, field, allows_any))
      return false;
  return true;
}

static bool
check_clause (Checker *self, uint32_t node, bool is_in_chance)
{
  const NornNode *at = node_at (self, node);
  Role role = is_in_chance ? ELSEWHERE : TEST_OF_BODY;

  if (!descend (self))
    return false;
  if (!is_condition (at))
    return ascend (self, node, CLAUSE_OF_BODY, !is_in_chance && check_pattern (self, node, true));
  if (at->slot != NORN_NONE)
    return false;
  if (norn_op_compares (at->op))
    return ascend (self, node, role, check_operands (self, node));
  norn_for_children (child, self->syntax, node)
    {
      if (!check_clause (self, child, is_in_chance))
        return false;
      role = has_role (self, child, CLAUSE_OF_BODY) ? CLAUSE_OF_BODY : role;
    }
  return ascend (self, node, role, true);
}

static bool
is_computed (const NornNode *field)
{
  return field->kind == NORN_NODE_CHAIN || field->kind == NORN_NODE_CALL;
}

/* Whether it can be negated by itself, or be in a group that binds. */
static bool
stands_alone (const Checker *self, uint32_t pattern)
{
  norn_for_children (field, self->syntax, pattern)
    if (is_computed (node_at (self, field)))
      return false;
  return !norn_node_is_past (node_at (self, pattern));
}

static bool
check_equation (const Checker *self, const NornPart *part)
{
  uint32_t left = node_at (self, part->node)->first, right = node_at (self, left)->next;
  const NornNode *target = node_at (self, part->expression == left ? right : left);

  return (part->expression == left || part->expression == right)
         && target->kind == NORN_NODE_VARIABLE && target->slot == part->slot;
}

static bool
check_part (Checker *self, const NornPart *part, bool only_binds)
{
  const NornNode *at = node_at (self, part->node);
  bool is_test = has_role (self, part->node, TEST_OF_BODY);
  bool is_clause = has_role (self, part->node, CLAUSE_OF_BODY);
  bool is_equation = is_test && at->op == NORN_OP_EQUAL && !part->is_negated;

  if ((only_binds && (part->is_negated || (part->kind != NORN_PART_PATTERN && !part->binds)))
      || (part->kind != NORN_PART_GROUP && (part->binds || part->ways.end > 0)))
    return false;
  switch (part->kind)
    {
    case NORN_PART_PATTERN:
      return is_clause && at->kind == NORN_NODE_PATTERN && !part->is_key
             && ((!part->is_negated && !only_binds) || stands_alone (self, part->node));
    case NORN_PART_TEST:
      return part->is_key ? is_equation : is_test;
    case NORN_PART_BIND:
      return is_equation && !part->is_key && check_equation (self, part);
    case NORN_PART_MATCH:
      return has_role (self, part->node, FIELD_OF_BODY) && is_computed (at) && !part->is_negated
             && part->expression == part->node && part->slot == at->slot;
    default:
      return (is_test || is_clause) && !part->is_key && !(part->binds && part->is_negated)
             && check_ways (self, part->ways, part->binds);
    }
}

static bool
check_ways (Checker *self, NornRange ways, bool only_binds)
{
  if (ways.start == ways.end || !descend (self))
    return false;
  for (uint32_t way = ways.start; way < ways.end; way++)
    {
      NornRange parts = self->syntax->ways.at[way];

      if (norn_range_length (parts) > MAX_WAY_PARTS
          || (self->allowance -= 1 + norn_range_length (parts)) < 0)
        return false;
      for (uint32_t i = parts.start; i < parts.end; i++)
        if (!check_part (self, &self->syntax->parts.at[i], only_binds))
          return false;
    }
  self->depth--;
  return true;
}

static bool
check_head (Checker *self, uint32_t head)
{
  NornStatementKind kind = self->statement->kind;
  const NornNode *at = node_at (self, head);
  const NornRelation *relation;

  if (kind == NORN_STATEMENT_ODDS)
    return check_expression (self, head);
  if (kind == NORN_STATEMENT_DRAW || kind == NORN_STATEMENT_SHUFFLE)
    return at->kind == NORN_NODE_VALUE && check_expression (self, head);
  if (!check_pattern (self, head,
                      kind == NORN_STATEMENT_OVERRIDE || kind == NORN_STATEMENT_WITHDRAW))
    return false;
  relation = norn_relation_named (self->program, at->value);
  if (kind == NORN_STATEMENT_RULE || kind == NORN_STATEMENT_STATE)
    return norn_relation_takes (relation, norn_node_count_children (self->syntax, head))
           && (kind == NORN_STATEMENT_RULE || !relation->is_hidden);
  return !relation->is_hidden && (kind == NORN_STATEMENT_WITHDRAW || relation->is_overridden);
}

/* Whether it is there just if the statement's kind is among some, and is then a root. */
static bool
check_root (const Checker *self, uint32_t node, uint32_t kinds)
{
  return (kinds >> self->statement->kind & 1) != 0
             ? node != NORN_NONE && node_at (self, node)->next == NORN_NONE
             : node == NORN_NONE;
}

static bool
check_statement (Checker *self, uint32_t index)
{
  enum
  {
    RULES = 1 << NORN_STATEMENT_RULE | 1 << NORN_STATEMENT_OVERRIDE,
    WITH_BODIES =
        RULES | 1 << NORN_STATEMENT_CLAIM | 1 << NORN_STATEMENT_QUERY | 1 << NORN_STATEMENT_ROLL,
    WITH_HEADS = RULES | 1 << NORN_STATEMENT_WITHDRAW | 1 << NORN_STATEMENT_DRAW
                 | 1 << NORN_STATEMENT_SHUFFLE | 1 << NORN_STATEMENT_STATE
                 | 1 << NORN_STATEMENT_ODDS,
  };
  const NornStatement *statement = &self->syntax->statements.at[index];
  bool aggregates = norn_range_length (statement->aggregates) > 0;

  self->statement = statement;
  self->mark = (index + 1) * N_ROLES;
  self->next_aggregate = statement->aggregates.start;
  self->used = self->lone = (NornSlots){ 0 };
  self->is_in_body = false;
  if (!check_root (self, statement->head, WITH_HEADS)
      || !check_root (self, statement->body, WITH_BODIES)
      || (statement->head != NORN_NONE && !check_head (self, statement->head))
      || (!aggregates && statement->checks.end > 0))
    return false;
  if (statement->body == NORN_NONE)
    return !aggregates && statement->ways.end == 0;
  self->is_in_body = true;
  return check_clause (self, statement->body, false)
         && self->next_aggregate == statement->aggregates.end
         && check_ways (self, statement->ways, false)
         && (!aggregates || check_ways (self, statement->checks, false));
}

static bool
check_call (NornOp op, uint32_t children)
{
  if (op == NORN_OP_MOD || norn_op_compares (op))
    return children == 2;
  if (op == NORN_OP_MIN || op == NORN_OP_MAX || (op >= NORN_OP_ALL && op <= NORN_OP_ONE))
    return children >= 2;
  return op >= NORN_OP_NEGATE && op <= NORN_OP_PR && children == 1;
}

/* What holds of any node, even one that no statement has. */
static bool
check_node (const Checker *self, uint32_t node)
{
  const NornNode *at = node_at (self, node);
  uint32_t children = norn_node_count_children (self->syntax, node);
  bool is_past = norn_node_is_past (at);
  const NornRelation *relation;

  if ((is_past && at->kind != NORN_NODE_PATTERN) || (at->is_lone && at->kind != NORN_NODE_VARIABLE))
    return false;
  switch (at->kind)
    {
    case NORN_NODE_VALUE:
      return children == 0 && at->value != NORN_ABSENT && at->slot == NORN_NONE;
    case NORN_NODE_VARIABLE:
      return children == 0 && at->op == 0 && norn_is_name (at->value);
    case NORN_NODE_ANY:
      return children == 0 && at->op == 0;
    case NORN_NODE_CHAIN:
      return children >= 2 && (at->op == NORN_OP_ADD || at->op == NORN_OP_MULTIPLY);
    case NORN_NODE_CALL:
      return check_call (at->op, children);
    case NORN_NODE_AGGREGATE:
      return at->op == NORN_OP_COUNT
                 ? children <= 1
                 : children == 1
                       && (at->op == NORN_OP_SUM || at->op == NORN_OP_MIN || at->op == NORN_OP_MAX);
    default:
      relation = norn_relation_named (self->program, at->value);
      return relation != NULL && !relation->is_of_past && children - is_past <= relation->width
             && (is_past ? relation->spans != 0 : at->op == 0);
    }
}

static bool
take_link (uint32_t *marks, uint32_t node)
{
  return node == NORN_NONE || marks[node]++ == 0;
}

bool
norn_check_syntax (const NornProgram *program, const NornSyntax *syntax, uint32_t *marks)
{
  /* An assignment shares its expression with the fact that it was written as. */
  Checker self = { program, syntax, marks,
                   2 * ((int64_t) syntax->nodes.count + syntax->ways.count) + syntax->parts.count };

  for (uint32_t node = 0; node < syntax->nodes.count; node++)
    if (!take_link (marks, node_at (&self, node)->first)
        || !take_link (marks, node_at (&self, node)->next))
      return false;
  for (uint32_t node = 0; node < syntax->nodes.count; node++)
    if (!check_node (&self, node))
      return false;
  for (uint32_t i = 0; i < syntax->statements.count; i++)
    if (!check_statement (&self, i))
      return false;
  return true;
}
