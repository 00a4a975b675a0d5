/* The rules borrow a loose tie's facts for a question. No rule reads them, so nothing follows. */
#include "runtime/mirror.h"
#include "runtime/quests/facts.h"
#include "runtime/rules/edits.h"

typedef struct
{
  NornWorld *world;
  const NornTie *tie;
  uint32_t relation, arity;
  NornRows wanted;
} Loan;

static void
add_wanted (Loan *self, const NornValue *fields)
{
  norn_net_need (self->world->rules.net,
                 norn_rows_add (&self->world->config.allocator, &self->wanted, fields)
                     != NORN_NONE);
}

static void
list_labels (Loan *self)
{
  NornWorld *world = self->world;
  NornTerm tag = self->tie->tag;

  for (NornTerm term = world->store.at[tag].next; term != tag; term = world->store.at[term].next)
    add_wanted (self, &(NornValue){ norn_mirror_label_value (
                          world, norn_catalog_symbol (world->catalog, term)) });
}

static void
list_quest_fact (void *data, const NornQuestFact *fact, bool holds)
{
  NornValue fields[NORN_MAX_PARAMETERS];
  Loan *self = data;

  norn_mirror_fact_values (self->world->program, fact, fields);
  add_wanted (self, fields);
}

static void
list_statuses (Loan *self)
{
  const NornSaga *saga = &self->world->saga;
  NornValue fields[2];

  for (uint32_t quest = 0; quest < saga->standings.count; quest++)
    if (norn_mirror_status_values (self->world, quest, saga->standings.at[quest].status, fields))
      add_wanted (self, fields);
}

static void
list_happenings (Loan *self)
{
  const NornWorld *world = self->world;

  for (NornPlace place = world->place; place.step > 0;
       place = norn_history_previous (&world->history, place))
    {
      uint32_t event = norn_history_step (&world->history, place).event;

      if (event != NORN_NONE)
        add_wanted (self, (NornValue[]){ norn_program_constant (
                                             world->program, world->program->events.at[event].name),
                                         norn_small ((int32_t) place.step) });
    }
}

/* A step may have stated a fact that the store has no term for. That is the rules' own. */
static bool
is_borrowed (const Loan *self, const NornValue *row, uint32_t width)
{
  NornQuestFact fact;

  return norn_count_fields (row, width) == self->arity
         && (self->tie->quest_relation == NORN_NONE
             || norn_mirror_read_fact (self->world->program, self->tie->quest_relation, row,
                                       &fact));
}

static void
state_wanted (const Loan *self)
{
  NornRules *rules = &self->world->rules;
  uint32_t index = rules->net->layers.at[self->relation].stated;
  const NornTable *table = norn_rules_table (rules, index);
  NornValue fields[NORN_MAX_FIELDS];

  for (uint32_t row = 0; row < table->rows.words.count; row++)
    if (norn_table_holds (table, row)
        && is_borrowed (self, norn_rows_at (&table->rows, row), table->rows.width)
        && norn_rows_find (&self->wanted, norn_rows_at (&table->rows, row)) == NORN_NONE)
      norn_net_state (rules->net, index, norn_rows_at (&table->rows, row), false);
  for (uint32_t row = 0; row < self->wanted.count; row++)
    {
      norn_pad_fields (fields, table->rows.width, norn_rows_at (&self->wanted, row), self->arity);
      norn_net_state (rules->net, index, fields, true);
    }
}

static void
lend (NornWorld *world, const NornTie *tie)
{
  const NornProgram *program = world->program;
  Loan self = { world, tie, .arity = 2 };

  if (tie->kind == NORN_TIE_STATED)
    self.arity =
        tie->tag != NORN_NONE ? 1 : norn_relation_arity (&program->questbook, tie->quest_relation);
  self.relation = norn_rules_make_room (&world->rules, norn_name (tie->name), self.arity);
  if (self.relation == NORN_NONE)
    return;
  world->rules.relations.all.at[self.relation].tie = (uint32_t) (tie - program->ties.all.at) + 1;
  self.wanted = norn_rows_new (self.arity, 0);
  if (tie->kind == NORN_TIE_QUEST_STATUS)
    list_statuses (&self);
  else if (tie->kind == NORN_TIE_HAPPENED)
    list_happenings (&self);
  else if (tie->tag != NORN_NONE)
    list_labels (&self);
  else
    norn_world_visit_quest_facts (world, tie->quest_relation, list_quest_fact, &self);
  state_wanted (&self);
  norn_rows_free (&world->config.allocator, &self.wanted);
}

static bool
is_linked (const NornProgram *program, NornNodeKind kind, NornSymbol name)
{
  const NornTies *ties = &program->ties;

  if (kind == NORN_NODE_PATTERN)
    return norn_ties_find (ties, &ties->by_name, name) != NULL;
  return (name < ties->labels.count && ties->labels.at[name] > 0)
         || (name < ties->objects.count && ties->objects.at[name] > 0);
}

void
norn_mirror_respell (const NornProgram *program, const NornRequest *request, NornSyntax *imported)
{
  for (uint32_t i = 0; i < imported->nodes.count; i++)
    {
      NornNode *node = &imported->nodes.at[i];
      NornSymbol usual = request->spellings.at[i];

      if (node->kind == NORN_NODE_VALUE && norn_is_name (node->value))
        node->value = norn_program_constant (program, node->value >> 2);
      if (usual == NORN_NONE || is_linked (program, node->kind, node->value >> 2))
        continue;
      usual =
          norn_catalog_find_symbol (&program->catalog, norn_catalog_text (&request->names, usual));
      if (is_linked (program, node->kind, usual))
        node->value = norn_name (usual);
    }
}

NornStatus
norn_mirror_lend (NornWorld *world, const NornSyntax *request)
{
  const NornTies *ties = &world->program->ties;
  NornStatus status = NORN_OK;

  for (uint32_t i = 0; i < request->nodes.count && status == NORN_OK; i++)
    {
      const NornNode *node = &request->nodes.at[i];
      const NornTie *tie = node->kind == NORN_NODE_PATTERN
                               ? norn_ties_find (ties, &ties->by_name, node->value >> 2)
                               : NULL;

      if (tie == NULL || tie->relation != NORN_NONE)
        continue;
      lend (world, tie);
      status = norn_rules_settle_net (&world->rules, &(int64_t){ NORN_UNLIMITED });
    }
  return status;
}
