/* Writes the past down as the clock moves on.
 *
 * The end of a fact that still holds is not known, so it is given the largest block that starts
 * where its last one ends, and that is cut short when it goes. A new fact gets one epoch first,
 * since many last no longer. What came and went is read from the acts since the last epoch.
 */
#include "runtime/rules/past.h"

#include "runtime/events/occurrence.h"

enum
{
  PRESENT_TIME,
  PRESENT_HIDDEN,
  PRESENT_EPOCHS,
  PRESENT_STEP,
  PRESENT_FIELDS,
};

typedef struct
{
  NornRules *rules;
  NornIndices *log;
  uint32_t times, blocks, ends, present; /* relations; those of spans follow the last */

  uint32_t epoch;      /* that is being made */
  NornPool changes;    /* of a relation of spans and a fact's fields; a note sums their signs */
  NornIndices changed; /* its entries */
} Scribe;

static Scribe
new_scribe (NornRules *rules, NornIndices *log)
{
  const NornRelations *relations = &rules->relations;

  return (Scribe){ rules,
                   log,
                   norn_relations_find (relations, relations->past.times),
                   norn_relations_find (relations, relations->past.blocks),
                   norn_relations_find (relations, relations->past.ends),
                   norn_relations_find (relations, relations->past.present) };
}

static bool
is_of_spans (const Scribe *self, uint32_t relation)
{
  return relation < self->rules->relations.all.count
         && self->rules->relations.all.at[relation].is_spans;
}

static NornTable *
table_of (const Scribe *self, uint32_t relation)
{
  return norn_rules_table (self->rules, self->rules->net->layers.at[relation].shown);
}

static bool
has (const Scribe *self, uint32_t relation, const NornValue *row)
{
  return norn_rules_is_stated (self->rules, relation, row, table_of (self, relation)->rows.width);
}

static void
put (const Scribe *self, uint32_t relation, const NornValue *row, bool holds)
{
  NornNet *net = self->rules->net;

  net->values->work++;
  if (norn_net_state (net, net->layers.at[relation].stated, row, holds) && self->log != NULL)
    norn_log_add (self->rules, self->log, holds ? 0 : NORN_FLAG_WENT, relation, row, true);
}

static NornValue
count_value (uint32_t count)
{
  return norn_small ((int32_t) count);
}

/* ---- What has changed ---- */

static bool
is_kept (const NornWorld *world, uint32_t relation)
{
  const NornTie *tie =
      norn_ties_of (&world->program->ties, &world->rules.relations.all.at[relation]);

  return tie != NULL && tie->kind != NORN_TIE_STATED;
}

/* The facts that the world itself states are among the edits only. */
void
norn_act_visit_changes (const NornWorld *world, const NornAct *act, NornEntryVisitor visit,
                        void *data)
{
  const uint32_t *log = world->rules.log.at;

  for (uint32_t at = act->edits.start; at < act->changes.end;
       at += norn_entry_size (log + at, at < act->edits.end))
    if (is_kept (world, log[at + NORN_ENTRY_RELATION]) == (at < act->edits.end))
      visit (data, log + at, log[at + NORN_ENTRY_FLAGS] & NORN_FLAG_WENT ? -1 : 1);
}

void
norn_visit_saved_facts (const NornWorld *world, NornEntryVisitor visit, void *data)
{
  const NornScript *script = &world->rules.script;

  for (uint32_t at = script->save; script->has_save && at < script->log.count;
       at += norn_entry_size (script->log.at + at, true))
    if (script->log.at[at + NORN_ENTRY_FLAGS] == 0)
      visit (data, script->log.at + at, 1);
}

