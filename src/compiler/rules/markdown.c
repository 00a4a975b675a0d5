#include "compiler/rules/markdown.h"

#include <string.h>

#include "compiler/project.h"

typedef struct
{
  char mark;
  gsize length;
  guint quotes;
  const char *info;
} Fence;

static const char *
next_line (const char *line)
{
  line += strcspn (line, "\r\n");
  return line + (*line != '\0') + (line[0] == '\r' && line[1] == '\n');
}

/* Past the indents and the marks of block quotes and list items. */
static const char *
skip_containers (const char *at)
{
  for (;;)
    {
      gsize digits = strspn (at += strspn (at, " \t>"), "0123456789");

      if (at[digits] == '\0' || strchr (digits > 0 ? ".)" : "-+*", at[digits]) == NULL
          || at[digits + 1] != ' ')
        return at;
      at += digits + 1;
    }
}

const char *
norn_skip_quotes (const char *line, guint *quotes)
{
  guint found = 0;

  for (; found < *quotes && line[strspn (line, " \t")] == '>'; found++)
    line += strspn (line, " \t") + 1;
  *quotes = found;
  return line;
}

/* The one at `at`, in a line. Its length is 0 if there is none. */
static Fence
read_fence (const char *line, const char *at)
{
  Fence fence = { *at, *at == '`' ? strspn (at, "`") : strspn (at, "~") };

  for (; line < at; line++)
    fence.quotes += *line == '>';

  fence.info = at + fence.length + strspn (at + fence.length, " \t");
  if (fence.length < 3 || (fence.mark == '`' && fence.info[strcspn (fence.info, "`\r\n")] == '`'))
    fence.length = 0;
  return fence;
}

static gboolean
closes (const char *line, const Fence *opening)
{
  guint quotes = opening->quotes;
  const char *at = norn_skip_quotes (line, &quotes);
  Fence fence = read_fence (line, at + strspn (at, " \t"));

  return *line == '\0' || quotes < opening->quotes
         || (fence.mark == opening->mark && fence.length >= opening->length
             && strchr ("\r\n", *fence.info) != NULL);
}

GArray *
norn_find_passages (const NornSource *source)
{
  GArray *passages = g_array_new (FALSE, FALSE, sizeof (NornPassage));
  const char *text = norn_source_text (source);
  NornPassage passage = { 0, norn_source_length (source) };

  if (norn_language_of (norn_source_path (source)) != NORN_LANGUAGE_MARKDOWN)
    return g_array_append_val (passages, passage);
  for (const char *line = text; *line != '\0'; line = next_line (line))
    {
      Fence fence = read_fence (line, skip_containers (line));

      if (strncmp (skip_containers (line), "<!--", 4) == 0 && (line = strstr (line, "-->")) == NULL)
        break;
      if (fence.length == 0)
        continue;
      line = next_line (line);
      passage = (NornPassage){ line - text, 0, fence.quotes };
      while (!closes (line, &fence))
        line = next_line (line);
      passage.end = line - text;
      if (g_ascii_strncasecmp (fence.info, "entish", 6) == 0 && !g_ascii_isalnum (fence.info[6]))
        g_array_append_val (passages, passage);
    }
  return passages;
}
