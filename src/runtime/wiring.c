#include "runtime/wiring.h"

#include "runtime/odds.h"
#include "runtime/program.h"

typedef struct
{
  NornTerm term;
  NornWatch watch;
} Wire;

typedef struct
{
  NornProgram *program;
  uint32_t ruleset;
  const NornEvent *events; /* from the ruleset's first */
  NornWiring *wiring;
  NornLens lens;
  NORN_ARRAY (Wire) wires;
  NornIndices latest_wire; /* by term, plus one */
  NornStore trial;         /* empty, but for the terms of the table being filled */
} Builder;

static double
magnitude (double x)
{
  return x < 0 ? -x : x;
}

static bool
is_drawn (const Builder *self, const NornEvent *event)
{
  return event->ruleset == self->ruleset && event->trigger == NORN_TRIGGER_CHANCE;
}

static bool
needs_wide_odds (const Builder *self, uint32_t events)
{
  const NornProgram *program = self->program;

  for (uint32_t i = 0; i < events; i++)
    {
      const NornEvent *event = &self->events[i];
      double reach = magnitude (event->weight);

      for (uint32_t j = event->influences.start; j < event->influences.end; j++)
        reach += magnitude (program->influences.at[j].weight);
      if (is_drawn (self, event) && reach * magnitude (event->stability) > NORN_ODDS_NARROW_LIMIT)
        return true;
    }
  return false;
}

/* An event has one wire to a term, however often it reads it. */
static bool
add_wire (Builder *self, uint32_t event, NornTerm original, uint32_t delta)
{
  NornTerm term = norn_lens_term (self->lens, original);
  uint32_t latest = self->latest_wire.at[term];
  Wire wire = { term, { event, delta, NORN_NONE } };

  if (latest > 0 && self->wires.at[latest - 1].watch.event == event)
    {
      self->wires.at[latest - 1].watch.delta += delta;
      return true;
    }
  self->latest_wire.at[term] = self->wires.count + 1;
  return norn_array_push (&self->program->allocator, &self->wires, wire);
}

static bool
wire_demand (Builder *self, uint32_t event, NornDemand demand, uint32_t step)
{
  if (demand.holds)
    self->wiring->empty_gates.at[event] += step;
  return add_wire (self, event, demand.term, demand.holds ? 0 - step : step);
}

/* A precondition's demands count in the gate. An influence's get their bits later, if at all. */
static bool
wire_tests (Builder *self, uint32_t event, NornRange tests, uint32_t step)
{
  for (uint32_t i = tests.start; i < tests.end; i++)
    {
      NornDemand demands[2];
      uint32_t count = norn_test_demands (&self->program->tests.at[i], demands);

      for (uint32_t j = 0; j < count; j++)
        if (!wire_demand (self, event, demands[j], step))
          return false;
    }
  return true;
}

/* Gives a bit to each of the wires from `first` on, and lists the exponent of the odds for every
 * setting of them. */
static bool
fill_table (Builder *self, uint32_t index, uint32_t first)
{
  NornProgram *program = self->program;
  const NornEvent *event = &self->events[index];
  uint32_t bits = self->wires.count - first;

  self->wiring->table_of.at[index] = NORN_NONE;
  if (self->wiring->wide || bits > NORN_GATE_BITS)
    {
      self->wiring->lacks_tables = true;
      return true;
    }
  self->wiring->table_of.at[index] = self->wiring->tables.count;
  if (!norn_array_append (&program->allocator, &self->wiring->tables, NULL, 1U << bits))
    return false;

  for (uint32_t bit = 0; bit < bits; bit++)
    self->wires.at[first + bit].watch.delta = 1U << bit;
  /* Counting down leaves the trial store empty. */
  for (uint32_t gate = 1U << bits; gate-- > 0;)
    {
      for (uint32_t bit = 0; bit < bits; bit++)
        self->trial.at[self->wires.at[first + bit].term].count = (gate >> bit) & 1;
      self->wiring->tables.at[self->wiring->table_of.at[index] + gate] =
          event->stability * norn_event_weight (program, event, &self->trial, self->lens);
    }
  return true;
}

static bool
wire_odds (Builder *self, uint32_t index)
{
  const NornEvent *event = &self->events[index];
  uint32_t first = self->wires.count;

  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    if (!wire_tests (self, index, self->program->influences.at[i].tests, 0))
      return false;
  return fill_table (self, index, first);
}

