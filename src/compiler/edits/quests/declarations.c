/* Adds and removes declarations, and edits their headings and parameters. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/quests/edits.h"
#include "compiler/names.h"

/* In a world with more actions or types than this, a new quest starts with none. */
#define MAX_LISTED 24

static const char *const nothing[] = { NULL };

static void
write_sections (GString *text, const NornQuestStyle *style, NornEntryKind kind,
                const NornItemKind *parts, const char *const *const *texts, guint count)
{
  for (guint i = 0; i < count; i++)
    if (!style->is_terse || *texts[i] != NULL || parts[i] == NORN_ITEM_GOAL)
      norn_write_section (text, style, kind, parts[i], texts[i]);
}

static void
write_action_body (GString *text, const NornQuestStyle *style, const char *const *added)
{
  const NornItemKind parts[] = { NORN_ITEM_PRE, NORN_ITEM_REM, NORN_ITEM_ADD };
  const char *const *texts[] = { nothing, nothing, added };

  write_sections (text, style, NORN_ENTRY_ACTION, parts, texts, G_N_ELEMENTS (parts));
}

/* The actions that a player could take, or the types without parents. It ends in NULL. */
static GPtrArray *
list_for_new_quest (const NornQuestSpot *spot, NornEntryKind kind)
{
  g_autoptr (GPtrArray) all = norn_draft_list (spot->draft, kind);
  GPtrArray *names = g_ptr_array_new ();
  guint32 place = spot->owner != NULL ? spot->owner->order : NORN_NONE;

  for (guint i = 0; i < all->len && all->len <= MAX_LISTED; i++)
    {
      const NornDefinition *member = all->pdata[i];

      if (member->order < place && !member->entry->variant
          && !g_ptr_array_find (spot->draft->inits, member, NULL)
          && (kind == NORN_ENTRY_ACTION || norn_range_length (member->entry->words) == 1))
        g_ptr_array_add (names, (gpointer) norn_draft_name (spot->draft, member));
    }
  g_ptr_array_add (names, NULL);
  return names;
}

static void
write_quest_body (GString *text, const NornQuestSpot *spot, const NornQuestStyle *style)
{
  g_autoptr (GPtrArray) actions = list_for_new_quest (spot, NORN_ENTRY_ACTION);
  g_autoptr (GPtrArray) types = list_for_new_quest (spot, NORN_ENTRY_TYPE);
  const NornItemKind parts[] = { NORN_ITEM_PRE, NORN_ITEM_GOAL, NORN_ITEM_ACTIONS,
                                 NORN_ITEM_OBJECTS, NORN_ITEM_SUBQUESTS };
  const char *const *texts[] = { nothing, nothing, (const char *const *) actions->pdata,
                                 (const char *const *) types->pdata, nothing };

  write_sections (text, style, NORN_ENTRY_QUEST, parts, texts, G_N_ELEMENTS (parts));
}

/* A quest is a subquest if the spot has an owner. `names` end in NULL. */
static NornLanding
declare (const NornQuestSpot *spot, NornEntryKind kind, const char *const *names, NornWords types,
         NornPatch *patch)
{
  NornQuestStyle style = norn_quest_style (spot->draft, spot->owner);
  g_autofree char *joined = norn_draft_join (spot->draft, types, style.comma);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_main = kind == NORN_ENTRY_QUEST && spot->owner == NULL;

  for (; *names != NULL; names++)
    {
      g_string_append_printf (text, "%s%s %s", text->len > 0 ? "\n" : "",
                              norn_quest_keywords[kind + is_main], *names);
      if (kind == NORN_ENTRY_OBJECT)
        g_string_append_printf (text, "%s%s", style.colon, joined);
      else if (kind == NORN_ENTRY_RELATION)
        g_string_append (text, "()");
      else if (kind != NORN_ENTRY_TYPE && kind != NORN_ENTRY_GROUP)
        g_string_append_c (text, ':');
    }
  if (kind == NORN_ENTRY_ACTION)
    write_action_body (text, &style, nothing);
  else if (kind == NORN_ENTRY_QUEST)
    write_quest_body (text, spot, &style);
  return norn_spot_declare (spot, kind,
                            types.count > 0 ? norn_draft_text (spot->draft, types.at) : NULL,
                            text->str, patch);
}

/* That of the last object, or else the last type. */
static NornWords
find_usual_types (const NornQuestDraft *draft)
{
  g_autoptr (GPtrArray) objects = norn_draft_list (draft, NORN_ENTRY_OBJECT);
  g_autoptr (GPtrArray) types = norn_draft_list (draft, NORN_ENTRY_TYPE);

  if (objects->len > 0 && !((NornDefinition *) objects->pdata[objects->len - 1])->is_broken)
    return norn_words_after_name (objects->pdata[objects->len - 1], NULL);
  return types->len > 0 ? (NornWords){ norn_definition_words (types->pdata[types->len - 1]), 1 }
                        : (NornWords){ 0 };
}

