/* Rules as the compiler leaves them: statements in the order of the text, over trees of nodes.
 *
 * A clause is also spelt out as its *ways*: it holds if all the parts of any one way do. Each
 * variable of a statement has a *slot*, and so have each `?`, each computed field, each aggregate,
 * and the fields that each pattern leaves out.
 */
#pragma once

#include "runtime/rules/value.h"

#define NORN_MAX_FIELDS 64
#define NORN_MAX_SLOTS 1024

typedef enum
{
  NORN_NODE_VALUE,
  NORN_NODE_VARIABLE,  /* `value` is its name */
  NORN_NODE_ANY,       /* `?` */
  NORN_NODE_CHAIN,     /* a + b - c, or a * b / c: each child but the first has a `joint` */
  NORN_NODE_CALL,      /* `op` of its children: a function, a comparison, &, |, ^ or ~ */
  NORN_NODE_AGGREGATE, /* `op` of its child, if it has one */
  NORN_NODE_PATTERN,   /* `value` is its relation's name, and its children are its fields */
} NornNodeKind;

/* `Was(t, pattern)` is that pattern, with NORN_OP_WAS for its `op` and `t` as one more field. */

typedef struct
{
  uint8_t kind, op, joint;
  bool is_lone; /* a variable that the statement has only once */
  NornValue value;
  uint32_t slot;
  uint32_t first, next;
  NornSpan span;
} NornNode;

typedef enum
{
  NORN_PART_PATTERN,
  NORN_PART_TEST,  /* comparisons, all of whose variables other parts bind */
  NORN_PART_BIND,  /* `slot` is given the value of `expression` */
  NORN_PART_MATCH, /* the computed field `node`, which has a slot, is the same as its value */
  NORN_PART_GROUP, /* a clause that has `ways` of its own */
} NornPartKind;

typedef struct
{
  NornPartKind kind;
  bool is_negated; /* a pattern or group. Its variables that no other part binds are its own */
  bool binds;      /* a group of patterns alone. Any other only checks what is bound already */
  bool is_key;     /* an equation that can find facts, since at worst it has no value to look for */
  uint32_t node, slot, expression;
  NornRange ways;
} NornPart;

typedef enum
{
  NORN_STATEMENT_FACTS,
  NORN_STATEMENT_RULE,
  NORN_STATEMENT_OVERRIDE,
  NORN_STATEMENT_WITHDRAW,
  NORN_STATEMENT_CLAIM,
  NORN_STATEMENT_QUERY,
  NORN_STATEMENT_ROLL,
  NORN_STATEMENT_DRAW,
  NORN_STATEMENT_SHUFFLE,
  NORN_STATEMENT_VERIFY,
  NORN_STATEMENT_STATE, /* one fact, as its `head`: the form that a step takes */
  NORN_STATEMENT_ODDS,  /* an expression, as its `head` */
} NornStatementKind;

typedef struct
{
  NornStatementKind kind;
  bool is_strict;      /* a claim that fails here is an error */
  uint32_t head, body; /* nodes, or NORN_NONE. A deck's name is a `head` */
  NornRange ways;      /* of the body, but for the parts that use aggregates */
  NornRange checks;    /* the ways of those parts; empty if there is no aggregate */
  NornRange aggregates;
  NornRange facts; /* in the rulebook's */
  uint32_t slots;
  NornSpan span;
} NornStatement;

typedef struct
{
  NORN_ARRAY (NornNode) nodes;
  NORN_ARRAY (NornPart) parts;
  NORN_ARRAY (NornRange) ways; /* of parts */
  NornIndices aggregates;      /* nodes */
  NORN_ARRAY (NornStatement) statements;
} NornSyntax;

typedef struct
{
  NornValue name;
  uint32_t width,
      least_width; /* the most fields that it is written with, and the fewest in a fact */
  uint32_t facts;  /* how many the sources state */
  bool is_overridden, is_rolled;
  bool is_hidden; /* its rows are the matches of clauses (ties.h), and no source can name it */
  bool is_cue;    /* it is hidden too; see there */
  uint32_t tie;   /* plus one, or 0; set by sealing */
  bool is_of_past, is_spans; /* it is hidden too; see past.h */
  NornValue spans;           /* their name, if the sources read it through `Was`; else 0 */
  NornValue subject;         /* for spans, the name of that relation */
} NornRelation;

typedef struct
{
  NORN_ARRAY (NornRelation) all;
  NornPool by_name; /* each entry's note is its relation plus one */
  /* The names of past.h, or 0. The relations of spans come straight after the last. */
  struct
  {
    NornValue times, blocks, ends, present;
  } past;
} NornRelations;

/* A stated fact is these words, and then its fields. */
enum
{
  NORN_FACT_HEAD, /* its relation times 256, plus its number of fields */
  NORN_FACT_LINE,
  NORN_FACT_START,
  NORN_FACT_FIELDS,
};

typedef struct
{
  NornSyntax syntax;
  NornValues values;
  NornRelations relations;
  NornIndices facts;
} NornRulebook;

