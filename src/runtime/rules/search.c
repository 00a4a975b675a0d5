/* Backtracks over an agenda of goals. Each time it takes a check that is ready, or else the pattern
 * with the fewest rows for what is bound by then. */
#include "runtime/rules/search.h"

#include "runtime/rules/past.h"

/* A step here costs about this many of the net's. */
#define WORK_PER_STEP 8
#define FEW_FACTS 32

typedef struct
{
  uint32_t first_goal;
  NornMatchVisitor visit;
  void *data;
} Agenda;

static void solve (NornSearch *self, const Agenda *agenda, const NornSlots *bound);

static bool
is_over (const NornSearch *self)
{
  return self->is_stopped || self->budget <= 0 || self->fault != 0
         || self->rules->values.lacks_memory;
}

static const NornNode *
node_at (const NornSearch *self, uint32_t node)
{
  return &self->frame.syntax->nodes.at[node];
}

static NornTable *
table_of (const NornSearch *self, const NornGoal *goal)
{
  const NornNet *net = self->rules->net;

  return goal->relation < net->layers.count ? &net->tables.at[net->layers.at[goal->relation].shown]
                                            : NULL;
}

static bool
add_goal (NornSearch *self, const NornPart *part)
{
  const NornSyntax *syntax = self->frame.syntax;
  NornGoal goal = { *part, .relation = NORN_NONE, .row = NORN_NONE };

  if (part->kind == NORN_PART_PATTERN)
    goal.relation =
        norn_relations_find (&self->rules->relations, node_at (self, part->node)->value);
  goal.needs = part->kind == NORN_PART_PATTERN || part->kind == NORN_PART_GROUP
                   ? norn_node_slots (syntax, part->node)
                   : norn_part_find_needs (syntax, part);
  norn_part_find_bound (syntax, part, &goal.binds);
  return norn_net_push (self->rules->net, &self->goals, goal);
}

static void
solve_ways (NornSearch *self, NornRange ways, const Agenda *agenda, const NornSlots *bound)
{
  const NornSyntax *syntax = self->frame.syntax;
  uint32_t goals = self->goals.count;

  for (uint32_t way = ways.start; way < ways.end && !is_over (self); way++)
    {
      for (uint32_t i = syntax->ways.at[way].start; i < syntax->ways.at[way].end; i++)
        add_goal (self, &syntax->parts.at[i]);
      solve (self, agenda, bound);
      self->goals.count = goals;
    }
}

static void
stop (NornSearch *self, void *found)
{
  self->is_stopped = *(bool *) found = true;
}

/* Whether a group has a match, which no ceiling limits if it is negated. */
static bool
exists (NornSearch *self, const NornPart *group, const NornSlots *bound)
{
  uint32_t leeway = self->leeway, misses = self->misses, ceiling = self->ceiling;
  bool found = false;

  self->leeway = self->misses = 0;
  self->ceiling = group->is_negated ? 0 : ceiling;
  solve_ways (self, group->ways, &(Agenda){ self->goals.count, stop, &found }, bound);
  self->is_stopped = false;
  self->leeway = leeway;
  self->misses = misses;
  self->ceiling = ceiling;
  return found;
}

uint32_t
norn_search_read_pattern (const NornSearch *search, uint32_t pattern, NornValue *fields)
{
  uint32_t count = 0;

  norn_for_children (child, search->frame.syntax, pattern)
    {
      const NornNode *field = node_at (search, child);

      fields[count++] = field->kind == NORN_NODE_VALUE ? field->value : search->slots[field->slot];
    }
  return count > 0 && norn_node_is_past (node_at (search, pattern)) ? count - 1 : count;
}

/* Gives a pattern's unbound fields the values of a row. False if a variable would need two. */
static bool
take_row (NornSearch *self, uint32_t pattern, const NornValue *fields, const NornValue *row)
{
  uint32_t column = 0;

  norn_for_children (child, self->frame.syntax, pattern)
    {
      NornValue *slot =
          fields[column] == NORN_UNBOUND ? &self->slots[node_at (self, child)->slot] : NULL;

      if (slot != NULL && *slot != NORN_UNBOUND && *slot != row[column])
        return false;
      if (slot != NULL)
        *slot = row[column];
      column++;
    }
  return true;
}

