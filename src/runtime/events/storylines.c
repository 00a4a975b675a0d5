/* Adding and finding storylines, and keeping their odds up to date. */
#include <string.h>

#include "runtime/rules/print.h"
#include "runtime/world.h"

/* A copy of a relation is known by its name, its owner's and its mould's. */
#define RELATION_FIELDS 3
/* No other term of a mould has more. */
#define MAX_TERM_FIELDS RELATION_FIELDS

/* Makes room for `extra` in all that is kept by storyline. */
static bool
reserve (const NornAllocator *allocator, NornStorylines *self, uint32_t extra)
{
  return norn_array_reserve (allocator, &self->all, extra)
         && norn_array_reserve (allocator, &self->order, extra)
         && norn_array_reserve (allocator, &self->can_draw, extra)
         && norn_array_reserve (allocator, &self->unsettled,
                                self->all.count + extra - self->unsettled.count);
}

static void
enrol (NornStorylines *self)
{
  self->all.at[self->all.count].rank = self->order.count;
  self->order.at[self->order.count++] = self->all.count++;
  self->can_draw.at[self->can_draw.count++] = false;
}

bool
norn_storylines_init (NornWorld *world)
{
  NornStorylines *self = &world->storylines;

  if (!reserve (&world->config.allocator, self, 1))
    return false;
  self->all.at[NORN_MAIN] = (NornStoryline){ .owner = NORN_NONE };
  enrol (self);
  self->ordered = 1;
  return norn_storyline_init (&world->config.allocator, self->all.at, world->program);
}

bool
norn_storylines_copy (NornWorld *copy, const NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornStorylines *from = &world->storylines;
  NornStorylines *self = &copy->storylines;

  if (!reserve (allocator, self, from->all.count - 1))
    return false;
  for (uint32_t i = 1; i < from->all.count; i++)
    {
      const NornStoryline *other = &from->all.at[i];

      self->all.at[i] = (NornStoryline){
        .ruleset = other->ruleset, .owner = other->owner, .lens = other->lens, .salt = other->salt
      };
      enrol (self);
      if (!norn_storyline_init (allocator, &self->all.at[i], world->program))
        return false;
    }
  for (uint32_t i = 0; i < from->all.count; i++)
    {
      norn_storyline_assign (&self->all.at[i], &from->all.at[i]);
      self->all.at[i].rank = from->all.at[i].rank;
      self->order.at[i] = from->order.at[i];
      self->can_draw.at[i] = from->can_draw.at[i];
    }
  self->ordered = from->ordered;
  return norn_array_copy (allocator, &self->owners, &from->owners)
         && norn_array_copy (allocator, &self->by_term, &from->by_term)
         && norn_pool_copy (allocator, &self->by_binding, &from->by_binding);
}

void
norn_storylines_free (const NornAllocator *allocator, NornStorylines *self)
{
  for (uint32_t i = 0; i < self->all.count; i++)
    norn_storyline_free (allocator, &self->all.at[i]);
  norn_arrays_free (allocator, NornStorylines, self, all, owners, by_term, order, can_draw,
                    unsettled);
  norn_pool_free (allocator, &self->by_binding);
}

/* ---- Finding ---- */

static inline const NornOwner *
owner_of_relation (const NornWorld *world, NornTerm relation)
{
  const NornStorylines *self = &world->storylines;
  uint32_t index = relation - world->program->catalog.terms.count;

  return index < self->by_term.count && self->by_term.at[index] > 0
             ? &self->owners.at[self->by_term.at[index] - 1]
             : NULL;
}

/* Returns its length. */
static uint32_t
make_key (const NornProgram *program, uint32_t mould, const NornValue *binding,
          uint32_t key[1 + NORN_MAX_BINDING])
{
  uint32_t width = program->moulds.at[mould].width;

  key[0] = mould;
  for (uint32_t i = 0; i < width; i++)
    key[1 + i] = binding[i];
  return 1 + width;
}

static const NornOwner *
find_owner (const NornWorld *world, uint32_t mould, const NornValue *binding)
{
  const NornStorylines *self = &world->storylines;
  uint32_t key[1 + NORN_MAX_BINDING];
  uint32_t entry =
      norn_pool_find (&self->by_binding, key, make_key (world->program, mould, binding, key));
  uint32_t owner = entry != NORN_NONE ? *norn_pool_note (&self->by_binding, entry) : 0;

  return owner > 0 ? &self->owners.at[owner - 1] : NULL;
}

/* `owner` may be NULL. */
static uint32_t
find_storyline_of (const NornWorld *world, const NornOwner *owner, uint32_t ruleset)
{
  uint32_t storyline = owner != NULL ? owner->first : NORN_NONE;

  while (owner != NULL && world->storylines.all.at[storyline].ruleset != ruleset)
    storyline++;
  return storyline;
}

uint32_t
norn_storyline_find (const NornWorld *world, uint32_t ruleset, const NornValue *binding)
{
  if (ruleset == NORN_MAIN)
    return NORN_MAIN;
  return find_storyline_of (
      world, find_owner (world, world->program->rulesets.at[ruleset].mould, binding), ruleset);
}