/* One statement by itself, with names and values of its own. */
struct NornRequest
{
  NornAllocator allocator;
  NornCatalog names;
  NornValues values;
  NornSyntax syntax;
  NornValue text; /* as it was written, as a name */
  NornIndices
      spellings; /* by node: how Entish would write its name if only another language had it */
};

typedef struct
{
  uint64_t bits[NORN_MAX_SLOTS / 64];
} NornSlots;

/* Copies one syntax from another numbering of values, or as it is if `from` is NULL. After a
 * failure, `copy` must still be freed. */
bool norn_syntax_import (NornValues *values, NornSyntax *copy, const NornValues *from,
                         const NornSyntax *syntax);
void norn_syntax_free (const NornAllocator *allocator, NornSyntax *syntax);

uint32_t norn_node_count_children (const NornSyntax *syntax, uint32_t node);
/* These two leave out the time of a `Was`, and give its node or NORN_NONE. */
uint32_t norn_pattern_count_fields (const NornSyntax *syntax, uint32_t pattern);
uint32_t norn_pattern_find_time (const NornSyntax *syntax, uint32_t pattern);
/* Whether a node is a pattern of the present, in which no variable comes twice and nothing is
 * computed. */
bool norn_pattern_is_plain (const NornSyntax *syntax, uint32_t node);
/* The slot of the first variable of a name under a node, or NORN_NONE. */
uint32_t norn_node_find_variable (const NornSyntax *syntax, uint32_t node, NornValue name);
/* Adds the slots of a node's variables and aggregates, but not of what is within an aggregate. */
void norn_node_find_slots (const NornSyntax *syntax, uint32_t node, NornSlots *slots);
/* Adds the slots that a part binds whenever it holds. */
void norn_part_find_bound (const NornSyntax *syntax, const NornPart *part, NornSlots *slots);
/* Adds the slots that all of some ways bind. */
void norn_ways_find_bound (const NornSyntax *syntax, NornRange ways, NornSlots *slots);
/* The slots that tell one of a body's bindings from another. */
NornSlots norn_body_find_distinct (const NornSyntax *syntax, const NornStatement *statement);
/* The slots by which a statement's aggregates are grouped. */
NornSlots norn_statement_find_group (const NornSyntax *syntax, const NornStatement *statement);

/* NORN_NONE if there is none. */
uint32_t norn_relations_find (const NornRelations *relations, NornValue name);
/* Finds or adds. NORN_NONE means no memory. */
uint32_t norn_relations_add (const NornAllocator *allocator, NornRelations *relations,
                             NornValue name);
/* After a failure, `copy` must still be freed. */
bool norn_relations_copy (const NornAllocator *allocator, NornRelations *copy,
                          const NornRelations *relations);
void norn_relations_free (const NornAllocator *allocator, NornRelations *relations);

#define norn_for_children(child, syntax, node)                                                     \
  for (uint32_t child = (syntax)->nodes.at[node].first; (child) != NORN_NONE;                      \
       (child) = (syntax)->nodes.at[child].next)

static inline bool
norn_node_is_past (const NornNode *node)
{
  return node->op == NORN_OP_WAS;
}

static inline bool
norn_relations_have_past (const NornRelations *relations)
{
  return relations->past.times != 0;
}

static inline bool
norn_slots_have (const NornSlots *slots, uint32_t slot)
{
  return slots->bits[slot / 64] >> slot % 64 & 1;
}

static inline void
norn_slots_add (NornSlots *slots, uint32_t slot)
{
  slots->bits[slot / 64] |= UINT64_C (1) << slot % 64;
}

static inline void
norn_slots_remove (NornSlots *slots, uint32_t slot)
{
  slots->bits[slot / 64] &= ~(UINT64_C (1) << slot % 64);
}

static inline void
norn_slots_remove_all (NornSlots *slots, const NornSlots *other)
{
  for (uint32_t i = 0; i < NORN_MAX_SLOTS / 64; i++)
    slots->bits[i] &= ~other->bits[i];
}

static inline void
norn_slots_add_all (NornSlots *slots, const NornSlots *other)
{
  for (uint32_t i = 0; i < NORN_MAX_SLOTS / 64; i++)
    slots->bits[i] |= other->bits[i];
}

static inline void
norn_slots_keep (NornSlots *slots, const NornSlots *other)
{
  for (uint32_t i = 0; i < NORN_MAX_SLOTS / 64; i++)
    slots->bits[i] &= other->bits[i];
}

static inline bool
norn_slots_cover (const NornSlots *slots, const NornSlots *other)
{
  for (uint32_t i = 0; i < NORN_MAX_SLOTS / 64; i++)
    if ((other->bits[i] & ~slots->bits[i]) != 0)
      return false;
  return true;
}

static inline NornSlots
norn_node_slots (const NornSyntax *syntax, uint32_t node)
{
  NornSlots slots = { 0 };

  norn_node_find_slots (syntax, node, &slots);
  return slots;
}
