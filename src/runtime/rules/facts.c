/* Comparing values is slow, so only the distinct ones are sorted that way. The facts are then
 * sorted by those ranks, one field at a time from the last. */
#include "runtime/rules/facts.h"

#include "runtime/world.h"

#define DICE_SHIFT 3

typedef struct
{
  const NornValues *values;
  const NornRows *rows;
} Comparison;

static const NornAllocator *
allocator_of (const NornFacts *facts)
{
  return facts->printer.values->allocator;
}

NornFacts *
norn_facts_new (const NornRules *rules)
{
  NornFacts *self = norn_allocate (rules->values.allocator, sizeof *self);

  if (self != NULL)
    *self = (NornFacts){ { &rules->values },
                         .by_relation = norn_rows_new (2, 0),
                         .results = norn_rows_new (2, 0) };
  return self;
}

static NornSection *
find_section (NornFacts *self, const NornRules *rules, uint32_t relation, bool is_past)
{
  const NornRelation *shape = &rules->relations.all.at[relation];
  NornSection *last =
      self->sections.count > 0 ? &self->sections.at[self->sections.count - 1] : NULL;
  uint32_t row;

  if (last != NULL && last->relation == relation && last->is_past == is_past)
    return last;
  row = norn_rows_add (allocator_of (self), &self->by_relation, (uint32_t[]){ relation, is_past });
  if (row == NORN_NONE
      || (row == self->sections.count
          && !norn_array_push (allocator_of (self), &self->sections,
                               ((NornSection){ shape->name, relation, shape->width + is_past,
                                               .is_past = is_past }))))
    return NULL;
  return &self->sections.at[row];
}

/* `time` is NORN_ABSENT for a fact of the present. */
static void
add (NornFacts *self, const NornRules *rules, uint32_t relation, NornValue time,
     const NornValue *fields, uint32_t count, uint32_t flags)
{
  NornSection *section = self != NULL && !self->failed
                             ? find_section (self, rules, relation, time != NORN_ABSENT)
                             : NULL;

  if (section == NULL
      || !norn_array_reserve (allocator_of (self), &section->words, section->width + 1))
    {
      if (self != NULL)
        self->failed = true;
      return;
    }
  if (section->is_past)
    section->words.at[section->words.count++] = time;
  for (uint32_t i = 0; i < section->width - section->is_past; i++)
    section->words.at[section->words.count++] = i < count ? fields[i] : NORN_ABSENT;
  section->words.at[section->words.count++] = flags;
  self->count++;
}

void
norn_facts_add (NornFacts *facts, const NornRules *rules, uint32_t relation,
                const NornValue *fields, uint32_t count, uint32_t flags)
{
  add (facts, rules, relation, NORN_ABSENT, fields, count, flags);
}

void
norn_facts_add_past (NornFacts *facts, const NornRules *rules, uint32_t relation, NornValue time,
                     const NornValue *fields)
{
  add (facts, rules, relation, time, fields, rules->relations.all.at[relation].width, 0);
}

NornCursor
norn_rules_open_rolls (const NornRules *rules, uint32_t relation, const NornValue *fields,
                       uint32_t count, bool of_dice, NornValue room[2 * NORN_MAX_FIELDS])
{
  uint32_t rolls = rules->net->layers.at[relation].rolls;

  if (rolls == NORN_NONE || norn_rules_table (rules, rolls)->holding == 0
      || count > rules->relations.all.at[relation].width)
    return (NornCursor){ 0 };
  for (uint32_t i = 0; i < count; i++)
    {
      room[i] = !of_dice && norn_is_number (&rules->values, fields[i]) ? NORN_UNBOUND : fields[i];
      room[count + i] = fields[i];
    }
  return norn_cursor_open (rules->net->values, norn_rules_table (rules, rolls), room,
                           of_dice ? count : 2 * count);
}

