/* What keeps a goal out of reach: what a step took from its plan, and its gaps (gaps.h). */
#include "runtime/quests/explain.h"
#include "runtime/quests/gaps.h"

#define MAX_DEPTH 4
#define MAX_GAPS 24
#define MAX_MAKERS 4
#define MAX_OPTIONS 3
#define MAX_BREAKS 8
#define MAX_OBSTACLES 8
/* How many gaps before the root of a long chain are shown. */
#define ROOT_STEPS 2

typedef struct
{
  NornNarrator *narrator;
  NornWriter *writer;
  const NornQuestbook *book;
  NornReach reach;
  uint32_t gap_count, obstacles;
  bool is_cut_short, has_root;
  NornQuestFact gaps[MAX_GAPS];
} Analyst;

static void tell_gap (Analyst *self, NornReason *parent, const NornNeed *need, uint32_t depth);

/* Returns how many there are. */
static uint32_t
tell_gaps (Analyst *self, NornReason *parent, NornRange atoms, NornMove move, uint32_t depth)
{
  uint32_t gaps = 0;

  for (uint32_t i = atoms.start; i < atoms.end && gaps < MAX_GAPS; i++)
    {
      NornNeed need = { &self->book->atoms.at[i], move };
      NornQuestFact fact = norn_need_fact (self->book, &need);

      if (norn_quest_find_stranger (self->book, self->reach.quest, &fact) != NORN_NONE
          || norn_reach_lacks (&self->reach, &need))
        {
          tell_gap (self, parent, &need, depth);
          gaps++;
        }
    }
  return gaps;
}

static void
tell_maker (Analyst *self, NornReason *parent, NornNeed *adds, uint32_t depth)
{
  NornReason *maker;

  norn_reach_bind (&self->reach, &adds->move);
  maker = norn_writer_say (self->writer, parent, false, N_ ("{1} would add it"),
                           norn_word_move (&adds->move));
  maker->source = adds->atom->span;
  if (tell_gaps (self, maker, self->book->actions.at[adds->move.action].pre, adds->move, depth + 1)
      == 0)
    norn_writer_state (self->writer, maker, false,
                       N_ ("No distinct objects of the quest meet all its preconditions"));
}

static void
tell_makers (Analyst *self, NornReason *parent, const NornQuestFact *fact, uint32_t depth)
{
  uint32_t count = 0;

  for (NornMakers makers = { 0 };
       count < MAX_MAKERS && norn_makers_next (&self->reach, fact, &makers); count++)
    if (depth < MAX_DEPTH)
      tell_maker (self, parent, &makers.adds, depth);
    else
      self->is_cut_short = true;
  self->has_root |= count == 0;
  if (count == 0)
    norn_writer_state (self->writer, parent, false, N_ ("None of the quest's actions adds it"));
}

/* A gap is followed up once. */
static bool
note_gap (Analyst *self, const NornQuestFact *fact)
{
  for (uint32_t i = 0; i < self->gap_count; i++)
    if (norn_quest_facts_equal (self->book, &self->gaps[i], fact))
      return false;
  self->is_cut_short |= self->gap_count == MAX_GAPS;
  if (self->gap_count == MAX_GAPS)
    return false;
  self->gaps[self->gap_count++] = *fact;
  return true;
}

/* The facts that would meet a need, and that a step took away. False if there are none. */
static bool
tell_lost_matches (Analyst *self, NornReason *parent, const NornNeed *need, uint32_t depth)
{
  const NornNarrator *narrator = self->narrator;
  uint32_t told = 0;

  for (NornTerm term = 0; term < narrator->since.count && told < MAX_MAKERS; term++)
    {
      NornQuestFact fact;
      NornNeed tried;

      if (narrator->since.at[term] == 0 || norn_store_holds (&narrator->store, term)
          || !norn_quest_fact_read (narrator->world, term, &fact))
        continue;
      tried = *need;
      if (!norn_need_match (self->book, &tried, &fact))
        continue;
      tell_gap (self, parent, &tried, depth);
      told++;
    }
  return told > 0;
}

/* The need again for each object of the quest that fits its first unknown, if those are few. */
static bool
tell_options (Analyst *self, NornReason *parent, const NornNeed *need, NornQuestFact fact,
              uint32_t depth)
{
  NornRange objects = self->reach.quest->objects;
  NornNeed options[MAX_OPTIONS + 1];
  uint32_t count = 0, field = 0;

  while (fact.objects[field] != NORN_NONE)
    field++;
  for (; objects.start < objects.end && count <= MAX_OPTIONS; objects.start++)
    {
      options[count] = *need;
      fact.objects[field] = self->book->indices.at[objects.start];
      count += norn_need_match (self->book, &options[count], &fact);
    }
  for (uint32_t i = 0; i < count && count <= MAX_OPTIONS; i++)
    tell_gap (self, parent, &options[i], depth);
  return count > 0 && count <= MAX_OPTIONS;
}

