#include "compiler/edits/entish/statement.h"

#include "compiler/rules/resolve.h"

typedef struct
{
  NornEntishStatement *statement;
  const NornParser *parser;
  guint first_token; /* past any keyword */
} Builder;

static void
free_term (gpointer data)
{
  NornEntishTerm *term = data;

  g_free (term->name);
  g_free ((gpointer) term->children);
  g_free (term);
}

static NornEntishStatement *
new_statement (const char *text, NornEntishPlace place)
{
  NornEntishStatement *self = g_new (NornEntishStatement, 1);
  guint open = NORN_NONE; /* until it is closed, a bracket's partner is the one around it */
  NornLexer lexer;

  *self = (NornEntishStatement){ text, place,
                                 .tokens =
                                     g_array_sized_new (FALSE, FALSE, sizeof (NornEntishToken), 16),
                                 .terms = g_ptr_array_new_full (8, free_term) };
  for (norn_entish_start_lexer (&lexer, text, place.passage, place.start);
       lexer.token.kind != NORN_LEXEME_END && lexer.token.span.start < place.end;
       norn_lexer_next (&lexer))
    {
      NornEntishToken token = { lexer.token.kind, lexer.token.op, lexer.token.span.start,
                                lexer.token.span.end, open };

      if (token.kind == NORN_LEXEME_OPEN)
        open = self->tokens->len;
      else if (token.kind == NORN_LEXEME_CLOSE)
        {
          NornEntishToken *opening = &g_array_index (self->tokens, NornEntishToken, open);

          open = opening->partner;
          opening->partner = self->tokens->len;
        }
      g_array_append_val (self->tokens, token);
    }
  return self;
}

