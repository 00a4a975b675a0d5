#include "runtime/planner/grounder.h"

#include <string.h>

#define MAX_MOVES 1000000
#define MAX_NEW_FACTS 2000000
#define MAX_WORK 400000000

NORN_APART void
norn_grounder_init (NornGrounder *grounder, NornEffort *effort, const NornQuestbook *book,
                    uint32_t quest, NornRange goal, NornIndices *facts, NornIndices *moves)
{
  *grounder = (NornGrounder){ effort, book,          &book->quests.at[quest], goal,
                              *facts, moves != NULL, .index.book = book,      .width = 1 };
  grounder->matcher.index = &grounder->index;
  grounder->matcher.quest = grounder->quest;
  *facts = (NornIndices){ 0 };
  if (moves != NULL)
    {
      grounder->move_words = *moves;
      *moves = (NornIndices){ 0 };
    }
}

void
norn_grounder_free (NornGrounder *grounder)
{
  const NornAllocator *allocator = &grounder->effort->allocator;

  norn_arrays_free (allocator, NornGrounder, grounder, given_facts, move_words, moves, fact_starts,
                    triggers, pending);
  norn_row_set_free (&grounder->index.facts, grounder->effort);
  norn_row_set_free (&grounder->index.chains, grounder->effort);
  norn_sorter_free (&grounder->sorter, grounder->effort);
  norn_matcher_free (&grounder->matcher, grounder->effort);
}

/* ---- Reading what is given ---- */

static void
widen_for_atoms (NornGrounder *self, NornRange atoms)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    self->width = norn_max (self->width,
                            1 + norn_relation_arity (self->book, self->book->atoms.at[i].relation));
}

static void
widen_for_action (NornGrounder *self, uint32_t action)
{
  widen_for_atoms (self, self->book->actions.at[action].pre);
  widen_for_atoms (self, self->book->actions.at[action].rem);
  widen_for_atoms (self, self->book->actions.at[action].add);
}

static NornStatus
read_given_move (void *data, uint32_t item)
{
  NornGrounder *self = data;

  if (self->read == self->move_words.count)
    {
      self->read = 0;
      return NORN_ENDED;
    }
  if (!norn_array_push (&self->effort->allocator, &self->moves, self->read))
    return NORN_NO_MEMORY;
  widen_for_action (self, self->move_words.at[self->read]);
  self->read += 1 + norn_action_arity (self->book, self->move_words.at[self->read]);
  return NORN_OK;
}

static NornStatus
read_action (void *data, uint32_t item)
{
  NornGrounder *self = data;
  uint32_t listed = norn_range_length (self->quest->actions), action;

  if (item == listed + norn_range_length (self->quest->waits))
    return NORN_ENDED;
  action = item < listed ? self->book->indices.at[self->quest->actions.start + item]
                         : self->quest->waits.start + item - listed;
  if (!norn_matcher_add_schema (&self->matcher, action, self->effort))
    return NORN_NO_MEMORY;
  widen_for_action (self, action);
  return NORN_OK;
}

static NornStatus
read_fact (void *data, uint32_t item)
{
  NornGrounder *self = data;
  uint32_t width;

  if (self->read == self->given_facts.count)
    {
      widen_for_atoms (self, self->goal);
      norn_row_set_init (&self->index.facts, self->width, self->width);
      norn_row_set_init (&self->index.chains, 3, sizeof (NornChain) / sizeof (uint32_t));
      return NORN_ENDED;
    }
  if (!norn_array_push (&self->effort->allocator, &self->fact_starts, self->read))
    return NORN_NO_MEMORY;
  width = 1 + norn_relation_arity (self->book, self->given_facts.at[self->read]);
  self->width = norn_max (self->width, width);
  self->read += width;
  return NORN_OK;
}

static int
compare_words (const uint32_t *a, const uint32_t *b, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    if (a[i] != b[i])
      return a[i] < b[i] ? -1 : 1;
  return 0;
}

