#include "runtime/planner/distiller.h"

#include <string.h>

enum
{
  ADDED = 1,
  DELETED = 2,
  NEEDED = 4,
  /* By the move in hand. */
  ASKED = 8,
  SET = 16,
};

void
norn_distiller_init (NornDistiller *distiller, const NornGrounder *grounder, NornStrips *task)
{
  *distiller = (NornDistiller){ grounder, task, grounder->effort };
  norn_row_set_init (&distiller->seen, 2, 1);
}

void
norn_distiller_free (NornDistiller *distiller)
{
  norn_strips_free (&distiller->draft, distiller->effort);
  norn_row_set_free (&distiller->seen, distiller->effort);
  norn_arena_free (&distiller->arena, distiller->effort);
}

static NornFactRole
role_of (const NornDistiller *self, uint32_t literal)
{
  return self->axioms != NULL ? self->axioms->facts.at[literal / 2].role : NORN_ROLE_STATED;
}

static bool
holds_at_start (const NornDistiller *self, uint32_t literal)
{
  if (self->axioms == NULL)
    return (literal / 2 < self->grounder->index.n_initial) != (literal & 1);
  return role_of (self, literal) != NORN_ROLE_IMAGINED
         && self->axioms->facts.at[literal / 2].starts != (literal & 1);
}

/* What a condition asks for, given the number of its fact. */
static uint32_t
literal_of (const NornDistiller *self, const NornAtom *atom, uint32_t fact)
{
  return (self->axioms != NULL ? self->axioms->facts.at[fact].shown : 2 * fact) ^ atom->is_negated;
}

static bool
can_hold (const NornDistiller *self, uint32_t literal)
{
  return holds_at_start (self, literal) || self->marks[literal] & ADDED;
}

/* For a condition on a fact that was not reached. */
static bool
is_always_met (const NornDistiller *self, const NornAtom *atom)
{
  return atom->is_negated
         && norn_quest_sees_atom (self->grounder->book, self->grounder->quest, atom);
}

static NornStatus
begin_draft (void *data, uint32_t item)
{
  NornDistiller *self = data;
  NornStrips *draft = &self->draft;

  draft->n_facts =
      2 * (self->axioms != NULL ? self->axioms->facts.count : self->grounder->index.facts.count);
  draft->n_operators =
      self->grounder->moves.count + (self->axioms != NULL ? self->axioms->all.count : 0);
  norn_arena_take (&self->arena, self->effort, draft->operators, draft->n_operators);
  norn_arena_take (&self->arena, self->effort, self->is_kept, draft->n_operators);
  norn_arena_take (&self->arena, self->effort, self->marks, draft->n_facts);
  norn_arena_take (&self->arena, self->effort, self->needed, draft->n_facts);
  norn_arena_take (&self->arena, self->effort, self->numbers, draft->n_facts);
  return norn_arena_check (&self->arena);
}

/* False if the conditions cannot be met. */
static bool
draft_conditions (NornDistiller *self, NornRange atoms, const uint32_t *objects)
{
  NornIndices *words = &self->draft.words;

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      const NornAtom *atom = &self->grounder->book->atoms.at[i];
      uint32_t fact = norn_fact_index_find (&self->grounder->index, atom, objects);
      uint32_t literal = fact != NORN_NONE ? literal_of (self, atom, fact) : 0;

      if (fact == NORN_NONE ? !is_always_met (self, atom) : self->marks[literal ^ 1] & ASKED)
        return false;
      if (fact == NORN_NONE || self->marks[literal] & ASKED)
        continue;
      self->marks[literal] |= ASKED;
      words->at[words->count++] = literal;
    }
  return true;
}

/* The first to set a fact either way decides it. */
static void
draft_effect (NornDistiller *self, uint32_t literal)
{
  NornIndices *words = &self->draft.words;

  if ((self->marks[literal] | self->marks[literal ^ 1]) & SET)
    return;
  if (!(self->marks[literal] & ASKED))
    words->at[words->count++] = literal;
  self->marks[literal] |= SET;
}

static void
draft_effects (NornDistiller *self, NornRange atoms, const uint32_t *objects, bool removes)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      uint32_t fact = norn_fact_index_find (&self->grounder->index,
                                            &self->grounder->book->atoms.at[i], objects);

      for (; fact != NORN_NONE; fact = removes && self->axioms != NULL
                                           ? self->axioms->facts.at[fact].next_longer - 1
                                           : NORN_NONE)
        draft_effect (self, 2 * fact + removes);
    }
}

