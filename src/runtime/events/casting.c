#include "runtime/events/casting.h"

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

/* A stream of 0 only tries whether there is a cast. */
static uint32_t
pick (const NornWorld *world, NornStream stream, uint32_t count)
{
  const NornSteering *steering = &world->steering;

  return NORN_FOR_TOOLS && steering->pick != NULL && stream != 0
             ? steering->pick (steering->data, stream, count, NULL)
             : norn_stream_pick (&stream, count);
}

static uint32_t
choose (NornWorld *world, const NornValue *bindings, uint32_t count, uint32_t width,
        NornStream stream)
{
  uint32_t drawn = norn_direct_cast (world, bindings, count, width, pick (world, stream, count));

  return norn_fork_cast (world, bindings, count, width, drawn);
}

void
norn_cast_pick (NornWorld *world, NornValue *bindings, uint32_t count, uint32_t width,
                NornStream stream)
{
  norn_bindings_sort (&world->rules.values, bindings, count, width);
  if (!world->rules.values.lacks_memory)
    add_to_cast (world, bindings + (size_t) width * choose (world, bindings, count, width, stream),
                 width);
}

static NornIndices
list_bindings (NornWorld *world, uint32_t clause, NornBound bound, uint32_t width, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornTable *table = norn_rules_table (
      rules, rules->net->layers.at[world->program->ties.clauses.at[clause].relation].shown);
  NornValue known[1 + NORN_MAX_BINDING] = { norn_small ((int32_t) clause) };
  NornIndices bindings = { 0 };
  NornCursor cursor;

  for (uint32_t i = 0; i < bound.count; i++)
    known[1 + i] = bound.values[i];
  cursor = norn_cursor_open (&rules->values, table, known, 1 + bound.count);

  for (uint32_t row; (row = norn_cursor_next (&cursor, budget)) != NORN_NONE;
       *budget -= WORK_PER_BINDING)
    norn_net_need (rules->net,
                   norn_array_append (rules->values.allocator, &bindings,
                                      norn_rows_at (&table->rows, row) + 1 + bound.count, width));
  return bindings;
}

/* NULL if the clause has none. One that is empty is out of use. */
static NornRoster *
find_roster (const NornRules *rules, NornTerm clause)
{
  NornRows rostered = norn_rows_borrow (&rules->rostered, 1);
  uint32_t index = norn_rows_find (&rostered, &clause);

  return index != NORN_NONE ? &rules->rosters.at[index] : NULL;
}

static void
keep_roster (NornRules *rules, NornTerm clause, const NornIndices *sorted, uint32_t width)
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
norn_cast_event (NornWorld *world, uint32_t storyline, const NornEvent *event, NornStream stream,
                 int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornBound bound = norn_storyline_binding (world, storyline);
  uint32_t width = norn_event_count_bound (event) - bound.count;
  bool lists_forks = norn_forks_are_listed (world);
  NornTerm clause;
  NornRoster *roster;
  NornIndices bindings;

  add_to_cast (world, bound.values, bound.count);
  if (width == 0)
    return;
  clause =
      norn_storyline_term (world, storyline, world->program->ties.clauses.at[event->clause].term);
  roster = lists_forks ? NULL : find_roster (rules, clause);
  if (roster != NULL)
    roster->upkeep = 0;
  if (roster != NULL && roster->count > 0)
    {
      add_to_cast (world, norn_roster_at (roster, pick (world, stream, roster->count)), width);
      return;
    }
  bindings = list_bindings (world, event->clause, bound, width, budget);
  norn_cast_pick (world, bindings.at, bindings.count / width, width, stream);
  if (bindings.count >= MIN_ROSTER * width && !lists_forks)
    keep_roster (rules, clause, &bindings, width);
  norn_array_free (rules->values.allocator, &bindings);
}

