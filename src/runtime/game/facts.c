/* The facts of a settled step are those that hold now, less all that has been logged since. So the
 * net is only read, and may be in the middle of a later step. */
#include "runtime/game/detour.h"
#include "runtime/game/ledger.h"
#include "runtime/game/phrasing.h"
#include "runtime/rules/past.h"
#include "runtime/ties/mirror.h"

typedef struct
{
  NornWorld *world;
  NornFactPattern pattern;
  uint32_t relation; /* the rules', or NORN_NONE */
  bool is_loose;
  int32_t sign; /* of what is being added */
  NornLedger ledger;
} Finder;

static void
add_fact (void *data, const NornValue *fields, uint32_t count, int32_t copies)
{
  Finder *self = data;

  if (count >= self->pattern.count
      && norn_fields_match (fields, self->pattern.fields, self->pattern.count))
    norn_ledger_add (&self->ledger, self->pattern.name, fields, count, self->sign * copies);
}

/* Of a loose tie, the rules keep only what the store has no term for. */
static bool
is_in_store (const Finder *self, const NornValue *fields, uint32_t count)
{
  return self->is_loose && norn_loan_has (self->world, self->pattern.tie, fields, count);
}

static void
add_entry (void *data, const uint32_t *entry, int sign)
{
  const NornValue *fields = entry + NORN_ENTRY_FIELDS;
  Finder *self = data;

  if (entry[NORN_ENTRY_RELATION] == self->relation
      && !is_in_store (self, fields, entry[NORN_ENTRY_COUNT]))
    add_fact (self, fields, entry[NORN_ENTRY_COUNT], sign);
}

/* Those of the steps from `first` on. */
static void
add_acts (Finder *self, uint32_t first)
{
  const NornRules *rules = &self->world->rules;

  for (uint32_t act = rules->applied; act > 0 && rules->acts.at[act - 1].step >= first;
       act = rules->acts.at[act - 1].parent)
    norn_act_visit_changes (self->world, &rules->acts.at[act - 1], add_entry, self);
}

/* As of the last act. A loose tie's rows may be left from a loan, so its log is read instead. */
static void
add_rows (Finder *self)
{
  NornRules *rules = &self->world->rules;
  NornTable *table = norn_rules_table (rules, rules->net->layers.at[self->relation].shown);
  NornCursor cursor =
      (norn_world_is_settled (self->world) ? norn_cursor_open : norn_cursor_open_as_is) (
          &rules->values, table, self->pattern.fields, self->pattern.count);
  uint32_t width = table->rows.width;
  bool has_own = false;

  for (uint32_t row; (row = norn_cursor_next (&cursor, &(int64_t){ 0 })) != NORN_NONE;)
    if (self->is_loose)
      has_own |= !is_in_store (self, norn_rows_at (&table->rows, row), width);
    else
      add_fact (self, norn_rows_at (&table->rows, row), width, 1);
  for (uint32_t row = 0; !self->is_loose && row < table->changes.count; row++)
    add_fact (self, norn_rows_at (&table->changes, row), width,
              -(int32_t) *norn_rows_extra (&table->changes, row));
  if (!self->is_loose || (!has_own && table->changes.count == 0))
    return;
  norn_visit_saved_facts (self->world, add_entry, self);
  add_acts (self, 0);
}

static void
add_facts (Finder *self, uint32_t step)
{
  NornWorld *world = self->world;

  self->relation = norn_relations_find (&world->rules.relations, self->pattern.name);
  self->sign = 1;
  if (self->relation < world->rules.net->layers.count)
    add_rows (self);
  if (self->is_loose)
    norn_loan_visit_facts (world, self->pattern.tie, add_fact, self);

  self->sign = -1;
  if (self->relation != NORN_NONE)
    add_acts (self, step + 1);
  for (NornPlace place = world->place; self->is_loose && place.step > step; place.step--)
    norn_loan_visit_changes (world, self->pattern.tie, place, add_fact, self);
}

/* Whether it has the world's last act, and has logged whatever it has done since. */
static bool
can_read_net (const NornWorld *world)
{
  const NornRules *rules = &world->rules;
  const NornNet *net = rules->net;

  return net != NULL && rules->script.is_done && !net->is_worn_out && !rules->values.lacks_memory
         && rules->applied == norn_history_scene (&world->history, world->place).act
         && (net->logs_changes
             || (rules->tentative == NORN_NONE && net->running == NULL
                 && net->batch_table == NORN_NONE && net->tasks.count == 0));
}

static void
pack (NornParcel *parcel, NornLedger *ledger)
{
  NornFactList *list = norn_parcel_take (parcel, 1, sizeof *list);
  NornFactInfo *facts;

  norn_ledger_close (ledger);
  facts = norn_parcel_take (parcel, ledger->entries.count, sizeof *facts);
  if (facts == NULL)
    return;
  list->at = facts;
  for (uint32_t i = 0; i < ledger->entries.count; i++)
    {
      NornLedgerLine line = norn_ledger_line (ledger, i);
      NornFactInfo *fact = &facts[list->count];

      if (line.sum < 0)
        continue;
      norn_print_fact (&parcel->printer, line.name, line.fields, line.count);
      fact->text = norn_parcel_printed (parcel);
      fact->fields = norn_parcel_values (parcel, line.fields, line.count);
      fact->field_count = line.count;
      list->count++;
    }
}

static NornStatus
read_facts (Finder *self, uint32_t step)
{
  const NornTie *tie = self->pattern.tie;
  NornParcel *parcel = self->ledger.parcel;
  NornDetour detour = { self->world };
  NornStatus status = NORN_OK;

  self->is_loose = tie != NULL && tie->relation == NORN_NONE;
  if (self->is_loose && tie->tag != NORN_NONE && norn_world_has_new_storyline (self->world, step))
    status = norn_detour_begin (&detour, self->world, step);
  if (status == NORN_OK)
    {
      add_facts (self, step);
      parcel->has_failed |= self->world->rules.values.lacks_memory;
      pack (parcel, &self->ledger);
    }
  return norn_detour_end (&detour, status);
}

static NornStatus
find (NornParcel *parcel, const NornPhrasing *phrasing, uint32_t step)
{
  Finder self = { parcel->world, .ledger = { parcel } };
  NornDetour detour = { self.world };
  NornStatus status = norn_world_find_settled (self.world, &step);

  if (status == NORN_OK && !can_read_net (self.world))
    status = norn_detour_begin (&detour, self.world, NORN_NOW);
  if (status == NORN_OK && (status = norn_phrasing_as_fact (phrasing, &self.pattern)) == NORN_OK)
    status = read_facts (&self, step);
  norn_ledger_free (&self.ledger);
  return norn_detour_end (&detour, status);
}

NornStatus
norn_world_find_facts (NornWorld *world, uint32_t step, NornFactList **out_facts,
                       const char *pattern, ...)
{
  NornParcel parcel = norn_parcel_new (world);
  NornPhrasing phrasing;
  NornStatus status;
  va_list arguments;

  va_start (arguments, pattern);
  status = norn_phrasing_read (&phrasing, world, false, pattern, &arguments);
  va_end (arguments);
  if (status == NORN_OK)
    status = find (&parcel, &phrasing, step);
  norn_phrasing_free (&phrasing);
  *out_facts = norn_parcel_finish (&parcel, &status);
  return status;
}
