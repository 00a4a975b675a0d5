/* The problems of one file, whose ranges follow its edits until the next check replaces them. */
#pragma once

#include <glib.h>

typedef struct
{
  guint start, end;
  gboolean is_error;
  const char *message;
  const char *repair; /* may be NULL */
} NornEditorProblem;

typedef struct NornProblemSet NornProblemSet;

NornProblemSet *norn_problem_set_new (const NornEditorProblem *problems, guint count);
NornProblemSet *norn_problem_set_ref (NornProblemSet *self);
void norn_problem_set_unref (NornProblemSet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornProblemSet, norn_problem_set_unref)

void norn_problem_set_follow_edit (NornProblemSet *self, guint offset, guint removed, guint added);

/* At most `limit` of the problems that touch the range, its ends included; errors come first. */
GPtrArray *norn_problem_set_find (NornProblemSet *self, guint start, guint end, guint limit);

/* Pango markup for those same problems, or NULL if there are none. */
char *norn_problem_set_describe (NornProblemSet *self, guint start, guint end);
