/* The edits that events and moves make. Unlike a statement's, each is made at once, in a net that
 * need not be settled, and none is a fault. */
#include "runtime/rules/edits.h"

static void
apply_from (NornEditing *self, uint32_t start)
{
  norn_edits_apply (self->rules, self->log, (NornRange){ start, self->log->count }, false);
}

static void
make (NornEditing *self, uint32_t flags, uint32_t relation, const NornValue *fields, uint32_t count)
{
  uint32_t start = self->log->count;
  NornValue row[NORN_MAX_FIELDS];

  norn_pad_fields (row, self->rules->relations.all.at[relation].width, fields, count);
  norn_log_add (self->rules, self->log, flags, relation, row, true);
  apply_from (self, start);
}

void
norn_edits_state (NornEditing *editing, uint32_t relation, const NornValue *fields, uint32_t count)
{
  if (!norn_rules_is_stated (editing->rules, relation, fields, count))
    make (editing, 0, relation, fields, count);
}

static void
withdraw_row (NornEditing *self, uint32_t relation, const NornValue *row, void *spared)
{
  if (spared == NULL
      || !norn_words_equal (row, spared, self->rules->relations.all.at[relation].width))
    norn_edits_log_withdrawal (self, relation, row);
}

void
norn_edits_withdraw (NornEditing *editing, uint32_t relation, const NornValue *fields,
                     uint32_t count)
{
  NornRules *rules = editing->rules;
  uint32_t start = editing->log->count, width = rules->relations.all.at[relation].width;
  NornValue room[2 * NORN_MAX_FIELDS];
  NornCursor rolls;

  norn_edits_visit_stated (editing, relation, fields, count, withdraw_row, NULL);
  apply_from (editing, start);
  /* A match may stand in for a stated fact with dice. */
  rolls = norn_rules_open_rolls (rules, relation, fields, count, false, room);
  for (uint32_t row; (row = norn_cursor_next (&rolls, &editing->budget)) != NORN_NONE;)
    if (norn_rules_is_stated (rules, relation, norn_rows_at (&rolls.table->rows, row), width))
      make (editing, NORN_FLAG_WENT, relation, norn_rows_at (&rolls.table->rows, row), width);
}

void
norn_edits_replace (NornEditing *editing, NornShelf shelf, NornValue label)
{
  uint32_t relation = shelf.relation, count = shelf.count + 1, start;
  NornValue row[NORN_MAX_FIELDS];

  norn_shelf_aim (&shelf, label);
  norn_edits_state (editing, relation, shelf.fields, count);
  norn_pad_fields (row, editing->rules->relations.all.at[relation].width, shelf.fields, count);
  start = editing->log->count;
  norn_edits_visit_stated (editing, relation, shelf.fields, norn_shelf_aim (&shelf, NORN_UNBOUND),
                           withdraw_row, row);
  apply_from (editing, start);
  while (norn_rules_count_spares (editing->rules, relation, row, count) > 0
         && !editing->rules->values.lacks_memory)
    make (editing, NORN_FLAG_SPARE | NORN_FLAG_WENT, relation, row, count);
}

void
norn_edits_add_copy (NornEditing *editing, NornShelf shelf, NornValue label)
{
  bool is_stated;

  norn_shelf_aim (&shelf, label);
  is_stated = norn_rules_is_stated (editing->rules, shelf.relation, shelf.fields, shelf.count + 1);
  make (editing, is_stated ? NORN_FLAG_SPARE : 0, shelf.relation, shelf.fields, shelf.count + 1);
}

void
norn_edits_remove_copy (NornEditing *editing, NornShelf shelf, NornValue label)
{
  uint32_t count = norn_shelf_aim (&shelf, label);

  if (label != NORN_UNBOUND
      && norn_rules_count_spares (editing->rules, shelf.relation, shelf.fields, shelf.count + 1)
             > 0)
    make (editing, NORN_FLAG_SPARE | NORN_FLAG_WENT, shelf.relation, shelf.fields, shelf.count + 1);
  else
    norn_edits_withdraw (editing, shelf.relation, shelf.fields, count);
}

typedef struct
{
  uint32_t column;
  NornValue value;
} Least;

static void
note_least (NornEditing *self, uint32_t relation, const NornValue *row, void *data)
{
  Least *least = data;
  NornValue value = row[least->column];

  if (value != NORN_ABSENT
      && (least->value == NORN_ABSENT
          || norn_value_compare (&self->rules->values, value, least->value) < 0))
    least->value = value;
}

NornValue
norn_edits_find_least (NornEditing *editing, NornShelf shelf)
{
  Least least = { shelf.count, NORN_ABSENT };

  norn_edits_visit_stated (editing, shelf.relation, shelf.fields,
                           norn_shelf_aim (&shelf, NORN_UNBOUND), note_least, &least);
  return least.value;
}
