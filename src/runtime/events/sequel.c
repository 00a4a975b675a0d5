#include "runtime/events/occurrence.h"
#include "runtime/events/rounds.h"
#include "runtime/rules/evaluate.h"

void
norn_sequel_free (const NornAllocator *allocator, NornSequel *sequel)
{
  norn_arrays_free (allocator, NornSequel, sequel, happenings, casts, throws, queue);
  norn_rows_free (allocator, &sequel->counts);
  norn_pool_free (allocator, &sequel->rows);
}

void
norn_sequel_clear (NornWorld *world)
{
  NornSequel *self = &world->sequel;

  norn_rows_free (&world->config.allocator, &self->counts);
  norn_pool_free (&world->config.allocator, &self->rows);
  self->counts = norn_rows_new (1, 1);
  self->rows = (NornPool){ 0 };
  self->happenings.count = self->casts.count = self->throws.count = self->queue.count = 0;
  self->next = self->sorted = self->autos = self->waves = 0;
  self->owes_cast = false;
}

static const NornRuleset *
ruleset_of (const NornWorld *world, uint32_t storyline)
{
  return &world->program->rulesets.at[world->storylines.all.at[storyline].ruleset];
}

static uint32_t
read_count (const NornWorld *world, uint32_t storyline, NornTerm original)
{
  NornTerm term = norn_lens_term (norn_storyline_lens (world, storyline), original);
  NornRows counts = norn_rows_borrow (&world->sequel.counts, 1);
  uint32_t row = norn_rows_find (&counts, &term);

  return world->store.at[term].count + (row != NORN_NONE ? *norn_rows_extra (&counts, row) : 0);
}

static void
raise_count (NornWorld *world, uint32_t storyline, NornTerm original)
{
  NornTerm term = norn_lens_term (norn_storyline_lens (world, storyline), original);
  uint32_t row = norn_rows_add (&world->config.allocator, &world->sequel.counts, &term);

  if (norn_net_need (world->rules.net, row != NORN_NONE))
    ++*norn_rows_extra (&world->sequel.counts, row);
}

void
norn_sequel_add (NornWorld *world, const NornHappening *happening)
{
  NornHappening added = *happening;

  added.cast = world->sequel.casts.count;
  added.edits = world->rules.log.count;
  world->sequel.owes_cast = norn_net_push (world->rules.net, &world->sequel.happenings, added)
                            && added.event != NORN_NONE;
}

/* Its outcome is known by now. */
static void
finish_occurrence (NornWorld *world)
{
  NornSequel *self = &world->sequel;
  const NornHappening *last = &self->happenings.at[self->happenings.count - 1];

  self->owes_cast = false;
  norn_net_need (world->rules.net,
                 norn_array_copy (&world->config.allocator, &self->casts, &world->cast));
  norn_keep_throws (world, last->event);
  if (world->program->has_rounds && norn_event_ends (world->program, last->event, last->outcome))
    raise_count (world, last->storyline, ruleset_of (world, last->storyline)->ended);
}

bool
norn_sequel_has_begun (const NornWorld *world, uint32_t storyline)
{
  const NornOwner *owner = norn_storyline_owner (&world->storylines, storyline);

  for (uint32_t i = 0; owner != NULL && i < world->program->moulds.at[owner->mould].rulesets.count;
       i++)
    if (read_count (world, owner->first + i, ruleset_of (world, owner->first + i)->begun) > 0)
      return true;
  return owner == NULL;
}

static NornStatus
refuse (NornWorld *world, NornFaultKind kind, NornSymbol name, NornSpan span)
{
  NornRules *rules = &world->rules;
  NornStatus status = norn_rules_fail (
      rules, NULL, norn_fault_new (&rules->values, kind, NORN_NONE, norn_name (name)));

  rules->fault_span = span;
  return status;
}

/* ---- The queue ---- */

