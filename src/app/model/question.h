/* Asks the rules or the quests something without stalling the window. A light question is put to
 * the playback's own world. A heavy one, or one about the world that a claim saw, goes to a worker
 * with a world of its own. */
#pragma once

#include "app/playback/playback.h"
#include "compiler/quests/lookup.h"
#include "compiler/rules/request.h"

/* About a frame's worth of work, for calls on the main loop such as norn_reason_open(). */
#define NORN_QUICK_BUDGET 1000000

typedef enum
{
  NORN_QUESTION_FACTS,
  NORN_QUESTION_WHY,
} NornQuestionKind;

/* One of the last three is set. The reason can be opened in `held` for as long as that stands
 * where it did: for ever, unless it is the playback's. */
typedef struct
{
  NornHeldWorld *held;
  NornFacts *facts;
  NornReason *reason;
  char *fault;
} NornAnswer;

/* Of a clause, which it takes, at the playhead. The playback must have a world. */
void norn_ask_async (NornPlayback *playback, NornQuestionKind kind, NornRequest *clause,
                     GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
/* Why a quest has its status, a move can be applied or a fact of quests holds, at the playhead. */
void norn_ask_of_quests_async (NornPlayback *playback, const NornQuestSubject *subject,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer data);
/* Why a claim or query of the rule files came out as it did, at its place in the text. */
void norn_ask_of_verdict_async (NornPlayback *playback, guint32 verdict, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer data);
/* In a joined world, opens as much of the way to a reason's causes as a frame allows. Answers come
 * with that done. */
void norn_trace_quickly (NornWorld *world, NornReason *reason);
/* NULL if it was cancelled. */
NornAnswer *norn_ask_finish (GAsyncResult *result);
void norn_answer_free (NornAnswer *answer);

/* norn_distribution_new() on a worker. */
void norn_ask_odds_async (const char *dice, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer data);
NornDistribution *norn_ask_odds_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornAnswer, norn_answer_free)
