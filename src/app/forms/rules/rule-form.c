/* A statement's form: its title, its head and its variables. */
#include "app/forms/rules/builder.h"

static const NornTermEditFunc term_edits[] = {
  [NORN_RULE_PART_RELATION] = norn_edit_relation,
  [NORN_RULE_PART_VALUE] = norn_edit_value,
  [NORN_RULE_PART_SIGN] = norn_edit_sign,
  [NORN_RULE_PART_FUNCTION] = norn_edit_function,
  [NORN_RULE_PART_GROUP] = norn_edit_group,
  [NORN_RULE_PART_ADD] = norn_add_condition,
  [NORN_RULE_PART_BLANK] = norn_fill_blank,
  [NORN_RULE_PART_CONDITION] = norn_edit_condition,
  [NORN_RULE_PART_VARIABLE] = norn_rename_variable,
};

static const struct
{
  const char *title, *verb, *detail;
  NornStatementKind twin; /* the kind that it can become */
} kinds[NORN_STATEMENT_ODDS] = {
  [NORN_STATEMENT_RULE] = { N_ ("Rule"), N_ ("Conclude"), N_ ("it holds"),
                            NORN_STATEMENT_OVERRIDE },
  [NORN_STATEMENT_OVERRIDE] = { N_ ("Override"), N_ ("Rule out"), N_ ("whatever else says so"),
                                NORN_STATEMENT_RULE },
  [NORN_STATEMENT_STATE] = { N_ ("Fact"), N_ ("State"), N_ ("from the start"),
                             NORN_STATEMENT_WITHDRAW },
  [NORN_STATEMENT_WITHDRAW] = { N_ ("Withdrawal"), N_ ("Withdraw"), N_ ("what is stated above"),
                                NORN_STATEMENT_STATE },
  [NORN_STATEMENT_CLAIM] = { N_ ("Claim"), N_ ("Check"), N_ ("and report a failure"),
                             NORN_STATEMENT_QUERY },
  [NORN_STATEMENT_QUERY] = { N_ ("Query"), N_ ("Ask"), N_ ("and show the matches"),
                             NORN_STATEMENT_CLAIM },
  [NORN_STATEMENT_ROLL] = { N_ ("Roll"), N_ ("Roll the dice") },
  [NORN_STATEMENT_DRAW] = { N_ ("Draw"), N_ ("Draw a card from") },
  [NORN_STATEMENT_SHUFFLE] = { N_ ("Shuffle"), N_ ("Return the cards of") },
};

static void
free_reading (gpointer data)
{
  NornRuleReading *reading = data;

  g_clear_pointer (&reading->statement, norn_entish_statement_free);
  g_clear_pointer (&reading->vocabulary, norn_vocabulary_free);
  g_hash_table_unref (reading->clauses);
  g_free (reading);
}

const NornVocabulary *
norn_rule_vocabulary (const NornForm *form)
{
  NornRuleReading *reading = norn_rule_reading (form);

  if (reading->vocabulary == NULL)
    reading->vocabulary = norn_vocabulary_new (
        form->scene.source, form->scene.latest != NULL ? form->scene.latest->sources : NULL,
        form->scene.good);
  return reading->vocabulary;
}

static gboolean
edit_term (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornEntishTerm *term = field->subject;
  NornEntishPen pen = norn_entish_pen (field->form->scene.source, patch);

  return term_edits[field->part](field->form, &pen, term, value, error)
         && norn_entish_check (&pen, term->statement, term->statement->kind, error);
}

void
norn_add_term_field (NornForm *form, NornField field, const NornEntishTerm *term, NornRulePart part)
{
  field.edit = edit_term;
  field.subject = term;
  field.part = part;
  norn_form_add (form, field);
}

void
norn_add_term_row (NornForm *form, NornFormRowKind kind, const char *key,
                   const NornEntishTerm *term)
{
  NornFormRow *row = norn_form_add_row (form, kind, "%s", key);
  const NornEntishTerm *unbound = norn_rule_reading (form)->unbound;

  row->start = term->outer_start;
  row->end = term->outer_end;
  row->is_awaited = norn_is_blank_condition (term);
  if (unbound == NULL || !norn_entish_is_within (unbound, term))
    return;
  row->is_error = TRUE;
  row->problem = norn_form_print (
      form,
      term->statement->body == NULL
          ? _ ("A fact cannot have a variable such as “%s”. Choose a name or a number.")
          : _ ("Nothing says yet what “%s” stands for. Use it in a fact that must hold, in every "
               "alternative."),
      unbound->name);
}

