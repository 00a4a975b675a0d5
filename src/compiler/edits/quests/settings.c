/* Edits what a quest lists, its goals and options, and the `status` lines of actions. */
#include <glib/gi18n-lib.h>

#include "compiler/edits/quests/edits.h"

#define MAX_OPTION 1000000000

const char *const norn_status_keywords[NORN_QUEST_UNKNOWN + 1] = {
  [NORN_QUEST_INACTIVE] = "INACTIVE",
  [NORN_QUEST_UNKNOWN] = "ACTIVE",
  [NORN_QUEST_DONE] = "DONE",
  [NORN_QUEST_UNREACHABLE] = "UNREACHABLE",
};

static NornLanding
append_one (const NornQuestSpot *spot, const char *text, NornPatch *patch)
{
  return norn_spot_append (spot, (const char *[]){ text, NULL }, patch);
}

gboolean
norn_quest_add_listing (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                        GError **error)
{
  NornEntryKind one = spot->part == NORN_ITEM_ACTIONS   ? NORN_ENTRY_ACTION
                      : spot->part == NORN_ITEM_OBJECTS ? NORN_ENTRY_OBJECT
                                                        : NORN_ENTRY_QUEST;
  NornEntryKind many = one == NORN_ENTRY_ACTION   ? NORN_ENTRY_GROUP
                       : one == NORN_ENTRY_OBJECT ? NORN_ENTRY_TYPE
                                                  : one;
  g_autofree char *name = norn_draft_find (spot->draft, many, value) != NULL
                              ? g_strdup (value)
                              : norn_spot_need (spot, one, value, (NornWords){ 0 }, patch, error);
  NornLanding landing;

  if (name == NULL)
    return FALSE;
  landing = append_one (spot, name, patch);
  norn_patch_go_to (patch, norn_draft_source (spot->draft, spot->owner), landing.byte,
                    landing.further);
  return TRUE;
}

/* Whether a listing stands for the member among others. */
static gboolean
gathers (const NornQuestSpot *list, const NornItem *item, const NornDefinition *member)
{
  NornWords listed = norn_words_of (list->owner, item), own = norn_words_after_name (member, NULL);

  if (member->entry->kind == NORN_ENTRY_OBJECT)
    return norn_draft_covers (list->draft, own, listed);
  for (guint i = 0; i < own.count; i++)
    if (own.at[i].value == listed.at->value)
      return TRUE;
  return FALSE;
}

gboolean
norn_quest_set_member (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                       GError **error)
{
  const NornDefinition *member = spot->draft->all->pdata[spot->index];
  const char *name = norn_draft_name (spot->draft, member);
  gboolean is_wanted = g_str_equal (value, "true");
  g_autoptr (GPtrArray) items = norn_spot_list_items (spot), own = g_ptr_array_new ();
  g_autofree char *excluded = g_strconcat ("-", name, NULL);
  const NornItem *gatherer = NULL, *last = NULL;

  for (guint i = 0; i < items->len; i++)
    if (g_str_equal (norn_draft_item_name (spot->draft, spot->owner, items->pdata[i]), name))
      g_ptr_array_add (own, (gpointer) (last = items->pdata[i]));
    else if (gathers (spot, items->pdata[i], member))
      gatherer = items->pdata[i];
  if (is_wanted == norn_draft_quest_has (spot->draft, spot->owner, member))
    return TRUE;
  if (is_wanted && last != NULL && last == items->pdata[items->len - 1] && last->is_negated)
    norn_spot_replace (spot, last->span.start, last->span.end, name, patch);
  else if (is_wanted || (gatherer != NULL && spot->part == NORN_ITEM_ACTIONS))
    append_one (spot, is_wanted ? name : excluded, patch);
  else if (gatherer != NULL)
    return norn_refuse_edit (error, _ ("“%s” has every %s. List its objects by name instead."),
                             norn_draft_name (spot->draft, spot->owner),
                             norn_draft_item_name (spot->draft, spot->owner, gatherer));
  else
    norn_spot_remove_items (spot, own, patch);
  return TRUE;
}

gboolean
norn_quest_add_goal (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  norn_spot_append (&(NornQuestSpot){ spot->draft, spot->owner, NULL, NORN_ITEM_GOAL,
                                      norn_definition_count (spot->owner, NORN_ITEM_NEW_GOAL) },
                    (const char *[]){ NULL }, patch);
  return TRUE;
}

