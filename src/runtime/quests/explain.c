/* Why a quest has its status. */
#include "runtime/quests/explain.h"

static const NornChapter *
chapter_at (const NornNarrator *self, uint32_t step)
{
  return norn_saga_find_chapter (self->world, norn_world_place_at (self->world, step));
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
    norn_reason_place (norn_writer_say (self->writer, parent, parent->holds,
                                        step > 0
                                            ? N_ ("A status line of {1} set that at step {2}")
                                            : N_ ("A status line of {1} set that at the start"),
                                        norn_word_move (&move), norn_word_number (step)),
                       NORN_REASON_ORIGIN, command->span, step);
}

/* `sentences` are for an only goal, and for goal {1} of {2}. {3} is the step, and {4} what it was.
 */
static NornReason *
tell_goal (NornNarrator *self, NornReason *parent, bool is_met, const char *const sentences[2],
           const NornQuest *quest, uint32_t goal, uint32_t step)
{
  uint32_t goals = norn_range_length (quest->goals);

  return norn_reason_place (norn_writer_say (self->writer, parent, is_met, sentences[goals > 1],
                                             norn_word_number (goal + 1), norn_word_number (goals),
                                             norn_word_number (step), norn_word_step (step)),
                            NORN_REASON_NOTE, self->book->goals.at[quest->goals.start + goal].span,
                            step);
}

static bool
has_lost (const NornStanding *standing, uint32_t goal)
{
  return standing->goal > goal || standing->status == NORN_QUEST_UNREACHABLE;
}

static void
tell_lost_goal (NornNarrator *self, NornReason *parent, const NornChapter *chapter,
                const NornQuestNews *news, uint32_t goal)
{
  static const char *const sentences[][2] = {
    { N_ ("Its goal was out of reach from the start"),
      N_ ("Goal {1} of {2} was out of reach from the start") },
    { N_ ("Its goal was out of reach once it came up at step {3}, after {4}"),
      N_ ("Goal {1} of {2} was out of reach once it came up at step {3}, after {4}") },
    { N_ ("{4} put its goal out of reach at step {3}"),
      N_ ("{4} put goal {1} of {2} out of reach at step {3}") },
    { N_ ("Its goal was passed over"), N_ ("Goal {1} of {2} was passed over") },
    { N_ ("Its goal was out of reach in the save"),
      N_ ("Goal {1} of {2} was out of reach in the save") },
  };
  const NornQuest *quest = &self->book->quests.at[news->quest];
  NornMove move = { 0 };
  const NornStatusCommand *command = find_command (self, chapter, news->quest, &move);
  bool is_skipped =
      command != NULL && has_lost (&(NornStanding){ command->status, .goal = command->goal }, goal);
  NornRange atoms = self->book->goals.at[quest->goals.start + goal].atoms;
  bool is_retried =
      quest->reopens && !is_skipped
      && chapter != &self->world->saga.chapters.at[self->world->saga.current]
      && norn_standing_can_change (quest, &self->world->saga.standings.at[news->quest]);
  bool was_pursued = news->before.status == NORN_QUEST_REACHABLE && news->before.goal == goal;
  NornReason *reason =
      tell_goal (self, parent, false,
                 sentences[is_skipped           ? 3
                           : chapter->step == 0 ? (self->world->origin.is_save ? 4 : 0)
                                                : 1 + was_pursued],
                 quest, goal, chapter->step);

  norn_reason_name_step (self->world, reason, chapter->step);
  if (is_skipped)
    tell_command (self, reason, chapter->step, news->quest);
  else if (norn_narrator_visit (self, chapter->step))
    {
      if (was_pursued
          && norn_tell_breaks (self, reason, chapter->step, news->before.plan, atoms, false) == 0)
        norn_tell_swaying_edits (self, reason, chapter->step, news->quest);
      if (!is_retried)
        norn_tell_gaps (self, reason, news->quest, atoms);
    }
  /* What it lacked then may be back by now. */
  if (is_retried && norn_narrator_visit (self, self->world->place.step))
    norn_tell_gaps (
        self, norn_writer_state (self->writer, reason, false, N_ ("It is still out of reach")),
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
        if (chapter->news.at[i].quest == quest && !has_lost (&chapter->news.at[i].before, goal))
          {
            tell_lost_goal (self, parent, chapter, &chapter->news.at[i], goal);
            return;
          }
      if (chapter == chapters)
        return;
    }
}

