#include "runtime/rules/support.h"

#include "runtime/rules/groups.h"

#define MAX_PENDING 64
#define MAX_PILED 256

/* Counts a support past the most that a row can. False if there is none such to take. */
static bool
count_surplus (NornNet *net, const NornTable *table, uint32_t row, int sign)
{
  uint32_t key[] = { (uint32_t) (table - net->tables.at), row };
  uint32_t entry = norn_rows_add (net->values->allocator, &net->surplus, key);

  if (!norn_net_need (net, entry != NORN_NONE)
      || (sign < 0 && norn_read_tally (norn_rows_extra (&net->surplus, entry)) == 0))
    return false;
  norn_add_tally (norn_rows_extra (&net->surplus, entry), sign);
  return true;
}

static uint32_t
count_singly (NornNet *net, const NornTable *table, uint32_t row, uint32_t state, int sign,
              uint32_t count)
{
  while (count-- > 0)
    if (state / NORN_ROW_SUPPORT != NORN_MOST_SUPPORTS || !count_surplus (net, table, row, sign))
      state += (uint32_t) sign * NORN_ROW_SUPPORT;
  return state;
}

/* The state that a row has with `count` supports more or less. */
static NORN_INLINE uint32_t
count_supports (NornNet *net, const NornTable *table, uint32_t row, uint32_t state, int sign,
                uint32_t count)
{
  return state / NORN_ROW_SUPPORT + count <= NORN_MOST_SUPPORTS
             ? state + (uint32_t) sign * count * NORN_ROW_SUPPORT
             : count_singly (net, table, row, state, sign, count);
}

void
norn_net_take_supports (NornNet *net, NornTable *table, uint32_t row)
{
  uint32_t *state = norn_table_state (table, row);

  while (*state / NORN_ROW_SUPPORT == NORN_MOST_SUPPORTS)
    *state = count_singly (net, table, row, *state, -1, 1);
  *state %= NORN_ROW_SUPPORT;
}

/* For a table that is not watched. */
static NORN_INLINE void
hold_at_once (NornNet *net, NornTable *table, uint32_t *words, uint32_t width)
{
  norn_table_mark_holding (net->values, table, words, width);
  net->facts += table->relation != NORN_NONE;
  net->rows++;
}

static NORN_INLINE void
support_row (NornNet *net, NornTable *table, uint32_t row, uint32_t *words, int sign, uint32_t rank,
             uint32_t count, uint32_t width)
{
  uint32_t state = count_supports (net, table, row, words[width], sign, count),
           stamp = table->stamp;
  bool holds = (state & NORN_ROW_HOLDS) != 0;

  if (holds && stamp != 0 && rank < words[stamp]
      && (state & NORN_ROW_FOOTINGS) != (sign > 0 ? NORN_ROW_FOOTINGS : 0))
    state += (uint32_t) sign * NORN_ROW_FOOTING;
  words[width] = state;
  if (sign < 0 && holds && norn_row_must_leave (table, state))
    norn_net_enqueue_at (net, table, row, words + width, NORN_ROW_LEAVING);
  else if (sign > 0 && !holds && table->is_watched)
    norn_net_enqueue_at (net, table, row, words + width, NORN_ROW_ARRIVING);
  else if (sign > 0 && !holds)
    hold_at_once (net, table, words, width);
}

static uint32_t
add_row (NornNet *net, NornTable *table, const NornValue *values)
{
  uint32_t row = norn_rows_add (net->values->allocator, &table->rows, values);

  norn_net_need (net, row != NORN_NONE);
  return row;
}

void
norn_net_support (NornNet *net, uint32_t table, const NornValue *values, int sign)
{
  uint32_t row = add_row (net, &net->tables.at[table], values);

  if (sign < 0)
    norn_net_expect_loss (net, &net->tables.at[table]);
  if (row != NORN_NONE)
    support_row (net, &net->tables.at[table], row, norn_rows_at (&net->tables.at[table].rows, row),
                 sign, 0, 1, net->tables.at[table].rows.width);
}

