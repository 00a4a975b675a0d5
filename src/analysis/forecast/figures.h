/* For the code that makes a forecast. */
#pragma once

#include "analysis/forecast/forecast.h"

/* It has no figures yet, and `impacts` is NULL. */
NornForecast *norn_forecast_new (const NornForecastRequest *request);
/* Once it has all its figures. */
void norn_forecast_index (NornForecast *self);
