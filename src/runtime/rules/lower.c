/* Turns rules into joins. Each way of a body becomes one; whatever is not a plain conjunction goes
 * into a helper table with joins of its own. */
#include "runtime/rules/past.h"
#include "runtime/rules/weave.h"

/* What the overrides of one form rule out: the fields that they name, and whether a fact has the
 * field of a last `?`. */
typedef struct
{
  uint32_t relation, table, last_any;
  uint64_t columns;
} Override;

typedef struct
{
  NornNet *net;
  const NornSyntax *syntax;
  const NornRelations *relations;
  NORN_ARRAY (Override) overrides;

  /* The statement in hand. */
  NornJoin like;
  bool aggregates;
  NornSlots distinct;
  uint32_t slot_count;
  NornBody body;                    /* a stack: a helper's literals go above its user's */
  uint32_t omitted[NORN_MAX_SLOTS]; /* by a pattern's slot: the first slot of its omitted fields */
} Lowering;

static void lower_way (Lowering *self, NornRange way, uint32_t first, const NornSlots *given);

static void
push (Lowering *self, const NornLiteral *literal)
{
  norn_body_add (self->net, &self->body, literal);
}

static void
push_atom (Lowering *self, uint32_t table, NornRange operands, bool is_negated)
{
  norn_body_add_atom (self->net, &self->body, table, operands, is_negated);
}

/* Whether an equation among the literals from `first` can give a slot its value. */
static bool
can_work_out (const Lowering *self, uint32_t slot, uint32_t first)
{
  uint32_t own = slot - self->like.frame;

  for (uint32_t i = first; i < self->body.count && own < self->slot_count; i++)
    {
      const NornPart *part = &self->body.at[i].part;
      NornSlots used;

      if (self->body.at[i].kind != NORN_LITERAL_PART)
        continue;
      used = norn_node_slots (self->syntax, part->node);
      if (part->kind == NORN_PART_TEST ? part->is_key && norn_slots_have (&used, own)
                                       : part->slot == own)
        return true;
    }
  return false;
}

/* Uses up the literals from `first`. */
static void
conclude (Lowering *self, uint32_t head, NornRange operands, uint32_t first)
{
  for (uint32_t i = first; self->body.at != NULL && i < self->body.count; i++)
    if (self->body.at[i].time != 0 && !can_work_out (self, self->body.at[i].time, first))
      self->body.at[i].time = 0;
  if (self->net->tables.at[head].kind != NORN_TABLE_GROUPS)
    norn_reduce_body (self->net, &self->like, operands, &self->body, first);
  norn_weave_join (self->net, self->like, head, operands, &self->body, first);
  self->body.count = first;
}

static void
push_again (Lowering *self, NornRange literals, bool as_context)
{
  for (uint32_t i = literals.start; i < literals.end; i++)
    {
      NornLiteral literal = self->body.at[i];

      literal.is_context |= as_context;
      push (self, &literal);
    }
}

static uint32_t
find_relation (const Lowering *self, uint32_t pattern)
{
  return norn_relations_find (self->relations, self->syntax->nodes.at[pattern].value);
}

static uint32_t
operand_of (Lowering *self, uint32_t node)
{
  const NornNode *field = &self->syntax->nodes.at[node];

  return field->kind == NORN_NODE_VALUE ? norn_weave_slot (self->net, field->value)
                                        : self->like.frame + field->slot;
}

static NornRange
list_slots (Lowering *self, const NornSlots *slots)
{
  NornRange operands = { 0 };

  for (uint32_t slot = 0; slot < self->slot_count; slot++)
    if (norn_slots_have (slots, slot))
      operands = norn_weave_operand (self->net, operands, self->like.frame + slot);
  return operands;
}

static void
push_presence (Lowering *self, uint32_t field, uint32_t flag)
{
  push (self,
        &(NornLiteral){ NORN_LITERAL_PRESENT, .slot = flag,
                        .operands = norn_weave_operand (self->net, (NornRange){ 0 }, field) });
}

static uint32_t
find_table (const Lowering *self, NornValue name)
{
  return self->net->layers.at[norn_relations_find (self->relations, name)].shown;
}

