/* The rows of an explanation that are on show. It remembers what the user opened and closed, from
 * one explanation to the next. */
#pragma once

#include "app/model/subject.h"

typedef struct
{
  NornReason *reason;
  guint64 key;
  guint depth;
  gboolean is_open;
  gboolean is_too_hard; /* it could not be opened within a frame */
  gboolean is_in_crowd; /* it has very many siblings */
} NornWhyLine;

typedef struct NornWhyTree NornWhyTree;

NornWhyTree *norn_why_tree_new (void);
void norn_why_tree_free (NornWhyTree *self);

/* Borrows `root`, which may be NULL. Reasons are opened in `world`; while that is NULL, they stay
 * closed. */
void norn_why_tree_show (NornWhyTree *self, const NornSubject *subject, NornReason *root,
                         NornWorld *world);
void norn_why_tree_set_open (NornWhyTree *self, guint position, gboolean is_open, NornWorld *world);

guint norn_why_tree_count (const NornWhyTree *self);
const NornWhyLine *norn_why_tree_line (const NornWhyTree *self, guint position);
/* The root is its own parent. */
guint norn_why_tree_find_parent (const NornWhyTree *self, guint position);
/* The reason that tells of the event most to blame or thank for the root, or NULL. */
const NornReason *norn_why_tree_find_cause (const NornWhyTree *self);

/* The root is always open. */
static inline gboolean
norn_why_line_can_toggle (const NornWhyLine *line)
{
  return line->depth > 0 && (line->reason->can_open || line->reason->first_child != NULL);
}
