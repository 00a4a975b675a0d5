/* A history may start from a saved game. Its world holds the save, so replays and undo keep it. */
#include "analysis/saves.h"
#include "app/playback/playback-private.h"
#include "compiler/build.h"

static void
start_from (NornPlayback *self, NornWorld *world)
{
  g_autoptr (NornHeldWorld) held = norn_held_world_new (self->compilation, world);

  norn_playback_adopt (self, held);
}

gboolean
norn_playback_open_save (NornPlayback *self, const char *path, GError **error)
{
  NornWorldConfig config = self->config;
  g_autoptr (GBytes) save = norn_save_file_read (path, &config, error);
  NornWorld *world =
      save != NULL ? norn_save_file_start (path, self->compilation->program, &config, error) : NULL;

  if (world == NULL)
    return FALSE;
  g_hash_table_insert (self->save_names,
                       g_memdup2 (&config.save_checksum, sizeof config.save_checksum),
                       g_filename_display_basename (path));
  start_from (self, world);
  return TRUE;
}

const char *
norn_playback_get_save_name (NornPlayback *self)
{
  NornWorldConfig config =
      self->world != NULL ? norn_world_config (self->world) : (NornWorldConfig){ 0 };

  return config.save != NULL ? g_hash_table_lookup (self->save_names, &config.save_checksum) : NULL;
}

void
norn_playback_close_save (NornPlayback *self)
{
  NornWorldConfig config = self->config;
  NornWorld *world;

  if (norn_playback_get_save_name (self) == NULL)
    return;
  /* A game's seed may be one that no designer can type. */
  config.seed = config.seed <= NORN_MAX_SEED ? config.seed : norn_fresh_seed ();
  config.has_init = norn_playback_find_init (self, self->compilation->program, &config.init);
  norn_need_memory (norn_world_new (self->compilation->program, &config, &world) == NORN_OK);
  start_from (self, world);
}
