#include "runtime/foresight/oracle.h"

#include "runtime/rules/weave.h"

#define MAX_WORK_PER_STATE 30000000
#define PRICE_OF_SETTLING 40
#define PRICE_OF_INSTANCE 8

void
norn_oracle_init (NornOracle *oracle, NornSurvey *survey)
{
  *oracle = (NornOracle){ survey };
}

static void
drop_net (NornOracle *self)
{
  if (self->has_net)
    norn_net_free (&self->net);
  self->has_net = self->is_counted = false;
}

void
norn_oracle_free (NornOracle *oracle)
{
  drop_net (oracle);
  norn_arena_free (&oracle->arena, oracle->survey->effort);
}

/* ---- Making the net ---- */

/* All but its joins. A draft's tables own no memory. */
static bool
copy_draft (NornNet *net, const NornNet *draft)
{
  const NornAllocator *allocator = draft->values->allocator;

  *net = (NornNet){ draft->values, draft->syntax, draft->max_facts, .batch_table = NORN_NONE,
                    .surplus = draft->surplus };
  return norn_net_need (net, norn_array_copy (allocator, &net->tables, &draft->tables)
                                 && norn_array_copy (allocator, &net->operands, &draft->operands)
                                 && norn_array_copy (allocator, &net->slots, &draft->slots)
                                 && norn_array_copy (allocator, &net->marks, &draft->marks));
}

/* Returns the table of its guard. */
static uint32_t
add_guarded_join (NornOracle *self, uint32_t index)
{
  const NornScope *scope = &self->survey->scope;
  const NornScopeJoin *about = &scope->joins.at[index];
  NornJoin join = scope->draft.joins.at[index];
  NornNet *net = &self->net;
  NornLiteral guard =
      norn_atom (norn_weave_table (net, NORN_TABLE_PLAIN, about->n_matched), (NornRange){ 0 });
  NornBody body = { 0 };

  for (uint32_t i = 0; i < about->n_matched; i++)
    guard.operands =
        norn_weave_operand (net, guard.operands, scope->slots.at[about->slots.start + i]);
  for (uint32_t i = join.literals.start; i < join.literals.end; i++)
    norn_net_push (net, &body, scope->draft.literals.at[i]);
  norn_net_push (net, &body, guard);
  norn_weave_join (net, join, join.head, join.operands, &body, 0);
  norn_array_free (net->values->allocator, &body);
  if (!about->is_exact)
    net->tables.at[about->head].relation = 0;
  return guard.table;
}

/* A net logs the changes of the tables that have a relation. */
static void
add_joins (NornOracle *self, uint32_t *guards)
{
  const NornSurvey *survey = self->survey;

  for (uint32_t table = 0; table < survey->scope.tables.count; table++)
    self->net.tables.at[table].relation =
        survey->scope.tables.at[table].viewed != NORN_NONE ? 0 : NORN_NONE;
  for (uint32_t i = 0; i < survey->needed.count; i++)
    norn_for_instances (instance, survey, survey->needed.at[i])
      if (instance->join != NORN_NONE && guards[instance->join] == 0)
        guards[instance->join] = add_guarded_join (self, instance->join);
}

static void
state_row (NornOracle *self, uint32_t row, bool holds)
{
  const uint32_t *key = norn_survey_row_key (self->survey, row);

  norn_net_state (&self->net, key[0], key + 1, holds);
}

static void
state_instance (NornOracle *self, const NornInstance *instance, const uint32_t *guards)
{
  const NornSurvey *survey = self->survey;
  uint32_t input = instance->join == NORN_NONE ? survey->rows.at[instance->key].input : 0;

  if (instance->join != NORN_NONE)
    norn_net_state (&self->net, guards[instance->join],
                    survey->instance_keys.words.at + instance->key + 2, true);
  else if (input == 0 || self->inputs[input - 1])
    state_row (self, instance->key, true);
}

static void
make_net (NornOracle *self)
{
  const NornSurvey *survey = self->survey;
  const NornAllocator *allocator = &survey->effort->allocator;
  NornNet *net = &self->net;
  NornIndices guards = { 0 }; /* by join */

  drop_net (self);
  self->has_net = true;
  if (copy_draft (net, &survey->scope.draft)
      && norn_net_need (
          net, norn_array_append (allocator, &guards, NULL, survey->scope.joins.count + 1)))
    add_joins (self, guards.at);
  if (!net->values->lacks_memory && norn_net_tie (net))
    {
      for (uint32_t i = 0; i < survey->needed.count && !net->values->lacks_memory; i++)
        norn_for_instances (instance, survey, survey->needed.at[i])
          state_instance (self, instance, guards.at);
      for (uint32_t i = 0; i < net->syntax->statements.count; i++)
        norn_net_activate (net, i);
    }
  norn_array_free (allocator, &guards);
}