/* Points it at empty room. */
static void
rewind_pending (NornPending *pending)
{
  NornValues *values = pending->net->values;
  NornTable *table = pending->table;
  NornRows *rows = &table->rows;
  bool may_be_dense = pending->is_alone && pending->sign > 0;

  if (may_be_dense && !norn_slots_are_roomy (rows->slots.count, (size_t) rows->count + MAX_PENDING))
    norn_table_try_grid (values, table, MAX_PENDING);
  if (may_be_dense && norn_table_is_pile (table) && table->pile.has_been_dense
      && norn_net_need (pending->net, norn_rows_reserve_words (values->allocator, rows, MAX_PILED)))
    {
      pending->marks = table->pile.marks.at;
      pending->next = norn_rows_at (rows, rows->count) - NORN_PENDING_VALUES;
      pending->last = pending->next + (size_t) (MAX_PILED - 1) * rows->stride;
      return;
    }
  pending->marks = NULL;
  pending->hashes = rows->slots.count > 0;
  pending->next = pending->net->pending.at;
  pending->last =
      pending->next
      + (size_t) (MAX_PENDING - 1) * (NORN_PENDING_VALUES + rows->width + table->aggregates);
}

bool
norn_pending_begin (NornPending *pending, NornNet *net, uint32_t table, int sign, bool is_alone)
{
  size_t size =
      NORN_PENDING_VALUES + net->tables.at[table].rows.width + net->tables.at[table].aggregates;

  if (!norn_net_need (
          net, norn_array_reserve (net->values->allocator, &net->pending, MAX_PENDING * size)))
    return false;
  *pending = (NornPending){ net, &net->tables.at[table], sign, is_alone };
  rewind_pending (pending);
  return true;
}

static NORN_INLINE void
count_pending (const NornPending *pending, const uint32_t *first, int sign, uint32_t aggregates,
               uint32_t width)
{
  NornNet *net = pending->net;
  NornTable *table = pending->table;
  NornRows rows = norn_rows_borrow (&table->rows, width);
  const size_t size = NORN_PENDING_VALUES + width + aggregates;
  size_t count = (size_t) (pending->next - first) / size;
  uint32_t probes[MAX_PENDING];

  for (size_t i = 0; i < count; i++)
    norn_rows_expect_at (&rows,
                         probes[i] = norn_rows_skip (&rows, first[i * size + NORN_PENDING_HASH]));
  for (size_t i = 0; i < count; i++)
    {
      const uint32_t *support = first + i * size;
      uint32_t row = norn_rows_put_from (&rows, support + NORN_PENDING_VALUES,
                                         support[NORN_PENDING_HASH], probes[i]);
      uint32_t *words = norn_rows_at (&rows, row);

      if (aggregates > 0)
        {
          words[width] = count_supports (net, table, row, words[width], sign, 1);
          norn_group_count (net, table, words, support + NORN_PENDING_VALUES + width, sign);
          norn_net_enqueue_at (net, table, row, words + width, NORN_ROW_ARRIVING);
        }
      else
        support_row (net, table, row, words, sign, support[NORN_PENDING_RANK],
                     support[NORN_PENDING_COUNT], width);
    }
  table->rows = rows;
}

/* Makes rows of the values that a dense pile has kept. */
static void
adopt_piled (const NornPending *pending)
{
  NornNet *net = pending->net;
  NornTable *table = pending->table;
  NornIndices *queue = &table->arriving.rows;
  uint32_t row = table->rows.count, width = table->rows.width, stride = table->rows.stride;
  uint32_t *words = norn_rows_at (&table->rows, row), *end = pending->next + NORN_PENDING_VALUES;
  uint32_t origin = table->origin != 0 ? table->origin : width, *queued;

  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, queue, MAX_PILED)))
    return;
  for (queued = queue->at + queue->count; words < end; words += stride, row++)
    {
      words[origin] = 0;
      words[width] = NORN_ROW_SUPPORT;
      if (!table->is_watched)
        hold_at_once (net, table, words, width);
      else
        {
          words[width] |= NORN_ROW_ARRIVING;
          *queued++ = row;
        }
    }
  table->rows.count = table->rows.words.count = row;
  queue->count = (uint32_t) (queued - queue->at);
  norn_net_schedule_queue (net, table, &table->arriving);
}

