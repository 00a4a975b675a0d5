/* The user's language, and the runtime's explanations in it. */
#pragma once

#include "runtime/studio.h"

const char *norn_translate (const char *sentence);
/* Of an event or, if that is NORN_NONE, of a tag's label or the whole tag. */
NornReason *norn_explain (const NornWorld *world, uint32_t event, const char *tag,
                          const char *label);
/* Sets the locale and finds the translations. Each program calls it first. */
void norn_set_up_language (void);
