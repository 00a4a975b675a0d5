#include "compiler/events/variables.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/phrase.h"
#include "compiler/events/watches.h"
#include "compiler/names.h"
#include "compiler/rules/lexer.h"
#include "runtime/rules/print.h"

/* From its digits, which a double may not hold exactly. */
static gboolean
read_exactly (const NornBuild *build, const NornJson *value, NornNumber *out)
{
  const char *source = norn_source_text (norn_build_source (build, value->span.file));
  guint start = value->span.start + (source[value->span.start] == '-');
  g_autofree char *digits = g_strndup (source + start, value->span.end - start);
  NornLexer lexer;

  if (strpbrk (digits, "eE") != NULL)
    return norn_number_round (value->number, out) == NORN_FAULT_NONE;
  norn_lexer_init_at (&lexer, digits, strlen (digits), (NornSpan){ 0 });
  if (lexer.token.kind != NORN_LEXEME_NUMBER)
    return FALSE;
  *out = lexer.token.number;
  out->numerator *= start > value->span.start ? -1 : 1;
  return TRUE;
}

static void
declare (NornBuild *build, const NornJson *key)
{
  NornTerm tag = norn_declare_variable (build, key, FALSE);
  char label[NORN_NUMBER_TEXT];
  NornNumber number;

  if (!norn_json_expect (build, key + 1, NORN_JSON_NUMBER, "10") || tag == NORN_NONE)
    return;
  if (!read_exactly (build, key + 1, &number))
    {
      norn_error (&build->diagnostics, key[1].span, _ ("Whole numbers reach about 9 quintillion."),
                  _ ("This number overflows: it is too large to keep"));
      return;
    }
  norn_number_format (number, label);
  norn_add_starting_label (build, tag, label, key[1].span);
}

/* variables = {tag: number, ...} */
void
norn_read_variables (NornBuild *build, const NornJson *variables)
{
  if (norn_json_expect (build, variables, NORN_JSON_OBJECT, "{\"gold\": 10}"))
    for (const NornJson *key = NULL; (key = norn_json_next_key (variables, key)) != NULL;)
      declare (build, key);
}

void
norn_read_clock (NornBuild *build, const NornJson *clock, const NornJson *earlier)
{
  NornProgram *program = build->program;
  g_autofree char *name = NULL;
  NornTerm added;

  if (!norn_json_expect (build, clock, NORN_JSON_STRING, "\"year\""))
    return;
  name = norn_name_normalize (clock->string, -1);
  if (build->ruleset > 0)
    norn_error (&build->diagnostics, clock[-1].span,
                _ ("Move it to a ruleset without “each”. All storylines share that clock."),
                _ ("A ruleset with “each” cannot have a clock"));
  else if (*name == '\0')
    norn_error (&build->diagnostics, clock->span,
                _ ("Name the variable that counts the rounds, as in \"year\"."),
                _ ("This clock’s name is empty"));
  else if (program->clock == NORN_NONE)
    {
      if ((added = norn_declare_variable (build, clock, TRUE)) != NORN_NONE)
        norn_add_starting_label (build, added, "0", clock->span);
      program->clock = norn_read_tag (build, clock);
    }
  else if (!g_str_equal (name, norn_build_name (build, program->clock)))
    norn_error (
        &build->diagnostics, clock->span, _ ("Keep one of them: a project has one clock."),
        _ ("The clock is already “%s”, in %s on line %u"), norn_build_name (build, program->clock),
        norn_source_name (norn_build_source (build, earlier->span.file)), earlier->span.line);
}

/* Moves the range's start past a sign, if that is what it starts with. */
static gboolean
take_sign (const NornJsonText *text, NornRange *range, const char *sign)
{
  const char *at = text->string->string + range->start;

  if (!g_str_has_prefix (at, sign) || at[strlen (sign)] == '=')
    return FALSE;
  range->start += strlen (sign);
  return TRUE;
}

/* test = ("=" | "!=" | "<" | "<=" | ">" | ">=") expression | number */
void
norn_read_variable_test (NornBuild *build, NornTerm tag, const NornJsonText *text, NornRange range)
{
  NornSpan span = norn_json_text_span (text, range.start, range.end);
  const char *at = text->string->string + range.start;
  NornOp op = NORN_OP_EQUAL;

  while (norn_op_compares (op) && !take_sign (text, &range, norn_op_text (op)))
    op++;
  if (norn_op_compares (op) || g_ascii_isdigit (at[*at == '-']))
    norn_add_clause_test (build,
                          norn_read_comparison (build, tag, text, range,
                                                norn_op_compares (op) ? op : NORN_OP_EQUAL, span),
                          norn_binding_length (build->program, build->ruleset), tag);
  else
    norn_error (
        &build->diagnostics, span, _ ("Write =, !=, <, <=, > or >= and a number, as in \">= 5\"."),
        _ ("“%s” is a variable, so it is tested by a comparison"), norn_build_name (build, tag));
}

/* effect = ("=" | "+=" | "-=") expression | number */
void
norn_read_variable_effect (NornBuild *build, NornTerm tag, const NornJsonText *text,
                           NornRange range, const NornGivenCast *cast)
{
  NornDoing doing = { NORN_DOING_SET, tag,
                      .span = norn_json_text_span (text, range.start, range.end),
                      .binding = norn_tag_binding (build, tag) };

  if (take_sign (text, &range, "+="))
    doing.kind = NORN_DOING_ADD;
  else if (take_sign (text, &range, "-="))
    doing.kind = NORN_DOING_SUBTRACT;
  else if (!take_sign (text, &range, "=") && !g_ascii_isdigit (text->string->string[range.start]))
    {
      norn_error (
          &build->diagnostics, doing.span, _ ("Write it as in \"= 0\", \"+= 2d6\" or \"-= 1\"."),
          _ ("“%s” is a variable, so it is changed by =, += or -="), norn_build_name (build, tag));
      return;
    }
  if ((doing.phrase = norn_read_expression (build, text, range, cast)) != NORN_NONE)
    norn_build_add (build, doings, doing);
}
