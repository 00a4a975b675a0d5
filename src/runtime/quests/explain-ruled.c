/* What rules have to do with a quest's plan, or with its loss. */
#include "runtime/quests/explain.h"
#include "runtime/quests/gaps.h"

#define MAX_RELIANCES 12
#define MAX_CHANGES 8
#define MAX_NEEDS 8
#define MAX_LOST_MATCHES 3

/* Whether any rule gives or overrides it. */
static bool
is_decided (const NornNarrator *self, uint32_t relation)
{
  const NornProgram *program = self->world->program;
  uint32_t joined = norn_ties_join_quest_relation (&program->ties, relation);

  return joined != NORN_NONE
         && norn_range_length (norn_sway_arcs (&program->sway.back, joined)) > 0;
}

void
norn_tell_ruled_relations (NornNarrator *self, NornReason *parent, uint32_t quest)
{
  const NornTies *ties = &self->world->program->ties;
  NornPrinter *draft = &self->writer->draft;

  for (NornRange reads = self->book->reads.at[quest]; reads.start < reads.end; reads.start++)
    if (is_decided (self, self->book->indices.at[reads.start]))
      {
        const NornTie *tie =
            norn_ties_find (ties, &ties->by_quest_relation, self->book->indices.at[reads.start]);

        norn_print (draft, draft->text.count > 0 ? ", " : "");
        norn_print (draft, norn_catalog_text (self->world->catalog, tie->name));
      }
  if (draft->text.count > 0 || draft->failed)
    norn_writer_say (self->writer, parent, true,
                     self->book->quests.at[quest].is_ruled
                         ? N_ ("It was planned under the rules, which decide {1}")
                         : N_ ("It depends on rules, which decide {1}"),
                     { NORN_WORD_DRAFT });
}

typedef struct
{
  NornReason *root, *heading;
  NornQuestFact told[MAX_RELIANCES]; /* or awaited, which is told elsewhere */
  uint32_t count;
} Reliances;

/* `move` is NULL for the goal. */
static void
tell_reliance (NornNarrator *self, Reliances *list, const NornAtom *atom, const NornMove *move)
{
  static const char *const sentences[2][2] = {
    { N_ ("{1} is to follow from the plan"), N_ ("The plan is to put an end to {1}") },
    { N_ ("{1} is to follow from earlier steps, for {2}"),
      N_ ("Earlier steps are to put an end to {1}, for {2}") },
  };
  NornQuestFact *fact = &list->told[list->count];

  norn_atom_bind (self->book, atom, move != NULL ? move->objects : NULL, fact);
  for (uint32_t i = 0; i < list->count; i++)
    if (norn_quest_facts_equal (self->book, &list->told[i], fact))
      return;
  list->count++;
  if (list->heading == NULL)
    list->heading =
        norn_writer_state (self->writer, list->root, true, N_ ("Its plan relies on rules"));
  if (norn_world_has_quest_fact (self->world, fact) != atom->is_negated)
    {
      norn_tell_quest_fact (self, list->heading, fact, atom->is_negated, atom->span);
      return;
    }
  norn_narrator_lead (self, fact);
  norn_reason_place (norn_writer_say (self->writer, list->heading, true,
                                      sentences[move != NULL][atom->is_negated],
                                      norn_word_fact (fact), norn_word_move (move)),
                     NORN_REASON_PROSPECT, atom->span, NORN_NONE);
}

void
norn_tell_reliances (NornNarrator *self, NornReason *parent, NornPlan plan, NornRange goal)
{
  Reliances list = { parent };

  for (uint32_t step = 0; step <= plan.length; step++)
    {
      NornMove move = norn_world_plan_move (self->world, plan, step < plan.length ? step : 0);
      NornRange atoms = step < plan.length ? self->book->actions.at[move.action].pre : goal;

      if (step < plan.length && self->book->actions.at[move.action].is_wait
          && list.count < MAX_RELIANCES)
        norn_program_move_awaits (self->world->program, &move, &list.told[list.count++]);
      for (; atoms.start < atoms.end && list.count < MAX_RELIANCES; atoms.start++)
        if (is_decided (self, self->book->atoms.at[atoms.start].relation))
          tell_reliance (self, &list, &self->book->atoms.at[atoms.start],
                         step < plan.length ? &move : NULL);
    }
}

/* Marks the nodes of the sway that lead to what a quest derives and reads. */
static bool
mark_sources (const NornNarrator *self, uint32_t quest, NornIndices *marks)
{
  const NornAllocator *allocator = &self->world->config.allocator;
  const NornComponents *back = &self->world->program->sway.back;
  NornIndices queue = { 0 };
  bool ok = norn_array_append (allocator, marks, NULL, back->component.count)
            && norn_array_append (allocator, &queue, NULL, back->component.count);
  uint32_t count = 0;

  for (NornRange reads = self->book->reads.at[quest]; ok && reads.start < reads.end; reads.start++)
    {
      uint32_t relation = self->book->indices.at[reads.start];
      uint32_t node = norn_ties_join_quest_relation (&self->world->program->ties, relation);

      if (norn_quest_derives (self->book, &self->book->quests.at[quest], relation))
        marks->at[queue.at[count++] = node] = true;
    }
  for (uint32_t done = 0; done < count; done++)
    for (NornRange arcs = norn_sway_arcs (back, queue.at[done]); arcs.start < arcs.end;
         arcs.start++)
      if (!marks->at[back->targets.at[arcs.start]])
        marks->at[queue.at[count++] = back->targets.at[arcs.start]] = true;
  norn_array_free (allocator, &queue);
  return ok;
}

