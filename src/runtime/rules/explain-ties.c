/* Where the rules' reasons meet events and quests: who stated a fact and who could, and the facts
 * that are kept elsewhere. */
#include "runtime/mirror.h"
#include "runtime/quests/explain.h"
#include "runtime/quests/gaps.h"
#include "runtime/rules/explain.h"
#include "runtime/why.h"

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

static bool
read_quest_fact (const NornProgram *program, uint32_t relation, const NornTopic *topic,
                 NornQuestFact *fact)
{
  NornRange types = program->questbook.relations.at[relation].fields;

  for (uint32_t i = 0; i < norn_range_length (types); i++)
    {
      fact->objects[i] = norn_program_object (program, field_of (topic, i));
      if (field_of (topic, i) != NORN_UNBOUND
          && (fact->objects[i] == NORN_NONE
              || !norn_object_has_type (&program->questbook, fact->objects[i],
                                        program->questbook.indices.at[types.start + i])))
        return false;
    }
  return topic->count <= norn_range_length (types);
}

/* It borrows the topic's fields. */
static NornAliases
find_aliases (const NornExplainer *self, const NornTopic *topic)
{
  const NornTie *tie = find_tie (self, topic);
  NornAliases aliases = norn_aliases_of_label (NORN_NONE, NORN_NONE);

  aliases.relation = topic->relation;
  aliases.fields = topic->fields;
  aliases.count = topic->count;
  if (tie != NULL && tie->tag != NORN_NONE)
    {
      aliases.tag = aliases.label = tie->tag;
      if (field_of (topic, 0) != NORN_UNBOUND)
        aliases.label = norn_mirror_find_label (self->world, tie->tag, topic->fields[0], false);
      if (topic->count > 1)
        aliases.label = NORN_NONE;
    }
  if (tie != NULL && tie->quest_relation != NORN_NONE
      && read_quest_fact (self->world->program, tie->quest_relation, topic, &aliases.quest_fact))
    aliases.quest_fact.relation = tie->quest_relation;
  return aliases;
}

bool
norn_tell_author (NornExplainer *explainer, NornReason *parent, const NornTopic *fact,
                  uint32_t step, bool states)
{
  const NornWorld *world = explainer->world;
  NornAliases aliases = find_aliases (explainer, fact);
  NornAuthor author = norn_find_author (world, step, &aliases, states);
  const char *sentence =
      states ? N_ ("Stated at step {1} by {2}") : N_ ("Withdrawn at step {1} by {2}");

  if (step == 0 && author.source.line == 0)
    return false;
  if (step == 0)
    sentence = !author.is_move ? N_ ("In the starting state")
               : states        ? N_ ("Stated at the start by {3}")
                               : N_ ("Withdrawn at the start by {3}");
  else if (norn_world_step_info (world, (NornPlace){ world->place.branch, step }).kind
           == NORN_STEP_PROPOSED)
    return false;
  norn_reason_place (norn_writer_say (&explainer->writer, parent, states, sentence,
                                      norn_word_number (step), norn_word_step (step),
                                      norn_word_move (&author.move)),
                     NORN_REASON_ORIGIN, author.source, step)
      ->event = norn_reason_event_at (world, step);
  return true;
}

bool
norn_tell_staters (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern)
{
  NornAliases aliases = find_aliases (explainer, pattern);
  NornWitness witness = norn_witness_new (&explainer->writer);
  uint32_t count = norn_tell_setters (&witness, parent, &aliases);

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
      norn_writer_add (&self->writer, parent, false,
                       N_ ("Every quest is Inactive here, since quests open after the rule files"),
                       NULL, 0);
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
  norn_writer_add (&self->writer, parent, false,
                   field_of (topic, 0) == NORN_UNBOUND ? N_ ("No quest has that status")
                                                       : N_ ("There is no such quest"),
                   NULL, 0);
}

