/* What a prompt does with text: its history, and the words that it completes. */
#pragma once

#include <glib.h>

typedef struct NornPromptHistory NornPromptHistory;

NornPromptHistory *norn_prompt_history_new (void);
void norn_prompt_history_free (NornPromptHistory *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPromptHistory, norn_prompt_history_free)

/* Ends any walk, and keeps the line unless it repeats the last. The oldest lines are forgotten. */
void norn_prompt_history_add (NornPromptHistory *self, const char *line);

/* The line to show in place of `shown`, or NULL if there is none that way. Past the newest comes
 * the line that was being typed when the walk began. Borrowed until the next call. */
const char *norn_prompt_history_older (NornPromptHistory *self, const char *shown);
const char *norn_prompt_history_newer (NornPromptHistory *self);

/* In characters. A word is made of letters of any script, digits and underscores. */
typedef struct
{
  int start, end;
} NornWord;

/* The word that the cursor touches; empty if there is none. */
NornWord norn_word_at (const char *text, int cursor);

/* The whole characters with which all of one or more words begin. */
char *norn_common_prefix (const char *const *words);
