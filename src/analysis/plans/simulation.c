/* All timelines are played in one world. At a split, what the script has done so far is copied for
 * each block, and played on later from that place, which makes a branch. */
#include "analysis/plans/simulation.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/quests/lookup.h"
#include "compiler/quests/script.h"
#include "compiler/review.h"
#include "runtime/quests/facts.h"

#define PLANNING_SLICE 1000000

enum
{
  HAS_FIRED = 1,
  DID_HOLD = 2, /* the preconditions of an onPre */
};

/* A timeline under way. */
typedef struct
{
  NornSimulatedTimeline result;
  guint8 *flags;             /* by handler */
  GPtrArray *splits;         /* their names */
  GPtrArray *expectations;   /* of NornCue; those that have come true are dropped */
  GQueue triggered, pushes;  /* of NornHandler and of NornCue */
  const NornCueBlock *split; /* that it begins with */
} Run;

typedef struct
{
  NornWorld *world;
  const NornProgram *program;
  const GArray *handlers;
  GHashTable *by_quest, *by_action; /* each to a GPtrArray of its handlers, in order */
  GPtrArray *on_init, *on_pre;
  guint32 first_step;
  GQueue waiting; /* of Run */
  GArray *timelines;
  NornSimulationWatcher watch;
  gpointer data;
  GCancellable *cancellable;
  GError *error;
} Simulator;

static void
clear_remark (gpointer data)
{
  g_free (((NornRemark *) data)->text);
}

static void
clear_timeline (gpointer data)
{
  NornSimulatedTimeline *timeline = data;

  g_free (timeline->name);
  g_free (timeline->failure.text);
  g_clear_pointer (&timeline->printed, g_array_unref);
}

static Run *
run_new (const Simulator *self)
{
  Run *run = g_new0 (Run, 1);

  run->result.end = norn_world_place (self->world);
  run->result.printed = g_array_new (FALSE, FALSE, sizeof (NornRemark));
  g_array_set_clear_func (run->result.printed, clear_remark);
  run->flags = g_new0 (guint8, self->handlers->len + 1);
  run->splits = g_ptr_array_new ();
  run->expectations = g_ptr_array_new ();
  return run;
}

static void
run_free (gpointer data)
{
  Run *run = data;

  clear_timeline (&run->result);
  g_free (run->flags);
  g_ptr_array_unref (run->splits);
  g_ptr_array_unref (run->expectations);
  g_queue_clear (&run->triggered);
  g_queue_clear (&run->pushes);
  g_free (run);
}

static void
note_print (Run *run, NornRemark remark)
{
  remark.text = g_strdup (remark.text);
  g_array_append_val (run->result.printed, remark);
}

static void
fork_run (Simulator *self, const Run *run, const NornCueBlock *split)
{
  Run *fork;

  if (self->error == NULL && self->timelines->len + 1 + self->waiting.length >= NORN_MAX_TIMELINES)
    g_set_error (&self->error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The script's splits make more than %u timelines. Leave some out."),
                 NORN_MAX_TIMELINES);
  if (self->error != NULL)
    return;
  fork = run_new (self);
  fork->split = split;
  memcpy (fork->flags, run->flags, self->handlers->len);
  g_ptr_array_extend (fork->splits, run->splits, NULL, NULL);
  g_ptr_array_add (fork->splits, split->name);
  g_ptr_array_extend (fork->expectations, run->expectations, NULL, NULL);
  for (const GList *link = run->triggered.head; link != NULL; link = link->next)
    g_queue_push_tail (&fork->triggered, link->data);
  for (const GList *link = run->pushes.head; link != NULL; link = link->next)
    g_queue_push_tail (&fork->pushes, link->data);
  for (guint i = 0; i < run->result.printed->len; i++)
    note_print (fork, g_array_index (run->result.printed, NornRemark, i));
  g_queue_push_tail (&self->waiting, fork);
}

/* The first failure stands. */
static void G_GNUC_PRINTF (4, 5)
    fail (Run *run, guint32 step, NornSpan source, const char *format, ...)
{
  va_list arguments;

  if (run->result.failure.text != NULL)
    return;
  va_start (arguments, format);
  run->result.failure = (NornRemark){ g_strdup_vprintf (format, arguments), step, source };
  va_end (arguments);
}

