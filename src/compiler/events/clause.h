/* Entish within JSON strings. Each becomes one of the program's phrases, whose relations the
 * rulebook then has. A function that gives NORN_NONE has reported why. */
#pragma once

#include "compiler/json-members.h"

/* The variables that have values by the time a phrase is used. They take its first slots. */
typedef struct
{
  GArray *names;      /* of NornValue */
  gboolean is_broken; /* an error has lost some of them, so an unknown one would be no news */
} NornGivenCast;

/* These two give a name's place, or NORN_NONE. */
static inline guint32
norn_find_name (const NornValue *names, guint count, NornValue name)
{
  for (guint32 i = 0; i < count; i++)
    if (names[i] == name)
      return i;
  return NORN_NONE;
}

static inline guint32
norn_find_in_cast (const NornGivenCast *cast, NornValue name)
{
  return norn_find_name ((const NornValue *) cast->names->data, cast->names->len, name);
}

/* A claim. The variables that every way of it binds join the cast, and take the next slots. With
 * aggregates, those are the ones that are bound to their results. */
guint32 norn_read_casting_clause (NornBuild *build, const NornJson *string, NornGivenCast *cast);
/* Whether that would succeed with the names `given`, and cast all those `wanted`. It adds no phrase
 * and reports nothing. */
gboolean norn_clause_binds (NornBuild *build, const NornJson *string, const GArray *given,
                            const NornValue *wanted, guint count);

/* A claim any of whose variables may turn out to be given. `names` gets them all, by slot: first
 * the `needed` ones, which it cannot bind; then `bound` more, which every way binds; and then those
 * that only a negation, an aggregate or some of its ways have. */
guint32 norn_read_open_clause (NornBuild *build, const NornJson *string, GArray *names,
                               guint *out_needed, guint *out_bound);

/* These two read the bytes of a text that are within `range`. */
guint32 norn_read_expression (NornBuild *build, const NornJsonText *text, NornRange range,
                              const NornGivenCast *cast);
/* The claim that a variable's number compares so with an expression, given the binding of the
 * ruleset in hand. Its first part is a pattern, and its patterns' names are left for linking. */
guint32 norn_read_comparison (NornBuild *build, NornTerm tag, const NornJsonText *text,
                              NornRange range, NornOp op, NornSpan span);

/* Adds `+fact` or `-pattern` to the program's doings. */
void norn_read_change (NornBuild *build, const NornJson *string, const NornGivenCast *cast);
