#include "runtime/quests/gaps.h"

#include <string.h>

#include "runtime/quests/facts.h"

#define MAX_PRECONDITIONS 100
#define MAX_TRACED 2000
#define MAX_BRANCHES 8

NornQuestFact
norn_need_fact (const NornQuestbook *book, const NornNeed *need)
{
  NornQuestFact fact = { 0 };

  norn_atom_bind (book, need->atom, need->move.objects, &fact);
  return fact;
}

bool
norn_need_match (const NornQuestbook *book, NornNeed *need, const NornQuestFact *fact)
{
  NornMove move = need->move;
  uint64_t bound = 0;

  for (uint32_t i = 0; i < NORN_MAX_PARAMETERS; i++)
    bound |= (uint64_t) (move.objects[i] != NORN_NONE) << i;
  if (!norn_atom_match (book, need->atom, fact, &move, &bound))
    return false;
  for (uint32_t i = 0; i < NORN_MAX_PARAMETERS && bound >> i != 0; i++)
    for (uint32_t j = 0; j < i; j++)
      if (move.objects[i] == move.objects[j] && move.objects[i] != NORN_NONE)
        return false;
  need->move = move;
  return true;
}

uint32_t
norn_count_unknowns (const NornQuestbook *book, const NornQuestFact *fact)
{
  uint32_t unknowns = 0;

  for (uint32_t i = 0; i < norn_relation_arity (book, fact->relation); i++)
    unknowns += fact->objects[i] == NORN_NONE;
  return unknowns;
}

bool
norn_makers_next (const NornReach *reach, const NornQuestFact *fact, NornMakers *makers)
{
  const NornQuestbook *book = reach->book;

  while (makers->listed < norn_range_length (reach->quest->actions))
    {
      uint32_t action = book->indices.at[reach->quest->actions.start + makers->listed++];

      for (NornRange add = book->actions.at[action].add; add.start < add.end; add.start++)
        {
          makers->adds = (NornNeed){ &book->atoms.at[add.start], norn_move_unbound (action) };
          if (norn_need_match (book, &makers->adds, fact))
            return true;
        }
    }
  return false;
}

/* Counts the facts within reach that meet a need, and binds `moves` to the first few. */
static uint32_t
meet (NornReach *reach, const NornNeed *need, NornMove moves[MAX_BRANCHES])
{
  const NornQuestbook *book = reach->book;
  const uint32_t *words = reach->facts.at;
  NornQuestFact wanted = norn_need_fact (book, need), fact = { wanted.relation };
  uint32_t arity = norn_relation_arity (book, fact.relation), matches = 0;

  reach->budget -= reach->facts.count;
  for (uint32_t at = 0; at < reach->facts.count && reach->budget >= 0;
       at += 1 + norn_relation_arity (book, words[at]))
    {
      uint32_t field = 0;
      NornNeed tried;

      while (
          words[at] == fact.relation && field < arity
          && (wanted.objects[field] == NORN_NONE || wanted.objects[field] == words[at + 1 + field]))
        field++;
      if (words[at] != fact.relation || field < arity)
        continue;
      tried = *need;
      memcpy (fact.objects, words + at + 1, arity * sizeof *words);
      if (norn_need_match (book, &tried, &fact) && matches++ < MAX_BRANCHES)
        moves[matches - 1] = tried.move;
    }
  return matches;
}

bool
norn_reach_lacks (NornReach *reach, const NornNeed *need)
{
  NornMove moves[MAX_BRANCHES];

  return !need->atom->is_negated && meet (reach, need, moves) == 0;
}

/* The precondition to bind through next; or NULL, if there is none or one cannot be met. */
static const NornAtom *
find_narrowest (NornReach *reach, const NornMove *move)
{
  const NornQuestbook *book = reach->book;
  NornRange pre = book->actions.at[move->action].pre;
  const NornAtom *narrowest = NULL;
  uint32_t fewest = NORN_NONE;

  for (uint32_t i = pre.start; i < norn_min (pre.end, pre.start + MAX_PRECONDITIONS); i++)
    {
      NornNeed need = { &book->atoms.at[i], *move };
      NornQuestFact fact = norn_need_fact (book, &need);
      NornMove moves[MAX_BRANCHES];
      uint32_t unknowns = norn_count_unknowns (book, &fact);
      uint32_t matches = need.atom->is_negated ? NORN_NONE : meet (reach, &need, moves);

      if (matches == 0)
        return NULL;
      if (unknowns > 0 && unknowns < norn_relation_arity (book, fact.relation) && matches < fewest)
        {
          fewest = matches;
          narrowest = need.atom;
        }
    }
  return narrowest;
}

