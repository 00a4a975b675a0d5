/* What the passes share that turn syntax into the questbook. Each pass does all realms at once. */
#pragma once

#include "compiler/quests/questbook.h"
#include "compiler/quests/syntax.h"

/* An entry in one realm. Those of a kind are numbered as in the questbook. */
typedef struct
{
  const NornQuestSyntax *syntax;
  const NornEntry *entry;
  guint32 realm;
  guint32 order;      /* among those of all kinds */
  guint32 namesake;   /* in an earlier realm, plus one */
  gboolean is_broken; /* for a reason that has been reported: say no more about it */
} NornDefinition;

typedef struct
{
  NornSpan span;
  GArray *files;      /* of guint, in the order in which they are read */
  gboolean is_broken; /* a file is missing, so an unknown name would be no news */
  NornRange definitions[NORN_N_NAMESPACES];
} NornRealm;

/* The things that each of several owners has. */
typedef struct
{
  NornIndices ends, members;
} NornMembership;

/* An action or a subquest that a quest names. */
typedef struct
{
  NornItemKind part;
  guint32 quest, listed;
  NornSpan span;
} NornListing;

typedef struct NornLists NornLists;

struct NornLinker
{
  NornBuild *build;
  const NornAllocator *allocator;
  NornQuestbook *book;
  GPtrArray *sources;
  NornQuestSyntax **syntaxes; /* by file, or NULL */
  NORN_ARRAY (NornRealm) realms;
  GHashTable *realms_by_name; /* from a symbol to the realm, plus one */
  NornIndices scripts;        /* their files, each before those that it names */
  NornIndices handler_order;  /* the same, each after those that it names */

  NORN_ARRAY (NornDefinition) definitions[NORN_N_NAMESPACES];
  guint32 *by_name[NORN_N_NAMESPACES]; /* by symbol: the latest definition, plus one */
  guint32 latest_used;                 /* the highest `order` that a look-up has found */

  NornRange *ancestry; /* by type, in the book's `indices`: itself and all that it inherits */
  NornMembership type_members, group_members;
  NornLists *lists;
  NORN_ARRAY (NornListing) listings;
  NornRanges assumed; /* by quest, in the book's `atoms` */

  guint64 spent;
  GHashTable *reported; /* a file in two realms has each problem once */
};

/* The parameters of an action or a list. */
typedef struct
{
  NornSymbol name;
  NornRange types;    /* as they are written, in the book's `indices` */
  NornRange ancestry; /* empty if a type is unknown */
} NornLocal;

typedef struct
{
  const NornDefinition *owner;
  const NornLocal *locals;
  guint count;
} NornScope;

#define norn_linker_push(linker, array, item)                                                      \
  norn_need_memory (norn_array_push ((linker)->allocator, array, item))

/* ---- linker.c: names and problems ---- */

/* `fix` may be NULL. */
void norn_linker_report (NornLinker *linker, NornSeverity severity, NornSpan span, const char *fix,
                         const char *repair, const char *format, ...) G_GNUC_PRINTF (6, 7);
#define norn_linker_error(linker, span, ...)                                                       \
  norn_linker_report ((linker), NORN_SEVERITY_ERROR, (span), NULL, __VA_ARGS__)
#define norn_linker_warning(linker, span, ...)                                                     \
  norn_linker_report ((linker), NORN_SEVERITY_WARNING, (span), NULL, __VA_ARGS__)

/* Counts what spelling something out will take. FALSE, after one error, once it is too much. */
gboolean norn_linker_spend (NornLinker *linker, guint64 amount, NornSpan span);
void norn_linker_define_all (NornLinker *linker);
/* NORN_NONE if there is none. */
guint32 norn_linker_find (NornLinker *linker, NornEntryKind kind, guint32 realm, NornSymbol name);
/* Reports an unknown name of one of two kinds, which may be the same. `scope` may be NULL. */
void norn_linker_report_unknown (NornLinker *linker, NornEntryKind kind, NornEntryKind other,
                                 guint32 realm, const NornScope *scope, NornSymbol name,
                                 NornSpan span);