static guint32
now (const Simulator *self)
{
  return norn_world_place (self->world).step;
}

static gboolean
fits (guint32 wanted, guint32 value)
{
  return wanted == NORN_NONE || wanted == value;
}

static gboolean
has_opened (const NornQuestNews *news)
{
  return news->before.status == NORN_QUEST_INACTIVE && news->after.status != NORN_QUEST_INACTIVE;
}

static gboolean
opens_under (const NornQuestNews *news, guint32 parent, guint32 goal)
{
  return has_opened (news) && news->after.parent != NORN_NONE && fits (parent, news->after.parent)
         && fits (goal, news->after.parent_goal);
}

static gboolean
answers_to_news (const NornHandler *handler, const NornQuestNews *news)
{
  switch (handler->kind)
    {
    case NORN_ON_NEW_MAIN_QUEST:
      return has_opened (news);
    case NORN_ON_NEW_SUBQUEST:
      return opens_under (news, handler->parent, handler->goal);
    case NORN_ON_NEW_STATUS:
      return news->after.status == handler->status && news->before.status != handler->status;
    case NORN_ON_SEARCH_LIMIT:
    case NORN_ON_SPACE_LIMIT:
      return news->after.grounds
             == (handler->kind == NORN_ON_SEARCH_LIMIT ? NORN_GROUNDS_SEARCH_LIMIT
                                                       : NORN_GROUNDS_SPACE_LIMIT);
    default:
      return FALSE;
    }
}

static gboolean
comes_true (const NornCue *expectation, const NornQuestNews *news)
{
  if (expectation->quest != news->quest || expectation->kind == NORN_CUE_EXPECT_UNREACHABLE)
    return FALSE;
  if (expectation->kind == NORN_CUE_EXPECT_SUBQUEST)
    return opens_under (news, expectation->parent, expectation->goal);
  return news->before.goal != news->after.goal && fits (expectation->from_goal, news->before.goal)
         && fits (expectation->goal, news->after.goal);
}

static NornHandler *
handler_at (const Simulator *self, guint index)
{
  return &g_array_index (self->handlers, NornHandler, index);
}