static gboolean
need_types (const NornQuestDraft *draft, NornEntryKind kind, NornWords *types, GError **error)
{
  if (kind == NORN_ENTRY_OBJECT && types->count == 0)
    *types = find_usual_types (draft);
  return kind != NORN_ENTRY_OBJECT || types->count > 0
         || norn_refuse_edit (error,
                              _ ("Each object has a type, so add one first, such as Place."));
}

char *
norn_spot_need (const NornQuestSpot *spot, NornEntryKind kind, const char *typed, NornWords types,
                NornPatch *patch, GError **error)
{
  const NornDefinition *known = norn_draft_find_typed (spot->draft, kind, typed);
  char *name;

  if (known != NULL)
    return g_strdup (norn_draft_name (spot->draft, known));
  if (!need_types (spot->draft, kind, &types, error))
    return NULL;
  name = norn_draft_spell_new (spot->draft, typed, kind, NULL, error);
  if (name != NULL)
    declare (spot, kind, (const char *[]){ name, NULL }, types, patch);
  return name;
}

void
norn_draft_declare_init (const NornQuestDraft *draft, const char *fact, NornPatch *patch)
{
  NornQuestStyle style = norn_quest_style (draft, NULL);
  g_autoptr (GString) text = g_string_new ("action Init:");

  write_action_body (text, &style, (const char *[]){ fact, NULL });
  norn_spot_declare (&(NornQuestSpot){ draft }, NORN_ENTRY_ACTION, NULL, text->str, patch);
}

/* Lists new actions or objects in the world's only quest, if that is below them in the file and
 * would not have them by their type. */
static void
introduce (const NornQuestDraft *draft, NornEntryKind kind, const char *const *names,
           NornWords types, guint byte, NornPatch *patch)
{
  g_autoptr (GPtrArray) quests = norn_draft_list (draft, NORN_ENTRY_QUEST);
  NornQuestSpot list = { draft, quests->len == 1 ? quests->pdata[0] : NULL, NULL,
                         kind == NORN_ENTRY_ACTION ? NORN_ITEM_ACTIONS : NORN_ITEM_OBJECTS };
  const NornItem *item;

  if (list.owner == NULL || list.owner->is_broken || list.owner->entry->span.file != draft->file
      || list.owner->entry->span.start < byte || g_strcmp0 (*names, "Init") == 0)
    return;
  norn_for_items (item, list.owner)
    if (item->kind == NORN_ITEM_OBJECTS
        && norn_draft_covers (draft, types, norn_words_of (list.owner, item)))
      return;
  norn_spot_append (&list, names, patch);
}