/* Finds a word on `line`, or reports it. */
guint32 norn_linker_need (NornLinker *linker, NornEntryKind kind, guint32 realm,
                          const NornWord *word, NornSpan line);
/* Reports a wrong number of arguments. It takes `signature`. */
void norn_linker_report_arity (NornLinker *linker, NornSpan span, const char *name, guint wanted,
                               guint given, GString *signature);
NornDeclaration norn_linker_declaration (const NornDefinition *definition);

/* ---- order.c ---- */

/* `pairs` has an owner and then a member for each. Members keep their order. */
void norn_membership_fill (NornLinker *linker, NornMembership *membership, guint owners,
                           const NornIndices *pairs);
void norn_membership_clear (NornLinker *linker, NornMembership *membership);
/* The types, lists or quests, each after all that `needs` gives it. Those that need themselves, or
 * are nested too deeply, are reported. They are marked as broken, as are those that need them. */
guint32 *norn_linker_order (NornLinker *linker, NornEntryKind kind, const NornMembership *needs);
/* Sorts the book's `indices` from `start`, and drops repeats. */
NornRange norn_linker_make_set (NornLinker *linker, guint32 start);

/* ---- types.c ---- */

/* Types, objects and relations. */
void norn_link_types (NornLinker *linker);
/* Fills `locals`, and gives the scope of an action, a list or a quest. */
NornScope norn_link_parameters (NornLinker *linker, NornDefinition *owner,
                                NornLocal locals[NORN_MAX_PARAMETERS]);
/* An object, or NORN_PARAMETER and a parameter, that has the types `wanted`; else NORN_NONE.
 * `user` is the name of what takes it. */
guint32 norn_link_argument (NornLinker *linker, const NornScope *scope, const NornWord *word,
                            NornSpan line, NornRange wanted, NornSymbol user);
/* Adds "Place, Cursed". */
void norn_linker_write_types (const NornLinker *linker, NornRange types, GString *text);

/* ---- statements.c ---- */

void norn_link_lists (NornLinker *linker);
void norn_lists_free (NornLinker *linker);
/* Adds the atoms of those `items` that are of one part. */
NornRange norn_link_statements (NornLinker *linker, const NornScope *scope, NornRange items,
                                NornItemKind part);

/* ---- The other passes, in their order ---- */

/* Parses the files, and finds the realms and what each loads. */
void norn_find_realms (NornLinker *linker);
/* The realm that a word names. NORN_NONE has been reported. */
guint32 norn_need_realm (NornLinker *linker, const NornWord *word, NornSpan line);
void norn_link_quests (NornLinker *linker);
/* Reports a goal that a quest lacks. Either may be NORN_NONE. */
void norn_check_goal (NornLinker *linker, NornSeverity severity, guint32 quest,
                      const NornWord *goal, NornSpan line);
void norn_link_actions (NornLinker *linker);
void norn_link_waits (NornLinker *linker);
/* The init actions, and the handlers. */
GArray *norn_link_scripts (NornLinker *linker);

static inline const char *
norn_linker_text (const NornLinker *linker, NornSymbol symbol)
{
  return norn_catalog_text (&linker->build->program->catalog, symbol);
}

static inline const NornWord *
norn_definition_words (const NornDefinition *definition)
{
  return &definition->syntax->words.at[definition->entry->words.start];
}

static inline const char *
norn_linker_name (const NornLinker *linker, NornEntryKind kind, guint32 index)
{
  return norn_linker_text (linker,
                           norn_definition_words (&linker->definitions[kind].at[index])->value);
}

/* In its `members`. */
static inline NornRange
norn_membership_range (const NornMembership *membership, guint32 owner)
{
  return (NornRange){ owner > 0 ? membership->ends.at[owner - 1] : 0, membership->ends.at[owner] };
}