static void
tell_gap (Analyst *self, NornReason *parent, const NornNeed *need, uint32_t depth)
{
  NornQuestFact fact = norn_need_fact (self->book, need);
  uint32_t stranger = norn_quest_find_stranger (self->book, self->reach.quest, &fact);
  uint32_t unknowns = norn_count_unknowns (self->book, &fact);
  NornTerm term = unknowns == 0 ? norn_quest_fact_find (self->narrator->world, &fact) : NORN_NONE;
  NornReason *gap;

  if (stranger != NORN_NONE)
    {
      norn_writer_say (self->writer, parent, false,
                       N_ ("The quest cannot see {1}, since {2} is not among its objects"),
                       norn_word_fact (&fact),
                       norn_word_name (self->narrator, &self->book->objects.at[stranger].declared))
          ->source = need->atom->span;
      return;
    }
  if ((unknowns == 1 || unknowns == 2) && self->gap_count < MAX_GAPS
      && tell_options (self, parent, need, fact, depth))
    return;
  gap = norn_writer_say (self->writer, parent, false,
                         unknowns > 0 ? N_ ("{1} is missing for every object that fits")
                                      : N_ ("{1} is missing"),
                         norn_word_fact (&fact));
  norn_reason_place (gap, NORN_REASON_ABSENCE, need->atom->span, NORN_NONE);
  if (!note_gap (self, &fact) || (unknowns > 0 && tell_lost_matches (self, gap, need, depth)))
    return;
  if ((term != NORN_NONE && self->narrator->since.at[term] > 0)
      || (norn_narrator_is_joined (self->narrator, fact.relation)
          && !norn_makers_next (&self->reach, &fact, &(NornMakers){ 0 })))
    norn_tell_origin (self->narrator, gap, &fact);
  /* A maker need not give an unknown the type that is wanted, so only their absence tells. */
  tell_makers (self, gap, &fact, unknowns > 0 ? MAX_DEPTH : depth);
}

/* For a chain of gaps that is too long to show. */
static void
tell_root (Analyst *self, NornReason *parent, NornRange goal)
{
  NornNeed root;

  self->writer->failed |= !norn_reach_find_root (&self->reach, goal, ROOT_STEPS, &root);
  if (root.atom == NULL)
    return;
  self->gap_count = 0;
  tell_gap (self,
            norn_writer_state (self->writer, parent, false, N_ ("Further back, it comes to this")),
            &root, 0);
}

static bool
can_remove (const Analyst *self, const NornQuestFact *fact)
{
  for (NornRange listed = self->reach.quest->actions; listed.start < listed.end; listed.start++)
    {
      uint32_t action = self->book->indices.at[listed.start];

      for (NornRange rem = self->book->actions.at[action].rem; rem.start < rem.end; rem.start++)
        if (norn_need_match (
                self->book,
                &(NornNeed){ &self->book->atoms.at[rem.start], norn_move_unbound (action) }, fact))
          return true;
    }
  return false;
}

/* The facts that a `~` of an action rules out, and that are there to stay unless rules end them. */
static void
tell_obstacles_to (Analyst *self, NornReason *parent, uint32_t action, const NornAtom *atom)
{
  const NornNarrator *narrator = self->narrator;
  bool is_derived = norn_quest_derives (self->book, self->reach.quest, atom->relation);

  self->reach.budget -= narrator->store.count;
  for (NornTerm term = 0; term < narrator->store.count && self->obstacles < MAX_OBSTACLES; term++)
    {
      NornQuestFact fact;
      NornReason *reason;
      NornNeed need;

      if (!norn_store_holds (&narrator->store, term)
          || !norn_quest_fact_read (narrator->world, term, &fact)
          || fact.relation != atom->relation)
        continue;
      need = (NornNeed){ atom, norn_move_unbound (action) };
      if (norn_quest_find_stranger (self->book, self->reach.quest, &fact) != NORN_NONE
          || !norn_need_match (self->book, &need, &fact)
          || (!is_derived && can_remove (self, &fact)))
        continue;
      reason = norn_writer_say (
          self->writer, parent, false,
          is_derived ? N_ ("{1} rules out {2} for as long as it holds")
                     : N_ ("{1} rules out {2}, and none of the quest's actions removes it"),
          norn_word_fact (&fact), norn_word_move (&need.move));
      reason->source = atom->span;
      norn_tell_origin (self->narrator, reason, &fact);
      self->obstacles++;
    }
}