static void
push_timed (Lowering *self, NornValue name, NornRange operands, uint32_t time)
{
  push (self, &(NornLiteral){ NORN_LITERAL_ATOM, .table = find_table (self, name),
                              .operands = operands, .time = time });
}

static NornRange
pair (Lowering *self, uint32_t first, uint32_t second)
{
  return norn_weave_operand (self->net, norn_weave_operand (self->net, (NornRange){ 0 }, first),
                             second);
}

/* A `Was` has slots for its epoch and its block before those of its omitted fields. */
static void
push_pattern (Lowering *self, uint32_t node)
{
  NornNet *net = self->net;
  uint32_t index = find_relation (self, node), last = 0;
  uint32_t count = norn_pattern_count_fields (self->syntax, node);
  uint32_t time = norn_pattern_find_time (self->syntax, node);
  uint32_t *omitted = &self->omitted[self->syntax->nodes.at[node].slot];
  const NornRelation *relation = &self->relations->all.at[index];
  NornRange operands = { 0 };

  if (*omitted == 0)
    {
      for (uint32_t i = 0; i < 2 && time != NORN_NONE; i++)
        norn_weave_slot (net, NORN_UNBOUND);
      *omitted = net->slots.count;
      for (uint32_t i = count; i < relation->width; i++)
        norn_weave_slot (net, NORN_UNBOUND);
    }
  if (net->values->lacks_memory)
    return;
  if (time != NORN_NONE)
    operands = norn_weave_operand (net, operands, *omitted - 1);
  norn_for_children (field, self->syntax, node)
    if (field != time)
      operands = norn_weave_operand (net, operands, last = operand_of (self, field));
  for (uint32_t i = count; i < relation->width; i++)
    operands = norn_weave_operand (net, operands, *omitted + i - count);
  if (time == NORN_NONE)
    push_atom (self, net->layers.at[index].shown, operands, false);
  else
    {
      uint32_t slot = operand_of (self, time);

      push_timed (self, self->relations->past.times, pair (self, slot, *omitted - 2), slot);
      push_timed (self, self->relations->past.blocks, pair (self, *omitted - 2, *omitted - 1),
                  slot);
      push_timed (self, relation->spans, operands, slot);
    }
  if (count > relation->least_width)
    push_presence (self, last, norn_weave_slot (net, NORN_TRUE));
}

/* A negated pattern, of whose slots only `kept` are bound. If it has others, or leaves fields out,
 * a helper holds what is left. */
static void
push_negation (Lowering *self, const NornPart *part, const NornSlots *kept)
{
  const NornRelation *relation = &self->relations->all.at[find_relation (self, part->node)];
  uint32_t first = self->body.count, count = 0, helper;
  NornSlots shown = { 0 };
  bool hides = false;
  NornRange operands;

  norn_for_children (child, self->syntax, part->node)
    {
      const NornNode *field = &self->syntax->nodes.at[child];

      count++;
      if (field->kind != NORN_NODE_VALUE && norn_slots_have (kept, field->slot))
        norn_slots_add (&shown, field->slot);
      else
        hides |= field->kind != NORN_NODE_VALUE;
    }
  push_pattern (self, part->node);
  if (!hides && count == relation->width)
    {
      /* What is bound elsewhere is present. */
      if (self->body.count > first)
        {
          self->body.at[first].is_negated = true;
          self->body.count = first + 1;
        }
      return;
    }
  operands = list_slots (self, &shown);
  helper = norn_weave_table (self->net, NORN_TABLE_PLAIN, norn_range_length (operands));
  conclude (self, helper, operands, first);
  push_atom (self, helper, operands, true);
}

static NornRange
add_distinct (Lowering *self, NornRange slots, uint32_t slot)
{
  uint32_t own = slot - self->like.frame;

  if (slot >= self->net->marks.count || self->net->marks.at[slot] == NORN_NONE
      || (own < self->slot_count && !norn_slots_have (&self->distinct, own))
      || norn_weave_has_operand (self->net, slots, slot))
    return slots;
  return norn_weave_operand (self->net, slots, slot);
}