static void
drop_row (NornSearch *self, uint32_t pattern, const NornValue *fields)
{
  uint32_t column = 0;

  norn_for_children (child, self->frame.syntax, pattern)
    if (fields[column++] == NORN_UNBOUND)
      self->slots[node_at (self, child)->slot] = NORN_UNBOUND;
}

static bool
is_too_young (const NornSearch *self, const NornTable *table, uint32_t row)
{
  return self->ceiling != 0 && table->stratum == self->stratum && table->stamp != 0
         && norn_rows_at (&table->rows, row)[table->stamp] >= self->ceiling;
}

/* Whether any row fits. Unless the pattern is negated, it goes on from each. A pattern's own slot
 * tells apart the rows that differ only in the fields that it leaves out. */
static bool
match_pattern (NornSearch *self, uint32_t index, const Agenda *agenda, const NornSlots *bound)
{
  NornPart part = self->goals.at[index].part;
  NornTable *table = table_of (self, &self->goals.at[index]);
  NornValue fields[NORN_MAX_FIELDS], *own = &self->slots[node_at (self, part.node)->slot];
  NornValue own_before = *own;
  uint32_t count = norn_search_read_pattern (self, part.node, fields), row;
  bool found = false;
  NornCursor cursor;

  if (table == NULL)
    return false;
  cursor = norn_cursor_open (&self->rules->values, table, fields, count);
  while (!is_over (self) && !(found && part.is_negated)
         && (row = norn_cursor_next (&cursor, &self->budget)) != NORN_NONE)
    {
      const NornValue *values = norn_rows_at (&table->rows, row);
      NornValue rest = count < table->rows.width && values[count] != NORN_ABSENT
                           ? norn_small ((int32_t) row)
                           : NORN_ABSENT;

      if (take_row (self, part.node, fields, values)
          && (part.is_negated
              || (!is_too_young (self, table, row)
                  && (own_before == NORN_UNBOUND || own_before == rest))))
        {
          found = true;
          self->goals.at[index].row = row;
          if (!part.is_negated)
            {
              *own = rest;
              solve (self, agenda, bound);
            }
        }
      drop_row (self, part.node, fields);
    }
  *own = own_before;
  return found;
}

/* The same for a `Was`, which is negated only as a group. Its time is taken as a last field. */
static bool
match_past (NornSearch *self, uint32_t index, const Agenda *agenda, const NornSlots *bound)
{
  uint32_t node = self->goals.at[index].part.node, relation = self->goals.at[index].relation;
  NornValue fields[NORN_MAX_FIELDS], row[NORN_MAX_FIELDS];
  NornValue *own = &self->slots[node_at (self, node)->slot], own_before = *own;
  uint32_t count = norn_search_read_pattern (self, node, fields);
  bool found = false;
  NornPastCursor cursor;

  norn_past_cursor_open (&cursor, self->rules, relation, fields[count], fields, count);
  while (!is_over (self) && norn_past_cursor_next (&cursor, &self->budget))
    {
      const NornTable *present = cursor.tables.present;
      NornValue rest = count < present->rows.width && cursor.fields[count] != NORN_ABSENT
                           ? norn_small ((int32_t) cursor.row)
                           : NORN_ABSENT;

      memcpy (row, cursor.fields, count * sizeof *row);
      row[count] = cursor.time;
      if (take_row (self, node, fields, row) && (own_before == NORN_UNBOUND || own_before == rest)
          && !(cursor.rows.table == present && is_too_young (self, present, cursor.row)))
        {
          found = true;
          self->goals.at[index].past = cursor.fields;
          *own = rest;
          solve (self, agenda, bound);
        }
      drop_row (self, node, fields);
    }
  *own = own_before;
  return found;
}

static bool
pursue_part (NornSearch *self, uint32_t index, const Agenda *agenda, const NornSlots *bound)
{
  NornPart part = self->goals.at[index].part;
  bool binds = part.kind == NORN_PART_BIND && self->slots[part.slot] == NORN_UNBOUND;
  NornValue result = norn_evaluate_part (&self->frame, &part, binds);

  self->budget -= (int64_t) self->rules->values.work;
  self->rules->values.work = 0;
  self->goals.at[index].fault = norn_is_fault (result) ? result : 0;
  if (norn_is_fault (result) && self->leeway > 0)
    self->goals.at[index].state = NORN_GOAL_PASSED_OVER;
  if (result != NORN_FALSE)
    solve (self, agenda, bound);
  if (binds)
    self->slots[part.slot] = NORN_UNBOUND;
  return result != NORN_FALSE;
}

