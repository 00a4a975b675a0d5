/* What keeps a goal out of reach: what a step took from its plan, and its gaps (gaps.h). */
#include "runtime/quests/explain.h"
#include "runtime/quests/gaps.h"

#define MAX_DEPTH 4
#define MAX_GAPS 24
#define MAX_MAKERS 4
#define MAX_OPTIONS 3
#define MAX_BREAKS 8
/* How many gaps before the root of a long chain are shown. */
#define ROOT_STEPS 2

typedef struct
{
  NornNarrator *narrator;
  NornWriter *writer;
  const NornQuestbook *book;
  NornReach reach;
  NornQuestFact gaps[MAX_GAPS];
  uint32_t gap_count;
  bool is_cut_short, has_root;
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
    norn_writer_add (self->writer, maker, false,
                     N_ ("No distinct objects of the quest meet all its preconditions"), NULL, 0);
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
  if (term != NORN_NONE && self->narrator->since.at[term] > 0)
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
  tell_gap (
      self,
      norn_writer_add (self->writer, parent, false, N_ ("Further back, it comes to this"), NULL, 0),
      &root, 0);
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
  Analyst analyst = {
    self, &self->writer, self->book, { allocator, self->book, quest, .budget = self->budget }
  };
  NornStatus status = NORN_NO_MEMORY;

  if (news->before.status == NORN_QUEST_REACHABLE && news->before.goal == goal)
    tell_breaks (&analyst, parent, chapter->step, news->before.plan, atoms);
  if (norn_words_add_view (self->world, &analyst.reach.facts, &self->store, news->quest))
    status =
        norn_reach_facts (allocator, self->book, news->quest, self->budget, &analyst.reach.facts);
  if (status != NORN_OK || tell_gaps (&analyst, parent, atoms, norn_move_unbound (0), 0) == 0)
    norn_tell_conditions (
        self,
        norn_writer_add (&self->writer, parent, false,
                         N_ ("No sequence of the quest's actions meets the whole goal"), NULL, 0),
        atoms, NULL);
  if (analyst.is_cut_short && !analyst.has_root)
    tell_root (&analyst, parent, atoms);
  self->lacks_budget |= status == NORN_BUDGET_SPENT || analyst.reach.budget < 0;
  self->writer.failed |= status == NORN_NO_MEMORY;
  norn_array_free (allocator, &analyst.reach.facts);
}
