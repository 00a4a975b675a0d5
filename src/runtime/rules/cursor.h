/* Goes through the rows of a table that hold and have some fields, for questions and edits. */
#pragma once

#include "runtime/rules/table.h"

typedef struct
{
  const NornTable *table;
  const NornValue *fields; /* NORN_UNBOUND matches any field that a fact has */
  uint32_t count;
  uint32_t index; /* or NORN_NONE, when `at` counts rows */
  uint32_t at, end;
} NornCursor;

/* It keeps `fields`. A table that is read whole too often is given an index. */
NornCursor norn_cursor_open (NornValues *values, NornTable *table, const NornValue *fields,
                             uint32_t count);
/* The same, but that index is built over several calls. It takes from `*budget` for that, and for
 * the rows to come. */
NornCursor norn_cursor_open_gently (NornValues *values, NornTable *table, const NornValue *fields,
                                    uint32_t count, int64_t *budget);
/* Only works on the index, for cursors that are yet to be opened. */
void norn_cursor_expect (NornValues *values, NornTable *table, const NornValue *fields,
                         uint32_t count);
/* The shortest way that needs no new index, so it is safe while the net is at work. */
NornCursor norn_cursor_open_as_is (NornValues *values, NornTable *table, const NornValue *fields,
                                   uint32_t count);
/* NORN_NONE at the end. Each row that it looks at takes one from `*budget`. */
uint32_t norn_cursor_next (NornCursor *cursor, int64_t *budget);
/* Whether it would give any row. */
bool norn_cursor_has_any (NornValues *values, NornTable *table, const NornValue *fields,
                          uint32_t count);
/* About how many rows it would give. */
double norn_cursor_estimate (NornValues *values, NornTable *table, const NornValue *fields,
                             uint32_t count);

static inline bool
norn_fields_match (const NornValue *row, const NornValue *fields, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    if (fields[i] == NORN_UNBOUND ? row[i] == NORN_ABSENT : row[i] != fields[i])
      return false;
  return true;
}
