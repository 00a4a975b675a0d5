/* Seeded worlds with the structure that random quests seldom have. Each has an `Init` and one
 * quest. */
#pragma once

#include "quests/play.h"

/* Parcels are carried between towns, over roads of which some are one-way and some locked. */
NornCompilation *scene_of_parcels (guint size, guint32 seed);
NornCompilation *scene_of_towers (guint size, guint32 seed);
/* One hand takes each piece to two benches of its own, in order. */
NornCompilation *scene_of_benches (guint size, guint32 seed);
/* A sliding puzzle, after `shuffles` random moves. Unless it is solvable, two tiles are swapped. */
NornCompilation *scene_of_tiles (guint side, guint shuffles, gboolean is_solvable, guint32 seed);

/* The facts that `Init` adds, as a solver takes them. */
NornIndices scene_list_facts (const NornCompilation *scene, const NornAllocator *allocator);