/* Goes on from each way to meet a goal. False if there is none. */
static bool
pursue (NornSearch *self, uint32_t index, const Agenda *agenda, const NornSlots *before)
{
  NornGoal *goal = &self->goals.at[index];
  NornPart part = goal->part;
  NornSlots bound = *before;
  bool is_met;

  goal->state = NORN_GOAL_MET;
  norn_slots_add_all (&bound, &goal->binds);
  if (part.kind == NORN_PART_GROUP && !part.is_negated
      && (self->needs_every_match || !norn_slots_cover (before, &goal->binds)))
    {
      goal->state = NORN_GOAL_SPLIT;
      solve_ways (self, part.ways, agenda, before);
      return true;
    }
  if (part.kind == NORN_PART_GROUP)
    is_met = exists (self, &part, before) != part.is_negated;
  else if (part.kind != NORN_PART_PATTERN)
    return pursue_part (self, index, agenda, &bound);
  else if (norn_node_is_past (node_at (self, part.node)))
    return match_past (self, index, agenda, &bound);
  else if (!part.is_negated)
    return match_pattern (self, index, agenda, &bound);
  else
    is_met = !match_pattern (self, index, agenda, &bound);
  if (self->fault != 0 && self->leeway > 0)
    {
      self->fault = 0;
      self->goals.at[index].state = NORN_GOAL_PASSED_OVER;
      is_met = true;
    }
  if (is_met)
    solve (self, agenda, before);
  return is_met;
}

static bool
is_generator (const NornGoal *goal)
{
  return goal->part.binds || (goal->part.kind == NORN_PART_PATTERN && !goal->part.is_negated);
}

static double
estimate_pattern (const NornSearch *self, uint32_t node)
{
  NornGoal goal = { .relation = norn_relations_find (&self->rules->relations,
                                                     node_at (self, node)->value) };
  NornValue fields[NORN_MAX_FIELDS] = { 0 };
  uint32_t count = norn_search_read_pattern (self, node, fields);

  if (norn_node_is_past (node_at (self, node)) && fields[count] == NORN_UNBOUND)
    return NORN_COST_OF_ALL_TIMES;
  return table_of (self, &goal) != NULL
             ? norn_cursor_estimate (&self->rules->values, table_of (self, &goal), fields, count)
             : 0;
}

/* A group is taken to give what the first pattern of each way does. */
static double
estimate (const NornSearch *self, const NornPart *part)
{
  const NornSyntax *syntax = self->frame.syntax;
  double rows = 0;

  if (part->kind == NORN_PART_PATTERN)
    return estimate_pattern (self, part->node);
  for (uint32_t way = part->ways.start; way < part->ways.end; way++)
    rows += estimate (self, &syntax->parts.at[syntax->ways.at[way].start]);
  return rows;
}

/* A check that is ready, or else NORN_NONE. What is still to be bound holds a negation back, and so
 * does a binding that has not been made, as in the net's plans. */
static uint32_t
find_check (const NornSearch *self, const Agenda *agenda, const NornSlots *bound)
{
  NornSlots coming = { 0 }, known = *bound;

  for (uint32_t i = agenda->first_goal; i < self->goals.count; i++)
    {
      const NornGoal *goal = &self->goals.at[i];

      if (goal->state == NORN_GOAL_OPEN || goal->state == NORN_GOAL_MISSED)
        norn_slots_add_all (&coming, &goal->binds);
      if (goal->state == NORN_GOAL_OPEN && goal->part.kind == NORN_PART_BIND)
        norn_slots_remove (&known, goal->part.slot);
    }
  norn_slots_remove_all (&coming, &known);
  for (uint32_t i = agenda->first_goal; i < self->goals.count; i++)
    {
      const NornGoal *goal = &self->goals.at[i];
      NornSlots needs = goal->needs;

      if (goal->state != NORN_GOAL_OPEN || is_generator (goal))
        continue;
      if (goal->part.kind == NORN_PART_PATTERN || goal->part.kind == NORN_PART_GROUP)
        norn_slots_keep (&needs, &coming);
      if (norn_slots_cover (&known, &needs))
        return i;
    }
  return NORN_NONE;
}