static const NornValue *
read_call (const NornWorld *world, NornCall call)
{
  return world->sequel.rows.words.at + call.row;
}

static bool
is_cue (const NornWorld *world, const NornTable *table)
{
  return table->relation != NORN_NONE && world->rules.relations.all.at[table->relation].is_cue;
}

static void
add_call (NornWorld *world, uint32_t table, const NornValue *row)
{
  NornSequel *self = &world->sequel;
  NornCall call = { norn_pool_add (&world->config.allocator, &self->rows, row,
                                   norn_rules_table (&world->rules, table)->rows.width),
                    table };

  if (norn_net_need (world->rules.net, call.row != NORN_NONE)
      && !*norn_pool_note (&self->rows, call.row)
      && norn_net_push (world->rules.net, &self->queue, call))
    *norn_pool_note (&self->rows, call.row) = true;
}

/* Storylines have the negative numbers, and so come first. */
static int
compare_calls (void *data, const void *a, const void *b)
{
  const NornWorld *world = data;
  NornCall one = *(const NornCall *) a, other = *(const NornCall *) b;

  return norn_fields_compare (
      &world->rules.values, read_call (world, one), read_call (world, other),
      one.table == other.table ? norn_pool_length (&world->sequel.rows, one.row) : 1);
}

static void
sort_calls (NornWorld *world, uint32_t first)
{
  NornSequel *self = &world->sequel;

  if (self->queue.count > first + 1)
    norn_net_need (world->rules.net, norn_sort (&world->config.allocator, self->queue.at + first,
                                                self->queue.count - first, sizeof *self->queue.at,
                                                compare_calls, world));
}

/* Takes the cues' changes out of the net's log. */
static void
call_newcomers (NornWorld *world)
{
  NornNet *net = world->rules.net;
  uint32_t kept = 0;

  for (uint32_t i = 0; i < net->changed_tables.count; i++)
    {
      uint32_t index = net->changed_tables.at[i];
      NornRows *changes = &net->tables.at[index].changes;

      if (!is_cue (world, &net->tables.at[index]))
        {
          net->changed_tables.at[kept++] = index;
          continue;
        }
      for (uint32_t row = 0; row < changes->count; row++)
        if (*norn_rows_extra (changes, row) == 1)
          add_call (world, index, norn_rows_at (changes, row));
      norn_rows_free (&world->config.allocator, changes);
    }
  net->changed_tables.count = kept;
}

static bool
is_due_at_start (const NornWorld *world, const NornValue *row, bool of_storylines)
{
  return norn_small_number (row[0]) < 0 ? of_storylines
                                        : !of_storylines && !norn_origin_has_cue (world, row);
}

static void
call_holders (NornWorld *world, bool of_storylines)
{
  const NornNet *net = world->rules.net;

  for (uint32_t index = 0; index < net->tables.count; index++)
    {
      const NornTable *table = &net->tables.at[index];

      for (uint32_t row = 0; is_cue (world, table) && row < table->rows.words.count; row++)
        if (norn_table_holds (table, row)
            && is_due_at_start (world, norn_rows_at (&table->rows, row), of_storylines))
          add_call (world, index, norn_rows_at (&table->rows, row));
    }
  sort_calls (world, 0);
}

void
norn_sequel_call_all (NornWorld *world)
{
  call_holders (world, false);
}

/* ---- Storylines ---- */

/* Where the calls for storylines end, among the sorted ones from `first`. */
static uint32_t
skip_beginnings (const NornWorld *world, uint32_t first)
{
  while (first < world->sequel.queue.count
         && norn_small_number (*read_call (world, world->sequel.queue.at[first])) < 0)
    first++;
  return first;
}

static uint32_t
read_ruleset (const NornWorld *world, uint32_t call)
{
  return (uint32_t) -norn_small_number (*read_call (world, world->sequel.queue.at[call]));
}