uint32_t
norn_rules_find_roll (const NornRules *rules, uint32_t relation, const NornValue *fields)
{
  NornValue room[2 * NORN_MAX_FIELDS];
  NornCursor cursor = norn_rules_open_rolls (rules, relation, fields,
                                             rules->relations.all.at[relation].width, false, room);

  return norn_cursor_next (&cursor, &(int64_t){ 0 });
}

uint32_t
norn_rules_describe (const NornRules *rules, uint32_t relation, const NornValue *fields)
{
  NornLayers layers = rules->net->layers.at[relation];
  NornTable *stated = norn_rules_table (rules, layers.stated);
  uint32_t roll = norn_rules_find_roll (rules, relation, fields), row;

  row = norn_table_find (rules->net->values, stated,
                         roll != NORN_NONE
                             ? norn_rows_at (&norn_rules_table (rules, layers.rolls)->rows, roll)
                             : fields);
  return (roll != NORN_NONE ? NORN_FLAG_ROLL : 0)
         | (row != NORN_NONE && (*norn_table_state (stated, row) & NORN_ROW_STATED)
                ? NORN_FLAG_STATED
                : 0);
}

void
norn_facts_add_row (NornFacts *facts, const NornRules *rules, uint32_t relation, uint32_t row)
{
  NornLayers layers = rules->net->layers.at[relation];
  const NornRows *rows = &norn_rules_table (rules, layers.shown)->rows;
  uint32_t flags = *norn_rows_extra (rows, row) & NORN_ROW_STATED ? NORN_FLAG_STATED : 0;

  if (layers.shown != layers.stated)
    flags = norn_rules_describe (rules, relation, norn_rows_at (rows, row));
  if (NORN_FOR_TOOLS && (flags & NORN_FLAG_ROLL) != 0 && facts != NULL)
    {
      uint32_t roll = norn_rules_find_roll (rules, relation, norn_rows_at (rows, row));

      facts->failed |= !norn_array_append (
          allocator_of (facts), &facts->dice,
          norn_rows_at (&norn_rules_table (rules, layers.rolls)->rows, roll), rows->width);
      flags |= facts->dice.count << DICE_SHIFT;
    }
  norn_facts_add (facts, rules, relation, norn_rows_at (rows, row), rows->width, flags);
}

void
norn_facts_add_result (NornFacts *facts, NornValue name, NornValue value)
{
  if (NORN_FOR_TOOLS && facts != NULL)
    facts->failed |=
        norn_rows_add (allocator_of (facts), &facts->results, (NornValue[]){ name, value })
        == NORN_NONE;
}

static int
compare_rows (void *data, const void *a, const void *b)
{
  const Comparison *self = data;

  return norn_fields_compare (self->values, norn_rows_at (self->rows, *(const uint32_t *) a),
                              norn_rows_at (self->rows, *(const uint32_t *) b), self->rows->width);
}

/* The numbers of some rows of values, in the order of those. */
static bool
sort_rows (const NornValues *values, const NornRows *rows, NornIndices *order)
{
  if (!norn_array_reserve (values->allocator, order, rows->count))
    return false;
  for (uint32_t row = 0; row < rows->count; row++)
    order->at[order->count++] = row;
  return norn_array_sort (values->allocator, order, compare_rows, (&(Comparison){ values, rows }));
}

/* Moves the facts to `spare` in the order of one field, and swaps the two. */
static void
sort_by_field (NornSection *section, uint32_t field, const NornRows *distinct, NornIndices *starts,
               NornIndices *spare)
{
  uint32_t size = section->width + 1;
  NornIndices sorted = *spare;

  memset (starts->at, 0, starts->count * sizeof *starts->at);
  for (uint32_t at = field; at < section->words.count; at += size)
    starts->at[*norn_rows_extra (distinct, section->words.at[at]) + 1] += size;
  for (uint32_t rank = 1; rank < starts->count; rank++)
    starts->at[rank] += starts->at[rank - 1];
  for (uint32_t at = 0; at < section->words.count; at += size)
    {
      uint32_t *start = &starts->at[*norn_rows_extra (distinct, section->words.at[at + field])];

      for (uint32_t i = 0; i < size; i++)
        sorted.at[(*start)++] = section->words.at[at + i];
    }
  *spare = section->words;
  section->words = sorted;
}

