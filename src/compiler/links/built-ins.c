#include "compiler/links/built-ins.h"

#include <glib/gi18n-lib.h>

#include "compiler/events/clause.h"
#include "compiler/events/scope.h"
#include "compiler/names.h"
#include "compiler/nearest.h"

guint
norn_count_built_in_names (const NornLexicon *lexicon, const NornNode *node)
{
  if (node->kind != NORN_NODE_PATTERN)
    return 0;
  return node->value == lexicon->quest_status ? 2 : node->value == lexicon->happened;
}

static void
warn_of_unknown (const NornLexicon *lexicon, const NornNode *field, const NornNearest *nearest,
                 const char *fallback, const char *message)
{
  NornBuild *build = lexicon->build;
  g_autofree char *repair = norn_nearest_repair (nearest, fallback);

  norn_warning (&build->diagnostics, field->span, repair, message,
                norn_build_text (build, field->value >> 2));
}

static void
link_status (const NornLexicon *lexicon, NornNode *field)
{
  static const char *const statuses[] = { "Inactive", "Reachable", "Done", "Unreachable",
                                          "Unknown" };
  const char *text = norn_build_text (lexicon->build, field->value >> 2);
  g_autofree char *key = norn_name_key (text);
  NornNearest nearest;

  norn_nearest_init (&nearest, text, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (statuses); i++)
    {
      if (g_ascii_strcasecmp (key, statuses[i]) == 0)
        {
          field->value = norn_name (norn_build_symbol (lexicon->build, statuses[i]));
          return;
        }
      norn_nearest_offer (&nearest, statuses[i]);
    }
  warn_of_unknown (lexicon, field, &nearest,
                   _ ("A status is Inactive, Reachable, Done, Unreachable or Unknown."),
                   _ ("This never matches: there is no status “%s”"));
}

static void
warn_of_unnamed (const NornLexicon *lexicon, const NornNode *field, NornRole role)
{
  NornBuild *build = lexicon->build;
  const NornProgram *program = build->program;
  gboolean is_event = role == NORN_ROLE_EVENT;
  NornNearest nearest;

  norn_nearest_init (&nearest, norn_build_text (build, field->value >> 2),
                     &build->diagnostics.suggestion_budget);
  for (guint32 i = 0; i < (is_event ? program->events.count : program->questbook.quests.count); i++)
    {
      NornSymbol name =
          is_event ? program->events.at[i].name : program->questbook.quests.at[i].declared.name;

      if (!norn_nearest_offer (&nearest,
                               norn_build_text (build, norn_program_constant (program, name) >> 2)))
        break;
    }
  warn_of_unknown (lexicon, field, &nearest, _ ("Check its spelling."),
                   is_event ? _ ("This never matches: there is no event “%s”")
                            : _ ("This never matches: there is no quest “%s”"));
}

/* What follows an event's name: the time, and its storyline's binding. */
static void
check_occurrence (const NornLexicon *lexicon, const NornSyntax *syntax, guint32 pattern,
                  const NornEvent *event)
{
  NornBuild *build = lexicon->build;
  const NornNode *at = &syntax->nodes.at[pattern];
  guint fields = norn_pattern_count_fields (syntax, pattern);
  guint binding = norn_binding_length (build->program, event->ruleset);
  const NornNode *time = fields > 1 ? &syntax->nodes.at[syntax->nodes.at[at->first].next] : NULL;

  if (build->program->rulesets.count == 1 || time == NULL)
    return;
  if ((time->kind == NORN_NODE_VALUE && norn_is_name (time->value))
      || (time->kind == NORN_NODE_VARIABLE && syntax == &build->program->phrases
          && fields < 2 + binding
          && norn_find_name (norn_binding_names (build->program, event->ruleset), binding,
                             time->value)
                 != NORN_NONE))
    norn_warning (&build->diagnostics, time->span,
                  _ ("The binding comes after it, as in “happened(Famine, ?, c)”."),
                  _ ("“%s” stands where the time of the event does"),
                  norn_build_text (build, time->value >> 2));
  else if (fields > 2 && binding == 0)
    norn_warning (
        &build->diagnostics, at->span, _ ("Write only the event and its time."),
        _ ("This never matches: “%s” is an event of the main storyline, which has no binding"),
        norn_build_text (build, event->name));
}

/* Gives what it names, or NULL. */
static const NornName *
link_subject (NornLexicon *lexicon, NornNode *field, NornRole role)
{
  NornSymbol symbol = field->value >> 2;
  guint32 family = norn_lexicon_find (lexicon, symbol);
  const NornName *name = norn_lexicon_first (lexicon, family, role);

  if (name == NULL)
    warn_of_unnamed (lexicon, field, role);
  else if (norn_lexicon_is_clear (lexicon, family, role, symbol, field->span))
    field->value =
        norn_program_constant (lexicon->build->program, name->twin > 0 ? symbol : name->symbol);
  return name;
}

static void
link_patterns (NornLexicon *lexicon, NornSyntax *syntax)
{
  for (guint32 node = 0; node < syntax->nodes.count; node++)
    {
      guint names = norn_count_built_in_names (lexicon, &syntax->nodes.at[node]);
      guint32 child = syntax->nodes.at[node].first;

      for (guint i = 0; i < names && child != NORN_NONE; i++, child = syntax->nodes.at[child].next)
        {
          NornNode *field = &syntax->nodes.at[child];
          const NornName *event;

          if (field->kind != NORN_NODE_VALUE || !norn_is_name (field->value))
            continue;
          if (i > 0)
            link_status (lexicon, field);
          else if (names > 1)
            link_subject (lexicon, field, NORN_ROLE_QUEST);
          else if ((event = link_subject (lexicon, field, NORN_ROLE_EVENT)) != NULL
                   && event->twin == 0)
            check_occurrence (lexicon, syntax, node,
                              &lexicon->build->program->events.at[event->index]);
        }
    }
}

void
norn_link_built_ins (NornLexicon *lexicon)
{
  link_patterns (lexicon, &lexicon->build->program->rulebook.syntax);
  link_patterns (lexicon, &lexicon->build->program->phrases);
}