/* Before any of them is made, so that a refusal is quick. */
static NornStatus
check_limits (NornWorld *world, NornRange calls, uint32_t waves)
{
  uint64_t storylines = world->storylines.all.count - 1, terms = world->store.count;

  for (uint32_t i = calls.start; i < calls.end; i++)
    {
      const NornRuleset *ruleset = &world->program->rulesets.at[read_ruleset (world, i)];

      if (norn_storyline_find (world, read_ruleset (world, i),
                               read_call (world, world->sequel.queue.at[i]) + 1)
          != NORN_NONE)
        continue;
      terms += world->program->moulds.at[ruleset->mould].terms.count;
      if (++storylines > NORN_MAX_STORYLINES || terms > NORN_MAX_FACTS
          || waves > NORN_MAX_AUTO_EVENTS)
        return refuse (world, NORN_FAULT_MANY_STORYLINES, ruleset->name, ruleset->span);
    }
  return NORN_OK;
}

static uint32_t
add_storyline (NornWorld *world, uint32_t call)
{
  uint32_t storyline = norn_storyline_add (world, read_ruleset (world, call),
                                           read_call (world, world->sequel.queue.at[call]) + 1);

  norn_net_need (world->rules.net, storyline != NORN_NONE);
  return storyline;
}

static void
note_beginning (NornWorld *world, uint32_t storyline)
{
  raise_count (world, storyline, ruleset_of (world, storyline)->begun);
  norn_sequel_add (world, &(NornHappening){ NORN_NONE, storyline, NORN_NONE });
}

/* It takes their calls out of the queue. */
static NornStatus
begin_storylines (NornWorld *world, NornRange calls, NornEditing *editing)
{
  NornSequel *self = &world->sequel;
  NornStatus status = check_limits (world, calls, ++self->waves);

  for (uint32_t i = calls.start;
       i < calls.end && status == NORN_OK && !world->rules.values.lacks_memory; i++)
    {
      uint32_t storyline = add_storyline (world, i);

      if (storyline != NORN_NONE
          && read_count (world, storyline, ruleset_of (world, storyline)->begun) == 0)
        {
          note_beginning (world, storyline);
          norn_occurrence_begin_storyline (world, storyline, editing);
        }
    }
  memmove (self->queue.at + calls.start, self->queue.at + calls.end,
           (self->queue.count - calls.end) * sizeof *self->queue.at);
  self->queue.count -= norn_range_length (calls);
  return status;
}

void
norn_sequel_begin_once (NornWorld *world, uint32_t storyline, NornEditing *editing)
{
  NornRules *rules = &world->rules;
  NornScript *script = &rules->script;

  while (!rules->values.lacks_memory && script->has_begun.count <= storyline)
    norn_net_push (rules->net, &script->has_begun, false);
  if (rules->values.lacks_memory || script->has_begun.at[storyline])
    return;
  script->has_begun.at[storyline] = true;
  norn_occurrence_begin_storyline (world, storyline, editing);
}

NornStatus
norn_sequel_begin_early (NornWorld *world, bool *out_is_over)
{
  NornRules *rules = &world->rules;
  NornScript *script = &rules->script;
  NornEditing editing = { rules, .log = &script->log };
  uint32_t logged = script->log.count;
  NornStatus status;

  *out_is_over = world->program->rulesets.count == 1 || script->inputs == rules->net->inputs;
  if (*out_is_over)
    return NORN_OK;
  script->inputs = rules->net->inputs;
  norn_sequel_clear (world);
  call_holders (world, true);
  status = check_limits (world, (NornRange){ 0, world->sequel.queue.count }, script->waves);
  for (uint32_t i = 0;
       i < world->sequel.queue.count && status == NORN_OK && !rules->values.lacks_memory; i++)
    norn_sequel_begin_once (world, add_storyline (world, i), &editing);
  script->waves = script->log.count > logged ? script->waves + 1 : 0;
  script->log.count = logged;
  return rules->values.lacks_memory ? NORN_NO_MEMORY : status;
}

