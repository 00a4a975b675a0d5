#include "runtime/rules/ask.h"

#include "runtime/rules/past.h"
#include "runtime/rules/search.h"
#include "runtime/ties/mirror.h"

/* A row that has been found is marked as if it were in a batch, which no row is meanwhile. */
typedef struct
{
  NornFacts *facts; /* NULL if they are only counted */
  NORN_ARRAY (uint32_t *) marked;
  uint32_t first_goal;
  NornPool past; /* the facts of earlier times that have been found */
} Query;

static void
stop (NornSearch *search, NornMembers members, void *data)
{
  search->is_stopped = true;
}

NornStatus
norn_ask_claim (NornRules *rules, const NornSyntax *syntax, const NornStatement *statement,
                int64_t *budget, bool *out_holds)
{
  NornSearch *search = norn_search_new (rules, syntax, statement, *budget);
  NornStatus status;

  if (search == NULL)
    return NORN_NO_MEMORY;
  norn_search_body (search, stop, NULL);
  status = norn_search_status (search);
  *out_holds = search->is_stopped;
  *budget = search->budget;
  norn_search_free (search);
  return status;
}

static void
take_past (Query *self, NornSearch *search, const NornGoal *goal)
{
  NornRules *rules = search->rules;
  uint32_t width = rules->relations.all.at[goal->relation].width, known = self->past.count;
  uint32_t key[2 + NORN_MAX_FIELDS];
  NornValue time = key[norn_search_read_pattern (search, goal->part.node, key)];

  key[0] = goal->relation;
  key[1] = time;
  memcpy (key + 2, goal->past, width * sizeof *key);
  norn_net_need (rules->net,
                 norn_pool_add (rules->values.allocator, &self->past, key, 2 + width) != NORN_NONE);
  if (self->past.count > known)
    norn_facts_add_past (self->facts, rules, goal->relation, time, goal->past);
}

static void
take_goals (NornSearch *search, void *data)
{
  Query *self = data;
  NornRules *rules = search->rules;
  const NornNode *nodes = search->frame.syntax->nodes.at;

  for (uint32_t i = self->first_goal; i < search->goals.count; i++)
    {
      const NornGoal *goal = &search->goals.at[i];
      uint32_t *state;

      if (goal->part.kind == NORN_PART_BIND)
        norn_for_children (side, search->frame.syntax, goal->part.node)
          if (side != goal->part.expression)
            norn_facts_add_result (self->facts, nodes[side].value, search->slots[goal->part.slot]);
      if (goal->part.kind != NORN_PART_PATTERN || goal->part.is_negated)
        continue;
      if (norn_node_is_past (&nodes[goal->part.node]))
        {
          take_past (self, search, goal);
          continue;
        }
      state = norn_table_state (
          norn_rules_table (rules, rules->net->layers.at[goal->relation].shown), goal->row);
      if ((*state & NORN_ROW_IN_BATCH) == 0 && norn_net_push (rules->net, &self->marked, state))
        {
          *state |= NORN_ROW_IN_BATCH;
          if (self->facts != NULL)
            norn_facts_add_row (self->facts, rules, goal->relation, goal->row);
        }
    }
}

static void
take_match (NornSearch *search, NornMembers members, void *data)
{
  Query *self = data;

  if (self->facts != NULL)
    self->facts->matched = true;
  self->first_goal = 0;
  take_goals (search, self);
  self->first_goal = search->goals.count;
  if (members.count > 0)
    norn_search_member (search, members.bindings[members.current], take_goals, self);
}

/* The table that a query asks for the whole of, or NULL. */
static const NornTable *
find_whole_table (const NornRules *rules, const NornSyntax *syntax, const NornStatement *statement)
{
  const NornNode *pattern = &syntax->nodes.at[statement->body];
  uint32_t relation = norn_relations_find (&rules->relations, pattern->value);

  if (pattern->kind != NORN_NODE_PATTERN || norn_node_is_past (pattern)
      || relation >= rules->net->layers.count
      || norn_node_count_children (syntax, statement->body)
             > norn_min (rules->relations.all.at[relation].least_width,
                         rules->relations.all.at[relation].width))
    return NULL;
  norn_for_children (field, syntax, statement->body)
    if (syntax->nodes.at[field].kind != NORN_NODE_ANY && !syntax->nodes.at[field].is_lone)
      return NULL;
  return norn_rules_table (rules, rules->net->layers.at[relation].shown);
}

NORN_APART NornStatus
norn_ask_query (NornRules *rules, const NornSyntax *syntax, const NornStatement *statement,
                int64_t *budget, NornFacts **out_facts, uint32_t *out_count)
{
  const NornTable *whole = out_facts == NULL ? find_whole_table (rules, syntax, statement) : NULL;
  Query self = { out_facts != NULL ? norn_facts_new (rules) : NULL };
  NornSearch *search = norn_search_new (rules, syntax, statement, *budget);
  NornStatus status;

  if (search != NULL && whole == NULL)
    {
      search->needs_every_match = true;
      norn_search_body (search, take_match, &self);
      *budget = search->budget;
    }
  status = norn_search_status (search);
  *out_count = whole != NULL ? whole->holding : self.marked.count + self.past.count;
  norn_pool_free (rules->values.allocator, &self.past);
  while (self.marked.count > 0)
    *self.marked.at[--self.marked.count] &= ~(uint32_t) NORN_ROW_IN_BATCH;
  norn_array_free (rules->values.allocator, &self.marked);
  norn_search_free (search);
  return out_facts != NULL ? norn_facts_finish (self.facts, status, out_facts) : status;
}

NornStatus
norn_ask_import (NornWorld *world, const NornRequest *request, int64_t *budget, NornSyntax *out)
{
  NornRules *rules = &world->rules;
  NornStatus status = norn_rules_check_settled (rules);

  *out = (NornSyntax){ 0 };
  if (request->syntax.statements.at[0].body == NORN_NONE)
    return NORN_INVALID;
  if (status == NORN_OK
      && !norn_syntax_import (&rules->values, out, &request->values, &request->syntax))
    return NORN_NO_MEMORY;
  norn_mirror_respell (world->program, request, out);
  if (status == NORN_OK)
    status = norn_mirror_lend (world, out);
  /* A game's pattern cannot speak of the past. */
  return NORN_FOR_TOOLS && status == NORN_OK ? norn_past_recall (world, out, budget) : status;
}

void
norn_ask_release (NornWorld *world, NornSyntax *imported)
{
  norn_past_forget (&world->rules);
  norn_syntax_free (&world->config.allocator, imported);
}

static NornStatus
ask (NornWorld *world, const NornRequest *clause, int64_t budget, NornFacts **out_facts,
     uint32_t *out_count)
{
  NornSyntax syntax;
  NornStatus status = norn_ask_import (world, clause, &budget, &syntax);

  if (status == NORN_OK)
    status = norn_ask_query (&world->rules, &syntax, syntax.statements.at, &budget, out_facts,
                             out_count);
  norn_ask_release (world, &syntax);
  return status;
}

NornStatus
norn_world_query (NornWorld *world, const NornRequest *clause, int64_t budget,
                  NornFacts **out_facts)
{
  *out_facts = NULL;
  return ask (world, clause, budget, out_facts, &(uint32_t){ 0 });
}

NornStatus
norn_world_count (NornWorld *world, const NornRequest *clause, int64_t budget, uint32_t *out_count)
{
  *out_count = 0;
  return ask (world, clause, budget, NULL, out_count);
}
