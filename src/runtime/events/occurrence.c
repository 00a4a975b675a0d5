#include "runtime/events/occurrence.h"

#include "runtime/events/casting.h"
#include "runtime/events/plays.h"
#include "runtime/rules/dice.h"
#include "runtime/rules/evaluate.h"
#include "runtime/ties/mirror.h"

typedef struct
{
  NornWorld *world;
  const NornProgram *program;
  NornEditing *editing;
  NornValues *values;
  NornBound bound; /* of the storyline */
  NornStream dice;
  NornValue fault;
  NornValue slots[NORN_MAX_SLOTS];
} Occurrence;

static void
begin (Occurrence *self, NornWorld *world, NornEditing *editing, uint32_t storyline,
       NornStream dice)
{
  self->world = world;
  self->program = world->program;
  self->editing = editing;
  self->values = &world->rules.values;
  self->bound = norn_storyline_binding (world, storyline);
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
  NornValue value = NORN_UNBOUND;

  if (relation == NORN_NONE)
    return;
  if (kind != NORN_EFFECT_CLEAR)
    value = norn_mirror_label_value (self->world, label);
  (kind == NORN_EFFECT_ADD       ? norn_edits_add_copy
   : kind == NORN_EFFECT_REPLACE ? norn_edits_replace
                                 : norn_edits_remove_copy) (
      self->editing, norn_mirror_shelf (self->world, relation, self->bound), value);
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

/* `value` is that of `node`, and `name` that of its roll or variable. */
static NornValue
roll_value (Occurrence *self, NornValue name, uint32_t node, NornValue value)
{
  const NornSteering *steering = &self->world->steering;

  if (self->fault == 0 && norn_is_name (value))
    self->fault = norn_fault_new (self->values, NORN_FAULT_NOT_A_NUMBER, node, value);
  value = check (self, node, value);
  if (!NORN_FOR_TOOLS || steering->roll == NULL || !norn_is_dice (self->values, value))
    return check (self, node,
                  norn_direct_roll (self->world, name, value,
                                    norn_dice_roll (self->values, value, &self->dice)));
  self->dice = norn_stream_advance (self->dice);
  return check (self, node, steering->roll (steering->data, self->dice, value));
}

static NornValue
roll (Occurrence *self, NornValue name, uint32_t phrase)
{
  uint32_t head = enter_phrase (self, phrase);

  return roll_value (self, name, head, evaluate (self, head));
}

static NornValue
name_relation (const Occurrence *self, const NornDoing *doing)
{
  return self->world->rules.relations.all.at[doing->relation].name;
}

/* Whether a fact of so many fields gives a variable its number. */
static bool
sets_variable (const NornWorld *world, uint32_t relation, uint32_t count)
{
  const NornTie *tie =
      norn_ties_of (&world->program->ties, &world->rules.relations.all.at[relation]);

  return tie != NULL && tie->is_variable && norn_tie_has_binding (tie, count - 1);
}

void
norn_occurrence_state (const NornWorld *world, NornEditing *editing, uint32_t relation,
                       const NornValue *fields, uint32_t count)
{
  if (sets_variable (world, relation, count))
    norn_edits_replace (editing,
                        norn_mirror_shelf (world, relation, (NornBound){ fields, count - 1 }),
                        fields[count - 1]);
  else
    norn_edits_state (editing, relation, fields, count);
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
  if (doing->kind == NORN_DOING_STATE && count > 0
      && sets_variable (self->world, doing->relation, count))
    fields[count - 1] = roll_value (self, name_relation (self, doing), head, fields[count - 1]);
  if (self->fault == 0 && doing->kind == NORN_DOING_STATE)
    norn_occurrence_state (self->world, self->editing, doing->relation, fields, count);
  else if (self->fault == 0)
    norn_edits_withdraw (self->editing, doing->relation, fields, count);
}

/* One that has lost its number counts as 0. A fault is blamed on `node`. */
static void
assign (Occurrence *self, NornShelf shelf, NornDoingKind kind, NornValue value, uint32_t node)
{
  if (kind != NORN_DOING_SET)
    {
      NornValue old = norn_edits_find_least (self->editing, shelf);

      if (self->fault == 0 && norn_is_name (old))
        self->fault = norn_fault_new (self->values, NORN_FAULT_NOT_A_NUMBER, node, old);
      value =
          norn_dice_apply (self->values, kind == NORN_DOING_ADD ? NORN_OP_ADD : NORN_OP_SUBTRACT,
                           check (self, node, old != NORN_ABSENT ? old : norn_small (0)), value);
    }
  value = check (self, node, value);
  if (self->fault == 0)
    norn_edits_replace (self->editing, shelf, value);
}

static void
change_variable (Occurrence *self, const NornDoing *doing)
{
  assign (self,
          norn_mirror_shelf (self->world, doing->relation,
                             (NornBound){ self->bound.values, doing->binding }),
          doing->kind, roll (self, name_relation (self, doing), doing->phrase),
          self->program->phrases.statements.at[doing->phrase].head);
}

static NornShelf
find_clock (const NornWorld *world)
{
  return norn_mirror_shelf (
      world, norn_ties_join_tag (&world->program->ties, world->program->clock), (NornBound){ 0 });
}

NornValue
norn_occurrence_read_clock (NornWorld *world)
{
  NornValue time = world->program->clock != NORN_NONE
                       ? norn_edits_find_least (&(NornEditing){ &world->rules }, find_clock (world))
                       : NORN_ABSENT;

  return time != NORN_ABSENT ? time : norn_small (0);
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

uint32_t
norn_happened_fields (const NornWorld *world, const uint32_t happening[3], NornValue *out_fields)
{
  NornBound bound = norn_storyline_binding (world, happening[1]);

  out_fields[0] =
      norn_program_constant (world->program, world->program->events.at[happening[0]].name);
  out_fields[1] = happening[2];
  norn_pad_fields (out_fields + 2, bound.count, bound.values, bound.count);
  return 2 + bound.count;
}

static void
state_happened (Occurrence *self, NornHappening one)
{
  NornValue fields[2 + NORN_MAX_BINDING];

  norn_edits_state (self->editing, self->program->ties.happened, fields,
                    norn_happened_fields (
                        self->world, (uint32_t[]){ one.event, one.storyline, one.time }, fields));
}

NornStatus
norn_occurrence_make_event (NornWorld *world, NornHappening happening, NornEditing *editing)
{
  const NornProgram *program = world->program;
  const NornEvent *event = &program->events.at[happening.event];
  Occurrence self;

  begin (&self, world, editing, happening.storyline,
         norn_stream_turn (happening.stream, NORN_STREAM_DICE));
  happening.time = program->clock != NORN_NONE
                       ? norn_occurrence_read_clock (world)
                       : norn_small ((int32_t) (world->origin.steps + world->place.step)
                                     + !world->rules.proposal.draft.amends);
  norn_sequel_add (world, &happening);
  if (norn_world_is_directed (world))
    world->director->begin (world->director, &happening);
  for (uint32_t i = event->rolls.start; i < event->rolls.end && !self.values->lacks_memory; i++)
    {
      NornValue number =
          roll (&self, program->variables.at[event->variables.start + world->cast.count],
                program->rolls.at[i]);

      norn_net_push (world->rules.net, &world->cast, number);
    }
  if (self.values->lacks_memory)
    return NORN_NO_MEMORY;
  apply_effects (&self, program->effects.at, event->effects);
  apply_doings (&self, event->doings);
  if (program->ties.happened != NORN_NONE)
    state_happened (&self, happening);
  return finish (&self);
}

static NornStatus
cast_and_make (NornWorld *world, NornDraft *draft, NornEditing *editing)
{
  const NornEvent *event = &world->program->events.at[draft->event];
  NornStream stream = norn_stream_turn (draft->stream, NORN_STREAM_CASTS);
  NornStatus status = NORN_OK;
  NornPlay play;

  world->cast.count = 0;
  if (draft->choice.kind == NORN_STEP_PLAYED && norn_play_read (world, &draft->choice, &play))
    status = norn_play_cast (world, &play, stream, &editing->budget);
  else
    norn_cast_event (world, draft->storyline, event, stream, &editing->budget);
  if (status != NORN_OK || world->rules.values.lacks_memory)
    return status != NORN_OK ? status : NORN_NO_MEMORY;
  draft->storyline = norn_storyline_find (world, event->ruleset, world->cast.at);
  return norn_occurrence_make_event (
      world, (NornHappening){ draft->event, draft->storyline, NORN_NONE, .stream = draft->stream },
      editing);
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

  for (NornValue fields[2]; self->program->ties.quest_status != NORN_NONE
                            && find_untold_status (self->world, &next, fields);
       next++)
    norn_edits_replace (self->editing,
                        (NornShelf){ self->program->ties.quest_status, 1, false, { fields[0] } },
                        fields[1]);
}

NornStatus
norn_occurrence_make (NornWorld *world, NornDraft *draft, NornEditing *editing)
{
  const NornChoice *choice = &draft->choice;
  Occurrence self;

  if (draft->event != NORN_NONE)
    return cast_and_make (world, draft, editing);
  begin (&self, world, editing, draft->storyline, 0);
  if (draft->amends)
    tell_statuses (&self);
  else if (choice->kind == NORN_STEP_DRAWN)
    assign (&self, find_clock (world), NORN_DOING_ADD, norn_small (1), NORN_NONE);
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
norn_occurrence_conclude (NornWorld *world, NornEditing *editing)
{
  const NornProgram *program = world->program;
  NornHappening *last = &world->sequel.happenings.at[world->sequel.happenings.count - 1];
  NornStream stream = norn_stream_turn (last->stream, NORN_STREAM_OUTCOMES);
  NornStatus status = norn_cast_outcome (world, &program->events.at[last->event], stream,
                                         &editing->budget, &last->outcome);
  Occurrence self;

  if (status != NORN_OK || last->outcome == NORN_NONE)
    return status;
  begin (&self, world, editing, last->storyline, norn_stream_turn (stream, NORN_STREAM_DICE));
  apply_effects (&self, program->effects.at, program->outcomes.at[last->outcome].effects);
  apply_doings (&self, program->outcomes.at[last->outcome].doings);
  return finish (&self);
}

/* A variable for which a number is stated already keeps that. */
void
norn_occurrence_begin_storyline (NornWorld *world, uint32_t storyline, NornEditing *editing)
{
  const NornProgram *program = world->program;
  NornRange labels =
      program->rulesets.at[world->storylines.all.at[storyline].ruleset].starting_state;
  Occurrence self;

  begin (&self, world, editing, storyline, 0);
  for (uint32_t i = labels.start; i < labels.end; i++)
    {
      const NornTie *tie =
          norn_ties_find (&program->ties, &program->ties.by_tag, program->starting_state.at[i].tag);

      if (tie == NULL || !tie->is_variable
          || norn_edits_find_least (editing, norn_mirror_shelf (world, tie->relation, self.bound))
                 == NORN_ABSENT)
        apply_effects (&self, program->starting_state.at, (NornRange){ i, i + 1 });
    }
}

void
norn_occurrence_open (NornWorld *world)
{
  const NornProgram *program = world->program;
  NornEditing editing = { &world->rules, .log = &world->rules.script.log };
  NornValue fields[2];
  Occurrence self;

  begin (&self, world, &editing, NORN_MAIN, 0);
  apply_effects (&self, program->starting_state.at, program->rulesets.at[NORN_MAIN].starting_state);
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
