/* A small project with storylines and a clock. Each isle fishes once a year, so that a round is the
 * isles' steps and a tick. In the texts, ' stands for ". */
#pragma once

#include "support/scratch.h"
#include "support/worlds.h"

#define TEST_ISLES_RULES                                                                           \
  "isle(Aro). isle(Bel).\n"                                                                        \
  "price(i, Fish, 100 - n) :- fish(i, n).\n"

#define TEST_ISLES_EVENTS                                                                          \
  "{'each': 'isle(i)', 'starting_state': {'mood': 'calm'}, 'variables': {'fish': 0}, 'events': ["  \
  "{'name': 'Catch', 'effects': {'fish': '+= 2'}},"                                                \
  "{'name': 'Feast', 'trigger': 'auto', 'preconditions': {'fish': '>= 4', 'mood': 'calm'},"        \
  " 'effects': {'mood': 'merry'}}]}"

/* Writes it to a scratch folder, and returns its path. */
static inline char *
test_write_isles (const char *name, const char *rules, const char *events)
{
  const char *files[][2] = {
    { "norn.json", "{'seed': 7}" },
    { "main.json", "{'clock': 'year', 'starting_state': {'sea': 'open'}, 'variables': {'year': 10},"
                   " 'events': []}" },
    { "isles.json", events },
    { "rules.ent", rules },
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (name, files[i][0], NULL);
      g_autofree char *text = test_json (files[i][1]);

      g_free (test_write (path, text, -1));
    }
  return test_scratch_path (name);
}
