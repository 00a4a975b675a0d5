/* The rulesets' part of the outline: their events with their outcomes, and then their variables
 * and the symbols of their grammar. */
#pragma once

#include "app/widgets/row-view.h"
#include "runtime/program.h"

typedef enum
{
  NORN_ENTRY_OF_EVENT,
  NORN_ENTRY_OF_HEADING, /* it leads to its first entry */
  NORN_ENTRY_OF_OUTCOME,
  NORN_ENTRY_OF_NAME,
} NornEventEntryKind;

typedef struct
{
  NornEventEntryKind kind;
  const char *text;
  guint32 event; /* NORN_NONE unless it is one */
  NornSpan span;
} NornEventEntry;

/* An array of NornEventEntry, which borrow from `program`. That may be NULL. `folded` comes from
 * norn_search_fold(). */
GArray *norn_outline_events (const NornProgram *program, const char *folded);
void norn_fill_event_row (NornRow *row, const NornWorld *world, const NornEventEntry *entry);
