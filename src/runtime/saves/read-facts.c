/* Reads a save's labels, facts and past. A patch may have joined a tie or loosened it (ties.h), so
 * each goes to where the present program keeps it. */
#include <string.h>

#include "runtime/quests/facts.h"
#include "runtime/rules/past.h"
#include "runtime/saves/reader.h"
#include "runtime/ties/mirror.h"

/* `fields` has a roll's results too. */
static void
keep_entry (NornSaveReader *self, NornSavedList list, uint32_t flags, uint32_t relation,
            const NornValue *fields, uint32_t count)
{
  uint32_t head[] = { flags, relation, count };

  norn_save_keep (self, list, head, NORN_ENTRY_FIELDS);
  norn_save_keep (self, list, fields,
                  norn_entry_size (head, list == NORN_SAVED_FACTS) - NORN_ENTRY_FIELDS);
}

/* ---- Tags ---- */

typedef struct
{
  NornTerm original, own;
  uint32_t storyline, relation; /* the latter is NORN_NONE unless it is joined */
  NornIndices start, labels;
} Tag;

static uint32_t
find_tag (const NornProgram *program, NornSymbol name, uint32_t context)
{
  return norn_catalog_find_copy (&program->catalog, NORN_TERM_RELATION, &name, 1);
}

static uint32_t
find_label (const NornProgram *program, NornSymbol name, uint32_t tag)
{
  return norn_catalog_find_fact (&program->catalog, tag, &name, 1) != NORN_NONE ? name : NORN_NONE;
}

static NornSymbol
intern (NornSaveReader *self, uint32_t name)
{
  NornSymbol symbol = norn_world_intern (self->world, self->names.at[name].text);

  norn_save_has_memory (self, symbol != NORN_NONE);
  return symbol;
}

/* Its `own` stays NORN_NONE if it is dropped. */
static void
place_tag (NornSaveReader *self, Tag *tag, uint32_t flags)
{
  uint32_t owner = norn_decode_index (&self->in, self->storylines.count);
  uint32_t name = norn_save_get_name (self);
  NornEffect effect = { 0 };
  NornBound bound;

  if (!norn_decoder_require (&self->in, !self->in.failed && owner != NORN_NONE)
      || self->storylines.at[owner] == NORN_NONE)
    return;
  bound = norn_storyline_binding (self->world, self->storylines.at[owner]);
  tag->original = norn_save_find (self, name, NORN_AS_WRITTEN, find_tag, 0);
  tag->storyline =
      norn_storyline_find_by_tag (self->world, tag->original, bound.values, bound.count);
  tag->relation = norn_ties_join_tag (&self->program->ties, tag->original);
  if (tag->storyline == NORN_NONE || (tag->original == NORN_NONE && (flags & NORN_ITEM_IS_WRITTEN)))
    norn_save_drop (self, NORN_DROP_TAG, name);
  else if (tag->original != NORN_NONE)
    tag->own = norn_storyline_term (self->world, tag->storyline, tag->original);
  else if (norn_save_has_memory (
               self, norn_world_intern_effect (
                         self->world, NORN_MAIN,
                         &(NornChoice){ .name = intern (self, name), .effect = NORN_EFFECT_CLEAR },
                         &effect)))
    tag->own = effect.tag;
}

static void
get_labels (NornSaveReader *self, const Tag *tag, NornIndices *labels)
{
  for (uint32_t count = norn_decode_count (&self->in); count > 0; count--)
    {
      uint32_t name = norn_save_get_name (self);
      NornSymbol label;
      NornTerm fact;

      if (!norn_decoder_require (&self->in, *self->names.at[name].text != '\0'))
        return;
      if (tag->own == NORN_NONE)
        continue;
      label = norn_save_find (self, name, NORN_AS_WRITTEN, find_label, tag->original);
      label = label != NORN_NONE ? label : intern (self, name);
      fact = norn_world_intern_fact (self->world, tag->own, &label, 1);
      norn_save_has_memory (self,
                            fact != NORN_NONE && norn_array_push (self->allocator, labels, fact));
    }
}

/* Whether events give it one label in place of all. */
static bool
is_replaced (NornSaveReader *self, NornTerm tag)
{
  const NornProgram *program = self->program;
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_tag, tag);

  if (self->is_replaced.count == 0
      && norn_save_has_memory (self, norn_array_append (self->allocator, &self->is_replaced, NULL,
                                                        program->catalog.terms.count)))
    for (uint32_t i = 0; i < program->effects.count; i++)
      self->is_replaced.at[program->effects.at[i].tag] |=
          program->effects.at[i].kind >= NORN_EFFECT_REPLACE;
  return (tie != NULL && tie->is_variable)
         || (tag < self->is_replaced.count && self->is_replaced.at[tag]);
}

