/* The moves that a player has: the legal ones, and the one that a quest's plan calls for. */
#include "runtime/quests/facts.h"

#define LOOKUP_COST 4
#define MAX_DEPTH 256
#define FEW_FACTS 8

/* A fact in a hash chain, and the start of some chain. Links are numbers plus one. */
typedef struct
{
  NornTerm term;
  uint32_t next, first;
} Link;

/* Each depth of the search always goes through the same atom. When it comes there again, it files
 * the facts by the fields that it knows. */
typedef struct
{
  bool is_reached;
  NORN_ARRAY (Link) links;
} Depth;

/* A backtracking search for an action's objects. Sets of parameters are bits. */
typedef struct
{
  const NornWorld *world;
  const NornQuestbook *book;
  const NornAction *action;
  NornMove move;
  int64_t *budget;
  NornMoveVisitor visit;
  void *data;
  uint32_t depth;
  Depth depths[NORN_MAX_PARAMETERS];
} Lister;

static bool bind_more (Lister *self, uint64_t bound, uint64_t checked);

static uint64_t
parameters_of (const NornQuestbook *book, const NornAtom *atom)
{
  uint64_t parameters = 0;

  for (uint32_t i = 0; i < norn_relation_arity (book, atom->relation); i++)
    if (book->indices.at[atom->arguments + i] & NORN_PARAMETER)
      parameters |= UINT64_C (1) << (book->indices.at[atom->arguments + i] & ~NORN_PARAMETER);
  return parameters;
}

static Link *
find_chain (const Lister *self, const NornAtom *atom, uint64_t bound, const NornQuestFact *fact)
{
  const Depth *depth = &self->depths[self->depth];
  uint64_t hash = 0;

  for (uint32_t i = 0; i < norn_relation_arity (self->book, atom->relation); i++)
    {
      uint32_t argument = self->book->indices.at[atom->arguments + i];

      if (!(argument & NORN_PARAMETER) || bound >> (argument & ~NORN_PARAMETER) & 1)
        hash = norn_mix (hash + fact->objects[i] + 1);
    }
  return &depth->links.at[(uint32_t) hash % depth->links.count];
}

/* Without the memory for that, the facts are gone through each time. */
static void
file_facts (Lister *self, const NornAtom *atom, uint64_t bound, NornTerm head)
{
  const NornCell *cells = self->world->store.at;
  Depth *depth = &self->depths[self->depth];
  NornQuestFact fact = { 0 };
  uint32_t count = 0;

  if (!norn_array_append (&self->world->config.allocator, &depth->links, NULL, cells[head].count))
    return;
  for (NornTerm term = cells[head].next; term != head; term = cells[term].next)
    {
      Link *chain;

      norn_quest_fact_read (self->world, term, &fact);
      chain = find_chain (self, atom, bound, &fact);
      depth->links.at[count].term = term;
      depth->links.at[count].next = chain->first;
      chain->first = ++count;
    }
  *self->budget -= (int64_t) LOOKUP_COST * count;
}

static bool
bind_to (Lister *self, const NornAtom *atom, uint64_t bound, NornTerm term)
{
  NornQuestFact fact = { 0 };
  uint64_t more = bound;
  bool goes_on;

  if ((*self->budget -= LOOKUP_COST) < 0)
    return false;
  norn_quest_fact_read (self->world, term, &fact);
  if (!norn_atom_match (self->book, atom, &fact, &self->move, &more))
    return true;
  self->depth++;
  goes_on = bind_more (self, more, bound);
  self->depth--;
  return goes_on;
}

static bool
bind_through (Lister *self, const NornAtom *atom, uint64_t bound)
{
  const NornCell *cells = self->world->store.at;
  NornTerm head = self->book->relations.at[atom->relation].term;
  Depth *depth = &self->depths[self->depth];
  NornQuestFact known;

  if (depth->is_reached && depth->links.count == 0 && cells[head].count > FEW_FACTS)
    file_facts (self, atom, bound, head);
  depth->is_reached = true;
  if (depth->links.count == 0)
    {
      for (NornTerm term = cells[head].next; term != head; term = cells[term].next)
        if (!bind_to (self, atom, bound, term))
          return false;
      return true;
    }
  norn_atom_bind (self->book, atom, self->move.objects, &known);
  for (uint32_t link = find_chain (self, atom, bound, &known)->first; link > 0;
       link = depth->links.at[link - 1].next)
    if (!bind_to (self, atom, bound, depth->links.at[link - 1].term))
      return false;
  return true;
}

static bool
bind_freely (Lister *self, uint32_t parameter, uint64_t bound)
{
  const NornParameter *wanted =
      &self->book->parameters.at[self->action->parameters.start + parameter];

  for (uint32_t object = 0; object < self->book->objects.count; object++)
    {
      self->move.objects[parameter] = object;
      if (--*self->budget < 0
          || (norn_parameter_accepts (self->book, wanted, object)
              && !bind_more (self, bound | UINT64_C (1) << parameter, bound)))
        return false;
    }
  return true;
}

