/* The overview of a ruleset: its events, its starting world, its words and its settings. */
#include <glib/gi18n.h>

#include "app/forms/events/offers.h"
#include "app/forms/events/rows.h"

#define STATE "starting_state"

static const NornShape ruleset_shapes[] = {
  { "events", NORN_A_LIST },       { STATE, NORN_AN_OBJECT },
  { "stability", NORN_A_NUMBER },  { "repeating_events", NORN_A_BOOLEAN },
  { "variables", NORN_AN_OBJECT }, { "grammar", NORN_AN_OBJECT },
  { "each", NORN_A_STRING },       { "clock", NORN_A_STRING },
  { "names", NORN_AN_OBJECT },     { NULL },
};

/* ---- Events. The form has only skimmed them. ---- */

static NornRulesetText *
read_whole (const NornField *field)
{
  const NornRulesetText *skimmed = field->form->reading;

  return norn_ruleset_text_read (skimmed->source, skimmed->program);
}

static gboolean
add_event (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  g_autoptr (NornRulesetText) text = read_whole (field);
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (text);

  return norn_add_event (text, editor, NULL, error)
         && norn_json_editor_finish (editor, patch, error);
}

static const char *
name_event (const NornJson *event)
{
  const char *name = norn_json_get_string (event, "name");

  return name != NULL && *name != '\0' ? name : _ ("An event without a name");
}

static void
offer_events (const NornField *field, GPtrArray *offers)
{
  g_autoptr (NornRulesetText) text = read_whole (field);

  for (const NornJson *event = NULL; (event = norn_json_next_item (text->events, event)) != NULL;)
    norn_offer_place (offers, name_event (event), event);
}

static void
add_events (NornForm *form, const NornRulesetText *text)
{
  guint count = norn_json_count (text->events), index = 0;

  norn_form_add_heading (form, "events", _ ("Events"), NULL);
  norn_form_add (
      form, (NornField){ NORN_FIELD_BUTTON, _ ("Add Event"), .icon = NORN_ICON_ADD, add_event });
  if (count == 0)
    norn_form_add_note (form, "events", _ ("None yet. At each step, one event is drawn."));
  for (const NornJson *event = NULL;
       count <= NORN_MAX_LINKS && (event = norn_json_next_item (text->events, event)) != NULL;)
    if (event->kind == NORN_JSON_OBJECT)
      norn_form_add_link (form, norn_form_print (form, "events/%u", index++), name_event (event),
                          event);
    else
      norn_form_add_misfit (form, event);
  if (count <= NORN_MAX_LINKS)
    return;
  norn_form_add_row (form, NORN_ROW_PLAIN, "events/all");
  norn_form_add (form, (NornField){ NORN_FIELD_PICK, _ ("Events"),
                                    norn_form_print (form, _ ("Go to one of %u…"), count),
                                    .edit = norn_field_go_to_offer, offer_events });
}

/* ---- The starting state. A spot's `data` is its tag's key, or the form for a new one. ---- */

static gboolean
check_plain_tag (const NornSpot *spot, const char *tag, GError **error)
{
  g_autofree char *spelt = norn_typed_spell (NORN_TYPED_TAG, tag, error);

  return spelt != NULL
         && (!norn_ruleset_text_has_variable (spot->text, tag)
             || norn_refuse_edit (error, _ ("“%s” holds a number, not labels."), tag));
}

static gboolean
add_label (NornJsonEditor *editor, const NornJson *labels, const char *label, GError **error)
{
  g_autofree char *json = norn_typed_to_json (NORN_TYPED_LABEL, label, error);

  if (json != NULL && labels->kind == NORN_JSON_STRING && *labels->string == '\0')
    norn_json_set (editor, labels, json);
  else if (json != NULL)
    norn_json_append (editor, labels, json);
  return json != NULL;
}

