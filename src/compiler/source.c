#include "compiler/source.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Characters are counted ahead at this spacing, so that a long line costs no more than a short. */
#define BLOCK_BYTES 128
#define ATTRIBUTES G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_STANDARD_TYPE

typedef struct
{
  GArray *line_starts;   /* in bytes */
  GArray *block_offsets; /* the characters before each block */
} Index;

struct NornSource
{
  char *path, *name;
  GBytes *buffer;   /* shared with its copies */
  const char *text; /* within that */
  guint length;
  char *fault;
  const char *repair;
  gboolean is_translation;
  Index *index; /* made when it is first needed */
};

static gboolean
starts_character (char byte)
{
  return ((guchar) byte & 0xc0) != 0x80;
}

static Index *
index_text (const char *text, guint length)
{
  Index *index = g_new (Index, 1);
  guint characters = 0, start = 0;

  index->line_starts = g_array_new (FALSE, FALSE, sizeof (guint));
  index->block_offsets = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint block = 0; block <= length; block += BLOCK_BYTES)
    {
      g_array_append_val (index->block_offsets, characters);
      for (guint i = block, end = MIN (block + BLOCK_BYTES, length); i < end; i++)
        characters += starts_character (text[i]);
    }
  for (;;)
    {
      g_array_append_val (index->line_starts, start);
      start += strcspn (text + start, "\r\n");
      if (start == length)
        return index;
      start += text[start] == '\r' && text[start + 1] == '\n' ? 2 : 1;
    }
}

static const Index *
get_index (const NornSource *source)
{
  NornSource *self = (NornSource *) source;

  if (g_once_init_enter (&self->index))
    g_once_init_leave (&self->index, index_text (self->text, self->length));
  return self->index;
}

/* Takes `buffer`, which has room for a NUL at `end`, and `fault`. */
static NornSource *
make_source (const char *path, char *buffer, gsize start, gsize end, char *fault,
             const char *repair)
{
  NornSource *self = g_new (NornSource, 1);

  buffer[end] = '\0';
  *self = (NornSource){ g_strdup (path),
                        g_filename_display_name (path),
                        g_bytes_new_take (buffer, end + 1),
                        buffer + start,
                        end - start,
                        fault,
                        repair };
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
  guint count = g_array_index (get_index (self)->block_offsets, guint, byte / BLOCK_BYTES);

  for (guint i = byte - byte % BLOCK_BYTES; i < byte; i++)
    count += starts_character (self->text[i]);
  return count;
}

/* At least this many bytes at the start are ASCII and not NUL. GLib checks one at a time. */
static gsize
count_ascii (const char *bytes, gsize size)
{
  gsize count = 0;

  for (guint64 word; count + sizeof word <= size; count += sizeof word)
    {
      memcpy (&word, bytes + count, sizeof word);
      if ((word | (word - 0x0101010101010101)) & 0x8080808080808080)
        break;
    }
  return count;
}

/* Takes `bytes`, which has room for one more. */
static NornSource *
decode (const char *path, char *bytes, gsize size)
{
  const char *save_again = _ ("Save the file again with the UTF-8 encoding."), *end;
  gsize start = size >= 3 && memcmp (bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  gsize ascii = count_ascii (bytes, size);

  if (size >= 4
      && (memcmp (bytes, "\xff\xfe\0\0", 4) == 0 || memcmp (bytes, "\0\0\xfe\xff", 4) == 0))
    return make_source (path, bytes, 0, 0, g_strdup (_ ("The file is in UTF-32, not UTF-8")),
                        save_again);
  if (size >= 2
      && (memcmp (bytes, "\xff\xfe", 2) == 0 || memcmp (bytes, "\xfe\xff", 2) == 0
          || (bytes[0] == '\0') != (bytes[1] == '\0')))
    return make_source (path, bytes, 0, 0, g_strdup (_ ("The file is in UTF-16, not UTF-8")),
                        save_again);
  if (g_utf8_validate_len (bytes + ascii, size - ascii, &end))
    return make_source (path, bytes, start, size, NULL, NULL);
  return make_source (
      path, bytes, start, end - bytes,
      g_strdup_printf (_ ("The file is not UTF-8 text: it has the byte 0x%02X here"),
                       (guchar) *end),
      save_again);
}

NornSource *
norn_source_new (const char *path, GBytes *bytes)
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  if (size > NORN_MAX_SOURCE_BYTES)
    return make_oversized (path);
  return decode (path, g_string_free (g_string_new_len (text, (gssize) size), FALSE), size);
}

