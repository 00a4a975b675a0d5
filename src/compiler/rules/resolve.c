#include "compiler/rules/resolve.h"

#include <glib/gi18n-lib.h>

#include "runtime/rules/evaluate.h"
#include "runtime/rules/faults.h"

typedef struct
{
  NornParser *parser;
  NornStatement *statement;
  NornValue names[NORN_MAX_SLOTS]; /* by slot: a variable's, else NORN_ABSENT */
  guint uses[NORN_MAX_SLOTS];
  guint unknowns; /* how many variables and aggregates there have been */
  gboolean in_aggregate;
} Resolver;

static void resolve_expression (Resolver *self, uint32_t node);

static NornNode *
node_at (const Resolver *self, uint32_t node)
{
  return norn_parser_node (self->parser, node);
}

static void
fail (Resolver *self, uint32_t node, const char *message, const char *repair)
{
  norn_parser_fail (self->parser, node_at (self, node)->span, repair, "%s", message);
}

static void
give_slot (Resolver *self, uint32_t node, NornValue name)
{
  uint32_t slot = name != NORN_ABSENT ? 0 : self->statement->slots;

  while (slot < self->statement->slots && self->names[slot] != name)
    slot++;
  if (slot == NORN_MAX_SLOTS)
    {
      fail (self, node, _ ("A statement can have at most 1,024 variables and patterns"),
            _ ("Split it into several rules."));
      return;
    }
  if (slot == self->statement->slots)
    {
      self->names[self->statement->slots++] = name;
      self->uses[slot] = 0;
    }
  self->uses[slot]++;
  node_at (self, node)->slot = slot;
}

static gboolean
is_connective (const NornNode *node)
{
  return node->kind == NORN_NODE_CALL && node->op >= NORN_OP_ALL && node->op <= NORN_OP_NOT;
}

static gboolean
is_comparison (const NornNode *node)
{
  return node->kind == NORN_NODE_CALL && norn_op_compares (node->op);
}

void
norn_parser_report_fault (NornParser *parser, NornValue fault, NornSpan span)
{
  NornFaultWords words = norn_fault_words (norn_fault_kind (parser->values, fault));
  NornValue operand = norn_value_part (parser->values, fault, 2);
  g_autoptr (GString) message = g_string_new (_ (words.message));

  if (norn_is_name (operand))
    g_string_replace (message, "{1}", norn_name_text (parser->values, operand), 1);
  norn_parser_fail (parser, span, _ (words.repair), "%s", message->str);
}

/* A field is a value if it can be, and else has a slot. */
static void
resolve_field (Resolver *self, uint32_t node)
{
  NornParser *parser = self->parser;
  guint unknowns = self->unknowns;
  NornValue value;

  resolve_expression (self, node);
  if (parser->failed || node_at (self, node)->kind == NORN_NODE_VALUE
      || node_at (self, node)->slot != NORN_NONE)
    return;
  if (self->unknowns > unknowns)
    {
      give_slot (self, node, NORN_ABSENT);
      return;
    }
  value = norn_evaluate (&(NornFrame){ parser->values, parser->syntax }, node);
  if (norn_is_fault (value))
    norn_parser_report_fault (parser, value,
                              node_at (self, norn_fault_node (parser->values, value))->span);
  node_at (self, node)->kind = NORN_NODE_VALUE;
  node_at (self, node)->value = value;
  node_at (self, node)->first = NORN_NONE;
}

static void
resolve_field_or_any (Resolver *self, uint32_t node, gboolean allows_any)
{
  if (allows_any && node_at (self, node)->kind == NORN_NODE_ANY)
    give_slot (self, node, NORN_ABSENT);
  else
    resolve_field (self, node);
}

static void
resolve_time (Resolver *self, uint32_t pattern, uint32_t time)
{
  if (pattern == self->statement->head)
    fail (self, pattern, _ ("The past cannot be changed"),
          _ ("Use Was in a rule's body, a claim or a query, as in “? Was(3, price(Food, p)).”"));
  if (self->statement->kind == NORN_STATEMENT_ROLL)
    fail (self, pattern, _ ("The past cannot be rolled"),
          _ ("Derive a fact from it by a rule, and match that here."));
  resolve_field_or_any (self, time, TRUE);
  if (node_at (self, time)->kind == NORN_NODE_VALUE
      && !norn_is_number (self->parser->values, node_at (self, time)->value))
    fail (self, time, _ ("A time is a number"),
          _ ("Match the clock for the present time, as in “year(now) & Was(now - 3, …)”."));
}

