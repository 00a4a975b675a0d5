#include "compiler/source.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Characters are counted ahead at this spacing, so that a long line costs no more than a short. */
#define BLOCK_BYTES 128

struct NornSource
{
  char *path, *name, *text;
  guint length;
  char *fault;
  const char *repair;
  GArray *line_starts;   /* in bytes */
  GArray *block_offsets; /* the characters before each block */
};

static gboolean
starts_character (char byte)
{
  return ((guchar) byte & 0xc0) != 0x80;
}

static void
index_text (NornSource *self)
{
  guint characters = 0, start = 0;

  self->line_starts = g_array_new (FALSE, FALSE, sizeof (guint));
  self->block_offsets = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint block = 0; block <= self->length; block += BLOCK_BYTES)
    {
      g_array_append_val (self->block_offsets, characters);
      for (guint i = block, end = MIN (block + BLOCK_BYTES, self->length); i < end; i++)
        characters += starts_character (self->text[i]);
    }
  for (;;)
    {
      g_array_append_val (self->line_starts, start);
      start += strcspn (self->text + start, "\r\n");
      if (start == self->length)
        break;
      start += self->text[start] == '\r' && self->text[start + 1] == '\n' ? 2 : 1;
    }
}

/* Takes `fault`. */
static NornSource *
make_source (const char *path, const char *text, gsize length, char *fault, const char *repair)
{
  NornSource *self = g_new0 (NornSource, 1);

  self->path = g_strdup (path);
  self->name = g_filename_display_name (path);
  self->text = g_strndup (length > 0 ? text : "", length);
  self->length = length;
  self->fault = fault;
  self->repair = repair;
  index_text (self);
  return self;
}

static NornSource *
make_oversized (const char *path)
{
  return norn_source_new_missing (path, _ ("The file is larger than 256 MB"),
                                  _ ("Split it into several files in one folder."));
}

/* The index of the last item that is at most `value`. The first item is 0. */
static guint
find_last_at_most (const GArray *items, guint value)
{
  guint low = 0, high = items->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (items, guint, middle) <= value)
        low = middle;
      else
        high = middle;
    }
  return low;
}

static guint
count_characters (const NornSource *self, guint byte)
{
  guint count = g_array_index (self->block_offsets, guint, byte / BLOCK_BYTES);

  for (guint i = byte - byte % BLOCK_BYTES; i < byte; i++)
    count += starts_character (self->text[i]);
  return count;
}

NornSource *
norn_source_new (const char *path, GBytes *bytes)
{
  const char *save_again = _ ("Save the file again with the UTF-8 encoding.");
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size), *end;

  if (size > NORN_MAX_SOURCE_BYTES)
    return make_oversized (path);
  if (size >= 2
      && (memcmp (text, "\xff\xfe", 2) == 0 || memcmp (text, "\xfe\xff", 2) == 0
          || (text[0] == '\0') != (text[1] == '\0')))
    return norn_source_new_missing (path, _ ("The file is in UTF-16, not UTF-8"), save_again);
  if (size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0)
    {
      text += 3;
      size -= 3;
    }
  if (size == 0 || g_utf8_validate_len (text, size, &end))
    return make_source (path, text, size, NULL, NULL);
  return make_source (
      path, text, end - text,
      g_strdup_printf (_ ("The file is not UTF-8 text: it has the byte 0x%02X here"),
                       (guchar) *end),
      save_again);
}

NornSource *
norn_source_load (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (info != NULL && g_file_info_get_size (info) > (goffset) NORN_MAX_SOURCE_BYTES)
    return make_oversized (path);
  bytes = g_file_load_bytes (file, NULL, NULL, &error);
  if (bytes == NULL)
    return norn_source_new_missing (path, error->message,
                                    _ ("Check that the file is there and may be read."));
  return norn_source_new (path, bytes);
}

NornSource *
norn_source_new_missing (const char *path, const char *fault, const char *repair)
{
  return make_source (path, NULL, 0, g_strdup (fault), repair);
}

void
norn_source_free (NornSource *source)
{
  g_free (source->path);
  g_free (source->name);
  g_free (source->text);
  g_free (source->fault);
  g_array_unref (source->line_starts);
  g_array_unref (source->block_offsets);
  g_free (source);
}

const char *
norn_source_path (const NornSource *source)
{
  return source->path;
}

const char *
norn_source_name (const NornSource *source)
{
  return source->name;
}

const char *
norn_source_text (const NornSource *source)
{
  return source->text;
}

guint
norn_source_length (const NornSource *source)
{
  return source->length;
}

const char *
norn_source_fault (const NornSource *source, const char **out_repair)
{
  if (out_repair != NULL)
    *out_repair = source->repair;
  return source->fault;
}

guint
norn_source_line (const NornSource *source, guint byte)
{
  return find_last_at_most (source->line_starts, byte) + 1;
}

guint
norn_source_line_start (const NornSource *source, guint line)
{
  return g_array_index (source->line_starts, guint, line - 1);
}

NornPosition
norn_source_position (const NornSource *source, guint byte)
{
  guint line = norn_source_line (source, byte);
  guint offset = count_characters (source, MIN (byte, source->length));

  return (NornPosition){
    line, offset - count_characters (source, norn_source_line_start (source, line)) + 1, offset
  };
}

guint
norn_source_byte_at_offset (const NornSource *source, guint offset)
{
  guint block = find_last_at_most (source->block_offsets, offset);
  guint left = offset - g_array_index (source->block_offsets, guint, block);
  guint byte = block * BLOCK_BYTES;

  for (; byte < source->length; byte++)
    if (starts_character (source->text[byte]) && left-- == 0)
      break;
  return byte;
}

gboolean
norn_source_equal (const NornSource *source, const NornSource *other)
{
  return g_str_equal (source->path, other->path) && g_strcmp0 (source->fault, other->fault) == 0
         && g_str_equal (source->text, other->text);
}

guint
norn_source_map (const NornSource *from, const NornSource *to, guint byte)
{
  guint shorter = MIN (from->length, to->length), head = 0, tail = 0;

  while (head < MIN (shorter, byte) && from->text[head] == to->text[head])
    head++;
  if (head == byte)
    return byte;
  while (tail < shorter - head
         && from->text[from->length - tail - 1] == to->text[to->length - tail - 1])
    tail++;
  return byte >= from->length - tail ? to->length - (from->length - byte)
                                     : MIN (byte, to->length - tail);
}
