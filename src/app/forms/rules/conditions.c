/* The rows of a body: a row for each group, and one for each condition within it. */
#include "app/forms/rules/builder.h"

static const struct
{
  const char *value, *words;
} modes[][3] = {
  { { "&", N_ ("all") }, { "|", N_ ("any") }, { "^", N_ ("exactly one") } },
  { { "~&", N_ ("not all") }, { "~|", N_ ("none") }, { "~^", N_ ("not just one") } },
};

static void add_condition (NornForm *form, const NornEntishTerm *term, const char *key);

gboolean
norn_is_blank_condition (const NornEntishTerm *term)
{
  g_autofree char *text = term->kind == NORN_ENTISH_COMPARISON ? norn_entish_write (term) : NULL;

  return g_strcmp0 (text, NORN_BLANK_CONDITION) == 0;
}

static const NornEntishTerm *
pass_negation (const NornEntishTerm *term)
{
  return term->kind == NORN_ENTISH_NOT ? term->children[0] : term;
}

static const NornEntishTerm *
pattern_of (const NornEntishTerm *term)
{
  term = pass_negation (term);
  if (term->kind == NORN_ENTISH_PAST)
    return term->children[1];
  return term->kind == NORN_ENTISH_PATTERN ? term : NULL;
}

static char *
describe_relation (const NornVocabulary *vocabulary, const NornKnownRelation *relation)
{
  GString *detail = g_string_new (NULL);

  for (guint i = 0; i < relation->fields->len && relation->origin == NULL; i++)
    g_string_append_printf (detail, "%s%s", i > 0 ? ", " : "",
                            norn_vocabulary_name_field (vocabulary, relation->name, i));
  return g_string_free (g_string_append (detail, relation->origin != NULL ? relation->origin : ""),
                        FALSE);
}

void
norn_offer_relations (const NornField *field, GPtrArray *offers)
{
  const NornVocabulary *vocabulary = norn_rule_vocabulary (field->form);

  for (guint i = 0; i < vocabulary->relations->len; i++)
    {
      const NornKnownRelation *relation = g_ptr_array_index (vocabulary->relations, i);
      g_autofree char *detail = describe_relation (vocabulary, relation);

      norn_offer (offers, relation->name, NULL, detail);
    }
}

static void
offer_conditions (const NornField *field, GPtrArray *offers)
{
  norn_offer (offers, NORN_DO_COMPARE, _ ("Compare Two Values"), NULL);
  norn_offer (offers, NORN_DO_CALCULATE, _ ("Work Out a Value"), NULL);
  norn_offer (offers, NORN_DO_CHANCE, _ ("Test the Odds of Dice"), NULL);
  norn_offer (offers, NORN_DO "|", _ ("Any of Several"), _ ("group"));
  norn_offer (offers, NORN_DO "&", _ ("All of Several"), _ ("group"));
  norn_offer (offers, NORN_DO "~|", _ ("None of Several"), _ ("group"));
  norn_offer_relations (field, offers);
}

static void
offer_modes (const NornField *field, GPtrArray *offers)
{
  static const guint order[] = { 0, 1, 4, 2, 3, 5 };

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    norn_offer (offers, modes[order[i] / 3][order[i] % 3].value,
                _ (modes[order[i] / 3][order[i] % 3].words), NULL);
}

void
norn_offer_field_changes (const NornEntishTerm *pattern, GPtrArray *offers)
{
  norn_offer (offers, NORN_DO_ADD_FIELD, _ ("Add a Field"), NULL);
  if (pattern->count > 0)
    norn_offer (offers, NORN_DO_DROP_FIELD, _ ("Remove the Last Field"), NULL);
}

static void
offer_changes (const NornField *field, GPtrArray *offers)
{
  const NornEntishTerm *term = field->subject, *pattern = pattern_of (term);

  if (pass_negation (term)->kind != NORN_ENTISH_GROUP)
    norn_offer_sign (offers, NORN_OP_NOT,
                     term->kind == NORN_ENTISH_NOT ? _ ("Must Hold") : _ ("Must Not Hold"), NULL);
  norn_offer_sign (offers, NORN_OP_ANY, _ ("Add an Alternative"), _ ("this, or another"));
  if (pattern != NULL)
    {
      norn_offer_sign (offers, NORN_OP_WAS,
                       pattern != pass_negation (term) ? _ ("In the Present") : _ ("In the Past"),
                       NULL);
      norn_offer_field_changes (pattern, offers);
    }
  norn_offer (offers, NORN_DO_REMOVE, _ ("Remove"), NULL);
}

