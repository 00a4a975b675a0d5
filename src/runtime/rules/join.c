/* Runs a plan. Its loops keep their places in their stages, so it can stop anywhere and go on. No
 * row starts or ceases to hold meanwhile, but the head's table may move as it grows. */
#include "runtime/rules/levels.h"
#include "runtime/rules/plan.h"
#include "runtime/rules/support.h"

/* A sieve is made only for buckets that are long, beside what is marked in it. */
#define MIN_SIEVED 8
#define MARKS_PER_SIEVED 8
#define MAX_MARKS (NORN_SIEVE_HOLES / 2)

/* A longer loop must be able to stop on the way. */
#define MAX_POURED_WORDS 65536

typedef struct
{
  NornNet *net;
  NornPlan *plan;
  NornValue *slots;
  NornFrame frame;
  NornPending pending;
  const NornLiteral *evaluating;
  bool may_fail; /* a match may turn out to be a fault */
} Run;

/* The first fault among a match's parts takes the place of its head. */
static bool
reports_fault (Run *self, NornValue *values)
{
  const NornPlan *plan = self->plan;
  NornValue fault = 0;

  for (uint32_t i = 0; i < plan->fallible.count && fault == 0; i++)
    fault = plan->stages.at[plan->fallible.at[i]].fault;
  if (fault != 0 && plan->join->is_quiet)
    {
      for (uint32_t i = 0; i < self->pending.table->rows.width; i++)
        if (norn_is_fault (values[i]))
          return true;
      return false;
    }
  if (fault == 0 && self->pending.table->kind == NORN_TABLE_TALLIES)
    {
      NornValue *member = &values[self->pending.table->rows.width - 1];
      NornShare share = norn_aggregate_split (self->net->values, self->pending.table->op,
                                              self->pending.table->node, *member);

      *member = share.key;
      values[NORN_PENDING_AMOUNT - NORN_PENDING_VALUES] = (uint32_t) share.amount;
      fault = norn_is_fault (share.key) ? share.key : 0;
    }
  if (fault != 0)
    norn_net_support (self->net, NORN_FAULTS_TABLE, &fault, plan->sign);
  if (plan->fault == 0)
    self->plan->fault = fault;
  return fault != 0;
}

/* Fills in the head's values, and returns the match's rank. */
static inline uint32_t
read_match (const Run *self, NornValue *values)
{
  const NornPlan *plan = self->plan;
  uint32_t rank = 0;

  norn_words_gather (values, self->slots, self->net->operands.at + plan->join->operands.start,
                     self->pending.table->rows.width);
  for (uint32_t i = 0; i < plan->ranked.count; i++)
    rank = norn_max (rank, plan->stages.at[plan->ranked.at[i]].rank);
  return rank;
}

static inline void
add_match (Run *self)
{
  NornValue *values = self->pending.next + NORN_PENDING_VALUES;
  uint32_t rank = read_match (self, values);

  if (!self->may_fail || !reports_fault (self, values))
    norn_pending_add (&self->pending, rank, self->pending.table->rows.width);
}

static inline const NornValue *
gather_key (const Run *self, NornRange range)
{
  uint32_t *key = self->plan->key.at;

  norn_words_gather (key, self->slots, self->plan->keys.at + range.start,
                     norn_range_length (range));
  return key;
}

static inline bool
hides_batch (const Run *self, const NornStage *stage)
{
  return stage->hides_batch != 0 && stage->hides_batch == self->net->batch_sign;
}

static inline bool
is_in_batch (const NornStage *stage, uint32_t row)
{
  return (*norn_table_state (stage->table, row) & NORN_ROW_IN_BATCH) != 0;
}

static inline bool
is_hidden (const Run *self, const NornStage *stage, uint32_t row)
{
  return hides_batch (self, stage) && is_in_batch (stage, row);
}

/* Names and small numbers are mostly dense, so their low bits tell them apart best. */
static inline uint32_t
sieve_hole (NornValue value)
{
  return (value >> 2) % NORN_SIEVE_HOLES;
}

