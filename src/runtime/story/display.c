/* Display names. Each is told from a stream that depends only on the seed and on what it names, so
 * it reads the same at every step, and takes nothing from the stream of the text around it. */
#include <string.h>

#include "runtime/events/plays.h"
#include "runtime/events/storylines.h"
#include "runtime/story/letters.h"
#include "runtime/story/teller.h"
#include "runtime/ties/mirror.h"

/* What is named: a word, with values for its parameters. */
typedef struct
{
  NornTextRole role;
  uint32_t of;
  const char *word;
  NornValue arguments[NORN_MAX_PARAMETERS];
  uint32_t count;
} Call;

static const char *
text_of (const NornTeller *self, NornSymbol symbol)
{
  return norn_catalog_text (&self->world->program->catalog, symbol);
}

static void
bind_arguments (NornTeller *self, const NornStoryText *name, const Call *call)
{
  for (uint32_t i = 0; i < norn_min (call->count, norn_range_length (name->parameters)); i++)
    norn_teller_bind (self,
                      &(NornBinding){ self->grammar->parameters.at[name->parameters.start + i],
                                      .value = call->arguments[i] });
}

/* False if `names` has no rule for it that holds. */
static bool
tell_written_name (NornTeller *self, const Call *call)
{
  uint32_t text = norn_teller_find_text (self, call->role, call->of);
  uint32_t bindings = self->bindings.count;
  NornStream stream = self->stream;
  bool holds;

  if (text == NORN_NONE || self->status != NORN_OK)
    return false;
  self->stream =
      norn_stream_turn (norn_stream_new (norn_world_first_seed (self->world), NORN_STREAM_STORY),
                        norn_hash_text (call->word, strlen (call->word)));
  bind_arguments (self, &self->grammar->texts.at[text], call);
  holds = norn_teller_expand_within (self, text);
  norn_teller_check (self, self->grammar->texts.at[text].span);
  norn_teller_unbind (self, bindings);
  self->stream = stream;
  self->is_written |= holds && self->depth == 0;
  return holds;
}

static void
tell_values (NornTeller *self, const NornValue *values, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    {
      norn_print (&self->prose, i > 0 ? ", " : "");
      norn_teller_tell_value (self, values[i]);
    }
}

/* Without a rule, it reads "Sell (Food, New Kyiv)". */
static void
tell_call (NornTeller *self, const Call *call)
{
  bool is_written = self->is_written;

  if (tell_written_name (self, call))
    return;
  norn_print_as_words (&self->prose, call->word);
  norn_print (&self->prose, call->count > 0 ? " (" : "");
  tell_values (self, call->arguments, call->count);
  norn_print (&self->prose, call->count > 0 ? ")" : "");
  self->is_written = is_written;
}

static void
add_objects (const NornTeller *self, Call *call, const uint32_t *objects, uint32_t count)
{
  const NornProgram *program = self->world->program;

  for (call->count = 0; call->count < count; call->count++)
    call->arguments[call->count] =
        objects[call->count] != NORN_NONE ? norn_program_constant (
            program, program->questbook.objects.at[objects[call->count]].declared.name)
                                          : NORN_UNBOUND;
}

static void
tell_quest_fact (NornTeller *self, const NornQuestFact *fact)
{
  const NornQuestbook *book = &self->world->program->questbook;
  Call call = { NORN_NAME_OF_RELATION, fact->relation,
                text_of (self, book->relations.at[fact->relation].declared.name) };

  add_objects (self, &call, fact->objects, norn_relation_arity (book, fact->relation));
  tell_call (self, &call);
}

static bool
tell_written_constant (NornTeller *self, NornValue value)
{
  Call call;

  if (norn_teller_find_text (self, NORN_NAME_OF_CONSTANT, value >> 2) == NORN_NONE)
    return false;
  call = (Call){ NORN_NAME_OF_CONSTANT, value >> 2, text_of (self, value >> 2) };
  return tell_written_name (self, &call);
}

void
norn_teller_tell_value (NornTeller *self, NornValue value)
{
  NornSymbol label = norn_grammar_find (&self->world->program->ties.labels, value >> 2);

  if (value == NORN_UNBOUND)
    norn_print (&self->prose, "…");
  else if (value == NORN_ABSENT)
    tell_quest_fact (self, &self->awaited);
  else if (!norn_is_name (value))
    norn_print_value (&self->prose, value);
  else if (!tell_written_constant (self, value))
    {
      if (label != NORN_NONE)
        norn_print (&self->prose, text_of (self, label));
      else
        norn_print_as_words (&self->prose, norn_name_text (self->prose.values, value));
    }
  self->told = value;
}

