/* The parser reads a string's value, and what it makes is then moved to its place in the source. */
#include "compiler/events/clause.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/scope.h"
#include "compiler/rules/resolve.h"
#include "compiler/rules/rulebook.h"

/* What a slot is to a phrase's user. Slots are put in this order. */
typedef enum
{
  GIVEN,
  BOUND,
  OWN,
  UNNAMED,
  N_RANKS
} Rank;

typedef struct
{
  NornBuild *build;
  const NornJsonText *text;
  char *piece; /* a copy, since a token may run on to the next NUL */
  guint offset;
  guint first_node, first_part, first_problem;
  NornParser parser;
  NornStatement statement;
} Reading;

static void
begin_reading (Reading *self, NornBuild *build, const NornJsonText *text, NornRange range)
{
  NornProgram *program = build->program;

  *self = (Reading){ build,
                     text,
                     g_strndup (text->string->string + range.start, norn_range_length (range)),
                     range.start,
                     program->phrases.nodes.count,
                     program->phrases.parts.count,
                     build->diagnostics.list->len,
                     norn_build_parser (build, &program->phrases) };
  norn_lexer_init_at (&self->parser.lexer, self->piece, norn_range_length (range),
                      (NornSpan){ .line = 1 });
}

static NornSpan
relocate (const Reading *self, NornSpan span)
{
  return norn_json_text_span (self->text, self->offset + span.start, self->offset + span.end);
}

/* A fix is cut from the source, which has it with its escapes. */
static void
relocate_problem (const Reading *self, NornDiagnostic *problem)
{
  const char *source =
      norn_source_text (norn_build_source (self->build, self->text->string->span.file));

  problem->span = relocate (self, problem->span);
  if (problem->fix == NULL || *problem->fix != '(' || problem->fix[1] == '\0')
    return;
  g_free (problem->fix);
  problem->fix = g_strdup_printf ("(%.*s)", (int) (problem->span.end - problem->span.start),
                                  source + problem->span.start);
}

static guint32
end_reading (Reading *self)
{
  NornSyntax *phrases = self->parser.syntax;
  GArray *problems = self->build->diagnostics.list;

  g_free (self->piece);
  for (guint i = self->first_problem; i < problems->len; i++)
    relocate_problem (self, &g_array_index (problems, NornDiagnostic, i));
  if (self->parser.failed)
    {
      phrases->nodes.count = self->first_node;
      return NORN_NONE;
    }
  for (guint32 node = self->first_node; node < phrases->nodes.count; node++)
    {
      NornNode *at = &phrases->nodes.at[node];

      at->span = relocate (self, at->span);
      if (at->kind == NORN_NODE_PATTERN && at->value != NORN_ABSENT)
        norn_rulebook_add_relation (
            self->build, at->value, norn_pattern_count_fields (phrases, node),
            node == self->statement.head && self->statement.kind == NORN_STATEMENT_STATE);
    }
  self->statement.span = relocate (self, self->statement.span);
  norn_parser_add (&self->parser, statements, self->statement);
  return phrases->statements.count - 1;
}

static gboolean
resolve (Reading *self, const NornGivenCast *cast)
{
  self->parser.is_open = cast->is_broken;
  return norn_resolve_given (&self->parser, &self->statement, (NornValue *) cast->names->data,
                             cast->names->len);
}

static NornSlots
find_cast (const NornSyntax *syntax, const NornStatement *statement)
{
  NornSlots bound = { 0 }, results = { 0 };

  norn_ways_find_bound (syntax, statement->ways, &bound);
  if (norn_range_length (statement->aggregates) == 0)
    return bound;
  norn_ways_find_bound (syntax, statement->checks, &results);
  norn_slots_remove_all (&results, &bound);
  return results;
}

