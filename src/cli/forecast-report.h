/* A forecast as `forecast` prints it. */
#pragma once

#include "analysis/forecast/forecast.h"

void norn_print_forecast (const NornForecast *forecast, gboolean with_impacts);
void norn_print_forecast_as_json (const NornForecast *forecast, gboolean with_impacts);

/* Whether `norn run --seed` plays an example. */
static inline gboolean
norn_example_has_seed (const NornForecast *forecast, NornExample example)
{
  return example.run != NORN_NONE && forecast->reseeds && forecast->player == NORN_PLAYER_IDLE;
}
