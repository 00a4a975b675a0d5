/* Keeps the world at the playhead set beside an earlier time. */
#pragma once

#include "analysis/inventory.h"
#include "app/playback/playback.h"

typedef struct NornHindsight NornHindsight;

typedef enum
{
  NORN_THEN_BEFORE, /* so much time before the playhead's */
  NORN_THEN_STEP,
  NORN_THEN_TIME,
} NornThenKind;

typedef struct
{
  NornThenKind kind;
  double number;
  gboolean only_differences;
  const char *folded; /* from norn_search_fold() */
} NornHindsightWish;

typedef struct
{
  NornPlace then, now; /* the first is never after the second, or before the start */
  double then_time, now_time;
  guint32 storyline;
  GArray *pairs; /* of NornStockPair, with the pairings that were wished for; or NULL */
  char *problem; /* in place of those */
} NornComparison;

/* `changed` is called with `data` when there is something new. */
NornHindsight *norn_hindsight_new (NornPlayback *playback, GDestroyNotify changed, gpointer data);
void norn_hindsight_free (NornHindsight *self);

/* NULL puts it to rest. Call it again when another storyline is selected. */
void norn_hindsight_wish (NornHindsight *self, const NornHindsightWish *wish);
/* NULL at first. It lags behind the playhead and the wish while it is busy. */
const NornComparison *norn_hindsight_get (const NornHindsight *self);
gboolean norn_hindsight_is_busy (const NornHindsight *self);

/* "sky: rain", or the fields of a fact. */
char *norn_stock_write_row (const NornStockPair *pair, const NornGrid *grid, guint row);
/* The whole of a fact. */
char *norn_stock_write_fact (const NornStockPair *pair, const NornGrid *grid, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornHindsight, norn_hindsight_free)
