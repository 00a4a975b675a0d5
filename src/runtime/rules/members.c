/* Aggregates for a search: its distinct bindings are gathered, sorted into groups, and folded. */
#include "runtime/rules/search.h"

typedef struct
{
  NornSearch *search;
  NornRows bindings; /* of all the slots, the others being absent */
  NORN_ARRAY (const NornValue *) sorted;
  NornShares shares;
  NornValue *aimed; /* the slots as they were at the start */
  NornMembers members;
  NornBodyVisitor visit;
  void *data;
  NornSlots distinct, group;
} Gathering;

static void
tell_match (NornSearch *search, void *data)
{
  Gathering *self = data;

  self->visit (search, self->members, self->data);
}

static void
gather (NornSearch *search, void *data)
{
  Gathering *self = data;
  NornValue binding[NORN_MAX_SLOTS];

  for (uint32_t slot = 0; slot < self->bindings.width; slot++)
    binding[slot] = norn_slots_have (&self->distinct, slot) && search->slots[slot] != NORN_UNBOUND
                        ? search->slots[slot]
                        : NORN_ABSENT;
  norn_net_need (search->rules->net,
                 norn_rows_add (search->rules->values.allocator, &self->bindings, binding)
                     != NORN_NONE);
}

static int
compare_in (const Gathering *self, const NornValue *a, const NornValue *b, bool by_group)
{
  int order = 0;

  for (uint32_t slot = 0; slot < self->bindings.width && order == 0; slot++)
    if (norn_slots_have (&self->group, slot) == by_group)
      order = norn_value_compare (&self->search->rules->values, a[slot], b[slot]);
  return order;
}

static int
compare_bindings (void *data, const void *a, const void *b)
{
  const NornValue *one = *(const NornValue *const *) a, *other = *(const NornValue *const *) b;
  int order = compare_in (data, one, other, true);

  return order != 0 ? order : compare_in (data, one, other, false);
}

static void
load (const Gathering *self, const NornValue *binding)
{
  for (uint32_t slot = 0; slot < self->bindings.width; slot++)
    if (norn_slots_have (&self->distinct, slot))
      self->search->slots[slot] = binding[slot] != NORN_ABSENT ? binding[slot] : self->aimed[slot];
}

static NornValue
fold (Gathering *self, uint32_t node)
{
  NornSearch *search = self->search;
  NornValues *values = &search->rules->values;
  const NornNode *call = &search->frame.syntax->nodes.at[node];
  NornRows tallies = norn_rows_new (1, 3);
  NornValue fault = 0;

  for (uint32_t i = 0; i < self->members.count && fault == 0; i++)
    {
      NornShare share;
      uint32_t row;

      load (self, self->members.bindings[i]);
      share = norn_aggregate_split (
          values, call->op, node,
          call->first != NORN_NONE ? norn_evaluate (&search->frame, call->first) : NORN_TRUE);
      row = norn_rows_add (values->allocator, &tallies, &share.key);
      if (norn_net_need (search->rules->net, row != NORN_NONE))
        norn_add_tally (norn_rows_extra (&tallies, row), share.amount);
      fault = norn_is_fault (share.key) ? share.key : 0;
    }
  self->shares.count = 0;
  for (uint32_t row = 0; row < tallies.count; row++)
    norn_net_push (search->rules->net, &self->shares,
                   ((NornShare){ *norn_rows_at (&tallies, row),
                                 norn_read_tally (norn_rows_extra (&tallies, row)) }));
  norn_rows_free (values->allocator, &tallies);
  return fault != 0 || values->lacks_memory
             ? fault
             : norn_aggregate_fold (values, call->op, node, &self->shares);
}

static void
check_group (Gathering *self)
{
  NornSearch *search = self->search;
  const NornSyntax *syntax = search->frame.syntax;
  NornRange aggregates = search->statement->aggregates;

  for (uint32_t i = aggregates.start; i < aggregates.end; i++)
    {
      uint32_t slot = syntax->nodes.at[syntax->aggregates.at[i]].slot;

      search->slots[slot] = fold (self, syntax->aggregates.at[i]);
      if (norn_is_fault (search->slots[slot]))
        search->fault = search->slots[slot];
      search->misses +=
          self->aimed[slot] != NORN_UNBOUND && self->aimed[slot] != search->slots[slot];
    }
  for (uint32_t i = 0;
       i < self->members.count && !search->is_stopped && search->misses <= search->leeway; i++)
    {
      self->members.current = i;
      load (self, self->members.bindings[i]);
      norn_search_ways (search, search->statement->checks, 0, tell_match, self);
    }
  search->misses = 0;
}

