/* Where the rules' reasons meet events and quests: who stated a fact and who could, and the facts
 * that are kept elsewhere. */
#include "runtime/quests/explain.h"
#include "runtime/quests/gaps.h"
#include "runtime/rules/explain.h"
#include "runtime/ties/mirror.h"
#include "runtime/why/why.h"

static const NornTie *
find_tie (const NornExplainer *self, const NornTopic *topic)
{
  const NornTies *ties = &self->world->program->ties;

  return norn_ties_find (ties, &ties->by_name, topic->name >> 2);
}

/* NORN_UNBOUND past its last. */
static NornValue
field_of (const NornTopic *topic, uint32_t column)
{
  return column < topic->count ? topic->fields[column] : NORN_UNBOUND;
}

/* It borrows the topic's fields. */
static NornAliases
find_aliases (const NornExplainer *self, const NornTopic *topic)
{
  return norn_aliases_of_fact (self->world, topic->name, topic->fields, topic->count);
}

bool
norn_tell_author (NornExplainer *explainer, NornReason *parent, const NornTopic *fact,
                  uint32_t step, uint32_t entry, bool states)
{
  const NornWorld *world = explainer->world;
  NornAliases aliases = find_aliases (explainer, fact);
  NornAuthor author = norn_find_author (world, step, entry, &aliases, states);
  const char *sentence =
      states ? N_ ("Stated at step {1} by {2}") : N_ ("Withdrawn at step {1} by {2}");

  if (author.source.line == 0
      && (step == 0
          || norn_world_step_info (world, norn_world_place_at (world, step)).kind
                 == NORN_STEP_PROPOSED))
    return false;
  if (author.kind == NORN_AUTHOR_BEGINNING)
    sentence = step == 0 ? N_ ("In the starting state of {2}")
                         : N_ ("In the starting state of {2}, which began at step {1}");
  else if (step == 0)
    sentence = author.kind == NORN_AUTHOR_STEP ? N_ ("In the starting state")
               : states                        ? N_ ("Stated at the start by {2}")
                                               : N_ ("Withdrawn at the start by {2}");
  norn_reason_credit (norn_writer_say (&explainer->writer, parent, states, sentence,
                                       norn_word_number (step), norn_word_author (world, &author)),
                      &author);
  return true;
}

/* False unless the pattern is a reading of the clock that ticks alone would bring. */
static bool
tell_ticks (NornExplainer *self, NornReason *parent, const NornTopic *pattern)
{
  const NornProgram *program = self->world->program;
  const NornValues *values = &self->rules->values;
  NornValue now, wanted = field_of (pattern, 0);
  NornNumber ticks;

  if (program->clock == NORN_NONE || pattern->count != 1 || wanted == NORN_UNBOUND
      || pattern->relation != norn_ties_join_tag (&program->ties, program->clock))
    return false;
  now = norn_occurrence_read_clock (self->world);
  if (!norn_is_number (values, now) || !norn_is_number (values, wanted)
      || norn_number_apply (NORN_OP_SUBTRACT, norn_value_number (values, wanted),
                            norn_value_number (values, now), &ticks)
             != NORN_FAULT_NONE
      || ticks.denominator != 1 || ticks.numerator <= 0)
    return false;
  norn_writer_say (&self->writer, parent, true,
                   ticks.numerator == 1 ? N_ ("The clock reaches it when this round ends")
                                        : N_ ("The clock reaches it in {1} rounds"),
                   norn_word_number ((double) ticks.numerator));
  return true;
}

bool
norn_tell_staters (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern)
{
  NornAliases aliases = find_aliases (explainer, pattern);
  NornWitness witness = norn_witness_new (&explainer->writer);
  uint32_t count = tell_ticks (explainer, parent, pattern);

  count += norn_tell_setters (&witness, parent, &aliases);
  if (aliases.quest_fact.relation != NORN_NONE)
    count += norn_tell_adders (&explainer->writer, parent, &aliases.quest_fact);
  norn_witness_free (&witness);
  return count > 0;
}

