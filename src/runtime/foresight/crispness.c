/* Tells what is crisp in a scope from what is vague (scope.h), and which joins lead to a fault. */
#include "runtime/foresight/scope.h"
#include "runtime/program.h"
#include "runtime/rules/weave.h"

/* What is known of a slot, within the join in hand. */
enum
{
  VAGUE,
  CRISP,
  IN_VAGUE_COLUMN,
};

typedef struct
{
  NornScope *scope;
  const NornNet *net;
  NornComponents strata;
  NORN_ARRAY (uint8_t) kinds; /* by slot */
  NornIndices crisp;          /* the slots of that kind, as they were found */
  uint32_t n_matched;
  NornIndices needs; /* of the literal in hand */
} Judge;

#define for_literals(literal, net, join)                                                           \
  for (const NornLiteral *(literal) = (net)->literals.at + (join)->literals.start;                 \
       (literal) < (net)->literals.at + (join)->literals.end; (literal)++)

static bool
begin (Judge *self, NornScope *scope)
{
  *self = (Judge){ scope, &scope->draft };
  return norn_find_strata (&scope->draft, &self->strata)
         && norn_net_need (&scope->draft, norn_array_append (scope->values.allocator, &self->kinds,
                                                             NULL, scope->draft.slots.count));
}

static void
end (Judge *self)
{
  const NornAllocator *allocator = self->scope->values.allocator;

  norn_components_free (allocator, &self->strata);
  norn_arrays_free (allocator, Judge, self, kinds, crisp, needs);
}

static bool
is_crisp (const Judge *self, uint32_t slot)
{
  return self->kinds.at[slot] == CRISP || norn_scope_is_constant (self->scope, slot);
}

static bool
is_crisp_column (const Judge *self, const NornLiteral *atom, uint32_t operand)
{
  return norn_columns_have (self->scope->tables.at[atom->table].crisp,
                            operand - atom->operands.start);
}

/* Whether it was not. */
static bool
make_crisp (Judge *self, uint32_t slot)
{
  if (is_crisp (self, slot) || !norn_scope_push (self->scope, &self->crisp, slot))
    return false;
  self->kinds.at[slot] = CRISP;
  return true;
}

static bool
is_binding (const NornLiteral *literal)
{
  return literal->kind == NORN_LITERAL_PART && literal->part.kind == NORN_PART_BIND;
}

/* The slot that a check defines, or NORN_NONE. */
static uint32_t
find_defined (const Judge *self, const NornJoin *join, const NornLiteral *literal)
{
  if (literal->kind == NORN_LITERAL_PRESENT && !norn_scope_is_constant (self->scope, literal->slot))
    return literal->slot;
  return is_binding (literal) ? join->frame + literal->part.slot : NORN_NONE;
}

/* The same, or a computed field that can be looked for. */
static uint32_t
find_given (const Judge *self, const NornJoin *join, const NornLiteral *literal)
{
  return literal->kind == NORN_LITERAL_PART && literal->part.kind == NORN_PART_MATCH
                 && literal->part.is_key
             ? join->frame + literal->part.slot
             : find_defined (self, join, literal);
}

/* A variable with dice is read through its definition, so a part needs what that does too. */
static void
list_needs (Judge *self, const NornJoin *join, const NornLiteral *literal)
{
  const NornSyntax *syntax = self->net->syntax;
  NornSlots needs, before;

  self->needs.count = 0;
  if (literal->kind != NORN_LITERAL_PART)
    {
      for (uint32_t i = literal->operands.start; i < literal->operands.end; i++)
        norn_scope_push (self->scope, &self->needs, self->net->operands.at[i]);
      return;
    }
  needs = norn_part_find_needs (syntax, &literal->part);
  do
    {
      before = needs;
      for_literals (other, self->net, join)
        if (is_binding (other) && norn_slots_have (&needs, other->part.slot))
          norn_node_find_slots (syntax, other->part.expression, &needs);
    }
  while (!norn_slots_cover (&before, &needs));
  for (uint32_t slot = 0; slot < syntax->statements.at[join->statement].slots; slot++)
    if (norn_slots_have (&needs, slot) && join->frame + slot != find_given (self, join, literal))
      norn_scope_push (self->scope, &self->needs, join->frame + slot);
}

static bool
has_crisp_needs (Judge *self, const NornJoin *join, const NornLiteral *literal)
{
  list_needs (self, join, literal);
  for (uint32_t i = 0; i < self->needs.count; i++)
    if (!is_crisp (self, self->needs.at[i]))
      return false;
  return true;
}

static bool
is_in_cycle (const Judge *self, const NornJoin *join, const NornLiteral *literal)
{
  return literal->kind == NORN_LITERAL_ATOM
         && self->strata.component.at[literal->table] == self->strata.component.at[join->head];
}

static bool
is_recursive (const Judge *self, const NornJoin *join)
{
  for_literals (literal, self->net, join)
    if (is_in_cycle (self, join, literal))
      return true;
  return false;
}

