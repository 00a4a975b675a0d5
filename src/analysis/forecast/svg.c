/* Charts as SVG: bars of figures, a panel for each trend, and the heat map of impacts. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "analysis/forecast/export.h"
#include "analysis/svg-text.h"

#define MARGIN 16
#define HEADING 56
#define LINE 22
#define PLOT_WIDTH 480
#define PLOT_HEIGHT 160
#define AXIS_WIDTH 72
#define FIGURES_WIDTH 120
#define CELL 32
#define MAX_LABEL 60

#define BLUE "#1c71d8"
#define ORANGE "#e66100"
#define GREY "#77767b"

typedef struct
{
  GString *body;
  double width, height; /* the latter is how far it has been filled */
} Chart;

/* A trend's panel. */
typedef struct
{
  double top, least, most;
  guint32 steps;
  gboolean has_numbers;
} Scale;

typedef enum
{
  TRACE_MIDDLE,
  TRACE_OUTER_LOW,
  TRACE_OUTER_HIGH,
  TRACE_INNER_LOW,
  TRACE_INNER_HIGH,
} Trace;

#define draw(self, ...) norn_svg_write ((self)->body, __VA_ARGS__)

static char *
label_figure (const NornFigure *figure)
{
  g_autofree char *label = norn_figure_label (figure);

  return norn_svg_make_label (label, MAX_LABEL);
}

static void
draw_bar (Chart *self, double left, const NornFigure *figure, const NornFigure *then)
{
  NornEstimate share = figure->probability;
  g_autofree char *label = label_figure (figure), *percentage = norn_write_share (share.value);
  double y = self->height;

  norn_svg_write_text (self->body, "end", left - 8, y + 14, label);
  draw (self, "<rect class=\"track\" x=\"#\" y=\"#\" width=\"#\" height=\"12\"/>\n", left, y + 4,
        PLOT_WIDTH);
  draw (self, "<rect class=\"up\" x=\"#\" y=\"#\" width=\"#\" height=\"12\"/>\n", left, y + 4,
        share.value * PLOT_WIDTH);
  if (share.high > share.low)
    draw (self, "<path class=\"whisker\" d=\"M# # v6 m0 -3 H# m0 -3 v6\"/>\n",
          left + share.low * PLOT_WIDTH, y + 7, left + share.high * PLOT_WIDTH);
  norn_svg_write_text (self->body, "plain", left + PLOT_WIDTH + 8, y + 14, percentage);
  if (then != NULL)
    {
      g_autofree char *old = norn_write_share (then->probability.value);

      draw (self, "<rect class=\"dim\" x=\"#\" y=\"#\" width=\"#\" height=\"3\"/>\n", left, y + 17,
            then->probability.value * PLOT_WIDTH);
      norn_svg_write_text (self->body, "dim", left + PLOT_WIDTH + 8 + FIGURES_WIDTH / 2.0, y + 14,
                           old);
    }
  self->height += LINE;
}

static void
draw_bars (Chart *self, const NornForecast *forecast, const NornForecast *earlier,
           NornForecastSheet sheet)
{
  double left = 0;

  for (guint i = 0; i < forecast->figures->len; i++)
    {
      g_autofree char *label = label_figure (norn_forecast_figure (forecast, i));

      if (norn_figure_sheet (norn_forecast_figure (forecast, i)) == sheet)
        left = fmax (left, MARGIN + norn_svg_measure (label) + 8);
    }
  for (guint i = 0; i < forecast->figures->len; i++)
    {
      const NornFigure *now = norn_forecast_figure (forecast, i);

      if (norn_figure_sheet (now) == sheet)
        draw_bar (self, left, now, norn_forecast_find_namesake (earlier, now));
    }
  self->width = fmax (self->width, left + PLOT_WIDTH + FIGURES_WIDTH);
}

static double
read_trace (const Scale *scale, const NornTrendPoint *at, Trace trace)
{
  const double numbers[] = { at->median, at->p5, at->p95, at->p25, at->p75 };
  const double odds[] = { at->holds.value, at->holds.low, at->holds.high, NAN, NAN };

  return (scale->has_numbers ? numbers : odds)[trace];
}

/* Whether there is such a point. */
static gboolean
draw_point (Chart *self, const Scale *scale, const NornTrendPoint *at, Trace trace, gboolean joins)
{
  double height = (read_trace (scale, at, trace) - scale->least) / (scale->most - scale->least);

  if (isnan (height) || at->step > scale->steps)
    return FALSE;
  draw (self, joins ? "L# # " : "M# # h0 ",
        AXIS_WIDTH + (double) PLOT_WIDTH * at->step / MAX (scale->steps, 1),
        scale->top + PLOT_HEIGHT * (1 - height));
  return TRUE;
}

