#include "compiler/links/uses.h"

#include "compiler/rules/lexer.h"

typedef struct
{
  const NornRulebook *rulebook;
  gboolean has_facts;
  const NornSyntax *syntax;
  NornUseVisitor visit;
  void *data;
} Visit;

static void
visit_facts (const Visit *self, const NornStatement *statement)
{
  for (guint32 at = statement->facts.start; at < statement->facts.end;)
    {
      const guint32 *words = self->rulebook->facts.at + at;
      NornUse use = { NORN_USE_STATE,
                      words[NORN_FACT_HEAD] / 256,
                      words[NORN_FACT_HEAD] % 256,
                      words + NORN_FACT_FIELDS,
                      { statement->span.file, words[NORN_FACT_LINE], words[NORN_FACT_START],
                        words[NORN_FACT_START] },
                      self->syntax,
                      NORN_NONE };

      self->visit (self->data, &use);
      at += NORN_FACT_FIELDS + use.count;
    }
}

static void
visit_pattern (const Visit *self, guint32 node, NornUseKind kind)
{
  const NornNode *nodes = self->syntax->nodes.at;
  NornValue fields[NORN_MAX_FIELDS];
  NornUse use = { kind,
                  norn_relations_find (&self->rulebook->relations, nodes[node].value),
                  0,
                  fields,
                  nodes[node].span,
                  self->syntax,
                  node };

  norn_for_children (field, self->syntax, node)
    fields[use.count++] = nodes[field].kind == NORN_NODE_VALUE ? nodes[field].value : NORN_UNBOUND;
  use.count -= norn_node_is_past (&nodes[node]);
  if (use.relation != NORN_NONE)
    self->visit (self->data, &use);
}

static void
visit_tree (const Visit *self, guint32 node, NornUseKind kind)
{
  if (node != NORN_NONE && self->syntax->nodes.at[node].kind == NORN_NODE_PATTERN)
    visit_pattern (self, node, kind);
  else if (node != NORN_NONE)
    norn_for_children (child, self->syntax, node)
      visit_tree (self, child, kind);
}

static void
visit_statements (const Visit *self)
{
  for (guint32 i = 0; i < self->syntax->statements.count; i++)
    {
      const NornStatement *statement = &self->syntax->statements.at[i];

      if (self->has_facts)
        visit_facts (self, statement);
      visit_tree (self, statement->head,
                  statement->kind == NORN_STATEMENT_RULE       ? NORN_USE_DERIVE
                  : statement->kind == NORN_STATEMENT_OVERRIDE ? NORN_USE_OVERRIDE
                  : statement->kind == NORN_STATEMENT_WITHDRAW ? NORN_USE_WITHDRAW
                                                               : NORN_USE_STATE);
      visit_tree (self, statement->body, NORN_USE_READ);
    }
}

static void
visit_program (NornProgram *program, gboolean has_facts, NornUseVisitor visit, void *data)
{
  visit_statements (
      &(Visit){ &program->rulebook, has_facts, &program->rulebook.syntax, visit, data });
  visit_statements (&(Visit){ &program->rulebook, FALSE, &program->phrases, visit, data });
}

void
norn_visit_uses (NornBuild *build, NornUseVisitor visit, void *data)
{
  visit_program (build->program, TRUE, visit, data);
}

void
norn_visit_patterns (NornBuild *build, NornUseVisitor visit, void *data)
{
  visit_program (build->program, FALSE, visit, data);
}

static const NornNode *
find_field (const NornUse *use, guint field)
{
  const NornNode *nodes = use->syntax->nodes.at;
  guint32 node = nodes[use->node].first;

  while (field-- > 0)
    node = nodes[node].next;
  return &nodes[node];
}

static NornLexer
read_again (const NornBuild *build, NornSpan span)
{
  const NornSource *source = norn_build_source (build, span.file);
  NornLexer lexer;

  norn_lexer_init_at (&lexer, norn_source_text (source), norn_source_length (source), span);
  return lexer;
}

/* Passes `Was`, its bracket, its time and the comma. */
static void
skip_time (NornLexer *lexer, guint end)
{
  guint depth = 0;

  for (gboolean is_past = FALSE; !is_past && lexer->token.span.end < end; norn_lexer_next (lexer))
    {
      depth += (lexer->token.kind == NORN_LEXEME_OPEN) - (lexer->token.kind == NORN_LEXEME_CLOSE);
      is_past = depth == 1 && lexer->token.kind == NORN_LEXEME_COMMA;
    }
}

/* A name with a JSON escape in it is not one token of the source, so its whole pattern is given. */
NornSpan
norn_use_locate_name (const NornBuild *build, const NornUse *use)
{
  NornLexer lexer = read_again (build, use->span);

  if (use->node != NORN_NONE && norn_node_is_past (&use->syntax->nodes.at[use->node]))
    skip_time (&lexer, use->span.end);
  return lexer.text[lexer.token.span.start] == '\\' || lexer.text[lexer.token.span.end] == '\\'
             ? use->span
             : lexer.token.span;
}

NornSpan
norn_use_locate_field (const NornBuild *build, const NornUse *use, guint field)
{
  NornLexer lexer;
  guint depth = 0;

  if (use->node != NORN_NONE)
    return find_field (use, field)->span;
  for (lexer = read_again (build, use->span); lexer.token.kind != NORN_LEXEME_END;
       norn_lexer_next (&lexer))
    {
      NornLexemeKind kind = lexer.token.kind;

      if (depth > 0 && field == 0 && kind >= NORN_LEXEME_CONSTANT && kind <= NORN_LEXEME_DICE)
        return lexer.token.span;
      depth += (kind == NORN_LEXEME_OPEN) - (kind == NORN_LEXEME_CLOSE);
      field -= depth == 1 && kind == NORN_LEXEME_COMMA;
    }
  return use->span;
}

gboolean
norn_is_quoted_at (const NornBuild *build, NornSpan span)
{
  const char *text = norn_source_text (norn_build_source (build, span.file)) + span.start;

  return *text == '"' || g_str_has_prefix (text, "\\\"") || g_str_has_prefix (text, "\\u0022");
}
