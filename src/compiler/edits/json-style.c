#include "compiler/edits/json-style.h"

#include <string.h>

#include "compiler/edits/lines.h"

/* With nothing to go by, a longer list of plain values gets a line for each. */
#define LONGEST_LINE 72
#define SAMPLE_VALUES 2000

typedef struct
{
  const NornJsonStyle *style;
  const char *json;
  GString *out;
} Writer;

guint
norn_json_skip_comment (const char *text, guint at)
{
  const char *close;

  if (text[at] == '/' && text[at + 1] == '/')
    return norn_line_end (text, at);
  if (text[at] != '/' || text[at + 1] != '*')
    return at;
  close = strstr (text + at + 2, "*/");
  return close != NULL ? (gsize) (close + 2 - text) : at + strlen (text + at);
}

guint
norn_json_skip_blanks (const char *text, guint at)
{
  for (;;)
    if (norn_json_skip_comment (text, at) > at)
      at = norn_json_skip_comment (text, at);
    else if (g_ascii_isspace (text[at]) || g_unichar_isspace (g_utf8_get_char (text + at)))
      at = g_utf8_next_char (text + at) - text;
    else
      return at;
}

guint
norn_json_find_comment (const char *text, guint at, guint end)
{
  for (gboolean is_in_string = FALSE; at < end && (is_in_string || text[at] != '/'); at++)
    if (text[at] == '"')
      is_in_string = !is_in_string;
    else
      at += text[at] == '\\';
  return MIN (at, end);
}

guint
norn_json_count_line_ends (const char *text, guint start, guint end)
{
  guint count = 0;

  for (guint at = start; at < end; at++)
    count += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
  return count;
}

char *
norn_json_style_indent_at (const NornJsonStyle *style, guint byte)
{
  byte = norn_line_start (style->text, byte);
  return g_strndup (style->text + byte, strspn (style->text + byte, " \t"));
}

gboolean
norn_json_style_is_one_line (const NornJsonStyle *style, const NornJson *value)
{
  return norn_line_end (style->text, value->span.start) >= value->span.end;
}

static gboolean
is_followed_by (const NornJsonStyle *style, const NornJson *value, char mark)
{
  return style->text[norn_json_skip_blanks (style->text, value->span.end)] == mark;
}

static gboolean
is_broken_up (const NornJsonStyle *style, const NornJson *container)
{
  return norn_json_count_line_ends (style->text, container->span.start, container[1].span.start)
         > 0;
}

/* That of the first container whose children begin below its bracket. Lines that are only aligned
 * with a key after a bracket would mislead a count of all lines. */
static char *
find_step (const NornJsonStyle *style)
{
  const NornJson *end = style->root + MIN (style->root->size, SAMPLE_VALUES);

  for (const NornJson *value = style->root; value < end; value++)
    if (value->size > 1 && is_broken_up (style, value))
      {
        g_autofree char *outer = norn_json_style_indent_at (style, value->span.start);
        g_autofree char *inner = norn_json_style_indent_at (style, value[1].span.start);

        if (strlen (inner) > strlen (outer))
          return g_strdup (inner + strlen (outer));
      }
  return g_strdup ("  ");
}

void
norn_json_style_init (NornJsonStyle *style, const NornSource *source, const NornJson *root)
{
  const char *text = norn_source_text (source);
  int before_colon = 0, after_colon = 0, after_comma = 0;

  for (const NornJson *value = root; value < root + MIN (root->size, SAMPLE_VALUES); value++)
    {
      const char *mark = text + value->span.end + strspn (text + value->span.end, " ");

      if (*mark == ':')
        {
          before_colon += mark[-1] == ' ' ? 1 : -1;
          after_colon += g_ascii_isspace (mark[1]) ? 1 : -1;
        }
      else if (*mark == ',' && mark[1] != '\n' && mark[1] != '\r')
        after_comma += mark[1] == ' ' ? 1 : -1;
    }
  *style = (NornJsonStyle){ text, root };
  style->step = find_step (style);
  style->colon = after_colon < 0 ? ":" : before_colon > 0 ? " : " : ": ";
  style->space = (after_comma != 0 ? after_comma : after_colon) < 0 ? "" : " ";
}

void
norn_json_style_clear (NornJsonStyle *style)
{
  g_free (style->step);
}

static gboolean
is_filled (const NornJson *value, NornJsonKind kind)
{
  return value != NULL && value->kind == kind && value->size > 1;
}

/* The nearest container of that kind with something in it: under that key, or on one line if `key`
 * is NULL. */
