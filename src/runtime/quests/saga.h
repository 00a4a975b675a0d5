/* What a world keeps of its quests.
 *
 * A step that may touch the quests, and what they made of it, are a *chapter*; chapter 0 is the
 * start. Chapters form a tree, like the history that names them, and the standings are moved from
 * one to another by undoing and redoing their news. Such a step needs the chapter before it to be
 * planned, so only a leaf can be unplanned, and it keeps its work in hand wherever the world goes
 * meanwhile.
 */
#pragma once

#include "runtime/quests/solver.h"
#include "runtime/rules/rules.h"

struct NornPlanning
{
  NornAllocator allocator;
  const NornQuestbook *book;
  NornSolver *solver;
  uint32_t chapter, quest;
};

/* Quests to look at, in order. */
typedef struct
{
  NornIndices quests;
  uint32_t done;
} NornTurns;

typedef struct
{
  uint32_t parent, depth, step;
  uint32_t child; /* on the way to the chapter that is being sought */
  uint32_t move;  /* in `moves`; NORN_NONE for the start, an event or an edit */
  NORN_ARRAY (NornQuestNews) news;

  bool is_begun, is_planned, gives_up;
  uint32_t told; /* how much of the news the rules have heard */
  /* A status can change facts within its step. The quests then get another *round*. */
  bool is_later_round, owes_round;
  NornRange round;           /* the step's changes that began it */
  NornRange acts;            /* the rules' last act before it, and when it began */
  NornTurns touched, opened; /* the latter come first */
  uint32_t goal;             /* being tried for the quest in hand, or NORN_NONE */
  bool has_mended;           /* its old plan has had its turn */
  bool is_concluded;         /* it has its standing, but has yet to open its subquests */
  uint32_t watch;            /* of what its searches have read in this turn */
  bool is_lent;              /* its `planning` */
  NornPlanning *planning;
} NornChapter;

typedef struct
{
  NORN_ARRAY (NornChapter) chapters;
  uint32_t current;
  NORN_ARRAY (NornStanding) standings;
  NornIndices moves;                      /* each is an action and its objects */
  NornIndices plan_steps;                 /* in `moves`. A plan is a stretch of these */
  uint32_t start_moves, start_plan_steps; /* how many of those chapter 0 needs */
  NornPlan opening;                       /* the init actions that were applied */
  uint32_t opening_words;                 /* their share of `moves`, with that of a save's plans */
  uint32_t opening_steps;                 /* likewise of `plan_steps` */
  uint32_t refused_init;
  NornPool watches; /* see watches.h */

  /* Scratch. */

  NornIndices marks; /* by term */
  uint32_t mark;
} NornSaga;

/* ---- For the world. After a failure, the saga must still be freed. ---- */

/* Applies the init actions to the store. */
bool norn_saga_begin (NornWorld *world);
bool norn_saga_copy (const NornAllocator *allocator, NornSaga *copy, const NornSaga *saga);
void norn_saga_free (const NornAllocator *allocator, NornSaga *saga);
void norn_saga_seek (NornSaga *saga, uint32_t chapter);
/* It must stand at one of the first `kept`. */
void norn_saga_drop_chapters (const NornAllocator *allocator, NornSaga *saga, uint32_t kept);
/* It must stand at chapter 0. */
void norn_saga_restart (const NornAllocator *allocator, NornSaga *saga);
/* Likewise, and it forgets that too. */
void norn_saga_undo_start (NornWorld *world);
/* Adds to the world's `changes` those of a move. Joined relations are left to the rules, unless it
 * `is_init`. */
bool norn_saga_list_changes (NornWorld *world, const NornMove *move, bool is_init);
bool norn_world_allows_grant (const NornWorld *world, const NornMove *wait);
/* The first makes room for the second, which begins a chapter for the step just taken if its move,
 * the world's `changes` or its act may touch a quest. Both `move` and `act` may be NULL. */
bool norn_saga_reserve (NornWorld *world);
void norn_saga_notice_step (NornWorld *world, const NornMove *move, const NornAct *act);

/* ---- Among the quests' own files ---- */

void norn_chapter_drop_work (const NornAllocator *allocator, NornChapter *chapter);
/* Makes every term unmarked. */
bool norn_saga_clear_marks (NornWorld *world);
/* Gives new terms their marks. */
bool norn_saga_cover_marks (NornWorld *world);
/* Whether an act may touch a quest although it changes no fact of quests. */
bool norn_saga_cares (const NornWorld *world, const NornAct *act);
/* `words` are an action and its objects. */
NornMove norn_move_read (const NornQuestbook *book, const uint32_t *words);
/* The moves that led to a chapter: its own if any, or the init actions that were applied. */
uint32_t norn_chapter_count_moves (const NornWorld *world, const NornChapter *chapter);
NornMove norn_chapter_move (const NornWorld *world, const NornChapter *chapter, uint32_t index);
/* The chapter that a step began, or NULL. */
const NornChapter *norn_saga_find_chapter (const NornWorld *world, NornPlace place);

/* Whether a change of facts can alter the standing of a quest that has opened. */
static inline bool
norn_standing_can_change (const NornQuest *quest, const NornStanding *standing)
{
  return standing->status == NORN_QUEST_REACHABLE || standing->status == NORN_QUEST_UNKNOWN
         || (standing->status == NORN_QUEST_UNREACHABLE && quest->reopens);
}

/* Whether the term was unmarked. */
static inline bool
norn_saga_mark (NornSaga *saga, NornTerm term)
{
  bool is_new = saga->marks.at[term] != saga->mark;

  saga->marks.at[term] = saga->mark;
  return is_new;
}

static inline bool
norn_saga_is_marked (const NornSaga *saga, NornTerm term)
{
  return term < saga->marks.count && saga->marks.at[term] == saga->mark;
}

static inline const uint32_t *
norn_saga_plan_step (const NornSaga *saga, NornPlan plan, uint32_t index)
{
  return saga->moves.at + saga->plan_steps.at[plan.start + index];
}
