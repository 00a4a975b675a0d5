/* Every mention of every name in a project's sources, and the *symbol* that each stands for. The
 * text may have errors. An index never changes, so threads may share it. */
#pragma once

#include "compiler/source.h"

/* Those of a group can be one symbol, which then has the first kind that it is mentioned as. */
typedef enum
{
  NORN_KIND_VARIABLE, /* a tag that holds a number */
  NORN_KIND_TAG,
  NORN_KIND_RELATION,

  NORN_KIND_OBJECT,
  NORN_KIND_LABEL,
  NORN_KIND_CONSTANT,

  NORN_KIND_EVENT,
  NORN_KIND_ACTION,

  NORN_KIND_QUEST,
  NORN_KIND_OUTCOME,
  NORN_KIND_TYPE,
  NORN_KIND_LIST,
  NORN_KIND_GROUP,
  NORN_KIND_WORLD,
  NORN_KIND_BLOCK,
  NORN_KIND_GRAMMAR,
  NORN_KIND_LOCAL, /* a clause's variable, a roll or a parameter */
  NORN_N_KINDS
} NornSymbolKind;

typedef enum
{
  NORN_MENTION_DEFINES,
  NORN_MENTION_SETS, /* or states, adds, pushes or binds */
  NORN_MENTION_REMOVES,
  NORN_MENTION_READS,
  NORN_MENTION_TELLS, /* in a text, or as the key of one */
} NornMentionRole;

/* Each spells names in its own way. */
typedef enum
{
  NORN_IN_RULESETS,
  NORN_IN_RULES,
  NORN_IN_QUESTS,
  NORN_N_DIALECTS
} NornDialect;

/* What decides how a name is written there. */
typedef enum
{
  NORN_NOTATION_STRING, /* a whole JSON string */
  NORN_NOTATION_LABEL,  /* between semicolons */
  NORN_NOTATION_ENTISH,
  NORN_NOTATION_QUEST,
  NORN_NOTATION_TRACERY,
  NORN_NOTATION_TEXT_KEY, /* "Event/outcome" */
  NORN_NOTATION_NAME_KEY, /* a key of `names` */
  NORN_NOTATION_MOVE,     /* under `init` in norn.json */
} NornNotation;

typedef struct
{
  guint file, start, end; /* bytes of a source, with any escapes and Entish quotes */
  const char *name;       /* without those */
  guint32 symbol;
  /* The mention that it is a part of, or NORN_NONE: a label's tag, an argument's relation or
   * action, an outcome's event, a parameter's action, or what a type is declared for. */
  guint32 owner;
  guint32 scope;               /* of local names, or NORN_NONE */
  guint8 field;                /* its place among its owner's */
  guint8 kind, role, notation; /* NornSymbolKind, NornMentionRole, NornNotation */
  guint8 is_in_json : 1, is_quoted : 1;
  guint8 has_brackets : 1; /* fields follow it */
  guint8 is_in_story : 1;  /* in a text, or in the condition of one */
} NornMention;

typedef struct
{
  NornSymbolKind kind;
  const char *name;   /* as its definition has it */
  const char *key;    /* its family: norn_name_key() */
  guint32 definition; /* the mention that defines it, or else first sets it, or else the first */
  const guint32 *mentions; /* in the order of the sources */
  guint count;
  gboolean is_built_in; /* Norn gives its name a meaning */
} NornIndexedSymbol;

typedef struct
{
  GPtrArray *sources;               /* of NornSource; a mention's `file` is an index here */
  const NornMention *mentions;      /* in the order of the sources */
  const NornIndexedSymbol *symbols; /* in the order of their first mentions */
  guint n_mentions, n_symbols;
  const guint *first_mistakes; /* by file: the line of the first that may hide mentions, or 0 */
} NornSymbolIndex;

/* It reads all the sources again, so a window calls it on a worker. */
NornSymbolIndex *norn_symbol_index_new (GPtrArray *sources);
NornSymbolIndex *norn_symbol_index_ref (NornSymbolIndex *index);
void norn_symbol_index_unref (NornSymbolIndex *index);

/* The mention that holds a byte or ends at it, or NULL. */
const NornMention *norn_symbol_index_at (const NornSymbolIndex *index, guint file, guint byte);
/* The same by characters. `path` may be NULL, or none of its sources. */
const NornMention *norn_symbol_index_at_offset (const NornSymbolIndex *index, const char *path,
                                                guint offset);
/* The first after that place in its file that defines an event, a quest or the like; or NULL. */
const NornMention *norn_symbol_index_next_declared (const NornSymbolIndex *index, const char *path,
                                                    guint offset);
NornSpan norn_mention_span (const NornSymbolIndex *index, const NornMention *mention);

/* The first kind of its group. */
NornSymbolKind norn_symbol_kind_group (NornSymbolKind kind);
/* As the command line and JSON have it: "tag". */
const char *norn_symbol_kind_key (NornSymbolKind kind);
/* In the user's language: "Tag". */
const char *norn_symbol_kind_text (NornSymbolKind kind);

static inline NornDialect
norn_mention_dialect (const NornMention *mention)
{
  return mention->notation == NORN_NOTATION_ENTISH  ? NORN_IN_RULES
         : mention->notation == NORN_NOTATION_QUEST ? NORN_IN_QUESTS
                                                    : NORN_IN_RULESETS;
}

static inline const NornIndexedSymbol *
norn_mention_symbol (const NornSymbolIndex *index, const NornMention *mention)
{
  return &index->symbols[mention->symbol];
}

static inline const NornSource *
norn_mention_source (const NornSymbolIndex *index, const NornMention *mention)
{
  return g_ptr_array_index (index->sources, mention->file);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSymbolIndex, norn_symbol_index_unref)
