/* Which of a storyline's events are eligible, and with what odds. All of it follows from the store,
 * which it is told about term by term (wiring.h). */
#pragma once

#include "runtime/events/odds.h"
#include "runtime/program.h"
#include "runtime/random.h"

typedef struct
{
  uint32_t ruleset, owner; /* the main one has no owner */
  NornLens lens;
  NornStream salt; /* sets its streams apart */
  uint32_t rank;   /* in a round */
  bool is_unsettled;

  const NornProgram *program;
  const NornWiring *wiring;
  uint32_t first_event; /* from which the rest number them */
  NornIndices gates;
  NornOdds odds;
  NornIndices unweighed; /* events without a table whose odds are out of date */
  NORN_ARRAY (bool) is_unweighed;
} NornStoryline;

/* It comes with its `ruleset` and `lens`. After a failure, it must still be freed. It is of no use
 * until rebuilt or assigned. */
bool norn_storyline_init (const NornAllocator *allocator, NornStoryline *storyline,
                          const NornProgram *program);
void norn_storyline_free (const NornAllocator *allocator, NornStoryline *storyline);
void norn_storyline_assign (NornStoryline *storyline, const NornStoryline *other);
void norn_storyline_rebuild (NornStoryline *storyline, const NornStore *store);

void norn_storyline_defer (NornStoryline *storyline, uint32_t event);
void norn_storyline_weigh_deferred (NornStoryline *storyline, const NornStore *store);

/* Passes on a change to gates: `direction` is 1 if the watched term came to hold, -1 if it ceased
 * to, and 0 only to refresh the odds. */
static inline void
norn_storyline_pass_on (NornStoryline *storyline, const NornWatch *watch, const NornWatch *end,
                        int direction)
{
  /* Read once, since the compiler must assume that any store below changes them. */
  const double *tables = storyline->wiring->tables.at;
  double *odds = storyline->odds.values;
  uint32_t *gates = storyline->gates.at;
  bool has_levels = storyline->odds.levels > 1;

  for (; watch < end; watch++)
    {
      uint32_t event = watch->event, table = watch->table;
      uint32_t gate = gates[event] += watch->delta * (uint32_t) direction;

      if (table == NORN_NONE)
        {
          norn_storyline_defer (storyline, event);
          continue;
        }
      /* A blocked gate is masked to the 0 that starts the tables. */
      odds[event] = tables[(table + gate) & (0U - (gate < NORN_GATE_BLOCKED))];
      if (has_levels)
        norn_odds_mark (&storyline->odds, event);
    }
}

/* Notes that the term of a slot came to hold, or ceased to. Settle before the next draw. */
static inline void
norn_storyline_notice (NornStoryline *storyline, NornTerm term, bool holds)
{
  const NornWiring *wiring = storyline->wiring;
  const uint32_t *first = wiring->first_watch.at;

  /* A term that was added by hand has no watches. */
  if (term + 1 < wiring->first_watch.count)
    norn_storyline_pass_on (storyline, wiring->watches.at + first[term],
                            wiring->watches.at + first[term + 1], holds ? 1 : -1);
}

/* Changes a store, and tells the main storyline what came of that. */
static inline void
norn_storyline_apply (NornStoryline *storyline, NornStore *store, NornTerm relation, NornTerm fact,
                      int32_t copies)
{
  int reach = norn_store_change (store->at, relation, fact, copies);

  if (reach > 0)
    norn_storyline_notice (storyline, fact, copies > 0);
  if (reach > 1)
    norn_storyline_notice (storyline, relation, copies > 0);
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