void
norn_rosters_notice (NornRules *rules, NornTerm clause, const NornValue *binding, bool holds)
{
  NornRoster *roster = find_roster (rules, clause);

  if (roster == NULL || roster->count == 0 || rules->values.lacks_memory)
    return;
  /* By then, sorting anew at the next draw would have been cheaper. */
  if (++roster->upkeep > roster->count + MIN_ROSTER)
    norn_roster_clear (rules->values.allocator, roster);
  else
    (holds ? norn_roster_add : norn_roster_remove) (&rules->values, roster, binding);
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

/* The distinct values of some variables. */
typedef struct
{
  uint32_t slots[NORN_MAX_FIELDS];
  NornRows *bindings;
} Matches;

static void
note_match (NornSearch *search, NornMembers members, void *data)
{
  Matches *self = data;
  NornValue binding[NORN_MAX_FIELDS];

  for (uint32_t i = 0; i < self->bindings->width; i++)
    binding[i] = search->slots[self->slots[i]];
  norn_net_need (search->rules->net,
                 norn_rows_add (search->rules->values.allocator, self->bindings, binding)
                     != NORN_NONE);
}

/* It goes through them all, since which comes first, a match or a fault, is an accident. */
NornStatus
norn_cast_match (NornWorld *world, uint32_t phrase, NornBound given, NornRange variables,
                 int64_t *budget, NornRows *out_bindings)
{
  const NornProgram *program = world->program;
  const NornStatement *when = &program->phrases.statements.at[phrase];
  NornSearch *search = norn_search_new (&world->rules, &program->phrases, when, *budget);
  Matches matches;
  NornStatus status;

  matches.bindings = out_bindings;
  *out_bindings = norn_rows_new (norn_range_length (variables), 0);
  if (search == NULL)
    return NORN_NO_MEMORY;
  for (uint32_t i = 0; i < out_bindings->width; i++)
    matches.slots[i] = norn_node_find_variable (&program->phrases, when->body,
                                                program->variables.at[variables.start + i]);
  for (uint32_t i = 0; i < given.count; i++)
    search->slots[i] = given.values[i];
  search->needs_every_match = true;
  norn_search_body (search, note_match, &matches);
  status = norn_search_status (search);
  *budget = search->budget;
  norn_search_free (search);
  return status;
}

/* It leaves `out_matches` alone if the outcome has no `when`. */
static NornStatus
match_outcome (NornWorld *world, const NornEventOutcome *outcome, int64_t *budget,
               NornRows *out_matches)
{
  NornRange own = { outcome->variables.start + world->cast.count, outcome->variables.end };

  if (outcome->when == NORN_NONE)
    return NORN_OK;
  return norn_cast_match (world, outcome->when, (NornBound){ world->cast.at, world->cast.count },
                          own, budget, out_matches);
}

static NornStatus
steer_outcome (NornWorld *world, const NornEvent *event, NornStream key, int64_t *budget,
               uint32_t *out_outcome)
{
  const NornAllocator *allocator = &world->config.allocator;
  NORN_ARRAY (double) weights = { 0 };
  NornStatus status = NORN_OK;
  bool has_any = false;

  for (uint32_t i = event->outcomes.start; i < event->outcomes.end && status == NORN_OK; i++)
    {
      const NornEventOutcome *outcome = &world->program->outcomes.at[i];
      NornRows matches = { 0 };
      bool is_open;

      status = match_outcome (world, outcome, budget, &matches);
      has_any |= is_open = outcome->when == NORN_NONE || matches.count > 0;
      norn_rows_free (allocator, &matches);
      if (!norn_array_push (allocator, &weights,
                            is_open ? event->stability * outcome->weight : NORN_CLOSED_WAY))
        status = NORN_NO_MEMORY;
    }
  if (status == NORN_OK && has_any)
    *out_outcome = event->outcomes.start
                   + world->steering.pick (world->steering.data, key, weights.count, weights.at);
  norn_array_free (allocator, &weights);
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
  uint32_t steered = NORN_NONE;
  bool lists_forks = norn_forks_are_listed (world), has_wish = false;

  *out_outcome = NORN_NONE;
  if (lists_forks)
    norn_fork_open (world);
  if (NORN_FOR_TOOLS && world->steering.pick != NULL)
    status = steer_outcome (world, event, stream, budget, &steered);
  for (uint32_t i = event->outcomes.start; i < event->outcomes.end && status == NORN_OK; i++)
    {
      const NornEventOutcome *outcome = &world->program->outcomes.at[i];
      double weight = event->stability * outcome->weight, odds;
      NornRows matches = { 0 };

      stream = norn_stream_advance (stream);
      if (steered != NORN_NONE && i != steered)
        continue;
      status = match_outcome (world, outcome, budget, &matches);
      if (outcome->when == NORN_NONE || matches.count > 0)
        {
          bool is_wished = lists_forks
                           && (norn_fork_offer (world, norn_outcome_key (world->program, outcome))
                               || norn_direct_outcome (world, i));

          has_wish |= is_wished;
          if (total == 0 || weight > heaviest)
            {
              total = total > 0 ? total * norn_exp (heaviest - weight) : 0;
              heaviest = weight;
            }
          total += odds = norn_exp (weight - heaviest);
          if (has_wish ? is_wished : norn_stream_read (stream) * total < odds)
            {
              NornRows earlier = chosen;

              *out_outcome = i;
              chosen = matches;
              matches = earlier;
            }
        }
      norn_rows_free (allocator, &matches);
    }
  if (status == NORN_OK && lists_forks && *out_outcome != NORN_NONE)
    norn_fork_close (world,
                     norn_outcome_key (world->program, &world->program->outcomes.at[*out_outcome]));
  if (status == NORN_OK && chosen.width > 0)
    norn_cast_pick (world, chosen.words.at, chosen.count, chosen.width, stream);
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
