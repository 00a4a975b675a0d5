/* What a clause has come to after one step, over many histories.
 *
 * Its numbers are kept as sorted bins. Each has one value until there are too many, and then light
 * neighbours are joined, so quantiles stay within about a hundredth of the histories.
 */
#pragma once

#include "analysis/forecast/observer.h"

typedef struct
{
  double holding; /* like the other weights, it counts histories or sums their probabilities */
  NornExample example, counterexample;
  double weight, mean, squares; /* of the numbers; the last sums their squared deviations */
  GArray *bins;                 /* or NULL */
} NornDigest;

void norn_digest_init (NornDigest *self);
void norn_digest_clear (NornDigest *self);
void norn_digest_add (NornDigest *self, NornClauseValue value, double weight, NornExample example);
/* Joins bins if there are many. */
void norn_digest_trim (NornDigest *self);
/* Takes the examples of a digest of the same clause and step. */
void norn_digest_borrow_examples (NornDigest *self, const NornDigest *sampled);
/* `runs` is 0 if it is exact. The caller frees the bars. */
NornTrendPoint norn_digest_read (const NornDigest *self, guint32 step, guint32 runs);
