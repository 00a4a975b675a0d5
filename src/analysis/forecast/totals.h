/* All that has been counted so far, from which a forecast is made at any time. */
#pragma once

#include "analysis/forecast/digest.h"
#include "analysis/forecast/impacts.h"

/* Of one matter, over the histories that have it. If they are exact, each counts by its
 * probability, and the squares are not kept. */
typedef struct
{
  double histories, counts, count_squares, firsts, first_squares;
  guint32 greatest_count;
  NornExample example;
} NornSums;

typedef struct
{
  NornStudy *study;
  guint32 runs;
  guint64 steps_taken;
  gboolean is_exact;
  guint32 states;
  char *why_inexact;
  GArray *sums;           /* by matter; it may stop short */
  NornDigest *digests;    /* by moment, and then by clause */
  NornCoverage *coverage; /* or NULL */
  char *fault;
  NornSpan fault_source;

  /* The examples that are numbered on from the runs. For each step, an array has how many answers
   * it takes (chooser.h), and then those. */
  GPtrArray *scripts;

  GArray *extents;
  guint32 extent_runs, measured_runs;
  GArray *impact_events, *impacts; /* of the first `measured_runs`, or NULL */
} NornTotals;

NornTotals *norn_totals_new (NornStudy *study);
void norn_totals_free (NornTotals *self);
/* The same place in `sums` lasts until it is next called. */
NornSums *norn_totals_sums (NornTotals *self, guint32 matter);
NornForecast *norn_totals_publish (NornTotals *self, gboolean is_whole);

static inline guint
norn_study_count_digests (const NornStudy *study)
{
  return study->moments * study->clauses->len;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornTotals, norn_totals_free)