void
norn_offer_sign (GPtrArray *offers, NornOp op, const char *label, const char *detail)
{
  g_autofree char *value = g_strconcat (NORN_DO, norn_op_text (op), NULL);

  norn_offer (offers, value, label, detail);
}

gboolean
norn_read_sign_offer (const char *value, NornOp *out_op)
{
  for (*out_op = 0; *value == *NORN_DO && *out_op <= NORN_OP_WAS; ++*out_op)
    if (g_str_equal (value + 1, norn_op_text (*out_op)))
      return TRUE;
  return FALSE;
}

static void
offer_kinds (const NornField *field, GPtrArray *offers)
{
  NornStatementKind kind = norn_rule_reading (field->form)->statement->kind;

  norn_offer (offers, kinds[kind].title, _ (kinds[kind].verb), _ (kinds[kind].detail));
  kind = kinds[kind].twin;
  norn_offer (offers, kinds[kind].title, _ (kinds[kind].verb), _ (kinds[kind].detail));
}

static gboolean
edit_kind (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornEntishStatement *statement = norn_rule_reading (field->form)->statement;
  const NornEntishToken *first = norn_entish_token (statement, 0);
  NornEntishPen pen = norn_entish_pen (field->form->scene.source, patch);
  NornStatementKind twin = kinds[statement->kind].twin;
  g_autofree char *ergo = g_strconcat (pen.ergo, first[1].start > first->end ? "" : " ", NULL);

  if (!g_str_equal (value, kinds[twin].title))
    return TRUE;
  if (statement->head == NULL)
    norn_entish_cut (&pen, statement, first->start, first->end,
                     twin == NORN_STATEMENT_QUERY ? "?" : ergo);
  else
    norn_entish_cut (&pen, statement, first->start, statement->head->outer_start,
                     first->kind == NORN_LEXEME_OPERATOR ? "" : "~");
  return norn_entish_check (&pen, statement, twin, error);
}

static void
offer_actions (const NornField *field, GPtrArray *offers)
{
  if (norn_rule_reading (field->form)->statement->kind == NORN_STATEMENT_STATE)
    norn_offer (offers, NORN_DO_MAKE_RULE, _ ("Give It Conditions"), _ ("as a rule"));
  norn_offer (offers, NORN_DO_DUPLICATE, _ ("Duplicate"), NULL);
  norn_offer (offers, NORN_DO_REMOVE, _ ("Delete"), NULL);
}

static gboolean
act (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornEntishStatement *statement = norn_rule_reading (field->form)->statement;
  NornEntishPen pen = norn_entish_pen (field->form->scene.source, patch);
  g_autofree char *text = NULL;

  if (g_str_equal (value, NORN_DO_DUPLICATE))
    {
      text = norn_entish_write_range (statement, statement->place.start, statement->place.end);
      return norn_entish_add_statements (&pen, &statement->place, text, TRUE, error);
    }
  if (g_str_equal (value, NORN_DO_REMOVE))
    norn_entish_remove_statement (&pen, statement);
  else if (g_str_equal (value, NORN_DO_MAKE_RULE))
    {
      text = g_strconcat (pen.if_sign, NORN_BLANK_CONDITION, NULL);
      norn_entish_cut (&pen, statement, statement->head->outer_end, statement->head->outer_end,
                       text);
    }
  return TRUE;
}

static void
add_title (NornForm *form, const char *title, NornEntishPlace place)
{
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_TITLE, "title");

  row->start = place.start;
  row->end = place.end;
  norn_form_add_words (form, title);
}

static void
add_verb (NornForm *form, NornStatementKind kind)
{
  if (kinds[kind].detail == NULL)
    norn_form_add_words (form, _ (kinds[kind].verb));
  else
    norn_form_add (form,
                   (NornField){ NORN_FIELD_PICK, _ ("What It Does"), _ (kinds[kind].verb),
                                .edit = edit_kind, offer_kinds, .part = NORN_RULE_PART_KIND });
}

static void
offer_head_changes (const NornField *field, GPtrArray *offers)
{
  norn_offer_field_changes (field->subject, offers);
}

