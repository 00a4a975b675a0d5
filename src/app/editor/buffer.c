/* GtkTextBuffer takes several frames to gather a large text from its tree, and the compiler and
 * the drafts want it after every key. So each edit is also made to a flat copy, the mirror. */
#include "app/editor/buffer.h"

#include <string.h>

#include "app/editor/line-anchor.h"

#define SLICE_SIZE (32 * 1024)
#define BLOCK_SIZE 256
#define MAX_BACKSPACED_BYTES 22

/* Replaces the part in which two texts differ: first deletes it, then inserts the new one. */
typedef struct
{
  int offset;
  int chars_to_delete;
  gsize next_byte, end_byte;
  gboolean can_undo;
  int cursor_line, cursor_column; /* the line is negative if the cursor's own mark will do */
  guint idle;
} Fill;

struct _NornEditorBuffer
{
  GtkSourceBuffer parent_instance;

  GtkTextTag *no_hyphens; /* on all text: one drawn where a long word wraps would read as code */
  GString *mirror;
  glong last_offset, last_byte; /* the place of the last edit, since the next is usually near */
  GBytes *bytes;
  NornTextStyle style;
  Fill fill;
  gsize backspaced_bytes; /* no fewer than undo has joined into its last step */
  gboolean is_filling;
  gboolean is_replaying;
  gboolean is_in_user_action;
  gboolean is_moving_cursor;
  gboolean has_unreported_edit;
};

G_DEFINE_FINAL_TYPE (NornEditorBuffer, norn_editor_buffer, GTK_SOURCE_TYPE_BUFFER)

enum
{
  EDITED,
  SPLICED,
  CURSOR_PLACED,
  FILLING,
  FILLED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

#define PARENT_CLASS GTK_TEXT_BUFFER_CLASS (norn_editor_buffer_parent_class)

static void
splice_mirror (NornEditorBuffer *self, int offset, int removed, const char *text, int length)
{
  const char *start =
      g_utf8_offset_to_pointer (self->mirror->str + self->last_byte, offset - self->last_offset);

  self->last_offset = offset;
  self->last_byte = start - self->mirror->str;
  g_string_erase (self->mirror, self->last_byte, g_utf8_offset_to_pointer (start, removed) - start);
  g_string_insert_len (self->mirror, self->last_byte, text, length);
  if (self->is_filling)
    return;

  g_clear_pointer (&self->bytes, g_bytes_unref);
  self->has_unreported_edit = TRUE;
  g_signal_emit (self, signals[SPLICED], 0, offset, removed, (guint) g_utf8_strlen (text, length));
}

static void
report_edit (NornEditorBuffer *self)
{
  if (!self->has_unreported_edit || self->is_in_user_action || self->is_replaying)
    return;
  self->has_unreported_edit = FALSE;
  g_signal_emit (self, signals[EDITED], 0);
}

/* A handler and not the class's method, so that every other handler sees the converted text. */
static void
convert_inserted_line_ends (NornEditorBuffer *self, GtkTextIter *iter, const char *text, int length)
{
  g_autoptr (GString) converted = NULL;

  if (self->is_filling || self->is_replaying)
    return;
  converted = norn_text_convert_line_ends (text, length, self->style.line_end);
  if (converted->len == (gsize) length && memcmp (converted->str, text, length) == 0)
    return;
  g_signal_stop_emission_by_name (self, "insert-text");
  gtk_text_buffer_insert (GTK_TEXT_BUFFER (self), iter, converted->str, (int) converted->len);
}

/* GTK makes two line ends of a CR LF that is inserted in two parts. */
static gboolean
can_cut_at (const char *text, gsize length, gsize at)
{
  if (at == 0 || at == length)
    return TRUE;
  return (text[at] & 0xC0) != 0x80 && !(text[at - 1] == '\r' && text[at] == '\n');
}

static Fill
plan_fill (const GString *old, GBytes *text)
{
  gsize length;
  const char *new = g_bytes_get_data (text, &length);
  gsize shorter = MIN (old->len, length), head = 0, tail = 0;

  while (head + BLOCK_SIZE <= shorter && memcmp (old->str + head, new + head, BLOCK_SIZE) == 0)
    head += BLOCK_SIZE;
  while (head < shorter && old->str[head] == new[head])
    head++;
  while (!can_cut_at (old->str, old->len, head) || !can_cut_at (new, length, head))
    head--;
  while (head + tail + BLOCK_SIZE <= shorter
         && memcmp (old->str + old->len - tail - BLOCK_SIZE, new + length - tail - BLOCK_SIZE,
                    BLOCK_SIZE)
                == 0)
    tail += BLOCK_SIZE;
  while (head + tail < shorter && old->str[old->len - tail - 1] == new[length - tail - 1])
    tail++;
  while (!can_cut_at (old->str, old->len, old->len - tail)
         || !can_cut_at (new, length, length - tail))
    tail--;

  return (Fill){
    .offset = (int) g_utf8_strlen (old->str, (gssize) head),
    .chars_to_delete = (int) g_utf8_strlen (old->str + head, (gssize) (old->len - head - tail)),
    .next_byte = head,
    .end_byte = length - tail,
    .cursor_line = -1,
  };
}

static void
delete_slice (NornEditorBuffer *self)
{
  Fill *fill = &self->fill;
  GtkTextIter start, end;

  norn_editor_buffer_get_iter (self, &start,
                               fill->offset + MAX (fill->chars_to_delete - SLICE_SIZE, 0));
  norn_editor_buffer_get_iter (self, &end, fill->offset + fill->chars_to_delete);
  fill->chars_to_delete = gtk_text_iter_get_offset (&start) - fill->offset;
  gtk_text_buffer_delete (GTK_TEXT_BUFFER (self), &start, &end);
}

static void
insert_slice (NornEditorBuffer *self)
{
  Fill *fill = &self->fill;
  gsize length, end = MIN (fill->next_byte + (gsize) SLICE_SIZE, fill->end_byte);
  const char *text = g_bytes_get_data (self->bytes, &length);
  GtkTextIter iter;

  while (!can_cut_at (text, length, end))
    end++;
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), &iter, fill->offset);
  gtk_text_buffer_insert (GTK_TEXT_BUFFER (self), &iter, text + fill->next_byte,
                          (int) (end - fill->next_byte));
  fill->offset = gtk_text_iter_get_offset (&iter);
  fill->next_byte = end;
}

