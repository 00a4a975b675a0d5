/* What the rule form's controls do to values. */
#include "app/forms/rules/builder.h"

/* Not `Jean-Luc`, `half-elf` or `3-5`: those are names. */
static gboolean
is_calculation (const NornEntishStatement *statement, const NornEntishStatement *typed)
{
  gboolean is_meant =
      typed->head->kind == NORN_ENTISH_FUNCTION || strchr (typed->text, ' ') != NULL;

  for (guint i = 0; i < typed->terms->len; i++)
    {
      const NornEntishTerm *term = norn_entish_term (typed, i);

      if (term->kind == NORN_ENTISH_NAME || term->kind == NORN_ENTISH_ANY
          || (term->kind == NORN_ENTISH_VARIABLE && !norn_has_variable (statement, term->name)))
        return FALSE;
      is_meant |= term->kind == NORN_ENTISH_VARIABLE;
    }
  return is_meant && norn_can_show_value (typed->head);
}

/* As in a table's cell, but for `?`, variables and calculations. */
static char *
write_typed (const NornEntishStatement *statement, const char *value, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (value));
  g_autoptr (NornEntishStatement) typed = norn_entish_read_fragment (text);
  NornColumnHabit habit = { 0 };

  if (typed != NULL
      && (g_str_equal (text, "?") ? statement->kind != NORN_STATEMENT_STATE
          : typed->tokens->len == 1
              ? typed->head->kind == NORN_ENTISH_VARIABLE && statement->body != NULL
              : is_calculation (statement, typed)))
    return g_steal_pointer (&text);
  norn_column_habit_add (&habit, text);
  return norn_entish_write_cell (text, &habit, error);
}

/* Whether a variable is all that gives a conclusion its one field, which nothing else reads yet. */
static gboolean
is_sole_source (const NornForm *form, const NornEntishTerm *variable)
{
  const NornEntishStatement *statement = variable->statement;
  const NornEntishTerm *head = statement->head;
  const NornKnownRelation *known;
  guint mentions = 0;

  if (variable->kind != NORN_ENTISH_VARIABLE || statement->kind != NORN_STATEMENT_RULE
      || head->kind != NORN_ENTISH_PATTERN || head->count != 1
      || variable->parent != statement->body || head->children[0]->kind != NORN_ENTISH_VARIABLE
      || !g_str_equal (head->children[0]->name, variable->name))
    return FALSE;
  for (guint i = 0; i < statement->terms->len; i++)
    mentions += norn_entish_term (statement, i)->kind == NORN_ENTISH_VARIABLE
                && g_str_equal (norn_entish_term (statement, i)->name, variable->name);
  known = norn_vocabulary_find (norn_rule_vocabulary (form), head->name);
  return mentions == 2 && known != NULL && known->mentions == 1 && known->origin == NULL;
}

/* A name in place of the last `x` of `safe(x) :- lake(x)` leaves `safe` nothing to be about. */
static void
replace_value (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *term,
               const char *text)
{
  g_autoptr (NornEntishStatement) typed = norn_entish_read_fragment (text);

  if (typed != NULL && typed->head->kind == NORN_ENTISH_NAME && is_sole_source (form, term))
    norn_entish_remove_children (pen, term->statement->head, 0, 1);
  norn_entish_replace (pen, term, text);
}

gboolean
norn_edit_value (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *term,
                 const char *value, GError **error)
{
  g_autofree char *text = NULL;
  NornOp op;

  if (g_str_equal (value, NORN_DO_LESSER))
    norn_entish_enclose (pen, term, NORN_OP_MIN, NULL, "10");
  else if (g_str_equal (value, NORN_DO_GREATER))
    norn_entish_enclose (pen, term, NORN_OP_MAX, NULL, "0");
  else if (norn_read_sign_offer (value, &op) && op <= NORN_OP_DIVIDE)
    norn_entish_combine (pen, term, op, op <= NORN_OP_SUBTRACT ? "1" : "2");
  else if (norn_read_sign_offer (value, &op))
    norn_entish_enclose (pen, term, op, NULL, op == NORN_OP_MOD ? "2" : NULL);
  else if ((text = write_typed (term->statement, value, error)) != NULL)
    replace_value (form, pen, term, text);
  else
    return FALSE;
  return TRUE;
}

gboolean
norn_edit_sign (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *operand,
                const char *value, GError **error)
{
  NornOp op;

  if (norn_read_sign_offer (value, &op))
    norn_entish_set_sign (pen, operand, op);
  else if (g_str_equal (value, NORN_DO_REMOVE))
    norn_entish_remove_children (pen, operand->parent, operand->index, operand->index + 1);
  return TRUE;
}

gboolean
norn_edit_function (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *call,
                    const char *value, GError **error)
{
  NornOp op;

  if (norn_read_sign_offer (value, &op))
    norn_entish_rename (pen, call, norn_op_text (op));
  else if (call->count == 0)
    norn_entish_replace (pen, call, "0");
  else
    norn_entish_lift (pen, call,
                      call->op == NORN_OP_PR ? call->children[0]->children[0] : call->children[0]);
  return TRUE;
}

gboolean
norn_rename_variable (const NornForm *form, const NornEntishPen *pen,
                      const NornEntishTerm *variable, const char *value, GError **error)
{
  const NornEntishStatement *statement = variable->statement;
  g_autofree char *name = norn_entish_write_variable (value, error);

  if (name == NULL || g_str_equal (name, variable->name))
    return name != NULL;
  if (norn_has_variable (statement, name))
    return norn_refuse_edit (error, _ ("This statement already has a variable “%s”."), name);
  for (guint i = 0; i < statement->terms->len; i++)
    {
      const NornEntishTerm *term = norn_entish_term (statement, i);

      if (term->kind == NORN_ENTISH_VARIABLE && g_str_equal (term->name, variable->name))
        norn_entish_rename (pen, term, name);
    }
  return TRUE;
}
