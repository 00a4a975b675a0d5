/* A .quest file or a script as it was written: *entries*, which have *items*, which have *words*.
 * No name has been looked up, so one syntax serves each realm that loads the file. */
#pragma once

#include "compiler/diagnostics.h"
#include "runtime/catalog.h"

/* Each kind has names of its own. The comments give an entry's words. */
typedef enum
{
  NORN_ENTRY_TYPE,     /* name, parents */
  NORN_ENTRY_OBJECT,   /* name, types */
  NORN_ENTRY_RELATION, /* name, types */
  NORN_ENTRY_LIST,     /* name */
  NORN_ENTRY_GROUP,    /* name */
  NORN_ENTRY_ACTION,   /* name, groups. Its variant says whether it is N/A */
  NORN_ENTRY_QUEST,    /* name. Its variant says whether it is a main quest */
  NORN_ENTRY_HANDLER,  /* the whole heading, world, arguments. Its variant is a NornHandlerKind */
} NornEntryKind;

#define NORN_N_NAMESPACES NORN_ENTRY_HANDLER

/* The comments give an item's words. A statement's are its name and its arguments. */
typedef enum
{
  NORN_ITEM_NONE,
  NORN_ITEM_PARAMETER, /* name, types */
  NORN_ITEM_STATUS,    /* quest, goal, and perhaps parent and goal. Variant: a NornQuestStatus */
  NORN_ITEM_BODY,      /* a statement of a list */
  NORN_ITEM_PRE,       /* a statement, as are the next four */
  NORN_ITEM_REM,
  NORN_ITEM_ADD,
  NORN_ITEM_ASSUMED,
  NORN_ITEM_GOAL,
  NORN_ITEM_NEW_GOAL, /* none */
  NORN_ITEM_ACTIONS,  /* one name, as for the next two */
  NORN_ITEM_OBJECTS,
  NORN_ITEM_SUBQUESTS,
  NORN_ITEM_OPTION, /* its number, if it has one. Variant: a NornOption */

  NORN_ITEM_WORLD,   /* name */
  NORN_ITEM_PROJECT, /* world, path */
  NORN_ITEM_INIT,    /* world, action, objects */
  NORN_ITEM_DEBUG,   /* path */
  NORN_ITEM_BLOCK,   /* name. Variant: a NornCueBlockKind */
  NORN_ITEM_CUE,     /* world and arguments, or a text. Variant: a NornCueKind */
} NornItemKind;

typedef enum
{
  NORN_OPTION_SEARCH_LIMIT,
  NORN_OPTION_SPACE_LIMIT,
  NORN_OPTION_REOPENS,
  NORN_OPTION_OMEGA,
  NORN_OPTION_HEURISTIC,
  NORN_OPTION_STRATEGY,
  NORN_OPTION_USE_ATREE,
} NornOption;

/* Norn's states for each that `searchLimit` and `spaceLimit` allow. */
#define NORN_STATES_PER_LIMIT 20

typedef struct
{
  guint32 value; /* a symbol or a number; NORN_NONE for `_`, or for a world that is left out */
  guint32 start, end;
} NornWord;

typedef struct
{
  guint8 kind, variant;
  bool is_negated; /* by `~` or `-` */
  bool is_broken;  /* some words are missing, which has been reported */
  NornRange words;
  NornSpan span;
} NornItem;

typedef struct
{
  guint8 kind, variant;
  bool is_broken; /* its heading or its parameters are not whole, which has been reported */
  NornRange words, items;
  NornSpan span;
} NornEntry;

typedef struct
{
  const NornAllocator *allocator;
  NORN_ARRAY (NornEntry) entries;
  NORN_ARRAY (NornItem) items; /* those of a script's header belong to no entry */
  NORN_ARRAY (NornWord) words;
  NORN_ARRAY (NornItem) headings; /* such as `pre` and `goal:`, with the kind of their items */
} NornQuestSyntax;

/* Where a parser puts names and problems. */
typedef struct
{
  const NornAllocator *allocator;
  NornCatalog *names;
  NornDiagnostics *diagnostics;
} NornQuestSink;

/* The headings within a quest. The list ends in NULL, as do the next two. */
extern const char *const norn_quest_sections[];
/* In the order of NornEntryKind, and then "main_quest" and those of the file's header. */
extern const char *const norn_quest_keywords[];
/* In the order of NornOption. */
extern const char *const norn_quest_options[];
/* The other words that can start a line, in lists that end in NULL too. */
extern const char *const norn_action_sections[];
extern const char *const norn_script_sections[], *const norn_script_handlers[];
extern const char *const norn_script_blocks[], *const norn_script_commands[];

/* These report every mistake, and keep all that they can. */
NornQuestSyntax *norn_parse_quests (const NornSource *source, guint file, NornQuestSink sink);
NornQuestSyntax *norn_parse_script (const NornSource *source, guint file, NornQuestSink sink);
void norn_quest_syntax_free (NornQuestSyntax *syntax);

/* `line` is any span that starts on the word's line. */
static inline NornSpan
norn_word_span (const NornWord *word, NornSpan line)
{
  return (NornSpan){ line.file, line.line, word->start, word->end };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornQuestSyntax, norn_quest_syntax_free)
