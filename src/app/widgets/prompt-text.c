#include "app/widgets/prompt-text.h"

#include <string.h>

#define MAX_LINES 1000

struct NornPromptHistory
{
  GPtrArray *lines;
  guint position; /* lines->len when not walking */
  char *unfinished;
};

static gboolean
is_in_word (const char *place)
{
  gunichar c = g_utf8_get_char (place);

  return c == '_' || g_unichar_isalnum (c) || g_unichar_ismark (c);
}

NornPromptHistory *
norn_prompt_history_new (void)
{
  NornPromptHistory *self = g_new0 (NornPromptHistory, 1);

  self->lines = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
norn_prompt_history_free (NornPromptHistory *self)
{
  g_ptr_array_unref (self->lines);
  g_free (self->unfinished);
  g_free (self);
}

void
norn_prompt_history_add (NornPromptHistory *self, const char *line)
{
  GPtrArray *lines = self->lines;

  if (lines->len == 0 || !g_str_equal (g_ptr_array_index (lines, lines->len - 1), line))
    g_ptr_array_add (lines, g_strdup (line));
  if (lines->len > MAX_LINES)
    g_ptr_array_remove_index (lines, 0);
  self->position = lines->len;
}

const char *
norn_prompt_history_older (NornPromptHistory *self, const char *shown)
{
  if (self->position == 0)
    return NULL;
  if (self->position == self->lines->len)
    {
      g_autofree char *old = self->unfinished;

      self->unfinished = g_strdup (shown);
    }
  return g_ptr_array_index (self->lines, --self->position);
}

const char *
norn_prompt_history_newer (NornPromptHistory *self)
{
  if (self->position == self->lines->len)
    return NULL;
  self->position++;
  return self->position < self->lines->len ? g_ptr_array_index (self->lines, self->position)
                                           : self->unfinished;
}

NornWord
norn_word_at (const char *text, int cursor)
{
  const char *place = g_utf8_offset_to_pointer (text, cursor);
  NornWord word = { cursor, cursor };

  for (const char *c = place; c > text && is_in_word (g_utf8_prev_char (c));
       c = g_utf8_prev_char (c))
    word.start--;
  for (const char *c = place; is_in_word (c); c = g_utf8_next_char (c))
    word.end++;
  return word;
}

char *
norn_common_prefix (const char *const *words)
{
  gsize length = strlen (words[0]);

  for (guint i = 1; words[i] != NULL; i++)
    {
      gsize same = 0;

      while (same < length && words[i][same] == words[0][same])
        same++;
      length = same;
    }
  while (length > 0 && (words[0][length] & 0xC0) == 0x80)
    length--;
  return g_strndup (words[0], length);
}
