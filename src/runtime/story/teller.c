/* What is told of a world, with which cast, and from which random stream. */
#include "runtime/story/teller.h"

#include "runtime/events/storylines.h"
#include "runtime/story/modifiers.h"
#include "runtime/why/reason.h"

/* One or two texts that share their cast and their pushes. */
typedef struct
{
  NornTextRole role;
  uint32_t of, outcome;
  NornCast cast;
  NornStream source;
  uint32_t variant;
} Passage;

NornStatus
norn_teller_new (NornWorld *world, NornTeller **out_teller)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornTeller *self = norn_allocate (allocator, sizeof *self);

  *out_teller = NULL;
  if (self == NULL)
    return NORN_NO_MEMORY;
  self->world = world;
  self->allocator = allocator;
  self->grammar = &world->program->grammar;
  self->prose.values = &world->rules.values;
  if (!norn_array_append (allocator, &self->meanings, NULL, self->grammar->symbols.count))
    {
      norn_teller_free (self);
      return NORN_NO_MEMORY;
    }
  *out_teller = self;
  return NORN_OK;
}

void
norn_teller_free (NornTeller *teller)
{
  const NornAllocator *allocator;

  if (teller == NULL)
    return;
  allocator = teller->allocator;
  norn_search_free (teller->search);
  norn_printer_free (&teller->prose);
  norn_arrays_free (allocator, NornTeller, teller, pieces, unmodified, meanings, bindings, pushes,
                    options, pushed, stack);
  norn_release (allocator, teller, sizeof *teller);
}

/* A step is not over while its quests may still change its facts. */
static bool
is_whole (const NornWorld *world)
{
  return world->is_started
         && (world->program->ties.quest_status == NORN_NONE || norn_world_is_planned (world));
}

NornStatus
norn_teller_set_language (NornTeller *teller, uint32_t language)
{
  if (language >= norn_program_count_languages (teller->world->program))
    return NORN_INVALID;
  teller->language = language;
  return NORN_OK;
}

NornStatus
norn_teller_set_storyline (NornTeller *teller, uint32_t storyline)
{
  if (storyline >= norn_world_count_storylines (teller->world))
    return NORN_INVALID;
  teller->storyline = storyline;
  return NORN_OK;
}

static void
forget_meanings (NornTeller *self)
{
  norn_teller_unbind (self, 0);
  while (self->pushes.count > 0)
    self->meanings.at[self->pushes.at[--self->pushes.count].symbol].push = 0;
  self->options.count = self->pushed.count = self->stack.count = 0;
  self->serial = self->form = 0;
  self->ruleset = NORN_MAIN;
  self->speaker = &self->grammar->sources;
}

void
norn_teller_begin (NornTeller *self, int64_t budget)
{
  forget_meanings (self);
  self->pieces.count = 0;
  self->budget = budget;
  self->is_preview = self->is_naming = self->is_written = self->has_stand_ins = false;
  self->lacks_arguments = false;
  self->mishap = NORN_MISHAP_NONE;
  self->status = NORN_OK;
  norn_teller_allow (self);
}

static bool
begin_prose (NornTeller *self, int64_t budget)
{
  norn_teller_begin (self, budget);
  self->status = is_whole (self->world) ? NORN_OK : NORN_UNSETTLED;
  return self->status == NORN_OK;
}

NornStatus
norn_teller_finish (NornTeller *self, NornProse *out_prose)
{
  size_t length = self->prose.text.count;
  const char *text = norn_printer_take (&self->prose);

  *out_prose = (NornProse){ "" };
  if (norn_teller_need (self, text != NULL) && self->status == NORN_OK)
    *out_prose = (NornProse){
      text, length, self->pieces.at, self->pieces.count, self->is_written, self->has_stand_ins
    };
  return self->status;
}

void
norn_teller_bind_named (NornTeller *self, NornSymbol name, NornValue value)
{
  uint32_t symbol = norn_grammar_find (&self->grammar->by_name, name);

  if (symbol != NORN_NONE)
    norn_teller_bind (self, &(NornBinding){ symbol, .value = value });
}

static void
bind_cast (NornTeller *self, NornCast cast)
{
  for (uint32_t i = 0; i < cast.count; i++)
    norn_teller_bind_named (self, cast.names[i] >> 2, cast.values[i]);
}

/* The binding of the storyline that the teller is set to. */
static NornCast
cast_storyline (const NornTeller *self)
{
  const NornProgram *program = self->world->program;
  uint32_t ruleset = norn_world_storyline (self->world, self->storyline).ruleset;
  NornBound bound;

  if (ruleset == NORN_MAIN)
    return (NornCast){ 0 };
  bound = norn_storyline_binding (self->world, self->storyline);
  return (NornCast){ program->variables.at + program->rulesets.at[ruleset].variables.start,
                     bound.values, bound.count };
}

static Passage
find_passage (const NornWorld *world, uint32_t index, uint32_t variant)
{
  NornBeat beat = norn_step_beat (world, world->place, index);
  uint32_t outcome =
      beat.outcome != NULL ? (uint32_t) (beat.outcome - world->program->outcomes.at) : NORN_NONE;

  return (Passage){ NORN_TEXT_OF_EVENT, beat.event, outcome, beat.cast, beat.stream, variant };
}

