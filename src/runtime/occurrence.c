#include "runtime/occurrence.h"

#include "runtime/casting.h"
#include "runtime/mirror.h"
#include "runtime/rules/dice.h"
#include "runtime/rules/evaluate.h"

typedef struct
{
  NornWorld *world;
  const NornProgram *program;
  NornEditing *editing;
  NornValues *values;
  NornStream dice;
  NornValue fault;
  NornValue slots[NORN_MAX_SLOTS];
} Occurrence;

static void
begin (Occurrence *self, NornWorld *world, NornEditing *editing, NornStream dice)
{
  self->world = world;
  self->program = world->program;
  self->editing = editing;
  self->values = &world->rules.values;
  self->dice = dice;
  self->fault = 0;
}

static NornStatus
finish (const Occurrence *self)
{
  if (self->fault != 0)
    return norn_rules_fail (&self->world->rules, &self->program->phrases, self->fault);
  return self->values->lacks_memory ? NORN_NO_MEMORY : NORN_OK;
}

static void
apply_effect (Occurrence *self, NornEffectKind kind, NornTerm tag, NornSymbol label)
{
  uint32_t relation = norn_ties_join_tag (&self->program->ties, tag);
  NornValue value = NORN_ABSENT;

  if (relation == NORN_NONE)
    return;
  if (kind != NORN_EFFECT_CLEAR)
    value = norn_mirror_label_value (self->world, label);
  if (kind == NORN_EFFECT_ADD)
    norn_edits_add_copy (self->editing, relation, value);
  else if (kind == NORN_EFFECT_REMOVE)
    norn_edits_remove_copy (self->editing, relation, value);
  else if (kind == NORN_EFFECT_REPLACE)
    norn_edits_replace (self->editing, relation, &value, 1);
  else
    norn_edits_withdraw (self->editing, relation, NULL, 0);
}

static void
apply_effects (Occurrence *self, const NornEffect *effects, NornRange range)
{
  for (uint32_t i = range.start; i < range.end; i++)
    apply_effect (self, effects[i].kind, effects[i].tag,
                  effects[i].fact != NORN_NONE
                      ? norn_catalog_symbol (self->world->catalog, effects[i].fact)
                      : NORN_NONE);
}

/* After a fault, all is 0. */
static NornValue
check (Occurrence *self, uint32_t node, NornValue value)
{
  value = norn_fault_catch (self->values, node, value);
  if (self->fault == 0 && norn_is_fault (value))
    self->fault = value;
  return self->fault == 0 ? value : norn_small (0);
}

/* Gives a phrase the cast, and returns its head. */
static uint32_t
enter_phrase (Occurrence *self, uint32_t phrase)
{
  const NornStatement *statement = &self->program->phrases.statements.at[phrase];
  const NornIndices *cast = &self->world->cast;

  for (uint32_t slot = 0; slot < statement->slots; slot++)
    self->slots[slot] = slot < cast->count ? cast->at[slot] : NORN_UNBOUND;
  return statement->head;
}

static NornValue
evaluate (Occurrence *self, uint32_t node)
{
  NornFrame frame = { self->values, &self->program->phrases, self->slots };

  return check (self, node, norn_evaluate (&frame, node));
}

static NornValue
roll (Occurrence *self, uint32_t phrase)
{
  uint32_t head = enter_phrase (self, phrase);
  NornValue value = evaluate (self, head);

  if (self->fault == 0 && norn_is_name (value))
    self->fault = norn_fault_new (self->values, NORN_FAULT_NOT_A_NUMBER, head, value);
  return check (self, head, norn_dice_roll (self->values, check (self, head, value), &self->dice));
}

static void
change_fact (Occurrence *self, const NornDoing *doing)
{
  const NornSyntax *phrases = &self->program->phrases;
  uint32_t head = enter_phrase (self, doing->phrase), count = 0;
  NornValue fields[NORN_MAX_FIELDS];

  norn_for_children (field, phrases, head)
    fields[count++] =
        phrases->nodes.at[field].kind != NORN_NODE_ANY ? evaluate (self, field) : NORN_UNBOUND;
  if (self->fault == 0)
    (doing->kind == NORN_DOING_STATE ? norn_edits_state : norn_edits_withdraw) (
        self->editing, doing->relation, fields, count);
}