static void
draw_line (Chart *self, const char *class, const Scale *scale, const NornTrend *trend)
{
  gboolean joins = FALSE;

  g_string_append_printf (self->body, "<path class=\"%s\" d=\"", class);
  for (guint i = 0; i < trend->point_count; i++)
    joins = draw_point (self, scale, &trend->points[i], TRACE_MIDDLE, joins);
  g_string_append (self->body, "\"/>\n");
}

/* From a trace to the next, in a piece for each stretch that has them. */
static void
draw_band (Chart *self, const Scale *scale, const NornTrend *trend, Trace low)
{
  g_string_append (self->body, "<path class=\"band\" d=\"");
  for (guint first = 0, end = 0; first < trend->point_count; first = ++end)
    {
      while (end < trend->point_count
             && draw_point (self, scale, &trend->points[end], low, end > first))
        end++;
      for (guint i = end; i-- > first;)
        draw_point (self, scale, &trend->points[i], low + 1, TRUE);
    }
  g_string_append (self->body, "\"/>\n");
}

static void
fit_scale (Scale *scale, const NornTrend *trend)
{
  for (guint i = 0; trend != NULL && i < trend->point_count; i++)
    {
      scale->least = fmin (scale->least, trend->points[i].p5);
      scale->most = fmax (scale->most, trend->points[i].p95);
    }
}

static void
draw_axes (Chart *self, const Scale *scale)
{
  g_autofree char *last = g_strdup_printf (_ ("Step %u"), scale->steps);

  draw (self, "<rect class=\"track\" x=\"#\" y=\"#\" width=\"#\" height=\"#\"/>\n", AXIS_WIDTH,
        scale->top, PLOT_WIDTH, PLOT_HEIGHT);
  for (int half = 0; half <= 2; half++)
    {
      double value = scale->least + (scale->most - scale->least) * half / 2;
      g_autofree char *label =
          scale->has_numbers ? g_strdup_printf ("%g", value) : norn_write_share (value);

      norn_svg_write_text (self->body, "end", AXIS_WIDTH - 8,
                           scale->top + PLOT_HEIGHT * (1 - half / 2.0) + 4, label);
    }
  norn_svg_write_text (self->body, "plain", AXIS_WIDTH, scale->top + PLOT_HEIGHT + 16, "0");
  norn_svg_write_text (self->body, "end", AXIS_WIDTH + PLOT_WIDTH, scale->top + PLOT_HEIGHT + 16,
                       last);
}

static void
draw_panel (Chart *self, const NornTrend *trend, const NornTrend *then, gboolean has_numbers)
{
  Scale scale = { self->height + LINE + 4, 0, 1, trend->points[trend->point_count - 1].step,
                  has_numbers };
  g_autofree char *label = norn_svg_make_label (trend->clause, MAX_LABEL);

  if (has_numbers)
    {
      scale.least = scale.most = NAN;
      fit_scale (&scale, trend);
      fit_scale (&scale, then);
      scale.most += scale.most == scale.least;
    }
  norn_svg_write_text (self->body, "title", AXIS_WIDTH, self->height + 14, label);
  draw_axes (self, &scale);
  draw_band (self, &scale, trend, TRACE_OUTER_LOW);
  draw_band (self, &scale, trend, TRACE_INNER_LOW);
  if (then != NULL)
    draw_line (self, "line then", &scale, then);
  draw_line (self, "line", &scale, trend);
  self->height = scale.top + PLOT_HEIGHT + 2 * LINE;
  self->width = fmax (self->width, AXIS_WIDTH + PLOT_WIDTH);
}

/* The odds of a number that is always there would tell nothing. */
static void
draw_trend (Chart *self, const NornTrend *trend, const NornTrend *then)
{
  gboolean has_odds = !trend->has_numbers;

  for (guint i = 0; i < trend->point_count; i++)
    has_odds |= trend->points[i].holds.value < 1 - 1e-9;
  if (has_odds)
    draw_panel (self, trend, then, FALSE);
  if (trend->has_numbers)
    draw_panel (self, trend, then, TRUE);
}

/* A change that chance may explain, or that rounds to 0, has no number. */
static void
draw_cell (Chart *self, double x, const NornImpact *impact)
{
  double change = impact->after - impact->otherwise;
  g_autofree char *points = g_strdup_printf ("%+.0f", 100 * change);

  if (isnan (change))
    return;
  draw (self, "<rect class=\"track\" x=\"#\" y=\"#\" width=\"#\" height=\"#\"/>\n", x, self->height,
        CELL - 1, CELL - 1);
  if (fabs (change) <= fmax (impact->margin, 0.005))
    return;
  g_string_append_printf (self->body, "<rect class=\"%s\"", change > 0 ? "up" : "down");
  draw (self, " x=\"#\" y=\"#\" width=\"#\" height=\"#\" opacity=\"#\"/>\n", x, self->height,
        CELL - 1, CELL - 1, 0.1 + 0.6 * fabs (change));
  norn_svg_write_text (self->body, "middle", x + CELL / 2.0, self->height + CELL / 2.0 + 4, points);
}

