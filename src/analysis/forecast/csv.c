/* CSV as RFC 4180 has it, after a byte-order mark, without which spreadsheets guess at the
 * encoding. Headings are not translated, so that scripts can rely on them. */
#include <math.h>

#include "analysis/forecast/export.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define EARLIER_ESTIMATE "earlier,earlier_low,earlier_high"

static void
begin_cell (GString *csv)
{
  if (csv->str[csv->len - 1] != '\n')
    g_string_append_c (csv, ',');
}

/* Whether a spreadsheet may take it for a formula, a number, a date or a truth value. Quotes do not
 * stop that, but an apostrophe does. */
static gboolean
may_be_misread (const char *text)
{
  return *text != '\0'
         && (!g_unichar_isalpha (g_utf8_get_char (text))
             || g_regex_match_simple ("^(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|"
                                      "dec)[a-z]*[-./ ]*[0-9][-0-9,./ ]*)\\s*$",
                                      text, G_REGEX_CASELESS, 0));
}

/* Where cells are split at semicolons or tabs, quotes in the middle of a line do not count. So a
 * formula must not follow one of those either. */
static void
add_text (GString *csv, const char *text)
{
  gboolean may_begin_cell = FALSE;

  begin_cell (csv);
  g_string_append (csv, may_be_misread (text) ? "\"'" : "\"");
  for (; *text != '\0'; text++)
    {
      if (may_begin_cell && strchr ("=+-@", *text) != NULL)
        g_string_append_c (csv, '\'');
      may_begin_cell =
          strchr (";\t\r\n", *text) != NULL || (may_begin_cell && strchr (" \"", *text) != NULL);
      if (*text == '"')
        g_string_append_c (csv, '"');
      g_string_append_c (csv, *text);
    }
  g_string_append_c (csv, '"');
}

static void
add_number (GString *csv, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  begin_cell (csv);
  if (!isnan (number))
    g_string_append (csv, g_ascii_formatd (text, sizeof text, "%.12g", number));
}

/* NULL leaves its cells empty. */
static void
add_estimate (GString *csv, const NornEstimate *estimate)
{
  add_number (csv, estimate != NULL ? estimate->value : NAN);
  add_number (csv, estimate != NULL ? estimate->low : NAN);
  add_number (csv, estimate != NULL ? estimate->high : NAN);
}

static void
end_row (GString *csv)
{
  g_string_append (csv, "\r\n");
}

static void
add_figure (GString *csv, const NornFigure *named, const NornForecast *forecast,
            const NornForecast *earlier)
{
  const NornFigure *now = norn_forecast_find_namesake (forecast, named);
  const NornFigure *then = norn_forecast_find_namesake (earlier, named);

  add_text (csv, norn_figure_kind_key (named->kind));
  add_text (csv, named->name);
  add_text (csv, named->detail);
  add_estimate (csv, now != NULL ? &now->probability : NULL);
  add_estimate (csv, now != NULL ? &now->count : NULL);
  add_estimate (csv, now != NULL ? &now->first_step : NULL);
  if (earlier != NULL)
    add_estimate (csv, then != NULL ? &then->probability : NULL);
  end_row (csv);
}

static void
add_figures (GString *csv, const NornForecast *forecast, const NornForecast *earlier,
             NornForecastSheet sheet)
{
  g_string_append (csv, "kind,name,detail,probability,probability_low,probability_high,"
                        "mean_count,mean_count_low,mean_count_high,"
                        "first_step,first_step_low,first_step_high");
  end_row (g_string_append (csv, earlier != NULL ? "," EARLIER_ESTIMATE : ""));
  for (guint i = 0; i < forecast->figures->len; i++)
    {
      const NornFigure *now = norn_forecast_figure (forecast, i);

      if (norn_figure_sheet (now) == sheet)
        add_figure (csv, now, forecast, earlier);
    }
  for (guint i = 0; earlier != NULL && i < earlier->figures->len; i++)
    {
      const NornFigure *then = norn_forecast_figure (earlier, i);

      if (norn_figure_sheet (then) == sheet && norn_forecast_find_namesake (forecast, then) == NULL)
        add_figure (csv, then, forecast, earlier);
    }
}

