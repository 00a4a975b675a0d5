#include "runtime/events/storyline.h"

#include <string.h>

static void
copy_gates (NornStoryline *storyline, const NornIndices *gates)
{
  if (gates->count > 0)
    memcpy (storyline->gates.at, gates->at, gates->count * sizeof *gates->at);
}

bool
norn_storyline_init (const NornAllocator *allocator, NornStoryline *storyline,
                     const NornProgram *program)
{
  const NornRuleset *ruleset = &program->rulesets.at[storyline->ruleset];
  uint32_t events = norn_range_length (ruleset->events);
  uint32_t unweighed = ruleset->wiring.lacks_tables ? events : 0;

  storyline->program = program;
  storyline->wiring = &ruleset->wiring;
  storyline->first_event = ruleset->events.start;
  return norn_array_append (allocator, &storyline->gates, NULL, events)
         && norn_array_reserve (allocator, &storyline->unweighed, unweighed)
         && norn_array_append (allocator, &storyline->is_unweighed, NULL, unweighed)
         && norn_odds_init (allocator, &storyline->odds, events, ruleset->wiring.wide);
}

void
norn_storyline_free (const NornAllocator *allocator, NornStoryline *storyline)
{
  norn_arrays_free (allocator, NornStoryline, storyline, gates, unweighed, is_unweighed);
  norn_odds_free (allocator, &storyline->odds);
}

void
norn_storyline_assign (NornStoryline *storyline, const NornStoryline *other)
{
  copy_gates (storyline, &other->gates);
  norn_odds_assign (&storyline->odds, &other->odds);
}

void
norn_storyline_rebuild (NornStoryline *storyline, const NornStore *store)
{
  const NornWiring *wiring = storyline->wiring;

  copy_gates (storyline, &wiring->empty_gates);
  for (uint32_t event = 0; event < storyline->gates.count; event++)
    {
      NornWatch watch = { event, 0, wiring->table_of.at[event] };

      norn_storyline_pass_on (storyline, &watch, &watch + 1, 0);
    }
  for (uint32_t slot = 0; slot + 1 < wiring->first_watch.count; slot++)
    if (norn_store_holds (store, storyline->lens.base + slot))
      norn_storyline_notice (storyline, slot, true);
  norn_storyline_settle (storyline, store);
}

void
norn_storyline_defer (NornStoryline *storyline, uint32_t event)
{
  if (!storyline->is_unweighed.at[event])
    storyline->unweighed.at[storyline->unweighed.count++] = event;
  storyline->is_unweighed.at[event] = true;
}

void
norn_storyline_weigh_deferred (NornStoryline *storyline, const NornStore *store)
{
  const NornProgram *program = storyline->program;

  while (storyline->unweighed.count > 0)
    {
      uint32_t index = storyline->unweighed.at[--storyline->unweighed.count];
      const NornEvent *event = &program->events.at[storyline->first_event + index];

      storyline->is_unweighed.at[index] = false;
      if (norn_storyline_allows (storyline, index))
        norn_odds_set_logarithm (&storyline->odds, index,
                                 event->stability
                                     * norn_event_weight (program, event, store, storyline->lens));
      else
        norn_odds_set (&storyline->odds, index, 0);
    }
}
