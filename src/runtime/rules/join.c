/* Runs a plan. Its loops keep their places in their stages, so it can stop anywhere and go on. No
 * row starts or ceases to hold meanwhile, but the head's table may move as it grows. */
#include "runtime/rules/basin.h"
#include "runtime/rules/groups.h"
#include "runtime/rules/levels.h"

/* A sieve is made only for buckets that are long, beside what is marked in it. */
#define MIN_SIEVED 8
#define MARKS_PER_SIEVED 8
#define MAX_MARKS (NORN_HOLES / 2)
/* Of a bucket that is to be sieved. */
#define MAX_FETCHED_WORDS 512
#define WORDS_FETCHED_AT_ONCE 16

/* A longer loop must be able to stop on the way. */
#define MAX_POURED_WORDS 65536

typedef struct
{
  NornNet *net;
  NornJoinPlan *plan;
  NornValue *slots;
  NornFrame frame;
  NornPending pending;
  NornBasin *basin;       /* or NULL */
  const uint32_t *head;   /* its slots */
  const NornStage *ranks; /* the one stage that has a rank, unless there are several */
  NornDefining defining;
  bool may_fail; /* a match may turn out to be a fault */
} Run;

/* Writes a match's members after its group. Returns the fault of the first that its aggregate
 * cannot take, or 0. */
static NornValue
gather_members (const Run *self, NornValue *values)
{
  const NornTable *groups = self->pending.table, *tallies = groups + NORN_GROUPS_TALLIES;

  for (uint32_t i = groups->rows.width; i < groups->rows.width + groups->aggregates; i++, tallies++)
    if (!norn_is_small (values[i] = self->slots[self->head[i]]))
      {
        NornShare share =
            norn_aggregate_split (self->net->values, tallies->op, tallies->node, values[i]);

        if (norn_is_fault (share.key))
          return share.key;
      }
  return 0;
}

/* The first fault among a match's parts takes the place of its head. */
static bool
reports_fault (Run *self, NornValue *values)
{
  const NornJoinPlan *plan = self->plan;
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
  if (fault == 0 && self->pending.table->aggregates > 0)
    fault = gather_members (self, values);
  if (fault != 0)
    norn_net_support (self->net, NORN_FAULTS_TABLE, &fault, plan->sign);
  if (plan->fault == 0)
    self->plan->fault = fault;
  return fault != 0;
}

static NORN_INLINE uint32_t
find_rank (const Run *self)
{
  const NornJoinPlan *plan = self->plan;
  uint32_t rank = 0;

  if (self->ranks != NULL)
    return self->ranks->rank;
  for (uint32_t i = 0; i < plan->ranked.count; i++)
    rank = norn_max (rank, plan->stages.at[plan->ranked.at[i]].rank);
  return rank;
}

static NORN_INLINE void
add_match (Run *self, uint32_t width)
{
  NornValue *values = self->pending.next + NORN_PENDING_VALUES;

  norn_words_gather (values, self->slots, self->head, width);
  if (!self->may_fail || !reports_fault (self, values))
    norn_pending_add (&self->pending, find_rank (self), 1, width, self->pending.table->aggregates);
}

/* `width` is that of the stage's rows, like the others below. */
static NORN_INLINE uint32_t
find_row (const Run *self, const NornStage *stage, uint32_t width)
{
  NornRows rows = norn_rows_borrow (stage->rows, width);
  NornValue few[3], *key = width <= 3 ? few : self->plan->key.at;

  norn_words_gather (key, self->slots, stage->key_slots, width);
  return norn_rows_find (&rows, key);
}

static NORN_INLINE const uint32_t *
find_bucket (const Run *self, const NornStage *stage, uint32_t width)
{
  NornValue few[3], *key = width <= 3 ? few : self->plan->key.at;

  norn_words_gather (key, self->slots, stage->key_slots, width);
  return norn_index_bucket (stage->buckets, key, width);
}