static GHashTable *
new_handler_table (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

static void
file_handler (GHashTable *table, guint32 key, NornHandler *handler)
{
  GPtrArray *list = g_hash_table_lookup (table, GUINT_TO_POINTER (key));

  if (list == NULL)
    g_hash_table_insert (table, GUINT_TO_POINTER (key), list = g_ptr_array_new ());
  g_ptr_array_add (list, handler);
}

static void
index_handlers (const Simulator *self)
{
  const NornQuestbook *book = &self->program->questbook;

  for (guint i = 0; i < self->handlers->len; i++)
    {
      NornHandler *handler = handler_at (self, i);

      if (handler->kind == NORN_ON_INIT || handler->kind == NORN_ON_PRE)
        g_ptr_array_add (handler->kind == NORN_ON_INIT ? self->on_init : self->on_pre, handler);
      else if (handler->kind == NORN_ON_ACTION)
        file_handler (self->by_action, handler->move.action, handler);
      else if (handler->quest != NORN_NONE)
        file_handler (self->by_quest, handler->quest, handler);
      else
        for (guint32 quest = 0; quest < book->quests.count; quest++)
          if (fits (handler->realm, book->quests.at[quest].declared.realm))
            file_handler (self->by_quest, quest, handler);
    }
}

static void
hear_news (const Simulator *self, Run *run, const NornQuestNews *news)
{
  const GPtrArray *handlers = g_hash_table_lookup (self->by_quest, GUINT_TO_POINTER (news->quest));

  for (guint i = run->expectations->len; i-- > 0;)
    if (comes_true (g_ptr_array_index (run->expectations, i), news))
      g_ptr_array_remove_index (run->expectations, i);
  /* A quest opens before it has any other news. */
  for (int pass = 0; pass < 2 && handlers != NULL; pass++)
    for (guint i = 0; i < handlers->len; i++)
      {
        NornHandler *handler = g_ptr_array_index (handlers, i);

        if ((handler->kind <= NORN_ON_NEW_SUBQUEST) == (pass == 0)
            && answers_to_news (handler, news))
          g_queue_push_tail (&run->triggered, handler);
      }
}

static void
hear_move (const Simulator *self, Run *run, NornMove move)
{
  const GPtrArray *handlers = g_hash_table_lookup (self->by_action, GUINT_TO_POINTER (move.action));
  gsize size = norn_action_arity (&self->program->questbook, move.action) * sizeof *move.objects;

  for (guint i = 0; handlers != NULL && i < handlers->len; i++)
    {
      NornHandler *handler = g_ptr_array_index (handlers, i);

      if (memcmp (handler->move.objects, move.objects, size) == 0)
        g_queue_push_tail (&run->triggered, handler);
    }
}

static void
watch_preconditions (const Simulator *self, Run *run)
{
  for (guint i = 0; i < self->on_pre->len; i++)
    {
      NornHandler *handler = g_ptr_array_index (self->on_pre, i);
      guint8 *flags = &run->flags[handler - handler_at (self, 0)];
      gboolean holds = norn_atoms_hold (
          self->world, self->program->questbook.actions.at[handler->move.action].pre,
          handler->move.objects, NULL);

      if (holds && !(*flags & DID_HOLD))
        g_queue_push_tail (&run->triggered, handler);
      *flags = (*flags & ~DID_HOLD) | (holds ? DID_HOLD : 0);
    }
}

/* The steps from `first` up to now. */
static void
hear_steps (const Simulator *self, Run *run, guint32 first)
{
  for (NornPlace place = { norn_world_place (self->world).branch, first }; place.step <= now (self);
       place.step++)
    {
      const NornChapter *chapter = norn_saga_find_chapter (self->world, place);

      if (chapter != NULL && chapter->move != NORN_NONE)
        hear_move (self, run, norn_chapter_move (self->world, chapter, 0));
      for (guint32 i = 0; chapter != NULL && i < chapter->news.count; i++)
        hear_news (self, run, &chapter->news.at[i]);
    }
  watch_preconditions (self, run);
}

static void
hear_start (const Simulator *self, Run *run)
{
  for (guint i = 0; i < self->on_init->len; i++)
    g_queue_push_tail (&run->triggered, g_ptr_array_index (self->on_init, i));
  hear_steps (self, run, 0);
}

static void
obey (const Simulator *self, Run *run, const NornCueBlock *block)
{
  for (guint i = 0; i < block->cues->len && run->result.failure.text == NULL; i++)
    {
      NornCue *cue = &g_array_index (block->cues, NornCue, i);

      if (cue->kind == NORN_CUE_PUSH)
        g_queue_push_tail (&run->pushes, cue);
      else if (cue->kind == NORN_CUE_PRINT)
        note_print (run, (NornRemark){ cue->text, now (self), cue->span });
      else if (cue->kind == NORN_CUE_EXIT)
        fail (run, now (self), cue->span, _ ("The script exits: %s"), cue->text);
      else if (!g_ptr_array_find (run->expectations, cue, NULL))
        g_ptr_array_add (run->expectations, cue);
    }
}

static void
fire (Simulator *self, Run *run, const NornHandler *handler)
{
  const NornCueBlock *first = &g_array_index (handler->blocks, NornCueBlock, 0);
  guint8 *flags = &run->flags[handler - handler_at (self, 0)];

  if (((*flags & HAS_FIRED) && handler->block_kind != NORN_BLOCK_ALWAYS)
      || (handler->block_kind == NORN_BLOCK_ACT_IF
          && !g_ptr_array_find_with_equal_func (run->splits, first->name, g_str_equal, NULL)))
    return;
  *flags |= HAS_FIRED;
  if (handler->block_kind != NORN_BLOCK_SPLIT)
    obey (self, run, first);
  else
    for (guint i = 0; i < handler->blocks->len; i++)
      fork_run (self, run, first + i);
}

static gboolean
plan (Simulator *self, Run *run, NornStatus status)
{
  while ((status == NORN_OK || status == NORN_BUDGET_SPENT)
         && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    {
      if (self->watch != NULL)
        self->watch (self->data, self->timelines->len, norn_world_planning_progress (self->world));
      status = (self->program->is_joined ? norn_world_catch_up : norn_world_plan) (self->world,
                                                                                   PLANNING_SLICE);
      if (status == NORN_OK)
        return TRUE;
    }
  if (status == NORN_REFUSED || status == NORN_FAULT)
    {
      g_autofree char *fault = norn_describe_fault (self->world);

      if (run != NULL)
        fail (run, now (self), self->world->rules.fault_span, "%s", fault);
      else

        g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_FAILED, fault);
    }
  else if (self->error == NULL)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("There is not enough memory."));
  return FALSE;
}

