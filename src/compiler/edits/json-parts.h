/* The members of the objects in Norn's JSON files. One that holds a list or a map is made when it
 * is first needed, and goes when it is emptied. */
#pragma once

#include "compiler/edits/json-edit.h"

/* These three put a new member where a reader would look for it. */
void norn_json_put_part (NornJsonEditor *editor, const NornJson *owner, const char *key,
                         const char *json);
void norn_json_add_to_list (NornJsonEditor *editor, const NornJson *owner, const char *key,
                            const char *json);
void norn_json_add_to_map (NornJsonEditor *editor, const NornJson *owner, const char *key,
                           const char *name, const char *json);
/* `child` may be the member's whole value, which stands for a list of one. */
void norn_json_take_from (NornJsonEditor *editor, const NornSource *source, const NornJson *owner,
                          const char *key, const NornJson *child);

/* The first item of a list, or the next after `item`. `list` may be NULL, and any other value
 * stands for a list of one. */
const NornJson *norn_json_next_item (const NornJson *list, const NornJson *item);
guint norn_json_count (const NornJson *container);
/* Whether a container has nothing but that child, not even a comment. */
gboolean norn_json_holds_only (const NornSource *source, const NornJson *container,
                               const NornJson *child);
/* `{"key": json}`. */
char *norn_json_make_object (const char *key, const char *json);

static inline gboolean
norn_json_is (const NornJson *value, NornJsonKind kind)
{
  return value != NULL && value->kind == kind;
}

/* NULL for a value of any other kind, or none. */
static inline const char *
norn_json_get_string (const NornJson *object, const char *key)
{
  const NornJson *value = norn_json_get (object, key);

  return norn_json_is (value, NORN_JSON_STRING) ? value->string : NULL;
}
