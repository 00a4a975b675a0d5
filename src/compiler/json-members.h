/* Takes a JSON tree apart, and reports whatever is not of the shape that is wanted. */
#pragma once

#include "compiler/build.h"
#include "compiler/json.h"

/* For norn_json_expect(). */
gboolean norn_json_check_kind (NornBuild *build, const NornJson *value, NornJsonKind kind,
                               const char *example);

/* Whether a value is there and of the right kind. `example` shows one that is. */
static inline gboolean
norn_json_expect (NornBuild *build, const NornJson *value, NornJsonKind kind, const char *example)
{
  return value != NULL && norn_json_check_kind (build, value, kind, example);
}

/* Puts the value of each known key at that key's index, and warns of others. `known` ends in NULL.
 */
void norn_json_sort_members (NornBuild *build, const NornJson *object, const char *const *known,
                             const NornJson **values);
/* The first key of an object that is whole, or the next after `key`. */
const NornJson *norn_json_next_key (const NornJson *object, const NornJson *key);
/* The first string of a list, or the next after `string`. A string stands for a list of one, and
 * `list` may be NULL. `example` shows one string. */
const NornJson *norn_json_next_string (NornBuild *build, const NornJson *list,
                                       const NornJson *string, const char *example);

/* A string, and where each byte of its value stands in the source, despite any escapes. */
typedef struct
{
  const NornJson *string;
  guint length;
  guint *places; /* NULL without escapes */
} NornJsonText;

NornJsonText norn_json_text (const NornBuild *build, const NornJson *string);
void norn_json_text_clear (NornJsonText *text);
/* Of the value's bytes from `start` up to `end`. */
NornSpan norn_json_text_span (const NornJsonText *text, guint start, guint end);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornJsonText, norn_json_text_clear)

/* Of an object's or a list's first bracket. */
static inline NornSpan
norn_json_opening (const NornJson *value)
{
  return (NornSpan){ value->span.file, value->span.line, value->span.start, value->span.start + 1 };
}
