/* The nodes and demands of a survey. Every node is filed under each demand that it answers, begun
 * or not, so a match need not know who asked for it. */
#include "runtime/foresight/survey.h"

#include "runtime/world.h"

#define MAX_INSTANCES 1000000
#define MAX_ADVANCES 10000000
#define MAX_WORDS_UNDER_WAY 50000000

bool
norn_survey_init (NornSurvey *survey, NornWorld *world, uint32_t quest, bool is_preview,
                  NornEffort *effort)
{
  const NornAllocator *allocator = &effort->allocator;
  NornScope *scope = &survey->scope;
  uint32_t widest = 0;

  *survey = (NornSurvey){ .world = world, .effort = effort, .is_preview = is_preview };
  if (!norn_scope_init (scope, allocator, world, quest, is_preview))
    return false;
  for (uint32_t table = 0; table < scope->tables.count; table++)
    widest = norn_max (widest, norn_scope_width (scope, table));
  effort->spent += 100 * (int64_t) scope->literals.count;
  return norn_array_append (allocator, &survey->tables, NULL, scope->tables.count)
         && norn_array_append (allocator, &survey->key, NULL, 1 + widest);
}

static void
free_work (NornSurvey *self)
{
  const NornAllocator *allocator = &self->effort->allocator;

  norn_arrays_free (allocator, NornSurvey, self, tables, demands, filings, links, ready, waiting,
                    hand, scratch);
  norn_pool_free (allocator, &self->demand_keys);
  norn_pool_free (allocator, &self->effects);
}

void
norn_survey_free (NornSurvey *survey)
{
  const NornAllocator *allocator = &survey->effort->allocator;

  free_work (survey);
  norn_arrays_free (allocator, NornSurvey, survey, nodes, rows, instances, terms, sighted, watched,
                    needed, inputs, key);
  norn_pool_free (allocator, &survey->node_keys);
  norn_pool_free (allocator, &survey->row_keys);
  norn_pool_free (allocator, &survey->instance_keys);
  norn_scope_free (&survey->scope);
}

/* ---- Keys ---- */

/* Writes a table and some columns of a row to `key`, and returns its length. */
static uint32_t
spell (NornSurvey *self, uint32_t table, const NornValue *row, uint64_t columns)
{
  uint32_t width = norn_scope_width (&self->scope, table);

  self->key.at[0] = table;
  for (uint32_t i = 0; i < width; i++)
    self->key.at[1 + i] = norn_columns_have (columns, i) ? row[i] : NORN_UNBOUND;
  return 1 + width;
}

/* NULL for lack of memory. */
static uint32_t *
add_key (NornSurvey *self, NornPool *pool, uint32_t length, uint32_t *out_entry)
{
  *out_entry = norn_pool_add (&self->effort->allocator, pool, self->key.at, length);
  self->effort->spent += 4;
  return norn_net_need (&self->scope.draft, *out_entry != NORN_NONE)
             ? norn_pool_note (pool, *out_entry)
             : NULL;
}

/* Its note, or 0. */
static uint32_t
find_key (const NornSurvey *self, const NornPool *pool, uint32_t length)
{
  uint32_t entry = norn_pool_find (pool, self->key.at, length);

  return entry != NORN_NONE ? *norn_pool_note (pool, entry) : 0;
}

bool
norn_survey_link (NornSurvey *survey, uint32_t *list, uint32_t item)
{
  if (!norn_survey_push (survey, &survey->links, ((NornSurveyLink){ item, *list })))
    return false;
  *list = survey->links.count;
  return true;
}

/* ---- Nodes ---- */

static uint32_t
add_demand (NornSurvey *self, uint32_t table, const NornValue *row, uint64_t columns)
{
  uint32_t entry;
  uint32_t *note = add_key (self, &self->demand_keys, spell (self, table, row, columns), &entry);

  if (note != NULL && *note == 0
      && norn_survey_push (self, &self->demands, (NornSurveyDemand){ 0 }))
    *note = self->demands.count;
  return note != NULL ? *note - 1 : NORN_NONE;
}

static void
sight (NornSurvey *self, uint32_t node)
{
  if (!self->nodes.at[node].is_sighted)
    self->nodes.at[node].is_sighted = norn_survey_push (self, &self->sighted, node);
}

static void
file_node (NornSurvey *self, uint32_t node, uint64_t columns)
{
  const uint32_t *key = norn_survey_node_key (self, node);
  uint32_t index = add_demand (self, key[0], key + 1, columns);
  NornSurveyDemand *demand = index != NORN_NONE ? &self->demands.at[index] : NULL;

  if (demand == NULL || !norn_survey_link (self, &demand->first_answer, node))
    return;
  if (demand->is_wanted)
    sight (self, node);
  for (uint32_t link = demand->first_waiter; link > 0; link = self->links.at[link - 1].next)
    norn_survey_answer (self, self->links.at[link - 1].item, node);
}

