/* Runs a plan. Its loops keep their places in their stages, so it can stop anywhere and go on. No
 * row starts or ceases to hold meanwhile, but the head's table may move as it grows. */
#include "runtime/rules/levels.h"
#include "runtime/rules/plan.h"
#include "runtime/rules/support.h"

/* The outermost loop looks this far ahead for the keys of tables that are too large to be cached.
 */
#define LOOKAHEAD 32
#define MIN_UNCACHED_ROWS 16384
/* A sieve is made only for buckets that are long, beside what is marked in it. */
#define MIN_SIEVED 8
#define MARKS_PER_SIEVED 8
#define MAX_MARKS (1 << NORN_SIEVE_BITS >> 1)

/* A pending match is these words, and then the head's values. */
enum
{
  HASH,
  RANK,
  AMOUNT, /* what it adds to a tally */
  VALUES,
};

typedef struct
{
  NornNet *net;
  NornPlan *plan;
  NornValue *slots;
  NornFrame frame;
  NornTable *head;
  uint32_t *pending, *next_pending, *last_pending;
} Run;

static void
flush (Run *self)
{
  NornTable *head = self->head;
  uint32_t size = VALUES + head->rows.width, before = head->rows.count;
  const uint32_t *end = self->next_pending;
  int sign = self->plan->sign;

  self->next_pending = self->pending;
  if (end == self->pending
      || !norn_net_need (self->net, norn_rows_reserve (self->net->values->allocator, &head->rows,
                                                       (uint32_t) (end - self->pending) / size)))
    return;
  for (const uint32_t *match = self->pending; match < end && head->rows.count > MIN_UNCACHED_ROWS;
       match += size)
    norn_rows_expect_row (&head->rows, match[HASH]);
  for (const uint32_t *match = self->pending; match < end; match += size)
    {
      uint32_t row = norn_rows_put (&head->rows, match + VALUES, match[HASH]);

      if (head->kind == NORN_TABLE_TALLIES)
        {
          norn_add_tally (norn_table_state (head, row), (int64_t) (int32_t) match[AMOUNT] * sign);
          norn_net_enqueue (self->net, head, row, NORN_ROW_ARRIVING);
        }
      norn_row_support (self->net, head, row, sign, match[RANK]);
    }
  self->plan->made_rows |= head->rows.count > before;
}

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
      for (uint32_t i = 0; i < self->head->rows.width; i++)
        if (norn_is_fault (values[i]))
          return true;
      return false;
    }
  if (fault == 0 && self->head->kind == NORN_TABLE_TALLIES)
    {
      NornValue *member = &values[self->head->rows.width - 1];
      NornShare share =
          norn_aggregate_split (self->net->values, self->head->op, self->head->node, *member);

      *member = share.key;
      values[AMOUNT - VALUES] = (uint32_t) share.amount;
      fault = norn_is_fault (share.key) ? share.key : 0;
    }
  if (fault != 0)
    norn_net_support (self->net, NORN_FAULTS_TABLE, &fault, plan->sign);
  return fault != 0;
}

static inline void
add_match (Run *self)
{
  const NornPlan *plan = self->plan;
  const uint32_t *operands = self->net->operands.at + plan->join->operands.start;
  uint32_t *match = self->next_pending, width = self->head->rows.width, rank = 0;

  for (uint32_t i = 0; i < width; i++)
    match[VALUES + i] = self->slots[operands[i]];
  if ((plan->fallible.count > 0 || self->head->kind == NORN_TABLE_TALLIES)
      && reports_fault (self, match + VALUES))
    return;
  for (uint32_t i = 0; i < plan->ranked.count; i++)
    rank = norn_max (rank, plan->stages.at[plan->ranked.at[i]].rank);
  match[RANK] = rank;
  match[HASH] = norn_hash_words (match + VALUES, width);
  if (self->head->rows.count > MIN_UNCACHED_ROWS)
    norn_rows_expect (&self->head->rows, match[HASH]);
  self->next_pending += VALUES + width;
  if (match == self->last_pending)
    flush (self);
}

