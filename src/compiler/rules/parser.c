/* Clauses and expressions share one grammar, since a bracket can open either. A function that fails
 * returns NORN_NONE. */
#include "compiler/rules/parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"
#include "compiler/nearest.h"
#include "runtime/rules/print.h"

const NornOp norn_functions[NORN_N_FUNCTIONS] = { NORN_OP_SUM,   NORN_OP_COUNT, NORN_OP_MIN,
                                                  NORN_OP_MAX,   NORN_OP_FLOOR, NORN_OP_CEIL,
                                                  NORN_OP_ROUND, NORN_OP_ABS,   NORN_OP_MOD,
                                                  NORN_OP_SQRT,  NORN_OP_PR };

static uint32_t parse_clause (NornParser *self);
static uint32_t parse_operand (NornParser *self);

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

static gboolean
take (NornLexer *lexer, NornLexemeKind kind)
{
  if (lexer->token.kind != kind)
    return FALSE;
  norn_lexer_next (lexer);
  return TRUE;
}

static gboolean
is_at (const NornParser *self, NornOp first, NornOp last)
{
  const NornLexeme *token = &self->lexer.token;

  return token->kind == NORN_LEXEME_OPERATOR && token->op >= first && token->op <= last;
}

static NornSpan
after_previous (const NornParser *self)
{
  NornSpan span = self->lexer.previous;

  span.start = span.end;
  return span;
}

/* The token is not what `expected` names. */
static uint32_t
unexpected (NornParser *self, const char *expected, const char *repair)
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
    return norn_parser_fail (self, after_previous (self), repair,
                             _ ("Expected %s, but the text ends here"), expected);
  return norn_parser_fail (self, token->span, repair, _ ("Expected %s, not “%s”"), expected, text);
}

/* The same where a closing bracket would do, and was surely forgotten if the statement ends. */
static uint32_t
unclosed (NornParser *self, const char *expected, const char *repair)
{
  const NornLexeme *token = &self->lexer.token;

  unexpected (self, expected, repair);
  if (token->kind == NORN_LEXEME_END)
    norn_diagnostics_offer_fix (self->diagnostics, after_previous (self), ")");
  else if (token->kind == NORN_LEXEME_PERIOD || token->kind == NORN_LEXEME_IF)
    norn_diagnostics_offer_fix (self->diagnostics, token->span,
                                token->kind == NORN_LEXEME_IF ? ") :-" : ").");
  return NORN_NONE;
}

static NornValue
read_name (NornParser *self)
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

/* value: CONSTANT | STRING | NUMBER | DICE. NORN_ABSENT if the token is none of these. */
static NornValue
parse_value (NornParser *self)
{
  const NornLexeme *token = &self->lexer.token;
  NornValue value;

  if (token->kind == NORN_LEXEME_CONSTANT || token->kind == NORN_LEXEME_STRING)
    value = read_name (self);
  else if (token->kind == NORN_LEXEME_NUMBER)
    value = norn_values_add_number (self->values, token->number);
  else if (token->kind == NORN_LEXEME_DICE)
    value = norn_dice_throw (self->values, token->dice);
  else
    return NORN_ABSENT;
  norn_lexer_next (&self->lexer);
  return value;
}

static NornSpan
span_since (const NornParser *self, NornSpan start)
{
  start.end = self->lexer.previous.end;
  return start;
}

/* It spans all that has been read since `start`. */
static uint32_t
add_node (NornParser *self, NornNodeKind kind, NornOp op, NornValue value, uint32_t first,
          NornSpan start)
{
  NornNode node = { kind,
                    op,
                    .value = value,
                    .slot = NORN_NONE,

                    .first = first,
                    .next = NORN_NONE,
                    .span = span_since (self, start) };

  if (self->failed)
    return NORN_NONE;
  norn_parser_add (self, nodes, node);
  return self->syntax->nodes.count - 1;
}

