#include "cli/options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/export/formats.h"
#include "analysis/forecast/forecast.h"

#define MAX_EFFORT 1000

static void
clear_order (gpointer data)
{
  g_free (((NornOrder *) data)->event);
}

static gboolean
parse_number (const char *option, const char *value, guint min, guint64 max, guint64 *out_number,
              GError **error)
{
  g_autofree char *text = norn_argument_text (value);
  g_autofree char *limit = g_strdup_printf ("%" G_GUINT64_FORMAT, max);

  if (g_ascii_string_to_unsigned (text, 10, min, max, out_number, NULL))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a whole number from %u to %s, not “%s”"), option, min, limit, text);
  return FALSE;
}

static gboolean
on_seed (const char *option, const char *value, gpointer data, GError **error)
{
  NornOptions *options = data;

  options->has_seed = TRUE;
  return parse_number (option, value, 0, NORN_MAX_SEED, &options->seed, error);
}

static gboolean
on_steps (const char *option, const char *value, gpointer data, GError **error)
{
  NornOptions *options = data;
  guint64 steps = 0;
  gboolean ok = parse_number (option, value, 0, NORN_MAX_STEPS, &steps, error);
  NornOrder order = { .steps = steps };

  g_array_append_val (options->orders, order);
  return ok;
}

static gboolean
on_until (const char *option, const char *value, gpointer data, GError **error)
{
  NornOptions *options = data;
  g_autofree char *text = norn_argument_text (value);
  char *end;
  NornOrder order = { NORN_MAX_STEPS, .has_time = TRUE, .time = g_ascii_strtod (text, &end) };

  g_array_append_val (options->orders, order);
  if (end > text && *end == '\0' && isfinite (order.time))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s takes a number, not “%s”"),
               option, text);
  return FALSE;
}

static gboolean
on_effort (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_number (option, value, 1, MAX_EFFORT, &((NornOptions *) data)->effort, error);
}

static gboolean
on_do (const char *option, const char *value, gpointer data, GError **error)
{
  NornOptions *options = data;
  NornOrder order = { .event = norn_argument_text (value) };

  g_array_append_val (options->orders, order);
  return TRUE;
}

static gboolean
on_init (const char *option, const char *value, gpointer data, GError **error)
{
  NornOptions *options = data;

  g_free (options->init);
  options->init = norn_argument_text (value);
  return TRUE;
}

static gboolean
on_lang (const char *option, const char *value, gpointer data, GError **error)
{
  NornOptions *options = data;

  g_free (options->language);
  options->language = norn_argument_text (value);
  return TRUE;
}

static gboolean
parse_count (const char *option, const char *value, guint32 max, guint32 *out_count, GError **error)
{
  guint64 count = 0;
  gboolean ok = parse_number (option, value, 1, max, &count, error);

  *out_count = count;
  return ok;
}

static gboolean
on_runs (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_count (option, value, NORN_MAX_RUNS, &((NornOptions *) data)->forecast.runs, error);
}

static gboolean
on_threads (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_count (option, value, NORN_MAX_THREADS, &((NornOptions *) data)->forecast.threads,
                      error);
}

static gboolean
on_max_states (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_count (option, value, NORN_MAX_STATES, &((NornOptions *) data)->forecast.max_states,
                      error);
}

