#include "runtime/events/rounds.h"

#include <string.h>

/* A reroll skips ahead by up to 2^30 draws. */
#define LUCK_SHIFT 34

/* Fewer storylines than this stay in the cache from round to round. */
#define MIN_PREFETCHED 512
#define MAX_PREFETCHED_BYTES 2048
#define CACHE_LINE 64
#define TURNS_AHEAD 2

static int
compare_storylines (void *data, const void *a, const void *b)
{
  const NornWorld *world = data;
  uint32_t one = *(const uint32_t *) a, other = *(const uint32_t *) b;
  NornBound first = norn_storyline_binding (world, one),
            second = norn_storyline_binding (world, other);
  int order = norn_fields_compare (&world->rules.values, first.values, second.values,
                                   norn_min (first.count, second.count));

  if (order == 0)
    order = norn_compare_indices (NULL, &first.count, &second.count);
  return order != 0 ? order
                    : norn_compare_indices (NULL, &world->storylines.all.at[one].ruleset,
                                            &world->storylines.all.at[other].ruleset);
}

/* Its rank among the first `end`. */
static uint32_t
find_rank (NornWorld *world, uint32_t storyline, uint32_t end)
{
  uint32_t low = 1;

  while (low < end)
    {
      uint32_t middle = low + (end - low) / 2;

      if (compare_storylines (world, &world->storylines.order.at[middle], &storyline) < 0)
        low = middle + 1;
      else
        end = middle;
    }
  return low;
}

/* The new ones are sorted, and merged in from the back. */
bool
norn_rounds_order (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornStorylines *self = &world->storylines;
  uint32_t *order = self->order.at, end = self->ordered;
  NornIndices added = { 0 };
  bool ok;

  if (end == self->order.count)
    return true;
  ok = norn_array_append (allocator, &added, order + end, self->order.count - end)
       && norn_array_sort (allocator, &added, compare_storylines, world);
  for (uint32_t left = added.count; ok && left > 0; left--)
    {
      uint32_t rank = find_rank (world, added.at[left - 1], end);

      memmove (order + rank + left, order + rank, (end - rank) * sizeof *order);
      order[rank + left - 1] = added.at[left - 1];
      end = rank;
    }
  for (uint32_t rank = end; ok && rank < self->order.count; rank++)
    {
      self->all.at[order[rank]].rank = rank;
      self->can_draw.at[rank] = norn_odds_total (&self->all.at[order[rank]].odds) > 0;
    }
  self->ordered = ok ? self->order.count : self->ordered;
  norn_array_free (allocator, &added);
  return ok;
}

static uint32_t
find_drawer (const NornStorylines *self, uint32_t rank)
{
  const bool *can_draw = self->can_draw.at, *found = can_draw + rank;

  if (rank == self->can_draw.count)
    return NORN_NONE;
  if (!*found)
    found = memchr (found, true, self->can_draw.count - rank);
  return found != NULL ? self->order.at[found - can_draw] : NORN_NONE;
}

static uint32_t
find_drawer_in_round (const NornWorld *world)
{
  const NornStorylines *self = &world->storylines;

  return find_drawer (
      self, world->last_drawer != NORN_NONE ? self->all.at[world->last_drawer].rank + 1 : 0);
}

uint32_t
norn_world_next_storyline (const NornWorld *world)
{
  uint32_t next;

  if (world->ended)
    return NORN_NONE;
  if (!world->program->has_rounds)
    return norn_odds_total (&world->storylines.all.at->odds) > 0 ? NORN_MAIN : NORN_NONE;
  next = find_drawer_in_round (world);
  return next != NORN_NONE || world->program->clock != NORN_NONE
             ? next
             : find_drawer (&world->storylines, 0);
}

bool
norn_world_is_between_rounds (const NornWorld *world)
{
  return world->last_drawer == NORN_NONE
         || (world->program->clock == NORN_NONE && find_drawer_in_round (world) == NORN_NONE);
}

NornStatus
norn_world_status (const NornWorld *world)
{
  if (!world->is_started)
    return NORN_UNSETTLED;
  if (world->ended)
    return NORN_ENDED;
  return world->program->clock != NORN_NONE || norn_world_next_storyline (world) != NORN_NONE
             ? NORN_OK
             : NORN_STALLED;
}

NornStream
norn_rounds_stream (const NornWorld *world, uint32_t storyline, NornStreamPurpose purpose,
                    uint32_t given)
{
  return norn_stream_skip (
      norn_stream_turn (norn_stream_new (world->config.seed, purpose), world->fortune)
          + world->storylines.all.at[storyline].salt,
      (uint64_t) given + 1);
}

static NORN_INLINE void
prefetch (const void *start, size_t size)
{
  for (size_t offset = 0; offset < size && offset < MAX_PREFETCHED_BYTES; offset += CACHE_LINE)
    NORN_PREFETCH ((const char *) start + offset);
}

/* Turns go in name order and memory in order of birth, so the processor cannot guess what is next.
 * A storyline is fetched first, and what it points to some turns later. */
