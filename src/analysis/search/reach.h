/* "Take me there": a short history that reaches a target, however unlikely it is. */
#pragma once

#include "analysis/search/explorer.h"
#include "analysis/search/target.h"

#define NORN_REACH_BUDGET G_GINT64_CONSTANT (1000000000)

typedef enum
{
  NORN_WAY_FOUND,
  NORN_WAY_IMPOSSIBLE,
  NORN_WAY_UNKNOWN,
} NornWayVerdict;

typedef struct
{
  NornWayVerdict verdict;
  GArray *route;        /* if one is found; it is empty if the world is there already */
  gboolean is_shortest; /* as far as that is proved */
  guint states, gaps;   /* how many it met, and the NornGaps that leave it unknown */
} NornWay;

/* From where a world stands, which it leaves alone. An event has to occur after that, unless it
 * occurs at step 0. It fails only if it is cancelled, or if the rules have a fault there. */
NornWay *norn_find_way (const NornWorld *world, const NornTarget *target,
                        const NornSearchLimits *limits, GError **error);
void norn_way_free (NornWay *way);
/* The verdict, in a sentence or a few. */
char *norn_way_describe (const NornWay *way);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornWay, norn_way_free)
