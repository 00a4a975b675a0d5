/* The popover that sets a forecast's start, length, runs and player. */
#pragma once

#include <gtk/gtk.h>

#include "app/forecast/forecaster.h"

#define NORN_TYPE_FORECAST_MENU (norn_forecast_menu_get_type ())
G_DECLARE_FINAL_TYPE (NornForecastMenu, norn_forecast_menu, NORN, FORECAST_MENU, GtkPopover)

/* It borrows the forecaster. */
void norn_forecast_menu_set_forecaster (NornForecastMenu *self, NornForecaster *forecaster);
