#include "app/help/markdown.h"

#include <string.h>

#define FENCE "```"
#define CODE_STYLE                                                                                 \
  "font_family='monospace' size='90%' bgcolor='gray' bgalpha='15%' insert_hyphens='false'"

typedef struct
{
  char **line;
  GPtrArray *blocks;
  GRegex *span, *opening, *cell_end;
  NornLocateFunc locate;
  gconstpointer data;
} Reader;

static void
free_block (gpointer data)
{
  NornManualBlock *block = data;

  g_free (block->detail);
  g_string_free (block->text, TRUE);
  g_ptr_array_unref (block->markup);
  g_free (block);
}

static NornManualBlock *
add_block (Reader *self, NornBlockKind kind, guint level)
{
  NornManualBlock *block = g_new (NornManualBlock, 1);

  *block = (NornManualBlock){ kind, level, NULL, g_string_new (NULL),
                              g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (self->blocks, block);
  return block;
}

/* NULL unless the group took part in the match. */
static char *
fetch (const GMatchInfo *match, const char *group)
{
  int start = -1;

  g_match_info_fetch_named_pos (match, group, &start, NULL);
  return start >= 0 ? g_match_info_fetch_named (match, group) : NULL;
}

static void
add_plain (const char *text, gssize length, GString *markup, GString *plain)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
  g_string_append_len (plain, text, length);
}

