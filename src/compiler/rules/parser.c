/* Clauses and expressions share one grammar, since a bracket can open either. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/rules/parsing.h"
#include "runtime/rules/print.h"

const NornOp norn_functions[NORN_N_FUNCTIONS] = { NORN_OP_SUM,   NORN_OP_COUNT, NORN_OP_MIN,
                                                  NORN_OP_MAX,   NORN_OP_FLOOR, NORN_OP_CEIL,
                                                  NORN_OP_ROUND, NORN_OP_ABS,   NORN_OP_MOD,
                                                  NORN_OP_SQRT,  NORN_OP_PR };

uint32_t
norn_parser_fail (NornParser *parser, NornSpan span, const char *repair, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!parser->failed)
    norn_error (parser->diagnostics, span, repair, "%s", message);
  parser->failed = TRUE;
  return NORN_NONE;
}

uint32_t
norn_parser_expected (NornParser *self, const char *expected, const char *repair)
{
  const NornLexeme *token = &self->lexer.token;
  g_autofree char *text = norn_lexer_text (&self->lexer);

  if (token->kind == NORN_LEXEME_MISTAKE)
    {
      norn_parser_fail (self, token->span, _ (token->mistake.repair), _ (token->mistake.message),
                        text);
      norn_diagnostics_offer_fix (self->diagnostics, token->span, norn_find_entish_sign (text));
      return NORN_NONE;
    }
  if (token->kind == NORN_LEXEME_END)
    return norn_parser_fail (self, norn_parser_after_previous (self), repair,
                             _ ("Expected %s, but the text ends here"), expected);
  return norn_parser_fail (self, token->span, repair, _ ("Expected %s, not “%s”"), expected, text);
}

/* The same where a closing bracket would do, and was surely forgotten if the statement ends. */
static uint32_t
unclosed (NornParser *self, const char *expected, const char *repair)
{
  const NornLexeme *token = &self->lexer.token;

  norn_parser_expected (self, expected, repair);
  if (token->kind == NORN_LEXEME_END)
    norn_diagnostics_offer_fix (self->diagnostics, norn_parser_after_previous (self), ")");
  else if (token->kind == NORN_LEXEME_PERIOD || token->kind == NORN_LEXEME_IF)
    norn_diagnostics_offer_fix (self->diagnostics, token->span,
                                token->kind == NORN_LEXEME_IF ? ") :-" : ").");
  return NORN_NONE;
}

NornValue
norn_parser_read_name (NornParser *self)
{
  const NornLexeme *token = &self->lexer.token;
  const NornAllocator *allocator = self->values->allocator;
  NornSymbol symbol;

  if (token->kind != NORN_LEXEME_STRING && token->is_ascii)
    symbol = norn_catalog_add_text (allocator, self->names, self->lexer.text + token->span.start,
                                    token->span.end - token->span.start);
  else
    {
      g_autofree char *text = norn_lexer_text (&self->lexer);
      g_autofree char *name = norn_name_normalize (text, -1);

      symbol = norn_catalog_add_symbol (allocator, self->names, name);
      if (token->kind == NORN_LEXEME_STRING && !norn_is_bare_constant (name))
        norn_values_quote (self->values, norn_name (symbol));
    }
  norn_need_memory (symbol != NORN_NONE);
  return norn_name (symbol);
}

/* value: CONSTANT | STRING | NUMBER | DICE */
NornValue
norn_parse_value (NornParser *self)
{
  const NornLexeme *token = &self->lexer.token;
  NornValue value;

  if (token->kind == NORN_LEXEME_CONSTANT || token->kind == NORN_LEXEME_STRING)
    value = norn_parser_read_name (self);
  else if (token->kind == NORN_LEXEME_NUMBER)
    value = norn_values_add_number (self->values, token->number);
  else if (token->kind == NORN_LEXEME_DICE)
    value = norn_dice_throw (self->values, token->dice);
  else
    return NORN_ABSENT;
  norn_lexer_next (&self->lexer);
  return value;
}

uint32_t
norn_parser_add_node (NornParser *self, NornNodeKind kind, NornOp op, NornValue value,
                      uint32_t first, NornSpan start)
{
  NornNode node = { kind,
                    op,
                    .value = value,
                    .slot = NORN_NONE,

                    .first = first,
                    .next = NORN_NONE,
                    .span = norn_parser_span_since (self, start) };

  if (self->failed)
    return NORN_NONE;
  norn_parser_add (self, nodes, node);
  return self->syntax->nodes.count - 1;
}

