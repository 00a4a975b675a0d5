#include "app/editor/splicing.h"

/* More would stall the window, so the buffer is filled in slices instead. */
#define MAX_SPLICES 1000
#define MAX_SPLICED_BYTES 200000

static int
get_cursor (GtkTextBuffer *buffer)
{
  int cursor;

  g_object_get (buffer, "cursor-position", &cursor, NULL);
  return cursor;
}

/* A cursor in what is replaced goes to its start, so that it stays in the same event or rule. */
static void
replace (NornEditorBuffer *self, int offset, int removed, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  int cursor = get_cursor (buffer);
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (buffer, &start, offset);
  gtk_text_buffer_get_iter_at_offset (buffer, &end, offset + removed);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, text, -1);
  if (offset <= cursor && cursor < offset + removed)
    norn_editor_buffer_move_cursor (self, offset);
}

/* GTK joins a step of one insertion or deletion to the typing around it, but no longer step. */
static void
stand_apart (NornEditorBuffer *self, int offset)
{
  replace (self, offset, 0, " ");
  replace (self, offset, 1, "");
}

static gboolean
is_large (const NornFilePatch *file)
{
  gsize bytes = 0;

  for (guint i = 0; i < file->splices->len; i++)
    bytes += strlen (g_array_index (file->splices, NornSplice, i).text);
  return file->splices->len > MAX_SPLICES || bytes > MAX_SPLICED_BYTES;
}

void
norn_splice_buffer (NornEditorBuffer *buffer, const NornFilePatch *file)
{
  const char *base = g_bytes_get_data (file->base, NULL);
  guint byte = 0;
  int offset = 0;

  if (is_large (file))
    {
      g_autoptr (GBytes) text = norn_file_patch_apply (file);

      norn_editor_buffer_fill (buffer, text, TRUE);
      return;
    }
  gtk_text_buffer_begin_user_action (GTK_TEXT_BUFFER (buffer));
  for (guint i = 0; i < file->splices->len; i++)
    {
      const NornSplice *splice = &g_array_index (file->splices, NornSplice, i);

      offset += (int) g_utf8_strlen (base + byte, splice->start - byte);
      if (i == 0)
        stand_apart (buffer, offset);
      replace (buffer, offset,
               (int) g_utf8_strlen (base + splice->start, splice->end - splice->start),
               splice->text);
      offset += (int) g_utf8_strlen (splice->text, -1);
      byte = splice->end;
    }
  gtk_text_buffer_end_user_action (GTK_TEXT_BUFFER (buffer));
}
