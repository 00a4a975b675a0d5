/* Reads from a world the matters that have just occurred, and the followed clauses. */
#pragma once

#include "analysis/forecast/clause-value.h"
#include "analysis/forecast/coverage.h"
#include "analysis/forecast/pilot.h"
#include "analysis/forecast/study.h"

typedef struct
{
  NornStudy *study;
  NornPilot pilot;        /* its world is the observer's own */
  NornCoverage *coverage; /* NULL unless the request covers words */
  GArray *matters;        /* all that the calls below have found. The caller empties it */
  NornClauseValue values[NORN_MAX_FOLLOWED];
  GError *error; /* a clause has a fault */
} NornObserver;

/* Its world has yet to catch up. */
void norn_observer_init (NornObserver *self, NornStudy *study, GCancellable *cancellable);
void norn_observer_clear (NornObserver *self);
/* Takes a fresh copy of the start. */
void norn_observer_renew (NornObserver *self);

/* The occurrences and breaks of the step at which the world stands. Those of the start count only
 * if it is step 0. */
void norn_observer_read_step (NornObserver *self, gboolean is_start);
/* Sets `values`. False if it is cancelled, or sets `error`. */
gboolean norn_observer_read_clauses (NornObserver *self);
/* How the history closed, and how its quests then stood. */
void norn_observer_read_close (NornObserver *self, NornCourse course);
