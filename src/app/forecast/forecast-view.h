/* The Forecast page: one topic of the forecast at a time. It is forecast only while it is on
 * show.
 *
 * Signal: "told" (const char *message), for the designer
 */
#pragma once

#include <adwaita.h>

#include "app/forecast/forecaster.h"
#include "app/forecast/topics.h"
#include "app/model/session.h"

#define NORN_TYPE_FORECAST_VIEW (norn_forecast_view_get_type ())
G_DECLARE_FINAL_TYPE (NornForecastView, norn_forecast_view, NORN, FORECAST_VIEW, GtkBox)

void norn_forecast_view_set_session (NornForecastView *self, NornSession *session);
NornForecaster *norn_forecast_view_get_forecaster (NornForecastView *self);
void norn_forecast_view_show_topic (NornForecastView *self, NornTopic topic);
