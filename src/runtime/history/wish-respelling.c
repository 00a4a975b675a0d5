#include "runtime/history/wish-respelling.h"

#include <string.h>

#include "runtime/events/occurrence.h"

static uint64_t
hash_constant (const NornRespelling *self, const char *old)
{
  const char *text = self->respell (self->data, NORN_KEPT_CONSTANT, old);

  return norn_hash_text (text, strlen (text));
}

/* An event's `when` and its outcome's each add a stretch to the cast. */
static bool
respell_cast (const NornRespelling *self, NornCast cast, uint64_t *key)
{
  const NornValues *values = &self->world->rules.values;

  for (uint32_t start = 0; start < cast.count; start++)
    {
      uint64_t old = 0, new = 0;
      uint32_t end = start;

      while (end < cast.count && old != *key)
        old = norn_key_extend (old, norn_value_hash (values, cast.values[end++]));
      if (old != *key)
        continue;
      for (const NornValue *value = cast.values + start; value < cast.values + end; value++)
        new = norn_key_extend (new, norn_is_name (*value)
                                        ? hash_constant (self, norn_name_text (values, *value))
                                        : norn_value_hash (values, *value));
      *key = new;
      return true;
    }
  return false;
}

/* One whose name its event no longer has goes by its place there. */
static bool
respell_outcome (const NornRespelling *self, NornBeat beat, uint64_t *key)
{
  const NornProgram *earlier = self->world->program, *program = self->program;
  NornRange old = earlier->events.at[beat.event].outcomes, new;
  uint32_t event;

  if (beat.outcome == NULL || norn_outcome_key (earlier, beat.outcome) != *key
      || (event = norn_program_follow_event (program, earlier, beat.event)) == NORN_NONE)
    return false;
  new = program->events.at[event].outcomes;
  for (uint32_t i = new.start; i < new.end; i++)
    if (norn_outcome_key (program, &program->outcomes.at[i]) == *key)
      return true;
  if (norn_range_length (new) == norn_range_length (old))
    *key = norn_outcome_key (program, program->outcomes.at + new.start
                                          + (beat.outcome - earlier->outcomes.at - old.start));
  return true;
}

static bool
respell_card (const NornRespelling *self, const NornCatalog *names, uint64_t *key)
{
  for (NornSymbol name = 0; name < names->symbols.count; name++)
    if (names->symbols.at[name].hash == *key)
      {
        *key = hash_constant (self, norn_catalog_text (names, name));
        return true;
      }
  return false;
}

uint64_t
norn_respell_wish (const NornRespelling *self, uint64_t key)
{
  const NornWorld *world = self->world;
  uint32_t count;

  if (self->place.step > norn_world_branch (world, self->place.branch).length)
    return key;
  count = norn_world_count_occurrences (world, self->place);
  for (uint32_t i = 0; world->program->is_joined && i < count; i++)
    {
      NornBeat beat = norn_step_beat (world, self->place, i);

      if (respell_outcome (self, beat, &key) || respell_cast (self, beat.cast, &key))
        return key;
    }
  if (norn_world_step_info (world, self->place).kind == NORN_STEP_PROPOSED
      && !respell_card (self, world->rules.values.names, &key))
    respell_card (self, &world->rules.values.new_names, &key);
  return key;
}