/* Numbers the slots anew by rank, and gives `names` the variables that it lacks, up to `last`. */
static void
order_slots (Reading *self, GArray *names, Rank last, guint counts[N_RANKS])
{
  NornSyntax *syntax = self->parser.syntax;
  NornSlots cast = find_cast (syntax, &self->statement);
  guint32 slots = self->statement.slots, next = 0, places[NORN_MAX_SLOTS];
  g_autofree NornValue *variables = g_new0 (NornValue, slots + 1);
  guint8 ranks[NORN_MAX_SLOTS];

  memset (ranks, UNNAMED, slots);
  memset (ranks, GIVEN, MIN (names->len, slots));
  for (const NornNode *at = &syntax->nodes.at[self->first_node];
       at < syntax->nodes.at + syntax->nodes.count; at++)
    if (at->kind == NORN_NODE_VARIABLE)
      {
        variables[at->slot] = at->value;
        ranks[at->slot] = norn_slots_have (&self->parser.given, at->slot) ? GIVEN
                          : norn_slots_have (&cast, at->slot)             ? BOUND
                                                                          : OWN;
      }
  for (Rank rank = GIVEN; rank < N_RANKS; rank++)
    for (guint32 slot = 0; slot < slots; slot++)
      if (ranks[slot] == rank)
        {
          if (rank <= last && next == names->len)
            g_array_append_val (names, variables[slot]);
          places[slot] = next++;
          counts[rank]++;
        }

  for (guint32 i = self->first_node; i < syntax->nodes.count; i++)
    if (syntax->nodes.at[i].slot != NORN_NONE)
      syntax->nodes.at[i].slot = places[syntax->nodes.at[i].slot];
  for (guint32 i = self->first_part; i < syntax->parts.count; i++)
    if (syntax->parts.at[i].kind == NORN_PART_BIND || syntax->parts.at[i].kind == NORN_PART_MATCH)
      syntax->parts.at[i].slot = places[syntax->parts.at[i].slot];
}

static guint32
read_claim (NornBuild *build, const NornJson *string, const NornGivenCast *cast, Rank last,
            guint counts[N_RANKS])
{
  g_auto (NornJsonText) text = norn_json_text (build, string);
  Reading self;

  begin_reading (&self, build, &text, (NornRange){ 0, text.length });
  self.parser.binding_repair =
      _ ("Match it in a fact that is not negated, on each side of any |. A ruleset's variable is a "
         "fact here, as in “gold(g) & g > 3”. If it is a name, begin it with a capital.");
  if (norn_parse_phrase (&self.parser, NORN_STATEMENT_CLAIM, &self.statement)
      && resolve (&self, cast))
    order_slots (&self, cast->names, last, counts);
  return end_reading (&self);
}

guint32
norn_read_casting_clause (NornBuild *build, const NornJson *string, NornGivenCast *cast)
{
  guint32 phrase = read_claim (build, string, cast, BOUND, (guint[N_RANKS]){ 0 });

  cast->is_broken |= phrase == NORN_NONE;
  return phrase;
}

gboolean
norn_clause_binds (NornBuild *build, const NornJson *string, const GArray *given,
                   const NornValue *wanted, guint count)
{
  g_auto (NornDiagnostics) unheard = { 0 };
  NornSyntax syntax = { 0 };
  NornParser parser = norn_build_parser (build, &syntax);
  NornStatement statement;
  NornSlots cast = { 0 };
  guint64 found = 0;
  gboolean is_sound;

  norn_diagnostics_init (parser.diagnostics = &unheard);
  norn_lexer_init_at (&parser.lexer, string->string, strlen (string->string),
                      (NornSpan){ .line = 1 });
  is_sound = norn_parse_phrase (&parser, NORN_STATEMENT_CLAIM, &statement)
             && norn_resolve_given (&parser, &statement, (NornValue *) given->data, given->len);
  if (is_sound)
    cast = find_cast (&syntax, &statement);
  for (guint32 i = 0; is_sound && i < syntax.nodes.count; i++)
    {
      const NornNode *at = &syntax.nodes.at[i];
      guint32 place = norn_find_name (wanted, count, at->value);

      if (at->kind == NORN_NODE_VARIABLE && place != NORN_NONE && norn_slots_have (&cast, at->slot))
        found |= G_GUINT64_CONSTANT (1) << place;
    }
  norn_syntax_free (&build->program->allocator, &syntax);
  return is_sound && found == (G_GUINT64_CONSTANT (1) << count) - 1;
}

