/* Finds what a misspelt name was meant to be. */
#pragma once

#include <glib.h>

#define NORN_NEAREST_MAX_CHARACTERS 64

typedef struct
{
  gunichar name[NORN_NEAREST_MAX_CHARACTERS];
  guint length;
  gint *budget;
  const char *best; /* NULL while nothing offered is near enough */
  guint distance;
} NornNearest;

/* Each offer takes one from `budget`, which may be NULL. A shared budget keeps a file with
 * thousands of unknown names from taking quadratic time. */
void norn_nearest_init (NornNearest *nearest, const char *name, gint *budget);
/* Keeps the pointer. FALSE once the budget is spent. */
gboolean norn_nearest_offer (NornNearest *nearest, const char *candidate);
/* "Did you mean …?", or else a copy of `fallback`. */
char *norn_nearest_repair (const NornNearest *nearest, const char *fallback);
