/* Finds the symbols that are sure to go wrong. Pushes and conditions make that depend on the way by
 * which a symbol is reached, so where any way could work, the teller is left to find out. */
#include <glib/gi18n-lib.h>

#include "compiler/nearest.h"
#include "compiler/story/checker.h"

static void
add_use (GArray **uses, NornSymbolUse use)
{
  if (*uses == NULL)
    *uses = g_array_new (FALSE, FALSE, sizeof use);
  g_array_append_val (*uses, use);
}

static NornStoryCondition
find_condition (const NornChecker *self, guint32 rule)
{
  guint32 index = self->grammar->rules.at[rule].condition;

  return index != NORN_NONE ? self->grammar->conditions.at[index] : (NornStoryCondition){ 0 };
}

static void
find_mentions_in_rule (NornChecker *self, guint32 rule)
{
  const NornGrammar *grammar = self->grammar;

  for (NornRange left = grammar->rules.at[rule].nodes; left.start < left.end; left.start++)
    {
      const NornStoryNode *node = &grammar->nodes.at[left.start];

      if (node->kind == NORN_STORY_SYMBOL)
        add_use (&self->mentions[node->symbol].uses, (NornSymbolUse){ rule, left.start });
      if (node->kind == NORN_STORY_PUSH)
        add_use (&self->mentions[node->symbol].pushes, (NornSymbolUse){ rule, left.start });
    }
  for (NornRange left = find_condition (self, rule).bound; left.start < left.end; left.start++)
    self->mentions[grammar->variables.at[left.start].symbol].is_bound = TRUE;
}

/* The parameters that a name has from its action. */
static NornRange
find_declared (const NornChecker *self, const NornStoryText *text)
{
  return text->role == NORN_NAME_OF_ACTION
             ? self->build->program->questbook.actions.at[text->of].parameters
             : (NornRange){ 0 };
}

static void
mark_bound (NornChecker *self, NornSymbol name)
{
  if (norn_grammar_find (&self->grammar->by_name, name) != NORN_NONE)
    self->mentions[norn_grammar_find (&self->grammar->by_name, name)].is_bound = TRUE;
}

static void
find_mentions (NornChecker *self)
{
  const NornGrammar *grammar = self->grammar;
  const NornProgram *program = self->build->program;

  for (guint32 i = 0; i < grammar->texts.count; i++)
    {
      const NornStoryText *text = &grammar->texts.at[i];

      for (NornRange left = text->rules; left.start < left.end; left.start++)
        self->text_of[left.start] = norn_checker_covers (self, i) ? i : NORN_NONE;
      if (!norn_checker_covers (self, i))
        continue;
      for (NornRange left = text->rules; left.start < left.end; left.start++)
        find_mentions_in_rule (self, left.start);
      for (NornRange left = text->parameters; left.start < left.end; left.start++)
        self->mentions[grammar->parameters.at[left.start]].is_bound = TRUE;
      for (NornRange left = find_declared (self, text); left.start < left.end; left.start++)
        mark_bound (self, program->questbook.parameters.at[left.start].name);
    }
  for (guint32 i = 0; i < program->variables.count; i++)
    mark_bound (self, program->variables.at[i] >> 2);
}

static gboolean
is_defined (const NornChecker *self, guint32 symbol)
{
  return norn_checker_find_text (self, symbol) != NORN_NONE
         || self->grammar->symbols.at[symbol].tag != NORN_NONE;
}

/* The uses of the symbol that a rule belongs to, or NULL. */
static const GArray *
find_callers (const NornChecker *self, guint32 rule)
{
  guint32 symbol = norn_checker_text_of (self, rule)->symbol;

  return symbol != NORN_NONE ? self->mentions[symbol].uses : NULL;
}

/* ---- Symbols that nothing gives ---- */

static void
report_unknown (NornChecker *self, guint32 symbol)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  const NornCatalog *catalog = &self->build->program->catalog;
  const char *name = norn_story_symbol_name (self->build, symbol);
  const GArray *uses = self->mentions[symbol].uses;
  g_autofree char *repair = NULL;
  gboolean has_budget = TRUE;
  NornNearest nearest;

  norn_nearest_init (&nearest, name, &diagnostics->suggestion_budget);
  for (guint32 i = 0; has_budget && i < self->grammar->symbols.count; i++)
    if (is_defined (self, i) || norn_checker_is_given (self, i))
      has_budget = norn_nearest_offer (&nearest, norn_story_symbol_name (self->build, i));
  for (NornTerm term = 0; has_budget && term < catalog->terms.count; term++)
    if (norn_catalog_is_tag (catalog, term))
      has_budget = norn_nearest_offer (&nearest, norn_build_name (self->build, term));
  repair = norn_nearest_repair (
      &nearest, _ ("Add it to \"grammar\", or name a tag, a variable or one of the cast. For the "
                   "sign # itself, write \\\\#."));
  for (guint i = 0; i < uses->len; i++)
    {
      NornSpan span = self->grammar->nodes.at[g_array_index (uses, NornSymbolUse, i).node].span;

      norn_report (diagnostics, norn_story_severity (self->language), span, repair,
                   _ ("There is no symbol named “%s”"), name);
      if (nearest.best != NULL)
        norn_diagnostics_offer_fix (diagnostics, span, nearest.best);
    }
}

