/* A world with the program that it needs. Its facts and reasons must be freed before it, so whoever
 * keeps one of those holds the world too. */
#pragma once

#include "analysis/asking.h"
#include "compiler/compilation.h"

typedef struct
{
  NornCompilation *compilation;
  NornWorld *world;
} NornHeldWorld;

/* Takes `world`. */
NornHeldWorld *norn_held_world_new (NornCompilation *compilation, NornWorld *world);
NornHeldWorld *norn_held_world_copy (const NornHeldWorld *held);
NornHeldWorld *norn_held_world_ref (NornHeldWorld *held);
void norn_held_world_unref (NornHeldWorld *held);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornHeldWorld, norn_held_world_unref)
