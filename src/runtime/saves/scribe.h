/* The writing of one save, as its files share it. */
#pragma once

#include "runtime/saves/format.h"
#include "runtime/world.h"

typedef struct
{
  NornEncoder out;
  NornWorld *world;
  const NornProgram *program;
  const NornAllocator *allocator;
  NornIndices names; /* by twice a name of the rules, or that plus one for a label of the world's
                        own: its number in the save, from 1, or 0 */
  uint32_t name_count;
  NornIndices storylines; /* each one's number in the save, or NORN_NONE */
  bool has_bad_text;
} NornSaveScribe;

/* ---- write.c ---- */

void norn_save_put_name (NornSaveScribe *self, NornSymbol name);
void norn_save_put_value (NornSaveScribe *self, NornValue value);
/* Their count, and then each. */
void norn_save_put_values (NornSaveScribe *self, const NornValue *values, uint32_t count);
void norn_save_put_quest_fact (NornSaveScribe *self, const NornQuestFact *fact);

/* ---- cues.c ---- */

void norn_save_put_cues (NornSaveScribe *self);

/* ---- write-facts.c ---- */

void norn_save_put_store (NornSaveScribe *self);
void norn_save_put_rules (NornSaveScribe *self);
void norn_save_put_past (NornSaveScribe *self);

static inline void
norn_save_put (NornSaveScribe *self, uint64_t number)
{
  norn_encode_number (&self->out, number);
}

static inline bool
norn_save_need (NornSaveScribe *self, bool has_memory)
{
  self->out.failed |= !has_memory;
  return has_memory;
}
