/* How an event last occurred: its cast, what let it or made it occur, and what came of it. */
#include "runtime/why/why.h"

#define MAX_NEWS 12

bool
norn_find_occurrence (const NornWorld *world, uint32_t storyline, uint32_t event, NornValue time,
                      NornMoment *out_moment)
{
  for (NornPlace place = world->place;; place = norn_history_previous (&world->history, place))
    {
      for (uint32_t i = norn_world_count_occurrences (world, place); i-- > 0;)
        {
          NornHappening happening = norn_step_happening (world, place, i);

          *out_moment = (NornMoment){ place.step, i };
          if (happening.event == event
              && (storyline == NORN_NONE || happening.storyline == storyline)
              && (time == NORN_UNBOUND || happening.time == time))
            return true;
        }
      if (place.step == 0)
        return false;
    }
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
  norn_writer_say (self->writer, parent, true, N_ ("Its cast was {1}"), { NORN_WORD_DRAFT });
}

static void
tell_news (NornWitness *self, NornReason *parent, NornPlace place)
{
  static const char *const sentences[] = {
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
tell_sequel (NornWitness *self, NornReason *parent, NornPlace place)
{
  uint32_t count = norn_world_count_occurrences (self->world, place) - 1;

  for (uint32_t i = 1; i <= norn_min (count, MAX_NEWS); i++)
    {
      NornHappening next = norn_step_happening (self->world, place, i);
      NornReason *reason =
          norn_writer_say (self->writer, parent, true, N_ ("{1} followed in that step"),
                           norn_word_occurrence (place.step, i));

      norn_reason_place (reason, NORN_REASON_NOTE, self->program->events.at[next.event].name_span,
                         place.step);
      norn_reason_name_event (reason, next.storyline, next.event);
    }
  norn_writer_tell_of_more (self->writer, parent, count, MAX_NEWS);
}

static void
tell_eligibility (NornWitness *self, NornReason *parent, NornBeat beat, uint32_t step)
{
  const NornEvent *event = &self->program->events.at[beat.event];

  if (norn_range_length (event->preconditions) + norn_range_length (event->influences) == 0
      && (event->open_params == 0 || event->open_when == NORN_NONE))
    return;
  self->writer->lead = (NornLead){ NORN_LEAD_EVENT, beat.event, beat.cast.values,
                                   norn_event_count_bound (event), .storyline = beat.storyline };
  norn_writer_state (self->writer, parent, true, N_ ("It could occur then"))->as_of = step - 1;
}

void
norn_tell_occurrence (NornWitness *witness, NornReason *parent, NornMoment moment)
{
  static const char *const sentences[2][2] = {
    { N_ ("It last occurred at step {1}"),
      N_ ("It last occurred at step {1}, with the outcome “{2}”") },
    { N_ ("It last occurred at step {1}, for {3}"),
      N_ ("It last occurred at step {1}, for {3}, with the outcome “{2}”") },
  };
  const NornProgram *program = witness->program;
  NornPlace place = norn_world_place_at (witness->world, moment.step);
  NornBeat beat = norn_step_beat (witness->world, place, moment.index);
  NornReason *reason = norn_writer_say (
      witness->writer, parent, true,
      sentences[beat.storyline != witness->storyline][beat.outcome != NULL],
      norn_word_number (place.step),
      norn_word_text (
          beat.outcome != NULL ? norn_catalog_text (&program->catalog, beat.outcome->name) : ""),
      norn_word_text (norn_world_storyline (witness->world, beat.storyline).name));

  reason->step = place.step;
  if (beat.outcome != NULL)
    reason->source = beat.outcome->name_span;
  if (beat.cast.count > norn_storyline_binding (witness->world, beat.storyline).count)
    tell_cast (witness, reason, beat.cast);
  if (program->events.at[beat.event].trigger == NORN_TRIGGER_AUTO)
    {
      norn_tell_causes (witness->writer, reason, moment);
      return;
    }
  tell_sequel (witness, reason, place);
  tell_news (witness, reason, place);
  tell_eligibility (witness, reason, beat, place.step);
}
