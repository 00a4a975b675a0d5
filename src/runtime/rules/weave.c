#include "runtime/rules/weave.h"

#include "runtime/rules/basin.h"
#include "runtime/rules/growth.h"
#include "runtime/rules/pile.h"
#include "runtime/rules/triggers.h"

uint32_t
norn_weave_table (NornNet *net, NornTableKind kind, uint32_t width)
{
  NornTable table = { kind,
                      norn_rows_new (width, kind == NORN_TABLE_TALLIES ? 3 : 1),
                      .relation = NORN_NONE,
                      .changes = norn_rows_new (width, 1),
                      .op = NORN_OP_SUM,
                      .node = NORN_NONE,
                      .outlet = NORN_NONE,
                      .links = NORN_NONE };

  return norn_net_push (net, &net->tables, table) ? net->tables.count - 1 : 0;
}

uint32_t
norn_weave_groups (NornNet *net, uint32_t width, uint32_t aggregates)
{
  uint32_t first = norn_weave_table (net, NORN_TABLE_GROUPS, width);

  norn_weave_table (net, NORN_TABLE_RESULTS, width + aggregates);
  for (uint32_t i = 0; i < aggregates; i++)
    norn_weave_table (net, NORN_TABLE_TALLIES, width + 1);
  if (net->values->lacks_memory)
    return 0;
  net->tables.at[first].aggregates = aggregates;
  net->tables.at[first].rows.stride += aggregates * NORN_CELL_WORDS;
  return first;
}

uint32_t
norn_weave_slot (NornNet *net, NornValue value)
{
  return norn_net_push (net, &net->marks, value != NORN_UNBOUND ? NORN_NONE : 0)
                 && norn_net_push (net, &net->slots, value)
             ? net->slots.count - 1
             : 0;
}

NornRange
norn_weave_operand (NornNet *net, NornRange operands, uint32_t slot)
{
  uint32_t length = norn_range_length (operands);

  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, &net->operands, length + 1)))
    return operands;
  for (uint32_t i = operands.start, end = net->operands.count;
       operands.end != end && i < operands.end; i++)
    net->operands.at[net->operands.count++] = net->operands.at[i];
  net->operands.at[net->operands.count++] = slot;
  return (NornRange){ net->operands.count - length - 1, net->operands.count };
}

bool
norn_weave_has_operand (const NornNet *net, NornRange operands, uint32_t slot)
{
  for (uint32_t i = operands.start; i < operands.end; i++)
    if (net->operands.at[i] == slot)
      return true;
  return false;
}

NornRange
norn_weave_variables (NornNet *net, uint32_t count)
{
  NornRange operands = { 0 };

  while (count-- > 0)
    operands = norn_weave_operand (net, operands, norn_weave_slot (net, NORN_UNBOUND));
  return operands;
}

void
norn_body_add (NornNet *net, NornBody *body, const NornLiteral *literal)
{
  norn_net_push (net, body, *literal);
}

void
norn_body_add_atom (NornNet *net, NornBody *body, uint32_t table, NornRange operands,
                    bool is_negated)
{
  norn_body_add (
      net, body,
      &(NornLiteral){ NORN_LITERAL_ATOM, is_negated, .table = table, .operands = operands });
}

void
norn_weave_join (NornNet *net, NornJoin like, uint32_t head, NornRange operands,
                 const NornBody *body, uint32_t first)
{
  like.head = head;
  like.operands = operands;
  like.literals.start = net->literals.count;
  for (uint32_t i = first; i < body->count; i++)
    norn_net_push (net, &net->literals, body->at[i]);
  like.literals.end = net->literals.count;
  if (!net->values->lacks_memory)
    norn_judge_growth (net, &like);
  norn_net_push (net, &net->joins, like);
}

