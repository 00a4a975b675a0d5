/* What blocks an event, its odds and those of its outcomes, and how it last occurred. */
#include "runtime/occurrence.h"
#include "runtime/quests/explain.h"
#include "runtime/why.h"

#define ODDS_DIGITS 4
#define CHANCE_DIGITS 3
#define MAX_NEWS 12

static NornWord
event_name (const NornWitness *self, uint32_t event)
{
  return norn_word_text (norn_program_event_name (self->program, event));
}

static NornWord
chance (double probability)
{
  return (NornWord){ NORN_WORD_PERCENT, .number = probability, .digits = CHANCE_DIGITS };
}

/* The tests that fail come first. */
static void
tell_tests (NornWitness *self, NornReason *parent, NornRange tests)
{
  for (int passing = 0; passing < 2; passing++)
    for (uint32_t i = tests.start; i < tests.end; i++)
      if (norn_test_holds (&self->program->tests.at[i], &self->world->store, NORN_MAIN_LENS)
          == passing)
        norn_tell_test (self, parent, &self->program->tests.at[i], true);
}

/* What blocks an event, apart from its preconditions. */
static void
tell_bars (NornWitness *self, NornReason *parent, const NornEvent *event)
{
  if (self->world->ended)
    {
      uint32_t step = self->world->place.step, ending = norn_reason_event_at (self->world, step);

      norn_reason_place (norn_writer_say (self->writer, parent, false,
                                          N_ ("The history ended at step {1} with “{2}”"),
                                          norn_word_number (step), event_name (self, ending)),
                         NORN_REASON_NOTE, self->program->events.at[ending].name_span, step)
          ->event = ending;
    }
  if (norn_store_holds (&self->world->store, event->mark))
    {
      uint32_t step = norn_witness_since (self, event->mark);

      norn_writer_say (self->writer, parent, false, N_ ("It occurs only once, and did at step {1}"),
                       norn_word_number (step))
          ->step = step;
    }
}

void
norn_tell_blocks (NornWitness *witness, NornReason *parent, uint32_t event)
{
  const NornProgram *program = witness->program;

  tell_bars (witness, parent, &program->events.at[event]);
  for (NornRange tests = program->events.at[event].preconditions; tests.start < tests.end;
       tests.start++)
    if (!norn_test_holds (&program->tests.at[tests.start], &witness->world->store, NORN_MAIN_LENS))
      norn_tell_test (witness, parent, &program->tests.at[tests.start], false);
}

static void
tell_weight (NornWitness *self, NornReason *parent, const NornEvent *event)
{
  NornReason *sum = norn_writer_say (self->writer, parent, true, N_ ("Its weight is {1}"),
                                     { NORN_WORD_SUM, .event = event });

  sum->source = event->weight_span;
  if (norn_reason_weight (self->world, event) != event->weight)
    norn_writer_say (self->writer, sum, true, N_ ("Its own weight is {1}"),
                     norn_word_number (event->weight))
        ->source = event->weight_span;
  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    {
      const NornInfluence *influence = &self->program->influences.at[i];
      bool applies =
          norn_tests_hold (self->program, influence->tests, &self->world->store, NORN_MAIN_LENS);
      NornReason *reason = norn_writer_say (self->writer, sum, applies,
                                            applies ? N_ ("An influence of {1} applies")
                                                    : N_ ("An influence of {1} does not apply"),
                                            { NORN_WORD_SIGNED, .number = influence->weight });

      reason->source = influence->span;
      tell_tests (self, reason, influence->tests);
    }
}

static void
tell_odds (NornWitness *self, NornReason *parent, uint32_t index)
{
  const NornEvent *event = &self->program->events.at[index];
  const NornOdds *odds = &self->world->storylines.all.at->odds;

  /* The odds themselves may not fit a number. */
  norn_writer_say (
      self->writer, parent, true,
      self->program->rulesets.at->wiring.wide
          ? N_ ("Its odds are exp({1} × {2})")
          : N_ ("Its odds are exp({1} × {2}) = {3}, out of {4} for all eligible events"),
      norn_word_number (event->stability),
      norn_word_number (norn_reason_weight (self->world, event)),
      { NORN_WORD_NUMBER, .number = odds->values[index], .digits = ODDS_DIGITS },
      { NORN_WORD_NUMBER, .number = norn_odds_total (odds), .digits = ODDS_DIGITS });
}