NornSource *
norn_source_load (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GFileType type = info != NULL ? g_file_info_get_file_type (info) : G_FILE_TYPE_UNKNOWN;
  g_autoptr (GError) error = NULL;
  char *bytes;
  gsize size;

  if (type == G_FILE_TYPE_SYMBOLIC_LINK)
    return norn_source_new_missing (path, _ ("The file is a symbolic link that leads to nothing"),
                                    _ ("Bring back the file that it names, or delete the link."));
  /* Reading a pipe or a device might never end. */
  if (type == G_FILE_TYPE_SPECIAL)
    return norn_source_new_missing (path, _ ("This is a pipe or a device, and not a file"),
                                    _ ("Put its text in an ordinary file."));
  if (info != NULL && g_file_info_get_size (info) > (goffset) NORN_MAX_SOURCE_BYTES)
    return make_oversized (path);
  if (!g_file_get_contents (path, &bytes, &size, &error))
    return norn_source_new_missing (path, error->message,
                                    _ ("Check that the file is there and may be read."));
  return decode (path, bytes, size);
}

NornSource *
norn_source_new_missing (const char *path, const char *fault, const char *repair)
{
  return make_source (path, g_strdup (""), 0, 0, g_strdup (fault), repair);
}

NornSource *
norn_source_copy (const NornSource *source)
{
  NornSource *copy = g_new (NornSource, 1);

  *copy = (NornSource){ g_strdup (source->path), g_strdup (source->name),
                        g_bytes_ref (source->buffer), source->text, source->length };
  copy->is_translation = source->is_translation;
  return copy;
}

void
norn_source_free (NornSource *source)
{
  g_free (source->path);
  g_free (source->name);
  g_bytes_unref (source->buffer);
  g_free (source->fault);
  if (source->index != NULL)
    {
      g_array_unref (source->index->line_starts);
      g_array_unref (source->index->block_offsets);
      g_free (source->index);
    }
  g_free (source);
}

void
norn_source_mark_translation (NornSource *source)
{
  source->is_translation = TRUE;
}

gboolean
norn_source_is_translation (const NornSource *source)
{
  return source->is_translation;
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
  return byte > 0 ? find_last_at_most (get_index (source)->line_starts, byte) + 1 : 1;
}

guint
norn_source_line_start (const NornSource *source, guint line)
{
  return g_array_index (get_index (source)->line_starts, guint, line - 1);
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
  guint block = find_last_at_most (get_index (source)->block_offsets, offset);
  guint left = offset - g_array_index (get_index (source)->block_offsets, guint, block);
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
         && source->length == other->length
         && (source->text == other->text
             || memcmp (source->text, other->text, source->length) == 0);
}

guint
norn_sources_find (const GPtrArray *sources, const char *path)
{
  for (guint file = 0; file < sources->len; file++)
    if (g_strcmp0 (norn_source_path (g_ptr_array_index (sources, file)), path) == 0)
      return file;
  return NORN_NONE;
}

gboolean
norn_sources_equal (const GPtrArray *sources, const GPtrArray *others)
{
  for (guint i = 0; i < sources->len && sources->len == others->len; i++)
    if (!norn_source_equal (g_ptr_array_index (sources, i), g_ptr_array_index (others, i)))
      return FALSE;
  return sources->len == others->len;
}

guint
norn_source_map (const NornSource *from, const NornSource *to, guint byte)
{
  guint shorter = MIN (from->length, to->length), head = 0, tail = 0;

  while (head + BLOCK_BYTES <= MIN (shorter, byte)
         && memcmp (from->text + head, to->text + head, BLOCK_BYTES) == 0)
    head += BLOCK_BYTES;
  while (head < MIN (shorter, byte) && from->text[head] == to->text[head])
    head++;
  if (head == byte)
    return byte;
  while (tail + BLOCK_BYTES <= shorter - head
         && memcmp (from->text + from->length - tail - BLOCK_BYTES,
                    to->text + to->length - tail - BLOCK_BYTES, BLOCK_BYTES)
                == 0)
    tail += BLOCK_BYTES;
  while (tail < shorter - head
         && from->text[from->length - tail - 1] == to->text[to->length - tail - 1])
    tail++;
  return byte >= from->length - tail ? to->length - (from->length - byte)
                                     : MIN (byte, to->length - tail);
}
