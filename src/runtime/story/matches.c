/* What the world gives a text: the bindings of conditions, and the labels of tags. Both are put in
 * name order, since the order in which they are found depends on how the world got here. */
#include <string.h>

#include "runtime/events/storylines.h"
#include "runtime/rules/dice.h"
#include "runtime/story/teller.h"

#define WORK_PER_SEARCH 16
#define WORK_PER_MATCH 2

typedef struct
{
  NornTeller *teller;
  NornMatches matches;
  bool needs_one; /* every variable is given, so all matches are alike */
} Gathering;

typedef struct
{
  const NornValues *values;
  uint32_t width;
} RowOrder;

void
norn_teller_bind (NornTeller *self, const NornBinding *binding)
{
  NornBinding added = *binding;
  NornMeaning *meaning = &self->meanings.at[added.symbol];

  added.previous = meaning->binding;
  added.serial = ++self->serial;
  if (norn_teller_push (self, bindings, added))
    meaning->binding = self->bindings.count;
}

void
norn_teller_unbind (NornTeller *self, uint32_t count)
{
  while (self->bindings.count > count)
    {
      const NornBinding *binding = &self->bindings.at[--self->bindings.count];

      self->meanings.at[binding->symbol].binding = binding->previous;
    }
}

NornValue
norn_teller_given (const NornTeller *self, uint32_t symbol)
{
  const NornPush *push;
  uint32_t binding;

  if (symbol == NORN_NONE)
    return NORN_UNBOUND;
  push = norn_teller_find_push (self, symbol);
  binding = self->meanings.at[symbol].binding;
  if (push != NULL && push->value != NORN_UNBOUND)
    return push->value;
  return binding > 0 ? self->bindings.at[binding - 1].value : NORN_UNBOUND;
}

static int
compare_rows (void *data, const void *a, const void *b)
{
  const RowOrder *order = data;
  int result = 0;

  for (uint32_t i = 0; i < order->width && result == 0; i++)
    if (((const NornValue *) a)[i] != ((const NornValue *) b)[i])
      result = norn_value_compare (order->values, ((const NornValue *) a)[i],
                                   ((const NornValue *) b)[i]);
  return result;
}

/* Sorts the rows from `start` to the top of the stack, drops repeats, and counts the rest. */
static uint32_t
sort_rows (NornTeller *self, uint32_t start, uint32_t width)
{
  uint32_t count = (self->stack.count - start) / width, kept = 1;
  size_t size = width * sizeof (NornValue);
  NornValue *rows;

  if (count < 2)
    return count;
  rows = self->stack.at + start;
  if (!norn_teller_need (self, norn_sort (self->allocator, rows, count, size, compare_rows,
                                          &(RowOrder){ &self->world->rules.values, width })))
    return 0;
  for (size_t row = 1; row < count; row++)
    if (memcmp (rows + row * width, rows + (row - 1) * width, size) != 0)
      memmove (rows + (size_t) kept++ * width, rows + row * width, size);
  self->stack.count = start + kept * width;
  return kept;
}

static void
gather (NornSearch *search, NornMembers members, void *data)
{
  Gathering *gathering = data;
  NornTeller *self = gathering->teller;
  NornRange variables = gathering->matches.variables;

  gathering->matches.count = 1;
  if (norn_teller_need (
          self, norn_array_reserve (self->allocator, &self->stack, norn_range_length (variables))))
    for (uint32_t i = variables.start; i < variables.end; i++)
      self->stack.at[self->stack.count++] = search->slots[self->grammar->variables.at[i].slot];
  norn_teller_spend (self, WORK_PER_MATCH + norn_range_length (variables));
  search->is_stopped = gathering->needs_one || self->status != NORN_OK || self->work == 0;
}

/* Readies the search with the variables that are bound. Returns how many it has left to bind, or
 * NORN_NONE if it cannot run. */
static uint32_t
aim_search (NornTeller *self, const NornStoryCondition *condition)
{
  const NornSyntax *phrases = &self->world->program->phrases;
  const NornStatement *phrase = &phrases->statements.at[condition->phrase];
  uint32_t unbound = 0;

  if (self->status != NORN_OK
      || (self->status = norn_rules_check_settled (&self->world->rules)) != NORN_OK)
    return NORN_NONE;
  if (self->search == NULL)
    self->search = norn_search_new (&self->world->rules, phrases, phrase, 0);
  if (!norn_teller_need (self, self->search != NULL))
    return NORN_NONE;
  norn_search_reset (self->search, phrase, self->budget);
  for (uint32_t i = condition->variables.start; i < condition->variables.end; i++)
    {
      const NornStoryVariable *variable = &self->grammar->variables.at[i];
      NornValue given = norn_teller_given (self, variable->symbol);

      if (given != NORN_UNBOUND)
        self->search->slots[variable->slot] = given;
      else if (variable->is_needed)
        return NORN_NONE;
      unbound += given == NORN_UNBOUND && i >= condition->bound.start && i < condition->bound.end;
    }
  return unbound;
}