guint32
norn_read_open_clause (NornBuild *build, const NornJson *string, GArray *names, guint *out_needed,
                       guint *out_bound)
{
  guint counts[N_RANKS] = { 0 };
  guint32 phrase = read_claim (build, string, &(NornGivenCast){ g_array_set_size (names, 0), TRUE },
                               OWN, counts);

  *out_needed = counts[GIVEN];
  *out_bound = counts[BOUND];
  return phrase;
}

static const char *
suggest_casting (void)
{
  return _ ("Bind it in “when”, as in “gold(g)”, or in an earlier roll. If it is a name, begin it "
            "with a capital.");
}

guint32
norn_read_expression (NornBuild *build, const NornJsonText *text, NornRange range,
                      const NornGivenCast *cast)
{
  Reading self;

  begin_reading (&self, build, text, range);
  self.parser.binding_repair = suggest_casting ();
  if (norn_parse_phrase (&self.parser, NORN_STATEMENT_ODDS, &self.statement))
    {
      const NornNode *head = norn_parser_node (&self.parser, self.statement.head);

      if (head->kind == NORN_NODE_CALL && head->op >= NORN_OP_EQUAL && head->op <= NORN_OP_NOT)
        norn_parser_fail (&self.parser, head->span,
                          _ ("Roll the number here, and compare it in an outcome's “when”."),
                          _ ("This is a condition, where a value is needed"));
      else
        resolve (&self, cast);
    }
  return end_reading (&self);
}

/* "number", unless the binding has that name. */
static NornValue
name_number (NornBuild *build)
{
  g_autoptr (GString) text = g_string_new ("number");
  NornValue name;

  while (norn_find_name (norn_binding_names (build->program, build->ruleset),
                         norn_binding_length (build->program, build->ruleset),
                         name = norn_name (norn_build_symbol (build, text->str)))
         != NORN_NONE)
    g_string_append_c (text, '_');
  return name;
}

static guint32
add_variable (Reading *self, NornValue name)
{
  return norn_parser_add_tree (&self->parser, (NornNode){ NORN_NODE_VARIABLE, .value = name }, NULL,
                               0);
}

static guint32
add_call (Reading *self, NornOp op, const guint32 *operands, guint count)
{
  return norn_parser_add_tree (
      &self->parser, (NornNode){ NORN_NODE_CALL, op, .value = NORN_ABSENT }, operands, count);
}

/* tag(binding…, number), or that and one more field. */
static guint32
add_reading_of (Reading *self, NornTerm tag, NornValue number, gboolean is_longer)
{
  const NornValue *binding = norn_binding_names (self->build->program, self->build->ruleset);
  guint32 fields[NORN_MAX_BINDING + 2], count = 0;

  for (guint length = norn_tag_binding (self->build, tag); count < length; count++)
    fields[count] = add_variable (self, binding[count]);
  fields[count++] = add_variable (self, number);
  if (is_longer)
    fields[count++] = norn_parser_add_tree (
        &self->parser, (NornNode){ NORN_NODE_ANY, .value = NORN_ABSENT }, NULL, 0);
  return norn_parser_add_tree (&self->parser, (NornNode){ NORN_NODE_PATTERN, .value = NORN_ABSENT },
                               fields, count);
}

