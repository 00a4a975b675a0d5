/* Forgets the history before a horizon. The world is saved there, a fresh one is restored from
 * that and takes the later steps again, and the two change places. So even the names and numbers
 * that only the old steps needed are freed. */
#include "runtime/history/replay.h"
#include "runtime/world.h"

/* A search that was stopped would not come out the same again. */
static uint32_t
find_horizon (const NornWorld *world, uint32_t horizon)
{
  const NornChapter *chapters = world->saga.chapters.at;

  for (const NornChapter *chapter = &chapters[world->saga.current]; chapter->step > horizon;
       chapter = &chapters[chapter->parent])
    if (chapter->gives_up)
      return chapter->step;
  return horizon;
}

static NornStatus
save_at (NornWorld *world, uint32_t step, NornSave *out_save)
{
  NornPlace home = world->place;
  uint32_t fortune = world->fortune;
  NornStatus status;

  if (step == home.step)
    return norn_save_write (world, true, out_save);
  norn_world_seek (world, (NornPlace){ home.branch, step });
  status = norn_world_settle (world, NORN_UNLIMITED);
  if (status == NORN_OK)
    status = norn_save_write (world, true, out_save);
  norn_world_seek (world, home);
  world->fortune = fortune;
  return status;
}

static NornStatus
make_heir (NornWorld *world, uint32_t horizon, NornWorld **out_heir)
{
  NornSave save = { 0 };
  NornStatus status = save_at (world, horizon, &save);

  if (status == NORN_OK)
    status =
        norn_world_restore (world->program, &world->config, save.bytes, save.size, out_heir, NULL);
  norn_save_free (&save);
  if (status == NORN_OK)
    status = norn_world_catch_up (*out_heir, NORN_UNLIMITED);
  while (status == NORN_OK && horizon < world->place.step)
    status = norn_world_retake (*out_heir, world, norn_world_place_at (world, ++horizon));
  return status;
}

NornStatus
norn_world_forget (NornWorld *world, uint32_t horizon)
{
  NornWorld *heir = NULL;
  NornStatus status;

  if (horizon == NORN_NOW)
    horizon = world->place.step;
  if (horizon > world->place.step)
    return NORN_INVALID;
  if (!norn_world_is_settled (world) || !norn_world_is_ready (world))
    return NORN_UNSETTLED;
  status = make_heir (world, find_horizon (world, horizon), &heir);
  if (status == NORN_OK)
    {
      heir->fortune = world->fortune;
      norn_world_swap (world, heir);
    }
  norn_world_free (heir);
  return status;
}