/* Whether the game would have wiped out any starting state, and so wipes out a patched one. */
static bool
is_overwritten (NornSaveReader *self, const Tag *tag)
{
  if (!self->origin->is_stale || !is_replaced (self, tag->original))
    return false;
  for (uint32_t i = 0; tag->start.count > 0 && i < tag->labels.count; i++)
    if (tag->labels.at[i] == tag->start.at[0])
      return false;
  return true;
}

static void
keep_label (NornSaveReader *self, const Tag *tag, NornTerm fact, uint32_t flags)
{
  NornShelf shelf = norn_mirror_shelf (self->world, tag->relation,
                                       norn_storyline_binding (self->world, tag->storyline));

  norn_shelf_aim (&shelf, norn_mirror_label_value (
                              self->world, norn_catalog_symbol (self->world->catalog, fact)));
  if (shelf.count < self->world->rules.relations.all.at[tag->relation].width)
    keep_entry (self, NORN_SAVED_FACTS, flags, tag->relation, shelf.fields, shelf.count + 1);
}

static void
keep_list (NornSaveReader *self, const NornIndices *labels)
{
  norn_save_keep (self, NORN_SAVED_TAGS, &labels->count, 1);
  norn_save_keep (self, NORN_SAVED_TAGS, labels->at, labels->count);
}

static void
keep_tag (NornSaveReader *self, const Tag *tag, bool was_joined)
{
  const NornProgram *program = self->program;
  NornSavedTagUse use = is_overwritten (self, tag) ? NORN_TAG_USE_REPLACE : NORN_TAG_USE_MERGE;

  if (tag->relation != NORN_NONE)
    {
      for (uint32_t i = 0; use == NORN_TAG_USE_REPLACE && i < program->starting_state.count; i++)
        if (program->starting_state.at[i].tag == tag->original)
          keep_label (self, tag, program->starting_state.at[i].fact, NORN_FLAG_WENT);
      for (uint32_t i = 0; !was_joined && i < tag->start.count; i++)
        keep_label (self, tag, tag->start.at[i], NORN_FLAG_WENT);
      for (uint32_t i = 0; !was_joined && i < tag->labels.count; i++)
        keep_label (self, tag, tag->labels.at[i], 0);
      use = NORN_TAG_USE_ORDER;
    }
  norn_save_keep (self, NORN_SAVED_TAGS, (uint32_t[]){ use, tag->own }, 2);
  keep_list (self, &tag->start);
  keep_list (self, &tag->labels);
}

static void
get_quest_fact (NornSaveReader *self, uint32_t flags)
{
  NornValue fields[NORN_MAX_PARAMETERS];
  NornQuestFact fact;
  uint32_t relation;
  NornTerm term;

  if (!norn_save_get_quest_fact (self, &fact))
    return;
  relation = norn_ties_join_quest_relation (&self->program->ties, fact.relation);
  if (relation == NORN_NONE)
    {
      norn_save_has_memory (self,
                            (term = norn_quest_fact_intern (self->world, &fact)) != NORN_NONE);
      norn_save_keep (self, NORN_SAVED_QUEST_FACTS,
                      (uint32_t[]){ term, (flags & NORN_ITEM_HOLDS) != 0 }, 2);
    }
  else if (!(flags & NORN_ITEM_IS_JOINED))
    keep_entry (self, NORN_SAVED_FACTS, flags & NORN_ITEM_HOLDS ? 0 : NORN_FLAG_WENT, relation,
                fields, norn_mirror_fact_values (self->program, &fact, fields));
}

void
norn_save_get_store (NornSaveReader *self)
{
  Tag tag = { 0 };

  for (uint32_t flags; (flags = norn_save_get_item (self)) != 0;)
    {
      tag.own = NORN_NONE;
      tag.start.count = tag.labels.count = 0;
      place_tag (self, &tag, flags);
      get_labels (self, &tag, &tag.start);
      get_labels (self, &tag, &tag.labels);
      if (tag.own != NORN_NONE && !self->in.failed)
        keep_tag (self, &tag, flags & NORN_ITEM_IS_JOINED);
    }
  norn_array_free (self->allocator, &tag.start);
  norn_array_free (self->allocator, &tag.labels);
  for (uint32_t flags; (flags = norn_save_get_item (self)) != 0;)
    get_quest_fact (self, flags);
}

/* ---- The rules ---- */

static uint32_t
find_tie (const NornProgram *program, NornSymbol name, uint32_t context)
{
  return name < program->ties.by_name.count ? program->ties.by_name.at[name] - 1 : NORN_NONE;
}

