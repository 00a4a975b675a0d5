/* The words of a program, as flat arrays.
 *
 * A *text* is a list of *rules* to choose from: that of an event, of an outcome, of a grammar's
 * symbol or of a display name. A rule is a range of *nodes*. A node that holds others comes before
 * them, and its `end` leads past them. All human languages share these arrays, and each has a
 * *tongue* that says which texts are its own.
 */
#pragma once

#include "runtime/catalog.h"

/* The symbol that describes the present. */
#define NORN_ORIGIN "origin"
/* The symbol for what a plan waits for, in the name of the wait. */
#define NORN_AWAITED "fact"

typedef enum
{
  NORN_STORY_WORDS,
  NORN_STORY_SYMBOL, /* it holds its modifiers */
  NORN_STORY_PUSH,   /* it holds its options */
  NORN_STORY_OPTION,
  NORN_STORY_POP,
  NORN_STORY_SILENCE, /* what it holds is expanded only for its pushes */
  NORN_STORY_FORM,    /* it holds its rule's words in one form */

  NORN_STORY_CAPITALIZE,
  NORN_STORY_CAPITALIZE_ALL,
  NORN_STORY_ARTICLE,
  NORN_STORY_PLURAL,
  NORN_STORY_FIRST_PLURAL,
  NORN_STORY_PAST,
  NORN_STORY_REPLACE, /* its `words` are what to find and what to write, each ended by a NUL */
  NORN_STORY_LIST,
} NornStoryNodeKind;

typedef struct
{
  NornStoryNodeKind kind;
  uint32_t end;
  uint32_t symbol; /* that it expands, pushes or pops */
  NornRange words;
  NornSpan span;
  uint32_t form; /* the name of the one that it asks for or is, plus one */
} NornStoryNode;

/* A name between # signs. Pushes, conditions and the cast come before its text and its tag. */
typedef struct
{
  NornSymbol name;
  NornTerm tag; /* or NORN_NONE */
} NornStorySymbol;

typedef struct
{
  uint32_t symbol, slot;
  bool is_needed; /* the clause cannot bind it, so it holds only where something else has */
  bool is_told;   /* its rule tells it singly, so a list of another keeps to its value */
} NornStoryVariable;

typedef struct
{
  uint32_t phrase;
  NornRange variables; /* any of them may be given */
  NornRange bound;     /* those among them that each match binds */
  uint32_t result;     /* NORN_NONE for a claim; else the phrase is a roll, and this its symbol */
} NornStoryCondition;

typedef struct
{
  NornRange nodes;
  uint32_t condition; /* or NORN_NONE */
  NornSpan span;      /* of its string */
  NornSpan whole_span;
  uint32_t first_form; /* its forms are its last nodes */
} NornStoryRule;

/* What a text is of. It is filed under that one's number, or under a constant's own symbol. */
typedef enum
{
  NORN_TEXT_OF_SYMBOL,
  NORN_TEXT_OF_EVENT,
  NORN_TEXT_OF_OUTCOME,
  NORN_NAME_OF_CONSTANT,
  NORN_NAME_OF_EVENT,
  NORN_NAME_OF_ACTION,
  NORN_NAME_OF_QUEST,
  NORN_NAME_OF_RELATION,
  NORN_NAME_OF_WAIT, /* under 0 */
  NORN_N_TEXT_ROLES
} NornTextRole;

typedef struct
{
  NornRange rules;
  uint32_t first_plain; /* those before it have conditions */
  NornTextRole role;
  uint32_t of, language;
  uint32_t symbol; /* NORN_NONE in any other role */
  NornSymbol key;  /* of a name, up to any brackets */
  bool has_brackets;
  NornRange parameters; /* the symbols within those */
  uint32_t ruleset;     /* whose tags it tells first. NORN_NONE leaves that to what leads to it */
  /* What tells it, or the first with a cast that leads to it. Either may be NORN_NONE. */
  uint32_t event, outcome;
  NornRange casting; /* the conditions and rolls that cast those, for previews */
  NornSpan span;     /* with its key */
} NornStoryText;

typedef struct
{
  NornSymbol code, name;
  bool is_model_made;
  bool is_foreign;             /* it is not English, so English modifiers leave it alone */
  uint32_t comma, conjunction; /* for lists: where each starts in the `words` plus one, or 0 */
  NornIndices texts[NORN_N_TEXT_ROLES]; /* each plus one. They may stop short */
  NornSpan span;                        /* where its file opens */
} NornTongue;

typedef struct
{
  NornChars words;
  NORN_ARRAY (NornStoryNode) nodes;
  NORN_ARRAY (NornStoryRule) rules;
  NORN_ARRAY (NornStoryText) texts;
  NORN_ARRAY (NornStorySymbol) symbols;
  NORN_ARRAY (NornStoryCondition) conditions;
  NORN_ARRAY (NornStoryVariable) variables;
  NornIndices parameters;

  NornTongue sources; /* language 0. It has no code or name */
  NORN_ARRAY (NornTongue) translations;
  NornIndices by_name, origins; /* symbols plus one, the second by ruleset. They may stop short */
} NornGrammar;

void norn_grammar_free (const NornAllocator *allocator, NornGrammar *grammar);

/* In an index whose entries are plus one. NORN_NONE if there is none. */
static inline uint32_t
norn_grammar_find (const NornIndices *index, uint32_t key)
{
  return key < index->count ? index->at[key] - 1 : NORN_NONE;
}

static inline const NornTongue *
norn_grammar_tongue (const NornGrammar *grammar, uint32_t language)
{
  return language > 0 ? &grammar->translations.at[language - 1] : &grammar->sources;
}

/* The language's own, or else the sources', or else NORN_NONE. */
static inline uint32_t
norn_grammar_text (const NornGrammar *grammar, uint32_t language, NornTextRole role, uint32_t of)
{
  uint32_t text = norn_grammar_find (&norn_grammar_tongue (grammar, language)->texts[role], of);

  return text != NORN_NONE ? text : norn_grammar_find (&grammar->sources.texts[role], of);
}

/* Whether a modifier knows only English words. */
static inline bool
norn_modifier_is_english (NornStoryNodeKind kind)
{
  return kind >= NORN_STORY_ARTICLE && kind <= NORN_STORY_PAST;
}
