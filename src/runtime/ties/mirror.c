#include "runtime/ties/mirror.h"

#include "runtime/events/casting.h"
#include "runtime/quests/facts.h"
#include "runtime/rules/facts.h"

#define WORK_FOR_ROW 8
#define WORK_FOR_CHANGE 10

enum
{
  STAGE_BEGIN,
  STAGE_ROWS,
  STAGE_SORT,
  STAGE_APPLY,
};

/* Each term is looked at once, so what the store holds is still the truth about it. */
static void
want (NornWorld *world, NornTerm term, uint32_t copies)
{
  uint32_t held;

  if (term == NORN_NONE || !norn_net_need (world->rules.net, norn_saga_cover_marks (world))
      || !norn_saga_mark (&world->saga, term))
    return;
  held = world->store.at[term].count;
  if (held > copies)
    norn_net_push (world->rules.net, &world->changes,
                   ((NornChange){ term, -(int32_t) (held - copies) }));
  for (; held < copies; held++)
    norn_net_push (world->rules.net, &world->changes, ((NornChange){ term, 1 }));
}

static bool
has_match (NornRules *rules, uint32_t relation, const NornValue *fields, uint32_t count)
{
  return norn_cursor_has_any (&rules->values,
                              norn_rules_table (rules, rules->net->layers.at[relation].shown),
                              fields, count);
}

/* The same for the first fields of a row, with a `sign` as below. At the start the row holds, and
 * the index that later steps will want is built meanwhile. */
static bool
has_row_like (NornRules *rules, uint32_t relation, const NornValue *row, uint32_t count, int sign)
{
  if (sign != 0)
    return has_match (rules, relation, row, count);
  norn_cursor_expect (&rules->values,
                      norn_rules_table (rules, rules->net->layers.at[relation].shown), row, count);
  return true;
}

NornShelf
norn_mirror_shelf (const NornWorld *world, uint32_t relation, NornBound bound)
{
  const NornRelation *shape = &world->rules.relations.all.at[relation];
  NornShelf shelf = { relation, bound.count,
                      norn_ties_of (&world->program->ties, shape)->bindings >> bound.count > 1 };

  for (uint32_t i = 0; i < bound.count; i++)
    shelf.fields[i] = bound.values[i];
  return shelf;
}

/* `fields` are a binding of so many, and then the label. */
static void
mirror_label (NornWorld *world, const NornTie *tie, uint32_t relation, const NornValue *fields,
              uint32_t length)
{
  uint32_t storyline = norn_storyline_find_by_tag (world, tie->tag, fields, length);
  NornShelf shelf = norn_mirror_shelf (world, relation, (NornBound){ fields, length });
  NornTerm term;
  bool holds;

  if (storyline == NORN_NONE || fields[length] == NORN_ABSENT
      || !norn_sequel_has_begun (world, storyline))
    return;
  holds =
      has_match (&world->rules, relation, shelf.fields, norn_shelf_aim (&shelf, fields[length]));
  term = norn_mirror_find_label (world, norn_storyline_term (world, storyline, tie->tag),
                                 fields[length], holds);
  if (!holds || term == NORN_NONE)
    want (world, term, 0);
  else if (tie->relation == NORN_NONE)
    want (world, term, norn_max (world->store.at[term].count, 1));
  else
    want (world, term, 1 + norn_rules_count_spares (&world->rules, relation, fields, length + 1));
}

/* For each storyline that may have a label in a fact of `count` fields. */
static void
mirror_labels (NornWorld *world, const NornTie *tie, uint32_t relation, const NornValue *fields,
               uint32_t count)
{
  for (uint32_t length = 0; length < count; length++)
    if (norn_tie_has_binding (tie, length))
      mirror_label (world, tie, relation, fields, length);
}