/* An outcome's text has a stream of its own, so that rewording its event's leaves it alone. */
static void
seed (NornTeller *self, uint64_t source, bool of_outcome, uint32_t variant)
{
  self->stream = norn_stream_turn (norn_stream_new (source, NORN_STREAM_STORY),
                                   (uint64_t) variant << 1 | of_outcome);
}

static void
tell_text (NornTeller *self, NornTextRole role, uint32_t of, const Passage *passage)
{
  uint32_t text = norn_teller_find_text (self, role, of);

  if (text == NORN_NONE || self->status != NORN_OK)
    return;
  seed (self, passage->source, role == NORN_TEXT_OF_OUTCOME, passage->variant);
  norn_teller_expand (self, (NornWording){ text, NORN_NONE });
}

/* A translation that has gone stale, and wants a symbol that has no value, gives way to the
 * sources. */
static void
tell_passage (NornTeller *self, const Passage *passage)
{
  NornMark mark = norn_teller_mark (self);
  uint32_t language = self->language;

  forget_meanings (self);
  bind_cast (self, passage->cast);
  tell_text (self, passage->role, passage->of, passage);
  tell_text (self, NORN_TEXT_OF_OUTCOME, passage->outcome, passage);
  if (language == 0 || self->status != NORN_FAULT || self->mishap < NORN_MISHAP_UNDEFINED)
    return;
  norn_teller_go_back (self, mark);
  self->status = NORN_OK;
  self->mishap = NORN_MISHAP_NONE;
  self->is_written = mark.prose > 0;
  self->language = 0;
  tell_passage (self, passage);
  self->language = language;
}

NornStatus
norn_teller_tell (NornTeller *teller, uint32_t variant, int64_t budget, NornProse *out_prose)
{
  const NornWorld *world = teller->world;
  uint32_t count =
      begin_prose (teller, budget) ? norn_world_count_occurrences (world, world->place) : 0;

  for (uint32_t i = 0; i < count && teller->status == NORN_OK; i++)
    {
      Passage passage = find_passage (world, i, variant);

      tell_passage (teller, &passage);
    }
  return norn_teller_finish (teller, out_prose);
}

NornStatus
norn_teller_tell_occurrence (NornTeller *teller, uint32_t index, uint32_t variant, int64_t budget,
                             NornProse *out_prose)
{
  const NornWorld *world = teller->world;
  Passage passage;

  if (begin_prose (teller, budget) && index >= norn_world_count_occurrences (world, world->place))
    teller->status = NORN_INVALID;
  if (teller->status != NORN_OK)
    return norn_teller_finish (teller, out_prose);
  passage = find_passage (world, index, variant);
  tell_passage (teller, &passage);
  if (teller->status == NORN_OK && !teller->is_written)
    {
      teller->is_naming = true;
      norn_teller_tell_event_name (teller, passage.of, passage.cast.values);
      teller->is_written = false;
    }
  return norn_teller_finish (teller, out_prose);
}

NornStatus
norn_teller_describe (NornTeller *teller, uint32_t variant, int64_t budget, NornProse *out_prose)
{
  const NornWorld *world = teller->world;
  uint32_t ruleset = norn_world_storyline (world, teller->storyline).ruleset;
  Passage passage = { NORN_TEXT_OF_SYMBOL,
                      norn_grammar_find (&teller->grammar->origins, ruleset),
                      NORN_NONE,
                      cast_storyline (teller),
                      norn_world_first_seed (world),
                      variant };

  for (uint32_t i = 0; i < passage.cast.count; i++)
    passage.source = norn_stream_turn (
        passage.source, norn_value_hash (teller->prose.values, passage.cast.values[i]));
  if (begin_prose (teller, budget))
    tell_passage (teller, &passage);
  return norn_teller_finish (teller, out_prose);
}

/* Whether every `when` had a match. */
static bool
draw_cast (NornTeller *self, NornRange casting)
{
  bool is_possible = true;

  for (uint32_t i = casting.start; i < casting.end; i++)
    {
      const NornStoryCondition *condition = &self->grammar->conditions.at[i];
      NornMatches matches;

      if (condition->result != NORN_NONE)
        {
          norn_teller_roll (self, condition);
          continue;
        }
      matches = norn_teller_match (self, condition);
      is_possible &= matches.count > 0;
      if (matches.count > 0)
        norn_teller_bind_match (self, matches, norn_teller_pick (self, matches.count));
    }
  /* As in a real step, a cast variable has one value, even in a list. */
  for (uint32_t i = 0; i < self->bindings.count; i++)
    self->bindings.at[i].matches.count = 0;
  return is_possible;
}

