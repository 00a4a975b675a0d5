/* Counts the matches of a form's clauses at the playhead, on a worker, and lists a few of one. */
#pragma once

#include "app/playback/playback.h"

#define NORN_MAX_COUNTED 100000

typedef struct NornMatchCounter NornMatchCounter;

/* All are in Entish. */
typedef struct
{
  GStrv clauses;
  char *listed;   /* or NULL */
  char *relation; /* its matches are written as facts of this; or, for NULL, as bindings */
  GStrv fields;   /* of those facts: each a variable of the clause, or else a text */
} NornMatchQuestion;

typedef struct
{
  guint count; /* more than NORN_MAX_COUNTED stands for any such number */
  GStrv lines; /* the first few, in order */
} NornMatchList;

/* `changed` is called with `data` when there are new answers. */
NornMatchCounter *norn_match_counter_new (NornPlayback *playback, GDestroyNotify changed,
                                          gpointer data);
void norn_match_counter_free (NornMatchCounter *self);

/* It takes what the question holds. With NULL, it rests. */
void norn_match_counter_ask (NornMatchCounter *self, NornMatchQuestion *question);
/* NORN_NONE and NULL while there is no answer, or where that is too much work. Answers lag behind
 * the playhead. */
guint norn_match_counter_count (const NornMatchCounter *self, const char *clause);
const NornMatchList *norn_match_counter_list (const NornMatchCounter *self);
/* Whether the question has its answers. */
gboolean norn_match_counter_has_answered (const NornMatchCounter *self);
