/* Writes down a history by its names, to be pinned. */
#pragma once

#include "compiler/histories/pin.h"

/* A longer history is no longer a file that people can read. */
#define NORN_MAX_PINNED_STEPS 100000

/* The steps up to where the world stands, without expectations. A step that a replay found void is
 * left out. NULL, with an error, if there are too many or the name is blank. */
NornPin *norn_pin_capture (const NornWorld *world, const char *name, GError **error);
