/* Tracery rules: the texts of events, and the members of `grammar`, `names` and a language's
 * `text`.
 */
#include <glib/gi18n.h>

#include "app/forms/events/offers.h"
#include "app/forms/events/rows.h"
#include "compiler/edits/json-style.h"

static const NornShape alternative_shapes[] = {
  { "when", NORN_A_STRING }, { "text", NORN_A_STRING }, { "forms", NORN_AN_OBJECT }, { NULL }
};

typedef struct
{
  const char *key, *title, *member, *adding, *note;
  NornFieldOfferFunc offer;
} Index;

static const Index indices[] = {
  { "text", N_ ("Texts of Events"), N_ ("Event"), N_ ("Translate an Event"),
    N_ ("What is told when an event or an outcome occurs."), norn_offer_events },
  { "grammar", N_ ("Grammar"), N_ ("Symbol"), N_ ("Add Symbol"),
    N_ ("Words to choose from. A text calls a symbol as #symbol#."), NULL },
  { "names", N_ ("Display Names"), N_ ("What Is Named"), N_ ("Add Display Name"),
    N_ ("How the story calls an object, a quest or an action."), norn_offer_named_things },
};

/* ---- Alternatives. A spot's `data` is its alternative: a string or an object. ---- */

static char *
copy_text (const NornSpot *spot, const NornJson *value)
{
  return g_strndup (norn_source_text (spot->text->source) + value->span.start,
                    value->span.end - value->span.start);
}

/* A member gets its first alternative as a plain value. */
static void
add_alternative (const NornSpot *spot, NornJsonEditor *editor, const char *json)
{
  if (norn_json_get (spot->owner, spot->key) != NULL)
    norn_json_add_to_list (editor, spot->owner, spot->key, json);
  else
    norn_json_put_part (editor, spot->owner, spot->key, json);
}

static gboolean
add_plain (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *json = norn_typed_to_json (NORN_TYPED_RULE, value, error);

  if (!norn_typed_is_blank (value))
    add_alternative (spot, editor, json);
  return TRUE;
}

/* An alternative that is left with only its text must be a plain string again. */
static gboolean
has_one_detail (const NornJson *alternative)
{
  return alternative->is_whole && norn_json_count (alternative) == 2;
}

static gboolean
make_plain (const NornSpot *spot, NornJsonEditor *editor, GError **error)
{
  const NornJson *alternative = spot->data;
  g_autofree char *json = copy_text (spot, norn_json_get (alternative, "text"));
  NornSpan span = alternative->span;

  if (norn_json_find_comment (norn_source_text (spot->text->source), span.start, span.end)
      < span.end)
    return norn_refuse_edit (error, _ ("That would lose a comment on line %u. Edit it as text."),
                             span.line);
  norn_json_set (editor, alternative, json);
  return TRUE;
}

static gboolean
set_condition (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const NornJson *alternative = spot->data;
  g_autofree char *clause = norn_typed_to_json (NORN_TYPED_ENTISH, value, NULL);
  g_autofree char *text = NULL, *json = NULL;

  if (norn_json_is (alternative, NORN_JSON_OBJECT))
    return clause == NULL && spot->child != NULL && has_one_detail (alternative)
               ? make_plain (spot, editor, error)
               : norn_spot_set_optional (spot, editor, value, error);
  if (clause == NULL)
    return TRUE;
  text = alternative != NULL ? copy_text (spot, alternative) : g_strdup ("\"\"");
  json = g_strdup_printf ("{\"when\": %s, \"text\": %s}", clause, text);
  if (alternative != NULL)
    norn_json_set (editor, alternative, json);
  else
    add_alternative (spot, editor, json);
  return TRUE;
}

/* A new form starts as a copy of the text. */
static gboolean
add_form (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const NornJson *alternative = spot->data;
  g_autofree char *name = norn_typed_spell (NORN_TYPED_NAME, value, error);
  g_autofree char *text = copy_text (spot, spot->child), *forms = NULL, *json = NULL;

  if (name == NULL)
    return FALSE;
  forms = norn_json_make_object (name, text);
  json = g_strdup_printf ("{\"text\": %s, \"forms\": %s}", text, forms);
  if (alternative->kind == NORN_JSON_OBJECT)
    norn_json_add_to_map (editor, alternative, "forms", name, text);
  else
    norn_json_set (editor, alternative, json);
  return TRUE;
}

static gboolean
remove_form (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  if (norn_json_count (norn_json_get (spot->owner, "forms")) == 1 && has_one_detail (spot->owner))
    return make_plain (spot, editor, error);
  norn_json_take_from (editor, spot->text->source, spot->owner, "forms", spot->child);
  return TRUE;
}

static void
offer_forms (const NornField *field, GPtrArray *offers)
{
  norn_offer (offers, "plural", NULL, NULL);
}

static NornField
make_rule_field (const char *name, const char *hint)
{
  return (NornField){ NORN_FIELD_PROSE, name, .hint = hint, .offer = norn_offer_symbols,
                      .opener = '#' };
}

