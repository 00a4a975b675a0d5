/* Explanations of events and labels. Nothing is kept for them: each is read from the store and the
 * log when it is asked for. */
#include "runtime/reason.h"

/* How many of a tag's labels are listed as evidence for a test. */
#define MAX_EVIDENCE 12
/* An event with more is pointed to as a whole, since a search for each label would be quadratic. */
#define MAX_SEARCHED_EFFECTS 256
#define ODDS_DIGITS 4

typedef struct
{
  NornWriter writer;
  const NornWorld *world;
  const NornProgram *program;
  NornIndices since;      /* as from norn_world_trace() */
  NornIndices next_label; /* by tag, its first fact that holds; by such a fact, the next; or 0 */
  NornIndices in_start;   /* by fact: its last entry in the starting state, plus one */
} Explainer;

static NornWord
number (double value)
{
  return (NornWord){ NORN_WORD_NUMBER, .number = value };
}

static NornWord
event_name (const Explainer *self, uint32_t event)
{
  return (NornWord){ NORN_WORD_TEXT, norn_program_event_name (self->program, event) };
}

static NornWord
tag_name (const Explainer *self, NornTerm term)
{
  return (NornWord){ NORN_WORD_TAG,
                     norn_catalog_name (self->world->catalog,
                                        norn_catalog_relation (self->world->catalog, term)) };
}

/* A fact, or the pattern that matches any fact of a tag. */
static NornWord
pattern (const Explainer *self, NornTerm term)
{
  const NornCatalog *catalog = self->world->catalog;

  return (NornWord){ NORN_WORD_FACT, tag_name (self, term).text,
                     norn_catalog_is_tag (catalog, term) ? NULL
                                                         : norn_catalog_name (catalog, term) };
}

static bool
holds (const Explainer *self, NornTerm term)
{
  return norn_store_holds (&self->world->store, term);
}

static uint32_t
event_at (const Explainer *self, uint32_t step)
{
  return norn_history_step (&self->world->history, (NornPlace){ self->world->place.branch, step })
      .event;
}

/* The last of an event's effects that takes a term away, or that states it for good; or NULL. */
static const NornEffect *
find_effect (const Explainer *self, const NornEvent *event, NornTerm term, bool states)
{
  NornTerm tag = norn_catalog_relation (self->world->catalog, term);
  uint32_t removed_later = 0;

  for (uint32_t i = event->effects.end; i-- > event->effects.start;)
    {
      const NornEffect *effect = &self->program->effects.at[i];
      bool names_it = term == tag || effect->fact == term;
      bool wipes =
          effect->kind == NORN_EFFECT_CLEAR || (effect->kind == NORN_EFFECT_REPLACE && !names_it);
      bool removes = effect->kind == NORN_EFFECT_REMOVE && names_it;

      if (effect->tag != tag)
        continue;
      if (wipes || (removes && !states))
        return states ? NULL : effect;
      if (removes)
        removed_later += term != tag;
      else if (states && names_it && removed_later-- == 0)
        return effect;
    }
  return NULL;
}

/* How a fact came to hold or not, or how a tag came to be empty. */
static void
tell_origin (Explainer *self, NornReason *parent, NornTerm term)
{
  uint32_t step = self->since.at[term];
  uint32_t event = step > 0 ? event_at (self, step) : NORN_NONE;
  bool present = holds (self, term);
  const char *sentence;
  NornReason *reason;

  if (norn_catalog_is_tag (self->world->catalog, term))
    sentence = step == 0            ? N_ ("{4} has had no label yet")
               : event == NORN_NONE ? N_ ("{4} was emptied by hand at step {2}")
                                    : N_ ("{4} was emptied at step {2} by “{3}”");
  else if (step == 0)
    sentence = present ? N_ ("{1} is in the starting state") : N_ ("{1} has not been set");
  else if (event == NORN_NONE)
    sentence = present ? N_ ("{1} was set by hand at step {2}")
                       : N_ ("{1} was removed by hand at step {2}");
  else
    sentence = present ? N_ ("{1} was set at step {2} by “{3}”")
                       : N_ ("{1} was removed at step {2} by “{3}”");
  reason = norn_writer_say (
      &self->writer, parent, present, sentence, pattern (self, term), number (step),
      event != NORN_NONE ? event_name (self, event) : number (0), tag_name (self, term));

  reason->step = step > 0 || present ? step : NORN_NONE;
  reason->event = event;
  if (event != NORN_NONE)
    {
      const NornEvent *cause = &self->program->events.at[event];
      const NornEffect *effect = cause->effects.end - cause->effects.start <= MAX_SEARCHED_EFFECTS
                                     ? find_effect (self, cause, term, present)
                                     : NULL;

      reason->source = effect != NULL ? effect->span : cause->name_span;
    }
  else if (step == 0 && present)
    reason->source = self->program->starting_state.at[self->in_start.at[term] - 1].span;
}

