/* What a source means, as plain trees that know nothing of brackets, spaces or the editor's terms.
 */
#pragma once

#include "compiler/rules/parser.h"

/* A label is "p:relation", "n:name", "v:number or dice", "x:variable", "?", "was", "neg", "sum",
 * "product", a sign or a function; or, for a statement, a letter for its kind. In what is expected,
 * "_" stands for any tree and "…" for any further children. */
typedef struct Tree Tree;
struct Tree
{
  char *label;
  gboolean is_inverse; /* it is taken away, or divides */
  GPtrArray *children;
  guint start, end; /* of a statement */
};

/* With children up to a NULL. */
Tree *tree_new (const char *label, ...) G_GNUC_NULL_TERMINATED;
Tree *tree_copy (const Tree *tree);
void tree_free (Tree *tree);
void tree_label (Tree *tree, const char *prefix, const char *label);
/* Gives `tree` the contents of `other`, which it takes. */
void tree_become (Tree *tree, Tree *other);

/* Its children are the statements. They must parse. */
Tree *tree_read (const NornSource *source);
Tree *tree_read_value (const char *text);
char *tree_print (const Tree *tree);
/* Sums within sums that are added count as one, and so do products. */
gboolean tree_matches (const Tree *expected, const Tree *found);

static inline Tree *
tree_child (const Tree *tree, guint index)
{
  return g_ptr_array_index (tree->children, index);
}

static inline gboolean
tree_is (const Tree *tree, const char *label)
{
  return g_str_equal (tree->label, label);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tree, tree_free)
