/* What a game reads through norn.h, as short texts. Each read is made again after a lack of memory,
 * and any other failure reads as its status. */
#pragma once

#include <glib.h>

#include "runtime/norn.h"

/* A small project in all three languages, with loose and joined relations of each. */
#define TEST_INN_EVENTS                                                                            \
  "{'clock': 'day', 'variables': {'day': 1, 'gold': 5},"                                           \
  " 'starting_state': {'sky': 'low cloud', 'noise': ['owl', 'owl']},"                              \
  " 'names': {'Buy': 'Buy #n# #good#', 'Escape': 'Get away'},"                                     \
  " 'grammar': {'origin': 'You have #gold#.'}, 'events': ["                                        \
  " {'name': 'Hoot', 'effects': {'noise': '+owl'}, 'text': 'An owl.'},"                            \
  " {'name': 'Hush', 'effects': {'noise': '-owl', 'sky': 'stars'}, 'text': 'Hush.'},"              \
  " {'name': 'Buy', 'trigger': 'player', 'params': ['good', 'n'],"                                 \
  "  'when': 'price(good, n, p) & gold(g) & g >= p', 'effects': {'gold': '-= p'},"                 \
  "  'do': '+owns(good)', 'outcomes': [{'name': 'Fair'}], 'text': '#purse#'},"                     \
  " {'name': 'Sing (loudly)', 'trigger': 'player', 'params': ['song'], 'do': '+sung(song)'},"      \
  " {'name': 'Cheer', 'trigger': 'auto', 'when': 'quest_status(Escape, Done)', 'unique': true,"    \
  "  'text': 'Free!'}]}"                                                                           \
  "\n== town.json\n"                                                                               \
  "{'each': 'town(t)', 'starting_state': {'size': 'camp'}, 'grammar': {'purse': ["                 \
  "  {'when': 'gold(m) & m < 3', 'text': 'Little is left.'}, 'Plenty is left.']}, 'events': ["     \
  " {'name': 'Grow', 'preconditions': {'size': 'camp'}, 'effects': {'size': 'city'}},"             \
  " {'name': 'Fall', 'preconditions': {'size': 'city'}, 'effects': {'size': ''}}]}"                \
  "\n== lang/pl.json\n"                                                                            \
  "{'text': {'Hoot': 'Sowa.', 'Hush': 'Cisza.'}, 'names': {'Buy': 'Kup #good#'}}"
#define TEST_INN_RULES                                                                             \
  "town(Avon). town(Bree). price(Rope, 1, 2). price(Rope, 2, 3.5). price(\"salt, fine\", 1, 1)."   \
  "damage(Club, 2d6+1). stat(Ann, 1). ratio(r) :- stat(Bob, n) & r = 1 / n."                       \
  "can_climb :- owns(Rope). heard(s) :- sung(s)."
#define TEST_INN_QUESTS                                                                            \
  "type Place\nobject cell : Place\nobject yard : Place\nobject road : Place\n"                    \
  "rel At(Place)\nrel Door(Place, Place)\nrel CanClimb()\n"                                        \
  "action Init:; add At(cell), Door(cell, yard), Door(yard, cell)\n"                               \
  "action Walk:; from : Place; to : Place; pre At(from), Door(from, to); rem At(from); add At(to)" \
  "\naction Climb:; pre At(yard), CanClimb(); rem At(yard); add At(road)\n"                        \
  "main_quest Escape:; goal: At(road); actions: Walk, Climb; objects: Place; assumes: CanClimb()\n"

char *test_read_facts (NornWorld *world, guint32 step, const char *pattern);
char *test_read_menu (NornWorld *world, const char *name, guint32 language);
char *test_read_quest (NornWorld *world, guint32 step, guint32 quest);
char *test_read_news (NornWorld *world, guint32 step);
char *test_read_story (NornWorld *world, guint32 step, guint32 language);
char *test_read_own_story (NornWorld *world, guint32 step);
char *test_read_why (NornWorld *world, guint32 step, NornWhyKind kind, const char *pattern);