/* Gaps take every `~` as met, so one of those may be the cause where there is no gap. */
static void
tell_obstacles (Analyst *self, NornReason *parent)
{
  for (NornRange listed = self->reach.quest->actions; listed.start < listed.end; listed.start++)
    {
      uint32_t action = self->book->indices.at[listed.start];

      for (NornRange pre = self->book->actions.at[action].pre; pre.start < pre.end; pre.start++)
        if (self->book->atoms.at[pre.start].is_negated && self->reach.budget >= 0)
          tell_obstacles_to (self, parent, action, &self->book->atoms.at[pre.start]);
    }
}

const NornAtom *
norn_plan_find_need (const NornWorld *world, NornPlan plan, NornRange goal,
                     const NornQuestFact *fact, bool is_negated, uint32_t *out_index)
{
  const NornQuestbook *book = &world->program->questbook;

  for (*out_index = 0; plan.length > 0 && *out_index <= plan.length; ++*out_index)
    {
      bool is_goal = *out_index == plan.length;
      NornMove move = norn_world_plan_move (world, plan, is_goal ? 0 : *out_index);
      const NornAction *action = &book->actions.at[move.action];
      const NornAtom *need =
          norn_atoms_find (book, is_goal ? goal : action->pre, move.objects, fact);

      /* What is awaited breaks nothing by coming. */
      if (need != NULL && action->is_wait && !is_goal)
        break;
      if (need != NULL && need->is_negated == is_negated)
        return need;
      if (norn_atoms_find (book, is_negated ? action->rem : action->add, move.objects, fact)
          != NULL)
        break;
    }
  return NULL;
}

static bool
tell_break (NornNarrator *self, NornReason *parent, NornPlan plan, NornRange goal,
            const NornQuestFact *fact, bool is_negated, bool helped)
{
  static const char *const sentences[3][2] = {
    { N_ ("The plan needed {1} for {2}"), N_ ("The plan needed {1} not to hold for {2}") },
    { N_ ("The plan needs {1} for {2}"), N_ ("The plan needs {1} not to hold for {2}") },
    { N_ ("The goal needs {1}"), N_ ("The goal needs {1} not to hold") },
  };
  uint32_t index;
  const NornAtom *need = norn_plan_find_need (self->world, plan, goal, fact, is_negated, &index);
  NornReason *reason;
  NornMove move;

  if (need == NULL || parent == NULL)
    return need != NULL;
  move = norn_world_plan_move (self->world, plan, index < plan.length ? index : 0);
  reason = norn_writer_say (self->writer, parent, helped,
                            sentences[index < plan.length ? helped : 2][is_negated],
                            norn_word_fact (fact), norn_word_move (&move));
  reason->source = need->span;
  norn_tell_origin (self, reason, fact);
  return true;
}

uint32_t
norn_tell_breaks (NornNarrator *self, NornReason *parent, uint32_t step, NornPlan plan,
                  NornRange goal, bool helped)
{
  const NornWorld *world = self->world;
  NornStepView view = norn_history_changes (&world->history, norn_world_place_at (world, step));
  NornQuestFact fact = { 0 };
  uint32_t told = 0;

  for (uint32_t i = 0; i < view.count && told < MAX_BREAKS; i++)
    if (norn_quest_fact_read (world, view.changes[i].fact, &fact))
      told += tell_break (self, parent, plan, goal, &fact, (view.changes[i].copies > 0) != helped,
                          helped);
  return told;
}

void
norn_tell_gaps (NornNarrator *self, NornReason *parent, uint32_t quest, NornRange goal)
{
  const NornAllocator *allocator = &self->world->config.allocator;
  Analyst analyst = { self,
                      self->writer,
                      self->book,
                      { allocator, self->book, &self->book->quests.at[quest],
                        .budget = self->budget } };
  NornStatus status = NORN_NO_MEMORY;

  if (norn_words_add_view (self->world, &analyst.reach.facts, &self->store, quest))
    status = norn_reach_facts (allocator, self->book, quest, self->budget, &analyst.reach.facts);
  if (status != NORN_OK || tell_gaps (&analyst, parent, goal, norn_move_unbound (0), 0) == 0)
    {
      NornReason *whole =
          norn_writer_state (self->writer, parent, false,
                             N_ ("No sequence of the quest's actions meets the whole goal"));

      norn_tell_conditions (self, whole, goal, NULL);
      tell_obstacles (&analyst, whole);
      norn_tell_derived_needs (self, whole, analyst.reach.quest);
    }
  if (analyst.is_cut_short && !analyst.has_root)
    tell_root (&analyst, parent, goal);
  self->lacks_budget |= status == NORN_BUDGET_SPENT || analyst.reach.budget < 0;
  self->writer->failed |= status == NORN_NO_MEMORY;
  norn_array_free (allocator, &analyst.reach.facts);
}