static inline bool
is_in_batch (const NornStage *stage, uint32_t row)
{
  return (*norn_table_state (stage->table, row) & NORN_ROW_IN_BATCH) != 0;
}

/* An old mark that is left over only lets a row through to the lookup. */
static void
fill_sieve (const Run *self, NornStage *stage)
{
  const NornIndex *index = &stage->sieve.lookup->table->indexes.at[stage->sieve.index];
  uint32_t rows = (stage->end - stage->at) / stage->entry_size;
  uint32_t size = index->entry_size;
  NornSieve *holes = stage->sieve.holes;
  uint8_t mark;
  const uint32_t *values;
  NornValue *key = self->plan->key.at;
  NornRange found;

  stage->sieve.is_used = false;
  stage->sieve.lookup->sifted = 0;
  if (rows < MIN_SIEVED)
    return;
  for (uint32_t at = stage->at; at < norn_min (stage->end, stage->at + MAX_FETCHED_WORDS);
       at += WORDS_FETCHED_AT_ONCE)
    NORN_PREFETCH (stage->entries + at);
  norn_words_gather (key, self->slots, self->plan->keys.at + stage->sieve.key.start,
                     norn_range_length (stage->sieve.key));
  found = norn_index_find (index, key);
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
      uint32_t hole = norn_hole (values[at]);

      holes->marks[hole] = mark;
      holes->entries[hole] = (uint16_t) at;
    }
  stage->sieve.length = norn_range_length (found);
}

/* The offset of the first entry from `at` whose value is marked, or `end`. */
static inline size_t
find_marked (const NornStage *stage, const uint32_t *values)
{
  const uint8_t *marks = stage->sieve.holes->marks, mark = stage->sieve.mark;
  size_t at = stage->at, end = stage->end, size = stage->entry_size;

  for (; at + 3 * size < end; at += 4 * size)
    for (size_t i = 0; i < 4; i++)
      if (marks[norn_hole (values[at + i * size])] == mark)
        return at + i * size;
  while (at < end && marks[norn_hole (values[at])] != mark)
    at += size;
  return at;
}

/* Moves on to the next entry that the sieve lets through. False if there is none. Most often the
 * entry that marked its hole is the very one to be looked up. */
static inline bool
sift (NornStage *stage)
{
  const uint32_t *values = stage->entries + stage->sieve.own_offset, *entry;
  uint32_t at = stage->at = (uint32_t) find_marked (stage, values), marker;
  NornStage *lookup = stage->sieve.lookup;

  if (at == stage->end)
    return false;
  marker = stage->sieve.holes->entries[norn_hole (values[at])];
  entry = lookup->table->indexes.at[stage->sieve.index].entries.at + stage->sieve.start;
  lookup->sifted =
      marker < stage->sieve.length && entry[marker + 1] == values[at] ? entry[marker] + 1 : 0;
  return true;
}

static NORN_INLINE const uint32_t *
driver_row (const NornStage *driver, uint32_t at)
{
  return norn_rows_at (driver->rows, driver->order != NULL ? driver->order[at] : at);
}

static NORN_INLINE void
take (NornValue *slots, const NornStage *stage, const uint32_t *words)
{
  const NornTransfer *move = stage->first_take, *end = stage->first_compare;

  /* Most loops take one or two. */
  for (int i = 0; i < 2 && move < end; i++, move++)
    slots[move->slot] = words[move->offset];
  for (; move < end; move++)
    slots[move->slot] = words[move->offset];
}

/* Fetches what the next rows of the outermost loop will look up, so that the waits overlap. */
static NORN_INLINE void
look_ahead (const Run *self, const NornStage *driver, const NornStage *stage, uint32_t width)
{
  uint32_t found[NORN_LOOKAHEAD], count = norn_min (NORN_LOOKAHEAD, driver->end - driver->at);
  NornValue few[3], *key = width <= 3 ? few : self->plan->key.at;

  for (uint32_t i = 0; i < count; i++)
    {
      take (self->slots, driver, driver_row (driver, driver->at + i));
      norn_words_gather (key, self->slots, stage->key_slots, width);
      if (stage->buckets != NULL)
        found[i] = norn_index_expect_key (stage->buckets, key, width);
      else
        norn_rows_expect (stage->rows, found[i] = norn_hash_words (key, width));
    }
  if (stage->buckets != NULL)
    norn_index_expect_buckets (stage->buckets, found, count);
  for (uint32_t i = 0; i < count && stage->buckets == NULL; i++)
    norn_rows_expect_row (stage->rows, found[i]);
}