static void
tell_quest_status (NornExplainer *self, NornReason *parent, const NornTopic *topic)
{
  const NornProgram *program = self->world->program;

  if (!self->rules->script.is_done || self->rules->script.has_stopped)
    {
      norn_writer_state (
          &self->writer, parent, false,
          N_ ("Every quest is Inactive here, since quests open after the rule files"));
      return;
    }
  for (uint32_t quest = 0; quest < program->questbook.quests.count; quest++)
    {
      const NornDeclaration *declared = &program->questbook.quests.at[quest].declared;
      NornStatus status;

      if (declared->realm != 0
          || norn_program_constant (program, declared->name) != field_of (topic, 0))
        continue;
      status = norn_tell_quest (&self->writer, parent, quest, self->budget);
      self->status = self->status == NORN_OK ? status : self->status;
      return;
    }
  norn_writer_state (&self->writer, parent, false,
                     field_of (topic, 0) == NORN_UNBOUND ? N_ ("No quest has that status")
                                                         : N_ ("There is no such quest"));
}

static uint32_t
find_event (const NornProgram *program, NornValue name)
{
  for (uint32_t event = 0; event < program->events.count; event++)
    if (norn_program_constant (program, program->events.at[event].name) == name)
      return event;
  return NORN_NONE;
}

/* The one that a pattern of `happened` names, or NORN_NONE. */
static uint32_t
find_storyline (const NornWorld *world, uint32_t event, const NornTopic *pattern)
{
  return norn_storyline_find (world, world->program->events.at[event].ruleset, pattern->fields + 2);
}

static bool
tell_happening (NornExplainer *self, NornReason *parent, uint32_t event, const NornTopic *fact)
{
  uint32_t storyline = find_storyline (self->world, event, fact);
  NornMoment moment;
  NornReason *reason;

  if (!norn_find_occurrence (self->world, storyline, event, field_of (fact, 1), &moment))
    return self->world->origin.is_save
           && norn_tell_of_save (&self->writer, parent, true, N_ ("“{1}” occurred before the save"),
                                 norn_word_event (self->world->program, storyline, event));
  reason = norn_writer_say (&self->writer, parent, true, N_ ("{2} occurred at step {1}"),
                            norn_word_number (moment.step),
                            norn_word_occurrence (moment.step, moment.index));
  norn_reason_place (reason, NORN_REASON_ORIGIN, self->world->program->events.at[event].name_span,
                     moment.step);
  norn_reason_name_event (reason, storyline, event);
  return true;
}

static void
tell_no_happening (NornExplainer *self, NornReason *parent, uint32_t event,
                   const NornTopic *pattern)
{
  static const char *const sentences[2][3] = {
    { N_ ("“{1}” has not occurred, and cannot next"), N_ ("“{1}” has not occurred, but can next"),
      N_ ("“{1}” has not occurred in any storyline that fits") },
    { N_ ("“{1}” did not occur then, and cannot next"),
      N_ ("“{1}” did not occur then, but can next"),
      N_ ("“{1}” did not occur then in any storyline that fits") },
  };
  const NornProgram *program = self->world->program;
  uint32_t storyline = find_storyline (self->world, event, pattern);
  NornWitness witness = norn_witness_new (&self->writer);
  NornReason *reason = norn_writer_say (
      &self->writer, parent, false,
      sentences[field_of (pattern, 1) != NORN_UNBOUND]
               [storyline == NORN_NONE ? 2 : norn_event_can_occur (self->world, storyline, event)],
      norn_word_event (program, storyline, event));

  norn_reason_place (reason, NORN_REASON_PROSPECT, program->events.at[event].name_span, NORN_NONE);
  norn_reason_name_event (reason, storyline, event);
  if (storyline != NORN_NONE)
    norn_tell_blocks (&witness, reason, storyline, event);
  norn_witness_free (&witness);
}

