/* Keeps a forecast up with the playback and the designer's settings, while it is wanted. The last
 * one from before an edit is kept for comparison, until it is forgotten or the settings change.
 *
 * Signals:
 *   "changed"  any of the getters may have another answer
 *   "refused" (const char *message)  a history could not be opened
 */
#pragma once

#include "analysis/forecast/forecast.h"
#include "app/playback/playback.h"

#define NORN_TYPE_FORECASTER (norn_forecaster_get_type ())
G_DECLARE_FINAL_TYPE (NornForecaster, norn_forecaster, NORN, FORECASTER, GObject)

typedef struct
{
  gboolean from_playhead, is_exact;
  guint32 steps, runs;
  NornPlayer player;
} NornForecastSettings;

/* Bits. */
typedef enum
{
  NORN_READER_PAGE = 1,
  NORN_READER_AUDIT = 2,
} NornForecastReader;

/* Dispose of it to stop its work. */
NornForecaster *norn_forecaster_new (NornPlayback *playback);

/* Until they are set, they are chosen to suit the program. */
NornForecastSettings norn_forecaster_get_settings (NornForecaster *self);
void norn_forecaster_set_settings (NornForecaster *self, NornForecastSettings settings);
/* What to find beside the usual: a clause to follow, or NULL; the unused rules and texts; and the
 * impacts of the events that match any of some searches with commas between them, or "". */
void norn_forecaster_follow (NornForecaster *self, const char *clause);
const char *norn_forecaster_get_clause (NornForecaster *self);
void norn_forecaster_cover_words (NornForecaster *self, gboolean covers);
void norn_forecaster_choose_impacts (NornForecaster *self, const char *searches);

void norn_forecaster_set_wanted (NornForecaster *self, NornForecastReader reader,
                                 gboolean is_wanted);
/* The figures so far stay. */
void norn_forecaster_stop (NornForecaster *self);
void norn_forecaster_run_again (NornForecaster *self);
gboolean norn_forecaster_is_busy (NornForecaster *self);

/* These three may be NULL. The first stays until the next has figures. */
NornForecast *norn_forecaster_get (NornForecaster *self);
NornForecast *norn_forecaster_get_before (NornForecaster *self);
const char *norn_forecaster_get_failure (NornForecaster *self);
/* Whether there is one, and it is of the present program, start and settings. */
gboolean norn_forecaster_is_current (NornForecaster *self);
void norn_forecaster_forget_before (NornForecaster *self);

/* Adds an example of the current forecast to the timeline, and takes the playhead there. While the
 * playhead is in that example, the forecast keeps its start. */
void norn_forecaster_open (NornForecaster *self, NornExample example);
