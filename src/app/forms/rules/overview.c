/* A rule file as a whole: its rules, its tables of facts and its claims, and the way to add each.
 */
#include "app/forms/rules/builder.h"

#define MAX_WALKED 30000
#define MAX_ROWS 40
#define MAX_LABEL_CHARACTERS 60

typedef struct
{
  GArray *rules, *checks; /* of NornEntishPlace */
  GPtrArray *relations;   /* that have facts, as they first come */
  GHashTable *counts;
} Contents;

static void
free_contents (gpointer data)
{
  Contents *contents = data;

  g_array_unref (contents->rules);
  g_array_unref (contents->checks);
  g_hash_table_unref (contents->counts);
  g_ptr_array_unref (contents->relations);
  g_free (contents);
}

static guint *
find_count (Contents *contents, const char *relation)
{
  guint *count = g_hash_table_lookup (contents->counts, relation);

  if (count == NULL)
    {
      char *name = g_strdup (relation);

      g_ptr_array_add (contents->relations, name);
      g_hash_table_insert (contents->counts, name, count = g_new0 (guint, 1));
    }
  return count;
}

static gboolean
add_entry (const NornEntishEntry *entry, gpointer data)
{
  Contents *contents = data;

  if (entry->kind == NORN_STATEMENT_RULE || entry->kind == NORN_STATEMENT_OVERRIDE)
    g_array_append_val (contents->rules, entry->place);
  else if (entry->kind == NORN_STATEMENT_STATE && entry->relation != NULL)
    ++*find_count (contents, entry->relation);
  else
    g_array_append_val (contents->checks, entry->place);
  return TRUE;
}

/* For a file that is too long to count them in, those of the whole project. */
static void
take_compiled_counts (NornForm *form, Contents *contents)
{
  const NornRulebook *rulebook =
      form->scene.good != NULL ? &form->scene.good->program->rulebook : NULL;

  for (guint i = 0; rulebook != NULL && i < rulebook->relations.all.count; i++)
    {
      const NornRelation *relation = &rulebook->relations.all.at[i];

      if (!relation->is_hidden && relation->facts > 0)
        *find_count (contents, norn_name_text (&rulebook->values, relation->name)) =
            relation->facts;
    }
}

static char *
shorten (const char *text, guint start, guint end)
{
  const char *cut = text + start;

  for (guint i = 0; i < MAX_LABEL_CHARACTERS && cut < text + end && !norn_is_line_end (*cut); i++)
    cut = g_utf8_next_char (cut);
  return g_strdup_printf ("%.*s%s", (int) (cut - text - start), text + start,
                          cut < text + end ? "…" : "");
}

/* "if holds, weight" */
static char *
summarize (const NornEntishStatement *rule)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (4, NULL, TRUE);
  g_autofree char *list = NULL;

  for (guint i = 0; i < rule->terms->len; i++)
    {
      const NornEntishTerm *term = norn_entish_term (rule, i);

      if (term->kind == NORN_ENTISH_PATTERN && term != rule->head
          && !g_ptr_array_find_with_equal_func (names, term->name, g_str_equal, NULL))
        g_ptr_array_add (names, term->name);
    }
  if (names->len == 0)
    return g_strdup (norn_is_blank_condition (rule->body) ? _ ("no conditions yet") : "");
  list = g_strjoinv (", ", (GStrv) names->pdata);
  return g_strdup_printf (rule->kind == NORN_STATEMENT_RULE ? _ ("from %s") : _ ("ruled out by %s"),
                          list);
}

static void
add_statement (NornForm *form, const char *section, guint index, NornEntishPlace place)
{
  const char *text = norn_source_text (form->scene.source);
  g_autoptr (NornEntishStatement) statement = norn_entish_read (text, place);
  gboolean is_rule = statement != NULL && statement->head != NULL && statement->body != NULL;
  g_autofree char *label = is_rule ? shorten (text, statement->head->start, statement->head->end)
                                   : shorten (text, place.start, place.end);
  g_autofree char *summary = is_rule ? summarize (statement) : NULL;
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_PLAIN, "%s/%u", section, index);

  row->start = place.start;
  row->end = place.end;
  norn_form_add (form, (NornField){ NORN_FIELD_BUTTON, .value = label, .edit = norn_field_go_to,
                                    .index = place.start });
  norn_form_add (form, (NornField){ NORN_FIELD_ASIDE, .value = summary });
}

static void
offer_places (const NornField *field, GPtrArray *offers)
{
  const GArray *places = field->subject;

  for (guint i = 0; i < places->len; i++)
    {
      const NornEntishPlace *place = &g_array_index (places, NornEntishPlace, i);
      g_autofree char *value = g_strdup_printf ("%u", place->start);
      g_autofree char *label =
          shorten (norn_source_text (field->form->scene.source), place->start, place->end);

      norn_offer (offers, value, label, NULL);
    }
}

static gboolean
go_to_place (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  norn_patch_go_to (patch, field->form->scene.source, g_ascii_strtoull (value, NULL, 10), 0);
  return TRUE;
}

