/* A value or a comparison as a run of picks, in the order in which it is written. */
#include "app/forms/rules/builder.h"

#define MAX_CONSTANTS 1000

static const char *const op_words[] = {
  [NORN_OP_ADD] = "+",
  [NORN_OP_SUBTRACT] = "−",
  [NORN_OP_MULTIPLY] = "×",
  [NORN_OP_DIVIDE] = "÷",
  [NORN_OP_MOD] = N_ ("the remainder of"),
  [NORN_OP_MIN] = N_ ("the least of"),
  [NORN_OP_MAX] = N_ ("the greatest of"),
  [NORN_OP_NEGATE] = N_ ("minus"),
  [NORN_OP_FLOOR] = N_ ("rounded down"),
  [NORN_OP_CEIL] = N_ ("rounded up"),
  [NORN_OP_ROUND] = N_ ("rounded"),
  [NORN_OP_ABS] = N_ ("the size of"),
  [NORN_OP_SQRT] = N_ ("the square root of"),
  [NORN_OP_EQUAL] = N_ ("is"),
  [NORN_OP_UNEQUAL] = N_ ("is not"),
  [NORN_OP_LESS] = N_ ("is less than"),
  [NORN_OP_AT_MOST] = N_ ("is at most"),
  [NORN_OP_GREATER] = N_ ("is more than"),
  [NORN_OP_AT_LEAST] = N_ ("is at least"),
  [NORN_OP_PR] = N_ ("the chance that"),
  [NORN_OP_SUM] = N_ ("the total of"),
  [NORN_OP_COUNT] = N_ ("the number of"),
};

static const NornOp aggregates[] = { NORN_OP_SUM, NORN_OP_COUNT, NORN_OP_MIN, NORN_OP_MAX };

gboolean
norn_can_show_value (const NornEntishTerm *term)
{
  if (term->kind == NORN_ENTISH_FUNCTION && term->op == NORN_OP_PR)
    term = term->children[0]->kind == NORN_ENTISH_COMPARISON ? term->children[0] : NULL;
  else if (term->kind >= NORN_ENTISH_PATTERN)
    term = NULL;
  for (guint i = 0; term != NULL && i < term->count; i++)
    if (!norn_can_show_value (term->children[i]))
      return FALSE;
  return term != NULL;
}

static gboolean
may_be_anything (const NornEntishTerm *term)
{
  NornStatementKind kind = term->statement->kind;

  return term->parent != NULL
         && (term->parent->kind == NORN_ENTISH_PATTERN || term->parent->kind == NORN_ENTISH_PAST)
         && (term->parent != term->statement->head || kind == NORN_STATEMENT_OVERRIDE
             || kind == NORN_STATEMENT_WITHDRAW);
}

/* Not within another, nor in a pattern of the body. */
static gboolean
may_aggregate (const NornEntishTerm *term)
{
  for (const NornEntishTerm *outer = term->parent; outer != NULL; outer = outer->parent)
    if (outer->is_aggregate || outer->kind == NORN_ENTISH_PAST
        || (outer->kind == NORN_ENTISH_PATTERN && outer != term->statement->head))
      return FALSE;
  return term->statement->body != NULL;
}

static void
offer_aggregate (GPtrArray *offers, NornOp op, const char *operand)
{
  g_autofree char *label = g_strjoin (" ", _ (op_words[op]), operand, NULL);

  norn_offer_sign (offers, op, label, _ ("over all matches"));
}

static void
offer_aggregates (GPtrArray *offers, const char *operand)
{
  for (guint i = 0; i < G_N_ELEMENTS (aggregates); i++)
    offer_aggregate (offers, aggregates[i], operand);
}

static void
offer_functions (GPtrArray *offers, const char *operand)
{
  for (NornOp op = NORN_OP_FLOOR; op <= NORN_OP_SQRT; op++)
    {
      g_autofree char *label = g_strjoin (" ", _ (op_words[op]), operand, NULL);

      norn_offer_sign (offers, op, label, NULL);
    }
}

