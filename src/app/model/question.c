#include "app/model/question.h"

#include <glib/gi18n.h>

#include "app/model/worker.h"
#include "compiler/build.h"
#include "compiler/language.h"
#include "compiler/review.h"

/* About ten seconds. A try cannot be cancelled, so this bounds how long a worker lingers. */
#define MAX_BUDGET (G_GINT64_CONSTANT (1) << 31)

typedef struct
{
  NornQuestionKind kind;
  NornRequest *clause; /* NULL for the verdict at which the world stops */
  NornHeldWorld *held;
  NornQuestSubject *of_quests; /* in place of either; or NULL */
} Question;

static void
free_question (gpointer data)
{
  Question *question = data;

  norn_request_free (question->clause);
  norn_held_world_unref (question->held);
  g_free (question->of_quests);
  g_free (question);
}

/* NULL if it needs more than that budget, or a settled world. */
static NornAnswer *
try_question (const Question *question, gint64 budget)
{
  NornWorld *world = question->held->world;
  NornAnswer answer = { 0 };
  NornStatus status;

  if (question->of_quests != NULL)
    status = norn_why_quest_subject (world, question->of_quests, budget, &answer.reason);
  else if (question->clause == NULL)
    status = norn_why_verdict (world, budget, norn_translate, &answer.reason);
  else if (question->kind == NORN_QUESTION_WHY)
    status = norn_why_clause (world, question->clause, budget, norn_translate, &answer.reason);
  else
    status = norn_world_query (world, question->clause, budget, &answer.facts);
  norn_need_memory (status != NORN_NO_MEMORY);
  if ((status == NORN_BUDGET_SPENT || status == NORN_UNSETTLED) && budget < MAX_BUDGET)
    return NULL;
  if (answer.reason != NULL)
    norn_trace_quickly (world, answer.reason);
  if (status == NORN_FAULT)
    answer.fault = norn_describe_fault (world);
  else if (status != NORN_OK)
    answer.fault = g_strdup (
        status == NORN_INVALID ? _ ("That claim is no longer in the text.")
                               : _ ("That is too much work. Narrow it, or ask the command line."));
  answer.held = norn_held_world_ref (question->held);
  return g_memdup2 (&answer, sizeof answer);
}

static void
ask_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Question *question = data;
  NornAnswer *answer = NULL;

  if (question->of_quests == NULL || question->held->compilation->program->is_joined)
    norn_settle_until_cancelled (question->held->world, cancellable);
  for (gint64 budget = NORN_QUICK_BUDGET;
       answer == NULL && !g_cancellable_is_cancelled (cancellable); budget *= 4)
    answer = try_question (question, budget);
  g_task_return_pointer (task, answer, answer != NULL ? (GDestroyNotify) norn_answer_free : NULL);
}

static GTask *
new_task (Question question, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_task_data (task, g_memdup2 (&question, sizeof question), free_question);
  return task;
}

/* The question's world is the playback's, and borrowed. */
static void
ask (Question question, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  NornHeldWorld *held = question.held;
  NornAnswer *answer = try_question (&question, NORN_QUICK_BUDGET);
  g_autoptr (GTask) task = NULL;

  question.held = answer != NULL ? norn_held_world_ref (held) : norn_held_world_copy (held);
  task = new_task (question, cancellable, callback, data);
  if (answer != NULL)
    g_task_return_pointer (task, answer, (GDestroyNotify) norn_answer_free);
  else
    norn_run_on_worker (task, ask_in_thread);
}

void
norn_ask_async (NornPlayback *playback, NornQuestionKind kind, NornRequest *clause,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  ask ((Question){ kind, clause, norn_playback_get_held_world (playback) }, cancellable, callback,
       data);
}

void
norn_ask_of_quests_async (NornPlayback *playback, const NornQuestSubject *subject,
                          GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  ask ((Question){ NORN_QUESTION_WHY, NULL, norn_playback_get_held_world (playback),
                   g_memdup2 (subject, sizeof *subject) },
       cancellable, callback, data);
}

void
norn_ask_of_verdict_async (NornPlayback *playback, guint32 verdict, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data)
{
  NornHeldWorld *held = norn_playback_get_held_world (playback);
  NornWorldConfig config = norn_world_config (held->world);
  g_autoptr (GTask) task = NULL;
  NornWorld *world;

  config.stops_at_verdict = verdict + 1;
  config.is_read_only = TRUE;
  norn_need_memory (norn_world_new (held->compilation->program, &config, &world) == NORN_OK);
  task = new_task (
      (Question){ NORN_QUESTION_WHY, NULL, norn_held_world_new (held->compilation, world) },
      cancellable, callback, data);
  norn_run_on_worker (task, ask_in_thread);
}

void
norn_trace_quickly (NornWorld *world, NornReason *reason)
{
  if (norn_world_program (world)->is_joined)
    norn_need_memory (norn_reason_trace (world, reason, NORN_QUICK_BUDGET, norn_translate)
                      != NORN_NO_MEMORY);
}

NornAnswer *
norn_ask_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
norn_answer_free (NornAnswer *answer)
{
  norn_facts_free (answer->facts);
  norn_reason_free (answer->held->world, answer->reason);
  norn_held_world_unref (answer->held);
  g_free (answer->fault);
  g_free (answer);
}

static void
count_in_thread (GTask *task, gpointer source, gpointer dice, GCancellable *cancellable)
{
  GError *error = NULL;
  NornDistribution *odds = norn_distribution_new (dice, &error);

  if (odds != NULL)
    g_task_return_pointer (task, odds, (GDestroyNotify) norn_distribution_free);
  else
    g_task_return_error (task, error);
}

void
norn_ask_odds_async (const char *dice, GCancellable *cancellable, GAsyncReadyCallback callback,
                     gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_task_data (task, g_strdup (dice), g_free);
  norn_run_on_worker (task, count_in_thread);
}

NornDistribution *
norn_ask_odds_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