static bool
is_replan (const NornQuestNews *news)
{
  return news->before.plan.start + news->before.plan.length
         != news->after.plan.start + news->after.plan.length;
}

/* False if a move only got ahead of the plan, which needs no explaining. */
static bool
tell_replan (NornNarrator *self, NornReason *parent, const NornChapter *chapter,
             const NornQuestNews *news)
{
  const NornQuest *quest = &self->book->quests.at[news->quest];
  NornRange goal = self->book->goals.at[quest->goals.start + news->after.goal].atoms;
  bool is_reopened = news->before.status == NORN_QUEST_UNREACHABLE;
  NornReason *reason;

  if (!is_reopened && chapter->move != NORN_NONE
      && norn_tell_breaks (self, NULL, chapter->step, news->before.plan, goal, false) == 0)
    return false;
  reason = norn_writer_say (self->writer, parent, true,
                            is_reopened ? N_ ("{2} brought it back within reach at step {1}")
                                        : N_ ("{2} made it replan at step {1}"),
                            norn_word_number (chapter->step), norn_word_step (chapter->step));
  reason->step = chapter->step;
  norn_reason_name_step (self->world, reason, chapter->step);
  if (norn_narrator_visit (self, chapter->step)
      && norn_tell_breaks (self, reason, chapter->step,
                           is_reopened ? news->after.plan : news->before.plan, goal, is_reopened)
             == 0)
    norn_tell_swaying_edits (self, reason, chapter->step, news->quest);
  return true;
}

/* The last step that changed its plan for the present goal, if there is one. */
static void
find_replan (NornNarrator *self, NornReason *parent, uint32_t quest)
{
  const NornChapter *chapters = self->world->saga.chapters.at;

  for (const NornChapter *chapter = &chapters[self->world->saga.current]; chapter->step > 0;
       chapter = &chapters[chapter->parent])
    for (uint32_t i = chapter->news.count; i-- > 0;)
      {
        const NornQuestNews *news = &chapter->news.at[i];

        if (news->quest != quest)
          continue;
        if (news->after.status != NORN_QUEST_REACHABLE
            || (news->before.status != NORN_QUEST_UNREACHABLE
                && (news->before.status != NORN_QUEST_REACHABLE
                    || news->before.goal != news->after.goal))
            || (is_replan (news) && tell_replan (self, parent, chapter, news)))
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
          self->writer, root, false,
          N_ ("It opens once the plan of {1} begins with an N/A action that meets its goal"),
          norn_word_name (self, parent))
          ->source = parent->span;
    }
  if (parents.start == parents.end && !quest->is_main)
    norn_writer_state (self->writer, root, false, N_ ("No quest lists it as a subquest"));
  if (norn_narrator_visit (self, self->world->place.step))
    norn_tell_conditions (self, root, quest->preconditions, NULL);
}

static void
tell_plan (NornNarrator *self, NornReason *root, const NornStanding *standing)
{
  NornReason *plan =
      norn_writer_say (self->writer, root, true,
                       standing->is_shortest ? N_ ("It has a shortest plan, of length {1}")
                                             : N_ ("It has a plan, of length {1}"),
                       norn_word_number (standing->plan.length));

  for (uint32_t i = 0; i < norn_min (standing->plan.length, NORN_MAX_LISTED); i++)
    {
      NornMove move = norn_world_plan_move (self->world, standing->plan, i);

      norn_writer_say (self->writer, plan, true, "{1}", norn_word_move (&move))->source =
          self->book->actions.at[move.action].declared.span;
    }
  norn_writer_tell_of_more (self->writer, plan, standing->plan.length, NORN_MAX_LISTED);
}

static NornReason *
tell_status (NornNarrator *self, NornReason *parent, uint32_t quest, NornQuestStatus status)
{
  static const char *const sentences[] = {
    [NORN_QUEST_INACTIVE] = N_ ("{1} has not opened"),
    [NORN_QUEST_REACHABLE] = N_ ("{1} is reachable"),
    [NORN_QUEST_DONE] = N_ ("{1} is done"),
    [NORN_QUEST_UNREACHABLE] = N_ ("{1} is unreachable"),
    [NORN_QUEST_UNKNOWN] = N_ ("It is not known whether {1} can be reached"),
  };
  const NornDeclaration *declared = &self->book->quests.at[quest].declared;
  NornReason *reason = norn_writer_say (self->writer, parent,
                                        status == NORN_QUEST_REACHABLE || status == NORN_QUEST_DONE,
                                        sentences[status], norn_word_name (self, declared));

  reason->source = declared->span;
  reason->quest = quest;
  return reason;
}

