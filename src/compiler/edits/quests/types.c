/* What may stand where in a draft. */
#include "compiler/edits/quests/draft.h"
#include "compiler/quests/script.h"

static gboolean
is_a (const NornQuestDraft *draft, NornSymbol type, NornSymbol ancestor)
{
  NornLinker *linker = draft->linker;
  guint32 low = norn_linker_find (linker, NORN_ENTRY_TYPE, draft->realm, type);
  guint32 high = norn_linker_find (linker, NORN_ENTRY_TYPE, draft->realm, ancestor);

  return low != NORN_NONE && high != NORN_NONE
         && (low == high || norn_questbook_lists (linker->book, linker->ancestry[low], high));
}

gboolean
norn_draft_covers (const NornQuestDraft *draft, NornWords types, NornWords wanted)
{
  for (guint i = 0; i < wanted.count; i++)
    {
      gboolean is_covered = FALSE;

      for (guint j = 0; j < types.count && !is_covered; j++)
        is_covered = is_a (draft, types.at[j].value, wanted.at[i].value);
      if (!is_covered)
        return FALSE;
    }
  return TRUE;
}

guint
norn_target_arity (const NornDefinition *target)
{
  return target->entry->kind == NORN_ENTRY_RELATION
             ? norn_words_after_name (target, NULL).count
             : norn_definition_count (target, NORN_ITEM_PARAMETER);
}

NornWords
norn_target_wants (const NornDefinition *target, guint place)
{
  const NornItem *item;

  if (target == NULL)
    return (NornWords){ 0 };
  if (target->entry->kind == NORN_ENTRY_RELATION && place < norn_target_arity (target))
    return (NornWords){ norn_definition_words (target) + 1 + place, 1 };
  norn_for_items (item, target)
    if (item->kind == NORN_ITEM_PARAMETER && place-- == 0)
      return norn_words_after_name (target, item);
  return (NornWords){ 0 };
}

NornWords
norn_draft_types_of (const NornQuestDraft *draft, const NornDefinition *owner, const char *name)
{
  const NornItem *parameter = owner != NULL ? norn_draft_find_parameter (draft, owner, name) : NULL;
  const NornDefinition *object = norn_draft_find (draft, NORN_ENTRY_OBJECT, name);

  if (parameter != NULL)
    return norn_words_after_name (owner, parameter);
  return object != NULL ? norn_words_after_name (object, NULL) : (NornWords){ 0 };
}

GPtrArray *
norn_draft_list_fitting (const NornQuestDraft *draft, const NornDefinition *owner, NornWords wanted,
                         guint most)
{
  g_autoptr (GPtrArray) objects =
      most > 0 ? norn_draft_list (draft, NORN_ENTRY_OBJECT) : g_ptr_array_new ();
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();
  const NornItem *item;

  if (owner != NULL)
    norn_for_items (item, owner)
      if (item->kind == NORN_ITEM_PARAMETER)
        {
          char *name = (char *) norn_draft_item_name (draft, owner, item);

          if (g_hash_table_add (taken, name)
              && norn_draft_covers (draft, norn_draft_types_of (draft, owner, name), wanted))
            g_ptr_array_add (names, name);
        }
  for (guint i = 0; i < objects->len && names->len < most; i++)
    {
      char *name = (char *) norn_draft_name (draft, objects->pdata[i]);

      if (norn_draft_covers (draft, norn_words_after_name (objects->pdata[i], NULL), wanted)
          && g_hash_table_add (taken, name))
        g_ptr_array_add (names, name);
    }
  return names;
}

/* Of what a statement's argument at `index`, from 1, must be. */
static void
add_demand (GArray *demands, const NornQuestSpot *use)
{
  const char *name = norn_draft_item_name (use->draft, use->owner, use->item);
  NornWords wanted = norn_target_wants (norn_draft_find_target (use->draft, name), use->index - 1);

  g_array_append_val (demands, wanted);
}