static uint32_t
add_call (NornParser *self, NornOp op, uint32_t first, NornSpan start)
{
  return add_node (self, NORN_NODE_CALL, op, NORN_ABSENT, first, start);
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
  for (*out_count = 0; !self->failed && !take (&self->lexer, NORN_LEXEME_CLOSE); ++*out_count)
    {
      if (*out_count > 0 && !take (&self->lexer, NORN_LEXEME_COMMA))
        return unclosed (self, _ ("a comma or “)”"),
                         _ ("Separate fields with commas, and quote a name that has spaces."));
      last = append (self, last, parse_clause (self));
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
  return add_node (self, NORN_NODE_PATTERN, 0, name, first, start);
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
    return norn_parser_fail (self, span_since (self, start), _ ("Check its commas and brackets."),
                             op == NORN_OP_MOD ? _ ("%s takes two values")
                             : chooses         ? _ ("%s takes at least one value")
                                               : _ ("%s takes one value"),
                             norn_op_text (op));
  return add_node (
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
    return norn_parser_fail (self, span_since (self, start),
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
  at->span = span_since (self, start);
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
      return add_node (self, NORN_NODE_VALUE, 0, parse_value (self), NORN_NONE, start);
    }
  operand = parse_operand (self);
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
      value = read_name (self);
      norn_lexer_next (lexer);
      if (lexer->token.kind == NORN_LEXEME_OPEN)
        return parse_application (self, value, start);
      return add_node (self, kind == NORN_LEXEME_WORD ? NORN_NODE_VARIABLE : NORN_NODE_VALUE, 0,
                       value, NORN_NONE, start);
    }
  if ((value = parse_value (self)) != NORN_ABSENT || take (lexer, NORN_LEXEME_QUESTION))
    return add_node (self, value != NORN_ABSENT ? NORN_NODE_VALUE : NORN_NODE_ANY, 0, value,
                     NORN_NONE, start);
  if (is_at (self, NORN_OP_ADD, NORN_OP_SUBTRACT) || is_at (self, NORN_OP_NOT, NORN_OP_NOT))
    return parse_prefixed (self, start);
  if (!take (lexer, NORN_LEXEME_OPEN))
    return unexpected (self, _ ("a fact, a name or a number"),
                       _ ("Something is missing before it."));
  inner = parse_clause (self);
  return self->failed || take (lexer, NORN_LEXEME_CLOSE)
             ? inner
             : unclosed (self, _ ("“)”"), _ ("Close the bracket, or join the parts with &."));
}

static uint32_t
parse_operand (NornParser *self)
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
  uint32_t first = op == NORN_OP_ADD ? parse_chain (self, NORN_OP_MULTIPLY) : parse_operand (self);
  uint32_t last = first;

  while (!self->failed && is_at (self, op, op + 1))
    {
      NornOp joint = self->lexer.token.op;

      norn_lexer_next (&self->lexer);
      last =
          append (self, last,
                  op == NORN_OP_ADD ? parse_chain (self, NORN_OP_MULTIPLY) : parse_operand (self));
      if (last != NORN_NONE)
        norn_parser_node (self, last)->joint = joint;
    }
  return last == first ? first : add_node (self, NORN_NODE_CHAIN, op, NORN_ABSENT, first, start);
}

/* comparison: sum (("=" | "!=" | "<" | "<=" | ">" | ">=") sum)? */
static uint32_t
parse_comparison (NornParser *self)
{
  NornSpan start = self->lexer.token.span;
  uint32_t left = parse_chain (self, NORN_OP_ADD);
  NornOp op;

  if (self->failed || !is_at (self, NORN_OP_EQUAL, NORN_OP_AT_LEAST))
    return left;
  op = self->lexer.token.op;
  norn_lexer_next (&self->lexer);
  append (self, left, parse_chain (self, NORN_OP_ADD));
  if (is_at (self, NORN_OP_EQUAL, NORN_OP_AT_LEAST))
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

  for (uint32_t last = first; !self->failed && is_at (self, op, op);)
    {
      NornSpan from = (norn_lexer_next (&self->lexer), self->lexer.token.span);
      uint32_t next = parse_comparison (self);

      if (!self->failed && is_at (self, NORN_OP_ALL, NORN_OP_ONE) && !is_at (self, op, op))
        {
          NornOp inner = self->lexer.token.op;

          next = descend (self) ? parse_connected (self, next, from) : NORN_NONE;
          self->depth--;
          if (!self->failed)
            warn_of_mixing (self, op, inner, span_since (self, from));
        }
      last = append (self, last, next);
    }
  return add_call (self, op, first, start);
}

