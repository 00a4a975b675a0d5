#include "compiler/events/lint.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/events/scope.h"
#include "compiler/nearest.h"

/* As many as the command line shows. */
#define ALWAYS_SUGGESTED 20

typedef struct
{
  NornBuild *build;
  const NornCensus *census;
  guint16 *setters;    /* by term: a bit for each length of binding with an effect that sets it */
  NornSpan *first_set; /* by tag */
  /* Chains of the terms that are set: the tags from `first_tag`, and each tag's labels. */
  NornTerm first_tag, *first_label, *next;
  guint binding; /* of the test or effect in hand */
} Linter;

static void
warn_of_namesake (Linter *self, const NornEffect *effect)
{
  NornSpan other = self->first_set[effect->tag];

  norn_warning (
      &self->build->diagnostics, effect->span,
      _ ("Give one of them another name. To change the other from here, use “do”."),
      _ ("“%s” is not the tag of that name in %s on line %u, since their storylines differ"),
      norn_build_name (self->build, effect->tag),
      norn_source_name (norn_build_source (self->build, other.file)), other.line);
}

static void
note_set (Linter *self, const NornEffect *effect)
{
  guint bit = 1U << norn_binding_at (self->build, effect->span);

  if (!norn_effect_states_fact (effect))
    return;
  if (self->setters[effect->tag] == 0)
    {
      self->next[effect->tag] = self->first_tag;
      self->first_tag = effect->tag;
      self->first_label[effect->tag] = NORN_NONE;
      self->first_set[effect->tag] = effect->span;
    }
  else if (!(self->setters[effect->tag] & bit) && !norn_is_variable (self->build, effect->tag))
    warn_of_namesake (self, effect);
  if (self->setters[effect->fact] == 0)
    {
      self->next[effect->fact] = self->first_label[effect->tag];
      self->first_label[effect->tag] = effect->fact;
    }
  self->setters[effect->tag] |= bit;
  self->setters[effect->fact] |= bit;
}

static gboolean
is_set (const Linter *self, guint binding, NornTerm tag, NornTerm fact)
{
  return (self->setters[fact != NORN_NONE ? fact : tag] >> binding & 1)
         || norn_census_find_label (self->census, binding, tag, fact) != 0;
}

static const char *
find_nearest (Linter *self, const char *name, NornTerm first)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  NornNearest nearest;

  norn_nearest_init (&nearest, name,
                     diagnostics->warnings < ALWAYS_SUGGESTED ? NULL
                                                              : &diagnostics->suggestion_budget);
  while (first != NORN_NONE
         && norn_nearest_offer (&nearest, self->setters[first] >> self->binding & 1
                                              ? norn_build_name (self->build, first)
                                              : ""))
    first = self->next[first];
  return nearest.best;
}

/* `out_label` gets the one that was meant, if it is another of the tag's own. */
static char *
suggest_repair (Linter *self, NornTerm tag, NornTerm fact, const char **out_label)
{
  const char *label = fact != NORN_NONE ? norn_build_name (self->build, fact) : "";
  const char *nearest;

  if (*label == '+' || *label == '-')
    return g_strdup (_ ("+ and - only work in effects. A condition is \"label\" or \"!label\"."));
  if (*label != '\0' && strchr ("<>=", *label) != NULL)
    return g_strdup (_ ("To compare it as a number, list the tag under “variables”."));
  if (is_set (self, self->binding, tag, NORN_NONE))
    {
      nearest = self->setters[tag] != 0 ? find_nearest (self, label, self->first_label[tag]) : NULL;
      *out_label = nearest;
      if (nearest == NULL && self->census->by_tag[tag] != NORN_NONE)
        nearest = norn_census_suggest_field (self->census, self->census->by_tag[tag], self->binding,
                                             label);
      if (nearest != NULL)
        return g_strdup_printf (_ ("Did you mean “%s”?"), nearest);
    }
  else
    {
      nearest = find_nearest (self, norn_build_name (self->build, tag), self->first_tag);
      if (nearest != NULL)
        return g_strdup_printf (_ ("Did you mean the tag “%s”?"), nearest);
      nearest =
          norn_census_suggest_relation (self->census, norn_build_name (self->build, tag), TRUE);
      if (nearest != NULL)
        return g_strdup_printf (_ ("Did you mean “%s”?"), nearest);
    }
  return g_strdup (_ ("Set it in an effect or in starting_state, or remove this."));
}

