/* What problems and results have in common: ranges of characters that follow edits. */
#pragma once

#include <glib.h>

static inline guint
norn_offset_after_edit (guint position, guint offset, guint removed, guint added)
{
  if (position < offset)
    return position;
  return MAX (position, offset + removed) - removed + added;
}

/* What is typed just before or after a range is no part of it. */
static inline void
norn_range_follow_edit (guint *start, guint *end, guint offset, guint removed, guint added)
{
  *start = norn_offset_after_edit (*start, offset, removed, added);
  if (*end > offset)
    *end = norn_offset_after_edit (*end, offset, removed, added);
  *end = MAX (*start, *end);
}
