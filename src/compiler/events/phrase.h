/* The small language inside a ruleset's strings: "!war; *" and "-village; +town". */
#pragma once

#include "compiler/build.h"
#include "compiler/json.h"

/* The tag that a key names. */
NornTerm norn_read_tag (NornBuild *build, const NornJson *key);
/* These append to the program's tests, its effects and its starting state. */
void norn_read_tests (NornBuild *build, NornTerm tag, const NornJson *string);
void norn_read_effects (NornBuild *build, NornTerm tag, const NornJson *string);
void norn_read_starting_label (NornBuild *build, NornTerm tag, const NornJson *string);
