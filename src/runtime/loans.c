/* The rules borrow a loose tie's facts for a question. No rule reads them, so nothing follows. */
#include "runtime/mirror.h"
#include "runtime/occurrence.h"
#include "runtime/quests/facts.h"
#include "runtime/rules/edits.h"

typedef struct
{
  NornWorld *world;
  const NornTie *tie;
  uint32_t relation;
  uint64_t lengths; /* a bit for each that its facts may have */
  NornRows wanted;  /* as wide as the longest */
} Loan;

static void
add_wanted (Loan *self, const NornValue *fields, uint32_t count)
{
  NornValue row[NORN_MAX_FIELDS];

  norn_pad_fields (row, self->wanted.width, fields, count);
  norn_net_need (self->world->rules.net,
                 norn_rows_add (&self->world->config.allocator, &self->wanted, row) != NORN_NONE);
}

/* Returns how many fields it has put there. */
static uint32_t
put_binding (const NornWorld *world, uint32_t storyline, NornValue *fields)
{
  NornBound bound = norn_storyline_binding (world, storyline);

  for (uint32_t i = 0; i < bound.count; i++)
    fields[i] = bound.values[i];
  return bound.count;
}

static void
list_labels (Loan *self, uint32_t storyline)
{
  NornWorld *world = self->world;
  NornTerm tag = norn_storyline_term (world, storyline, self->tie->tag);
  NornValue fields[NORN_MAX_BINDING + 1];
  uint32_t count = put_binding (world, storyline, fields);

  for (NornTerm term = tag != NORN_NONE ? world->store.at[tag].next : tag; term != tag;
       term = world->store.at[term].next)
    {
      fields[count] = norn_mirror_label_value (world, norn_catalog_symbol (world->catalog, term));
      add_wanted (self, fields, count + 1);
    }
}

static void
list_quest_fact (void *data, const NornQuestFact *fact, bool holds)
{
  NornValue fields[NORN_MAX_PARAMETERS];
  Loan *self = data;

  add_wanted (self, fields, norn_mirror_fact_values (self->world->program, fact, fields));
}

static void
list_statuses (Loan *self)
{
  const NornSaga *saga = &self->world->saga;
  NornValue fields[2];

  for (uint32_t quest = 0; quest < saga->standings.count; quest++)
    if (norn_mirror_status_values (self->world, quest, saga->standings.at[quest].status, fields))
      add_wanted (self, fields, 2);
}

static void
list_happenings (Loan *self)
{
  const NornWorld *world = self->world;

  for (NornPlace place = world->place;; place = norn_history_previous (&world->history, place))
    {
      for (uint32_t i = norn_world_count_occurrences (world, place); i-- > 0;)
        {
          NornHappening happening = norn_step_happening (world, place, i);
          NornValue fields[2 + NORN_MAX_BINDING] = {
            norn_program_constant (world->program, world->program->events.at[happening.event].name),
            happening.time
          };

          add_wanted (self, fields, 2 + put_binding (world, happening.storyline, fields + 2));
        }
      if (place.step == 0)
        return;
    }
}

/* A step may have stated a fact that the store has no term for. That is the rules' own. */
static bool
is_borrowed (const Loan *self, const NornValue *row, uint32_t width)
{
  uint32_t count = norn_count_fields (row, width), storyline;
  NornQuestFact fact;

  if (count >= 64 || (self->lengths >> count & 1) == 0)
    return false;
  if (self->tie->quest_relation != NORN_NONE)
    return norn_mirror_read_fact (self->world->program, self->tie->quest_relation, row, &fact);
  return self->tie->tag == NORN_NONE
         || ((storyline = norn_storyline_find_by_tag (self->world, self->tie->tag, row, count - 1))
                 != NORN_NONE
             && norn_world_storyline (self->world, storyline).has_begun);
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
      norn_pad_fields (fields, table->rows.width, norn_rows_at (&self->wanted, row),
                       self->wanted.width);
      norn_net_state (rules->net, index, fields, true);
    }
}

static uint64_t
find_lengths (const NornProgram *program, const NornTie *tie)
{
  uint64_t lengths = 1 << 2;

  if (tie->kind == NORN_TIE_STATED)
    return tie->tag != NORN_NONE
               ? (uint64_t) norn_max (tie->bindings, 1) << 1
               : UINT64_C (1) << norn_relation_arity (&program->questbook, tie->quest_relation);
  for (uint32_t i = 0; tie->kind == NORN_TIE_HAPPENED && i < program->moulds.count; i++)
    lengths |= UINT64_C (1) << (2 + program->moulds.at[i].width);
  return lengths;
}

static void
lend (NornWorld *world, const NornTie *tie)
{
  const NornProgram *program = world->program;
  Loan self = { world, tie, .lengths = find_lengths (program, tie) };
  uint32_t least = 0, most = 0;

  while ((self.lengths >> least & 1) == 0)
    least++;
  while (self.lengths >> most > 1)
    most++;
  self.relation = norn_rules_make_room (&world->rules, norn_name (tie->name), least, most);
  if (self.relation == NORN_NONE)
    return;
  world->rules.relations.all.at[self.relation].tie = (uint32_t) (tie - program->ties.all.at) + 1;
  self.wanted = norn_rows_new (most, 0);
  if (tie->kind == NORN_TIE_QUEST_STATUS)
    list_statuses (&self);
  else if (tie->kind == NORN_TIE_HAPPENED)
    list_happenings (&self);
  else if (tie->tag == NORN_NONE)
    norn_world_visit_quest_facts (world, tie->quest_relation, list_quest_fact, &self);
  else
    for (uint32_t i = 0; i < world->storylines.all.count; i++)
      if (norn_tie_has_binding (tie, norn_storyline_binding (world, i).count))
        list_labels (&self, i);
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
