/* How a text ends and indents its lines. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *line_end; /* static */
  gboolean uses_tabs;
  int indent_width;
} NornTextStyle;

/* Goes by the most common habit near the text's start; by default, LF and two spaces. */
NornTextStyle norn_text_detect_style (GBytes *text);

/* A copy in which each LF, CR LF and CR is `line_end`. */
GString *norn_text_convert_line_ends (const char *text, gsize length, const char *line_end);

/* In bytes. */
gsize norn_text_longest_line (GBytes *text);

/* Lays out JSON with one member or element a line, changing only the space between tokens. */
GBytes *norn_text_break_json_lines (GBytes *text);
