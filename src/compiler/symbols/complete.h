/* What could be typed at a place in a source. */
#pragma once

#include "compiler/source.h"

typedef struct
{
  char *name;       /* to show */
  char *shape;      /* to show after it */
  const char *kind; /* in the user's language */
  char *text;       /* to write */
  guint back;       /* how many bytes of that come after the cursor */
  guint rank;
  char *words; /* of its name, to match */
} NornOffer;

NornOffer norn_offer_copy (const NornOffer *offer);
void norn_offer_clear (NornOffer *offer);

typedef struct
{
  guint start; /* the byte from which an offer replaces the text, up to the cursor */
  guint extra; /* how many characters it replaces after the cursor too */
  GArray *offers;
} NornCompletion;

/* It makes an index of its own, so a window calls it on a worker. */
NornCompletion *norn_completion_new (GPtrArray *sources, guint file, guint byte);
void norn_completion_free (NornCompletion *completion);

/* Of NornOffer, the best first: up to `limit` that begin with what was typed, or have a word that
 * does. Case and the signs between words do not matter. */
GPtrArray *norn_completion_match (const NornCompletion *completion, const char *typed, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornCompletion, norn_completion_free)
