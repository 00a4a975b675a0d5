/* Reads the past for a search: from the sources' hidden relations, or from what has been recalled.
 */
#include "runtime/rules/past.h"

/* NULL if the net has none of that name. */
static NornTable *
find_table (const NornRules *rules, NornValue name)
{
  uint32_t relation = norn_relations_find (&rules->relations, name);

  return relation < rules->net->layers.count
             ? norn_rules_table (rules, rules->net->layers.at[relation].shown)
             : NULL;
}

NornPastTables
norn_past_find_tables (const NornRules *rules, uint32_t relation)
{
  const NornRelations *relations = &rules->relations;
  const NornRelation *shape =
      relation < rules->net->layers.count ? &relations->all.at[relation] : NULL;
  NornPastTables tables = { .present = shape != NULL ? find_table (rules, shape->name) : NULL };

  if (shape != NULL && shape->spans != 0)
    return (NornPastTables){ find_table (rules, relations->past.times),
                             find_table (rules, relations->past.ends),
                             find_table (rules, shape->spans), tables.present };
  for (uint32_t i = 0; NORN_FOR_TOOLS && i < rules->recalled.count; i++)
    if (i == NORN_RECALLED_TIMES)
      tables.times = &rules->recalled.at[i];
    else if (i == NORN_RECALLED_ENDS)
      tables.ends = &rules->recalled.at[i];
    else if (rules->recalled.at[i].relation == relation)
      tables.spans = &rules->recalled.at[i];
  return tables;
}

/* The second field of the row that has this first, or NORN_ABSENT. */
static NornValue
look_up (NornValues *values, NornTable *table, NornValue first)
{
  NornCursor cursor =
      table != NULL ? norn_cursor_open (values, table, &first, 1) : (NornCursor){ 0 };
  uint32_t row = norn_cursor_next (&cursor, &(int64_t){ 0 });

  return row != NORN_NONE ? norn_rows_at (&cursor.table->rows, row)[1] : NORN_ABSENT;
}

bool
norn_past_find_step (NornRules *rules, uint32_t relation, NornValue time, uint32_t *out_step)
{
  NornPastTables tables = norn_past_find_tables (rules, relation);
  NornValue epoch = look_up (&rules->values, tables.times, time);

  *out_step = epoch != NORN_ABSENT && epoch != NORN_PRESENT_EPOCH
                  ? (uint32_t) norn_small_number (look_up (&rules->values, tables.ends, epoch))
                  : NORN_NONE;
  return epoch != NORN_ABSENT;
}

void
norn_past_cursor_open (NornPastCursor *cursor, NornRules *rules, uint32_t relation, NornValue time,
                       const NornValue *fields, uint32_t count)
{
  *cursor = (NornPastCursor){ &rules->values, norn_past_find_tables (rules, relation), time,
                              .count = count };
  memcpy (cursor->key + 1, fields, count * sizeof *fields);
  if (cursor->tables.times != NULL && cursor->tables.spans != NULL)
    cursor->times =
        norn_cursor_open (cursor->values, cursor->tables.times, &cursor->wanted_time, 1);
}

/* No block but the endless one is longer than the past. */
static void
open_block (NornPastCursor *self)
{
  self->key[0] = norn_block (self->epoch, self->size);
  self->rows = norn_cursor_open (self->values, self->tables.spans, self->key, 1 + self->count);
  if (self->size == NORN_ENDLESS_BLOCK_SIZE)
    self->size = 0;
  else if ((self->size *= NORN_BLOCK_BASE) > self->tables.ends->holding)
    self->size = NORN_ENDLESS_BLOCK_SIZE;
}

static bool
open_time (NornPastCursor *self, int64_t *budget)
{
  uint32_t row = norn_cursor_next (&self->times, budget);
  const NornValue *time;

  if (row == NORN_NONE)
    return false;
  time = norn_rows_at (&self->tables.times->rows, row);
  self->time = time[0];
  self->epoch = (uint32_t) norn_small_number (time[1]);
  if (time[1] == NORN_PRESENT_EPOCH)
    self->rows = norn_cursor_open (self->values, self->tables.present, self->key + 1, self->count);
  else
    self->size = 1;
  return true;
}

bool
norn_past_cursor_next (NornPastCursor *cursor, int64_t *budget)
{
  while ((cursor->row = norn_cursor_next (&cursor->rows, budget)) == NORN_NONE)
    if (--*budget <= 0 || (cursor->size == 0 && !open_time (cursor, budget)))
      return false;
    else if (cursor->size > 0)
      open_block (cursor);
  cursor->fields = norn_rows_at (&cursor->rows.table->rows, cursor->row)
                   + (cursor->rows.table == cursor->tables.spans);
  return true;
}