static gboolean
can_show_head (const NornEntishTerm *head)
{
  for (guint i = 0; i < head->count; i++)
    if (!norn_can_show_value (head->children[i]))
      return FALSE;
  return head->kind == NORN_ENTISH_PATTERN || head->count == 0;
}

static void
add_head (NornForm *form, const NornEntishTerm *head)
{
  if (!can_show_head (head))
    {
      norn_form_add_kept (form, head->outer_start, head->outer_end, _ ("This is not a fact."));
      return;
    }
  norn_add_term_row (form, NORN_ROW_PLAIN, "head", head);
  add_verb (form, head->statement->kind);
  if (head->kind != NORN_ENTISH_PATTERN)
    {
      norn_add_value_fields (form, head);
      return;
    }
  norn_add_pattern_fields (form, head);
  norn_add_term_field (form,
                       (NornField){ NORN_FIELD_PICK, _ ("Change the Fields"),
                                    .icon = NORN_ICON_MORE, .offer = offer_head_changes },
                       head, NORN_RULE_PART_CONDITION);
}

static void
add_variables (NornForm *form, const NornEntishStatement *statement)
{
  g_autoptr (GPtrArray) variables = norn_list_variables (statement);

  if (!norn_form_add_fold (form, "variables", _ ("Variables"), FALSE))
    return;
  norn_form_add_row (form, NORN_ROW_NOTE, "variables/hint");
  norn_form_add_words (form, _ ("A variable stands for the same thing wherever this statement has "
                                "it. Rename one here."));
  for (guint i = 0; i < variables->len; i++)
    {
      const NornEntishTerm *variable = g_ptr_array_index (variables, i);

      norn_form_add_row (form, NORN_ROW_PLAIN, "variables/%u", i);
      norn_add_term_field (form, (NornField){ NORN_FIELD_LINE, _ ("Variable"), variable->name },
                           variable, NORN_RULE_PART_VARIABLE);
    }
}

static void
add_table_link (NornForm *form, const char *relation)
{
  norn_form_add_row (form, NORN_ROW_PLAIN, "table");
  norn_form_add (
      form, (NornField){ NORN_FIELD_BUTTON,
                         .value = norn_form_print (form, _ ("Edit All “%s” as a Table"), relation),
                         .action = norn_form_print (form, "win.edit-facts('%s')", relation) });
}

static void
describe_statement (NornForm *form, const NornEntishStatement *statement)
{
  NornStatementKind kind = statement->kind;

  norn_rule_reading (form)->unbound = norn_entish_find_unbound (statement);
  add_title (form, _ (kinds[kind].title), statement->place);
  norn_form_add (form, (NornField){ NORN_FIELD_PICK, _ ("More Actions"), .icon = NORN_ICON_MORE,
                                    .edit = act, offer_actions });
  if (statement->head != NULL)
    add_head (form, statement->head);
  else
    {
      norn_form_add_row (form, NORN_ROW_PLAIN, "verb");
      add_verb (form, kind);
    }
  if (statement->head != NULL && kind == NORN_STATEMENT_STATE
      && statement->head->kind == NORN_ENTISH_PATTERN)
    add_table_link (form, statement->head->name);
  if (statement->body == NULL)
    return;
  norn_ask_for_matches (form);
  norn_add_body_rows (form, statement->body,
                      kind == NORN_STATEMENT_CLAIM ? C_ ("check", "that")
                      : statement->head == NULL    ? C_ ("ask or roll", "where")
                                                   : C_ ("conclude", "when"));
  add_variables (form, statement);
  norn_add_match_rows (form);
}

void
norn_describe_rules (NornForm *form)
{
  NornRuleReading *reading = g_new0 (NornRuleReading, 1);
  NornEntishPlace place;

  reading->clauses = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  form->reading = norn_form_keep (form, reading, free_reading);
  if (form->scene.cursor == NORN_NONE
      || !norn_entish_find (form->scene.source, form->scene.cursor, &place))
    {
      norn_describe_rule_file (form);
      return;
    }
  reading->statement = norn_entish_read (norn_source_text (form->scene.source), place);
  if (reading->statement != NULL && kinds[reading->statement->kind].title != NULL)
    {
      describe_statement (form, reading->statement);
      return;
    }
  add_title (form, _ ("Statement"), place);
  norn_form_add_kept (form, place.start, place.end,
                      _ ("A command, or a statement with a mistake, is edited as text."));
}