/* False unless only other storylines have the tag. */
static gboolean
warn_of_other_scope (Linter *self, NornTerm tag, NornSpan span)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  const char *name = norn_build_name (self->build, tag);

  if (is_set (self, self->binding, tag, NORN_NONE))
    return FALSE;
  if (is_set (self, 0, tag, NORN_NONE))
    norn_warning (
        diagnostics, span,
        _ ("Reach the main storyline's with “when” or “do”, as in “weather(Stormy)”."),
        _ ("Only the main storyline sets “%s”, and a ruleset with “each” has tags of its own"),
        name);
  else if (self->setters[tag] != 0)
    norn_warning (
        diagnostics, span, _ ("Reach theirs with “when” or “do”, as in “settlement(c, City)”."),
        _ ("Only the storylines of %s set “%s”, and each has its own"),
        norn_source_name (norn_build_source (self->build, self->first_set[tag].file)), name);
  else
    return FALSE;
  return TRUE;
}

/* The span may start with a sign, which stays. */
static void
offer_label (Linter *self, NornSpan span, const char *label)
{
  const char *old = norn_source_text (norn_build_source (self->build, span.file)) + span.start;
  g_autofree char *quoted = norn_json_quote (label);
  g_autofree char *fix = g_strdup_printf ("%.*s%.*s", *old == '!' || *old == '-', old,
                                          (int) strlen (quoted) - 2, quoted + 1);

  norn_diagnostics_offer_fix (&self->build->diagnostics, span, fix);
}

static void
check_use (Linter *self, NornTerm tag, NornTerm fact, NornSpan span)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  g_autofree char *repair = NULL;
  const char *meant = NULL;

  self->binding = norn_binding_at (self->build, span);
  if (is_set (self, self->binding, tag, fact) || diagnostics->warnings == NORN_MAX_DIAGNOSTICS
      || warn_of_other_scope (self, tag, span))
    return;
  repair = suggest_repair (self, tag, fact, &meant);
  if (fact != NORN_NONE)
    norn_warning (diagnostics, span, repair, _ ("The label “%s” of “%s” is never set"),
                  norn_build_name (self->build, fact), norn_build_name (self->build, tag));
  else
    norn_warning (diagnostics, span, repair, _ ("The tag “%s” is never set"),
                  norn_build_name (self->build, tag));
  if (meant != NULL && fact != NORN_NONE)
    offer_label (self, span, meant);
}

void
norn_warn_of_unset_labels (const NornCensus *census)
{
  const NornProgram *program = census->build->program;
  guint terms = program->catalog.terms.count;
  g_autofree guint16 *setters = g_new0 (guint16, terms);
  g_autofree NornSpan *first_set = g_new0 (NornSpan, terms);
  g_autofree NornTerm *first_label = g_new0 (NornTerm, terms), *next = g_new0 (NornTerm, terms);
  Linter self = { census->build, census, setters, first_set, NORN_NONE, first_label, next };

  for (guint i = 0; i < program->starting_state.count; i++)
    note_set (&self, &program->starting_state.at[i]);
  for (guint i = 0; i < program->effects.count; i++)
    note_set (&self, &program->effects.at[i]);

  for (guint i = 0; i < program->tests.count; i++)
    if (program->tests.at[i].kind != NORN_TEST_CLAUSE)
      check_use (&self, program->tests.at[i].tag, program->tests.at[i].fact,
                 program->tests.at[i].span);
  for (guint i = 0; i < program->effects.count; i++)
    check_use (&self, program->effects.at[i].tag, program->effects.at[i].fact,
               program->effects.at[i].span);
}