/* Adds the slots that some literals bind, of those that tell bindings apart. */
static NornRange
list_distinct (Lowering *self, NornRange slots, NornRange literals)
{
  for (uint32_t i = literals.start; i < literals.end && self->body.at != NULL; i++)
    {
      const NornLiteral *literal = &self->body.at[i];

      if (literal->kind == NORN_LITERAL_PART && literal->part.kind == NORN_PART_BIND)
        slots = add_distinct (self, slots, self->like.frame + literal->part.slot);
      if (literal->kind == NORN_LITERAL_ATOM && !literal->is_negated)
        for (uint32_t j = literal->operands.start; j < literal->operands.end; j++)
          slots = add_distinct (self, slots, self->net->operands.at[j]);
    }
  return slots;
}

/* Pushes one atom that has every distinct binding of some ways. What a way does not bind is absent.
 */
static void
push_members (Lowering *self, NornRange ways, NornRange context, const NornSlots *bound)
{
  NornNet *net = self->net;
  uint32_t first = self->body.count, table;
  NORN_ARRAY (NornRange) lowered = { 0 };
  NornRange all = { 0 };

  for (uint32_t way = ways.start; way < ways.end; way++)
    {
      NornRange literals = { self->body.count };

      push_again (self, context, true);
      lower_way (self, self->syntax->ways.at[way], literals.start, bound);
      literals.end = self->body.count;
      all = list_distinct (self, all, literals);
      norn_net_push (net, &lowered, literals);
    }
  table = norn_weave_table (net, NORN_TABLE_PLAIN, norn_range_length (all));
  while (lowered.count > 0)
    {
      NornRange literals = lowered.at[--lowered.count], operands = { 0 };
      NornRange own = list_distinct (self, (NornRange){ 0 }, literals);

      for (uint32_t i = all.start; i < all.end; i++)
        operands = norn_weave_operand (net, operands,
                                       norn_weave_has_operand (net, own, net->operands.at[i])
                                           ? net->operands.at[i]
                                           : norn_weave_slot (net, NORN_ABSENT));
      conclude (self, table, operands, literals.start);
    }
  norn_array_free (net->values->allocator, &lowered);
  self->body.count = first;
  push_atom (self, table, all, false);
}

/* By itself, such a part would be worked out for every time. */
static bool
has_shared_time (const Lowering *self, const NornPart *part, const NornSlots *shared)
{
  uint32_t time = norn_pattern_find_time (self->syntax, part->node);

  return time != NORN_NONE && self->syntax->nodes.at[time].kind == NORN_NODE_VARIABLE
         && norn_slots_have (shared, self->syntax->nodes.at[time].slot);
}

/* Whether some ways bind `shared` by patterns alone, and so can be worked out by themselves. */
static bool
stand_alone (const Lowering *self, NornRange ways, const NornSlots *shared)
{
  NornSlots bound = { 0 };

  for (uint32_t way = ways.start; way < ways.end; way++)
    for (uint32_t i = self->syntax->ways.at[way].start; i < self->syntax->ways.at[way].end; i++)
      if (self->syntax->parts.at[i].kind == NORN_PART_PATTERN
              ? has_shared_time (self, &self->syntax->parts.at[i], shared)
              : self->syntax->parts.at[i].kind != NORN_PART_GROUP)
        return false;
  norn_ways_find_bound (self->syntax, ways, &bound);
  return norn_slots_cover (&bound, shared);
}

static void
push_group (Lowering *self, const NornPart *part, NornRange context, const NornSlots *bound)
{
  NornSlots shared = norn_node_slots (self->syntax, part->node), inner = { 0 };
  bool aggregates = self->aggregates;
  NornRange operands;
  uint32_t helper;

  if (part->binds)
    norn_ways_find_bound (self->syntax, part->ways, &inner);
  norn_slots_keep (&shared, part->binds ? &inner : bound);
  if (stand_alone (self, part->ways, &shared))
    {
      context = (NornRange){ 0 };
      inner = (NornSlots){ 0 };
    }
  else
    inner = *bound;
  if (aggregates && !part->is_negated)
    {
      push_members (self, part->ways, context, &inner);
      return;
    }

  operands = list_slots (self, &shared);
  helper = norn_weave_table (self->net, NORN_TABLE_PLAIN, norn_range_length (operands));
  self->aggregates = false;
  for (uint32_t way = part->ways.start; way < part->ways.end; way++)
    {
      uint32_t first = self->body.count;

      push_again (self, context, true);
      lower_way (self, self->syntax->ways.at[way], first, &inner);
      conclude (self, helper, operands, first);
    }
  self->aggregates = aggregates;
  push_atom (self, helper, operands, part->is_negated);
}

