/* Plays a history again, branch by branch and turn by turn (history.h). The two worlds number
 * things differently, so all that passes between them goes by name.
 *
 * Where both have a clock, a round may now have more turns or fewer. It is played out or cut short,
 * so that each choice keeps its time.
 */
#include "runtime/history/replay.h"

#include <string.h>

#include "runtime/events/occurrence.h"
#include "runtime/history/bookmark.h"
#include "runtime/history/wish-respelling.h"

/* The work on rules or quests that counts as one step of a replay. */
#define WORK_PER_STEP 1000
/* The quests of a step get this many of those, before it is compared without them. */
#define MAX_PATIENCE 10000

/* From here on, the turns of the old branch and the new one are that far apart. */
typedef struct
{
  uint32_t branch, old_turn, new_turn;
} Milestone;

struct NornReplay
{
  const NornWorld *original;
  NornWorld *world;
  NornAllocator allocator;
  uint32_t branch; /* the one being played; it is begun once the new world has it */
  uint32_t turn;   /* how many of the old one's have been played */
  NORN_ARRAY (Milestone) milestones;
  int lead;        /* of the turn in hand, as from compare_rounds() */
  bool gives_up;   /* every search */
  bool has_choice; /* the next, in the new world's names */
  NornChoice choice;
  NornRespeller respell; /* or NULL */
  void *respell_data;
  uint32_t compared, patience; /* the branch's last step that has been, and the work on its next */
};

/* The step's own event is compared apart, since it may have been renamed. */
static uint64_t
fingerprint_beat (const NornWorld *world, NornBeat beat)
{
  const NornEvent *event = &world->program->events.at[beat.event];
  const NornSymbolEntry *symbols = world->catalog->symbols.at;
  uint64_t sum = (beat.outcome != NULL ? symbols[beat.outcome->name].hash : 0)
                 + (event->trigger == NORN_TRIGGER_AUTO ? symbols[event->name].hash : 0);

  for (uint32_t i = 0; i < beat.cast.count; i++)
    sum += norn_mix (norn_value_hash (&world->rules.values, beat.cast.values[i]) + i);
  return sum;
}

/* The same for the same changes, whatever their order or their numbers. */
static uint64_t
fingerprint (const NornWorld *world, NornPlace place)
{
  NornStepView step = norn_history_step (&world->history, place);
  const NornCatalog *catalog = world->catalog;
  const NornChoice *choice = norn_history_choice (&world->history, place);
  uint64_t sum = norn_rules_fingerprint (world, place) + (choice != NULL && choice->is_void);

  for (uint32_t i = 0; world->program->is_joined && i < norn_world_count_occurrences (world, place);
       i++)
    sum += norn_mix (fingerprint_beat (world, norn_step_beat (world, place, i)) + i);
  for (uint32_t i = 0; i < step.count; i++)
    if (catalog->terms.at[norn_catalog_relation (catalog, step.changes[i].fact)].kind
        != NORN_TERM_BOOKKEEPING)
      sum += catalog->terms.at[step.changes[i].fact].hash
             * (uint64_t) (int64_t) step.changes[i].copies;
  return sum;
}

/* Likewise of the quests' statuses. */
static uint64_t
fingerprint_news (const NornWorld *world, NornPlace place)
{
  uint32_t count;
  const NornQuestNews *news = norn_world_quest_news (world, place, &count);
  uint64_t sum = 0;

  for (uint32_t i = 0; i < count; i++)
    {
      NornSymbol name = world->program->questbook.quests.at[news[i].quest].declared.name;
      uint64_t hash = world->catalog->symbols.at[name].hash;

      sum += norn_mix (hash + news[i].after.status) - norn_mix (hash + news[i].before.status);
    }
  return sum;
}

static bool
is_planned_at (const NornWorld *world, NornPlace place)
{
  const NornChapter *chapter = norn_saga_find_chapter (world, place);

  return chapter == NULL || (chapter->is_planned && !chapter->gives_up);
}