/* The preconditions within `checked` are known to hold. False ends the whole search. */
static bool
bind_more (Lister *self, uint64_t bound, uint64_t checked)
{
  const NornAtom *narrowest = NULL;
  uint64_t least = UINT64_MAX;
  uint32_t parameter = 0;

  for (uint32_t i = self->action->pre.start; i < self->action->pre.end; i++)
    {
      const NornAtom *atom = &self->book->atoms.at[i];
      uint64_t needs = parameters_of (self->book, atom);
      uint64_t width = self->world->store.at[self->book->relations.at[atom->relation].term].count;

      *self->budget -= LOOKUP_COST;
      if ((needs & ~bound) == 0 && (bound == 0 || (needs & ~checked) != 0)
          && !norn_atoms_hold (self->world, (NornRange){ i, i + 1 }, self->move.objects, NULL))
        return true;
      /* One that shares nothing with what is bound multiplies the work. */
      if ((needs & bound) == 0)
        width *= width;
      if ((needs & ~bound) != 0 && !atom->is_negated && width < least)
        {
          narrowest = atom;
          least = width;
        }
    }
  if (narrowest != NULL)
    return bind_through (self, narrowest, bound);
  while (bound >> parameter & 1)
    parameter++;
  return parameter < norn_range_length (self->action->parameters)
             ? bind_freely (self, parameter, bound)
             : self->visit (self->data, &self->move);
}

NORN_APART NornStatus
norn_world_visit_moves (const NornWorld *world, uint32_t action, int64_t *budget,
                        NornMoveVisitor visit, void *data)
{
  const NornQuestbook *book = &world->program->questbook;
  Lister lister = { world, book, NULL, { action }, budget, visit, data };
  bool is_whole;

  if (action >= book->actions.count)
    return NORN_INVALID;
  lister.action = &book->actions.at[action];
  if (world->ended || lister.action->is_abstract)
    return NORN_OK;
  is_whole = bind_more (&lister, 0, 0);
  for (Depth *depth = lister.depths;
       depth < lister.depths + NORN_MAX_PARAMETERS && depth->is_reached; depth++)
    norn_array_free (&world->config.allocator, &depth->links);
  return is_whole || *budget >= 0 ? NORN_OK : NORN_BUDGET_SPENT;
}

/* Looks for the quest whose plan's first step plays another on. Quests may list one another, so
 * `visits` bounds the descent. */
typedef struct
{
  const NornWorld *world;
  bool takes_waits; /* else one that waits is found only where no other has a move */
  uint32_t visits;
} Descent;

static const NornAction *
head_of (const NornWorld *world, uint32_t quest)
{
  return &world->program->questbook.actions
              .at[*norn_saga_plan_step (&world->saga, world->saga.standings.at[quest].plan, 0)];
}

static bool
will_do (const Descent *self, uint32_t quest)
{
  return quest != NORN_NONE && (self->takes_waits || !head_of (self->world, quest)->is_wait);
}

static uint32_t
descend (Descent *self, uint32_t quest, uint32_t depth)
{
  const NornWorld *world = self->world;
  const NornQuestbook *book = &world->program->questbook;
  NornStanding standing = world->saga.standings.at[quest];
  NornRange subquests = book->quests.at[quest].subquests;
  uint32_t found = NORN_NONE;
  bool delegates;

  if (standing.status != NORN_QUEST_REACHABLE)
    return NORN_NONE;
  delegates = norn_action_delegates (head_of (world, quest));
  if (depth == MAX_DEPTH || self->visits == 0)
    subquests.end = subquests.start;
  else
    self->visits--;

  /* A subquest that it opened for this goal is played to its end, even if that takes the player
   * from where the N/A action was to be. Others serve only at an N/A action. */
  for (int pass = 0; pass < 1 + delegates; pass++)
    for (uint32_t i = subquests.start; i < subquests.end && !will_do (self, found); i++)
      {
        const NornStanding *subquest = &world->saga.standings.at[book->indices.at[i]];
        uint32_t below =
            (subquest->parent == quest && subquest->parent_goal == standing.goal) == (pass == 0)
                ? descend (self, book->indices.at[i], depth + 1)
                : NORN_NONE;

        found = below != NORN_NONE ? below : found;
      }
  return found == NORN_NONE && !delegates ? quest : found;
}

static bool
find_next (Descent self, uint32_t quest, NornMove *out_move, uint32_t *out_quest)
{
  const NornQuestbook *book = &self.world->program->questbook;
  NornRange wanted =
      quest != NORN_NONE ? (NornRange){ quest, quest + 1 } : (NornRange){ 0, book->quests.count };
  uint32_t found = NORN_NONE;

  if (!norn_world_is_planned (self.world) || wanted.end > book->quests.count)
    return false;
  for (uint32_t i = wanted.start; i < wanted.end && !will_do (&self, found); i++)
    {
      self.visits = book->quests.count + MAX_DEPTH;
      if (quest != NORN_NONE || book->quests.at[i].is_main)
        found = descend (&self, i, 0);
    }
  if (!will_do (&self, found))
    return false;
  *out_move = norn_world_plan_move (self.world, self.world->saga.standings.at[found].plan, 0);
  if (out_quest != NULL)
    *out_quest = found;
  return true;
}

bool
norn_world_next_move (const NornWorld *world, uint32_t quest, NornMove *out_move,
                      uint32_t *out_quest)
{
  return find_next ((Descent){ world, false }, quest, out_move, out_quest);
}

bool
norn_world_next_plan_step (const NornWorld *world, uint32_t quest, NornMove *out_move,
                           uint32_t *out_quest)
{
  return find_next ((Descent){ world, true }, quest, out_move, out_quest);
}
