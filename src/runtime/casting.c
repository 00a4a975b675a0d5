#include "runtime/casting.h"

#include "runtime/rules/search.h"
#include "runtime/world.h"

/* Fewer bindings are sorted anew each time. */
#define MIN_ROSTER 16
#define WORK_PER_BINDING 50

static void
add_to_cast (NornWorld *world, const NornValue *binding, uint32_t width)
{
  norn_net_need (world->rules.net,
                 norn_array_append (&world->config.allocator, &world->cast, binding, width));
}

/* It leaves the bindings sorted. */
static void
pick_binding (NornWorld *world, NornValue *bindings, uint32_t count, uint32_t width,
              NornStream stream)
{
  norn_bindings_sort (&world->rules.values, bindings, count, width);
  if (!world->rules.values.lacks_memory)
    add_to_cast (world, bindings + (size_t) width * norn_stream_pick (&stream, count), width);
}

static NornIndices
list_bindings (NornWorld *world, uint32_t clause, uint32_t width, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornTable *table = norn_rules_table (
      rules, rules->net->layers.at[world->program->ties.clauses.at[clause].relation].shown);
  NornValue number = norn_small ((int32_t) clause);
  NornCursor cursor = norn_cursor_open (&rules->values, table, &number, 1);
  NornIndices bindings = { 0 };

  for (uint32_t row; (row = norn_cursor_next (&cursor, budget)) != NORN_NONE;
       *budget -= WORK_PER_BINDING)
    norn_net_need (rules->net, norn_array_append (rules->values.allocator, &bindings,
                                                  norn_rows_at (&table->rows, row) + 1, width));
  return bindings;
}

/* NULL if the clause has none. One that is empty is out of use. */
static NornRoster *
find_roster (const NornRules *rules, uint32_t clause)
{
  NornRows rostered = norn_rows_borrow (&rules->rostered, 1);
  uint32_t index = norn_rows_find (&rostered, &clause);

  return index != NORN_NONE ? &rules->rosters.at[index] : NULL;
}

static void
keep_roster (NornRules *rules, uint32_t clause, const NornIndices *sorted, uint32_t width)
{
  const NornAllocator *allocator = rules->values.allocator;
  uint32_t index = norn_array_reserve (allocator, &rules->rosters, 1)
                       ? norn_rows_add (allocator, &rules->rostered, &clause)
                       : NORN_NONE;

  if (!norn_net_need (rules->net, index != NORN_NONE))
    return;
  if (index == rules->rosters.count)
    rules->rosters.at[rules->rosters.count++] = (NornRoster){ width };
  norn_roster_fill (&rules->values, &rules->rosters.at[index], sorted->at, sorted->count / width);
}

void
norn_cast_event (NornWorld *world, const NornEvent *event, NornStream stream, int64_t *budget)
{
  NornRules *rules = &world->rules;
  uint32_t width = norn_range_length (event->variables) - norn_range_length (event->rolls);
  NornRoster *roster;
  NornIndices bindings;

  if (width == 0)
    return;
  roster = find_roster (rules, event->clause);
  if (roster != NULL)
    roster->upkeep = 0;
  if (roster != NULL && roster->count > 0)
    {
      add_to_cast (world, norn_roster_at (roster, norn_stream_pick (&stream, roster->count)),
                   width);
      return;
    }
  bindings = list_bindings (world, event->clause, width, budget);
  pick_binding (world, bindings.at, bindings.count / width, width, stream);
  if (bindings.count >= MIN_ROSTER * width)
    keep_roster (rules, event->clause, &bindings, width);
  norn_array_free (rules->values.allocator, &bindings);
}

void
norn_rosters_notice (NornRules *rules, const NornValue *row, bool holds)
{
  NornRoster *roster = find_roster (rules, (uint32_t) norn_small_number (row[0]));

  if (roster == NULL || roster->count == 0 || rules->values.lacks_memory)
    return;
  /* By then, sorting anew at the next draw would have been cheaper. */
  if (++roster->upkeep > roster->count + MIN_ROSTER)
    norn_roster_clear (rules->values.allocator, roster);
  else
    (holds ? norn_roster_add : norn_roster_remove) (&rules->values, roster, row + 1);
}

void
norn_rosters_drop (NornRules *rules)
{
  for (uint32_t i = 0; i < rules->rosters.count; i++)
    norn_roster_clear (rules->values.allocator, &rules->rosters.at[i]);
  norn_array_free (rules->values.allocator, &rules->rosters);
  norn_rows_free (rules->values.allocator, &rules->rostered);
  rules->rostered = norn_rows_new (1, 0);
}

/* The distinct values of an outcome's own variables. */
typedef struct
{
  uint32_t slots[NORN_MAX_FIELDS];
  NornRows bindings;
} Matches;