static bool
makes_numbers (const Judge *self, const NornLiteral *literal)
{
  return is_binding (literal)
         && self->net->syntax->nodes.at[literal->part.expression].first != NORN_NONE;
}

static void
judge_slots (Judge *self, const NornJoin *join)
{
  bool recurs = is_recursive (self, join);

  while (self->crisp.count > 0)
    self->kinds.at[self->crisp.at[--self->crisp.count]] = VAGUE;
  for_literals (literal, self->net, join)
    for (uint32_t i = literal->operands.start; i < literal->operands.end; i++)
      if (norn_literal_is_match (literal) && is_crisp_column (self, literal, i))
        make_crisp (self, self->net->operands.at[i]);
  self->n_matched = self->crisp.count;
  for (bool has_grown = true; has_grown;)
    {
      has_grown = false;
      for_literals (literal, self->net, join)
        if (find_defined (self, join, literal) != NORN_NONE
            && !(recurs && makes_numbers (self, literal)) && has_crisp_needs (self, join, literal))
          has_grown |= make_crisp (self, find_defined (self, join, literal));
    }
}

static uint32_t
find_head (const NornNet *net, const NornJoin *join)
{
  return join->head
         + (net->tables.at[join->head].kind == NORN_TABLE_GROUPS ? NORN_GROUPS_RESULTS : 0);
}

void
norn_scope_judge_tables (NornScope *scope)
{
  const NornNet *net = &scope->draft;
  Judge self;

  for (uint32_t table = 0; table < net->tables.count; table++)
    scope->tables.at[table].crisp = norn_first_columns (norn_scope_width (
        scope,
        net->tables.at[table].kind == NORN_TABLE_RESULTS ? table - NORN_GROUPS_RESULTS : table));
  for (bool has_changed = begin (&self, scope); has_changed && !scope->values.lacks_memory;)
    {
      has_changed = false;
      for (const NornJoin *join = net->joins.at;
           join != NULL && join < net->joins.at + net->joins.count; join++)
        {
          uint64_t *crisp = &scope->tables.at[find_head (net, join)].crisp;

          judge_slots (&self, join);
          for (uint32_t i = 0; i < norn_range_length (join->operands); i++)
            if (norn_columns_have (*crisp, i)
                && !is_crisp (&self, net->operands.at[join->operands.start + i]))
              {
                *crisp &= ~(UINT64_C (1) << i);
                has_changed = true;
              }
        }
    }
  end (&self);
}

static bool
is_vague (Judge *self, const NornJoin *join, const NornLiteral *literal)
{
  uint32_t given = find_given (self, join, literal);

  if (norn_literal_is_match (literal))
    return false;
  for (uint32_t i = literal->operands.start; i < literal->operands.end; i++)
    if (literal->kind == NORN_LITERAL_ATOM && !is_crisp_column (self, literal, i))
      return true;
  return !has_crisp_needs (self, join, literal) || (given != NORN_NONE && !is_crisp (self, given));
}

/* False if the slot has a value from elsewhere, which it would then have to equal. */
static bool
take_vague_value (Judge *self, uint32_t slot)
{
  if (is_crisp (self, slot) || self->kinds.at[slot] == IN_VAGUE_COLUMN)
    return false;
  self->kinds.at[slot] = IN_VAGUE_COLUMN;
  return norn_scope_push (self->scope, &self->crisp, slot);
}

static bool
is_exact (Judge *self, const NornJoin *join)
{
  for_literals (literal, self->net, join)
    {
      uint32_t defined = find_defined (self, join, literal);

      if (self->scope->literals.at[literal - self->net->literals.at].is_vague
          && (defined == NORN_NONE || !take_vague_value (self, defined)))
        return false;
      for (uint32_t i = literal->operands.start; i < literal->operands.end; i++)
        if (norn_literal_is_match (literal) && !is_crisp_column (self, literal, i)
            && !take_vague_value (self, self->net->operands.at[i]))
          return false;
    }
  return true;
}

static bool
divides (const NornSyntax *syntax, uint32_t node)
{
  const NornNode *at = &syntax->nodes.at[node];

  if (at->kind == NORN_NODE_CALL && (at->op == NORN_OP_MOD || at->op == NORN_OP_SQRT))
    return true;
  norn_for_children (child, syntax, node)
    if (divides (syntax, child)
        || (at->kind == NORN_NODE_CHAIN && syntax->nodes.at[child].joint == NORN_OP_DIVIDE))
      return true;
  return false;
}

/* A vague sum or product fails only by overflow, or on a name. That is not worth following into
 * facts that the quest does not read. */
