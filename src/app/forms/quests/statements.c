/* A statement as a row: its relation, and a pick for each argument. */
#include <glib/gi18n.h>

#include "app/forms/quests/parts.h"

static const NornDefinition *
find_target (const NornQuestSpot *spot)
{
  return norn_draft_find_target (spot->draft,
                                 norn_draft_item_name (spot->draft, spot->owner, spot->item));
}

/* Whether the action has the condition's opposite among its effects. */
static gboolean
is_used_up (const NornQuestSpot *spot)
{
  NornWords own = norn_words_of (spot->owner, spot->item);
  const NornItem *item;

  norn_for_items (item, spot->owner)
    if (item->kind == (spot->item->is_negated ? NORN_ITEM_ADD : NORN_ITEM_REM))
      {
        NornWords other = norn_words_of (spot->owner, item);
        guint same = 0;

        while (same < MIN (own.count, other.count) && own.at[same].value == other.at[same].value)
          same++;
        if (same == own.count)
          return TRUE;
      }
  return FALSE;
}

static void
offer_more (const NornQuestSpot *spot, GPtrArray *offers)
{
  const NornDefinition *target = find_target (spot);
  gboolean is_relation = target != NULL && target->entry->kind == NORN_ENTRY_RELATION;
  gboolean is_negated = spot->item->is_negated;

  if (is_negated
      || (is_relation
          && (spot->part == NORN_ITEM_BODY || spot->part == NORN_ITEM_PRE
              || spot->part == NORN_ITEM_GOAL)))
    norn_offer (offers, "negate", is_negated ? _ ("Must Be True") : _ ("Must Be False"), NULL);
  if (is_relation && spot->part == NORN_ITEM_PRE && spot->owner->entry->kind == NORN_ENTRY_ACTION
      && !is_used_up (spot))
    norn_offer (offers, "use up", is_negated ? _ ("Then Make It True") : _ ("Then Make It False"),
                NULL);
  if (target != NULL)
    norn_offer (offers, "open", is_relation ? _ ("Open the Relation") : _ ("Open the List"), NULL);
  norn_offer (offers, "remove", _ ("Remove"), NULL);
}

static gboolean
do_more (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  if (g_str_equal (value, "open"))
    return norn_quest_visit (&(NornQuestSpot){ spot->draft, find_target (spot) }, value, patch,
                             error);
  return (g_str_equal (value, "negate")   ? norn_quest_negate
          : g_str_equal (value, "use up") ? norn_quest_use_up
                                          : norn_quest_remove_item) (spot, value, patch, error);
}

static void
add_statement (NornForm *form, NornQuestSpot spot)
{
  NornWords words = norn_words_of (spot.owner, spot.item);
  NornQuestSpot argument = spot;

  if (spot.item->is_negated)
    norn_form_add_words (form, C_ ("before a statement", "not"));
  norn_add_quest_field (form, spot,
                        (NornField){ NORN_FIELD_PICK, _ ("Relation"),
                                     norn_draft_text (spot.draft, words.at), .takes_new = TRUE },
                        norn_quest_set_relation, norn_offer_targets);
  for (argument.index = 1; argument.index < words.count; argument.index++)
    norn_add_quest_field (
        form, argument,
        (NornField){ NORN_FIELD_PICK,
                     norn_form_print (form, _ ("Argument %u of %s"), argument.index,
                                      norn_draft_text (spot.draft, words.at)),
                     norn_draft_text (spot.draft, &words.at[argument.index]), .takes_new = TRUE },
        norn_quest_set_argument, norn_offer_arguments);
  norn_add_quest_field (form, spot,
                        (NornField){ NORN_FIELD_PICK, _ ("More"), .icon = NORN_ICON_MORE }, do_more,
                        offer_more);
}

void
norn_add_statements (NornForm *form, NornQuestSpot spot, const char *key, const char *title,
                     const char *adder, const char *if_empty)
{
  if (title != NULL)
    norn_add_quest_heading (form, key, title);
  norn_add_quest_adder (form, spot, adder, norn_quest_add_statement, norn_offer_targets);
  if ((spot.owner == NULL || norn_add_quest_items (form, spot, key, add_statement) == 0)
      && if_empty != NULL)
    norn_add_quest_note (form, key, if_empty);
}
