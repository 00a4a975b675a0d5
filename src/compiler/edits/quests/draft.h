/* A .quest file as it stands in the editor, with the names and types of its world. The compiler's
 * own passes read it, and keep all that they can of a text with errors. */
#pragma once

#include "compiler/compilation.h"
#include "compiler/edits/patch.h"
#include "compiler/quests/linker.h"

typedef struct
{
  NornBuild build; /* it borrows its sources */
  NornLinker *linker;

  guint file;
  guint32 realm;              /* the first that reads the file */
  GPtrArray *all;             /* of NornDefinition: what the file's realms have, in reading order */
  GPtrArray *inits;           /* of NornDefinition: the actions that set the scene */
  GPtrArray *manifest_inits;  /* those of them that norn.json names */
  gpointer *styles;           /* by file: its NornQuestStyle, once that is needed */
  NornDiagnostics misreading; /* the mistakes in the file's own syntax */
} NornQuestDraft;

/* What an edit is of. Each edit says what it needs of it. */
typedef struct
{
  const NornQuestDraft *draft;
  const NornDefinition *owner;
  const NornItem *item;
  NornItemKind part;
  guint index; /* a word, an argument or a goal */
} NornQuestSpot;

typedef struct
{
  const NornWord *at;
  guint count;
} NornWords;

/* The other files are as `latest` has them. It and `good` may be NULL, and must outlast the draft.
 */
NornQuestDraft *norn_quest_draft_new (const NornSource *source, const NornCompilation *latest,
                                      const NornCompilation *good);
void norn_quest_draft_free (NornQuestDraft *draft);

/* Refuses a patch that would give the quests more errors, and says where. `removed` is the name of
 * what it removes, or NULL. */
gboolean norn_draft_check (const NornQuestDraft *draft, const NornPatch *patch, const char *removed,
                           GError **error);

/* Each of these gives NULL if there is none. */
const NornDefinition *norn_draft_find (const NornQuestDraft *draft, NornEntryKind kind,
                                       const char *name);
/* The relation, or else the list. */
const NornDefinition *norn_draft_find_target (const NornQuestDraft *draft, const char *name);
/* The one on whose lines a byte is. */
const NornDefinition *norn_draft_find_at (const NornQuestDraft *draft, guint file, guint byte);
const NornItem *norn_draft_find_parameter (const NornQuestDraft *draft, const NornDefinition *owner,
                                           const char *name);

/* Of NornDefinition: those of a kind in the realm. */
GPtrArray *norn_draft_list (const NornQuestDraft *draft, NornEntryKind kind);
/* Of NornItem: the owner's of that part; of goals, those of the one at `index`. */
GPtrArray *norn_spot_list_items (const NornQuestSpot *spot);
guint norn_definition_count (const NornDefinition *owner, NornItemKind part);
/* Of NornQuestSpot, whose `index` is the word that names it. `item` is NULL in a heading. */
GArray *norn_draft_list_uses (const NornQuestDraft *draft, const NornDefinition *used);
/* Whether a script or norn.json names it. */
gboolean norn_draft_is_called (const NornQuestDraft *draft, const NornDefinition *definition);
/* Whether a quest's plan may use an action or an object. */
gboolean norn_draft_quest_has (const NornQuestDraft *draft, const NornDefinition *quest,
                               const NornDefinition *member);
/* Such as "the action “Walk”". */
char *norn_draft_describe (const NornQuestDraft *draft, const NornDefinition *definition);

/* ---- types.c ---- */

gboolean norn_draft_covers (const NornQuestDraft *draft, NornWords types, NornWords wanted);
/* Of a relation or a list. */
guint norn_target_arity (const NornDefinition *target);
NornWords norn_target_wants (const NornDefinition *target, guint place);
/* Of names: the owner's parameters that have those types, and then the objects, up to `most`. */
GPtrArray *norn_draft_list_fitting (const NornQuestDraft *draft, const NornDefinition *owner,
                                    NornWords wanted, guint most);
/* Those of a parameter of the owner, or else of an object. */
NornWords norn_draft_types_of (const NornQuestDraft *draft, const NornDefinition *owner,
                               const char *name);
/* Of NornDefinition: the types that may stand as the word at `index` of the item or the heading,
 * or after its last, so that all that uses it stays well typed. */
GPtrArray *norn_spot_list_types (const NornQuestSpot *spot);
/* Whether a list or a quest is `sought`, or has it at any depth. For NULL, whether it has a `~`. */
gboolean norn_draft_contains (const NornQuestDraft *draft, const NornDefinition *whole,
                              const NornDefinition *sought);
/* Whether a statement of a relation or a list may stand in the owner's part. */
gboolean norn_spot_admits (const NornQuestSpot *spot, const NornDefinition *target);
/* "Place, Cursed". */
char *norn_draft_join (const NornQuestDraft *draft, NornWords words, const char *comma);

static inline const char *
norn_draft_text (const NornQuestDraft *draft, const NornWord *word)
{
  return norn_linker_text (draft->linker, word->value);
}

static inline const char *
norn_draft_name (const NornQuestDraft *draft, const NornDefinition *definition)
{
  return norn_draft_text (draft, norn_definition_words (definition));
}

/* The file of a definition; for NULL, the draft's own. */
static inline const NornSource *
norn_draft_source (const NornQuestDraft *draft, const NornDefinition *definition)
{
  return norn_build_source (&draft->build,
                            definition != NULL ? definition->entry->span.file : draft->file);
}

/* Those of an item; for NULL, of the heading. */
static inline NornWords
norn_words_of (const NornDefinition *owner, const NornItem *item)
{
  NornRange range = item != NULL ? item->words : owner->entry->words;

  return (NornWords){ &owner->syntax->words.at[range.start], norn_range_length (range) };
}

/* The same, without the name. */
static inline NornWords
norn_words_after_name (const NornDefinition *owner, const NornItem *item)
{
  NornWords words = norn_words_of (owner, item);

  return (NornWords){ words.at + 1, words.count - 1 };
}

static inline const char *
norn_draft_item_name (const NornQuestDraft *draft, const NornDefinition *owner,
                      const NornItem *item)
{
  return norn_draft_text (draft, norn_words_of (owner, item).at);
}

static inline gboolean
norn_part_has_statements (NornItemKind part)
{
  return part >= NORN_ITEM_BODY && part <= NORN_ITEM_GOAL;
}

static inline gboolean
norn_listing_may_name (NornItemKind part, NornEntryKind kind)
{
  if (part == NORN_ITEM_ACTIONS)
    return kind == NORN_ENTRY_ACTION || kind == NORN_ENTRY_GROUP;
  if (part == NORN_ITEM_OBJECTS)
    return kind == NORN_ENTRY_OBJECT || kind == NORN_ENTRY_TYPE;
  return part == NORN_ITEM_SUBQUESTS && kind == NORN_ENTRY_QUEST;
}

/* A for loop over the items of a definition. */
#define norn_for_items(item, owner)                                                                \
  for (guint32 item##_index = (owner)->entry->items.start;                                         \
       item##_index < (owner)->entry->items.end                                                    \
       && ((item) = &(owner)->syntax->items.at[item##_index]) != NULL;                             \
       item##_index++)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornQuestDraft, norn_quest_draft_free)
