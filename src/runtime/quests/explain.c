/* Why a fact holds, a move is refused, or a quest has its status. */
#include "runtime/quests/explain.h"

#define MAX_SHOWN_MAKERS 8

static NornNarrator
begin (const NornWorld *world, NornTranslator translate, int64_t budget)
{
  return (NornNarrator){ norn_writer_new (world, translate), world, &world->program->questbook,
                         budget };
}

static NornStatus
finish (NornNarrator *self, NornReason **out_reason)
{
  NornStatus status;

  norn_array_free (&self->world->config.allocator, &self->store);
  norn_array_free (&self->world->config.allocator, &self->since);
  self->writer.failed |= self->lacks_budget;
  status = norn_writer_finish (&self->writer, out_reason);
  return self->lacks_budget ? NORN_BUDGET_SPENT : status;
}

bool
norn_narrator_visit (NornNarrator *self, uint32_t step)
{
  const NornWorld *world = self->world;

  self->store.count = self->since.count = 0;
  if (!norn_array_copy (&world->config.allocator, &self->store, &world->store)
      || !norn_array_append (&world->config.allocator, &self->since, NULL, world->store.count))
    {
      self->writer.failed = true;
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

static const NornChapter *
chapter_at (const NornNarrator *self, uint32_t step)
{
  return norn_saga_find_chapter (self->world, (NornPlace){ self->world->place.branch, step });
}

void
norn_tell_origin (NornNarrator *self, NornReason *parent, const NornQuestFact *fact)
{
  NornTerm term = norn_quest_fact_find (self->world, fact);
  uint32_t step = term != NORN_NONE ? self->since.at[term] : 0;
  const NornChapter *chapter = chapter_at (self, step);
  bool present = holds (self, fact);
  const char *const sentences[2][2] = {
    { N_ ("{1} was removed at the start by {3}"), N_ ("{1} was added at the start by {3}") },
    { N_ ("{1} was removed at step {2} by {3}"), N_ ("{1} was added at step {2} by {3}") },
  };

  for (uint32_t i = term != NORN_NONE ? norn_chapter_count_moves (self->world, chapter) : 0;
       i-- > 0;)
    {
      NornMove move = norn_chapter_move (self->world, chapter, i);
      const NornAction *action = &self->book->actions.at[move.action];
      const NornAtom *atom =
          norn_atoms_find (self->book, present ? action->add : action->rem, move.objects, fact);

      if (atom == NULL)
        continue;
      norn_reason_place (norn_writer_say (&self->writer, parent, parent->holds,
                                          sentences[step > 0][present], norn_word_fact (fact),
                                          norn_word_number (step), norn_word_move (&move)),
                         NORN_REASON_ORIGIN, atom->span, step);
      return;
    }
  norn_writer_say (&self->writer, parent, parent->holds, N_ ("{1} has not been added"),
                   norn_word_fact (fact))
      ->kind = NORN_REASON_ORIGIN;
}

static NornReason *
tell_fact (NornNarrator *self, NornReason *parent, const NornQuestFact *fact, bool is_negated,
           NornSpan source)
{
  const char *const sentences[2][2] = {
    { N_ ("{1} does not hold"), N_ ("{1} holds") },
    { N_ ("{1} does not hold, as required"), N_ ("{1} holds, but must not") },
  };
  bool present = holds (self, fact);
  NornReason *reason = norn_writer_say (&self->writer, parent, present != is_negated,
                                        sentences[is_negated][present], norn_word_fact (fact));

  norn_reason_place (reason, present ? NORN_REASON_FACT : NORN_REASON_ABSENCE, source, NORN_NONE);
  norn_tell_origin (self, reason, fact);
  return reason;
}

static void
tell_of_more (NornNarrator *self, NornReason *parent, uint32_t count, uint32_t shown)
{
  if (count > shown)
    norn_writer_say (&self->writer, parent, true, N_ ("and {1} more"),
                     norn_word_number (count - shown));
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
        tell_fact (self, parent, &fact, atom->is_negated, atom->span);
        shown++;
      }
  tell_of_more (self, parent, norn_range_length (atoms), shown);
}

static void
tell_makers (NornNarrator *self, NornReason *parent, const NornQuestFact *fact)
{
  const NornQuestbook *book = self->book;
  uint32_t makers = 0;

  for (uint32_t action = 0; action < book->actions.count; action++)
    for (uint32_t i = book->actions.at[action].add.start; i < book->actions.at[action].add.end; i++)
      {
        NornMove move = norn_move_unbound (action);

        if (!norn_atom_match (book, &book->atoms.at[i], fact, &move, &(uint64_t){ 0 }))
          continue;
        if (makers++ < MAX_SHOWN_MAKERS)
          norn_writer_say (&self->writer, parent, false, N_ ("{1} would add it"),
                           norn_word_move (&move))
              ->source = book->atoms.at[i].span;
        break;
      }
  tell_of_more (self, parent, makers, MAX_SHOWN_MAKERS);
  if (makers == 0)
    norn_writer_add (&self->writer, parent, false, N_ ("No action adds it"), NULL, 0);
}

NornStatus
norn_why_quest_fact (const NornWorld *world, const NornQuestFact *fact, NornTranslator translate,
                     NornReason **out_reason)
{
  NornNarrator self = begin (world, translate, 0);

  if (norn_narrator_visit (&self, world->place.step))
    {
      NornReason *root = tell_fact (&self, NULL, fact, false,
                                    self.book->relations.at[fact->relation].declared.span);

      if (!holds (&self, fact))
        tell_makers (&self, root, fact);
    }
  return finish (&self, out_reason);
}

NornStatus
norn_why_move (const NornWorld *world, const NornMove *move, NornTranslator translate,
               NornReason **out_reason)
{
  NornNarrator self = begin (world, translate, 0);
  bool is_allowed = norn_world_allows_move (world, move);
  const NornAction *action;
  NornReason *root;

  *out_reason = NULL;
  if (!norn_move_is_well_typed (self.book, move))
    return NORN_INVALID;
  action = &self.book->actions.at[move->action];
  root = norn_writer_say (&self.writer, NULL, is_allowed,
                          is_allowed ? N_ ("{1} can be applied") : N_ ("{1} cannot be applied"),
                          norn_word_move (move));
  root->source = action->declared.span;
  if (world->ended)
    norn_writer_add (&self.writer, root, false, N_ ("The history has ended"), NULL, 0);
  if (action->is_abstract)
    norn_writer_add (&self.writer, root, false,
                     N_ ("It is N/A: it only stands for a subquest in a plan"), NULL, 0);
  if (norn_narrator_visit (&self, world->place.step))
    norn_tell_conditions (&self, root, action->pre, move->objects);
  return finish (&self, out_reason);
}

/* The last of a chapter's commands to a quest, or NULL. */
static const NornStatusCommand *
find_command (const NornNarrator *self, const NornChapter *chapter, uint32_t quest,
              NornMove *out_move)
{
  for (uint32_t move = norn_chapter_count_moves (self->world, chapter); move-- > 0;)
    {
      *out_move = norn_chapter_move (self->world, chapter, move);
      for (NornRange range = self->book->actions.at[out_move->action].commands;
           range.end-- > range.start;)
        if (self->book->commands.at[range.end].quest == quest)
          return &self->book->commands.at[range.end];
    }
  return NULL;
}

static void
tell_command (NornNarrator *self, NornReason *parent, uint32_t step, uint32_t quest)
{
  NornMove move;
  const NornStatusCommand *command = find_command (self, chapter_at (self, step), quest, &move);

  if (command != NULL)
    norn_reason_place (norn_writer_say (&self->writer, parent, parent->holds,
                                        step > 0
                                            ? N_ ("A status line of {1} set that at step {2}")
                                            : N_ ("A status line of {1} set that at the start"),
                                        norn_word_move (&move), norn_word_number (step)),
                       NORN_REASON_ORIGIN, command->span, step);
}

/* `sentences` are for an only goal, and for goal {1} of {2}. */
static NornReason *
tell_goal (NornNarrator *self, NornReason *parent, bool is_met, const char *const sentences[2],
           const NornQuest *quest, uint32_t goal, uint32_t step, const NornMove *move)
{
  uint32_t goals = norn_range_length (quest->goals);

  return norn_reason_place (norn_writer_say (&self->writer, parent, is_met, sentences[goals > 1],
                                             norn_word_number (goal + 1), norn_word_number (goals),
                                             norn_word_number (step), norn_word_move (move)),
                            NORN_REASON_NOTE, self->book->goals.at[quest->goals.start + goal].span,
                            step);
}

static bool
has_lost (NornStanding standing, uint32_t goal)
{
  return standing.goal > goal || standing.status == NORN_QUEST_UNREACHABLE;
}

static void
tell_lost_goal (NornNarrator *self, NornReason *parent, const NornChapter *chapter,
                const NornQuestNews *news, uint32_t goal)
{
  const char *const sentences[][2] = {
    { N_ ("Its goal was out of reach from the start"),
      N_ ("Goal {1} of {2} was out of reach from the start") },
    { N_ ("Its goal was out of reach once it came up at step {3}, after {4}"),
      N_ ("Goal {1} of {2} was out of reach once it came up at step {3}, after {4}") },
    { N_ ("{4} put its goal out of reach at step {3}"),
      N_ ("{4} put goal {1} of {2} out of reach at step {3}") },
    { N_ ("Its goal was passed over"), N_ ("Goal {1} of {2} was passed over") },
  };
  const NornQuest *quest = &self->book->quests.at[news->quest];
  NornMove move = { 0 };
  const NornStatusCommand *command = find_command (self, chapter, news->quest, &move);
  bool is_skipped =
      command != NULL && has_lost ((NornStanding){ command->status, .goal = command->goal }, goal);
  NornRange atoms = self->book->goals.at[quest->goals.start + goal].atoms;
  bool is_retried =
      quest->reopens && !is_skipped
      && chapter != &self->world->saga.chapters.at[self->world->saga.current]
      && norn_standing_can_change (quest, self->world->saga.standings.at[news->quest]);
  bool was_pursued = news->before.status == NORN_QUEST_REACHABLE && news->before.goal == goal;
  NornReason *reason = tell_goal (self, parent, false,
                                  sentences[is_skipped           ? 3
                                            : chapter->step == 0 ? 0
                                                                 : 1 + was_pursued],
                                  quest, goal, chapter->step, &move);

  if (is_skipped)
    tell_command (self, reason, chapter->step, news->quest);
  else if (norn_narrator_visit (self, chapter->step))
    {
      if (was_pursued)
        norn_tell_breaks (self, reason, chapter->step, news->before.plan, atoms);
      if (!is_retried)
        norn_tell_gaps (self, reason, news->quest, atoms);
    }
  /* What it lacked then may be back by now. */
  if (is_retried && norn_narrator_visit (self, self->world->place.step))
    norn_tell_gaps (
        self,
        norn_writer_add (&self->writer, reason, false, N_ ("It is still out of reach"), NULL, 0),
        news->quest, atoms);
}

static void
find_lost_goal (NornNarrator *self, NornReason *parent, uint32_t quest, uint32_t goal)
{
  const NornChapter *chapters = self->world->saga.chapters.at;

  for (const NornChapter *chapter = &chapters[self->world->saga.current];;
       chapter = &chapters[chapter->parent])
    {
      for (uint32_t i = chapter->news.count; i-- > 0;)
        if (chapter->news.at[i].quest == quest && !has_lost (chapter->news.at[i].before, goal))
          {
            tell_lost_goal (self, parent, chapter, &chapter->news.at[i], goal);
            return;
          }
      if (chapter == chapters)
        return;
    }
}

static void
tell_closed (NornNarrator *self, NornReason *root, uint32_t index)
{
  const NornQuestbook *book = self->book;
  const NornQuest *quest = &book->quests.at[index];
  NornRange parents = book->parents.at[index];

  for (uint32_t i = parents.start; i < norn_min (parents.end, parents.start + NORN_MAX_LISTED); i++)
    {
      const NornDeclaration *parent = &book->quests.at[book->indices.at[i]].declared;

      norn_writer_say (
          &self->writer, root, false,
          N_ ("It opens once the plan of {1} begins with an N/A action that meets its goal"),
          norn_word_name (self, parent))
          ->source = parent->span;
    }
  if (parents.start == parents.end && !quest->is_main)
    norn_writer_add (&self->writer, root, false, N_ ("No quest lists it as a subquest"), NULL, 0);
  if (norn_narrator_visit (self, self->world->place.step))
    norn_tell_conditions (self, root, quest->preconditions, NULL);
}

static void
tell_plan (NornNarrator *self, NornReason *root, NornStanding standing)
{
  NornReason *plan =
      norn_writer_say (&self->writer, root, true,
                       standing.is_shortest ? N_ ("It has a shortest plan, of length {1}")
                                            : N_ ("It has a plan, of length {1}"),
                       norn_word_number (standing.plan.length));

  for (uint32_t i = 0; i < norn_min (standing.plan.length, NORN_MAX_LISTED); i++)
    {
      NornMove move = norn_world_plan_move (self->world, standing.plan, i);

      norn_writer_say (&self->writer, plan, true, "{1}", norn_word_move (&move))->source =
          self->book->actions.at[move.action].declared.span;
    }
  tell_of_more (self, plan, standing.plan.length, NORN_MAX_LISTED);
}

static NornReason *
tell_status (NornNarrator *self, NornReason *parent, uint32_t quest, NornQuestStatus status)
{
  const char *const sentences[] = {
    [NORN_QUEST_INACTIVE] = N_ ("{1} has not opened"),
    [NORN_QUEST_REACHABLE] = N_ ("{1} is reachable"),
    [NORN_QUEST_DONE] = N_ ("{1} is done"),
    [NORN_QUEST_UNREACHABLE] = N_ ("{1} is unreachable"),
    [NORN_QUEST_UNKNOWN] = N_ ("It is not known whether {1} can be reached"),
  };
  const NornDeclaration *declared = &self->book->quests.at[quest].declared;
  NornReason *reason = norn_writer_say (&self->writer, parent,
                                        status == NORN_QUEST_REACHABLE || status == NORN_QUEST_DONE,
                                        sentences[status], norn_word_name (self, declared));

  reason->source = declared->span;
  return reason;
}

/* A plan takes its N/A actions on trust, so it may be reachable and yet have no move. */
static void
tell_stall (NornNarrator *self, NornReason *root, uint32_t index, NornStanding standing)
{
  NornRange subquests = self->book->quests.at[index].subquests;
  NornReason *stall;
  NornMove move;

  if (!norn_world_is_planned (self->world)
      || norn_world_next_move (self->world, index, &move, NULL))
    return;
  move = norn_world_plan_move (self->world, standing.plan, 0);
  stall =
      norn_writer_say (&self->writer, root, false,
                       N_ ("No subquest has a move for {1}, which is N/A"), norn_word_move (&move));
  stall->source = self->book->actions.at[move.action].declared.span;
  for (uint32_t i = 0; i < norn_min (norn_range_length (subquests), NORN_MAX_LISTED); i++)
    {
      uint32_t subquest = self->book->indices.at[subquests.start + i];

      tell_status (self, stall, subquest, self->world->saga.standings.at[subquest].status);
    }
  tell_of_more (self, stall, norn_range_length (subquests), NORN_MAX_LISTED);
}

static void
tell_doubt (NornNarrator *self, NornReason *root, const NornQuest *quest, NornGrounds grounds)
{
  const char *const sentences[] = {
    [NORN_GROUNDS_WAITING] = N_ ("It has yet to be planned"),
    [NORN_GROUNDS_SEARCH_LIMIT] =
        N_ ("The search tried {1} states without an answer. A higher searchLimit allows more"),
    [NORN_GROUNDS_SPACE_LIMIT] =
        N_ ("The search stored {2} states without an answer. A higher spaceLimit allows more"),
    [NORN_GROUNDS_TOO_LARGE] = N_ ("Its actions and objects make too many moves to plan with"),
    [NORN_GROUNDS_STOPPED] = N_ ("The search was stopped"),
  };

  norn_writer_say (&self->writer, root, false, sentences[grounds],
                   norn_word_number (quest->max_expanded), norn_word_number (quest->max_stored));
}

static void
tell_present_goal (NornNarrator *self, NornReason *root, const NornQuest *quest,
                   NornStanding standing)
{
  const char *const sentences[][2] = {
    { N_ ("Its goal is not met yet"), N_ ("Goal {1} of {2} is not met yet") },
    { N_ ("Its goal was met at step {3}"), N_ ("Goal {1} of {2} was met at step {3}") },
  };
  bool is_done = standing.status == NORN_QUEST_DONE;
  NornReason *reason = tell_goal (self, root, is_done, sentences[is_done], quest, standing.goal,
                                  is_done ? standing.since : NORN_NONE, NULL);

  if (norn_narrator_visit (self, is_done ? standing.since : self->world->place.step))
    norn_tell_conditions (self, reason,
                          self->book->goals.at[quest->goals.start + standing.goal].atoms, NULL);
}

NornStatus
norn_why_quest (const NornWorld *world, uint32_t quest, int64_t budget, NornTranslator translate,
                NornReason **out_reason)
{
  NornNarrator self = begin (world, translate, budget);
  const NornQuest *subject;
  NornStanding standing;
  NornReason *root;

  *out_reason = NULL;
  if (quest >= self.book->quests.count)
    return NORN_INVALID;
  subject = &self.book->quests.at[quest];
  standing = world->saga.standings.at[quest];
  if (norn_world_quest_waits (world, quest))
    standing = (NornStanding){ NORN_QUEST_UNKNOWN, NORN_GROUNDS_WAITING, .goal = standing.goal };
  root = tell_status (&self, NULL, quest, standing.status);

  if (standing.grounds == NORN_GROUNDS_COMMAND)
    tell_command (&self, root, standing.since, quest);
  if (standing.status == NORN_QUEST_INACTIVE)
    tell_closed (&self, root, quest);
  else if (standing.grounds != NORN_GROUNDS_COMMAND)
    {
      if (standing.status == NORN_QUEST_REACHABLE)
        {
          tell_plan (&self, root, standing);
          tell_stall (&self, root, quest, standing);
        }
      if (standing.status == NORN_QUEST_UNKNOWN)
        tell_doubt (&self, root, subject, standing.grounds);
      if (standing.status != NORN_QUEST_UNREACHABLE)
        tell_present_goal (&self, root, subject, standing);
      for (uint32_t goal = 0; goal <= standing.goal && goal < NORN_MAX_LISTED; goal++)
        if (has_lost (standing, goal))
          find_lost_goal (&self, root, quest, goal);
    }
  return finish (&self, out_reason);
}
