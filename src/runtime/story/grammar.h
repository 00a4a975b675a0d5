/* The words of a program in one human language, as flat arrays.
 *
 * A *text* is a list of *rules* to choose from: that of an event, of an outcome or of a grammar's
 * symbol. A rule is a range of *nodes*. A node that holds others comes before them, and its
 * `end` leads past them.
 */
#pragma once

#include "runtime/catalog.h"

/* The symbol that describes the present. */
#define NORN_ORIGIN "origin"

typedef enum
{
  NORN_STORY_WORDS,
  NORN_STORY_SYMBOL, /* it holds its modifiers */
  NORN_STORY_PUSH,   /* it holds its options */
  NORN_STORY_OPTION,
  NORN_STORY_POP,
  NORN_STORY_SILENCE, /* what it holds is expanded only for its pushes */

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
} NornStoryNode;

/* A name between # signs. Pushes, conditions and the cast come before both of its meanings here. */
typedef struct
{
  NornSymbol name;
  uint32_t text; /* or NORN_NONE */
  NornTerm tag;  /* likewise */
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
} NornStoryRule;

typedef struct
{
  NornRange rules;
  uint32_t first_plain; /* those before it have conditions */
  uint32_t symbol;      /* NORN_NONE for an event's or an outcome's */
  /* What tells it, or the first with a cast that leads to it. Either may be NORN_NONE. */
  uint32_t event, outcome;
  NornRange casting; /* the conditions and rolls that cast those, for previews */
  NornSpan span;     /* with its key */
} NornStoryText;

typedef struct
{
  NornChars words;
  NORN_ARRAY (NornStoryNode) nodes;
  NORN_ARRAY (NornStoryRule) rules;
  NORN_ARRAY (NornStoryText) texts;
  NORN_ARRAY (NornStorySymbol) symbols;
  NORN_ARRAY (NornStoryCondition) conditions;
  NORN_ARRAY (NornStoryVariable) variables;

  /* Each index is plus one, and may stop short. The first gives symbols, and the others texts. */
  NornIndices by_name, by_event, by_outcome;
} NornGrammar;

void norn_grammar_free (const NornAllocator *allocator, NornGrammar *grammar);

/* `index` is one of the three above. NORN_NONE if there is none. */
static inline uint32_t
norn_grammar_find (const NornIndices *index, uint32_t key)
{
  return key < index->count ? index->at[key] - 1 : NORN_NONE;
}
