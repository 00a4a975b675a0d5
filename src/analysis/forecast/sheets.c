/* What the tables and the charts have in common. */
#include <glib/gi18n-lib.h>

#include "analysis/forecast/export.h"

#define FINEST_SHARE 0.0001
/* What an exact sum of 1 may lack. */
#define ROUNDING 1e-12

const char *
norn_forecast_sheet_key (NornForecastSheet sheet)
{
  static const char *const keys[NORN_N_SHEETS] = { "events", "endings", "quests",
                                                   "trends", "impacts", "unused" };

  return keys[sheet];
}

NornForecastSheet
norn_figure_sheet (const NornFigure *figure)
{
  if (figure->kind <= NORN_FIGURE_STORYLINE)
    return NORN_SHEET_EVENTS;
  if (figure->kind <= NORN_FIGURE_STOP)
    return NORN_SHEET_ENDINGS;
  return figure->kind <= NORN_FIGURE_BREAK ? NORN_SHEET_QUESTS : NORN_SHEET_TRENDS;
}

const NornFigure *
norn_forecast_find_namesake (const NornForecast *forecast, const NornFigure *figure)
{
  return forecast != NULL
             ? norn_forecast_find (forecast, figure->kind, figure->name, figure->detail)
             : NULL;
}

static char *
write_percentage (const char *sign, int decimals, double percent)
{
  /* Translators: a percentage, with < or > before it where it is very near 0 or 100. */
  return g_strdup_printf (_ ("%s%.*f%%"), sign, decimals, percent);
}

char *
norn_write_share (double share)
{
  double percent = 100 * CLAMP (share, FINEST_SHARE, 1 - FINEST_SHARE);

  if (share <= 0 || share >= 1 - ROUNDING)
    return write_percentage ("", 0, share <= 0 ? 0 : 100);
  if (share < FINEST_SHARE || share > 1 - FINEST_SHARE)
    return write_percentage (share < FINEST_SHARE ? "<" : ">", 2, percent);
  return write_percentage ("", percent < 1 || percent > 99 ? 2 : 1, percent);
}

static char *
describe_length (guint32 steps)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "up to %u step", "up to %u steps", steps),
                          steps);
}

char *
norn_describe_sample (guint32 runs, guint32 steps)
{
  g_autofree char *length = describe_length (steps);

  /* Translators: the second is "up to 20 steps". */
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u history of %s", "%u histories of %s", runs), runs, length);
}

char *
norn_forecast_describe (const NornForecast *forecast)
{
  g_autofree char *length = describe_length (forecast->steps);

  if (!forecast->is_exact)
    return norn_describe_sample (forecast->runs, forecast->steps);
  /* Translators: %s is "up to 20 steps". */
  return g_strdup_printf (_ ("Exact, over all histories of %s"), length);
}
