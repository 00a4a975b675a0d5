#include "runtime/events/wiring.h"

#include "runtime/events/odds.h"
#include "runtime/program.h"

typedef struct
{
  NornTerm term;
  uint32_t event, delta;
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
  uint32_t first_wire;     /* of the event in hand */
} Builder;

static double
magnitude (double x)
{
  return x > -x ? x : -x;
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

/* An event has one wire to a term, however often it reads it. There must be room for one more.
 * Returns its number. */
static inline uint32_t
add_wire (Builder *self, uint32_t event, NornTerm original, uint32_t delta)
{
  NornTerm term = norn_lens_term (self->lens, original);
  uint32_t *latest = &self->latest_wire.at[term];

  if (*latest > self->first_wire)
    {
      self->wires.at[*latest - 1].delta += delta;
      return *latest - 1;
    }
  self->wires.at[self->wires.count] = (Wire){ term, event, delta };
  return (*latest = ++self->wires.count) - 1;
}

static inline void
wire_precondition (Builder *self, uint32_t event, NornDemand demand)
{
  self->wiring->empty_gates.at[event] += demand.holds * NORN_GATE_BLOCKED;
  add_wire (self, event, demand.term, (1U - 2 * demand.holds) * NORN_GATE_BLOCKED);
}

/* Two for each test, and three that any event may have. */
static bool
reserve_wires (Builder *self, NornRange tests)
{
  return norn_array_reserve (&self->program->allocator, &self->wires,
                             2 * (size_t) norn_range_length (tests) + 3);
}

/* Bit g of each is whether the gate g has the bit that is its index. */
static const uint16_t gates_with_bit[NORN_GATE_BITS] = { 0xaaaa, 0xcccc, 0xf0f0, 0xff00 };

/* Each wire of an influence gets the next bit. Returns the gates under which it applies, a bit for
 * each. */
static uint32_t
wire_influence (Builder *self, uint32_t event, NornRange tests)
{
  uint32_t gates = UINT32_MAX;

  for (uint32_t i = tests.start; i < tests.end; i++)
    {
      NornDemand demands[2];
      uint32_t count = norn_test_demands (&self->program->tests.at[i], demands);

      for (uint32_t j = 0; j < count; j++)
        {
          uint32_t bit = add_wire (self, event, demands[j].term, 0) - self->first_wire;

          gates &= gates_with_bit[bit % NORN_GATE_BITS] ^ (demands[j].holds - 1U);
        }
    }
  return gates;
}

/* Lists the exponent of the odds under every gate, summed as norn_event_weight() does. */
static bool
wire_odds (Builder *self, uint32_t index)
{
  const NornEvent *event = &self->events[index];
  NornWiring *wiring = self->wiring;
  double sums[NORN_GATE_BLOCKED];
  uint32_t bits;

  for (uint32_t gate = 0; gate < NORN_GATE_BLOCKED; gate++)
    sums[gate] = event->weight;
  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    {
      const NornInfluence *influence = &self->program->influences.at[i];
      const double terms[] = { 0, influence->weight };
      uint32_t gates;

      if (!reserve_wires (self, influence->tests))
        return false;
      gates = wire_influence (self, index, influence->tests);
      for (uint32_t gate = 0; gate < NORN_GATE_BLOCKED; gate++)
        sums[gate] += terms[gates >> gate & 1];
    }

  bits = self->wires.count - self->first_wire;
  if (wiring->wide || bits > NORN_GATE_BITS)
    {
      wiring->table_of.at[index] = NORN_NONE;
      wiring->lacks_tables = true;
      return true;
    }
  if (!norn_array_reserve (&self->program->allocator, &wiring->tables, NORN_GATE_BLOCKED))
    return false;
  for (uint32_t bit = 0; bit < bits; bit++)
    self->wires.at[self->first_wire + bit].delta = 1U << bit;
  wiring->table_of.at[index] = wiring->tables.count;
  for (uint32_t gate = 0; gate < NORN_GATE_BLOCKED; gate++)
    wiring->tables.at[wiring->tables.count + gate] = event->stability * sums[gate];
  wiring->tables.count += 1U << bits;
  return true;
}

/* One that is never drawn keeps the table at 0, and so has no odds. */
static NORN_APART bool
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
  self->first_wire = self->wires.count;
  if ((is_drawn (self, event) && !wire_odds (self, index))
      || !reserve_wires (self, event->preconditions))
    return false;
  for (uint32_t i = event->preconditions.start; i < event->preconditions.end; i++)
    {
      NornDemand demands[2];
      uint32_t count = norn_test_demands (&program->tests.at[i], demands);

      for (uint32_t j = 0; j < count; j++)
        wire_precondition (self, index, demands[j]);
    }
  add_wire (self, index, event->mark, NORN_GATE_BLOCKED);
  if (self->ruleset != NORN_MAIN)
    {
      add_wire (self, index, ruleset->ended, NORN_GATE_BLOCKED);
      wire_precondition (self, index,
                         (NornDemand){ program->ties.clauses.at[ruleset->clause].term, true });
    }
  return true;
}

/* A counting sort, which keeps each term's watches in source order. */
static bool
sort_by_term (Builder *self, uint32_t terms)
{
  const NornAllocator *allocator = &self->program->allocator;
  NornWiring *wiring = self->wiring;

  if (!norn_array_append (allocator, &wiring->first_watch, NULL, terms + 1)
      || !norn_array_reserve (allocator, &wiring->watches, self->wires.count + 1)) /* never NULL */
    return false;
  wiring->watches.count = self->wires.count;
  for (uint32_t i = 0; i < self->wires.count; i++)
    wiring->first_watch.at[self->wires.at[i].term]++;
  for (NornTerm term = 0; term < terms; term++)
    wiring->first_watch.at[term + 1] += wiring->first_watch.at[term];
  for (uint32_t i = self->wires.count; i-- > 0;)
    {
      Wire wire = self->wires.at[i];

      wiring->watches.at[--wiring->first_watch.at[wire.term]] =
          (NornWatch){ wire.event, wire.delta, wiring->table_of.at[wire.event] };
    }
  return true;
}

/* This is about what they come to. Growing would copy them several times, into fresh memory. */
static bool
reserve_for_all (Builder *self)
{
  const NornProgram *program = self->program;
  size_t events = program->events.count;

  return norn_array_reserve (&program->allocator, &self->wires, program->tests.count + 2 * events)
         && norn_array_reserve (&program->allocator, &self->wiring->tables,
                                3 * (size_t) program->influences.count + events);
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
            && (program->rulesets.count > 1 || reserve_for_all (&self))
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
  return ok;
}

void
norn_wiring_free (const NornAllocator *allocator, NornWiring *wiring)
{
  norn_arrays_free (allocator, NornWiring, wiring, first_watch, watches, empty_gates, table_of,
                    tables);
}
