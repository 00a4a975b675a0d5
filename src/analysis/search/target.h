/* What a search is to reach. */
#pragma once

#include "compiler/rules/request.h"

typedef enum
{
  NORN_TARGET_EVENT,
  NORN_TARGET_ENDING, /* any */
  NORN_TARGET_QUEST,  /* done */
  NORN_TARGET_CLAUSE,
  NORN_TARGET_LABEL,
  NORN_TARGET_QUEST_FACT,
} NornTargetKind;

typedef struct
{
  NornTargetKind kind;
  guint32 event, quest;
  char *outcome, *storyline, *play; /* of the event; each is NULL for any */
  NornRequest *clause;
  char *tag, *label; /* the label is NULL for any */
  NornQuestFact fact;
} NornTarget;

/* `Famine`, `Famine(Tau)`, `Sell(Food)`, `Duel/Victory`, `<END>`, a quest, a fact of any language,
 * or a clause. It serves any world of the same program. */
NornTarget *norn_target_parse (const NornWorld *world, const char *text, GError **error);
void norn_target_free (NornTarget *target);

/* Whether it has come about with the step at which a world stands. NORN_OK means that it has, and
 * NORN_NOT_ELIGIBLE that it has not; a clause may also give what norn_world_query() does. */
NornStatus norn_target_test (const NornTarget *target, NornWorld *world, gint64 budget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornTarget, norn_target_free)