static void
add_forms (NornForm *form, const char *key, const NornJson *alternative)
{
  const NornJson *forms = norn_json_get_as (alternative, "forms", NORN_AN_OBJECT);
  guint index = 0;

  for (const NornJson *name = forms != NULL ? norn_json_first (forms) : NULL; name != NULL;
       name = norn_json_next (forms, name))
    {
      NornSpot spot = { norn_spot_set_key, alternative, "forms", name, .data = alternative };
      NornField text = make_rule_field (_ ("Text in This Form"), NULL);

      if (name->kind != NORN_JSON_STRING || name[1].kind != NORN_JSON_STRING)
        {
          norn_form_add_misfit (form, name);
          continue;
        }
      norn_form_add_row_for (form, norn_form_print (form, "%s/forms/%u", key, index++), name);
      norn_form_add_spot (
          form, (NornField){ NORN_FIELD_PICK, _ ("Form"), .offer = offer_forms, .takes_new = TRUE },
          spot);
      text.kind = NORN_FIELD_LINE;
      norn_form_add_spot (form, text,
                          (NornSpot){ norn_spot_set, .child = name + 1, NORN_TYPED_RULE });
      spot.edit = remove_form;
      norn_form_add_spot (
          form, (NornField){ NORN_FIELD_BUTTON, _ ("Remove Form"), .icon = NORN_ICON_REMOVE },
          spot);
    }
}

static void
add_details (NornForm *form, const char *key, const NornJson *alternative, const NornJson *text,
             gboolean shows_all)
{
  const NornJson *when = norn_json_get_as (alternative, "when", NORN_A_STRING);

  form->depth++;
  if (when != NULL || shows_all)
    {
      norn_form_add_row_for (form, norn_form_print (form, "%s/when", key), when);
      norn_form_add_words (form, C_ ("before a clause", "if"));
      norn_form_add_spot (form,
                          (NornField){ NORN_FIELD_LINE, _ ("Condition"), .hint = _ ("always"),
                                       .offer = norn_offer_entish },
                          (NornSpot){ set_condition, alternative, "when", when, NORN_TYPED_ENTISH,
                                      .data = alternative });
    }
  if (shows_all)
    norn_form_add_spot (form,
                        (NornField){ NORN_FIELD_PICK, _ ("Add a Form, Such as a Plural"),
                                     .icon = NORN_ICON_ADD, .offer = offer_forms,
                                     .takes_new = TRUE },
                        (NornSpot){ add_form, .child = text, .data = alternative });
  add_forms (form, key, alternative);
  if (alternative->kind == NORN_JSON_OBJECT)
    norn_form_add_strays (form, alternative, alternative_shapes);
  form->depth--;
}

static void
add_blank (NornForm *form, const char *prefix, const NornJson *owner, const char *key, guint index)
{
  norn_form_add_row (form, NORN_ROW_PLAIN, "%stext/%u", prefix, index);
  norn_form_add_spot (form,
                      make_rule_field (index > 0 ? _ ("Another Text") : _ ("Text"),
                                       index > 0 ? _ ("Or else…") : _ ("What the story tells…")),
                      (NornSpot){ add_plain, owner, key });
}

void
norn_form_add_rules (NornForm *form, const char *prefix, const NornJson *owner, const char *key,
                     gboolean shows_all)
{
  const NornJson *list = norn_json_get_as (owner, key, NORN_RULES);
  gboolean may_go = norn_ruleset_text_event_at (form->reading, owner->span.start) != NULL
                    || (norn_json_is (list, NORN_JSON_ARRAY) && norn_json_count (list) > 1);
  guint index = 0;

  for (const NornJson *item = NULL;
       (item = norn_json_next_item (list, item)) != NULL && norn_form_has_room (form, list, item);
       index++)
    {
      const char *row = norn_form_print (form, "%stext/%u", prefix, index);
      const NornJson *text =
          item->kind == NORN_JSON_STRING ? item : norn_json_get_as (item, "text", NORN_A_STRING);

      if (text == NULL)
        {
          norn_form_add_misfit (form, item);
          continue;
        }
      norn_form_add_row_for (form, row, item);
      norn_form_add_spot (form, make_rule_field (_ ("Text"), _ ("Nothing is told")),
                          (NornSpot){ norn_spot_set, .child = text, NORN_TYPED_RULE });
      if (may_go)
        norn_form_add_remover (form, _ ("Remove Text"), (NornSpot){ NULL, owner, key, item });
      add_details (form, row, item, text, shows_all);
    }
  if (index == 0 || *prefix == '\0')
    add_blank (form, prefix, owner, key, index);
}