uint32_t
norn_storyline_find_by_tag (const NornWorld *world, NornTerm tag, const NornValue *binding,
                            uint32_t count)
{
  for (uint32_t i = 0; count > 0 && i < world->program->moulds.count; i++)
    {
      const NornMould *mould = &world->program->moulds.at[i];

      if (mould->width == count && tag < mould->slots.count && mould->slots.at[tag] != NORN_NONE)
        {
          const NornOwner *owner = find_owner (world, i, binding);

          return owner != NULL ? owner->first : NORN_NONE;
        }
    }
  return count == 0 ? NORN_MAIN : NORN_NONE;
}

static void
name_copy (const NornProgram *program, const NornMould *mould, NornSymbol owner, NornTerm relation,
           NornSymbol out_fields[RELATION_FIELDS])
{
  out_fields[0] = norn_catalog_symbol (&program->catalog, relation);
  out_fields[1] = owner;
  out_fields[2] = program->rulesets.at[mould->rulesets.at[0]].name;
}

uint32_t
norn_storyline_find_by_name (const NornWorld *world, uint32_t ruleset, NornSymbol name)
{
  const NornProgram *program = world->program;
  const NornRuleset *own = &program->rulesets.at[ruleset];
  NornSymbol fields[RELATION_FIELDS];

  if (ruleset == NORN_MAIN)
    return NORN_MAIN;
  name_copy (program, &program->moulds.at[own->mould], name,
             norn_catalog_relation (&program->catalog, own->draws), fields);
  return find_storyline_of (
      world,
      owner_of_relation (world, norn_catalog_find_copy (world->catalog, NORN_TERM_BOOKKEEPING,
                                                        fields, RELATION_FIELDS)),
      ruleset);
}

NornLens
norn_storyline_lens (const NornWorld *world, uint32_t storyline)
{
  return world->storylines.all.at[storyline].lens;
}

NornBound
norn_storyline_binding (const NornWorld *world, uint32_t storyline)
{
  const NornOwner *owner = norn_storyline_owner (&world->storylines, storyline);

  return owner != NULL
             ? (NornBound){ owner->binding, world->program->moulds.at[owner->mould].width }
             : (NornBound){ 0 };
}

NornTerm
norn_storyline_term (const NornWorld *world, uint32_t storyline, NornTerm term)
{
  NornLens lens = norn_storyline_lens (world, storyline);

  if (lens.slots != NULL
      && (term >= world->program->catalog.terms.count || lens.slots[term] == NORN_NONE))
    return NORN_NONE;
  return norn_lens_term (lens, term);
}

NornOriginal
norn_term_find_original (const NornWorld *world, NornTerm term)
{
  NornTerm relation = norn_catalog_relation (world->catalog, term);
  const NornOwner *owner = owner_of_relation (world, relation);
  const NornIndices *terms;

  if (owner == NULL)
    return (NornOriginal){ term, relation, NORN_MAIN };
  terms = &world->program->moulds.at[owner->mould].terms;
  return (NornOriginal){ term - owner->lens.base < terms->count ? terms->at[term - owner->lens.base]
                                                                : NORN_NONE,
                         terms->at[relation - owner->lens.base], owner->first };
}

/* ---- Adding ---- */

static NornSymbol
name_binding (NornWorld *world, const NornValue *binding, uint32_t width)
{
  NornPrinter printer = { &world->rules.values };
  const char *text;
  NornSymbol name;

  for (uint32_t i = 0; i < width; i++)
    {
      norn_print (&printer, i > 0 ? ", " : "");
      norn_print_value (&printer, binding[i]);
    }
  text = norn_printer_take (&printer);
  name = text != NULL ? norn_world_intern (world, text) : NORN_NONE;
  norn_printer_free (&printer);
  return name;
}

static bool
reserve_terms (NornWorld *world, uint32_t count)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornIndices *by_term = &world->storylines.by_term;
  uint32_t known = world->catalog->terms.count - world->program->catalog.terms.count;

  return norn_world_own_catalog (world) && norn_array_reserve (allocator, &world->store, count)
         && norn_catalog_reserve_terms (allocator, &world->own_catalog, count,
                                        count * MAX_TERM_FIELDS)
         && (by_term->count >= known + count
             || norn_array_append (allocator, by_term, NULL, known + count - by_term->count));
}

/* In room that has been reserved, so that they lie together. */
static void
copy_terms (NornWorld *world, const NornOwner *owner)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornCatalog *originals = &world->program->catalog;
  const NornMould *mould = &world->program->moulds.at[owner->mould];

  for (uint32_t slot = 0; slot < mould->terms.count; slot++)
    {
      const NornTermEntry *term = &originals->terms.at[mould->terms.at[slot]];
      NornSymbol fields[RELATION_FIELDS];

      world->storylines.by_term.at[owner->lens.base + slot - originals->terms.count] =
          world->storylines.owners.count;
      if (term->kind == NORN_TERM_FACT)
        {
          norn_catalog_add_fact (
              allocator, &world->own_catalog, norn_lens_term (owner->lens, term->relation),
              originals->fields.at + term->fields.start, norn_range_length (term->fields));
          continue;
        }
      name_copy (world->program, mould, owner->name, term->relation, fields);
      norn_catalog_add_copy (allocator, &world->own_catalog, term->kind, fields, RELATION_FIELDS);
    }
  norn_store_extend (&world->store, world->own_catalog.terms.count);
}

