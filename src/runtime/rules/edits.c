#include "runtime/rules/edits.h"

#include "runtime/history/dictation.h"
#include "runtime/rules/ask.h"
#include "runtime/rules/dice.h"

void
norn_log_add (NornRules *rules, NornIndices *log, uint32_t flags, uint32_t relation,
              const NornValue *fields, bool is_edit)
{
  const NornAllocator *allocator = rules->values.allocator;
  uint32_t width = rules->relations.all.at[relation].width;
  uint32_t head[] = { flags, relation, norn_count_fields (fields, width) };
  uint32_t size = norn_entry_size (head, is_edit), count = head[NORN_ENTRY_COUNT];

  if (!norn_net_need (rules->net, norn_array_reserve (allocator, log, size)))
    return;
  norn_array_append (allocator, log, head, NORN_ENTRY_FIELDS);
  norn_array_append (allocator, log, fields, count);
  norn_array_append (allocator, log, fields + width, size - NORN_ENTRY_FIELDS - count);
}

uint32_t
norn_rules_count_spares (const NornRules *rules, uint32_t relation, const NornValue *fields,
                         uint32_t count)
{
  uint32_t key[2 + NORN_MAX_FIELDS], entry;

  if (rules->spares.count == 0)
    return 0;
  key[0] = relation;
  key[1] = count;
  memcpy (key + 2, fields, count * sizeof *fields);
  entry = norn_pool_find (&rules->spares, key, 2 + count);
  return entry != NORN_NONE ? *norn_pool_note (&rules->spares, entry) : 0;
}

static void
count_spare (NornRules *rules, const uint32_t *entry, bool adds)
{
  uint32_t found = norn_pool_add (rules->values.allocator, &rules->spares,
                                  entry + NORN_ENTRY_RELATION, 2 + entry[NORN_ENTRY_COUNT]);

  if (norn_net_need (rules->net, found != NORN_NONE))
    *norn_pool_note (&rules->spares, found) += adds ? 1 : -1U;
}

static void
apply_edit (NornRules *rules, const uint32_t *entry, bool undoes)
{
  NornLayers layers = rules->net->layers.at[entry[NORN_ENTRY_RELATION]];
  uint32_t width = rules->relations.all.at[entry[NORN_ENTRY_RELATION]].width;
  uint32_t count = entry[NORN_ENTRY_COUNT];
  bool is_roll = entry[NORN_ENTRY_FLAGS] & NORN_FLAG_ROLL;
  bool states = ((entry[NORN_ENTRY_FLAGS] & NORN_FLAG_WENT) != 0) == undoes;
  NornValue row[2 * NORN_MAX_FIELDS];

  for (uint32_t i = 0; i < width; i++)
    {
      row[i] = i < count ? entry[NORN_ENTRY_FIELDS + i] : NORN_ABSENT;
      row[width + i] = i < count && is_roll ? entry[NORN_ENTRY_FIELDS + count + i] : NORN_ABSENT;
    }
  if (entry[NORN_ENTRY_FLAGS] & NORN_FLAG_SPARE)
    count_spare (rules, entry, states);
  else if (norn_net_state (rules->net, is_roll ? layers.rolls : layers.stated, row, states)
           && is_roll)
    rules->rolled += states ? 1 : -1U;
}

void
norn_edits_apply (NornRules *rules, const NornIndices *log, NornRange edits, bool undoes)
{
  NornIndices starts = { 0 };

  for (uint32_t at = edits.start; at < edits.end; at += norn_entry_size (log->at + at, true))
    if (undoes)
      norn_net_push (rules->net, &starts, at);
    else
      apply_edit (rules, log->at + at, false);
  while (starts.count > 0)
    apply_edit (rules, log->at + starts.at[--starts.count], true);
  norn_array_free (rules->values.allocator, &starts);
}

static NornStatus
refuse (NornEditing *self, NornFaultKind kind, NornValue operand)
{
  const NornStatement *statement = self->statement;
  uint32_t node = statement->head != NORN_NONE ? statement->head : statement->body;

  return norn_rules_fail (self->rules, self->syntax,
                          norn_fault_new (&self->rules->values, kind, node, operand));
}

static void
add_edit (NornEditing *self, uint32_t flags, uint32_t relation, const NornValue *fields)
{
  norn_log_add (self->rules, self->log, flags, relation, fields, true);
}

