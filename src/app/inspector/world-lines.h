/* What the World pane lists, in order. A line stands for a run of rows, so that a million facts
 * cost no more than one. Lines borrow from the world and the index, so are renewed whenever either
 * changes.
 *
 * A relation that several languages know is listed once: by the rules if they have facts of their
 * own in it, else as a tag if it is one, else by the quests. A preview prefers the quests. The
 * selected storyline's labels come first, and are never among the facts. */
#pragma once

#include "app/model/fact-index.h"
#include "app/model/fact-steps.h"
#include "app/model/quest-facts.h"
#include "app/model/step-changes.h"

typedef enum
{
  NORN_LINE_STEP,
  NORN_LINE_AUTO_EVENTS,
  NORN_LINE_LABEL_CHANGE,
  NORN_LINE_FACT_CHANGES,
  NORN_LINE_NEWS,
  NORN_LINE_REMARK,
  NORN_LINE_STORYLINE,
  NORN_LINE_VARIABLE_HEADING,
  NORN_LINE_VARIABLE,
  NORN_LINE_TAG,
  NORN_LINE_LABEL,
  NORN_LINE_DECK_HEADING,
  NORN_LINE_DECKS,
  NORN_LINE_GROUP,
  NORN_LINE_FACTS,
  NORN_LINE_PREVIEWED_STEP,
  NORN_LINE_QUEST_CHANGES,
  NORN_LINE_QUEST_GROUP,
  NORN_LINE_QUEST_FACTS,
  NORN_LINE_UNLISTED,
} NornLineKind;

typedef struct
{
  NornLineKind kind;
  guint first; /* row */
  NornTally tally;
  const char *before; /* a changed variable's last number */
  const NornFactGroup *group;
  const NornQuestFactGroup *quest_group;
} NornWorldLine;

typedef struct
{
  GArray *lines;
  GArray *decks; /* of NornDeck, or NULL */
  GArray *news;  /* of NornQuestNews, or NULL */
  guint rows;
} NornWorldLines;

/* These three add to `self`, which may be zeroed. `folded` comes from norn_search_fold(). */
void norn_world_lines_add_step (NornWorldLines *self, const NornWorld *world, NornFactIndex *index,
                                const NornQuestFacts *quest_facts);
void norn_world_lines_add_preview (NornWorldLines *self, const NornQuestFacts *quest_facts);
void norn_world_lines_add_state (NornWorldLines *self, const NornWorld *world, guint32 storyline,
                                 NornFactIndex *index, const NornQuestFacts *quest_facts,
                                 const char *folded);
void norn_world_lines_clear (NornWorldLines *self);

const NornWorldLine *norn_world_lines_at (const NornWorldLines *self, guint row);
/* The clause that would follow a row through time, or NULL. `fact` is its text, if it shows one. */
char *norn_world_line_write_pattern (const NornWorldLine *line, const NornWorld *world,
                                     const char *fact);
/* The row of the selected tag, label or fact, or G_MAXUINT. */
guint norn_world_lines_find_selection (const NornWorldLines *self, NornPlayback *playback);