uint32_t
norn_survey_find_node (NornSurvey *survey, uint32_t table, const NornValue *row)
{
  return find_key (survey, &survey->node_keys,
                   spell (survey, table, row, survey->scope.tables.at[table].crisp))
         - 1;
}

uint32_t
norn_survey_add_node (NornSurvey *survey, uint32_t table, const NornValue *row)
{
  NornSurveyTable *about = &survey->tables.at[table];
  uint32_t length = spell (survey, table, row, survey->scope.tables.at[table].crisp), entry;
  uint32_t *note = add_key (survey, &survey->node_keys, length, &entry);

  if (note == NULL || *note > 0)
    return note != NULL ? *note - 1 : NORN_NONE;
  if (!norn_survey_push (survey, &survey->nodes, ((NornSurveyNode){ entry, 0, about->first_node })))
    return NORN_NONE;
  *note = about->first_node = survey->nodes.count;
  for (uint32_t link = about->first_filing; link > 0; link = survey->filings.at[link - 1].next)
    file_node (survey, survey->nodes.count - 1, survey->filings.at[link - 1].columns);
  return survey->nodes.count - 1;
}

void
norn_survey_add_instance (NornSurvey *survey, uint32_t node, NornInstance instance)
{
  instance.next = survey->nodes.at[node].first_instance;
  if (norn_survey_push (survey, &survey->instances, instance))
    survey->nodes.at[node].first_instance = survey->instances.count;
}

void
norn_survey_add_row (NornSurvey *survey, uint32_t table, const NornValue *row, bool is_stated)
{
  uint32_t width = norn_scope_width (&survey->scope, table), entry, node, *note;

  survey->key.at[0] = table;
  memcpy (survey->key.at + 1, row, width * sizeof *row);
  note = add_key (survey, &survey->row_keys, 1 + width, &entry);
  if (note != NULL && *note > 0)
    survey->rows.at[*note - 1].is_stated |= is_stated;
  if (note == NULL || *note > 0
      || !norn_survey_push (survey, &survey->rows, ((NornSurveyRow){ entry, is_stated })))
    return;
  *note = survey->rows.count;
  node = norn_survey_add_node (survey, table, row);
  if (node != NORN_NONE)
    norn_survey_add_instance (survey, node, (NornInstance){ NORN_NONE, survey->rows.count - 1 });
}

/* ---- Demands ---- */

static void
file_by (NornSurvey *self, uint32_t table, uint64_t columns)
{
  NornSurveyTable *about = &self->tables.at[table];

  for (uint32_t link = about->first_filing; link > 0; link = self->filings.at[link - 1].next)
    if (self->filings.at[link - 1].columns == columns)
      return;
  if (!norn_survey_push (self, &self->filings,
                         ((NornSurveyFiling){ columns, about->first_filing })))
    return;
  about->first_filing = self->filings.count;
  for (uint32_t link = about->first_node; link > 0; link = self->nodes.at[link - 1].next_of_table)
    file_node (self, link - 1, columns);
}

/* Whether a wider demand has begun. */
static bool
is_covered (NornSurvey *self, uint32_t table, const NornValue *pattern, uint64_t columns)
{
  for (uint32_t link = self->tables.at[table].first_filing; link > 0;
       link = self->filings.at[link - 1].next)
    {
      uint64_t fewer = self->filings.at[link - 1].columns;
      uint32_t wider =
          fewer != columns && (fewer & ~columns) == 0
              ? find_key (self, &self->demand_keys, spell (self, table, pattern, fewer))
              : 0;

      if (wider > 0 && self->demands.at[wider - 1].is_begun)
        return true;
    }
  return false;
}

uint32_t
norn_survey_demand (NornSurvey *survey, uint32_t table, const NornValue *pattern)
{
  NornValue known[64];
  uint64_t columns = 0;
  uint32_t demand;

  for (uint32_t i = 0; i < norn_min (norn_scope_width (&survey->scope, table), 64); i++)
    {
      known[i] =
          norn_columns_have (survey->scope.tables.at[table].crisp, i) ? pattern[i] : NORN_UNBOUND;
      columns |= (uint64_t) (known[i] != NORN_UNBOUND) << i;
    }
  file_by (survey, table, columns);
  demand = add_demand (survey, table, known, columns);
  if (demand == NORN_NONE || survey->demands.at[demand].is_begun)
    return demand;
  survey->demands.at[demand].is_begun = true;
  if (!is_covered (survey, table, known, columns))
    {
      norn_survey_fetch (survey, table, known);
      norn_survey_ask_joins (survey, table, known);
    }
  return demand;
}

