/* Warnings of what falls between the languages. */
#pragma once

#include "compiler/links/census.h"

/* Of fields that do not match, patterns that nothing can meet, and changes to derived facts. */
void norn_warn_of_links (const NornCensus *census);
/* Of a name that is one slip away from a name of another language, and so does not link with it. */
void norn_warn_of_near_names (const NornCensus *census);
/* Patterns that leave out a storyline's binding. */
void norn_warn_of_bindings (const NornCensus *census);