static bool
is_unchanged (const NornReplay *self, NornPlace place)
{
  const NornWorld *old = self->original, *new = self->world;
  uint32_t old_event = norn_history_step (&old->history, place).event;
  uint32_t new_event = norn_history_step (&new->history, place).event;

  if ((old_event == NORN_NONE) != (new_event == NORN_NONE)
      || norn_program_follow_event (new->program, old->program, old_event) != new_event)
    return false;
  if (is_planned_at (old, place) && is_planned_at (new, place))
    return fingerprint (new, place) == fingerprint (old, place)
           && fingerprint_news (new, place) == fingerprint_news (old, place);
  /* Where rules read statuses, the facts are not final either. */
  return new->program->ties.quest_status != NORN_NONE
         || fingerprint (new, place) == fingerprint (old, place);
}

static uint32_t
translate_turn (const NornReplay *self, uint32_t branch, uint32_t turn)
{
  const Milestone *known = &self->milestones.at[self->milestones.count - 1];

  while (known->branch != branch || known->old_turn > turn)
    known--;
  return known->new_turn + (turn - known->old_turn);
}

static NornStatus
begin_branch (NornReplay *self)
{
  const NornBranch *old = &self->original->history.branches.at[self->branch];
  NornHistory *history = &self->world->history;
  const NornBranch *parent = &history->branches.at[old->parent];
  Milestone first = { self->branch, old->fork_turn,
                      translate_turn (self, old->parent, old->fork_turn) };
  NornPlace fork = { old->parent, norn_branch_step_at_turn (parent, first.new_turn) };
  uint32_t inherited = parent->first_difference;
  NornBranch *branch;

  if (!norn_array_reserve (&self->allocator, &self->milestones, 1)
      || !norn_history_add_branch (&self->allocator, history, fork, first.new_turn))
    return NORN_NO_MEMORY;
  self->milestones.at[self->milestones.count++] = first;
  self->turn = old->fork_turn;
  branch = &history->branches.at[self->branch];
  branch->number = old->number;
  self->compared = fork.step;
  if (fork.step != old->fork)
    branch->first_difference = norn_min (fork.step, old->fork) + 1;
  if (inherited <= fork.step)
    branch->first_difference = norn_min (branch->first_difference, inherited);
  return norn_world_seek (self->world, (NornPlace){ self->branch, fork.step });
}

static const char *
respell (const NornReplay *self, NornKeptText what, const char *text)
{
  return NORN_FOR_TOOLS && self->respell != NULL ? self->respell (self->respell_data, what, text)
                                                 : text;
}

/* These give false for lack of memory. */
static bool
translate (NornReplay *self, NornKeptText what, NornSymbol *symbol)
{
  *symbol = norn_world_intern (
      self->world, respell (self, what, norn_catalog_text (self->original->catalog, *symbol)));
  return *symbol != NORN_NONE;
}

/* Each of a play's arguments ends in a NUL. */
static bool
translate_arguments (NornReplay *self, NornSymbol *symbol)
{
  const char *old = norn_catalog_text (self->original->catalog, *symbol);
  const char *end = old + norn_catalog_length (self->original->catalog, *symbol);
  NornChars text = { 0 };
  bool ok = true;

  for (; ok && old < end; old += strlen (old) + 1)
    {
      const char *argument = respell (self, NORN_KEPT_CONSTANT, old);

      ok = norn_array_append (&self->allocator, &text, argument, strlen (argument) + 1);
    }
  ok =
      ok
      && (*symbol = norn_world_intern_text (self->world, text.count > 0 ? text.at : "", text.count))
             != NORN_NONE;
  norn_array_free (&self->allocator, &text);
  return ok;
}

static void
respell_value (NornReplay *self, NornKeptText what, NornValue *value)
{
  NornValues *values = &self->world->rules.values;
  const char *text = norn_is_name (*value) ? norn_name_text (values, *value) : NULL;
  const char *spelling = text != NULL ? respell (self, what, text) : NULL;

  if (spelling != text)
    *value = norn_values_add_name (values, spelling);
}

