#include "runtime/foresight/bounds.h"

/* Sums of such fractions are never rounded. */
#define ROUND_DENOMINATOR 1000000
/* For a value that may both rise and fall as the vague number rises. */
#define WAVERS 2

/* An instance, with its vague number at one end of its spread. */
typedef struct
{
  NornValue slots[NORN_MAX_SLOTS];
  NornFrame frame;
} End;

typedef struct
{
  NornBounds *bounds;
  const NornScope *scope;
  const NornJoin *join;
  End ends[2];
  NornSlots known;
  uint8_t uses[NORN_MAX_SLOTS]; /* how often a known slot has the vague number in it */
} Trial;

bool
norn_bounds_init (NornBounds *bounds, NornSurvey *survey)
{
  const NornAllocator *allocator = &survey->effort->allocator;

  *bounds = (NornBounds){ survey };
  return norn_array_append (allocator, &bounds->spreads, NULL, survey->nodes.count)
         && norn_array_append (allocator, &bounds->is_ruled_out, NULL, survey->instances.count);
}

void
norn_bounds_free (NornBounds *bounds)
{
  if (bounds->survey == NULL)
    return;
  norn_array_free (&bounds->survey->effort->allocator, &bounds->spreads);
  norn_array_free (&bounds->survey->effort->allocator, &bounds->is_ruled_out);
}

/* Its vague column, if it has just one. Else NORN_NONE. */
static uint32_t
find_vague_column (const NornScope *scope, uint32_t table)
{
  uint32_t found = NORN_NONE;

  for (uint32_t i = 0; i < norn_scope_width (scope, table); i++)
    if (!norn_columns_have (scope->tables.at[table].crisp, i))
      {
        if (found != NORN_NONE)
          return NORN_NONE;
        found = i;
      }
  return found;
}

static NornSpread
spread_between (const NornValues *values, NornValue a, NornValue b)
{
  if (!norn_is_number (values, a) || !norn_is_number (values, b))
    return (NornSpread){ false };
  return norn_value_compare (values, a, b) < 0 ? (NornSpread){ true, a, b }
                                               : (NornSpread){ true, b, a };
}

/* ---- Rules ---- */

static uint32_t
count_uses (const Trial *self, uint32_t node)
{
  const NornSyntax *syntax = &self->scope->syntax;
  const NornNode *at = &syntax->nodes.at[node];
  bool is_steady = at->kind == NORN_NODE_CHAIN || at->op == NORN_OP_MIN || at->op == NORN_OP_MAX
                   || (at->op >= NORN_OP_NEGATE && at->op <= NORN_OP_ROUND);
  uint32_t uses = 0;

  if (at->kind == NORN_NODE_VARIABLE || at->kind == NORN_NODE_AGGREGATE)
    return norn_slots_have (&self->known, at->slot) ? self->uses[at->slot] : WAVERS;
  norn_for_children (child, syntax, node)
    uses += count_uses (self, child)
            * (is_steady && syntax->nodes.at[child].joint != NORN_OP_DIVIDE ? 1 : WAVERS);
  return norn_min (uses, WAVERS);
}

/* Dice are left unknown, since what they come to depends on which are one roll. */
static void
give (Trial *self, uint32_t slot, NornValue one, NornValue other, uint32_t uses)
{
  if (slot >= NORN_MAX_SLOTS || uses >= WAVERS || norn_is_dice (&self->scope->values, one))
    return;
  self->ends[0].slots[slot] = one;
  self->ends[1].slots[slot] = other;
  self->uses[slot] = (uint8_t) uses;
  norn_slots_add (&self->known, slot);
}

static bool
knows (const Trial *self, uint32_t slot)
{
  return slot < NORN_MAX_SLOTS && norn_slots_have (&self->known, slot);
}

