/* Tells of a `Was`. A reason of an earlier time is one as of its step, and so is opened there. */
#include "runtime/rules/explain.h"
#include "runtime/rules/past.h"

static NornReason *
tell_unread (NornExplainer *self, NornReason *parent, NornValue time)
{
  const char *clock = norn_program_clock (self->world->program);

  return norn_writer_say (
      &self->writer, parent, false,
      clock != NULL ? N_ ("{1} does not hold: the clock “{3}” has never read {2}")
                    : N_ ("{1} does not hold: there has been no step {2}"),
      { NORN_WORD_DRAFT }, { NORN_WORD_VALUE, .value = time }, norn_word_text (clock));
}

static const char *
word_moment (const NornExplainer *self, bool holds, uint32_t step)
{
  if (step == NORN_NONE)
    return holds ? N_ ("{1} holds, and the time is {2}")
                 : N_ ("{1} does not hold, and the time is {2}");
  if (step == NORN_BEFORE_SAVE)
    return holds ? N_ ("{1} held at time {2}, before the save")
                 : N_ ("{1} did not hold at time {2}, before the save");
  if (self->world->program->clock == NORN_NONE && !self->world->origin.is_save)
    return holds ? N_ ("{1} held after step {2}") : N_ ("{1} did not hold after step {2}");
  return holds ? N_ ("{1} held at time {2}, after step {3}")
               : N_ ("{1} did not hold at time {2}, after step {3}");
}

static NornReason *
tell_moment (NornExplainer *self, NornReason *parent, const NornTopic *topic, bool holds,
             NornValue time, uint32_t step)
{
  NornWriter *writer = &self->writer;
  NornReason *reason;

  norn_print_fact (&writer->draft, topic->name, topic->fields, topic->count);
  if (step != NORN_BEFORE_SAVE)
    writer->lead = (NornLead){ NORN_LEAD_TOPIC, topic->name, topic->fields, topic->count,
                               .fact = { NORN_WORD_DRAFT } };
  reason =
      norn_writer_say (writer, parent, holds, word_moment (self, holds, step), { NORN_WORD_DRAFT },
                       { NORN_WORD_VALUE, .value = time }, norn_word_number (step));
  reason->kind = holds ? NORN_REASON_FACT : NORN_REASON_ABSENCE;
  if (step < NORN_BEFORE_SAVE)
    reason->step = reason->as_of = step;
  return reason;
}

void
norn_tell_past (NornExplainer *explainer, NornReason *parent, NornSearch *search,
                const NornGoal *goal, bool is_topic)
{
  NornRules *rules = explainer->rules;
  const NornNode *pattern = &search->frame.syntax->nodes.at[goal->part.node];
  NornValue fields[NORN_MAX_FIELDS];
  uint32_t count = norn_search_read_pattern (search, goal->part.node, fields), step = 0;
  NornValue time = fields[count];
  bool holds = goal->state == NORN_GOAL_MET;
  bool is_read = time != NORN_UNBOUND && norn_past_find_step (rules, goal->relation, time, &step);
  NornTopic topic = holds ? norn_topic_new (rules, pattern->value, goal->past,
                                            rules->relations.all.at[goal->relation].width)
                          : norn_topic_new (rules, pattern->value, fields, count);
  NornReason *reason;

  if (is_read && is_topic)
    {
      tell_moment (explainer, parent, &topic, holds, time, step)->source = pattern->span;
      return;
    }
  norn_print_node (&explainer->writer.draft, search->frame.syntax, search->slots, goal->part.node);
  if (time != NORN_UNBOUND && !is_read)
    reason = tell_unread (explainer, parent, time);
  else
    reason = norn_writer_say (&explainer->writer, parent, false,
                              is_read ? N_ ("{1} does not hold") : N_ ("{1} holds for no time"),
                              { NORN_WORD_DRAFT });
  norn_reason_place (reason, NORN_REASON_TEST, pattern->span, NORN_NONE);
  if (time == NORN_UNBOUND && is_topic)
    norn_tell_topic (explainer, reason, NORN_REASON_ABSENCE, false, N_ ("{1} does not hold"),
                     &topic);
}