static uint32_t
add_call (NornParser *self, NornOp op, uint32_t first, NornSpan start)
{
  return norn_parser_add_node (self, NORN_NODE_CALL, op, NORN_ABSENT, first, start);
}

/* Returns `next`. */
static uint32_t
append (NornParser *self, uint32_t last, uint32_t next)
{
  if (last != NORN_NONE)
    norn_parser_node (self, last)->next = next;
  return next;
}

static gboolean
descend (NornParser *self)
{
  if (++self->depth > NORN_MAX_DEPTH)
    norn_parser_fail (self, self->lexer.token.span, _ ("Split it into several rules."),
                      _ ("This is nested more than 256 levels deep"));
  return !self->failed;
}

/* arguments: "(" (clause ("," clause)*)? ")". Returns the first. */
static uint32_t
parse_arguments (NornParser *self, guint *out_count)
{
  uint32_t first = NORN_NONE, last = NORN_NONE;

  norn_lexer_next (&self->lexer);
  for (*out_count = 0; !self->failed && !norn_lexer_take (&self->lexer, NORN_LEXEME_CLOSE);
       ++*out_count)
    {
      if (*out_count > 0 && !norn_lexer_take (&self->lexer, NORN_LEXEME_COMMA))
        return unclosed (self, _ ("a comma or “)”"),
                         _ ("Separate fields with commas, and quote a name that has spaces."));
      last = append (self, last, norn_parse_clause (self));
      first = *out_count == 0 ? last : first;
    }
  return first;
}

static uint32_t
parse_pattern (NornParser *self, NornValue name, NornSpan start)
{
  guint count;
  uint32_t first = parse_arguments (self, &count);

  if (count > NORN_MAX_FIELDS)
    return norn_parser_fail (self, start, _ ("Split it into several facts."),
                             _ ("A fact can have at most 64 fields"));
  return norn_parser_add_node (self, NORN_NODE_PATTERN, 0, name, first, start);
}

static uint32_t
parse_function (NornParser *self, NornOp op, NornSpan start)
{
  guint count;
  uint32_t first = parse_arguments (self, &count);
  gboolean chooses = op == NORN_OP_MIN || op == NORN_OP_MAX;

  if (self->failed)
    return NORN_NONE;
  if (op == NORN_OP_COUNT
      && (count == 0 || (count == 1 && norn_parser_node (self, first)->kind == NORN_NODE_ANY)))
    first = NORN_NONE;
  else if (chooses ? count == 0 : count != (op == NORN_OP_MOD ? 2U : 1U))
    return norn_parser_fail (self, norn_parser_span_since (self, start),
                             _ ("Check its commas and brackets."),
                             op == NORN_OP_MOD ? _ ("%s takes two values")
                             : chooses         ? _ ("%s takes at least one value")
                                               : _ ("%s takes one value"),
                             norn_op_text (op));
  return norn_parser_add_node (
      self, op >= NORN_OP_SUM || (chooses && count == 1) ? NORN_NODE_AGGREGATE : NORN_NODE_CALL, op,
      NORN_ABSENT, first, start);
}

/* past: "Was" "(" clause "," (WORD | NAME arguments) ")" */
static uint32_t
parse_past (NornParser *self, NornSpan start)
{
  guint count;
  uint32_t time = parse_arguments (self, &count), pattern, last = NORN_NONE;
  NornNode *at;

  if (self->failed)
    return NORN_NONE;
  if (count != 2)
    return norn_parser_fail (self, norn_parser_span_since (self, start),
                             _ ("Write it as in “Was(now - 3, price(Food, p))”."),
                             _ ("Was takes a time and a fact"));
  pattern = norn_parser_node (self, time)->next;
  at = norn_parser_node (self, pattern);
  if ((at->kind != NORN_NODE_PATTERN && at->kind != NORN_NODE_VARIABLE) || norn_node_is_past (at))
    return norn_parser_fail (
        self, at->span,
        norn_parser_node (self, time)->kind == NORN_NODE_PATTERN
            ? _ ("The time comes first, as in “Was(now - 3, price(Food, p))”.")
            : _ ("Give each fact a Was of its own, and put any ~ or comparison outside it."),
        _ ("Was reads one fact, and this is not one"));
  if (norn_node_count_children (self->syntax, pattern) == NORN_MAX_FIELDS)
    return norn_parser_fail (self, at->span, _ ("Split it into several facts."),
                             _ ("Was cannot read a relation that has a fact of 64 fields"));
  norn_for_children (field, self->syntax, pattern)
    last = field;
  norn_parser_node (self, time)->next = NORN_NONE;
  *(last != NORN_NONE ? &norn_parser_node (self, last)->next : &at->first) = time;
  at->kind = NORN_NODE_PATTERN;
  at->op = NORN_OP_WAS;
  at->span = norn_parser_span_since (self, start);
  return pattern;
}

