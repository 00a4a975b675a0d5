/* The one world, playhead and selection that all views of a window share.
 *
 * Signals, none with arguments:
 *   "program-changed"    there is a new program and a new world; the other two follow it
 *   "changed"            the playhead moved, or the history or its settings changed; and again
 *                        once the rules have settled or the quests are planned, if they were not
 *   "selection-changed"
 *   "storyline-changed"  the selected storyline is another, or has another number
 *   "planning"           norn_playback_get_planning() has something else to say
 * and
 *   "refused" (const char *message)  something that was asked for cannot be done
 *   "reviewed" (NornCompilation *)   its rule files have been run. If they have a fault, the last
 *                                    program stays
 *   "proposal-ended" (const char *refusal)  of a statement: NULL if its step was taken. Unless a
 *                                    handler returns TRUE, a refusal is also emitted as "refused"
 *   "faulted" (const NornSpan *)     the place of the fault that has just been "refused"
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
/* The same, but not when the history only grows. */
guint norn_playback_get_edition (NornPlayback *self);

/* Changing either runs the history again. At first the seed is the project's, or a fresh one. */
guint64 norn_playback_get_seed (NornPlayback *self);
void norn_playback_set_seed (NornPlayback *self, guint64 seed);
gboolean norn_playback_get_no_repeat (NornPlayback *self);
void norn_playback_set_no_repeat (NornPlayback *self, gboolean no_repeat);

/* The action that starts the quests' world, or false and NULL for the program's own. Where the
 * program has none, the first of norn_list_init_actions() is taken. Setting it clears the history
 * as norn_playback_restart() does. */
gboolean norn_playback_get_init (NornPlayback *self, NornMove *out_init);
void norn_playback_set_init (NornPlayback *self, const NornMove *init);
/* The world of a script that views show. Setting it emits "changed". */
guint32 norn_playback_get_realm (NornPlayback *self);
void norn_playback_set_realm (NornPlayback *self, guint32 realm);

/* The code of the language in which the game is told, or "" for the sources' own. It is the
 * property "language", and setting it emits "changed" too. A code stays while the program lacks it,
 * and norn_program_find_language() then gives NORN_NONE. */
const char *norn_playback_get_language (NornPlayback *self);
void norn_playback_set_language (NornPlayback *self, const char *code);

/* The storyline whose odds and tags the views show: always one of the present world, or NORN_MAIN.
 * It is kept by name, and another stands in while the world lacks it. A selected event or label of
 * its ruleset goes along with it, which is not told as "selection-changed". */
guint32 norn_playback_get_storyline (NornPlayback *self);
void norn_playback_set_storyline (NornPlayback *self, guint32 storyline);
/* The one that is meant by a ruleset, or by an event of it: the last of its storylines that was
 * selected, or else the first. NORN_NONE if it has none. */
guint32 norn_playback_find_storyline_in (NornPlayback *self, guint32 ruleset);
guint32 norn_playback_find_storyline_for (NornPlayback *self, guint32 event);
/* The one that is meant by a tag: the selected one if it has the tag, or else the main one. */
guint32 norn_playback_find_storyline_with (NornPlayback *self, const char *tag);

/* The selection is an event, a play, a label, a fact or other clause in Entish, a claim or query of
 * the rule files, a quest, a move, a fact of quests, or nothing. All but a claim or query are kept
 * by name when the program changes. Selecting an event selects the storyline that it means. */
guint32 norn_playback_get_selected_event (NornPlayback *self);
void norn_playback_select_event (NornPlayback *self, guint32 event);
/* Selects its event or play, and its storyline. */
void norn_playback_select_occurrence (NornPlayback *self, NornPlace place, guint32 index);
/* A play's event counts as selected too. The arguments last as long as the selection. */
gboolean norn_playback_get_selected_play (NornPlayback *self, NornPlay *out_play);
void norn_playback_select_play (NornPlayback *self, const NornPlay *play);
/* The storyline of the selected event, play or label; else NORN_NONE. */
guint32 norn_playback_get_storyline_of_selection (NornPlayback *self);
gboolean norn_playback_get_selected_label (NornPlayback *self, const char **out_tag,
                                           const char **out_label);
void norn_playback_select_label (NornPlayback *self, const char *tag, const char *label);
/* It selects the storyline too, unless that is the main one. */
void norn_playback_select_label_of (NornPlayback *self, guint32 storyline, const char *tag,
                                    const char *label);

const char *norn_playback_get_selected_clause (NornPlayback *self);
void norn_playback_select_clause (NornPlayback *self, const char *clause);
guint32 norn_playback_get_selected_verdict (NornPlayback *self);
void norn_playback_select_verdict (NornPlayback *self, guint32 verdict);

/* Selecting any of these three shows its realm. NORN_NONE selects nothing. */
guint32 norn_playback_get_selected_quest (NornPlayback *self);
void norn_playback_select_quest (NornPlayback *self, guint32 quest);
gboolean norn_playback_get_selected_move (NornPlayback *self, NornMove *out_move);
void norn_playback_select_move (NornPlayback *self, const NornMove *move);
gboolean norn_playback_get_selected_quest_fact (NornPlayback *self, NornQuestFact *out_fact);
void norn_playback_select_quest_fact (NornPlayback *self, const NornQuestFact *fact);
/* A step of a quest's plan, from 0, selects both the quest and the move. It is NORN_NONE while the
 * playhead is not where it was selected, or the plan has another move there. */
