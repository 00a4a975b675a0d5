/* What the rule form's controls do to conditions. */
#include "app/forms/rules/builder.h"

static guint
count_known_fields (const NornForm *form, const char *relation, guint otherwise)
{
  const NornKnownRelation *known = norn_vocabulary_find (norn_rule_vocabulary (form), relation);

  return known != NULL ? known->fields->len : otherwise;
}

static void
add_fields (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *pattern,
            const char *relation, guint count)
{
  g_auto (GStrv) fields = norn_guess_fields (form, relation, pattern->count, count, pattern);
  g_autofree char *text = g_strjoinv (pen->comma, fields);

  norn_entish_insert_fields (pen, pattern, pattern->count, text);
}

gboolean
norn_edit_relation (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *pattern,
                    const char *value, GError **error)
{
  g_autofree char *name = norn_entish_write_relation (value, error);
  guint count;

  if (name == NULL || g_str_equal (name, pattern->name))
    return name != NULL;
  count = count_known_fields (form, name, pattern->count);
  norn_entish_rename (pen, pattern, name);
  if (count > pattern->count)
    add_fields (form, pen, pattern, name, count);
  else if (count < pattern->count)
    norn_entish_remove_children (pen, pattern, count, pattern->count);
  else if (count == 0 && !norn_is_variable_name (name))
    norn_entish_insert_fields (pen, pattern, 0, "");
  return TRUE;
}

/* "|" or "~|". */
static gboolean
read_mode (const char *value, NornOp *out_op, gboolean *out_is_negated)
{
  g_autofree char *sign = g_strconcat (NORN_DO, value + (*value == '~'), NULL);

  *out_is_negated = *value == '~';
  return norn_read_sign_offer (sign, out_op) && norn_grip_of_sign (*out_op) == NORN_GRIP_CLAUSE;
}

gboolean
norn_edit_group (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *group,
                 const char *value, GError **error)
{
  gboolean is_negated;
  NornOp op;

  if (!read_mode (value, &op, &is_negated))
    return TRUE;
  if (group->kind == NORN_ENTISH_GROUP)
    norn_entish_set_group (pen, group, op, is_negated);
  else if (op != NORN_OP_ALL || is_negated)
    {
      g_autofree char *sign = norn_entish_spaced_sign (pen, op);
      g_autofree char *after =
          g_strconcat (sign, NORN_BLANK_CONDITION, is_negated ? ")" : "", NULL);

      norn_entish_cut (pen, group->statement, group->outer_start, group->outer_start,
                       is_negated ? "~(" : "");
      norn_entish_cut (pen, group->statement, group->outer_end, group->outer_end, after);
    }
  return TRUE;
}

static char *
join (const NornEntishPen *pen, const char *left, NornOp op, const char *right)
{
  g_autofree char *sign = norn_entish_spaced_sign (pen, op);

  return g_strconcat (left, sign, right, NULL);
}

static char *
write_comparison (const NornForm *form, const NornEntishPen *pen, const char *value)
{
  const NornEntishStatement *statement = norn_rule_reading (form)->statement;
  const NornEntishTerm *unbound = norn_rule_reading (form)->unbound;
  const char *amount = norn_guess_amount (form);
  g_autoptr (GPtrArray) variables = norn_list_variables (statement);
  g_autofree char *left = NULL, *right = NULL;

  if (g_str_equal (value, NORN_DO_CALCULATE))
    {
      left = unbound != NULL ? g_strdup (unbound->name)
                             : norn_guess_new_variable (statement, "result");
      right = join (pen, amount != NULL ? amount : "1", NORN_OP_ADD, "1");
      return join (pen, left, NORN_OP_EQUAL, right);
    }
  if (g_str_equal (value, NORN_DO_CHANCE))
    {
      right = join (pen, "2d6", NORN_OP_AT_LEAST, amount != NULL ? amount : "7");
      left = g_strdup_printf ("%s(%s)", norn_op_text (NORN_OP_PR), right);
      return join (pen, left, NORN_OP_AT_LEAST, "0.5");
    }
  if (amount != NULL || variables->len < 2)
    return join (pen, amount != NULL ? amount : "1", NORN_OP_GREATER, "0");
  return join (pen, ((NornEntishTerm *) variables->pdata[variables->len - 2])->name,
               NORN_OP_UNEQUAL, ((NornEntishTerm *) variables->pdata[variables->len - 1])->name);
}