/* A name with brackets after it. In a script without case, it is a relation. */
static uint32_t
parse_application (NornParser *self, NornValue name, NornSpan start)
{
  const char *text = norn_name_text (self->values, name);
  g_autofree char *repair = NULL;
  NornNearest nearest;

  if (!g_unichar_isupper (g_utf8_get_char (text)))
    return parse_pattern (self, name, start);
  if (g_str_equal (text, norn_op_text (NORN_OP_WAS)))
    return parse_past (self, start);
  norn_nearest_init (&nearest, text, NULL);
  norn_nearest_offer (&nearest, norn_op_text (NORN_OP_WAS));
  for (guint i = 0; i < NORN_N_FUNCTIONS; i++)
    {
      if (g_str_equal (text, norn_op_text (norn_functions[i])))
        return parse_function (self, norn_functions[i], start);
      norn_nearest_offer (&nearest, norn_op_text (norn_functions[i]));
    }
  repair = norn_nearest_repair (&nearest, _ ("A relation's name begins in lower case."));
  norn_parser_fail (self, start, repair, _ ("There is no function named “%s”"), text);
  norn_diagnostics_offer_fix (self->diagnostics, start, nearest.best);
  return NORN_NONE;
}

static uint32_t
parse_prefixed (NornParser *self, NornSpan start)
{
  NornOp op = self->lexer.token.op == NORN_OP_NOT ? NORN_OP_NOT : NORN_OP_NEGATE;
  gboolean is_plus = self->lexer.token.op == NORN_OP_ADD;
  uint32_t operand;

  norn_lexer_next (&self->lexer);
  if (op == NORN_OP_NEGATE && !is_plus && self->lexer.token.kind == NORN_LEXEME_NUMBER)
    {
      self->lexer.token.number.numerator *= -1;
      return norn_parser_add_node (self, NORN_NODE_VALUE, 0, norn_parse_value (self), NORN_NONE,
                                   start);
    }
  operand = norn_parse_operand (self);
  return is_plus ? operand : add_call (self, op, operand, start);
}

/* operand: value | "?" | WORD | NAME arguments | "(" clause ")" | ("~" | "-" | "+") operand */
static uint32_t
parse_bare_operand (NornParser *self)
{
  NornLexer *lexer = &self->lexer;
  NornSpan start = lexer->token.span;
  NornLexemeKind kind = lexer->token.kind;
  NornValue value;
  uint32_t inner;

  if (kind == NORN_LEXEME_WORD || kind == NORN_LEXEME_CONSTANT)
    {
      value = norn_parser_read_name (self);
      norn_lexer_next (lexer);
      if (lexer->token.kind == NORN_LEXEME_OPEN)
        return parse_application (self, value, start);
      return norn_parser_add_node (self,
                                   kind == NORN_LEXEME_WORD ? NORN_NODE_VARIABLE : NORN_NODE_VALUE,
                                   0, value, NORN_NONE, start);
    }
  if ((value = norn_parse_value (self)) != NORN_ABSENT
      || norn_lexer_take (lexer, NORN_LEXEME_QUESTION))
    return norn_parser_add_node (self, value != NORN_ABSENT ? NORN_NODE_VALUE : NORN_NODE_ANY, 0,
                                 value, NORN_NONE, start);
  if (norn_parser_is_at (self, NORN_OP_ADD, NORN_OP_SUBTRACT)
      || norn_parser_is_at (self, NORN_OP_NOT, NORN_OP_NOT))
    return parse_prefixed (self, start);
  if (!norn_lexer_take (lexer, NORN_LEXEME_OPEN))
    return norn_parser_expected (self, _ ("a fact, a name or a number"),
                                 _ ("Something is missing before it."));
  inner = norn_parse_clause (self);
  return self->failed || norn_lexer_take (lexer, NORN_LEXEME_CLOSE)
             ? inner
             : unclosed (self, _ ("“)”"), _ ("Close the bracket, or join the parts with &."));
}