static void
stop_fill (NornEditorBuffer *self)
{
  if (self->fill.can_undo)
    gtk_text_buffer_end_user_action (GTK_TEXT_BUFFER (self));
  else
    gtk_text_buffer_end_irreversible_action (GTK_TEXT_BUFFER (self));
  g_clear_handle_id (&self->fill.idle, g_source_remove);
  self->is_filling = FALSE;
}

static void
finish_fill (NornEditorBuffer *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  GtkTextIter cursor;

  if (self->fill.cursor_line >= 0)
    {
      gtk_text_buffer_get_iter_at_line_offset (buffer, &cursor, self->fill.cursor_line,
                                               self->fill.cursor_column);
      norn_editor_buffer_move_cursor (self, gtk_text_iter_get_offset (&cursor));
    }
  stop_fill (self);
  g_signal_emit (self, signals[FILLED], 0);
}

static gboolean
continue_fill (gpointer data)
{
  NornEditorBuffer *self = data;

  if (self->fill.chars_to_delete > 0)
    delete_slice (self);
  if (self->fill.chars_to_delete > 0)
    return G_SOURCE_CONTINUE;
  if (self->fill.next_byte < self->fill.end_byte)
    insert_slice (self);
  if (self->fill.next_byte < self->fill.end_byte)
    return G_SOURCE_CONTINUE;
  finish_fill (self);
  return G_SOURCE_REMOVE;
}

/* GTK 4.8 garbles an undo step once it has joined more than a few backspaces. With the cursor put
 * before the text, a deletion counts as the Delete key's instead, and starts a new step. */
static void
limit_backspace_run (NornEditorBuffer *self, const GtkTextIter *start, const GtkTextIter *end,
                     gsize bytes)
{
  GtkTextIter cursor;

  if (self->is_replaying
      || gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self), &cursor, NULL)
      || !gtk_text_iter_equal (&cursor, end))
    return;
  self->backspaced_bytes += bytes;
  if (self->backspaced_bytes <= MAX_BACKSPACED_BYTES)
    return;
  self->backspaced_bytes = 0;
  norn_editor_buffer_move_cursor (self, gtk_text_iter_get_offset (start));
}