static void
tell_waits (NornNarrator *self, NornReason *root, NornPlan plan)
{
  uint32_t count = 0;

  for (uint32_t i = 0; i < plan.length; i++)
    {
      NornMove move = norn_world_plan_move (self->world, plan, i);
      NornQuestFact fact;
      NornReason *wait;

      if (!norn_program_move_awaits (self->world->program, &move, &fact)
          || count++ >= NORN_MAX_LISTED
          || (count == 1 && !norn_narrator_visit (self, self->world->place.step)))
        continue;
      wait = norn_writer_say (self->writer, root, false,
                              i == 0 ? N_ ("It waits for {1}, which it assumes")
                                     : N_ ("Step {2} of its plan waits for {1}, which it assumes"),
                              norn_word_fact (&fact), norn_word_number (i + 1));
      wait->source = self->book->actions.at[move.action].declared.span;
      if (!self->writer->failed
          && norn_tell_quest_fact (self, wait, &fact, false, wait->source)->holds)
        norn_writer_say (self->writer, wait, false,
                         N_ ("An earlier step of the plan takes {1} away"), norn_word_fact (&fact));
    }
  norn_writer_tell_of_more (self->writer, root, count, NORN_MAX_LISTED);
}

static void
tell_waiting_subquest (NornNarrator *self, NornReason *root, uint32_t subquest,
                       const NornMove *wait)
{
  NornQuestFact fact;
  NornReason *reason;

  norn_program_move_awaits (self->world->program, wait, &fact);
  reason = norn_writer_say (self->writer, root, false, N_ ("Its subquest {1} waits for {2}"),
                            norn_word_name (self, &self->book->quests.at[subquest].declared),
                            norn_word_fact (&fact));
  reason->source = self->book->actions.at[wait->action].declared.span;
  reason->quest = subquest;
  if (norn_narrator_visit (self, self->world->place.step))
    norn_tell_quest_fact (self, reason, &fact, false, reason->source);
}

/* A plan takes its N/A actions on trust, so it may be reachable and yet have no move. */
static void
tell_stall (NornNarrator *self, NornReason *root, uint32_t index, const NornStanding *standing)
{
  NornRange subquests = self->book->quests.at[index].subquests;
  NornReason *stall;
  uint32_t owner;
  NornMove move;

  if (!norn_world_is_planned (self->world)
      || norn_world_next_move (self->world, index, &move, NULL))
    return;
  if (norn_world_next_plan_step (self->world, index, &move, &owner))
    {
      if (owner != index)
        tell_waiting_subquest (self, root, owner, &move);
      return;
    }
  move = norn_world_plan_move (self->world, standing->plan, 0);
  stall =
      norn_writer_say (self->writer, root, false,
                       N_ ("No subquest has a move for {1}, which is N/A"), norn_word_move (&move));
  stall->source = self->book->actions.at[move.action].declared.span;
  for (uint32_t i = 0; i < norn_min (norn_range_length (subquests), NORN_MAX_LISTED); i++)
    {
      uint32_t subquest = self->book->indices.at[subquests.start + i];

      tell_status (self, stall, subquest, self->world->saga.standings.at[subquest].status);
    }
  norn_writer_tell_of_more (self->writer, stall, norn_range_length (subquests), NORN_MAX_LISTED);
}

static void
tell_doubt (NornNarrator *self, NornReason *root, const NornQuest *quest, NornGrounds grounds)
{
  static const char *const sentences[] = {
    [NORN_GROUNDS_WAITING] = N_ ("It has yet to be planned"),
    [NORN_GROUNDS_SEARCH_LIMIT] =
        N_ ("The search tried {1} states without an answer. A higher searchLimit allows more"),
    [NORN_GROUNDS_SPACE_LIMIT] =
        N_ ("The search stored {2} states without an answer. A higher spaceLimit allows more"),
    [NORN_GROUNDS_TOO_LARGE] = N_ ("Its actions and objects make too many moves to plan with"),
    [NORN_GROUNDS_STOPPED] = N_ ("The search was stopped"),
  };

  norn_writer_say (self->writer, root, false, sentences[grounds],
                   norn_word_number (quest->max_expanded), norn_word_number (quest->max_stored));
}