void
norn_survey_sight (NornSurvey *survey, uint32_t demand)
{
  if (survey->demands.at[demand].is_wanted)
    return;
  survey->demands.at[demand].is_wanted = true;
  for (uint32_t link = survey->demands.at[demand].first_answer; link > 0;
       link = survey->links.at[link - 1].next)
    sight (survey, survey->links.at[link - 1].item);
}

NornStatus
norn_survey_run (NornSurvey *survey)
{
  for (;;)
    {
      if (!norn_net_need (&survey->scope.draft, !survey->world->rules.values.lacks_memory)
          || norn_survey_lacks_memory (survey))
        return NORN_NO_MEMORY;
      if (survey->instances.count > MAX_INSTANCES || survey->advances > MAX_ADVANCES
          || survey->ready.count + survey->waiting.count > MAX_WORDS_UNDER_WAY)
        return NORN_PAST_LIMIT;
      if (survey->ready.count == 0)
        return NORN_OK;
      if (norn_effort_is_spent (survey->effort))
        return NORN_BUDGET_SPENT;
      norn_survey_advance (survey);
      survey->advances++;
    }
}

uint32_t
norn_survey_note_effect (NornSurvey *survey, uint32_t table, const NornValue *row, uint32_t effect)
{
  uint32_t arity = norn_relation_arity (&survey->scope.program->questbook,
                                        survey->scope.tables.at[table].quest_relation);
  uint32_t entry, known;
  uint32_t *note = add_key (survey, &survey->effects,
                            spell (survey, table, row, norn_first_columns (arity)), &entry);

  if (note == NULL)
    return effect;
  known = *note;
  *note |= effect;
  return known;
}

/* ---- Closing ---- */

static void
need (NornSurvey *self, uint32_t node)
{
  if (!self->nodes.at[node].is_needed)
    self->nodes.at[node].is_needed = norn_survey_push (self, &self->needed, node);
}

static void
close_row (NornSurvey *self, uint32_t index)
{
  const uint32_t *key = norn_survey_row_key (self, index);
  NornSurveyRow *row = &self->rows.at[index];

  if (self->scope.tables.at[key[0]].quest_relation != NORN_NONE
      && (!row->is_stated
          || norn_survey_note_effect (self, key[0], key + 1, 0) & NORN_EFFECT_WITHDRAWS)
      && norn_survey_push (self, &self->inputs, index))
    row->input = self->inputs.count;
}

static void
add_term (NornSurvey *self, NornIndices *terms, uint32_t node, NornNodeUse use)
{
  need (self, node);
  norn_survey_push (self, terms, 4 * node + use);
}

static void
close_match (NornSurvey *self, NornInstance *instance, NornIndices *terms)
{
  const NornNet *net = &self->scope.draft;
  uint32_t first = net->joins.at[instance->join].literals.start, start = terms->count;

  for (uint32_t i = 0; i < norn_range_length (instance->body); i++)
    {
      const NornLiteral *literal = &net->literals.at[first + i];
      uint32_t found = self->terms.at[instance->body.start + i];

      if (norn_literal_is_match (literal))
        add_term (self, terms, found, NORN_USE_MATCH);
      else if (literal->kind == NORN_LITERAL_ATOM)
        for (uint32_t link = self->demands.at[found].first_answer; link > 0;
             link = self->links.at[link - 1].next)
          add_term (self, terms, self->links.at[link - 1].item,
                    self->scope.literals.at[first + i].is_vague ? NORN_USE_VAGUE_NEGATION
                                                                : NORN_USE_NEGATION);
    }
  instance->body = (NornRange){ start, terms->count };
}

bool
norn_survey_close (NornSurvey *survey)
{
  NornIndices terms = { 0 };

  for (uint32_t node = 0; node < survey->nodes.count; node++)
    if (survey->nodes.at[node].is_sighted || survey->nodes.at[node].is_hazard
        || survey->nodes.at[node].is_in_knot)
      need (survey, node);
  for (uint32_t i = 0; i < survey->needed.count; i++)
    for (uint32_t link = survey->nodes.at[survey->needed.at[i]].first_instance; link > 0;
         link = survey->instances.at[link - 1].next)
      {
        NornInstance *instance = &survey->instances.at[link - 1];

        if (instance->join == NORN_NONE)
          close_row (survey, instance->key);
        else
          close_match (survey, instance, &terms);
      }
  survey->effort->spent += survey->needed.count + terms.count;
  norn_array_free (&survey->effort->allocator, &survey->terms);
  survey->terms = terms;
  survey->world = NULL;
  free_work (survey);
  return !norn_survey_lacks_memory (survey);
}
