/* Writes how the facts differ from those of the starting world, and the past that `Was` reads. */
#include <string.h>

#include "runtime/quests/facts.h"
#include "runtime/rules/past.h"
#include "runtime/saves/scribe.h"
#include "runtime/ties/mirror.h"
#include "runtime/ties/overlap.h"

/* Added to the sum of a fact's edits, it keeps that from coming to 0. */
#define ALWAYS (1U << 28)

/* ---- The store ---- */

typedef struct
{
  NornSaveScribe *scribe;
  NornIndices labels; /* every copy that holds, the newest first */
  NornIndices gains;  /* by term */
} Stock;

static void
note_change (void *data, NornChange change, uint32_t step, bool survives)
{
  Stock *self = data;

  self->gains.at[change.fact] += (uint32_t) change.copies;
  if (survives && norn_catalog_is_label (self->scribe->world->catalog, change.fact))
    norn_save_need (self->scribe,
                    norn_array_push (self->scribe->allocator, &self->labels, change.fact));
}

/* Of all storylines that have begun, the newest first. */
static bool
list_start (const NornSaveScribe *self, NornIndices *labels)
{
  const NornWorld *world = self->world;
  bool ok = true;

  for (uint32_t i = world->storylines.all.count; i-- > 0;)
    for (NornRange start =
             self->program->rulesets.at[world->storylines.all.at[i].ruleset].starting_state;
         ok && self->storylines.at[i] != NORN_NONE && start.end-- > start.start;)
      ok = norn_array_push (
          self->allocator, labels,
          norn_storyline_term (world, i, self->program->starting_state.at[start.end].fact));
  return ok;
}

static int
compare_tags (void *catalog, const void *a, const void *b)
{
  NornTerm one = norn_catalog_relation (catalog, *(const NornTerm *) a);
  NornTerm other = norn_catalog_relation (catalog, *(const NornTerm *) b);

  return (one > other) - (one < other);
}

/* Takes a tag's labels off the end of a sorted list, and gives how many. They stay in its room. */
static uint32_t
take_labels (const NornCatalog *catalog, NornIndices *labels, NornTerm tag)
{
  uint32_t end = labels->count;

  while (labels->count > 0 && norn_catalog_relation (catalog, labels->at[labels->count - 1]) == tag)
    labels->count--;
  return end - labels->count;
}

static void
put_labels (NornSaveScribe *self, const NornIndices *labels, uint32_t taken)
{
  norn_save_put (self, taken);
  while (taken-- > 0)
    norn_save_put_name (
        self, norn_catalog_symbol (self->world->catalog, labels->at[labels->count + taken]));
}

static void
put_tag (NornSaveScribe *self, NornTerm tag, NornIndices *start, NornIndices *labels)
{
  const NornWorld *world = self->world;
  uint32_t had = take_labels (world->catalog, start, tag);
  uint32_t has = take_labels (world->catalog, labels, tag);
  NornOriginal original;
  bool is_joined;

  if (had + has == 0)
    return;
  original = norn_term_find_original (world, tag);
  is_joined = norn_ties_join_tag (&self->program->ties, original.tag) != NORN_NONE;
  /* The rules give a tag its labels in an order of their own. */
  if (had == has && (has == 1 || !is_joined)
      && norn_words_equal (start->at + start->count, labels->at + labels->count, has))
    return;
  norn_save_put (
      self, NORN_ITEM_PRESENT | (is_joined ? NORN_ITEM_IS_JOINED : 0)
                | (original.tag < self->program->catalog.terms.count ? NORN_ITEM_IS_WRITTEN : 0));
  norn_encode_index (
      &self->out,
      self->storylines.at[norn_overlap_find_live_storyline (world, original.storyline)]);
  norn_save_put_name (self, norn_catalog_symbol (world->catalog, tag));
  put_labels (self, start, had);
  put_labels (self, labels, has);
}

static void
put_quest_facts (NornSaveScribe *self, const NornIndices *gains)
{
  NornQuestFact fact = { 0 };

  for (NornTerm term = 0; term < gains->count; term++)
    if (gains->at[term] != 0 && norn_quest_fact_read (self->world, term, &fact))
      {
        bool is_joined =
            norn_ties_join_quest_relation (&self->program->ties, fact.relation) != NORN_NONE;

        norn_save_put (self, NORN_ITEM_PRESENT | (is_joined ? NORN_ITEM_IS_JOINED : 0)
                                 | (gains->at[term] == 1 ? NORN_ITEM_HOLDS : 0));
        norn_save_put_quest_fact (self, &fact);
      }
  norn_save_put (self, 0);
}