void
norn_form_add_rule_adder (NornForm *form, const char *prefix, const NornJson *owner,
                          const char *key)
{
  const NornJson *list = norn_json_get_as (owner, key, NORN_RULES);
  guint count = norn_json_is (list, NORN_JSON_ARRAY) ? norn_json_count (list) : list != NULL;

  if (count > 0 && *prefix != '\0')
    add_blank (form, prefix, owner, key, count);
  norn_form_add_row (form, NORN_ROW_PLAIN, "%snew-text", prefix);
  norn_form_add_words (form, _ ("Another text if"));
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_LINE, _ ("Condition of Another Text"),
                                   .hint = norn_form_example (form, "season(Winter)"),
                                   .offer = norn_offer_entish },
                      (NornSpot){ set_condition, owner, key });
}

/* ---- Members of `grammar`, `names` and `text` ---- */

static const NornJson *
next_member (const NornForm *form, const char *key, const NornJson *member)
{
  const NornRulesetText *text = form->reading;
  const NornJson *map = norn_json_get_as (text->root, key, NORN_AN_OBJECT);

  return map != NULL ? norn_json_next_key (map, member) : NULL;
}

static gboolean
delete_member (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornSpot *spot = field->subject;
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (spot->text);

  norn_json_remove (editor, norn_json_get (spot->owner, spot->key), spot->child);
  if (!norn_json_editor_finish (editor, patch, error))
    return FALSE;
  norn_patch_go_to (patch, spot->text->source,
                    norn_json_find_key (spot->owner, spot->key)->span.start, 0);
  return TRUE;
}

static void
describe_member (NornForm *form, const Index *index, const NornJson *member)
{
  const NornJson *root = ((const NornRulesetText *) form->reading)->root;
  const NornJson *map = norn_json_get (root, index->key);
  NornSpot spot = { norn_spot_set_key, root, index->key, member };
  gboolean is_symbol = g_str_equal (index->key, "grammar");
  gboolean shows_all;
  guint fold;

  norn_form_add_row_for (form, "title", member)->kind = NORN_ROW_TITLE;
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_LINE, _ (index->member),
                                   .edit = is_symbol ? norn_rename_spot : NULL },
                      spot);
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_BUTTON, _ ("Delete"), .icon = "user-trash-symbolic",
                                   .edit = delete_member },
                      spot);
  norn_form_add_note (form, "title", _ (index->note));
  fold = form->rows->len;
  shows_all = norn_form_add_fold (form, "details", _ ("Conditions and Forms"), FALSE);
  if (norn_json_get_as (map, member->string, NORN_RULES) == member + 1)
    norn_form_add_rules (form, "", map, member->string, shows_all);
  else
    norn_form_add_misfit (form, member);
  /* Above them, it would seem to hold the alternatives. */
  g_ptr_array_add (form->rows, g_ptr_array_steal_index (form->rows, fold));
}

gboolean
norn_form_describe_words (NornForm *form)
{
  for (guint i = !norn_source_is_translation (form->scene.source); i < G_N_ELEMENTS (indices); i++)
    for (const NornJson *member = NULL;
         (member = next_member (form, indices[i].key, member)) != NULL;)
      if (member->span.start <= form->scene.cursor && form->scene.cursor <= member[1].span.end)
        {
          describe_member (form, &indices[i], member);
          return TRUE;
        }
  return FALSE;
}

static void
offer_members (const NornField *field, GPtrArray *offers)
{
  for (const NornJson *member = NULL;
       (member = next_member (field->form, field->subject, member)) != NULL;)
    norn_offer_place (offers, member->string, member);
}

static gboolean
add_member (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  if (!norn_spot_set_key (spot, editor, value, error))
    return FALSE;
  norn_json_follow (editor);
  return TRUE;
}

void
norn_form_add_words_index (NornForm *form, const char *key)
{
  const NornJson *root = ((const NornRulesetText *) form->reading)->root;
  const NornJson *map = norn_json_get_as (root, key, NORN_AN_OBJECT);
  const Index *index = indices;
  guint count = norn_json_count (map), shown = 0;

  while (!g_str_equal (index->key, key))
    index++;
  norn_form_add_heading (form, key, _ (index->title), map);
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_PICK, _ (index->adding), .icon = NORN_ICON_ADD,
                                   .offer = index->offer, TRUE },
                      (NornSpot){ add_member, root, index->key, .usual = "\"\"" });
  if (count == 0)
    norn_form_add_note (form, key, _ (index->note));
  for (const NornJson *member = NULL;
       count <= NORN_MAX_LINKS && (member = next_member (form, key, member)) != NULL;)
    norn_form_add_link (form, norn_form_print (form, "%s/%u", key, shown++), member->string,
                        member);
  if (count <= NORN_MAX_LINKS)
    return;
  norn_form_add_row (form, NORN_ROW_PLAIN, "%s/all", key);
  norn_form_add (form, (NornField){ NORN_FIELD_PICK, _ (index->title),
                                    norn_form_print (form, _ ("Go to one of %u…"), count),
                                    .edit = norn_field_go_to_offer, offer_members,
                                    .subject = index->key });
}