static void
check_groups (Gathering *self)
{
  const NornAllocator *allocator = self->search->rules->values.allocator;

  for (uint32_t row = 0; row < self->bindings.count; row++)
    norn_net_push (self->search->rules->net, &self->sorted, norn_rows_at (&self->bindings, row));
  norn_net_need (self->search->rules->net,
                 norn_array_sort (allocator, &self->sorted, compare_bindings, self));
  for (uint32_t start = 0, end = 0; start < self->sorted.count && !self->search->is_stopped
                                    && norn_search_status (self->search) == NORN_OK;
       start = end)
    {
      while (end < self->sorted.count
             && compare_in (self, self->sorted.at[start], self->sorted.at[end], true) == 0)
        end++;
      self->members = (NornMembers){ self->sorted.at + start, end - start, 0, self->aimed };
      check_group (self);
    }
}

/* Every member counts, and none may miss anything. They need no ceiling, since a member that rested
 * on its own aggregate would be a paradox. */
static void
search_strictly (NornSearch *search, NornMatchVisitor visit, void *data)
{
  uint32_t leeway = search->leeway, misses = search->misses, ceiling = search->ceiling;
  bool needs_every_match = search->needs_every_match;

  search->leeway = search->misses = search->ceiling = 0;
  search->needs_every_match = true;
  norn_search_ways (search, search->statement->ways, search->goals.count, visit, data);
  search->leeway = leeway;
  search->misses = misses;
  search->ceiling = ceiling;
  search->needs_every_match = needs_every_match;
}

void
norn_search_body (NornSearch *search, NornBodyVisitor visit, void *data)
{
  const NornAllocator *allocator = search->rules->values.allocator;
  const NornStatement *statement = search->statement;
  NornValue aimed[NORN_MAX_SLOTS];
  Gathering self = { search, .aimed = aimed, .visit = visit, .data = data };

  if (norn_range_length (statement->aggregates) == 0)
    {
      norn_search_ways (search, statement->ways, 0, tell_match, &self);
      return;
    }
  self.distinct = norn_body_find_distinct (search->frame.syntax, statement);
  self.group = norn_statement_find_group (search->frame.syntax, statement);
  self.bindings = norn_rows_new (statement->slots, 0);
  memcpy (aimed, search->slots, statement->slots * sizeof *aimed);
  search_strictly (search, gather, &self);
  check_groups (&self);
  memcpy (search->slots, aimed, statement->slots * sizeof *aimed);
  norn_rows_free (allocator, &self.bindings);
  norn_array_free (allocator, &self.sorted);
  norn_array_free (allocator, &self.shares);
}

typedef struct
{
  const NornValue *binding;
  NornSlots distinct;
  NornMatchVisitor visit;
  void *data;
} Recall;

/* Another way of the body may match too, by binding more. */
static void
recall (NornSearch *search, void *data)
{
  const Recall *self = data;
  const NornSlots *distinct = &self->distinct;

  for (uint32_t slot = 0; slot < search->statement->slots; slot++)
    if (norn_slots_have (distinct, slot) && self->binding[slot] == NORN_ABSENT
        && search->slots[slot] != NORN_UNBOUND && search->slots[slot] != NORN_ABSENT)
      return;
  self->visit (search, self->data);
  search->is_stopped = true;
}

void
norn_search_member (NornSearch *search, const NornValue *binding, NornMatchVisitor visit,
                    void *data)
{
  uint32_t slots = search->statement->slots;
  Recall self = { binding, norn_body_find_distinct (search->frame.syntax, search->statement), visit,
                  data };
  NornValue before[NORN_MAX_SLOTS];

  memcpy (before, search->slots, slots * sizeof *before);
  for (uint32_t slot = 0; slot < slots; slot++)
    search->slots[slot] = binding[slot] != NORN_ABSENT ? binding[slot] : NORN_UNBOUND;
  search_strictly (search, recall, &self);
  search->is_stopped = false;
  memcpy (search->slots, before, slots * sizeof *before);
}