static const NornTrendPoint *
find_point (const NornTrend *trend, guint32 step)
{
  for (guint i = 0; trend != NULL && i < trend->point_count; i++)
    if (trend->points[i].step == step)
      return &trend->points[i];
  return NULL;
}

static void
add_trend (GString *csv, const NornTrend *trend, const NornForecast *earlier)
{
  const NornTrend *old = earlier != NULL ? norn_forecast_find_trend (earlier, trend->clause) : NULL;

  for (const NornTrendPoint *at = trend->points; at < trend->points + trend->point_count; at++)
    {
      const double spread[] = {
        at->least, at->p5, at->p25, at->median, at->p75, at->p95, at->most
      };
      const NornTrendPoint *then = find_point (old, at->step);

      add_text (csv, trend->clause);
      add_number (csv, at->step);
      add_estimate (csv, &at->holds);
      add_estimate (csv, &at->mean);
      for (guint i = 0; i < G_N_ELEMENTS (spread); i++)
        add_number (csv, spread[i]);
      if (earlier != NULL)
        {
          add_estimate (csv, then != NULL ? &then->holds : NULL);
          add_number (csv, then != NULL ? then->mean.value : NAN);
        }
      end_row (csv);
    }
}

static void
add_trends (GString *csv, const NornForecast *forecast, const NornForecast *earlier)
{
  g_string_append (csv, "clause,step,probability,probability_low,probability_high,"
                        "mean,mean_low,mean_high,least,p5,p25,median,p75,p95,most");
  end_row (g_string_append (csv, earlier != NULL ? "," EARLIER_ESTIMATE ",earlier_mean" : ""));
  for (guint i = 0; i < forecast->trends->len; i++)
    add_trend (csv, &g_array_index (forecast->trends, NornTrend, i), earlier);
}

static void
add_impacts (GString *csv, const NornForecast *forecast)
{
  const GPtrArray *events = forecast->impact_events;

  end_row (g_string_append (csv, "cause,effect,after,otherwise,change,margin"));
  for (guint cause = 0; cause < events->len; cause++)
    for (guint effect = 0; effect < events->len; effect++)
      {
        const NornImpact *impact = norn_forecast_impact (forecast, cause, effect);

        add_text (csv, events->pdata[cause]);
        add_text (csv, events->pdata[effect]);
        add_number (csv, impact->after);
        add_number (csv, impact->otherwise);
        add_number (csv, impact->after - impact->otherwise);
        add_number (csv, impact->margin);
        end_row (csv);
      }
}

static void
add_unused (GString *csv, const NornForecast *forecast)
{
  end_row (g_string_append (csv, "kind,name,file,line"));
  for (guint i = 0; i < forecast->unused->len; i++)
    {
      const NornUnused *unused = &g_array_index (forecast->unused, NornUnused, i);

      add_text (csv, norn_unused_kind_key (unused->kind));
      add_text (csv, unused->name);
      add_text (csv, norn_unused_file (forecast, unused));
      add_number (csv, unused->source.line);
      end_row (csv);
    }
}

char *
norn_forecast_write_csv (const NornForecast *forecast, const NornForecast *earlier,
                         NornForecastSheet sheet)
{
  GString *csv = g_string_new (BYTE_ORDER_MARK);

  if (sheet == NORN_SHEET_TRENDS)
    add_trends (csv, forecast, earlier);
  else if (sheet == NORN_SHEET_IMPACTS)
    add_impacts (csv, forecast);
  else if (sheet == NORN_SHEET_UNUSED)
    add_unused (csv, forecast);
  else
    add_figures (csv, forecast, earlier, sheet);
  return g_string_free (csv, FALSE);
}