static bool
translate_request (NornReplay *self, uint32_t *number)
{
  const NornRules *old = &self->original->rules;
  NornKeptRequest *request;

  *number = norn_rules_keep_request (self->world, &old->values, &old->requests.at[*number]);
  if (*number == NORN_NONE)
    return false;
  request = &self->world->rules.requests.at[*number];
  respell_value (self, NORN_KEPT_STATEMENT, &request->text);
  for (uint32_t i = 0; i < request->syntax.nodes.count; i++)
    {
      NornNode *node = &request->syntax.nodes.at[i];

      if (node->kind == NORN_NODE_PATTERN || node->kind == NORN_NODE_VALUE)
        respell_value (self,
                       node->kind == NORN_NODE_VALUE ? NORN_KEPT_CONSTANT : NORN_KEPT_RELATION,
                       &node->value);
    }
  return !self->world->rules.values.lacks_memory;
}

static bool
translate_event (NornReplay *self, NornSymbol *name)
{
  const NornProgram *program = self->world->program, *earlier = self->original->program;
  uint32_t event = norn_program_follow_event (
      program, earlier,
      norn_program_find_event (earlier, norn_catalog_text (self->original->catalog, *name)));

  if (event == NORN_NONE)
    return translate (self, NORN_KEPT_EVENT, name);
  *name = program->events.at[event].name;
  return true;
}

static bool
translate_wishes (NornReplay *self, NornChoice *choice)
{
  const NornCatalog *old = self->original->catalog;
  NornRespelling respelling = { self->original,
                                { self->branch, choice->step },
                                self->world->program,
                                self->respell,
                                self->respell_data };
  NornChars keys = { 0 };

  if (!norn_array_append (&self->allocator, &keys, norn_catalog_text (old, choice->wishes - 1),
                          norn_catalog_length (old, choice->wishes - 1)))
    return false;
  for (uint32_t at = 0; self->respell != NULL && at < keys.count; at += sizeof (uint64_t))
    {
      uint64_t key;

      memcpy (&key, keys.at + at, sizeof key);
      key = norn_respell_wish (&respelling, key);
      memcpy (keys.at + at, &key, sizeof key);
    }
  choice->wishes = 1 + norn_world_intern_text (self->world, keys.at, keys.count);
  norn_array_free (&self->allocator, &keys);
  return choice->wishes > 0;
}

static bool
translate_choice (NornReplay *self, NornChoice *choice)
{
  NornSymbol storyline = choice->storyline - 1;

  if (choice->storyline > 0 && !translate (self, NORN_KEPT_STORYLINE, &storyline))
    return false;
  choice->storyline = storyline + 1;
  if (NORN_FOR_TOOLS && choice->wishes > 0 && !translate_wishes (self, choice))
    return false;
  switch (choice->kind)
    {
    case NORN_STEP_DRAWN:
      return true;
    case NORN_STEP_PROPOSED:
      return translate_request (self, &choice->request);
    case NORN_STEP_MOVED:
      return translate (self, NORN_KEPT_MOVE, &choice->name);
    case NORN_STEP_EDITED:
      return translate (self, NORN_KEPT_TAG, &choice->name)
             && (choice->effect == NORN_EFFECT_CLEAR
                 || translate (self, NORN_KEPT_LABEL, &choice->label));
    case NORN_STEP_PLAYED:
      return translate_event (self, &choice->name) && translate_arguments (self, &choice->label)
             && translate (self, NORN_KEPT_PLAY, &choice->request);
    default:
      return translate_event (self, &choice->name);
    }
}

/* A draw that the rules refuse would only come again. */
static bool
is_standstill (NornStatus status)
{
  return status == NORN_ENDED || status == NORN_STALLED || status == NORN_REFUSED
         || status == NORN_FAULT;
}

static NornStatus
plan (NornReplay *self)
{
  if (self->gives_up)
    norn_world_stop_planning (self->world);
  return (self->world->program->is_joined ? norn_world_catch_up : norn_world_plan) (self->world,
                                                                                    WORK_PER_STEP);
}

/* Works towards a draw, or the choice in hand. NORN_BUDGET_SPENT may come before or after the step
 * is taken. */
static NornStatus
take_turn (NornReplay *self)
{
  NornWorld *world = self->world;
  NornStatus status = NORN_OK;

  if (!norn_world_has_proposal (world))
    status =
        self->has_choice ? norn_world_replay_choice (world, self->choice) : norn_world_step (world);
  if (status == NORN_UNSETTLED)
    return (status = plan (self)) == NORN_OK ? NORN_BUDGET_SPENT : status;
  return status == NORN_OK && norn_world_has_proposal (world)
             ? norn_world_settle (world, WORK_PER_STEP)
             : status;
}