static NornSpan
find_variable (const NornSyntax *phrases, guint32 node, guint32 slot)
{
  NornSpan span = { 0 };

  if (phrases->nodes.at[node].kind == NORN_NODE_VARIABLE && phrases->nodes.at[node].slot == slot)
    return phrases->nodes.at[node].span;
  norn_for_children (child, phrases, node)
    if (span.line == 0)
      span = find_variable (phrases, child, slot);
  return span;
}

static void
report_unbound (NornChecker *self, const NornStoryCondition *condition,
                const NornStoryVariable *variable)
{
  const NornSyntax *phrases = &self->build->program->phrases;
  const char *name = norn_story_symbol_name (self->build, variable->symbol);
  g_autofree char *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, name, &self->build->diagnostics.suggestion_budget);
  for (guint32 i = 0; i < self->grammar->symbols.count; i++)
    if (self->mentions[i].is_bound
        && !norn_nearest_offer (&nearest, norn_story_symbol_name (self->build, i)))
      break;
  repair = self->grammar->symbols.at[variable->symbol].tag != NORN_NONE
               ? g_strdup_printf (_ ("In a clause it is a fact, as in “%s(n) & n > 0”."), name)
               : norn_nearest_repair (&nearest, _ ("Match it in a fact. If it is a name, begin it "
                                                   "with a capital."));
  norn_report (
      &self->build->diagnostics, norn_story_severity (self->language),
      find_variable (phrases, phrases->statements.at[condition->phrase].body, variable->slot),
      repair, _ ("No cast or condition gives the variable “%s” a value"), name);
}

static void
check_conditions (NornChecker *self)
{
  const NornGrammar *grammar = self->grammar;

  for (guint32 rule = 0; rule < grammar->rules.count; rule++)
    {
      NornStoryCondition condition = find_condition (self, rule);

      for (guint32 i = condition.variables.start;
           self->text_of[rule] != NORN_NONE && i < condition.variables.end; i++)
        if (grammar->variables.at[i].is_needed
            && !norn_checker_is_given (self, grammar->variables.at[i].symbol))
          report_unbound (self, &condition, &grammar->variables.at[i]);
    }
}

/* ---- Symbols that are given, but not where they are told ---- */

static void
mark_pushers (NornChecker *self, guint32 symbol)
{
  g_autoptr (GPtrArray) agenda = g_ptr_array_new ();

  g_ptr_array_add (agenda, self->mentions[symbol].pushes);
  while (agenda->len > 0)
    {
      const GArray *uses = g_ptr_array_remove_index (agenda, agenda->len - 1);

      for (guint i = 0; i < norn_count_uses (uses); i++)
        {
          guint32 rule = g_array_index (uses, NornSymbolUse, i).rule;

          if (self->text_pushes[self->text_of[rule]] != symbol + 1)
            g_ptr_array_add (agenda, (gpointer) find_callers (self, rule));
          self->rule_pushes[rule] = self->text_pushes[self->text_of[rule]] = symbol + 1;
        }
    }
}

/* A condition that needs a variable may be there to keep its rule to the events that cast it. */
static gboolean
may_give (const NornChecker *self, guint32 rule, guint32 symbol)
{
  const NornGrammar *grammar = self->grammar;
  NornStoryCondition condition = find_condition (self, rule);

  for (guint32 i = condition.variables.start; i < condition.bound.end; i++)
    if (grammar->variables.at[i].symbol == symbol || grammar->variables.at[i].is_needed)
      return TRUE;
  return self->rule_pushes[rule] == symbol + 1;
}

/* An outcome is told after its event, whose pushes it keeps. */
static gboolean
is_given_to (const NornChecker *self, const NornStoryText *text, guint32 symbol)
{
  const NornProgram *program = self->build->program;
  guint32 first =
      norn_grammar_text (self->grammar, self->language, NORN_TEXT_OF_EVENT, text->event);
  NornSymbol name = self->grammar->symbols.at[symbol].name;
  NornRange cast = { 0 };

  if (text->outcome != NORN_NONE)
    cast = program->outcomes.at[text->outcome].variables;
  else if (text->event != NORN_NONE)
    cast = program->events.at[text->event].variables;
  else if (text->ruleset != NORN_NONE)
    cast = program->rulesets.at[text->ruleset].variables;
  for (; cast.start < cast.end; cast.start++)
    if (program->variables.at[cast.start] == norn_name (name))
      return TRUE;
  for (NornRange left = text->parameters; left.start < left.end; left.start++)
    if (self->grammar->parameters.at[left.start] == symbol)
      return TRUE;
  for (NornRange left = find_declared (self, text); left.start < left.end; left.start++)
    if (program->questbook.parameters.at[left.start].name == name)
      return TRUE;
  return text->outcome != NORN_NONE && first != NORN_NONE && self->text_pushes[first] == symbol + 1;
}

