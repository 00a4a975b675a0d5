/* Everything is an entry of one pool. A changed fact is looked up once for each *shape* that the
 * patterns of its relation have, and each pattern lists the quests that have ever watched it. */
#include "runtime/quests/watches.h"

#include "runtime/world.h"

/* An entry's first word. A subject is twice a relation, plus one for its rolls. */
enum
{
  SUBJECT, /* and that; its note is its first shape */
  SHAPE,   /* a subject, and then 1 for each field that is known, else 0; its note is the next */
  PATTERN, /* a subject and fields; its note is its first watcher */
  WATCHER, /* a pattern and a quest; its note is the next */
  WATCH,   /* a quest, and patterns in ascending order; its note is whether they all list it */
};

#define HEAD 2
/* Ends a list, since no entry has this number. A note of 0 is in no list. */
#define END 1

bool
norn_watch_write (const NornAllocator *allocator, NornIndices *patterns, uint32_t relation,
                  bool is_roll, const NornValue *fields, uint32_t count)
{
  uint32_t head[] = { HEAD + count, PATTERN, 2 * relation + is_roll };

  return norn_array_reserve (allocator, patterns, 1 + HEAD + count)
         && norn_array_append (allocator, patterns, head, 1 + HEAD)
         && norn_array_append (allocator, patterns, fields, count);
}

/* Adds an entry to the list of another, unless it is there. */
static bool
enlist (NornWorld *world, uint32_t owner, const uint32_t *words, uint32_t length)
{
  NornPool *pool = &world->saga.watches;
  uint32_t entry = owner != NORN_NONE
                       ? norn_pool_add (&world->config.allocator, pool, words, length)
                       : NORN_NONE;

  if (entry != NORN_NONE && *norn_pool_note (pool, entry) == 0)
    {
      *norn_pool_note (pool, entry) = norn_max (*norn_pool_note (pool, owner), END);
      *norn_pool_note (pool, owner) = entry;
    }
  return entry != NORN_NONE;
}

/* NORN_NONE means no memory. */
static uint32_t
add_pattern (NornWorld *world, const uint32_t *words, uint32_t length)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornPool *pool = &world->saga.watches;
  uint32_t shape[HEAD + NORN_MAX_FIELDS], entry = norn_pool_find (pool, words, length);

  if (entry != NORN_NONE)
    return entry;
  shape[0] = SHAPE;
  shape[1] = words[1];
  for (uint32_t i = HEAD; i < length; i++)
    shape[i] = words[i] != NORN_UNBOUND;
  return enlist (world, norn_pool_add (allocator, pool, (uint32_t[]){ SUBJECT, words[1] }, HEAD),
                 shape, length)
             ? norn_pool_add (allocator, pool, words, length)
             : NORN_NONE;
}

static NornRange
patterns_of (const NornPool *pool, uint32_t watch)
{
  return watch > 0 ? (NornRange){ watch + HEAD, watch + norn_pool_length (pool, watch) }
                   : (NornRange){ 0 };
}

void
norn_watch_visit_patterns (const NornWorld *world, uint32_t watch, NornPatternVisitor visit,
                           void *data)
{
  const NornPool *pool = &world->saga.watches;

  for (NornRange patterns = patterns_of (pool, watch); patterns.start < patterns.end;
       patterns.start++)
    {
      uint32_t pattern = pool->words.at[patterns.start];
      const uint32_t *words = pool->words.at + pattern;

      visit (data, words[1] / 2, words[1] % 2, words + HEAD,
             norn_pool_length (pool, pattern) - HEAD);
    }
}

static bool
append_watch (NornWorld *world, NornIndices *words, uint32_t watch)
{
  const NornPool *pool = &world->saga.watches;
  NornRange patterns = patterns_of (pool, watch);

  return watch == 0
         || norn_array_append (&world->config.allocator, words, pool->words.at + patterns.start,
                               norn_range_length (patterns));
}

static uint32_t
add_watch (NornWorld *world, NornIndices *words)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornPool *pool = &world->saga.watches;
  uint32_t kept = HEAD, watch;

  if (!norn_sort (allocator, words->at + HEAD, words->count - HEAD, sizeof *words->at,
                  norn_compare_indices, NULL))
    return NORN_NONE;
  for (uint32_t i = HEAD; i < words->count; i++)
    if (kept == HEAD || words->at[i] != words->at[kept - 1])
      words->at[kept++] = words->at[i];
  watch = norn_pool_add (allocator, pool, words->at, kept);
  if (watch == NORN_NONE || *norn_pool_note (pool, watch) > 0)
    return watch;
  for (uint32_t i = HEAD; i < kept; i++)
    if (!enlist (world, words->at[i], (uint32_t[]){ WATCHER, words->at[i], words->at[1] }, 3))
      return NORN_NONE;
  *norn_pool_note (pool, watch) = true;
  return watch;
}