/* Only the binding has values here. */
static void
resolve_comparison (Reading *self, NornRange written)
{
  const NornBuild *build = self->build;
  const NornValue *binding = norn_binding_names (build->program, build->ruleset);
  guint length = norn_binding_length (build->program, build->ruleset);

  self->parser.first_node = self->first_node;
  self->parser.is_open = build->ruleset > 0 && length == 0;
  for (guint32 node = written.start; node < written.end && !self->parser.is_open; node++)
    {
      const NornNode *at = norn_parser_node (&self->parser, node);

      if (at->kind == NORN_NODE_VARIABLE && norn_find_name (binding, length, at->value) == NORN_NONE
          && !norn_require_bound (&self->parser, node, NULL))
        return;
    }
  norn_resolve_given (&self->parser, &self->statement, binding, length);
}

/* A pattern matches longer facts too, so where a ruleset with a longer binding has the same
 * variable, the claim ends by leaving those out. */
guint32
norn_read_comparison (NornBuild *build, NornTerm tag, const NornJsonText *text, NornRange range,
                      NornOp op, NornSpan span)
{
  NornSyntax *phrases = &build->program->phrases;
  NornValue number = name_number (build);
  guint32 parts[3], count = 0, sides[2], phrase;
  NornRange written;
  Reading self;

  begin_reading (&self, build, text, range);
  self.parser.binding_repair =
      _ ("To compare it with other facts or the cast, use “when”, as in “gold(g) & g >= cost”.");
  parts[count++] = add_reading_of (&self, tag, number, FALSE);
  sides[0] = add_variable (&self, number);
  if (!norn_parse_phrase (&self.parser, NORN_STATEMENT_CLAIM, &self.statement))
    return end_reading (&self);
  written = (NornRange){ sides[0] + 1, phrases->nodes.count };
  sides[1] = self.statement.body;
  parts[count++] = add_call (&self, op, sides, 2);
  if (norn_tag_use (build, tag).declared >> norn_tag_binding (build, tag) > 1)
    parts[count++] =
        add_call (&self, NORN_OP_NOT, &(guint32){ add_reading_of (&self, tag, number, TRUE) }, 1);
  self.statement.body = add_call (&self, NORN_OP_ALL, parts, count);
  resolve_comparison (&self, written);
  if ((phrase = end_reading (&self)) == NORN_NONE)
    return NORN_NONE;
  for (guint32 node = self.first_node; node < phrases->nodes.count; node++)
    if (node < written.start || node >= written.end)
      phrases->nodes.at[node].span = span;
  phrases->statements.at[phrase].span = span;
  return phrase;
}

void
norn_read_change (NornBuild *build, const NornJson *string, const NornGivenCast *cast)
{
  g_auto (NornJsonText) text = norn_json_text (build, string);
  const NornProgram *program = build->program;
  const NornLexeme *sign;
  NornDoing doing = { 0 };
  Reading self;

  begin_reading (&self, build, &text, (NornRange){ 0, text.length });
  self.parser.binding_repair = suggest_casting ();
  sign = &self.parser.lexer.token;
  if (sign->kind != NORN_LEXEME_OPERATOR || sign->op > NORN_OP_SUBTRACT)
    {
      norn_parser_fail (&self.parser, sign->span,
                        _ ("Write “+fact(…)” to state a fact, or “-fact(…)” to withdraw it."),
                        _ ("A change begins with + or -"));
      end_reading (&self);
      return;
    }
  doing.kind = sign->op == NORN_OP_ADD ? NORN_DOING_STATE : NORN_DOING_WITHDRAW;
  norn_lexer_next (&self.parser.lexer);
  if (norn_parse_phrase (&self.parser,
                         doing.kind == NORN_DOING_STATE ? NORN_STATEMENT_STATE
                                                        : NORN_STATEMENT_WITHDRAW,
                         &self.statement))
    resolve (&self, cast);
  if ((doing.phrase = end_reading (&self)) == NORN_NONE)
    return;
  doing.relation = norn_relations_find (&program->rulebook.relations,
                                        program->phrases.nodes.at[self.statement.head].value);
  doing.span = norn_json_text_span (&text, 0, text.length);
  norn_build_add (build, doings, doing);
}