/* An old mark that is left over only lets a row through to the lookup. */
static void
fill_sieve (const Run *self, NornStage *stage)
{
  const NornIndex *index = &stage->sieve.lookup->table->indexes.at[stage->sieve.index];
  uint32_t rows = (stage->end - stage->at) / stage->table->indexes.at[stage->index].entry_size;
  uint32_t size = index->entry_size;
  NornSieve *holes = stage->sieve.holes;
  uint8_t mark;
  const uint32_t *values;
  NornRange found;

  stage->sieve.is_used = false;
  stage->sieve.lookup->sifted = 0;
  if (rows < MIN_SIEVED)
    return;
  found = norn_index_find (index, gather_key (self, stage->sieve.key));
  if (found.start == found.end)
    stage->at = stage->end;
  stage->sieve.is_used = found.start == stage->sieve.start;
  if (stage->sieve.is_used || found.start == found.end
      || norn_range_length (found) / size > norn_min (rows * MARKS_PER_SIEVED, MAX_MARKS))
    return;
  stage->sieve.is_used = true;
  stage->sieve.start = found.start;
  mark = ++stage->sieve.mark;
  values = index->entries.at + found.start + 1;
  for (uint32_t at = 0, end = norn_range_length (found); at < end; at += size)
    {
      uint32_t hole = sieve_hole (values[at]);

      holes->marks[hole] = mark;
      holes->entries[hole] = (uint16_t) at;
    }
  stage->sieve.length = norn_range_length (found);
}

/* Moves on to the next entry that the sieve lets through. False if there is none. Most often the
 * entry that marked its hole is the very one to be looked up. */
static inline bool
sift (NornStage *stage, const NornIndex *index)
{
  const uint32_t *values = index->entries.at + stage->sieve.own_offset, *entry;
  const NornSieve *holes = stage->sieve.holes;
  uint32_t at = stage->at, end = stage->end, size = index->entry_size, marker;
  NornStage *lookup = stage->sieve.lookup;
  uint8_t mark = stage->sieve.mark;

  while (at < end && holes->marks[sieve_hole (values[at])] != mark)
    at += size;
  stage->at = at;
  if (at == end)
    return false;
  marker = holes->entries[sieve_hole (values[at])];
  entry = lookup->table->indexes.at[stage->sieve.index].entries.at + stage->sieve.start;
  lookup->sifted =
      marker < stage->sieve.length && entry[marker + 1] == values[at] ? entry[marker] + 1 : 0;
  return true;
}

static inline const uint32_t *
driver_row (const Run *self, const NornStage *driver, uint32_t at)
{
  return norn_rows_at (&driver->table->rows,
                       driver->kind == NORN_STAGE_BATCH ? self->net->batch.at[at] : at);
}

static inline void
take (const Run *self, const NornStage *stage, const uint32_t *words)
{
  const NornMove *moves = self->plan->moves.at;
  NornValue *slots = self->slots;

  for (uint32_t i = stage->takes.start, end = stage->takes.end; i < end; i++)
    slots[moves[i].slot] = words[moves[i].offset];
}

/* Fetches what the next rows of the outermost loop will look up, so that the waits overlap. */
static void
look_ahead (const Run *self, const NornStage *driver, const NornStage *stage)
{
  const NornIndex *index =
      stage->kind == NORN_STAGE_BUCKET ? &stage->table->indexes.at[stage->index] : NULL;
  const NornRows *rows = index != NULL ? &index->buckets : &stage->table->rows;
  uint32_t found[NORN_LOOKAHEAD], count = norn_min (NORN_LOOKAHEAD, driver->end - driver->at);

  if (rows->count < NORN_UNCACHED_ROWS)
    return;
  for (uint32_t i = 0; i < count; i++)
    {
      take (self, driver, driver_row (self, driver, driver->at + i));
      found[i] = norn_rows_hash (rows, gather_key (self, stage->key));
      norn_rows_expect (rows, found[i]);
    }
  if (index != NULL)
    norn_index_expect_buckets (index, found, count);
  for (uint32_t i = 0; i < count && index == NULL; i++)
    norn_rows_expect_row (rows, found[i]);
}

static uint32_t
find_batch (const NornStage *stage, NornRange bucket)
{
  const NornIndex *index = &stage->table->indexes.at[stage->index];
  uint32_t start = bucket.end;

  while (start > bucket.start && is_in_batch (stage, index->entries.at[start - index->entry_size]))
    start -= index->entry_size;
  return start;
}