static const NornJson *
find_nearest (const NornJsonStyle *style, const NornJson *nearby, NornJsonKind kind,
              const char *key)
{
  gssize from = nearby - style->root, count = style->root->size;

  for (gssize i = 0; i < 2 * count; i++)
    {
      gssize index = i % 2 == 0 ? from - i / 2 : from + i / 2 + 1;
      const NornJson *value = style->root + CLAMP (index, 0, count - 1);

      if (index <= 0 || index >= count || value->kind != kind || value->size == 1)
        continue;
      if (key == NULL ? !is_broken_up (style, value)
                      : value[-1].kind == NORN_JSON_STRING && g_str_equal (value[-1].string, key)
                            && is_followed_by (style, value - 1, ':'))
        return value;
    }
  return NULL;
}

static gboolean
wants_lines (const NornJsonStyle *style, const NornJson *value)
{
  if (*style->space == '\0' && norn_json_style_is_one_line (style, style->root))
    return FALSE;
  for (guint i = 1; i < value->size; i++)
    if (value[i].kind == NORN_JSON_OBJECT || value[i].kind == NORN_JSON_ARRAY)
      return TRUE;
  return value->span.end - value->span.start > LONGEST_LINE;
}

static gboolean
has_trailing_comma (const NornJsonStyle *style, const NornJson *container)
{
  const NornJson *last = container + 1;
  gboolean is_object = container->kind == NORN_JSON_OBJECT;

  while (last + is_object + last[is_object].size < container + container->size)
    last += is_object + last[is_object].size;
  return is_broken_up (style, container) && is_followed_by (style, last + is_object, ',');
}

static const char *
choose_padding (const NornJsonStyle *style, const NornJsonPlace *place, const NornJson *like,
                NornJsonKind kind)
{
  if (like == NULL || is_broken_up (style, like))
    like = find_nearest (style, place->nearby, kind, NULL);
  return like != NULL && style->text[like->span.start + 1] == ' ' ? " " : "";
}

static void
copy_value (const Writer *self, const NornJson *value)
{
  g_string_append_len (self->out, self->json + value->span.start,
                       value->span.end - value->span.start);
}

static void write_value (const Writer *self, const NornJsonPlace *place, const NornJson *value);

static void
write_container (const Writer *self, const NornJsonPlace *place, const NornJson *value,
                 const NornJson *like)
{
  const NornJsonStyle *style = self->style;
  gboolean is_object = value->kind == NORN_JSON_OBJECT;
  gboolean has_lines = !place->is_in_line
                       && (like != NULL ? is_broken_up (style, like) : wants_lines (style, value));
  const char *padding = has_lines ? "" : choose_padding (style, place, like, value->kind);
  g_autofree char *indent = g_strconcat (place->indent, has_lines ? style->step : "", NULL);
  NornJsonPlace inner = { NULL, is_object || like == NULL ? NULL : like + 1,
                          like != NULL ? like : place->nearby, indent, !has_lines };

  g_string_append_c (self->out, is_object ? '{' : '[');
  for (const NornJson *child = value + 1; child != NULL; child = norn_json_next (value, child))
    {
      if (child > value + 1)
        g_string_append_c (self->out, ',');
      if (has_lines)
        g_string_append_printf (self->out, "\n%s", indent);
      else
        g_string_append (self->out, child > value + 1 ? style->space : padding);
      if (is_object)
        {
          copy_value (self, child);
          g_string_append (self->out, style->colon);
          inner.key = child->string;
        }
      write_value (self, &inner, child + is_object);
    }
  if (has_lines && style->root->size > 1
      && has_trailing_comma (style, like != NULL ? like : style->root))
    g_string_append_c (self->out, ',');
  if (has_lines)
    g_string_append_printf (self->out, "\n%s", place->indent);
  g_string_append_printf (self->out, "%s%c", padding, is_object ? '}' : ']');
}

static void
write_value (const Writer *self, const NornJsonPlace *place, const NornJson *value)
{
  if (value->kind != NORN_JSON_OBJECT && value->kind != NORN_JSON_ARRAY)
    copy_value (self, value);
  else if (value->size == 1)
    g_string_append (self->out, value->kind == NORN_JSON_OBJECT ? "{}" : "[]");
  else if (is_filled (place->like, value->kind))
    write_container (self, place, value, place->like);
  else
    write_container (self, place, value,
                     place->key != NULL
                         ? find_nearest (self->style, place->nearby, value->kind, place->key)
                         : NULL);
}

void
norn_json_style_write (const NornJsonStyle *style, const NornJsonPlace *place, const char *json,
                       GString *out)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (json, strlen (json));
  g_autoptr (NornSource) source = norn_source_new ("", bytes);
  g_autoptr (NornJsonDocument) document = NULL;
  g_auto (NornDiagnostics) diagnostics;

  norn_diagnostics_init (&diagnostics);
  document = norn_json_read (source, 0, &diagnostics);
  g_assert (diagnostics.errors == 0);
  write_value (&(Writer){ style, json, out }, place, norn_json_root (document));
}
