/* Short ways to play quests and to look at them. */
#pragma once

#include "compiler/quests/lookup.h"
#include "support/project.h"

/* A planned world and its program. */
typedef struct
{
  NornCompilation *compilation;
  NornWorld *world;
} Play;

/* In these texts ; stands for a new, indented line, and the header is left out. */
NornCompilation *play_compile (const char *text);
Play play_start (const char *text);
void play_clear (Play *play);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Play, play_clear)

/* Plans in slices of `budget`. */
void play_plan (NornWorld *world, gint64 budget);
NornMove play_find_move (const NornWorld *world, const char *text);
/* Applies moves that have spaces between them and none within, and plans after each. */
void play_moves (NornWorld *world, const char *moves);
/* "reachable 0: Walk(a, b) Walk(b, c)", or "done 1 under Parent". */
char *play_standing (const NornWorld *world, const char *quest);
/* All quests' standings and facts. */
char *play_portrait (const NornWorld *world);
/* The lines of a reason, indented, each after + or - for whether it holds. */
char *play_why (const NornWorld *world, const char *subject);

#define PLAY_VALLEY                                                                                \
  "type Place\n type Thing\n"                                                                      \
  "object home : Place\n object ford : Place\n object mill : Place\n object pit : Place\n"         \
  "object key : Thing\n object coin : Thing\n"                                                     \
  "rel At(Place)\n rel Road(Place, Place)\n rel Lies(Thing, Place)\n rel Has(Thing)\n"             \
  "rel Raining()\n"                                                                                \
  "action Init:; pre; rem; add At(home); Road(home, ford); Road(ford, home); Road(ford, mill)"     \
  "; Road(mill, ford); Road(home, pit); Lies(key, mill); Lies(coin, ford)\n"                       \
  "action Walk:; a : Place; b : Place; pre At(a); Road(a, b); rem At(a); add At(b)\n"              \
  "action Take:; t : Thing; p : Place; pre At(p); Lies(t, p); rem Lies(t, p); add Has(t)\n"        \
  "action Flood:; a : Place; b : Place; pre Road(a, b); rem Road(a, b); add\n"                     \
  "action Pave:; a : Place; b : Place; pre; rem; add Road(a, b)\n"                                 \
  "action Steal:; t : Thing; p : Place; pre Lies(t, p); rem Lies(t, p); add\n"                     \
  "action Rain:; pre ~Raining(); rem; add Raining()\n"

#define PLAY_QUEST(heading, goals)                                                                 \
  heading "; " goals "; actions:; Walk; Take; objects:; Place; Thing; subquests:\n"

#define PLAY_FETCH PLAY_QUEST ("main_quest Fetch:; preconditions:", "goal:; Has(key); At(home)")

/* The main quest's plan is Obtain(key), Obtain(coin). */
#define PLAY_ERRANDS                                                                                              \
  "action N/A Obtain:; t : Thing; pre; rem; add Has(t)\n" PLAY_QUEST (                                            \
      "quest GetKey:; preconditions:", "goal:; Has(key)")                                                         \
      PLAY_QUEST (                                                                                                \
          "quest GetCoin:; preconditions:; Has(key)",                                                             \
          "goal:; Has(coin)") "main_quest Errands:; preconditions:; goal:; Has(key); Has(coin); actions:; Obtain" \
                              "; objects:; Thing; subquests:; GetKey; GetCoin\n"
