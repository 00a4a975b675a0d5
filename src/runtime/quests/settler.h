/* One call of norn_world_plan(), as its files share it. */
#pragma once

#include "runtime/quests/facts.h"

typedef struct
{
  NornWorld *world;
  const NornAllocator *allocator;
  const NornQuestbook *book;
  NornSaga *saga;
  NornChapter *chapter;
  NornStepView step; /* its changes since the round began */
  int64_t budget;

  /* The quest in hand. */
  NornTurns *agenda;
  uint32_t index;
  const NornQuest *quest;
  NornStanding standing; /* as its turn found it */
} NornSettler;

/* ---- settle.c ---- */

/* There must be room for the news. */
void norn_settler_set_standing (NornSettler *self, uint32_t quest, const NornStanding *after);
void norn_settler_open_quest (NornSettler *self, uint32_t quest, uint32_t parent,
                              uint32_t parent_goal);
/* Whether the round's acts touch the watch of the quest in hand; at all, or by a roll. */
bool norn_settler_is_alerted (const NornSettler *self, bool only_rolls);
/* Ends the turn of the quest in hand. */
NornStatus norn_settler_move_on (NornSettler *self);

/* ---- goals.c ---- */

void norn_settler_try_goal (NornSettler *self, uint32_t goal);
/* Takes the next step towards a standing. */
NornStatus norn_settler_pursue_goal (NornSettler *self);

/* ---- subquests.c ---- */

/* Those that the head of the quest's plan stands for. After a failure, it has opened none. */
NornStatus norn_settler_open_subquests (NornSettler *self);

/* Whether the standings are a save's, and were worked out under other sources. */
static inline bool
norn_settler_checks_save (const NornSettler *self)
{
  return self->world->origin.is_stale && self->chapter->step == 0 && !self->chapter->is_later_round;
}

/* Only the first round is about the move. */
static inline bool
norn_settler_has_move (const NornSettler *self)
{
  return self->chapter->move != NORN_NONE && !self->chapter->is_later_round;
}
