/* The rulesets' part of the outline: their events with their outcomes, by ruleset if some has
 * `each`, and then their variables and the symbols of their grammar. */
#pragma once

#include "app/playback/playback.h"
#include "app/widgets/row-view.h"
#include "runtime/program.h"

typedef enum
{
  NORN_ENTRY_OF_EVENT,
  NORN_ENTRY_OF_HEADING, /* it leads to its first entry */
  NORN_ENTRY_OF_RULESET, /* the heading of its events */
  NORN_ENTRY_OF_OUTCOME,
  NORN_ENTRY_OF_NAME,
} NornEventEntryKind;

typedef struct
{
  NornEventEntryKind kind;
  const char *text;
  guint32 event; /* NORN_NONE unless it is one */
  NornSpan span;
  guint32 ruleset;  /* of a ruleset's heading */
  const char *note; /* of a name, or NULL */
} NornEventEntry;

/* An array of NornEventEntry, which borrow from `program`. That may be NULL. `folded` comes from
 * norn_search_fold(). */
GArray *norn_outline_events (const NornProgram *program, const char *folded);
void norn_fill_event_row (NornRow *row, NornPlayback *playback, const NornEventEntry *entry);