/* Whether the text is where telling starts, and the symbol has no value there. The name of a
 * constant sees whatever leads to it. */
static gboolean
report_if_lacking (NornChecker *self, const NornStoryText *text, const NornStoryNode *use)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  NornSeverity severity = norn_story_severity (self->language);
  const char *name = norn_story_symbol_name (self->build, use->symbol);
  /* The sources' own use is sound, so the translation that leads to it is to blame. */
  NornSpan span = text->language > 0 && use->span.file != text->span.file
                      ? norn_story_locate_key (self->build, text)
                      : use->span;

  if ((text->role == NORN_TEXT_OF_SYMBOL && text->ruleset == NORN_NONE)
      || text->role == NORN_NAME_OF_CONSTANT || is_given_to (self, text, use->symbol))
    return FALSE;
  if (text->role == NORN_TEXT_OF_SYMBOL)
    norn_report (
        diagnostics, severity, span,
        _ ("Bind it in a \"when\", push it on the way, or give it a rule in the grammar to "
           "fall back on."),
        text->ruleset == NORN_MAIN
            ? _ ("The symbol “%s” has no value in “origin”, which has no cast")
            : _ ("The symbol “%s” has no value in “origin”, which has only its binding"),
        name);
  else if (text->role < NORN_NAME_OF_CONSTANT)
    norn_report (
        diagnostics, severity, span,
        _ ("Bind it in that event’s \"when\" or \"roll\", push it on the way, or give it a "
           "rule in the grammar to fall back on."),
        _ ("The symbol “%s” has no value when the event “%s” is told"), name,
        norn_program_event_name (self->build->program, text->event));
  else
    norn_report (
        diagnostics, severity, span,
        _ ("Use one of its parameters, or name them in the key, as in \"At(who, place)\"."),
        _ ("The symbol “%s” has no value in the name of “%s”"), name,
        norn_build_text (self->build, text->key));
  return TRUE;
}

/* Follows a use up through all that lead to it without giving its symbol. */
static void
check_use (NornChecker *self, NornSymbolUse use)
{
  const NornStoryNode *node = &self->grammar->nodes.at[use.node];
  g_autoptr (GArray) agenda = g_array_new (FALSE, FALSE, sizeof use);

  g_array_append_val (agenda, use);
  for (guint i = 0; i < agenda->len; i++)
    {
      guint32 rule = g_array_index (agenda, NornSymbolUse, i).rule;
      const GArray *callers = find_callers (self, rule);

      if (self->text_needs[self->text_of[rule]] == node->symbol + 1
          || may_give (self, rule, node->symbol))
        continue;
      self->text_needs[self->text_of[rule]] = node->symbol + 1;
      if (report_if_lacking (self, norn_checker_text_of (self, rule), node))
        return;
      if (callers != NULL)
        g_array_append_vals (agenda, callers->data, callers->len);
    }
}

static void
check_symbol (NornChecker *self, guint32 symbol)
{
  const GArray *uses = self->mentions[symbol].uses;

  if (uses == NULL || is_defined (self, symbol))
    return;
  if (!norn_checker_is_given (self, symbol))
    {
      report_unknown (self, symbol);
      return;
    }
  mark_pushers (self, symbol);
  for (guint i = 0; i < uses->len; i++)
    check_use (self, g_array_index (uses, NornSymbolUse, i));
}

void
norn_story_check (NornBuild *build, guint32 language, const gboolean *is_told)
{
  const NornGrammar *grammar = &build->program->grammar;
  g_autofree NornMentions *mentions = g_new0 (NornMentions, grammar->symbols.count);
  g_autofree guint32 *owners = g_new0 (guint32, grammar->rules.count);
  g_autofree guint32 *rule_pushes = g_new0 (guint32, grammar->rules.count);
  g_autofree guint32 *text_pushes = g_new0 (guint32, grammar->texts.count);
  g_autofree guint32 *text_needs = g_new0 (guint32, grammar->texts.count);
  NornChecker self = { build,  grammar,     language,    is_told,   mentions,
                       owners, rule_pushes, text_pushes, text_needs };

  find_mentions (&self);
  for (guint32 symbol = 0; symbol < grammar->symbols.count; symbol++)
    check_symbol (&self, symbol);
  check_conditions (&self);
  norn_check_forms (&self);
  norn_check_endings (&self);
  for (guint32 symbol = 0; symbol < grammar->symbols.count; symbol++)
    {
      g_clear_pointer (&mentions[symbol].uses, g_array_unref);
      g_clear_pointer (&mentions[symbol].pushes, g_array_unref);
    }
}
