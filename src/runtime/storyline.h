/* Which events are eligible, and with what odds. All of it follows from the store, which it is
 * told about term by term (wiring.h). */
#pragma once

#include "runtime/odds.h"
#include "runtime/program.h"

typedef struct
{
  const NornProgram *program;
  NornIndices gates; /* by event */
  NornOdds odds;
  NornIndices unweighed; /* events without a table whose odds are out of date */
  NORN_ARRAY (bool) is_unweighed;
} NornStoryline;

/* After a failure, `storyline` must still be freed. It is of no use until rebuilt or assigned. */
bool norn_storyline_init (const NornAllocator *allocator, NornStoryline *storyline,
                          const NornProgram *program);
void norn_storyline_free (const NornAllocator *allocator, NornStoryline *storyline);
void norn_storyline_assign (NornStoryline *storyline, const NornStoryline *other);
void norn_storyline_rebuild (NornStoryline *storyline, const NornStore *store);

void norn_storyline_defer (NornStoryline *storyline, uint32_t event);
void norn_storyline_weigh_deferred (NornStoryline *storyline, const NornStore *store);

static inline void
norn_storyline_weigh (NornStoryline *storyline, uint32_t event, uint32_t gate, uint32_t table)
{
  uint32_t open_mask = 0U - (gate < NORN_GATE_BLOCKED);

  if (table == NORN_NONE)
    norn_storyline_defer (storyline, event);
  else
    norn_odds_set (&storyline->odds, event,
                   storyline->program->wiring.tables.at[(table + gate) & open_mask]);
}

/* Notes that a term came to hold, or ceased to. Settle before the next draw. */
static inline void
norn_storyline_notice (NornStoryline *storyline, NornTerm term, bool holds)
{
  const NornWiring *wiring = &storyline->program->wiring;

  /* A term that was added by hand has no watches. */
  if (term + 1 >= wiring->first_watch.count)
    return;
  for (uint32_t i = wiring->first_watch.at[term], end = wiring->first_watch.at[term + 1]; i < end;
       i++)
    {
      NornWatch watch = wiring->watches.at[i];
      uint32_t gate = storyline->gates.at[watch.event] + (holds ? watch.delta : 0 - watch.delta);

      storyline->gates.at[watch.event] = gate;
      norn_storyline_weigh (storyline, watch.event, gate, watch.table);
    }
}

static inline void
norn_storyline_settle (NornStoryline *storyline, const NornStore *store)
{
  if (storyline->unweighed.count > 0)
    norn_storyline_weigh_deferred (storyline, store);
  norn_odds_settle (&storyline->odds);
}

static inline bool
norn_storyline_allows (const NornStoryline *storyline, uint32_t event)
{
  return storyline->gates.at[event] < NORN_GATE_BLOCKED;
}
