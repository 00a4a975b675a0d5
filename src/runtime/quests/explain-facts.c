/* Why a fact of quests holds, now or at an earlier step, and why a move is refused. */
#include "runtime/quests/explain.h"
#include "runtime/quests/gaps.h"
#include "runtime/why/why.h"

NORN_APART NornNarrator
norn_narrator_new (NornWriter *writer, int64_t budget)
{
  return (NornNarrator){ writer, writer->world, &writer->world->program->questbook, budget };
}

void
norn_narrator_free (NornNarrator *self)
{
  norn_array_free (&self->world->config.allocator, &self->store);
  norn_array_free (&self->world->config.allocator, &self->since);
  self->writer->as_of = self->world->place.step;
}

bool
norn_narrator_visit (NornNarrator *self, uint32_t step)
{
  const NornWorld *world = self->world;

  self->writer->as_of = step;
  self->store.count = self->since.count = 0;
  if (!norn_array_copy (&world->config.allocator, &self->store, &world->store)
      || !norn_array_append (&world->config.allocator, &self->since, NULL, world->store.count))
    {
      self->writer->failed = true;
      return false;
    }
  for (NornPlace place = world->place; place.step > 0;
       place = norn_history_previous (&world->history, place))
    {
      NornStepView view = norn_history_step (&world->history, place);

      for (uint32_t i = view.count; i-- > 0;)
        {
          NornChange change = view.changes[i];

          if (place.step > step)
            norn_store_change (self->store.at, norn_catalog_relation (world->catalog, change.fact),
                               change.fact, -change.copies);
          else if (self->since.at[change.fact] == 0)
            self->since.at[change.fact] = place.step;
        }
    }
  return true;
}

static bool
holds (const NornNarrator *self, const NornQuestFact *fact)
{
  return norn_store_holds (&self->store, norn_quest_fact_find (self->world, fact));
}

bool
norn_narrator_lead (NornNarrator *self, const NornQuestFact *fact)
{
  if (!norn_narrator_is_joined (self, fact->relation))
    return false;
  self->writer->lead =
      (NornLead){ NORN_LEAD_QUEST_FACT, fact->relation, fact->objects,
                  norn_relation_arity (self->book, fact->relation), .fact = norn_word_fact (fact) };
  return true;
}

void
norn_tell_origin (NornNarrator *self, NornReason *parent, const NornQuestFact *fact)
{
  static const char *const joined[3][2] = {
    { N_ ("{1} has not held yet"), N_ ("{1} has held from the start") },
    { N_ ("{1} ceased to hold at step {2}"), N_ ("{1} came to hold at step {2}") },
    { N_ ("{1} has not held since the save"), N_ ("{1} has held since the save") },
  };
  static const char *const loose[2][2] = {
    { N_ ("{1} was removed at the start by {3}"), N_ ("{1} was added at the start by {3}") },
    { N_ ("{1} was removed at step {2} by {3}"), N_ ("{1} was added at step {2} by {3}") },
  };
  bool is_whole = norn_count_unknowns (self->book, fact) == 0;
  NornTerm term = is_whole ? norn_quest_fact_find (self->world, fact) : NORN_NONE;
  uint32_t step = term != NORN_NONE ? self->since.at[term] : 0;
  NornAliases aliases = { NORN_NONE, NORN_NONE, NORN_NONE, .quest_fact = *fact };
  bool present = norn_store_holds (&self->store, term);
  NornAuthor author;
  bool is_saved = self->world->origin.is_save && step == 0 && is_whole;

  if (norn_narrator_lead (self, fact))
    {
      norn_reason_place (norn_writer_say (self->writer, parent, parent->holds,
                                          is_whole ? joined[is_saved ? 2 : step > 0][present]
                                                   : N_ ("Nothing that it can use matches {1}"),
                                          norn_word_fact (fact), norn_word_number (step)),
                         present ? NORN_REASON_FACT : NORN_REASON_ABSENCE, (NornSpan){ 0 },
                         step > 0 ? step : NORN_NONE);
      return;
    }
  if (is_saved && (!present || norn_origin_has_set (self->world, term)))
    {
      norn_tell_of_save (self->writer, parent, parent->holds,
                         present ? N_ ("{1} came from the save")
                                 : N_ ("{1} did not hold in the save"),
                         norn_word_fact (fact));
      return;
    }
  author = term != NORN_NONE ? norn_find_author (self->world, step, NORN_NONE, &aliases, present)
                             : (NornAuthor){ 0 };
  if (step > 0 || author.kind == NORN_AUTHOR_MOVE)
    norn_reason_place (norn_writer_say (self->writer, parent, parent->holds,
                                        loose[step > 0][present], norn_word_fact (fact),
                                        norn_word_number (step),
                                        norn_word_author (self->world, &author)),
                       NORN_REASON_ORIGIN, author.source, step);
  else
    norn_writer_say (self->writer, parent, parent->holds, N_ ("{1} has not been added"),
                     norn_word_fact (fact))
        ->kind = NORN_REASON_ORIGIN;
}