/* Whether the world's step has an occurrence that the text would tell. */
static bool
find_happening (const NornTeller *self, const NornStoryText *text, Passage *passage)
{
  const NornWorld *world = self->world;

  for (uint32_t i = 0; i < norn_world_count_occurrences (world, world->place); i++)
    {
      Passage told = find_passage (world, i, passage->variant);

      if (told.of == text->event && (text->outcome == NORN_NONE || text->outcome == told.outcome)
          && (self->storyline == NORN_MAIN
              || norn_world_storyline (world, self->storyline).ruleset != self->ruleset
              || norn_world_occurrence (world, world->place, i).storyline == self->storyline))
        {
          *passage = told;
          return true;
        }
    }
  return false;
}

/* It is cast in the teller's storyline if that has the text, and else in any that does. */
static Passage
cast_preview (NornTeller *self, const NornStoryText *text, uint32_t variant)
{
  const NornWorld *world = self->world;
  Passage passage = { .source = norn_stream_turn (world->config.seed,
                                                  world->origin.steps + world->place.step),
                      .variant = variant };
  bool has_happened;

  if (text->event != NORN_NONE)
    self->ruleset = world->program->events.at[text->event].ruleset;
  else if (text->ruleset != NORN_NONE)
    self->ruleset = text->ruleset;
  has_happened = find_happening (self, text, &passage);
  if (self->ruleset == norn_world_storyline (world, self->storyline).ruleset
      || (text->event == NORN_NONE && text->ruleset == NORN_NONE))
    bind_cast (self, cast_storyline (self));
  seed (self, ~passage.source, false, variant);
  if ((has_happened && variant == 0) || (!draw_cast (self, text->casting) && has_happened))
    {
      norn_teller_unbind (self, 0);
      bind_cast (self, passage.cast);
    }
  if (text->role == NORN_NAME_OF_EVENT)
    norn_teller_bind_parameters (self, text);
  return passage;
}

static bool
is_wording (const NornGrammar *grammar, NornWording wording)
{
  return wording.text < grammar->texts.count
         && (wording.rule == NORN_NONE
             || (wording.rule >= grammar->texts.at[wording.text].rules.start
                 && wording.rule < grammar->texts.at[wording.text].rules.end));
}

NornStatus
norn_teller_preview (NornTeller *teller, NornWording wording, uint32_t variant, int64_t budget,
                     NornProse *out_prose)
{
  const NornGrammar *grammar = teller->grammar;
  uint32_t language = teller->language;
  const NornStoryText *text;
  Passage passage;

  begin_prose (teller, budget);
  teller->is_preview = true;
  if (!is_wording (grammar, wording))
    teller->status = NORN_INVALID;
  if (teller->status != NORN_OK)
    return norn_teller_finish (teller, out_prose);
  text = &grammar->texts.at[wording.text];
  teller->language = text->language;
  passage = cast_preview (teller, text, variant);
  /* An outcome's text goes on from the pushes of its event's. */
  if (text->outcome != NORN_NONE)
    tell_text (teller, NORN_TEXT_OF_EVENT, text->event, &passage);
  teller->prose.text.count = teller->pieces.count = 0;
  teller->has_stand_ins = false;
  seed (teller, passage.source, text->outcome != NORN_NONE, variant);
  if (teller->status == NORN_OK)
    norn_teller_expand (teller, wording);
  teller->language = language;
  return norn_teller_finish (teller, out_prose);
}

NornStatus
norn_teller_why_fault (const NornTeller *teller, NornTranslator translate, NornReason **out_reason)
{
  static const char *const words[][2] = {
    [NORN_MISHAP_DEPTH] = { N_ ("Symbols are nested more than 256 levels deep here"),
                            N_ ("Give the symbol that leads back to itself more ways to end.") },
    [NORN_MISHAP_LENGTH] = { N_ ("This brings one text to more than 1 MB"),
                             N_ ("Look for symbols that each repeat the next.") },
    [NORN_MISHAP_WORK] = { N_ ("This text takes millions of symbols or matches to expand"),
                           N_ ("Look for symbols that each repeat the next, or narrow a "
                               "condition.") },
    [NORN_MISHAP_UNDEFINED] = { N_ ("The symbol “{1}” has no value at this step"),
                                N_ ("Push it before it is used, or give it a rule in the grammar "
                                    "to fall back on.") },
    [NORN_MISHAP_NO_STORYLINE] = { N_ ("Each storyline has its own “{1}”, and none is cast here"),
                                   N_ ("Bind the variables of that ruleset’s “each”, under the same "
                                       "names.") },
  };
  const NornWorld *world = teller->world;
  NornWriter writer = norn_writer_new (world, translate);
  NornReason *root;

  *out_reason = NULL;
  if (teller->mishap == NORN_MISHAP_NONE)
    return NORN_INVALID;
  if (teller->mishap == NORN_MISHAP_RULES)
    return norn_why_fault (world, translate, out_reason);
  root = norn_writer_say (&writer, NULL, false, words[teller->mishap][0],
                          { NORN_WORD_TEXT, .text = norn_catalog_text (&world->program->catalog,
                                                                       teller->mishap_name) });
  root->source = teller->mishap_span;
  norn_writer_state (&writer, root, true, words[teller->mishap][1]);
  return norn_writer_finish (&writer, out_reason);
}
