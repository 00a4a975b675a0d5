/* bench-forecast PATH STEPS: how long the first figures take to reach the main loop, and how long a
 * cancellation then takes. */
#include "analysis/forecast/forecast.h"
#include "support/worlds.h"

typedef struct
{
  GCancellable *cancellable;
  gint64 start;
  gboolean is_over;
} Trial;

static void
report (Trial *self, const char *name)
{
  gint64 now = g_get_monotonic_time ();

  g_print ("%s %.1f\n", name, (double) (now - self->start) / 1000);
  self->start = now;
}

static void
on_figures (NornForecast *so_far, gpointer data)
{
  Trial *self = data;

  report (self, "first_ms");
  g_cancellable_cancel (self->cancellable);
}

static void
on_over (GObject *object, GAsyncResult *result, gpointer data)
{
  Trial *self = data;

  report (self, "cancel_ms");
  self->is_over = TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = argc == 3 ? test_load (argv[1]) : NULL;
  g_autoptr (NornWorld) world = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Trial self = { cancellable };

  if (compilation == NULL)
    return 2;
  world = test_world (compilation, 1);
  norn_world_catch_up (world, NORN_UNLIMITED);
  self.start = g_get_monotonic_time ();
  norn_forecast_run_async (&(NornForecastRequest){ compilation, world,
                                                   g_ascii_strtoull (argv[2], NULL, 10),
                                                   NORN_MAX_RUNS },
                           on_figures, cancellable, on_over, &self);
  while (!self.is_over)
    g_main_context_iteration (NULL, TRUE);
  return 0;
}
