#include "app/forms/events/spots.h"

#include <glib/gi18n.h>

#include "compiler/edits/json-style.h"

#define MAX_ROWS 200
/* However long the form, a list shows its start. */
#define MIN_VALUES 100

static gboolean
edit_spot (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornSpot *spot = field->subject;
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (spot->text);

  return spot->edit (spot, editor, value, error) && norn_json_editor_finish (editor, patch, error);
}

static const char *
show_value (NornForm *form, const NornJson *value)
{
  if (value->kind == NORN_JSON_STRING)
    return value->string;
  return norn_form_print (form, "%.*s", (int) (value->span.end - value->span.start),
                          norn_source_text (form->scene.source) + value->span.start);
}

NornField *
norn_form_add_spot (NornForm *form, NornField field, NornSpot spot)
{
  spot.text = form->reading;
  field.subject = norn_form_keep (form, g_memdup2 (&spot, sizeof spot), g_free);
  field.edit = field.edit != NULL ? field.edit : edit_spot;
  if (field.value == NULL && field.icon == NULL && spot.child != NULL)
    field.value = show_value (form, spot.child);
  return norn_form_add (form, field);
}

static NornJsonKind
kind_of (NornTypedKind kind)
{
  return kind == NORN_TYPED_BOOLEAN  ? NORN_JSON_BOOLEAN
         : kind >= NORN_TYPED_NUMBER ? NORN_JSON_NUMBER
                                     : NORN_JSON_STRING;
}

gboolean
norn_spot_set (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *text = norn_typed_spell (spot->kind, value, error), *json = NULL;

  if (text == NULL)
    return FALSE;
  json = norn_typed_to_json (spot->kind, value, NULL);
  if (spot->child == NULL && norn_json_get (spot->owner, spot->key) != NULL)
    return norn_refuse_edit (
        error, _ ("“%s” has something that a form cannot show. Edit it as text."), spot->key);
  if (spot->child == NULL)
    norn_json_put_part (editor, spot->owner, spot->key, json);
  else if (spot->child->kind == NORN_JSON_STRING)
    norn_json_set_string (editor, spot->child, text);
  else
    norn_json_set (editor, spot->child, json);
  return TRUE;
}

gboolean
norn_spot_set_optional (const NornSpot *spot, NornJsonEditor *editor, const char *value,
                        GError **error)
{
  g_autofree char *json = norn_typed_to_json (spot->kind, value, NULL);
  gboolean is_usual = json != NULL && g_strcmp0 (json, spot->usual) == 0;

  if (!norn_typed_is_blank (value) && !is_usual)
    return norn_spot_set (spot, editor, value, error);
  norn_json_spare_comments (editor);
  if (spot->child != NULL)
    norn_json_remove (editor, spot->owner, spot->child - 1);
  return TRUE;
}

static gboolean
remove_child (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  if (spot->child != NULL)
    norn_json_take_from (editor, spot->text->source, spot->owner, spot->key, spot->child);
  return TRUE;
}

/* Sets an item of a list, adds one, or removes it for a blank. */
static gboolean
set_item (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *json = NULL;

  if (norn_typed_is_blank (value))
    return remove_child (spot, editor, value, error);
  if (spot->child != NULL)
    return norn_spot_set (spot, editor, value, error);
  if ((json = norn_typed_to_json (spot->kind, value, error)) != NULL)
    norn_json_add_to_list (editor, spot->owner, spot->key, json);
  return json != NULL;
}

gboolean
norn_spot_set_key (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *name = norn_typed_spell (spot->kind, value, error);

  if (name != NULL && spot->child != NULL)
    norn_json_rename (editor, norn_json_get (spot->owner, spot->key), spot->child, name);
  else if (name != NULL)
    norn_json_add_to_map (editor, spot->owner, spot->key, name, spot->usual);
  return name != NULL;
}

const NornJson *
norn_json_get_as (const NornJson *object, const char *key, guint kinds)
{
  const NornJson *value = norn_json_get (object, key);

  return value != NULL && (kinds >> value->kind & 1) ? value : NULL;
}

NornField *
norn_form_add_member (NornForm *form, NornField field, NornSpot spot)
{
  spot.child = norn_json_get_as (spot.owner, spot.key, 1U << kind_of (spot.kind));
  spot.edit = spot.edit != NULL ? spot.edit : norn_spot_set_optional;
  if (spot.child == NULL && field.value == NULL)
    field.value = spot.usual;
  return norn_form_add_spot (form, field, spot);
}

void
norn_form_add_remover (NornForm *form, const char *name, NornSpot spot)
{
  spot.edit = remove_child;
  norn_form_add_spot (form, (NornField){ NORN_FIELD_BUTTON, name, .icon = NORN_ICON_REMOVE }, spot);
}

static const NornJson *
find_neighbour (const NornSpot *spot, gboolean is_earlier)
{
  const NornJson *list = norn_json_get (spot->owner, spot->key), *earlier = NULL;

  if (list == spot->child)
    return NULL;
  if (!is_earlier)
    return norn_json_next (list, spot->child);
  for (const NornJson *child = list + 1; child != NULL && child != spot->child;
       child = norn_json_next (list, child))
    earlier = child;
  return earlier;
}