static bool
sort_section (const NornValues *values, NornSection *section)
{
  const NornAllocator *allocator = values->allocator;
  NornRows distinct = norn_rows_new (1, 1); /* a value and its rank */
  NornIndices order = { 0 }, spare = { 0 };
  uint32_t size = section->width + 1;
  bool ok = true;

  for (uint32_t at = 0; at < section->words.count && ok; at += size)
    for (uint32_t *field = section->words.at + at; field < section->words.at + at + size - 1;
         field++)
      ok &= (*field = norn_rows_add (allocator, &distinct, field)) != NORN_NONE;
  ok = ok && sort_rows (values, &distinct, &order) && norn_array_push (allocator, &order, 0)
       && norn_array_append (allocator, &spare, NULL, section->words.count);
  for (uint32_t rank = 0; ok && rank < distinct.count; rank++)
    *norn_rows_extra (&distinct, order.at[rank]) = rank;
  for (uint32_t field = section->width; ok && field-- > 0;)
    sort_by_field (section, field, &distinct, &order, &spare);
  for (uint32_t at = 0; at < section->words.count && ok; at += size)
    for (uint32_t *field = section->words.at + at; field < section->words.at + at + size - 1;
         field++)
      *field = *norn_rows_at (&distinct, *field);
  norn_rows_free (allocator, &distinct);
  norn_array_free (allocator, &order);
  norn_array_free (allocator, &spare);
  return ok;
}

static int
compare_facts (void *data, const void *a, const void *b)
{
  const Comparison *self = data;

  return norn_fields_compare (self->values, a, b, self->rows->width);
}

/* The same order, for less code. */
static bool
sort_section_plainly (const NornValues *values, NornSection *section)
{
  return norn_sort (values->allocator, section->words.at, norn_section_count (section),
                    (section->width + 1) * sizeof *section->words.at, compare_facts,
                    &(Comparison){ values, &(NornRows){ section->width } });
}

static int
compare_sections (void *data, const void *a, const void *b)
{
  const NornSection *one = a, *other = b;

  return one->is_past != other->is_past
             ? one->is_past - other->is_past
             : norn_value_compare (((const NornFacts *) data)->printer.values, one->name,
                                   other->name);
}

static bool
sort (NornFacts *self)
{
  uint32_t first = 0;

  if (!norn_array_sort (allocator_of (self), &self->sections, compare_sections, self))
    return false;
  for (uint32_t i = 0; i < self->sections.count; i++)
    {
      if (!(NORN_SIZE_FIRST ? sort_section_plainly : sort_section) (self->printer.values,
                                                                    &self->sections.at[i]))
        return false;
      self->sections.at[i].first = first;
      first += norn_section_count (&self->sections.at[i]);
    }
  return !NORN_FOR_TOOLS || sort_rows (self->printer.values, &self->results, &self->result_order);
}

NornStatus
norn_facts_finish (NornFacts *facts, NornStatus status, NornFacts **out_facts)
{
  if (status == NORN_OK && (facts == NULL || facts->failed || !sort (facts)))
    status = NORN_NO_MEMORY;
  *out_facts = status == NORN_OK ? facts : NULL;
  if (status != NORN_OK)
    norn_facts_free (facts);
  return status;
}

void
norn_facts_cut (NornFacts *facts, uint32_t count)
{
  for (uint32_t i = 0; i < facts->sections.count && facts->count > count; i++)
    {
      NornSection *section = &facts->sections.at[i];
      uint32_t kept =
          norn_min (count - norn_min (count, section->first), norn_section_count (section));
      NornIndices words = { 0 };

      if (norn_array_append (allocator_of (facts), &words, section->words.at,
                             (size_t) kept * (section->width + 1)))
        {
          norn_array_free (allocator_of (facts), &section->words);
          section->words = words;
        }
    }
  facts->count = norn_min (facts->count, count);
}