static void
look_ahead_for_all (const Run *self, const NornStage *driver)
{
  if (self->plan->sorted.count > 0)
    for (uint32_t at = driver->at; at < norn_min (driver->at + NORN_LOOKAHEAD, driver->end); at++)
      NORN_PREFETCH (driver_row (driver, at));
  for (const NornStage *later = driver; later->kind != NORN_STAGE_HEAD; later++)
    if (later->is_foreseen
        && (later->buckets != NULL ? later->buckets->keys : later->rows->count)
               > NORN_UNCACHED_ROWS)
      NORN_WITH_WIDTH (later->rows->width, look_ahead, self, driver, later);
}

/* False if the loop has no turn to take. */
static NORN_INLINE bool
enter_bucket (const Run *self, NornStage *stage)
{
  const uint32_t *bucket = NORN_WITH_WIDTH (stage->rows->width, find_bucket, self, stage);
  uint32_t start, end;

  if (bucket == NULL || bucket[NORN_BUCKET_COUNT] == 0)
    return false;
  start = bucket[NORN_BUCKET_START];
  stage->end = end = start + bucket[NORN_BUCKET_COUNT] * stage->entry_size;
  if (stage->is_of_batch)
    {
      while (end > start && is_in_batch (stage, stage->entries[end - stage->entry_size]))
        end -= stage->entry_size;
      start = end;
    }
  stage->at = start;
  if (stage->sieve.lookup != NULL)
    fill_sieve (self, stage);
  return true;
}

/* Takes a loop's next turn. False if that row does not fit. */
static NORN_INLINE bool
turn (const Run *self, NornStage *stage)
{
  NornValue *slots = self->slots;
  const uint32_t *words;
  uint32_t row;

  if (stage->kind == NORN_STAGE_BUCKET)
    {
      if (stage->sieve.is_used && !sift (stage))
        return false;
      words = stage->entries + stage->at;
      stage->at += stage->entry_size;
      row = words[0];
    }
  else
    {
      if (!NORN_SIZE_FIRST && stage->at % NORN_LOOKAHEAD == 0 && stage == self->plan->driver)
        look_ahead_for_all (self, stage);
      row = stage->at++;
      if (stage->kind == NORN_STAGE_ONCE)
        return true;
      if (stage->order != NULL)
        row = stage->order[row];
      words = norn_rows_at (stage->rows, row);
      if ((words[stage->rows->width] & NORN_ROW_HOLDS) == 0)
        return false;
    }
  take (slots, stage, words);
  for (const NornTransfer *move = stage->first_compare; move < stage->last_move; move++)
    if (slots[move->slot] != words[move->offset])
      return false;
  stage->rank = words[stage->stamp];
  return !stage->hides || !is_in_batch (stage, row);
}

/* Most matches come from an innermost loop that only gives the head one value. This runs all of
 * such a loop. The rows of an arriving batch are those with the latest stamps. */
