#include "runtime/world.h"

#include <string.h>

static bool
keep_save (NornWorld *world, const NornWorldConfig *config)
{
  void *copy;

  if (config->save == NULL || config->save_size == 0)
    return true;
  world->config.save = copy = norn_allocate (&config->allocator, config->save_size);
  if (copy != NULL)
    memcpy (copy, config->save, config->save_size);
  return copy != NULL;
}

static NornWorld *
allocate_world (const NornProgram *program, const NornWorldConfig *config)
{
  const NornAllocator *allocator = &config->allocator;
  NornWorld *world = norn_allocate (allocator, sizeof *world);

  if (world == NULL)
    return NULL;
  world->program = program;
  world->config = *config;
  world->config.save = NULL;
  world->catalog = &program->catalog;
  world->is_started = !program->is_joined;
  world->last_drawer = NORN_NONE;
  norn_rules_init (world);
  norn_sequel_clear (world);
  if (keep_save (world, config) && norn_storylines_init (world)
      && norn_storyline_init (allocator, &world->start_storyline, program))
    return world;
  norn_world_free (world);
  return NULL;
}

static bool
set_up_start (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornProgram *program = world->program;

  if (!norn_array_reserve (allocator, &world->store, program->catalog.terms.count))
    return false;
  norn_store_extend (&world->store, program->catalog.terms.count);
  for (uint32_t i = 0; i < program->rulesets.at[NORN_MAIN].starting_state.end; i++)
    norn_store_change (world->store.at, program->starting_state.at[i].tag,
                       program->starting_state.at[i].fact, 1);

  if (!norn_saga_begin (world))
    return false;

  norn_storylines_rebuild (world);
  norn_storyline_assign (&world->start_storyline, world->storylines.all.at);
  return norn_rules_begin (&world->rules, &program->rulebook)
         && norn_array_copy (allocator, &world->start_store, &world->store)
         && norn_history_add_branch (allocator, &world->history, (NornPlace){ NORN_NONE, 0 }, 0);
}

static NornStatus
begin (NornWorld *world)
{
  NornStatus status = world->config.save != NULL ? norn_origin_read (world, set_up_start)
                      : set_up_start (world)     ? NORN_OK
                                                 : NORN_NO_MEMORY;

  world->stream = norn_world_first_stream (world);
  world->history.start_round = (NornRound){ NORN_MAIN, world->last_drawer, world->fortune };
  return status == NORN_OK && world->is_started ? norn_origin_tell_store (world) : status;
}

/* Makes the catalog the world's own, as a copy of `catalog`, so that it can grow. */
static bool
own_catalog (NornWorld *world, const NornCatalog *catalog)
{
  if (catalog != &world->own_catalog
      && !norn_catalog_copy (&world->config.allocator, &world->own_catalog, catalog))
    return false;
  world->catalog = &world->own_catalog;
  return true;
}

bool
norn_world_own_catalog (NornWorld *world)
{
  return own_catalog (world, world->catalog);
}

static bool
copy_state (NornWorld *copy, const NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;

  norn_storyline_assign (&copy->start_storyline, &world->start_storyline);
  copy->stream = world->stream;
  copy->last_drawer = world->last_drawer;
  copy->fortune = world->fortune;
  copy->ended = world->ended;
  copy->is_mirrored = world->is_mirrored;
  copy->is_started = world->is_started;
  copy->place = world->place;
  return (world->catalog != &world->own_catalog || own_catalog (copy, world->catalog))
         && norn_storylines_copy (copy, world)
         && norn_origin_copy (allocator, &copy->origin, &world->origin)
         && norn_array_copy (allocator, &copy->autos, &world->autos)
         && norn_rules_copy (&copy->rules, &world->rules)
         && norn_saga_copy (allocator, &copy->saga, &world->saga)
         && norn_array_copy (allocator, &copy->casts, &world->casts)
         && norn_array_copy (allocator, &copy->store, &world->store)
         && norn_array_copy (allocator, &copy->start_store, &world->start_store)
         && norn_history_copy (allocator, &copy->history, &world->history);
}

static NornStatus
hand_over (NornWorld *world, NornStatus status, NornWorld **out_world)
{
  *out_world = status == NORN_OK ? world : NULL;
  if (status != NORN_OK)
    norn_world_free (world);
  return status;
}

NornStatus
norn_world_new (const NornProgram *program, const NornWorldConfig *config, NornWorld **out_world)
{
  NornWorld *world = allocate_world (program, config != NULL ? config : &(NornWorldConfig){ 0 });

  return hand_over (world, world != NULL ? begin (world) : NORN_NO_MEMORY, out_world);
}