/* spans = (code | bold | italic | link | escape | any other text)* */
static void
read_spans (const Reader *self, const char *text, GString *markup, GString *plain)
{
  g_autoptr (GMatchInfo) match = NULL;
  int done = 0;

  for (g_regex_match (self->span, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *code = fetch (match, "code"), *stars = fetch (match, "stars"),
                      *target = fetch (match, "target");
      g_autofree char *inner = fetch (match, target != NULL ? "label" : "stressed");
      g_autofree char *place = target != NULL ? self->locate (target, self->data) : NULL;
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      add_plain (text + done, start - done, markup, plain);
      done = end;
      if (code != NULL)
        {
          g_string_append (markup, "<span " CODE_STYLE ">");
          add_plain (g_strstrip (code), -1, markup, plain);
          g_string_append (markup, "</span>");
        }
      else if (stars != NULL)
        {
          g_string_append (markup, stars[1] != '\0' ? "<b>" : "<i>");
          read_spans (self, inner, markup, plain);
          g_string_append (markup, stars[1] != '\0' ? "</b>" : "</i>");
        }
      else if (place != NULL)
        {
          g_autofree char *tag = g_markup_printf_escaped ("<a href=\"%s\">", place);

          g_string_append (markup, tag);
          read_spans (self, inner, markup, plain);
          g_string_append (markup, "</a>");
        }
      else if (target != NULL)
        read_spans (self, inner, markup, plain);
      else
        add_plain (text + start + 1, 1, markup, plain);
    }
  add_plain (text + done, -1, markup, plain);
}

static void
add_text (const Reader *self, NornManualBlock *block, const char *text)
{
  GString *markup = g_string_new (NULL);

  if (block->text->len > 0)
    g_string_append (block->text, " · ");
  read_spans (self, text, markup, block->text);
  g_ptr_array_add (block->markup, g_string_free (markup, FALSE));
}

static char *
make_anchor (const char *heading)
{
  GString *anchor = g_string_new (NULL);

  for (; *heading != '\0'; heading = g_utf8_next_char (heading))
    if (*heading == ' ' || *heading == '-')
      g_string_append_c (anchor, '-');
    else if (*heading == '_' || g_unichar_isalnum (g_utf8_get_char (heading)))
      g_string_append_unichar (anchor, g_unichar_tolower (g_utf8_get_char (heading)));
  return g_string_free (anchor, FALSE);
}

static gsize
indent_of (const char *line)
{
  return strspn (line, " ");
}

static void
read_code (Reader *self, NornManualBlock *block)
{
  gsize indent = indent_of (*self->line), ticks = strspn (*self->line + indent, "`");

  for (self->line++; *self->line != NULL;)
    {
      const char *line = *self->line++;

      if (strspn (line + indent_of (line), "`") >= ticks)
        break;
      g_string_append_printf (block->text, "%s%s", block->text->len > 0 ? "\n" : "",
                              line + MIN (indent, indent_of (line)));
    }
}

static void
read_table (Reader *self)
{
  for (guint place = 0; *self->line != NULL && *g_strstrip (*self->line) == '|'; self->line++)
    {
      g_auto (GStrv) cells = g_regex_split (self->cell_end, *self->line + 1, 0);
      NornManualBlock *row;

      if (place == 1 && (*self->line)[strspn (*self->line, "|-: ")] == '\0')
        continue;
      row = add_block (self, NORN_BLOCK_ROW, place++);
      for (char **cell = cells; *cell != NULL && (cell[1] != NULL || **cell != '\0'); cell++)
        {
          g_autoptr (GString) text = g_string_new (g_strstrip (*cell));

          g_string_replace (text, "\\|", "|", 0);
          add_text (self, row, text->str);
        }
    }
}

/* From a byte of this line to where the next block opens. */
static void
read_prose (Reader *self, NornManualBlock *block, gsize start)
{
  g_autoptr (GString) text = g_string_new (*self->line + start);

  for (self->line++; *self->line != NULL && !g_regex_match (self->opening, *self->line, 0, NULL);
       self->line++)
    g_string_append_printf (text, " %s", *self->line + indent_of (*self->line));
  add_text (self, block, text->str);
}

static void
read_block (Reader *self)
{
  const char *line = *self->line, *rest = line + indent_of (line);
  guint depth = rest > line;
  g_autoptr (GMatchInfo) match = NULL;
  gboolean opens = g_regex_match (self->opening, line, 0, &match);
  g_autofree char *marker = opens ? fetch (match, "marker") : NULL;
  g_autofree char *picture = opens ? fetch (match, "picture") : NULL;
  NornManualBlock *block;

  if (!opens)
    read_prose (self, add_block (self, NORN_BLOCK_PARAGRAPH, depth), indent_of (line));
  else if (g_str_has_prefix (rest, FENCE))
    read_code (self, add_block (self, NORN_BLOCK_CODE, depth));
  else if (*rest == '|')
    read_table (self);
  else if (marker != NULL)
    {
      block = add_block (self, NORN_BLOCK_ITEM, depth);
      block->detail = g_strdup (g_ascii_isdigit (*marker) ? marker : "•");
      read_prose (self, block, indent_of (line) + strlen (marker) + 1);
    }
  else if (picture != NULL)
    {
      g_autofree char *caption = fetch (match, "caption");

      block = add_block (self, NORN_BLOCK_PICTURE, depth);
      block->detail = self->locate (picture, self->data);
      g_string_assign (block->text, caption);
      self->line++;
    }
  else if (*rest == '#')
    {
      block = add_block (self, NORN_BLOCK_HEADING, strspn (rest, "#"));
      add_text (self, block, rest + block->level + 1);
      block->detail = make_anchor (block->text->str);
      self->line++;
    }
  else
    self->line++;
}

GPtrArray *
norn_markdown_read (const char *text, NornLocateFunc locate, gconstpointer data)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GRegex) span =
      g_regex_new ("(?<ticks>`+)(?<code>.+?)(?<!`)\\k<ticks>(?!`)"
                   "|(?<stars>\\*\\*?)(?<stressed>[^*\\s].*?)(?<!\\s)\\k<stars>"
                   "|\\[(?<label>[^][]+)\\]\\((?<target>[^)\\s]+)\\)"
                   "|\\\\[][\\\\`*_<>#|]",
                   0, 0, NULL);
  g_autoptr (GRegex) opening = g_regex_new ("^ *($|" FENCE "+[^`]*$|\\||#+ "
                                            "|(?<marker>[-*]|[0-9]{1,2}\\.) "
                                            "|!\\[(?<caption>.*)\\]\\((?<picture>.+)\\)$)",
                                            0, 0, NULL);
  g_autoptr (GRegex) cell_end = g_regex_new ("(?<!\\\\)\\|", 0, 0, NULL);
  Reader reader = {
    lines, g_ptr_array_new_with_free_func (free_block), span, opening, cell_end, locate, data
  };

  while (*reader.line != NULL)
    read_block (&reader);
  return reader.blocks;
}
