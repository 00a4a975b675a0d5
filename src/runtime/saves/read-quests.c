/* Reads what a save has of quests: their facts, moves and standings. */
#include "runtime/quests/facts.h"
#include "runtime/quests/watches.h"
#include "runtime/saves/reader.h"

/* A context is a realm times this, plus a kind. */
#define KINDS 8

static uint32_t
find_realm (const NornProgram *program, NornSymbol name, uint32_t context)
{
  for (uint32_t i = 0; i < program->questbook.realms.count; i++)
    if (program->questbook.realms.at[i] == name)
      return i;
  return NORN_NONE;
}

static uint32_t
find_declared (const NornProgram *program, NornSymbol name, uint32_t context)
{
  return norn_questbook_find (&program->questbook, context % KINDS, context / KINDS, name);
}

/* A project that gains or loses its script keeps its first world. */
static uint32_t
get_realm (NornSaveReader *self)
{
  uint32_t realm = norn_save_find (self, norn_save_get_name (self), NORN_AS_WRITTEN, find_realm, 0);

  return realm != NORN_NONE ? realm : 0;
}

static uint32_t
find_or_drop (NornSaveReader *self, uint32_t name, uint32_t realm, NornDeclaredKind kind)
{
  static const uint8_t drops[] = { [NORN_DECLARED_OBJECT] = NORN_DROP_OBJECT,
                                   [NORN_DECLARED_RELATION] = NORN_DROP_RELATION,
                                   [NORN_DECLARED_ACTION] = NORN_DROP_ACTION,
                                   [NORN_DECLARED_QUEST] = NORN_DROP_QUEST };
  uint32_t context = realm * KINDS + kind;
  uint32_t found = kind == NORN_DECLARED_QUEST || kind == NORN_DECLARED_ACTION
                       ? norn_save_find_bearer (self, name, find_declared, context)
                       : norn_save_find (self, name, NORN_AS_WRITTEN, find_declared, context);

  return found != NORN_NONE ? found : norn_save_drop (self, drops[kind], name);
}

/* An action or a relation, with objects that fit it; or NORN_NONE. */
static uint32_t
get_call (NornSaveReader *self, NornDeclaredKind kind, uint32_t out_objects[NORN_MAX_PARAMETERS])
{
  const NornQuestbook *book = &self->program->questbook;
  uint32_t realm = get_realm (self), name = norn_save_get_name (self);
  uint32_t index = find_or_drop (self, name, realm, kind);
  uint32_t count = norn_save_get (self, NORN_MAX_PARAMETERS);
  bool is_action = kind == NORN_DECLARED_ACTION, is_known = index != NORN_NONE, fits;

  for (uint32_t i = 0; i < count; i++)
    is_known &= (out_objects[i] =
                     find_or_drop (self, norn_save_get_name (self), realm, NORN_DECLARED_OBJECT))
                != NORN_NONE;
  if (!is_known)
    return NORN_NONE;
  fits = count == (is_action ? norn_action_arity : norn_relation_arity) (book, index);
  for (uint32_t i = 0; fits && i < count; i++)
    fits =
        is_action
            ? norn_parameter_accepts (
                book, &book->parameters.at[book->actions.at[index].parameters.start + i],
                out_objects[i])
            : norn_object_has_type (book, out_objects[i],
                                    book->indices.at[book->relations.at[index].fields.start + i]);
  return fits ? index : norn_save_drop (self, NORN_DROP_MISFIT, name);
}

bool
norn_save_get_move (NornSaveReader *self, NornMove *out_move)
{
  return (out_move->action = get_call (self, NORN_DECLARED_ACTION, out_move->objects)) != NORN_NONE;
}

bool
norn_save_get_quest_fact (NornSaveReader *self, NornQuestFact *out_fact)
{
  return (out_fact->relation = get_call (self, NORN_DECLARED_RELATION, out_fact->objects))
         != NORN_NONE;
}

/* These two give false unless the quest, which may be NULL, could plan that step. */
static bool
get_wait (NornSaveReader *self, const NornQuest *quest, NornMove *out_move)
{
  NornQuestFact fact, awaited;

  if (!norn_save_get_quest_fact (self, &fact) || quest == NULL)
    return false;
  for (out_move->action = quest->waits.start; out_move->action < quest->waits.end;
       out_move->action++)
    if (norn_program_move_awaits (self->program, out_move, &awaited)
        && norn_quest_facts_equal (&self->program->questbook, &fact, &awaited))
      return true;
  return false;
}

static bool
get_action (NornSaveReader *self, const NornQuest *quest, NornMove *out_move)
{
  const NornQuestbook *book = &self->program->questbook;
  bool is_allowed = false;

  if (!norn_save_get_move (self, out_move) || quest == NULL)
    return false;
  for (uint32_t i = quest->actions.start; i < quest->actions.end; i++)
    is_allowed |= book->indices.at[i] == out_move->action;
  for (uint32_t i = 0; i < norn_action_arity (book, out_move->action); i++)
    {
      is_allowed &= norn_quest_lists_object (book, quest, out_move->objects[i]);
      for (uint32_t other = 0; other < i; other++)
        is_allowed &= out_move->objects[other] != out_move->objects[i];
    }
  return is_allowed;
}