static void
offer_moves (const NornField *field, GPtrArray *offers)
{
  if (find_neighbour (field->subject, TRUE) != NULL)
    norn_offer (offers, "up", _ ("Move Up"), NULL);
  if (find_neighbour (field->subject, FALSE) != NULL)
    norn_offer (offers, "down", _ ("Move Down"), NULL);
  norn_offer (offers, "remove", _ ("Remove"), NULL);
}

static gboolean
move_child (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  gboolean rises = g_str_equal (value, "up");
  const NornJson *list = norn_json_get (spot->owner, spot->key);
  const NornJson *neighbour = find_neighbour (spot, rises);

  if (g_str_equal (value, "remove"))
    return remove_child (spot, editor, value, error);
  if (neighbour != NULL)
    norn_json_move (editor, list, spot->child,
                    rises ? neighbour : norn_json_next (list, neighbour));
  return TRUE;
}

void
norn_form_add_mover (NornForm *form, const char *name, NornSpot spot)
{
  spot.edit = move_child;
  norn_form_add_spot (
      form, (NornField){ NORN_FIELD_PICK, name, .icon = NORN_ICON_MORE, .offer = offer_moves },
      spot);
}

static guint
find_end (const NornForm *form, const NornJson *child)
{
  const char *text = norn_source_text (form->scene.source);
  const NornRulesetText *reading = form->reading;
  gboolean is_key = child + 1 < reading->root + reading->root->size && child->size == 1
                    && text[norn_json_skip_blanks (text, child->span.end)] == ':';

  return child[is_key].span.end;
}

NornFormRow *
norn_form_add_row_for (NornForm *form, const char *key, const NornJson *child)
{
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_PLAIN, "%s", key);

  if (child != NULL)
    {
      row->start = child->span.start;
      row->end = find_end (form, child);
    }
  return row;
}

void
norn_form_add_setting (NornForm *form, const char *words, NornField field, NornSpot spot)
{
  norn_form_add_row_for (form, spot.key, norn_json_find_key (spot.owner, spot.key));
  if (words != NULL)
    norn_form_add_words (form, words);
  norn_form_add_member (form, field, spot);
}

void
norn_form_add_item (NornForm *form, const char *prefix, NornField field, NornSpot spot)
{
  const NornJson *list = norn_json_get_as (spot.owner, spot.key, NORN_STRINGS);
  guint index = 0;

  for (const NornJson *item = NULL; (item = norn_json_next_item (list, item)) != spot.child;)
    index++;
  norn_form_add_row_for (form, norn_form_print (form, "%s%s/%u", prefix, spot.key, index),
                         spot.child);
  if (spot.data != NULL)
    norn_form_add_words (form, spot.data);
  spot.edit = set_item;
  norn_form_add_spot (form, field, spot);
  if (spot.child != NULL)
    norn_form_add_mover (form, _ ("Move or Remove"), spot);
}

void
norn_form_add_items (NornForm *form, const char *prefix, NornField field, NornSpot spot)
{
  const NornJson *list = norn_json_get_as (spot.owner, spot.key, NORN_STRINGS);

  while ((spot.child = norn_json_next_item (list, spot.child)) != NULL
         && norn_form_has_room (form, list, spot.child))
    if (spot.child->kind == NORN_JSON_STRING)
      norn_form_add_item (form, prefix, field, spot);
    else
      norn_form_add_misfit (form, spot.child);
}

void
norn_form_add_heading (NornForm *form, const char *key, const char *title, const NornJson *value)
{
  norn_form_add_row_for (form, key, value != NULL ? value - 1 : NULL)->kind = NORN_ROW_HEADING;
  norn_form_add_words (form, title);
}

const char *
norn_form_example (NornForm *form, const char *example)
{
  return norn_form_print (form, _ ("such as %s"), example);
}

void
norn_form_add_note (NornForm *form, const char *key, const char *note)
{
  norn_form_add_row (form, NORN_ROW_NOTE, "%s/note", key);
  norn_form_add_words (form, note);
}

void
norn_form_add_misfit (NornForm *form, const NornJson *child)
{
  norn_form_add_kept (form, child->span.start, find_end (form, child),
                      _ ("A form cannot show this, so it stays as it is."));
}

void
norn_form_add_strays (NornForm *form, const NornJson *object, const NornShape *shapes)
{
  for (const NornJson *key = norn_json_first (object);
       key != NULL && norn_form_has_room (form, object, key); key = norn_json_next (object, key))
    {
      const NornShape *shape = shapes;

      while (key->kind == NORN_JSON_STRING && shape->key != NULL
             && !g_str_equal (shape->key, key->string))
        shape++;
      if (shape->key == NULL)
        norn_form_add_kept (form, key->span.start, key[1].span.end,
                            _ ("Norn does not use this key, and leaves it as it is."));
      else if (norn_json_get_as (object, shape->key, shape->kinds) != key + 1)
        norn_form_add_misfit (form, key);
    }
}

gboolean
norn_form_has_room (NornForm *form, const NornJson *container, const NornJson *child)
{
  if (form->rows->len < MAX_ROWS || child - container < MIN_VALUES)
    return TRUE;
  norn_form_add_kept (form, child->span.start, container->span.end - 1,
                      _ ("The list goes on in the text."));
  return FALSE;
}
