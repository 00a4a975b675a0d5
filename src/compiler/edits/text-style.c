#include "compiler/edits/text-style.h"

#include <string.h>

#include "compiler/edits/lines.h"

#define SAMPLE_BYTES ((gsize) 256 * 1024)
#define DEFAULT_INDENT 2
#define MAX_INDENT 8
#define MAX_DEPTH 16

static gboolean
has_pair (const char *text, gsize length, gsize at, const char *pair)
{
  return at + 1 < length && text[at] == pair[0] && text[at + 1] == pair[1];
}

static const char *
detect_line_end (const char *text, gsize length)
{
  gsize lf = 0, crlf = 0, cr = 0;

  for (gsize i = 0; i < length; i++)
    if (has_pair (text, length, i, "\r\n"))
      {
        crlf++;
        i++;
      }
    else
      {
        lf += text[i] == '\n';
        cr += text[i] == '\r';
      }
  if (crlf > lf && crlf >= cr)
    return "\r\n";
  return cr > lf ? "\r" : "\n";
}

/* The index after the string or comment that starts at `at`; for anything else, the next one. */
static gsize
skip_token (const char *text, gsize length, gsize at)
{
  gsize end = at + 1;

  if (text[at] == '"')
    {
      while (end < length && text[end] != '"' && !norn_is_line_end (text[end]))
        end += text[end] == '\\' ? 2 : 1;
      end++;
    }
  else if (has_pair (text, length, at, "//"))
    {
      while (end < length && !norn_is_line_end (text[end]))
        end++;
    }
  else if (has_pair (text, length, at, "/*"))
    {
      for (end = at + 2; end < length && !has_pair (text, length, end, "*/");)
        end++;
      end += 2;
    }
  return MIN (end, length);
}

NornTextStyle
norn_text_detect_style (GBytes *text)
{
  const char *bytes = g_bytes_get_data (text, NULL);
  gsize length = MIN (g_bytes_get_size (text), SAMPLE_BYTES);
  NornTextStyle style = { detect_line_end (bytes, length), FALSE, DEFAULT_INDENT };
  gsize step_counts[MAX_INDENT + 1] = { 0 };
  gsize tab_lines = 0, space_lines = 0, previous_depth = 0;

  for (gsize i = 0; i < length; i++)
    {
      gsize depth = 0;

      if ((i > 0 && !norn_is_line_end (bytes[i - 1])) || norn_is_line_end (bytes[i]))
        continue;
      while (i + depth < length && bytes[i + depth] == ' ')
        depth++;
      tab_lines += bytes[i] == '\t';
      space_lines += depth > 0;
      if (depth > previous_depth && depth - previous_depth <= MAX_INDENT)
        step_counts[depth - previous_depth]++;
      previous_depth = depth;
    }

  style.uses_tabs = tab_lines > space_lines;
  for (int width = 1; width <= MAX_INDENT; width++)
    if (step_counts[width] > step_counts[style.indent_width])
      style.indent_width = width;
  return style;
}

GString *
norn_text_convert_line_ends (const char *text, gsize length, const char *line_end)
{
  GString *converted = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++)
    if (!norn_is_line_end (text[i]))
      g_string_append_c (converted, text[i]);
    else if (!has_pair (text, length, i, "\r\n"))
      g_string_append (converted, line_end);
  return converted;
}

gsize
norn_text_longest_line (GBytes *text)
{
  gsize length, longest = 0, current = 0;
  const char *bytes = g_bytes_get_data (text, &length);

  for (gsize i = 0; i < length; i++)
    {
      current = norn_is_line_end (bytes[i]) ? 0 : current + 1;
      longest = MAX (longest, current);
    }
  return longest;
}

/* json-glib would drop comments, respell numbers and refuse a file that has a mistake. */
GBytes *
norn_text_break_json_lines (GBytes *text)
{
  gsize length;
  const char *bytes = g_bytes_get_data (text, &length);
  const char *line_end = detect_line_end (bytes, length);
  GString *result = g_string_sized_new (length * 2);
  gboolean needs_line = FALSE, needs_space = FALSE;
  int depth = 0;

  for (gsize at = 0, end; at < length; at = end)
    {
      char c = bytes[at];
      gboolean opens = c == '{' || c == '[';
      gboolean closes = c == '}' || c == ']';

      end = skip_token (bytes, length, at);
      if (g_ascii_isspace (c))
        {
          needs_line |= norn_is_line_end (c);
          needs_space = TRUE;
          continue;
        }
      depth -= closes;
      if (needs_line || closes)
        g_string_append_printf (result, "%s%*s", line_end,
                                CLAMP (depth, 0, MAX_DEPTH) * DEFAULT_INDENT, "");
      else if (needs_space)
        g_string_append_c (result, ' ');
      g_string_append_len (result, bytes + at, (gssize) (end - at));
      depth += opens;
      needs_line = opens || c == ',';
      needs_space = c == ':';
    }
  if (length > 0 && norn_is_line_end (bytes[length - 1]))
    g_string_append (result, line_end);
  return g_string_free_to_bytes (result);
}
