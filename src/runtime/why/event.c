/* Whether an event can occur, with its odds and those of its outcomes. */
#include "runtime/quests/explain.h"
#include "runtime/why/why.h"

#define ODDS_DIGITS 4
#define CHANCE_DIGITS 3
#define MAX_STORYLINES 12

static NornWord
chance (double probability)
{
  return (NornWord){ NORN_WORD_PERCENT, .number = probability, .digits = CHANCE_DIGITS };
}

void
norn_tell_tests (NornWitness *witness, NornReason *parent, NornRange tests, bool passing,
                 uint32_t omitted)
{
  for (uint32_t i = tests.start; i < tests.end; i++)
    {
      const NornTest *test = &witness->program->tests.at[i];

      if (norn_witness_passes (witness, test) == passing
          && (test->kind != NORN_TEST_CLAUSE || test->clause != omitted))
        norn_tell_test (witness, parent, test, true);
    }
}

/* The tests that fail come first. */
static void
tell_tests (NornWitness *self, NornReason *parent, NornRange tests)
{
  norn_tell_tests (self, parent, tests, false, NORN_NONE);
  norn_tell_tests (self, parent, tests, true, NORN_NONE);
}

static void
tell_weight (NornWitness *self, NornReason *parent, const NornEvent *event)
{
  NornReason *sum =
      norn_writer_say (self->writer, parent, true, N_ ("Its weight is {1}"),
                       { NORN_WORD_SUM, .event = event, .storyline = self->storyline });

  sum->source = event->weight_span;
  if (norn_reason_weight (self->world, self->storyline, event) != event->weight)
    norn_writer_say (self->writer, sum, true, N_ ("Its own weight is {1}"),
                     norn_word_number (event->weight))
        ->source = event->weight_span;
  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    {
      const NornInfluence *influence = &self->program->influences.at[i];
      bool applies = norn_tests_hold (self->program, influence->tests, &self->world->store,
                                      norn_witness_lens (self));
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
  const NornStoryline *storyline = &self->world->storylines.all.at[self->storyline];
  const NornOdds *odds = &storyline->odds;

  /* The odds themselves may not fit a number. */
  norn_writer_say (
      self->writer, parent, true,
      storyline->wiring->wide
          ? N_ ("Its odds are exp({1} × {2})")
          : N_ ("Its odds are exp({1} × {2}) = {3}, out of {4} for all eligible events"),
      norn_word_number (event->stability),
      norn_word_number (norn_reason_weight (self->world, self->storyline, event)),
      { NORN_WORD_NUMBER, .number = odds->values[index - storyline->first_event],
        .digits = ODDS_DIGITS },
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
  static const char *const sentences[2][2] = {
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
  if (subject->open_params > 0 && subject->open_when != NORN_NONE)
    norn_tell_phrase (witness, parent, true, N_ ("It needs {1}"), subject->open_when);
  witness->cast_count = 0;
  if (subject->trigger == NORN_TRIGGER_CHANCE && norn_range_length (subject->influences) > 0)
    tell_weight (witness, parent, subject);
}

static void
tell_turn (NornWitness *self, NornReason *parent)
{
  uint32_t next = norn_world_next_storyline (self->world);
  const char *sentence = next == self->storyline ? N_ ("It is its storyline's turn")
                         : next == NORN_NONE     ? N_ ("The clock ticks first")
                         : next == NORN_MAIN     ? N_ ("The main storyline has its turn first")
                                                 : N_ ("{1} has its turn first");

  norn_writer_say (
      self->writer, parent, true, sentence,
      norn_word_text (next != NORN_NONE ? norn_world_storyline (self->world, next).name : ""));
}

static bool
takes_turns (const NornProgram *program)
{
  return program->rulesets.count > 1 || program->clock != NORN_NONE;
}

static void
tell_prospects (NornWitness *self, NornReason *parent, uint32_t event)
{
  const NornEvent *subject = &self->program->events.at[event];

  if (!norn_tell_bars (self, parent, event))
    return;
  tell_tests (self, parent, subject->preconditions);
  if (subject->open_params > 0 && subject->open_when != NORN_NONE)
    norn_tell_phrase (self, parent, true, N_ ("With its arguments, it needs {1}"),
                      subject->open_when)
        ->kind = NORN_REASON_PROSPECT;
  if (!norn_event_can_occur (self->world, self->storyline, event))
    return;
  if (subject->trigger == NORN_TRIGGER_CHANCE)
    {
      tell_weight (self, parent, subject);
      tell_odds (self, parent, event);
    }
  tell_outcomes (self, parent, subject);
  if (subject->trigger == NORN_TRIGGER_CHANCE && takes_turns (self->program))
    tell_turn (self, parent);
}

static NornReason *
tell_verdict (NornWitness *self, NornReason *parent, uint32_t event, bool is_fresh)
{
  /* By trigger, and then for an event of chance that waits for its turn. */
  static const char *const sentences[4][2][2] = {
    { { N_ ("“{1}” cannot occur next"), N_ ("“{1}” can occur next, with probability {2}") },
      { N_ ("“{1}” has just occurred, and cannot occur next"),
        N_ ("“{1}” has just occurred, and can occur next, with probability {2}") } },
    { { N_ ("“{1}” cannot be played"), N_ ("“{1}” can be played") },
      { N_ ("“{1}” has just been played, and cannot be again"),
        N_ ("“{1}” has just been played, and can be again") } },
    { { N_ ("“{1}” occurs by itself, but its conditions do not hold"),
        N_ ("“{1}” has occurred by itself, and its conditions still hold") },
      { N_ ("“{1}” has just occurred by itself, and its conditions no longer hold"),
        N_ ("“{1}” has just occurred by itself, and its conditions still hold") } },
    { { N_ ("“{1}” cannot occur next"), N_ ("“{1}” can occur in its turn, with probability {2}") },
      { N_ ("“{1}” has just occurred, and cannot occur next"),
        N_ ("“{1}” has just occurred, and can occur in its turn, with probability {2}") } },
  };
  const NornEvent *subject = &self->program->events.at[event];
  bool eligible = norn_world_is_eligible (self->world, self->storyline, event);
  bool waits = subject->trigger == NORN_TRIGGER_CHANCE && takes_turns (self->program);
  NornReason *reason = norn_writer_say (
      self->writer, parent, eligible, sentences[waits ? 3 : subject->trigger][is_fresh][eligible],
      norn_word_event (self->program, self->storyline, event),
      chance (norn_world_probability (self->world, self->storyline, event)));

  reason->source = subject->name_span;
  return norn_reason_name_event (reason, self->storyline, event);
}

static void
tell_event (NornWitness *self, uint32_t event)
{
  NornMoment last;
  bool has_occurred =
      self->program->is_joined
      && norn_find_occurrence (self->world, self->storyline, event, NORN_UNBOUND, &last);
  bool is_fresh = has_occurred && last.step == self->world->place.step;
  NornReason *root = tell_verdict (self, NULL, event, is_fresh);

  /* One that has just occurred is more likely asked about for that. */
  if (is_fresh)
    norn_tell_occurrence (self, root, last);
  tell_prospects (self, root, event);
  if (has_occurred && !is_fresh)
    norn_tell_occurrence (self, root, last);
}

/* Goes through the storylines that have begun and in which an event is eligible, or is not, and
 * tells of the first `most`. Returns how many there are. */
static uint32_t
tell_storylines (NornWitness *self, NornReason *parent, uint32_t event, bool eligible,
                 uint32_t most)
{
  uint32_t count = 0;

  for (uint32_t rank = 1; rank < norn_world_count_storylines (self->world); rank++)
    {
      NornStorylineInfo info;
      NornReason *verdict;

      self->storyline = norn_world_storyline_at (self->world, rank);
      info = norn_world_storyline (self->world, self->storyline);
      if (info.ruleset != self->program->events.at[event].ruleset || !info.has_begun
          || norn_world_is_eligible (self->world, self->storyline, event) != eligible
          || count++ >= most)
        continue;
      verdict = tell_verdict (self, parent, event, false);
      if (!eligible)
        norn_tell_blocks (self, verdict, self->storyline, event);
    }
  self->storyline = NORN_MAIN;
  return count;
}

static void
sum_up_event (NornWitness *self, uint32_t event)
{
  static const char *const sentences[] = {
    [NORN_TRIGGER_CHANCE] = N_ ("“{1}” can occur in {2} of its {3} storylines"),
    [NORN_TRIGGER_PLAYER] = N_ ("“{1}” can be played in {2} of its {3} storylines"),
    [NORN_TRIGGER_AUTO] =
        N_ ("“{1}” occurs by itself, and its conditions hold in {2} of its {3} storylines"),
  };
  const NornEvent *subject = &self->program->events.at[event];
  uint32_t open = tell_storylines (self, NULL, event, true, 0);
  uint32_t all = open + tell_storylines (self, NULL, event, false, 0);
  NornReason *root =
      norn_writer_say (self->writer, NULL, open > 0,
                       all > 0 ? sentences[subject->trigger] : N_ ("“{1}” has no storyline yet"),
                       norn_word_event (self->program, NORN_NONE, event), norn_word_number (open),
                       norn_word_number (all));
  NornMoment last;

  norn_reason_name_event (root, NORN_NONE, event)->source = subject->name_span;
  if (all == 0)
    norn_tell_no_binding (self, root, subject->ruleset);
  for (int eligible = 1; eligible >= 0; eligible--)
    norn_writer_tell_of_more (self->writer, root,
                              tell_storylines (self, root, event, eligible, MAX_STORYLINES),
                              MAX_STORYLINES);
  if (norn_find_occurrence (self->world, NORN_NONE, event, NORN_UNBOUND, &last))
    norn_tell_occurrence (self, root, last);
}

NornStatus
norn_why_event (const NornWorld *world, uint32_t storyline, uint32_t event,
                NornTranslator translate, NornReason **out_reason)
{
  NornWriter writer = norn_writer_new (world, translate);
  NornWitness witness = norn_witness_new (&writer);
  uint32_t ruleset;

  *out_reason = NULL;
  if (event >= world->program->events.count
      || (storyline != NORN_NONE && storyline >= norn_world_count_storylines (world)))
    return NORN_INVALID;
  ruleset = world->program->events.at[event].ruleset;
  if (storyline != NORN_NONE && world->storylines.all.at[storyline].ruleset == ruleset)
    witness.storyline = storyline;
  (ruleset != NORN_MAIN && witness.storyline == NORN_MAIN ? sum_up_event : tell_event) (&witness,
                                                                                        event);
  norn_witness_free (&witness);
  return norn_writer_finish (&writer, out_reason);
}
