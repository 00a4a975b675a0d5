/* What `audit` and `reach` share. */
#pragma once

#include "analysis/search/explorer.h"
#include "cli/options.h"
#include "cli/progress.h"

/* `budget` times the options' effort, shown on `progress`. */
NornSearchLimits norn_limit_search (const NornOptions *options, gint64 budget,
                                    NornProgress *progress);
