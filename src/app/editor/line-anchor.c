#include "app/editor/line-anchor.h"

#include <string.h>

/* Each line that is tried takes a pass over both texts. */
#define MAX_DISTANCE 8
#define MAX_PASSED_BYTES 4000000

typedef struct
{
  const char *start, *end;
} Run;

static const char *
find_line_end (const char *at, const char *end)
{
  const char *found = memchr (at, '\n', end - at);

  return found != NULL ? found : end;
}

static Run
find_line (Run text, const char *at)
{
  while (at > text.start && at[-1] != '\n')
    at--;
  return (Run){ at, find_line_end (at, text.end) };
}

/* Its number, or -1 unless the text has it just once. */
static int
locate (Run text, Run line)
{
  int found = -1, number = 0;

  for (const char *at = text.start, *end; at < text.end; at = end + 1, number++)
    {
      end = find_line_end (at, text.end);
      if (end - at != line.end - line.start || memcmp (at, line.start, end - at) != 0)
        continue;
      if (found >= 0)
        return -1;
      found = number;
    }
  return found;
}

static gboolean
measure (Run before, Run after, Run line, int *out_shift)
{
  int from = locate (before, line), to = from >= 0 ? locate (after, line) : -1;

  *out_shift = to - from;
  return to >= 0;
}

int
norn_measure_line_shift (const GString *old, gsize byte, GBytes *text)
{
  gsize length;
  const char *bytes = g_bytes_get_data (text, &length);
  Run before = { old->str, old->str + old->len }, above = find_line (before, old->str + byte);
  Run below = above;
  int shift;

  for (guint distance = 0; length > 0 && distance < MIN (MAX_DISTANCE, MAX_PASSED_BYTES / length);
       distance++)
    {
      Run after = { bytes, bytes + length };

      if (measure (before, after, below, &shift) || measure (before, after, above, &shift))
        return shift;
      below = find_line (before, MIN (below.end + 1, before.end));
      above = find_line (before, above.start - (above.start > before.start));
    }
  return 0;
}