static int
compare_facts (void *data, const void *a, const void *b)
{
  const NornGrounder *self = data;
  const uint32_t *fact = self->given_facts.at + *(const uint32_t *) a;

  return compare_words (fact, self->given_facts.at + *(const uint32_t *) b,
                        1 + norn_relation_arity (self->book, *fact));
}

static NornStatus
sort_facts (void *data, uint32_t item)
{
  NornGrounder *self = data;

  return norn_pass_ends_with (
      norn_sorter_run (&self->sorter, &self->fact_starts, compare_facts, self, self->effort));
}

static NornStatus
add_given_fact (void *data, uint32_t item)
{
  NornGrounder *self = data;
  uint32_t row[NORN_MAX_FACT_WIDTH] = { 0 };
  const uint32_t *fact;
  NornStatus status;

  self->index.n_initial = self->index.facts.count;
  if (item == self->fact_starts.count)
    return NORN_ENDED;
  status = norn_row_set_reserve (&self->index.facts, 1, self->effort);
  if (status != NORN_OK)
    return status;
  fact = self->given_facts.at + self->fact_starts.at[item];
  memcpy (row, fact, (1 + norn_relation_arity (self->book, *fact)) * sizeof *row);
  norn_row_set_add (&self->index.facts, row);
  self->effort->spent += 3;
  return NORN_OK;
}

/* ---- Reaching ---- */

/* A trigger hangs on the chain of the first object that its atom names, or else of its relation. */
static void
add_trigger (NornGrounder *self, uint32_t schema, uint32_t number)
{
  const NornAtom *atom = &self->book->atoms.at[number];
  uint32_t arity, named = 0;
  const uint32_t *arguments = norn_atom_arguments (self->book, atom, &arity);
  NornChain *chain;

  while (named < arity && arguments[named] & NORN_PARAMETER)
    named++;
  chain =
      named < arity
          ? norn_fact_index_add_chain (&self->index, atom->relation, named + 1, arguments[named])
          : norn_fact_index_add_chain (&self->index, atom->relation, 0, atom->relation);
  self->triggers.at[self->triggers.count++] =
      (NornSchemaTrigger){ schema, number, chain->first_trigger };
  chain->first_trigger = self->triggers.count;
}

static NornStatus
add_triggers (void *data, uint32_t schema)
{
  NornGrounder *self = data;
  const NornAtom *atoms = self->book->atoms.at;
  const NornAction *action;
  uint32_t count;
  NornStatus status;

  if (schema == self->matcher.schemas.count)
    return NORN_ENDED;
  action = &self->book->actions.at[self->matcher.schemas.at[schema].action];
  count = norn_range_length (action->pre) + norn_range_length (action->rem);
  if (!norn_array_reserve (&self->effort->allocator, &self->triggers, count)
      || !norn_array_reserve (&self->effort->allocator, &self->pending,
                              self->triggers.count + count))
    return NORN_NO_MEMORY;
  status = norn_row_set_reserve (&self->index.chains, count, self->effort);
  if (status != NORN_OK)
    return status;

  for (uint32_t i = action->pre.start; i < action->pre.end; i++)
    if (!atoms[i].is_negated)
      add_trigger (self, schema, i);
  for (uint32_t i = action->rem.start; i < action->rem.end; i++)
    norn_fact_index_add_chain (&self->index, atoms[i].relation, 0, atoms[i].relation)->is_removed =
        true;
  self->effort->spent += 3 * (int64_t) count;
  return NORN_OK;
}

