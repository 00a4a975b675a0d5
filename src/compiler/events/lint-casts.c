/* Warnings about what a cast begins with: the binding, and open parameters. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/clause.h"
#include "compiler/events/lint.h"
#include "compiler/events/scope.h"
#include "compiler/nearest.h"

static gboolean
may_match (const NornCensus *census, guint32 node)
{
  const NornProgram *program = census->build->program;
  const NornNode *at = &program->phrases.nodes.at[node];
  gboolean needs_all = at->op == NORN_OP_ALL;

  if (at->kind == NORN_NODE_PATTERN)
    {
      guint32 relation = norn_relations_find (&program->rulebook.relations, at->value);

      return relation == NORN_NONE
             || (census->entries[relation].givers != 0
                 && census->entries[relation].longest
                        >= norn_node_count_children (&program->phrases, node));
    }
  if (at->kind != NORN_NODE_CALL || (!needs_all && at->op != NORN_OP_ANY && at->op != NORN_OP_ONE))
    return TRUE;
  norn_for_children (child, &program->phrases, node)
    if (may_match (census, child) != needs_all)
      return !needs_all;
  return needs_all;
}

static void
check_each (const NornCensus *census, const NornRuleset *ruleset)
{
  NornBuild *build = census->build;
  guint32 phrase = g_array_index (build->watches, NornTestedClause, ruleset->clause).phrase;

  if (!may_match (census, build->program->phrases.statements.at[phrase].body))
    norn_warning (&build->diagnostics, ruleset->span,
                  _ ("State a fact for each storyline in a rule file, such as “colony(Tau).”"),
                  _ ("Nothing can match this “each”, so no storyline of “%s” ever begins"),
                  norn_build_text (build, ruleset->name));
}

/* These add a bit for each of the cast that is used. */
static void
note_tree (const NornSyntax *syntax, guint32 node, guint64 *used)
{
  const NornNode *at = &syntax->nodes.at[node];

  if (at->kind == NORN_NODE_VARIABLE && at->slot < NORN_MAX_FIELDS)
    *used |= G_GUINT64_CONSTANT (1) << at->slot;
  norn_for_children (child, syntax, node)
    note_tree (syntax, child, used);
}

static void
note_phrase (const NornProgram *program, guint32 phrase, guint64 *used)
{
  const NornStatement *at = phrase != NORN_NONE ? &program->phrases.statements.at[phrase] : NULL;

  if (at != NULL)
    note_tree (&program->phrases, at->body != NORN_NONE ? at->body : at->head, used);
}

static void
note_doings (const NornProgram *program, NornRange doings, guint64 *used)
{
  for (; doings.start < doings.end; doings.start++)
    note_phrase (program, program->doings.at[doings.start].phrase, used);
}

static guint64
find_used (const NornProgram *program, const NornEvent *event)
{
  guint64 used = 0;

  note_phrase (program, event->open_when, &used);
  for (guint32 i = event->rolls.start; i < event->rolls.end; i++)
    note_phrase (program, program->rolls.at[i], &used);
  note_doings (program, event->doings, &used);
  for (guint32 i = event->outcomes.start; i < event->outcomes.end; i++)
    {
      note_phrase (program, program->outcomes.at[i].when, &used);
      note_doings (program, program->outcomes.at[i].doings, &used);
    }
  return used;
}

/* Among the binding and what `when` binds, but for other parameters. NULL if none is near. */
static const char *
find_near_bound (const NornBuild *build, const NornEvent *event, const char *name)
{
  const NornProgram *program = build->program;
  guint count = norn_range_length (event->variables) - norn_range_length (event->rolls);
  NornNearest nearest;

  norn_nearest_init (&nearest, name, NULL);
  for (guint32 place = 0; place < count; place++)
    if (norn_find_name (program->params.at + event->params.start, norn_range_length (event->params),
                        place)
        == NORN_NONE)
      norn_nearest_offer (
          &nearest,
          norn_build_text (build, program->variables.at[event->variables.start + place] >> 2));
  return nearest.best;
}

/* Any text may be told with the cast, so a symbol of its name counts as a use. A name of a few
 * letters is near too many others to tell. */
static void
check_open_param (NornBuild *build, const NornEvent *event, guint32 param, guint64 used)
{
  const NornProgram *program = build->program;
  guint32 place = program->params.at[param];
  NornSymbol symbol = program->variables.at[event->variables.start + place] >> 2;
  NornSpan span = g_array_index (build->param_spans, NornSpan, param);
  const char *name = norn_build_text (build, symbol), *near = find_near_bound (build, event, name);
  g_autofree char *repair = norn_nearest_repair (
      &(NornNearest){ .best = near }, _ ("Use it in “when”, “do” or the text, or remove it."));

  if (!(used >> place & 1) && norn_grammar_find (&program->grammar.by_name, symbol) == NORN_NONE)
    norn_warning (&build->diagnostics, span, repair,
                  _ ("The player must type “%s”, but nothing uses it"), name);
  else if (near != NULL && g_utf8_strlen (name, -1) > 3 && strpbrk (name, "0123456789") == NULL)
    norn_warning (&build->diagnostics, span, repair,
                  _ ("The player must type “%s”, since “when” does not bind it"), name);
}

static void
check_params (NornBuild *build, const NornEvent *event)
{
  const NornProgram *program = build->program;
  guint binding = norn_binding_length (program, event->ruleset);
  guint64 used = event->open_params > 0 ? find_used (program, event) : 0;

  for (guint32 i = event->params.start; i < event->params.end; i++)
    if (program->params.at[i] >= binding && program->params.at[i] < binding + event->open_params)
      check_open_param (build, event, i, used);
}

void
norn_warn_of_casts (const NornCensus *census)
{
  const NornProgram *program = census->build->program;

  for (guint32 i = 1; i < program->rulesets.count; i++)
    check_each (census, &program->rulesets.at[i]);
  for (guint32 i = 0; i < program->events.count; i++)
    check_params (census->build, &program->events.at[i]);
}
