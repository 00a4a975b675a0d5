/* The story up to the playhead as a player reads it: a passage for each step that has something to
 * say to them. Passages never change, and are shared by counting references. */
#pragma once

#include "app/play/voice.h"

typedef enum
{
  NORN_TALE_TIME,
  NORN_TALE_MOVE,
  NORN_TALE_PROSE,
  NORN_TALE_NEWS,  /* of a quest */
  NORN_TALE_ASIDE, /* a designer's step, or an event that has only a name */
  NORN_TALE_FAULT,
} NornTaleLineKind;

typedef struct
{
  NornTaleLineKind kind;
  char *text;
} NornLine;

typedef struct
{
  guint32 step;
  GArray *lines; /* of NornLine; never empty */
} NornTalePassage;

typedef struct
{
  GPtrArray *passages; /* oldest first */
  guint32 start, end;  /* the steps that were looked at; one past the last */
} NornTale;

typedef struct
{
  guint most;              /* passages */
  gboolean tells_everyone; /* else only the main storyline and the player */
  guint32 realm;
  /* What has been told before in the same way, and still holds. It may be all zero. */
  NornTale told;
} NornTaleQuery;

/* It leaves the world at an earlier step. */
NornTale norn_write_tale (NornVoice *voice, NornTaleQuery query);
void norn_tale_clear (NornTale *tale);