/* clause: comparison (("&" | "|" | "^") clause)? */
static uint32_t
parse_clause (NornParser *self)
{
  NornSpan start = self->lexer.token.span;
  uint32_t first = parse_comparison (self);

  return !self->failed && is_at (self, NORN_OP_ALL, NORN_OP_ONE)
             ? parse_connected (self, first, start)
             : first;
}

/* Reads a field from `at`, and returns where the next token starts; or NULL. */
static inline const char *
parse_plain_field (NornParser *self, const char *at, NornValue *out_value, NornText *out_text)
{
  const char *end = at;
  int32_t number = 0;

  if (g_ascii_isupper (*at))
    end = norn_skip_ascii_name (at);
  else
    for (; *end >= '0' && *end <= '9' && number < NORN_SMALL_LIMIT / 10; end++)
      number = number * 10 + (*end - '0');
  if (end > at && (*end == ',' || *end == ')'))
    {
      *out_value = g_ascii_isupper (*at) ? NORN_UNBOUND : norn_small (number);
      out_text->start = at;
      out_text->length = end - at;
      return end;
    }
  self->lexer.at = at - self->lexer.text;
  norn_lexer_scan (&self->lexer);
  *out_value = parse_value (self);
  return *out_value != NORN_ABSENT ? self->lexer.text + self->lexer.token.span.start : NULL;
}

/* Many facts have a few relations between them. */
static NornValue
read_relation_name (NornParser *self)
{
  NornSpan span = self->lexer.token.span;
  const char *text = self->lexer.text + span.start;
  guint length = span.end - span.start;
  NornText *recent = &self->recent[((guchar) text[0] + (guchar) text[length - 1] * 3 + length * 5)
                                   % NORN_RECENT_NAMES];

  if (recent->length != length || memcmp (recent->start, text, length) != 0)
    *recent = (NornText){ text, length, read_name (self) >> 2 };
  return norn_name (recent->symbol);
}

/* It goes by bytes, since tokens would cost more than all else that is done with a fact. */
gboolean
norn_parse_plain_fact (NornParser *parser, NornPlainFact *out_fact)
{
  NornLexer *lexer = &parser->lexer;
  const char *at = lexer->text + lexer->at;
  NornSpan name = { lexer->token.span.file, lexer->line, lexer->token.span.start, lexer->at };
  guint count = 0, end = lexer->end;

  if (lexer->token.kind != NORN_LEXEME_WORD || *at != '(')
    return FALSE;
  out_fact->span = name;
  out_fact->name = read_relation_name (parser);
  do
    at = parse_plain_field (parser, at + 1 + (at[1] == ' '), &out_fact->fields[count],
                            &out_fact->texts[count]);
  while (++count < NORN_MAX_FIELDS && at != NULL && *at == ',');
  out_fact->count = count;
  if (at == NULL || at[0] != ')' || at[1] != '.' || at + 2 > lexer->text + end)
    {
      lexer->at = name.start;
      lexer->line = name.line;
      lexer->end = end;
      norn_lexer_scan (lexer);
      return FALSE;
    }
  lexer->at = at + 2 - lexer->text;
  lexer->previous = (NornSpan){ name.file, lexer->line, lexer->at - 1, lexer->at };
  norn_lexer_scan (lexer);
  return TRUE;
}

