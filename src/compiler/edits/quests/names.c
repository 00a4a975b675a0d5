/* Names as designers type them. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/quests/edits.h"
#include "compiler/names.h"
#include "compiler/symbols/spelling.h"

#define MAX_MODELS 50

static gboolean
is_small_kind (NornEntryKind kind)
{
  return kind == NORN_ENTRY_OBJECT || kind == NORN_ENTRY_GROUP;
}

/* LibMozok keeps these for itself. */
static gboolean
is_reserved (const char *name)
{
  static const char *const others[] = { "pre", "rem", "add", "status", "include", NULL };

  return g_strv_contains (norn_quest_keywords, name) || g_strv_contains (norn_quest_sections, name)
         || g_strv_contains (others, name);
}

/* Whether the reader takes all of it as one name. */
static gboolean
reads_as_name (const char *name, NornEntryKind kind)
{
  g_autofree char *line = g_strconcat (is_small_kind (kind) ? "agroup " : "type ", name, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_static (line, strlen (line));
  g_autoptr (NornSource) source = norn_source_new ("", bytes);
  g_auto (NornDiagnostics) problems = { 0 };
  NornAllocator allocator = { 0 };
  NornCatalog names = { 0 };
  NornQuestSyntax *syntax;
  gboolean is_name;

  norn_diagnostics_init (&problems);
  syntax = norn_parse_quests (source, 0, (NornQuestSink){ &allocator, &names, &problems });
  is_name = problems.errors == 0 && syntax->words.count == 1
            && syntax->words.at->end - syntax->words.at->start == strlen (name);
  norn_quest_syntax_free (syntax);
  norn_catalog_free (&allocator, &names);
  return is_name;
}

/* As it was typed, if that is right already or cannot be made so. */
static char *
respell (const char *typed, NornEntryKind kind, const char *model)
{
  NornSpellingRule rule = is_small_kind (kind) ? NORN_SPELL_SMALL : NORN_SPELL_CAPITAL;
  g_autofree char *normal = g_strstrip (g_strdelimit (norn_name_normalize (typed, -1), "-", ' '));
  g_autoptr (GString) words = g_string_new (normal);
  char *name = NULL;

  g_string_replace (words, "'", "", 0);
  g_string_replace (words, "’", "", 0);
  if (!norn_spelling_allows (rule, words->str))
    name = norn_spell (rule, words->str, model);
  return name != NULL ? name : g_strdup (words->str);
}

char *
norn_quest_spell (const char *typed, NornEntryKind kind, const char *model, GError **error)
{
  g_autofree char *name = respell (typed, kind, model);

  if (*name == '\0')
    norn_refuse_edit (error, _ ("A name needs at least one letter."));
  else if (!g_unichar_isalpha (g_utf8_get_char (name)))
    norn_refuse_edit (error, _ ("A name must start with a letter, and “%s” does not."), name);
  else if (!reads_as_name (name, kind))
    norn_refuse_edit (error, _ ("A name can have only letters, digits and spaces, unlike “%s”."),
                      typed);
  else if (is_reserved (name))
    norn_refuse_edit (error, _ ("“%s” is a keyword of quest files. Choose another name."), name);
  else
    return g_steal_pointer (&name);
  return NULL;
}

/* A name such as oldMill, if the last of a kind that has several words is written so. */
static const char *
find_model (const NornQuestDraft *draft, NornEntryKind kind)
{
  NornRange range = draft->linker->realms.at[draft->realm].definitions[kind];

  for (guint32 i = range.end;
       i-- > range.start && range.end - i < MAX_MODELS && is_small_kind (kind);)
    {
      const char *name = norn_linker_name (draft->linker, kind, i);

      if (strpbrk (name, "_ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL)
        return strchr (name, '_') == NULL ? name : NULL;
    }
  return NULL;
}

/* Other languages could not tell two names with the same words apart. */
static const NornDefinition *
find_lookalike (const NornQuestDraft *draft, NornEntryKind kind, const char *name,
                const NornDefinition *except)
{
  g_autoptr (GPtrArray) all = norn_draft_list (draft, kind);
  g_autofree char *key = norn_name_key (name);

  for (guint i = 0; i < all->len; i++)
    {
      g_autofree char *other = norn_name_key (norn_draft_name (draft, all->pdata[i]));

      if (all->pdata[i] != except && g_str_equal (key, other))
        return all->pdata[i];
    }
  return NULL;
}

const NornDefinition *
norn_draft_find_typed (const NornQuestDraft *draft, NornEntryKind kind, const char *typed)
{
  const NornDefinition *exact = norn_draft_find (draft, kind, typed);

  return exact != NULL ? exact : find_lookalike (draft, kind, typed, NULL);
}

char *
norn_draft_spell_new (const NornQuestDraft *draft, const char *typed, NornEntryKind kind,
                      const NornDefinition *renamed, GError **error)
{
  /* The kinds whose names stand in the same places. */
  static const NornEntryKind rivals[] = { NORN_ENTRY_OBJECT,   NORN_ENTRY_TYPE,   NORN_ENTRY_LIST,
                                          NORN_ENTRY_RELATION, NORN_ENTRY_ACTION, NORN_ENTRY_GROUP,
                                          NORN_ENTRY_QUEST };
  g_autofree char *name = norn_quest_spell (typed, kind, find_model (draft, kind), error),
                  *taker = NULL;
  const NornDefinition *twin;

  if (name == NULL)
    return NULL;
  twin = find_lookalike (draft, kind, name, renamed);
  twin = twin != NULL ? twin : norn_draft_find (draft, rivals[kind], name);
  if (twin == NULL || twin == renamed)
    return g_steal_pointer (&name);
  taker = norn_draft_describe (draft, twin);
  norn_refuse_edit (error, _ ("That name is taken by %s."), taker);
  return NULL;
}

char *
norn_spot_spell_parameter (const NornQuestSpot *spot, const char *typed, GError **error)
{
  g_autofree char *name = norn_quest_spell (typed, NORN_ENTRY_OBJECT,
                                            find_model (spot->draft, NORN_ENTRY_OBJECT), error);
  const NornItem *twin;

  if (name == NULL)
    return NULL;
  twin = norn_draft_find_parameter (spot->draft, spot->owner, name);
  if (twin != NULL && twin != spot->item)
    norn_refuse_edit (error, _ ("Another parameter is called “%s”."), name);
  else if (twin == NULL && norn_draft_find (spot->draft, NORN_ENTRY_OBJECT, name) != NULL)
    norn_refuse_edit (error, _ ("An object is called “%s”, and the parameter would hide it."),
                      name);
  else
    return g_steal_pointer (&name);
  return NULL;
}

char *
norn_spot_name_parameter (const NornQuestSpot *spot, const char *type, GPtrArray *taken)
{
  NornQuestSpot outside = { spot->draft, spot->owner };
  g_autofree char *stem =
      norn_quest_spell (type, NORN_ENTRY_OBJECT, find_model (spot->draft, NORN_ENTRY_OBJECT), NULL);

  for (guint number = 1;; number++)
    {
      g_autofree char *typed =
          g_strdup_printf (number > 1 ? "%s%u" : "%s", stem != NULL ? stem : "thing", number);
      char *name = norn_spot_spell_parameter (&outside, typed, NULL);

      if (name != NULL
          && (taken == NULL || !g_ptr_array_find_with_equal_func (taken, name, g_str_equal, NULL)))
        return name;
      g_free (name);
    }
}

gboolean
norn_quest_rename_parameter (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                             GError **error)
{
  const NornWord *old = norn_words_of (spot->owner, spot->item).at;
  g_autofree char *name = norn_spot_spell_parameter (spot, value, error);
  const NornItem *item;

  if (name == NULL)
    return FALSE;
  norn_spot_replace (spot, old->start, old->end, name, patch);
  /* Statements mean the last of two with one name. */
  if (norn_draft_find_parameter (spot->draft, spot->owner, norn_draft_text (spot->draft, old))
      != spot->item)
    return TRUE;
  norn_for_items (item, spot->owner)
    {
      NornWords words = norn_words_of (spot->owner, item);

      for (guint i = 1; i < words.count && norn_part_has_statements (item->kind); i++)
        if (words.at[i].value == old->value)
          norn_spot_replace (spot, words.at[i].start, words.at[i].end, name, patch);
    }
  return TRUE;
}

gboolean
norn_quest_rename (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  const NornQuestDraft *draft = spot->draft;
  const NornWord *old = norn_definition_words (spot->owner);
  g_autofree char *name =
      norn_draft_spell_new (draft, value, spot->owner->entry->kind, spot->owner, error);

  if (name == NULL || g_str_equal (name, norn_draft_text (draft, old)))
    return name != NULL;
  if (spot->owner->entry->kind == NORN_ENTRY_ACTION
      && g_str_equal (norn_draft_text (draft, old), "Init")
      && g_ptr_array_find (draft->inits, spot->owner, NULL)
      && !norn_draft_is_called (draft, spot->owner))
    return norn_refuse_edit (error, _ ("The name “Init” is what makes this action set the scene."));
  norn_spot_replace (spot, old->start, old->end, name, patch);
  patch->rename.name = g_steal_pointer (&name);
  patch->rename.byte = old->start;
  return TRUE;
}
