/* MainSequence rulesets. */
#pragma once

#include "compiler/build.h"

/* Whether a JSON file has one of a ruleset's keys, or may have once it is mended. */
gboolean norn_ruleset_recognize (const NornSource *source);
/* Adds the events and starting state of the sources, and reports what is wrong with them. */
void norn_ruleset_read_all (NornBuild *build);