static void
add_forecast_entries (GOptionGroup *group, NornForecastOptions *options)
{
  const GOptionEntry entries[] = {
    { "runs", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_runs,
      N_ ("For forecast: play N histories, not 10000 (or 1000, with rules or quests)"), N_ ("N") },
    { "threads", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_threads,
      N_ ("For forecast: use N threads, not one for each processor"), N_ ("N") },
    { "exact", 0, 0, G_OPTION_ARG_NONE, &options->exact,
      N_ ("For forecast: work out exact probabilities"), NULL },
    { "max-states", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_max_states,
      N_ ("For forecast: give up being exact after N states"), N_ ("N") },
    { "player", 0, 0, G_OPTION_ARG_FILENAME, &options->player,
      N_ ("For forecast: how the player moves: idle, random or plans"), N_ ("KIND") },
    { "follow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->clauses,
      N_ ("For forecast: follow a clause or its number over time; may be repeated"),
      N_ ("CLAUSE") },
    { "impacts", 0, 0, G_OPTION_ARG_NONE, &options->impacts,
      N_ ("For forecast: show how events change each other’s odds"), NULL },
    { "coverage", 0, 0, G_OPTION_ARG_NONE, &options->coverage,
      N_ ("For forecast: list the events, outcomes, rules and texts that never occurred"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_FILENAME, &options->csv,
      N_ ("For forecast: print one table: events, endings, quests, trends, impacts or unused"),
      N_ ("TABLE") },
    { "svg", 0, 0, G_OPTION_ARG_FILENAME, &options->svg,
      N_ ("For forecast: print the chart of a table: events, endings, quests, trends or impacts"),
      N_ ("TABLE") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
}

gboolean
norn_options_parse (NornOptions *options, char ***arguments, const char *summary, GError **error)
{
  g_autofree char *formats = norn_export_list_formats ();
  g_autofree char *format_help = g_strdup_printf (_ ("For export: the format: %s"), formats);
  /* As file names, values arrive as they were typed, whatever the locale claims. */
  const GOptionEntry entries[] = {
    { "seed", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_seed,
      N_ ("Start the random stream from N"), N_ ("N") },
    { "no-repeat", 0, 0, G_OPTION_ARG_NONE, &options->no_repeat,
      N_ ("Let each event occur at most once"), NULL },
    { "init", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_init,
      N_ ("Start the quests' world with this action, not with Init"), N_ ("ACTION") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &options->from,
      N_ ("Go on from a saved game, not from the start"), N_ ("SAVE") },
    { "steps", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_steps,
      N_ ("Take N turns, each a draw or a tick; may be repeated, and mixed with the next two"),
      N_ ("N") },
    { "until", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_until,
      N_ ("Take turns until the clock, or else the step, reaches TIME"), N_ ("TIME") },
    { "do", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_do,
      N_ ("Apply a play, an action or an event; or state, withdraw, roll or draw"), N_ ("STEP") },
    { "count", 0, 0, G_OPTION_ARG_NONE, &options->count,
      N_ ("For query: print only how many facts match"), NULL },
    { "narrate", 0, 0, G_OPTION_ARG_NONE, &options->narrate,
      N_ ("For run: tell the history as a story"), NULL },
    { "lang", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_lang,
      N_ ("Tell the story and name the moves as lang/CODE.json does"), N_ ("CODE") },
    { "effort", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_effort,
      N_ ("For audit and reach: allow N times the usual work"), N_ ("N") },
    { "save", 0, 0, G_OPTION_ARG_FILENAME, &options->save,
      N_ ("For run: save the game after the last step"), N_ ("FILE") },
    { "pin", 0, 0, G_OPTION_ARG_FILENAME, &options->pin,
      N_ ("For run: keep the history in histories/, as a test for “check”"), N_ ("NAME") },
    { "repin", 0, 0, G_OPTION_ARG_FILENAME, &options->repin,
      N_ ("For run: give a pinned history these steps, and keep what it expects"), N_ ("NAME") },
    { "expect", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->expected,
      N_ ("For run: pin a clause, a quest or “ending” as it is at the end, with --pin or --repin"),
      N_ ("WHAT") },
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &options->dry_run,
      N_ ("For rename: show the changes without making them"), NULL },
    { "kind", 0, 0, G_OPTION_ARG_FILENAME, &options->kind,
      N_ ("For rename: what OLD is, such as tag, label, event or local"), N_ ("KIND") },
    { "at", 0, 0, G_OPTION_ARG_FILENAME, &options->at,
      N_ ("For rename: a line on which OLD is mentioned"), N_ ("FILE:LINE") },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &options->format, format_help, N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
      N_ ("For export: the file or folder to write, or - to print it"), N_ ("OUT") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json, N_ ("Print the result as one JSON object"),
      NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &options->version, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->operands, NULL,
      N_ ("COMMAND PATH") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  options->orders = g_array_new (FALSE, FALSE, sizeof (NornOrder));
  g_array_set_clear_func (options->orders, clear_order);
  g_option_group_add_entries (group, entries);
  add_forecast_entries (group, &options->forecast);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context, summary);
  return g_option_context_parse_strv (context, arguments, error);
}

void
norn_options_clear (NornOptions *options)
{
  g_clear_pointer (&options->orders, g_array_unref);
  g_clear_pointer (&options->operands, g_strfreev);
  g_clear_pointer (&options->init, g_free);
  g_clear_pointer (&options->language, g_free);
  g_clear_pointer (&options->from, g_free);
  g_clear_pointer (&options->save, g_free);
  g_clear_pointer (&options->pin, g_free);
  g_clear_pointer (&options->repin, g_free);
  g_clear_pointer (&options->expected, g_strfreev);
  g_clear_pointer (&options->kind, g_free);
  g_clear_pointer (&options->at, g_free);
  g_clear_pointer (&options->format, g_free);
  g_clear_pointer (&options->output, g_free);
  g_clear_pointer (&options->forecast.player, g_free);
  g_clear_pointer (&options->forecast.csv, g_free);
  g_clear_pointer (&options->forecast.svg, g_free);
  g_clear_pointer (&options->forecast.clauses, g_strfreev);
}

char *
norn_argument_text (const char *argument)
{
  return g_filename_display_name (argument);
}
