#include "compiler/links/lint.h"

#include <glib/gi18n-lib.h>

#include "compiler/events/scope.h"
#include "compiler/links/uses.h"
#include "compiler/rules/lexer.h"

typedef struct
{
  const NornCensus *census;
  NornBuild *build;
  gboolean *is_reported; /* by relation: for the fields of its facts */
} Linter;

static gboolean
is_only_derived (guint givers)
{
  return givers == NORN_GIVER_RULES;
}

static void
warn_of_derived (Linter *self, NornSpan span, guint32 relation)
{
  norn_warning (
      &self->build->diagnostics, span,
      _ ("Change what the rule reads instead, or write an override: “~fact :- condition.”"),
      _ ("This removes nothing, since only rules give such a fact of “%s”"),
      norn_census_name (self->census, relation));
}

static guint
arity_of (const Linter *self, const NornTie *tie)
{
  return tie->quest_relation != NORN_NONE
             ? norn_relation_arity (&self->build->program->questbook, tie->quest_relation)
             : norn_tie_label_field (tie) + 1;
}

/* Whether some ruleset's facts of the tag have that many fields. */
static gboolean
fits_tag (const NornTie *tie, guint fields)
{
  return fields > 0 && fields <= NORN_MAX_BINDING + 1 && (tie->bindings >> (fields - 1) & 1);
}

static const NornDeclaration *
declaration_of (const Linter *self, const NornTie *tie)
{
  return &self->build->program->questbook.relations.at[tie->quest_relation].declared;
}

static void
check_tie (Linter *self, const NornTie *tie)
{
  guint arity = arity_of (self, tie);

  if (tie->quest_relation == NORN_NONE)
    return;
  if (tie->kind != NORN_TIE_STATED && arity > self->census->entries[tie->relation].longest)
    norn_warning (&self->build->diagnostics, declaration_of (self, tie)->span,
                  _ ("Declare it with one field or two, or give it another name."),
                  _ ("This never holds: the world states “%s” with two fields"),
                  norn_build_text (self->build, tie->name));
  else if (tie->kind == NORN_TIE_STATED && tie->tag != NORN_NONE && !fits_tag (tie, arity))
    norn_warning (
        &self->build->diagnostics, g_array_index (self->build->mentions, NornSpan, tie->tag),
        _ ("Rename one of them, or use “when” and “do”, which take any number of fields."),
        tie->bindings == 1
            ? _ ("The tag “%s” has one field, but it is also the quests' “%s”, which has %u")
            : _ (
                "The tag “%s” has the binding and a label for its fields, but it is also the quests' “%s”, which has %u"),
        norn_build_name (self->build, tie->tag),
        norn_build_text (self->build, declaration_of (self, tie)->name), arity);
}

/* A rule file may give a storyline's variable the number that it starts with. */
static gboolean
is_second_number (const Linter *self, const NornUse *use)
{
  return use->syntax != &self->build->program->phrases
         && (use->count == 1 || use->kind == NORN_USE_DERIVE);
}

/* Once for each relation. */
static void
check_fact (Linter *self, const NornUse *use, const NornTie *tie)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  guint arity = arity_of (self, tie);
  gboolean fits =
      tie->quest_relation != NORN_NONE ? use->count == arity : fits_tag (tie, use->count);
  NornSpan span;

  if (self->is_reported[use->relation]
      || (fits && !(tie->is_variable && is_second_number (self, use))))
    return;
  self->is_reported[use->relation] = TRUE;
  span = norn_use_locate_name (self->build, use);
  if (!fits && tie->quest_relation == NORN_NONE && tie->bindings > 1)
    norn_warning (diagnostics, span,
                  _ ("Write the storyline's binding and then the label, or rename one of them."),
                  g_dngettext (GETTEXT_PACKAGE, "This has %u field, but a storyline's “%s” has %u",
                               "This has %u fields, but a storyline's “%s” has %u", use->count),
                  use->count, norn_build_name (self->build, tie->tag), arity);
  else if (tie->is_variable)
    norn_warning (diagnostics, span,
                  _ ("Change it in an event's effects, or give this another name."),
                  _ ("“%s” is a variable, which holds only its one number"),
                  norn_census_name (self->census, use->relation));
  else if (tie->quest_relation != NORN_NONE)
    norn_warning (
        diagnostics, span,
        use->count < arity
            ? _ ("Quests cannot see it. Add the fields that it lacks, or rename one of them.")
            : _ (
                "Quests see only its leading fields. If they are not meant to, rename one of them."),
        g_dngettext (GETTEXT_PACKAGE, "This has %u field, but the quests' “%s” has %u",
                     "This has %u fields, but the quests' “%s” has %u", use->count),
        use->count, norn_build_text (self->build, declaration_of (self, tie)->name), arity);
  else
    norn_warning (
        diagnostics, span,
        use->count == 0
            ? _ ("A tag's conditions cannot see it. Test it in the event's “when” instead.")
            : _ (
                "Events take a fact's first field as the label. If they are not meant to, rename one of them."),
        g_dngettext (GETTEXT_PACKAGE, "This has %u field, but the tag “%s” has one",
                     "This has %u fields, but the tag “%s” has one", use->count),
        use->count, norn_build_name (self->build, tie->tag));
}

