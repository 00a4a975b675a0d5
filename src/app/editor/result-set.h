/* What the statements of one file came to. Their ranges follow its edits until the next run
 * replaces them, and a result goes when its whole statement is deleted. */
#pragma once

#include <glib.h>

/* From the least to the most in need of being seen. */
typedef enum
{
  NORN_EDITOR_RESULT_UNUSED,  /* no history of a forecast had it */
  NORN_EDITOR_RESULT_ANSWERS, /* of a query, a roll or a draw */
  NORN_EDITOR_RESULT_PASSED,
  NORN_EDITOR_RESULT_FAILED,
} NornEditorResultKind;

typedef struct
{
  guint start, end; /* of a statement; no range may be empty, or lie inside another */
  NornEditorResultKind kind;
  const char *summary; /* one line of plain text; NULL or empty leaves only the mark */
  const char *detail;  /* lines of plain text; may be NULL */
} NornEditorResult;

typedef struct
{
  NornEditorResult result; /* its summary is never NULL */
  guint index;             /* in the array that the set was made from */
} NornPlacedResult;

typedef struct NornResultSet NornResultSet;

/* Copies the results, which may be in any order. */
NornResultSet *norn_result_set_new (const NornEditorResult *results, guint count);
NornResultSet *norn_result_set_ref (NornResultSet *self);
void norn_result_set_unref (NornResultSet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornResultSet, norn_result_set_unref)

void norn_result_set_follow_edit (NornResultSet *self, guint offset, guint removed, guint added);

/* A run of results in the order of the text, good until the next edit. */
typedef struct
{
  const NornPlacedResult *items;
  guint count;
} NornResultRun;

/* The results that start in a range, end in it, or touch it. Its ends are included. */
NornResultRun norn_result_set_starting (NornResultSet *self, guint start, guint end);
NornResultRun norn_result_set_ending (NornResultSet *self, guint start, guint end);
NornResultRun norn_result_set_touching (NornResultSet *self, guint start, guint end);

/* The first of the most pressing kind, or NULL for an empty run. */
const NornPlacedResult *norn_result_run_foremost (NornResultRun run);
/* The summaries on one line of plain text, which may be empty. */
char *norn_result_run_summarize (NornResultRun run);
/* Pango markup with the details, or NULL for an empty run. */
char *norn_result_run_describe (NornResultRun run);
