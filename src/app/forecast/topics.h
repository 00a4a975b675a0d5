/* Reads the parts of a forecast into outlooks, and says what they are figures of. */
#pragma once

#include "analysis/forecast/export.h"
#include "app/forecast/outlook.h"

typedef enum
{
  NORN_TOPIC_EVENTS,
  NORN_TOPIC_OUTCOMES,
  NORN_TOPIC_ENDINGS,
  NORN_TOPIC_QUESTS,
  NORN_TOPIC_ODDS, /* these three are of the followed clause */
  NORN_TOPIC_NUMBER,
  NORN_TOPIC_SPREAD,
  NORN_TOPIC_IMPACTS,
  NORN_TOPIC_UNUSED,
  NORN_N_TOPICS
} NornTopic;

const char *norn_topic_title (NornTopic topic);
/* The table or chart that exports it. */
NornForecastSheet norn_topic_sheet (NornTopic topic);
/* What to say when it has no rows. */
const char *norn_topic_placeholder (NornTopic topic);
/* `before` and `clause` may be NULL. Events and quests are numbered as the forecast's program has
 * them. */
NornOutlook *norn_topic_read (NornTopic topic, const NornForecast *forecast,
                              const NornForecast *before, const char *clause);
/* "1,000 histories of 20 steps from the start, with an idle player" */
char *norn_forecast_caption (const NornForecast *forecast);

static inline gboolean
norn_topic_needs_clause (NornTopic topic)
{
  return topic >= NORN_TOPIC_ODDS && topic <= NORN_TOPIC_SPREAD;
}
