/* The parts of an event that use Entish. Each that is there has its row beside its like, and each
 * that could be added has a blank one in a fold. */
#include "app/forms/events/cast-rows.h"

#include <glib/gi18n.h>

#include "app/forms/events/offers.h"

static const NornShape modifier_shapes[] = { { "when", NORN_A_STRING },
                                             { "weight", NORN_A_NUMBER },
                                             { NULL } };

static NornField
make_clause_field (const char *name, const char *example)
{
  return (NornField){ NORN_FIELD_PROSE, name, .hint = example, .offer = norn_offer_entish };
}

void
norn_form_add_when (NornForm *form, const char *prefix, const NornJson *owner, gboolean is_blank)
{
  const NornJson *when = norn_json_get_as (owner, "when", NORN_A_STRING);

  if ((when == NULL) != is_blank)
    return;
  norn_form_add_row_for (form, norn_form_print (form, "%swhen", prefix), when);
  norn_form_add_words (form, _ ("Only when"));
  norn_form_add_member (form,
                        make_clause_field (_ ("Clause That Must Hold"),
                                           norn_form_example (form, "hp(who, n) & n > 0")),
                        (NornSpot){ NULL, owner, "when", .kind = NORN_TYPED_ENTISH });
}

void
norn_form_add_changes (NornForm *form, const char *prefix, const NornJson *owner, gboolean is_blank)
{
  (is_blank ? norn_form_add_item : norn_form_add_items) (
      form, prefix,
      (NornField){ NORN_FIELD_LINE, _ ("Fact to State (+) or Withdraw (-)"),
                   .hint = norn_form_example (form, "+hp(who, 10)"), .offer = norn_offer_entish },
      (NornSpot){ NULL, owner, "do", .kind = NORN_TYPED_CHANGE,
                  .data = C_ ("a change of facts", "Do") });
}

void
norn_form_add_params (NornForm *form, const NornJson *event, gboolean is_blank)
{
  (is_blank ? norn_form_add_item : norn_form_add_items) (
      form, "",
      (NornField){ NORN_FIELD_LINE, _ ("Variable That the Player Gives"),
                   .hint = norn_form_example (form, "good"), .offer = norn_offer_entish },
      (NornSpot){ NULL, event, "params", .kind = NORN_TYPED_LOCAL,
                  .data = _ ("The player gives") });
}

static void
add_roll (NornForm *form, const NornJson *event, const NornJson *name, guint index)
{
  NornSpot spot = { norn_spot_set_key, event, "roll", name, NORN_TYPED_LOCAL, "\"1d6\"" };

  norn_form_add_row_for (form, norn_form_print (form, "roll/%u", index), name);
  norn_form_add_words (form, C_ ("dice", "Roll"));
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_LINE, _ ("Name of the Roll"),
                                   .hint = _ ("a name for the result"),
                                   .edit = name != NULL ? norn_rename_spot : NULL },
                      spot);
  if (name == NULL)
    return;
  norn_form_add_words (form, "=");
  norn_form_add_spot (form, (NornField){ NORN_FIELD_LINE, _ ("Dice"), .offer = norn_offer_entish },
                      (NornSpot){ norn_spot_set, .child = name + 1, NORN_TYPED_ENTISH });
  norn_form_add_mover (form, _ ("Move or Remove"), spot);
}

void
norn_form_add_rolls (NornForm *form, const NornJson *event, gboolean is_blank)
{
  const NornJson *rolls = norn_json_get_as (event, "roll", NORN_AN_OBJECT);
  guint index = 0;

  if (is_blank)
    add_roll (form, event, NULL, norn_json_count (rolls));
  for (const NornJson *name = rolls != NULL && !is_blank ? norn_json_first (rolls) : NULL;
       name != NULL; name = norn_json_next (rolls, name), index++)
    if (name->kind == NORN_JSON_STRING && name[1].kind == NORN_JSON_STRING)
      add_roll (form, event, name, index);
    else
      norn_form_add_misfit (form, name);
}

static gboolean
add_modifier (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *clause = norn_typed_to_json (NORN_TYPED_ENTISH, value, error), *json = NULL;

  if (clause == NULL)
    return FALSE;
  json = g_strdup_printf ("{\"when\": %s, \"weight\": 1}", clause);
  norn_json_add_to_list (editor, spot->owner, "modifiers", json);
  return TRUE;
}

static void
add_modifier_rows (NornForm *form, const NornJson *event, const NornJson *modifier, guint index)
{
  NornField clause =
      make_clause_field (_ ("Clause That Sways the Odds"), norn_form_example (form, "at_war(?)"));

  norn_form_add_row_for (form, norn_form_print (form, "modifiers/%u", index), modifier);
  norn_form_add_words (form, _ ("The odds change while"));
  if (modifier == NULL)
    {
      norn_form_add_spot (form, clause, (NornSpot){ add_modifier, event });
      return;
    }
  norn_form_add_member (form, clause,
                        (NornSpot){ norn_spot_set, modifier, "when", .kind = NORN_TYPED_ENTISH });
  norn_form_add_remover (form, _ ("Remove Modifier"),
                         (NornSpot){ NULL, event, "modifiers", modifier });
  form->depth++;
  norn_form_add_row (form, NORN_ROW_PLAIN, "modifiers/%u/weight", index);
  norn_form_add_words (form, C_ ("to the weight", "adds"));
  norn_form_add_member (form, (NornField){ NORN_FIELD_WEIGHT, _ ("Weight That It Adds") },
                        (NornSpot){ norn_spot_set, modifier, "weight", .kind = NORN_TYPED_NUMBER });
  norn_form_add_strays (form, modifier, modifier_shapes);
  form->depth--;
}

void
norn_form_add_modifiers (NornForm *form, const NornJson *event, gboolean is_blank)
{
  const NornJson *modifiers = norn_json_get_as (event, "modifiers", NORN_A_LIST);
  guint index = 0;

  if (is_blank)
    add_modifier_rows (form, event, NULL, norn_json_count (modifiers));
  else
    for (const NornJson *modifier = NULL;
         (modifier = norn_json_next_item (modifiers, modifier)) != NULL; index++)
      if (modifier->kind == NORN_JSON_OBJECT)
        add_modifier_rows (form, event, modifier, index);
      else
        norn_form_add_misfit (form, modifier);
}
