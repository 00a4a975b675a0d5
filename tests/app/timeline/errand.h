/* A small world with a subquest and a fallback goal, and a script that splits it three ways. */
#pragma once

#include "support/driver.h"

#define ERRAND                                                                                     \
  "version 1 0\nproject errand\ntype Place\n"                                                      \
  "object home : Place\nobject ford : Place\nobject mill : Place\nobject tower : Place\n"          \
  "rel At(Place)\nrel Path(Place, Place)\nrel Rung(Place)\n"                                       \
  "action Init:\n pre\n rem\n add At(home)\n  Path(home, ford)\n  Path(ford, home)\n"              \
  "  Path(ford, mill)\n  Path(mill, ford)\n  Path(ford, tower)\n"                                  \
  "action Walk:\n a : Place\n b : Place\n pre At(a)\n  Path(a, b)\n rem At(a)\n add At(b)\n"       \
  "action N/A Travel:\n to : Place\n pre\n rem\n add At(to)\n"                                     \
  "action Ring:\n here : Place\n pre At(here)\n rem\n add Rung(here)\n"                            \
  "action Flood:\n a : Place\n b : Place\n pre Path(a, b)\n rem Path(a, b)\n add\n"                \
  "quest Climb:\n preconditions:\n goal:\n  At(tower)\n"                                           \
  " actions:\n  Walk\n objects:\n  Place\n subquests:\n"                                           \
  "main_quest Warn:\n preconditions:\n goal:\n  Rung(tower)\n"                                     \
  " actions:\n  Travel\n  Ring\n objects:\n  tower\n subquests:\n  Climb\n"                        \
  "main_quest Hide:\n preconditions:\n  At(mill)\n goal:\n  At(tower)\n goal:\n  At(home)\n"       \
  " actions:\n  Walk\n objects:\n  Place\n subquests:\n"

#define ERRAND_SCRIPT                                                                               \
  "version 1 0\nscript play\nworlds:\n w\nprojects:\n [w] parts/errand.quest\ninit:\n [w] Init()\n" \
  "onAction [w] Walk(home, ford):\n"                                                                \
  "SPLIT STRAY:\n print Off <b>we</b> go\n push [w] Walk(ford, mill)\n"                             \
  "SPLIT FLOOD:\n push [w] Flood(ford, tower)\n push [w] Walk(ford, tower)\n"

/* Writes both into a folder, and returns the script's path. */
static inline char *
write_errand (const char *folder)
{
  g_autofree char *quests = g_build_filename (folder, "parts", "errand.quest", NULL);
  g_autofree char *script = g_build_filename (folder, "play.qsf", NULL);

  g_free (test_write_project (quests, ERRAND));
  return test_write_project (script, ERRAND_SCRIPT);
}