/* A pattern's constants, with the fields that it lacks absent. Returns how many it has. */
static uint32_t
read_pattern (const NornEditing *self, uint32_t pattern, NornValue fields[NORN_MAX_FIELDS])
{
  uint32_t count = 0;

  for (uint32_t i = 0; i < NORN_MAX_FIELDS; i++)
    fields[i] = NORN_ABSENT;
  norn_for_children (child, self->syntax, pattern)
    {
      const NornNode *field = &self->syntax->nodes.at[child];

      fields[count++] = field->kind == NORN_NODE_VALUE ? field->value : NORN_UNBOUND;
    }
  return count;
}

static NornValue
head_name (const NornEditing *self)
{
  return self->syntax->nodes.at[self->statement->head].value;
}

bool
norn_relations_widen (NornRelations *relations, uint32_t index, uint32_t least, uint32_t most)
{
  NornRelation *relation = &relations->all.at[index];
  bool fits = most <= relation->width && least >= norn_min (relation->least_width, relation->width);

  relation->width = norn_max (relation->width, most);
  relation->least_width = norn_min (relation->least_width, least);
  if (relation->spans != 0)
    relations->all.at[norn_relations_find (relations, relation->spans)].width = 1 + relation->width;
  return fits;
}

uint32_t
norn_rules_make_room (NornRules *rules, NornValue name, uint32_t least, uint32_t most)
{
  uint32_t index = norn_relations_add (rules->values.allocator, &rules->relations, name);
  bool fits;

  if (!norn_net_need (rules->net, index != NORN_NONE))
    return NORN_NONE;
  fits = norn_relations_widen (&rules->relations, index, least, most);
  if (index == rules->net->layers.count)
    norn_net_add_relation (rules->net, &rules->relations.all.at[index]);
  else
    rules->net->is_worn_out |= !fits;
  return rules->net->is_worn_out || rules->values.lacks_memory ? NORN_NONE : index;
}

static bool
is_stated (const NornTable *table, uint32_t row)
{
  return row != NORN_NONE && (*norn_table_state (table, row) & NORN_ROW_STATED) != 0;
}

bool
norn_rules_is_stated (const NornRules *rules, uint32_t relation, const NornValue *fields,
                      uint32_t count)
{
  NornTable *table = norn_rules_table (rules, rules->net->layers.at[relation].stated);
  NornValue row[NORN_MAX_FIELDS];

  norn_pad_fields (row, table->rows.width, fields, count);
  return is_stated (table, norn_table_find_any (rules->net->values, table, row));
}

static NornTable *
stated_table (const NornEditing *self, uint32_t relation)
{
  return norn_rules_table (self->rules, self->rules->net->layers.at[relation].stated);
}

static NornStatus
state (NornEditing *self)
{
  NornValue fields[NORN_MAX_FIELDS];
  uint32_t count = read_pattern (self, self->statement->head, fields);
  uint32_t relation = norn_relations_find (&self->rules->relations, head_name (self));

  if (count == NORN_MAX_FIELDS && relation != NORN_NONE
      && self->rules->relations.all.at[relation].spans != 0)
    return refuse (self, NORN_FAULT_LONG_PAST, head_name (self));
  relation = norn_rules_make_room (self->rules, head_name (self), count, count);
  if (relation == NORN_NONE)
    return NORN_BUDGET_SPENT;
  if (norn_rules_is_stated (self->rules, relation, fields, NORN_MAX_FIELDS))
    return refuse (self, NORN_FAULT_STATED_ALREADY, NORN_ABSENT);
  add_edit (self, 0, relation, fields);
  return NORN_OK;
}

void
norn_edits_log_withdrawal (NornEditing *self, uint32_t relation, const NornValue *row)
{
  uint32_t count = norn_count_fields (row, self->rules->relations.all.at[relation].width);

  for (uint32_t spares = norn_rules_count_spares (self->rules, relation, row, count); spares > 0;
       spares--)
    add_edit (self, NORN_FLAG_SPARE | NORN_FLAG_WENT, relation, row);
  add_edit (self, NORN_FLAG_WENT, relation, row);
}

static void
withdraw_match (NornEditing *self, uint32_t relation, const NornValue *row, void *data)
{
  norn_edits_log_withdrawal (self, relation, row);
}