/* A label that no ruleset has, on a tag that rules can state, is a constant of theirs. */
NornValue
norn_teller_tell_label (NornTeller *self, NornTerm tag, NornTerm fact)
{
  const NornProgram *program = self->world->program;
  NornSymbol label = norn_catalog_symbol (self->world->catalog, fact);
  NornValue value = label < program->catalog.symbols.count ? norn_program_constant (program, label)
                                                           : NORN_UNBOUND;
  bool is_written =
      fact < program->catalog.terms.count
      || (value != NORN_UNBOUND && norn_grammar_find (&program->ties.labels, value >> 2) == label)
      || norn_ties_join_tag (&program->ties, tag) == NORN_NONE;
  const char *text = norn_catalog_text (self->world->catalog, label);

  if (norn_label_read_number (text, &(NornNumber){ 0 }))
    value = NORN_UNBOUND;
  if (value == NORN_UNBOUND || !tell_written_constant (self, value))
    (is_written ? norn_print : norn_print_as_words) (&self->prose, text);
  return value;
}

/* Its arguments are a play's, or else its storyline's binding. `out_places` are those in its cast.
 */
static Call
call_event (const NornTeller *self, uint32_t event, uint32_t *out_places)
{
  const NornProgram *program = self->world->program;
  const NornEvent *at = &program->events.at[event];
  bool is_play = at->trigger == NORN_TRIGGER_PLAYER;
  Call call = { NORN_NAME_OF_EVENT, event, text_of (self, at->name),
                .count = norn_range_length (
                    is_play ? at->params : program->rulesets.at[at->ruleset].variables) };

  for (uint32_t i = 0; i < call.count; i++)
    out_places[i] = is_play ? program->params.at[at->params.start + i] : i;
  return call;
}

static NornSymbol
name_variable (const NornTeller *self, uint32_t event, uint32_t place)
{
  const NornProgram *program = self->world->program;

  return program->variables.at[program->events.at[event].variables.start + place] >> 2;
}

void
norn_teller_tell_event_name (NornTeller *self, uint32_t event, const NornValue *cast)
{
  uint32_t places[NORN_MAX_PARAMETERS];
  Call call = call_event (self, event, places);

  for (uint32_t i = 0; i < call.count; i++)
    call.arguments[i] = cast[places[i]];
  tell_call (self, &call);
}

void
norn_teller_bind_parameters (NornTeller *self, const NornStoryText *name)
{
  uint32_t places[NORN_MAX_PARAMETERS];
  Call call = call_event (self, name->event, places);

  for (uint32_t i = 0; i < call.count; i++)
    call.arguments[i] =
        norn_teller_given (self, norn_grammar_find (&self->grammar->by_name,
                                                    name_variable (self, name->event, places[i])));
  bind_arguments (self, name, &call);
}

static void
begin_name (NornTeller *self, int64_t budget)
{
  norn_teller_begin (self, budget);
  self->is_naming = true;
}

static NornStatus
refuse (NornTeller *self, NornProse *out_prose)
{
  self->status = NORN_INVALID;
  return norn_teller_finish (self, out_prose);
}

static NornValue
read_value (NornTeller *self, const char *text)
{
  NornValue value = text != NULL ? norn_play_read_argument (self->world, text) : NORN_UNBOUND;

  norn_teller_need (self, !self->world->rules.values.lacks_memory);
  return value;
}

/* A name may tell the rest of the cast, such as a price, where the arguments leave it no choice. */
static void
cast_play (NornTeller *self, const NornStoryText *name)
{
  for (uint32_t i = name->casting.start; i < name->casting.end; i++)
    {
      const NornStoryCondition *condition = &self->grammar->conditions.at[i];
      bool is_wanted = false;
      NornMatches matches;

      for (NornRange left = condition->bound; left.start < left.end; left.start++)
        is_wanted |= norn_teller_given (self, self->grammar->variables.at[left.start].symbol)
                     == NORN_UNBOUND;
      if (is_wanted && (matches = norn_teller_match (self, condition)).count == 1)
        norn_teller_bind_match (self, matches, 0);
    }
}

NornStatus
norn_teller_name_play (NornTeller *teller, const NornPlay *play, int64_t budget,
                       NornProse *out_prose)
{
  const NornProgram *program = teller->world->program;
  uint32_t places[NORN_MAX_PARAMETERS], text;
  bool is_play;
  Call call;

  begin_name (teller, budget);
  if (play->event >= program->events.count)
    return refuse (teller, out_prose);
  call = call_event (teller, play->event, places);
  is_play = program->events.at[play->event].trigger == NORN_TRIGGER_PLAYER;
  call.count = is_play ? call.count : 0;
  for (uint32_t i = 0; i < norn_range_length (program->events.at[play->event].variables); i++)
    norn_teller_bind_named (teller, name_variable (teller, play->event, i), NORN_UNBOUND);
  for (uint32_t i = 0; i < call.count; i++)
    {
      teller->lacks_arguments |= play->arguments[i] == NULL;
      call.arguments[i] = read_value (teller, play->arguments[i]);
      norn_teller_bind_named (teller, name_variable (teller, play->event, places[i]),
                              call.arguments[i]);
    }
  text = norn_teller_find_text (teller, NORN_NAME_OF_EVENT, play->event);
  if (text != NORN_NONE && is_play)
    cast_play (teller, &teller->grammar->texts.at[text]);
  tell_call (teller, &call);
  return norn_teller_finish (teller, out_prose);
}

