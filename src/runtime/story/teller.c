/* What is told of a world, with which cast, and from which random stream. */
#include "runtime/story/teller.h"

#include "runtime/occurrence.h"
#include "runtime/reason.h"

/* Either may be NORN_NONE. */
typedef struct
{
  uint32_t event, outcome;
} Happening;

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
  norn_array_free (allocator, &teller->pieces);
  norn_array_free (allocator, &teller->unmodified);
  norn_array_free (allocator, &teller->meanings);
  norn_array_free (allocator, &teller->bindings);
  norn_array_free (allocator, &teller->pushes);
  norn_array_free (allocator, &teller->options);
  norn_array_free (allocator, &teller->pushed);
  norn_array_free (allocator, &teller->stack);
  norn_release (allocator, teller, sizeof *teller);
}

/* A step is not over while its quests may still change its facts. */
static bool
is_whole (const NornWorld *world)
{
  return world->is_started
         && (world->program->ties.quest_status == NORN_NONE || norn_world_is_planned (world));
}

static void
begin (NornTeller *self, int64_t budget, bool is_preview)
{
  norn_teller_unbind (self, 0);
  while (self->pushes.count > 0)
    self->meanings.at[self->pushes.at[--self->pushes.count].symbol].push = 0;
  self->pieces.count = self->options.count = self->pushed.count = self->stack.count = 0;
  self->serial = 0;
  self->work = UINT32_MAX;
  self->budget = budget;
  self->is_preview = is_preview;
  self->is_written = self->has_stand_ins = false;
  self->mishap = NORN_MISHAP_NONE;
  self->status = is_whole (self->world) ? NORN_OK : NORN_UNSETTLED;
}

static NornStatus
finish (NornTeller *self, NornProse *out_prose)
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

static Happening
find_happening (const NornWorld *world)
{
  const NornEventOutcome *outcome = norn_step_outcome (world, world->place);

  return (Happening){ norn_history_changes (&world->history, world->place).event,
                      outcome != NULL ? (uint32_t) (outcome - world->program->outcomes.at)
                                      : NORN_NONE };
}

static void
bind_cast (NornTeller *self)
{
  NornCast cast = norn_step_cast (self->world, self->world->place);

  for (uint32_t i = 0; i < cast.count; i++)
    {
      uint32_t symbol = norn_grammar_find (&self->grammar->by_name, cast.names[i] >> 2);

      if (symbol != NORN_NONE)
        norn_teller_bind (self, (NornBinding){ symbol, .value = cast.values[i] });
    }
}

/* An outcome's text has a stream of its own, so that rewording its event's leaves it alone. */
static void
seed (NornTeller *self, uint64_t source, bool of_outcome, uint32_t variant)
{
  self->stream = norn_stream_turn (norn_stream_new (source, NORN_STREAM_STORY),
                                   (uint64_t) variant << 1 | of_outcome);
}

static void
tell_text (NornTeller *self, uint32_t text, uint64_t source, bool of_outcome, uint32_t variant)
{
  if (text == NORN_NONE || self->status != NORN_OK)
    return;
  seed (self, source, of_outcome, variant);
  norn_teller_expand (self, (NornWording){ text, NORN_NONE });
}

NornStatus
norn_teller_tell (NornTeller *teller, uint32_t variant, int64_t budget, NornProse *out_prose)
{
  const NornGrammar *grammar = teller->grammar;
  const NornWorld *world = teller->world;
  Happening step = find_happening (world);

  begin (teller, budget, false);
  if (step.event != NORN_NONE && world->program->is_joined)
    bind_cast (teller);
  tell_text (teller, norn_grammar_find (&grammar->by_event, step.event), world->stream, false,
             variant);
  tell_text (teller, norn_grammar_find (&grammar->by_outcome, step.outcome), world->stream, true,
             variant);
  return finish (teller, out_prose);
}

NornStatus
norn_teller_describe (NornTeller *teller, uint32_t variant, int64_t budget, NornProse *out_prose)
{
  const NornWorld *world = teller->world;

  begin (teller, budget, false);
  tell_text (teller, norn_program_find_symbol (world->program, NORN_ORIGIN).text,
             world->config.seed, false, variant);
  return finish (teller, out_prose);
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

static void
cast_preview (NornTeller *self, const NornStoryText *text, uint32_t variant)
{
  Happening step = find_happening (self->world);
  bool has_happened = step.event != NORN_NONE && text->event == step.event
                      && (text->outcome == NORN_NONE || text->outcome == step.outcome);

  seed (self, ~self->world->stream, false, variant);
  if ((has_happened && variant == 0) || (!draw_cast (self, text->casting) && has_happened))
    {
      norn_teller_unbind (self, 0);
      bind_cast (self);
    }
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
  uint64_t source = teller->world->stream;
  const NornStoryText *text;

  begin (teller, budget, true);
  if (!is_wording (grammar, wording))
    teller->status = NORN_INVALID;
  if (teller->status != NORN_OK)
    return finish (teller, out_prose);
  text = &grammar->texts.at[wording.text];
  cast_preview (teller, text, variant);
  /* An outcome's text goes on from the pushes of its event's. */
  if (text->outcome != NORN_NONE)
    tell_text (teller, norn_grammar_find (&grammar->by_event, text->event), source, false, variant);
  teller->prose.text.count = teller->pieces.count = 0;
  teller->has_stand_ins = false;
  seed (teller, source, text->outcome != NORN_NONE, variant);
  if (teller->status == NORN_OK)
    norn_teller_expand (teller, wording);
  return finish (teller, out_prose);
}

NornStatus
norn_teller_why_fault (const NornTeller *teller, NornTranslator translate, NornReason **out_reason)
{
  const char *const words[][2] = {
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
  };
  const NornWorld *world = teller->world;
  NornWriter writer = norn_writer_new (world, translate);
  NornReason *root;

  *out_reason = NULL;
  if (teller->mishap == NORN_MISHAP_NONE)
    return NORN_INVALID;
  if (teller->mishap == NORN_MISHAP_RULES)
    return norn_why_fault (world, translate, out_reason);
  root = norn_writer_say (
      &writer, NULL, false, words[teller->mishap][0],
      { NORN_WORD_TEXT, norn_catalog_text (&world->program->catalog, teller->mishap_name) });
  root->source = teller->mishap_span;
  norn_writer_add (&writer, root, true, words[teller->mishap][1], NULL, 0);
  return norn_writer_finish (&writer, out_reason);
}
