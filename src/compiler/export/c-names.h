/* A project's names as constants of C, so that a game with a stale name does not compile. */
#pragma once

#include "runtime/norn.h"

#include <glib.h>

/* Each identifier begins with `prefix`, which is in capitals. */
void norn_c_append_names (GString *code, const NornProgram *program, const char *prefix);