/* One that is never drawn keeps the table at 0, and so has no odds. */
static bool
wire_event (Builder *self, uint32_t index)
{
  const NornProgram *program = self->program;
  const NornRuleset *ruleset = &program->rulesets.at[self->ruleset];
  const NornEvent *event = &self->events[index];

  if (event->ruleset != self->ruleset)
    {
      self->wiring->empty_gates.at[index] = NORN_GATE_BLOCKED;
      return true;
    }
  return (!is_drawn (self, event) || wire_odds (self, index))
         && wire_tests (self, index, event->preconditions, NORN_GATE_BLOCKED)
         && add_wire (self, index, event->mark, NORN_GATE_BLOCKED)
         && (self->ruleset == NORN_MAIN
             || (add_wire (self, index, ruleset->ended, NORN_GATE_BLOCKED)
                 && wire_demand (
                     self, index,
                     (NornDemand){ program->ties.clauses.at[ruleset->clause].term, true },
                     NORN_GATE_BLOCKED)));
}

/* A counting sort, which keeps each term's watches in source order. */
static bool
sort_by_term (Builder *self, uint32_t terms)
{
  const NornAllocator *allocator = &self->program->allocator;
  NornWiring *wiring = self->wiring;

  if (!norn_array_append (allocator, &wiring->first_watch, NULL, terms + 1)
      || !norn_array_reserve (allocator, &wiring->watches, 1) /* so that it is never NULL */
      || !norn_array_append (allocator, &wiring->watches, NULL, self->wires.count))
    return false;
  for (uint32_t i = 0; i < self->wires.count; i++)
    wiring->first_watch.at[self->wires.at[i].term]++;
  for (NornTerm term = 0; term < terms; term++)
    wiring->first_watch.at[term + 1] += wiring->first_watch.at[term];
  for (uint32_t i = self->wires.count; i-- > 0;)
    {
      Wire wire = self->wires.at[i];

      wire.watch.table = wiring->table_of.at[wire.watch.event];
      wiring->watches.at[--wiring->first_watch.at[wire.term]] = wire.watch;
    }
  return true;
}

bool
norn_wiring_build (NornProgram *program, uint32_t ruleset)
{
  const NornAllocator *allocator = &program->allocator;
  NornRuleset *own = &program->rulesets.at[ruleset];
  const NornMould *mould = ruleset != NORN_MAIN ? &program->moulds.at[own->mould] : NULL;
  uint32_t terms = mould != NULL ? mould->terms.count : program->catalog.terms.count;
  uint32_t events = norn_range_length (own->events);
  NornWiring *wiring = &own->wiring;
  Builder self = { program,
                   ruleset,
                   events > 0 ? &program->events.at[own->events.start] : NULL,
                   wiring,
                   { mould != NULL ? mould->slots.at : NULL } };
  bool ok = norn_array_append (allocator, &self.latest_wire, NULL, terms)
            && norn_array_append (allocator, &self.trial, NULL, terms)
            && norn_array_append (allocator, &wiring->empty_gates, NULL, events)
            && norn_array_append (allocator, &wiring->table_of, NULL, events)
            && norn_array_append (allocator, &wiring->tables, NULL, 1);

  wiring->wide = needs_wide_odds (&self, events);
  for (uint32_t event = 0; ok && event < events; event++)
    ok = wire_event (&self, event);
  ok = ok && sort_by_term (&self, terms);
  /* Side by side, the processor works on several at once. */
  for (uint32_t i = 1; i < wiring->tables.count; i++)
    wiring->tables.at[i] = norn_exp (wiring->tables.at[i]);

  norn_array_free (allocator, &self.wires);
  norn_array_free (allocator, &self.latest_wire);
  norn_array_free (allocator, &self.trial);
  return ok;
}

void
norn_wiring_free (const NornAllocator *allocator, NornWiring *wiring)
{
  norn_array_free (allocator, &wiring->first_watch);
  norn_array_free (allocator, &wiring->watches);
  norn_array_free (allocator, &wiring->empty_gates);
  norn_array_free (allocator, &wiring->table_of);
  norn_array_free (allocator, &wiring->tables);
}
