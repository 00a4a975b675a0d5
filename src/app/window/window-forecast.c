/* The Forecast page, and its marks in the graph and the editor. */
#include "app/window/window-private.h"

/* The first few histories lack nearly everything, so the marks wait until the forecast rests. One
 * that only the audit asked for leaves none. */
static void
mark_unused (NornWindow *self)
{
  NornForecaster *forecaster = norn_forecast_view_get_forecaster (self->forecast_view);
  NornForecast *forecast = norn_forecaster_get (forecaster);

  if (!norn_forecaster_is_current (forecaster))
    forecast = NULL;
  else if (norn_forecaster_is_busy (forecaster)
           || !gtk_widget_get_mapped (GTK_WIDGET (self->forecast_view)))
    return;
  if (forecast == self->coverage)
    return;
  g_clear_pointer (&self->coverage, norn_forecast_unref);
  self->coverage = forecast != NULL ? norn_forecast_ref (forecast) : NULL;
  norn_network_view_show_coverage (self->network, forecast);
  norn_window_show_results (self);
}

static void
on_told (NornWindow *self, const char *message)
{
  norn_window_tell (self, message);
}

void
norn_window_add_forecast (NornWindow *self)
{
  norn_forecast_view_set_session (self->forecast_view, self->session);
  g_signal_connect_object (norn_forecast_view_get_forecaster (self->forecast_view), "changed",
                           G_CALLBACK (mark_unused), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->forecast_view, "map", G_CALLBACK (mark_unused), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->forecast_view, "told", G_CALLBACK (on_told), self,
                           G_CONNECT_SWAPPED);
}