static uint32_t
find_generator (const NornSearch *self, const Agenda *agenda)
{
  uint32_t best = NORN_NONE;
  double fewest = -1;

  for (uint32_t i = agenda->first_goal; i < self->goals.count; i++)
    if (self->goals.at[i].state == NORN_GOAL_OPEN && is_generator (&self->goals.at[i]))
      {
        double rows = best != NORN_NONE ? estimate (self, &self->goals.at[i].part) : 0;

        if (best != NORN_NONE && fewest < 0)
          fewest = estimate (self, &self->goals.at[best].part);
        if (best == NORN_NONE || rows < fewest)
          {
            fewest = best != NORN_NONE ? rows : fewest;
            best = i;
          }
      }
  return best;
}

static bool
can_look_in (const NornSearch *self, const NornGoal *goal, uint32_t slot, uint32_t least_facts)
{
  uint32_t time = norn_pattern_find_time (self->frame.syntax, goal->part.node);
  const NornTable *table = table_of (self, goal), *spans;

  if (time == NORN_NONE || goal->part.kind != NORN_PART_PATTERN)
    return table != NULL && !table->has_dice && table->holding >= least_facts;
  spans = norn_past_find_tables (self->rules, goal->relation).spans;
  return node_at (self, time)->slot == slot
         || (spans != NULL && !spans->has_dice && !table->has_dice
             && spans->holding >= least_facts);
}

static bool
can_look_for (const NornSearch *self, const Agenda *agenda, uint32_t slot, uint32_t least_facts)
{
  for (uint32_t i = agenda->first_goal; i < self->goals.count; i++)
    {
      const NornGoal *goal = &self->goals.at[i];

      if (goal->state == NORN_GOAL_OPEN && norn_slots_have (&goal->binds, slot)
          && can_look_in (self, goal, slot, least_facts))
        return true;
    }
  return false;
}

/* Goes on with a slot that an equation gives, if there is one. Among few facts, a near miss of a
 * comparison is more telling than the absence of the very fact that would fit it. */
static bool
pursue_equation (NornSearch *self, const Agenda *agenda, const NornSlots *before)
{
  for (uint32_t i = agenda->first_goal; i < self->goals.count; i++)
    {
      const NornGoal *goal = &self->goals.at[i];
      NornSolution solution;
      NornSlots bound;
      bool is_solved;

      if (goal->state != NORN_GOAL_OPEN
          || !norn_part_solve (self->frame.syntax, &goal->part, before, &solution)
          || !can_look_for (self, agenda, solution.slot,
                            self->leeway > 0 && goal->part.kind == NORN_PART_TEST ? FEW_FACTS : 0))
        continue;
      bound = *before;
      norn_slots_add (&bound, solution.slot);
      is_solved = norn_evaluate_solution (&self->frame, &solution);
      if (is_solved)
        solve (self, agenda, &bound);
      self->slots[solution.slot] = NORN_UNBOUND;
      if (is_solved || self->leeway == 0)
        return true;
    }
  return false;
}

static void
conclude (NornSearch *self, const Agenda *agenda)
{
  for (uint32_t i = agenda->first_goal; i < self->goals.count && self->leeway == 0; i++)
    if (self->goals.at[i].state == NORN_GOAL_MET && self->fault == 0)
      self->fault = self->goals.at[i].fault;
  if (self->fault == 0)
    agenda->visit (self, agenda->data);
}

static void
solve (NornSearch *self, const Agenda *agenda, const NornSlots *bound)
{
  uint32_t next = agenda->first_goal;

  self->budget -= WORK_PER_STEP;
  if (is_over (self) || self->misses > self->leeway)
    return;
  while (next < self->goals.count && self->goals.at[next].state != NORN_GOAL_OPEN)
    next++;
  if (next < self->goals.count && (next = find_check (self, agenda, bound)) == NORN_NONE)
    {
      if (pursue_equation (self, agenda, bound))
        return;
      next = find_generator (self, agenda);
    }
  if (next >= self->goals.count)
    {
      conclude (self, agenda);
      return;
    }
  if (!pursue (self, next, agenda, bound) && self->misses < self->leeway)
    {
      self->goals.at[next].state = NORN_GOAL_MISSED;
      self->misses++;
      solve (self, agenda, bound);
      self->misses--;
    }
  self->goals.at[next].state = NORN_GOAL_OPEN;
}

