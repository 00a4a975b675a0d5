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
norn_edits_replace (NornEditing *editing, uint32_t relation, const NornValue *fields,
                    uint32_t count)
{
  NornValue row[NORN_MAX_FIELDS];
  uint32_t start;

  norn_edits_state (editing, relation, fields, count);
  norn_pad_fields (row, editing->rules->relations.all.at[relation].width, fields, count);
  start = editing->log->count;
  norn_edits_visit_stated (editing, relation, fields, count - 1, withdraw_row, row);
  apply_from (editing, start);
  while (count == 1 && norn_rules_count_spares (editing->rules, relation, *fields) > 0
         && !editing->rules->values.lacks_memory)
    make (editing, NORN_FLAG_SPARE | NORN_FLAG_WENT, relation, fields, 1);
}

void
norn_edits_add_copy (NornEditing *editing, uint32_t relation, NornValue label)
{
  make (editing, norn_rules_is_stated (editing->rules, relation, &label, 1) ? NORN_FLAG_SPARE : 0,
        relation, &label, 1);
}

void
norn_edits_remove_copy (NornEditing *editing, uint32_t relation, NornValue label)
{
  if (norn_rules_count_spares (editing->rules, relation, label) > 0)
    make (editing, NORN_FLAG_SPARE | NORN_FLAG_WENT, relation, &label, 1);
  else
    norn_edits_withdraw (editing, relation, &label, 1);
}

static void
note_least (NornEditing *self, uint32_t relation, const NornValue *row, void *data)
{
  NornValue *least = data;

  if (*least == NORN_ABSENT || norn_value_compare (&self->rules->values, *row, *least) < 0)
    *least = *row;
}

NornValue
norn_edits_find_least (NornEditing *editing, uint32_t relation)
{
  NornValue least = NORN_ABSENT;

  norn_edits_visit_stated (editing, relation, &(NornValue){ NORN_UNBOUND }, 1, note_least, &least);
  return least;
}
