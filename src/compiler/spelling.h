#pragma once

#include "compiler/build.h"

/* Records how Entish writes each tag and label, for explanations. Two names of one kind that
 * differ only in case or spacing get a warning, and stay quoted. */
void norn_spell_names (NornBuild *build);