/* Undo and redo put back the very line ends that were there. */
static void
replay (NornEditorBuffer *self, void (*step) (GtkTextBuffer *))
{
  if (self->is_filling)
    return;
  self->is_replaying = TRUE;
  step (GTK_TEXT_BUFFER (self));
  self->is_replaying = FALSE;
  self->backspaced_bytes = MAX_BACKSPACED_BYTES;
  report_edit (self);
}

static void
norn_editor_buffer_insert_text (GtkTextBuffer *buffer, GtkTextIter *iter, const char *text,
                                int length)
{
  NornEditorBuffer *self = NORN_EDITOR_BUFFER (buffer);
  int offset = gtk_text_iter_get_offset (iter);
  GtkTextIter start;

  splice_mirror (self, offset, 0, text, length);
  PARENT_CLASS->insert_text (buffer, iter, text, length);
  gtk_text_buffer_get_iter_at_offset (buffer, &start, offset);
  gtk_text_buffer_apply_tag (buffer, self->no_hyphens, &start, iter);
  report_edit (self);
}

static void
norn_editor_buffer_delete_range (GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
  NornEditorBuffer *self = NORN_EDITOR_BUFFER (buffer);
  int offset = gtk_text_iter_get_offset (start);
  gsize length_before = self->mirror->len;

  splice_mirror (self, offset, gtk_text_iter_get_offset (end) - offset, "", 0);
  limit_backspace_run (self, start, end, length_before - self->mirror->len);
  PARENT_CLASS->delete_range (buffer, start, end);
  report_edit (self);
}

static void
norn_editor_buffer_mark_set (GtkTextBuffer *buffer, const GtkTextIter *iter, GtkTextMark *mark)
{
  NornEditorBuffer *self = NORN_EDITOR_BUFFER (buffer);

  PARENT_CLASS->mark_set (buffer, iter, mark);
  if (mark == gtk_text_buffer_get_insert (buffer) && !self->is_moving_cursor && !self->is_filling
      && !self->is_replaying && !self->is_in_user_action)
    g_signal_emit (self, signals[CURSOR_PLACED], 0);
}

static void
on_begin_user_action (NornEditorBuffer *self)
{
  self->is_in_user_action = TRUE;
}

static void
on_end_user_action (NornEditorBuffer *self)
{
  self->is_in_user_action = FALSE;
  report_edit (self);
}

static void
norn_editor_buffer_undo (GtkTextBuffer *buffer)
{
  replay (NORN_EDITOR_BUFFER (buffer), PARENT_CLASS->undo);
}

static void
norn_editor_buffer_redo (GtkTextBuffer *buffer)
{
  replay (NORN_EDITOR_BUFFER (buffer), PARENT_CLASS->redo);
}

static void
norn_editor_buffer_finalize (GObject *object)
{
  NornEditorBuffer *self = NORN_EDITOR_BUFFER (object);

  g_clear_handle_id (&self->fill.idle, g_source_remove);
  g_string_free (self->mirror, TRUE);
  g_bytes_unref (self->bytes);
  G_OBJECT_CLASS (norn_editor_buffer_parent_class)->finalize (object);
}

static guint
new_plain_signal (const char *name)
{
  return g_signal_new (name, NORN_TYPE_EDITOR_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 0);
}

static void
norn_editor_buffer_class_init (NornEditorBufferClass *klass)
{
  GtkTextBufferClass *buffer_class = GTK_TEXT_BUFFER_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = norn_editor_buffer_finalize;
  buffer_class->insert_text = norn_editor_buffer_insert_text;
  buffer_class->delete_range = norn_editor_buffer_delete_range;
  buffer_class->mark_set = norn_editor_buffer_mark_set;
  buffer_class->undo = norn_editor_buffer_undo;
  buffer_class->redo = norn_editor_buffer_redo;

  signals[EDITED] = new_plain_signal ("edited");
  signals[CURSOR_PLACED] = new_plain_signal ("cursor-placed");
  signals[FILLING] = new_plain_signal ("filling");
  signals[FILLED] = new_plain_signal ("filled");
  signals[SPLICED] =
      g_signal_new ("spliced", NORN_TYPE_EDITOR_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_UINT);
}