static void
offer_calculations (const NornEntishTerm *term, const char *shown, GPtrArray *offers)
{
  for (NornOp op = NORN_OP_ADD; op <= NORN_OP_DIVIDE; op++)
    {
      g_autofree char *label = g_strjoin (" ", shown, op_words[op], "…", NULL);

      norn_offer_sign (offers, op, label, _ ("calculate"));
    }
  if (may_aggregate (term) && !norn_entish_has_aggregate (term))
    offer_aggregates (offers, shown);
  offer_functions (offers, shown);
  norn_offer (offers, NORN_DO_LESSER, _ ("no more than…"), NULL);
  norn_offer (offers, NORN_DO_GREATER, _ ("no less than…"), NULL);
  norn_offer_sign (offers, NORN_OP_MOD, _ ("the remainder after dividing by…"), NULL);
}

static void
offer_names (const NornKnownField *known, GHashTable *offered, GPtrArray *offers)
{
  for (guint i = 0; known != NULL && i < known->values->len && offers->len < MAX_CONSTANTS; i++)
    if (g_hash_table_add (offered, known->values->pdata[i]))
      norn_offer (offers, known->values->pdata[i], NULL, NULL);
}

/* Where a variable is last matched; NULL for any other term. */
static const NornKnownField *
find_source (const NornVocabulary *vocabulary, const NornEntishTerm *variable)
{
  for (guint i = variable->statement->terms->len;
       i-- > 0 && variable->kind == NORN_ENTISH_VARIABLE;)
    {
      const NornEntishTerm *use = norn_entish_term (variable->statement, i);

      if (use->kind == NORN_ENTISH_VARIABLE && use->parent->kind == NORN_ENTISH_PATTERN
          && g_str_equal (use->name, variable->name))
        return norn_vocabulary_find_field (vocabulary, use->parent->name, use->index);
    }
  return NULL;
}

/* The field whose names are likely in a term's place. */
static const NornKnownField *
find_field (const NornVocabulary *vocabulary, const NornEntishTerm *term)
{
  const NornEntishTerm *parent = term->parent;

  if (parent == NULL)
    return norn_vocabulary_find_field (vocabulary, "card", 0);
  if (parent->kind == NORN_ENTISH_PATTERN)
    return norn_vocabulary_find_field (vocabulary, parent->name, term->index);
  return find_source (vocabulary, parent->kind == NORN_ENTISH_COMPARISON
                                      ? parent->children[1 - term->index]
                                      : term);
}

static gboolean
stands_for_names (const NornVocabulary *vocabulary, const NornEntishTerm *variable)
{
  const NornKnownField *source = find_source (vocabulary, variable);

  return source != NULL && !source->has_amounts && source->values->len > 0;
}

static void
offer_values (const NornField *field, GPtrArray *offers)
{
  const NornEntishTerm *term = field->subject;
  const NornVocabulary *vocabulary = norn_rule_vocabulary (field->form);
  const NornKnownField *known = find_field (vocabulary, term);
  g_autoptr (GPtrArray) variables = norn_list_variables (term->statement);
  g_autoptr (GHashTable) offered = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < variables->len; i++)
    norn_offer (offers, ((NornEntishTerm *) variables->pdata[i])->name, NULL, _ ("variable"));
  if (may_be_anything (term))
    norn_offer (offers, "?", _ ("anything"), NULL);
  if (stands_for_names (vocabulary, term) && may_aggregate (term))
    offer_aggregate (offers, NORN_OP_COUNT, field->value);
  offer_names (known, offered, offers);
  if (term->parent == NULL)
    return;
  if (term->kind != NORN_ENTISH_NAME && term->kind != NORN_ENTISH_ANY
      && !stands_for_names (vocabulary, term))
    offer_calculations (term, field->value, offers);
  norn_offer (offers, "1d6", NULL, _ ("or type other dice"));
  norn_offer (offers, "4d6kh3", NULL, _ ("the best three of four dice"));
  for (guint i = 0; i < vocabulary->relations->len; i++)
    {
      const GPtrArray *fields = ((NornKnownRelation *) vocabulary->relations->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        offer_names (g_ptr_array_index (fields, j), offered, offers);
    }
}

static void
offer_signs (const NornField *field, GPtrArray *offers)
{
  const NornEntishTerm *parent = ((const NornEntishTerm *) field->subject)->parent;
  gboolean compares = parent->kind == NORN_ENTISH_COMPARISON;

  for (NornOp op = compares ? NORN_OP_EQUAL : NORN_OP_ADD;
       op <= (compares ? NORN_OP_AT_LEAST : NORN_OP_DIVIDE); op++)
    norn_offer_sign (offers, op, _ (op_words[op]), NULL);
  if (!compares)
    norn_offer (offers, NORN_DO_REMOVE, _ ("Remove This Step"), NULL);
}