void
norn_save_put_store (NornSaveScribe *self)
{
  const NornWorld *world = self->world;
  void *catalog = (void *) world->catalog;
  Stock stock = { self };
  NornIndices start = { 0 };

  if (norn_save_need (
          self, norn_array_append (self->allocator, &stock.gains, NULL, world->store.count)
                    && norn_world_read_backwards (world, note_change, &stock)
                    && list_start (self, &start)
                    && norn_array_sort (self->allocator, &start, compare_tags, catalog)
                    && norn_array_sort (self->allocator, &stock.labels, compare_tags, catalog)))
    {
      for (NornTerm tag = world->store.count; tag-- > 0;)
        if (norn_catalog_is_tag (catalog, tag))
          put_tag (self, tag, &start, &stock.labels);
      norn_save_put (self, 0);
      put_quest_facts (self, &stock.gains);
    }
  norn_array_free (self->allocator, &start);
  norn_array_free (self->allocator, &stock.labels);
  norn_array_free (self->allocator, &stock.gains);
}

/* ---- The rules. A fact is written as it is now, if its edits do not cancel out. ---- */

/* `sums` has entries of a log, with only the flag of a roll and no results. */
static void
add_to_sum (NornSaveScribe *self, NornPool *sums, const uint32_t *entry, uint32_t amount)
{
  uint32_t key[NORN_ENTRY_FIELDS + NORN_MAX_FIELDS], found;
  uint32_t size = NORN_ENTRY_FIELDS + entry[NORN_ENTRY_COUNT];

  memcpy (key, entry, size * sizeof *key);
  key[NORN_ENTRY_FLAGS] &= NORN_FLAG_ROLL;
  found = norn_pool_add (self->allocator, sums, key, size);
  if (norn_save_need (self, found != NORN_NONE))
    *norn_pool_note (sums, found) =
        amount == ALWAYS ? ALWAYS : *norn_pool_note (sums, found) + amount;
}

static void
sum_edits (NornSaveScribe *self, NornPool *sums, const NornIndices *log, NornRange edits,
           bool is_by_chance)
{
  for (uint32_t at = edits.start; at < edits.end; at += norn_entry_size (log->at + at, true))
    {
      const uint32_t *entry = log->at + at;
      const NornRelation *shape = &self->world->rules.relations.all.at[entry[NORN_ENTRY_RELATION]];
      const NornTie *tie = norn_ties_of (&self->program->ties, shape);

      if (!shape->is_hidden && (tie == NULL || tie->kind == NORN_TIE_STATED))
        add_to_sum (self, sums, entry,
                    is_by_chance                               ? ALWAYS
                    : entry[NORN_ENTRY_FLAGS] & NORN_FLAG_WENT ? -1U
                                                               : 1);
    }
}

/* A step stated it, but a restored world states it by itself. A variable does so only if it has no
 * number by then. */
static void
discount_start (NornSaveScribe *self, NornPool *sums, uint32_t storyline)
{
  const NornProgram *program = self->program;
  NornBound bound = norn_storyline_binding (self->world, storyline);
  uint32_t entry[NORN_ENTRY_FIELDS + NORN_MAX_BINDING + 1] = { 0, 0, bound.count + 1 };

  norn_pad_fields (entry + NORN_ENTRY_FIELDS, bound.count, bound.values, bound.count);
  for (NornRange start =
           program->rulesets.at[self->world->storylines.all.at[storyline].ruleset].starting_state;
       start.start < start.end; start.start++)
    {
      const NornEffect *label = &program->starting_state.at[start.start];
      const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_tag, label->tag);

      if (tie == NULL || tie->relation == NORN_NONE)
        continue;
      entry[NORN_ENTRY_RELATION] = tie->relation;
      entry[NORN_ENTRY_FIELDS + bound.count] = norn_mirror_label_value (
          self->world, norn_catalog_symbol (&program->catalog, label->fact));
      add_to_sum (self, sums, entry, tie->is_variable ? ALWAYS : -1U);
    }
}

