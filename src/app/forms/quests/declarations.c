/* The forms of types, objects, relations, lists and groups, and the sections that forms share. */
#include <glib/gi18n.h>

#include "app/forms/quests/parts.h"

#define MAX_LINKS 12
#define MAX_SWITCHES 20

static void
add_word_pick (NornForm *form, NornQuestSpot spot)
{
  gboolean is_group = spot.owner->entry->kind == NORN_ENTRY_ACTION && spot.item == NULL;
  const NornWord *word = &norn_words_of (spot.owner, spot.item).at[spot.index];
  const NornDefinition *type =
      norn_draft_find (spot.draft, NORN_ENTRY_TYPE, norn_draft_text (spot.draft, word));

  /* All that is of a type may rely on its parents, so those are only added and removed. */
  if (spot.owner->entry->kind == NORN_ENTRY_TYPE && type != NULL)
    norn_add_quest_link (form, type, NULL);
  else
    norn_add_quest_field (form, spot,
                          (NornField){ NORN_FIELD_PICK, is_group ? _ ("Group") : _ ("Type"),
                                       norn_draft_text (spot.draft, word), .takes_new = TRUE },
                          norn_quest_set_word, norn_offer_words);
}

void
norn_add_type_picks (NornForm *form, NornQuestSpot spot)
{
  for (spot.index = 1; spot.index < norn_words_of (spot.owner, spot.item).count; spot.index++)
    add_word_pick (form, spot);
}

void
norn_add_word_section (NornForm *form, NornQuestSpot spot, const char *title, const char *adder,
                       const char *if_empty)
{
  NornWords words = norn_words_of (spot.owner, NULL);

  norn_add_quest_heading (form, "words", title);
  spot.index = words.count;
  norn_add_quest_adder (form, spot, adder, norn_quest_set_word, norn_offer_words);
  for (spot.index = 1; spot.index < words.count; spot.index++)
    {
      NornFormRow *row = norn_form_add_row (form, NORN_ROW_PLAIN, "words/%u", spot.index);

      row->start = words.at[spot.index].start;
      row->end = words.at[spot.index].end;
      add_word_pick (form, spot);
      if (words.count > 2 || spot.owner->entry->kind != NORN_ENTRY_OBJECT)
        norn_add_quest_remover (form, spot, _ ("Remove"), norn_quest_remove_word);
    }
  if (words.count == 1)
    norn_add_quest_note (form, "words", if_empty);
}

/* A further type is offered by its name, and the rest by what no name can be. */
static void
offer_for_parameter (const NornQuestSpot *spot, GPtrArray *offers)
{
  NornWords words = norn_words_of (spot->owner, spot->item);
  NornQuestSpot further = *spot;
  g_autoptr (GPtrArray) types = NULL;

  norn_offer (offers, "-", _ ("Remove"), NULL);
  for (guint i = 1; i < words.count && words.count > 2; i++)
    {
      g_autofree char *value = g_strdup_printf ("%u", i);
      g_autofree char *label = g_strdup_printf (_ ("Need Not Be of the Type %s"),
                                                norn_draft_text (spot->draft, &words.at[i]));

      norn_offer (offers, value, label, NULL);
    }
  further.index = words.count;
  types = norn_spot_list_types (&further);
  for (guint i = 0; i < types->len; i++)
    {
      const char *name = norn_draft_name (spot->draft, types->pdata[i]);
      g_autofree char *label = g_strdup_printf (_ ("Must Also Be of the Type %s"), name);

      norn_offer (offers, name, label, NULL);
    }
}

static gboolean
edit_parameter (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  NornQuestSpot word = *spot;

  if (g_str_equal (value, "-"))
    return norn_quest_remove_item (spot, value, patch, error);
  word.index = g_ascii_isdigit (*value) ? (guint) g_ascii_strtoull (value, NULL, 10)
                                        : norn_range_length (spot->item->words);
  return (g_ascii_isdigit (*value) ? norn_quest_remove_word : norn_quest_set_word) (&word, value,
                                                                                    patch, error);
}

