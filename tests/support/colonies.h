/* A trader among colonies, whose news is late. The texts are as test_project() takes them. */
#pragma once

#define COLONIES_EVENTS                                                                            \
  "{'clock': 'year', 'variables': {'year': 10, 'credits': 10}, 'events': [\n"                      \
  "{'name': 'Fly', 'trigger': 'player', 'params': ['to'], 'do': ['-at(from)', '+at(to)'],"         \
  " 'when': 'at(from) & colony(to) & to != from'},\n"                                              \
  "{'name': 'Pay', 'trigger': 'player', 'params': ['n'], 'when': 'credits(g) & g >= n',"           \
  " 'effects': {'credits': '-= n'}},\n"                                                            \
  "{'name': 'Found', 'trigger': 'auto', 'when': 'year(12)', 'do': ['+colony(Vega)']},\n"           \
  "{'name': 'Hear', 'trigger': 'auto', 'when': 'news(c, Scarce)', 'do': ['+heard(c)']}]}"
#define COLONIES_STORYLINE                                                                         \
  "{'each': 'colony(c)', 'starting_state': {'size': 'camp', 'food': 'ample'},"                     \
  " 'variables': {'folk': 3}, 'events': [\n"                                                       \
  "{'name': 'Grow', 'preconditions': {'food': 'ample'}, 'effects': {'folk': '+= 2'}},\n"           \
  "{'name': 'Famine', 'preconditions': {'food': 'ample', 'folk': '>= 4'},"                         \
  " 'effects': {'food': 'scarce'}},\n"                                                             \
  "{'name': 'Boom', 'trigger': 'auto', 'preconditions': {'folk': '>= 6'},"                         \
  " 'effects': {'size': 'city'}},\n"                                                               \
  "{'name': 'Die', 'preconditions': {'food': 'scarce'}, 'effects': {'<END>': ''}},\n"              \
  "{'name': 'Sell', 'trigger': 'player', 'params': ['good', 'c'], 'effects': {'food': 'ample'},"   \
  " 'when': 'at(c) & cargo(good, n) & n > 0', 'do': ['-cargo(good, n)', '+cargo(good, n - 1)']}]}"
#define COLONIES_RULES                                                                             \
  "colony(Sol). colony(Tau). at(Sol). cargo(Food, 2). cargo(Ore, 0). far(Tau, 2).\n"               \
  "news(c, f) :- year(now) & far(c, d) & Was(now - d, food(c, f)).\n"
