/* Tells a world's states apart by all that its future depends on, but for its random streams.
 *
 * A fingerprint has 128 bits, so two of a million states are alike by accident once in 10^26
 * forecasts.
 */
#pragma once

#include "analysis/fact-sum.h"
#include "analysis/forecast/pilot.h"
#include "analysis/forecast/study.h"

typedef struct NornFingerprinter NornFingerprinter;

NornFingerprinter *norn_fingerprinter_new (const NornStudy *study, const NornPilot *pilot);
void norn_fingerprinter_free (NornFingerprinter *self);
/* From that of the facts before the step just taken, that of the facts after it. The start's is 0.
 */
NornFingerprint norn_fingerprinter_follow (NornFingerprinter *self, NornFingerprint facts);
/* From that of the facts, the whole state's. */
NornFingerprint norn_fingerprinter_finish (NornFingerprinter *self, NornFingerprint facts);