/* Of one of the net's slots. */
static NornSpread
read_slot (const Trial *self, uint32_t slot)
{
  uint32_t own = slot - self->join->frame;

  if (norn_scope_is_constant (self->scope, slot))
    return spread_between (&self->scope->values, self->scope->draft.slots.at[slot],
                           self->scope->draft.slots.at[slot]);
  return knows (self, own) ? spread_between (&self->scope->values, self->ends[0].slots[own],
                                             self->ends[1].slots[own])
                           : (NornSpread){ false };
}

/* Takes the first vague number that has a spread. False if an atom asks for one outside it. */
static bool
take_atoms (Trial *self, const NornInstance *instance)
{
  const NornSurvey *survey = self->bounds->survey;
  const NornNet *net = &self->scope->draft;
  uint32_t term = instance->body.start;

  for (uint32_t i = self->join->literals.start; i < self->join->literals.end; i++)
    {
      const NornLiteral *atom = &net->literals.at[i];
      NornSpread spread, asked;
      uint32_t slot;

      if (!norn_literal_is_match (atom))
        continue;
      while (survey->terms.at[term] % 4 != NORN_USE_MATCH)
        term++;
      spread = self->bounds->spreads.at[survey->terms.at[term++] / 4];
      if (!spread.is_known)
        continue;
      slot = net->operands.at[atom->operands.start + find_vague_column (self->scope, atom->table)];
      asked = read_slot (self, slot);
      if (asked.is_known)
        return norn_value_compare (net->values, asked.most, spread.least) >= 0
               && norn_value_compare (net->values, asked.least, spread.most) <= 0;
      if (!norn_scope_is_constant (self->scope, slot))
        give (self, slot - self->join->frame, spread.least, spread.most, 1);
      break;
    }
  return true;
}

/* Whether it came to know any more. */
static bool
take_bindings (Trial *self)
{
  const NornLiteral *literals = self->scope->draft.literals.at;
  bool has_grown = false;

  for (uint32_t i = self->join->literals.start; i < self->join->literals.end; i++)
    {
      const NornPart *part = &literals[i].part;

      if (literals[i].kind != NORN_LITERAL_PART || part->kind != NORN_PART_BIND
          || knows (self, part->slot) || count_uses (self, part->expression) >= WAVERS)
        continue;
      give (self, part->slot, norn_evaluate (&self->ends[0].frame, part->expression),
            norn_evaluate (&self->ends[1].frame, part->expression),
            count_uses (self, part->expression));
      has_grown |= knows (self, part->slot);
    }
  return has_grown;
}

static bool
can_pass (const Trial *self, const NornPart *test)
{
  const NornNode *nodes = self->scope->syntax.nodes.at;
  NornOp op = nodes[test->node].op;
  uint32_t left = nodes[test->node].first;
  int least = 1, most = -1;

  if (!norn_op_compares (op) || count_uses (self, left) + count_uses (self, nodes[left].next) != 1)
    return true;
  for (const End *end = self->ends; end < self->ends + 2; end++)
    {
      NornValue a = norn_evaluate (&end->frame, left);
      NornValue b = norn_evaluate (&end->frame, nodes[left].next);
      int order;

      if (!spread_between (end->frame.values, a, b).is_known)
        return true;
      order = norn_value_compare (end->frame.values, a, b);
      order = (order > 0) - (order < 0);
      least = order < least ? order : least;
      most = order > most ? order : most;
    }
  for (int order = least; order <= most; order++)
    if (norn_op_accepts (op, order) != test->is_negated)
      return true;
  return false;
}

