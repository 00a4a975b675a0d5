/* An absence can depend on an aggregate that gives some other result: in `t(Count(x)) :- q(x).
 * q(A) :- ~t(2).` no link would lead from the count to t(2) while it is 3.
 *
 * So in a knot that negates, results cast *shadows*: rows with blanks for what follows from a
 * result. Shadows go through the rules, which drop what they cannot tell of a blank, and are linked
 * to every absence that they could fill.
 */
#include "runtime/rules/evaluate.h"
#include "runtime/rules/knots.h"

typedef struct
{
  uint32_t of, table;
  uint64_t blanks; /* a bit for each column */
} Shadow;

typedef struct
{
  NornTying *tying;
  NornNet *net;
  NORN_ARRAY (Shadow) shadows;
  NornIndices blank; /* the slots that are so in the join in hand */
  bool has_dropped_test;
} Caster;

static uint32_t
find_shadow (Caster *self, uint32_t of, uint64_t blanks)
{
  Shadow shadow = { of, 0, blanks };

  for (uint32_t i = 0; i < self->shadows.count; i++)
    if (self->shadows.at[i].of == of && self->shadows.at[i].blanks == blanks)
      return self->shadows.at[i].table;
  shadow.table =
      norn_weave_table (self->net, NORN_TABLE_PLAIN, self->net->tables.at[of].rows.width);
  if (norn_net_push (self->net, &self->shadows, shadow))
    self->net->tables.at[shadow.table].shadowed = self->net->tables.at[of].relation + 1;
  return shadow.table;
}

static NornKnotRow
blank_out (NornNet *net, uint32_t table, NornRange operands, uint64_t blanks)
{
  NornKnotRow atom = { table };

  for (uint32_t column = 0; column < net->tables.at[table].rows.width; column++)
    atom.operands = norn_weave_operand (net, atom.operands,
                                        norn_columns_have (blanks, column)
                                            ? norn_weave_slot (net, NORN_ABSENT)
                                            : net->operands.at[operands.start + column]);
  return atom;
}

static bool
is_blank (const Caster *self, uint32_t slot)
{
  for (uint32_t i = 0; i < self->blank.count; i++)
    if (self->blank.at[i] == slot)
      return true;
  return false;
}

static uint64_t
find_blanks (const Caster *self, NornRange operands)
{
  uint64_t blanks = 0;

  for (uint32_t column = 0; column < norn_min (norn_range_length (operands), 64); column++)
    blanks |= (uint64_t) is_blank (self, self->net->operands.at[operands.start + column]) << column;
  return blanks;
}

/* Unless it is a constant, or an atom of the body binds it. */
static void
make_blank (Caster *self, uint32_t slot)
{
  const NornBody *body = &self->tying->body;

  for (uint32_t i = 0; i < body->count; i++)
    if (body->at[i].kind == NORN_LITERAL_ATOM && !body->at[i].is_negated
        && norn_weave_has_operand (self->net, body->at[i].operands, slot))
      return;
  if (self->net->marks.at[slot] != NORN_NONE)
    norn_net_push (self->net, &self->blank, slot);
}

static bool
reads_blank (const Caster *self, const NornLiteral *literal)
{
  uint32_t frame = self->tying->like.frame;
  NornSlots needs;

  if (literal->kind != NORN_LITERAL_PART)
    return find_blanks (self, literal->operands) != 0;
  needs = norn_part_find_needs (self->net->syntax, &literal->part);
  for (uint32_t i = 0; i < self->blank.count; i++)
    if (self->blank.at[i] - frame < NORN_MAX_SLOTS
        && norn_slots_have (&needs, self->blank.at[i] - frame))
      return true;
  return false;
}

static bool
is_binding (const NornLiteral *literal)
{
  return literal->kind == NORN_LITERAL_PART && literal->part.kind == NORN_PART_BIND;
}

/* What those literals would have bound is blank too. */
static void
drop_what_reads_blanks (Caster *self)
{
  NornBody *body = &self->tying->body;

  for (uint32_t i = 0; i < body->count;)
    {
      NornLiteral literal = body->at[i++];

      if (!reads_blank (self, &literal))
        continue;
      memmove (body->at + i - 1, body->at + i, (body->count-- - i) * sizeof *body->at);
      if (is_binding (&literal))
        make_blank (self, self->tying->like.frame + literal.part.slot);
      else if (literal.kind == NORN_LITERAL_PRESENT)
        make_blank (self, literal.slot);
      else
        self->has_dropped_test = true;
      i = 0;
    }
}

/* With its tests dropped, such a join might count for ever. */
static bool
makes_numbers (const Caster *self)
{
  for (uint32_t i = 0; i < self->tying->body.count; i++)
    if (is_binding (&self->tying->body.at[i]))
      return self->tying->like.computes;
  return false;
}