static void
judge_risk (Judge *self, const NornJoin *join, const NornLiteral *literal, NornScopeJoin *about)
{
  const NornSyntax *syntax = self->net->syntax;
  bool cannot_tell = self->scope->literals.at[literal - self->net->literals.at].is_vague;

  if (literal->kind != NORN_LITERAL_PART || !norn_node_can_fail (syntax, literal->part.node))
    return;
  about->is_risky |= cannot_tell;
  about->leads_to_fault |= !cannot_tell || divides (syntax, literal->part.node)
                           || (makes_numbers (self, literal) && is_recursive (self, join));
}

static void
describe_literal (Judge *self, uint32_t join, const NornLiteral *literal)
{
  NornScope *scope = self->scope;
  uint32_t index = (uint32_t) (literal - self->net->literals.at);
  NornScopeLiteral about = { join, .needs.start = scope->slots.count,
                             .binds = find_given (self, &self->net->joins.at[join], literal),
                             .is_vague = is_vague (self, &self->net->joins.at[join], literal) };

  list_needs (self, &self->net->joins.at[join], literal);
  for (uint32_t i = 0; i < self->needs.count && !norn_literal_is_match (literal); i++)
    if (self->kinds.at[self->needs.at[i]] == CRISP)
      norn_scope_push (scope, &scope->slots, self->needs.at[i]);
  about.needs.end = scope->slots.count;
  if (literal->kind == NORN_LITERAL_ATOM)
    {
      about.next_reader = scope->tables.at[literal->table].first_reader;
      scope->tables.at[literal->table].first_reader = index + 1;
    }
  scope->literals.at[index] = about;
}

static void
describe_join (Judge *self, uint32_t index)
{
  NornScope *scope = self->scope;
  const NornJoin *join = &self->net->joins.at[index];
  const NornTable *target = &self->net->tables.at[join->head];
  NornScopeJoin *about = &scope->joins.at[index];
  NornScopeTable *head = &scope->tables.at[find_head (self->net, join)];

  judge_slots (self, join);
  *about = (NornScopeJoin){ find_head (self->net, join),
                            { scope->slots.count, scope->slots.count + self->crisp.count },
                            self->n_matched,
                            head->first_writer };
  head->first_writer = index + 1;
  norn_net_need (&scope->draft,
                 norn_array_copy (scope->values.allocator, &scope->slots, &self->crisp));
  for_literals (literal, self->net, join)
    {
      describe_literal (self, index, literal);
      judge_risk (self, join, literal, about);
      if (norn_literal_is_match (literal) && head->source == NORN_SOURCE_NONE)
        head->size = norn_max (head->size, scope->tables.at[literal->table].size);
    }
  for (uint32_t i = 0; i < target->aggregates; i++)
    about->leads_to_fault |= target[NORN_GROUPS_TALLIES + i].op != NORN_OP_COUNT;
  about->is_exact = is_exact (self, join);
}

/* Whether the join's cycle is a knot because of it. */
static bool
ties_knot (const Judge *self, const NornJoin *join)
{
  for_literals (literal, self->net, join)
    if (is_in_cycle (self, join, literal)
        && (literal->is_negated || self->net->tables.at[literal->table].kind == NORN_TABLE_RESULTS))
      return true;
  return false;
}

static void
find_knots (const Judge *self)
{
  const NornJoin *joins = self->net->joins.at;
  NornScopeJoin *abouts = self->scope->joins.at;
  const uint32_t *strata = self->strata.component.at;

  for (uint32_t i = 0; i < self->net->joins.count; i++)
    if (!abouts[i].is_in_knot && ties_knot (self, &joins[i]))
      for (uint32_t j = 0; j < self->net->joins.count; j++)
        if (strata[joins[j].head] == strata[joins[i].head])
          abouts[j].is_in_knot = abouts[j].leads_to_fault = true;
}

static void
trace_faults (NornScope *scope)
{
  const NornNet *net = &scope->draft;

  for (bool has_changed = true; has_changed;)
    {
      has_changed = false;
      for (uint32_t i = net->joins.count; i-- > 0;)
        {
          NornScopeJoin *about = &scope->joins.at[i];

          about->leads_to_fault |= scope->tables.at[about->head].leads_to_fault;
          for_literals (literal, net, &net->joins.at[i])
            if (about->leads_to_fault && literal->kind == NORN_LITERAL_ATOM
                && !scope->tables.at[literal->table].leads_to_fault)
              has_changed = scope->tables.at[literal->table].leads_to_fault = true;
        }
    }
}

void
norn_scope_judge_joins (NornScope *scope)
{
  const NornAllocator *allocator = scope->values.allocator;
  NornNet *net = &scope->draft;
  Judge self;

  if (begin (&self, scope)
      && norn_net_need (
          net, norn_array_append (allocator, &scope->joins, NULL, net->joins.count)
                   && norn_array_append (allocator, &scope->literals, NULL, net->literals.count)))
    {
      for (uint32_t join = 0; join < net->joins.count; join++)
        describe_join (&self, join);
      find_knots (&self);
      trace_faults (scope);
    }
  end (&self);
}
