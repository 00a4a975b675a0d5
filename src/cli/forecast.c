#include <glib/gi18n.h>
#include <unistd.h>

#include "analysis/forecast/export.h"
#include "cli/command.h"
#include "cli/forecast-report.h"
#include "cli/output.h"
#include "cli/progress.h"

#define DEFAULT_STEPS 20

static gboolean
find_key (const char *option, const char *value, const char *const *keys, guint *out_index)
{
  g_autofree char *known = g_strjoinv (", ", (char **) keys);
  g_autofree char *text = value != NULL ? norn_argument_text (value) : NULL;

  for (*out_index = 0; keys[*out_index] != NULL; ++*out_index)
    if (value == NULL || g_str_equal (value, keys[*out_index]))
      return TRUE;
  norn_print_note (_ ("%s takes one of %s; not “%s”"), option, known, text);
  return FALSE;
}

static gboolean
read_options (const NornOptions *options, guint *out_player, guint *out_sheet)
{
  const NornForecastOptions *own = &options->forecast;
  const char *const players[] = { "idle", "random", "plans", NULL };
  const char *sheets[NORN_N_SHEETS + 1] = { NULL };

  if (options->json + (own->csv != NULL) + (own->svg != NULL) > 1)
    {
      norn_print_note (_ ("Choose one of --json, --csv and --svg."));
      return FALSE;
    }
  for (guint i = 0; i < (own->svg != NULL ? NORN_SHEET_UNUSED : NORN_N_SHEETS); i++)
    sheets[i] = norn_forecast_sheet_key (i);
  return find_key ("--player", own->player, players, out_player)
         && find_key (own->svg != NULL ? "--svg" : "--csv", own->svg != NULL ? own->svg : own->csv,
                      sheets, out_sheet);
}

/* Takes all the orders but the last --steps, which gives the length. */
static NornExit
go_to_start (const NornContext *context, NornForecastRequest *request)
{
  g_autoptr (GArray) orders = g_array_copy (context->options->orders);
  NornOptions options = *context->options;
  NornContext start = *context;

  g_array_set_clear_func (orders, NULL);
  for (guint i = orders->len; i-- > 0;)
    if (g_array_index (orders, NornOrder, i).event == NULL
        && !g_array_index (orders, NornOrder, i).has_time)
      {
        request->steps = g_array_index (orders, NornOrder, i).steps;
        g_array_remove_index (orders, i);
        break;
      }
  request->reseeds = orders->len == 0;
  options.orders = orders;
  start.options = &options;
  return orders->len > 0 ? norn_take_steps (&start, 0) : NORN_EXIT_SUCCESS;
}

/* NULL after an error. */
static GStrv
read_clauses (const NornContext *context, GError **error)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (char **at = context->options->forecast.clauses; at != NULL && *at != NULL; at++)
    {
      g_autofree char *text = norn_argument_text (*at);
      g_autoptr (NornRequest) clause = norn_read_clause (context, text, error);

      if (clause == NULL)
        return NULL;
      g_strv_builder_add (texts, text);
    }
  return g_strv_builder_end (texts);
}

static void
show_progress (NornForecast *so_far, gpointer progress)
{
  if (!norn_progress_is_due (progress))
    return;
  if (so_far->states > 0)
    fprintf (stderr, _ ("States found: %u"), so_far->states);
  else
    fprintf (stderr, _ ("History %u of %u"), so_far->runs, so_far->wanted_runs);
}

static void
print_forecast (const NornOptions *options, const NornForecast *forecast, NornForecastSheet sheet)
{
  g_autofree char *document = NULL;

  if (options->forecast.csv != NULL)
    document = norn_forecast_write_csv (forecast, NULL, sheet);
  else if (options->forecast.svg != NULL)
    document = norn_forecast_write_svg (forecast, NULL, sheet);
  if (document != NULL)
    fputs (document, stdout);
  else
    (options->json ? norn_print_forecast_as_json : norn_print_forecast) (forecast,
                                                                         options->forecast.impacts);
}

static NornExit
report_troubles (const NornContext *context, const NornForecast *forecast)
{
  NornSpan place = forecast->fault_source;

  if (forecast->why_inexact != NULL)
    norn_print_note (_ ("This forecast is sampled, since it cannot be exact. %s"),
                     forecast->why_inexact);
  if (norn_seed_is_fresh (context) && !forecast->is_exact)
    norn_print_note (_ ("To see this forecast again, add --seed %u"), (guint) forecast->seed);
  if (forecast->fault == NULL)
    return NORN_EXIT_SUCCESS;
  norn_print_note (_ ("Some histories stop at a fault:"));
  if (place.line > 0)
    norn_print_line (stderr, "%s:%u: %s",
                     norn_source_name (norn_compilation_source (forecast->compilation, place.file)),
                     place.line, forecast->fault);
  else
    norn_print_text (stderr, "", forecast->fault);
  return NORN_EXIT_CONTENT;
}

NornExit
norn_command_forecast (NornContext *context)
{
  const NornForecastOptions *own = &context->options->forecast;
  NornForecastRequest request = { context->compilation,
                                  context->world,
                                  DEFAULT_STEPS,
                                  own->runs > 0
                                      ? own->runs
                                      : norn_forecast_usual_runs (context->compilation->program),
                                  norn_world_config (context->world).seed,
                                  own->threads,
                                  .is_exact = own->exact,
                                  .max_states = own->max_states };
  g_autoptr (NornForecast) forecast = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) clauses = NULL;
  NornProgress progress;
  NornExit result;
  guint player, sheet;

  if (!read_options (context->options, &player, &sheet))
    return NORN_EXIT_USAGE;
  if ((result = go_to_start (context, &request)) != NORN_EXIT_SUCCESS)
    return result;
  if ((clauses = read_clauses (context, &error)) == NULL)
    return norn_fail (error);
  request.player = player;
  request.clauses = (const char *const *) clauses;
  request.covers_words = own->coverage || sheet == NORN_SHEET_UNUSED;
  progress = norn_progress_begin ();
  forecast = norn_forecast_run (&request, isatty (STDERR_FILENO) ? show_progress : NULL, &progress,
                                NULL, &error);
  norn_progress_end (&progress);
  if (forecast == NULL)
    return norn_fail (error);
  print_forecast (context->options, forecast, sheet);
  return report_troubles (context, forecast);
}
