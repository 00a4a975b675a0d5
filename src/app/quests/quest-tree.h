/* The quests of the realm on show, each subquest under its parent, with their standings. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_QUEST_TREE (norn_quest_tree_get_type ())
G_DECLARE_FINAL_TYPE (NornQuestTree, norn_quest_tree, NORN, QUEST_TREE, AdwBin)

/* Lists them as they stand at the playhead, and gives their number. The playback must have a world.
 */
guint norn_quest_tree_show (NornQuestTree *self, NornPlayback *playback);