static bool
only_checks (const NornPart *part)
{
  return (part->kind == NORN_PART_PATTERN && part->is_negated)
         || (part->kind == NORN_PART_GROUP && !part->binds);
}

/* The literals from `first` bind `given`, and are the context of the way's own. */
static void
lower_way (Lowering *self, NornRange way, uint32_t first, const NornSlots *given)
{
  const NornPart *parts = self->syntax->parts.at;
  NornSlots bound = *given;
  NornRange context = { first };

  for (const NornPart *part = parts + way.start; part < parts + way.end; part++)
    {
      if (only_checks (part))
        continue;
      if (part->kind == NORN_PART_GROUP)
        push_group (self, part, (NornRange){ 0 }, &bound);
      else if (part->kind != NORN_PART_PATTERN)
        push (self, &(NornLiteral){ NORN_LITERAL_PART, .part = *part });
      else
        push_pattern (self, part->node);
      norn_part_find_bound (self->syntax, part, &bound);
    }
  context.end = self->body.count;
  for (const NornPart *part = parts + way.start; part < parts + way.end; part++)
    if (only_checks (part) && part->kind == NORN_PART_GROUP)
      push_group (self, part, context, &bound);
    else if (only_checks (part))
      push_negation (self, part, &bound);
}

/* The slot that has an expression's value, once the rest of the body has matched. */
static uint32_t
push_output (Lowering *self, uint32_t node)
{
  const NornNode *field = &self->syntax->nodes.at[node];
  NornPart part = { NORN_PART_BIND, .node = node, .slot = field->slot, .expression = node };

  if (field->kind == NORN_NODE_CHAIN || field->kind == NORN_NODE_CALL)
    push (self, &(NornLiteral){ NORN_LITERAL_PART, .is_output = true, .part = part });
  return operand_of (self, node);
}

static uint32_t
find_override (Lowering *self, Override wanted, uint32_t width)
{
  for (uint32_t i = self->overrides.count; i-- > 0;)
    {
      const Override *known = &self->overrides.at[i];

      if (known->relation == wanted.relation && known->columns == wanted.columns
          && known->last_any == wanted.last_any)
        return known->table;
    }
  wanted.table = norn_weave_table (self->net, NORN_TABLE_PLAIN, width);
  norn_net_push (self->net, &self->overrides, wanted);
  return wanted.table;
}

static void
conclude_head (Lowering *self, const NornStatement *statement, uint32_t first)
{
  NornNet *net = self->net;
  Override form = { find_relation (self, statement->head) };
  const NornRelation *relation = &self->relations->all.at[form.relation];
  NornRange operands = { 0 };
  uint32_t column = 0;

  norn_for_children (field, self->syntax, statement->head)
    {
      bool is_any = self->syntax->nodes.at[field].kind == NORN_NODE_ANY;

      if (!is_any)
        operands = norn_weave_operand (net, operands, push_output (self, field));
      form.columns |= (uint64_t) !is_any << column++;
      form.last_any = is_any && column > relation->least_width ? column : 0;
    }
  if (statement->kind == NORN_STATEMENT_OVERRIDE)
    {
      if (form.last_any > 0)
        operands = norn_weave_operand (net, operands, norn_weave_slot (net, NORN_TRUE));
      conclude (self, find_override (self, form, norn_range_length (operands)), operands, first);
      return;
    }
  for (; column < relation->width; column++)
    operands = norn_weave_operand (net, operands, norn_weave_slot (net, NORN_ABSENT));
  conclude (self, net->layers.at[form.relation].stated, operands, first);
}

/* Gives the members to their groups, and pushes the atom of the results. Adds their slots to
 * `known`, which has those of the group. */