static void
tell_some_labels (Explainer *self, NornReason *parent, NornTerm tag)
{
  uint32_t count = self->world->store.at[tag].count;
  NornTerm fact = tag;

  for (uint32_t i = 0; i < norn_min (count, MAX_EVIDENCE); i++)
    {
      fact = self->next_label.at[fact];
      tell_origin (self, parent, fact);
    }
  if (count > MAX_EVIDENCE)
    norn_writer_say (&self->writer, parent, true, N_ ("Other labels of {1}: {2}"),
                     tag_name (self, tag), number (count - MAX_EVIDENCE));
}

static void
tell_evidence (Explainer *self, NornReason *parent, const NornTest *test)
{
  bool is_settled_by_fact = holds (self, test->fact);

  if (is_settled_by_fact || test->kind == NORN_TEST_HAS)
    tell_origin (self, parent, test->fact);
  else if (!holds (self, test->tag))
    tell_origin (self, parent, test->tag);
  if (!is_settled_by_fact)
    tell_some_labels (self, parent, test->tag);
}

static NornReason *
tell_test (Explainer *self, NornReason *parent, const NornTest *test)
{
  static const char *const sentences[] = {
    [NORN_TEST_HAS] = N_ ("It needs {2}"),
    [NORN_TEST_LACKS] = N_ ("It needs {1} to have some label, but not {2}"),
    [NORN_TEST_ANY] = N_ ("It needs {1} to have a label"),
    [NORN_TEST_NONE] = N_ ("It needs {1} to be empty"),
  };
  NornReason *reason = norn_writer_say (
      &self->writer, parent, norn_test_holds (test, &self->world->store), sentences[test->kind],
      tag_name (self, test->tag), pattern (self, test->fact != NORN_NONE ? test->fact : test->tag));

  reason->source = test->span;
  return reason;
}

/* The tests that fail come first. */
static void
tell_tests (Explainer *self, NornReason *parent, NornRange tests)
{
  for (int passing = 0; passing < 2; passing++)
    for (uint32_t i = tests.start; i < tests.end; i++)
      {
        const NornTest *test = &self->program->tests.at[i];

        if (norn_test_holds (test, &self->world->store) == passing)
          tell_evidence (self, tell_test (self, parent, test), test);
      }
}

/* What blocks an event, apart from its preconditions. */
static void
tell_bars (Explainer *self, NornReason *parent, const NornEvent *event)
{
  NornReason *reason;

  if (self->world->ended)
    {
      uint32_t step = self->world->place.step, ending = event_at (self, step);

      reason = norn_writer_say (&self->writer, parent, false,
                                N_ ("The history ended at step {1} with “{2}”"), number (step),
                                event_name (self, ending));
      reason->step = step;
      reason->event = ending;
      reason->source = self->program->events.at[ending].name_span;
    }
  if (holds (self, event->mark))
    {
      reason = norn_writer_say (&self->writer, parent, false,
                                N_ ("It occurs only once, and did at step {1}"),
                                number (self->since.at[event->mark]));
      reason->step = self->since.at[event->mark];
    }
}

static void
tell_weight (Explainer *self, NornReason *parent, const NornEvent *event)
{
  NornReason *sum = norn_writer_say (&self->writer, parent, true, N_ ("Its weight is {1}"),
                                     { NORN_WORD_SUM, .event = event });

  sum->source = event->weight_span;
  if (norn_reason_weight (self->world, event) != event->weight)
    norn_writer_say (&self->writer, sum, true, N_ ("Its own weight is {1}"), number (event->weight))
        ->source = event->weight_span;
  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    {
      const NornInfluence *influence = &self->program->influences.at[i];
      bool applies = norn_tests_hold (self->program, influence->tests, &self->world->store);
      NornReason *reason = norn_writer_say (&self->writer, sum, applies,
                                            applies ? N_ ("An influence of {1} applies")
                                                    : N_ ("An influence of {1} does not apply"),
                                            { NORN_WORD_SIGNED, .number = influence->weight });

      reason->source = influence->span;
      tell_tests (self, reason, influence->tests);
    }
}

static void
tell_odds (Explainer *self, NornReason *parent, uint32_t index)
{
  const NornEvent *event = &self->program->events.at[index];
  const NornOdds *odds = &self->world->storyline.odds;

  /* The odds themselves may not fit a number. */
  norn_writer_say (
      &self->writer, parent, true,
      self->program->wiring.wide
          ? N_ ("Its odds are exp({1} × {2})")
          : N_ ("Its odds are exp({1} × {2}) = {3}, out of {4} for all eligible events"),
      number (event->stability), number (norn_reason_weight (self->world, event)),
      { NORN_WORD_NUMBER, .number = odds->values[index], .digits = ODDS_DIGITS },
      { NORN_WORD_NUMBER, .number = norn_odds_total (odds), .digits = ODDS_DIGITS });
}