static void
fail_move (const Simulator *self, Run *run, const NornMove *move, NornSpan source)
{
  g_autofree char *cause = norn_describe_refusal (self->world, move);

  fail (run, now (self), source, "%s", cause);
}

/* A fact that does not stay would only be granted again. */
static void
check_grant (const Simulator *self, Run *run, const NornMove *wait)
{
  g_autofree char *text = NULL;
  NornQuestFact fact;

  if (!norn_program_move_awaits (self->program, wait, &fact)
      || norn_world_has_quest_fact (self->world, &fact))
    return;
  text = norn_quest_fact_text (self->program, &fact);
  fail (run, now (self), self->program->questbook.actions.at[wait->action].declared.span,
        _ ("%s was granted, but a rule overrides it or an event withdraws it"), text);
}

static void
apply (Simulator *self, Run *run, const NornMove *move, NornSpan source)
{
  gboolean is_grant = norn_world_allows_grant (self->world, move);

  if (!is_grant && !norn_world_allows_move (self->world, move))
    fail_move (self, run, move, source);
  else if (now (self) - self->first_step >= NORN_MAX_SIMULATED_MOVES)
    fail (run, now (self), source, _ ("It has not ended after %u moves"), NORN_MAX_SIMULATED_MOVES);
  else if (plan (self, run, (is_grant ? norn_world_grant : norn_world_move) (self->world, move)))
    {
      check_grant (self, run, move);
      hear_steps (self, run, now (self));
    }
}

static const NornCue *
find_doom (const Run *run, guint32 quest)
{
  for (guint i = 0; i < run->expectations->len; i++)
    {
      const NornCue *cue = g_ptr_array_index (run->expectations, i);

      if (cue->kind == NORN_CUE_EXPECT_UNREACHABLE && cue->quest == quest)
        return cue;
    }
  return NULL;
}

static void
judge_ending (const Simulator *self, Run *run, guint32 quest)
{
  NornStanding standing = norn_world_standing (self->world, quest);
  g_autofree char *name = norn_quest_text (self->program, quest);
  const NornCue *doom = find_doom (run, quest);

  if (doom != NULL
      && (standing.status == NORN_QUEST_DONE || standing.status == NORN_QUEST_REACHABLE))
    fail (run, standing.status == NORN_QUEST_DONE ? standing.since : now (self), doom->span,
          _ ("%s is %s, but was expected to be unreachable"), name,
          norn_quest_status_text (standing.status));
  else if (standing.status == NORN_QUEST_UNREACHABLE && doom == NULL)
    fail (run, standing.since, self->program->questbook.quests.at[quest].declared.span,
          _ ("%s is unreachable, which was not expected"), name);
}

static void
judge_stall (const Simulator *self, Run *run, guint32 quest, NornQuestStatus status)
{
  NornStanding standing = norn_world_standing (self->world, quest);
  NornSpan source = self->program->questbook.quests.at[quest].declared.span;
  g_autofree char *name = NULL, *head = NULL;
  NornMove move;

  if (standing.status != status)
    return;
  name = norn_quest_text (self->program, quest);
  if (status == NORN_QUEST_UNKNOWN)
    {
      fail (run, now (self), source, _ ("%s stalls without a plan: %s"), name,
            norn_grounds_text (standing.grounds));
      return;
    }
  move = norn_world_plan_move (self->world, standing.plan, 0);
  head = norn_move_text (self->program, &move);
  if (norn_action_delegates (&self->program->questbook.actions.at[move.action]))
    fail (run, now (self), source, _ ("%s stalls at %s, for which no subquest has a move"), name,
          head);
  else
    fail (run, now (self), source, _ ("%s stalls, since no main quest leads to it now"), name);
}