static gboolean
add_pair (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *label = NULL, *tag = norn_split_pair (spot->data, value, &label);
  const NornJson *state = norn_json_get_as (spot->owner, STATE, NORN_AN_OBJECT);
  const NornJson *labels = norn_json_get_as (state, tag, NORN_STRINGS);
  g_autofree char *json = NULL, *list = NULL;

  if (!check_plain_tag (spot, tag, error))
    return FALSE;
  if (labels != NULL && label != NULL)
    return add_label (editor, labels, label, error);
  if (label != NULL && (json = norn_typed_to_json (NORN_TYPED_LABEL, label, error)) == NULL)
    return FALSE;
  list = g_strdup_printf ("[%s]", json != NULL ? json : "");
  norn_json_add_to_map (
      editor, spot->owner, STATE, tag,
      json != NULL && state != NULL && state->size > 1 && state[2].kind == NORN_JSON_STRING ? json
                                                                                            : list);
  return TRUE;
}

static gboolean
set_tag (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  return check_plain_tag (spot, value, error) && norn_spot_set_key (spot, editor, value, error);
}

static gboolean
set_label (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  return spot->child != NULL ? norn_spot_set (spot, editor, value, error)
                             : add_label (editor, (const NornJson *) spot->data + 1, value, error);
}

static gboolean
remove_label (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const NornJson *key = spot->data;

  if (norn_json_count (key + 1) > 1)
    norn_json_remove (editor, key + 1, spot->child);
  else
    norn_json_take_from (editor, spot->text->source, spot->owner, STATE, key);
  return TRUE;
}

static void
offer_tags (const NornField *field, GPtrArray *offers)
{
  norn_offer_tags (field->form, field->icon != NULL ? NORN_OFFER_PAIRS : 0, offers);
}

static void
offer_labels (const NornField *field, GPtrArray *offers)
{
  const NornJson *key = ((const NornSpot *) field->subject)->data;

  norn_offer_labels (field->form, key->string, offers);
}

static void
add_starting_tag (NornForm *form, const NornJson *root, const NornJson *key, guint index)
{
  NornSpot spot = { NULL,       root, STATE, norn_json_next_item (key + 1, NULL), NORN_TYPED_LABEL,
                    .data = key };
  guint row = 0;

  do
    {
      norn_form_add_row_for (form, norn_form_print (form, STATE "/%u/%u", index, row),
                             row == 0 ? key : spot.child);
      if (row++ == 0)
        norn_form_add_spot (
            form, (NornField){ NORN_FIELD_PICK, _ ("Tag"), .offer = offer_tags, .takes_new = TRUE },
            (NornSpot){ set_tag, root, STATE, key, NORN_TYPED_TAG });
      norn_form_add_words (form, row == 1 ? C_ ("tag", "has") : C_ ("another label", "and"));
      spot.edit = set_label;
      norn_form_add_spot (form,
                          (NornField){ NORN_FIELD_PICK, _ ("Label"), .hint = _ ("no label"),
                                       .offer = offer_labels, .takes_new = TRUE },
                          spot);
      spot.edit = remove_label;
      norn_form_add_spot (
          form, (NornField){ NORN_FIELD_BUTTON, _ ("Remove Label"), .icon = NORN_ICON_REMOVE },
          spot);
    }
  while (spot.child != NULL && (spot.child = norn_json_next_item (key + 1, spot.child)) != NULL
         && norn_form_has_room (form, key + 1, spot.child));
}

static gboolean
are_labels (const NornJson *labels)
{
  for (const NornJson *label = NULL; (label = norn_json_next_item (labels, label)) != NULL;)
    if (label->kind != NORN_JSON_STRING)
      return FALSE;
  return TRUE;
}

static void
add_starting_state (NornForm *form, const NornJson *root)
{
  const NornJson *state = norn_json_get_as (root, STATE, NORN_AN_OBJECT);
  guint index = 0;

  norn_form_add_heading (form, STATE, _ ("Starting State"), state);
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_PICK, _ ("Add Starting Label"), .icon = NORN_ICON_ADD,
                                   .offer = offer_tags, .takes_new = TRUE },
                      (NornSpot){ add_pair, root, .data = form });
  if (norn_json_count (state) == 0)
    {
      norn_form_add_note (form, STATE, _ ("Empty. Add a tag and a label, such as “sky: clear”."));
      return;
    }
  for (const NornJson *key = state + 1; key != NULL && norn_form_has_room (form, state, key);
       key = norn_json_next (state, key), index++)
    if (key->kind == NORN_JSON_STRING && are_labels (key + 1))
      add_starting_tag (form, root, key, index);
    else
      norn_form_add_misfit (form, key);
}

/* ---- Variables ---- */