/* Facts about a binding may be older than its storyline. */
static void
mirror_beginning (NornWorld *world, uint32_t storyline)
{
  const NornTies *ties = &world->program->ties;
  const NornMould *mould =
      &world->program->moulds.at[norn_storyline_owner (&world->storylines, storyline)->mould];
  NornBound bound = norn_storyline_binding (world, storyline);
  NornRules *rules = &world->rules;

  for (uint32_t slot = 0; slot < mould->terms.count; slot++)
    {
      const NornTie *tie = norn_ties_find (ties, &ties->by_tag, mould->terms.at[slot]);
      NornCursor cursor;

      if (tie == NULL || tie->relation == NORN_NONE)
        continue;
      cursor = norn_cursor_open (
          &rules->values, norn_rules_table (rules, rules->net->layers.at[tie->relation].shown),
          bound.values, bound.count);
      for (uint32_t row; (row = norn_cursor_next (&cursor, &(int64_t){ 0 })) != NORN_NONE;)
        {
          NornValue fields[NORN_MAX_BINDING + 1];

          memcpy (fields, norn_rows_at (&cursor.table->rows, row),
                  (bound.count + 1) * sizeof *fields);
          mirror_label (world, tie, tie->relation, fields, bound.count);
        }
    }
}

/* `sign` is 1 for a row that has come, -1 for one that has gone, and else 0. */
static void
mirror_match (NornWorld *world, uint32_t relation, const NornValue *row, int sign)
{
  const NornClause *clause = &world->program->ties.clauses.at[norn_small_number (row[0])];
  uint32_t storyline = norn_storyline_find (world, clause->ruleset, row + 1), known;
  NornTerm term;

  if (storyline == NORN_NONE)
    return;
  known = 1 + norn_storyline_binding (world, storyline).count;
  term = norn_storyline_term (world, storyline, clause->term);
  want (world, term, has_row_like (&world->rules, relation, row, known, sign));
  if (sign != 0)
    norn_rosters_notice (&world->rules, term, row + known, sign > 0);
}

static void
mirror_quest_fact (NornWorld *world, const NornTie *tie, uint32_t relation, const NornValue *fields,
                   int sign)
{
  NornQuestFact fact;
  NornTerm term;
  bool holds;

  if (!norn_mirror_read_fact (world->program, tie->quest_relation, fields, &fact))
    return;
  holds = has_row_like (&world->rules, relation, fields,
                        norn_relation_arity (&world->program->questbook, fact.relation), sign);
  term = norn_quest_fact_find (world, &fact);
  if (holds && term == NORN_NONE)
    norn_net_need (world->rules.net, (term = norn_quest_fact_intern (world, &fact)) != NORN_NONE);
  want (world, term, holds);
}

/* The other hidden relations are cues, the past, and tables of the constants in clauses. */
static bool
has_matches (const NornRelation *shape)
{
  return shape->is_hidden && !shape->is_cue && !shape->is_of_past && shape->facts == 0;
}

/* A label or a fact of quests holds while any fact begins with its fields. */
static void
mirror_row (NornWorld *world, uint32_t relation, const NornValue *fields, int sign)
{
  const NornTies *ties = &world->program->ties;
  const NornRelation *shape = &world->rules.relations.all.at[relation];
  const NornTie *tie = norn_ties_of (ties, shape);

  if (has_matches (shape))
    mirror_match (world, relation, fields, sign);
  if (tie != NULL && tie->tag != NORN_NONE)
    mirror_labels (world, tie, relation, fields, shape->width);
  if (tie != NULL && tie->quest_relation != NORN_NONE)
    mirror_quest_fact (world, tie, relation, fields, sign);
}

static int
compare_changes (void *data, const void *a, const void *b)
{
  const NornCatalog *catalog = data;
  NornTerm one = ((const NornChange *) a)->fact, other = ((const NornChange *) b)->fact;
  const NornTermEntry *first = &catalog->terms.at[one], *second = &catalog->terms.at[other];

  if (first->relation != second->relation)
    return first->relation < second->relation ? -1 : 1;
  if (norn_catalog_is_label (catalog, one))
    return strcmp (norn_catalog_name (catalog, one), norn_catalog_name (catalog, other));
  return (first->hash > second->hash) - (first->hash < second->hash);
}

/* The order in which the net derives facts is an accident, and that of labels is seen. */
static void
sort_changes (NornWorld *world, uint32_t first)
{
  if (world->changes.count > first + 1)
    norn_net_need (world->rules.net,
                   norn_sort (&world->config.allocator, world->changes.at + first,
                              world->changes.count - first, sizeof *world->changes.at,
                              compare_changes, (void *) world->catalog));
}