static void
tell_event (Explainer *self, uint32_t index)
{
  const NornEvent *event = &self->program->events.at[index];
  bool eligible = norn_world_is_eligible (self->world, index);
  NornWord chance = { NORN_WORD_PERCENT, .number = norn_world_probability (self->world, index),
                      .digits = 3 };
  NornReason *root = norn_writer_say (&self->writer, NULL, eligible,
                                      eligible ? N_ ("“{1}” can occur next, with probability {2}")
                                               : N_ ("“{1}” cannot occur next"),
                                      event_name (self, index), chance);

  root->event = index;
  root->source = event->name_span;
  tell_bars (self, root, event);
  tell_tests (self, root, event->preconditions);
  if (eligible)
    {
      tell_weight (self, root, event);
      tell_odds (self, root, index);
    }
}

/* The events that would state a term, each with what stands in its way. */
static void
tell_setters (Explainer *self, NornReason *parent, NornTerm term)
{
  bool found = false;

  for (uint32_t index = 0; term != NORN_NONE && index < self->program->events.count; index++)
    {
      const NornEvent *event = &self->program->events.at[index];
      const NornEffect *effect = find_effect (self, event, term, true);
      bool eligible = norn_world_is_eligible (self->world, index);
      NornReason *reason;

      if (effect == NULL)
        continue;
      found = true;
      reason = norn_writer_say (&self->writer, parent, eligible,
                                eligible ? N_ ("“{1}” would set it, and can occur next")
                                         : N_ ("“{1}” would set it, but cannot occur next"),
                                event_name (self, index));
      reason->event = index;
      reason->source = effect->span;
      tell_bars (self, reason, event);
      for (uint32_t i = event->preconditions.start; i < event->preconditions.end; i++)
        if (!norn_test_holds (&self->program->tests.at[i], &self->world->store))
          tell_test (self, reason, &self->program->tests.at[i]);
    }
  if (!found)
    norn_writer_add (&self->writer, parent, false, N_ ("No event sets it"), NULL, 0);
}

static void
tell_label (Explainer *self, const char *tag_text, const char *label)
{
  const NornCatalog *catalog = self->world->catalog;
  NornTerm tag = norn_catalog_find_relation (catalog, tag_text);
  NornTerm term = label != NULL ? norn_catalog_find_label (catalog, tag, label) : tag;
  uint32_t count = holds (self, term) ? self->world->store.at[term].count : 0;
  const char *sentence = count > 0 ? N_ ("{1} holds") : N_ ("{1} does not hold");
  NornReason *root;

  if (count > 1 && label != NULL)
    sentence = N_ ("{1} holds (copies: {2})");
  root = norn_writer_say (&self->writer, NULL, count > 0, sentence,
                          { NORN_WORD_FACT, tag_text, label }, number (count));

  if (count > 0 && label == NULL)
    {
      for (NornTerm fact = self->next_label.at[tag]; fact != 0; fact = self->next_label.at[fact])
        tell_origin (self, root, fact);
      return;
    }
  if (term != NORN_NONE)
    tell_origin (self, root, term);
  if (count == 0)
    tell_setters (self, root, term);
}

static bool
begin (Explainer *self, const NornWorld *world, NornTranslator translate)
{
  const NornProgram *program = world->program;

  *self = (Explainer){ .writer = norn_writer_new (world, translate),
                       .world = world,
                       .program = program };
  self->writer.failed =
      !norn_world_trace (world, &self->since)
      || !norn_array_append (&world->config.allocator, &self->in_start, NULL, world->store.count)
      || !norn_array_append (&world->config.allocator, &self->next_label, NULL, world->store.count);
  /* In the order of their numbers, since that of the store's rings is an accident. */
  for (NornTerm fact = world->store.count; !self->writer.failed && fact-- > 0;)
    if (holds (self, fact) && norn_catalog_is_label (world->catalog, fact))
      {
        NornTerm *first = &self->next_label.at[norn_catalog_relation (world->catalog, fact)];

        self->next_label.at[fact] = *first;
        *first = fact;
      }
  for (uint32_t i = 0; !self->writer.failed && i < program->starting_state.count; i++)
    self->in_start.at[program->starting_state.at[i].fact] = i + 1;
  return !self->writer.failed;
}

static NornStatus
finish (Explainer *self, NornReason **out_reason)
{
  norn_array_free (&self->world->config.allocator, &self->since);
  norn_array_free (&self->world->config.allocator, &self->in_start);
  norn_array_free (&self->world->config.allocator, &self->next_label);
  return norn_writer_finish (&self->writer, out_reason);
}

NornStatus
norn_why_event (const NornWorld *world, uint32_t event, NornTranslator translate,
                NornReason **out_reason)
{
  Explainer self;

  *out_reason = NULL;
  if (event >= world->program->events.count)
    return NORN_INVALID;
  if (begin (&self, world, translate))
    tell_event (&self, event);
  return finish (&self, out_reason);
}

NornStatus
norn_why_label (const NornWorld *world, const char *tag, const char *label,
                NornTranslator translate, NornReason **out_reason)
{
  Explainer self;

  if (begin (&self, world, translate))
    tell_label (&self, tag, label);
  return finish (&self, out_reason);
}
