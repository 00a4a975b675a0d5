/* Finds the symbols that are sure to go wrong. Pushes and conditions make that depend on the way by
 * which a symbol is reached, so where any way could work, the teller is left to find out. */
#include <glib/gi18n-lib.h>

#include "compiler/nearest.h"
#include "compiler/story/writing.h"

#define MAX_NAMED_LINKS 8

typedef struct
{
  guint32 rule, node;
} Use;

typedef struct
{
  GArray *uses;      /* of Use, or NULL */
  GArray *pushes;    /* likewise */
  gboolean is_bound; /* by some cast or condition */
} Mentions;

typedef struct
{
  NornBuild *build;
  const NornGrammar *grammar;
  Mentions *mentions; /* by symbol */
  guint32 *text_of;   /* by rule */
  /* The last symbol, plus one, that each was found to push or to need. */
  guint32 *rule_pushes, *text_pushes, *text_needs;
} Checker;

static const NornStoryText *
text_of (const Checker *self, guint32 rule)
{
  return &self->grammar->texts.at[self->text_of[rule]];
}

static guint
count_uses (const GArray *uses)
{
  return uses != NULL ? uses->len : 0;
}

static void
add_use (GArray **uses, Use use)
{
  if (*uses == NULL)
    *uses = g_array_new (FALSE, FALSE, sizeof use);
  g_array_append_val (*uses, use);
}

static void
find_mentions (Checker *self)
{
  const NornGrammar *grammar = self->grammar;
  const NornIndices *cast = &self->build->program->variables;

  for (guint32 text = 0; text < grammar->texts.count; text++)
    for (NornRange left = grammar->texts.at[text].rules; left.start < left.end; left.start++)
      self->text_of[left.start] = text;
  for (guint32 rule = 0; rule < grammar->rules.count; rule++)
    for (NornRange left = grammar->rules.at[rule].nodes; left.start < left.end; left.start++)
      {
        const NornStoryNode *node = &grammar->nodes.at[left.start];

        if (node->kind == NORN_STORY_SYMBOL)
          add_use (&self->mentions[node->symbol].uses, (Use){ rule, left.start });
        if (node->kind == NORN_STORY_PUSH)
          add_use (&self->mentions[node->symbol].pushes, (Use){ rule, left.start });
      }
  for (guint32 i = 0; i < grammar->conditions.count; i++)
    for (NornRange left = grammar->conditions.at[i].bound; left.start < left.end; left.start++)
      self->mentions[grammar->variables.at[left.start].symbol].is_bound = TRUE;
  for (guint32 i = 0; i < cast->count; i++)
    if (norn_grammar_find (&grammar->by_name, cast->at[i] >> 2) != NORN_NONE)
      self->mentions[norn_grammar_find (&grammar->by_name, cast->at[i] >> 2)].is_bound = TRUE;
}

static gboolean
is_given (const Checker *self, guint32 symbol)
{
  return self->mentions[symbol].is_bound || self->mentions[symbol].pushes != NULL;
}

static gboolean
is_defined (const Checker *self, guint32 symbol)
{
  return self->grammar->symbols.at[symbol].text != NORN_NONE
         || self->grammar->symbols.at[symbol].tag != NORN_NONE;
}

/* The uses of the symbol that a rule belongs to, or NULL. */
static const GArray *
find_callers (const Checker *self, guint32 rule)
{
  guint32 symbol = text_of (self, rule)->symbol;

  return symbol != NORN_NONE ? self->mentions[symbol].uses : NULL;
}

/* ---- Symbols that nothing gives ---- */