/* An outcome's chance against those without a `when`, or against all. */
static double
find_share (const NornProgram *program, const NornEvent *event, const NornEventOutcome *outcome,
            bool against_all)
{
  double total = 0;

  for (uint32_t i = event->outcomes.start; i < event->outcomes.end; i++)
    {
      const NornEventOutcome *other = &program->outcomes.at[i];
      double lead = event->stability * (other->weight - outcome->weight);

      if (against_all || other == outcome || other->when == NORN_NONE)
        total += norn_exp (lead < NORN_ODDS_NARROW_LIMIT ? lead : NORN_ODDS_NARROW_LIMIT);
    }
  return 1 / total;
}

/* A `when` sees the cast and the event's own effects, so which are eligible is not known yet. */
static void
tell_outcomes (NornWitness *self, NornReason *parent, const NornEvent *event)
{
  const char *const sentences[2][2] = {
    { N_ ("The outcome “{1}” has weight {2} and probability {3}"),
      N_ ("The outcome “{1}” has weight {2} and probability {3} to {4}, by which others are eligible") },
    { N_ ("The outcome “{1}” has weight {2} and, if it is eligible, probability {3}"),
      N_ ("The outcome “{1}” has weight {2} and, if it is eligible, probability {3} to {4}") },
  };

  for (uint32_t i = 0; i < norn_min (norn_range_length (event->outcomes), NORN_MAX_LISTED); i++)
    {
      const NornEventOutcome *outcome = &self->program->outcomes.at[event->outcomes.start + i];
      double least = find_share (self->program, event, outcome, true),
             most = find_share (self->program, event, outcome, false);
      NornReason *reason = norn_writer_say (
          self->writer, parent, true, sentences[outcome->when != NORN_NONE][least < most],
          norn_word_text (norn_catalog_text (&self->program->catalog, outcome->name)),
          norn_word_number (outcome->weight), chance (least), chance (most));

      reason->source = outcome->name_span;
      if (outcome->when != NORN_NONE)
        norn_tell_phrase (self, reason, true, N_ ("After the event's own effects, it needs {1}"),
                          outcome->when)
            ->kind = NORN_REASON_PROSPECT;
    }
  norn_writer_tell_of_more (self->writer, parent, norn_range_length (event->outcomes),
                            NORN_MAX_LISTED);
}

void
norn_tell_grounds_of_event (NornWitness *witness, NornReason *parent, const NornLead *lead)
{
  const NornEvent *subject = &witness->program->events.at[lead->index];

  witness->cast = lead->words;
  witness->cast_count = lead->count;
  tell_tests (witness, parent, subject->preconditions);
  witness->cast_count = 0;
  if (norn_range_length (subject->influences) > 0)
    tell_weight (witness, parent, subject);
}

static void
tell_prospects (NornWitness *self, NornReason *parent, uint32_t event)
{
  const NornEvent *subject = &self->program->events.at[event];

  tell_bars (self, parent, subject);
  tell_tests (self, parent, subject->preconditions);
  if (!norn_world_is_eligible (self->world, NORN_MAIN, event))
    return;
  tell_weight (self, parent, subject);
  tell_odds (self, parent, event);
  tell_outcomes (self, parent, subject);
}

static void
tell_cast (NornWitness *self, NornReason *parent, NornCast cast)
{
  NornPrinter *draft = &self->writer->draft;

  for (uint32_t i = 0; i < cast.count; i++)
    {
      norn_print (draft, i > 0 ? ", " : "");
      norn_print (draft, norn_name_text (draft->values, cast.names[i]));
      norn_print (draft, " = ");
      norn_print_value (draft, cast.values[i]);
    }
  if (cast.count > 0)
    norn_writer_say (self->writer, parent, true, N_ ("Its cast was {1}"), { NORN_WORD_DRAFT });
}