guint32 norn_playback_get_selected_plan_step (NornPlayback *self);
void norn_playback_select_plan_step (NornPlayback *self, guint32 quest, guint32 index);
/* The quest of the realm that was last selected, else the one most worth seeing; or NORN_NONE. */
guint32 norn_playback_get_shown_quest (NornPlayback *self);

void norn_playback_seek (NornPlayback *self, NornPlace place);
/* Moves along the playhead's branch, as far as it goes. */
void norn_playback_move (NornPlayback *self, gint64 steps);

gboolean norn_playback_is_in_past (NornPlayback *self);

/* These add steps at the playhead, on a new branch if it is in the past. A step waits while the
 * world needs to settle or plan first, and may then take a while itself. Any seek drops it. */
void norn_playback_run (NornPlayback *self, guint32 steps);
/* In the storyline that the event means; the second, in any. */
void norn_playback_force (NornPlayback *self, guint32 event);
void norn_playback_force_in (NornPlayback *self, guint32 storyline, guint32 event);
void norn_playback_edit (NornPlayback *self, const NornEdit *edit);
void norn_playback_propose (NornPlayback *self, const NornRequest *request);
/* Whether a statement waits, or the rules are at work on any step. */
gboolean norn_playback_has_proposal (NornPlayback *self);
void norn_playback_drop_proposal (NornPlayback *self);
/* Takes the step at the playhead again on a new branch: as another event, or as a fresh roll or
 * draw, which may come out the same. For a tick, it draws the round before it again. */
gboolean norn_playback_can_reroll (NornPlayback *self);
void norn_playback_reroll (NornPlayback *self);

/* Applies a move or, if the branch goes on with that very move, steps over it. NORN_UNSETTLED means
 * that it waits, or is under way. Any refusal, then or now, is emitted as "refused". */
NornStatus norn_playback_apply_move (NornPlayback *self, const NornMove *move);
/* The same for a play. */
NornStatus norn_playback_apply_play (NornPlayback *self, const NornPlay *play);
/* Whether any step waits or is under way. */
gboolean norn_playback_is_stepping (NornPlayback *self);
/* The move, statement, forced event or edit that waits or is under way, as text; or NULL. */
const char *norn_playback_get_waiting_step (NornPlayback *self);
/* Applies up to so many moves, each as norn_world_next_move() gives it for `quest`. */
void norn_playback_follow_plan (NornPlayback *self, guint32 quest, guint32 moves);
/* Whether stepping and playing do that, since there are quests and no events. */
gboolean norn_playback_steps_by_plan (NornPlayback *self);
/* Whether stepping can add a step at the playhead, or may once the quests are planned. */
gboolean norn_playback_can_step (NornPlayback *self);

/* Whether anything happens by itself: the program has a clock, or events of chance. */
gboolean norn_playback_has_time (NornPlayback *self);
/* Takes turns to the end of so many rounds. Where the branch goes on with turns, it follows them.
 */
void norn_playback_pass_rounds (NornPlayback *self, guint32 rounds);
/* The same, until a round changes the legal moves, or a quest's status or goal. */
#define NORN_MAX_WAIT 100
void norn_playback_wait (NornPlayback *self);
gboolean norn_playback_is_waiting (NornPlayback *self);
/* Rewinds to before the last move, or else the turns since it in the last round. */
void norn_playback_take_back (NornPlayback *self);

/* Whether a worker has been searching for more than a moment, for the world or for a replay.
 * `out_quest` is the name of the quest, or NULL between searches. Both may be NULL. */
gboolean norn_playback_get_planning (NornPlayback *self, NornPlanningProgress *out_progress,
                                     const char **out_quest);
/* The quests that wait become unknown, until the history is planned again. */
void norn_playback_stop_planning (NornPlayback *self);
gboolean norn_playback_can_plan_again (NornPlayback *self);
void norn_playback_plan_again (NornPlayback *self);

void norn_playback_drop_branch (NornPlayback *self, guint32 branch);
void norn_playback_restart (NornPlayback *self);
/* Replaces the history, the playhead, the seed and the settings with those of a world, to which it
 * adds a reference. False if that world is of another compilation. */
gboolean norn_playback_adopt (NornPlayback *self, NornHeldWorld *held);
/* These two replace it with an empty one that starts from a saved game, or from the sources again.
 * They need a program. */
gboolean norn_playback_open_save (NornPlayback *self, const char *path, GError **error);
void norn_playback_close_save (NornPlayback *self);
/* The name of that save's file, or NULL. */
const char *norn_playback_get_save_name (NornPlayback *self);
/* Any of those changes can be undone until the history next changes. */
gboolean norn_playback_can_restore (NornPlayback *self);
void norn_playback_restore (NornPlayback *self);

/* Playing follows the branch to its end and then steps, until the history stops. */
gboolean norn_playback_get_playing (NornPlayback *self);
void norn_playback_set_playing (NornPlayback *self, gboolean playing);

/* The first step of a branch that differs from what the designer last played, or NORN_NONE. */
guint32 norn_playback_get_first_difference (NornPlayback *self, guint32 branch);
/* The world as they last played it, with the same branches; NULL unless differences are shown. */
const NornWorld *norn_playback_get_played_world (NornPlayback *self);