static void
push_results (Lowering *self, NornRange aggregates, NornRange members, NornSlots *known)
{
  NornNet *net = self->net;
  NornRange given = list_slots (self, known), results = given;
  uint32_t groups =
      norn_weave_groups (net, norn_range_length (given), norn_range_length (aggregates));

  push_again (self, members, false);
  for (uint32_t i = aggregates.start; i < aggregates.end && !net->values->lacks_memory; i++)
    {
      uint32_t node = self->syntax->aggregates.at[i];
      const NornNode *call = &self->syntax->nodes.at[node];
      NornTable *tallies = &net->tables.at[groups + NORN_GROUPS_TALLIES + i - aggregates.start];

      tallies->op = call->op;
      tallies->node = node;
      given = norn_weave_operand (net, given,
                                  call->first != NORN_NONE ? push_output (self, call->first)
                                                           : norn_weave_slot (net, NORN_TRUE));
      norn_slots_add (known, call->slot);
    }
  conclude (self, groups, given, members.end);
  for (uint32_t i = aggregates.start; i < aggregates.end; i++)
    results = norn_weave_operand (
        net, results,
        self->like.frame + self->syntax->nodes.at[self->syntax->aggregates.at[i]].slot);
  push_atom (self, net->values->lacks_memory ? 0 : groups + NORN_GROUPS_RESULTS, results, false);
}

/* The head is made from the results, joined with the members again if a check needs more of them
 * than their group. */
static void
lower_aggregates (Lowering *self, const NornStatement *statement)
{
  const NornSyntax *syntax = self->syntax;
  NornSlots known = norn_statement_find_group (syntax, statement), bound = { 0 };
  NornRange members = { 0 }, results;

  if (norn_range_length (statement->ways) > 1)
    push_members (self, statement->ways, members, &bound);
  else
    lower_way (self, syntax->ways.at[statement->ways.start], 0, &bound);
  members.end = results.start = self->body.count;
  push_results (self, statement->aggregates, members, &known);
  results.end = self->body.count;

  self->aggregates = false;
  norn_ways_find_bound (syntax, statement->ways, &bound);
  for (uint32_t way = statement->checks.start; way < statement->checks.end; way++)
    {
      NornSlots used = { 0 }, given = known;
      uint32_t first = self->body.count;

      for (uint32_t i = syntax->ways.at[way].start; i < syntax->ways.at[way].end; i++)
        norn_node_find_slots (syntax, syntax->parts.at[i].node, &used);
      norn_slots_keep (&used, &bound);
      push_again (self, results, false);
      if (!norn_slots_cover (&known, &used))
        {
          push_again (self, members, false);
          for (uint32_t i = first + norn_range_length (results); i < self->body.count; i++)
            self->body.at[i].is_aggregated = true;
          norn_slots_add_all (&given, &bound);
        }
      lower_way (self, syntax->ways.at[way], first, &given);
      conclude_head (self, statement, first);
    }
  self->body.count = 0;
}

static NORN_APART void
lower_rule (Lowering *self, uint32_t index)
{
  const NornStatement *statement = &self->syntax->statements.at[index];

  self->like = (NornJoin){ .frame = self->net->slots.count, .statement = index };
  self->aggregates = norn_range_length (statement->aggregates) > 0;
  self->distinct = norn_body_find_distinct (self->syntax, statement);
  self->slot_count = statement->slots;
  for (uint32_t slot = 0; slot < statement->slots; slot++)
    {
      norn_weave_slot (self->net, NORN_UNBOUND);
      self->omitted[slot] = 0;
    }
  if (self->aggregates)
    lower_aggregates (self, statement);
  else
    for (uint32_t way = statement->ways.start; way < statement->ways.end; way++)
      {
        lower_way (self, self->syntax->ways.at[way], 0, &(NornSlots){ 0 });
        conclude_head (self, statement, 0);
      }
}

/* The atom that holds if an override rules out the fact with these fields. */
static void
push_overridden (Lowering *self, const Override *form, NornRange fields, bool is_negated)
{
  NornNet *net = self->net;
  NornRange operands = { 0 };

  for (uint32_t column = 0; column < norn_range_length (fields); column++)
    if (norn_columns_have (form->columns, column))
      operands = norn_weave_operand (net, operands, net->operands.at[fields.start + column]);
  if (form->last_any > 0 && form->last_any <= norn_range_length (fields))
    {
      uint32_t flag = norn_weave_slot (net, NORN_UNBOUND);

      operands = norn_weave_operand (net, operands, flag);
      push_presence (self, net->operands.at[fields.start + form->last_any - 1], flag);
    }
  push_atom (self, form->table, operands, is_negated);
}