/* What a drafted move deletes is the opposite of what it adds, and is not written down. */
static NornStatus
draft_move (void *data, uint32_t number)
{
  NornDistiller *self = data;
  NornIndices *words = &self->draft.words;
  NornOperator op = { words->count };
  const uint32_t *move;
  const NornAction *action;
  uint32_t size;

  if (number == self->grounder->moves.count)
    return NORN_ENDED;
  move = self->grounder->move_words.at + self->grounder->moves.at[number];
  action = &self->grounder->book->actions.at[*move];
  size = norn_range_length (action->pre) + norn_range_length (action->add)
         + norn_range_length (action->rem);
  if (!norn_array_reserve (&self->effort->allocator, words,
                           size + 1 + (self->axioms != NULL ? self->axioms->n_longer : 0)))
    return NORN_NO_MEMORY;

  if ((!action->is_wait || self->waits == NULL || norn_waits_allow (self->waits, *move))
      && draft_conditions (self, action->pre, move + 1))
    {
      op.add = words->count;
      draft_effects (self, action->add, move + 1, false);
      draft_effects (self, action->rem, move + 1, true);
    }
  else
    op.add = words->count;
  op.del = op.end = words->count;
  for (uint32_t i = op.pre; i < op.end; i++)
    {
      self->marks[words->at[i]] &= ~(ASKED | SET);
      self->marks[words->at[i]] |= i >= op.add ? ADDED : 0;
      self->marks[words->at[i] ^ 1] |= i >= op.add ? DELETED : 0;
    }
  self->draft.operators[number] = op;
  self->effort->spent += 3 * (int64_t) size;
  return NORN_OK;
}

static NornStatus
draft_axiom (void *data, uint32_t item)
{
  NornDistiller *self = data;
  NornIndices *words = &self->draft.words;
  const NornAxiom *axiom;
  uint32_t start = words->count;

  if (item == self->axioms->all.count)
    return NORN_ENDED;
  axiom = &self->axioms->all.at[item];
  if (!norn_array_reserve (&self->effort->allocator, words, norn_range_length (axiom->needs) + 1))
    return NORN_NO_MEMORY;
  for (uint32_t i = axiom->needs.start; i < axiom->needs.end; i++)
    words->at[words->count++] = self->axioms->words.at[i];
  words->at[words->count++] = axiom->literal;
  self->marks[axiom->literal] |= ADDED;
  self->draft.operators[self->grounder->moves.count + item] =
      (NornOperator){ start, words->count - 1, words->count, words->count };
  self->effort->spent += (words->count - start) / 2;
  return NORN_OK;
}

static NornStatus
draft_derived (void *data, uint32_t literal)
{
  NornDistiller *self = data;

  if (literal == self->draft.n_facts)
    return NORN_ENDED;
  if (role_of (self, literal) == NORN_ROLE_DERIVED || literal == self->axioms->last_resort)
    self->marks[literal] |= ADDED | DELETED;
  return NORN_OK;
}

static NornStatus
index_draft (void *data, uint32_t item)
{
  NornDistiller *self = data;

  if (self->grounder->has_given_moves)
    return NORN_ENDED;
  return norn_pass_ends_with (norn_strips_index_adders (&self->draft, self->effort));
}

static void
need (NornDistiller *self, uint32_t literal)
{
  if (self->marks[literal] & NEEDED
      || (holds_at_start (self, literal) && !(self->marks[literal] & DELETED)))
    return;
  self->marks[literal] |= NEEDED;
  self->needed[self->n_needed++] = literal;
}

static NornStatus
need_goal (void *data, uint32_t item)
{
  NornDistiller *self = data;
  const NornGrounder *grounder = self->grounder;
  const NornAtom *atom;
  uint32_t fact, literal;

  self->n_goals = self->n_needed;
  if (item == norn_range_length (grounder->goal))
    return NORN_ENDED;
  atom = &grounder->book->atoms.at[grounder->goal.start + item];
  fact = norn_fact_index_find (&grounder->index, atom, NULL);
  literal = fact != NORN_NONE ? literal_of (self, atom, fact) : 0;
  if (fact == NORN_NONE || !norn_quest_sees_atom (grounder->book, grounder->quest, atom))
    self->is_hopeless |= !is_always_met (self, atom);
  else if (!can_hold (self, literal) || self->marks[literal ^ 1] & NEEDED)
    self->is_hopeless = true;
  else
    need (self, literal);
  self->effort->spent += 3;
  return NORN_OK;
}