static void
note_change (void *data, const uint32_t *entry, int sign)
{
  Scribe *self = data;
  NornRules *rules = self->rules;
  const NornRelation *shape = &rules->relations.all.at[entry[NORN_ENTRY_RELATION]];
  uint32_t key[NORN_MAX_FIELDS], known = self->changes.count, found;

  if (shape->spans == 0)
    return;
  key[0] = norn_relations_find (&rules->relations, shape->spans);
  norn_pad_fields (key + 1, shape->width, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
  found = norn_pool_add (rules->values.allocator, &self->changes, key, 1 + shape->width);
  if (!norn_net_need (rules->net, found != NORN_NONE))
    return;
  *norn_pool_note (&self->changes, found) += (uint32_t) sign;
  if (self->changes.count > known)
    norn_net_push (rules->net, &self->changed, found);
}

/* From a save's last epoch to the world that was restored from it. */
static void
note_resumption (Scribe *self, const NornWorld *world)
{
  const NornIndices *spans = &world->origin.lists[NORN_SAVED_SPANS];
  const NornIndices *facts = &self->rules->script.resumed;

  for (uint32_t at = 0; at < spans->count; at += norn_entry_size (spans->at + at, false))
    if (norn_block_epochs (spans->at[at + NORN_ENTRY_FLAGS]).end >= self->epoch)
      note_change (self, spans->at + at, -1);
  for (uint32_t at = 0; at < facts->count; at += norn_entry_size (facts->at + at, false))
    note_change (self, facts->at + at, 1);
}

static void
note_changes (Scribe *self, const NornWorld *world, NornRange steps)
{
  const NornAct *acts = self->rules->acts.at;

  if (steps.start == 0)
    note_resumption (self, world);
  for (uint32_t act = self->rules->applied; act > 0 && acts[act - 1].step >= steps.start;
       act = acts[act - 1].parent)
    if (acts[act - 1].step < steps.end)
      norn_act_visit_changes (world, &acts[act - 1], note_change, self);
}

/* ---- Blocks. A span's first field is its block, which these overwrite. ---- */

static bool
is_used (const Scribe *self, uint32_t epoch, uint32_t size)
{
  return has (self, self->blocks,
              (NornValue[]){ count_value (epoch - epoch % size), norn_block (epoch, size) });
}

static void
use_block (const Scribe *self, uint32_t start, uint32_t size)
{
  if (is_used (self, start, size))
    return;
  for (uint32_t epoch = start; epoch < start + size && epoch <= self->epoch; epoch++)
    put (self, self->blocks, (NornValue[]){ count_value (epoch), norn_block (start, size) }, true);
}

static void
add_span (const Scribe *self, uint32_t spans, NornValue *span, uint32_t start, uint32_t size)
{
  use_block (self, start, size);
  span[0] = norn_block (start, size);
  put (self, spans, span, true);
}

/* Ends the span of a fact that held in the last epoch, and does not in this. */
static void
cut_span (const Scribe *self, uint32_t spans, NornValue *span)
{
  uint32_t last = norn_max (self->epoch, 1) - 1, size = 1;
  NornRange kept;

  for (span[0] = norn_block (last, size);
       size < NORN_ENDLESS_BLOCK_SIZE && !has (self, spans, span);)
    span[0] = norn_block (last, size *= NORN_BLOCK_BASE);
  kept = (NornRange){ last - last % size, self->epoch };
  if (norn_range_length (kept) == size)
    return;
  put (self, spans, span, false);
  for (; kept.start < kept.end; kept.start += size)
    add_span (self, spans, span, kept.start, size = norn_block_fit (kept));
}

/* Carries on the facts of a block that ends here, but for those that went. */
static void
extend_spans (const Scribe *self, uint32_t spans, NornValue block)
{
  NornTable *table = table_of (self, spans);
  NornCursor cursor = norn_cursor_open (&self->rules->values, table, &block, 1);
  uint32_t size = norn_block_fit ((NornRange){ self->epoch, NORN_ENDLESS_BLOCK_SIZE });
  NornValue span[NORN_MAX_FIELDS];

  for (uint32_t row; (row = norn_cursor_next (&cursor, &(int64_t){ 0 })) != NORN_NONE;)
    {
      uint32_t change;

      memcpy (span, norn_rows_at (&table->rows, row), table->rows.width * sizeof *span);
      span[0] = spans;
      change = norn_pool_find (&self->changes, span, table->rows.width);
      if (change == NORN_NONE || *norn_pool_note (&self->changes, change) == 0)
        add_span (self, spans, span, self->epoch, size);
    }
}

static void
carry_blocks_on (const Scribe *self)
{
  uint32_t epoch = self->epoch;

  use_block (self, 0, NORN_ENDLESS_BLOCK_SIZE);
  for (uint32_t size = 1; epoch > 0 && size <= NORN_ENDLESS_BLOCK_SIZE; size *= NORN_BLOCK_BASE)
    {
      if (!is_used (self, epoch - 1, size))
        continue;
      if (epoch % size != 0)
        put (self, self->blocks, (NornValue[]){ count_value (epoch), norn_block (epoch, size) },
             true);
      else
        for (uint32_t spans = self->present + 1; is_of_spans (self, spans); spans++)
          extend_spans (self, spans, norn_block (epoch - 1, size));
    }
}

/* Of the world as it stood after `steps`, before which the last epoch was made. */
static void
add_epoch (Scribe *self, const NornWorld *world, NornRange steps)
{
  const NornAllocator *allocator = self->rules->values.allocator;
  NornValue span[NORN_MAX_FIELDS];

  note_changes (self, world, steps);
  carry_blocks_on (self);
  for (uint32_t i = 0; i < self->changed.count && !self->rules->values.lacks_memory; i++)
    {
      uint32_t change = self->changed.at[i], sign = *norn_pool_note (&self->changes, change);

      memcpy (span, self->changes.words.at + change,
              norn_pool_length (&self->changes, change) * sizeof *span);
      if (sign == 1)
        add_span (self, span[0], span, self->epoch, 1);
      else if (sign != 0)
        cut_span (self, span[0], span);
    }
  put (self, self->ends, (NornValue[]){ count_value (self->epoch), count_value (steps.end - 1) },
       true);
  norn_pool_free (allocator, &self->changes);
  norn_array_free (allocator, &self->changed);
}

void
norn_past_begin (NornRules *rules)
{
  Scribe self = new_scribe (rules, NULL);
  NornValue span[NORN_MAX_FIELDS] = { norn_block (0, NORN_ENDLESS_BLOCK_SIZE) };

  for (uint32_t spans = self.present + 1; is_of_spans (&self, spans); spans++)
    {
      uint32_t subject =
          norn_relations_find (&rules->relations, rules->relations.all.at[spans].subject);
      const NornTable *table = table_of (&self, subject);

      for (uint32_t row = 0; row < table->rows.words.count; row++)
        if (norn_table_holds (table, row))
          {
            memcpy (span + 1, norn_rows_at (&table->rows, row), table->rows.width * sizeof *span);
            if (rules->script.has_save)
              norn_log_add (rules, &rules->script.resumed, 0, subject, span + 1, false);
            else
              put (&self, spans, span, true);
          }
    }
}

/* ---- Times ---- */

static void
read_present (const Scribe *self, NornValue present[PRESENT_FIELDS])
{
  const NornTable *table = table_of (self, self->present);

  present[PRESENT_TIME] = present[PRESENT_HIDDEN] = NORN_ABSENT;
  present[PRESENT_EPOCHS] = present[PRESENT_STEP] = count_value (0);
  for (uint32_t row = 0; row < table->rows.words.count; row++)
    if (*norn_table_state (table, row) & NORN_ROW_STATED)
      memcpy (present, norn_rows_at (&table->rows, row), PRESENT_FIELDS * sizeof *present);
}

static void
put_time (const Scribe *self, NornValue time, NornValue epoch, bool holds)
{
  if (time != NORN_ABSENT && epoch != NORN_ABSENT)
    put (self, self->times, (NornValue[]){ time, epoch }, holds);
}

/* NORN_ABSENT if the clock has never left that reading. Rows of earlier edits have settled. */
static NornValue
find_epoch (const Scribe *self, NornValue time)
{
  NornTable *table = table_of (self, self->times);
  NornCursor cursor = norn_cursor_open (&self->rules->values, table, &time, 1);
  uint32_t row = norn_cursor_next (&cursor, &(int64_t){ 0 });

  return row != NORN_NONE ? norn_rows_at (&table->rows, row)[1] : NORN_ABSENT;
}

/* Without a clock, the steps before a save count too. */
static NornValue
read_time (NornWorld *world, uint32_t step)
{
  return world->program->clock != NORN_NONE
             ? norn_occurrence_read_clock (world)
             : count_value (step + (world->rules.script.has_save ? world->origin.steps : 0));
}

/* A reading that the clock only passes within a step gets its old epoch back. */
void
norn_past_follow_clock (NornWorld *world, NornIndices *log, uint32_t step)
{
  NornValue present[PRESENT_FIELDS], time;
  uint32_t last_step;
  Scribe self;

  if (!norn_relations_have_past (&world->rules.relations) || world->rules.values.lacks_memory)
    return;
  self = new_scribe (&world->rules, log);
  read_present (&self, present);
  time = read_time (world, step);
  if (time == present[PRESENT_TIME])
    return;
  put (&self, self.present, present, false);
  last_step = (uint32_t) norn_small_number (present[PRESENT_STEP]);
  if (step > last_step)
    {
      self.epoch = (uint32_t) norn_small_number (present[PRESENT_EPOCHS]);
      add_epoch (&self, world, (NornRange){ last_step, step });
      present[PRESENT_HIDDEN] = count_value (self.epoch);
      present[PRESENT_EPOCHS] = count_value (self.epoch + 1);
      present[PRESENT_STEP] = count_value (step);
    }
  /* A void step has no edits if even the passing of time was a fault. */
  for (uint32_t idle = last_step + 1; idle < step && world->program->clock == NORN_NONE; idle++)
    put_time (&self, read_time (world, idle), present[PRESENT_HIDDEN], true);
  put_time (&self, present[PRESENT_TIME], NORN_PRESENT_EPOCH, false);
  put_time (&self, present[PRESENT_TIME], present[PRESENT_HIDDEN], true);

  present[PRESENT_TIME] = time;
  present[PRESENT_HIDDEN] = find_epoch (&self, time);
  put_time (&self, time, present[PRESENT_HIDDEN], false);
  put_time (&self, time, NORN_PRESENT_EPOCH, true);
  put (&self, self.blocks, (NornValue[]){ NORN_PRESENT_EPOCH, NORN_PRESENT_BLOCK }, true);
  put (&self, self.present, present, true);
}

/* ---- Saves ---- */

bool
norn_past_list_times (NornRules *rules, NornIndices *out_times)
{
  NornValue present[PRESENT_FIELDS];
  const NornTable *table;
  Scribe self;

  if (!norn_relations_have_past (&rules->relations))
    return true;
  self = new_scribe (rules, NULL);
  table = table_of (&self, self.times);
  read_present (&self, present);
  while (out_times->count < (uint32_t) norn_small_number (present[PRESENT_EPOCHS]))
    if (!norn_array_push (rules->values.allocator, out_times, NORN_ABSENT))
      return false;
  for (uint32_t row = 0; row < table->rows.words.count; row++)
    if (norn_table_holds (table, row))
      {
        const NornValue *time = norn_rows_at (&table->rows, row);
        NornValue epoch = time[1] != NORN_PRESENT_EPOCH ? time[1] : present[PRESENT_HIDDEN];

        if (epoch != NORN_ABSENT)
          out_times->at[norn_small_number (epoch)] = time[0];
      }
  return true;
}

static void
resume_spans (const Scribe *self, const NornIndices *spans)
{
  const NornRelations *relations = &self->rules->relations;
  uint32_t subject = NORN_NONE, relation = 0, block = 0;
  NornValue span[NORN_MAX_FIELDS];

  for (uint32_t at = 0; at < spans->count && !self->rules->values.lacks_memory;
       at += norn_entry_size (spans->at + at, false))
    {
      const uint32_t *entry = spans->at + at;
      NornRange epochs = norn_block_epochs (entry[NORN_ENTRY_FLAGS]);

      if (entry[NORN_ENTRY_RELATION] != subject)
        relation = norn_relations_find (
            relations, relations->all.at[subject = entry[NORN_ENTRY_RELATION]].spans);
      if (entry[NORN_ENTRY_FLAGS] != block)
        use_block (self, epochs.start, norn_range_length (epochs));
      span[0] = count_value (block = entry[NORN_ENTRY_FLAGS]);
      norn_pad_fields (span + 1, relations->all.at[subject].width, entry + NORN_ENTRY_FIELDS,
                       entry[NORN_ENTRY_COUNT]);
      put (self, relation, span, true);
    }
}

void
norn_past_resume (NornWorld *world)
{
  const NornIndices *times = &world->origin.lists[NORN_SAVED_TIMES];
  NornValue present[PRESENT_FIELDS];
  Scribe self;

  if (!norn_relations_have_past (&world->rules.relations) || world->rules.values.lacks_memory)
    return;
  self = new_scribe (&world->rules, NULL);
  read_present (&self, present);
  put (&self, self.present, present, false);
  put_time (&self, present[PRESENT_TIME], NORN_PRESENT_EPOCH, false);
  present[PRESENT_TIME] = read_time (world, 0);
  present[PRESENT_EPOCHS] = count_value (times->count);
  for (uint32_t epoch = 0; epoch < times->count; epoch++)
    {
      if (times->at[epoch] == present[PRESENT_TIME])
        present[PRESENT_HIDDEN] = count_value (epoch);
      else
        put_time (&self, times->at[epoch], count_value (epoch), true);
      put (&self, self.ends, (NornValue[]){ count_value (epoch), count_value (NORN_BEFORE_SAVE) },
           true);
    }
  put_time (&self, present[PRESENT_TIME], NORN_PRESENT_EPOCH, true);
  put (&self, self.present, present, true);
  self.epoch = times->count - 1;
  resume_spans (&self, &world->origin.lists[NORN_SAVED_SPANS]);
}