/* Of NornWords: what the statements that name an object or a parameter need it to be. */
static void
gather_demands (const NornQuestSpot *spot, GArray *demands)
{
  NornSymbol name = norn_words_of (spot->owner, spot->item).at->value;
  const NornItem *item;

  if (spot->owner->entry->kind == NORN_ENTRY_OBJECT)
    {
      g_autoptr (GArray) uses = norn_draft_list_uses (spot->draft, spot->owner);

      for (guint i = 0; i < uses->len; i++)
        if (norn_part_has_statements (g_array_index (uses, NornQuestSpot, i).part))
          add_demand (demands, &g_array_index (uses, NornQuestSpot, i));
    }
  norn_for_items (item, spot->owner)
    for (guint i = 1; norn_part_has_statements (item->kind) && i < norn_range_length (item->words);
         i++)
      if (norn_words_of (spot->owner, item).at[i].value == name)
        add_demand (demands, &(NornQuestSpot){ spot->draft, spot->owner, item, .index = i });
}

/* Of NornWords: the types of what statements give a relation's field, or a list's parameter. */
static void
gather_supplies (const NornQuestSpot *spot, GArray *supplies)
{
  g_autoptr (GArray) uses = norn_draft_list_uses (spot->draft, spot->owner);
  guint place = spot->item != NULL ? 1 : spot->index;
  const NornItem *item;

  norn_for_items (item, spot->owner)
    place += item < spot->item && item->kind == NORN_ITEM_PARAMETER;
  for (guint i = 0; i < uses->len; i++)
    {
      const NornQuestSpot *use = &g_array_index (uses, NornQuestSpot, i);
      NornWords words = norn_words_of (use->owner, use->item), types;

      if (place >= words.count)
        continue;
      types = norn_draft_types_of (spot->draft, use->owner,
                                   norn_draft_text (spot->draft, &words.at[place]));
      if (types.count > 0)
        g_array_append_val (supplies, types);
    }
}

/* `words` are a script's: perhaps an action and its objects. */
static void
gather_from_call (const NornQuestSpot *spot, const NornQuestSyntax *script, NornRange words,
                  GArray *demands, GArray *supplies)
{
  const NornQuestDraft *draft = spot->draft;
  const NornDefinition *action =
      words.start + 1 < words.end ? norn_draft_find (
          draft, NORN_ENTRY_ACTION, norn_draft_text (draft, &script->words.at[words.start]))
                                  : NULL;

  for (guint place = 0; action != NULL && ++words.start < words.end; place++)
    {
      const NornWord *word = &script->words.at[words.start];
      NornWords wanted = norn_target_wants (action, place), types;

      if (wanted.count == 0 || word->value == NORN_NONE)
        continue;
      types = norn_draft_types_of (draft, NULL, norn_draft_text (draft, word));
      if (types.at == norn_words_after_name (spot->owner, spot->item).at)
        g_array_append_val (demands, wanted);
      else if (wanted.at == norn_words_after_name (spot->owner, spot->item).at && types.count > 0)
        g_array_append_val (supplies, types);
    }
}

static void
gather_from_scripts (const NornQuestSpot *spot, GArray *demands, GArray *supplies)
{
  const NornLinker *linker = spot->draft->linker;

  for (guint32 i = 0; i < linker->scripts.count; i++)
    {
      const NornQuestSyntax *script = linker->syntaxes[linker->scripts.at[i]];

      for (const NornItem *item = script->items.at;
           item != NULL && item < script->items.at + script->items.count; item++)
        if (item->kind == NORN_ITEM_INIT
            || (item->kind == NORN_ITEM_CUE && item->variant == NORN_CUE_PUSH))
          gather_from_call (spot, script, (NornRange){ item->words.start + 1, item->words.end },
                            demands, supplies);
      for (const NornEntry *entry = script->entries.at;
           entry != NULL && entry < script->entries.at + script->entries.count; entry++)
        if (entry->variant >= NORN_ON_ACTION)
          gather_from_call (spot, script, (NornRange){ entry->words.start + 2, entry->words.end },
                            demands, supplies);
    }
}

