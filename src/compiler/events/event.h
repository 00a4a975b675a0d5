/* One event of a ruleset, with its cast and its outcomes. */
#pragma once

#include "compiler/events/clause.h"

typedef struct
{
  NornBuild *build;
  GHashTable *events_by_name; /* symbol to event, each plus one */
  NornGivenCast cast;         /* of the event or outcome in hand, as far as it has been read */
} NornEventReader;

/* `event` comes with what its file says for all events. */
void norn_read_event (NornEventReader *reader, const NornJson *object, NornEvent event);
/* A weight or a stability. `value` may be NULL. */
double norn_read_weight (NornBuild *build, const NornJson *value, double otherwise);
