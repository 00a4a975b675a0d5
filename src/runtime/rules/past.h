/* The past that `Was` reads.
 *
 * Each time the clock leaves a reading, the world as it stood after the step before becomes an
 * *epoch*. Epochs count from 0. The epochs in which a fact held are cut into *blocks*: runs whose
 * length is a power of two, and divides their start. So a fact takes a few rows each time it
 * comes, and an epoch lies in a few blocks. These are all hidden relations:
 *
 *   times(time, epoch)    the last epoch at which the clock read that
 *   blocks(epoch, block)  the blocks that it lies in, of those that have been used
 *   spans(block, fields…) one such relation for each that the sources read through `Was`
 *   ends(epoch, step)
 *   present(time, the epoch that it hides, the number of epochs, the step that made the last)
 *
 * `Was` is the join of the first three. The present is an epoch and a block too, whose spans a join
 * copies. Every other row is stated by the step that it comes from, among that step's edits. So
 * seeks, branches and refusals need nothing of their own, and these rows are all that there is to
 * save. The facts of the rule files lie in one endless block, until they go.
 */
#pragma once

#include "runtime/rules/cursor.h"
#include "runtime/rules/rules.h"

#define NORN_PRESENT_EPOCH norn_small (-1)
#define NORN_PRESENT_BLOCK norn_small (0)
#define NORN_BLOCK_BASE 2
#define NORN_ENDLESS_BLOCK_SIZE (1U << 28)

/* The block of a size that has an epoch. */
static inline NornValue
norn_block (uint32_t epoch, uint32_t size)
{
  return norn_small ((int32_t) (2 * (epoch - epoch % size) + size));
}

/* For the number of any block but the present one. */
static inline NornRange
norn_block_epochs (uint32_t block)
{
  uint32_t size = block & (0U - block);

  return (NornRange){ (block - size) / 2, (block - size) / 2 + size };
}

/* The size of the largest block with which some epochs begin. */
static inline uint32_t
norn_block_fit (NornRange epochs)
{
  uint32_t size = 1;

  while (size <= norn_range_length (epochs) / NORN_BLOCK_BASE
         && epochs.start % (size * NORN_BLOCK_BASE) == 0)
    size *= NORN_BLOCK_BASE;
  return size;
}

/* ---- past.c ---- */

/* Once the rule files have settled, their facts begin the past. The net must then settle again. */
void norn_past_begin (NornRules *rules);
/* States the past of the world's save, once its clock is stated. The rule files begin none then. */
void norn_past_resume (NornWorld *world);
/* By epoch, in a settled net: its time, or NORN_ABSENT. False means no memory. */
bool norn_past_list_times (NornRules *rules, NornIndices *out_times);
/* Follows the stated clock, before the net settles on any edits of a step, if the sources read
 * `Was`. `log` takes its own edits, and is NULL in the rule files. */
void norn_past_follow_clock (NornWorld *world, NornIndices *log, uint32_t step);

/* What an act did to the facts of a relation: `sign` is 1 for one that came, and -1. */
typedef void (*NornEntryVisitor) (void *data, const uint32_t *entry, int sign);
void norn_act_visit_changes (const NornWorld *world, const NornAct *act, NornEntryVisitor visit,
                             void *data);
/* The facts that the world's save added to its start, before any act. */
void norn_visit_saved_facts (const NornWorld *world, NornEntryVisitor visit, void *data);

/* ---- recall.c ---- */

/* Reads from the history the past of what a question asks through `Was`, unless the sources keep
 * it. The net must be settled, and have borrowed what the question names. */
NornStatus norn_past_recall (NornWorld *world, const NornSyntax *question, int64_t *budget);
void norn_past_forget (NornRules *rules);

/* ---- past-cursor.c ---- */

/* Where a relation's past is. A table that there is no need of is NULL. */
typedef struct
{
  NornTable *times, *ends, *spans, *present;
} NornPastTables;

/* `relation` may be NORN_NONE. */
NornPastTables norn_past_find_tables (const NornRules *rules, uint32_t relation);
/* False if the clock has never read that. The present has a step of NORN_NONE, and a time
 * that was over before the world's save has NORN_BEFORE_SAVE. */
bool norn_past_find_step (NornRules *rules, uint32_t relation, NornValue time, uint32_t *out_step);

/* Goes through the facts that had some fields, at one time or at each. It must not move. */
typedef struct
{
  NornValues *values;
  NornPastTables tables;
  NornValue wanted_time, key[1 + NORN_MAX_FIELDS]; /* a block, and then the fields */
  uint32_t count;
  NornCursor times, rows;
  uint32_t epoch, size; /* of the next block to look in; the size is 0 if there is none */

  /* The fact in hand. Its row is one of `rows.table`. */
  NornValue time;
  const NornValue *fields;
  uint32_t row;
} NornPastCursor;

/* `time` may be NORN_UNBOUND. */
void norn_past_cursor_open (NornPastCursor *cursor, NornRules *rules, uint32_t relation,
                            NornValue time, const NornValue *fields, uint32_t count);
/* False at the end, or once the budget is spent. */
bool norn_past_cursor_next (NornPastCursor *cursor, int64_t *budget);
