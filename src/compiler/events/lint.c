#include "compiler/events/lint.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/nearest.h"

/* As many as the command line shows. */
#define ALWAYS_SUGGESTED 20

typedef struct
{
  NornBuild *build;
  const NornCensus *census;
  gboolean *is_set; /* by term: by an effect */
  /* Chains of the terms that are set: the tags from `first_tag`, and each tag's labels. */
  NornTerm first_tag, *first_label, *next;
} Linter;

static void
note_set (Linter *self, const NornEffect *effect)
{
  if (!norn_effect_states_fact (effect) || self->is_set[effect->fact])
    return;
  if (!self->is_set[effect->tag])
    {
      self->next[effect->tag] = self->first_tag;
      self->first_tag = effect->tag;
      self->first_label[effect->tag] = NORN_NONE;
    }
  self->next[effect->fact] = self->first_label[effect->tag];
  self->first_label[effect->tag] = effect->fact;
  self->is_set[effect->tag] = self->is_set[effect->fact] = TRUE;
}

static gboolean
is_set (const Linter *self, NornTerm tag, NornTerm fact)
{
  return self->is_set[fact != NORN_NONE ? fact : tag]
         || norn_census_find_label (self->census, tag, fact) != 0;
}

static const char *
find_nearest (Linter *self, const char *name, NornTerm first)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  NornNearest nearest;

  norn_nearest_init (&nearest, name,
                     diagnostics->warnings < ALWAYS_SUGGESTED ? NULL
                                                              : &diagnostics->suggestion_budget);
  while (first != NORN_NONE && norn_nearest_offer (&nearest, norn_build_name (self->build, first)))
    first = self->next[first];
  return nearest.best;
}

static char *
suggest_repair (Linter *self, NornTerm tag, NornTerm fact)
{
  const char *label = fact != NORN_NONE ? norn_build_name (self->build, fact) : "";
  const char *nearest;

  if (*label == '+' || *label == '-')
    return g_strdup (_ ("+ and - only work in effects. A condition is \"label\" or \"!label\"."));
  if (*label != '\0' && strchr ("<>=", *label) != NULL)
    return g_strdup (_ ("To compare it as a number, list the tag under “variables”."));
  if (is_set (self, tag, NORN_NONE))
    {
      nearest = self->is_set[tag] ? find_nearest (self, label, self->first_label[tag]) : NULL;
      if (nearest == NULL && self->census->by_tag[tag] != NORN_NONE)
        nearest = norn_census_suggest_first (self->census, self->census->by_tag[tag], label);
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

static void
check_use (Linter *self, NornTerm tag, NornTerm fact, NornSpan span)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  g_autofree char *repair = NULL;

  if (is_set (self, tag, fact) || diagnostics->warnings == NORN_MAX_DIAGNOSTICS)
    return;
  repair = suggest_repair (self, tag, fact);
  if (fact != NORN_NONE)
    norn_warning (diagnostics, span, repair, _ ("The label “%s” of “%s” is never set"),
                  norn_build_name (self->build, fact), norn_build_name (self->build, tag));
  else
    norn_warning (diagnostics, span, repair, _ ("The tag “%s” is never set"),
                  norn_build_name (self->build, tag));
}

void
norn_warn_of_unset_labels (const NornCensus *census)
{
  const NornProgram *program = census->build->program;
  guint terms = program->catalog.terms.count;
  g_autofree gboolean *flags = g_new0 (gboolean, terms);
  g_autofree NornTerm *first_label = g_new0 (NornTerm, terms), *next = g_new0 (NornTerm, terms);
  Linter self = { census->build, census, flags, NORN_NONE, first_label, next };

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