static void
add_parameter (NornForm *form, NornQuestSpot spot)
{
  norn_add_quest_field (form, spot,
                        (NornField){ NORN_FIELD_LINE, _ ("Parameter’s Name"),
                                     norn_draft_item_name (spot.draft, spot.owner, spot.item) },
                        norn_quest_rename_parameter, NULL);
  norn_form_add_words (form, C_ ("between a parameter and its type", "is any"));
  norn_add_type_picks (form, spot);
  norn_add_quest_field (form, spot,
                        (NornField){ NORN_FIELD_PICK, _ ("More"), .icon = NORN_ICON_MORE },
                        edit_parameter, offer_for_parameter);
}

void
norn_add_parameters (NornForm *form, NornQuestSpot spot, const char *if_empty)
{
  spot.part = NORN_ITEM_PARAMETER;
  norn_add_quest_heading (form, "parameters", _ ("Parameters"));
  norn_add_quest_adder (form, spot, _ ("Add a Parameter"), norn_quest_add_parameter,
                        norn_offer_parameter_types);
  if (norn_add_quest_items (form, spot, "parameters", add_parameter) == 0)
    norn_add_quest_note (form, "parameters", if_empty);
}

void
norn_add_memberships (NornForm *form, NornQuestSpot spot)
{
  g_autoptr (GPtrArray) quests = norn_draft_list (spot.draft, NORN_ENTRY_QUEST);
  NornQuestSpot list = { spot.draft, .part = spot.owner->entry->kind == NORN_ENTRY_ACTION
                                                 ? NORN_ITEM_ACTIONS
                                                 : NORN_ITEM_OBJECTS };
  guint shown = 0;

  if (quests->len == 0)
    return;
  g_ptr_array_find (spot.draft->all, spot.owner, &list.index);
  norn_add_quest_heading (form, "quests", _ ("Quests That May Use It"));
  for (guint i = 0; i < quests->len && shown < MAX_SWITCHES; i++)
    {
      gboolean has_it =
          norn_draft_quest_has (spot.draft, list.owner = quests->pdata[i], spot.owner);

      if (list.owner->is_broken || (!has_it && quests->len > MAX_SWITCHES))
        continue;
      norn_form_add_row (form, NORN_ROW_PLAIN, "quests/%u", i);
      norn_add_quest_switch (form, list, norn_draft_name (spot.draft, list.owner), has_it,
                             norn_quest_set_member);
      shown++;
    }
  if (quests->len > MAX_SWITCHES)
    norn_add_quest_note (form, "quests", _ ("Open any other quest to add it there."));
}

static void
offer_places (const NornField *field, GPtrArray *offers)
{
  const GPtrArray *definitions = field->subject;

  for (guint i = 0; i < definitions->len; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i);

      norn_offer (offers, number, norn_draft_name (field->form->reading, definitions->pdata[i]),
                  NULL);
    }
}

static gboolean
go_to_place (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const GPtrArray *definitions = field->subject;

  return norn_quest_visit (
      &(NornQuestSpot){ field->form->reading,
                        definitions->pdata[g_ascii_strtoull (value, NULL, 10)] },
      value, patch, error);
}

void
norn_add_links (NornForm *form, const char *key, const GPtrArray *definitions,
                void (*add_rest) (NornForm *form, const NornDefinition *definition))
{
  guint first = definitions->len - MIN (definitions->len, MAX_LINKS);

  if (first > 0)
    {
      norn_form_add_row (form, NORN_ROW_PLAIN, "%s/all", key);
      norn_form_add (
          form,
          (NornField){ NORN_FIELD_PICK, _ ("Open"),
                       norn_form_print (form, _ ("Find Among All %u…"), definitions->len),
                       .edit = go_to_place, .offer = offer_places,
                       .subject = norn_form_keep (form, g_ptr_array_ref ((GPtrArray *) definitions),
                                                  (GDestroyNotify) g_ptr_array_unref) });
    }
  for (guint i = first; i < definitions->len; i++)
    {
      if (add_rest != NULL)
        norn_add_quest_row (form, &(NornQuestSpot){ form->reading, definitions->pdata[i] }, key, i);
      else if (i == first)
        norn_form_add_row (form, NORN_ROW_PLAIN, "%s/links", key);
      norn_add_quest_link (form, definitions->pdata[i], NULL);
      if (add_rest != NULL)
        add_rest (form, definitions->pdata[i]);
    }
}