static NORN_APART void
pass_to_head (Caster *self, const NornJoin *join, uint32_t links, NornKnotRow from)
{
  NornTying *tying = self->tying;
  NornRange row = { join->operands.start,
                    join->operands.start + self->net->tables.at[join->head].rows.width };
  uint64_t blanks = find_blanks (self, row);
  NornKnotRow to = { join->head, row };

  if (self->net->tables.at[join->head].kind == NORN_TABLE_GROUPS)
    {
      if (blanks == 0)
        norn_knot_link (tying, links, from, to);
      return;
    }
  /* A blank that a test has narrowed would stand for too much, and might show a false paradox. */
  if (makes_numbers (self) || (blanks != 0 && self->has_dropped_test))
    return;
  if (blanks != 0)
    to = blank_out (self->net, find_shadow (self, join->head, blanks), row, blanks);
  norn_knot_conclude (tying, blanks != 0 ? to.table : tying->entries.at[join->head].twin,
                      to.operands, tying->body.count);
  norn_knot_link (tying, links, from, to);
}

/* No result is a name. */
static bool
could_fill (const NornNet *net, Shadow shadow, NornRange operands)
{
  for (uint32_t column = 0; column < norn_range_length (operands); column++)
    {
      uint32_t slot = net->operands.at[operands.start + column];

      if (norn_columns_have (shadow.blanks, column) && net->marks.at[slot] == NORN_NONE
          && norn_is_name (net->slots.at[slot]))
        return false;
    }
  return true;
}

static void
begin_join (Caster *self, const NornJoin *join, uint32_t skipped)
{
  self->tying->body.count = self->blank.count = 0;
  self->has_dropped_test = false;
  self->tying->like = *join;
  self->tying->like.is_quiet = true;
  norn_knot_push_possible (self->tying, join, skipped);
}

static NORN_APART void
read_shadow (Caster *self, NornJoin join, uint32_t index, Shadow shadow)
{
  NornTying *tying = self->tying;
  NornLiteral literal = self->net->literals.at[index];
  NornKnotRow from = blank_out (self->net, shadow.table, literal.operands, shadow.blanks);
  uint32_t links = tying->entries.at[tying->stratum[join.head]].links;

  begin_join (self, &join, index);
  norn_body_add_atom (self->net, &tying->body, from.table, from.operands, false);
  if (self->net->values->lacks_memory)
    return;
  if (literal.is_negated)
    {
      norn_knot_link (tying, links, from,
                      (NornKnotRow){ tying->entries.at[shadow.of].gate, literal.operands });
      return;
    }
  for (uint32_t column = 0; column < norn_range_length (literal.operands); column++)
    if (norn_columns_have (shadow.blanks, column))
      make_blank (self, self->net->operands.at[literal.operands.start + column]);
  drop_what_reads_blanks (self);
  pass_to_head (self, &join, links, from);
}

/* Each group that could have a member casts one. */
static void
cast_results (Caster *self, NornJoin join)
{
  const NornTable *groups = &self->net->tables.at[join.head];
  uint32_t links = groups->links, width = groups->rows.width;
  NornKnotRow to;
  uint64_t blanks;

  if (groups->kind != NORN_TABLE_GROUPS || links == NORN_NONE || width + groups->aggregates >= 64)
    return;
  blanks = ((UINT64_C (1) << groups->aggregates) - 1) << width;
  to = blank_out (self->net, find_shadow (self, join.head + NORN_GROUPS_RESULTS, blanks),
                  join.operands, blanks);
  begin_join (self, &join, NORN_NONE);
  norn_knot_conclude (self->tying, to.table, to.operands, self->tying->body.count);
  norn_knot_link (self->tying, links, (NornKnotRow){ join.head, join.operands }, to);
}

void
norn_knot_cast_shadows (NornTying *tying, uint32_t joins)
{
  NornNet *net = tying->net;
  Caster self = { tying, net };
  NornIndices negating = { 0 };

  for (uint32_t i = 0; i < joins && !net->values->lacks_memory; i++)
    if (tying->entries.at[tying->stratum[net->joins.at[i].head]].negates
        && norn_net_push (net, &negating, i))
      cast_results (&self, net->joins.at[i]);
  for (uint32_t next = 0; next < self.shadows.count; next++)
    for (uint32_t i = 0; i < negating.count && !net->values->lacks_memory; i++)
      {
        NornJoin join = net->joins.at[negating.at[i]];
        Shadow shadow = self.shadows.at[next];

        for (uint32_t j = join.literals.start; j < join.literals.end; j++)
          {
            const NornLiteral *literal = &net->literals.at[j];

            if (norn_knot_has (tying, literal, join.head) && literal->table == shadow.of
                && !literal->is_context && could_fill (net, shadow, literal->operands))
              read_shadow (&self, join, j, shadow);
          }
      }
  tying->body.count = 0;
  norn_array_free (net->values->allocator, &negating);
  norn_array_free (net->values->allocator, &self.shadows);
  norn_array_free (net->values->allocator, &self.blank);
}