uint32_t
norn_watch_join (NornWorld *world, uint32_t quest, const NornIndices *patterns, uint32_t one,
                 uint32_t other)
{
  const NornAllocator *allocator = &world->config.allocator;
  uint32_t count = patterns != NULL ? patterns->count : 0, watch;
  NornIndices words = { 0 };
  bool ok;

  if (count == 0 && (one == 0 || other == 0 || one == other))
    return norn_max (one, other);
  ok = norn_array_append (allocator, &words, ((uint32_t[]){ WATCH, quest }), HEAD)
       && append_watch (world, &words, one) && append_watch (world, &words, other);
  for (uint32_t at = 0; ok && at < count; at += 1 + patterns->at[at])
    {
      uint32_t pattern = add_pattern (world, patterns->at + at + 1, patterns->at[at]);

      ok = pattern != NORN_NONE && norn_array_push (allocator, &words, pattern);
    }
  watch = ok ? add_watch (world, &words) : NORN_NONE;
  norn_array_free (allocator, &words);
  return watch;
}

/* ---- Changes ---- */

typedef struct
{
  const NornWorld *world;
  uint32_t quest; /* the only one to look for, if there is no `visit` */
  bool only_rolls;
  NornWatcherVisitor visit;
  void *data;
} Lookout;

static bool
watches_now (const Lookout *self, uint32_t quest, uint32_t pattern)
{
  const NornSaga *saga = &self->world->saga;

  return norn_ascending_has (saga->watches.words.at,
                             patterns_of (&saga->watches, saga->standings.at[quest].watch),
                             pattern);
}

static bool
visit_watchers (const Lookout *self, uint32_t pattern)
{
  const NornPool *pool = &self->world->saga.watches;

  if (self->visit == NULL)
    return !watches_now (self, self->quest, pattern);
  for (uint32_t watcher = *norn_pool_note (pool, pattern); watcher > END;
       watcher = *norn_pool_note (pool, watcher))
    if (watches_now (self, pool->words.at[watcher + HEAD], pattern)
        && !self->visit (self->data, pool->words.at[watcher + HEAD]))
      return false;
  return true;
}

static bool
visit_entry (const Lookout *self, const uint32_t *entry, bool is_roll)
{
  const NornPool *pool = &self->world->saga.watches;
  uint32_t words[HEAD + NORN_MAX_FIELDS], subject;

  words[0] = SUBJECT;
  words[1] = 2 * entry[NORN_ENTRY_RELATION] + is_roll;
  subject = norn_pool_find (pool, words, HEAD);
  words[0] = PATTERN;
  for (uint32_t shape = subject != NORN_NONE ? *norn_pool_note (pool, subject) : 0; shape > END;
       shape = *norn_pool_note (pool, shape))
    {
      uint32_t length = norn_pool_length (pool, shape), pattern;

      if (length - HEAD > entry[NORN_ENTRY_COUNT])
        continue;
      for (uint32_t i = HEAD; i < length; i++)
        words[i] = pool->words.at[shape + i] ? entry[NORN_ENTRY_FIELDS + i - HEAD] : NORN_UNBOUND;
      pattern = norn_pool_find (pool, words, length);
      if (pattern != NORN_NONE && !visit_watchers (self, pattern))
        return false;
    }
  return true;
}

static bool
visit_log (const Lookout *self, NornRange entries, bool is_edit)
{
  const uint32_t *log = self->world->rules.log.at;

  for (uint32_t at = entries.start; at < entries.end; at += norn_entry_size (log + at, is_edit))
    {
      bool is_roll = is_edit && log[at + NORN_ENTRY_FLAGS] & NORN_FLAG_ROLL;

      if ((is_roll || !self->only_rolls) && !visit_entry (self, log + at, is_roll))
        return false;
    }
  return true;
}

static bool
visit_act (const Lookout *self, const NornAct *act)
{
  return self->world->saga.watches.count == 0
         || (visit_log (self, act->edits, true)
             && (self->only_rolls || visit_log (self, act->changes, false)));
}

bool
norn_watches_visit (const NornWorld *world, const NornAct *act, NornWatcherVisitor visit,
                    void *data)
{
  return visit_act (&(Lookout){ world, NORN_NONE, false, visit, data }, act);
}

bool
norn_watch_is_touched (const NornWorld *world, uint32_t quest, const NornAct *act, bool only_rolls)
{
  return world->saga.standings.at[quest].watch > 0
         && !visit_act (&(Lookout){ world, quest, only_rolls }, act);
}