/* Those that name the owner and are of a kind, or that are not. */
static GPtrArray *
list_users (NornQuestSpot spot, NornEntryKind kind, gboolean is_of_kind)
{
  g_autoptr (GArray) uses = norn_draft_list_uses (spot.draft, spot.owner);
  GPtrArray *users = g_ptr_array_new ();

  for (guint i = 0; i < uses->len; i++)
    {
      const NornDefinition *user = g_array_index (uses, NornQuestSpot, i).owner;

      if ((user->entry->kind == kind) == is_of_kind
          && (users->len == 0 || users->pdata[users->len - 1] != user))
        g_ptr_array_add (users, (gpointer) user);
    }
  return users;
}

static void
add_uses_except (NornForm *form, NornQuestSpot spot, NornEntryKind kind)
{
  g_autoptr (GPtrArray) users = list_users (spot, kind, FALSE);

  if (users->len > 0)
    norn_add_quest_heading (form, "uses", _ ("Used By"));
  norn_add_links (form, "uses", users, NULL);
}

void
norn_add_uses (NornForm *form, NornQuestSpot spot)
{
  add_uses_except (form, spot, NORN_ENTRY_HANDLER);
}

void
norn_describe_type (NornForm *form, NornQuestSpot spot)
{
  g_autoptr (GPtrArray) objects = list_users (spot, NORN_ENTRY_OBJECT, TRUE);

  norn_add_word_section (form, spot, _ ("Is a Kind Of"), _ ("Add a Wider Type"),
                         _ ("Its objects can also stand wherever a wider type is asked for."));
  norn_add_quest_heading (form, "objects", _ ("Objects"));
  norn_add_links (form, "objects", objects, NULL);
  norn_form_add_row (form, NORN_ROW_PLAIN, "objects/new");
  spot.index = NORN_ENTRY_OBJECT;
  norn_add_quest_field (form, spot,
                        (NornField){ NORN_FIELD_LINE, _ ("Add Objects"),
                                     .hint = _ ("Add objects, with commas between") },
                        norn_quest_declare, NULL);
  add_uses_except (form, spot, NORN_ENTRY_OBJECT);
}

void
norn_describe_object (NornForm *form, NornQuestSpot spot)
{
  norn_add_word_section (form, spot, _ ("Types"), _ ("Add a Type"), NULL);
  norn_add_memberships (form, spot);
  norn_add_uses (form, spot);
}

void
norn_describe_quest_relation (NornForm *form, NornQuestSpot spot)
{
  norn_add_word_section (form, spot, _ ("Is Said Of"), _ ("Add a Field"),
                         _ ("It is simply true or false. Add a field for each object that it "
                            "speaks of: a path has two places."));
  norn_add_uses (form, spot);
}

void
norn_describe_list (NornForm *form, NornQuestSpot spot)
{
  norn_add_parameters (form, spot, _ ("With parameters, each use can be about other objects."));
  spot.part = NORN_ITEM_BODY;
  norn_add_statements (form, spot, "body", _ ("Stands For"), _ ("Add a Statement"),
                       _ ("Wherever the list is named, these statements are meant."));
  norn_add_uses (form, spot);
}

void
norn_describe_group (NornForm *form, NornQuestSpot spot)
{
  g_autoptr (GPtrArray) actions = list_users (spot, NORN_ENTRY_ACTION, TRUE);

  norn_add_quest_heading (form, "actions", _ ("Actions"));
  norn_add_links (form, "actions", actions, NULL);
  norn_add_quest_note (form, "actions",
                       _ ("An action joins a group in its own form. A quest that lists the group "
                          "may use them all."));
  add_uses_except (form, spot, NORN_ENTRY_ACTION);
}
