/* Edits of a JSON tree, as small replacements in its text.
 *
 * An editor gathers any number of changes to one tree, and works out the commas and the spacing
 * when it finishes. All other bytes stay, and new text is laid out as its like is in the file.
 * New values are given as JSON, in any layout. Nothing may be changed inside a value that is
 * replaced, moved or removed.
 */
#pragma once

#include "compiler/edits/patch.h"
#include "compiler/json.h"

typedef struct NornJsonEditor NornJsonEditor;

NornJsonEditor *norn_json_editor_new (const NornSource *source, const NornJson *root);
void norn_json_editor_free (NornJsonEditor *editor);
/* Puts the changes into `patch`. Refuses a change in a container that has a mistake, a key that
 * would be there twice, and two changes to one value. */
gboolean norn_json_editor_finish (NornJsonEditor *editor, NornPatch *patch, GError **error);

void norn_json_set (NornJsonEditor *editor, const NornJson *value, const char *json);
/* A string keeps the spelling of what does not change at either end. */
void norn_json_set_string (NornJsonEditor *editor, const NornJson *value, const char *string);

/* A child is an array's item or an object's key. `before` is a child, or NULL for the end; `key` is
 * NULL in an array. */
void norn_json_insert (NornJsonEditor *editor, const NornJson *container, const NornJson *before,
                       const char *key, const char *json);
/* Adds an item at the end. A value that is no array becomes the first of one. */
void norn_json_append (NornJsonEditor *editor, const NornJson *value, const char *json);
/* Sets a member's value, or adds the member at the end. */
void norn_json_put (NornJsonEditor *editor, const NornJson *object, const char *key,
                    const char *json);
void norn_json_rename (NornJsonEditor *editor, const NornJson *object, const NornJson *key,
                       const char *name);
/* Only the comments within it go with it. */
void norn_json_remove (NornJsonEditor *editor, const NornJson *container, const NornJson *child);
/* Makes all its removals leave those too: for a change that only happens to remove. */
void norn_json_spare_comments (NornJsonEditor *editor);
/* Takes its comments along. */
void norn_json_move (NornJsonEditor *editor, const NornJson *container, const NornJson *child,
                     const NornJson *before);
/* Inserts an item's own text after it, with `json` for the value `part` in it, unless that is NULL.
 */
void norn_json_duplicate (NornJsonEditor *editor, const NornJson *array, const NornJson *item,
                          const NornJson *part, const char *json);
/* Sends the designer to the child that was last inserted, moved or duplicated; or, for a new
 * member that holds others, to the first of those. */
void norn_json_follow (NornJsonEditor *editor);

/* A string as JSON. */
char *norn_json_quote (const char *string);
/* These give NULL if there is none, or if `object` is NULL or of another kind. */
const NornJson *norn_json_find_key (const NornJson *object, const char *key);
const NornJson *norn_json_get (const NornJson *object, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornJsonEditor, norn_json_editor_free)
