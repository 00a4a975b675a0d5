/* Asks a world for the cast, rolls and outcomes of a pinned step, and says whether it got them. */
#pragma once

#include "compiler/histories/pin.h"
#include "runtime/history/dictation.h"

typedef struct
{
  NornDirector hooks;
  NornWorld *world;
  const NornPinStep *step;
  guint32 event, storyline; /* the step's own, once the caller has found them */

  const NornPinStep *current; /* what the occurrence in hand should be, or NULL */
  GArray *claims;         /* by `auto` event so far: its number among the step's, or NORN_NONE */
  GByteArray *is_claimed; /* by that number */
  guint first_unclaimed;
} NornPinDirector;

/* The world is directed until the director is cleared. */
void norn_pin_director_init (NornPinDirector *self, NornWorld *world, const NornPinStep *step);
void norn_pin_director_clear (NornPinDirector *self);

/* NULL if `taken` has all that is pinned; it may have more. Else what it lacks, as a sentence
 * without a full stop, and where that is written. */
char *norn_pin_step_compare (const NornPinStep *pinned, const NornPinStep *taken,
                             NornSpan *out_span);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornPinDirector, norn_pin_director_clear)
