/* The facts of the realm on show, by relation, as far as they are open or searched for: at the
 * playhead or, while a step of a plan is selected, as they would be after it. */
#pragma once

#include "app/playback/playback.h"

/* Of one relation. A search finds the rest. */
#define NORN_MAX_LISTED_QUEST_FACTS 2000

typedef enum
{
  NORN_FACT_STAYS,
  NORN_FACT_CAME, /* at the playhead's step or, in a preview, since the playhead */
  NORN_FACT_WENT,
} NornFactFate;

typedef struct
{
  NornQuestFact fact;
  NornFactFate fate;
} NornListedFact;

typedef struct
{
  guint32 relation;
  const char *name;
  guint total;   /* that hold */
  guint matches; /* of the search, with those that went in a preview */
  gboolean is_open;
  GArray *facts; /* of NornListedFact; empty while closed */
} NornQuestFactGroup;

typedef struct
{
  GArray *groups;  /* of NornQuestFactGroup, none empty. Relations that moves change come first */
  GArray *changes; /* of NornListedFact: the previewed step's, or the playhead's but for labels */
  guint32 previewed_step; /* or NORN_NONE */
  GHashTable *choices;    /* from a relation's name to whether it is open */
} NornQuestFacts;

NornQuestFacts *norn_quest_facts_new (void);
void norn_quest_facts_free (NornQuestFacts *self);

/* The playback must have a world. The groups borrow from its program. */
void norn_quest_facts_update (NornQuestFacts *self, NornPlayback *playback, const char *search);
/* It shows at the next update, and outlasts edits. */
void norn_quest_facts_set_open (NornQuestFacts *self, const char *relation, gboolean is_open);
/* Its index in the group, or G_MAXUINT. */
guint norn_quest_fact_group_find (const NornQuestFactGroup *group, const NornQuestbook *book,
                                  const NornQuestFact *fact);
