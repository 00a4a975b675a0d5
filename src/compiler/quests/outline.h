/* What a .quest file or a script declares, for finding one's way in it. */
#pragma once

#include "compiler/source.h"

typedef enum
{
  NORN_OUTLINE_TYPE,
  NORN_OUTLINE_OBJECT,
  NORN_OUTLINE_RELATION,
  NORN_OUTLINE_LIST,
  NORN_OUTLINE_GROUP,
  NORN_OUTLINE_ACTION,
  NORN_OUTLINE_QUEST,
  NORN_OUTLINE_MAIN_QUEST,
  NORN_OUTLINE_HANDLER,
} NornOutlineKind;

typedef struct
{
  NornOutlineKind kind;
  char *name;               /* a handler's is its heading, without the colon */
  NornSpan name_span, span; /* their `file` is 0 */
} NornOutlineEntry;

/* Of NornOutlineEntry, in the order of the text, which may have errors. The array owns the names.
 */
GArray *norn_quest_outline (const NornSource *source);
