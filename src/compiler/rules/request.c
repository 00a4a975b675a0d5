#include "compiler/rules/request.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/rules/resolve.h"
#include "runtime/rules/evaluate.h"
#include "runtime/rules/outcomes.h"
#include "runtime/rules/print.h"

/* The text being read, and the request being made of it. */
typedef struct
{
  NornSource *source;
  NornDiagnostics diagnostics;
  NornRequest *request;
  NornParser parser;
  NornSpan fault; /* of the first error */
} Reading;

static NornSource *
scan_text (const char *text, NornLexer *lexer)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  NornSource *source = norn_source_new ("", bytes);

  norn_lexer_init (lexer, source, 0, (NornPassage){ 0, norn_source_length (source) });
  return source;
}

static void
begin_reading (Reading *self, const char *text)
{
  NornRequest *request = norn_allocate (&(NornAllocator){ 0 }, sizeof *request);

  norn_need_memory (request != NULL);
  request->values = (NornValues){ &request->allocator, &request->names };
  *self = (Reading){ .request = request,
                     .parser = { .diagnostics = &self->diagnostics,
                                 .names = &request->names,
                                 .values = &request->values,
                                 .syntax = &request->syntax,
                                 .is_lax = TRUE } };
  self->source = scan_text (text, &self->parser.lexer);
  norn_diagnostics_init (&self->diagnostics);
  norn_report_source_fault (&self->diagnostics, self->source, 0);
}

static void
note_spellings (NornRequest *request)
{
  for (uint32_t i = 0; i < request->syntax.nodes.count; i++)
    {
      const NornNode *node = &request->syntax.nodes.at[i];
      g_autofree char *usual = NULL;
      NornSymbol symbol = NORN_NONE;

      if (node->kind == NORN_NODE_PATTERN)
        usual = norn_name_as_relation (norn_name_text (&request->values, node->value));
      else if (node->kind == NORN_NODE_VALUE && norn_is_name (node->value))
        usual = norn_name_as_constant (norn_name_text (&request->values, node->value));
      if (usual != NULL)
        symbol = norn_catalog_add_symbol (&request->allocator, &request->names, usual);
      norn_need_memory (norn_array_push (&request->allocator, &request->spellings, symbol));
    }
}

static void
keep_statement (Reading *self, NornStatement statement)
{
  NornParser *parser = &self->parser;
  g_autofree char *text = g_strndup (parser->lexer.text + statement.span.start,
                                     statement.span.end - statement.span.start);

  if (parser->lexer.token.kind != NORN_LEXEME_END)
    norn_parser_fail (parser, parser->lexer.token.span, _ ("Give them one at a time."),
                      _ ("This is more than one statement"));
  if (g_str_has_suffix (text, "."))
    text[strlen (text) - 1] = '\0';
  self->request->text = norn_name (norn_catalog_add_symbol (
      &self->request->allocator, parser->names, g_strstrip (g_strdelimit (text, "\r\n\t", ' '))));
  norn_parser_add (parser, statements, statement);
  note_spellings (self->request);
}

static NornRequest *
end_reading (Reading *self, GError **error)
{
  norn_need_memory (!self->request->values.lacks_memory);
  for (guint i = 0; i < self->diagnostics.list->len && self->request != NULL; i++)
    {
      const NornDiagnostic *problem = &g_array_index (self->diagnostics.list, NornDiagnostic, i);

      if (problem->severity != NORN_SEVERITY_ERROR)
        continue;
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s. %s", problem->message,
                   problem->repair);
      self->fault = problem->span;
      g_clear_pointer (&self->request, norn_request_free);
    }
  norn_diagnostics_clear (&self->diagnostics);
  norn_source_free (self->source);
  return self->request;
}

static void
read_question (Reading *self, NornStatementKind kind)
{
  NornStatement statement;

  if (norn_parse_question (&self->parser, kind, &statement)
      && norn_resolve (&self->parser, &statement))
    keep_statement (self, statement);
}

NornRequest *
norn_request_locate_clause (const char *text, NornSpan *out_span, GError **error)
{
  NornRequest *request;
  Reading self;

  begin_reading (&self, text);
  read_question (&self, NORN_STATEMENT_QUERY);
  request = end_reading (&self, error);
  *out_span = self.fault;
  return request;
}

NornRequest *
norn_request_parse_clause (const char *text, GError **error)
{
  return norn_request_locate_clause (text, &(NornSpan){ 0 }, error);
}

