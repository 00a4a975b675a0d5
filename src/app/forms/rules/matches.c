/* What a statement matches at the playhead. A condition's count is that of the matches of itself
 * and those before it, where one that needs a variable waits for the condition that gives it. */
#include "app/forms/rules/builder.h"
#include "app/forms/rules/match-counter.h"
#include "compiler/rules/request.h"

#define MAX_CLAUSES 40
#define SPARE_VARIABLE "head_field_"

static void plan_condition (GHashTable *clauses, const NornEntishTerm *term, const char *context);

static char *
conjoin (const char *context, const NornEntishTerm *term)
{
  g_autofree char *text = norn_entish_write (term);

  return *context != '\0' ? g_strdup_printf ("%s & (%s)", context, text)
                          : g_strdup_printf ("(%s)", text);
}

static gboolean
mentions (const NornEntishTerm *term, const char *variable)
{
  for (guint i = 0; i < term->count; i++)
    if (mentions (term->children[i], variable))
      return TRUE;
  return term->kind == NORN_ENTISH_VARIABLE && g_str_equal (term->name, variable);
}

/* Whether a negation in `term` has a variable that only a member yet to come would bind. */
static gboolean
must_wait (const NornEntishTerm *term, gboolean is_negated, const NornEntishTerm *member,
           const gboolean *is_done)
{
  gboolean is_given = FALSE, is_to_come = FALSE;

  for (guint i = 0; i < term->count; i++)
    if (must_wait (term->children[i], is_negated || term->kind == NORN_ENTISH_NOT, member, is_done))
      return TRUE;
  for (guint i = 0; is_negated && term->kind == NORN_ENTISH_VARIABLE && i < member->parent->count;
       i++)
    {
      const NornEntishTerm *other = member->parent->children[i];

      if (other != member && other->kind != NORN_ENTISH_NOT && mentions (other, term->name))
        *(is_done[i] ? &is_given : &is_to_come) = TRUE;
    }
  return is_to_come && !is_given;
}

static void
plan_all (GHashTable *clauses, const NornEntishTerm *group, const char *context)
{
  gboolean is_done[MAX_CLAUSES] = { FALSE };
  g_autofree char *so_far = g_strdup (context);

  for (guint i = 0; i < group->count && group->count <= MAX_CLAUSES;)
    {
      const NornEntishTerm *member = group->children[i++];
      g_autofree char *clause = NULL;
      g_autoptr (NornRequest) request = NULL;

      if (is_done[member->index] || norn_entish_has_aggregate (member)
          || norn_is_blank_condition (member) || must_wait (member, FALSE, member, is_done))
        continue;
      clause = conjoin (so_far, member);
      request = norn_request_parse_clause (clause, NULL);
      if (request == NULL)
        continue;
      plan_condition (clauses, member, so_far);
      g_free (so_far);
      so_far = g_steal_pointer (&clause);
      is_done[member->index] = TRUE;
      i = 0;
    }
}

static void
plan_condition (GHashTable *clauses, const NornEntishTerm *term, const char *context)
{
  const NornEntishTerm *group = term->kind == NORN_ENTISH_NOT ? term->children[0] : term;

  if (g_hash_table_size (clauses) >= MAX_CLAUSES)
    return;
  if (!norn_entish_has_aggregate (term)
      && (term->parent != NULL || term->kind != NORN_ENTISH_GROUP))
    g_hash_table_insert (clauses, (gpointer) term, conjoin (context, term));
  if (group->kind == NORN_ENTISH_GROUP && group->op == NORN_OP_ALL)
    plan_all (clauses, group, context);
  else if (group->kind == NORN_ENTISH_GROUP)
    for (guint i = 0; i < group->count; i++)
      plan_condition (clauses, group->children[i], context);
}

static void
add_plain_conditions (GString *clause, const NornEntishTerm *term)
{
  g_autofree char *text = norn_entish_write (term);

  if (!norn_entish_has_aggregate (term))
    g_string_append_printf (clause, "(%s) & ", text);
  else if (term->kind == NORN_ENTISH_GROUP && term->op == NORN_OP_ALL)
    for (guint i = 0; i < term->count; i++)
      add_plain_conditions (clause, term->children[i]);
}

/* A question's aggregates are not grouped as a rule's are, so those are read from its head's facts.
 */
static void
ask_for_conclusions (NornMatchQuestion *question, const NornEntishStatement *rule)
{
  gboolean aggregates =
      norn_entish_has_aggregate (rule->head) || norn_entish_has_aggregate (rule->body);
  g_autoptr (GString) clause = g_string_new (NULL);
  g_autofree char *fields = NULL;

  if (aggregates && rule->kind == NORN_STATEMENT_OVERRIDE)
    return;
  add_plain_conditions (clause, rule->body);
  for (guint i = 0; i < rule->head->count; i++)
    {
      const NornEntishTerm *field = rule->head->children[i];
      g_autofree char *text = norn_entish_write (field);

      question->fields[i] = field->kind < NORN_ENTISH_CHAIN
                                ? g_strdup (text)
                                : g_strdup_printf (SPARE_VARIABLE "%u", i);
      if (field->kind >= NORN_ENTISH_CHAIN && !aggregates)
        g_string_append_printf (clause, "%s = (%s) & ", question->fields[i], text);
    }
  question->relation = g_strdup (rule->head->name);
  fields = g_strjoinv (", ", question->fields);
  question->listed = aggregates
                         ? g_strdup_printf ("%s%s(%s)", clause->str, rule->head->name, fields)
                         : g_strndup (clause->str, clause->len - strlen (" & "));
}

