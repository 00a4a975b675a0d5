/* What a step did to quests, and the words for it. */
#pragma once

#include "app/widgets/row-view.h"
#include "runtime/studio.h"

/* The quests whose status or goal a step changed, or whose plan it made other than the rest of the
 * last one. An array of NornQuestNews, with each quest once, from before the step to after it. */
void norn_list_quest_news (const NornWorld *world, NornPlace place, GArray *out_news);
/* Whether such news is only of a new plan. */
gboolean norn_news_is_replan (const NornQuestNews *news);
/* News of where a quest stands, and not of how it came there. */
NornQuestNews norn_news_of_standing (guint32 quest, NornStanding standing);

/* "done", "reachable, goal 2 of 3" or "replanned, 4 steps"; and the same after the quest's name. */
char *norn_news_title (const NornWorld *world, const NornQuestNews *news);
char *norn_news_text (const NornWorld *world, const NornQuestNews *news);
const char *norn_quest_status_icon (NornQuestStatus status);
/* Gives a row that icon, its name and its style. */
void norn_show_quest_status (NornRow *row, NornQuestStatus status);
const char *norn_news_icon (const NornQuestNews *news);
/* The first of a step's news, one a line. NULL for none. */
char *norn_step_news_text (const NornWorld *world, NornPlace place, guint most);
