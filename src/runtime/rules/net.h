/* The net: all that follows from the stated facts, kept up to date as they change.
 *
 * Rules are lowered to *joins*: conjunctions over tables, whose heads are tables too. Each row
 * counts the matches that support it. When a batch of rows comes to hold or ceases to, every join
 * that reads them is run on just those rows, and adjusts the counts of its head. Tables take their
 * turns by stratum, so a row changes only once all below it is final.
 *
 * Within a cycle, rows can support each other with nothing beneath them. So a row there also counts
 * its *footings*, the supports that use only older rows. It leaves when it has none, and once all
 * have left that must, it comes back as a new row if any support remains.
 *
 * A cycle through an aggregate or a negation is a *knot*: see knots.c.
 */
#pragma once

#include "runtime/rules/table.h"

#define NORN_MAX_ROUNDS 100000
/* The faults that hold, each a row of one value. */
#define NORN_FAULTS_TABLE 0

typedef enum
{
  NORN_LITERAL_ATOM,
  NORN_LITERAL_PART,    /* a test, binding or match */
  NORN_LITERAL_PRESENT, /* `slot` is whether the one operand is a field that its fact has */
  NORN_LITERAL_PLACE,   /* `slot` is the place of a row of `table`; see levels.h */
} NornLiteralKind;

/* Operands and slots are indices into the net's `slots`. */
typedef struct
{
  NornLiteralKind kind;
  bool is_negated;
  bool is_context;    /* it only limits what a helper works out, which does not depend on it */
  bool is_aggregated; /* a binding of a member, as an aggregate's checks see it: only its value */
  bool is_output;     /* it only makes a field of the head */
  uint32_t table, slot;
  NornRange operands;
  NornPart part;
  uint32_t time; /* for an atom of a `Was` whose time can be worked out: that slot. Else 0 */
} NornLiteral;

/* Such an atom is better not looped over until its first operand is known: it spans all history. */
#define NORN_COST_OF_ALL_TIMES 1e12

typedef struct
{
  uint32_t head;
  NornRange operands, literals;
  uint32_t frame;     /* where its statement's slots start */
  uint32_t statement; /* NORN_NONE for one that the net needs from the start */
  bool is_active;
  bool is_quiet;     /* it works out what might hold, so its faults do not count */
  bool computes;     /* it can make numbers that no fact has */
  bool is_unbounded; /* by plain arithmetic, which no part of it limits */
  bool feeds_itself; /* that, and whatever it gives is a match for its own body again */
} NornJoin;

typedef struct NornJoinPlan NornJoinPlan;
typedef struct NornBasin NornBasin;

/* A place where a join reads a table. */
typedef struct
{
  uint32_t join, literal;
  NornJoinPlan *plan, *bulk_plan; /* the latter for many arriving rows */
  uint32_t settling, rounds;      /* how often it has made new numbers, and in which settling */
  uint64_t work, work_at_check;   /* in that one; see growth.h */
  uint32_t column; /* with `constant`, what it is filed under (triggers.h); or NORN_NONE */
  NornValue constant;
  uint32_t column_end; /* of the table's triggers that have that column */
  bool is_due;
} NornTrigger;

/* A relation's tables. The first two are one, unless it is overridden or rolled. */
typedef struct
{
  uint32_t stated; /* what is stated or derived */
  uint32_t shown;  /* what holds */
  uint32_t rolls;  /* a fact with dice, and then the fact that stands in for it; or NORN_NONE */
  uint32_t lapsed; /* those rolls whose fact is gone */
} NornLayers;

typedef struct
{
  uint64_t key;
  uint32_t kind, subject, row;
} NornTask;

/* One place of a paradox, and the statement by which it depends on the next. */
typedef struct
{
  uint32_t place, statement;
} NornLink;

