/* Facts as the runtime writes them, and the patterns that follow one through time. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* The comma or bracket after a field. */
const char *norn_find_end_of_field (const char *at);
GStrv norn_split_fields (const char *fact);

/* With `?` for its numbers. */
char *norn_pattern_of_fact (const char *fact);
char *norn_pattern_of_relation (const char *relation, guint fields);
/* `settlement(Tau, ?)`. NULL for a tag that only a hand edit has made. */
char *norn_pattern_of_tag (const NornWorld *world, guint32 storyline, const char *tag);