/* A row that is stated but has yet to arrive is in no index. */
void
norn_edits_visit_stated (NornEditing *self, uint32_t relation, const NornValue *fields,
                         uint32_t count, NornStatedVisitor visit, void *data)
{
  NornTable *table = stated_table (self, relation);
  NornCursor cursor = norn_cursor_open (&self->rules->values, table, fields, count);

  for (uint32_t row; (row = norn_cursor_next (&cursor, &self->budget)) != NORN_NONE;)
    if (is_stated (table, row))
      visit (self, relation, norn_rows_at (&table->rows, row), data);
  for (uint32_t i = table->arriving.taken; i < table->arriving.rows.count; i++)
    {
      const NornValue *row = norn_rows_at (&table->rows, table->arriving.rows.at[i]);

      if (is_stated (table, table->arriving.rows.at[i]) && count <= table->rows.width
          && norn_fields_match (row, fields, count))
        visit (self, relation, row, data);
    }
}

/* That very fact, if it is stated or stands in for one that is; else all that the pattern matches.
 */
static NornStatus
withdraw (NornEditing *self)
{
  NornRules *rules = self->rules;
  NornValue fields[NORN_MAX_FIELDS];
  uint32_t count = read_pattern (self, self->statement->head, fields), before = self->log->count,
           row;
  uint32_t relation = norn_relations_find (&rules->relations, head_name (self));
  const NornValue *exact = fields;
  NornTable *table;

  if (relation >= rules->net->layers.count || count > rules->relations.all.at[relation].width)
    return refuse (self, NORN_FAULT_NOT_STATED, NORN_ABSENT);
  table = stated_table (self, relation);
  row = norn_table_find_any (&rules->values, table, fields);
  if (!is_stated (table, row)
      && (row = norn_rules_find_roll (rules, relation, fields)) != NORN_NONE)
    exact =
        norn_rows_at (&norn_rules_table (rules, rules->net->layers.at[relation].rolls)->rows, row);
  if (is_stated (table, norn_table_find_any (&rules->values, table, exact)))
    norn_edits_log_withdrawal (self, relation, exact);
  else
    norn_edits_visit_stated (self, relation, fields, count, withdraw_match, NULL);
  return self->log->count > before ? NORN_OK : refuse (self, NORN_FAULT_NOT_STATED, NORN_ABSENT);
}

static bool
has_dice (const NornValues *values, const NornValue *fields, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    if (norn_is_dice (values, fields[i]))
      return true;
  return false;
}

/* Adds the facts with dice whose rolls give a fact, or which match a pattern. */
static void
add_rolled (NornEditing *self, NornFacts *dice, uint32_t relation, const NornValue *fields,
            uint32_t count, bool of_dice)
{
  NornValue room[2 * NORN_MAX_FIELDS];
  NornCursor cursor = norn_rules_open_rolls (self->rules, relation, fields, count, of_dice, room);

  for (uint32_t row; (row = norn_cursor_next (&cursor, &self->budget)) != NORN_NONE;)
    norn_facts_add (dice, self->rules, relation, norn_rows_at (&cursor.table->rows, row),
                    cursor.table->rows.width / 2, 0);
}

/* The facts to roll, in order: those that match and have dice, and those for which a match stands
 * in. A pattern by itself may name the dice of one that has been rolled. */
static NornStatus
list_dice (NornEditing *self, NornFacts **out_dice)
{
  NornRules *rules = self->rules;
  NornFacts *matches, *dice = norn_facts_new (rules);
  uint32_t count, body = self->statement->body;
  uint32_t relation = norn_relations_find (&rules->relations, self->syntax->nodes.at[body].value);
  NornStatus status =
      norn_ask_query (rules, self->syntax, self->statement, &self->budget, &matches, &count);
  NornValue fields[NORN_MAX_FIELDS];

  for (uint32_t i = 0; status == NORN_OK && i < matches->sections.count; i++)
    {
      const NornSection *section = &matches->sections.at[i];

      for (uint32_t j = 0; j < norn_section_count (section); j++)
        if (has_dice (&rules->values, norn_section_at (section, j), section->width))
          norn_facts_add (dice, rules, section->relation, norn_section_at (section, j),
                          section->width, 0);
        else
          add_rolled (self, dice, section->relation, norn_section_at (section, j), section->width,
                      false);
    }
  norn_facts_free (matches);
  if (norn_pattern_is_plain (self->syntax, body) && relation < rules->net->layers.count
      && has_dice (&rules->values, fields, count = read_pattern (self, body, fields)))
    add_rolled (self, dice, relation, fields, count, true);
  return norn_facts_finish (dice, status, out_dice);
}