void
norn_ask_for_matches (NornForm *form)
{
  const NornRuleReading *reading = norn_rule_reading (form);
  const NornEntishStatement *statement = reading->statement;
  const NornEntishTerm *head = statement->head;
  g_autoptr (GStrvBuilder) clauses = NULL;
  NornMatchQuestion question = { NULL };

  if (form->scene.counter == NULL)
    return;
  form->is_live = TRUE;
  clauses = g_strv_builder_new ();
  plan_condition (reading->clauses, statement->body, "");
  for (guint i = 0; i < statement->terms->len; i++)
    if (g_hash_table_contains (reading->clauses, norn_entish_term (statement, i)))
      g_strv_builder_add (clauses,
                          g_hash_table_lookup (reading->clauses, norn_entish_term (statement, i)));
  question.clauses = g_strv_builder_end (clauses);
  question.fields = g_new0 (char *, head != NULL ? head->count + 1 : 1);
  if (head == NULL)
    question.listed = conjoin ("", statement->body);
  else if (head->kind == NORN_ENTISH_PATTERN && reading->unbound == NULL)
    ask_for_conclusions (&question, statement);
  norn_match_counter_ask (form->scene.counter, &question);
}

static const char *
write_count (NornForm *form, guint count)
{
  if (count == NORN_NONE)
    return "";
  if (count > NORN_MAX_COUNTED)
    return _ ("over 100,000 matches");
  return count == 0 ? _ ("no match")
                    : norn_form_print (form, ngettext ("%u match", "%u matches", count), count);
}

void
norn_add_match_count (NornForm *form, const NornEntishTerm *condition)
{
  const char *clause = g_hash_table_lookup (norn_rule_reading (form)->clauses, condition);
  guint count = clause != NULL ? norn_match_counter_count (form->scene.counter, clause) : NORN_NONE;

  norn_form_add (form, (NornField){ NORN_FIELD_ASIDE, .value = write_count (form, count) });
}

static const char *
explain_silence (const NornForm *form)
{
  if (norn_rule_reading (form)->unbound != NULL)
    return _ ("They are shown once every variable stands for something.");
  if (form->scene.good == NULL)
    return _ ("They are shown once the project has no errors.");
  return norn_match_counter_has_answered (form->scene.counter) ? _ ("They cannot be listed here.")
                                                               : _ ("Looking…");
}

static void
add_note (NornForm *form, guint index, const char *text)
{
  norn_form_add_row (form, NORN_ROW_NOTE, "matches/%u", index);
  norn_form_add_words (form, text);
}

static gboolean
may_be_overridden (const NornForm *form)
{
  const NornEntishStatement *rule = norn_rule_reading (form)->statement;
  const NornProgram *program = form->scene.good != NULL ? form->scene.good->program : NULL;
  guint32 relation = NORN_NONE;

  if (rule->kind == NORN_STATEMENT_RULE && program != NULL)
    relation = norn_relations_find (
        &program->rulebook.relations,
        norn_name (norn_catalog_find_symbol (&program->catalog, rule->head->name)));
  return relation != NORN_NONE && program->rulebook.relations.all.at[relation].is_overridden;
}

void
norn_add_match_rows (NornForm *form)
{
  NornStatementKind kind = norn_rule_reading (form)->statement->kind;
  const NornMatchList *list;
  guint shown = 0;

  if (form->scene.counter == NULL)
    return;
  list = norn_match_counter_list (form->scene.counter);
  norn_form_add_row (form, NORN_ROW_HEADING, "matches");
  norn_form_add_words (form, kind == NORN_STATEMENT_RULE       ? _ ("Concluded at the Playhead")
                             : kind == NORN_STATEMENT_OVERRIDE ? _ ("Ruled Out at the Playhead")
                                                               : _ ("Matches at the Playhead"));
  if (list == NULL || list->count == 0 || list->count > NORN_MAX_COUNTED)
    {
      add_note (form, 0,
                list == NULL       ? explain_silence (form)
                : list->count == 0 ? _ ("Nothing meets the conditions.")
                                   : _ ("There are over 100,000 matches."));
      return;
    }
  if (may_be_overridden (form))
    norn_form_add (form, (NornField){ NORN_FIELD_ASIDE, .value = _ ("unless overridden") });
  for (; list->lines[shown] != NULL; shown++)
    add_note (form, shown, *list->lines[shown] != '\0' ? list->lines[shown] : _ ("It holds."));
  if (list->count > shown)
    add_note (form, shown, norn_form_print (form, _ ("and %u more"), list->count - shown));
}