static uint32_t
find_slot (const NornSyntax *syntax, uint32_t node, NornValue name)
{
  uint32_t slot = NORN_NONE;

  if (syntax->nodes.at[node].kind == NORN_NODE_VARIABLE && syntax->nodes.at[node].value == name)
    return syntax->nodes.at[node].slot;
  norn_for_children (child, syntax, node)
    slot = slot != NORN_NONE ? slot : find_slot (syntax, child, name);
  return slot;
}

static void
note_match (NornSearch *search, NornMembers members, void *data)
{
  Matches *self = data;
  NornValue binding[NORN_MAX_FIELDS];

  for (uint32_t i = 0; i < self->bindings.width; i++)
    binding[i] = search->slots[self->slots[i]];
  norn_net_need (search->rules->net,
                 norn_rows_add (search->rules->values.allocator, &self->bindings, binding)
                     != NORN_NONE);
}

/* It goes through them all, since which comes first, a match or a fault, is an accident. */
static NornStatus
match_outcome (NornWorld *world, const NornEventOutcome *outcome, int64_t *budget, Matches *out)
{
  const NornProgram *program = world->program;
  const NornStatement *when = &program->phrases.statements.at[outcome->when];
  NornSearch *search = norn_search_new (&world->rules, &program->phrases, when, *budget);
  uint32_t own = outcome->variables.start + world->cast.count;
  NornStatus status;

  out->bindings = norn_rows_new (outcome->variables.end - own, 0);
  if (search == NULL)
    return NORN_NO_MEMORY;
  for (uint32_t i = 0; i < out->bindings.width; i++)
    out->slots[i] = find_slot (&program->phrases, when->body, program->variables.at[own + i]);
  for (uint32_t i = 0; i < world->cast.count; i++)
    search->slots[i] = world->cast.at[i];
  search->needs_every_match = true;
  norn_search_body (search, note_match, out);
  status = norn_search_status (search);
  *budget = search->budget;
  norn_search_free (search);
  return status;
}

/* Each eligible outcome in turn takes over with its share of the odds so far, which are kept
 * relative to the heaviest, so that any weights fit. */
NornStatus
norn_cast_outcome (NornWorld *world, const NornEvent *event, NornStream stream, int64_t *budget,
                   uint32_t *out_outcome)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornStatus status = NORN_OK;
  NornRows chosen = { 0 };
  double heaviest = 0, total = 0;

  *out_outcome = NORN_NONE;
  for (uint32_t i = event->outcomes.start; i < event->outcomes.end && status == NORN_OK; i++)
    {
      const NornEventOutcome *outcome = &world->program->outcomes.at[i];
      double weight = event->stability * outcome->weight, odds;
      Matches matches = { .bindings.count = 0 };

      stream = norn_stream_advance (stream);
      if (outcome->when != NORN_NONE)
        status = match_outcome (world, outcome, budget, &matches);
      if (outcome->when == NORN_NONE || matches.bindings.count > 0)
        {
          if (total == 0 || weight > heaviest)
            {
              total = total > 0 ? total * norn_exp (heaviest - weight) : 0;
              heaviest = weight;
            }
          total += odds = norn_exp (weight - heaviest);
          if (norn_stream_read (stream) * total < odds)
            {
              NornRows earlier = chosen;

              *out_outcome = i;
              chosen = matches.bindings;
              matches.bindings = earlier;
            }
        }
      norn_rows_free (allocator, &matches.bindings);
    }
  if (status == NORN_OK && chosen.width > 0)
    pick_binding (world, chosen.words.at, chosen.count, chosen.width, stream);
  norn_rows_free (allocator, &chosen);
  return world->rules.values.lacks_memory ? NORN_NO_MEMORY : status;
}

static void
pass_over (NornSearch *search, NornMembers members, void *data)
{
}

static bool
has_fault (NornWorld *world, const NornStatement *claim)
{
  NornSearch *search =
      norn_search_new (&world->rules, &world->program->phrases, claim, NORN_UNLIMITED);
  NornStatus status;

  if (search != NULL)
    {
      search->needs_every_match = true;
      norn_search_body (search, pass_over, NULL);
    }
  status = norn_search_status (search);
  norn_search_free (search);
  return status != NORN_OK;
}

void
norn_locate_clause_fault (NornWorld *world)
{
  const NornProgram *program = world->program;
  NornSpan fault = world->rules.fault_span;
  uint32_t shared = NORN_NONE;

  for (uint32_t i = 0; i < program->ties.clauses.count; i++)
    {
      const NornClause *clause = &program->ties.clauses.at[i];
      const NornStatement *claim = &program->phrases.statements.at[clause->phrase];

      if (claim->span.file == fault.file && claim->span.start <= fault.start
          && fault.start < claim->span.end)
        shared = clause->relation;
      if (clause->relation == shared && has_fault (world, claim))
        return;
    }
}
