#include "app/forecast/example-job.h"

#include "app/forecast/same-game.h"
#include "app/model/worker.h"

typedef struct
{
  NornForecast *forecast;
  NornExample example;
  NornHeldWorld *copy;
  guint revision;
} Opening;

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  norn_forecast_unref (opening->forecast);
  norn_held_world_unref (opening->copy);
  g_free (opening);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;
  NornForecast forecast = *opening->forecast;
  GError *error = NULL;

  if (norn_is_same_game (forecast.compilation, opening->copy->compilation))
    forecast.compilation = opening->copy->compilation;
  if (norn_forecast_play (&forecast, opening->example, opening->copy->world, cancellable, &error))
    {
      norn_settle_until_cancelled (opening->copy->world, cancellable);
      g_task_return_boolean (task, TRUE);
    }
  else
    g_task_return_error (task, error);
}

void
norn_example_play_async (gpointer source, NornPlayback *playback, NornForecast *forecast,
                         NornExample example, GCancellable *cancellable,
                         GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, NULL);
  Opening *opening = g_new (Opening, 1);

  *opening = (Opening){ norn_forecast_ref (forecast), example,
                        norn_held_world_copy (norn_playback_get_held_world (playback)),
                        norn_playback_get_revision (playback) };
  g_task_set_task_data (task, opening, free_opening);
  norn_run_on_worker (task, open_in_thread);
}

NornHeldWorld *
norn_example_play_finish (GAsyncResult *result, NornPlayback *playback, NornExample *out_example,
                          GError **error)
{
  const Opening *opening = g_task_get_task_data (G_TASK (result));

  *out_example = opening->example;
  return g_task_propagate_boolean (G_TASK (result), error)
                 && opening->revision == norn_playback_get_revision (playback)
             ? opening->copy
             : NULL;
}
