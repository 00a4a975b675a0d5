/* The bindings for which `auto` events are eligible, which are the rows of their cues (ties.h).
 * Those in a save have had their turn. Any other is a patch's doing, and so is newly eligible.
 *
 * A patch may change an event's variables, so bindings are compared in those that have kept their
 * names. The origin's `cues` has each saved row with NORN_UNBOUND for the others. It also has the
 * row's first field alone, whose note is where one such row is.
 */
#include "runtime/saves/reader.h"
#include "runtime/saves/scribe.h"

static NornValue
variable_name (const NornProgram *program, uint32_t event, uint32_t index)
{
  return program->variables.at[program->events.at[event].variables.start + index];
}

static uint32_t
count_variables (const NornProgram *program, uint32_t event)
{
  return norn_event_count_bound (&program->events.at[event]);
}

static void
put_event (NornSaveScribe *self, uint32_t event)
{
  norn_save_put (self, NORN_ITEM_PRESENT);
  norn_save_put_name (self, self->program->events.at[event].name);
  norn_save_put (self, count_variables (self->program, event));
  for (uint32_t i = 0; i < count_variables (self->program, event); i++)
    norn_save_put_value (self, variable_name (self->program, event, i));
}

/* The rows of a table are all of one event, or all of one ruleset. */
static void
put_cue (NornSaveScribe *self, const NornTable *table)
{
  uint32_t written = 0;

  for (uint32_t row = 0; row < table->rows.words.count; row++)
    {
      const NornValue *fields = norn_rows_at (&table->rows, row);

      if (!norn_table_holds (table, row) || norn_small_number (fields[0]) < 0)
        continue;
      if (written++ == 0)
        put_event (self, (uint32_t) norn_small_number (fields[0]));
      norn_save_put (self, NORN_ITEM_PRESENT);
      for (uint32_t i = 1; i < table->rows.width; i++)
        norn_save_put_value (self, fields[i]);
    }
  if (written > 0)
    norn_save_put (self, 0);
}

void
norn_save_put_cues (NornSaveScribe *self)
{
  NornRules *rules = &self->world->rules;

  for (uint32_t i = 0; self->program->has_rounds && i < rules->net->layers.count; i++)
    if (rules->relations.all.at[i].is_cue)
      put_cue (self, norn_rules_table (rules, rules->net->layers.at[i].shown));
  norn_save_put (self, 0);
}

static void
keep_row (NornSaveReader *self, const NornValue *row, uint32_t width)
{
  NornPool *cues = &self->origin->cues;
  uint32_t whole = norn_pool_add (self->allocator, cues, row, width);
  uint32_t head = norn_pool_add (self->allocator, cues, row, 1);

  if (norn_save_has_memory (self, whole != NORN_NONE && head != NORN_NONE))
    *norn_pool_note (cues, head) = whole;
}

static void
get_cue (NornSaveReader *self)
{
  uint32_t event = norn_save_find_event (self, norn_save_get_name (self));
  uint32_t count = norn_save_get (self, NORN_MAX_FIELDS - 1), places[NORN_MAX_FIELDS] = { 0 };
  bool is_auto = event != NORN_NONE && self->program->events.at[event].trigger == NORN_TRIGGER_AUTO
                 && count_variables (self->program, event) < NORN_MAX_FIELDS;
  uint32_t width = is_auto ? 1 + count_variables (self->program, event) : 0;
  NornValue row[NORN_MAX_FIELDS];

  for (uint32_t i = 0; i < count; i++)
    {
      uint32_t saved = norn_save_get_name (self);
      NornSymbol name = self->names.at[saved].symbol;

      for (uint32_t place = 1; name != NORN_NONE && place < width; place++)
        if (variable_name (self->program, event, place - 1) == norn_name (name))
          places[i] = place;
    }
  for (uint32_t place = 1; place < width; place++)
    row[place] = NORN_UNBOUND;
  while (norn_save_get_item (self) != 0)
    {
      for (uint32_t i = 0; i < count; i++)
        row[places[i]] = norn_save_get_value (self, 0);
      row[0] = norn_small ((int32_t) event);
      if (is_auto)
        keep_row (self, row, width);
    }
}

void
norn_save_get_cues (NornSaveReader *self)
{
  while (norn_save_get_item (self) != 0)
    get_cue (self);
}

bool
norn_origin_has_cue (const NornWorld *world, const NornValue *row)
{
  const NornPool *cues = &world->origin.cues;
  uint32_t head = norn_pool_find (cues, row, 1), sample;
  NornValue key[NORN_MAX_FIELDS];

  if (head == NORN_NONE)
    return false;
  sample = *norn_pool_note (cues, head);
  for (uint32_t i = 0; i < norn_pool_length (cues, sample); i++)
    key[i] = cues->words.at[sample + i] != NORN_UNBOUND ? row[i] : NORN_UNBOUND;
  return norn_pool_find (cues, key, norn_pool_length (cues, sample)) != NORN_NONE;
}
