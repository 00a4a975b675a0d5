/* A *gap* is a fact that a quest's actions could not bring about even if they removed nothing. Gaps
 * lead on to one another through the actions that would add them, bound as far as the facts within
 * reach allow. In these moves and facts, NORN_NONE is an object that is not known. */
#pragma once

#include "runtime/quests/questbook.h"

typedef struct
{
  const NornAllocator *allocator;
  const NornQuestbook *book;
  const NornQuest *quest;
  NornIndices facts; /* within reach, as words */
  int64_t budget;    /* once it is negative, the answers mean nothing */
} NornReach;

/* A condition of a move; or of a goal, which has no use for the move. */
typedef struct
{
  const NornAtom *atom;
  NornMove move;
} NornNeed;

/* Goes through the quest's actions that would add a fact. All zero is before the first. */
typedef struct
{
  uint32_t listed;
  NornNeed adds;
} NornMakers;

bool norn_makers_next (const NornReach *reach, const NornQuestFact *fact, NornMakers *makers);

NornQuestFact norn_need_fact (const NornQuestbook *book, const NornNeed *need);
/* Binds more of the move, if that makes the need this fact with distinct objects. */
bool norn_need_match (const NornQuestbook *book, NornNeed *need, const NornQuestFact *fact);
uint32_t norn_count_unknowns (const NornQuestbook *book, const NornQuestFact *fact);
bool norn_reach_lacks (NornReach *reach, const NornNeed *need);
/* Binds through the narrowest precondition that names a known object, until one cannot be met. Any
 * other binding would be arbitrary. */
void norn_reach_bind (NornReach *reach, NornMove *move);
/* Finds the nearest gap behind a goal that no action would add, and gives the one `steps` before
 * it on the way from the goal. Its atom is NULL if there is none. False means no memory. */
bool norn_reach_find_root (NornReach *reach, NornRange goal, uint32_t steps, NornNeed *out_need);
