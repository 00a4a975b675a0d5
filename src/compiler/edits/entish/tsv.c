#include "compiler/edits/entish/tsv.h"

#include <string.h>

#define CELL_ENDS "\t\r\n"

/* Past the closing quote; or NULL if the cell only begins with a quote, as `"Red" Meg` does. */
static const char *
read_quoted (const char *at, GString *cell)
{
  for (at++; *at != '\0'; at++)
    {
      if (*at == '"' && *++at != '"')
        return strchr (CELL_ENDS, *at) != NULL ? at : NULL;
      g_string_append_c (cell, *at);
    }
  return NULL;
}

static const char *
read_cell (const char *at, GStrvBuilder *row)
{
  g_autoptr (GString) cell = g_string_new (NULL);
  const char *end = *at == '"' ? read_quoted (at, cell) : NULL;

  if (end == NULL)
    {
      end = at + strcspn (at, CELL_ENDS);
      g_string_append_len (g_string_truncate (cell, 0), at, end - at);
    }
  g_strv_builder_add (row, cell->str);
  return end;
}

GPtrArray *
norn_tsv_read (const char *text)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  const char *at = g_str_has_prefix (text, "\xef\xbb\xbf") ? text + 3 : text;

  while (*at != '\0')
    {
      g_autoptr (GStrvBuilder) row = g_strv_builder_new ();

      for (at = read_cell (at, row); *at == '\t';)
        at = read_cell (at + 1, row);
      at += (*at != '\0') + (at[0] == '\r' && at[1] == '\n');
      g_ptr_array_add (rows, g_strv_builder_end (row));
    }
  return rows;
}

void
norn_tsv_add_cell (GString *text, const char *cell)
{
  g_autoptr (GString) quoted = NULL;

  if (strpbrk (cell, "\"" CELL_ENDS) == NULL)
    {
      g_string_append (text, cell);
      return;
    }
  quoted = g_string_new (cell);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_append_printf (text, "\"%s\"", quoted->str);
}
