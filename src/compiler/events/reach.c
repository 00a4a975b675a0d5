/* Finds events that can never occur.
 *
 * It grows, to a fixed point, what each term *may* ever be: present, or absent. An event may occur
 * once each of its tests may pass, taken one at a time, and its effects then allow more. That
 * overstates what can happen, so an event that is left over is truly impossible. A term's tests
 * are looked at again only when it changes, a few times at most, so the whole takes linear time.
 * A clause may always hold, and rules and quests may do whatever the census does not rule out.
 *
 * Rulesets whose bindings are as long may share their tags, so they are taken together.
 */
#include <glib/gi18n-lib.h>

#include "compiler/events/lint.h"
#include "compiler/events/scope.h"

typedef struct
{
  gboolean may_hold, may_lack;
  guint first_test, first_tag_test; /* chains, plus one: the tests that name it, or its tag */
  guint has_stamp, lacks_stamp;     /* the last event, plus one, to test it in that way */

  /* For a tag. */
  NornTerm first_label;    /* that it may hold */
  gboolean may_hold_other; /* than the first */
  gboolean may_hold_two;   /* at once */
  GSList *starters;        /* starting labels that nothing has been seen to take away */
} TermState;

typedef struct
{
  guint event, next, next_of_tag;
  gboolean may_pass;
} TestState;

typedef struct
{
  NornBuild *build;
  const NornProgram *program;
  TermState *terms;
  TestState *tests;
  guint *unmet; /* by event */
  GArray *ready;
  guint binding;
  gboolean
      is_shared; /* by several rulesets: one may lack what another starts with, or outlast it */
} Reach;

static gboolean
may_pass (const Reach *self, const NornTest *test)
{
  const TermState *tag = &self->terms[test->tag];

  switch (test->kind)
    {
    case NORN_TEST_HAS:
      return self->terms[test->fact].may_hold;
    case NORN_TEST_LACKS:
      return self->terms[test->fact].may_lack && tag->may_hold
             && (tag->may_hold_other || tag->first_label != test->fact);
    case NORN_TEST_ANY:
      return tag->may_hold;
    default:
      return tag->may_lack;
    }
}

static void
retest (Reach *self, guint index)
{
  TestState *state = &self->tests[index];

  if (state->may_pass || !may_pass (self, &self->program->tests.at[index]))
    return;
  state->may_pass = TRUE;
  if (--self->unmet[state->event] == 0)
    g_array_append_val (self->ready, state->event);
}

static void
raise_flag (Reach *self, NornTerm term, gboolean *flag)
{
  if (*flag)
    return;
  *flag = TRUE;
  for (guint test = self->terms[term].first_test; test > 0; test = self->tests[test - 1].next)
    retest (self, test - 1);
  for (guint test = self->terms[term].first_tag_test; test > 0;
       test = self->tests[test - 1].next_of_tag)
    retest (self, test - 1);
}

static void
allow_present (Reach *self, const NornEffect *effect)
{
  TermState *tag = &self->terms[effect->tag];

  if (!tag->may_hold)
    tag->first_label = effect->fact;
  raise_flag (self, effect->tag,
              tag->first_label == effect->fact ? &tag->may_hold : &tag->may_hold_other);
  raise_flag (self, effect->fact, &self->terms[effect->fact].may_hold);
}

static void
allow_absent (Reach *self, NornTerm term)
{
  raise_flag (self, term, &self->terms[term].may_lack);
}

static void
allow_all_absent (Reach *self, NornTerm tag, NornTerm kept)
{
  g_autoptr (GSList) starters = g_steal_pointer (&self->terms[tag].starters);

  for (const GSList *link = starters; link != NULL; link = link->next)
    if (GPOINTER_TO_UINT (link->data) == kept)
      self->terms[tag].starters = g_slist_prepend (NULL, link->data);
    else
      allow_absent (self, GPOINTER_TO_UINT (link->data));
}

static void
allow_effect (Reach *self, const NornEffect *effect)
{
  if (norn_effect_states_fact (effect))
    allow_present (self, effect);
  else
    allow_absent (self, effect->tag);
  if (effect->kind == NORN_EFFECT_REMOVE)
    allow_absent (self, effect->fact);
  else if (effect->kind != NORN_EFFECT_ADD)
    allow_all_absent (self, effect->tag, effect->fact);
}