void
norn_sequel_recall_early (NornWorld *world)
{
  const NornScript *script = &world->rules.script;

  norn_sequel_clear (world);
  if (!norn_net_need (world->rules.net, norn_rounds_order (world)))
    return;
  for (uint32_t rank = 1; rank < world->storylines.order.count; rank++)
    {
      uint32_t storyline = world->storylines.order.at[rank];

      if (storyline < script->has_begun.count && script->has_begun.at[storyline])
        note_beginning (world, storyline);
    }
}

/* ---- Events ---- */

/* NORN_NONE unless the call's event can still occur. */
static uint32_t
find_eligible (NornWorld *world, NornCall call)
{
  const NornValue *row = read_call (world, call);
  const NornEvent *event = &world->program->events.at[norn_small_number (row[0])];
  uint32_t storyline = norn_storyline_find (world, event->ruleset, row + 1);

  if (storyline == NORN_NONE
      || norn_table_find (&world->rules.values, norn_rules_table (&world->rules, call.table), row)
             == NORN_NONE
      || read_count (world, NORN_MAIN, ruleset_of (world, NORN_MAIN)->ended) > 0
      || read_count (world, storyline, ruleset_of (world, storyline)->ended) > 0
      || read_count (world, storyline, event->mark) > 0)
    return NORN_NONE;
  return storyline;
}

static NornStatus
occur (NornWorld *world, NornCall call, uint32_t storyline, NornEditing *editing)
{
  const NornValue *row = read_call (world, call);
  uint32_t index = (uint32_t) norn_small_number (row[0]);
  const NornEvent *event = &world->program->events.at[index];
  NornTerm autos = ruleset_of (world, storyline)->autos;
  NornHappening happening = { index, storyline, NORN_NONE,
                              .stream = norn_rounds_stream (world, storyline, NORN_STREAM_AUTOS,
                                                            read_count (world, storyline, autos)) };

  if (++world->sequel.autos > NORN_MAX_AUTO_EVENTS)
    return refuse (world, NORN_FAULT_MANY_AUTOS, event->name, event->name_span);
  raise_count (world, storyline, autos);
  if (norn_event_occurs_once (event, world->config.no_repeat))
    raise_count (world, storyline, event->mark);
  world->cast.count = 0;
  if (!norn_net_need (world->rules.net,
                      norn_array_append (&world->config.allocator, &world->cast, row + 1,
                                         norn_event_count_bound (event))))
    return NORN_NO_MEMORY;
  return norn_occurrence_make_event (world, happening, editing);
}

NornStatus
norn_sequel_advance (NornWorld *world, int64_t *budget, bool *out_is_over)
{
  NornSequel *self = &world->sequel;
  NornEditing editing = { &world->rules, .log = &world->rules.log, .budget = *budget };
  NornRange calls = { self->sorted };
  NornStatus status = NORN_OK;

  *out_is_over = true;
  if (self->owes_cast)
    finish_occurrence (world);
  if (!world->program->has_rounds)
    return NORN_OK;
  call_newcomers (world);
  sort_calls (world, calls.start);
  calls.end = skip_beginnings (world, calls.start);
  if (norn_range_length (calls) > 0)
    {
      *out_is_over = false;
      status = begin_storylines (world, calls, &editing);
    }
  else
    self->sorted = self->queue.count;
  while (*out_is_over && self->next < self->queue.count && !world->rules.values.lacks_memory)
    {
      NornCall call = self->queue.at[self->next++];
      uint32_t storyline = find_eligible (world, call);

      *norn_pool_note (&self->rows, call.row) = false;
      *out_is_over = storyline == NORN_NONE;
      if (storyline != NORN_NONE)
        status = occur (world, call, storyline, &editing);
    }
  *budget = editing.budget;
  return world->rules.values.lacks_memory ? NORN_NO_MEMORY : status;
}
