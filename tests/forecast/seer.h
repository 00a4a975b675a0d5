/* Short ways to forecast, and worlds worth forecasting. */
#pragma once

#include "analysis/forecast/export.h"
#include "support/project.h"
#include "support/worlds.h"

/* From the start with seed 1, unless the request has a world. It must succeed. */
NornForecast *test_forecast (NornCompilation *compilation, NornForecastRequest request);
/* There must be one. */
const NornFigure *test_figure (const NornForecast *forecast, NornFigureKind kind, const char *name,
                               const char *detail);
/* Plays it on a new branch, and checks that it shows the figure. */
void test_check_example (const NornForecast *forecast, const NornFigure *figure, NornWorld *world);
/* All its tables. */
char *test_forecast_text (const NornForecast *forecast);

/* It has storylines, a clock, casts, dice, outcomes, `auto` events, plays, texts and a quest. */
NornCompilation *test_valley (void);