static inline void
enter (const Run *self, NornStage *stage)
{
  NornRange range = { 0, 1 };

  if (stage->kind == NORN_STAGE_BUCKET)
    range =
        norn_index_find (&stage->table->indexes.at[stage->index], gather_key (self, stage->key));
  else if (stage->kind == NORN_STAGE_SCAN)
    range.end = stage->table->rows.words.count;
  else if (stage->kind == NORN_STAGE_BATCH)
    range.end = self->net->batch.count;
  if (stage->kind == NORN_STAGE_BUCKET && stage->is_of_batch)
    range.start = find_batch (stage, range);
  stage->at = range.start;
  stage->end = range.end;
  if (stage->sieve.lookup != NULL)
    fill_sieve (self, stage);
}

/* Takes a loop's next turn. False if that row does not fit. */
static inline bool
turn (const Run *self, NornStage *stage)
{
  const NornMove *moves = self->plan->moves.at;
  const uint32_t *words;
  uint32_t row;

  if (stage->kind == NORN_STAGE_BUCKET)
    {
      const NornIndex *index = &stage->table->indexes.at[stage->index];

      if (stage->sieve.is_used && !sift (stage, index))
        return false;
      words = index->entries.at + stage->at;
      stage->at += index->entry_size;
      row = words[0];
    }
  else
    {
      if (stage->at % NORN_LOOKAHEAD == 0 && stage == self->plan->driver)
        for (const NornStage *later = stage; later->kind != NORN_STAGE_HEAD; later++)
          if (later->is_foreseen)
            look_ahead (self, stage, later);
      row = stage->at++;
      if (stage->kind == NORN_STAGE_ONCE)
        return true;
      if (stage->kind == NORN_STAGE_BATCH)
        row = self->net->batch.at[row];
      else if (!norn_table_holds (stage->table, row))
        return false;
      words = norn_rows_at (&stage->table->rows, row);
    }
  take (self, stage, words);
  for (uint32_t i = stage->compares.start; i < stage->compares.end; i++)
    if (self->slots[moves[i].slot] != words[moves[i].offset])
      return false;
  stage->rank = words[stage->stamp];
  return !is_hidden (self, stage, row);
}

/* Most matches come from an innermost loop that only gives the head one value. This runs all of
 * such a loop. The rows of an arriving batch are those with the latest stamps. */
static inline void
pour (Run *self, NornStage *stage, uint32_t width)
{
  const NornIndex *index = &stage->table->indexes.at[stage->index];
  const uint32_t *entry = index->entries.at + stage->at, *end = index->entries.at + stage->end;
  uint32_t size = index->entry_size, column = stage->pours - 1, stamp = stage->stamp;
  uint32_t offset = self->plan->moves.at[stage->takes.start].offset, rank;
  uint32_t newest =
      hides_batch (self, stage) ? self->net->clock - self->net->batch.count : NORN_NONE;
  NornValue values[NORN_MAX_POURED_WIDTH];
  NornPending pending = self->pending;

  stage->rank = 0;
  rank = read_match (self, values);
  for (; entry < end; entry += size)
    {
      uint32_t own_rank = stamp != 0 ? entry[stamp] : 0;

      if (own_rank > newest)
        continue;
      for (uint32_t i = 0; i < width; i++)
        pending.next[NORN_PENDING_VALUES + i] = i == column ? entry[offset] : values[i];
      norn_pending_add (&pending, norn_max (rank, own_rank), width);
    }
  self->pending = pending;
}

static inline bool
can_pour (const Run *self, const NornStage *stage)
{
  return stage->pours > 0 && !self->may_fail && stage->end - stage->at <= MAX_POURED_WORDS
         && (!hides_batch (self, stage) || (stage->hides_batch > 0 && stage->stamp != 0));
}

static inline bool
look_up (const Run *self, NornStage *stage)
{
  uint32_t row = stage->sifted > 0 ? stage->sifted - 1
                                   : norn_table_find (stage->table, gather_key (self, stage->key));

  if (row == NORN_NONE || is_hidden (self, stage, row)
      || (stage->is_of_batch && !is_in_batch (stage, row)))
    return stage->is_negated;
  if (stage->stamp != 0)
    stage->rank = norn_rows_at (&stage->table->rows, row)[stage->stamp];
  return !stage->is_negated;
}

