/* The rules borrow a loose tie's facts for a question. No rule reads them, so nothing follows. */
#include "runtime/events/occurrence.h"
#include "runtime/quests/facts.h"
#include "runtime/rules/edits.h"
#include "runtime/rules/past.h"
#include "runtime/ties/mirror.h"
#include "runtime/ties/overlap.h"

typedef struct
{
  NornWorld *world;
  const NornTie *tie;
  NornLoanVisitor visit;
  void *data;
} Loan;

/* Returns how many fields it has put there. */
static uint32_t
put_binding (const NornWorld *world, uint32_t storyline, NornValue *fields)
{
  NornBound bound = norn_storyline_binding (world, storyline);

  for (uint32_t i = 0; i < bound.count; i++)
    fields[i] = bound.values[i];
  return bound.count;
}

uint32_t
norn_mirror_label_values (NornWorld *world, uint32_t storyline, NornTerm label,
                          NornValue *out_fields)
{
  uint32_t count = put_binding (world, storyline, out_fields);

  out_fields[count] = norn_mirror_label_value (world, norn_catalog_symbol (world->catalog, label));
  return count + 1;
}

static void
visit_label (const Loan *self, uint32_t storyline, NornTerm label, int32_t copies)
{
  NornValue fields[NORN_MAX_BINDING + 1];

  self->visit (self->data, fields, norn_mirror_label_values (self->world, storyline, label, fields),
               copies);
}

/* Storylines of one binding share a tag, which is visited with the first. */
static void
visit_labels (const Loan *self, uint32_t storyline)
{
  const NornWorld *world = self->world;
  NornTerm tag = norn_storyline_term (world, storyline, self->tie->tag);

  if (tag == NORN_NONE)
    return;
  for (NornTerm term = world->store.at[tag].next; term != tag; term = world->store.at[term].next)
    if (norn_term_find_original (world, term).storyline == storyline)
      visit_label (self, storyline, term, (int32_t) world->store.at[term].count);
}

static void
visit_label_changes (const Loan *self, NornPlace place)
{
  NornStepView step = norn_history_changes (&self->world->history, place);

  for (uint32_t i = 0; i < step.count; i++)
    {
      NornOriginal original = norn_term_find_original (self->world, step.changes[i].fact);

      if (original.tag == self->tie->tag)
        visit_label (self, original.storyline, step.changes[i].fact, step.changes[i].copies);
    }
}

static void
visit_quest_fact (void *data, const NornQuestFact *fact, bool holds)
{
  NornValue fields[NORN_MAX_PARAMETERS];
  const Loan *self = data;

  if (fact->relation == self->tie->quest_relation)
    self->visit (self->data, fields, norn_mirror_fact_values (self->world->program, fact, fields),
                 holds ? 1 : -1);
}

static void
visit_status (const Loan *self, uint32_t quest, NornQuestStatus status, int32_t copies)
{
  NornValue fields[2];

  if (norn_mirror_status_values (self->world, quest, status, fields))
    self->visit (self->data, fields, 2, copies);
}

static void
visit_status_changes (const Loan *self, NornPlace place)
{
  uint32_t count;
  const NornQuestNews *news = norn_world_quest_news (self->world, place, &count);

  for (uint32_t i = 0; i < count; i++)
    {
      visit_status (self, news[i].quest, news[i].before.status, -1);
      visit_status (self, news[i].quest, news[i].after.status, 1);
    }
}

static void
visit_happening (const Loan *self, const uint32_t happening[3])
{
  NornValue fields[2 + NORN_MAX_BINDING];

  self->visit (self->data, fields, norn_happened_fields (self->world, happening, fields), 1);
}

/* Step 0 has those of a save too. */
static void
visit_happenings (const Loan *self, NornPlace place)
{
  const NornWorld *world = self->world;
  const NornIndices *saved = &world->origin.lists[NORN_SAVED_HAPPENINGS];

  for (uint32_t i = norn_world_count_occurrences (world, place); i-- > 0;)
    {
      NornHappening one = norn_step_happening (world, place, i);

      visit_happening (self, (uint32_t[]){ one.event, one.storyline, one.time });
    }
  for (uint32_t at = 0; place.step == 0 && at < saved->count; at += 3)
    visit_happening (self, saved->at + at);
}

void
norn_loan_visit_facts (NornWorld *world, const NornTie *tie, NornLoanVisitor visit, void *data)
{
  Loan self = { world, tie, visit, data };

  if (tie->kind == NORN_TIE_QUEST_STATUS)
    for (uint32_t quest = 0; quest < world->saga.standings.count; quest++)
      visit_status (&self, quest, world->saga.standings.at[quest].status, 1);
  else if (tie->kind == NORN_TIE_HAPPENED)
    for (NornPlace place = world->place;; place = norn_history_previous (&world->history, place))
      {
        visit_happenings (&self, place);
        if (place.step == 0)
          break;
      }
  else if (tie->tag == NORN_NONE)
    norn_world_visit_quest_facts (world, tie->quest_relation, visit_quest_fact, &self);
  else
    for (uint32_t i = 0; i < world->storylines.all.count; i++)
      if (norn_tie_has_binding (tie, norn_storyline_binding (world, i).count))
        visit_labels (&self, i);
}