static void
add_ending (NornForm *form, const char *section, guint count, const char *hint, NornField more)
{
  if (count > 0 && count <= MAX_ROWS)
    return;
  norn_form_add_row (form, count == 0 ? NORN_ROW_NOTE : NORN_ROW_PLAIN, "%s/more", section);
  more.kind = NORN_FIELD_PICK;
  more.name = more.value = norn_form_print (form, _ ("Find Among All %u"), count);
  norn_form_add (form, count == 0 ? (NornField){ NORN_FIELD_WORDS, .value = hint } : more);
}

static void
add_statements (NornForm *form, const char *section, const GArray *places, const char *hint)
{
  for (guint i = 0; i < MIN (places->len, MAX_ROWS); i++)
    add_statement (form, section, i, g_array_index (places, NornEntishPlace, i));
  add_ending (form, section, places->len, hint,
              (NornField){ .edit = go_to_place, offer_places, .subject = places });
}

static gboolean
add_rule (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  NornEntishPen pen = norn_entish_pen (field->form->scene.source, patch);
  g_autofree char *name = norn_entish_write_relation (value, error), *list = NULL, *rule = NULL;
  const NornKnownRelation *known;
  g_auto (GStrv) fields = NULL;
  gboolean is_bare;

  if (name == NULL)
    return FALSE;
  known = norn_vocabulary_find (norn_rule_vocabulary (field->form), name);
  fields = norn_guess_fields (field->form, name, 0, known != NULL ? known->fields->len : 0, NULL);
  list = g_strjoinv (pen.comma, fields);
  is_bare =
      *list == '\0' && norn_is_variable_name (name)
      && !g_strv_contains ((const char *[]){ "roll", "draw", "shuffle", "verify", NULL }, name);
  rule = g_strconcat (name, is_bare ? "" : "(", list, is_bare ? "" : ")", pen.if_sign,
                      NORN_BLANK_CONDITION ".", NULL);
  return norn_entish_add_statements (&pen, NULL, rule, TRUE, error);
}

static void
offer_checks (const NornField *field, GPtrArray *offers)
{
  norn_offer (offers, "ergo", _ ("Claim"), _ ("must hold"));
  norn_offer (offers, "?", _ ("Query"), _ ("shows its matches"));
}

static gboolean
add_check (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  NornEntishPen pen = norn_entish_pen (field->form->scene.source, patch);
  g_autofree char *check =
      g_strconcat (*value == '?' ? "?" : pen.ergo, " " NORN_BLANK_CONDITION ".", NULL);

  return norn_entish_add_statements (&pen, NULL, check, TRUE, error);
}

static void
add_heading (NornForm *form, const char *key, const char *title, NornField adder)
{
  norn_form_add_row (form, NORN_ROW_HEADING, "%s", key);
  norn_form_add_words (form, title);
  adder.kind = NORN_FIELD_PICK;
  adder.icon = NORN_ICON_ADD;
  norn_form_add (form, adder);
}

static void
add_tables (NornForm *form, Contents *contents)
{
  NornField opener = { .name = _ ("Add Facts: Name Their Relation"),
                       .offer = norn_offer_relations,
                       .takes_new = TRUE,
                       .action = "win.edit-facts" };

  add_heading (form, "facts", _ ("Facts"), opener);
  for (guint i = 0; i < MIN (contents->relations->len, MAX_ROWS); i++)
    {
      const char *name = g_ptr_array_index (contents->relations, i);
      guint count = *find_count (contents, name);

      norn_form_add_row (form, NORN_ROW_PLAIN, "facts/%u", i);
      norn_form_add (form,
                     (NornField){ NORN_FIELD_BUTTON, .value = name,
                                  .action = norn_form_print (form, "win.edit-facts('%s')", name) });
      norn_form_add (form,
                     (NornField){ NORN_FIELD_ASIDE,
                                  .value = norn_form_print (
                                      form, ngettext ("%u fact", "%u facts", count), count) });
    }
  add_ending (form, "facts", contents->relations->len,
              _ ("Facts say what is so at the start, such as who holds what. Add a table of them."),
              opener);
}

void
norn_describe_rule_file (NornForm *form)
{
  Contents *contents = norn_form_keep (form, g_new (Contents, 1), free_contents);

  *contents = (Contents){ g_array_new (FALSE, FALSE, sizeof (NornEntishPlace)),
                          g_array_new (FALSE, FALSE, sizeof (NornEntishPlace)),
                          g_ptr_array_new_with_free_func (g_free),
                          g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free) };
  if (!norn_entish_skim (form->scene.source, MAX_WALKED, add_entry, contents))
    take_compiled_counts (form, contents);
  form->is_of_file = TRUE;
  norn_form_add_row (form, NORN_ROW_TITLE, "title");
  norn_form_add_words (form, _ ("Rules and Facts"));
  add_heading (form, "rules", _ ("Rules"),
               (NornField){ .name = _ ("Add a Rule: Name What It Concludes"),
                            .edit = add_rule,
                            norn_offer_relations,
                            .takes_new = TRUE });
  add_statements (form, "rules", contents->rules,
                  _ ("A rule concludes something whenever its conditions hold. Add one, and name "
                     "what it concludes, such as “hungry”."));
  add_tables (form, contents);
  add_heading (form, "checks", _ ("Claims and Queries"),
               (NornField){ .name = _ ("Add a Claim or Query"), .edit = add_check, offer_checks });
  add_statements (form, "checks", contents->checks,
                  _ ("A claim is a test of your rules, and is checked after every change."));
}