static GPtrArray *
spell_all (const NornQuestDraft *draft, NornEntryKind kind, const char *value, GError **error)
{
  g_auto (GStrv) typed =
      g_strsplit (*value != '\0' ? value : " ", ",", kind <= NORN_ENTRY_OBJECT ? -1 : 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; typed[i] != NULL; i++)
    {
      g_autofree char *name = NULL;

      if (i > 0 && *g_strstrip (typed[i]) == '\0')
        continue;
      if ((name = norn_draft_spell_new (draft, typed[i], kind, NULL, error)) == NULL)
        return NULL;
      if (g_hash_table_add (keys, norn_name_key (name)))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  return g_steal_pointer (&names);
}

gboolean
norn_quest_declare (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  const NornQuestDraft *draft = spot->draft;
  NornEntryKind kind = spot->index;
  NornWords types = { spot->owner != NULL ? norn_definition_words (spot->owner) : NULL,
                      spot->owner != NULL };
  g_autoptr (GPtrArray) names = spell_all (draft, kind, value, error);
  NornLanding landing;

  if (names == NULL || !need_types (draft, kind, &types, error))
    return FALSE;
  landing =
      declare (&(NornQuestSpot){ draft }, kind, (const char *const *) names->pdata, types, patch);
  if (kind == NORN_ENTRY_OBJECT || kind == NORN_ENTRY_ACTION)
    introduce (draft, kind, (const char *const *) names->pdata, types, landing.byte, patch);
  if (kind >= NORN_ENTRY_LIST)
    norn_patch_go_to (patch, norn_draft_source (draft, NULL), landing.byte,
                      landing.further + strlen (norn_quest_keywords[kind]));
  return TRUE;
}

/* Of a type, an object or an action, from the heading of which the last such word goes whole. */
static gboolean
remove_heading_word (const NornQuestSpot *spot, NornPatch *patch, GError **error)
{
  const char *text = norn_source_text (norn_draft_source (spot->draft, spot->owner));
  NornWords words = norn_words_of (spot->owner, spot->item);
  NornEntryKind kind = spot->owner->entry->kind;
  guint end = words.at[spot->index].end;

  if (words.count > 2 || kind == NORN_ENTRY_RELATION)
    norn_spot_remove_word (spot, patch);
  else if (spot->item != NULL || kind == NORN_ENTRY_OBJECT)
    return norn_refuse_edit (error, _ ("“%s” needs at least one type."),
                             norn_draft_text (spot->draft, words.at));
  else
    {
      end += kind == NORN_ENTRY_ACTION ? strcspn (text + end, "}") + 1 : 0;
      norn_spot_replace (spot, words.at->end, end, "", patch);
    }
  return TRUE;
}

gboolean
norn_quest_undeclare (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                      GError **error)
{
  g_autoptr (GArray) uses = norn_draft_list_uses (spot->draft, spot->owner);
  g_autoptr (GPtrArray) listings = g_ptr_array_new ();
  const char *name = norn_draft_name (spot->draft, spot->owner);

  if (g_ptr_array_find (spot->draft->manifest_inits, spot->owner, NULL))
    return norn_refuse_edit (error, _ ("“%s” cannot be removed while %s uses it."), name,
                             NORN_MANIFEST_NAME);
  for (guint i = 0; i < uses->len; i++)
    {
      const NornQuestSpot *use = &g_array_index (uses, NornQuestSpot, i);

      if (use->part >= NORN_ITEM_ACTIONS && use->owner != spot->owner)
        g_ptr_array_add (listings, (gpointer) use->item);
      if (i + 1 == uses->len || use[1].owner != use->owner)
        {
          norn_spot_remove_items (use, listings, patch);
          g_ptr_array_set_size (listings, 0);
        }
    }
  norn_spot_undeclare (spot, patch);
  return norn_draft_check (spot->draft, patch, name, error);
}

gboolean
norn_quest_set_variant (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                        GError **error)
{
  const NornEntry *entry = spot->owner->entry;
  const char *text = norn_source_text (norn_draft_source (spot->draft, spot->owner));
  guint name = norn_definition_words (spot->owner)->start, start = entry->span.start;
  guint keyword_end = start + strspn (text + start, "abcdefghijklmnopqrstuvwxyz_");
  gboolean is_set = g_str_equal (value, "true");

  if (is_set == entry->variant)
    return TRUE;
  if (entry->kind == NORN_ENTRY_QUEST)
    norn_spot_replace (spot, start, keyword_end, norn_quest_keywords[entry->kind + is_set], patch);
  else if (is_set && g_ptr_array_find (spot->draft->inits, spot->owner, NULL))
    return norn_refuse_edit (error, _ ("This action sets the scene, so it must be able to apply."));
  else
    norn_spot_replace (spot, norn_skip_blanks (text, keyword_end), name, is_set ? "N/A " : "",
                       patch);
  return TRUE;
}

gboolean
norn_quest_set_word (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  NornEntryKind kind = spot->owner->entry->kind;
  gboolean is_group = kind == NORN_ENTRY_ACTION && spot->item == NULL;
  NornWords words = norn_words_of (spot->owner, spot->item);
  NornQuestStyle style = norn_quest_style (spot->draft, spot->owner);
  guint end = words.at[words.count - 1].end;
  g_autofree char *name = norn_spot_need (spot, is_group ? NORN_ENTRY_GROUP : NORN_ENTRY_TYPE,
                                          value, (NornWords){ 0 }, patch, error);
  g_autofree char *first = NULL;

  if (name == NULL)
    return FALSE;
  if (spot->index < words.count)
    norn_spot_replace (spot, words.at[spot->index].start, words.at[spot->index].end, name, patch);
  else if (words.count > 1 || kind == NORN_ENTRY_RELATION)
    norn_spot_append_argument (spot, &style, name, patch);
  else
    {
      first = is_group ? g_strdup_printf (" {%s}", name) : g_strconcat (style.colon, name, NULL);
      norn_spot_replace (spot, end, end, first, patch);
    }
  return kind != NORN_ENTRY_RELATION || spot->index < words.count
         || norn_spot_widen_uses (spot, name, patch, error);
}

gboolean
norn_quest_remove_word (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                        GError **error)
{
  if (spot->owner->entry->kind == NORN_ENTRY_RELATION)
    norn_spot_narrow_uses (spot, spot->index, patch);
  return remove_heading_word (spot, patch, error);
}

gboolean
norn_quest_add_parameter (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                          GError **error)
{
  g_autofree char *type =
      norn_spot_need (spot, NORN_ENTRY_TYPE, value, (NornWords){ 0 }, patch, error);
  g_autofree char *name = NULL, *line = NULL;

  if (type == NULL)
    return FALSE;
  name = norn_spot_name_parameter (spot, type, NULL);
  line = g_strconcat (name, norn_quest_style (spot->draft, spot->owner).colon, type, NULL);
  norn_spot_append (spot, (const char *[]){ line, NULL }, patch);
  return spot->owner->entry->kind != NORN_ENTRY_LIST
         || norn_spot_widen_uses (spot, type, patch, error);
}