/* command: "load" "(" STRING ")" "." | "set" "(" "strict" "," ("true" | "false") ")" "." */
NornCommand
norn_parse_command (NornLexer *lexer, gboolean is_lax)
{
  gboolean loads = norn_lexer_is (lexer, "load");
  NornCommand command = { NORN_COMMAND_NONE };
  NornLexer ahead, argument;

  if (!loads && !norn_lexer_is (lexer, "set"))
    return command;
  ahead = *lexer;
  if (!take (&ahead, NORN_LEXEME_WORD) || !take (&ahead, NORN_LEXEME_OPEN)
      || (!loads
          && !(norn_lexer_is (&ahead, "strict") && take (&ahead, NORN_LEXEME_WORD)
               && take (&ahead, NORN_LEXEME_COMMA))))
    return command;
  argument = ahead;
  norn_lexer_next (&ahead);
  if (!take (&ahead, NORN_LEXEME_CLOSE)
      || !(take (&ahead, NORN_LEXEME_PERIOD) || (is_lax && ahead.token.kind == NORN_LEXEME_END)))
    return command;

  if (loads && argument.token.kind == NORN_LEXEME_STRING)
    command = (NornCommand){ NORN_COMMAND_LOAD, norn_lexer_text (&argument), argument.token.span };
  else if (!loads && (norn_lexer_is (&argument, "true") || norn_lexer_is (&argument, "false")))
    command.kind = norn_lexer_is (&argument, "true") ? NORN_COMMAND_STRICT : NORN_COMMAND_LENIENT;
  if (command.kind != NORN_COMMAND_NONE)
    *lexer = ahead;
  return command;
}

static gboolean
starts_line (const NornLexer *lexer)
{
  guint start = lexer->token.span.start;

  return start > 0 && (lexer->text[start - 1] == '\n' || lexer->text[start - 1] == '\r');
}

/* A name at the very start of a line is more likely a new statement than the rest of this one. */
void
norn_skip_statement (NornLexer *lexer)
{
  while (lexer->token.kind != NORN_LEXEME_END && !take (lexer, NORN_LEXEME_PERIOD))
    {
      gboolean was_open =
          lexer->token.kind == NORN_LEXEME_OPERATOR || lexer->token.kind == NORN_LEXEME_IF
          || lexer->token.kind == NORN_LEXEME_COMMA || lexer->token.kind == NORN_LEXEME_OPEN;

      norn_lexer_next (lexer);
      if (!was_open && lexer->token.kind == NORN_LEXEME_WORD && starts_line (lexer))
        return;
    }
}

/* `roll(…)` is a fact, and `roll (…)` a roll. */
static gboolean
take_keyword (NornLexer *lexer, const char *word)
{
  return norn_lexer_is (lexer, word) && lexer->text[lexer->token.span.end] != '('
         && take (lexer, NORN_LEXEME_WORD);
}

static uint32_t
parse_deck (NornParser *self)
{
  NornSpan start = self->lexer.token.span;
  NornValue deck = parse_value (self);

  return deck != NORN_ABSENT
             ? add_node (self, NORN_NODE_VALUE, 0, deck, NORN_NONE, start)
             : unexpected (self, _ ("the name of a deck"), _ ("Write it as in “draw Tarot.”"));
}

/* "~"? pattern (":-" clause)? */
static void
parse_assertion (NornParser *self, NornStatement *statement)
{
  gboolean is_negated =
      is_at (self, NORN_OP_NOT, NORN_OP_NOT) && take (&self->lexer, NORN_LEXEME_OPERATOR);
  NornLexemeKind kind = self->lexer.token.kind;

  statement->head =
      kind == NORN_LEXEME_WORD || kind == NORN_LEXEME_CONSTANT
          ? parse_operand (self)
          : unexpected (self, _ ("a statement"),
                        _ ("Write a fact, a rule, “ergo” and a claim, or “?” and a query."));
  statement->kind = is_negated ? NORN_STATEMENT_WITHDRAW : NORN_STATEMENT_STATE;
  if (!self->failed && take (&self->lexer, NORN_LEXEME_IF))
    {
      statement->kind = is_negated ? NORN_STATEMENT_OVERRIDE : NORN_STATEMENT_RULE;
      statement->body = parse_clause (self);
    }
}

static const char *
suggest_ending (const NornParser *self, const NornStatement *statement)
{
  if (statement->body == NORN_NONE)
    return _ ("State one fact at a time, or write a rule as “head :- body.”");
  return self->lexer.token.kind == NORN_LEXEME_CLOSE
             ? _ ("This bracket closes nothing.")
             : _ ("Join the parts of a clause with & or |.");
}