/* A new conclusion is about the first thing that its first condition is about. */
static void
give_head_a_field (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *place,
                   const char *field)
{
  const NornEntishTerm *head = place->statement->head;
  const NornKnownRelation *known =
      head != NULL && head->kind == NORN_ENTISH_PATTERN
          ? norn_vocabulary_find (norn_rule_vocabulary (form), head->name)
          : NULL;

  if (field != NULL && known != NULL && known->fields->len == 0 && known->mentions == 1
      && known->origin == NULL && place->parent == NULL && norn_is_blank_condition (place))
    norn_entish_insert_fields (pen, head, 0, field);
}

static char *
write_pattern (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *place,
               const char *value, GError **error)
{
  g_autofree char *name = norn_entish_write_relation (value, error), *text = NULL;
  g_auto (GStrv) fields = NULL;

  if (name == NULL)
    return NULL;
  fields = norn_guess_fields (form, name, 0, count_known_fields (form, name, 1), place);
  give_head_a_field (form, pen, place, fields[0]);
  text = g_strjoinv (pen->comma, fields);
  return *text == '\0' && norn_is_variable_name (name) ? g_steal_pointer (&name)
                                                       : g_strdup_printf ("%s(%s)", name, text);
}

static char *
write_condition (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *place,
                 const char *value, GError **error)
{
  g_autofree char *group = NULL;
  gboolean is_negated;
  NornOp op;

  if (*value != *NORN_DO)
    return write_pattern (form, pen, place, value, error);
  if (!read_mode (value + 1, &op, &is_negated))
    return write_comparison (form, pen, value);
  group = join (pen, NORN_BLANK_CONDITION, op, NORN_BLANK_CONDITION);
  return g_strdup_printf (is_negated ? "~(%s)" : "%s", group);
}

gboolean
norn_fill_blank (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *blank,
                 const char *value, GError **error)
{
  g_autofree char *text = write_condition (form, pen, blank, value, error);

  if (text != NULL)
    norn_entish_replace (pen, blank, text);
  return text != NULL;
}

gboolean
norn_add_condition (const NornForm *form, const NornEntishPen *pen, const NornEntishTerm *group,
                    const char *value, GError **error)
{
  g_autofree char *text = NULL;

  if (norn_is_blank_condition (group))
    return norn_fill_blank (form, pen, group, value, error);
  for (guint i = 0; i < group->count && group->kind == NORN_ENTISH_GROUP; i++)
    if (norn_is_blank_condition (group->children[i]))
      return norn_fill_blank (form, pen, group->children[i], value, error);
  if ((text = write_condition (form, pen, group, value, error)) != NULL)
    norn_entish_add_member (pen, group, text);
  return text != NULL;
}

/* What is left of `~(a | ~b)` without `a` is `b`. */
static void
remove_condition (const NornEntishPen *pen, const NornEntishTerm *condition)
{
  const NornEntishTerm *group = condition->parent;
  const NornEntishTerm *other =
      group != NULL && group->count == 2 ? group->children[1 - condition->index] : NULL;

  if (group == NULL)
    norn_entish_replace (pen, condition, NORN_BLANK_CONDITION);
  else if (other != NULL && group->parent != NULL && group->parent->kind == NORN_ENTISH_NOT
           && (other->kind == NORN_ENTISH_NOT || norn_is_blank_condition (other)))
    norn_entish_lift (pen, group->parent,
                      other->kind == NORN_ENTISH_NOT ? other->children[0] : other);
  else
    norn_entish_remove_children (pen, group, condition->index, condition->index + 1);
}

gboolean
norn_edit_condition (const NornForm *form, const NornEntishPen *pen,
                     const NornEntishTerm *condition, const char *value, GError **error)
{
  const NornEntishTerm *test =
      condition->kind == NORN_ENTISH_NOT ? condition->children[0] : condition;
  const NornEntishTerm *pattern = test->kind == NORN_ENTISH_PAST ? test->children[1] : test;
  NornOp op;

  if (*value == '\0' || g_str_equal (value, NORN_DO_REMOVE))
    remove_condition (pen, condition);
  else if (g_str_equal (value, NORN_DO_ADD_FIELD))
    add_fields (form, pen, pattern, pattern->name, pattern->count + 1);
  else if (g_str_equal (value, NORN_DO_DROP_FIELD))
    norn_entish_remove_children (pen, pattern, pattern->count - 1, pattern->count);
  else if (!norn_read_sign_offer (value, &op))
    return TRUE;
  else if (op == NORN_OP_WAS && pattern != test)
    norn_entish_lift (pen, test, pattern);
  else if (op == NORN_OP_WAS)
    norn_entish_enclose (pen, pattern, op, "?", NULL);
  else if (op == NORN_OP_NOT && test != condition)
    norn_entish_lift (pen, condition, test);
  else
    norn_entish_combine (pen, condition, op, op == NORN_OP_NOT ? NULL : NORN_BLANK_CONDITION);
  return TRUE;
}