static void
draw_impacts (Chart *self, const NornForecast *forecast)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  double room = 0;

  for (guint i = 0; i < forecast->impact_events->len; i++)
    {
      g_ptr_array_add (labels, norn_svg_make_label (forecast->impact_events->pdata[i], MAX_LABEL));
      room = fmax (room, norn_svg_measure (labels->pdata[i]) + 8);
    }
  self->height += room;
  for (guint effect = 0; effect < labels->len; effect++)
    {
      draw (self, "<text transform=\"translate(# #) rotate(-90)\"",
            MARGIN + room + (effect + 0.5) * CELL + 4, self->height - 8);
      norn_svg_close_with_text (self->body, labels->pdata[effect], "text");
    }
  for (guint cause = 0; cause < labels->len; cause++, self->height += CELL)
    {
      norn_svg_write_text (self->body, "end", MARGIN + room - 8, self->height + CELL / 2.0 + 4,
                           labels->pdata[cause]);
      for (guint effect = 0; effect < labels->len; effect++)
        draw_cell (self, MARGIN + room + effect * CELL,
                   norn_forecast_impact (forecast, cause, effect));
    }
  self->width = fmax (self->width, MARGIN + room + labels->len * CELL);
}

static void
draw_heading (Chart *self, const NornForecast *forecast, gboolean compares, NornForecastSheet sheet)
{
  static const char *const titles[] = {
    N_ ("The chance of each event, at least once"),
    N_ ("How the histories end"),
    N_ ("How the quests turn out"),
    N_ ("Odds, or the median and the middle 50% and 90%, over time"),
    N_ ("How much likelier a column’s event is after a row’s, in percentage points"),
  };
  g_autofree char *basis = sheet == NORN_SHEET_IMPACTS
                               ? norn_describe_sample (forecast->impact_runs, forecast->steps)
                               : norn_forecast_describe (forecast);
  g_autofree char *note =
      g_strjoin (" · ", basis, compares ? _ ("The earlier figures are grey") : NULL, NULL);

  norn_svg_write_text (self->body, "title", MARGIN, MARGIN + 8, _ (titles[sheet]));
  norn_svg_write_text (self->body, "dim", MARGIN, MARGIN + 26, note);
  self->width = MARGIN + fmax (norn_svg_measure (_ (titles[sheet])) * 1.1, norn_svg_measure (note));
  self->height = HEADING;
}

static char *
wrap (const Chart *chart)
{
  int width = (int) ceil (chart->width) + MARGIN, height = (int) ceil (chart->height) + MARGIN;

  return g_strdup_printf (
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
      "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\">\n"
      "<style>.title{font-weight:bold} .end{text-anchor:end} .middle{text-anchor:middle}\n"
      ".track{fill:#f0efee} .up{fill:" BLUE "} .down{fill:" ORANGE "} .dim{fill:" GREY "}\n"
      ".whisker{fill:none;stroke:black} .band{fill:" BLUE ";opacity:0.2}\n"
      ".line{fill:none;stroke:" BLUE ";stroke-width:2;stroke-linecap:round}\n"
      ".then{stroke:" GREY ";stroke-dasharray:4 4}</style>\n"
      "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s</svg>\n",
      width, height, width, height, chart->body->str);
}

char *
norn_forecast_write_svg (const NornForecast *forecast, const NornForecast *earlier,
                         NornForecastSheet sheet)
{
  g_autoptr (GString) body = g_string_new (NULL);
  Chart chart = { body };

  if (sheet == NORN_SHEET_UNUSED)
    return NULL;
  draw_heading (&chart, forecast, earlier != NULL && sheet != NORN_SHEET_IMPACTS, sheet);
  if (sheet == NORN_SHEET_IMPACTS)
    draw_impacts (&chart, forecast);
  else if (sheet != NORN_SHEET_TRENDS)
    draw_bars (&chart, forecast, earlier, sheet);
  for (guint i = 0; sheet == NORN_SHEET_TRENDS && i < forecast->trends->len; i++)
    {
      const NornTrend *trend = &g_array_index (forecast->trends, NornTrend, i);

      draw_trend (&chart, trend,
                  earlier != NULL ? norn_forecast_find_trend (earlier, trend->clause) : NULL);
    }
  return wrap (&chart);
}