/* One that has lost its number counts as 0. */
static void
change_variable (Occurrence *self, const NornDoing *doing)
{
  uint32_t head = self->program->phrases.statements.at[doing->phrase].head;
  NornValue value = roll (self, doing->phrase), old;

  if (doing->kind != NORN_DOING_SET)
    {
      old = norn_edits_find_least (self->editing, doing->relation);
      if (self->fault == 0 && norn_is_name (old))
        self->fault = norn_fault_new (self->values, NORN_FAULT_NOT_A_NUMBER, head, old);
      value = norn_dice_apply (
          self->values, doing->kind == NORN_DOING_ADD ? NORN_OP_ADD : NORN_OP_SUBTRACT,
          check (self, head, old != NORN_ABSENT ? old : norn_small (0)), value);
    }
  value = check (self, head, value);
  if (self->fault == 0)
    norn_edits_replace (self->editing, doing->relation, &value, 1);
}

static void
apply_doings (Occurrence *self, NornRange doings)
{
  for (uint32_t i = doings.start; i < doings.end && self->fault == 0; i++)
    {
      const NornDoing *doing = &self->program->doings.at[i];

      (doing->kind <= NORN_DOING_WITHDRAW ? change_fact : change_variable) (self, doing);
    }
}

static void
apply_event (Occurrence *self, const NornDraft *draft)
{
  const NornProgram *program = self->program;
  const NornEvent *event = &program->events.at[draft->event];
  NornWorld *world = self->world;
  NornValue happened[] = { norn_program_constant (program, event->name),
                           norn_small ((int32_t) world->place.step + 1) };

  norn_cast_event (world, event, norn_stream_turn (draft->stream, NORN_STREAM_CASTS),
                   &self->editing->budget);
  for (uint32_t i = event->rolls.start; i < event->rolls.end && !self->values->lacks_memory; i++)
    {
      NornValue number = roll (self, program->rolls.at[i]);

      norn_net_push (world->rules.net, &world->cast, number);
    }
  if (self->values->lacks_memory)
    return;
  apply_effects (self, program->effects.at, event->effects);
  apply_doings (self, event->doings);
  if (program->ties.happened != NORN_NONE)
    norn_edits_state (self->editing, program->ties.happened, happened, 2);
}

static void
apply_atoms (Occurrence *self, NornRange atoms, const NornMove *move, bool states)
{
  const NornQuestbook *book = &self->program->questbook;

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      uint32_t relation =
          norn_ties_join_quest_relation (&self->program->ties, book->atoms.at[i].relation);
      NornValue fields[NORN_MAX_PARAMETERS];
      NornQuestFact fact;

      if (relation == NORN_NONE)
        continue;
      norn_atom_bind (book, &book->atoms.at[i], move->objects, &fact);
      (states ? norn_edits_state : norn_edits_withdraw) (
          self->editing, relation, fields, norn_mirror_fact_values (self->program, &fact, fields));
    }
}

static void
apply_move (Occurrence *self, const NornMove *move)
{
  const NornAction *action = &self->program->questbook.actions.at[move->action];

  apply_atoms (self, action->rem, move, false);
  apply_atoms (self, action->add, move, true);
}

/* The next quest in the chapter's news whose status the rules lack, as that fact. */
static bool
find_untold_status (NornWorld *world, uint32_t *next, NornValue fields[2])
{
  const NornChapter *chapter = &world->saga.chapters.at[world->saga.current];

  for (; *next < chapter->news.count; ++*next)
    {
      uint32_t quest = chapter->news.at[*next].quest;
      NornStanding standing = world->saga.standings.at[quest];

      if (standing.grounds != NORN_GROUNDS_WAITING
          && norn_mirror_status_values (world, quest, standing.status, fields)
          && !norn_rules_is_stated (&world->rules, world->program->ties.quest_status, fields, 2))
        return true;
    }
  return false;
}

bool
norn_occurrence_owes_statuses (NornWorld *world)
{
  NornChapter *chapter = &world->saga.chapters.at[world->saga.current];
  NornValue fields[2];

  if (world->program->ties.quest_status == NORN_NONE)
    return false;
  if (find_untold_status (world, &chapter->told, fields))
    return true;
  /* The last of the news may yet be rewritten. */
  chapter->told -= chapter->told > 0;
  return false;
}