uint32_t
norn_parse_operand (NornParser *self)
{
  uint32_t node = descend (self) ? parse_bare_operand (self) : NORN_NONE;

  self->depth--;
  return node;
}

/* sum: product (("+" | "-") product)*      product: operand (("*" | "/") operand)* */
static uint32_t
parse_chain (NornParser *self, NornOp op)
{
  NornSpan start = self->lexer.token.span;
  uint32_t first =
      op == NORN_OP_ADD ? parse_chain (self, NORN_OP_MULTIPLY) : norn_parse_operand (self);
  uint32_t last = first;

  while (!self->failed && norn_parser_is_at (self, op, op + 1))
    {
      NornOp joint = self->lexer.token.op;

      norn_lexer_next (&self->lexer);
      last = append (self, last,
                     op == NORN_OP_ADD ? parse_chain (self, NORN_OP_MULTIPLY)
                                       : norn_parse_operand (self));
      if (last != NORN_NONE)
        norn_parser_node (self, last)->joint = joint;
    }
  return last == first
             ? first
             : norn_parser_add_node (self, NORN_NODE_CHAIN, op, NORN_ABSENT, first, start);
}

/* comparison: sum (("=" | "!=" | "<" | "<=" | ">" | ">=") sum)? */
static uint32_t
parse_comparison (NornParser *self)
{
  NornSpan start = self->lexer.token.span;
  uint32_t left = parse_chain (self, NORN_OP_ADD);
  NornOp op;

  if (self->failed || !norn_parser_is_at (self, NORN_OP_EQUAL, NORN_OP_AT_LEAST))
    return left;
  op = self->lexer.token.op;
  norn_lexer_next (&self->lexer);
  append (self, left, parse_chain (self, NORN_OP_ADD));
  if (norn_parser_is_at (self, NORN_OP_EQUAL, NORN_OP_AT_LEAST))
    return norn_parser_fail (self, self->lexer.token.span,
                             _ ("Join two comparisons with &, as in “1 < x & x < 5”."),
                             _ ("A comparison has two sides, not more"));
  return add_call (self, op, left, start);
}

static void
warn_of_mixing (NornParser *self, NornOp outer, NornOp inner, NornSpan span)
{
  g_autofree char *text = g_strndup (self->lexer.text + span.start, span.end - span.start);
  g_autofree char *fix = g_strdup_printf ("(%s)", text);

  norn_warning (self->diagnostics, span, _ ("Put it in brackets, or bracket what you meant."),
                _ ("%s and %s are mixed without brackets, so this part is taken as one group"),
                norn_op_text (outer), norn_op_text (inner));
  norn_diagnostics_offer_fix (self->diagnostics, span, fix);
}

/* A run of one connective, from its first part. Another connective takes all that follows it. */
static uint32_t
parse_connected (NornParser *self, uint32_t first, NornSpan start)
{
  NornOp op = self->lexer.token.op;

  for (uint32_t last = first; !self->failed && norn_parser_is_at (self, op, op);)
    {
      NornSpan from = (norn_lexer_next (&self->lexer), self->lexer.token.span);
      uint32_t next = parse_comparison (self);

      if (!self->failed && norn_parser_is_at (self, NORN_OP_ALL, NORN_OP_ONE)
          && !norn_parser_is_at (self, op, op))
        {
          NornOp inner = self->lexer.token.op;

          next = descend (self) ? parse_connected (self, next, from) : NORN_NONE;
          self->depth--;
          if (!self->failed)
            warn_of_mixing (self, op, inner, norn_parser_span_since (self, from));
        }
      last = append (self, last, next);
    }
  return add_call (self, op, first, start);
}

/* clause: comparison (("&" | "|" | "^") clause)? */
uint32_t
norn_parse_clause (NornParser *self)
{
  NornSpan start = self->lexer.token.span;
  uint32_t first = parse_comparison (self);

  return !self->failed && norn_parser_is_at (self, NORN_OP_ALL, NORN_OP_ONE)
             ? parse_connected (self, first, start)
             : first;
}

uint32_t
norn_parser_add_tree (NornParser *parser, NornNode node, const uint32_t *children, guint count)
{
  for (guint i = 1; i < count; i++)
    append (parser, children[i - 1], children[i]);
  node.first = count > 0 ? children[0] : NORN_NONE;
  node.slot = node.next = NORN_NONE;
  norn_parser_add (parser, nodes, node);
  return parser->syntax->nodes.count - 1;
}