/* False if a variable that comes twice would need two values. */
static bool
take_row (NornSearch *search, uint32_t pattern, const NornValue *fields, const NornValue *row)
{
  const NornSyntax *phrases = search->frame.syntax;
  uint32_t column = 0, checked = 0;

  norn_for_children (field, phrases, pattern)
    if (fields[column++] == NORN_UNBOUND)
      search->slots[phrases->nodes.at[field].slot] = row[column - 1];
  norn_for_children (field, phrases, pattern)
    if (fields[checked++] == NORN_UNBOUND
        && search->slots[phrases->nodes.at[field].slot] != row[checked - 1])
      return false;
  return true;
}

static void
gather_rows (NornSearch *search, const NornPart *part, Gathering *gathering)
{
  NornRules *rules = search->rules;
  const NornSyntax *phrases = search->frame.syntax;
  uint32_t relation = norn_relations_find (&rules->relations, phrases->nodes.at[part->node].value);
  NornTable *table = norn_rules_table (rules, rules->net->layers.at[relation].shown);
  NornValue fields[NORN_MAX_FIELDS];
  uint32_t count = norn_search_read_pattern (search, part->node, fields);
  NornCursor cursor = norn_cursor_open (&rules->values, table, fields, count);

  for (uint32_t row;
       !search->is_stopped && (row = norn_cursor_next (&cursor, &search->budget)) != NORN_NONE;)
    if (take_row (search, part->node, fields, norn_rows_at (&table->rows, row)))
      gather (search, (NornMembers){ 0 }, gathering);
}

/* Most conditions are one pattern or one comparison, which need no agenda. False for any other. */
static bool
gather_directly (NornSearch *search, Gathering *gathering)
{
  const NornSyntax *phrases = search->frame.syntax;
  NornRange ways = search->statement->ways;
  const NornPart *part;
  NornValue result;

  if (norn_range_length (ways) != 1 || norn_range_length (phrases->ways.at[ways.start]) != 1
      || norn_range_length (search->statement->aggregates) > 0)
    return false;
  part = &phrases->parts.at[phrases->ways.at[ways.start].start];
  if (part->kind == NORN_PART_PATTERN && !part->is_negated
      && !norn_node_is_past (&phrases->nodes.at[part->node]))
    {
      gather_rows (search, part, gathering);
      return true;
    }
  if (part->kind != NORN_PART_TEST && part->kind != NORN_PART_BIND)
    return false;
  result = norn_evaluate_part (&search->frame, part, !gathering->needs_one);
  search->budget -= (int64_t) search->rules->values.work;
  search->rules->values.work = 0;
  if (norn_is_fault (result))
    search->fault = result;
  else if (result != NORN_FALSE)
    gather (search, (NornMembers){ 0 }, gathering);
  return true;
}

NornMatches
norn_teller_match (NornTeller *self, const NornStoryCondition *condition)
{
  uint32_t unbound = aim_search (self, condition);
  Gathering gathering = { self, { condition->bound, self->stack.count, 0 }, unbound == 0 };

  norn_teller_spend (self, WORK_PER_SEARCH);
  if (unbound == NORN_NONE)
    return gathering.matches;
  self->search->needs_every_match = unbound > 0;
  self->search->budget -= WORK_PER_SEARCH;
  if (!gather_directly (self->search, &gathering))
    norn_search_body (self->search, gather, &gathering);
  self->budget = self->search->budget;
  if (self->status == NORN_OK && (self->status = norn_search_status (self->search)) == NORN_FAULT)
    self->mishap = NORN_MISHAP_RULES;
  if (self->work == 0)
    norn_teller_fail (self, NORN_MISHAP_WORK, self->search->statement->span);
  if (self->status != NORN_OK)
    gathering.matches.count = 0;
  else if (unbound > 0)
    gathering.matches.count =
        sort_rows (self, gathering.matches.start, norn_range_length (condition->bound));
  return gathering.matches;
}

static NornValue
read_match (const NornTeller *self, NornMatches matches, uint32_t row, uint32_t column)
{
  return self->stack.at[matches.start + row * norn_range_length (matches.variables) + column];
}

