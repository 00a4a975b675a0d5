#pragma once

#include "compiler/build.h"

/* Records how Entish writes each tag and label, for explanations. Two names of one kind that
 * differ only in case or spacing get a warning, and stay quoted. */
void norn_spell_names (NornBuild *build);
/* The same for the relations and objects of quests. Two that would be written alike stay quoted. */
void norn_spell_quest_names (NornBuild *build);
