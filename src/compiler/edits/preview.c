#include "compiler/edits/preview.h"

#include <string.h>

/* In characters, on either side of a change. */
#define CONTEXT 32

static void
clear_line (gpointer data)
{
  g_free (((NornChangedLine *) data)->before);
  g_free (((NornChangedLine *) data)->after);
}

static gboolean
ends_line (char byte)
{
  return byte == '\n' || byte == '\r' || byte == '\0';
}

static guint
reach_back (const char *text, guint at)
{
  for (guint i = 0; i < CONTEXT && at > 0 && !ends_line (text[at - 1]); i++)
    at = g_utf8_prev_char (text + at) - text;
  return at;
}

static guint
reach_on (const char *text, guint at)
{
  for (guint i = 0; i < CONTEXT && !ends_line (text[at]); i++)
    at = g_utf8_next_char (text + at) - text;
  return at;
}

/* Each run of space becomes one space. */
static void
append_flat (GString *line, const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (!g_ascii_isspace (text[i]))
      g_string_append_c (line, text[i]);
    else if (line->len > 0 && line->str[line->len - 1] != ' ')
      g_string_append_c (line, ' ');
}

/* Takes the splices from `*next` that are near each other. */
static NornChangedLine
show_line (const NornFilePatch *file, const NornSource *source, guint *next)
{
  const char *text = norn_source_text (source);
  const NornSplice *splices = (const NornSplice *) file->splices->data;
  guint start = reach_back (text, splices[*next].start), copied = start, end, first = *next;
  const char *opening = start > 0 && !ends_line (text[start - 1]) ? "…" : "";
  GString *before = g_string_new (opening), *after = g_string_new (opening);
  NornChangedLine line = { file, norn_source_line (source, splices[*next].start) };

  do
    {
      append_flat (after, text + copied, splices[*next].start - copied);
      if (*next == first)
        line.mark_start = after->len;
      append_flat (after, splices[*next].text, strlen (splices[*next].text));
      line.mark_end = after->len;
      end = reach_on (text, copied = splices[*next].end);
    }
  while (++*next < file->splices->len && splices[*next].start <= end);
  append_flat (before, text + start, end - start);
  append_flat (after, text + copied, end - copied);
  line.before = g_string_free (g_string_append (before, ends_line (text[end]) ? "" : "…"), FALSE);
  line.after = g_string_free (g_string_append (after, ends_line (text[end]) ? "" : "…"), FALSE);
  return line;
}

GArray *
norn_patch_preview (const NornPatch *patch)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (NornChangedLine));

  g_array_set_clear_func (lines, clear_line);
  for (guint i = 0; i < patch->files->len; i++)
    {
      const NornFilePatch *file = g_ptr_array_index (patch->files, i);
      g_autoptr (NornSource) source = norn_source_new (file->path, file->base);

      for (guint next = 0; next < file->splices->len;)
        {
          NornChangedLine line = show_line (file, source, &next);

          g_array_append_val (lines, line);
        }
    }
  return lines;
}