static void
sum_all (NornSaveScribe *self, NornPool *sums)
{
  const NornRules *rules = &self->world->rules;
  const NornScript *script = &rules->script;

  /* After a patch, the rule files might roll and draw otherwise. */
  for (uint32_t i = 0; i < script->deeds.count; i++)
    {
      NornDeed deed = script->deeds.at[i];
      NornStatementKind kind = self->program->rulebook.syntax.statements.at[deed.statement].kind;

      if (kind == NORN_STATEMENT_ROLL || kind == NORN_STATEMENT_DRAW)
        sum_edits (self, sums, &script->log, deed.edits, true);
    }
  if (script->has_save)
    sum_edits (self, sums, &script->log, (NornRange){ script->save, script->log.count }, false);
  for (uint32_t act = rules->applied; act > 0; act = rules->acts.at[act - 1].parent)
    sum_edits (self, sums, &rules->log, rules->acts.at[act - 1].edits, false);
  for (uint32_t i = 1; i < self->storylines.count; i++)
    if (self->storylines.at[i] != NORN_NONE
        && (i >= script->has_begun.count || !script->has_begun.at[i]))
      discount_start (self, sums, i);
}

static void
put_entry (NornSaveScribe *self, const uint32_t *entry, uint32_t flags)
{
  uint32_t relation = entry[NORN_ENTRY_RELATION];
  const NornRelation *shape = &self->world->rules.relations.all.at[relation];

  if (relation < self->program->rulebook.relations.all.count)
    flags |= NORN_ITEM_IS_WRITTEN | (shape->tie > 0 ? NORN_ITEM_IS_JOINED : 0);
  norn_save_put (self, NORN_ITEM_PRESENT | flags);
  norn_save_put_value (self, shape->name);
  norn_save_put_values (self, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
}

static void
put_roll (NornSaveScribe *self, const uint32_t *entry)
{
  const NornRules *rules = &self->world->rules;
  const NornValue *roll = norn_rules_find_result (rules, entry);

  put_entry (self, entry, NORN_ITEM_IS_ROLL | (roll != NULL ? NORN_ITEM_HOLDS : 0));
  for (uint32_t i = 0; roll != NULL && i < entry[NORN_ENTRY_COUNT]; i++)
    if (norn_is_dice (&rules->values, roll[i]))
      norn_save_put_value (self,
                           roll[rules->relations.all.at[entry[NORN_ENTRY_RELATION]].width + i]);
}

static void
put_fact (NornSaveScribe *self, const uint32_t *entry)
{
  const NornRules *rules = &self->world->rules;
  const NornValue *fields = entry + NORN_ENTRY_FIELDS;
  uint32_t relation = entry[NORN_ENTRY_RELATION], count = entry[NORN_ENTRY_COUNT];
  const NornTie *tie = norn_ties_of (&self->program->ties, &rules->relations.all.at[relation]);

  if (tie != NULL && tie->relation == NORN_NONE && norn_loan_has (self->world, tie, fields, count))
    return;
  if (!norn_rules_is_stated (rules, relation, fields, count))
    put_entry (self, entry, 0);
  else
    for (uint32_t copies = 1 + norn_rules_count_spares (rules, relation, fields, count); copies > 0;
         copies--)
      put_entry (self, entry, NORN_ITEM_HOLDS);
}

void
norn_save_put_rules (NornSaveScribe *self)
{
  NornPool sums = { 0 };

  sum_all (self, &sums);
  for (uint32_t at = 2; at < sums.words.count; at += norn_pool_length (&sums, at) + 2)
    if (*norn_pool_note (&sums, at) != 0)
      (sums.words.at[at + NORN_ENTRY_FLAGS] != 0 ? put_roll : put_fact) (self, sums.words.at + at);
  norn_save_put (self, 0);
  norn_save_need (self, !self->world->rules.values.lacks_memory);
  norn_pool_free (self->allocator, &sums);
}

/* ---- The past ---- */

void
norn_save_put_past (NornSaveScribe *self)
{
  NornRules *rules = &self->world->rules;
  NornIndices times = { 0 };

  norn_save_need (self, norn_past_list_times (rules, &times));
  norn_save_put_values (self, times.at, times.count);
  for (uint32_t relation = 0; times.count > 0 && relation < rules->net->layers.count; relation++)
    if (rules->relations.all.at[relation].spans != 0)
      {
        const NornTable *spans = norn_past_find_tables (rules, relation).spans;

        norn_save_put (self, NORN_ITEM_PRESENT);
        norn_save_put_value (self, rules->relations.all.at[relation].name);
        for (uint32_t row = 0; row < spans->rows.words.count; row++)
          if (norn_table_holds (spans, row))
            {
              const NornValue *span = norn_rows_at (&spans->rows, row);

              if (span[0] == NORN_PRESENT_BLOCK)
                continue;
              norn_save_put (self, (uint32_t) norn_small_number (span[0]));
              norn_save_put_values (self, span + 1,
                                    norn_count_fields (span + 1, spans->rows.width - 1));
            }
        norn_save_put (self, 0);
      }
  norn_save_put (self, 0);
  norn_array_free (self->allocator, &times);
}