static void
allow_effects (Reach *self, NornRange effects)
{
  for (guint i = effects.start; i < effects.end; i++)
    allow_effect (self, &self->program->effects.at[i]);
}

static void
allow_event (Reach *self, const NornEvent *event)
{
  if (event->ends && !self->is_shared)
    return;
  allow_effects (self, event->effects);
  for (guint i = event->outcomes.start; i < event->outcomes.end; i++)
    if (!self->program->outcomes.at[i].ends || self->is_shared)
      allow_effects (self, self->program->outcomes.at[i].effects);
}

static void
set_up_terms (Reach *self)
{
  const NornProgram *program = self->program;

  for (NornTerm term = 0; term < program->catalog.terms.count; term++)
    self->terms[term].may_lack = TRUE;
  for (guint i = 0; i < program->starting_state.count; i++)
    {
      const NornEffect *start = &program->starting_state.at[i];
      TermState *tag = &self->terms[start->tag];

      if (norn_binding_length (program, start->ruleset) != self->binding)
        continue;
      if (self->terms[start->fact].may_lack && !self->is_shared)
        tag->starters = g_slist_prepend (tag->starters, GUINT_TO_POINTER (start->fact));
      tag->may_lack = self->terms[start->fact].may_lack = self->is_shared;
      allow_present (self, start);
      tag->may_hold_two = tag->may_hold_other;
    }
  for (guint i = 0; i < program->effects.count; i++)
    if (program->effects.at[i].kind == NORN_EFFECT_ADD
        && norn_binding_at (self->build, program->effects.at[i].span) == self->binding)
      self->terms[program->effects.at[i].tag].may_hold_two = TRUE;
}

static void
allow_other_languages (Reach *self, const NornCensus *census)
{
  for (NornTerm term = 0; term < self->program->catalog.terms.count; term++)
    {
      NornTerm tag = norn_catalog_relation (&self->program->catalog, term);
      TermState *state = &self->terms[term];

      state->may_lack |= census->by_tag[tag] != NORN_NONE;
      if (norn_census_find_label (census, self->binding, tag, term != tag ? term : NORN_NONE)
          & ~NORN_GIVER_EFFECTS)
        state->may_hold = state->may_hold_other = state->may_hold_two = TRUE;
    }
}

/* A test that cannot pass together with an earlier one of the same event, or NULL. */
static const NornTest *
find_contradiction (Reach *self, guint event)
{
  NornRange tests = self->program->events.at[event].preconditions;
  const NornTest *needed = NULL; /* the last that needs a label; a tag's tests come together */

  for (guint i = tests.start; i < tests.end; i++)
    {
      const NornTest *test = &self->program->tests.at[i];
      NornDemand demands[2];

      if (test->kind == NORN_TEST_CLAUSE)
        continue;
      for (guint j = norn_test_demands (test, demands); j-- > 0;)
        *(demands[j].holds ? &self->terms[demands[j].term].has_stamp
                           : &self->terms[demands[j].term].lacks_stamp) = event + 1;
      if (test->kind == NORN_TEST_HAS)
        {
          if (needed != NULL && needed->tag == test->tag && needed->fact != test->fact
              && !self->terms[test->tag].may_hold_two)
            return test;
          needed = test;
          self->terms[test->tag].has_stamp = event + 1;
        }
      for (guint j = 0; j < (test->fact != NORN_NONE ? 2 : 1); j++)
        {
          const TermState *term = &self->terms[j == 0 ? test->tag : test->fact];

          if (term->has_stamp == event + 1 && term->lacks_stamp == event + 1)
            return test;
        }
    }
  return NULL;
}

static void
report (Reach *self, guint event, const char *reason)
{
  norn_warning (&self->build->diagnostics, self->program->events.at[event].name_span, reason,
                _ ("The event “%s” can never occur"),
                norn_program_event_name (self->program, event));
}

