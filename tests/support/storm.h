/* A storm makes a crossing unsafe, so a quest fails, which wakes another event. The texts are as
 * test_project() takes them. */
#pragma once

#define STORM_EVENTS                                                                                \
  "{'starting_state': {'weather': 'calm', 'mood': 'glad'}, 'variables': {'gold': 3}, 'events': [\n" \
  "{'name': 'Storm', 'preconditions': {'weather': 'calm'},\n"                                       \
  " 'effects': {'weather': 'storm'}},\n"                                                            \
  "{'name': 'Clearing', 'preconditions': {'weather': 'storm'}, 'effects': {'weather': 'calm'}},\n"  \
  "{'name': 'Rescue', 'unique': true, 'when': 'quest_status(Deliver, Unreachable)',\n"              \
  " 'effects': {'mood': 'grim'}}]}"
#define STORM_RULES "crossing(Ford).\nunsafe(place) :- crossing(place) & weather(Storm).\n"
/* `roads` follow the one from home to the ford, and `options` the quest's name. */
#define STORM_QUESTS(roads, options)                                                               \
  "type Place\nobject home : Place\nobject ford : Place\nobject hill : Place\n"                    \
  "object town : Place\nrel At(Place)\nrel Road(Place, Place)\nrel Unsafe(Place)\n"                \
  "action Init:; add At(home); Road(home, ford); Road(ford, town)" roads "\n"                      \
  "action Walk:; a : Place; b : Place; pre At(a); Road(a, b); ~Unsafe(b); rem At(a); add At(b)\n"  \
  "main_quest Deliver:" options "; goal:; At(town); actions:; Walk; objects:; Place\n"