/* `status` lines count goals, so they follow those that move up. */
gboolean
norn_quest_remove_goal (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                        GError **error)
{
  g_autoptr (GArray) uses = norn_draft_list_uses (spot->draft, spot->owner);

  for (guint i = 0; i < uses->len; i++)
    {
      const NornQuestSpot *use = &g_array_index (uses, NornQuestSpot, i);
      const NornWord *goal = norn_words_of (use->owner, use->item).at + use->index + 1;
      g_autofree char *text = NULL;

      if (use->part != NORN_ITEM_STATUS || goal->value < spot->index || goal->start == goal->end)
        continue;
      if (goal->value == spot->index)
        {
          text = norn_draft_describe (spot->draft, use->owner);
          return norn_refuse_edit (error, _ ("This goal cannot be removed while %s sets it."),
                                   text);
        }
      text = g_strdup_printf ("%u", goal->value - 1);
      norn_spot_replace (use, goal->start, goal->end, text, patch);
    }
  norn_spot_remove_goal (spot, patch);
  return TRUE;
}

const NornItem *
norn_spot_find_option (const NornQuestSpot *spot)
{
  const NornItem *item, *last = NULL;

  norn_for_items (item, spot->owner)
    if (item->kind == NORN_ITEM_OPTION && item->variant == spot->index)
      last = item;
  return last;
}

static char *
write_option (NornOption option, const char *value, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (value));
  guint64 number;

  if (option == NORN_OPTION_REOPENS || option == NORN_OPTION_USE_ATREE)
    return g_strdup (norn_quest_options[option]);
  if (option == NORN_OPTION_HEURISTIC || option == NORN_OPTION_STRATEGY)
    return g_strjoin (" ", norn_quest_options[option], value, NULL);
  if (g_ascii_string_to_unsigned (bare, 10, option != NORN_OPTION_OMEGA, MAX_OPTION, &number, NULL))
    return g_strdup_printf ("%s %u", norn_quest_options[option], (guint) number);
  norn_refuse_edit (error, _ ("Type a whole number from %u to %u, or nothing for the default."),
                    option != NORN_OPTION_OMEGA, MAX_OPTION);
  return NULL;
}

gboolean
norn_quest_set_option (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                       GError **error)
{
  const NornItem *old = norn_spot_find_option (spot), *item;
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autofree char *text = NULL;

  if (*value == '\0' || g_str_equal (value, "false"))
    {
      norn_for_items (item, spot->owner)
        if (item->kind == NORN_ITEM_OPTION && item->variant == spot->index)
          g_ptr_array_add (all, (gpointer) item);
      norn_spot_remove_items (spot, all, patch);
      return TRUE;
    }
  if ((text = write_option (spot->index, value, error)) == NULL)
    return FALSE;
  if (old != NULL)
    norn_spot_replace (spot, old->span.start, old->span.end, text, patch);
  else
    append_one (spot, text, patch);
  return TRUE;
}

gboolean
norn_quest_add_command (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                        GError **error)
{
  g_autofree char *text = g_strdup_printf ("status %s ACTIVE 0", value);

  append_one (spot, text, patch);
  return TRUE;
}

/* Another quest starts from its first goal, and without a parent. */
gboolean
norn_quest_set_command (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                        GError **error)
{
  NornWords words = norn_words_of (spot->owner, spot->item);
  g_autofree char *goal = g_strdup_printf ("%u", words.at[1].value);
  g_autofree char *parent =
      words.count > 2 ? g_strdup_printf ("%s %u", norn_draft_text (spot->draft, &words.at[2]),
                                         words.at[3].value)
                      : g_strdup ("");
  const char *parts[] = { norn_draft_text (spot->draft, words.at),
                          norn_status_keywords[spot->item->variant], goal, parent };
  g_autoptr (GString) text = g_string_new (NULL);

  if (g_str_equal (parts[spot->index], value))
    return TRUE;
  parts[spot->index] = value;
  if (spot->index == NORN_COMMAND_QUEST)
    {
      parts[NORN_COMMAND_GOAL] = "0";
      parts[NORN_COMMAND_PARENT] = "";
    }
  g_string_printf (text, "status %s %s", parts[NORN_COMMAND_QUEST], parts[NORN_COMMAND_STATUS]);
  if (g_str_equal (parts[NORN_COMMAND_STATUS], "ACTIVE")
      || g_str_equal (parts[NORN_COMMAND_STATUS], "DONE") || spot->index == NORN_COMMAND_GOAL)
    g_string_append_printf (text, " %s", parts[NORN_COMMAND_GOAL]);
  if (*parts[NORN_COMMAND_PARENT] != '\0')
    g_string_append_printf (text, " PARENT %s", parts[NORN_COMMAND_PARENT]);
  norn_spot_replace (spot, spot->item->span.start, spot->item->span.end, text->str, patch);
  return TRUE;
}