static gboolean
name_variable (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const NornProgram *program = spot->text->program;
  g_autofree char *name = norn_typed_trim (value);

  if (norn_json_get (norn_json_get (spot->owner, STATE), name) != NULL
      || (program != NULL && norn_json_get (spot->owner, "each") == NULL
          && norn_ruleset_text_has_variable (spot->text, name)
          && g_strcmp0 (norn_json_get_string (spot->owner, "clock"), name) != 0))
    return norn_refuse_edit (error, _ ("There is already a tag or a variable named “%s”."), name);
  return norn_spot_set_key (spot, editor, value, error);
}

static void
add_variables (NornForm *form, const NornJson *root)
{
  const NornJson *variables = norn_json_get_as (root, "variables", NORN_AN_OBJECT);
  NornSpot spot = { name_variable, root, "variables", NULL, NORN_TYPED_TAG, "0" };
  guint index = 0;

  norn_form_add_heading (form, "variables", _ ("Variables"), variables);
  norn_form_add_spot (
      form,
      (NornField){ NORN_FIELD_PICK, _ ("Add Variable"), .icon = NORN_ICON_ADD, .takes_new = TRUE },
      spot);
  if (norn_json_count (variables) == 0)
    {
      norn_form_add_note (form, "variables", _ ("None. A variable holds a number, such as gold."));
      return;
    }
  for (spot.child = variables + 1;
       spot.child != NULL && norn_form_has_room (form, variables, spot.child);
       spot.child = norn_json_next (variables, spot.child))
    {
      if (spot.child->kind != NORN_JSON_STRING || spot.child[1].kind != NORN_JSON_NUMBER)
        {
          norn_form_add_misfit (form, spot.child);
          continue;
        }
      norn_form_add_row_for (form, norn_form_print (form, "variables/%u", index++), spot.child);
      norn_form_add_spot (
          form,
          (NornField){ NORN_FIELD_LINE, _ ("Name of the Variable"), .edit = norn_rename_spot },
          spot);
      norn_form_add_words (form, _ ("starts at"));
      norn_form_add_spot (form, (NornField){ NORN_FIELD_NUMBER, _ ("Starting Number") },
                          (NornSpot){ norn_spot_set, .child = spot.child + 1, NORN_TYPED_NUMBER });
      norn_form_add_remover (form, _ ("Remove Variable"), spot);
    }
}

/* ---- Settings ---- */

static void
add_settings (NornForm *form, const NornJson *root)
{
  norn_form_add_heading (form, "settings", _ ("Settings"), NULL);
  norn_form_add_setting (
      form, NULL, (NornField){ NORN_FIELD_SWITCH, _ ("Events can happen again") },
      (NornSpot){ norn_spot_set, root, "repeating_events", NULL, NORN_TYPED_BOOLEAN, "true" });
  norn_form_add_setting (
      form, _ ("Stability"), (NornField){ NORN_FIELD_WEIGHT, _ ("Stability") },
      (NornSpot){ norn_spot_set, root, "stability", NULL, NORN_TYPED_NUMBER, "1" });
  norn_form_add_note (form, "stability",
                      _ ("How much weights count. At 0, all events are as likely."));
  norn_form_add_setting (form, _ ("Clock"),
                         (NornField){ NORN_FIELD_LINE, _ ("Variable That Counts the Rounds"),
                                      .hint = C_ ("clock", "none"), .offer = norn_offer_variables },
                         (NornSpot){ NULL, root, "clock", .kind = NORN_TYPED_TAG });
  norn_form_add_setting (form, _ ("Runs for each"),
                         (NornField){ NORN_FIELD_LINE, _ ("Clause That Gives the Storylines"),
                                      .hint = norn_form_example (form, "colony(c)"),
                                      .offer = norn_offer_entish },
                         (NornSpot){ NULL, root, "each", .kind = NORN_TYPED_ENTISH });
}

void
norn_form_describe_ruleset (NornForm *form)
{
  const NornRulesetText *text = form->reading;

  add_events (form, text);
  add_starting_state (form, text->root);
  add_variables (form, text->root);
  norn_form_add_words_index (form, "grammar");
  norn_form_add_words_index (form, "names");
  add_settings (form, text->root);
  norn_form_add_strays (form, text->root, ruleset_shapes);
}