static void
watch_event (Reach *self, guint event)
{
  NornRange tests = self->program->events.at[event].preconditions;
  const NornTest *contradiction = find_contradiction (self, event);

  if (contradiction != NULL)
    {
      g_autofree char *reason = g_strdup_printf (
          _ ("Its conditions on “%s” never hold together. Remove one, or make two events."),
          norn_build_name (self->build, contradiction->tag));

      report (self, event, reason);
      return;
    }

  for (guint i = tests.start; i < tests.end; i++)
    self->unmet[event] += self->program->tests.at[i].kind != NORN_TEST_CLAUSE;
  if (self->unmet[event] == 0)
    g_array_append_val (self->ready, event);
  for (guint i = tests.start; i < tests.end; i++)
    {
      const NornTest *test = &self->program->tests.at[i];

      if ((self->tests[i].may_pass = test->kind == NORN_TEST_CLAUSE))
        continue;
      self->tests[i] =
          (TestState){ .event = event, .next_of_tag = self->terms[test->tag].first_tag_test };
      self->terms[test->tag].first_tag_test = i + 1;
      if (test->fact != NORN_NONE)
        {
          self->tests[i].next = self->terms[test->fact].first_test;
          self->terms[test->fact].first_test = i + 1;
        }
      retest (self, i);
    }
}

static char *
explain_failure (const Reach *self, const NornTest *test)
{
  const char *tag = norn_build_name (self->build, test->tag);

  switch (test->kind)
    {
    case NORN_TEST_HAS:
      return g_strdup_printf (
          _ ("It needs “%s” in “%s”. Set that in an earlier event or in starting_state."),
          norn_build_name (self->build, test->fact), tag);
    case NORN_TEST_LACKS:
      return g_strdup_printf (
          _ ("It needs “%s” to have a label, but not “%s”. An empty tag does not count: for that, write \"!\"."),
          tag, norn_build_name (self->build, test->fact));
    case NORN_TEST_ANY:
      return g_strdup_printf (
          _ ("It needs a label in “%s”. Set one in an earlier event or in starting_state."), tag);
    default:
      return g_strdup_printf (_ ("It needs “%s” to be empty. Clear that in an earlier event."),
                              tag);
    }
}

static void
report_if_unmet (Reach *self, guint event)
{
  guint test = self->program->events.at[event].preconditions.start;
  g_autofree char *reason = NULL;

  if (self->unmet[event] == 0)
    return;
  while (self->tests[test].may_pass)
    test++;
  reason = explain_failure (self, &self->program->tests.at[test]);
  report (self, event, reason);
}

static void
check_rulesets (const NornCensus *census, guint binding, gboolean is_shared)
{
  const NornProgram *program = census->build->program;
  g_autofree TermState *terms = g_new0 (TermState, program->catalog.terms.count);
  g_autofree TestState *tests = g_new0 (TestState, program->tests.count);
  g_autofree guint *unmet = g_new0 (guint, program->events.count);
  g_autoptr (GArray) ready = g_array_new (FALSE, FALSE, sizeof (guint));
  Reach self = { census->build, program, terms, tests, unmet, ready, binding, is_shared };

  set_up_terms (&self);
  allow_other_languages (&self, census);
  for (guint event = 0; event < program->events.count; event++)
    if (norn_binding_length (program, program->events.at[event].ruleset) == binding)
      watch_event (&self, event);
  for (guint i = 0; i < ready->len; i++)
    allow_event (&self, &program->events.at[g_array_index (ready, guint, i)]);

  for (guint event = 0; event < program->events.count; event++)
    report_if_unmet (&self, event);
  for (NornTerm term = 0; term < program->catalog.terms.count; term++)
    g_slist_free (terms[term].starters);
}

void
norn_warn_of_impossible_events (const NornCensus *census)
{
  const NornProgram *program = census->build->program;
  guint counts[NORN_MAX_BINDING + 1] = { 0 };

  for (guint32 i = 0; i < program->rulesets.count; i++)
    counts[norn_binding_length (program, i)]++;
  for (guint binding = 0; binding <= NORN_MAX_BINDING; binding++)
    if (counts[binding] > 0)
      check_rulesets (census, binding, counts[binding] > 1);
}
