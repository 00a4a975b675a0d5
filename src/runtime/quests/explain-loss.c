/* What keeps a goal out of reach: what a step took from its plan, and the facts that its actions
 * could not bring about even if they removed nothing. Those *gaps* lead on to one another through
 * the actions that would add them, bound as far as the facts within reach allow. */
#include <string.h>

#include "runtime/quests/explain.h"

#define MAX_DEPTH 4
#define MAX_GAPS 24
#define MAX_MAKERS 4
#define MAX_BREAKS 8

typedef struct
{
  NornNarrator *narrator;
  NornWriter *writer;
  const NornQuestbook *book;
  const NornQuest *quest;
  NornIndices within_reach; /* facts, as words */
  NornQuestFact gaps[MAX_GAPS];
  uint32_t gap_count;
} Analyst;

static bool
binds_distinct_objects (const NornQuestbook *book, const NornMove *move)
{
  for (uint32_t i = 0; i < norn_action_arity (book, move->action); i++)
    for (uint32_t j = 0; j < i; j++)
      if (move->objects[i] == move->objects[j] && move->objects[i] != NORN_NONE)
        return false;
  return true;
}

static uint64_t
find_bound (const NornMove *move)
{
  uint64_t bound = 0;

  for (uint32_t i = 0; i < NORN_MAX_PARAMETERS; i++)
    bound |= (uint64_t) (move->objects[i] != NORN_NONE) << i;
  return bound;
}

/* Whether a fact within reach meets an atom. The first to do so binds more of `move`, which is
 * NULL for an atom of a goal. */
static bool
meet (const Analyst *self, const NornAtom *atom, NornMove *move)
{
  const NornQuestbook *book = self->book;
  const NornIndices *words = &self->within_reach;
  NornQuestFact fact, wanted;

  norn_atom_bind (book, atom, NULL, &wanted);
  for (uint32_t at = 0; at < words->count; at += 1 + norn_relation_arity (book, words->at[at]))
    {
      NornMove tried;

      if (words->at[at] != atom->relation)
        continue;
      fact.relation = atom->relation;
      memcpy (fact.objects, words->at + at + 1,
              norn_relation_arity (book, fact.relation) * sizeof *fact.objects);
      if (move == NULL)
        {
          if (norn_quest_facts_equal (book, &fact, &wanted))
            return true;
          continue;
        }
      tried = *move;
      if (norn_atom_match (book, atom, &fact, &tried, &(uint64_t){ find_bound (move) })
          && binds_distinct_objects (book, &tried))
        {
          *move = tried;
          return true;
        }
    }
  return false;
}

static uint32_t
count_unknowns (const NornQuestbook *book, const NornQuestFact *fact)
{
  uint32_t unknowns = 0;

  for (uint32_t i = 0; i < norn_relation_arity (book, fact->relation); i++)
    unknowns += fact->objects[i] == NORN_NONE;
  return unknowns;
}

/* Binds only through preconditions that name a known object: any other binding is arbitrary. */
static void
bind_nearest (const Analyst *self, NornMove *move)
{
  NornRange pre = self->book->actions.at[move->action].pre;

  for (int pass = 0; pass < 2; pass++)
    for (uint32_t i = pre.start; i < norn_min (pre.end, pre.start + NORN_MAX_LISTED); i++)
      {
        const NornAtom *atom = &self->book->atoms.at[i];
        NornQuestFact fact;
        uint32_t unknowns;

        norn_atom_bind (self->book, atom, move->objects, &fact);
        unknowns = count_unknowns (self->book, &fact);
        if (!atom->is_negated && unknowns > 0
            && unknowns < norn_relation_arity (self->book, atom->relation))
          meet (self, atom, move);
      }
}

static void tell_gap (Analyst *self, NornReason *parent, const NornAtom *atom, const NornMove *move,
                      uint32_t depth);

/* Returns how many there are. `move` is NULL for a goal. */
static uint32_t
tell_gaps (Analyst *self, NornReason *parent, NornRange atoms, const NornMove *move, uint32_t depth)
{
  uint32_t gaps = 0;

  for (uint32_t i = atoms.start; i < atoms.end && gaps < MAX_GAPS; i++)
    {
      const NornAtom *atom = &self->book->atoms.at[i];
      NornMove spare = move != NULL ? *move : (NornMove){ 0 };
      NornQuestFact fact;

      norn_atom_bind (self->book, atom, spare.objects, &fact);
      if (norn_quest_find_stranger (self->book, self->quest, &fact) != NORN_NONE
          || (!atom->is_negated && !meet (self, atom, move != NULL ? &spare : NULL)))
        {
          tell_gap (self, parent, atom, &spare, depth);
          gaps++;
        }
    }
  return gaps;
}

static void
tell_maker (Analyst *self, NornReason *parent, NornMove *move, NornSpan source, uint32_t depth)
{
  NornRange pre = self->book->actions.at[move->action].pre;
  NornReason *maker;

  bind_nearest (self, move);
  maker =
      norn_writer_say (self->writer, parent, false, N_ ("{1} would add it"), norn_word_move (move));
  maker->source = source;
  if (tell_gaps (self, maker, pre, move, depth + 1) == 0)
    norn_writer_add (self->writer, maker, false,
                     N_ ("No distinct objects of the quest meet all its preconditions"), NULL, 0);
}