static void
tell_wait (NornTeller *self)
{
  Call call = { NORN_NAME_OF_WAIT, 0, NORN_AWAITED, { NORN_ABSENT }, 1 };

  if (tell_written_name (self, &call))
    return;
  norn_print (&self->prose, "Wait until ");
  tell_quest_fact (self, &self->awaited);
}

NornStatus
norn_teller_name_move (NornTeller *teller, const NornMove *move, int64_t budget,
                       NornProse *out_prose)
{
  const NornProgram *program = teller->world->program;
  const NornQuestbook *book = &program->questbook;
  const NornAction *action;
  Call call;

  begin_name (teller, budget);
  if (move->action >= book->actions.count)
    return refuse (teller, out_prose);
  if (norn_program_move_awaits (program, move, &teller->awaited))
    {
      tell_wait (teller);
      return norn_teller_finish (teller, out_prose);
    }
  action = &book->actions.at[move->action];
  call = (Call){ NORN_NAME_OF_ACTION, move->action, text_of (teller, action->declared.name) };
  add_objects (teller, &call, move->objects, norn_range_length (action->parameters));
  for (uint32_t i = 0; i < call.count; i++)
    {
      teller->lacks_arguments |= move->objects[i] == NORN_NONE;
      norn_teller_bind_named (teller, book->parameters.at[action->parameters.start + i].name,
                              call.arguments[i]);
    }
  tell_call (teller, &call);
  return norn_teller_finish (teller, out_prose);
}

NornStatus
norn_teller_name_quest (NornTeller *teller, uint32_t quest, int64_t budget, NornProse *out_prose)
{
  const NornProgram *program = teller->world->program;

  begin_name (teller, budget);
  if (quest >= norn_program_count_quests (program))
    return refuse (teller, out_prose);
  tell_call (teller,
             &(Call){ NORN_NAME_OF_QUEST, quest, norn_program_quest_name (program, quest) });
  return norn_teller_finish (teller, out_prose);
}

NornStatus
norn_teller_name_quest_fact (NornTeller *teller, const NornQuestFact *fact, int64_t budget,
                             NornProse *out_prose)
{
  begin_name (teller, budget);
  if (fact->relation >= teller->world->program->questbook.relations.count)
    return refuse (teller, out_prose);
  tell_quest_fact (teller, fact);
  return norn_teller_finish (teller, out_prose);
}

NornStatus
norn_teller_name_storyline (NornTeller *teller, uint32_t storyline, int64_t budget,
                            NornProse *out_prose)
{
  NornBound bound = { 0 };

  begin_name (teller, budget);
  if (storyline >= norn_world_count_storylines (teller->world))
    return refuse (teller, out_prose);
  if (storyline != NORN_MAIN)
    bound = norn_storyline_binding (teller->world, storyline);
  tell_values (teller, bound.values, bound.count);
  return norn_teller_finish (teller, out_prose);
}

NornStatus
norn_teller_name (NornTeller *teller, const char *name, int64_t budget, NornProse *out_prose)
{
  const NornProgram *program = teller->world->program;
  uint32_t quest = norn_program_find_quest (program, name);
  NornPlay play = { norn_program_find_event (program, name) };
  NornSymbol symbol = norn_catalog_find_symbol (&program->catalog, name);

  if (norn_teller_find_text (teller, NORN_NAME_OF_QUEST, quest) != NORN_NONE)
    return norn_teller_name_quest (teller, quest, budget, out_prose);
  if (norn_teller_find_text (teller, NORN_NAME_OF_EVENT, play.event) != NORN_NONE)
    return norn_teller_name_play (teller, &play, budget, out_prose);
  begin_name (teller, budget);
  if (symbol == NORN_NONE || quest != NORN_NONE || play.event != NORN_NONE)
    {
      if (symbol == NORN_NONE
          || !tell_written_constant (teller, norn_program_constant (program, symbol)))
        norn_print_as_words (&teller->prose, name);
    }
  else
    norn_teller_tell_value (teller, norn_program_constant (program, symbol));
  return norn_teller_finish (teller, out_prose);
}