void
norn_loan_visit_changes (NornWorld *world, const NornTie *tie, NornPlace place,
                         NornLoanVisitor visit, void *data)
{
  Loan self = { world, tie, visit, data };

  if (tie->kind == NORN_TIE_QUEST_STATUS)
    visit_status_changes (&self, place);
  else if (tie->kind == NORN_TIE_HAPPENED)
    visit_happenings (&self, place);
  else if (tie->tag == NORN_NONE)
    norn_world_visit_quest_changes (world, place, visit_quest_fact, &self);
  else
    visit_label_changes (&self, place);
}

/* A bit for each length that its facts may have. */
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

typedef enum
{
  ROW_OWN,
  ROW_EARLY, /* of a storyline that begins later, or on another branch */
  ROW_LENT,
} RowKind;

static RowKind
sort_row (const NornWorld *world, const NornTie *tie, const NornValue *row, uint32_t width)
{
  uint32_t count = norn_count_fields (row, width), storyline;
  NornQuestFact fact;

  if (count >= 64 || (find_lengths (world->program, tie) >> count & 1) == 0)
    return ROW_OWN;
  if (tie->quest_relation != NORN_NONE)
    return norn_mirror_read_fact (world->program, tie->quest_relation, row, &fact) ? ROW_LENT
                                                                                   : ROW_OWN;
  if (tie->tag == NORN_NONE)
    return ROW_LENT;
  storyline = norn_storyline_find_by_tag (world, tie->tag, row, count - 1);
  if (storyline == NORN_NONE)
    return ROW_OWN;
  storyline = norn_overlap_find_live_storyline (world, storyline);
  return norn_world_storyline (world, storyline).has_begun ? ROW_LENT : ROW_EARLY;
}

bool
norn_loan_has (const NornWorld *world, const NornTie *tie, const NornValue *row, uint32_t width)
{
  return sort_row (world, tie, row, width) == ROW_LENT;
}

typedef struct
{
  const NornWorld *world;
  const NornTie *tie;
  uint32_t relation;
  NornRows rows; /* as wide as the relation, each with its copies */
} Wanted;

static void
add_wanted (void *data, const NornValue *fields, uint32_t count, int32_t copies)
{
  Wanted *wanted = data;
  NornValue padded[NORN_MAX_FIELDS];
  uint32_t row;

  norn_pad_fields (padded, wanted->rows.width, fields, count);
  row = norn_rows_add (&wanted->world->config.allocator, &wanted->rows, padded);
  if (norn_net_need (wanted->world->rules.net, row != NORN_NONE))
    *norn_rows_extra (&wanted->rows, row) += (uint32_t) copies;
}

static void
add_early_entry (void *data, const uint32_t *entry, int sign)
{
  Wanted *wanted = data;
  const NornValue *fields = entry + NORN_ENTRY_FIELDS;

  if (entry[NORN_ENTRY_RELATION] == wanted->relation
      && sort_row (wanted->world, wanted->tie, fields, entry[NORN_ENTRY_COUNT]) == ROW_EARLY)
    add_wanted (wanted, fields, entry[NORN_ENTRY_COUNT], sign);
}

/* An early row may be left from a loan before a seek, so only those that the log states stay. */
static void
add_early_rows (Wanted *wanted)
{
  const NornWorld *world = wanted->world;
  const NornAct *acts = world->rules.acts.at;
  bool has_early = false;

  for (uint32_t i = 1; i < world->storylines.all.count && !has_early; i++)
    has_early = !norn_world_storyline (world, i).has_begun;
  if (has_early)
    norn_visit_saved_facts (world, add_early_entry, wanted);
  for (uint32_t act = world->rules.applied; has_early && act > 0; act = acts[act - 1].parent)
    norn_act_visit_changes (world, &acts[act - 1], add_early_entry, wanted);
}

static void
state_facts (NornWorld *world, const NornTie *tie, uint32_t relation)
{
  NornNet *net = world->rules.net;
  uint32_t index = net->layers.at[relation].stated;
  const NornTable *table = norn_rules_table (&world->rules, index);
  Wanted wanted = { world, tie, relation, norn_rows_new (table->rows.width, 1) };

  norn_loan_visit_facts (world, tie, add_wanted, &wanted);
  if (tie->tag != NORN_NONE)
    add_early_rows (&wanted);
  for (uint32_t row = 0; row < table->rows.words.count; row++)
    if (norn_table_holds (table, row)
        && sort_row (world, tie, norn_rows_at (&table->rows, row), table->rows.width) != ROW_OWN
        && norn_rows_find (&wanted.rows, norn_rows_at (&table->rows, row)) == NORN_NONE)
      norn_net_state (net, index, norn_rows_at (&table->rows, row), false);
  for (uint32_t row = 0; row < wanted.rows.count; row++)
    norn_net_state (net, index, norn_rows_at (&wanted.rows, row),
                    *norn_rows_extra (&wanted.rows, row) != 0);
  norn_rows_free (&world->config.allocator, &wanted.rows);
}

static void
lend (NornWorld *world, const NornTie *tie)
{
  NornRules *rules = &world->rules;
  uint64_t lengths = find_lengths (world->program, tie);
  uint32_t least = 0, most = 0, relation;

  while ((lengths >> least & 1) == 0)
    least++;
  while (lengths >> most > 1)
    most++;
  relation = norn_rules_make_room (rules, norn_name (tie->name), least, most);
  if (relation == NORN_NONE)
    return;
  rules->relations.all.at[relation].tie = (uint32_t) (tie - world->program->ties.all.at) + 1;
  state_facts (world, tie, relation);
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
