#include "app/model/held-world.h"

#include "compiler/build.h"

static void
clear_held_world (gpointer data)
{
  NornHeldWorld *held = data;

  norn_world_free (held->world);
  norn_compilation_unref (held->compilation);
}

NornHeldWorld *
norn_held_world_new (NornCompilation *compilation, NornWorld *world)
{
  NornHeldWorld *held = g_atomic_rc_box_new (NornHeldWorld);

  *held = (NornHeldWorld){ norn_compilation_ref (compilation), world };
  return held;
}

NornHeldWorld *
norn_held_world_copy (const NornHeldWorld *held)
{
  NornWorld *copy;

  norn_need_memory (norn_world_copy (held->world, &copy) == NORN_OK);
  return norn_held_world_new (held->compilation, copy);
}

NornHeldWorld *
norn_held_world_ref (NornHeldWorld *held)
{
  return g_atomic_rc_box_acquire (held);
}

void
norn_held_world_unref (NornHeldWorld *held)
{
  g_atomic_rc_box_release_full (held, clear_held_world);
}
