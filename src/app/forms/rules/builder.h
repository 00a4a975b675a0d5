/* What the parts of the rule builder share. */
#pragma once

#include <glib/gi18n.h>

#include "app/forms/rules/rule-form.h"
#include "app/forms/rules/vocabulary.h"
#include "compiler/edits/entish/pen.h"
#include "compiler/edits/entish/words.h"
#include "runtime/rules/print.h"

/* A form's `reading`. */
typedef struct
{
  NornEntishStatement *statement; /* NULL in an overview */
  const NornEntishTerm *unbound;  /* or NULL */
  GHashTable *clauses;            /* by condition: the clause whose matches it leaves */
  NornVocabulary *vocabulary;     /* once it is needed */
} NornRuleReading;

typedef gboolean (*NornTermEditFunc) (const NornForm *form, const NornEntishPen *pen,
                                      const NornEntishTerm *term, const char *value,
                                      GError **error);

static inline NornRuleReading *
norn_rule_reading (const NornForm *form)
{
  return form->reading;
}

/* ---- rule-form.c ---- */

const NornVocabulary *norn_rule_vocabulary (const NornForm *form);
/* Adds a pick whose edit is checked to leave a statement of the same kind. */
void norn_add_term_field (NornForm *form, NornField field, const NornEntishTerm *term,
                          NornRulePart part);
/* A row for a term, which says so if it has the variable that nothing binds. */
void norn_add_term_row (NornForm *form, NornFormRowKind kind, const char *key,
                        const NornEntishTerm *term);
void norn_offer_sign (GPtrArray *offers, NornOp op, const char *label, const char *detail);
/* Whether an offer is that of a sign or a function. */
gboolean norn_read_sign_offer (const char *value, NornOp *out_op);

/* ---- overview.c ---- */

void norn_describe_rule_file (NornForm *form);

/* ---- conditions.c ---- */

gboolean norn_is_blank_condition (const NornEntishTerm *term);
void norn_add_body_rows (NornForm *form, const NornEntishTerm *body, const char *lead);
/* Its relation and fields, in the last row. */
void norn_add_pattern_fields (NornForm *form, const NornEntishTerm *pattern);
void norn_offer_relations (const NornField *field, GPtrArray *offers);
void norn_offer_field_changes (const NornEntishTerm *pattern, GPtrArray *offers);

/* ---- condition-edits.c: each is a NornTermEditFunc ---- */

gboolean norn_edit_relation (const NornForm *form, const NornEntishPen *pen,
                             const NornEntishTerm *pattern, const char *value, GError **error);
gboolean norn_edit_group (const NornForm *form, const NornEntishPen *pen,
                          const NornEntishTerm *group, const char *value, GError **error);
gboolean norn_add_condition (const NornForm *form, const NornEntishPen *pen,
                             const NornEntishTerm *group, const char *value, GError **error);
gboolean norn_fill_blank (const NornForm *form, const NornEntishPen *pen,
                          const NornEntishTerm *blank, const char *value, GError **error);
gboolean norn_edit_condition (const NornForm *form, const NornEntishPen *pen,
                              const NornEntishTerm *condition, const char *value, GError **error);

/* ---- values.c, value-edits.c ---- */

/* Whether it is a value, or a comparison of two, with no condition where a value belongs. */
gboolean norn_can_show_value (const NornEntishTerm *term);
void norn_add_value_fields (NornForm *form, const NornEntishTerm *term);
gboolean norn_edit_value (const NornForm *form, const NornEntishPen *pen,
                          const NornEntishTerm *term, const char *value, GError **error);
gboolean norn_edit_sign (const NornForm *form, const NornEntishPen *pen,
                         const NornEntishTerm *operand, const char *value, GError **error);
gboolean norn_edit_function (const NornForm *form, const NornEntishPen *pen,
                             const NornEntishTerm *call, const char *value, GError **error);
gboolean norn_rename_variable (const NornForm *form, const NornEntishPen *pen,
                               const NornEntishTerm *variable, const char *value, GError **error);

/* ---- guesses.c ---- */

/* The first mention of each variable of a statement. */
GPtrArray *norn_list_variables (const NornEntishStatement *statement);
gboolean norn_has_variable (const NornEntishStatement *statement, const char *name);
/* Likely fields from `first` up to `end` for a pattern that stands at a term, or is added to it.
 * `place` is NULL for the head of a new rule. */
GStrv norn_guess_fields (const NornForm *form, const char *relation, guint first, guint end,
                         const NornEntishTerm *place);
/* A variable that the statement lacks. */
char *norn_guess_new_variable (const NornEntishStatement *statement, const char *like);
/* The latest variable that seems to be a number, or NULL. */
const char *norn_guess_amount (const NornForm *form);

/* ---- matches.c ---- */

/* Fills in the reading's `clauses`, and asks the scene's counter. */
void norn_ask_for_matches (NornForm *form);
/* How many matches a condition leaves, as an aside. */
void norn_add_match_count (NornForm *form, const NornEntishTerm *condition);
void norn_add_match_rows (NornForm *form);
