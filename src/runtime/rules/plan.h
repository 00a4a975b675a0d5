/* A plan: the order in which a join takes its literals, as nested loops with checks between. */
#pragma once

#include "runtime/rules/net.h"

#define NORN_HOLES 8192
#define NORN_MAX_POURED_WIDTH 8

typedef enum
{
  /* Loops. */
  NORN_STAGE_ONCE,
  NORN_STAGE_BATCH,
  NORN_STAGE_SCAN,
  NORN_STAGE_BUCKET,
  /* Checks. */
  NORN_STAGE_LOOKUP,
  NORN_STAGE_PART,
  NORN_STAGE_SOLVE,
  NORN_STAGE_PRESENT,
  NORN_STAGE_PLACE,
  NORN_STAGE_HEAD,
} NornStageKind;

/* A word of a row or an entry, and the slot that takes it or must equal it. */
typedef struct
{
  uint32_t offset, slot;
} NornTransfer;

typedef struct
{
  uint8_t marks[NORN_HOLES];
  uint16_t entries[NORN_HOLES]; /* the one that last marked each, in words from the first */
} NornSieve;

typedef struct NornStage NornStage;
struct NornStage
{
  NornStageKind kind;
  bool is_negated;
  bool binds;       /* its literal's slot has no value yet */
  bool is_of_batch; /* it sees only the batch's rows */
  int hides_batch;  /* the sign of the batches whose rows it must not see, or 0 */
  uint32_t stamp;   /* where a row or entry has a stamp that ranks the match, or 0 */
  uint32_t index;   /* of its table */
  NornRange key;    /* in the plan's `keys` */
  NornRange takes;  /* in its `moves`, like the next */
  NornRange compares;
  const NornLiteral *literal;
  NornStage *outer; /* the loop around it */
  uint32_t pours; /* for an innermost loop that only gives one field of the head: that, plus one */
  bool is_foreseen; /* its key is known from the row of the outermost loop */

  /* While it runs. */
  const NornTable *table;
  const NornRows *rows;     /* its table's, or its index's buckets */
  const NornIndex *buckets; /* that index, or NULL */
  const uint32_t *order;    /* the rows that a loop over a table takes, or NULL for all in turn */
  const uint32_t *entries, *key_slots;
  const NornTransfer *first_take, *first_compare, *last_move;
  uint32_t entry_size;
  bool hides, can_pour;
  uint32_t at, end, rank;
  uint32_t sifted; /* for a lookup: the row that a sieve has found for it, plus one */
  NornValue fault;

  /* For a loop over a bucket, a later lookup that only one of its values decides. The values that
   * this can find are marked in a sieve, from an index of its table, and others are passed over. */
  struct
  {
    NornStage *lookup;
    uint32_t index;
    uint32_t own_offset; /* of that value in its own entries */
    NornRange key;
    uint32_t start, length; /* of the entries that are marked */
    NornSieve *holes;
    uint8_t mark;
    bool is_used;
  } sieve;
  NornSolution solution;
};

/* What a table was like when the plan was made. */
typedef struct
{
  uint32_t table, holding;
  bool has_dice;
} NornPremise;

struct NornJoinPlan
{
  const NornJoin *join;
  uint32_t bulk;
  bool has_shortcuts, is_equipped;
  NORN_ARRAY (NornStage) stages;
  NORN_ARRAY (NornTransfer) moves;
  NORN_ARRAY (NornPremise) premises;
  NornIndices keys;
  NornIndices ranked, fallible; /* stages; the latter in the order of their literals */
  NornIndices key;              /* room to gather one */
  NornIndices sorted; /* all the rows of a driver that scans, if it keeps a sieve filled */

  NornStage *driver;  /* the outermost loop over rows, or NULL */
  NornStage *current; /* the loop to go on with, or NULL when it is done */
  bool has_basin;     /* its innermost loop pours into the net's; see basin.h */
  int sign;
  bool made_rows;
  NornValue fault; /* the first that it has met in this run, or 0 */
};

/* Names and small numbers are mostly dense, so their low bits tell them apart best. */
static inline uint32_t
norn_hole (NornValue value)
{
  return (value >> 2) % NORN_HOLES;
}

/* A plan for the matches in which one literal is a row of the net's batch; or for all, if that is
 * NORN_NONE. It starts from the batch, unless that is of `bulk` arriving rows and another start is
 * cheaper. NULL means no memory. */
NornJoinPlan *norn_join_plan_new (NornNet *net, const NornJoin *join, uint32_t trigger,
                                  uint32_t bulk);
/* Builds a part of the indexes that it needs. It can be started once this is true. */
bool norn_join_plan_equip (NornNet *net, NornJoinPlan *plan);
/* Whether its tables and its batch are still enough like what they were. */
bool norn_join_plan_is_fresh (const NornNet *net, const NornJoinPlan *plan, uint32_t bulk);
void norn_join_plan_free (const NornAllocator *allocator, NornJoinPlan *plan);

/* Those of the largest table that it reads, leaving out one literal or NORN_NONE. */
uint32_t norn_join_count_rows (const NornNet *net, const NornJoin *join, uint32_t except);

/* For the planner. */
void norn_join_plan_find_shortcuts (NornNet *net, NornJoinPlan *plan);

/* Puts the driver's rows in the order that suits a basin or a sieve, if it has one. */
void norn_join_plan_sort_rows (NornNet *net, NornJoinPlan *plan);

/* Each match adds the plan's `sign` to the supports of the head's row. */
void norn_join_plan_start (NornNet *net, NornJoinPlan *plan);
/* Goes on until it is done, or the budget is spent. */
void norn_join_plan_run (NornNet *net, NornJoinPlan *plan, int64_t *budget);