static void
tell_news (NornWitness *self, NornReason *parent, NornPlace place)
{
  const char *const sentences[] = {
    [NORN_QUEST_REACHABLE] = N_ ("It made {1} reachable"),
    [NORN_QUEST_DONE] = N_ ("It completed {1}"),
    [NORN_QUEST_UNREACHABLE] = N_ ("It made {1} unreachable"),
    [NORN_QUEST_UNKNOWN] = NULL,
  };
  uint32_t count, told = 0;
  const NornQuestNews *news = norn_world_quest_news (self->world, place, &count);

  for (; count-- > 0; news++)
    if (news->before.status != news->after.status && sentences[news->after.status] != NULL
        && told++ < MAX_NEWS)
      norn_reason_place (
          norn_writer_say (self->writer, parent, news->after.status != NORN_QUEST_UNREACHABLE,
                           sentences[news->after.status],
                           norn_word_text (norn_program_quest_name (self->program, news->quest))),
          NORN_REASON_NOTE, self->program->questbook.quests.at[news->quest].declared.span,
          NORN_NONE)
          ->quest = news->quest;
  norn_writer_tell_of_more (self->writer, parent, told, MAX_NEWS);
}

static void
tell_occurrence (NornWitness *self, NornReason *parent, uint32_t event, NornPlace place)
{
  const NornEventOutcome *outcome = norn_step_outcome (self->world, place);
  NornReason *reason = norn_writer_say (
      self->writer, parent, true,
      outcome != NULL ? N_ ("It last occurred at step {1}, with the outcome “{2}”")
                      : N_ ("It last occurred at step {1}"),
      norn_word_number (place.step),
      norn_word_text (outcome != NULL ? norn_catalog_text (&self->program->catalog, outcome->name)
                                      : ""));
  const NornEvent *subject = &self->program->events.at[event];
  NornCast cast = norn_step_cast (self->world, place);

  reason->step = place.step;
  if (outcome != NULL)
    reason->source = outcome->name_span;
  tell_cast (self, reason, cast);
  tell_news (self, reason, place);
  if (norn_range_length (subject->preconditions) + norn_range_length (subject->influences) == 0)
    return;
  self->writer->lead =
      (NornLead){ NORN_LEAD_EVENT, event, cast.values,
                  norn_range_length (subject->variables) - norn_range_length (subject->rolls) };
  norn_writer_add (self->writer, reason, true, N_ ("It could occur then"), NULL, 0)->as_of =
      place.step - 1;
}

static void
tell_event (NornWitness *self, uint32_t event)
{
  const NornWorld *world = self->world;
  const char *const sentences[2][2] = {
    { N_ ("“{1}” cannot occur next"), N_ ("“{1}” can occur next, with probability {2}") },
    { N_ ("“{1}” has just occurred, and cannot occur next"),
      N_ ("“{1}” has just occurred, and can occur next, with probability {2}") },
  };
  bool eligible = norn_world_is_eligible (world, NORN_MAIN, event);
  bool is_fresh =
      self->program->is_joined && norn_reason_event_at (world, world->place.step) == event;
  NornReason *root = norn_writer_say (self->writer, NULL, eligible, sentences[is_fresh][eligible],
                                      event_name (self, event),
                                      chance (norn_world_probability (world, NORN_MAIN, event)));
  NornPlace last = { world->place.branch, self->program->is_joined ? world->place.step : 0 };

  root->event = event;
  root->source = self->program->events.at[event].name_span;
  while (last.step > 0 && norn_history_step (&world->history, last).event != event)
    last = norn_history_previous (&world->history, last);
  /* One that has just occurred is more likely asked about for that. */
  if (is_fresh)
    tell_occurrence (self, root, event, last);
  tell_prospects (self, root, event);
  if (last.step > 0 && !is_fresh)
    tell_occurrence (self, root, event, last);
}

NornStatus
norn_why_event (const NornWorld *world, uint32_t storyline, uint32_t event,
                NornTranslator translate, NornReason **out_reason)
{
  NornWriter writer = norn_writer_new (world, translate);
  NornWitness witness = norn_witness_new (&writer);

  *out_reason = NULL;
  if (event >= world->program->events.count)
    return NORN_INVALID;
  tell_event (&witness, event);
  norn_witness_free (&witness);
  return norn_writer_finish (&writer, out_reason);
}