/* A name by itself is a pattern without fields. */
static void
resolve_pattern (Resolver *self, uint32_t node, gboolean allows_any)
{
  uint32_t time = norn_pattern_find_time (self->parser->syntax, node);

  node_at (self, node)->kind = NORN_NODE_PATTERN;
  give_slot (self, node, NORN_ABSENT);
  if (time != NORN_NONE)
    resolve_time (self, node, time);
  norn_for_children (field, self->parser->syntax, node)
    if (field != time)
      resolve_field_or_any (self, field, allows_any);
}

static void
resolve_clause (Resolver *self, uint32_t node, gboolean in_chance)
{
  const NornNode *at = node_at (self, node);

  if (is_connective (at))
    norn_for_children (child, self->parser->syntax, node)
      resolve_clause (self, child, in_chance);
  else if (is_comparison (at))
    norn_for_children (side, self->parser->syntax, node)
      resolve_expression (self, side);
  else if (in_chance)
    fail (self, node, _ ("Pr takes a comparison"), _ ("Write it as in “Pr(2d6 >= 7)”."));
  else if (at->kind == NORN_NODE_PATTERN || at->kind == NORN_NODE_VARIABLE)
    resolve_pattern (self, node, TRUE);
  else
    fail (self, node, _ ("This is a value, where a fact or a comparison is needed"),
          _ ("Compare it with something, as in “x > 3”, or name it, as in “x = 2 + 3”."));
}

static void
resolve_aggregate (Resolver *self, uint32_t node)
{
  if (self->in_aggregate || self->statement->body == NORN_NONE)
    fail (self, node,
          self->in_aggregate ? _ ("An aggregate cannot be inside another")
                             : _ ("An aggregate needs a rule's body to range over"),
          self->in_aggregate ? _ ("Give the inner one a rule of its own.")
                             : _ ("Write it as in “total(Sum(w)) :- weight(?, w).”"));
  give_slot (self, node, NORN_ABSENT);
  self->in_aggregate = TRUE;
  if (node_at (self, node)->first != NORN_NONE)
    resolve_field (self, node_at (self, node)->first);
  self->in_aggregate = FALSE;
  self->unknowns++;
  norn_parser_add (self->parser, aggregates, node);
}

static void
resolve_expression (Resolver *self, uint32_t node)
{
  const NornNode *at = node_at (self, node);

  if (at->kind == NORN_NODE_VARIABLE)
    {
      give_slot (self, node, at->value);
      self->unknowns++;
    }
  else if (at->kind == NORN_NODE_AGGREGATE)
    resolve_aggregate (self, node);
  else if (at->kind == NORN_NODE_ANY)
    fail (self, node, _ ("“?” matches any field of a pattern, but has no value to use here"),
          _ ("Write a variable or a value in its place."));
  else if (at->kind == NORN_NODE_PATTERN)
    fail (self, node, _ ("This is a fact, where a value is needed"),
          _ ("Match it as a part of its own, and use its variable here. A function's name begins "
             "with a capital."));
  else if (is_connective (at) || is_comparison (at))
    fail (self, node, _ ("This is a condition, where a value is needed"),
          _ ("Make it a part of the rule's body, or ask for its chance with Pr."));
  else if (at->kind == NORN_NODE_CALL && at->op == NORN_OP_PR)
    resolve_clause (self, at->first, TRUE);
  else
    norn_for_children (child, self->parser->syntax, node)
      resolve_expression (self, child);
}