void
norn_add_pattern_fields (NornForm *form, const NornEntishTerm *pattern)
{
  norn_add_term_field (form,
                       (NornField){ NORN_FIELD_PICK, _ ("Relation"), pattern->name,
                                    .offer = norn_offer_relations, .takes_new = TRUE,
                                    .is_strong = TRUE },
                       pattern, NORN_RULE_PART_RELATION);
  for (guint i = 0; i < pattern->count; i++)
    norn_add_value_fields (form, pattern->children[i]);
}

static void
add_menu (NornForm *form, const NornEntishTerm *term)
{
  norn_add_term_field (form,
                       (NornField){ NORN_FIELD_PICK, _ ("Change the Condition"),
                                    .icon = NORN_ICON_MORE, .offer = offer_changes },
                       term, NORN_RULE_PART_CONDITION);
}

/* `term` may be a body of one condition, which is shown as a group of all. */
static void
add_group (NornForm *form, const NornEntishTerm *term, const char *key, const char *lead)
{
  gboolean is_lone = pass_negation (term)->kind != NORN_ENTISH_GROUP;
  const NornEntishTerm *group = is_lone ? term : pass_negation (term);
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_PLAIN, "%s/group", key);

  row->start = term->outer_start;
  row->end = term->outer_end;
  if (lead != NULL)
    norn_form_add_words (form, lead);
  norn_add_term_field (
      form,
      (NornField){ NORN_FIELD_PICK, _ ("How Many Must Hold"),
                   _ (modes[group != term][is_lone ? 0 : group->op - NORN_OP_ALL].words),
                   .offer = offer_modes },
      group, NORN_RULE_PART_GROUP);
  norn_form_add_words (form, _ ("of these hold:"));
  if (!is_lone)
    norn_add_match_count (form, term);
  norn_add_term_field (form,
                       (NornField){ NORN_FIELD_PICK, _ ("Add a Condition"), .icon = NORN_ICON_ADD,
                                    .offer = offer_conditions, .takes_new = TRUE },
                       group, NORN_RULE_PART_ADD);
  if (lead == NULL)
    add_menu (form, term);
  form->depth++;
  for (guint i = 0; i < (is_lone ? 1 : group->count); i++)
    add_condition (form, is_lone ? term : group->children[i],
                   norn_form_print (form, "%s/%u", key, i));
  form->depth--;
}

static void
add_blank (NornForm *form, const NornEntishTerm *term)
{
  norn_add_term_field (form,
                       (NornField){ NORN_FIELD_PICK, _ ("Condition"),
                                    .hint = _ ("Choose a condition"), .offer = offer_conditions,
                                    .takes_new = TRUE },
                       term, NORN_RULE_PART_BLANK);
  if (term->parent != NULL)
    norn_add_term_field (
        form,
        (NornField){ NORN_FIELD_BUTTON, _ ("Remove the Condition"), .icon = NORN_ICON_REMOVE },
        term, NORN_RULE_PART_CONDITION);
}

static gboolean
can_show (const NornEntishTerm *term)
{
  const NornEntishTerm *pattern = pattern_of (term);

  term = pass_negation (term);
  if (pattern == NULL)
    return term->kind == NORN_ENTISH_COMPARISON && norn_can_show_value (term->children[0])
           && norn_can_show_value (term->children[1]);
  for (guint i = 0; i < pattern->count; i++)
    if (!norn_can_show_value (pattern->children[i]))
      return FALSE;
  return pattern == term || norn_can_show_value (term->children[0]);
}

static void
add_test (NornForm *form, const NornEntishTerm *term)
{
  const NornEntishTerm *test = pass_negation (term), *pattern = pattern_of (term);

  if (test != term)
    norn_form_add_words (form, pattern != NULL ? C_ ("such fact", "no") : C_ ("comparison", "not"));
  if (pattern == NULL)
    norn_add_value_fields (form, test);
  else
    norn_add_pattern_fields (form, pattern);
  if (test->kind == NORN_ENTISH_PAST)
    {
      norn_form_add_words (form, _ ("at the time"));
      norn_add_value_fields (form, test->children[0]);
    }
  norn_add_match_count (form, term);
  add_menu (form, term);
}

static void
add_condition (NornForm *form, const NornEntishTerm *term, const char *key)
{
  if (pass_negation (term)->kind == NORN_ENTISH_GROUP)
    add_group (form, term, key, NULL);
  else if (!can_show (term))
    norn_form_add_kept (form, term->outer_start, term->outer_end,
                        _ ("The form cannot show this condition."));
  else
    {
      norn_add_term_row (form, NORN_ROW_PLAIN, key, term);
      (norn_is_blank_condition (term) ? add_blank : add_test) (form, term);
    }
}

void
norn_add_body_rows (NornForm *form, const NornEntishTerm *body, const char *lead)
{
  add_group (form, body, "when", lead);
}
