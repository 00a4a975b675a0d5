/* The line of a console. Up and Down walk its history, and Tab completes the word at the cursor.
 *
 * Signals:
 *   "submitted" (const char *text)  on Enter, unless the line is blank; it is already cleared
 */
#pragma once

#include <gtk/gtk.h>

#define NORN_TYPE_PROMPT (norn_prompt_get_type ())
G_DECLARE_FINAL_TYPE (NornPrompt, norn_prompt, NORN, PROMPT, GtkWidget)

/* The words that could replace `prefix`, which is never empty, in the order to list them. The
 * prompt frees them. NULL means none. */
typedef GStrv (*NornPromptCompleteFunc) (gpointer data, const char *prefix);

GtkWidget *norn_prompt_new (void);

/* `data` is borrowed until the next call; `func` may be NULL. */
void norn_prompt_set_complete_func (NornPrompt *self, NornPromptCompleteFunc func, gpointer data);
void norn_prompt_set_placeholder (NornPrompt *self, const char *text);

const char *norn_prompt_get_text (NornPrompt *self);
/* Puts the cursor at the end. */
void norn_prompt_set_text (NornPrompt *self, const char *text);
/* Selects the bytes from `start` to `end`. */
void norn_prompt_select (NornPrompt *self, guint start, guint end);
/* For one at the top of a pane: it gets an accessible name, and lists completions below it. */
void norn_prompt_set_heading (NornPrompt *self, const char *name);