static inline const NornValue *
gather_key (const Run *self, NornRange range)
{
  const uint32_t *slots = self->plan->keys.at + range.start;
  uint32_t *key = self->plan->key.at;

  for (uint32_t i = 0, count = norn_range_length (range); i < count; i++)
    key[i] = self->slots[slots[i]];
  return key;
}

static inline bool
is_hidden (const Run *self, const NornStage *stage, uint32_t row)
{
  return stage->hides_batch != 0 && stage->hides_batch == self->net->batch_sign
         && (*norn_table_state (stage->table, row) & NORN_ROW_IN_BATCH) != 0;
}

static inline uint32_t
sieve_hole (NornValue value)
{
  return (uint32_t) (value * UINT64_C (0x9e3779b97f4a7c15) >> (64 - NORN_SIEVE_BITS));
}

/* An old mark that is left over only lets a row through to the lookup. */
static void
fill_sieve (const Run *self, NornStage *stage)
{
  const NornIndex *index = &stage->sieve.lookup->table->indexes.at[stage->sieve.index];
  uint32_t rows = (stage->end - stage->at) / stage->table->indexes.at[stage->index].entry_size;
  uint32_t size = index->entry_size;
  uint8_t *marks = stage->sieve.marks, mark;
  NornRange found;

  stage->sieve.is_used = false;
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
  for (const uint32_t *entry = index->entries.at + found.start,
                      *end = index->entries.at + found.end;
       entry < end; entry += size)
    marks[sieve_hole (entry[1])] = mark;
}

/* Moves on to the next entry that the sieve lets through. False if there is none. */
static inline bool
sift (NornStage *stage, const NornIndex *index)
{
  const uint32_t *values = index->entries.at + stage->sieve.own_offset;
  const uint8_t *marks = stage->sieve.marks, mark = stage->sieve.mark;
  uint32_t at = stage->at, end = stage->end, size = index->entry_size;

  while (at < end && marks[sieve_hole (values[at])] != mark)
    at += size;
  stage->at = at;
  return at < end;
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
  uint32_t found[LOOKAHEAD], count = norn_min (LOOKAHEAD, driver->end - driver->at);

  if (rows->count < MIN_UNCACHED_ROWS)
    return;
  for (uint32_t i = 0; i < count; i++)
    {
      take (self, driver, driver_row (self, driver, driver->at + i));
      found[i] = norn_rows_hash (rows, gather_key (self, stage->key));
      norn_rows_expect (rows, found[i]);
    }
  for (uint32_t i = 0; i < count; i++)
    found[i] = norn_rows_expect_row (rows, found[i]);
  for (uint32_t i = 0; i < count && index != NULL; i++)
    if (found[i] != NORN_NONE)
      NORN_PREFETCH (index->entries.at + norn_rows_extra (rows, found[i])[NORN_BUCKET_START]);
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
      if (stage->at % LOOKAHEAD == 0 && stage == self->plan->driver)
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

static inline bool
look_up (const Run *self, NornStage *stage)
{
  uint32_t row = norn_table_find (stage->table, gather_key (self, stage->key));

  if (row == NORN_NONE || is_hidden (self, stage, row))
    return stage->is_negated;
  stage->rank = norn_rows_at (&stage->table->rows, row)[stage->stamp];
  return !stage->is_negated;
}

static bool
check (const Run *self, NornStage *stage)
{
  const NornLiteral *literal = stage->literal;
  const uint32_t *operands = self->net->operands.at + literal->operands.start;
  NornValue value;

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

static bool
begin_run (Run *self, NornNet *net, NornPlan *plan)
{
  NornTable *head = &net->tables.at[plan->join->head];
  size_t size = VALUES + head->rows.width;

  if (!norn_net_need (
          net, norn_array_reserve (net->values->allocator, &net->pending, NORN_PENDING * size)))
    return false;
  *self = (Run){ net,
                 plan,
                 net->slots.at,
                 { net->values, net->syntax, net->slots.at + plan->join->frame },
                 head,
                 net->pending.at,
                 net->pending.at,
                 net->pending.at + (NORN_PENDING - 1) * size };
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
            loop = stage;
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
  flush (&self);
  plan->current = loop;
  *budget = left;
}