NornStatus
norn_world_copy (const NornWorld *world, NornWorld **out_world)
{
  NornWorld *copy = allocate_world (world->program, &world->config);

  return hand_over (copy, copy != NULL && copy_state (copy, world) ? NORN_OK : NORN_NO_MEMORY,
                    out_world);
}

void
norn_world_free (NornWorld *world)
{
  NornAllocator allocator;

  if (world == NULL)
    return;
  allocator = world->config.allocator;
  norn_rules_free (world);
  norn_saga_free (&allocator, &world->saga);
  norn_catalog_free (&allocator, &world->own_catalog);
  norn_arrays_free (&allocator, NornWorld, world, casts, cast, changes, store, start_store, autos);
  norn_forks_free (&allocator, &world->forks);
  norn_sequel_free (&allocator, &world->sequel);
  norn_storylines_free (&allocator, &world->storylines);
  norn_storyline_free (&allocator, &world->start_storyline);
  norn_history_free (&allocator, &world->history);
  norn_origin_free (&allocator, &world->origin);
  norn_release (&allocator, (void *) world->config.save, world->config.save_size);
  norn_release (&allocator, world, sizeof *world);
}

/* Apart from its net, only these point into a world. */
static void
move_in (NornWorld *world, const NornWorld *contents)
{
  *world = *contents;
  world->rules.values.allocator = &world->config.allocator;
  if (world->catalog != &world->program->catalog)
    world->catalog = &world->own_catalog;
}

void
norn_world_swap (NornWorld *world, NornWorld *other)
{
  NornWorld old;

  norn_rules_drop_net (world);
  norn_rules_drop_net (other);
  old = *world;
  move_in (world, other);
  move_in (other, &old);
}

NornSymbol
norn_world_intern_text (NornWorld *world, const char *text, size_t length)
{
  NornSymbol symbol = norn_catalog_find_text (world->catalog, text, length);

  if (symbol != NORN_NONE || !norn_world_own_catalog (world))
    return symbol;
  return norn_catalog_add_text (&world->config.allocator, &world->own_catalog, text, length);
}

NornSymbol
norn_world_intern (NornWorld *world, const char *text)
{
  return norn_world_intern_text (world, text, strlen (text));
}

NornTerm
norn_world_intern_fact (NornWorld *world, NornTerm relation, const NornSymbol *fields,
                        uint32_t count)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornTerm fact;

  /* Room comes first: the store must never fall behind the catalog. */
  if (!norn_array_reserve (allocator, &world->store, 1) || !norn_world_own_catalog (world))
    return NORN_NONE;
  fact = norn_catalog_add_fact (allocator, &world->own_catalog, relation, fields, count);
  norn_store_extend (&world->store, world->own_catalog.terms.count);
  return fact;
}

bool
norn_world_intern_effect (NornWorld *world, uint32_t storyline, const NornChoice *edit,
                          NornEffect *out_effect)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornEffect effect = { .kind = edit->effect, .fact = NORN_NONE };

  if (!norn_array_reserve (allocator, &world->store, 1) || !norn_world_own_catalog (world))
    return false;
  effect.tag =
      norn_catalog_add_relation (allocator, &world->own_catalog, NORN_TERM_RELATION, edit->name);
  norn_store_extend (&world->store, world->own_catalog.terms.count);
  effect.tag = norn_storyline_term (world, storyline, effect.tag);
  if (effect.kind != NORN_EFFECT_CLEAR)
    effect.fact = norn_world_intern_fact (world, effect.tag, &edit->label, 1);

  *out_effect = effect;
  return (effect.kind == NORN_EFFECT_CLEAR ? effect.tag : effect.fact) != NORN_NONE;
}

const NornProgram *
norn_world_program (const NornWorld *world)
{
  return world->program;
}

NornWorldConfig
norn_world_config (const NornWorld *world)
{
  return world->config;
}

bool
norn_configs_agree (const NornWorldConfig *one, const NornWorldConfig *other)
{
  return one->seed == other->seed && one->no_repeat == other->no_repeat
         && one->save_checksum == other->save_checksum
         && (one->save != NULL
             || (one->has_init == other->has_init
                 && (!one->has_init || one->init.action == other->init.action)));
}

NornPlace
norn_world_place (const NornWorld *world)
{
  return world->place;
}

uint32_t
norn_world_count_branches (const NornWorld *world)
{
  return world->history.branches.count;
}

NornBranchInfo
norn_world_branch (const NornWorld *world, uint32_t branch)
{
  const NornBranch *found = &world->history.branches.at[branch];

  return (NornBranchInfo){ found->number, found->parent, found->fork, norn_branch_length (found),
                           found->first_difference };
}

uint32_t
norn_world_last_shared_step (const NornWorld *world, uint32_t branch, uint32_t other)
{
  return norn_history_last_shared_step (&world->history, branch, other);
}