static gboolean
finish_statement (NornParser *self, NornStatement *statement)
{
  NornLexer *lexer = &self->lexer;
  gboolean is_at_end = lexer->token.kind == NORN_LEXEME_END;

  if (!self->failed && !take (lexer, NORN_LEXEME_PERIOD) && !(self->is_lax && is_at_end))
    {
      if (is_at_end || lexer->token.span.line > lexer->previous.line)
        {
          norn_parser_fail (self, after_previous (self), _ ("Add a period."),
                            _ ("This statement does not end with a period"));
          norn_diagnostics_offer_fix (self->diagnostics, after_previous (self), ".");
          return FALSE;
        }
      unexpected (self, _ ("a period"), suggest_ending (self, statement));
    }
  if (self->failed)
    norn_skip_statement (lexer);
  statement->span = span_since (self, statement->span);
  return !self->failed;
}

static void
begin_statement (NornParser *self, NornStatement *statement, NornStatementKind kind)
{
  self->failed = FALSE;
  self->first_node = self->syntax->nodes.count;
  *statement =
      (NornStatement){ kind, .head = NORN_NONE, .body = NORN_NONE, .span = self->lexer.token.span };
}

static gboolean
take_ergo (NornLexer *lexer)
{
  return take (lexer, NORN_LEXEME_THEREFORE)
         || (norn_lexer_is (lexer, "ergo") && take (lexer, NORN_LEXEME_WORD));
}

NornStatementKind
norn_parse_keyword (NornLexer *lexer)
{
  return take_ergo (lexer)                    ? NORN_STATEMENT_CLAIM
         : take (lexer, NORN_LEXEME_QUESTION) ? NORN_STATEMENT_QUERY
         : take_keyword (lexer, "roll")       ? NORN_STATEMENT_ROLL
         : take_keyword (lexer, "draw")       ? NORN_STATEMENT_DRAW
         : take_keyword (lexer, "shuffle")    ? NORN_STATEMENT_SHUFFLE
         : take_keyword (lexer, "verify")     ? NORN_STATEMENT_VERIFY
                                              : NORN_STATEMENT_STATE;
}

/* statement: (assertion | ("ergo" | "?" | "roll") clause | ("draw" | "shuffle") value | "verify")
 * "."
 */
gboolean
norn_parse_statement (NornParser *parser, NornStatement *out_statement)
{
  NornLexer *lexer = &parser->lexer;
  NornStatementKind kind = norn_parse_keyword (lexer);

  begin_statement (parser, out_statement, kind);
  if (kind == NORN_STATEMENT_STATE)
    parse_assertion (parser, out_statement);
  else
    out_statement->span = lexer->previous;
  if (kind >= NORN_STATEMENT_CLAIM && kind <= NORN_STATEMENT_ROLL)
    out_statement->body = parse_clause (parser);
  if (kind == NORN_STATEMENT_DRAW || kind == NORN_STATEMENT_SHUFFLE)
    out_statement->head = parse_deck (parser);
  return finish_statement (parser, out_statement);
}

gboolean
norn_parse_question (NornParser *parser, NornStatementKind kind, NornStatement *out_statement)
{
  if (kind == NORN_STATEMENT_QUERY && !take_ergo (&parser->lexer))
    take (&parser->lexer, NORN_LEXEME_QUESTION);
  begin_statement (parser, out_statement, kind);
  *(kind == NORN_STATEMENT_QUERY ? &out_statement->body : &out_statement->head) =
      parse_clause (parser);
  return finish_statement (parser, out_statement);
}

gboolean
norn_parse_phrase (NornParser *parser, NornStatementKind kind, NornStatement *out_statement)
{
  NornLexer *lexer = &parser->lexer;
  gboolean is_claim = kind == NORN_STATEMENT_CLAIM;

  begin_statement (parser, out_statement, kind);
  *(is_claim ? &out_statement->body : &out_statement->head) = parse_clause (parser);
  out_statement->span = span_since (parser, out_statement->span);
  take (lexer, NORN_LEXEME_PERIOD);
  if (lexer->token.kind != NORN_LEXEME_END)
    unexpected (parser, _ ("the end of the text"),
                is_claim ? suggest_ending (parser, out_statement)
                         : _ ("Write one change or expression in each pair of quotation marks."));
  return !parser->failed;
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