/* A variable that was given stays as it was bound. */
void
norn_teller_bind_match (NornTeller *self, NornMatches matches, uint32_t row)
{
  for (uint32_t column = 0; column < norn_range_length (matches.variables); column++)
    {
      uint32_t symbol = self->grammar->variables.at[matches.variables.start + column].symbol;
      NornValue value =
          self->lacks_arguments ? NORN_UNBOUND : read_match (self, matches, row, column);

      if (norn_teller_given (self, symbol) == NORN_UNBOUND)
        norn_teller_bind (self, &(NornBinding){ symbol, .value = value, .matches = matches,
                                                .row = row, .column = column });
    }
}

void
norn_teller_roll (NornTeller *self, const NornStoryCondition *roll)
{
  NornValues *values = &self->world->rules.values;
  NornValue value;

  if (aim_search (self, roll) != 0)
    return;
  value = norn_evaluate (&self->search->frame, self->search->statement->head);
  if (norn_is_dice (values, value))
    value = norn_fault_catch (values, NORN_NONE, norn_dice_roll (values, value, &self->stream));
  if (norn_teller_need (self, !values->lacks_memory) && !norn_is_fault (value))
    norn_teller_bind (self, &(NornBinding){ roll->result, .value = value });
}

static bool
is_alike (const NornTeller *self, const NornBinding *binding, uint32_t row)
{
  NornMatches matches = binding->matches;

  for (uint32_t column = 0; column < norn_range_length (matches.variables); column++)
    if (column != binding->column
        && self->grammar->variables.at[matches.variables.start + column].is_told
        && read_match (self, matches, row, column)
               != read_match (self, matches, binding->row, column))
      return false;
  return true;
}

NornRange
norn_teller_list_values (NornTeller *self, const NornBinding *binding)
{
  uint32_t start = self->stack.count;

  if (binding->matches.count == 0)
    norn_teller_push (self, stack, binding->value);
  for (uint32_t row = 0; row < binding->matches.count; row++)
    if (is_alike (self, binding, row))
      {
        NornValue value = read_match (self, binding->matches, row, binding->column);

        norn_teller_push (self, stack, value);
      }
  norn_teller_spend (self, binding->matches.count);
  return (NornRange){ start, start + sort_rows (self, start, 1) };
}

/* In the ruleset's storyline for what its variables now stand for. */
static NornTerm
find_copy (const NornTeller *self, uint32_t ruleset, const NornTie *tie)
{
  const NornProgram *program = self->world->program;
  NornRange variables = program->rulesets.at[ruleset].variables;
  NornValue binding[NORN_MAX_BINDING];
  uint32_t storyline;

  if (!(tie->bindings >> norn_range_length (variables) & 1))
    return NORN_NONE;
  if (ruleset == NORN_MAIN)
    return tie->tag;
  for (uint32_t i = 0; i < norn_range_length (variables); i++)
    {
      NornSymbol name = program->variables.at[variables.start + i] >> 2;

      binding[i] = norn_teller_given (self, norn_grammar_find (&self->grammar->by_name, name));
      if (binding[i] == NORN_UNBOUND)
        return NORN_NONE;
    }
  storyline =
      norn_storyline_find_by_tag (self->world, tie->tag, binding, norn_range_length (variables));
  return storyline != NORN_NONE ? norn_storyline_term (self->world, storyline, tie->tag)
                                : NORN_NONE;
}

NornTerm
norn_teller_find_tag (const NornTeller *self, NornTerm tag)
{
  const NornProgram *program = self->world->program;
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_tag, tag);
  NornTerm copy;

  if (tie == NULL || tie->bindings <= 1)
    return tag;
  copy = find_copy (self, self->ruleset, tie);
  for (uint32_t ruleset = 0; copy == NORN_NONE && ruleset < program->rulesets.count; ruleset++)
    copy = find_copy (self, ruleset, tie);
  return copy;
}

static int
compare_labels (void *catalog, const void *a, const void *b)
{
  return strcmp (norn_catalog_name (catalog, *(const NornTerm *) a),
                 norn_catalog_name (catalog, *(const NornTerm *) b));
}

NornRange
norn_teller_list_labels (NornTeller *self, NornTerm tag)
{
  const NornCell *cells = self->world->store.at;
  NornRange labels = { self->stack.count, self->stack.count };

  if (!norn_teller_need (self,
                         norn_array_reserve (self->allocator, &self->stack, cells[tag].count)))
    return labels;
  for (NornTerm fact = cells[tag].next; fact != tag; fact = cells[fact].next)
    self->stack.at[labels.end++] = fact;
  self->stack.count = labels.end;
  norn_teller_spend (self, WORK_PER_MATCH * cells[tag].count);
  if (cells[tag].count > 1)
    norn_teller_need (self,
                      norn_sort (self->allocator, self->stack.at + labels.start, cells[tag].count,
                                 sizeof (NornTerm), compare_labels, (void *) self->world->catalog));
  return labels;
}