const NornValue *
norn_rules_find_result (const NornRules *rules, const uint32_t *entry)
{
  uint32_t relation = entry[NORN_ENTRY_RELATION], width = rules->relations.all.at[relation].width;
  NornValue fields[NORN_MAX_FIELDS], room[2 * NORN_MAX_FIELDS];
  NornCursor cursor;
  uint32_t row;

  norn_pad_fields (fields, width, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
  cursor = norn_rules_open_rolls (rules, relation, fields, width, true, room);
  row = norn_cursor_next (&cursor, &(int64_t){ 0 });
  return row != NORN_NONE ? norn_rows_at (&cursor.table->rows, row) : NULL;
}

static void
roll_fact (NornEditing *self, uint32_t relation, const NornValue *fields)
{
  NornRules *rules = self->rules;
  NornRelation *shape = &rules->relations.all.at[relation];
  NornValue row[2 * NORN_MAX_FIELDS];
  NornCursor cursor = norn_rules_open_rolls (rules, relation, fields, shape->width, true, row);
  uint32_t earlier = norn_cursor_next (&cursor, &self->budget);

  if (earlier != NORN_NONE)
    add_edit (self, NORN_FLAG_ROLL | NORN_FLAG_WENT, relation,
              norn_rows_at (&cursor.table->rows, earlier));
  for (uint32_t i = 0; i < shape->width; i++)
    {
      row[i] = fields[i];
      row[shape->width + i] = norn_dice_roll (&rules->values, fields[i], self->stream);
      if (self->stepping != NULL)
        row[shape->width + i] =
            norn_direct_field (self->stepping, relation, fields, i, row[shape->width + i]);
    }
  rules->net->is_worn_out |= rules->net->layers.at[relation].rolls == NORN_NONE;
  shape->is_rolled = true;
  add_edit (self, NORN_FLAG_ROLL, relation, row);
}

static NornStatus
roll (NornEditing *self)
{
  NornRules *rules = self->rules;
  uint32_t before = self->log->count;
  NornFacts *dice;
  NornStatus status = list_dice (self, &dice);
  NornValue fault;

  if (status != NORN_OK)
    return status;
  for (uint32_t i = 0; i < dice->sections.count; i++)
    for (uint32_t j = 0; j < norn_section_count (&dice->sections.at[i]); j++)
      roll_fact (self, dice->sections.at[i].relation, norn_section_at (&dice->sections.at[i], j));
  norn_facts_free (dice);
  fault = norn_fault_catch (&rules->values, self->statement->body, 0);
  if (fault != 0)
    return norn_rules_fail (rules, self->syntax, fault);
  if (rules->net->is_worn_out)
    return NORN_BUDGET_SPENT;
  return self->log->count > before ? NORN_OK : refuse (self, NORN_FAULT_NO_DICE, NORN_ABSENT);
}

/* What is known of a deck. A name may be on several cards, which differ in a further field. */
typedef struct
{
  NornRows names; /* with how many cards of each are left, which may be fewer than none */
  uint32_t drawn;
  int32_t last_number;
} Deck;

static void
count_card (NornEditing *self, Deck *deck, NornValue name, int32_t copies)
{
  uint32_t row = norn_rows_add (self->rules->values.allocator, &deck->names, &name);

  if (norn_net_need (self->rules->net, row != NORN_NONE))
    *norn_rows_extra (&deck->names, row) += (uint32_t) copies;
}

static void
count_cards (NornEditing *self, Deck *deck)
{
  NornRules *rules = self->rules;
  uint32_t relation =
      norn_relations_find (&rules->relations, norn_values_add_name (&rules->values, "card"));
  NornValue fields[] = { head_name (self), NORN_UNBOUND };
  NornCursor cursor = { 0 };

  if (relation < rules->net->layers.count)
    cursor = norn_cursor_open (
        &rules->values, norn_rules_table (rules, rules->net->layers.at[relation].shown), fields, 2);
  for (uint32_t row; (row = norn_cursor_next (&cursor, &self->budget)) != NORN_NONE;)
    count_card (self, deck, norn_rows_at (&cursor.table->rows, row)[1], 1);
}

/* A shuffle withdraws them on the way. */
static void
count_drawn (NornEditing *self, Deck *deck, uint32_t relation)
{
  NornValue fields[] = { head_name (self), NORN_UNBOUND };
  NornCursor cursor =
      norn_cursor_open (&self->rules->values, stated_table (self, relation), fields, 2);

  for (uint32_t row; (row = norn_cursor_next (&cursor, &self->budget)) != NORN_NONE;)
    if (is_stated (cursor.table, row))
      {
        const NornValue *drawn = norn_rows_at (&cursor.table->rows, row);

        count_card (self, deck, drawn[1], -1);
        deck->drawn++;
        if (norn_is_small (drawn[2]) && norn_small_number (drawn[2]) > deck->last_number)
          deck->last_number = norn_small_number (drawn[2]);
        if (self->statement->kind == NORN_STATEMENT_SHUFFLE)
          add_edit (self, NORN_FLAG_WENT, relation, drawn);
      }
}

/* Each card gets a random number from its name, and the lowest is drawn, so their order is nothing
 * to it. */
static NornStatus
draw_from (NornEditing *self, const Deck *deck, uint32_t relation)
{
  NornValues *values = &self->rules->values;
  NornValue fields[NORN_MAX_FIELDS];
  uint64_t lowest = UINT64_MAX;

  read_pattern (self, self->statement->head, fields);
  *self->stream = norn_stream_advance (*self->stream);
  for (uint32_t row = 0; row < deck->names.count; row++)
    {
      NornValue name = *norn_rows_at (&deck->names, row);
      NornStream stream = norn_stream_turn (*self->stream, norn_value_hash (values, name));

      for (int32_t left = (int32_t) *norn_rows_extra (&deck->names, row); left > 0; left--)
        if (norn_mix (stream = norn_stream_advance (stream)) <= lowest)
          {
            lowest = norn_mix (stream);
            fields[1] = name;
          }
    }
  if (fields[1] == NORN_ABSENT)
    return refuse (self, NORN_FAULT_EMPTY_DECK, head_name (self));
  if (self->stepping != NULL)
    fields[1] = norn_direct_card (self->stepping, &deck->names, fields[1]);
  fields[0] = head_name (self);
  fields[2] = norn_values_add_number (
      values, norn_whole (1 + (int64_t) norn_max (deck->drawn, (uint32_t) deck->last_number)));
  add_edit (self, 0, relation, fields);
  return NORN_OK;
}

static NornStatus
use_deck (NornEditing *self)
{
  NornRules *rules = self->rules;
  uint32_t relation =
      norn_rules_make_room (rules, norn_values_add_name (&rules->values, "drawn"), 3, 3);
  Deck deck = { norn_rows_new (1, 1) };
  NornStatus status = NORN_OK;

  if (relation == NORN_NONE)
    return NORN_BUDGET_SPENT;
  count_cards (self, &deck);
  count_drawn (self, &deck, relation);
  if (deck.names.count == 0)
    status = refuse (self, NORN_FAULT_NO_DECK, head_name (self));
  else if (self->statement->kind == NORN_STATEMENT_DRAW)
    status = draw_from (self, &deck, relation);
  else if (deck.drawn == 0)
    status = refuse (self, NORN_FAULT_NOTHING_DRAWN, head_name (self));
  norn_rows_free (rules->values.allocator, &deck.names);
  return status;
}

NornStatus
norn_edits_make (NornEditing *editing)
{
  NornStatementKind kind = editing->statement->kind;
  uint32_t before = editing->log->count;
  NornStatus status = kind == NORN_STATEMENT_STATE      ? state (editing)
                      : kind == NORN_STATEMENT_WITHDRAW ? withdraw (editing)
                      : kind == NORN_STATEMENT_ROLL     ? roll (editing)
                                                        : use_deck (editing);

  if (editing->rules->values.lacks_memory)
    status = NORN_NO_MEMORY;
  if (status == NORN_OK)
    norn_edits_apply (editing->rules, editing->log, (NornRange){ before, editing->log->count },
                      false);
  else
    editing->log->count = before;
  return status;
}