static void
offer_calls (const NornField *field, GPtrArray *offers)
{
  const NornEntishTerm *call = field->subject;

  if (call->is_aggregate && call->count == 1)
    offer_aggregates (offers, NULL);
  else if (call->op >= NORN_OP_FLOOR && call->op <= NORN_OP_SQRT)
    offer_functions (offers, NULL);
  else if (call->op == NORN_OP_MIN || call->op == NORN_OP_MAX)
    for (NornOp op = NORN_OP_MIN; op <= NORN_OP_MAX; op++)
      norn_offer_sign (offers, op, _ (op_words[op]), NULL);
  norn_offer (offers, NORN_DO_REMOVE, _ ("Remove This Step"), NULL);
}

static void
offer_for_whole (const NornField *field, GPtrArray *offers)
{
  offer_calculations (field->subject, _ ("all that"), offers);
}

static const char *
name_value (NornForm *form, const NornEntishTerm *term)
{
  if (term->parent != NULL && term->parent->kind == NORN_ENTISH_PATTERN)
    return norn_form_print (form, _ ("Field %u of %s"), term->index + 1, term->parent->name);
  return term->parent != NULL && term->parent->kind == NORN_ENTISH_PAST ? _ ("Time") : _ ("Value");
}

static void
add_atom (NornForm *form, const NornEntishTerm *term)
{
  g_autofree char *text = norn_entish_write (term);

  norn_add_term_field (form,
                       (NornField){ NORN_FIELD_PICK, name_value (form, term),
                                    term->kind == NORN_ENTISH_ANY ? _ ("anything") : text,
                                    .offer = offer_values, .takes_new = TRUE },
                       term, NORN_RULE_PART_VALUE);
}

/* The closing bracket is the handle of the whole. */
static void
close_bracket (NornForm *form, const NornEntishTerm *term)
{
  norn_add_term_field (
      form, (NornField){ NORN_FIELD_PICK, _ ("Calculate Further"), ")", .offer = offer_for_whole },
      term, NORN_RULE_PART_VALUE);
}

static void
add_operands (NornForm *form, const NornEntishTerm *term)
{
  gboolean has_brackets =
      term->kind == NORN_ENTISH_CHAIN && term->parent != NULL
      && (term->parent->kind == NORN_ENTISH_PATTERN || norn_entish_is_bracketed (term));

  if (has_brackets)
    norn_form_add_words (form, "(");
  for (guint i = 0; i < term->count; i++)
    {
      const NornEntishTerm *operand = term->children[i];
      gboolean compares = term->kind == NORN_ENTISH_COMPARISON;

      if (i > 0)
        norn_add_term_field (form,
                             (NornField){ NORN_FIELD_PICK, compares ? _ ("Comparison") : _ ("Sign"),
                                          _ (op_words[compares ? term->op : operand->joint]),
                                          .offer = offer_signs },
                             operand, NORN_RULE_PART_SIGN);
      norn_add_value_fields (form, operand);
    }
  if (has_brackets)
    close_bracket (form, term);
}

static void
add_call (NornForm *form, const NornEntishTerm *term)
{
  gboolean has_brackets = term->count > 1 || (term->count == 1 && term->children[0]->count > 0);

  norn_add_term_field (
      form,
      (NornField){ NORN_FIELD_PICK, _ ("Function"), _ (op_words[term->op]), .offer = offer_calls },
      term, NORN_RULE_PART_FUNCTION);
  has_brackets &= term->kind == NORN_ENTISH_FUNCTION;
  if (has_brackets || term->count == 0)
    norn_form_add_words (form, has_brackets ? "(" : C_ ("the number of", "matches"));
  for (guint i = 0; i < term->count; i++)
    {
      if (i > 0)
        norn_form_add_words (form, term->op == NORN_OP_MOD ? "÷" : _ ("and"));
      norn_add_value_fields (form, term->children[i]);
    }
  if (has_brackets)
    close_bracket (form, term);
}

void
norn_add_value_fields (NornForm *form, const NornEntishTerm *term)
{
  if (term->kind == NORN_ENTISH_CHAIN || term->kind == NORN_ENTISH_COMPARISON)
    add_operands (form, term);
  else if (term->kind == NORN_ENTISH_FUNCTION || term->kind == NORN_ENTISH_NEGATIVE)
    add_call (form, term);
  else
    add_atom (form, term);
}
