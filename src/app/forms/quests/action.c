/* The form of an action, and of one that sets the scene. */
#include <glib/gi18n.h>

#include "app/forms/quests/parts.h"
#include "compiler/quests/lookup.h"

static const char *
name_status (NornQuestStatus status)
{
  return status == NORN_QUEST_UNKNOWN ? C_ ("quest status", "active")
                                      : norn_quest_status_text (status);
}

/* Goals are counted from 1 in forms, and from 0 in files. */
static void
offer_goals (const NornQuestDraft *draft, const NornDefinition *quest, gboolean names_quest,
             GPtrArray *offers)
{
  const char *name = norn_draft_name (draft, quest);

  for (guint i = 0; i < norn_definition_count (quest, NORN_ITEM_NEW_GOAL); i++)
    {
      g_autofree char *value =
          names_quest ? g_strdup_printf ("%s %u", name, i) : g_strdup_printf ("%u", i);
      g_autofree char *label = names_quest ? g_strdup_printf (_ ("within %s, goal %u"), name, i + 1)
                                           : g_strdup_printf (_ ("at goal %u"), i + 1);

      norn_offer (offers, value, label, NULL);
    }
}

static const NornDefinition *
find_commanded (const NornQuestSpot *spot)
{
  return norn_draft_find (spot->draft, NORN_ENTRY_QUEST,
                          norn_draft_item_name (spot->draft, spot->owner, spot->item));
}

static void
offer_for_command (const NornQuestSpot *spot, GPtrArray *offers)
{
  g_autoptr (GPtrArray) quests = norn_draft_list (spot->draft, NORN_ENTRY_QUEST);
  const NornDefinition *quest = find_commanded (spot);

  if (spot->index == NORN_COMMAND_QUEST)
    norn_offer_kind (&(NornQuestSpot){ spot->draft, .index = NORN_ENTRY_QUEST }, offers);
  else if (spot->index == NORN_COMMAND_STATUS)
    {
      for (NornQuestStatus status = 0; status <= NORN_QUEST_UNKNOWN; status++)
        if (norn_status_keywords[status] != NULL)
          norn_offer (offers, norn_status_keywords[status], name_status (status), NULL);
    }
  else if (spot->index == NORN_COMMAND_PARENT)
    {
      norn_offer (offers, "", _ ("on its own"), NULL);
      for (guint i = 0; quest != NULL && !quest->entry->variant && i < quests->len; i++)
        if (quests->pdata[i] != quest)
          offer_goals (spot->draft, quests->pdata[i], TRUE, offers);
    }
  else if (quest != NULL)
    offer_goals (spot->draft, quest, FALSE, offers);
}

static void
add_command_pick (NornForm *form, NornQuestSpot spot, NornCommandPart part, const char *name,
                  const char *value)
{
  spot.index = part;
  norn_add_quest_field (form, spot, (NornField){ NORN_FIELD_PICK, name, value },
                        norn_quest_set_command, offer_for_command);
}

static void
add_command (NornForm *form, NornQuestSpot spot)
{
  NornWords words = norn_words_of (spot.owner, spot.item);
  const NornDefinition *quest = find_commanded (&spot);

  add_command_pick (form, spot, NORN_COMMAND_QUEST, _ ("Quest"),
                    norn_draft_text (spot.draft, words.at));
  norn_form_add_words (form, C_ ("between a quest and its status", "becomes"));
  add_command_pick (form, spot, NORN_COMMAND_STATUS, _ ("Status"),
                    name_status (spot.item->variant));
  if (words.at[1].value > 0
      || (quest != NULL && norn_definition_count (quest, NORN_ITEM_NEW_GOAL) > 1))
    add_command_pick (form, spot, NORN_COMMAND_GOAL, _ ("Goal"),
                      norn_form_print (form, _ ("at goal %u"), words.at[1].value + 1));
  if (words.count > 2 || (quest != NULL && !quest->entry->variant))
    add_command_pick (form, spot, NORN_COMMAND_PARENT, _ ("Parent Quest"),
                      words.count > 2 ? norn_form_print (form, _ ("within %s, goal %u"),
                                                         norn_draft_text (spot.draft, &words.at[2]),
                                                         words.at[3].value + 1)
                                      : _ ("on its own"));
  norn_add_quest_remover (form, spot, _ ("Remove"), norn_quest_remove_item);
}

static void
add_rarities (NornForm *form, NornQuestSpot spot, gboolean is_init)
{
  if (!is_init || spot.owner->entry->variant)
    {
      norn_form_add_row (form, NORN_ROW_PLAIN, "abstract");
      norn_add_quest_switch (form, spot, _ ("Only stands for a subquest in plans (N/A)"),
                             spot.owner->entry->variant, norn_quest_set_variant);
    }
  norn_add_word_section (form, spot, _ ("Groups"), _ ("Add to a Group"),
                         _ ("A quest can list a whole group of actions at once."));
  spot.part = NORN_ITEM_STATUS;
  spot.index = NORN_ENTRY_QUEST;
  norn_add_quest_heading (form, "commands", _ ("Sets the Status Of"));
  norn_add_quest_field (
      form, spot, (NornField){ NORN_FIELD_PICK, _ ("Set a Quest’s Status"), .icon = NORN_ICON_ADD },
      norn_quest_add_command, norn_offer_kind);
  if (norn_add_quest_items (form, spot, "commands", add_command) == 0)
    norn_add_quest_note (form, "commands",
                         _ ("Quests open and end by themselves, unless an action says otherwise."));
}

static void
add_conditions (NornForm *form, NornQuestSpot spot)
{
  norn_add_parameters (
      form, spot, _ ("What it acts on. Statements add these by themselves as they need them."));
  spot.part = NORN_ITEM_PRE;
  norn_add_statements (form, spot, "pre", _ ("Needs"), _ ("Add a Need"),
                       _ ("Nothing: it is always possible."));
  spot.part = NORN_ITEM_REM;
  norn_add_statements (form, spot, "rem", _ ("Makes False"), _ ("Add Something It Makes False"),
                       NULL);
}

void
norn_describe_action (NornForm *form, NornQuestSpot spot)
{
  gboolean is_init = g_ptr_array_find (spot.draft->inits, spot.owner, NULL);
  NornQuestSpot added = { spot.draft, spot.owner, NULL, NORN_ITEM_ADD };
  guint commands = norn_definition_count (spot.owner, NORN_ITEM_STATUS);
  gboolean only_adds = is_init
                       && norn_definition_count (spot.owner, NORN_ITEM_ADD) + commands
                              == norn_range_length (spot.owner->entry->items);

  if (spot.owner->entry->variant)
    norn_add_quest_note (form, "abstract",
                         _ ("Nobody can take this action. In a plan, it stands for a subquest."));
  if (!only_adds)
    add_conditions (form, spot);
  norn_add_statements (form, added, "add", is_init ? _ ("Starting Facts") : _ ("Makes True"),
                       is_init ? _ ("Add a Starting Fact") : _ ("Add Something It Makes True"),
                       is_init ? _ ("This action sets the scene: what it adds is true at first.")
                               : NULL);
  if (!is_init)
    norn_add_memberships (form, spot);
  if (norn_form_add_fold (form, "action/more", _ ("Subquests, Groups and Statuses"),
                          commands > 0 || spot.owner->entry->variant
                              || norn_range_length (spot.owner->entry->words) > 1))
    add_rarities (form, spot, is_init);
}
