#include "symbols/sheets.h"

#include <string.h>

#define CURSOR "‸"

TestSheet
test_sheet_read (const char *text)
{
  g_auto (GStrv) files = g_strsplit (text, "== ", -1);
  TestSheet sheet = { g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free) };

  for (char **name = files + 1; *name != NULL; name++)
    {
      char *line_end = strchr (*name, '\n');
      GString *body = g_string_new (g_strdelimit (line_end + 1, "'", '"'));
      const char *cursor = strstr (body->str, CURSOR);
      g_autoptr (GBytes) bytes = NULL;
      NornSource *source;

      *line_end = '\0';
      if (cursor != NULL)
        {
          sheet.file = sheet.sources->len;
          sheet.byte = cursor - body->str;
          g_string_erase (body, sheet.byte, strlen (CURSOR));
        }
      bytes = g_string_free_to_bytes (body);
      source = norn_source_new (*name, bytes);
      if (g_str_has_prefix (*name, "lang/"))
        norn_source_mark_translation (source);
      g_ptr_array_add (sheet.sources, source);
    }
  return sheet;
}

void
test_sheet_clear (TestSheet *sheet)
{
  g_clear_pointer (&sheet->sources, g_ptr_array_unref);
}

char *
test_sheet_write (const GPtrArray *sources)
{
  GString *text = g_string_new (NULL);

  for (guint file = 0; file < sources->len; file++)
    g_string_append_printf (text, "== %s\n%s", norn_source_path (sources->pdata[file]),
                            norn_source_text (sources->pdata[file]));
  return g_strdelimit (g_string_free (text, FALSE), "\"", '\'');
}
