/* Finds the one constant that stands for each label, object, event and quest. */
#include <glib/gi18n-lib.h>

#include "compiler/links/built-ins.h"
#include "compiler/links/links.h"
#include "compiler/links/uses.h"
#include "compiler/rules/lexer.h"

/* Whether a constant needs a closer look: it is new to a family, or that has twins. */
static gboolean
is_notable (NornLexicon *lexicon, NornValue value)
{
  guint32 family = norn_is_name (value) ? norn_lexicon_find (lexicon, value >> 2) : NORN_NONE;

  return family != NORN_NONE
         && (!norn_lexicon_has_role (lexicon, value >> 2, NORN_ROLE_CONSTANT)
             || norn_lexicon_has_twins (lexicon, family, NORN_ROLE_LABEL)
             || norn_lexicon_has_twins (lexicon, family, NORN_ROLE_OBJECT));
}

static void
note_constant (NornLexicon *lexicon, NornSymbol symbol, NornSpan span)
{
  guint32 family = norn_lexicon_find (lexicon, symbol);

  norn_lexicon_add (lexicon, NORN_ROLE_CONSTANT, symbol, 0, span);
  for (NornRole role = NORN_ROLE_LABEL; role <= NORN_ROLE_OBJECT; role++)
    if (!norn_lexicon_is_clear (lexicon, family, role, symbol, span))
      return;
}

static void
scan_fact (void *data, const NornUse *use)
{
  NornLexicon *lexicon = data;

  for (guint i = 0; i < use->count && use->node == NORN_NONE; i++)
    if (is_notable (lexicon, use->fields[i]))
      note_constant (lexicon, use->fields[i] >> 2, norn_use_locate_field (lexicon->build, use, i));
}

static void
scan_tree (NornLexicon *lexicon, const NornSyntax *syntax, guint32 node)
{
  const NornNode *at = &syntax->nodes.at[node];
  guint passed = norn_count_built_in_names (lexicon, at);

  if (at->kind == NORN_NODE_VALUE && is_notable (lexicon, at->value))
    note_constant (lexicon, at->value >> 2, at->span);
  norn_for_children (child, syntax, node)
    if (passed > 0)
      passed--;
    else
      scan_tree (lexicon, syntax, child);
}

static void
scan_statements (NornLexicon *lexicon, const NornSyntax *syntax)
{
  for (guint32 i = 0; i < syntax->statements.count; i++)
    {
      const NornStatement *statement = &syntax->statements.at[i];

      if (statement->head != NORN_NONE)
        scan_tree (lexicon, syntax, statement->head);
      if (statement->body != NORN_NONE)
        scan_tree (lexicon, syntax, statement->body);
    }
}

/* A `spelling` of NORN_NONE leaves the name as it is. */
static void
set_constant (const NornLexicon *lexicon, const NornName *name, NornSymbol spelling)
{
  NornSymbol constant = spelling != NORN_NONE ? spelling : name->symbol;

  if (!norn_is_bare_constant (norn_build_text (lexicon->build, constant)))
    {
      norn_values_quote (&lexicon->build->program->rulebook.values, norn_name (constant));
      spelling = constant == name->symbol ? NORN_NONE : spelling;
    }
  norn_lexicon_spelling (lexicon, name->symbol)->as_constant = spelling;
}

/* Gives the constant that a family's label and object share, or NORN_NONE. */
static NornSymbol
spell_members (const NornLexicon *lexicon, guint32 family)
{
  const NornName *label = norn_lexicon_first (lexicon, family, NORN_ROLE_LABEL);
  const NornName *object = norn_lexicon_first (lexicon, family, NORN_ROLE_OBJECT);
  NornSymbol spelling;

  if (!norn_lexicon_match (lexicon, family, FALSE, &spelling))
    return NORN_NONE;
  if (norn_lexicon_twin (lexicon, label) == NULL && norn_lexicon_twin (lexicon, object) == NULL)
    {
      if (spelling == NORN_NONE)
        spelling = norn_lexicon_spell (lexicon, family, label, FALSE);
      if (spelling == NORN_NONE)
        spelling = norn_lexicon_spell (lexicon, family, object, FALSE);
      if (spelling == NORN_NONE && label != NULL)
        spelling = label->symbol;
    }
  for (NornRole role = NORN_ROLE_LABEL; role <= NORN_ROLE_OBJECT; role++)
    norn_for_names (name, lexicon, family, role)
      set_constant (lexicon, name, spelling);
  return spelling;
}

/* Names of other kinds take the family's constant if they can, but never clash with it. */
static void
spell_followers (const NornLexicon *lexicon, guint32 family, NornRole role, NornSymbol shared)
{
  gboolean are_twins = norn_lexicon_has_twins (lexicon, family, role);

  norn_for_names (name, lexicon, family, role)
    {
      NornSymbol symbol = name->symbol;

      if (norn_lexicon_has_role (lexicon, symbol, NORN_ROLE_LABEL)
          || norn_lexicon_has_role (lexicon, symbol, NORN_ROLE_OBJECT))
        continue;
      set_constant (lexicon, name,
                    are_twins                                                     ? NORN_NONE
                    : norn_lexicon_has_role (lexicon, symbol, NORN_ROLE_CONSTANT) ? symbol
                    : shared != NORN_NONE                                         ? shared
                                          : norn_lexicon_spell (lexicon, family, name, FALSE));
    }
}

static void
report_clash (const NornLexicon *lexicon, guint32 family)
{
  const NornName *event = norn_lexicon_first (lexicon, family, NORN_ROLE_EVENT);
  const NornName *action = norn_lexicon_first (lexicon, family, NORN_ROLE_ACTION);
  NornBuild *build = lexicon->build;

  if (event != NULL && action != NULL)
    norn_error (&build->diagnostics, event->span, _ ("Give one of them another name."),
                _ ("The event “%s” has the same name as the action “%s”, in %s on line %u"),
                norn_build_text (build, event->symbol), norn_build_text (build, action->symbol),
                norn_source_name (norn_build_source (build, action->span.file)), action->span.line);
}

void
norn_link_constants (NornLexicon *lexicon)
{
  NornProgram *program = lexicon->build->program;

  if (lexicon->families.count == 0)
    return;
  norn_visit_uses (lexicon->build, scan_fact, lexicon);
  scan_statements (lexicon, &program->rulebook.syntax);
  scan_statements (lexicon, &program->phrases);
  for (guint32 family = 0; family < lexicon->families.count; family++)
    {
      NornSymbol shared = spell_members (lexicon, family);

      spell_followers (lexicon, family, NORN_ROLE_FAR_OBJECT, shared);
      spell_followers (lexicon, family, NORN_ROLE_QUEST, shared);
      spell_followers (lexicon, family, NORN_ROLE_EVENT, shared);
      report_clash (lexicon, family);
    }
  norn_link_built_ins (lexicon);
}