/* Puts a fact in its chains, and makes the triggers of a new one pending. */
static NornStatus
chain_fact (NornGrounder *self, uint32_t fact)
{
  NornStatus status = norn_row_set_reserve (&self->index.chains, self->width, self->effort);
  uint32_t *row = norn_row_set_at (&self->index.facts, fact);

  for (uint32_t i = 0; status == NORN_OK && i <= norn_relation_arity (self->book, row[0]); i++)
    {
      NornChain *chain = norn_fact_index_add_chain (&self->index, row[0], i, row[i]);

      row[self->width + i] = chain->newest;
      chain->newest = fact;
      chain->length++;
      for (uint32_t next = chain->first_trigger; next > 0 && fact >= self->index.n_initial;
           next = self->triggers.at[next - 1].next)
        self->pending.at[self->pending.count++] = next - 1;
      self->effort->spent += 3;
    }
  return status;
}

static NornStatus
chain_given_fact (void *data, uint32_t fact)
{
  NornGrounder *self = data;

  return fact < self->index.n_initial ? chain_fact (self, fact) : NORN_ENDED;
}

static void
add_effects (NornGrounder *self, NornRange atoms, const uint32_t *objects)
{
  uint32_t row[NORN_MAX_FACT_WIDTH];

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    if (norn_quest_sees_atom (self->book, self->quest, &self->book->atoms.at[i]))
      {
        norn_fact_index_spell (&self->index, &self->book->atoms.at[i], objects, row);
        norn_row_set_add (&self->index.facts, row);
      }
  self->effort->spent += 3 * (int64_t) norn_range_length (atoms);
}

static NornStatus
add_given_move (void *data, uint32_t item)
{
  NornGrounder *self = data;
  const uint32_t *move;
  NornRange atoms;
  NornStatus status;

  if (item == self->moves.count)
    return NORN_ENDED;
  move = self->move_words.at + self->moves.at[item];
  atoms = self->book->actions.at[*move].add;
  status = norn_row_set_reserve (&self->index.facts, norn_range_length (atoms), self->effort);
  if (status == NORN_OK)
    add_effects (self, atoms, move + 1);
  return status;
}

/* Records all of a schema's matches. Until the moves are sorted, each is led by its schema. */
static NornStatus
match (NornGrounder *self, uint32_t schema, uint32_t trigger, uint32_t known)
{
  uint32_t action = self->matcher.schemas.at[schema].action;
  uint32_t arity = norn_action_arity (self->book, action);
  NornRange add = self->book->actions.at[action].add;
  NornIndices *words = &self->move_words;
  NornStatus status;

  if (!self->is_matching)
    norn_matcher_begin (&self->matcher, schema, trigger, known);
  self->is_matching = true;
  for (;;)
    {
      if (self->moves.count > MAX_MOVES
          || self->index.facts.count - self->index.n_initial > MAX_NEW_FACTS)
        return NORN_PAST_LIMIT;
      if (!norn_array_reserve (&self->effort->allocator, words, 1 + arity)
          || !norn_array_reserve (&self->effort->allocator, &self->moves, 1))
        return NORN_NO_MEMORY;
      status = norn_row_set_reserve (&self->index.facts, norn_range_length (add), self->effort);
      if (status == NORN_OK)
        status = norn_matcher_next (&self->matcher, self->effort);
      if (status != NORN_OK)
        break;
      self->moves.at[self->moves.count++] = words->count;
      words->at[words->count++] = schema;
      for (uint32_t i = 0; i < arity; i++)
        words->at[words->count++] = self->matcher.objects[i];
      add_effects (self, add, self->matcher.objects);
    }
  self->is_matching = status != NORN_ENDED;
  self->effort->spent += self->is_matching ? 0 : 3;
  return self->is_matching ? status : NORN_OK;
}

static NornStatus
match_given_facts (void *data, uint32_t schema)
{
  NornGrounder *self = data;

  if (schema == self->matcher.schemas.count)
    return NORN_ENDED;
  return match (self, schema, NORN_NONE, self->index.n_initial);
}

