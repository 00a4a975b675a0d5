/* A knot is a set of tables that depend on each other through an aggregate or a negation. It has
 * one meaning as long as no single row depends on itself that way, so it is worked out row by row.
 *
 * A negation in a knot becomes an aggregate too: a *gate* that counts the row which must be absent.
 * All that is left is a plain cycle, which reads the aggregates' results as if they were stated.
 * Further joins list the *links*, which say what row depends on what other. levels.h puts the
 * groups in their order by those, and finds a paradox among them.
 *
 * Links must be known for rows that a negation keeps from holding, too: they are half of a paradox.
 * So each table has a *twin*, with the rows that would hold if no negation in the knot failed. A
 * join that makes numbers reads the real tables, though, or a count that stops itself would not.
 */
#include "runtime/rules/knots.h"

void
norn_knot_conclude (NornTying *self, uint32_t head, NornRange operands, uint32_t kept)
{
  norn_weave_join (self->net, self->like, head, operands, &self->body, 0);
  self->body.count = norn_min (kept, self->body.count);
}

/* A group's members and results are at its own place. */
static uint32_t
push_place (NornTying *self, uint32_t table, NornRange operands)
{
  NornLiteral place = { NORN_LITERAL_PLACE, .is_output = true, .table = table,
                        .slot = norn_weave_slot (self->net, NORN_UNBOUND), .operands = operands };

  if (self->net->tables.at[table].kind == NORN_TABLE_RESULTS)
    place.table -= NORN_GROUPS_RESULTS;
  place.operands.end =
      norn_min (operands.end, operands.start + self->net->tables.at[place.table].rows.width);
  norn_body_add (self->net, &self->body, &place);
  return place.slot;
}

void
norn_knot_link (NornTying *self, uint32_t links, NornKnotRow from, NornKnotRow to)
{
  NornNet *net = self->net;
  uint32_t kept = self->body.count;
  NornRange operands =
      norn_weave_operand (net, (NornRange){ 0 }, push_place (self, from.table, from.operands));

  operands = norn_weave_operand (net, operands, push_place (self, to.table, to.operands));
  operands = norn_weave_operand (
      net, operands, norn_weave_slot (net, norn_small ((int32_t) self->like.statement)));
  norn_knot_conclude (self, links, operands, kept);
}

/* For each row that is asked about, the gate's result is 1 if it holds, and else 0. */
static void
add_gate (NornTying *self, uint32_t table)
{
  NornNet *net = self->net;
  NornKnotEntry *entry = &self->entries.at[table];
  uint32_t width = net->tables.at[table].rows.width;
  uint32_t links = self->entries.at[self->stratum[table]].links;
  NornRange row = norn_weave_variables (net, width);

  entry->asked = norn_weave_table (net, NORN_TABLE_PLAIN, width);
  entry->gate = norn_weave_groups (net, width, 1);
  if (net->values->lacks_memory)
    return;
  net->tables.at[entry->gate].links = links;

  self->like = (NornJoin){ .statement = NORN_NONE };
  norn_body_add_atom (self->net, &self->body, entry->asked, row, false);
  norn_knot_link (self, links, (NornKnotRow){ table, row }, (NornKnotRow){ entry->gate, row });
  norn_knot_conclude (self, entry->gate,
                      norn_weave_operand (net, row, norn_weave_slot (net, NORN_FALSE)), 1);
  norn_body_add_atom (self->net, &self->body, table, row, false);
  norn_knot_conclude (self, entry->gate,
                      norn_weave_operand (net, row, norn_weave_slot (net, NORN_TRUE)), 0);
}

static void
add_twin (NornTying *self, uint32_t table)
{
  uint32_t width = self->net->tables.at[table].rows.width;
  NornRange row = norn_weave_variables (self->net, width);

  self->entries.at[table].twin = norn_weave_table (self->net, NORN_TABLE_PLAIN, width);
  self->like = (NornJoin){ .statement = NORN_NONE };
  norn_body_add_atom (self->net, &self->body, table, row, false);
  norn_knot_conclude (self, self->entries.at[table].twin, row, 0);
}