static void
report_unknown (Checker *self, guint32 symbol)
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
    if (is_defined (self, i) || is_given (self, i))
      has_budget = norn_nearest_offer (&nearest, norn_story_symbol_name (self->build, i));
  for (NornTerm term = 0; has_budget && term < catalog->terms.count; term++)
    if (norn_catalog_is_tag (catalog, term))
      has_budget = norn_nearest_offer (&nearest, norn_build_name (self->build, term));
  repair = norn_nearest_repair (
      &nearest, _ ("Add it to \"grammar\", or name a tag, a variable or one of the cast. For the "
                   "sign # itself, write \\\\#."));
  for (guint i = 0; i < uses->len; i++)
    {
      NornSpan span = self->grammar->nodes.at[g_array_index (uses, Use, i).node].span;

      norn_error (diagnostics, span, repair, _ ("There is no symbol named “%s”"), name);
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
report_unbound (Checker *self, const NornStoryCondition *condition,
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
  norn_error (
      &self->build->diagnostics,
      find_variable (phrases, phrases->statements.at[condition->phrase].body, variable->slot),
      repair, _ ("No cast or condition gives the variable “%s” a value"), name);
}

static void
check_conditions (Checker *self)
{
  const NornGrammar *grammar = self->grammar;

  for (guint32 i = 0; i < grammar->conditions.count; i++)
    for (NornRange left = grammar->conditions.at[i].variables; left.start < left.end; left.start++)
      {
        const NornStoryVariable *variable = &grammar->variables.at[left.start];

        if (variable->is_needed && !self->mentions[variable->symbol].is_bound)
          report_unbound (self, &grammar->conditions.at[i], variable);
      }
}

/* ---- Symbols that are given, but not where they are told ---- */

static void
mark_pushers (Checker *self, guint32 symbol)
{
  g_autoptr (GPtrArray) agenda = g_ptr_array_new ();

  g_ptr_array_add (agenda, self->mentions[symbol].pushes);
  while (agenda->len > 0)
    {
      const GArray *uses = g_ptr_array_remove_index (agenda, agenda->len - 1);

      for (guint i = 0; i < count_uses (uses); i++)
        {
          guint32 rule = g_array_index (uses, Use, i).rule;

          if (self->text_pushes[self->text_of[rule]] != symbol + 1)
            g_ptr_array_add (agenda, (gpointer) find_callers (self, rule));
          self->rule_pushes[rule] = self->text_pushes[self->text_of[rule]] = symbol + 1;
        }
    }
}

/* A condition that needs a variable may be there to keep its rule to the events that cast it. */
static gboolean
may_give (const Checker *self, guint32 rule, guint32 symbol)
{
  const NornGrammar *grammar = self->grammar;
  guint32 index = grammar->rules.at[rule].condition;
  NornStoryCondition condition =
      index != NORN_NONE ? grammar->conditions.at[index] : (NornStoryCondition){ 0 };

  for (guint32 i = condition.variables.start; i < condition.bound.end; i++)
    if (grammar->variables.at[i].symbol == symbol || grammar->variables.at[i].is_needed)
      return TRUE;
  return self->rule_pushes[rule] == symbol + 1;
}

/* An outcome is told after its event, whose pushes it keeps. */
static gboolean
is_given_to (const Checker *self, const NornStoryText *text, guint32 symbol)
{
  const NornProgram *program = self->build->program;
  guint32 first = norn_grammar_find (&self->grammar->by_event, text->event);
  NornRange cast = text->outcome != NORN_NONE ? program->outcomes.at[text->outcome].variables
                                              : program->events.at[text->event].variables;

  for (; cast.start < cast.end; cast.start++)
    if (program->variables.at[cast.start] == norn_name (self->grammar->symbols.at[symbol].name))
      return TRUE;
  return text->outcome != NORN_NONE && first != NORN_NONE && self->text_pushes[first] == symbol + 1;
}

/* Whether the text is where telling starts, and the symbol has no value there. */
static gboolean
report_if_lacking (Checker *self, const NornStoryText *text, const NornStoryNode *use)
{
  const char *name = norn_story_symbol_name (self->build, use->symbol);

  if (text->symbol == NORN_NONE && !is_given_to (self, text, use->symbol))
    norn_error (&self->build->diagnostics, use->span,
                _ ("Bind it in that event’s \"when\" or \"roll\", push it on the way, or give it a "
                   "rule in the grammar to fall back on."),
                _ ("The symbol “%s” has no value when the event “%s” is told"), name,
                norn_program_event_name (self->build->program, text->event));
  else if (text->symbol != NORN_NONE
           && g_str_equal (norn_story_symbol_name (self->build, text->symbol), NORN_ORIGIN))
    norn_error (&self->build->diagnostics, use->span,
                _ ("Bind it in a \"when\", push it on the way, or give it a rule in the grammar to "
                   "fall back on."),
                _ ("The symbol “%s” has no value in “origin”, which has no cast"), name);
  else
    return FALSE;
  return TRUE;
}

/* Follows a use up through all that lead to it without giving its symbol. */
static void
check_use (Checker *self, Use use)
{
  const NornStoryNode *node = &self->grammar->nodes.at[use.node];
  g_autoptr (GArray) agenda = g_array_new (FALSE, FALSE, sizeof use);

  g_array_append_val (agenda, use);
  for (guint i = 0; i < agenda->len; i++)
    {
      guint32 rule = g_array_index (agenda, Use, i).rule;
      const GArray *callers = find_callers (self, rule);

      if (self->text_needs[self->text_of[rule]] == node->symbol + 1
          || may_give (self, rule, node->symbol))
        continue;
      self->text_needs[self->text_of[rule]] = node->symbol + 1;
      if (report_if_lacking (self, text_of (self, rule), node))
        return;
      if (callers != NULL)
        g_array_append_vals (agenda, callers->data, callers->len);
    }
}

static void
check_symbol (Checker *self, guint32 symbol)
{
  const GArray *uses = self->mentions[symbol].uses;

  if (uses == NULL || is_defined (self, symbol))
    return;
  if (!is_given (self, symbol))
    {
      report_unknown (self, symbol);
      return;
    }
  mark_pushers (self, symbol);
  for (guint i = 0; i < uses->len; i++)
    check_use (self, g_array_index (uses, Use, i));
}

/* ---- Symbols that never end ---- */

/* The text that a node is sure to expand, or NORN_NONE. */
static guint32
find_expanded (const Checker *self, guint32 node)
{
  const NornStoryNode *at = &self->grammar->nodes.at[node];

  return at->kind == NORN_STORY_SYMBOL && !is_given (self, at->symbol)
             ? self->grammar->symbols.at[at->symbol].text
             : NORN_NONE;
}

static void
note_ending (GArray *ending, gboolean *ends, guint32 text)
{
  if (!ends[text])
    g_array_append_val (ending, text);
  ends[text] = TRUE;
}

/* A text can end if it has no plain rule, or all that one of its rules expands can. */
static gboolean *
find_endings (const Checker *self)
{
  const NornGrammar *grammar = self->grammar;
  gboolean *ends = g_new0 (gboolean, grammar->texts.count);
  g_autofree guint *waits = g_new0 (guint, grammar->rules.count);
  g_autoptr (GArray) ending = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 rule = 0; rule < grammar->rules.count; rule++)
    {
      for (NornRange left = grammar->rules.at[rule].nodes; left.start < left.end; left.start++)
        waits[rule] += find_expanded (self, left.start) != NORN_NONE;
      if (waits[rule] == 0)
        note_ending (ending, ends, self->text_of[rule]);
    }
  for (guint32 text = 0; text < grammar->texts.count; text++)
    if (grammar->texts.at[text].first_plain == grammar->texts.at[text].rules.end)
      note_ending (ending, ends, text);
  for (guint i = 0; i < ending->len; i++)
    {
      guint32 symbol = grammar->texts.at[g_array_index (ending, guint32, i)].symbol;
      const GArray *uses =
          symbol != NORN_NONE && !is_given (self, symbol) ? self->mentions[symbol].uses : NULL;

      for (guint j = 0; j < count_uses (uses); j++)
        if (--waits[g_array_index (uses, Use, j).rule] == 0)
          note_ending (ending, ends, self->text_of[g_array_index (uses, Use, j).rule]);
    }
  return ends;
}

