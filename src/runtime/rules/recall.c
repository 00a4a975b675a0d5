/* Makes the tables of past.h for one question, by reading the history backwards. So here the latest
 * epoch is the first. The world itself does not move. */
#include "runtime/events/occurrence.h"
#include "runtime/rules/past.h"
#include "runtime/ties/mirror.h"

#define WORK_PER_STEP 8
#define WORK_PER_CHANGE 16

/* The words after a fact. */
enum
{
  COPIES,   /* after the step in hand */
  SINCE,    /* the first epoch of the span that it is in, if it has copies */
  IS_EARLY, /* the step in hand is before its storyline, so that the rules alone have it */
  FACT_WORDS,
};

typedef struct
{
  NornWorld *world;
  int64_t *budget;
  uint32_t relation;
  const NornTie *loose; /* its tie, if it is only borrowed */
  NornTable *spans;
  NornRows facts;
  uint32_t epoch;      /* the next to be met */
  NornPlace place;     /* the step in hand */
  bool has_lent_edits; /* by hand, of facts that are now only borrowed */
} Recall;

static bool
can_go_on (const Recall *self)
{
  return *self->budget > 0 && !self->world->rules.values.lacks_memory;
}

/* NULL means no memory. It lasts until the next. */
static NornTable *
add_table (NornRules *rules, uint32_t relation, uint32_t width)
{
  NornTable table = { NORN_TABLE_PLAIN, norn_rows_new (width, 1), .relation = relation };

  return norn_net_push (rules->net, &rules->recalled, table)
             ? &rules->recalled.at[rules->recalled.count - 1]
             : NULL;
}

static void
add_row (NornRules *rules, NornTable *table, const NornValue *values)
{
  uint32_t row = norn_rows_add (rules->values.allocator, &table->rows, values);

  if (norn_net_need (rules->net, row != NORN_NONE))
    norn_table_mark_holding (&rules->values, table, norn_rows_at (&table->rows, row),
                             table->rows.width);
}

static void
recall_times (const Recall *self)
{
  NornRules *rules = &self->world->rules;
  NornRows seen = norn_rows_new (1, 0);

  add_table (rules, NORN_NONE, 2);
  add_table (rules, NORN_NONE, 2);
  for (NornPlace place = self->world->place; can_go_on (self);
       place = norn_history_previous (&self->world->history, place))
    {
      NornValue time = norn_step_time (self->world, place);
      uint32_t known = seen.count;
      NornValue epoch = known > 0 ? norn_small ((int32_t) known - 1) : NORN_PRESENT_EPOCH;

      *self->budget -= WORK_PER_STEP;
      norn_net_need (rules->net,
                     norn_rows_add (rules->values.allocator, &seen, &time) != NORN_NONE);
      if (seen.count > known)
        add_row (rules, &rules->recalled.at[NORN_RECALLED_TIMES], (NornValue[]){ time, epoch });
      if (seen.count > known && known > 0)
        add_row (rules, &rules->recalled.at[NORN_RECALLED_ENDS],
                 (NornValue[]){ epoch, norn_small ((int32_t) place.step) });
      if (place.step == 0)
        break;
    }
  norn_rows_free (rules->values.allocator, &seen);
}

static void
end_span (const Recall *self, uint32_t fact)
{
  NornRange epochs = { norn_rows_extra (&self->facts, fact)[SINCE], self->epoch };
  NornValue span[1 + NORN_MAX_FIELDS];

  memcpy (span + 1, norn_rows_at (&self->facts, fact), self->facts.width * sizeof *span);
  for (uint32_t size; epochs.start < epochs.end; epochs.start += size)
    {
      span[0] = norn_block (epochs.start, size = norn_block_fit (epochs));
      add_row (&self->world->rules, self->spans, span);
    }
}

static void
add_copies (void *data, const NornValue *fields, uint32_t count, int32_t copies)
{
  Recall *self = data;
  NornValue padded[NORN_MAX_FIELDS];
  uint32_t fact, *words;

  *self->budget -= WORK_PER_CHANGE;
  norn_pad_fields (padded, self->facts.width, fields, count);
  fact = norn_rows_add (&self->world->config.allocator, &self->facts, padded);
  if (!norn_net_need (self->world->rules.net, fact != NORN_NONE))
    return;
  words = norn_rows_extra (&self->facts, fact);
  if (words[COPIES] == 0)
    words[SINCE] = self->epoch;
  if ((words[COPIES] += (uint32_t) copies) == 0)
    end_span (self, fact);
}

static void
take_copies (void *data, const NornValue *fields, uint32_t count, int32_t copies)
{
  add_copies (data, fields, count, -copies);
}

static bool
is_own (const Recall *self, const NornValue *fields, uint32_t count)
{
  return self->loose == NULL || !norn_loan_has (self->world, self->loose, fields, count);
}

