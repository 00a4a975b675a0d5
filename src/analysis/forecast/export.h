/* A forecast's tables as CSV, and its charts as SVG. Each call gives UTF-8 text for g_free(), which
 * is the same in any locale but for its words. `earlier` may be NULL; else its figures stand beside
 * those of the same names. */
#pragma once

#include "analysis/forecast/forecast.h"

typedef enum
{
  NORN_SHEET_EVENTS,  /* with their outcomes and storylines */
  NORN_SHEET_ENDINGS, /* and the other stops */
  NORN_SHEET_QUESTS,  /* and what broke them */
  NORN_SHEET_TRENDS,
  NORN_SHEET_IMPACTS,
  NORN_SHEET_UNUSED,
  NORN_N_SHEETS
} NornForecastSheet;

/* "events", "endings", "quests", "trends", "impacts" or "unused". */
const char *norn_forecast_sheet_key (NornForecastSheet sheet);
/* NORN_SHEET_TRENDS for a clause's. */
NornForecastSheet norn_figure_sheet (const NornFigure *figure);
/* The figure of that kind and name, or NULL. `forecast` may be NULL. */
const NornFigure *norn_forecast_find_namesake (const NornForecast *forecast,
                                               const NornFigure *figure);

char *norn_forecast_write_csv (const NornForecast *forecast, const NornForecast *earlier,
                               NornForecastSheet sheet);
/* NORN_SHEET_UNUSED has no chart, and gives NULL. */
char *norn_forecast_write_svg (const NornForecast *forecast, const NornForecast *earlier,
                               NornForecastSheet sheet);

/* "12.5%", "0.03%" or "<0.01%", in the locale's digits: only 0 and 1 read as 0% and 100%. */
char *norn_write_share (double share);
/* "10000 histories of up to 20 steps"; and that, or that it is exact. */
char *norn_describe_sample (guint32 runs, guint32 steps);
char *norn_forecast_describe (const NornForecast *forecast);
