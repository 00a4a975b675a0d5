/* Small random quest worlds, and the plainest reading of them: a state is a word of bits, and every
 * quest is searched breadth-first after every move. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

#define PLAIN_OBJECTS 3
#define PLAIN_ACTIONS 7
#define PLAIN_QUESTS 4
#define PLAIN_PARAMETERS 2

/* An argument below PLAIN_OBJECTS is an object, and any other a parameter. */
typedef struct
{
  guint relation, arguments[2];
  gboolean is_negated;
} PlainAtom;

typedef struct
{
  guint count;
  PlainAtom at[3];
} PlainAtoms;

typedef struct
{
  guint parameters;
  gboolean is_abstract;
  PlainAtoms pre, rem, add;
  guint commanded; /* a quest, or NORN_NONE */
  NornQuestStatus command;
} PlainAction;

/* Sets are bits. */
typedef struct
{
  gboolean is_main, reopens;
  guint actions, objects, subquests, goal_count;
  guint assumed; /* facts */
  PlainAtoms preconditions, goals[2];
} PlainQuest;

typedef struct
{
  guint start;
  PlainAction actions[PLAIN_ACTIONS];
  PlainQuest quests[PLAIN_QUESTS];
} PlainWorld;

typedef struct
{
  guint facts;
  NornQuestStatus statuses[PLAIN_QUESTS];
  guint goals[PLAIN_QUESTS];
} PlainState;

PlainWorld plain_world_new (GRand *rand);
/* Has each quest assume some facts of a relation, in place of its actions that add those. */
void plain_world_add_assumptions (PlainWorld *world, GRand *rand);
guint plain_bit (const NornQuestFact *fact);
/* For play_compile(). All is numbered as here, and `Init` comes last. */
char *plain_world_write (const PlainWorld *world);

/* All well-typed moves, as NornMove. */
GArray *plain_list_moves (const PlainWorld *world);
/* With a `quest`, whether its plans may have the move; else whether a player may make it. */
gboolean plain_allows (const PlainWorld *world, const PlainQuest *quest, guint facts,
                       const NornMove *move);
guint plain_apply (const PlainWorld *world, guint facts, const NornMove *move);
gboolean plain_holds (const PlainQuest *quest, guint facts, const PlainAtoms *atoms,
                      const guint32 *objects);
void plain_move (const PlainWorld *world, PlainState *state, const NornMove *move);
/* The fewest steps to a goal for a plan that may wait for `awaited`, or NORN_NONE. */
guint plain_measure (const PlainWorld *world, const PlainQuest *quest, guint facts, guint goal,
                     guint awaited);
/* Opens main quests, and works out every status. */
void plain_settle (const PlainWorld *world, PlainState *state);
/* Whether a plan that begins with `head` opens any. */
gboolean plain_open_subquests (const PlainWorld *world, PlainState *state, guint quest,
                               const NornMove *head);
