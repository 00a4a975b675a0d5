/* The words that could complete one that is being typed. The list never takes the focus, so typing
 * goes on while it is open, and its owner hands it the keys.
 *
 * Signals:
 *   "accepted" (const char *word)  it has closed already
 */
#pragma once

#include <gtk/gtk.h>

#define NORN_TYPE_CANDIDATES (norn_candidates_get_type ())
G_DECLARE_FINAL_TYPE (NornCandidates, norn_candidates, NORN, CANDIDATES, GtkPopover)

/* `place` is in its parent. Unless it `chooses_first`, Enter and Tab are not its own until an arrow
 * key has chosen a word. */
void norn_candidates_open (NornCandidates *self, const char *const *words,
                           const GdkRectangle *place, gboolean chooses_first);
/* Whether it is open and has used the key. */
gboolean norn_candidates_handle_key (NornCandidates *self, guint key);