static void
tell_happening (NornExplainer *self, NornReason *parent, uint32_t step)
{
  uint32_t event = norn_reason_event_at (self->world, step);

  norn_reason_place (norn_writer_say (&self->writer, parent, true, N_ ("{2} occurred at step {1}"),
                                      norn_word_number (step), norn_word_step (step)),
                     NORN_REASON_ORIGIN, self->world->program->events.at[event].name_span, step)
      ->event = event;
}

static void
tell_no_happening (NornExplainer *self, NornReason *parent, const NornTopic *pattern)
{
  const char *const sentences[2][2] = {
    { N_ ("“{1}” has not occurred, and cannot next"), N_ ("“{1}” has not occurred, but can next") },
    { N_ ("“{1}” did not occur then, and cannot next"),
      N_ ("“{1}” did not occur then, but can next") },
  };
  const NornProgram *program = self->world->program;

  for (uint32_t event = 0; event < program->events.count; event++)
    if (norn_program_constant (program, program->events.at[event].name) == field_of (pattern, 0))
      {
        NornWitness witness = norn_witness_new (&self->writer);
        NornReason *reason =
            norn_writer_say (&self->writer, parent, false,
                             sentences[field_of (pattern, 1) != NORN_UNBOUND]
                                      [norn_world_is_eligible (self->world, NORN_MAIN, event)],
                             norn_word_text (norn_program_event_name (program, event)));

        norn_reason_place (reason, NORN_REASON_PROSPECT, program->events.at[event].name_span,
                           NORN_NONE)
            ->event = event;
        norn_tell_blocks (&witness, reason, event);
        norn_witness_free (&witness);
        return;
      }
  norn_writer_add (&self->writer, parent, false,
                   field_of (pattern, 0) == NORN_UNBOUND ? N_ ("No event occurred then")
                                                         : N_ ("There is no such event"),
                   NULL, 0);
}

/* False if the store has no place for it, so that it can only be the rules' own. */
static bool
tell_borrowed (NornExplainer *self, NornReason *parent, const NornTopic *topic, bool holds)
{
  NornAliases aliases = find_aliases (self, topic);
  NornWitness witness = norn_witness_new (&self->writer);

  if (aliases.quest_fact.relation != NORN_NONE
      && norn_count_unknowns (&self->world->program->questbook, &aliases.quest_fact) == 0)
    norn_tell_loose_origin (&self->writer, parent, &aliases.quest_fact);
  else if (aliases.label != NORN_NONE && (!holds || topic->count == 1))
    norn_tell_label_origin (&witness, parent, aliases.label);
  else
    return false;
  norn_witness_free (&witness);
  if (!holds && !norn_tell_staters (self, parent, topic))
    norn_writer_add (&self->writer, parent, false,
                     aliases.tag != NORN_NONE ? N_ ("No event sets it") : N_ ("No action adds it"),
                     NULL, 0);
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
  else if (holds)
    tell_happening (explainer, parent, (uint32_t) norn_small_number (topic->fields[1]));
  else
    tell_no_happening (explainer, parent, topic);
  return true;
}

void
norn_tell_joined (NornExplainer *explainer, NornReason *parent, const NornLead *lead)
{
  const NornProgram *program = explainer->world->program;
  const NornTies *ties = &program->ties;
  bool is_label = lead->kind == NORN_LEAD_LABEL;
  const NornTie *tie =
      norn_ties_find (ties, is_label ? &ties->by_tag : &ties->by_quest_relation, lead->index);
  NornValue fields[NORN_MAX_PARAMETERS] = { NORN_UNBOUND };
  NornTopic topic;

  if (lead->label != NULL)
    fields[0] = norn_mirror_text_value (explainer->world, lead->label);
  for (uint32_t i = 0; i < lead->count; i++)
    fields[i] = lead->words[i] == NORN_NONE
                    ? NORN_UNBOUND
                    : norn_program_constant (
                        program, program->questbook.objects.at[lead->words[i]].declared.name);
  topic = norn_topic_new (explainer->rules, program->rulebook.relations.all.at[tie->relation].name,
                          fields, is_label ? 1 : lead->count);
  norn_tell_pattern (explainer, parent, &topic);
}
