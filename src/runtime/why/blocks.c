/* What keeps an event from occurring in a storyline. */
#include "runtime/why/why.h"

bool
norn_event_can_occur (const NornWorld *world, uint32_t storyline, uint32_t event)
{
  return norn_world_is_eligible (world, storyline, event)
         && world->program->events.at[event].trigger != NORN_TRIGGER_AUTO;
}

static uint32_t
phrase_of_each (const NornProgram *program, uint32_t ruleset)
{
  return program->ties.clauses.at[program->rulesets.at[ruleset].clause].phrase;
}

void
norn_tell_no_binding (NornWitness *witness, NornReason *parent, uint32_t ruleset)
{
  norn_tell_phrase (witness, parent, false, N_ ("Its storyline needs {1} to begin"),
                    phrase_of_each (witness->program, ruleset));
}

/* `sentence` has the step for {1}, and the event for {2}. */
static void
tell_ending (NornWitness *self, NornReason *parent, const char *sentence, uint32_t storyline,
             uint32_t step)
{
  NornPlace place = norn_world_place_at (self->world, step);

  for (uint32_t i = 0; i < norn_world_count_occurrences (self->world, place); i++)
    {
      NornHappening ending = norn_step_happening (self->world, place, i);
      NornReason *reason;

      if (ending.storyline != storyline
          || !norn_event_ends (self->program, ending.event, ending.outcome))
        continue;
      reason = norn_writer_say (self->writer, parent, false, sentence, norn_word_number (step),
                                norn_word_event (self->program, storyline, ending.event));
      norn_reason_place (reason, NORN_REASON_NOTE, self->program->events.at[ending.event].name_span,
                         step);
      norn_reason_name_event (reason, storyline, ending.event);
      return;
    }
  if (self->world->origin.is_save)
    norn_writer_state (self->writer, parent, false,
                       storyline == NORN_MAIN ? N_ ("The history had ended before the save")
                                              : N_ ("Its storyline had ended before the save"));
}

static uint32_t
find_since (NornWitness *self, NornTerm term)
{
  return norn_witness_since (self, norn_lens_term (norn_witness_lens (self), term));
}

bool
norn_tell_bars (NornWitness *witness, NornReason *parent, uint32_t event)
{
  const NornWorld *world = witness->world;
  NornStorylineInfo info = norn_world_storyline (world, witness->storyline);
  NornTerm mark = witness->program->events.at[event].mark;

  if (world->ended)
    tell_ending (witness, parent, N_ ("The history ended at step {1} with “{2}”"), NORN_MAIN,
                 world->place.step);
  if (info.has_ended && witness->storyline != NORN_MAIN)
    tell_ending (witness, parent, N_ ("Its storyline ended at step {1} with “{2}”"),
                 witness->storyline,
                 find_since (witness, witness->program->rulesets.at[info.ruleset].ended));
  if (!info.has_begun)
    norn_tell_no_binding (witness, parent, info.ruleset);
  else if (!info.is_active)
    norn_tell_phrase (witness, parent, false, N_ ("Its storyline rests until {1} holds again"),
                      phrase_of_each (witness->program, info.ruleset));
  if (norn_store_holds (&world->store, norn_lens_term (norn_witness_lens (witness), mark)))
    {
      uint32_t step = find_since (witness, mark);

      norn_writer_say (
          witness->writer, parent, false,
          step == 0
                  && norn_origin_has_set (world, norn_lens_term (norn_witness_lens (witness), mark))
              ? N_ ("It occurs only once, and did before the save")
              : N_ ("It occurs only once, and did at step {1}"),
          norn_word_number (step))
          ->step = step;
    }
  return info.has_begun && info.is_active;
}

void
norn_tell_blocks (NornWitness *witness, NornReason *parent, uint32_t storyline, uint32_t event)
{
  const NornProgram *program = witness->program;
  uint32_t outer = witness->storyline;

  witness->storyline = storyline;
  if (norn_tell_bars (witness, parent, event))
    for (NornRange tests = program->events.at[event].preconditions; tests.start < tests.end;
         tests.start++)
      if (!norn_witness_passes (witness, &program->tests.at[tests.start]))
        norn_tell_test (witness, parent, &program->tests.at[tests.start], false);
  if (norn_world_is_eligible (witness->world, storyline, event)
      && !norn_event_can_occur (witness->world, storyline, event))
    norn_writer_state (witness->writer, parent, false,
                       N_ ("It occurs by itself, and only when its conditions newly hold"));
  witness->storyline = outer;
}