static NORN_INLINE void
prefetch_turns (const NornWorld *world, uint32_t rank)
{
  const NornStorylines *self = &world->storylines;
  const NornStoryline *next;
  size_t slots;

  if (NORN_SIZE_FIRST || self->order.count < MIN_PREFETCHED
      || rank + 2 * TURNS_AHEAD >= self->order.count)
    return;
  prefetch (&self->all.at[self->order.at[rank + 2 * TURNS_AHEAD]], sizeof *next);
  next = &self->all.at[self->order.at[rank + TURNS_AHEAD]];
  prefetch (next->odds.numbers.at, next->odds.numbers.count * sizeof (double));
  prefetch (next->odds.marks.at, next->odds.marks.count * sizeof (uint32_t));
  prefetch (next->gates.at, next->gates.count * sizeof (uint32_t));
  slots = next->wiring->first_watch.count - 1;
  prefetch (world->store.at + next->lens.base, slots * sizeof (NornCell));
  prefetch (self->by_term.at + (next->lens.base - world->program->catalog.terms.count),
            slots * sizeof (uint32_t));
  prefetch (&self->owners.at[next->owner], sizeof (NornOwner));
}

void
norn_rounds_aim_draw (const NornWorld *world, uint32_t storyline, uint32_t luck, NornDraft *draft)
{
  const NornStoryline *own = &world->storylines.all.at[storyline];
  uint32_t given, skipped = (uint32_t) (norn_mix (luck) >> LUCK_SHIFT);

  draft->storyline = storyline;
  if (!world->program->has_rounds)
    {
      draft->stream = norn_world_next_stream (world, luck);
      return;
    }
  prefetch_turns (world, own->rank);
  given =
      world->store.at[norn_lens_term (own->lens, world->program->rulesets.at[own->ruleset].draws)]
          .count;
  /* The count may wrap around, but must not come to 0. */
  skipped += given + skipped == UINT32_MAX;
  draft->strides = skipped + 1;
  draft->stream = norn_rounds_stream (world, storyline, NORN_STREAM_EVENTS, given + skipped);
}

uint32_t
norn_world_peek (const NornWorld *world, uint32_t luck)
{
  uint32_t storyline = world->is_started ? norn_world_next_storyline (world) : NORN_NONE;
  NornDraft draft;

  if (storyline == NORN_NONE)
    return NORN_NONE;
  norn_rounds_aim_draw (world, storyline, luck, &draft);
  return norn_rounds_draw (world, &draft);
}

double
norn_world_time (const NornWorld *world, NornPlace place)
{
  NornValue time = norn_step_time (world, place);

  return norn_is_number (&world->rules.values, time)
             ? norn_number_approximate (norn_value_number (&world->rules.values, time))
             : 0;
}

uint32_t
norn_world_count_storylines (const NornWorld *world)
{
  return world->storylines.all.count;
}

uint32_t
norn_world_storyline_at (const NornWorld *world, uint32_t rank)
{
  return world->storylines.order.at[rank];
}

NornStorylineInfo
norn_world_storyline (const NornWorld *world, uint32_t storyline)
{
  const NornStoryline *own;
  const NornRuleset *ruleset;

  if (storyline == NORN_MAIN)
    return (NornStorylineInfo){ "", NORN_MAIN, true, true, world->ended };
  if (storyline >= world->storylines.all.count)
    return (NornStorylineInfo){ "", NORN_NONE };
  own = &world->storylines.all.at[storyline];
  ruleset = &world->program->rulesets.at[own->ruleset];
  return (NornStorylineInfo){
    norn_catalog_text (world->catalog, world->storylines.owners.at[own->owner].name),
    own->ruleset,
    norn_store_holds (&world->store, norn_lens_term (own->lens, ruleset->begun)),
    norn_store_holds (
        &world->store,
        norn_lens_term (own->lens, world->program->ties.clauses.at[ruleset->clause].term)),
    norn_store_holds (&world->store, norn_lens_term (own->lens, ruleset->ended)),
  };
}

uint32_t
norn_world_find_storyline (const NornWorld *world, uint32_t ruleset, const char *name)
{
  if (ruleset >= world->program->rulesets.count || (ruleset == NORN_MAIN && *name != '\0'))
    return NORN_NONE;
  return norn_storyline_find_by_name (world, ruleset,
                                      norn_catalog_find_symbol (world->catalog, name));
}

bool
norn_world_is_eligible (const NornWorld *world, uint32_t storyline, uint32_t event)
{
  const NornStoryline *own;

  if (world->ended || storyline >= world->storylines.all.count
      || event >= world->program->events.count)
    return false;
  own = &world->storylines.all.at[storyline];
  return world->program->events.at[event].ruleset == own->ruleset
         && norn_storyline_allows (own, event - own->first_event);
}

double
norn_world_probability (const NornWorld *world, uint32_t storyline, uint32_t event)
{
  const NornStoryline *own;

  if (!norn_world_is_eligible (world, storyline, event))
    return 0;
  own = &world->storylines.all.at[storyline];
  return norn_odds_share (&own->odds, event - own->first_event);
}