static NornStatus
need_what_matters (void *data, uint32_t literal)
{
  NornDistiller *self = data;

  if (literal == self->draft.n_facts)
    return NORN_ENDED;
  if (self->axioms->facts.at[literal / 2].matters && can_hold (self, literal))
    need (self, literal);
  return NORN_OK;
}

static void
keep_move (NornDistiller *self, uint32_t move)
{
  self->effort->spent++;
  if (self->is_kept[move] || norn_list_length (norn_strips_add (&self->draft, move)) == 0)
    return;
  norn_for_list (literal, norn_strips_pre (&self->draft, move))
    if (!can_hold (self, *literal))
      return;
  self->is_kept[move] = true;
  self->n_kept++;
  norn_for_list (literal, norn_strips_pre (&self->draft, move))
    need (self, *literal);
  self->effort->spent += norn_strips_size_of (&self->draft, move) / 2;
}

static NornStatus
keep_given_move (void *data, uint32_t move)
{
  NornDistiller *self = data;

  if (!self->grounder->has_given_moves || move == self->draft.n_operators)
    return NORN_ENDED;
  keep_move (self, move);
  return NORN_OK;
}

static NornStatus
keep_adders (void *data, uint32_t item)
{
  NornDistiller *self = data;
  NornList adders;

  if (self->grounder->has_given_moves || self->is_hopeless || item == self->n_needed)
    return NORN_ENDED;
  adders = norn_lists_get (&self->draft.adders, self->needed[item]);
  for (; self->adder < norn_list_length (adders); self->adder++)
    {
      if (norn_effort_is_spent (self->effort))
        return NORN_BUDGET_SPENT;
      keep_move (self, adders.start[self->adder]);
    }
  self->adder = 0;
  return NORN_OK;
}

static NornStatus
begin_task (void *data, uint32_t item)
{
  NornDistiller *self = data;
  NornStrips *task = self->task;

  norn_arena_take (&task->arena, self->effort, task->operators, self->n_kept);
  norn_arena_take (&task->arena, self->effort, task->moves, self->n_kept);
  norn_arena_take (&task->arena, self->effort, task->literals, self->n_needed);
  norn_arena_take (&task->arena, self->effort, task->is_goal, self->n_needed);
  norn_arena_take (&task->arena, self->effort, task->is_initial, self->n_needed);
  norn_arena_take (&task->arena, self->effort, self->start, self->n_needed);
  norn_arena_take (&task->arena, self->effort, self->goal, self->n_goals);
  task->start = (NornList){ self->start, self->start };
  task->goal = (NornList){ self->goal, self->goal };
  if (self->axioms != NULL)
    norn_arena_take (&task->arena, self->effort, task->slacks, self->n_kept);
  return norn_arena_check (&task->arena);
}

/* Under rules, it goes through them once for each role. */
static NornStatus
number_literal (void *data, uint32_t item)
{
  NornDistiller *self = data;
  NornStrips *task = self->task;
  uint32_t literal = item, fact = task->n_facts + task->n_imagined;
  NornFactRole role = NORN_ROLE_STATED;

  if (item == self->draft.n_facts * (self->axioms != NULL ? NORN_N_ROLES : 1))
    return NORN_ENDED;
  for (; literal >= self->draft.n_facts; role++)
    literal -= self->draft.n_facts;
  if (!(self->marks[literal] & NEEDED) || role_of (self, literal) != role)
    return NORN_OK;
  task->is_initial[fact] = holds_at_start (self, literal);
  if (task->is_initial[fact])
    self->start[task->start.end++ - self->start] = fact;
  task->literals[fact] = literal;
  self->numbers[literal] = fact;
  ++*(role == NORN_ROLE_IMAGINED ? &task->n_imagined : &task->n_facts);
  task->n_derived += role == NORN_ROLE_DERIVED;
  return NORN_OK;
}

static NornStatus
number_goal (void *data, uint32_t item)
{
  NornDistiller *self = data;

  if (item == self->n_goals)
    return NORN_ENDED;
  self->goal[item] = self->numbers[self->needed[item]];
  self->task->is_goal[self->goal[item]] = true;
  self->task->goal.end++;
  return NORN_OK;
}

/* Appends the facts of those literals that are needed, in ascending order. */
static uint32_t
write_facts (NornDistiller *self, NornList literals, uint32_t negation)
{
  NornIndices *words = &self->task->words;
  uint32_t first = words->count;

  norn_for_list (literal, literals)
    if (self->marks[*literal ^ negation] & NEEDED)
      {
        uint32_t fact = self->numbers[*literal ^ negation], i = words->count++;

        for (; i > first && words->at[i - 1] > fact; i--)
          words->at[i] = words->at[i - 1];
        words->at[i] = fact;
      }
  return words->count;
}

