/* What sets an event off: `"trigger": "player"`, with `"params": ["good", "port"]`. */
#pragma once

#include "compiler/events/clause.h"

typedef struct
{
  guint count;
  NornValue names[NORN_MAX_PARAMETERS];
  NornSpan spans[NORN_MAX_PARAMETERS];
} NornParams;

/* Any JSON value here may be NULL. */
NornEventTrigger norn_read_trigger (NornBuild *build, const NornJson *trigger);
/* Warns of a key that bears on the odds, if the event is never drawn. */
void norn_warn_of_idle_odds (NornBuild *build, NornEventTrigger trigger, const NornJson *value);

/* False if some were lost to an error. */
gboolean norn_read_params (NornBuild *build, const NornJson *params, const NornJson *trigger,
                           const NornJson *rolls, NornParams *out_params);
/* Adds to a cast those that it lacks and that `when` cannot bind, and counts them. */
guint norn_cast_open_params (NornBuild *build, const NornParams *params, const NornJson *when,
                             NornGivenCast *cast);
/* Adds their places in the cast to the program. */
NornRange norn_place_params (NornBuild *build, const NornParams *params, const NornGivenCast *cast);
