/* Which options go with which command, and with each other. */
#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"

static gboolean
is_listed (const char *commands, const char *command)
{
  g_auto (GStrv) names = g_strsplit (commands, ", ", -1);

  return g_strv_contains ((const char *const *) names, command);
}

static gboolean
check_command (const NornOptions *options, const char *command)
{
  const NornForecastOptions *forecast = &options->forecast;
  const struct
  {
    const char *commands, *name;
    gboolean is_given;
  } rows[] = {
    { "run", "--narrate", options->narrate },
    { "run", "--save", options->save != NULL },
    { "run", "--pin", options->pin != NULL },
    { "run", "--repin", options->repin != NULL },
    { "run", "--expect", options->expected != NULL },
    { "query", "--count", options->count },
    { "audit, reach", "--effort", options->effort > 0 },
    { "forecast", "--runs", forecast->runs > 0 },
    { "forecast", "--threads", forecast->threads > 0 },
    { "forecast", "--exact", forecast->exact },
    { "forecast", "--max-states", forecast->max_states > 0 },
    { "forecast", "--player", forecast->player != NULL },
    { "forecast", "--follow", forecast->clauses != NULL },
    { "forecast", "--impacts", forecast->impacts },
    { "forecast", "--coverage", forecast->coverage },
    { "forecast", "--csv", forecast->csv != NULL },
    { "forecast", "--svg", forecast->svg != NULL },
    { "rename", "--dry-run", options->dry_run },
    { "rename", "--kind", options->kind != NULL },
    { "rename", "--at", options->at != NULL },
    { "export", "--to", options->format != NULL },
    { "export", "--output", options->output != NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (rows[i].is_given && !is_listed (rows[i].commands, command))
      {
        norn_print_note (_ ("“%s” does not take %s, which is for: %s"), command, rows[i].name,
                         rows[i].commands);
        return FALSE;
      }
  return TRUE;
}

static const char *
find_conflict (const NornOptions *options)
{
  gboolean pins = options->pin != NULL || options->repin != NULL;

  if (options->pin != NULL && options->repin != NULL)
    return _ ("Give either --pin or --repin.");
  if (!pins && options->expected != NULL)
    return _ ("--expect goes with --pin or --repin.");
  if (options->from != NULL && options->init != NULL)
    return _ ("Give either --init or --from. A saved game has had its start.");
  if (options->from != NULL && pins)
    return _ ("A pinned history begins at the start, so it cannot go on from a saved game.");
  return NULL;
}

gboolean
norn_check_usage (const NornOptions *options)
{
  const char *command = options->operands[0], *conflict = find_conflict (options);

  if (!check_command (options, command))
    return FALSE;
  if (conflict != NULL)
    norn_print_note ("%s", conflict);
  return conflict == NULL
         && (!g_str_equal (command, "export") || norn_check_export_options (options));
}