void
norn_reach_bind (NornReach *reach, NornMove *move)
{
  NornMove moves[MAX_BRANCHES];

  for (const NornAtom *atom; (atom = find_narrowest (reach, move)) != NULL
                             && meet (reach, &(NornNeed){ atom, *move }, moves) > 0;)
    *move = moves[0];
}

/* A breadth-first search of gaps. */
typedef struct
{
  NornNeed need;
  uint32_t parent;
} Traced;

typedef struct
{
  NornReach *reach;
  NORN_ARRAY (Traced) gaps;
  uint32_t next;
  bool lacks_memory;
} Tracer;

static void
trace (Tracer *self, const NornNeed *need)
{
  const NornQuestbook *book = self->reach->book;
  NornQuestFact fact = norn_need_fact (book, need);

  self->reach->budget -= self->gaps.count;
  for (uint32_t i = 0; i < self->gaps.count; i++)
    {
      NornQuestFact known = norn_need_fact (book, &self->gaps.at[i].need);

      if (norn_quest_facts_equal (book, &known, &fact))
        return;
    }
  if (self->gaps.count < MAX_TRACED && norn_reach_lacks (self->reach, need))
    self->lacks_memory |=
        !norn_array_push (self->reach->allocator, &self->gaps, ((Traced){ *need, self->next }));
}

static void
trace_conditions (Tracer *self, NornRange atoms, const NornMove *move)
{
  for (uint32_t i = atoms.start; i < norn_min (atoms.end, atoms.start + MAX_PRECONDITIONS); i++)
    trace (self, &(NornNeed){ &self->reach->book->atoms.at[i], *move });
}

/* Tries each way to meet the narrowest precondition, and each that an action could still make. */
static void
trace_maker (Tracer *self, const NornMove *move)
{
  const NornQuestbook *book = self->reach->book;
  NornRange pre = book->actions.at[move->action].pre;
  NornNeed need = { find_narrowest (self->reach, move), *move };
  NornMove moves[MAX_BRANCHES];
  NornQuestFact wanted;

  if (need.atom == NULL)
    {
      trace_conditions (self, pre, move);
      return;
    }
  for (uint32_t i = 0, count = meet (self->reach, &need, moves); i < norn_min (count, MAX_BRANCHES);
       i++)
    {
      norn_reach_bind (self->reach, &moves[i]);
      trace_conditions (self, pre, &moves[i]);
    }
  wanted = norn_need_fact (book, &need);
  for (NornMakers makers = { 0 }; norn_makers_next (self->reach, &wanted, &makers);)
    {
      const NornRange first = book->actions.at[makers.adds.move.action].pre;

      for (uint32_t i = first.start; i < norn_min (first.end, first.start + MAX_BRANCHES); i++)
        {
          NornNeed through = { &book->atoms.at[i], makers.adds.move }, made = need;
          NornQuestFact fact = norn_need_fact (book, &through);

          if (norn_count_unknowns (book, &fact) == norn_relation_arity (book, fact.relation)
              || meet (self->reach, &through, moves) == 0)
            continue;
          fact = norn_need_fact (book, &(NornNeed){ makers.adds.atom, moves[0] });
          if (norn_count_unknowns (book, &fact) == 0 && norn_need_match (book, &made, &fact))
            trace (self, &made);
        }
    }
}

bool
norn_reach_find_root (NornReach *reach, NornRange goal, uint32_t steps, NornNeed *out_need)
{
  Tracer self = { reach, .next = NORN_NONE };
  NornMove none = norn_move_unbound (0);

  out_need->atom = NULL;
  trace_conditions (&self, goal, &none);
  for (self.next = 0; self.next < self.gaps.count && out_need->atom == NULL && reach->budget >= 0;
       self.next++)
    {
      NornQuestFact fact = norn_need_fact (reach->book, &self.gaps.at[self.next].need);
      uint32_t shown = self.next, maker_count = 0;

      for (NornMakers makers = { 0 }; norn_makers_next (reach, &fact, &makers); maker_count++)
        trace_maker (&self, &makers.adds.move);
      for (uint32_t i = 0; i < steps && self.gaps.at[shown].parent != NORN_NONE; i++)
        shown = self.gaps.at[shown].parent;
      if (maker_count == 0)
        *out_need = self.gaps.at[shown].need;
    }
  norn_array_free (reach->allocator, &self.gaps);
  return !self.lacks_memory;
}