static bool
keeps_time (const NornReplay *self)
{
  return self->original->program->clock != NORN_NONE && self->world->program->clock != NORN_NONE;
}

/* How the old history's next turn compares with the new one's, where neither is a choice: less than
 * 0 if only the old round is over, and more if only the new one is. */
static int
compare_rounds (const NornReplay *self, const NornBranch *old)
{
  NornPlace place = { self->branch, norn_branch_step_at_turn (old, self->turn + 1) };
  bool is_over = norn_world_next_storyline (self->world) == NORN_NONE && !self->world->ended;

  if (place.step == norn_branch_step_at_turn (old, self->turn))
    return 0;
  return is_over - (norn_history_step (&self->original->history, place).event == NORN_NONE);
}

static void
follow_fortune (NornReplay *self, const NornBranch *old)
{
  NornPlace next = { self->branch, norn_branch_step_at_turn (old, self->turn + 1) };

  norn_world_set_fortune (self->world, norn_history_round (&self->original->history, next).fortune);
}

/* There must be room for a milestone. */
static void
pass_turns (NornReplay *self, const NornBranch *branch, uint32_t turns)
{
  Milestone last = self->milestones.at[self->milestones.count - 1];
  Milestone next = { self->branch, self->turn += turns, norn_branch_turns (branch) };

  if (next.new_turn - next.old_turn != last.new_turn - last.old_turn)
    self->milestones.at[self->milestones.count++] = next;
}

static NornStatus
play_turn (NornReplay *self, NornBranch *branch, const NornBranch *old)
{
  uint32_t choices = branch->choices.count, turns = norn_branch_turns (branch);
  const NornChoice *choice = choices < old->choices.count ? &old->choices.at[choices] : NULL;
  uint32_t draws = (choice != NULL ? choice->turn - 1 : norn_branch_turns (old)) - self->turn;
  NornStatus status;

  if (!norn_array_reserve (&self->allocator, &self->milestones, 1)
      || !norn_array_reserve (&self->allocator, &branch->choices, 1))
    return NORN_NO_MEMORY;
  if (choice != NULL && draws == 0 && !self->has_choice)
    {
      self->choice = *choice;
      if (!(self->has_choice = translate_choice (self, &self->choice)))
        return NORN_NO_MEMORY;
    }
  if (!norn_world_has_proposal (self->world))
    self->lead = draws > 0 && keeps_time (self) && norn_world_is_ready (self->world)
                     ? compare_rounds (self, old)
                     : 0;
  if (self->original->program->has_rounds && norn_world_is_ready (self->world))
    follow_fortune (self, old);
  status = self->lead > 0 ? NORN_OK : take_turn (self);
  if (is_standstill (status))
    {
      self->choice.turn = turns + 1;
      self->choice.step = norn_branch_length (branch) + 1;
      if (self->has_choice)
        branch->choices.at[branch->choices.count++] = self->choice;
      branch->skipped_turns += self->has_choice ? 1 : draws;
      self->lead = 0;
    }
  if (self->lead > 0 || (self->lead == 0 && norn_branch_turns (branch) > turns))
    pass_turns (self, branch, norn_max (norn_branch_turns (branch) - turns, 1));
  self->has_choice &= branch->choices.count == choices;
  return status == NORN_BUDGET_SPENT || is_standstill (status) ? NORN_OK : status;
}

static NornStatus
compare_last_step (NornReplay *self, NornBranch *branch, const NornBranch *old)
{
  NornPlace place = self->world->place;

  if (!norn_world_is_planned (self->world) && norn_saga_find_chapter (self->world, place) != NULL
      && self->patience++ < MAX_PATIENCE)
    {
      NornStatus status = plan (self);

      if (status != NORN_FAULT)
        return status == NORN_BUDGET_SPENT ? NORN_OK : status;
    }
  if (place.step > norn_branch_length (old) || !is_unchanged (self, place))
    branch->first_difference = place.step;
  self->compared = place.step;
  self->patience = 0;
  return NORN_OK;
}

