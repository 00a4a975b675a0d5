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
needs_wide_odds (const NornProgram *program)
{
  for (uint32_t i = 0; i < program->events.count; i++)
    {
      const NornEvent *event = &program->events.at[i];
      double reach = magnitude (event->weight);

      for (uint32_t j = event->influences.start; j < event->influences.end; j++)
        reach += magnitude (program->influences.at[j].weight);
      if (reach * magnitude (event->stability) > NORN_ODDS_NARROW_LIMIT)
        return true;
    }
  return false;
}

/* An event has one wire to a term, however often it reads it. */
static bool
add_wire (Builder *self, uint32_t event, NornTerm term, uint32_t delta)
{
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

/* A precondition's demands count in the gate. An influence's get their bits later, if at all. */
static bool
wire_tests (Builder *self, uint32_t event, NornRange tests, uint32_t step)
{
  for (uint32_t i = tests.start; i < tests.end; i++)
    {
      NornDemand demands[2];
      uint32_t count = norn_test_demands (&self->program->tests.at[i], demands);

      for (uint32_t j = 0; j < count; j++)
        {
          if (demands[j].holds)
            self->program->rulesets.at->wiring.empty_gates.at[event] += step;
          if (!add_wire (self, event, demands[j].term, demands[j].holds ? 0 - step : step))
            return false;
        }
    }
  return true;
}

/* Gives a bit to each of the wires from `first` on, and lists the odds for every setting of them.
 */
static bool
fill_table (Builder *self, uint32_t index, uint32_t first)
{
  NornProgram *program = self->program;
  const NornEvent *event = &program->events.at[index];
  uint32_t bits = self->wires.count - first;

  program->rulesets.at->wiring.table_of.at[index] = NORN_NONE;
  if (program->rulesets.at->wiring.wide || bits > NORN_GATE_BITS)
    return true;
  program->rulesets.at->wiring.table_of.at[index] = program->rulesets.at->wiring.tables.count;
  if (!norn_array_append (&program->allocator, &program->rulesets.at->wiring.tables, NULL,
                          1U << bits))
    return false;

  for (uint32_t bit = 0; bit < bits; bit++)
    self->wires.at[first + bit].watch.delta = 1U << bit;
  /* Counting down leaves the trial store empty. */
  for (uint32_t gate = 1U << bits; gate-- > 0;)
    {
      for (uint32_t bit = 0; bit < bits; bit++)
        self->trial.at[self->wires.at[first + bit].term].count = (gate >> bit) & 1;
      program->rulesets.at->wiring.tables
          .at[program->rulesets.at->wiring.table_of.at[index] + gate] = norn_exp (
          event->stability * norn_event_weight (program, event, &self->trial, NORN_MAIN_LENS));
    }
  return true;
}

static bool
wire_event (Builder *self, uint32_t index)
{
  const NornProgram *program = self->program;
  const NornEvent *event = &program->events.at[index];
  uint32_t first = self->wires.count;

  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    if (!wire_tests (self, index, program->influences.at[i].tests, 0))
      return false;
  return fill_table (self, index, first)
         && wire_tests (self, index, event->preconditions, NORN_GATE_BLOCKED)
         && add_wire (self, index, event->mark, NORN_GATE_BLOCKED);
}

/* A counting sort, which keeps each term's watches in source order. */
static bool
sort_by_term (Builder *self, uint32_t terms)
{
  const NornAllocator *allocator = &self->program->allocator;
  NornWiring *wiring = &self->program->rulesets.at->wiring;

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
norn_wiring_build (NornProgram *program)
{
  const NornAllocator *allocator = &program->allocator;
  uint32_t terms = program->catalog.terms.count;
  NornWiring *wiring = &program->rulesets.at->wiring;
  Builder self = { .program = program };
  bool ok = norn_array_append (allocator, &self.latest_wire, NULL, terms)
            && norn_array_append (allocator, &self.trial, NULL, terms)
            && norn_array_append (allocator, &wiring->empty_gates, NULL, program->events.count)
            && norn_array_append (allocator, &wiring->table_of, NULL, program->events.count)
            && norn_array_append (allocator, &wiring->tables, NULL, 1);

  wiring->wide = needs_wide_odds (program);
  for (uint32_t event = 0; ok && event < program->events.count; event++)
    ok = wire_event (&self, event);
  ok = ok && sort_by_term (&self, terms);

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