/* Returns the first support that the pile cannot take, or the end. */
static NORN_INLINE const uint32_t *
pile_plainly (const NornPending *pending, uint32_t width)
{
  NornTable *table = pending->table;
  NornRows rows = norn_rows_borrow (&table->rows, width);
  const uint32_t *support = pending->net->pending.at;

  for (; support < pending->next; support += NORN_PENDING_VALUES + width)
    {
      uint32_t row = table->pile.is_distinct
                         ? norn_rows_append (&rows, support + NORN_PENDING_VALUES)
                         : norn_pile_put_in_order (&rows, support + NORN_PENDING_VALUES);

      if (row == NORN_NONE)
        break;
      support_row (pending->net, table, row, norn_rows_at (&rows, row), 1,
                   support[NORN_PENDING_RANK], support[NORN_PENDING_COUNT], width);
    }
  table->rows.count = table->rows.words.count = rows.count;
  return support;
}

static void
count_all (const NornPending *pending)
{
  NornNet *net = pending->net;
  NornTable *table = pending->table;
  NornRows *rows = &table->rows;
  const uint32_t *first = net->pending.at;
  uint32_t size = NORN_PENDING_VALUES + rows->width + table->aggregates;
  uint32_t count = (uint32_t) (pending->next - first) / size;

  if (pending->sign < 0 && count > 0)
    norn_net_expect_loss (net, table);
  if (norn_table_is_pile (table) && !table->pile.has_been_dense
      && norn_net_need (net, norn_rows_reserve_words (net->values->allocator, rows, count)))
    first = NORN_WITH_WIDTH (rows->width, pile_plainly, pending);
  if (first < pending->next && norn_net_need (net, norn_table_hash (net->values, table, count)))
    {
      for (uint32_t *support = net->pending.at; !pending->hashes && support < pending->next;
           support += size)
        support[NORN_PENDING_HASH] = norn_rows_hash (rows, support + NORN_PENDING_VALUES);
      if (pending->sign < 0)
        count_pending (pending, first, -1, table->aggregates, rows->width);
      else if (table->aggregates > 0)
        NORN_WITH_WIDTH (rows->width, count_pending, pending, first, 1, table->aggregates);
      else
        NORN_WITH_WIDTH (rows->width, count_pending, pending, first, 1, 0);
    }
}

void
norn_pending_flush (NornPending *pending)
{
  if (NORN_FOR_TOOLS && pending->marks != NULL)
    adopt_piled (pending);
  else
    count_all (pending);
  rewind_pending (pending);
}

void
norn_pending_spill (NornPending *pending)
{
  NornNet *net = pending->net;

  memcpy (net->pending.at + NORN_PENDING_VALUES, pending->next + NORN_PENDING_VALUES,
          pending->table->rows.width * sizeof (NornValue));
  adopt_piled (pending);
  pending->is_alone =
      norn_net_need (net, norn_table_hash (net->values, pending->table, 2 * MAX_PENDING));
  rewind_pending (pending);
}

/* `origin` is where the sources state it, plus one; or 0. */
static NORN_INLINE bool
set_stated (NornNet *net, NornTable *table, uint32_t row, bool is_stated, uint32_t origin,
            uint32_t width)
{
  uint32_t *words = norn_rows_at (&table->rows, row);

  if (((words[width] & NORN_ROW_STATED) != 0) == is_stated)
    return false;
  words[width] ^= NORN_ROW_STATED;
  if (table->origin != 0)
    words[table->origin] = origin;
  support_row (net, table, row, words, is_stated ? 1 : -1, 0, 1, width);
  return true;
}