/* It is empty unless all its steps are still the quest's. */
static NornPlan
get_plan (NornSaveReader *self, const NornQuest *quest)
{
  NornSaga *saga = &self->world->saga;
  NornPlan plan = { saga->plan_steps.count };
  NornMove move = { 0 };
  bool is_whole = true;

  for (uint32_t flags; (flags = norn_save_get_item (self)) != 0; plan.length++)
    {
      is_whole &= (flags & NORN_ITEM_IS_WAIT ? get_wait : get_action) (self, quest, &move);
      if (is_whole)
        norn_save_has_memory (
            self,
            norn_array_push (self->allocator, &saga->plan_steps, saga->moves.count)
                && norn_array_push (self->allocator, &saga->moves, move.action)
                && norn_array_append (self->allocator, &saga->moves, move.objects,
                                      norn_action_arity (&self->program->questbook, move.action)));
    }
  return is_whole && plan.length > 0 ? plan : (NornPlan){ 0 };
}

/* A stale save has no use for it, since its quests are all looked at again. */
static uint32_t
get_watch (NornSaveReader *self, uint32_t quest)
{
  NornIndices patterns = { 0 };
  uint32_t watch = 0;

  for (uint32_t flags; (flags = norn_save_get_item (self)) != 0;)
    {
      uint32_t relation = norn_save_find_relation (self, norn_save_get_name (self));
      NornValue fields[NORN_MAX_FIELDS];
      uint32_t count = norn_save_get_values (self, NORN_UNBOUND, fields);

      if (relation != NORN_NONE)
        norn_save_has_memory (self, norn_watch_write (self->allocator, &patterns, relation,
                                                      flags & NORN_ITEM_IS_ROLL, fields, count));
    }
  if (quest != NORN_NONE && !self->origin->is_stale)
    watch = norn_watch_join (self->world, quest, &patterns, 0, 0);
  norn_save_has_memory (self, watch != NORN_NONE);
  norn_array_free (self->allocator, &patterns);
  return watch;
}

static bool
has_grounds (NornStanding standing)
{
  if (standing.status == NORN_QUEST_UNKNOWN)
    return standing.grounds > NORN_GROUNDS_WAITING;
  return standing.grounds
         <= (standing.status == NORN_QUEST_REACHABLE ? NORN_GROUNDS_NONE : NORN_GROUNDS_PROOF);
}

static void
get_parent (NornSaveReader *self, NornStanding *standing)
{
  const NornQuest *quests = self->program->questbook.quests.at;

  if (norn_save_get (self, 1))
    {
      uint32_t realm = get_realm (self);

      standing->parent = find_or_drop (self, norn_save_get_name (self), realm, NORN_DECLARED_QUEST);
    }
  standing->parent_goal = norn_save_get (self, UINT32_MAX);
  if (standing->parent == NORN_NONE
      || standing->parent_goal >= norn_range_length (quests[standing->parent].goals))
    standing->parent_goal = 0;
}

static void
get_standing (NornSaveReader *self)
{
  uint32_t realm = get_realm (self), name = norn_save_get_name (self);
  uint32_t index = find_or_drop (self, name, realm, NORN_DECLARED_QUEST);
  const NornQuest *quest = index != NORN_NONE ? &self->program->questbook.quests.at[index] : NULL;
  NornStanding standing = { norn_save_get (self, NORN_QUEST_UNKNOWN), .parent = NORN_NONE };

  standing.grounds = norn_save_get (self, NORN_GROUNDS_STOPPED);
  standing.goal = norn_save_get (self, UINT32_MAX);
  standing.is_shortest = norn_save_get (self, 1);
  get_parent (self, &standing);
  standing.plan = get_plan (self, quest);
  standing.watch = get_watch (self, index);
  if (!norn_decoder_require (
          &self->in, has_grounds (standing)
                         && (standing.plan.length == 0 || standing.status == NORN_QUEST_REACHABLE))
      || quest == NULL)
    return;
  if (standing.goal >= norn_range_length (quest->goals))
    {
      norn_save_drop (self, NORN_DROP_GOAL, name);
      standing.goal = norn_range_length (quest->goals) - 1;
      self->origin->is_stale = true;
    }
  if (standing.status == NORN_QUEST_REACHABLE && standing.plan.length == 0)
    {
      norn_save_drop (self, NORN_DROP_PLAN, name);
      standing.status = NORN_QUEST_UNKNOWN;
      standing.grounds = NORN_GROUNDS_WAITING;
      self->origin->is_stale = true;
    }
  self->origin->standings.at[index] = standing;
}

void
norn_save_get_quests (NornSaveReader *self)
{
  NornOrigin *origin = self->origin;
  NornSaga *saga = &self->world->saga;

  norn_save_has_memory (
      self, norn_array_append (self->allocator, &origin->standings, NULL, saga->standings.count));
  for (uint32_t i = 0; i < origin->standings.count; i++)
    origin->standings.at[i].since = NORN_NONE;
  for (uint32_t count = norn_decode_count (&self->in); count > 0 && !self->in.failed; count--)
    get_standing (self);
  saga->start_moves = saga->opening_words = saga->moves.count;
  saga->start_plan_steps = saga->opening_steps = saga->plan_steps.count;
}
