/* A name that waits has a *ticket*: its place in `texts`, as a small number. */
#include "compiler/rules/name-cache.h"

#define ENTRIES (1 << NORN_SHORT_HASH_BITS)
#define MAX_WAITING 256

struct NornNameCache
{
  NornProgram *program;
  guint tickets, waiting;
  NornText texts[MAX_WAITING];
  guint16 entries[MAX_WAITING]; /* by ticket */
  uint32_t places[MAX_WAITING]; /* in the rulebook's facts, of the fields that have tickets */
  NornValue values[ENTRIES];    /* a name or a ticket */
  NornShortName names[ENTRIES];
};

NornNameCache *
norn_name_cache_new (NornProgram *program)
{
  NornNameCache *self = g_new0 (NornNameCache, 1);

  self->program = program;
  return self;
}

static inline void
redeem (const NornNameCache *self, NornValue *value)
{
  if (norn_is_small (*value))
    *value = norn_name (self->texts[norn_small_number (*value)].symbol);
}

static void
look_up (NornNameCache *self)
{
  NornProgram *program = self->program;

  norn_need_memory (
      norn_catalog_add_texts (&program->allocator, &program->catalog, self->texts, self->tickets));
  for (guint i = 0; i < self->waiting; i++)
    redeem (self, &program->rulebook.facts.at[self->places[i]]);
  for (guint i = 0; i < self->tickets; i++)
    redeem (self, &self->values[self->entries[i]]);
  self->tickets = self->waiting = 0;
}

static inline NornValue
find (NornNameCache *self, const NornLexer *lexer, const NornText *text)
{
  NornShortName name = norn_short_name (lexer, text->start, text->length);
  guint entry = norn_short_name_hash (name);

  if (norn_short_name_is (name, self->names[entry]))
    return self->values[entry];
  self->names[entry] = name;
  self->texts[self->tickets].start = text->start;
  self->texts[self->tickets].length = text->length;
  self->entries[self->tickets] = (guint16) entry;
  return self->values[entry] = norn_small ((int32_t) self->tickets++);
}

void
norn_name_cache_fill (NornNameCache *cache, const NornLexer *lexer, const NornPlainFact *fact)
{
  NornIndices *facts = &cache->program->rulebook.facts;

  for (uint32_t i = 0, place = facts->count - fact->count; i < fact->count; i++, place++)
    if (fact->fields[i] == NORN_UNBOUND)
      {
        NornValue value = find (cache, lexer, &fact->texts[i]);

        facts->at[place] = value;
        cache->places[cache->waiting] = place;
        cache->waiting += norn_is_small (value);
      }
  if (cache->waiting > MAX_WAITING - NORN_MAX_FIELDS - 1)
    look_up (cache);
}

void
norn_name_cache_finish (NornNameCache *cache)
{
  look_up (cache);
  g_free (cache);
}