/* With the type at the spot's word, whether the types meet each demand, and each supply has it. */
static gboolean
suits (const NornQuestSpot *spot, const NornWord *type, const GArray *demands,
       const GArray *supplies)
{
  NornWords old = norn_words_after_name (spot->owner, spot->item);
  g_autofree NornWord *words = g_new (NornWord, old.count + 1);
  NornWords types = { words, MAX (old.count, spot->index) };
  NornEntryKind kind = spot->owner->entry->kind;

  for (guint i = 0; i < types.count; i++)
    {
      words[i] = i + 1 == spot->index ? *type : old.at[i];
      if (i + 1 != spot->index && words[i].value == type->value && kind != NORN_ENTRY_RELATION)
        return FALSE;
    }
  for (guint i = 0; i < demands->len; i++)
    if (!norn_draft_covers (spot->draft, types, g_array_index (demands, NornWords, i)))
      return FALSE;
  for (guint i = 0; i < supplies->len; i++)
    if (!norn_draft_covers (spot->draft, g_array_index (supplies, NornWords, i),
                            (NornWords){ type, 1 }))
      return FALSE;
  return kind != NORN_ENTRY_TYPE
         || !is_a (spot->draft, type->value, norn_definition_words (spot->owner)->value);
}

GPtrArray *
norn_spot_list_types (const NornQuestSpot *spot)
{
  g_autoptr (GPtrArray) types = norn_draft_list (spot->draft, NORN_ENTRY_TYPE);
  g_autoptr (GArray) demands = g_array_new (FALSE, FALSE, sizeof (NornWords));
  g_autoptr (GArray) supplies = g_array_new (FALSE, FALSE, sizeof (NornWords));
  NornEntryKind kind = spot->owner->entry->kind;
  GPtrArray *suitable = g_ptr_array_new ();

  gather_demands (spot, demands);
  gather_from_scripts (spot, demands, supplies);
  if (kind == NORN_ENTRY_RELATION || kind == NORN_ENTRY_LIST)
    gather_supplies (spot, supplies);
  for (guint i = 0; i < types->len; i++)
    if (suits (spot, norn_definition_words (types->pdata[i]), demands, supplies))
      g_ptr_array_add (suitable, types->pdata[i]);
  return suitable;
}

gboolean
norn_draft_contains (const NornQuestDraft *draft, const NornDefinition *whole,
                     const NornDefinition *sought)
{
  NornEntryKind kind = whole->entry->kind;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  g_ptr_array_add (queue, (gpointer) whole);
  for (guint i = 0; i < queue->len; i++)
    {
      const NornDefinition *reached = queue->pdata[i], *part;
      const NornItem *item;

      if (reached == sought)
        return TRUE;
      norn_for_items (item, reached)
        {
          if (item->kind != NORN_ITEM_BODY && item->kind != NORN_ITEM_SUBQUESTS)
            continue;
          if (sought == NULL && item->is_negated)
            return TRUE;
          part = norn_draft_find (draft, kind, norn_draft_item_name (draft, reached, item));
          if (part != NULL && g_hash_table_add (seen, (gpointer) part))
            g_ptr_array_add (queue, (gpointer) part);
        }
    }
  return FALSE;
}

gboolean
norn_spot_admits (const NornQuestSpot *spot, const NornDefinition *target)
{
  if (target->is_broken || target->entry->kind == NORN_ENTRY_RELATION)
    return !target->is_broken;
  if (spot->item != NULL && spot->item->is_negated)
    return FALSE;
  if (spot->part == NORN_ITEM_BODY)
    return !norn_draft_contains (spot->draft, target, spot->owner);
  return spot->part == NORN_ITEM_PRE || spot->part == NORN_ITEM_GOAL
         || !norn_draft_contains (spot->draft, target, NULL);
}

char *
norn_draft_join (const NornQuestDraft *draft, NornWords words, const char *comma)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < words.count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? comma : "",
                            norn_draft_text (draft, &words.at[i]));
  return g_string_free (text, FALSE);
}
