/* Reads a save into a new world's origin: its head, its storylines, and what has happened. */
#include "runtime/events/rounds.h"
#include "runtime/saves/reader.h"

bool
norn_save_has_memory (NornSaveReader *self, bool has_memory)
{
  self->values->lacks_memory |= !has_memory;
  return norn_decoder_require (&self->in, has_memory);
}

void
norn_save_keep (NornSaveReader *self, NornSavedList list, const uint32_t *words, uint32_t count)
{
  norn_save_has_memory (
      self, norn_array_append (self->allocator, &self->origin->lists[list], words, count));
}

uint32_t
norn_save_get (NornSaveReader *self, uint32_t most)
{
  return norn_decode_at_most (&self->in, most);
}

uint32_t
norn_save_get_item (NornSaveReader *self)
{
  return norn_decoder_require (&self->in, !self->values->lacks_memory)
             ? norn_save_get (self, NORN_ITEM_FLAGS)
             : 0;
}

/* ---- Storylines ---- */

static uint32_t
find_ruleset (const NornProgram *program, NornSymbol name, uint32_t width)
{
  for (uint32_t i = 1; i < program->rulesets.count; i++)
    if (program->rulesets.at[i].name == name
        && norn_range_length (program->rulesets.at[i].variables) == width)
      return i;
  return NORN_NONE;
}

static uint32_t
add_storyline (NornSaveReader *self, uint32_t ruleset, const NornValue *binding)
{
  NornWorld *world = self->world;
  uint32_t storyline;

  if (!norn_decoder_require (&self->in, !self->in.failed && !self->values->lacks_memory
                                            && self->storylines.count <= NORN_MAX_STORYLINES
                                            && world->store.count <= NORN_MAX_FACTS))
    return NORN_NONE;
  storyline = norn_storyline_add (world, ruleset, binding);
  norn_save_has_memory (self, storyline != NORN_NONE);
  return storyline;
}

static uint32_t
get_binding (NornSaveReader *self)
{
  NornValue binding[NORN_MAX_FIELDS];
  uint32_t name = norn_save_get_name (self), width = norn_save_get_values (self, 0, binding);
  uint32_t ruleset = norn_save_find_bearer (self, name, find_ruleset, width);

  return ruleset != NORN_NONE ? add_storyline (self, ruleset, binding)
                              : norn_save_drop (self, NORN_DROP_RULESET, name);
}

/* `words` are as in NORN_SAVED_STORYLINES. */
static void
keep_storyline (NornSaveReader *self, const uint32_t words[4])
{
  uint32_t unmet = self->world->storylines.all.count - self->is_kept.count;

  if (!norn_save_has_memory (self, norn_array_append (self->allocator, &self->is_kept, NULL, unmet))
      || self->is_kept.at[words[0]])
    return;
  self->is_kept.at[words[0]] = true;
  norn_save_keep (self, NORN_SAVED_STORYLINES, words, 4);
}

static void
get_storyline (NornSaveReader *self, uint32_t storyline)
{
  uint32_t words[4] = { storyline, norn_save_get (self, UINT32_MAX) };

  words[2] = norn_save_get (self, UINT32_MAX);
  words[3] = norn_save_get (self, 1);
  self->origin->has_ended |= storyline == NORN_MAIN && words[3];
  norn_save_has_memory (self, norn_array_push (self->allocator, &self->storylines, storyline));
  if (storyline != NORN_NONE)
    keep_storyline (self, words);
}

/* If the last to draw has gone, the round is over. */
static void
get_storylines (NornSaveReader *self)
{
  NornWorld *world = self->world;
  uint32_t last;

  get_storyline (self, NORN_MAIN);
  while (norn_save_get_item (self) != 0)
    get_storyline (self, get_binding (self));
  self->origin->plays = norn_save_get (self, UINT32_MAX);
  last = norn_decode_index (&self->in, self->storylines.count);
  if (last != NORN_NONE && self->program->has_rounds)
    world->last_drawer = self->storylines.at[last];
}

/* ---- Events ---- */

static uint32_t
find_event (const NornProgram *program, NornSymbol name, uint32_t context)
{
  return name < program->event_by_name.count ? program->event_by_name.at[name] : NORN_NONE;
}

uint32_t
norn_save_find_event (NornSaveReader *self, uint32_t name)
{
  return norn_save_find_bearer (self, name, find_event, 0);
}

static bool
have_same_variables (const NornProgram *program, uint32_t ruleset, uint32_t other)
{
  NornRange a = program->rulesets.at[ruleset].variables, b = program->rulesets.at[other].variables;

  return norn_range_length (a) == norn_range_length (b)
         && norn_words_equal (program->variables.at + a.start, program->variables.at + b.start,
                              norn_range_length (a));
}