NornRequest *
norn_request_parse (const char *text, GError **error)
{
  NornStatement statement = { NORN_STATEMENT_VERIFY, .head = NORN_NONE, .body = NORN_NONE };
  g_autoptr (GError) failure = NULL;
  NornRequest *request;
  NornCommand command;
  Reading self;

  begin_reading (&self, text);
  statement.span = self.parser.lexer.token.span;
  command = norn_parse_command (&self.parser.lexer, TRUE);
  statement.span.end = self.parser.lexer.previous.end;
  g_free (command.path);
  if (command.kind != NORN_COMMAND_NONE
      || (norn_parse_statement (&self.parser, &statement)
          && norn_resolve (&self.parser, &statement)))
    keep_statement (&self, statement);
  request = end_reading (&self, &failure);
  if (request == NULL)
    request = norn_request_parse_clause (text, NULL);
  if (request == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return request;
}

NornRequestKind
norn_request_kind (const NornRequest *request)
{
  switch (request->syntax.statements.at[0].kind)
    {
    case NORN_STATEMENT_CLAIM:
      return NORN_REQUEST_CLAIM;
    case NORN_STATEMENT_QUERY:
      return NORN_REQUEST_QUERY;
    case NORN_STATEMENT_RULE:
    case NORN_STATEMENT_OVERRIDE:
    case NORN_STATEMENT_VERIFY:
      return NORN_REQUEST_SOURCE;
    default:
      return NORN_REQUEST_STEP;
    }
}

const char *
norn_request_text (const NornRequest *request)
{
  return norn_name_text (&request->values, request->text);
}

/* Whether it is the very name. */
static gboolean
offer_relation (NornNearest *nearest, const char *name, const char *candidate)
{
  norn_nearest_offer (nearest, candidate);
  return g_str_equal (name, candidate);
}

static char *
check_relation (const char *name, const NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  g_autofree char *repair = NULL, *usual = norn_name_as_relation (name);
  NornNearest nearest;

  norn_nearest_init (&nearest, name, NULL);
  for (uint32_t i = 0; i < program->ties.all.count; i++)
    if (offer_relation (&nearest, usual != NULL ? usual : name,
                        norn_catalog_text (&program->catalog, program->ties.all.at[i].name)))
      return NULL;
  for (uint32_t i = 0; i < norn_world_count_relations (world); i++)
    if (!norn_world_relation (world, i).is_hidden
        && offer_relation (&nearest, name, norn_world_relation (world, i).name))
      return NULL;
  repair = norn_nearest_repair (&nearest, _ ("Check its spelling."));
  return g_strdup_printf (_ ("The rules have no relation named “%s”. %s"), name, repair);
}

char *
norn_request_check_relations (const NornRequest *request, const NornWorld *world)
{
  char *warning = NULL;

  for (uint32_t node = 0; node < request->syntax.nodes.count && warning == NULL; node++)
    if (request->syntax.nodes.at[node].kind == NORN_NODE_PATTERN)
      warning = check_relation (
          norn_name_text (&request->values, request->syntax.nodes.at[node].value), world);
  return warning;
}

static const NornTie *
find_tie (const NornProgram *program, const char *name)
{
  return norn_ties_find (&program->ties, &program->ties.by_name,
                         norn_catalog_find_symbol (&program->catalog, name));
}

gboolean
norn_request_reads_statuses (const NornRequest *request, const NornProgram *program)
{
  for (uint32_t i = 0; i < request->syntax.nodes.count; i++)
    if (request->syntax.nodes.at[i].kind == NORN_NODE_PATTERN
        && request->spellings.at[i] != NORN_NONE)
      {
        const NornTie *tie =
            find_tie (program, norn_catalog_text (&request->names, request->spellings.at[i]));

        if (tie != NULL && tie->kind == NORN_TIE_QUEST_STATUS)
          return TRUE;
      }
  return FALSE;
}

gboolean
norn_request_is_loose (const NornRequest *clause, const NornProgram *program)
{
  const NornNode *body = &clause->syntax.nodes.at[clause->syntax.statements.at[0].body];
  const NornTie *tie = body->kind == NORN_NODE_PATTERN && !norn_node_is_past (body)
                           ? find_tie (program, norn_name_text (&clause->values, body->value))
                           : NULL;

  return tie != NULL && tie->kind == NORN_TIE_STATED && tie->relation == NORN_NONE;
}

static char *
print_value (const NornValues *values, NornValue value)
{
  NornPrinter printer = { values };
  char *text;

  norn_print_value (&printer, value);
  text = g_strdup (norn_printer_take (&printer));
  norn_printer_free (&printer);
  return text;
}

static NornDistribution *
count_outcomes (Reading *self, uint32_t node)
{
  NornValues *values = &self->request->values;
  NornValue dice = norn_evaluate_as_dice (&(NornFrame){ values, &self->request->syntax }, node);
  NornCounter counter = { values };
  NornDistribution *distribution = NULL;
  NornResults results = { 0 };
  NornValue mean = dice;

  if (norn_is_name (dice))
    mean = norn_fault_new (values, NORN_FAULT_NOT_A_NUMBER, node, dice);
  if (!norn_is_fault (mean))
    {
      results = norn_count_outcomes (&counter, dice);
      mean = norn_fault_catch (values, node, norn_dice_mean (values, dice));
    }
  if (norn_is_fault (mean))
    norn_parser_report_fault (&self->parser, mean, (NornSpan){ 0 });
  else
    {
      distribution = g_new (NornDistribution, 1);
      *distribution =
          (NornDistribution){ print_value (values, dice), print_value (values, mean),
                              norn_number_approximate (norn_value_number (values, mean)),
                              g_array_new (FALSE, FALSE, sizeof (NornOutcome)) };
      for (uint32_t i = 0; i < results.count; i++)
        g_array_append_val (distribution->outcomes,
                            ((NornOutcome){ norn_number_approximate (results.at[i].value),
                                            results.at[i].chance.roughly }));
    }
  norn_array_free (values->allocator, &results);
  return distribution;
}

NornDistribution *
norn_distribution_new (const char *text, GError **error)
{
  NornDistribution *distribution = NULL;
  Reading self;

  begin_reading (&self, text);
  read_question (&self, NORN_STATEMENT_ODDS);
  if (self.diagnostics.errors == 0)
    distribution = count_outcomes (&self, self.request->syntax.statements.at[0].head);
  norn_request_free (end_reading (&self, error));
  return distribution;
}

void
norn_distribution_free (NornDistribution *distribution)
{
  g_free (distribution->dice);
  g_free (distribution->exact_mean);
  g_array_unref (distribution->outcomes);
  g_free (distribution);
}

static gboolean
is_operator (const NornLexer *lexer, NornOp first, NornOp last)
{
  return lexer->token.kind == NORN_LEXEME_OPERATOR && lexer->token.op >= first
         && lexer->token.op <= last;
}

/* A term that is multiplied or taken away would change the meaning of the sum around it. */
static guint
find_end_of_sum (NornLexer *lexer)
{
  guint end = lexer->token.span.end;

  for (norn_lexer_next (lexer); is_operator (lexer, NORN_OP_ADD, NORN_OP_SUBTRACT);)
    {
      NornLexer ahead = *lexer;

      norn_lexer_next (&ahead);
      if (ahead.token.kind != NORN_LEXEME_DICE && ahead.token.kind != NORN_LEXEME_NUMBER)
        break;
      norn_lexer_next (&ahead);
      if (is_operator (&ahead, NORN_OP_MULTIPLY, NORN_OP_DIVIDE))
        break;
      *lexer = ahead;
      end = ahead.previous.end;
    }
  return end;
}

gboolean
norn_find_dice (const char *line, guint index, guint *out_start, guint *out_end)
{
  NornLexer lexer;
  G_GNUC_UNUSED g_autoptr (NornSource) source = scan_text (line, &lexer);
  gboolean stands_alone = FALSE;

  while (lexer.token.kind != NORN_LEXEME_END && lexer.token.span.start <= index)
    {
      gboolean is_dice = lexer.token.kind == NORN_LEXEME_DICE;

      *out_start = lexer.token.span.start;
      *out_end = lexer.token.span.end;
      if (is_dice && !stands_alone)
        *out_end = find_end_of_sum (&lexer);
      else
        {
          stands_alone = is_operator (&lexer, NORN_OP_SUBTRACT, NORN_OP_DIVIDE);
          norn_lexer_next (&lexer);
        }
      if (is_dice && index < *out_end)
        return TRUE;
    }
  return FALSE;
}