static void
tell_makers (Analyst *self, NornReason *parent, const NornQuestFact *fact, uint32_t depth)
{
  const NornQuestbook *book = self->book;
  uint32_t makers = 0;

  for (NornRange listed = self->quest->actions; listed.start < listed.end; listed.start++)
    {
      uint32_t action = book->indices.at[listed.start];

      for (NornRange add = book->actions.at[action].add; add.start < add.end; add.start++)
        {
          const NornAtom *atom = &book->atoms.at[add.start];
          NornMove move = norn_move_unbound (action);

          if (!norn_atom_match (book, atom, fact, &move, &(uint64_t){ 0 }))
            continue;
          if (makers++ < MAX_MAKERS && depth < MAX_DEPTH)
            tell_maker (self, parent, &move, atom->span, depth);
          break;
        }
    }
  if (makers == 0)
    norn_writer_add (self->writer, parent, false, N_ ("None of the quest's actions adds it"), NULL,
                     0);
}

/* A gap is followed up once. */
static bool
note_gap (Analyst *self, const NornQuestFact *fact)
{
  for (uint32_t i = 0; i < self->gap_count; i++)
    if (norn_quest_facts_equal (self->book, &self->gaps[i], fact))
      return false;
  if (self->gap_count == MAX_GAPS)
    return false;
  self->gaps[self->gap_count++] = *fact;
  return true;
}

static void
tell_gap (Analyst *self, NornReason *parent, const NornAtom *atom, const NornMove *move,
          uint32_t depth)
{
  NornQuestFact fact = { 0 };
  NornReason *gap;
  uint32_t stranger;
  NornTerm term;

  norn_atom_bind (self->book, atom, move->objects, &fact);
  stranger = norn_quest_find_stranger (self->book, self->quest, &fact);
  if (stranger != NORN_NONE)
    {
      norn_writer_say (self->writer, parent, false,
                       N_ ("The quest cannot see {1}, since {2} is not among its objects"),
                       norn_word_fact (&fact),
                       norn_word_name (self->narrator, &self->book->objects.at[stranger].declared))
          ->source = atom->span;
      return;
    }
  gap = norn_reason_place (
      norn_writer_say (self->writer, parent, false, N_ ("{1} is missing"), norn_word_fact (&fact)),
      NORN_REASON_ABSENCE, atom->span, NORN_NONE);
  if (!note_gap (self, &fact))
    return;
  term = count_unknowns (self->book, &fact) == 0
             ? norn_quest_fact_find (self->narrator->world, &fact)
             : NORN_NONE;
  if (term != NORN_NONE && self->narrator->since.at[term] > 0)
    norn_tell_origin (self->narrator, gap, &fact);
  tell_makers (self, gap, &fact, depth);
}

/* Whether the plan needed a fact as it was before a change, and would not itself have set it. */
static bool
tell_break (const Analyst *self, NornReason *parent, NornPlan plan, NornRange goal,
            const NornQuestFact *fact, bool came)
{
  const char *const sentences[2][2] = {
    { N_ ("The plan needed {1} for {2}"), N_ ("The plan needed {1} not to hold for {2}") },
    { N_ ("The goal needs {1}"), N_ ("The goal needs {1} not to hold") },
  };

  for (uint32_t i = 0; i <= plan.length; i++)
    {
      bool is_goal = i == plan.length;
      NornMove move = norn_world_plan_move (self->narrator->world, plan, is_goal ? 0 : i);
      const NornAction *action = &self->book->actions.at[move.action];
      const NornAtom *need =
          norn_atoms_find (self->book, is_goal ? goal : action->pre, move.objects, fact);

      if (need != NULL && need->is_negated == came)
        {
          NornReason *reason =
              norn_writer_say (self->writer, parent, false, sentences[is_goal][came],
                               norn_word_fact (fact), norn_word_move (&move));

          reason->source = need->span;
          norn_tell_origin (self->narrator, reason, fact);
          return true;
        }
      if (norn_atoms_find (self->book, came ? action->rem : action->add, move.objects, fact)
          != NULL)
        break;
    }
  return false;
}

static void
tell_breaks (const Analyst *self, NornReason *parent, uint32_t step, NornPlan plan, NornRange goal)
{
  const NornWorld *world = self->narrator->world;
  NornStepView view = norn_history_step (&world->history, (NornPlace){ world->place.branch, step });
  NornQuestFact fact = { 0 };

  for (uint32_t i = 0, told = 0; i < view.count && told < MAX_BREAKS; i++)
    if (norn_quest_fact_read (world, view.changes[i].fact, &fact))
      told += tell_break (self, parent, plan, goal, &fact, view.changes[i].copies > 0);
}

void
norn_tell_loss (NornNarrator *self, NornReason *parent, const NornChapter *chapter,
                const NornQuestNews *news, uint32_t goal)
{
  const NornAllocator *allocator = &self->world->config.allocator;
  const NornQuest *quest = &self->book->quests.at[news->quest];
  NornRange atoms = self->book->goals.at[quest->goals.start + goal].atoms;
  Analyst analyst = { self, &self->writer, self->book, quest };
  NornStatus status = NORN_NO_MEMORY;

  if (news->before.status == NORN_QUEST_REACHABLE && news->before.goal == goal)
    tell_breaks (&analyst, parent, chapter->step, news->before.plan, atoms);
  if (norn_words_add_view (self->world, &analyst.within_reach, &self->store, news->quest))
    status =
        norn_reach_facts (allocator, self->book, news->quest, self->budget, &analyst.within_reach);
  self->lacks_budget |= status == NORN_BUDGET_SPENT;
  self->writer.failed |= status == NORN_NO_MEMORY;
  if (status != NORN_OK || tell_gaps (&analyst, parent, atoms, NULL, 0) == 0)
    norn_tell_conditions (
        self,
        norn_writer_add (&self->writer, parent, false,
                         N_ ("No sequence of the quest's actions meets the whole goal"), NULL, 0),
        atoms, NULL);
  norn_array_free (allocator, &analyst.within_reach);
}