bool
norn_net_state (NornNet *net, uint32_t table, const NornValue *values, bool is_stated)
{
  NornTable *target = &net->tables.at[table];
  uint32_t row;

  if (!norn_net_need (net, norn_table_hash (net->values, target, is_stated)))
    return false;
  row = is_stated ? add_row (net, target, values) : norn_rows_find (&target->rows, values);
  if (!is_stated)
    norn_net_expect_loss (net, target);
  net->inputs++;
  return row != NORN_NONE && set_stated (net, target, row, is_stated, 0, target->rows.width);
}

#define WORK_TO_STATE 3

/* A fact of the sources that is about to be stated. */
typedef struct
{
  NornTable *table;
  const NornValue *fields;
  uint32_t origin, hash;
} Upcoming;

static NORN_INLINE void
state_upcoming (NornNet *net, const Upcoming *fact, uint32_t width)
{
  NornRows rows = norn_rows_borrow (&fact->table->rows, width);
  uint32_t row = norn_rows_put (&rows, fact->fields, fact->hash);

  fact->table->rows.count = rows.count;
  fact->table->rows.words.count = rows.words.count;
  fact->table->rows.first_free = rows.first_free;
  set_stated (net, fact->table, row, true, fact->origin, width);
}

/* False unless the table is a pile that stays in order. */
static NORN_INLINE bool
state_in_order (NornNet *net, NornTable *table, const NornValue *fields, uint32_t origin,
                uint32_t width)
{
  NornRows rows = norn_rows_borrow (&table->rows, width);
  uint32_t row = rows.count < rows.words.capacity && !table->pile.has_been_dense
                     ? norn_pile_put_in_order (&rows, fields)
                     : NORN_NONE;

  if (row == NORN_NONE)
    return false;
  table->rows.count = table->rows.words.count = rows.count;
  set_stated (net, table, row, true, origin, width);
  return true;
}

void
norn_net_state_facts (NornNet *net, const NornIndices *facts, uint32_t *offset, uint32_t end,
                      int64_t *budget)
{
  NornValue padded[NORN_LOOKAHEAD][NORN_MAX_FIELDS];
  Upcoming ahead[NORN_LOOKAHEAD];

  net->inputs++;
  for (uint32_t at = *offset; *budget > 0 && at < end; *offset = at)
    {
      uint32_t count = 0;

      for (uint32_t taken = 0; taken < NORN_LOOKAHEAD && at < end;
           taken++, *budget -= WORK_TO_STATE)
        {
          const uint32_t *fact = facts->at + at, *fields = fact + NORN_FACT_FIELDS;
          uint32_t length = fact[NORN_FACT_HEAD] % 256, origin = at + 1;
          NornTable *table = &net->tables.at[net->layers.at[fact[NORN_FACT_HEAD] / 256].stated];

          at += NORN_FACT_FIELDS + length;
          if (length < table->rows.width)
            {
              for (uint32_t i = 0; i < table->rows.width; i++)
                padded[count][i] = i < length ? fields[i] : NORN_ABSENT;
              fields = padded[count];
            }
          if (norn_table_is_pile (table)
              && NORN_WITH_WIDTH (table->rows.width, state_in_order, net, table, fields, origin))
            continue;
          if (!norn_net_need (net, norn_table_hash (net->values, table, count + 1)))
            return;
          ahead[count] = (Upcoming){ table, fields, origin,
                                     NORN_WITH_WIDTH (table->rows.width, norn_hash_words, fields) };
          norn_rows_expect (&table->rows, ahead[count++].hash);
        }
      for (uint32_t i = 0; i < count; i++)
        NORN_WITH_WIDTH (ahead[i].table->rows.width, state_upcoming, net, &ahead[i]);
    }
}
