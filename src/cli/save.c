/* --from, and `run --save`. */
#include <glib/gi18n.h>

#include "analysis/saves.h"
#include "cli/command.h"
#include "cli/output.h"

NornWorld *
norn_restore_as_asked (const NornContext *context, NornWorldConfig config, GError **error)
{
  const NornOptions *options = context->options;
  g_autoptr (GBytes) save = norn_save_file_read (options->from, &config, error);
  g_auto (GStrv) drops = NULL;
  NornWorld *world;

  if (save == NULL)
    return NULL;
  config.seed = options->has_seed ? options->seed : config.seed;
  config.no_repeat |= options->no_repeat;
  world = norn_save_file_start (options->from, context->compilation->program, &config, error);
  drops = world != NULL ? norn_list_drops (world) : NULL;
  for (char **drop = drops; drop != NULL && *drop != NULL; drop++)
    norn_print_note ("%s.", *drop);
  return world;
}

NornExit
norn_save_as_asked (const NornContext *context)
{
  const char *path = context->options->save;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) save = NULL;

  if (path == NULL)
    return NORN_EXIT_SUCCESS;
  fflush (stdout);
  if (norn_plan_quests (context->world) == NORN_EXIT_SUCCESS
      && norn_conclude (context->world, norn_settle_rules (context->world)) == NORN_EXIT_SUCCESS
      && (save = norn_save_make (context->world, &error)) != NULL
      && norn_save_file_write (save, path, context->path, context->compilation->sources, &error))
    return NORN_EXIT_SUCCESS;
  norn_print_note (_ ("Nothing was saved. %s"), error != NULL ? error->message : "");
  return NORN_EXIT_CONTENT;
}
