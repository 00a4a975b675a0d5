/* Lines of a source's text, which end in LF, CR LF or CR. */
#pragma once

#include <glib.h>
#include <string.h>

static inline gboolean
norn_is_line_end (char byte)
{
  return byte == '\n' || byte == '\r';
}

static inline guint
norn_line_start (const char *text, guint at)
{
  while (at > 0 && !norn_is_line_end (text[at - 1]))
    at--;
  return at;
}

static inline guint
norn_line_end (const char *text, guint at)
{
  return at + strcspn (text + at, "\r\n");
}

static inline guint
norn_next_line (const char *text, guint at)
{
  at = norn_line_end (text, at);
  return at + (text[at] == '\r' && text[at + 1] == '\n' ? 2 : text[at] != '\0');
}
