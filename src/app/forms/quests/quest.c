/* The form of a quest. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/forms/quests/parts.h"
#include "compiler/quests/lookup.h"

const char *
norn_tell_standing (NornForm *form, const NornDefinition *quest)
{
  const NornWorld *world =
      form->scene.playback != NULL ? norn_playback_get_world (form->scene.playback) : NULL;
  const NornProgram *program = world != NULL ? norn_world_program (world) : NULL;
  guint32 index = NORN_NONE;
  NornStanding standing;
  NornSymbol name;

  form->is_live = TRUE;
  if (program != NULL
      && (name =
              norn_catalog_find_symbol (&program->catalog, norn_draft_name (form->reading, quest)))
             != NORN_NONE)
    index = norn_questbook_find (&program->questbook, NORN_DECLARED_QUEST, quest->realm, name);
  if (index == NORN_NONE)
    return NULL;
  if (norn_world_quest_waits (world, index))
    return _ ("planning…");
  standing = norn_world_standing (world, index);
  if (standing.status != NORN_QUEST_REACHABLE)
    return norn_quest_status_text (standing.status);
  return norn_form_print (
      form, ngettext ("reachable in %u step", "reachable in %u steps", standing.plan.length),
      standing.plan.length);
}

static void
add_goal (NornForm *form, NornQuestSpot spot, const NornItem *heading, guint count)
{
  const char *key = norn_form_print (form, "goal%u", spot.index);
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_HEADING, "%s", key);

  row->start = heading->span.start;
  row->end = heading->span.end;
  norn_form_add_words (form, spot.index == 0
                                 ? _ ("Goal")
                                 : norn_form_print (form, _ ("Or Else, Goal %u"), spot.index + 1));
  if (count > 1)
    norn_add_quest_remover (form, spot, _ ("Remove This Goal"), norn_quest_remove_goal);
  norn_add_statements (form, spot, key, NULL, _ ("Add to the Goal"),
                       _ ("Add what must come true. Until then the quest is done at once."));
}

static void
add_goals (NornForm *form, NornQuestSpot spot)
{
  guint count = norn_definition_count (spot.owner, NORN_ITEM_NEW_GOAL);
  const NornItem *item;

  spot.part = NORN_ITEM_GOAL;
  norn_for_items (item, spot.owner)
    if (item->kind == NORN_ITEM_NEW_GOAL)
      {
        add_goal (form, spot, item, count);
        spot.index++;
      }
  norn_form_add_row (form, NORN_ROW_PLAIN, "new goal");
  norn_add_quest_field (form, spot,
                        (NornField){ NORN_FIELD_BUTTON, .value = count > 0
                                                                     ? _ ("Add a Fallback Goal")
                                                                     : _ ("Add a Goal") },
                        norn_quest_add_goal, NULL);
}

static void
add_listing (NornForm *form, NornQuestSpot spot)
{
  const char *name = norn_draft_item_name (spot.draft, spot.owner, spot.item);
  const NornDefinition *listed = NULL;

  for (NornEntryKind kind = 0; kind < NORN_N_NAMESPACES && listed == NULL; kind++)
    if (norn_listing_may_name (spot.part, kind))
      listed = norn_draft_find (spot.draft, kind, name);
  if (spot.item->is_negated)
    norn_form_add_words (form, C_ ("before an action", "except"));
  else if (listed != NULL && listed->entry->kind == NORN_ENTRY_TYPE)
    norn_form_add_words (form, C_ ("before a type", "every"));
  else if (listed != NULL && listed->entry->kind == NORN_ENTRY_GROUP)
    norn_form_add_words (form, C_ ("before a group", "all of"));
  if (listed != NULL)
    norn_add_quest_link (form, listed, NULL);
  else
    norn_form_add_words (form, name);
  norn_add_quest_remover (form, spot, norn_form_print (form, _ ("Remove %s"), name),
                          norn_quest_remove_item);
}

static void
add_listings (NornForm *form, NornQuestSpot spot, NornItemKind part, const char *title,
              const char *adder, const char *if_empty)
{
  const char *key = norn_form_print (form, "list%d", part - NORN_ITEM_ACTIONS);

  spot.part = part;
  norn_add_quest_heading (form, key, title);
  norn_add_quest_adder (form, spot, adder, norn_quest_add_listing, norn_offer_listings);
  if (norn_add_quest_items (form, spot, key, add_listing) == 0)
    norn_add_quest_note (form, key, if_empty);
}

static void
offer_searches (const NornQuestSpot *spot, GPtrArray *offers)
{
  gboolean is_heuristic = spot->index == NORN_OPTION_HEURISTIC;

  norn_offer (offers, "", _ ("default"), NULL);
  norn_offer (offers, is_heuristic ? "SIMPLE" : "ASTAR", NULL, NULL);
  norn_offer (offers, is_heuristic ? "HSP" : "DFS", NULL, NULL);
}

static void
add_option (NornForm *form, NornQuestSpot spot, NornOption option, NornFieldKind kind,
            const char *name)
{
  const char *text = norn_source_text (form->scene.source), *value = "";
  const NornItem *item;
  guint start;

  spot.part = NORN_ITEM_OPTION;
  spot.index = option;
  item = norn_spot_find_option (&spot);
  norn_form_add_row (form, NORN_ROW_PLAIN, "options/%d", option);
  if (kind == NORN_FIELD_SWITCH)
    {
      norn_add_quest_switch (form, spot, name, item != NULL, norn_quest_set_option);
      return;
    }
  if (item != NULL)
    {
      for (start = item->span.end; g_ascii_isalnum (text[start - 1]);)
        start--;
      value = norn_form_print (form, "%.*s", (int) (item->span.end - start), text + start);
    }
  norn_form_add_words (form, name);
  norn_add_quest_field (form, spot, (NornField){ kind, name, value, _ ("default") },
                        norn_quest_set_option, kind == NORN_FIELD_PICK ? offer_searches : NULL);
}

static void
add_options (NornForm *form, NornQuestSpot spot)
{
  add_option (form, spot, NORN_OPTION_REOPENS, NORN_FIELD_SWITCH,
              _ ("Try again when the world changes"));
  add_option (form, spot, NORN_OPTION_SEARCH_LIMIT, NORN_FIELD_NUMBER, _ ("Search limit"));
  add_option (form, spot, NORN_OPTION_SPACE_LIMIT, NORN_FIELD_NUMBER, _ ("Space limit"));
  norn_add_quest_note (form, "options", _ ("Only LibMozok heeds these:"));
  add_option (form, spot, NORN_OPTION_STRATEGY, NORN_FIELD_PICK, _ ("Strategy"));
  add_option (form, spot, NORN_OPTION_HEURISTIC, NORN_FIELD_PICK, _ ("Heuristic"));
  add_option (form, spot, NORN_OPTION_OMEGA, NORN_FIELD_NUMBER, _ ("Omega"));
  add_option (form, spot, NORN_OPTION_USE_ATREE, NORN_FIELD_SWITCH, _ ("Use an action tree"));
}

void
norn_describe_quest (NornForm *form, NornQuestSpot spot)
{
  const char *standing = norn_tell_standing (form, spot.owner);
  gboolean is_main = spot.owner->entry->variant;

  if (standing != NULL)
    norn_add_quest_note (form, "standing", norn_form_print (form, _ ("Status: %s"), standing));
  norn_form_add_row (form, NORN_ROW_PLAIN, "main");
  norn_add_quest_switch (form, spot, _ ("Main quest, which opens by itself"), is_main,
                         norn_quest_set_variant);
  norn_add_statements (
      form, (NornQuestSpot){ spot.draft, spot.owner, NULL, NORN_ITEM_PRE }, "pre", _ ("Opens When"),
      _ ("Add a Precondition"),
      is_main ? _ ("It is open from the start.")
              : _ ("A plan of its parent comes to an N/A action that reaches its goal."));
  add_goals (form, spot);
  add_listings (form, spot, NORN_ITEM_ACTIONS, _ ("Actions"), _ ("Add an Action"),
                _ ("A plan uses only the actions that are listed here."));
  add_listings (form, spot, NORN_ITEM_OBJECTS, _ ("Objects"), _ ("Add an Object"),
                _ ("A plan sees only the objects that are listed here."));
  add_listings (form, spot, NORN_ITEM_SUBQUESTS, _ ("Subquests"), _ ("Add a Subquest"),
                _ ("Smaller quests, each of which an N/A action stands for."));
  norn_add_statements (form, (NornQuestSpot){ spot.draft, spot.owner, NULL, NORN_ITEM_ASSUMED },
                       "assumes", _ ("May Wait For"), _ ("Add Something to Wait For"),
                       _ ("What its own actions cannot bring about, but the world may."));
  if (norn_form_add_fold (form, "quest/options", _ ("Options"), FALSE))
    add_options (form, spot);
  norn_add_uses (form, spot);
}