static void
push_not_overridden (Lowering *self, uint32_t relation, NornRange fields)
{
  for (uint32_t i = 0; i < self->overrides.count; i++)
    if (self->overrides.at[i].relation == relation)
      push_overridden (self, &self->overrides.at[i], fields, true);
}

/* Returns the table of the facts that have a roll. */
static uint32_t
lower_rolls (Lowering *self, uint32_t relation, uint32_t width)
{
  NornLayers layers = self->net->layers.at[relation];
  NornRange both = norn_weave_variables (self->net, 2 * width);
  NornRange fact = { both.start, both.start + norn_range_length (both) / 2 };
  NornRange result = { fact.end, both.end };
  uint32_t rolled = norn_weave_table (self->net, NORN_TABLE_PLAIN, width);

  push_atom (self, layers.rolls, both, false);
  conclude (self, rolled, fact, 0);

  push_atom (self, layers.rolls, both, false);
  push_atom (self, layers.stated, fact, false);
  push_not_overridden (self, relation, fact);
  push_not_overridden (self, relation, result);
  conclude (self, layers.shown, result, 0);

  push_atom (self, layers.rolls, both, false);
  push_atom (self, layers.stated, fact, true);
  conclude (self, layers.lapsed, both, 0);
  for (uint32_t i = 0; i < self->overrides.count; i++)
    if (self->overrides.at[i].relation == relation)
      {
        push_atom (self, layers.rolls, both, false);
        push_overridden (self, &self->overrides.at[i], fact, false);
        conclude (self, layers.lapsed, both, 0);
      }
  return rolled;
}

static NORN_APART void
lower_layers (Lowering *self, uint32_t relation)
{
  NornLayers layers = self->net->layers.at[relation];
  uint32_t width = self->relations->all.at[relation].width;
  NornRange fact = norn_weave_variables (self->net, width);

  self->like = (NornJoin){ .statement = NORN_NONE };
  if (layers.rolls != NORN_NONE)
    push_atom (self, lower_rolls (self, relation, width), fact, true);
  push_atom (self, layers.stated, fact, false);
  push_not_overridden (self, relation, fact);
  conclude (self, layers.shown, fact, 0);
}

/* What holds now lies in the present's block. */
static void
lower_spans (Lowering *self, const NornRelation *spans)
{
  NornNet *net = self->net;
  NornRange span =
      norn_weave_operand (net, (NornRange){ 0 }, norn_weave_slot (net, NORN_PRESENT_BLOCK));

  for (uint32_t i = 1; i < spans->width; i++)
    span = norn_weave_operand (net, span, norn_weave_slot (net, NORN_UNBOUND));
  if (net->values->lacks_memory)
    return;
  self->like = (NornJoin){ .statement = NORN_NONE };
  push_atom (self, find_table (self, spans->subject), (NornRange){ span.start + 1, span.end },
             false);
  conclude (self, find_table (self, spans->name), span, 0);
}

void
norn_lower_rules (NornNet *net, const NornRelations *relations)
{
  Lowering self = { net, net->syntax, relations };

  for (uint32_t i = 0; i < self.syntax->statements.count && !net->values->lacks_memory; i++)
    if (self.syntax->statements.at[i].kind == NORN_STATEMENT_RULE
        || self.syntax->statements.at[i].kind == NORN_STATEMENT_OVERRIDE)
      lower_rule (&self, i);
  for (uint32_t i = 0; i < relations->all.count && !net->values->lacks_memory; i++)
    if (net->layers.at[i].stated != net->layers.at[i].shown)
      lower_layers (&self, i);
    else if (relations->all.at[i].is_spans)
      lower_spans (&self, &relations->all.at[i]);
  norn_array_free (net->values->allocator, &self.overrides);
  norn_array_free (net->values->allocator, &self.body);
}