bool
norn_find_strata (NornNet *net, NornComponents *out)
{
  NornArcs arcs = { 0 };

  *out = (NornComponents){ 0 };
  for (uint32_t i = 0; i < net->joins.count; i++)
    for (uint32_t j = net->joins.at[i].literals.start; j < net->joins.at[i].literals.end; j++)
      if (net->literals.at[j].kind == NORN_LITERAL_ATOM)
        norn_net_push (net, &arcs, ((NornArc){ net->literals.at[j].table, net->joins.at[i].head }));
  for (uint32_t table = 0; table < net->tables.count; table++)
    {
      if (net->tables.at[table].kind == NORN_TABLE_GROUPS)
        norn_net_push (net, &arcs, ((NornArc){ table, table + NORN_GROUPS_RESULTS }));
      if (net->tables.at[table].links != NORN_NONE)
        norn_net_push (net, &arcs, ((NornArc){ net->tables.at[table].links, table }));
    }
  if (!net->values->lacks_memory)
    norn_net_need (net,
                   norn_components_find (net->values->allocator, net->tables.count, &arcs, out));
  norn_array_free (net->values->allocator, &arcs);
  return !net->values->lacks_memory;
}

static void
add_layers (NornNet *net, const NornRelation *relation)
{
  uint32_t width = relation->width, stated = norn_weave_table (net, NORN_TABLE_PLAIN, width);
  NornLayers layers = { stated, stated, NORN_NONE, NORN_NONE };

  if (relation->is_overridden || relation->is_rolled)
    layers.shown = norn_weave_table (net, NORN_TABLE_PLAIN, width);
  if (relation->is_rolled)
    {
      layers.rolls = norn_weave_table (net, NORN_TABLE_PLAIN, 2 * width);
      layers.lapsed = norn_weave_table (net, NORN_TABLE_PLAIN, 2 * width);
      norn_net_push (net, &net->rolled_relations, net->layers.count);
    }
  if (!relation->is_of_past)
    net->tables.at[layers.shown].relation = net->layers.count;
  if (relation->facts > 0)
    net->tables.at[stated].origin = net->tables.at[stated].rows.stride++;
  norn_net_push (net, &net->layers, layers);
}

static void
assign_strata (NornNet *net, const NornComponents *strata)
{
  for (uint32_t from = 0; from < net->tables.count; from++)
    {
      NornTable *table = &net->tables.at[from];

      table->stratum = from != NORN_FAULTS_TABLE ? strata->component.at[from] : net->tables.count;
      for (uint32_t i = strata->first_arc.at[from]; i < strata->first_arc.at[from + 1]; i++)
        if (strata->component.at[strata->targets.at[i]] == table->stratum && table->stamp == 0
            && table->kind != NORN_TABLE_GROUPS)
          table->stamp = table->rows.stride++;
      table->is_watched = table->stamp != 0 || table->kind == NORN_TABLE_GROUPS;
      if (table->kind == NORN_TABLE_TALLIES || table->kind == NORN_TABLE_LINKS)
        {
          uint32_t key = table->kind == NORN_TABLE_LINKS ? 1 : table->rows.width - 1;

          norn_table_add_index (net->values, table,
                                key < 64 ? (UINT64_C (1) << key) - 1 : UINT64_MAX, UINT32_MAX);
        }
    }
}

/* Results that one join would only copy go straight to its head. */
static void
find_outlets (NornNet *net)
{
  for (NornTable *table = net->tables.at; table < net->tables.at + net->tables.count; table++)
    if (table->kind == NORN_TABLE_GROUPS && table->links == NORN_NONE
        && norn_range_length (table[NORN_GROUPS_RESULTS].triggers) == 1)
      {
        uint32_t join = net->triggers.at[table[NORN_GROUPS_RESULTS].triggers.start].join;

        if (norn_range_length (net->joins.at[join].literals) == 1)
          table->outlet = join;
      }
}

static int
compare_joins (void *data, const void *a, const void *b)
{
  const NornNet *net = data;
  uint32_t one = net->joins.at[*(const uint32_t *) a].statement;
  uint32_t other = net->joins.at[*(const uint32_t *) b].statement;

  return (one > other) - (one < other);
}

