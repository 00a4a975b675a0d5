/* The rules that matter to one quest, lowered to the joins of a *draft*: a net that never runs.
 *
 * A relation is *live* if the quest's actions lead to it, and it leads on to a relation that the
 * quest reads or to a rule that can fail. All the rules of a live relation are in the scope. What
 * else they read stays as it is in the world.
 *
 * An aggregate, or arithmetic in a cycle, could give no end of numbers. So the columns and slots
 * that hold those are *vague*, and all others *crisp*. A survey looks at crisp ones alone, and
 * takes whatever is asked of a vague one to be possible.
 */
#pragma once

#include "runtime/quests/questbook.h"
#include "runtime/rules/groups.h"

/* Where the rows of a table come from, beside its joins. */
typedef enum
{
  NORN_SOURCE_NONE,
  NORN_SOURCE_SHOWN, /* these three are of one of the world's relations */
  NORN_SOURCE_STATED,
  NORN_SOURCE_ROLLS,
  NORN_SOURCE_OBJECTS,
} NornRowSource;

/* Lists are linked by numbers plus one. */
typedef struct
{
  NornRowSource source;
  uint32_t relation;       /* the world's */
  uint32_t quest_relation; /* whose effects it takes, or NORN_NONE */
  uint32_t viewed;         /* likewise, whose facts are its rows */
  uint32_t size;           /* a guess at its rows */
  uint64_t crisp;          /* columns; those past 64 are vague */
  uint32_t first_writer;   /* a join */
  uint32_t first_reader;   /* a literal */
  bool leads_to_fault;
} NornScopeTable;

typedef struct
{
  uint32_t head;      /* for the members of an aggregate, the table of its results */
  NornRange slots;    /* the crisp ones, in `slots` */
  uint32_t n_matched; /* the first of those, which atoms bind and which tell its matches apart */
  uint32_t next_writer;
  bool is_exact; /* it asks nothing of a vague slot */
  bool is_risky; /* what is vague in it may be a fault */
  bool is_in_knot, leads_to_fault;
} NornScopeJoin;

typedef struct
{
  uint32_t join, next_reader;
  NornRange needs; /* in `slots`: the crisp ones that must be bound before it */
  uint32_t binds;  /* a slot that it can work out, or NORN_NONE */
  bool is_vague;   /* a check that cannot be made, or a negation of more than one row */
} NornScopeLiteral;

/* It must not move. A lack of memory is noted in its values. */
typedef struct
{
  const NornProgram *program;
  const NornQuest *quest;
  NORN_ARRAY (NornScopeTable) tables;
  NornNet draft;
  NORN_ARRAY (NornScopeJoin) joins;
  NORN_ARRAY (NornScopeLiteral) literals;
  NornIndices slots;
  NornValues values;
  NornSyntax syntax; /* only its statements are its own */
  NornRelations relations;
} NornScope;

/* The world must be settled. For a preview, every relation that the quest derives is taken to be
 * read, and no rule to fail. After a failure, `scope` must still be freed. */
bool norn_scope_init (NornScope *scope, const NornAllocator *allocator, const NornWorld *world,
                      uint32_t quest, bool is_preview);
void norn_scope_free (NornScope *scope);

/* For a relation of quests: the table that takes its effects, and the one that shows its facts if
 * that takes rules. Else NORN_NONE. */
uint32_t norn_scope_find_stated (const NornScope *scope, uint32_t quest_relation);
uint32_t norn_scope_find_view (const NornScope *scope, uint32_t quest_relation);

/* ---- crispness.c ---- */

/* Finds the crisp columns of the tables that there are so far. */
void norn_scope_judge_tables (NornScope *scope);
/* Then fills in all the rest. */
void norn_scope_judge_joins (NornScope *scope);

#define norn_scope_push(scope, array, item) norn_net_push (&(scope)->draft, (array), (item))

static inline uint64_t
norn_first_columns (uint32_t count)
{
  return count < 64 ? (UINT64_C (1) << count) - 1 : UINT64_MAX;
}

static inline uint32_t
norn_scope_width (const NornScope *scope, uint32_t table)
{
  return scope->draft.tables.at[table].rows.width;
}

static inline bool
norn_scope_is_constant (const NornScope *scope, uint32_t slot)
{
  return scope->draft.marks.at[slot] == NORN_NONE;
}

static inline bool
norn_literal_is_match (const NornLiteral *literal)
{
  return literal->kind == NORN_LITERAL_ATOM && !literal->is_negated;
}

/* Renumbers a value between a scope and its world, either way. */
static inline NornValue
norn_values_carry (NornValues *to, const NornValues *from, NornValue value)
{
  return (value & 3) == NORN_TAG_POOLED
                 || (norn_is_name (value) && value >> 2 >= to->names->symbols.count)
             ? norn_values_import (to, from, value)
             : value;
}
