/* The one world, playhead and selection that all views of a window share.
 *
 * Signals, none with arguments:
 *   "program-changed"    there is a new program and a new world; the other two follow it
 *   "changed"            the playhead moved, or the history or its settings changed; and again
 *                        once the rules have settled, if they had not
 *   "selection-changed"
 * and
 *   "refused" (const char *message)  something that was asked for cannot be done
 *   "reviewed" (NornCompilation *)   its rule files have been run. If they have a fault, the last
 *                                    program stays
 *   "proposal-ended" (const char *refusal)  NULL if the step was taken. Unless a handler returns
 *                                    TRUE, a refusal is also emitted as "refused"
 */
#pragma once

#include "app/model/held-world.h"

#define NORN_TYPE_PLAYBACK (norn_playback_get_type ())
G_DECLARE_FINAL_TYPE (NornPlayback, norn_playback, NORN, PLAYBACK, GObject)

NornPlayback *norn_playback_new (void);

/* Runs the history again under a compilation without errors, on a worker thread. */
void norn_playback_load (NornPlayback *self, NornCompilation *compilation);

/* Both are NULL until the first program has loaded. Do not keep the world across signals. */
NornCompilation *norn_playback_get_compilation (NornPlayback *self);
const NornWorld *norn_playback_get_world (NornPlayback *self);

/* The two together, for a view that keeps facts or reasons, or asks questions (question.h). */
NornHeldWorld *norn_playback_get_held_world (NornPlayback *self);

/* Rises whenever the world or its history is another, but not when the playhead moves. */
guint norn_playback_get_revision (NornPlayback *self);

/* Changing either runs the history again. */
guint64 norn_playback_get_seed (NornPlayback *self);
void norn_playback_set_seed (NornPlayback *self, guint64 seed);
gboolean norn_playback_get_no_repeat (NornPlayback *self);
void norn_playback_set_no_repeat (NornPlayback *self, gboolean no_repeat);

/* The selection is an event, a label, a fact or other clause in Entish, a claim or query of the
 * rule files, or nothing. All but the fourth are kept by name when the program changes. */
guint32 norn_playback_get_selected_event (NornPlayback *self);
void norn_playback_select_event (NornPlayback *self, guint32 event);
gboolean norn_playback_get_selected_label (NornPlayback *self, const char **out_tag,
                                           const char **out_label);
void norn_playback_select_label (NornPlayback *self, const char *tag, const char *label);

const char *norn_playback_get_selected_clause (NornPlayback *self);
void norn_playback_select_clause (NornPlayback *self, const char *clause);
guint32 norn_playback_get_selected_verdict (NornPlayback *self);
void norn_playback_select_verdict (NornPlayback *self, guint32 verdict);

void norn_playback_seek (NornPlayback *self, NornPlace place);
/* Moves along the playhead's branch, as far as it goes. */
void norn_playback_move (NornPlayback *self, gint64 steps);

gboolean norn_playback_is_in_past (NornPlayback *self);

/* These add steps at the playhead, on a new branch if it is in the past. */
void norn_playback_run (NornPlayback *self, guint32 steps);
void norn_playback_force (NornPlayback *self, guint32 event);
void norn_playback_edit (NornPlayback *self, const NornEdit *edit);
/* Its step may take a while, in which the world is unsettled. Any seek drops it. */
void norn_playback_propose (NornPlayback *self, const NornRequest *request);
gboolean norn_playback_has_proposal (NornPlayback *self);
void norn_playback_drop_proposal (NornPlayback *self);
/* Takes the step at the playhead again on a new branch: as another event, or as a fresh roll or
 * draw, which may come out the same. */
gboolean norn_playback_can_reroll (NornPlayback *self);
void norn_playback_reroll (NornPlayback *self);

void norn_playback_drop_branch (NornPlayback *self, guint32 branch);
void norn_playback_restart (NornPlayback *self);
/* Either of those two can be undone until the history next changes. */
gboolean norn_playback_can_restore (NornPlayback *self);
void norn_playback_restore (NornPlayback *self);

/* Playing follows the branch to its end and then draws, until the history stops. */
gboolean norn_playback_get_playing (NornPlayback *self);
void norn_playback_set_playing (NornPlayback *self, gboolean playing);

/* The first step of a branch that differs from what the designer last played, or NORN_NONE. */
guint32 norn_playback_get_first_difference (NornPlayback *self, guint32 branch);
