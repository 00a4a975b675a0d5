/* What the pickers offer: only what is well typed where it would stand. */
#include <glib/gi18n.h>

#include "app/forms/quests/parts.h"
#include "app/forms/rules/vocabulary.h"
#include "compiler/names.h"

char *
norn_summarize_definition (const NornQuestDraft *draft, const NornDefinition *definition)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const NornItem *item;

  if (definition->entry->kind <= NORN_ENTRY_RELATION)
    return norn_draft_join (draft, norn_words_after_name (definition, NULL), ", ");
  norn_for_items (item, definition)
    if (item->kind == NORN_ITEM_PARAMETER)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                              norn_draft_item_name (draft, definition, item));
  return g_strdup (text->str);
}

static void
offer_definition (const NornQuestDraft *draft, const NornDefinition *definition, GPtrArray *offers)
{
  g_autofree char *detail = norn_summarize_definition (draft, definition);

  norn_offer (offers, norn_draft_name (draft, definition), NULL, *detail != '\0' ? detail : NULL);
}

static void
offer_all (const NornQuestDraft *draft, GPtrArray *definitions, GPtrArray *offers)
{
  for (guint i = 0; i < definitions->len; i++)
    offer_definition (draft, definitions->pdata[i], offers);
  g_ptr_array_unref (definitions);
}

void
norn_offer_kind (const NornQuestSpot *spot, GPtrArray *offers)
{
  offer_all (spot->draft, norn_draft_list (spot->draft, spot->index), offers);
}

void
norn_offer_targets (const NornQuestSpot *spot, GPtrArray *offers)
{
  for (NornEntryKind kind = NORN_ENTRY_RELATION; kind <= NORN_ENTRY_LIST; kind++)
    {
      g_autoptr (GPtrArray) targets = norn_draft_list (spot->draft, kind);

      for (guint i = 0; i < targets->len; i++)
        if (norn_spot_admits (spot, targets->pdata[i]))
          offer_definition (spot->draft, targets->pdata[i], offers);
    }
}

void
norn_offer_conclusions (const NornQuestSpot *spot, const NornFormScene *scene, GPtrArray *offers)
{
  g_autoptr (GHashTable) offered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (NornVocabulary) vocabulary = NULL;

  if (scene->latest == NULL || (spot->part != NORN_ITEM_PRE && spot->part != NORN_ITEM_GOAL))
    return;
  for (guint i = 0; i < offers->len; i++)
    g_hash_table_add (offered, norn_name_key (((NornOffer *) offers->pdata[i])->value));
  vocabulary = norn_vocabulary_new (NULL, scene->latest->sources, scene->good);
  for (guint i = 0; i < vocabulary->relations->len; i++)
    {
      const NornKnownRelation *known = g_ptr_array_index (vocabulary->relations, i);

      if (known->is_derived && known->fields->len == 0
          && g_hash_table_add (offered, norn_name_key (known->name)))
        norn_offer (offers, known->name, NULL, _ ("from a rule"));
    }
}

void
norn_offer_arguments (const NornQuestSpot *spot, GPtrArray *offers)
{
  const NornQuestDraft *draft = spot->draft;
  NornWords wanted = norn_target_wants (
      norn_draft_find_target (draft, norn_draft_item_name (draft, spot->owner, spot->item)),
      spot->index - 1);
  g_autoptr (GPtrArray) names = norn_draft_list_fitting (draft, spot->owner, wanted, G_MAXUINT);
  gboolean offers_new = wanted.count > 0 && norn_spot_takes_parameters (spot);

  for (guint i = 0; i <= names->len; i++)
    {
      gboolean is_parameter =
          i < names->len && norn_draft_find_parameter (draft, spot->owner, names->pdata[i]) != NULL;
      g_autofree char *types = NULL, *detail = NULL;

      if (offers_new && !is_parameter)
        norn_offer (offers, NORN_NEW_PARAMETER, _ ("New Parameter"), NULL);
      offers_new &= is_parameter;
      if (i == names->len)
        break;
      types =
          norn_draft_join (draft, norn_draft_types_of (draft, spot->owner, names->pdata[i]), ", ");
      /* Translators: a parameter stands for any object of its type. */
      detail = is_parameter ? g_strdup_printf (_ ("any %s"), types) : g_strdup (types);
      norn_offer (offers, names->pdata[i], NULL, detail);
    }
}

void
norn_offer_words (const NornQuestSpot *spot, GPtrArray *offers)
{
  NornWords words = norn_words_of (spot->owner, spot->item);
  GPtrArray *groups;

  if (spot->owner->entry->kind != NORN_ENTRY_ACTION || spot->item != NULL)
    {
      offer_all (spot->draft, norn_spot_list_types (spot), offers);
      return;
    }
  groups = norn_draft_list (spot->draft, NORN_ENTRY_GROUP);
  for (guint i = 1; i < words.count; i++)
    if (i != spot->index)
      g_ptr_array_remove (groups,
                          (gpointer) norn_draft_find (spot->draft, NORN_ENTRY_GROUP,
                                                      norn_draft_text (spot->draft, &words.at[i])));
  offer_all (spot->draft, groups, offers);
}

void
norn_offer_parameter_types (const NornQuestSpot *spot, GPtrArray *offers)
{
  offer_all (spot->draft, norn_draft_list (spot->draft, NORN_ENTRY_TYPE), offers);
}

static gboolean
may_list (const NornQuestSpot *spot, const NornDefinition *listed, GHashTable *named)
{
  switch (listed->entry->kind)
    {
    case NORN_ENTRY_ACTION:
    case NORN_ENTRY_OBJECT:
      return !norn_draft_quest_has (spot->draft, spot->owner, listed)
             && !g_ptr_array_find (spot->draft->inits, listed, NULL);
    case NORN_ENTRY_QUEST:
      if (listed->entry->variant || norn_draft_contains (spot->draft, listed, spot->owner))
        return FALSE;
      G_GNUC_FALLTHROUGH;
    default:
      return !g_hash_table_contains (named, norn_draft_name (spot->draft, listed));
    }
}

static void
offer_to_list (const NornQuestSpot *spot, NornEntryKind kind, const char *detail, GPtrArray *offers)
{
  g_autoptr (GPtrArray) all = norn_draft_list (spot->draft, kind);
  g_autoptr (GPtrArray) items = norn_spot_list_items (spot);
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < items->len; i++)
    g_hash_table_add (named,
                      (gpointer) norn_draft_item_name (spot->draft, spot->owner, items->pdata[i]));
  for (guint i = 0; i < all->len; i++)
    if (!may_list (spot, all->pdata[i], named))
      continue;
    else if (detail != NULL)
      norn_offer (offers, norn_draft_name (spot->draft, all->pdata[i]), NULL, detail);
    else
      offer_definition (spot->draft, all->pdata[i], offers);
}

void
norn_offer_listings (const NornQuestSpot *spot, GPtrArray *offers)
{
  if (spot->part == NORN_ITEM_OBJECTS)
    {
      offer_to_list (spot, NORN_ENTRY_TYPE, _ ("all of this type"), offers);
      offer_to_list (spot, NORN_ENTRY_OBJECT, NULL, offers);
    }
  else if (spot->part == NORN_ITEM_ACTIONS)
    {
      offer_to_list (spot, NORN_ENTRY_ACTION, NULL, offers);
      offer_to_list (spot, NORN_ENTRY_GROUP, _ ("all of this group"), offers);
    }
  else
    offer_to_list (spot, NORN_ENTRY_QUEST, NULL, offers);
}
