/* The children of one JSON container with their commas and comments, to add to and take from. */
#pragma once

#include "compiler/edits/json-style.h"
#include "compiler/edits/patch.h"

typedef struct NornJsonList NornJsonList;

/* The container must be whole. */
NornJsonList *norn_json_list_new (const NornJsonStyle *style, const NornJson *container);
void norn_json_list_free (NornJsonList *list);

/* `before` is NULL for the end. `goal` is a byte of the text, or NORN_NONE. */
void norn_json_list_insert (NornJsonList *list, const NornJson *before, const char *text,
                            guint goal);
/* The indentation of the line on which such text would begin. */
char *norn_json_list_indent (const NornJsonList *list, const NornJson *before);
/* The comments above it and beside it stay in its place. */
void norn_json_list_remove (NornJsonList *list, const NornJson *child,
                            gboolean keeps_inner_comments);
void norn_json_list_move (NornJsonList *list, const NornJson *child, const NornJson *before,
                          gboolean is_goal);

/* Where the goal's text begins, as norn_patch_go_to() takes it. */
typedef struct
{
  guint byte, further;
} NornJsonGoal;

void norn_json_list_write (NornJsonList *list, NornPatch *patch, const NornSource *source,
                           NornJsonGoal *goal);