uint32_t
norn_facts_count (const NornFacts *facts)
{
  return facts->count;
}

NornFact
norn_facts_read (NornFacts *facts, uint32_t index)
{
  const NornSection *section = facts->sections.at;
  const NornValue *fields;
  NornFact fact = { 0 };
  uint32_t length, dice_end;

  for (uint32_t count = facts->sections.count; count > 1; count -= count / 2)
    if (section[count / 2].first <= index)
      section += count / 2;
  fields = norn_section_at (section, index - section->first);
  if (section->is_past)
    {
      norn_print_past_fact (&facts->printer, fields[0], section->name, fields + 1,
                            section->width - 1);
      return (NornFact){ norn_printer_take (&facts->printer) };
    }
  for (uint32_t i = 0; i < section->width; i++)
    fact.has_dice |= norn_is_dice (facts->printer.values, fields[i]);
  fact.is_stated = fields[section->width] & NORN_FLAG_STATED;
  fact.is_rolled = fields[section->width] & NORN_FLAG_ROLL;
  fact.went = fields[section->width] & NORN_FLAG_WENT;
  norn_print_fact (&facts->printer, section->name, fields, section->width);
  length = facts->printer.text.count;
  dice_end = fields[section->width] >> DICE_SHIFT;
  if (dice_end > 0)
    {
      norn_print_span (&facts->printer, "", 1);
      norn_print_fact (&facts->printer, section->name, facts->dice.at + dice_end - section->width,
                       section->width);
    }
  fact.text = norn_printer_take (&facts->printer);
  fact.dice = fact.text != NULL && dice_end > 0 ? fact.text + length + 1 : NULL;
  return fact;
}

bool
norn_facts_matched (const NornFacts *facts)
{
  return facts->matched;
}

uint32_t
norn_facts_count_results (const NornFacts *facts)
{
  return facts->results.count;
}

const char *
norn_facts_read_result (NornFacts *facts, uint32_t index)
{
  const NornValue *result = norn_rows_at (&facts->results, facts->result_order.at[index]);

  norn_print (&facts->printer, norn_name_text (facts->printer.values, result[0]));
  norn_print (&facts->printer, " = ");
  norn_print_value (&facts->printer, result[1]);
  return norn_printer_take (&facts->printer);
}

void
norn_facts_free (NornFacts *facts)
{
  const NornAllocator *allocator;

  if (facts == NULL)
    return;
  allocator = allocator_of (facts);
  for (uint32_t i = 0; i < facts->sections.count; i++)
    norn_array_free (allocator, &facts->sections.at[i].words);
  norn_arrays_free (allocator, NornFacts, facts, sections, result_order, dice);
  norn_rows_free (allocator, &facts->by_relation);
  norn_rows_free (allocator, &facts->results);
  norn_printer_free (&facts->printer);
  norn_release (allocator, facts, sizeof *facts);
}

NornStatus
norn_world_list_changes (const NornWorld *world, NornPlace place, NornFacts **out_facts)
{
  const NornRules *rules = &world->rules;
  NornFacts *facts = norn_facts_new (rules);

  for (const NornAct *act = norn_rules_find_act (world, place); act != NULL;
       act = norn_rules_previous_act (rules, act))
    for (uint32_t at = act->changes.start; at < act->changes.end;
         at += norn_entry_size (rules->log.at + at, false))
      {
        const uint32_t *entry = rules->log.at + at;

        norn_facts_add (facts, rules, entry[NORN_ENTRY_RELATION], entry + NORN_ENTRY_FIELDS,
                        entry[NORN_ENTRY_COUNT], entry[NORN_ENTRY_FLAGS]);
      }
  return norn_facts_finish (facts, NORN_OK, out_facts);
}