/* In the last rule of a text that never ends, the first node that does not either. */
static guint32
find_endless_node (const Checker *self, const gboolean *ends, guint32 text)
{
  const NornGrammar *grammar = self->grammar;
  guint32 node = grammar->rules.at[grammar->texts.at[text].rules.end - 1].nodes.start;

  while (find_expanded (self, node) == NORN_NONE || ends[find_expanded (self, node)])
    node++;
  return node;
}

static void
report_cycle (Checker *self, const gboolean *ends, guint32 first)
{
  const NornGrammar *grammar = self->grammar;
  const char *name = norn_story_symbol_name (self->build, grammar->texts.at[first].symbol);
  g_autoptr (GString) cycle = g_string_new (name);
  guint32 text = first;
  guint links = 0;

  do
    {
      text = find_expanded (self, find_endless_node (self, ends, text));
      if (++links <= MAX_NAMED_LINKS || text == first)
        g_string_append_printf (
            cycle, " → %s",
            links == MAX_NAMED_LINKS && text != first
                ? "…"
                : norn_story_symbol_name (self->build, grammar->texts.at[text].symbol));
    }
  while (text != first);
  norn_error (&self->build->diagnostics,
              grammar->nodes.at[find_endless_node (self, ends, first)].span,
              _ ("Give it an alternative that does not lead back to it."),
              _ ("The symbol “%s” never ends: %s"), name, cycle->str);
}

/* Only the cycles are reported, not all that lead into them. */
static void
check_endings (Checker *self)
{
  g_autofree gboolean *ends = find_endings (self);
  g_autofree guint32 *walk = g_new0 (guint32, self->grammar->texts.count);

  for (guint32 start = 0; start < self->grammar->texts.count; start++)
    {
      guint32 text = start;

      if (ends[start] || walk[start] != 0)
        continue;
      for (; walk[text] == 0; text = find_expanded (self, find_endless_node (self, ends, text)))
        walk[text] = start + 1;
      if (walk[text] == start + 1)
        report_cycle (self, ends, text);
    }
}

void
norn_story_check (NornBuild *build)
{
  const NornGrammar *grammar = &build->program->grammar;
  g_autofree Mentions *mentions = g_new0 (Mentions, grammar->symbols.count);
  g_autofree guint32 *owners = g_new0 (guint32, grammar->rules.count);
  g_autofree guint32 *rule_pushes = g_new0 (guint32, grammar->rules.count);
  g_autofree guint32 *text_pushes = g_new0 (guint32, grammar->texts.count);
  g_autofree guint32 *text_needs = g_new0 (guint32, grammar->texts.count);
  Checker self = { build, grammar, mentions, owners, rule_pushes, text_pushes, text_needs };

  find_mentions (&self);
  for (guint32 symbol = 0; symbol < grammar->symbols.count; symbol++)
    check_symbol (&self, symbol);
  check_conditions (&self);
  check_endings (&self);
  for (guint32 symbol = 0; symbol < grammar->symbols.count; symbol++)
    {
      g_clear_pointer (&mentions[symbol].uses, g_array_unref);
      g_clear_pointer (&mentions[symbol].pushes, g_array_unref);
    }
}