static void
mirror_edits (NornWorld *world, NornRange edits)
{
  const NornRules *rules = &world->rules;

  for (uint32_t at = edits.start; at < edits.end; at += norn_entry_size (rules->log.at + at, true))
    {
      const uint32_t *entry = rules->log.at + at;
      uint32_t relation = entry[NORN_ENTRY_RELATION];
      const NornTie *tie = norn_ties_of (&world->program->ties, &rules->relations.all.at[relation]);

      if (tie != NULL && tie->tag != NORN_NONE)
        mirror_labels (world, tie, relation, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
    }
}

void
norn_mirror_act (NornWorld *world, const NornAct *act)
{
  NornNet *net = world->rules.net;
  uint32_t first;

  if (!norn_net_need (net, norn_saga_clear_marks (world)))
    return;
  mirror_edits (world, act->edits);
  first = world->changes.count;
  for (uint32_t i = 0; i < world->sequel.happenings.count; i++)
    if (world->sequel.happenings.at[i].event == NORN_NONE)
      mirror_beginning (world, world->sequel.happenings.at[i].storyline);
  for (uint32_t i = 0; i < net->changed_tables.count; i++)
    {
      const NornTable *table = &net->tables.at[net->changed_tables.at[i]];
      const NornRelation *shape = &world->rules.relations.all.at[table->relation];

      for (uint32_t row = 0; (has_matches (shape) || shape->tie > 0) && row < table->changes.count;
           row++)
        {
          uint32_t sign = *norn_rows_extra (&table->changes, row);

          if (sign != 0)
            mirror_row (world, table->relation, norn_rows_at (&table->changes, row),
                        sign == 1 ? 1 : -1);
        }
    }
  sort_changes (world, first);
}

/* `head` may be NORN_NONE. */
static void
drop_unmarked (NornWorld *world, NornTerm head)
{
  for (NornTerm term = head != NORN_NONE ? world->store.at[head].next : head; term != head;
       term = world->store.at[term].next)
    want (world, term, 0);
}

/* Takes one row, or ends a relation. */
static void
mirror_next (NornWorld *world, NornMirroring *at)
{
  const NornProgram *program = world->program;
  NornRules *rules = &world->rules;
  const NornRelation *shape = &rules->relations.all.at[at->relation];
  const NornTie *tie = norn_ties_of (&program->ties, shape);
  const NornTable *table = norn_rules_table (rules, rules->net->layers.at[at->relation].shown);

  if ((has_matches (shape) || tie != NULL) && at->row < table->rows.words.count)
    {
      if (norn_table_holds (table, at->row))
        mirror_row (world, at->relation, norn_rows_at (&table->rows, at->row), 0);
      at->row++;
      return;
    }
  if (tie != NULL)
    drop_unmarked (world, tie->tag);
  if (tie != NULL && tie->quest_relation != NORN_NONE)
    drop_unmarked (world, program->questbook.relations.at[tie->quest_relation].term);
  at->relation++;
  at->row = 0;
}

/* The changes are sorted at once, and then made at once. Each is paid for both before and after, so
 * that a long one has a frame to itself. */
bool
norn_mirror_all (NornWorld *world, int64_t *budget)
{
  NornNet *net = world->rules.net;
  NornMirroring *at = &world->rules.script.mirroring;

  while (*budget > 0 && !net->values->lacks_memory)
    {
      if (at->stage == STAGE_BEGIN)
        {
          world->changes.count = 0;
          norn_sequel_recall_early (world);
          norn_net_need (net, norn_saga_clear_marks (world));
        }
      else if (at->relation < world->program->rulebook.relations.all.count)
        {
          const NornCatalog *catalog = world->catalog;

          mirror_next (world, at);
          /* The first new term copies the program's catalog. */
          *budget -= world->catalog != catalog ? catalog->symbols.count + catalog->terms.count : 0;
          *budget -= WORK_FOR_ROW;
          norn_net_charge (net, budget);
          continue;
        }
      *budget -= (int64_t) WORK_FOR_CHANGE * world->changes.count;
      if (at->stage == STAGE_SORT)
        sort_changes (world, 0);
      if (at->stage++ == STAGE_APPLY)
        {
          *at = (NornMirroring){ 0 };
          return true;
        }
    }
  return false;
}