/* A wrong ending is the likeliest cause of any stall, and a missing plan the next. */
static void
judge (const Simulator *self, Run *run)
{
  guint32 quests = norn_program_count_quests (self->program);

  for (guint32 quest = 0; quest < quests; quest++)
    judge_ending (self, run, quest);
  for (guint32 quest = 0; quest < quests; quest++)
    judge_stall (self, run, quest, NORN_QUEST_UNKNOWN);
  for (guint32 quest = 0; quest < quests; quest++)
    judge_stall (self, run, quest, NORN_QUEST_REACHABLE);
  for (guint i = 0; i < run->expectations->len; i++)
    {
      const NornCue *cue = g_ptr_array_index (run->expectations, i);
      g_autofree char *name = norn_quest_text (self->program, cue->quest);

      if (cue->kind == NORN_CUE_EXPECT_SUBQUEST)
        fail (run, now (self), cue->span, _ ("%s did not open as expected"), name);
      else if (cue->kind == NORN_CUE_EXPECT_GOAL_CHANGE)
        fail (run, now (self), cue->span, _ ("%s did not change its goal as expected"), name);
    }
}

/* False once the timeline is over. */
static gboolean
advance (Simulator *self, Run *run)
{
  const NornCue *push;
  NornMove move;
  guint32 quest;

  if (self->error != NULL || run->result.failure.text != NULL)
    return FALSE;
  if (!g_queue_is_empty (&run->triggered))
    fire (self, run, g_queue_pop_head (&run->triggered));
  else if ((push = g_queue_pop_head (&run->pushes)) != NULL)
    apply (self, run, &push->move, push->span);
  else if (norn_world_next_plan_step (self->world, NORN_NONE, &move, &quest))
    apply (self, run, &move, self->program->questbook.quests.at[quest].declared.span);
  else
    {
      judge (self, run);
      return FALSE;
    }
  return TRUE;
}

static void
play (Simulator *self, Run *run)
{
  norn_world_seek (self->world, run->result.end);
  if (run->split != NULL)
    obey (self, run, run->split);
  else
    hear_start (self, run);
  while (advance (self, run))
    continue;

  g_ptr_array_add (run->splits, NULL);
  run->result.name =
      run->split != NULL ? g_strjoinv (" + ", (char **) run->splits->pdata) : g_strdup ("main");
  run->result.end = norn_world_place (self->world);
  g_array_append_val (self->timelines, run->result);
  run->result = (NornSimulatedTimeline){ 0 };
}

NornSimulation *
norn_simulate_from (const NornCompilation *compilation, NornWorld *world,
                    NornSimulationWatcher watch, gpointer data, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (NornSimulation) simulation = g_new (NornSimulation, 1);
  g_autoptr (GHashTable) by_quest = new_handler_table (), by_action = new_handler_table ();
  g_autoptr (GPtrArray) on_init = g_ptr_array_new (), on_pre = g_ptr_array_new ();
  Simulator self = { world,
                     compilation->program,
                     compilation->handlers,
                     by_quest,
                     by_action,
                     on_init,
                     on_pre,
                     world != NULL ? norn_world_place (world).step : 0,
                     .timelines = g_array_new (FALSE, FALSE, sizeof (NornSimulatedTimeline)),
                     watch,
                     data,
                     cancellable };

  g_array_set_clear_func (self.timelines, clear_timeline);
  *simulation = (NornSimulation){ world, self.timelines };
  index_handlers (&self);
  if (plan (&self, NULL, world != NULL ? NORN_OK : NORN_NO_MEMORY))
    g_queue_push_tail (&self.waiting, run_new (&self));
  for (Run *run; (run = g_queue_pop_head (&self.waiting)) != NULL; run_free (run))
    if (self.error == NULL)
      play (&self, run);
  if (self.error == NULL)
    return g_steal_pointer (&simulation);
  g_propagate_error (error, self.error);
  return NULL;
}

NornSimulation *
norn_simulate (const NornCompilation *compilation, const NornWorldConfig *config,
               NornSimulationWatcher watch, gpointer data, GCancellable *cancellable,
               GError **error)
{
  NornWorld *world;

  norn_world_new (compilation->program, config, &world);
  return norn_simulate_from (compilation, world, watch, data, cancellable, error);
}

void
norn_simulation_free (NornSimulation *simulation)
{
  norn_world_free (simulation->world);
  g_array_unref (simulation->timelines);
  g_free (simulation);
}