/* The storyline that an event is of now, which may be in another file; or NORN_NONE. */
static uint32_t
follow_event (NornSaveReader *self, uint32_t event, uint32_t storyline)
{
  uint32_t ruleset = self->program->events.at[event].ruleset;
  uint32_t old_ruleset = self->world->storylines.all.at[storyline].ruleset;
  NornValue binding[NORN_MAX_BINDING];
  NornBound bound;

  if (ruleset == old_ruleset)
    return storyline;
  if (ruleset == NORN_MAIN || !have_same_variables (self->program, ruleset, old_ruleset))
    return NORN_NONE;
  bound = norn_storyline_binding (self->world, storyline);
  norn_pad_fields (binding, bound.count, bound.values, bound.count);
  if ((storyline = add_storyline (self, ruleset, binding)) != NORN_NONE)
    keep_storyline (self, (uint32_t[4]){ storyline });
  return storyline;
}

static void
get_happenings (NornSaveReader *self)
{
  for (uint32_t owner;
       (owner = norn_decode_index (&self->in, self->storylines.count)) != NORN_NONE;)
    {
      uint32_t name = norn_save_get_name (self), storyline = self->storylines.at[owner];
      uint32_t event = norn_save_find_event (self, name);
      NornValue time = norn_save_get_value (self, 0);

      if (storyline == NORN_NONE)
        continue;
      if (event == NORN_NONE || (storyline = follow_event (self, event, storyline)) == NORN_NONE)
        norn_save_drop (self, NORN_DROP_EVENT, name);
      else
        norn_save_keep (self, NORN_SAVED_HAPPENINGS, (uint32_t[]){ event, storyline, time }, 3);
    }
}

/* ---- The whole ---- */

static void
get_head (NornSaveReader *self)
{
  NornWorld *world = self->world;
  NornOrigin *origin = self->origin;
  uint32_t flags, fortune;

  origin->seed = norn_decode_word (&self->in);
  flags = norn_save_get (self, NORN_SAVE_FLAGS);
  origin->first_seed = norn_decode_word (&self->in);
  origin->stream = norn_decode_word (&self->in);
  fortune = norn_save_get (self, UINT32_MAX);
  world->fortune = self->program->has_rounds ? fortune : 0;
  origin->steps = norn_save_get (self, NORN_MAX_SAVED_STEPS);
  origin->turns = norn_save_get (self, NORN_MAX_SAVED_STEPS);
  norn_decoder_require (&self->in, origin->steps <= origin->turns);
  origin->is_stale = norn_decode_word (&self->in) != norn_program_fingerprint (self->program);
  world->config.init = (NornMove){ 0 };
  world->config.has_init =
      (flags & NORN_SAVE_HAS_INIT) && norn_save_get_move (self, &world->config.init);
}

static void
get_body (NornSaveReader *self)
{
  self->origin->is_save = true;
  get_storylines (self);
  norn_save_get_cues (self);
  get_happenings (self);
  norn_save_has_memory (self, norn_rounds_order (self->world));
  norn_save_get_store (self);
  norn_save_get_rules (self);
  norn_save_get_past (self);
  norn_save_get_quests (self);
  norn_decoder_require (&self->in, self->in.at == self->in.end);
}

NornStatus
norn_origin_read (NornWorld *world, bool (*begin) (NornWorld *world))
{
  NornSaveReader self = {
    { 0 }, world, world->program, &world->config.allocator, &world->rules.values, &world->origin
  };
  NornSavedName malformed = { "", NORN_NONE, norn_small (0) };

  if (norn_decoder_begin (&self.in, NORN_SAVE_FORMAT, world->config.save, world->config.save_size,
                          NULL)
      != NORN_OK)
    return NORN_UNREADABLE;
  if (!norn_array_push (self.allocator, &self.names, malformed))
    return NORN_NO_MEMORY;
  get_head (&self);
  if (!self.in.failed && norn_save_has_memory (&self, begin (world))
      && world->config.stops_at_verdict == 0)
    get_body (&self);
  norn_arrays_free (self.allocator, NornSaveReader, &self, names, storylines, is_kept, is_replaced);
  return self.values->lacks_memory ? NORN_NO_MEMORY : self.in.failed ? NORN_UNREADABLE : NORN_OK;
}

NornStatus
norn_save_configure (const void *bytes, size_t size, NornWorldConfig *config, NornFlaw *out_flaw)
{
  NornDecoder in;
  NornStatus status = norn_decoder_begin (&in, NORN_SAVE_FORMAT, bytes, size, out_flaw);

  if (status != NORN_OK)
    return status;
  config->seed = norn_decode_word (&in);
  config->no_repeat = norn_decode_number (&in) & NORN_SAVE_NO_REPEAT;
  config->save = bytes;
  config->save_size = size;
  config->save_checksum =
      norn_decode_word (&(NornDecoder){ (const uint8_t *) bytes + NORN_HEADER_SIZE - 8, in.end });
  return NORN_OK;
}

NornStatus
norn_world_restore (const NornProgram *program, const NornWorldConfig *config, const void *bytes,
                    size_t size, NornWorld **out_world, NornFlaw *out_flaw)
{
  NornWorldConfig saved = config != NULL ? *config : (NornWorldConfig){ 0 };
  NornStatus status = norn_save_configure (bytes, size, &saved, out_flaw);

  *out_world = NULL;
  if (status != NORN_OK)
    return status;
  status = norn_world_new (program, &saved, out_world);
  if (status == NORN_UNREADABLE && out_flaw != NULL)
    out_flaw->kind = NORN_FLAW_DAMAGED;
  return status;
}