static void
resolve_head (Resolver *self)
{
  NornStatementKind kind = self->statement->kind;
  uint32_t head = self->statement->head;
  const NornNode *at = node_at (self, head);

  if (kind == NORN_STATEMENT_ODDS && (is_comparison (at) || is_connective (at)))
    resolve_clause (self, head, TRUE);
  else if (kind == NORN_STATEMENT_ODDS || kind == NORN_STATEMENT_DRAW
           || kind == NORN_STATEMENT_SHUFFLE)
    resolve_expression (self, head);
  else if (at->kind == NORN_NODE_PATTERN || at->kind == NORN_NODE_VARIABLE)
    resolve_pattern (self, head,
                     kind == NORN_STATEMENT_OVERRIDE || kind == NORN_STATEMENT_WITHDRAW);
  else
    fail (self, head, _ ("This is a value, where a fact is needed"),
          _ ("A relation's name begins in lower case, as in “class(Auric, Barbarian).”"));
}

/* Whether a node can give a value to a child that is a variable. `hurt = 0` by itself is a test. */
static gboolean
may_bind (const Resolver *self, const NornNode *parent, const NornNode *variable)
{
  const NornNode *other;

  if (parent->kind != NORN_NODE_CALL || parent->op != NORN_OP_EQUAL)
    return parent->kind == NORN_NODE_PATTERN;
  other = node_at (self, variable->next != NORN_NONE ? variable->next : parent->first);
  return other->kind != NORN_NODE_VALUE || self->uses[variable->slot] > 1;
}

/* In an open phrase, what has no place to be bound must be given, and any other variable may be. */
static void
assume_given (Resolver *self)
{
  NornParser *parser = self->parser;
  NornSlots bindable = { 0 };

  for (uint32_t node = parser->first_node; node < parser->syntax->nodes.count; node++)
    norn_for_children (child, parser->syntax, node)
      if (node_at (self, child)->kind == NORN_NODE_VARIABLE
          && may_bind (self, node_at (self, node), node_at (self, child)))
        norn_slots_add (&bindable, node_at (self, child)->slot);
  for (uint32_t slot = 0; slot < self->statement->slots; slot++)
    if (self->names[slot] != NORN_ABSENT)
      {
        self->uses[slot]++;
        if (!norn_slots_have (&bindable, slot))
          norn_slots_add (&parser->given, slot);
      }
}

/* An open phrase starts again after each further variable that turns out to be given. */
static void
find_bindings (Resolver *self)
{
  NornParser *parser = self->parser;
  uint32_t parts = parser->syntax->parts.count, ways = parser->syntax->ways.count;
  NornSlots given;

  do
    {
      given = parser->given;
      parser->failed = FALSE;
      parser->syntax->parts.count = parts;
      parser->syntax->ways.count = ways;
      if (self->statement->body != NORN_NONE)
        norn_spell_out_ways (parser, self->statement, self->uses);
      else
        norn_require_bound (parser, self->statement->head, &given);
    }
  while (!norn_slots_cover (&given, &parser->given));
}

gboolean
norn_resolve_given (NornParser *parser, NornStatement *statement, const NornValue *given,
                    guint count)
{
  NornSyntax *syntax = parser->syntax;
  Resolver self = { parser, statement };

  for (; statement->slots < count; statement->slots++)
    {
      self.names[statement->slots] = given[statement->slots];
      self.uses[statement->slots] = 1;
      norn_slots_add (&parser->given, statement->slots);
    }
  statement->aggregates.start = syntax->aggregates.count;
  if (statement->head != NORN_NONE)
    resolve_head (&self);
  if (statement->body != NORN_NONE)
    resolve_clause (&self, statement->body, FALSE);
  statement->aggregates.end = syntax->aggregates.count;
  if (parser->failed || statement->kind == NORN_STATEMENT_VERIFY)
    return !parser->failed;

  if (parser->is_open)
    assume_given (&self);
  for (uint32_t node = parser->first_node; node < syntax->nodes.count; node++)
    syntax->nodes.at[node].is_lone = syntax->nodes.at[node].kind == NORN_NODE_VARIABLE
                                     && self.uses[syntax->nodes.at[node].slot] == 1;
  find_bindings (&self);
  return !parser->failed;
}

gboolean
norn_resolve (NornParser *parser, NornStatement *statement)
{
  return norn_resolve_given (parser, statement, NULL, 0);
}