void
norn_search_ways (NornSearch *search, NornRange ways, uint32_t first_goal, NornMatchVisitor visit,
                  void *data)
{
  NornSlots bound = { 0 };

  for (uint32_t slot = 0; slot < search->statement->slots; slot++)
    if (search->slots[slot] != NORN_UNBOUND)
      norn_slots_add (&bound, slot);
  solve_ways (search, ways, &(Agenda){ first_goal, visit, data }, &bound);
}

bool
norn_search_aim (NornSearch *search, const NornValue *fields, uint32_t count)
{
  bool overrides = search->statement->kind == NORN_STATEMENT_OVERRIDE;
  uint32_t column = 0;

  norn_for_children (child, search->frame.syntax, search->statement->head)
    {
      const NornNode *field = node_at (search, child);
      NornValue wanted = column < count ? fields[column] : NORN_UNBOUND;
      NornValue given = field->kind == NORN_NODE_VALUE ? field->value : search->slots[field->slot];

      column++;
      if (wanted == NORN_ABSENT
          || (wanted != NORN_UNBOUND && given != NORN_UNBOUND && given != wanted))
        return false;
      if (field->kind == NORN_NODE_VALUE || field->kind == NORN_NODE_ANY)
        continue;
      if (given == NORN_UNBOUND)
        search->slots[field->slot] = wanted;
      if (field->kind == NORN_NODE_VARIABLE || field->kind == NORN_NODE_AGGREGATE)
        continue;
      if (!add_goal (search, &(NornPart){ NORN_PART_BIND, .node = child, .slot = field->slot,
                                          .expression = child }))
        return false;
      search->goals.at[search->goals.count - 1].is_of_head = true;
    }
  return overrides || column >= count || fields[column] == NORN_ABSENT;
}

static uint32_t
find_definition (const void *scope, uint32_t slot)
{
  const NornSearch *self = scope;

  for (uint32_t i = 0; i < self->goals.count; i++)
    {
      const NornGoal *goal = &self->goals.at[i];

      if (goal->state == NORN_GOAL_MET && goal->part.kind == NORN_PART_BIND
          && goal->part.slot == slot)
        return goal->part.expression;
    }
  return NORN_NONE;
}

NornSearch *
norn_search_new (NornRules *rules, const NornSyntax *syntax, const NornStatement *statement,
                 int64_t budget)
{
  NornSearch *self = norn_allocate (rules->values.allocator, sizeof *self);

  if (!norn_net_need (rules->net, self != NULL))
    return NULL;
  self->rules = rules;
  self->frame = (NornFrame){ &rules->values, syntax, self->slots, find_definition, self };
  norn_search_reset (self, statement, budget);
  return self;
}

void
norn_search_reset (NornSearch *search, const NornStatement *statement, int64_t budget)
{
  search->statement = statement;
  search->budget = budget;
  search->goals.count = search->ceiling = search->leeway = search->misses = search->fault = 0;
  search->needs_every_match = search->is_stopped = false;
  for (uint32_t slot = 0; slot < statement->slots; slot++)
    search->slots[slot] = NORN_UNBOUND;
}

void
norn_search_free (NornSearch *search)
{
  const NornAllocator *allocator;

  if (search == NULL)
    return;
  allocator = search->rules->values.allocator;
  norn_array_free (allocator, &search->goals);
  norn_release (allocator, search, sizeof *search);
}

NornStatus
norn_search_status (const NornSearch *search)
{
  if (search == NULL || search->rules->values.lacks_memory)
    return NORN_NO_MEMORY;
  if (search->budget <= 0)
    return NORN_BUDGET_SPENT;
  return search->fault != 0 ? norn_rules_fail (search->rules, search->frame.syntax, search->fault)
                            : NORN_OK;
}
