/* Plays one of a forecast's histories in a copy of the playback's world, on a worker. */
#pragma once

#include "analysis/forecast/forecast.h"
#include "app/playback/playback.h"

/* `callback` gets `source`. */
void norn_example_play_async (gpointer source, NornPlayback *playback, NornForecast *forecast,
                              NornExample example, GCancellable *cancellable,
                              GAsyncReadyCallback callback);
/* That copy, borrowed from `result`. It is NULL with an error, or without one if the playback's
 * history has changed meanwhile: adopting it would then lose steps. */
NornHeldWorld *norn_example_play_finish (GAsyncResult *result, NornPlayback *playback,
                                         NornExample *out_example, GError **error);
