/* What the files that make an index share. They first list the mentions of each source, with the
 * compiler's own readers, and then find which mentions are of one symbol. */
#pragma once

#include "compiler/json-members.h"
#include "compiler/symbols/index.h"

/* Kinds that a mention has until all declarations are known. */
enum
{
  NORN_KIND_RELATION_OR_LIST = NORN_N_KINDS,
  NORN_KIND_ACTION_OR_GROUP,
  NORN_KIND_OBJECT_OR_TYPE,
  NORN_KIND_NAMED, /* whatever a key of `names` names */
};

/* The local names of `outer` are seen within `inner`. A symbol of the grammar is within every text
 * that tells it. */
typedef struct
{
  guint32 inner, outer;
} NornNesting;

typedef struct NornScan NornScan;

/* A key of a JSON object. Lists of them end in one without a name. */
typedef struct
{
  const char *name;
  const char *blank; /* the brackets or quotes of its value, or "" */
  void (*scan) (NornScan *scan, const NornJson *value); /* NULL if the value has no names */
} NornScannedMember;

/* A key that its object does not know. */
typedef struct
{
  NornSpan span;
  guint object; /* where that starts */
  const NornScannedMember *members;
  guint32 used; /* a bit for each of those that the object has */
} NornStrayKey;

/* An index, with what only this folder reads. */
typedef struct
{
  NornSymbolIndex shown;
  GStringChunk *names;
  guint32 *by_symbol;
  GArray *nestings, *stray_keys;
  guint32 n_scopes;
} NornIndexParts;

struct NornScan
{
  NornBuild build;     /* the readers' scratch space */
  GStringChunk *names; /* so equal names are equal pointers */
  GHashTable *keys;    /* by name */
  GArray *mentions;
  GArray *nestings;
  GHashTable *named_scopes;
  guint32 n_scopes;
  GArray *stray_keys;
  GHashTable *variables, *events; /* sets of names */
  const char *clock;              /* its name, or NULL */
  gboolean has_decks;

  /* Where it stands. */
  guint file;
  const NornJsonText *text; /* the string that offsets are within, or NULL for the source */
  guint32 scope, file_scope;
  gboolean is_in_story;
  guint32 event; /* its mention, once that is known */
  const char *event_name;
};

/* ---- scan.c ---- */

/* Normalized. `length` may be -1. */
const char *norn_scan_name (NornScan *scan, const char *text, gssize length);
const char *norn_scan_key (NornScan *scan, const char *name);
/* Adds a mention whose `start` and `end` are offsets, in the file and the scope in hand. Without a
 * `name`, it has that text. One of no text is left out, and gives NORN_NONE. */
guint32 norn_scan_add (NornScan *scan, NornMention mention);
/* The same for a JSON string's whole value. */
guint32 norn_scan_add_string (NornScan *scan, const NornJson *string, NornMention mention);
/* `outer` may be NORN_NONE. */
guint32 norn_scan_new_scope (NornScan *scan, guint32 outer);
/* The scope of what has that kind and name, in every file. */
guint32 norn_scan_scope_of (NornScan *scan, guint kind, const char *name);
void norn_scan_nest (NornScan *scan, guint32 inner, guint32 outer);
void norn_scan_members (NornScan *scan, const NornJson *object, const NornScannedMember *members);
/* Calls `scan_one` for each item of a list, or for a value that stands for a list of one. */
void norn_scan_items (NornScan *scan, const NornJson *list,
                      void (*scan_one) (NornScan *scan, const NornJson *item));
/* An object's keys; nothing for another value. */
#define norn_scan_for_keys(key, object)                                                            \
  for (const NornJson *(key) = (object)->kind == NORN_JSON_OBJECT ? norn_json_first (object)       \
                                                                  : NULL;                          \
       (key) != NULL; (key) = norn_json_next (object, key))

static inline NornMention *
norn_scan_mention (const NornScan *scan, guint32 mention)
{
  return &g_array_index (scan->mentions, NornMention, mention);
}

static inline NornMention
norn_new_mention (guint kind, NornMentionRole role, NornNotation notation)
{
  return (NornMention){ .owner = NORN_NONE, .kind = kind, .role = role, .notation = notation };
}

/* ---- scan-rules.c ---- */

typedef enum
{
  NORN_PHRASE_CLAUSE,
  NORN_PHRASE_EXPRESSION,
  NORN_PHRASE_CHANGE,
} NornPhraseKind;

void norn_scan_rules (NornScan *scan);
/* Entish within the text in hand. */
void norn_scan_phrase (NornScan *scan, NornRange range, NornPhraseKind kind);
/* The same for a whole value, if that is a string. */
void norn_scan_entish (NornScan *scan, const NornJson *value, NornPhraseKind kind);
void norn_scan_clause (NornScan *scan, const NornJson *value);

/* ---- scan-rulesets.c ---- */

/* It must see every ruleset before any is scanned. */
void norn_scan_declare_variables (NornScan *scan, const NornJson *root);
void norn_scan_ruleset (NornScan *scan, const NornJson *root);
void norn_scan_manifest (NornScan *scan, const NornJson *root);

/* ---- scan-story.c ---- */

void norn_scan_text (NornScan *scan, const NornJson *value);
void norn_scan_grammar (NornScan *scan, const NornJson *value);
void norn_scan_names (NornScan *scan, const NornJson *value);
/* After all rulesets. */
void norn_scan_translation (NornScan *scan, const NornJson *root);
/* The scope of an outcome of the event in hand, by its name or its number. */
guint32 norn_scan_outcome_scope (NornScan *scan, const char *outcome);

/* ---- scan-quests.c ---- */

void norn_scan_quests (NornScan *scan);

/* ---- resolve.c and locals.c ---- */

/* Gives each mention its last kind, and for its `symbol` the first mention of the same one. */
void norn_resolve_mentions (NornScan *scan);
/* Makes two mentions be of one symbol. */
void norn_join_mentions (NornScan *scan, guint32 one, guint32 other);
/* Joins the mentions of each local name. Symbols in texts that turn out to be such become of the
 * kind NORN_KIND_LOCAL. */
void norn_resolve_locals (NornScan *scan);