static void
tell_happened (NornExplainer *self, NornReason *parent, const NornTopic *topic, bool holds)
{
  uint32_t event = find_event (self->world->program, field_of (topic, 0));

  if (event == NORN_NONE)
    norn_writer_state (&self->writer, parent, false,
                       field_of (topic, 0) == NORN_UNBOUND ? N_ ("No event occurred then")
                                                           : N_ ("There is no such event"));
  else if (!holds || !tell_happening (self, parent, event, topic))
    tell_no_happening (self, parent, event, topic);
}

/* The store's term for a label or its whole tag, or NORN_NONE. */
static NornTerm
find_term (const NornWorld *world, const NornAliases *fact)
{
  uint32_t length = fact->bound.count;
  uint32_t storyline = fact->tag != NORN_NONE && fact->count <= length + 1
                           ? norn_storyline_find_by_tag (world, fact->tag, fact->fields, length)
                           : NORN_NONE;
  NornTerm tag =
      storyline != NORN_NONE ? norn_storyline_term (world, storyline, fact->tag) : NORN_NONE;

  return tag == NORN_NONE || fact->label == fact->tag
             ? tag
             : norn_mirror_look_up_label (world, tag, fact->fields[length]);
}

/* False if the store has no place for it, so that it can only be the rules' own. */
static bool
tell_borrowed (NornExplainer *self, NornReason *parent, const NornTopic *topic, bool holds)
{
  NornAliases aliases = find_aliases (self, topic);
  NornWitness witness = norn_witness_new (&self->writer);
  NornTerm term = find_term (self->world, &aliases);

  if (aliases.quest_fact.relation != NORN_NONE
      && norn_count_unknowns (&self->world->program->questbook, &aliases.quest_fact) == 0)
    norn_tell_loose_origin (&self->writer, parent, &aliases.quest_fact);
  else if (term != NORN_NONE && (!holds || topic->count == aliases.bound.count + 1))
    norn_tell_label_origin (&witness, parent, term);
  else
    return false;
  norn_witness_free (&witness);
  if (!holds && !norn_tell_staters (self, parent, topic))
    norn_writer_state (&self->writer, parent, false,
                       aliases.tag != NORN_NONE ? N_ ("No event sets it")
                                                : N_ ("No action adds it"));
  return true;
}

bool
norn_tell_kept (NornExplainer *explainer, NornReason *parent, const NornTopic *topic, bool holds)
{
  const NornTie *tie = find_tie (explainer, topic);

  if (tie == NULL || tie->kind == NORN_TIE_STATED)
    return tie != NULL && tie->relation == NORN_NONE
           && tell_borrowed (explainer, parent, topic, holds);
  if (tie->kind == NORN_TIE_QUEST_STATUS)
    tell_quest_status (explainer, parent, topic);
  else
    tell_happened (explainer, parent, topic, holds);
  return true;
}

NORN_APART void
norn_tell_joined (NornExplainer *explainer, NornReason *parent, const NornLead *lead)
{
  const NornProgram *program = explainer->world->program;
  const NornTies *ties = &program->ties;
  bool is_label = lead->kind == NORN_LEAD_LABEL;
  const NornTie *tie =
      norn_ties_find (ties, is_label ? &ties->by_tag : &ties->by_quest_relation, lead->index);
  NornBound bound = norn_storyline_binding (explainer->world, lead->storyline);
  NornValue fields[NORN_MAX_PARAMETERS];
  NornTopic topic;

  for (uint32_t i = 0; i < bound.count; i++)
    fields[i] = bound.values[i];
  fields[bound.count] =
      lead->label != NULL ? norn_mirror_text_value (explainer->world, lead->label) : NORN_UNBOUND;
  for (uint32_t i = 0; i < lead->count; i++)
    fields[i] = lead->words[i] == NORN_NONE
                    ? NORN_UNBOUND
                    : norn_program_constant (
                        program, program->questbook.objects.at[lead->words[i]].declared.name);
  topic = norn_topic_new (explainer->rules, program->rulebook.relations.all.at[tie->relation].name,
                          fields, is_label ? bound.count + 1 : lead->count);
  norn_tell_pattern (explainer, parent, &topic);
}