static void
sort_joins (NornNet *net)
{
  for (uint32_t i = 0; i < net->joins.count; i++)
    norn_net_push (net, &net->joins_by_statement, i);
  norn_net_need (
      net, norn_array_sort (net->values->allocator, &net->joins_by_statement, compare_joins, net));
}

bool
norn_net_lower (NornNet *net, NornValues *values, const NornSyntax *syntax,
                const NornRelations *relations, uint32_t max_facts)
{
  *net = (NornNet){ values, syntax, max_facts, .batch_table = NORN_NONE,
                    .surplus = norn_rows_new (2, 3) };
  norn_net_need (
      net, norn_array_reserve (values->allocator, &net->tables, relations->all.count * 3 / 2));
  norn_weave_table (net, NORN_TABLE_PLAIN, 1);
  norn_weave_slot (net, NORN_ABSENT);
  for (uint32_t i = 0; i < relations->all.count && !values->lacks_memory; i++)
    add_layers (net, &relations->all.at[i]);
  if (!values->lacks_memory)
    norn_lower_rules (net, relations);
  return !values->lacks_memory;
}

bool
norn_net_tie (NornNet *net)
{
  NornValues *values = net->values;
  NornComponents strata = { 0 };

  if (norn_find_strata (net, &strata))
    norn_tie_knots (net, &strata);
  norn_components_free (values->allocator, &strata);
  if (!values->lacks_memory && norn_find_strata (net, &strata))
    {
      assign_strata (net, &strata);
      sort_joins (net);
      norn_net_list_triggers (net);
    }
  if (!values->lacks_memory)
    find_outlets (net);
  norn_components_free (values->allocator, &strata);
  if (!values->lacks_memory)
    norn_net_activate (net, NORN_NONE);
  return !values->lacks_memory;
}

bool
norn_net_init (NornNet *net, NornValues *values, const NornSyntax *syntax,
               const NornRelations *relations, uint32_t max_facts)
{
  if (norn_net_lower (net, values, syntax, relations, max_facts))
    norn_net_tie (net);
  return !values->lacks_memory;
}

void
norn_net_expect_facts (NornNet *net, const NornRelations *relations)
{
  for (uint32_t i = 0; i < relations->all.count && !net->values->lacks_memory; i++)
    {
      uint32_t facts = norn_with_headroom (relations->all.at[i].facts);

      norn_net_need (net, norn_table_expect_rows (
                              net->values, &net->tables.at[net->layers.at[i].stated], facts));
      net->values->work += facts / 2;
    }
}

void
norn_net_add_relation (NornNet *net, const NornRelation *relation)
{
  add_layers (net, relation);
  net->tables.at[net->tables.count - 1].is_watched = true;
}

void
norn_net_free (NornNet *net)
{
  const NornAllocator *allocator = net->values->allocator;

  for (uint32_t i = 0; i < net->tables.count; i++)
    norn_table_free (allocator, &net->tables.at[i]);
  for (uint32_t i = 0; i < net->triggers.count; i++)
    {
      norn_join_plan_free (allocator, net->triggers.at[i].plan);
      norn_join_plan_free (allocator, net->triggers.at[i].bulk_plan);
    }
  norn_join_plan_free (allocator, net->first_run);
  norn_arrays_free (allocator, NornNet, net, tables, layers, rolled_relations, joins, literals,
                    triggers, operands);
  norn_arrays_free (allocator, NornNet, net, slots, marks, joins_by_statement, tasks, batch, due);
  norn_pool_free (allocator, &net->places);

  norn_array_free (allocator, &net->paradox);
  norn_array_free (allocator, &net->shares);
  norn_release (allocator, net->basin, sizeof *net->basin);
  norn_rows_free (allocator, &net->surplus);
  norn_arrays_free (allocator, NornNet, net, scratch, pending, changed_tables);
}
