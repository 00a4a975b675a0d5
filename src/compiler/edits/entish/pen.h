/* Edits Entish by small replacements. Comments stay, even within what goes; new text follows the
 * file's style; and brackets come and go as the meaning needs them. */
#pragma once

#include "compiler/edits/entish/statement.h"
#include "compiler/edits/patch.h"

/* How tightly a term holds together, loosest first. */
typedef enum
{
  NORN_GRIP_CLAUSE,
  NORN_GRIP_COMPARISON,
  NORN_GRIP_SUM,
  NORN_GRIP_PRODUCT,
  NORN_GRIP_OPERAND,
} NornGrip;

typedef struct
{
  const NornSource *source;
  NornPatch *patch;

  /* The file's habits. */
  const char *comma, *if_sign, *one_sign, *ergo;
  gboolean is_tight[NORN_GRIP_OPERAND]; /* signs of that rank have no spaces around them */
} NornEntishPen;

/* ---- style.c ---- */

NornEntishPen norn_entish_pen (const NornSource *source, NornPatch *patch);
NornGrip norn_grip_of_sign (NornOp op);
/* A sign between two terms, without or with its spaces. */
const char *norn_entish_sign (const NornEntishPen *pen, NornOp op);
char *norn_entish_spaced_sign (const NornEntishPen *pen, NornOp op);
/* The indent and any marks of block quotes of the line that has a byte. */
char *norn_entish_margin (const char *text, guint byte);

/* ---- terms.c. Each `text` is well-formed Entish. ---- */

/* Replaces whole tokens of a statement, and the space between them that has no comment. */
void norn_entish_cut (const NornEntishPen *pen, const NornEntishStatement *statement, guint start,
                      guint end, const char *text);
void norn_entish_replace (const NornEntishPen *pen, const NornEntishTerm *term, const char *text);
/* Replaces only the name of a pattern or function. */
void norn_entish_rename (const NornEntishPen *pen, const NornEntishTerm *term, const char *name);
/* Makes it the first operand of a sign, or the operand of ~. Then `other` is NULL. */
void norn_entish_combine (const NornEntishPen *pen, const NornEntishTerm *term, NornOp op,
                          const char *other);
/* Makes it a value of a function or of Was. `before` and `after` are other values, or NULL. */
void norn_entish_enclose (const NornEntishPen *pen, const NornEntishTerm *term, NornOp op,
                          const char *before, const char *after);
/* Puts a term in the place of one that holds it. */
void norn_entish_lift (const NornEntishPen *pen, const NornEntishTerm *outer,
                       const NornEntishTerm *inner);
/* Changes the sign before a child of a chain or a comparison. */
void norn_entish_set_sign (const NornEntishPen *pen, const NornEntishTerm *operand, NornOp op);
/* Changes a group's signs, and whether there is a ~ before it. */
void norn_entish_set_group (const NornEntishPen *pen, const NornEntishTerm *group, NornOp op,
                            gboolean is_negated);
/* Adds a last member to a group. Any other condition becomes a group of all. */
void norn_entish_add_member (const NornEntishPen *pen, const NornEntishTerm *group,
                             const char *text);
/* Adds one or more fields to a pattern, or values to a function. */
void norn_entish_insert_fields (const NornEntishPen *pen, const NornEntishTerm *pattern,
                                guint index, const char *text);
/* Removes the children from `first` up to `end`. A group or chain of one becomes that one. */
void norn_entish_remove_children (const NornEntishPen *pen, const NornEntishTerm *parent,
                                  guint first, guint end);
/* Refuses if the patch so far leaves anything but one statement of a kind in its place. */
gboolean norn_entish_check (const NornEntishPen *pen, const NornEntishStatement *statement,
                            NornStatementKind kind, GError **error);

/* ---- lines.c ---- */

/* Adds statements, one a line, after another; or at the end of the file's Entish if `after` is
 * NULL. The patch goes to the first if `goes` is set. */
gboolean norn_entish_add_statements (const NornEntishPen *pen, const NornEntishPlace *after,
                                     const char *lines, gboolean goes, GError **error);
/* With its lines, if nothing else is on them. Remove several in the order of the text. */
void norn_entish_remove_statement (const NornEntishPen *pen, const NornEntishStatement *statement);
