#include <math.h>

#include "cli/forecast-report.h"
#include "cli/output.h"

static void
begin_list (JsonBuilder *builder, const char *key)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
}

/* NAN is null. */
static void
add_number (JsonBuilder *builder, const char *key, double value)
{
  if (isnan (value))
    norn_add_string (builder, key, NULL);
  else
    norn_add_number (builder, key, value);
}

static void
add_estimate (JsonBuilder *builder, const char *key, NornEstimate estimate)
{
  g_autofree char *low = g_strconcat (key, "_low", NULL), *high = g_strconcat (key, "_high", NULL);

  add_number (builder, key, estimate.value);
  add_number (builder, low, estimate.low);
  add_number (builder, high, estimate.high);
}

static void
add_figures (JsonBuilder *builder, const NornForecast *forecast, NornFigureKind kind)
{
  /* That of the list, and that of a figure's detail. */
  static const char *const keys[NORN_N_FIGURE_KINDS][2] = {
    { "events" },
    { "outcomes", "outcome" },
    { "storylines", "storyline" },
    { "endings", "outcome" },
    { "stops" },
    { "quests", "status" },
    { "breaks", "by" },
    { "clauses" },
  };

  begin_list (builder, keys[kind][0]);
  for (guint i = 0; i < forecast->figures->len; i++)
    {
      const NornFigure *figure = norn_forecast_figure (forecast, i);

      if (figure->kind != kind)
        continue;
      norn_add_string (json_builder_begin_object (builder), "name", figure->name);
      if (keys[kind][1] != NULL)
        norn_add_string (builder, keys[kind][1], *figure->detail != '\0' ? figure->detail : NULL);
      add_estimate (builder, "probability", figure->probability);
      add_estimate (builder, "mean_count", figure->count);
      add_estimate (builder, "first_step", figure->first_step);
      if (norn_example_has_seed (forecast, figure->example))
        norn_add_int (builder, "example_seed",
                      (gint64) norn_forecast_example_seed (forecast, figure->example));
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_point (JsonBuilder *builder, const NornTrendPoint *point)
{
  norn_add_int (json_builder_begin_object (builder), "step", point->step);
  add_estimate (builder, "probability", point->holds);
  add_estimate (builder, "mean", point->mean);
  add_number (builder, "least", point->least);
  add_number (builder, "p5", point->p5);
  add_number (builder, "p25", point->p25);
  add_number (builder, "median", point->median);
  add_number (builder, "p75", point->p75);
  add_number (builder, "p95", point->p95);
  add_number (builder, "most", point->most);
  json_builder_end_object (builder);
}

static void
add_trends (JsonBuilder *builder, const NornForecast *forecast)
{
  begin_list (builder, "trends");
  for (guint i = 0; i < forecast->trends->len; i++)
    {
      const NornTrend *trend = &g_array_index (forecast->trends, NornTrend, i);

      norn_add_string (json_builder_begin_object (builder), "clause", trend->clause);
      begin_list (builder, "points");
      for (guint point = 0; point < trend->point_count; point++)
        add_point (builder, &trend->points[point]);
      json_builder_end_object (json_builder_end_array (builder));
    }
  json_builder_end_array (builder);
}

static void
add_unused (JsonBuilder *builder, const NornForecast *forecast)
{
  begin_list (builder, "unused");
  for (guint i = 0; i < forecast->unused->len; i++)
    {
      const NornUnused *unused = &g_array_index (forecast->unused, NornUnused, i);

      norn_add_string (json_builder_begin_object (builder), "kind",
                       norn_unused_kind_key (unused->kind));
      norn_add_string (builder, "name", unused->name);
      norn_add_string (builder, "file", norn_unused_file (forecast, unused));
      norn_add_int (builder, "line", unused->source.line);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_impacts (JsonBuilder *builder, const NornForecast *forecast)
{
  const GPtrArray *events = forecast->impact_events;

  norn_add_int (builder, "impact_runs", forecast->impact_runs);
  begin_list (builder, "impacts");
  for (guint i = 0; i < forecast->impacts->len; i++)
    {
      const NornImpact *impact = &g_array_index (forecast->impacts, NornImpact, i);

      norn_add_string (json_builder_begin_object (builder), "cause",
                       events->pdata[i / events->len]);
      norn_add_string (builder, "effect", events->pdata[i % events->len]);
      add_number (builder, "after", impact->after);
      add_number (builder, "otherwise", impact->otherwise);
      add_number (builder, "margin", impact->margin);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

void
norn_print_forecast_as_json (const NornForecast *forecast, gboolean with_impacts)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_int (builder, "seed", (gint64) forecast->seed);
  norn_add_int (builder, "runs", forecast->runs);
  norn_add_int (builder, "steps", forecast->steps);
  norn_add_int (builder, "steps_taken", (gint64) forecast->steps_taken);
  norn_add_boolean (builder, "exact", forecast->is_exact);
  norn_add_int (builder, "states", forecast->states);
  norn_add_string (builder, "why_inexact", forecast->why_inexact);
  norn_add_string (builder, "fault", forecast->fault);
  for (NornFigureKind kind = 0; kind < NORN_N_FIGURE_KINDS; kind++)
    add_figures (builder, forecast, kind);
  add_trends (builder, forecast);
  add_unused (builder, forecast);
  if (with_impacts)
    add_impacts (builder, forecast);
  norn_print_json (builder);
}
