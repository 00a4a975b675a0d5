/* Entish is scanned by its tokens, since the parser keeps nothing of a statement that has an error.
 * A name's neighbours and the brackets around it say what it is. */
#include "compiler/rules/parser.h"
#include "compiler/symbols/scan.h"
#include "runtime/rules/print.h"

typedef struct
{
  guint32 relation; /* the mention whose fields these are, or NORN_NONE */
  guint field;
  gboolean holds_values; /* and not facts */
  gboolean is_past;
} Bracket;

typedef struct
{
  NornScan *scan;
  NornLexer lexer;
  guint offset; /* of the lexer's text */
  NornMentionRole role;
  Bracket brackets[NORN_MAX_DEPTH + 1], next; /* `next` is for one that the next token opens */
  guint depth;
  gboolean follows_sign; /* of arithmetic or a comparison */
} Walk;

static gboolean
joins_values (const NornLexeme *token)
{
  return token->kind == NORN_LEXEME_OPERATOR && token->op < NORN_OP_ALL;
}

/* Whether a word without brackets is a variable, and not a fact of no fields. */
static gboolean
is_value (const Walk *self, NornLexer ahead)
{
  while (ahead.token.kind == NORN_LEXEME_CLOSE)
    norn_lexer_next (&ahead);
  return self->brackets[self->depth].holds_values || self->follows_sign
         || joins_values (&ahead.token);
}

static NornMention
classify (const Walk *self, const NornLexer *ahead, gboolean has_brackets)
{
  const Bracket *within = &self->brackets[self->depth];
  NornMention mention = norn_new_mention (NORN_KIND_CONSTANT, self->role, NORN_NOTATION_ENTISH);
  gboolean is_word = self->lexer.token.kind == NORN_LEXEME_WORD;

  mention.has_brackets = has_brackets;
  if (has_brackets || (is_word && !is_value (self, *ahead)))
    {
      mention.kind = NORN_KIND_RELATION;
      return mention;
    }
  mention.owner = within->relation;
  mention.field = MIN (within->field, G_MAXUINT8);
  if (self->role == NORN_MENTION_DEFINES)
    mention.role = NORN_MENTION_SETS;
  if (is_word)
    {
      gboolean is_bound =
          within->relation != NORN_NONE
          || (ahead->token.kind == NORN_LEXEME_OPERATOR && ahead->token.op == NORN_OP_EQUAL);

      mention.kind = NORN_KIND_LOCAL;
      mention.role =
          self->role == NORN_MENTION_READS && is_bound ? NORN_MENTION_SETS : NORN_MENTION_READS;
    }
  return mention;
}

static void
scan_name (Walk *self)
{
  const NornLexeme *token = &self->lexer.token;
  NornLexer ahead = self->lexer;
  g_autofree char *quoted = NULL;
  NornMention mention;
  gboolean has_brackets;
  guint32 added;

  norn_lexer_next (&ahead);
  has_brackets = ahead.token.kind == NORN_LEXEME_OPEN && token->kind != NORN_LEXEME_STRING;
  if (has_brackets && g_unichar_isupper (g_utf8_get_char (self->lexer.text + token->span.start)))
    {
      self->next =
          (Bracket){ NORN_NONE, 0, TRUE, norn_lexer_is (&self->lexer, norn_op_text (NORN_OP_WAS)) };
      return;
    }
  mention = classify (self, &ahead, has_brackets);
  mention.start = self->offset + token->span.start;
  mention.end = self->offset + token->span.end;
  mention.is_quoted = token->kind == NORN_LEXEME_STRING;
  if (mention.is_quoted)
    {
      quoted = norn_lexer_text (&self->lexer);
      mention.name = norn_scan_name (self->scan, quoted, -1);
    }
  added = norn_scan_add (self->scan, mention);
  self->next = (Bracket){ added, 0, TRUE };
}