static void
norn_editor_buffer_init (NornEditorBuffer *self)
{
  self->mirror = g_string_new (NULL);
  self->style = norn_text_detect_style (norn_editor_buffer_get_bytes (self));
  g_signal_connect (self, "insert-text", G_CALLBACK (convert_inserted_line_ends), NULL);
  g_signal_connect (self, "begin-user-action", G_CALLBACK (on_begin_user_action), NULL);
  g_signal_connect_after (self, "end-user-action", G_CALLBACK (on_end_user_action), NULL);
}

NornEditorBuffer *
norn_editor_buffer_new (void)
{
  NornEditorBuffer *self = g_object_new (NORN_TYPE_EDITOR_BUFFER, NULL);

  gtk_text_buffer_set_max_undo_levels (GTK_TEXT_BUFFER (self), 0);
  self->no_hyphens =
      gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self), NULL, "insert-hyphens", FALSE, NULL);
  return self;
}

GBytes *
norn_editor_buffer_get_bytes (NornEditorBuffer *self)
{
  if (self->bytes == NULL)
    self->bytes =
        g_bytes_new_take (g_memdup2 (self->mirror->str, self->mirror->len + 1), self->mirror->len);
  return self->bytes;
}

gboolean
norn_editor_buffer_equals (NornEditorBuffer *self, GBytes *text)
{
  g_autoptr (GBytes) mirror = g_bytes_new_static (self->mirror->str, self->mirror->len);

  return g_bytes_equal (self->is_filling ? self->bytes : mirror, text);
}

NornTextStyle
norn_editor_buffer_get_style (NornEditorBuffer *self)
{
  return self->style;
}

void
norn_editor_buffer_fill (NornEditorBuffer *self, GBytes *text, gboolean can_undo)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  Fill *fill = &self->fill;
  GtkTextIter cursor;
  int cursor_offset;

  if (self->is_filling)
    stop_fill (self);

  self->is_filling = TRUE;
  g_bytes_unref (self->bytes);
  self->bytes = g_bytes_ref (text);
  self->style = norn_text_detect_style (text);
  g_signal_emit (self, signals[FILLING], 0);

  *fill = plan_fill (self->mirror, text);
  fill->can_undo = can_undo;
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  cursor_offset = gtk_text_iter_get_offset (&cursor);
  /* Even in the common start, since what was inserted before it may begin alike. */
  if (cursor_offset <= fill->offset + fill->chars_to_delete)
    {
      const char *old = self->mirror->str;
      int shift = norn_measure_line_shift (
          self->mirror, g_utf8_offset_to_pointer (old, cursor_offset) - old, text);

      if (shift != 0 || cursor_offset >= fill->offset)
        fill->cursor_line = MAX (gtk_text_iter_get_line (&cursor) + shift, 0);
      fill->cursor_column = gtk_text_iter_get_line_offset (&cursor);
    }

  if (can_undo)
    gtk_text_buffer_begin_user_action (buffer);
  else
    gtk_text_buffer_begin_irreversible_action (buffer);
  /* After drawing, but before the view measures each new line, which takes far longer. */
  if (continue_fill (self))
    fill->idle = g_idle_add_full (GDK_PRIORITY_REDRAW + 1, continue_fill, self, NULL);
}

gboolean
norn_editor_buffer_is_filling (NornEditorBuffer *self)
{
  return self->is_filling;
}

void
norn_editor_buffer_get_iter (NornEditorBuffer *self, GtkTextIter *iter, guint offset)
{
  GtkTextIter before;

  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), iter, (int) MIN (offset, G_MAXINT));
  before = *iter;
  if (gtk_text_iter_get_char (iter) == '\n' && !gtk_text_iter_starts_line (iter)
      && gtk_text_iter_backward_char (&before) && gtk_text_iter_get_char (&before) == '\r')
    *iter = before;
}

void
norn_editor_buffer_move_cursor (NornEditorBuffer *self, guint offset)
{
  GtkTextIter iter;

  norn_editor_buffer_get_iter (self, &iter, offset);
  self->is_moving_cursor = TRUE;
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self), &iter);
  self->is_moving_cursor = FALSE;
}