void
norn_knot_push_possible (NornTying *self, const NornJoin *join, uint32_t skipped)
{
  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    {
      NornLiteral literal = self->net->literals.at[i];
      bool within = norn_knot_has (self, &literal, join->head);

      if (within && !join->computes && self->entries.at[literal.table].twin != 0)
        literal.table = self->entries.at[literal.table].twin;
      if (i != skipped && (!within || !literal.is_negated))
        norn_body_add (self->net, &self->body, &literal);
    }
}

static NORN_APART void
tie_join (NornTying *self, NornJoin join)
{
  NornNet *net = self->net;
  uint32_t links = self->entries.at[self->stratum[join.head]].links, possible;

  self->like = join;
  self->like.is_quiet = true;
  norn_knot_push_possible (self, &join, NORN_NONE);
  possible = self->body.count;
  if (self->entries.at[join.head].twin != 0)
    norn_knot_conclude (self, self->entries.at[join.head].twin, join.operands, possible);
  for (uint32_t i = join.literals.start; i < join.literals.end && !net->values->lacks_memory; i++)
    {
      NornLiteral literal = net->literals.at[i];
      const NornKnotEntry *entry = &self->entries.at[literal.table];

      if (!norn_knot_has (self, &literal, join.head))
        continue;
      if (literal.is_negated)
        {
          norn_knot_conclude (self, entry->asked, literal.operands, possible);
          literal.is_negated = false;
          literal.table = entry->gate + NORN_GROUPS_RESULTS;
          literal.operands =
              norn_weave_operand (net, literal.operands, norn_weave_slot (net, NORN_FALSE));
          net->literals.at[i] = literal;
        }
      if (!literal.is_context)
        norn_knot_link (self, links, (NornKnotRow){ literal.table, literal.operands },
                        (NornKnotRow){ join.head, join.operands });
    }
  self->body.count = 0;
}

/* Marks the knots, and the tables that need a gate. */
static void
find_knots (NornTying *self, uint32_t tables)
{
  NornNet *net = self->net;

  for (uint32_t i = 0; i < net->joins.count; i++)
    for (uint32_t j = net->joins.at[i].literals.start; j < net->joins.at[i].literals.end; j++)
      {
        const NornLiteral *literal = &net->literals.at[j];

        if (literal->is_negated && norn_knot_has (self, literal, net->joins.at[i].head))
          {
            self->entries.at[self->stratum[literal->table]].negates = true;
            self->entries.at[literal->table].gate = NORN_NONE;
          }
      }
  for (uint32_t table = 0; table < tables; table++)
    {
      NornKnotEntry *knot = &self->entries.at[self->stratum[table]];
      bool is_in_cycle = net->tables.at[table].kind == NORN_TABLE_GROUPS
                         && self->stratum[table] == self->stratum[table + NORN_GROUPS_RESULTS];

      if (knot->links == 0 && (is_in_cycle || knot->negates))
        knot->links = norn_weave_table (net, NORN_TABLE_LINKS, 3);
      if (is_in_cycle)
        net->tables.at[table].links = knot->links;
    }
}

void
norn_tie_knots (NornNet *net, const NornComponents *strata)
{
  NornTying self = { net, strata->component.at };
  uint32_t tables = net->tables.count, joins = net->joins.count;

  if (!norn_net_need (net, norn_array_append (net->values->allocator, &self.entries, NULL, tables)))
    return;
  find_knots (&self, tables);
  for (uint32_t table = 0; table < tables && !net->values->lacks_memory; table++)
    {
      net->tables.at[table].is_in_knot = self.entries.at[self.stratum[table]].links != 0;
      if (self.entries.at[self.stratum[table]].negates
          && net->tables.at[table].kind == NORN_TABLE_PLAIN)
        add_twin (&self, table);
      if (self.entries.at[table].gate != 0)
        add_gate (&self, table);
    }
  norn_knot_cast_shadows (&self, joins);
  for (uint32_t i = 0; i < joins && !net->values->lacks_memory; i++)
    if (self.entries.at[self.stratum[net->joins.at[i].head]].links != 0)
      tie_join (&self, net->joins.at[i]);
  norn_array_free (net->values->allocator, &self.entries);
  norn_array_free (net->values->allocator, &self.body);
}