static void
tell_statuses (Occurrence *self)
{
  uint32_t next = self->world->saga.chapters.at[self->world->saga.current].told;

  for (NornValue fields[2]; find_untold_status (self->world, &next, fields); next++)
    norn_edits_replace (self->editing, self->program->ties.quest_status, fields, 2);
}

NornStatus
norn_occurrence_make (NornWorld *world, const NornDraft *draft, NornEditing *editing)
{
  const NornChoice *choice = &draft->choice;
  Occurrence self;

  begin (&self, world, editing, norn_stream_turn (draft->stream, NORN_STREAM_DICE));
  world->cast.count = 0;
  if (draft->amends)
    tell_statuses (&self);
  else if (draft->event != NORN_NONE)
    apply_event (&self, draft);
  else if (choice->kind == NORN_STEP_MOVED)
    apply_move (&self, &draft->move);
  else
    apply_effect (&self, choice->effect,
                  norn_catalog_find_relation (world->catalog,
                                              norn_catalog_text (world->catalog, choice->name)),
                  choice->label);
  return finish (&self);
}

NornStatus
norn_occurrence_conclude (NornWorld *world, NornDraft *draft, NornEditing *editing)
{
  const NornProgram *program = world->program;
  NornStream stream = norn_stream_turn (draft->stream, NORN_STREAM_OUTCOMES);
  NornStatus status = norn_cast_outcome (world, &program->events.at[draft->event], stream,
                                         &editing->budget, &draft->outcome);
  Occurrence self;

  if (status != NORN_OK || draft->outcome == NORN_NONE)
    return status;
  begin (&self, world, editing, norn_stream_turn (stream, NORN_STREAM_DICE));
  apply_effects (&self, program->effects.at, program->outcomes.at[draft->outcome].effects);
  apply_doings (&self, program->outcomes.at[draft->outcome].doings);
  return finish (&self);
}

void
norn_occurrence_open (NornWorld *world)
{
  const NornProgram *program = world->program;
  NornEditing editing = { &world->rules, .log = &world->rules.script.log };
  NornValue fields[2];
  Occurrence self;

  begin (&self, world, &editing, 0);
  apply_effects (&self, program->starting_state.at,
                 (NornRange){ 0, program->starting_state.count });
  for (uint32_t i = 0; i < world->saga.opening.length; i++)
    {
      NornMove move = norn_world_plan_move (world, world->saga.opening, i);

      apply_move (&self, &move);
    }
  for (uint32_t quest = 0;
       program->ties.quest_status != NORN_NONE && quest < program->questbook.quests.count; quest++)
    if (norn_mirror_status_values (world, quest, NORN_QUEST_INACTIVE, fields))
      norn_edits_state (&editing, program->ties.quest_status, fields, 2);
  editing.log->count = 0;
}

const NornEventOutcome *
norn_step_outcome (const NornWorld *world, NornPlace place)
{
  NornScene scene;

  if (world->program->outcomes.count == 0 || place.step == 0)
    return NULL;
  scene = norn_history_scene (&world->history, place);
  return scene.step == place.step && scene.outcome != NORN_NONE
             ? &world->program->outcomes.at[scene.outcome]
             : NULL;
}

NornCast
norn_step_cast (const NornWorld *world, NornPlace place)
{
  const NornProgram *program = world->program;
  uint32_t event = place.step > 0 ? norn_history_step (&world->history, place).event : NORN_NONE;
  const NornEventOutcome *outcome = norn_step_outcome (world, place);
  NornRange names = outcome != NULL      ? outcome->variables
                    : event != NORN_NONE ? program->events.at[event].variables
                                         : (NornRange){ 0 };

  if (norn_range_length (names) == 0)
    return (NornCast){ 0 };
  return (NornCast){ program->variables.at + names.start,
                     world->casts.at + norn_history_scene (&world->history, place).cast,
                     norn_range_length (names) };
}

NornStatus
norn_world_list_cast (const NornWorld *world, NornPlace place, uint32_t index,
                      NornFacts **out_facts)
{
  NornCast cast = norn_step_cast (world, place);
  NornFacts *facts = norn_facts_new (&world->rules);

  for (uint32_t i = 0; i < cast.count; i++)
    norn_facts_add_result (facts, cast.names[i], cast.values[i]);
  return norn_facts_finish (facts, NORN_OK, out_facts);
}