static void
scan_token (Walk *self)
{
  const NornLexeme *token = &self->lexer.token;
  Bracket *within = &self->brackets[self->depth];

  if (token->kind >= NORN_LEXEME_WORD && token->kind <= NORN_LEXEME_STRING)
    scan_name (self);
  else
    {
      if (token->kind == NORN_LEXEME_OPEN && self->depth < NORN_MAX_DEPTH)
        self->brackets[++self->depth] = self->next;
      else if (token->kind == NORN_LEXEME_CLOSE && self->depth > 0)
        self->depth--;
      else if (token->kind == NORN_LEXEME_COMMA)
        {
          within->field++;
          within->holds_values &= !within->is_past;
        }
      else if (token->kind == NORN_LEXEME_IF)
        self->role = NORN_MENTION_READS;
      self->next = (Bracket){ NORN_NONE, 0,
                              joins_values (token) || self->brackets[self->depth].holds_values };
    }
  self->follows_sign = joins_values (token);
}

static void
scan_tokens (Walk *self, guint end, NornMentionRole role, gboolean holds_values)
{
  self->role = role;
  self->depth = 0;
  self->follows_sign = FALSE;
  self->brackets[0] = self->next = (Bracket){ NORN_NONE, 0, holds_values };
  for (; self->lexer.token.kind != NORN_LEXEME_END && self->lexer.token.span.start < end;
       norn_lexer_next (&self->lexer))
    scan_token (self);
}

static gboolean
has_body (NornLexer ahead, guint end)
{
  while (ahead.token.kind != NORN_LEXEME_IF && ahead.token.kind != NORN_LEXEME_END
         && ahead.token.span.start < end)
    norn_lexer_next (&ahead);
  return ahead.token.kind == NORN_LEXEME_IF && ahead.token.span.start < end;
}

static void
scan_statement (Walk *self)
{
  NornLexer *lexer = &self->lexer, after;
  NornStatementKind kind = norn_parse_keyword (lexer);
  NornMentionRole role = NORN_MENTION_READS;

  self->scan->has_decks |= kind == NORN_STATEMENT_DRAW || kind == NORN_STATEMENT_SHUFFLE;
  after = *lexer;
  norn_skip_statement (&after);
  if (kind == NORN_STATEMENT_STATE)
    role = lexer->token.kind == NORN_LEXEME_OPERATOR   ? NORN_MENTION_REMOVES
           : has_body (*lexer, after.token.span.start) ? NORN_MENTION_DEFINES
                                                       : NORN_MENTION_SETS;
  self->scan->scope = norn_scan_new_scope (self->scan, NORN_NONE);
  scan_tokens (self, after.token.span.start, role, FALSE);
  *lexer = after;
}

void
norn_scan_rules (NornScan *scan)
{
  const NornSource *source = norn_build_source (&scan->build, scan->file);
  g_autoptr (GArray) passages = norn_find_passages (source);
  Walk self = { scan };

  for (guint i = 0; i < passages->len; i++)
    for (norn_lexer_init (&self.lexer, source, scan->file,
                          g_array_index (passages, NornPassage, i));
         self.lexer.token.kind != NORN_LEXEME_END;)
      {
        NornCommand command = norn_parse_command (&self.lexer, FALSE);

        g_free (command.path);
        if (command.kind == NORN_COMMAND_NONE)
          scan_statement (&self);
      }
}

void
norn_scan_phrase (NornScan *scan, NornRange range, NornPhraseKind kind)
{
  g_autofree char *piece =
      g_strndup (scan->text->string->string + range.start, norn_range_length (range));
  NornMentionRole role = NORN_MENTION_READS;
  Walk self;

  self.scan = scan;
  self.offset = range.start;
  norn_lexer_init_at (&self.lexer, piece, norn_range_length (range), (NornSpan){ 0 });
  if (kind == NORN_PHRASE_CHANGE && self.lexer.token.kind == NORN_LEXEME_OPERATOR)
    {
      role = self.lexer.token.op == NORN_OP_ADD ? NORN_MENTION_SETS : NORN_MENTION_REMOVES;
      norn_lexer_next (&self.lexer);
    }
  scan_tokens (&self, G_MAXUINT, role, kind == NORN_PHRASE_EXPRESSION);
}

void
norn_scan_entish (NornScan *scan, const NornJson *value, NornPhraseKind kind)
{
  g_auto (NornJsonText) text = { 0 };

  if (value->kind != NORN_JSON_STRING)
    return;
  text = norn_json_text (&scan->build, value);
  scan->text = &text;
  norn_scan_phrase (scan, (NornRange){ 0, text.length }, kind);
  scan->text = NULL;
}

void
norn_scan_clause (NornScan *scan, const NornJson *value)
{
  norn_scan_entish (scan, value, NORN_PHRASE_CLAUSE);
}
