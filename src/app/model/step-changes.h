/* What a step changed. A fact comes once: as a label if it is one, else as a fact of quests, else
 * as a fact of the rules. */
#pragma once

#include "analysis/tally.h"

typedef struct
{
  NornTally tally;
  const char *before; /* a variable's last number, or NULL */
} NornLabelChange;

/* An array of NornLabelChange. */
GArray *norn_list_label_changes (const NornWorld *world, NornPlace place);
/* "sky: rain", or "gold: 10 → 12". */
char *norn_label_change_title (const NornLabelChange *change);

typedef enum
{
  NORN_CHANGE_OF_LABEL,
  NORN_CHANGE_OF_QUESTS,
  NORN_CHANGE_OF_RULES,
} NornChangeKind;

typedef struct
{
  NornChangeKind kind;
  char *text;
  gboolean went;
  const char *tag, *label; /* the world's own, or NULL */
  gboolean is_new_number;  /* of a variable, so that it neither came nor went */
  guint32 storyline;       /* of a label */
} NornStepChange;

/* An array of the first NornStepChange. It leaves out the rules' if they are too many to sort at
 * once. */
GArray *norn_list_step_changes (const NornWorld *world, NornPlace place, guint most,
                                guint *out_count);
/* How many came and went; and the first of them, one a line. NULL for none. */
char *norn_step_count_text (const NornWorld *world, NornPlace place);
char *norn_step_changes_text (const NornWorld *world, NornPlace place, guint most);
/* That of the step's own event, as "who = Ann, hurt = 3"; or NULL. */
char *norn_step_cast_text (const NornWorld *world, NornPlace place);
/* The same where there is little room: "Ann, hurt = 3". */
char *norn_step_brief_cast_text (const NornWorld *world, NornPlace place);