/* ---- Reading it ---- */

static void
count_row (NornOracle *self, uint32_t table, const NornValue *row, uint32_t change)
{
  uint32_t node = change != 0 ? norn_survey_find_node (self->survey, table, row) : NORN_NONE;

  if (node != NORN_NONE)
    self->counts[node] += change;
}

static void
count_all (NornOracle *self)
{
  NornNet *net = &self->net;

  memset (self->counts, 0, self->survey->nodes.count * sizeof *self->counts);
  for (uint32_t index = 0; index < self->survey->scope.tables.count; index++)
    {
      const NornTable *table = &net->tables.at[index];

      for (uint32_t row = 0; row < table->rows.words.count; row++)
        count_row (self, index, norn_rows_at (&table->rows, row), norn_table_holds (table, row));
    }
  norn_net_watch_all (net);
  self->is_counted = net->logs_changes = true;
}

static void
count_changes (NornOracle *self)
{
  NornNet *net = &self->net;

  for (uint32_t i = 0; i < net->changed_tables.count; i++)
    {
      const NornRows *changes = &net->tables.at[net->changed_tables.at[i]].changes;

      for (uint32_t row = 0; row < changes->count; row++)
        count_row (self, net->changed_tables.at[i], norn_rows_at (changes, row),
                   *norn_rows_extra (changes, row));
    }
  norn_net_forget_changes (net);
}

static NornStatus
settle (NornOracle *self, int64_t budget)
{
  NornStatus status = NORN_NO_MEMORY;

  if (!self->has_net)
    make_net (self);
  if (!norn_survey_lacks_memory (self->survey))
    status = norn_net_settle (&self->net, &budget);
  if (norn_survey_lacks_memory (self->survey))
    return NORN_NO_MEMORY;
  if (status == NORN_OK)
    (self->is_counted ? count_changes : count_all) (self);
  else if (self->net.is_worn_out)
    drop_net (self);
  return status;
}

static bool
take_arrays (NornOracle *self)
{
  const NornSurvey *survey = self->survey;

  norn_arena_take (&self->arena, survey->effort, self->inputs, survey->inputs.count);
  norn_arena_take (&self->arena, survey->effort, self->starts, survey->nodes.count);
  norn_arena_take (&self->arena, survey->effort, self->counts, survey->nodes.count);
  if (norn_arena_check (&self->arena) == NORN_NO_MEMORY)
    return false;
  for (uint32_t input = 0; input < survey->inputs.count; input++)
    self->inputs[input] = norn_survey_input_starts (survey, input);
  return true;
}

NornStatus
norn_oracle_start (NornOracle *oracle)
{
  const NornSurvey *survey = oracle->survey;
  NornEffort *effort = survey->effort;
  NornStatus status;

  if (!oracle->has_net && !take_arrays (oracle))
    return NORN_NO_MEMORY;
  status = settle (oracle, effort->allowed - effort->spent);
  if (status != NORN_OK)
    return status == NORN_FAULT ? NORN_PAST_LIMIT : status;
  for (uint32_t node = 0; node < survey->nodes.count; node++)
    oracle->starts[node] = norn_oracle_holds (oracle, node);
  oracle->price =
      (int64_t) PRICE_OF_INSTANCE * (2 + survey->terms.count / (2 * survey->inputs.count + 1));
  effort->spent += (int64_t) survey->instances.count * 2 * PRICE_OF_INSTANCE;
  return NORN_OK;
}

void
norn_oracle_set (NornOracle *oracle, uint32_t input, bool holds)
{
  if (oracle->inputs[input] == holds)
    return;
  oracle->inputs[input] = holds;
  oracle->survey->effort->spent += oracle->price;
  if (oracle->has_net && oracle->trouble == NORN_OK)
    state_row (oracle, oracle->survey->inputs.at[input], holds);
}

bool
norn_oracle_settle (NornOracle *oracle)
{
  NornStatus status;

  oracle->survey->effort->spent += PRICE_OF_SETTLING;
  if (oracle->trouble != NORN_OK)
    return false;
  /* A net that only grew too old is made anew. */
  do
    status = settle (oracle, MAX_WORK_PER_STATE);
  while (status == NORN_BUDGET_SPENT && !oracle->has_net);
  if (status == NORN_NO_MEMORY || status == NORN_BUDGET_SPENT)
    oracle->trouble = status == NORN_NO_MEMORY ? status : NORN_PAST_LIMIT;
  return status == NORN_OK;
}