static NORN_INLINE void
pour (Run *self, NornStage *stage, uint32_t width)
{
  const uint32_t *entry = stage->entries + stage->at, *end = stage->entries + stage->end;
  uint32_t size = stage->entry_size, column = stage->pours - 1, stamp = stage->stamp;
  uint32_t offset = stage->first_take->offset, rank;
  uint32_t newest = stage->hides ? self->net->clock - self->net->batch.count : NORN_NONE;
  NornValue values[NORN_MAX_POURED_WIDTH];
  NornBasin *basin = self->basin;

  stage->rank = 0;
  rank = find_rank (self);
  norn_words_gather (values, self->slots, self->head, width);
  if (basin != NULL)
    norn_basin_aim (basin, &self->pending, values, column);
  for (; entry < end; entry += size)
    {
      uint32_t own_rank = stamp != 0 ? entry[stamp] : 0;

      if (own_rank > newest
          || (basin != NULL && norn_basin_add (basin, entry[offset], norn_max (rank, own_rank))))
        continue;
      norn_pending_write (&self->pending, values, column, entry[offset], width);
      norn_pending_add (&self->pending, norn_max (rank, own_rank), 1, width, 0);
    }
}

static NORN_INLINE bool
look_up (const Run *self, NornStage *stage)
{
  uint32_t row = stage->sifted - 1;

  if (row == NORN_NONE
      && !norn_table_holds (stage->table,
                            row = NORN_WITH_WIDTH (stage->rows->width, find_row, self, stage)))
    return stage->is_negated;
  if (stage->hides ? is_in_batch (stage, row) : stage->is_of_batch && !is_in_batch (stage, row))
    return stage->is_negated;
  if (stage->stamp != 0)
    stage->rank = norn_rows_at (stage->rows, row)[stage->stamp];
  return !stage->is_negated;
}