NornStatus
norn_grounder_add_fact (NornGrounder *grounder, const NornQuestFact *fact)
{
  NornStatus status = norn_row_set_reserve (&grounder->index.facts, 1, grounder->effort);
  uint32_t row[NORN_MAX_FACT_WIDTH];

  if (status != NORN_OK || !norn_fact_index_spell_fact (&grounder->index, fact, row))
    return status;
  norn_row_set_add (&grounder->index.facts, row);
  grounder->effort->spent += 3;
  return NORN_OK;
}

static NornStatus
consult (void *data, uint32_t item)
{
  NornGrounder *self = data;
  NornStatus status = self->consult != NULL ? self->consult (self->consultant) : NORN_OK;

  self->is_consulting = status != NORN_OK;
  return norn_pass_ends_with (status);
}

static NornStatus
match_new_fact (void *data, uint32_t item)
{
  NornGrounder *self = data;
  uint32_t fact = self->index.n_initial + item;
  NornStatus status =
      fact == self->index.facts.count || self->is_consulting ? consult (self, 0) : NORN_ENDED;

  if (status != NORN_ENDED || fact == self->index.facts.count)
    return status;
  status = self->pending.count == 0 ? chain_fact (self, fact) : NORN_OK;
  while (status == NORN_OK && self->pending.count > 0)
    {
      const NornSchemaTrigger *trigger =
          &self->triggers.at[self->pending.at[self->pending.count - 1]];

      status = match (self, trigger->schema, trigger->atom, fact + 1);
      self->pending.count -= status == NORN_OK;
    }
  return status;
}

/* ---- Putting the moves in order ---- */

static int
compare_moves (void *data, const void *a, const void *b)
{
  const NornGrounder *self = data;
  const uint32_t *move = self->move_words.at + *(const uint32_t *) a;
  const uint32_t *other = self->move_words.at + *(const uint32_t *) b;

  if (*move != *other)
    return *move < *other ? -1 : 1;
  return compare_words (move + 1, other + 1,
                        norn_action_arity (self->book, self->matcher.schemas.at[*move].action));
}

static NornStatus
sort_moves (void *data, uint32_t item)
{
  NornGrounder *self = data;

  return norn_pass_ends_with (
      norn_sorter_run (&self->sorter, &self->moves, compare_moves, self, self->effort));
}

static NornStatus
name_action (void *data, uint32_t item)
{
  NornGrounder *self = data;
  uint32_t *move;

  if (item == self->moves.count)
    return NORN_ENDED;
  move = self->move_words.at + self->moves.at[item];
  *move = self->matcher.schemas.at[*move].action;
  return NORN_OK;
}

static NornStatus
reach (void *data, uint32_t item)
{
  static const NornPass passes[] = { read_action,       read_fact,      sort_facts,
                                     add_given_fact,    add_triggers,   chain_given_fact,
                                     match_given_facts, match_new_fact, NULL };
  NornGrounder *self = data;
  NornEffort *effort = self->effort;
  int64_t allowed = effort->allowed;
  NornStatus status;

  effort->allowed = allowed < MAX_WORK ? allowed : MAX_WORK;
  status = norn_passes_run (&self->reaching, passes, self, effort);
  effort->allowed = allowed;
  if (status == NORN_BUDGET_SPENT && effort->spent >= MAX_WORK)
    return NORN_PAST_LIMIT;
  return norn_pass_ends_with (status);
}

NornStatus
norn_grounder_run (NornGrounder *grounder)
{
  static const NornPass finding[] = { reach, sort_moves, name_action, NULL };
  static const NornPass taking[] = { read_given_move, read_fact, add_given_fact,
                                     add_given_move,  consult,   NULL };

  return norn_passes_run (&grounder->progress, grounder->has_given_moves ? taking : finding,
                          grounder, grounder->effort);
}

NornStatus
norn_grounder_reach (NornGrounder *grounder)
{
  static const NornPass passes[] = { reach, NULL };

  grounder->matcher.ignores_negation = true;
  return norn_passes_run (&grounder->progress, passes, grounder, grounder->effort);
}
