#include "analysis/forecast/coverage.h"

#include "compiler/build.h"
#include "runtime/rules/ask.h"
#include "runtime/story/teller.h"

struct NornCoverage
{
  const NornProgram *program;
  bool *has_matched; /* by statement */
  bool *is_told;     /* by the grammar's rule */

  NornWorld *world;
  NornTeller *teller;
  GArray *unmatched; /* statements */
};

static guint32
find_head (const NornProgram *program, guint32 statement)
{
  const NornRulebook *book = &program->rulebook;
  const NornStatement *rule = &book->syntax.statements.at[statement];
  guint32 relation =
      rule->kind == NORN_STATEMENT_RULE || rule->kind == NORN_STATEMENT_OVERRIDE
          ? norn_relations_find (&book->relations, book->syntax.nodes.at[rule->head].value)
          : NORN_NONE;

  return relation != NORN_NONE && !book->relations.all.at[relation].is_hidden ? relation
                                                                              : NORN_NONE;
}

NornCoverage *
norn_coverage_new (const NornProgram *program)
{
  NornCoverage *self = g_new (NornCoverage, 1);

  *self = (NornCoverage){ program, g_new0 (bool, program->rulebook.syntax.statements.count),
                          g_new0 (bool, program->grammar.rules.count),
                          .unmatched = g_array_new (FALSE, FALSE, sizeof (guint32)) };
  return self;
}

void
norn_coverage_free (NornCoverage *self)
{
  norn_teller_free (self->teller);
  g_array_unref (self->unmatched);
  g_free (self->has_matched);
  g_free (self->is_told);
  g_free (self);
}

NornCoverage *
norn_coverage_copy (const NornCoverage *self)
{
  NornCoverage *copy = norn_coverage_new (self->program);

  norn_coverage_merge (copy, self);
  return copy;
}

void
norn_coverage_merge (NornCoverage *self, const NornCoverage *other)
{
  for (guint32 i = 0; i < self->program->rulebook.syntax.statements.count; i++)
    self->has_matched[i] |= other->has_matched[i];
  for (guint32 i = 0; i < self->program->grammar.rules.count; i++)
    self->is_told[i] |= other->is_told[i];
}

static void
on_quiet (void *data)
{
  norn_coverage_read_rules (data);
}

void
norn_coverage_watch (NornCoverage *self, NornWorld *world)
{
  norn_teller_free (self->teller);
  norn_need_memory (norn_teller_new (world, &self->teller) == NORN_OK);
  self->teller->is_told = self->is_told;
  self->world = world;
  world->steering.on_quiet = on_quiet;
  world->steering.listener = self;
  g_array_set_size (self->unmatched, 0);
  for (guint32 i = 0; i < self->program->rulebook.syntax.statements.count; i++)
    if (!self->has_matched[i] && find_head (self->program, i) != NORN_NONE)
      g_array_append_val (self->unmatched, i);
}

static bool
has_match (const NornCoverage *self, guint32 statement)
{
  NornRules *rules = &self->world->rules;
  const NornSyntax *syntax = &self->program->rulebook.syntax;
  const NornStatement *rule = &syntax->statements.at[statement];
  bool holds = false;

  /* A match would have left a fact. */
  if (rule->kind == NORN_STATEMENT_RULE
      && norn_rules_table (rules,
                           rules->net->layers.at[find_head (self->program, statement)].stated)
                 ->holding
             == 0)
    return false;
  return norn_ask_claim (rules, syntax, rule, &(gint64){ NORN_UNLIMITED }, &holds) == NORN_OK
         && holds;
}

void
norn_coverage_read_rules (NornCoverage *self)
{
  for (guint i = self->unmatched->len; i-- > 0;)
    {
      guint32 statement = g_array_index (self->unmatched, guint32, i);

      self->has_matched[statement] = has_match (self, statement);
      if (self->has_matched[statement])
        g_array_remove_index_fast (self->unmatched, i);
    }
}

/* A text with a fault has still been reached. */
void
norn_coverage_read_texts (NornCoverage *self)
{
  NornProse prose;

  if (self->program->grammar.rules.count > 0)
    norn_need_memory (norn_teller_tell (self->teller, 0, NORN_UNLIMITED, &prose) != NORN_NO_MEMORY);
}

/* By text: whether a step could tell it. Names, and what only describes the present, are not. */
static bool *
find_tellable (const NornGrammar *grammar)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint32));
  bool *is_tellable = g_new0 (bool, grammar->texts.count);

  for (guint32 i = 0; i < grammar->texts.count; i++)
    if (grammar->texts.at[i].language == 0
        && (grammar->texts.at[i].role == NORN_TEXT_OF_EVENT
            || grammar->texts.at[i].role == NORN_TEXT_OF_OUTCOME))
      g_array_append_val (pending, i);
  for (guint next = 0; next < pending->len; next++)
    {
      guint32 text = g_array_index (pending, guint32, next);

      if (text == NORN_NONE || is_tellable[text])
        continue;
      is_tellable[text] = true;
      for (NornRange own = grammar->texts.at[text].rules; own.start < own.end; own.start++)
        for (NornRange at = grammar->rules.at[own.start].nodes; at.start < at.end; at.start++)
          if (grammar->nodes.at[at.start].kind == NORN_STORY_SYMBOL)
            {
              guint32 next_text = norn_grammar_text (grammar, 0, NORN_TEXT_OF_SYMBOL,
                                                     grammar->nodes.at[at.start].symbol);

              g_array_append_val (pending, next_text);
            }
    }
  return is_tellable;
}

static const char *
name_text (const NornProgram *program, const NornStoryText *text)
{
  return text->role == NORN_TEXT_OF_SYMBOL
             ? norn_catalog_text (&program->catalog, program->grammar.symbols.at[text->symbol].name)
             : norn_program_event_name (program, text->event);
}

static void
report (NornForecast *forecast, bool is_used, NornUnused unused)
{
  forecast->usable[unused.kind]++;
  if (!is_used)
    g_array_append_val (forecast->unused, unused);
}

void
norn_coverage_report (const NornCoverage *self, NornForecast *forecast)
{
  const NornRulebook *book = &self->program->rulebook;
  const NornGrammar *grammar = &self->program->grammar;
  g_autofree bool *is_tellable = find_tellable (grammar);

  for (guint32 i = 0; i < book->syntax.statements.count; i++)
    {
      guint32 relation = find_head (self->program, i);

      if (relation != NORN_NONE)
        report (forecast, self->has_matched[i],
                (NornUnused){ NORN_UNUSED_RULE,
                              norn_name_text (&book->values, book->relations.all.at[relation].name),
                              book->syntax.statements.at[i].span });
    }
  for (guint32 i = 0; i < grammar->texts.count; i++)
    for (NornRange own = grammar->texts.at[i].rules; is_tellable[i] && own.start < own.end;
         own.start++)
      report (forecast, self->is_told[own.start],
              (NornUnused){ NORN_UNUSED_TEXT, name_text (self->program, &grammar->texts.at[i]),
                            grammar->rules.at[own.start].span });
}