static bool
check (Run *self, NornStage *stage)
{
  const NornLiteral *literal = stage->literal;
  const uint32_t *operands = self->net->operands.at + literal->operands.start;
  NornValue value;

  self->defining.literal = literal;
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
uint32_t
norn_join_find_definition (const void *defining, uint32_t slot)
{
  const NornDefining *self = defining;
  NornRange literals = self->join->literals;

  if (self->literal->is_output && self->net->tables.at[self->join->head].kind == NORN_TABLE_GROUPS)
    return NORN_NONE;
  for (const NornLiteral *literal = self->net->literals.at + literals.start;
       literal < self->net->literals.at + literals.end; literal++)
    if (literal->kind == NORN_LITERAL_PART && literal->part.kind == NORN_PART_BIND
        && literal->part.slot == slot && !literal->is_aggregated)
      return literal->part.expression;
  return NORN_NONE;
}

/* Indexes move only between runs. */
static void
begin_stage (const Run *self, NornStage *stage)
{
  const NornJoinPlan *plan = self->plan;
  NornTable *table = &self->net->tables.at[stage->literal->table];
  const NornIndex *index;

  if (stage->kind == NORN_STAGE_LOOKUP)
    {
      table->pile.is_allowed = false;
      norn_net_need (self->net, norn_rows_reserve (self->net->values->allocator, &table->rows, 0));
    }
  stage->table = table;
  index = stage->kind == NORN_STAGE_BUCKET ? &stage->table->indexes.at[stage->index] : NULL;
  stage->buckets = index;
  stage->order = stage->kind == NORN_STAGE_BATCH                   ? self->net->batch.at
                 : stage == plan->driver && plan->sorted.count > 0 ? plan->sorted.at
                                                                   : NULL;
  stage->rows = index != NULL ? &index->buckets : &stage->table->rows;
  stage->entries = index != NULL ? index->entries.at : NULL;
  stage->entry_size = index != NULL ? index->entry_size : 1;
  stage->key_slots = stage->key.end > 0 ? plan->keys.at + stage->key.start : NULL;
  if (stage->compares.end > 0)
    {
      stage->first_take = plan->moves.at + stage->takes.start;
      stage->first_compare = plan->moves.at + stage->compares.start;
      stage->last_move = plan->moves.at + stage->compares.end;
    }
  stage->hides = stage->hides_batch != 0 && stage->hides_batch == self->net->batch_sign;
  stage->can_pour = stage->pours > 0 && !self->may_fail
                    && (!stage->hides || (stage->hides_batch > 0 && stage->stamp != 0));
}

static bool
begin_run (Run *self, NornNet *net, NornJoinPlan *plan)
{
  *self = (Run){ net,
                 plan,
                 net->slots.at,
                 { net->values, net->syntax, net->slots.at + plan->join->frame,
                   norn_join_find_definition, &self->defining },
                 .defining = { net, plan->join } };
  self->basin = plan->has_basin && plan->sign > 0 ? net->basin : NULL;
  /* A head without fields reads none, and there may be no operands at all. */
  self->head =
      plan->join->operands.end > 0 ? net->operands.at + plan->join->operands.start : self->slots;
  self->ranks = plan->ranked.count == 1 ? &plan->stages.at[plan->ranked.at[0]] : NULL;
  self->may_fail =
      plan->fallible.count > 0 || net->tables.at[plan->join->head].kind == NORN_TABLE_GROUPS;
  for (NornStage *stage = plan->stages.at; stage->kind != NORN_STAGE_HEAD; stage++)
    if (stage->literal != NULL)
      begin_stage (self, stage);
  return norn_pending_begin (&self->pending, net, plan->join->head, plan->sign, true)
         && !net->values->lacks_memory;
}

void
norn_join_plan_start (NornNet *net, NornJoinPlan *plan)
{
  plan->made_rows = false;
  plan->fault = 0;
  for (uint32_t i = 0; i < plan->stages.count; i++)
    plan->stages.at[i].sieve.start = NORN_NONE;
  norn_join_plan_sort_rows (net, plan);
  plan->current = plan->stages.at;
  plan->current->at = 0;
  plan->current->end = plan->current->kind == NORN_STAGE_BATCH ? net->batch.count : 1;
}

/* Goes on from a turn of a loop, as far as the next loop or a check that fails. Returns the loop to
 * go on with. `width` is the head's. */
static NORN_INLINE NornStage *
descend (Run *self, NornStage *loop, int64_t *left, uint32_t width)
{
  for (NornStage *stage = loop + 1;; stage++)
    if (stage->kind == NORN_STAGE_BUCKET)
      {
        if (!enter_bucket (self, stage))
          return loop;
        if (!stage->can_pour || stage->end - stage->at > MAX_POURED_WORDS)
          return stage;
        *left -= (stage->end - stage->at) / 2;
        pour (self, stage, width);
        return loop;
      }
    else if (stage->kind == NORN_STAGE_HEAD)
      {
        add_match (self, width);
        return loop;
      }
    else if (stage->kind == NORN_STAGE_LOOKUP)
      {
        if (!look_up (self, stage))
          return loop;
      }
    else if (stage->kind < NORN_STAGE_BUCKET)
      {
        stage->at = 0;
        stage->end = stage->order == NULL             ? stage->rows->words.count
                     : stage->kind == NORN_STAGE_SCAN ? self->plan->sorted.count
                                                      : self->net->batch.count;
        return stage;
      }
    else
      {
        bool passes = check (self, stage);

        *left -= 1 + (int64_t) self->net->values->work;
        self->net->values->work = 0;
        if (!passes)
          return loop;
      }
}

static NORN_INLINE void
run_loops (Run *self, int64_t *budget, uint32_t width)
{
  NornStage *loop = self->plan->current;
  int64_t left = *budget;

  while (loop != NULL && left > 0)
    if (loop->at == loop->end)
      loop = loop->outer;
    else
      {
        left--;
        if (turn (self, loop))
          loop = descend (self, loop, &left, width);
      }
  self->plan->current = loop;
  *budget = left;
}

void
norn_join_plan_run (NornNet *net, NornJoinPlan *plan, int64_t *budget)
{
  const NornRows *head = &net->tables.at[plan->join->head].rows;
  uint32_t rows = head->count;
  Run self;

  if (!begin_run (&self, net, plan))
    return;
  NORN_WITH_WIDTH (head->width, run_loops, &self, budget);
  if (self.basin != NULL)
    norn_basin_drain (self.basin, &self.pending);
  norn_pending_flush (&self.pending);
  plan->made_rows |= head->count > rows;
}