/* False if it never holds. Else it gives the spread of one column of its head, or of NORN_NONE. */
static bool
try_instance (NornBounds *bounds, const NornInstance *instance, uint32_t column, NornSpread *out)
{
  NornScope *scope = &bounds->survey->scope;
  const NornScopeJoin *about = &scope->joins.at[instance->join];
  const NornValue *matched = bounds->survey->instance_keys.words.at + instance->key + 2;
  const NornLiteral *literals = scope->draft.literals.at;
  Trial self;

  self.bounds = bounds;
  self.scope = scope;
  self.join = &scope->draft.joins.at[instance->join];
  self.known = (NornSlots){ 0 };
  for (End *end = self.ends; end < self.ends + 2; end++)
    end->frame = (NornFrame){ &scope->values, &scope->syntax, end->slots };
  for (uint32_t i = 0; i < about->n_matched; i++)
    give (&self, scope->slots.at[about->slots.start + i] - self.join->frame, matched[i], matched[i],
          0);
  if (!take_atoms (&self, instance))
    return false;
  while (take_bindings (&self))
    continue;
  for (uint32_t i = self.join->literals.start; i < self.join->literals.end; i++)
    if (literals[i].kind == NORN_LITERAL_PART && literals[i].part.kind == NORN_PART_TEST
        && !can_pass (&self, &literals[i].part))
      return false;
  if (column != NORN_NONE)
    *out = read_slot (&self, scope->draft.operands.at[self.join->operands.start + column]);
  return true;
}

/* ---- Nodes ---- */

/* Whether the instance is one member at most, and a number that adds up exactly. */
static bool
is_plain_member (const NornSurvey *survey, const NornInstance *instance)
{
  const NornValues *values = &survey->scope.values;

  for (uint32_t i = instance->body.start; i < instance->body.end; i++)
    if (norn_survey_is_vague (survey, survey->terms.at[i] / 4))
      return false;
  return norn_is_number (values, instance->member)
         && norn_fits_small (norn_value_number (values, instance->member).numerator)
         && ROUND_DENOMINATOR % norn_value_number (values, instance->member).denominator == 0;
}

static NornSpread
add_up (NornSurvey *survey, uint32_t node)
{
  NornValues *values = &survey->scope.values;
  NornNumber sums[2] = { norn_whole (0), norn_whole (0) };

  norn_for_instances (instance, survey, node)
    {
      NornNumber member, *sum;

      if (!is_plain_member (survey, instance))
        return (NornSpread){ false };
      member = norn_value_number (values, instance->member);
      sum = &sums[member.numerator > 0];
      if (norn_number_apply (NORN_OP_ADD, *sum, member, sum) != NORN_FAULT_NONE)
        return (NornSpread){ false };
    }
  return (NornSpread){ true, norn_values_add_number (values, sums[0]),
                       norn_values_add_number (values, sums[1]) };
}

static NornSpread
widen (const NornValues *values, NornSpread one, NornSpread other)
{
  return one.is_known && other.is_known
             ? (NornSpread){ true, spread_between (values, one.least, other.least).least,
                             spread_between (values, one.most, other.most).most }
             : (NornSpread){ false };
}

void
norn_bounds_take (NornBounds *bounds, uint32_t node)
{
  NornSurvey *survey = bounds->survey;
  const NornValues *values = &survey->scope.values;
  uint32_t column = find_vague_column (&survey->scope, *norn_survey_node_key (survey, node));
  NornSpread *spread = &bounds->spreads.at[node];
  NornOp op = NORN_OP_MAX;
  bool is_first = true;

  norn_for_instances (instance, survey, node)
    {
      NornSpread own = { false };

      if (instance->join == NORN_NONE && column != NORN_NONE)
        {
          NornValue value = norn_survey_row_key (survey, instance->key)[1 + column];

          own = spread_between (values, value, value);
        }
      else if ((column != NORN_NONE || !norn_instance_is_exact (survey, instance))
               && !try_instance (bounds, instance, column, &own))
        {
          bounds->is_ruled_out.at[instance - survey->instances.at] = true;
          continue;
        }
      norn_instance_is_member (survey, instance, &op);
      *spread = is_first ? own : widen (values, *spread, own);
      is_first = false;
    }
  if (column != NORN_NONE && (op == NORN_OP_SUM || op == NORN_OP_COUNT))
    *spread = add_up (survey, node);
}