void
norn_tell_loose_origin (NornWriter *writer, NornReason *parent, const NornQuestFact *fact)
{
  NornNarrator self = norn_narrator_new (writer, 0);

  if (norn_narrator_visit (&self, self.world->place.step))
    norn_tell_origin (&self, parent, fact);
  norn_narrator_free (&self);
}

NornReason *
norn_tell_quest_fact (NornNarrator *self, NornReason *parent, const NornQuestFact *fact,
                      bool is_negated, NornSpan source)
{
  static const char *const sentences[2][2] = {
    { N_ ("{1} does not hold"), N_ ("{1} holds") },
    { N_ ("{1} does not hold, as required"), N_ ("{1} holds, but must not") },
  };
  bool present = holds (self, fact), is_joined = norn_narrator_lead (self, fact);
  NornReason *reason = norn_writer_say (self->writer, parent, present != is_negated,
                                        sentences[is_negated][present], norn_word_fact (fact));

  norn_reason_place (reason, present ? NORN_REASON_FACT : NORN_REASON_ABSENCE, source, NORN_NONE);
  if (!is_joined)
    norn_tell_origin (self, reason, fact);
  return reason;
}

void
norn_tell_conditions (NornNarrator *self, NornReason *parent, NornRange atoms,
                      const uint32_t *objects)
{
  uint32_t shown = 0;

  for (int pass = 0; pass < 2; pass++)
    for (uint32_t i = atoms.start; i < atoms.end && shown < NORN_MAX_LISTED; i++)
      {
        const NornAtom *atom = &self->book->atoms.at[i];
        NornQuestFact fact;

        norn_atom_bind (self->book, atom, objects, &fact);
        if ((holds (self, &fact) == atom->is_negated) != (pass == 0))
          continue;
        norn_tell_quest_fact (self, parent, &fact, atom->is_negated, atom->span);
        shown++;
      }
  norn_writer_tell_of_more (self->writer, parent, norn_range_length (atoms), shown);
}

NornStatus
norn_why_quest_fact (const NornWorld *world, const NornQuestFact *fact, NornTranslator translate,
                     NornReason **out_reason)
{
  NornWriter writer = norn_writer_new (world, translate);
  NornNarrator self = norn_narrator_new (&writer, 0);

  if (norn_narrator_visit (&self, world->place.step))
    {
      NornReason *root = norn_tell_quest_fact (
          &self, NULL, fact, false, self.book->relations.at[fact->relation].declared.span);

      if (!holds (&self, fact) && !norn_narrator_is_joined (&self, fact->relation)
          && norn_tell_adders (&writer, root, fact) == 0)
        norn_writer_state (&writer, root, false, N_ ("No action adds it"));
    }
  norn_narrator_free (&self);
  return norn_writer_finish (&writer, out_reason);
}

NornStatus
norn_why_move (const NornWorld *world, const NornMove *move, NornTranslator translate,
               NornReason **out_reason)
{
  NornWriter writer = norn_writer_new (world, translate);
  NornNarrator self = norn_narrator_new (&writer, 0);
  bool is_allowed = norn_world_allows_move (world, move);
  const NornAction *action;
  NornReason *root;

  *out_reason = NULL;
  if (!norn_move_is_well_typed (self.book, move))
    return NORN_INVALID;
  action = &self.book->actions.at[move->action];
  root = norn_writer_say (self.writer, NULL, is_allowed,
                          is_allowed ? N_ ("{1} can be applied") : N_ ("{1} cannot be applied"),
                          norn_word_move (move));
  root->source = action->declared.span;
  if (world->ended)
    norn_writer_state (self.writer, root, false, N_ ("The history has ended"));
  if (action->is_wait)
    norn_writer_state (self.writer, root, false,
                       N_ ("It is no action: the plan waits here until the statement holds"));
  else if (action->is_abstract)
    norn_writer_state (self.writer, root, false,
                       N_ ("It is N/A: it only stands for a subquest in a plan"));
  if (norn_narrator_visit (&self, world->place.step))
    norn_tell_conditions (&self, root, action->is_wait ? action->add : action->pre, move->objects);
  norn_narrator_free (&self);
  return norn_writer_finish (&writer, out_reason);
}
