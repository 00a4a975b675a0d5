/* Colonies that grow in a fixed order, and a player who founds, feeds and leaves them. */
#pragma once

#define COLONIES_MAIN                                                                              \
  "{'variables': {'year': 10}, 'clock': 'year', 'events': [\n"                                     \
  "{'name': 'Comet', 'unique': true},\n"                                                           \
  "{'name': 'Found', 'trigger': 'player', 'params': ['c'], 'when': 'site(c) & ~colony(c)',\n"      \
  " 'do': ['+colony(c)']},\n"                                                                      \
  "{'name': 'Feed', 'trigger': 'player', 'params': ['c'], 'when': 'colony(c)',\n"                  \
  " 'do': ['+barn(c, Full)']}]}"

#define COLONIES_EACH(more)                                                                        \
  "{'each': 'colony(c)', 'starting_state': {'size': 'camp'}, 'events': [\n"                        \
  "{'name': 'Grow', 'preconditions': {'size': 'camp'}, 'effects': {'size': 'town'}},\n"            \
  "{'name': 'Charter', 'trigger': 'auto', 'preconditions': {'size': 'town'}},\n"                   \
  "{'name': 'Boom <b>', 'preconditions': {'size': 'town'}, 'effects': {'size': 'city'}},\n"        \
  "{'name': 'Fall', 'preconditions': {'size': 'city', 'barn': '!'}, 'effects': {'<END>': ''}},\n"  \
  "{'name': 'Feast', 'preconditions': {'size': 'city', 'barn': 'full'}}" more "]}"

#define COLONIES(more) COLONIES_MAIN "\n== colony.json\n" COLONIES_EACH (more)
#define COLONIES_RULES "site(Sol). site(Tau). site(Vega). colony(Vega). colony(Tau)."

enum
{
  COMET,
  FOUND,
  FEED,
  GROW,
  CHARTER,
  BOOM,
  FALL,
  FEAST
};
