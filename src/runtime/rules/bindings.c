#include "runtime/rules/bindings.h"

#include "runtime/rules/ask.h"
#include "runtime/rules/search.h"
#include "runtime/world.h"

typedef struct
{
  const NornSyntax *syntax;
  NornSlots wanted;
  bool wants_aggregates;
  uint32_t *nodes, count;
} Lister;

typedef struct
{
  NornRows *rows;
  uint32_t most;
  uint32_t slots[NORN_MAX_SLOTS]; /* by column */
} Binder;

static void
list_columns (Lister *self, uint32_t node)
{
  const NornNode *at = &self->syntax->nodes.at[node];
  bool is_column = at->kind == NORN_NODE_VARIABLE || at->kind == NORN_NODE_ANY
                   || (at->kind == NORN_NODE_AGGREGATE && self->wants_aggregates);

  if (is_column && norn_slots_have (&self->wanted, at->slot))
    {
      norn_slots_remove (&self->wanted, at->slot);
      self->nodes[self->count++] = node;
    }
  else if (at->kind != NORN_NODE_CALL || at->op != NORN_OP_NOT)
    norn_for_children (child, self->syntax, node)
      list_columns (self, child);
}

/* What the parts with aggregates use, outside those aggregates. */
static NornSlots
find_checked (const NornSyntax *syntax, NornRange checks)
{
  NornSlots slots = { 0 };

  for (uint32_t way = checks.start; way < checks.end; way++)
    for (uint32_t i = syntax->ways.at[way].start; i < syntax->ways.at[way].end; i++)
      norn_node_find_slots (syntax, syntax->parts.at[i].node, &slots);
  return slots;
}

uint32_t
norn_clause_list_columns (const NornRequest *clause, uint32_t out_nodes[NORN_MAX_SLOTS])
{
  const NornSyntax *syntax = &clause->syntax;
  const NornStatement *statement = syntax->statements.at;
  NornSlots checked = find_checked (syntax, statement->checks), of_members = { 0 };
  Lister self = { syntax, .nodes = out_nodes };
  bool sums_up;

  if (statement->body == NORN_NONE)
    return 0;
  norn_ways_find_bound (syntax, statement->ways, &of_members);
  norn_slots_keep (&of_members, &checked);
  sums_up = norn_range_length (statement->aggregates) > 0
            && norn_slots_cover (&(NornSlots){ 0 }, &of_members);
  self.wanted = sums_up ? checked : norn_body_find_distinct (syntax, statement);
  list_columns (&self, statement->body);
  /* Nothing names them, as in `Count(c) > 3`. */
  self.wants_aggregates = sums_up && self.count == 0;
  if (self.wants_aggregates)
    list_columns (&self, statement->body);
  return self.count;
}

static void
take_match (NornSearch *search, NornMembers members, void *data)
{
  Binder *self = data;
  NornValue row[NORN_MAX_SLOTS];

  for (uint32_t column = 0; column < self->rows->width; column++)
    {
      NornValue value = search->slots[self->slots[column]];

      row[column] = value != NORN_UNBOUND ? value : NORN_ABSENT;
    }
  norn_net_need (search->rules->net,
                 norn_rows_add (search->rules->values.allocator, self->rows, row) != NORN_NONE);
  search->is_stopped = self->rows->width == 0 || self->rows->count > self->most;
}

static NornStatus
bind (NornRules *rules, const NornSyntax *syntax, Binder *binder, int64_t budget)
{
  NornSearch *search = norn_search_new (rules, syntax, syntax->statements.at, budget);
  NornStatus status;

  if (search != NULL)
    {
      search->needs_every_match = true;
      norn_search_body (search, take_match, binder);
    }
  status = norn_search_status (search);
  norn_search_free (search);
  return status == NORN_OK && binder->rows->count > binder->most ? NORN_PAST_LIMIT : status;
}

NornStatus
norn_world_bind (NornWorld *world, const NornRequest *clause, uint32_t most, int64_t budget,
                 NornBindings *out_bindings)
{
  Binder binder = { &out_bindings->rows, most };
  uint32_t columns = norn_clause_list_columns (clause, binder.slots);
  NornSyntax syntax;
  NornStatus status = norn_ask_import (world, clause, &budget, &syntax);

  *out_bindings = (NornBindings){ { &world->rules.values }, norn_rows_new (columns, 0) };
  for (uint32_t column = 0; column < columns; column++)
    binder.slots[column] = clause->syntax.nodes.at[binder.slots[column]].slot;
  if (status == NORN_OK)
    status = bind (&world->rules, &syntax, &binder, budget);
  norn_ask_release (world, &syntax);
  if (status != NORN_OK)
    norn_bindings_clear (out_bindings);
  return status;
}

const char *
norn_bindings_read (NornBindings *bindings, uint32_t row, uint32_t column)
{
  NornValue value = norn_rows_at (&bindings->rows, row)[column];

  if (value != NORN_ABSENT)
    norn_print_value (&bindings->printer, value);
  return norn_printer_take (&bindings->printer);
}

void
norn_bindings_clear (NornBindings *bindings)
{
  if (bindings->printer.values == NULL)
    return;
  norn_rows_free (bindings->printer.values->allocator, &bindings->rows);
  norn_printer_free (&bindings->printer);
  *bindings = (NornBindings){ 0 };
}