/* Makes an owner's storylines just past the others. After a failure there are none. */
static bool
make_storylines (NornWorld *world, const NornOwner *owner)
{
  const NornProgram *program = world->program;
  const NornIndices *rulesets = &program->moulds.at[owner->mould].rulesets;
  NornStoryline *made = world->storylines.all.at + owner->first;

  for (uint32_t i = 0; i < rulesets->count; i++)
    {
      NornSymbol ruleset = program->rulesets.at[rulesets->at[i]].name;

      made[i] = (NornStoryline){
        .ruleset = rulesets->at[i],
        .owner = world->storylines.owners.count,
        .lens = owner->lens,
        .salt = norn_stream_turn (world->catalog->symbols.at[owner->name].hash,
                                  world->catalog->symbols.at[ruleset].hash),
      };
      if (!norn_storyline_init (&world->config.allocator, &made[i], program))
        {
          for (uint32_t unmade = 0; unmade <= i; unmade++)
            norn_storyline_free (&world->config.allocator, &made[unmade]);
          return false;
        }
    }
  return true;
}

static const NornOwner *
add_owner (NornWorld *world, uint32_t index, const NornValue *binding)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornMould *mould = &world->program->moulds.at[index];
  NornStorylines *self = &world->storylines;
  NornOwner owner = { { mould->slots.at, world->catalog->terms.count },
                      index,
                      name_binding (world, binding, mould->width),
                      self->all.count };
  uint32_t key[1 + NORN_MAX_BINDING];
  uint32_t entry = norn_pool_add (allocator, &self->by_binding, key,
                                  make_key (world->program, index, binding, key));

  if (owner.name == NORN_NONE || entry == NORN_NONE || !reserve_terms (world, mould->terms.count)
      || !reserve (allocator, self, mould->rulesets.count)
      || !norn_array_reserve (allocator, &self->owners, 1) || !make_storylines (world, &owner))
    return NULL;
  memcpy (owner.binding, binding, mould->width * sizeof *binding);
  self->owners.at[self->owners.count++] = owner;
  *norn_pool_note (&self->by_binding, entry) = self->owners.count;
  copy_terms (world, &owner);
  for (uint32_t i = 0; i < mould->rulesets.count; i++)
    {
      norn_storyline_rebuild (&self->all.at[self->all.count], &world->store);
      enrol (self);
    }
  return &self->owners.at[self->owners.count - 1];
}

uint32_t
norn_storyline_add (NornWorld *world, uint32_t ruleset, const NornValue *binding)
{
  uint32_t mould = world->program->rulesets.at[ruleset].mould;
  const NornOwner *owner = find_owner (world, mould, binding);

  return find_storyline_of (world, owner != NULL ? owner : add_owner (world, mould, binding),
                            ruleset);
}

/* ---- Odds ---- */

void
norn_storylines_notice (NornWorld *world, NornTerm relation, NornTerm fact, int reach, bool holds)
{
  NornStorylines *self = &world->storylines;
  const NornOwner *owner = owner_of_relation (world, relation);
  uint32_t first = owner != NULL ? owner->first : NORN_MAIN;
  uint32_t count = owner != NULL ? world->program->moulds.at[owner->mould].rulesets.count : 1;

  for (uint32_t i = first; i < first + count; i++)
    {
      NornStoryline *storyline = &self->all.at[i];

      norn_storyline_notice (storyline, fact - storyline->lens.base, holds);
      if (reach > 1)
        norn_storyline_notice (storyline, relation - storyline->lens.base, holds);
      if (!storyline->is_unsettled)
        self->unsettled.at[self->unsettled.count++] = i;
      storyline->is_unsettled = true;
    }
}

static void
note_odds (NornStorylines *self, NornStoryline *storyline)
{
  storyline->is_unsettled = false;
  self->can_draw.at[storyline->rank] = norn_odds_total (&storyline->odds) > 0;
}

void
norn_storylines_settle (NornWorld *world)
{
  NornStorylines *self = &world->storylines;

  while (self->unsettled.count > 0)
    {
      NornStoryline *storyline = &self->all.at[self->unsettled.at[--self->unsettled.count]];

      norn_storyline_settle (storyline, &world->store);
      note_odds (self, storyline);
    }
}

void
norn_storylines_rebuild (NornWorld *world)
{
  NornStorylines *self = &world->storylines;

  self->unsettled.count = 0;
  for (uint32_t i = 0; i < self->all.count; i++)
    {
      norn_storyline_rebuild (&self->all.at[i], &world->store);
      note_odds (self, &self->all.at[i]);
    }
}