/* False if no fact of it can be so long. */
static bool
make_room (NornSaveReader *self, uint32_t relation, uint32_t count)
{
  NornRelations *relations = &self->world->rules.relations;

  if (count == NORN_MAX_FIELDS && relations->all.at[relation].spans != 0)
    return false;
  norn_relations_widen (relations, relation, count, count);
  return true;
}

/* One that only steps have named is added. One that has come loose has its facts in the store. */
static uint32_t
place_relation (NornSaveReader *self, uint32_t name, uint32_t flags)
{
  const NornTies *ties = &self->program->ties;
  NornRelations *relations = &self->world->rules.relations;
  uint32_t relation = norn_save_find_relation (self, name), tie;

  if (relation != NORN_NONE)
    return relation;
  tie = norn_save_find (self, name, NORN_AS_RELATION, find_tie, 0);
  if (flags & NORN_ITEM_IS_WRITTEN)
    return tie != NORN_NONE && (flags & NORN_ITEM_IS_JOINED)
               ? NORN_NONE
               : norn_save_drop (self, NORN_DROP_RELATION, name);
  relation = norn_relations_add (self->allocator, relations,
                                 tie != NORN_NONE ? norn_name (ties->all.at[tie].name)
                                                  : norn_save_intern (self, name));
  if (norn_save_has_memory (self, relation != NORN_NONE && !self->values->lacks_memory))
    relations->all.at[relation].tie = tie + 1;
  return relation;
}

static void
get_results (NornSaveReader *self, NornValue *fields, uint32_t count, bool holds)
{
  bool has_dice = false;

  for (uint32_t i = 0; i < count; i++)
    {
      fields[count + i] = fields[i];
      has_dice |= norn_is_dice (self->values, fields[i]);
      if (holds && norn_is_dice (self->values, fields[i]))
        norn_decoder_require (
            &self->in,
            norn_is_number (self->values, fields[count + i] = norn_save_get_value (self, 0)));
    }
  norn_decoder_require (&self->in, has_dice);
}

static void
get_fact (NornSaveReader *self, uint32_t flags)
{
  uint32_t name = norn_save_get_name (self), relation = place_relation (self, name, flags);
  NornValue fields[2 * NORN_MAX_FIELDS];
  uint32_t count = norn_save_get_values (self, 0, fields);
  bool is_roll = flags & NORN_ITEM_IS_ROLL, holds = flags & NORN_ITEM_HOLDS;
  NornRelation *shape;
  const NornTie *tie;

  if (is_roll)
    get_results (self, fields, count, holds);
  if (relation == NORN_NONE || self->in.failed)
    return;
  shape = &self->world->rules.relations.all.at[relation];
  tie = norn_ties_of (&self->program->ties, shape);
  if (shape->is_hidden || (tie != NULL && tie->kind != NORN_TIE_STATED)
      || !make_room (self, relation, count))
    {
      norn_save_drop (self, NORN_DROP_MISFIT, name);
      return;
    }
  shape->is_rolled |= is_roll;
  keep_entry (self, NORN_SAVED_FACTS, (is_roll ? NORN_FLAG_ROLL : 0) | (holds ? 0 : NORN_FLAG_WENT),
              relation, fields, count);
}

void
norn_save_get_rules (NornSaveReader *self)
{
  for (uint32_t flags; (flags = norn_save_get_item (self)) != 0;)
    get_fact (self, flags);
}

/* ---- The past. That of a relation which `Was` no longer reads is of no use. ---- */

static void
get_spans (NornSaveReader *self, uint32_t epochs)
{
  uint32_t relation = norn_save_find_relation (self, norn_save_get_name (self));
  bool is_read = relation != NORN_NONE && self->world->rules.relations.all.at[relation].spans != 0;

  for (uint32_t block; (block = norn_save_get (self, NORN_ENDLESS_BLOCK_SIZE)) != 0;)
    {
      NornRange span = norn_block_epochs (block);
      NornValue fields[NORN_MAX_FIELDS];
      uint32_t count = norn_save_get_values (self, 0, fields);

      if (norn_decoder_require (&self->in, span.start < epochs) && is_read
          && make_room (self, relation, count))
        keep_entry (self, NORN_SAVED_SPANS, block, relation, fields, count);
    }
}

void
norn_save_get_past (NornSaveReader *self)
{
  uint32_t epochs = norn_decode_count (&self->in);

  norn_decoder_require (&self->in, epochs < NORN_ENDLESS_BLOCK_SIZE / 2);
  for (uint32_t i = 0; i < epochs && !self->in.failed; i++)
    norn_save_keep (self, NORN_SAVED_TIMES,
                    (NornValue[]){ norn_save_get_value (self, NORN_ABSENT) }, 1);
  while (norn_save_get_item (self) != 0)
    get_spans (self, epochs);
}