static void
tell_present_goal (NornNarrator *self, NornReason *root, const NornQuest *quest,
                   const NornStanding *standing)
{
  static const char *const sentences[][2] = {
    { N_ ("Its goal is not met yet"), N_ ("Goal {1} of {2} is not met yet") },
    { N_ ("Its goal was met at step {3}"), N_ ("Goal {1} of {2} was met at step {3}") },
    { N_ ("Its goal was met before the save"), N_ ("Goal {1} of {2} was met before the save") },
  };
  bool is_done = standing->status == NORN_QUEST_DONE;
  bool is_saved = is_done && standing->since == 0 && self->world->origin.is_save;
  NornReason *reason = tell_goal (self, root, is_done, sentences[is_done + is_saved], quest,
                                  standing->goal, is_done ? standing->since : NORN_NONE);

  if (is_done)
    norn_reason_name_step (self->world, reason, standing->since);
  if (!is_saved && norn_narrator_visit (self, is_done ? standing->since : self->world->place.step))
    norn_tell_conditions (self, reason,
                          self->book->goals.at[quest->goals.start + standing->goal].atoms, NULL);
}

static void
tell_standing (NornNarrator *self, NornReason *root, uint32_t index, const NornStanding *standing)
{
  const NornQuest *quest = &self->book->quests.at[index];

  if (standing->status == NORN_QUEST_REACHABLE)
    {
      find_replan (self, root, index);
      tell_plan (self, root, standing);
      tell_waits (self, root, standing->plan);
      tell_stall (self, root, index, standing);
      if (self->world->program->is_joined && norn_narrator_visit (self, self->world->place.step))
        norn_tell_reliances (self, root, standing->plan,
                             self->book->goals.at[quest->goals.start + standing->goal].atoms);
    }
  if (standing->status == NORN_QUEST_UNKNOWN)
    tell_doubt (self, root, quest, standing->grounds);
  if (standing->status != NORN_QUEST_UNREACHABLE)
    tell_present_goal (self, root, quest, standing);
  for (uint32_t goal = 0; goal <= standing->goal && goal < NORN_MAX_LISTED; goal++)
    if (has_lost (standing, goal))
      find_lost_goal (self, root, index, goal);
  if (standing->status == NORN_QUEST_UNREACHABLE)
    norn_tell_ruled_relations (self, root, index);
}

NornStatus
norn_tell_quest (NornWriter *writer, NornReason *parent, uint32_t quest, int64_t budget)
{
  NornNarrator self = norn_narrator_new (writer, budget);
  NornStanding standing = self.world->saga.standings.at[quest];
  NornReason *root;

  if (norn_world_quest_waits (self.world, quest))
    standing = (NornStanding){ NORN_QUEST_UNKNOWN, NORN_GROUNDS_WAITING, .goal = standing.goal };
  root = tell_status (&self, parent, quest, standing.status);
  if (standing.grounds == NORN_GROUNDS_COMMAND)
    tell_command (&self, root, standing.since, quest);
  if (standing.status == NORN_QUEST_INACTIVE)
    tell_closed (&self, root, quest);
  else if (standing.grounds != NORN_GROUNDS_COMMAND)
    tell_standing (&self, root, quest, &standing);
  norn_narrator_free (&self);
  return self.lacks_budget ? NORN_BUDGET_SPENT : NORN_OK;
}

NornStatus
norn_why_quest (const NornWorld *world, uint32_t quest, int64_t budget, NornTranslator translate,
                NornReason **out_reason)
{
  NornWriter writer = norn_writer_new (world, translate);
  NornStatus status, finished;

  *out_reason = NULL;
  if (quest >= world->program->questbook.quests.count)
    return NORN_INVALID;
  status = norn_tell_quest (&writer, NULL, quest, budget);
  writer.failed |= status != NORN_OK;
  finished = norn_writer_finish (&writer, out_reason);
  return status != NORN_OK ? status : finished;
}
