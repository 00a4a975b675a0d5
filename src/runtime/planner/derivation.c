#include "runtime/planner/derivation.h"

#define MAX_REMEMBERED_WORDS 4000000

void
norn_derivation_free (NornDerivation *derivation)
{
  const NornAllocator *allocator = &derivation->effort->allocator;

  norn_array_free (allocator, &derivation->inputs);
  norn_array_free (allocator, &derivation->outputs);
  norn_rows_free (allocator, &derivation->answers);
  norn_arena_free (&derivation->arena, derivation->effort);
}

/* The two literals of an input follow each other, and the first will do. */
static bool
link_facts (NornDerivation *self, const NornAxioms *axioms, const NornStrips *task)
{
  for (uint32_t fact = 0; fact < task->n_facts; fact++)
    {
      uint32_t literal = task->literals[fact];
      const NornAxiomFact *about = &axioms->facts.at[literal / 2];
      bool is_input = about->role == NORN_ROLE_STATED;

      if (about->subject != NORN_NONE
          && !(is_input && fact > 0 && task->literals[fact - 1] == (literal ^ 1))
          && !norn_array_push (
              &self->effort->allocator, is_input ? &self->inputs : &self->outputs,
              ((NornDerivedLink){ fact, about->subject, about->is_reversed != (literal & 1) })))
        return false;
    }
  return true;
}

bool
norn_derivation_init (NornDerivation *derivation, NornOracle *oracle, const NornAxioms *axioms,
                      NornStrips *task)
{
  NornEffort *effort = oracle->survey->effort;
  bool *stirs;

  *derivation = (NornDerivation){ oracle, effort };
  if (task->n_derived == 0 && !axioms->can_fail)
    return true;
  if (!link_facts (derivation, axioms, task))
    return false;
  derivation->answers =
      norn_rows_new (derivation->inputs.count / 32 + 1, 2 + derivation->outputs.count / 32);
  norn_arena_take (&derivation->arena, effort, derivation->key, derivation->answers.width);
  norn_arena_take (&derivation->arena, effort, stirs, task->n_operators);
  if (norn_arena_check (&derivation->arena) == NORN_NO_MEMORY)
    return false;
  for (uint32_t op = 0; op < task->n_operators; op++)
    for (uint32_t i = task->operators[op].add; i < task->operators[op].end; i++)
      stirs[op] |= axioms->facts.at[task->literals[task->words.at[i]] / 2].subject != NORN_NONE;
  effort->spent += task->n_facts + task->words.count / 2;
  task->derivation = derivation;
  task->stirs = stirs;
  return true;
}

static bool
has_bit (const uint32_t *bits, uint32_t index)
{
  return bits[index / 32] >> index % 32 & 1;
}

static void
ask_oracle (NornDerivation *self, uint32_t *answer)
{
  for (uint32_t i = 0; i < self->inputs.count; i++)
    norn_oracle_set (self->oracle, self->inputs.at[i].subject,
                     has_bit (self->key, i) != self->inputs.at[i].is_reversed);
  *answer = norn_oracle_settle (self->oracle);
  for (uint32_t i = 0; i < self->outputs.count; i++)
    answer[1 + i / 32] |= (uint32_t) (norn_oracle_holds (self->oracle, self->outputs.at[i].subject)
                                      != self->outputs.at[i].is_reversed)
                          << i % 32;
  self->effort->spent += (self->inputs.count + self->outputs.count) / 4;
}

/* The outputs for the inputs in `key`, or NULL if they make a fault. */
static const uint32_t *
look_up (NornDerivation *self)
{
  NornRows *answers = &self->answers;
  uint32_t known, row, *answer;

  if ((uint64_t) answers->count * answers->stride > MAX_REMEMBERED_WORDS)
    {
      NornRows empty = { answers->width, answers->stride };

      norn_rows_free (&self->effort->allocator, answers);
      *answers = empty;
    }
  known = answers->count;
  row = norn_rows_add (&self->effort->allocator, answers, self->key);
  self->effort->spent += 4 + (self->inputs.count + self->outputs.count) / 4;
  if (row == NORN_NONE)
    {
      self->oracle->trouble = NORN_NO_MEMORY;
      return NULL;
    }
  answer = norn_rows_extra (answers, row);
  if (answers->count > known)
    ask_oracle (self, answer);
  return *answer ? answer + 1 : NULL;
}

bool
norn_derive_packed (const NornPacking *packing, uint32_t *state)
{
  NornDerivation *self = packing->task->derivation;
  const uint32_t *outputs;

  memset (self->key, 0, self->answers.width * sizeof *self->key);
  for (uint32_t i = 0; i < self->inputs.count; i++)
    self->key[i / 32] |= (uint32_t) norn_packed_holds (packing, state, self->inputs.at[i].fact)
                         << i % 32;
  outputs = look_up (self);
  for (uint32_t i = 0; outputs != NULL && i < self->outputs.count; i++)
    {
      const NornFactPlace *place = &packing->places[self->outputs.at[i].fact];

      state[place->word] =
          (state[place->word] & ~place->mask) | (has_bit (outputs, i) ? place->value : 0);
    }
  return outputs != NULL;
}

bool
norn_derive_flags (const NornStrips *task, bool *state)
{
  NornDerivation *self = task->derivation;
  const uint32_t *outputs;

  memset (self->key, 0, self->answers.width * sizeof *self->key);
  for (uint32_t i = 0; i < self->inputs.count; i++)
    self->key[i / 32] |= (uint32_t) state[self->inputs.at[i].fact] << i % 32;
  outputs = look_up (self);
  for (uint32_t i = 0; outputs != NULL && i < self->outputs.count; i++)
    state[self->outputs.at[i].fact] = has_bit (outputs, i);
  return outputs != NULL;
}