static void
tell_edit (NornNarrator *self, NornReason *parent, const uint32_t *entry)
{
  NornValue name = self->world->rules.relations.all.at[entry[NORN_ENTRY_RELATION]].name;
  bool went = entry[NORN_ENTRY_FLAGS] == NORN_FLAG_WENT;

  norn_print_fact (&self->writer->draft, name, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
  self->writer->lead = (NornLead){ NORN_LEAD_TOPIC, name, entry + NORN_ENTRY_FIELDS,
                                   entry[NORN_ENTRY_COUNT], .fact = { NORN_WORD_DRAFT } };
  norn_writer_say (self->writer, parent, parent->holds,
                   went ? N_ ("{1} was withdrawn, and bears on the rules that the plan relies on")
                        : N_ ("{1} was stated, and bears on the rules that the plan relies on"),
                   { NORN_WORD_DRAFT });
}

void
norn_tell_swaying_edits (NornNarrator *self, NornReason *parent, uint32_t step, uint32_t quest)
{
  const NornRules *rules = &self->world->rules;
  NornIndices marks = { 0 };
  uint32_t told = 0;

  if (!self->book->quests.at[quest].is_ruled || step == 0)
    return;
  self->writer->failed |= !mark_sources (self, quest, &marks);
  for (const NornAct *act =
           norn_rules_find_act (self->world, norn_world_place_at (self->world, step));
       act != NULL && !self->writer->failed; act = norn_rules_previous_act (rules, act))
    for (uint32_t at = act->edits.start; at < act->edits.end;
         at += norn_entry_size (rules->log.at + at, true))
      {
        const uint32_t *entry = rules->log.at + at;

        if (entry[NORN_ENTRY_FLAGS] <= NORN_FLAG_WENT
            && entry[NORN_ENTRY_RELATION] < self->world->program->rulebook.relations.all.count
            && marks.at[entry[NORN_ENTRY_RELATION]] && told++ < MAX_CHANGES)
          tell_edit (self, parent, entry);
      }
  norn_writer_tell_of_more (self->writer, parent, told, MAX_CHANGES);
  norn_array_free (&self->world->config.allocator, &marks);
}

static void
tell_need (NornNarrator *self, NornReason *parent, const NornNeed *need)
{
  NornQuestFact fact = norn_need_fact (self->book, need);
  NornReason *reason =
      norn_writer_say (self->writer, parent, false, N_ ("{2} needs {1}, which rules decide"),
                       norn_word_fact (&fact), norn_word_move (&need->move));

  reason->source = need->atom->span;
  norn_tell_origin (self, reason, &fact);
}

/* The facts that would meet it and have gone, or else the need itself if nothing meets it. Returns
 * how many it told. */
static uint32_t
tell_derived_need (NornNarrator *self, NornReason *parent, const NornQuest *quest, NornNeed need)
{
  uint32_t told = 0;
  bool is_met = false;

  self->budget -= self->store.count;
  for (NornTerm term = 0; term < self->store.count; term++)
    {
      bool holds = norn_store_holds (&self->store, term);
      NornQuestFact fact;
      NornNeed tried;

      if (norn_catalog_relation (self->world->catalog, term)
              != self->book->relations.at[need.atom->relation].term
          || (!holds && self->since.at[term] == 0)
          || !norn_quest_fact_read (self->world, term, &fact))
        continue;
      tried = need;
      if (norn_quest_find_stranger (self->book, quest, &fact) != NORN_NONE
          || !norn_need_match (self->book, &tried, &fact))
        continue;
      is_met |= holds;
      if (!holds && told < MAX_LOST_MATCHES)
        {
          tell_need (self, parent, &tried);
          told++;
        }
    }
  if (told > 0 || is_met)
    return told;
  tell_need (self, parent, &need);
  return 1;
}

void
norn_tell_derived_needs (NornNarrator *self, NornReason *parent, const NornQuest *quest)
{
  uint32_t told = 0;

  for (NornRange listed = quest->actions; listed.start < listed.end; listed.start++)
    {
      uint32_t action = self->book->indices.at[listed.start];

      for (NornRange pre = self->book->actions.at[action].pre;
           pre.start < pre.end && told < MAX_NEEDS; pre.start++)
        {
          const NornAtom *atom = &self->book->atoms.at[pre.start];

          if (!atom->is_negated && norn_quest_derives (self->book, quest, atom->relation)
              && self->budget >= 0)
            told += tell_derived_need (self, parent, quest,
                                       (NornNeed){ atom, norn_move_unbound (action) });
        }
    }
  self->lacks_budget |= self->budget < 0;
}