guint
norn_entish_token_index (const NornEntishStatement *self, guint byte)
{
  guint low = 0, high = self->tokens->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (norn_entish_token (self, middle)->start < byte)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Whether a token comes where an operand may begin, so that it is no call's bracket and no sum's
 * sign. */
static gboolean
leads (const Builder *self, guint index)
{
  NornLexemeKind before;

  if (index == self->first_token)
    return TRUE;
  before = norn_entish_token (self->statement, index - 1)->kind;
  return before == NORN_LEXEME_OPERATOR || before == NORN_LEXEME_OPEN || before == NORN_LEXEME_COMMA
         || before == NORN_LEXEME_IF;
}

static void
find_brackets (const Builder *self, NornEntishTerm *term)
{
  guint first = norn_entish_token_index (self->statement, term->start);
  guint next = norn_entish_token_index (self->statement, term->end);

  for (; first > self->first_token && leads (self, first - 1); first--)
    {
      const NornEntishToken *before = norn_entish_token (self->statement, first - 1);

      if (before->kind == NORN_LEXEME_OPEN && before->partner == next)
        next++;
      else if (before->kind != NORN_LEXEME_OPERATOR || before->op != NORN_OP_ADD)
        break;
    }
  term->outer_start = norn_entish_token (self->statement, first)->start;
  term->outer_end = norn_entish_token (self->statement, next - 1)->end;
}

static NornEntishKind
kind_of (const NornParser *parser, const NornNode *node, gboolean is_clause)
{
  switch (node->kind)
    {
    case NORN_NODE_VALUE:
      return norn_is_name (node->value)                     ? NORN_ENTISH_NAME
             : norn_is_number (parser->values, node->value) ? NORN_ENTISH_NUMBER
                                                            : NORN_ENTISH_DICE;
    case NORN_NODE_VARIABLE:
      return is_clause ? NORN_ENTISH_PATTERN : NORN_ENTISH_VARIABLE;
    case NORN_NODE_ANY:
      return NORN_ENTISH_ANY;
    case NORN_NODE_CHAIN:
      return NORN_ENTISH_CHAIN;
    case NORN_NODE_PATTERN:
      return norn_node_is_past (node) ? NORN_ENTISH_PAST : NORN_ENTISH_PATTERN;
    default:
      return norn_op_compares (node->op)                          ? NORN_ENTISH_COMPARISON
             : node->op >= NORN_OP_ALL && node->op <= NORN_OP_ONE ? NORN_ENTISH_GROUP
             : node->op == NORN_OP_NOT                            ? NORN_ENTISH_NOT
             : node->op == NORN_OP_NEGATE                         ? NORN_ENTISH_NEGATIVE
                                                                  : NORN_ENTISH_FUNCTION;
    }
}

static NornEntishTerm *
add_term (const Builder *self, NornEntishTerm like, NornEntishTerm *parent, guint children)
{
  NornEntishTerm *term = g_memdup2 (&like, sizeof like);

  term->statement = self->statement;
  term->children = g_new (NornEntishTerm *, children);
  find_brackets (self, term);
  if (parent != NULL)
    {
      term->parent = parent;
      term->index = parent->count;
      parent->children[parent->count++] = term;
    }
  g_ptr_array_add (self->statement->terms, term);
  return term;
}

/* The parser keeps no place for the pattern of a `Was`, which follows the time and a comma. */
static NornEntishTerm *
add_past_pattern (const Builder *self, NornEntishTerm *past, guint fields)
{
  const NornEntishStatement *statement = self->statement;
  guint name = norn_entish_token_index (statement, past->children[0]->outer_end) + 1, last;

  while (norn_entish_token (statement, name)->kind == NORN_LEXEME_OPEN
         || norn_entish_token (statement, name)->kind == NORN_LEXEME_OPERATOR)
    name++;
  last = norn_entish_token (statement, name + 1)->kind == NORN_LEXEME_OPEN
             ? norn_entish_token (statement, name + 1)->partner
             : name;
  return add_term (self,
                   (NornEntishTerm){ NORN_ENTISH_PATTERN,
                                     .start = norn_entish_token (statement, name)->start,
                                     .end = norn_entish_token (statement, last)->end },
                   past, fields);
}

static NornEntishTerm *
build (const Builder *self, uint32_t node, NornEntishTerm *parent, gboolean is_clause)
{
  const NornSyntax *syntax = self->parser->syntax;
  const NornNode *at = &syntax->nodes.at[node];
  guint count = norn_node_count_children (syntax, node);
  uint32_t time = NORN_NONE;
  NornEntishTerm *term = add_term (self,
                                   (NornEntishTerm){ kind_of (self->parser, at, is_clause), at->op,
                                                     at->joint, at->kind == NORN_NODE_AGGREGATE,
                                                     NULL, at->span.start, at->span.end },
                                   parent, norn_node_is_past (at) ? 2 : count);
  NornEntishTerm *holder = term;

  if (term->kind == NORN_ENTISH_PAST)
    {
      build (self, time = norn_pattern_find_time (syntax, node), term, FALSE);
      holder = add_past_pattern (self, term, count);
    }
  if (norn_is_name (at->value))
    holder->name = g_strdup (norn_name_text (self->parser->values, at->value));
  norn_for_children (child, syntax, node)
    if (child != time)
      build (self, child, holder, term->kind == NORN_ENTISH_GROUP || term->kind == NORN_ENTISH_NOT);
  return term;
}

NornEntishStatement *
norn_entish_read (const char *text, NornEntishPlace place)
{
  g_auto (NornEntishReader) reader;
  Builder self = { .parser = &reader.parser };
  NornStatement parsed;
  NornCommand command;

  norn_entish_reader_init (&reader, text, place.passage, place.start);
  command = norn_parse_command (&reader.parser.lexer, FALSE);
  g_free (command.path);
  if (command.kind != NORN_COMMAND_NONE || !norn_parse_statement (&reader.parser, &parsed)
      || parsed.span.end != place.end)
    return NULL;
  self.statement = new_statement (text, place);
  self.statement->kind = parsed.kind;
  self.first_token = parsed.kind != NORN_STATEMENT_STATE && parsed.kind != NORN_STATEMENT_RULE;
  if (parsed.head != NORN_NONE)
    self.statement->head = build (&self, parsed.head, NULL, TRUE);
  if (parsed.body != NORN_NONE)
    self.statement->body = build (&self, parsed.body, NULL, TRUE);
  return self.statement;
}

/* Whether there is anything but spaces between its tokens, or a period after them. */
static gboolean
has_extras (const NornEntishStatement *self)
{
  guint at = 0;

  for (guint i = 0; i < self->tokens->len; at = norn_entish_token (self, i++)->end)
    if (at + strspn (self->text + at, " ") != norn_entish_token (self, i)->start
        || norn_entish_token (self, i)->kind == NORN_LEXEME_PERIOD)
      return TRUE;
  return self->text[at + strspn (self->text + at, " ")] != '\0';
}

NornEntishStatement *
norn_entish_read_fragment (const char *text)
{
  NornEntishPlace place = { 0, strlen (text), { 0, strlen (text) } };
  g_auto (NornEntishReader) reader;
  g_autoptr (NornEntishStatement) fragment = NULL;
  NornStatement parsed;

  norn_entish_reader_init (&reader, text, place.passage, 0);
  if (!norn_parse_phrase (&reader.parser, NORN_STATEMENT_ODDS, &parsed))
    return NULL;
  fragment = new_statement (text, place);
  if (has_extras (fragment))
    return NULL;
  fragment->kind = NORN_STATEMENT_ODDS;
  fragment->head = build (&(Builder){ fragment, &reader.parser }, parsed.head, NULL, FALSE);
  return g_steal_pointer (&fragment);
}

void
norn_entish_statement_free (NornEntishStatement *self)
{
  g_array_unref (self->tokens);
  g_ptr_array_unref (self->terms);
  g_free (self);
}

const NornEntishTerm *
norn_entish_find_unbound (const NornEntishStatement *self)
{
  g_auto (NornEntishReader) reader;
  NornStatement parsed;
  NornSpan fault;

  norn_entish_reader_init (&reader, self->text, self->place.passage, self->place.start);
  if (!norn_parse_statement (&reader.parser, &parsed) || norn_resolve (&reader.parser, &parsed)
      || reader.diagnostics.list->len == 0)
    return NULL;
  fault = g_array_index (reader.diagnostics.list, NornDiagnostic, reader.diagnostics.list->len - 1)
              .span;
  for (guint i = 0; i < self->terms->len; i++)
    {
      const NornEntishTerm *term = norn_entish_term (self, i);

      if (term->kind == NORN_ENTISH_VARIABLE && term->start == fault.start
          && term->end == fault.end)
        return term;
    }
  return NULL;
}

char *
norn_entish_write_range (const NornEntishStatement *self, guint start, guint end)
{
  GString *text = g_string_new (NULL);

  for (guint i = norn_entish_token_index (self, start);
       i < self->tokens->len && norn_entish_token (self, i)->end <= end; i++)
    {
      const NornEntishToken *token = norn_entish_token (self, i);

      if (text->len > 0 && token[-1].end < token->start)
        g_string_append_c (text, ' ');
      g_string_append_len (text, self->text + token->start, token->end - token->start);
    }
  return g_string_free (text, FALSE);
}

char *
norn_entish_write (const NornEntishTerm *term)
{
  return norn_entish_write_range (term->statement, term->start, term->end);
}

gboolean
norn_entish_has_aggregate (const NornEntishTerm *term)
{
  for (guint i = 0; i < term->count; i++)
    if (norn_entish_has_aggregate (term->children[i]))
      return TRUE;
  return term->is_aggregate;
}
