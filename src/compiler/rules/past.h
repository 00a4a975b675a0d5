/* Adds the hidden relations that keep what the sources read through `Was` (runtime/rules/past.h).
 */
#pragma once

#include "compiler/build.h"

/* Once the languages are linked. */
void norn_add_past_relations (NornBuild *build);
