/* Indents a new line of a quest file or script: further after a heading, under the first statement
 * after `pre`, `rem` or `add`, and else as the line above. */
#pragma once

#include <gtksourceview/gtksource.h>

#define NORN_TYPE_QUEST_INDENTER (norn_quest_indenter_get_type ())
G_DECLARE_FINAL_TYPE (NornQuestIndenter, norn_quest_indenter, NORN, QUEST_INDENTER, GObject)