/* Remembers the operator if it is not. */
static bool
is_repeat (NornDistiller *self, NornOperator op)
{
  const NornStrips *task = self->task;
  uint64_t hash = norn_hash_word (op.add - op.pre, (uint64_t) (op.del - op.pre) << 32);
  uint32_t *first;
  NornOperator other;

  for (uint32_t i = op.pre; i < op.end; i++)
    hash = norn_hash_word (hash, task->words.at[i] + 1);
  first = norn_row_set_extra (
      &self->seen,
      norn_row_set_add (&self->seen, (uint32_t[]){ (uint32_t) hash, (uint32_t) (hash >> 32) }));
  if (*first == 0)
    {
      *first = task->n_operators + 1;
      return false;
    }
  other = task->operators[*first - 1];
  return other.add - other.pre == op.add - op.pre && other.del - other.pre == op.del - op.pre
         && other.end - other.pre == op.end - op.pre
         && memcmp (task->words.at + other.pre, task->words.at + op.pre,
                    (op.end - op.pre) * sizeof (uint32_t))
                == 0;
}

static NornStatus
write_operator (void *data, uint32_t move)
{
  NornDistiller *self = data;
  NornStrips *task = self->task;
  bool keeps_repeats = self->grounder->has_given_moves;
  NornOperator op = { task->words.count };
  NornStatus status;

  if (move == self->grounder->moves.count)
    return NORN_ENDED;
  if (!self->is_kept[move])
    return NORN_OK;
  if (!norn_array_reserve (&self->effort->allocator, &task->words,
                           (size_t) 2 * norn_strips_size_of (&self->draft, move)))
    return NORN_NO_MEMORY;
  status = keeps_repeats ? NORN_OK : norn_row_set_reserve (&self->seen, 1, self->effort);
  if (status != NORN_OK)
    return status;

  op.add = write_facts (self, norn_strips_pre (&self->draft, move), 0);
  op.del = write_facts (self, norn_strips_add (&self->draft, move), 0);
  op.end = write_facts (self, norn_strips_add (&self->draft, move), 1);
  self->effort->spent += 4 + op.end - op.pre;
  if (!keeps_repeats && is_repeat (self, op))
    task->words.count = op.pre;
  else
    {
      task->moves[task->n_operators] = move;
      task->operators[task->n_operators++] = op;
    }
  return NORN_OK;
}

/* Its preconditions stay in their order, and may repeat. */
static NornStatus
write_axiom (void *data, uint32_t item)
{
  NornDistiller *self = data;
  NornStrips *task = self->task;
  NornIndices *words = &task->words;
  uint32_t drafted = self->grounder->moves.count + item, start = words->count;

  if (drafted == self->draft.n_operators)
    {
      uint32_t literal = self->axioms->last_resort;

      task->last_resort = self->marks[literal] & NEEDED ? self->numbers[literal] : NORN_NONE;
      return NORN_ENDED;
    }
  if (!self->is_kept[drafted])
    return NORN_OK;
  if (!norn_array_reserve (&self->effort->allocator, words,
                           norn_strips_size_of (&self->draft, drafted)))
    return NORN_NO_MEMORY;
  for (uint32_t i = self->draft.operators[drafted].pre; i < self->draft.operators[drafted].end; i++)
    if (self->marks[self->draft.words.at[i]] & NEEDED)
      words->at[words->count++] = self->numbers[self->draft.words.at[i]];
  task->slacks[task->n_axioms] = self->axioms->all.at[item].slack;
  task->operators[task->n_operators + task->n_axioms++] =
      (NornOperator){ start, words->count - 1, words->count, words->count };
  self->effort->spent += (words->count - start) / 2;
  return NORN_OK;
}

NornStatus
norn_distiller_run (NornDistiller *distiller)
{
  static const NornPass plain[] = { begin_draft,     draft_move,     index_draft, need_goal,
                                    keep_given_move, keep_adders,    begin_task,  number_literal,
                                    number_goal,     write_operator, NULL };
  static const NornPass ruled[] = { begin_draft,       draft_move,      draft_axiom,
                                    draft_derived,     index_draft,     need_goal,
                                    need_what_matters, keep_given_move, keep_adders,
                                    begin_task,        number_literal,  number_goal,
                                    write_operator,    write_axiom,     NULL };

  return norn_passes_run (&distiller->progress, distiller->axioms != NULL ? ruled : plain,
                          distiller, distiller->effort);
}
