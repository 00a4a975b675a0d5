/* What befell each storyline along one branch. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* Where a storyline has several at once, the earlier kinds say more. */
typedef enum
{
  NORN_MARK_STEP, /* its own turn or edit. Plays, moves and statements are the main one's */
  NORN_MARK_AUTO,
  NORN_MARK_BEGINS, /* these four are its *milestones* */
  NORN_MARK_PAUSES,
  NORN_MARK_RESUMES,
  NORN_MARK_ENDS,
  NORN_MARK_TOUCHED, /* a play, a move or a statement changed its tags */
} NornMarkKind;

typedef struct
{
  guint32 step;
  guint32 kind : 4;
  guint32 occurrence : 28; /* for NORN_MARK_AUTO */
} NornMark;

/* In the order of their steps. They last until the marks next change. */
typedef struct
{
  const NornMark *at;
  guint count;
} NornMarkRun;

typedef struct NornMarks NornMarks;

NornMarks *norn_marks_new (void);
void norn_marks_free (NornMarks *self);
/* Forgets a step and all after it. */
void norn_marks_forget (NornMarks *self, guint32 step);
/* Reads on as far as a place. */
void norn_marks_extend (NornMarks *self, const NornWorld *world, NornPlace end);
/* The first step that has not been read. */
guint32 norn_marks_next_step (const NornMarks *self);

/* A storyline's marks from one step to another, both included. */
NornMarkRun norn_marks_get (const NornMarks *self, guint32 storyline, guint32 first, guint32 last);
NornMarkRun norn_marks_get_milestones (const NornMarks *self, guint32 storyline);
/* The nearest step after or before another at which it has a mark, or NORN_NONE. */
guint32 norn_marks_find_neighbour (const NornMarks *self, guint32 storyline, guint32 step,
                                   gboolean goes_forward);
/* The one that says most, of a run that is not empty. */
NornMark norn_mark_run_lead (NornMarkRun run);
/* Its index among its step's occurrences, or NORN_NONE if it is none of them. */
guint32 norn_mark_find_occurrence (NornMark mark, const NornWorld *world, guint32 branch);