/* `message` takes the field's name and the relation's. */
static void
warn_of_field (Linter *self, const NornUse *use, guint field, const char *nearest,
               const char *message)
{
  NornSpan span = norn_use_locate_field (self->build, use, field);
  g_autofree char *repair = nearest != NULL ? g_strdup_printf (_ ("Did you mean “%s”?"), nearest)
                                            : g_strdup (_ ("Check its spelling."));

  norn_warning (&self->build->diagnostics, span, repair, message,
                norn_build_text (self->build, use->fields[field] >> 2),
                norn_census_name (self->census, use->relation));
  if (nearest != NULL && norn_is_bare_constant (nearest))
    norn_diagnostics_offer_fix (&self->build->diagnostics, span, nearest);
}

static void
check_pattern (Linter *self, const NornUse *use)
{
  const NornCensus *census = self->census;
  guint givers = census->entries[use->relation].givers;
  guint label = norn_tie_label_field (census->entries[use->relation].tie);

  for (guint i = 0; i < use->count && givers != 0; i++)
    {
      NornValue field = use->fields[i];
      const char *name = norn_is_name (field) ? norn_build_text (self->build, field >> 2) : NULL;

      if (name != NULL && givers == NORN_GIVER_ACTIONS && !norn_census_is_object (census, field))
        warn_of_field (self, use, i, norn_census_suggest_object (census, name),
                       _ ("This never matches: “%s” is no object, and only actions add “%s”"));
      else if (name != NULL && i == label
               && norn_census_find_field (census, use->relation, i, field) == 0)
        warn_of_field (self, use, i, norn_census_suggest_field (census, use->relation, i, name),
                       _ ("This never matches: nothing puts “%s” in “%s”"));
    }
}

static void
check_use (void *data, const NornUse *use)
{
  Linter *self = data;
  const NornTie *tie = self->census->entries[use->relation].tie;

  if (use->kind == NORN_USE_WITHDRAW && tie != NULL && tie->kind != NORN_TIE_STATED)
    norn_error (&self->build->diagnostics, use->span,
                _ ("Keep such a note in a relation of your own."),
                _ ("Only the world changes “%s”"), norn_census_name (self->census, use->relation));
  else if (use->kind == NORN_USE_WITHDRAW && use->syntax == &self->build->program->phrases
           && is_only_derived (norn_census_find (self->census, use->relation,
                                                 use->count > 0 ? use->fields[0] : NORN_UNBOUND)))
    warn_of_derived (self, use->span, use->relation);
  else if (tie != NULL && (use->kind == NORN_USE_STATE || use->kind == NORN_USE_DERIVE))
    check_fact (self, use, tie);
  else if (tie != NULL)
    check_pattern (self, use);
}

static void
check_removals (Linter *self)
{
  const NornProgram *program = self->build->program;
  const NornQuestbook *book = &program->questbook;

  for (guint32 i = 0; i < program->effects.count; i++)
    {
      const NornEffect *effect = &program->effects.at[i];

      if (is_only_derived (norn_census_find_label (self->census,
                                                   norn_binding_at (self->build, effect->span),
                                                   effect->tag, effect->fact)))
        warn_of_derived (self, effect->span, self->census->by_tag[effect->tag]);
    }
  for (guint32 i = 0; i < book->actions.count; i++)
    for (guint32 j = book->actions.at[i].rem.start; j < book->actions.at[i].rem.end; j++)
      if (is_only_derived (norn_census_find_atom (self->census, &book->atoms.at[j])))
        warn_of_derived (self, book->atoms.at[j].span,
                         self->census->by_quest_relation[book->atoms.at[j].relation]);
}

void
norn_warn_of_links (const NornCensus *census)
{
  const NornProgram *program = census->build->program;
  g_autofree gboolean *is_reported = g_new0 (gboolean, census->count + 1);
  Linter self = { census, census->build, is_reported };

  if (census->count == 0 || program->ties.all.count == 0)
    return;
  for (guint32 i = 0; i < program->ties.all.count; i++)
    check_tie (&self, &program->ties.all.at[i]);
  norn_visit_uses (census->build, check_use, &self);
  check_removals (&self);
}