static NornStatus
advance (NornReplay *self)
{
  const NornBranch *old = &self->original->history.branches.at[self->branch];
  NornBranch *branch;
  NornStatus status = NORN_OK;

  if (self->branch == self->world->history.branches.count)
    return begin_branch (self);

  branch = &self->world->history.branches.at[self->branch];
  if (branch->first_difference == NORN_NONE && self->compared < self->world->place.step)
    {
      status = compare_last_step (self, branch, old);
      if (self->compared < self->world->place.step)
        return status;
    }
  if (self->turn < norn_branch_turns (old))
    return play_turn (self, branch, old);

  if (norn_branch_length (branch) < norn_branch_length (old))
    branch->first_difference = norn_min (branch->first_difference, norn_branch_length (branch) + 1);
  self->branch++;
  return NORN_OK;
}

NornStatus
norn_world_retake (NornWorld *world, const NornWorld *original, NornPlace place)
{
  const NornChoice *taken = norn_history_choice (&original->history, place);
  NornReplay self = { original, world, world->config.allocator };
  NornChoice choice = taken != NULL ? *taken : (NornChoice){ 0 };
  NornStatus status;

  if (!translate_choice (&self, &choice))
    return NORN_NO_MEMORY;
  if (original->program->has_rounds)
    norn_world_set_fortune (world, norn_history_round (&original->history, place).fortune);
  status = taken != NULL ? norn_world_replay_choice (world, choice) : norn_world_step (world);
  return status == NORN_OK ? norn_world_catch_up (world, NORN_UNLIMITED) : status;
}

NornStatus
norn_replay_new (const NornWorld *original, const NornProgram *program,
                 const NornWorldConfig *config, NornReplay **out_replay)
{
  NornReplay *self = norn_allocate (&config->allocator, sizeof *self);

  *out_replay = NULL;
  if (self == NULL)
    return NORN_NO_MEMORY;
  self->original = original;
  self->allocator = config->allocator;
  if (!norn_array_append (&self->allocator, &self->milestones, NULL, 1)
      || norn_world_new (program, config, &self->world) != NORN_OK)
    {
      norn_replay_free (self);
      return NORN_NO_MEMORY;
    }
  *out_replay = self;
  return NORN_OK;
}

void
norn_replay_set_respeller (NornReplay *replay, NornRespeller respeller, void *data)
{
  replay->respell = respeller;
  replay->respell_data = data;
}

NornStatus
norn_replay_run (NornReplay *replay, uint32_t budget, NornWorld **out_world)
{
  const NornWorld *original = replay->original;

  *out_world = NULL;
  if (replay->world == NULL)
    return NORN_INVALID;
  for (; replay->branch < original->history.branches.count; budget--)
    {
      NornStatus status = budget > 0 ? advance (replay) : NORN_BUDGET_SPENT;

      if (status != NORN_OK)
        return status;
    }

  norn_world_follow (replay->world, original);
  replay->world->history.last_number = original->history.last_number;

  *out_world = replay->world;
  replay->world = NULL;
  return NORN_OK;
}

void
norn_replay_free (NornReplay *replay)
{
  NornAllocator allocator;

  if (replay == NULL)
    return;
  allocator = replay->allocator;
  norn_world_free (replay->world);
  norn_array_free (&allocator, &replay->milestones);
  norn_release (&allocator, replay, sizeof *replay);
}

NornPlanningProgress
norn_replay_planning_progress (const NornReplay *replay)
{
  return replay->world != NULL ? norn_world_planning_progress (replay->world)
                               : (NornPlanningProgress){ NORN_NONE };
}

void
norn_replay_stop_planning (NornReplay *replay)
{
  replay->gives_up = true;
}

void
norn_world_follow (NornWorld *world, const NornWorld *other)
{
  NornPlace place = other->place;
  bool is_at_end = place.step == norn_world_branch (other, place.branch).length;

  place.branch = norn_min (place.branch, world->history.branches.count - 1);
  place.step =
      norn_min (is_at_end ? NORN_NONE : place.step, norn_world_branch (world, place.branch).length);
  norn_world_seek (world, place);
}
