/* The words and icons for steps, branches and labels, so that every view uses the same. */
#pragma once

#include "analysis/tally.h"

static inline gboolean
norn_step_is_move (NornStepInfo step)
{
  return step.kind == NORN_STEP_MOVED || step.kind == NORN_STEP_VOID_MOVE;
}

char *norn_edit_title (const NornEdit *edit);
/* The event with its storyline and outcome, the move or play, or any other step in words. */
char *norn_step_title (const NornWorld *world, NornStepInfo step);
/* The same, where the storyline goes without saying. */
char *norn_step_bare_title (const NornWorld *world, NornStepInfo step);
/* An occurrence as a drawn step, for those two. */
NornStepInfo norn_occurrence_as_step (NornOccurrence occurrence);
/* The index of a step's first `auto` occurrence, if it has any. */
guint32 norn_step_first_auto (const NornWorld *world, NornPlace place);
/* Those occurrences, one a line; or NULL. */
char *norn_step_autos_text (const NornWorld *world, NornPlace place, guint most);
/* Whether the main storyline ends in it. */
gboolean norn_step_ends_history (const NornWorld *world, NornPlace place);
/* The clock's reading after a step, as "year 12"; or NULL without a clock. */
char *norn_time_text (const NornWorld *world, NornPlace place);
/* How a step came about; NULL for a plain draw or move. */
char *norn_step_note (NornStepInfo step);
const char *norn_step_icon (NornStepInfo step);
/* Whether it is an event, a roll or a draw, and so might have come out otherwise. */
gboolean norn_step_is_by_chance (NornStepInfo step);
/* Why a step was not taken. */
const char *norn_refusal_text (NornStatus status);
/* The world's last fault or refusal, with its file and line. */
char *norn_fault_text (const NornWorld *world, NornSpan *out_place);

char *norn_branch_title (const NornWorld *world, guint32 branch);
/* "label" or "tag: label", with the number of copies if that is not one. */
char *norn_tally_title (const NornTally *tally, gboolean with_tag);
/* An eligible event's probability. Only a certainty reads 100%, and nothing reads 0%. */
char *norn_chance_text (double probability);