static bool
check (Run *self, NornStage *stage)
{
  const NornLiteral *literal = stage->literal;
  const uint32_t *operands = self->net->operands.at + literal->operands.start;
  NornValue value;

  self->evaluating = literal;
  switch (stage->kind)
    {
    case NORN_STAGE_PART:
      value = norn_evaluate_part (&self->frame, &literal->part, stage->binds);
      stage->fault = norn_is_fault (value) ? value : 0;
      return value != NORN_FALSE;
    case NORN_STAGE_SOLVE:
      return norn_evaluate_solution (&self->frame, &stage->solution);
    case NORN_STAGE_PRESENT:
      value = norn_small (self->slots[operands[0]] != NORN_ABSENT);
      break;
    default:
      value = norn_place_value (norn_place_of (self->net, literal->table, self->slots, operands));
    }
  if (stage->binds)
    self->slots[literal->slot] = value;
  return self->slots[literal->slot] == value && !self->net->values->lacks_memory;
}

/* What is aggregated is only the members' values, as it must be where they come from a table. */
static uint32_t
find_definition (const void *scope, uint32_t slot)
{
  const Run *self = scope;
  NornRange literals = self->plan->join->literals;

  if (self->evaluating->is_output && self->pending.table->kind == NORN_TABLE_TALLIES)
    return NORN_NONE;
  for (const NornLiteral *literal = self->net->literals.at + literals.start;
       literal < self->net->literals.at + literals.end; literal++)
    if (literal->kind == NORN_LITERAL_PART && literal->part.kind == NORN_PART_BIND
        && literal->part.slot == slot && !literal->is_aggregated)
      return literal->part.expression;
  return NORN_NONE;
}

static bool
begin_run (Run *self, NornNet *net, NornPlan *plan)
{
  *self = (Run){ net,
                 plan,
                 net->slots.at,
                 { net->values, net->syntax, net->slots.at + plan->join->frame, find_definition,
                   self } };
  if (!norn_pending_begin (&self->pending, net, plan->join->head, plan->sign))
    return false;
  self->may_fail = plan->fallible.count > 0 || self->pending.table->kind == NORN_TABLE_TALLIES;
  for (NornStage *stage = plan->stages.at; stage->kind != NORN_STAGE_HEAD; stage++)
    if (stage->literal != NULL)
      stage->table = &net->tables.at[stage->literal->table];
  return true;
}

void
norn_plan_start (NornNet *net, NornPlan *plan, int sign)
{
  plan->sign = sign;
  plan->made_rows = false;
  plan->fault = 0;
  for (uint32_t i = 0; i < plan->stages.count; i++)
    plan->stages.at[i].sieve.start = NORN_NONE;
  plan->current = plan->stages.at;
  plan->current->at = 0;
  plan->current->end = plan->current->kind == NORN_STAGE_BATCH ? net->batch.count : 1;
}

void
norn_plan_run (NornNet *net, NornPlan *plan, int64_t *budget)
{
  NornStage *loop = plan->current;
  int64_t left = *budget;
  uint32_t rows = net->tables.at[plan->join->head].rows.count;
  Run self;

  if (!begin_run (&self, net, plan))
    return;
  while (loop != NULL && left > 0)
    {
      NornStage *stage = loop + 1;

      if (loop->at == loop->end)
        {
          loop = loop->outer;
          continue;
        }
      left--;
      if (!turn (&self, loop))
        continue;
      for (;; stage++)
        if (stage->kind == NORN_STAGE_HEAD)
          {
            add_match (&self);
            break;
          }
        else if (stage->kind <= NORN_STAGE_BUCKET)
          {
            enter (&self, stage);
            if (!can_pour (&self, stage))
              loop = stage;
            else if (stage->at < stage->end)
              {
                uint32_t width = self.pending.table->rows.width;

                left -= (stage->end - stage->at) / 2;
                width == 2 ? pour (&self, stage, 2) : pour (&self, stage, width);
              }
            break;
          }
        else if (stage->kind == NORN_STAGE_LOOKUP)
          {
            if (!look_up (&self, stage))
              break;
          }
        else
          {
            bool passes = check (&self, stage);

            left -= 1 + (int64_t) net->values->work;
            net->values->work = 0;
            if (!passes)
              break;
          }
    }
  norn_pending_flush (&self.pending);
  plan->made_rows |= self.pending.table->rows.count > rows;
  plan->current = loop;
  *budget = left;
}