static bool
is_lent_entry (const Recall *self, const uint32_t *entry)
{
  return entry[NORN_ENTRY_RELATION] == self->relation
         && !is_own (self, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
}

/* The words after an entry's fact, or NULL. */
static uint32_t *
find_words (const Recall *self, const uint32_t *entry)
{
  NornValue padded[NORN_MAX_FIELDS];
  uint32_t fact;

  norn_pad_fields (padded, self->facts.width, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
  fact = norn_rows_find (&self->facts, padded);
  return fact != NORN_NONE ? norn_rows_extra (&self->facts, fact) : NULL;
}

static void
undo_entry (void *data, const uint32_t *entry, int sign)
{
  Recall *self = data;
  const uint32_t *words;

  --*self->budget;
  if (entry[NORN_ENTRY_RELATION] == self->relation
      && (!is_lent_entry (self, entry)
          || ((words = find_words (self, entry)) != NULL && words[IS_EARLY])))
    take_copies (self, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT], sign);
}

static void
notice_lent_entry (void *data, const uint32_t *entry, int sign)
{
  Recall *self = data;

  --*self->budget;
  self->has_lent_edits |= is_lent_entry (self, entry);
}

/* A storyline's beginning replaces what had been stated of its loose tags. This brings it back. */
static void
restore_early_entry (void *data, const uint32_t *entry, int sign)
{
  Recall *self = data;
  const NornValue *fields = entry + NORN_ENTRY_FIELDS;
  uint32_t count = entry[NORN_ENTRY_COUNT], *words;

  --*self->budget;
  if (!is_lent_entry (self, entry)
      || !norn_step_begins (self->world, self->place,
                            norn_storyline_find_by_tag (self->world, self->loose->tag, fields,
                                                        norn_count_fields (fields, count) - 1)))
    return;
  add_copies (self, fields, count, sign);
  if ((words = find_words (self, entry)) != NULL)
    words[IS_EARLY] = true;
}

/* Those of the steps before `step`. */
static void
visit_acts (Recall *self, uint32_t step, NornEntryVisitor visit)
{
  const NornRules *rules = &self->world->rules;

  for (uint32_t act = rules->applied; act > 0 && can_go_on (self);
       act = rules->acts.at[act - 1].parent)
    if (rules->acts.at[act - 1].step < step)
      norn_act_visit_changes (self->world, &rules->acts.at[act - 1], visit, self);
}

static void
undo_step (Recall *self, NornPlace place)
{
  NornWorld *world = self->world;

  *self->budget -= WORK_PER_STEP;
  self->place = place;
  for (const NornAct *act = norn_rules_find_act (world, place); act != NULL;
       act = norn_rules_previous_act (&world->rules, act))
    norn_act_visit_changes (world, act, undo_entry, self);
  if (self->loose != NULL)
    norn_loan_visit_changes (world, self->loose, place, take_copies, self);
  if (self->has_lent_edits && norn_step_begins (world, place, NORN_NONE))
    visit_acts (self, place.step, restore_early_entry);
}

static void
recall_spans (Recall *self, const NornTable *present)
{
  NornWorld *world = self->world;
  const NornRows *ends = &world->rules.recalled.at[NORN_RECALLED_ENDS].rows;
  NornPlace place = world->place;

  for (uint32_t row = 0; row < present->rows.words.count; row++)
    if (norn_table_holds (present, row)
        && is_own (self, norn_rows_at (&present->rows, row), present->rows.width))
      add_copies (self, norn_rows_at (&present->rows, row), present->rows.width, 1);
  if (self->loose != NULL)
    norn_loan_visit_facts (world, self->loose, add_copies, self);
  if (self->loose != NULL && self->loose->tag != NORN_NONE && world->storylines.all.count > 1)
    visit_acts (self, NORN_NONE, notice_lent_entry);
  for (; self->epoch < ends->count && can_go_on (self);
       self->epoch += norn_rows_at (ends, self->epoch)[1] == norn_small ((int32_t) place.step))
    {
      undo_step (self, place);
      place = norn_history_previous (&world->history, place);
    }
  for (uint32_t fact = 0; fact < self->facts.count && can_go_on (self); fact++)
    if (norn_rows_extra (&self->facts, fact)[COPIES] != 0)
      end_span (self, fact);
}

static void
recall (Recall self)
{
  NornRules *rules = &self.world->rules;
  NornPastTables tables = norn_past_find_tables (rules, self.relation);
  const NornTie *tie;

  if (tables.times == NULL)
    recall_times (&self);
  if (tables.spans != NULL || tables.present == NULL || !can_go_on (&self))
    return;
  tie = norn_ties_of (&self.world->program->ties, &rules->relations.all.at[self.relation]);
  self.loose = tie != NULL && tie->relation == NORN_NONE ? tie : NULL;
  self.facts = norn_rows_new (tables.present->rows.width, FACT_WORDS);
  self.spans = add_table (rules, self.relation, 1 + self.facts.width);
  if (self.spans != NULL)
    recall_spans (&self, tables.present);
  norn_rows_free (rules->values.allocator, &self.facts);
}

NornStatus
norn_past_recall (NornWorld *world, const NornSyntax *question, int64_t *budget)
{
  for (uint32_t node = 0; node < question->nodes.count; node++)
    if (norn_node_is_past (&question->nodes.at[node]))
      {
        recall ((Recall){
            world, budget,
            norn_relations_find (&world->rules.relations, question->nodes.at[node].value) });
        if (world->rules.values.lacks_memory || *budget <= 0)
          return world->rules.values.lacks_memory ? NORN_NO_MEMORY : NORN_BUDGET_SPENT;
      }
  return NORN_OK;
}

void
norn_past_forget (NornRules *rules)
{
  if (!NORN_FOR_TOOLS)
    return;
  while (rules->recalled.count > 0)
    norn_table_free (rules->values.allocator, &rules->recalled.at[--rules->recalled.count]);
  norn_array_free (rules->values.allocator, &rules->recalled);
}