typedef struct
{
  NornValues *values;
  const NornSyntax *syntax;
  uint32_t max_facts;

  NORN_ARRAY (NornTable) tables;
  NORN_ARRAY (NornLayers) layers; /* by relation */
  NORN_ARRAY (NornJoin) joins;
  NORN_ARRAY (NornLiteral) literals;
  NornIndices operands;
  NornIndices slots;
  NORN_ARRAY (NornTrigger) triggers;
  NornIndices marks; /* by slot: NORN_NONE for a constant; else it is the planner's */
  uint32_t last_mark;
  NornIndices joins_by_statement; /* in that order */
  NornIndices rolled_relations;

  NORN_ARRAY (NornTask) tasks; /* a heap */
  uint32_t sequence, settling, clock;
  uint64_t inputs;      /* how often facts or rules have been added or taken away */
  uint64_t facts, rows; /* how many are shown, and how many there are in all tables */

  /* The task in hand: a batch of a table's rows and its triggers, or a join's first run. */
  NornIndices batch, due;
  uint32_t batch_table, next_due;
  int batch_sign;
  NornJoinPlan *running, *first_run;

  NornPool places;

  NORN_ARRAY (NornLink) paradox; /* each depends on the next, and the last on the first */

  NornRows surplus; /* a table and a row, with a tally of supports */
  NornShares shares;
  NornBasin *basin; /* NULL until a plan needs it */
  NornIndices scratch, pending;

  bool logs_changes;
  NornIndices changed_tables;

  NornValue fault;   /* why it last failed to settle */
  bool is_worn_out;  /* it cannot go on, and must be made anew */
  bool lacks_counts; /* that, and without piles (pile.h) */
} NornNet;

/* No join is active at first but the net's own. After a failure, `net` must still be freed. */
bool norn_net_init (NornNet *net, NornValues *values, const NornSyntax *syntax,
                    const NornRelations *relations, uint32_t max_facts);
void norn_net_free (NornNet *net);
/* For a relation that no rule knows. */
void norn_net_add_relation (NornNet *net, const NornRelation *relation);

/* Spares what only the withdrawal of rows needs. It is made up for if that comes after all. Call it
 * before anything is settled. */
void norn_net_expect_no_changes (NornNet *net);
/* Spares more (pile.h), at the risk that it wears out. Call it before anything is stated. */
void norn_net_allow_piles (NornNet *net);
/* Makes room for the facts of the sources. */
void norn_net_expect_facts (NornNet *net, const NornRelations *relations);

/* These three only note what is to be done, and may be called at any time. */
void norn_net_activate (NornNet *net, uint32_t statement);
/* States a row, or withdraws it. False if that changes nothing. */
bool norn_net_state (NornNet *net, uint32_t table, const NornValue *values, bool is_stated);
/* States the facts of the sources from `*offset`, which it moves on, as far as the budget goes. */
void norn_net_state_facts (NornNet *net, const NornIndices *facts, uint32_t *offset, uint32_t end,
                           int64_t *budget);

/* Takes what it uses from `*budget`. NORN_FAULT sets `fault`. After that or NORN_NO_MEMORY, it can
 * go on unless it is worn out or lacks memory. */
NornStatus norn_net_settle (NornNet *net, int64_t *budget);
/* Builds the indexes that later changes will need, so that the first is as quick as the rest.
 * `*next` starts at 0, and is moved on. */
NornStatus norn_net_prepare (NornNet *net, uint32_t *next, int64_t *budget);
/* Takes the work that its values have noted from `*budget`. */
void norn_net_charge (NornNet *net, int64_t *budget);
/* From now on, `logs_changes` may be set. */
void norn_net_watch_all (NornNet *net);
void norn_net_forget_changes (NornNet *net);

/* The `define` of a frame (evaluate.h) in which a literal is evaluated, and its scope. */
typedef struct
{
  const NornNet *net;
  const NornJoin *join;
  const NornLiteral *literal;
} NornDefining;

uint32_t norn_join_find_definition (const void *defining, uint32_t slot);

static inline bool
norn_net_need (NornNet *net, bool had_enough)
{
  net->values->lacks_memory |= !had_enough;
  return had_enough;
}

#if NORN_SIZE_FIRST
static inline bool
norn_net_push_sized (NornNet *net, void *array, size_t item_size, const void *item)
{
  return norn_net_need (net,
                        norn_array_push_sized (net->values->allocator, array, item_size, item));
}

static inline bool
norn_net_push_index (NornNet *net, void *array, uint32_t index)
{
  return norn_net_push_sized (net, array, sizeof index, &index);
}

#define norn_net_push(net, array, item)                                                            \
  NORN_PUSH_BY (norn_net_push_index, norn_net_push_sized, net, array, item)
#else
#define norn_net_push(net, array, item)                                                            \
  norn_net_need ((net), norn_array_push ((net)->values->allocator, (array), (item)))
#endif
