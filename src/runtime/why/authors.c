/* Finds the effect, `do`, statement of an action or starting state that changed a fact. */
#include "runtime/why/why.h"

/* An event with more is pointed to as a whole, since a search for each label would be quadratic. */
#define MAX_SEARCHED_EFFECTS 256

/* The last of some effects that changes a label so, or NULL. */
static const NornSpan *
find_effect (const NornEffect *effects, NornRange range, const NornAliases *fact,
             NornChangeKind change)
{
  bool states = change != NORN_CHANGE_WITHDREW;
  uint32_t removed_later = 0;

  for (uint32_t i = range.end; i-- > range.start;)
    {
      const NornEffect *effect = &effects[i];
      bool names_it =
          fact->label == fact->tag || (effect->fact == fact->label && fact->label != NORN_NONE);
      bool wipes = effect->kind == NORN_EFFECT_CLEAR
                   || (effect->kind == NORN_EFFECT_REPLACE && (!names_it || !states));
      bool removes = effect->kind == NORN_EFFECT_REMOVE && names_it;

      if (effect->tag != fact->tag)
        continue;
      if (wipes || (removes && !states))
        return states ? NULL : &effect->span;
      if (removes)
        removed_later += change == NORN_CHANGE_WOULD_STATE && fact->label != fact->tag;
      else if (states && names_it && removed_later-- == 0)
        return &effect->span;
    }
  return NULL;
}

/* A field that is computed, or that the cast does not give, could be anything. */
static bool
doing_fits (const NornProgram *program, const NornDoing *doing, NornBound cast,
            const NornAliases *fact)
{
  const NornSyntax *phrases = &program->phrases;
  uint32_t column = 0;

  norn_for_children (child, phrases, phrases->statements.at[doing->phrase].head)
    {
      const NornNode *field = &phrases->nodes.at[child];
      NornValue wanted = column < fact->count ? fact->fields[column] : NORN_UNBOUND;
      NornValue given = field->kind == NORN_NODE_VALUE ? field->value
                        : field->kind == NORN_NODE_VARIABLE && field->slot < cast.count
                            ? cast.values[field->slot]
                            : NORN_UNBOUND;

      column++;
      if (wanted != NORN_UNBOUND && given != NORN_UNBOUND && wanted != given)
        return false;
    }
  return doing->kind == NORN_DOING_WITHDRAW || column >= fact->count;
}

/* Whether a change of a variable is of the fact's, and is not sure to give it another number. */
static bool
variable_fits (const NornProgram *program, const NornDoing *doing, NornBound cast,
               const NornAliases *fact, bool states)
{
  const NornNode *value =
      &program->phrases.nodes.at[program->phrases.statements.at[doing->phrase].head];
  NornValue wanted = doing->binding < fact->count ? fact->fields[doing->binding] : NORN_UNBOUND;

  return doing->binding == fact->bound.count && norn_bindings_agree (cast, fact->bound)
         && !(states && doing->kind == NORN_DOING_SET && value->kind == NORN_NODE_VALUE
              && norn_is_small (value->value) && wanted != NORN_UNBOUND && wanted != value->value);
}

/* To state a variable's number withdraws the old one. */
static bool
replaces_number (const NornProgram *program, const NornDoing *doing, NornBound cast,
                 NornAliases fact)
{
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_tag, fact.tag);

  fact.count = norn_min (fact.count, fact.bound.count);
  return tie != NULL && tie->is_variable && doing_fits (program, doing, cast, &fact);
}

static const NornSpan *
find_doing (const NornProgram *program, NornRange range, NornBound cast, const NornAliases *fact,
            bool states)
{
  for (uint32_t i = range.end; i-- > range.start;)
    {
      const NornDoing *doing = &program->doings.at[i];

      if (doing->relation != fact->relation)
        continue;
      if (doing->kind > NORN_DOING_WITHDRAW ? variable_fits (program, doing, cast, fact, states)
          : (doing->kind == NORN_DOING_STATE) == states
              ? doing_fits (program, doing, cast, fact)
              : !states && replaces_number (program, doing, cast, *fact))
        return &doing->span;
    }
  return NULL;
}

/* Effects come before `do`. */
const NornSpan *
norn_find_change (const NornProgram *program, const NornEvent *event,
                  const NornEventOutcome *outcome, NornBound cast, const NornAliases *fact,
                  NornChangeKind change)
{
  const NornSpan *doing = find_doing (program, outcome != NULL ? outcome->doings : event->doings,
                                      cast, fact, change != NORN_CHANGE_WITHDREW);

  if (doing != NULL
      || norn_range_length (program->rulesets.at[event->ruleset].variables) != fact->bound.count
      || !norn_bindings_agree (cast, fact->bound))
    return doing;
  return find_effect (program->effects.at, outcome != NULL ? outcome->effects : event->effects,
                      fact, change);
}

static bool
find_in_occurrence (const NornWorld *world, NornPlace place, uint32_t index,
                    const NornAliases *fact, bool states, NornAuthor *author)
{
  NornBeat beat = norn_step_beat (world, place, index);
  const NornEvent *event = &world->program->events.at[beat.event];
  NornChangeKind change = states ? NORN_CHANGE_STATED : NORN_CHANGE_WITHDREW;
  NornBound cast = { beat.cast.values, beat.cast.count };
  const NornSpan *span = NULL;

  if (beat.outcome != NULL)
    span = norn_find_change (world->program, event, beat.outcome, cast, fact, change);
  if (span == NULL
      && (event->trigger == NORN_TRIGGER_AUTO
          || norn_range_length (event->effects) <= MAX_SEARCHED_EFFECTS))
    span = norn_find_change (world->program, event, NULL, cast, fact, change);
  if (span != NULL)
    *author = (NornAuthor){ *span,      NORN_AUTHOR_OCCURRENCE, place.step, index,
                            beat.event, beat.storyline };
  return span != NULL;
}

static bool
find_in_moves (const NornWorld *world, const NornChapter *chapter, const NornQuestFact *fact,
               bool states, NornAuthor *author)
{
  const NornQuestbook *book = &world->program->questbook;

  for (uint32_t i = norn_chapter_count_moves (world, chapter); i-- > 0;)
    {
      NornMove move = norn_chapter_move (world, chapter, i);
      const NornAction *action = &book->actions.at[move.action];

      for (NornRange atoms = states ? action->add : action->rem; atoms.start < atoms.end;
           atoms.start++)
        if (norn_atom_match (book, &book->atoms.at[atoms.start], fact, &move,
                             &(uint64_t){ UINT64_MAX }))
          {
            *author = (NornAuthor){ book->atoms.at[atoms.start].span, NORN_AUTHOR_MOVE,
                                    chapter->step, .event = NORN_NONE, .move = move };
            return true;
          }
    }
  return false;
}

static bool
find_in_beginnings (const NornWorld *world, NornPlace place, const NornAliases *fact,
                    NornAuthor *author)
{
  const NornProgram *program = world->program;

  for (uint32_t i = program->rulesets.count; i-- > 1;)
    {
      const NornRuleset *ruleset = &program->rulesets.at[i];
      uint32_t storyline = norn_range_length (ruleset->variables) == fact->bound.count
                               ? norn_storyline_find (world, i, fact->bound.values)
                               : NORN_NONE;
      const NornSpan *span = find_effect (program->starting_state.at, ruleset->starting_state, fact,
                                          NORN_CHANGE_STATED);

      /* A claim is explained before step 0 has its changes. */
      if (storyline == NORN_NONE || span == NULL
          || (world->is_started && !norn_step_begins (world, place, storyline)))
        continue;
      *author = (NornAuthor){ *span, NORN_AUTHOR_BEGINNING, place.step, 0, NORN_NONE, storyline };
      return true;
    }
  return false;
}

/* Where the main starting state has a label, or for a tick its clock. */
static NornSpan
find_in_start (const NornProgram *program, NornAliases fact, bool is_tick)
{
  const NornSpan *span;

  fact.label = is_tick ? fact.tag : fact.label;
  span = find_effect (program->starting_state.at, program->rulesets.at[NORN_MAIN].starting_state,
                      &fact, NORN_CHANGE_STATED);
  return span != NULL && fact.bound.count == 0 ? *span : (NornSpan){ 0 };
}

/* With an entry, only the last `auto` event that began before it can have made it. */
static bool
find_in_autos (const NornWorld *world, NornPlace place, uint32_t entry, const NornAliases *fact,
               bool states, NornAuthor *author)
{
  uint32_t first = norn_history_changes (&world->history, place).event != NORN_NONE;

  for (uint32_t index = norn_world_count_occurrences (world, place); index-- > first;)
    if (norn_step_happening (world, place, index).edits <= entry)
      {
        if (find_in_occurrence (world, place, index, fact, states, author))
          return true;
        if (entry != NORN_NONE)
          break;
      }
  return false;
}

NornAuthor
norn_find_author (const NornWorld *world, uint32_t step, uint32_t entry, const NornAliases *fact,
                  bool states)
{
  NornPlace place = norn_world_place_at (world, step);
  NornStepInfo info =
      step > 0 ? norn_world_step_info (world, place) : (NornStepInfo){ .event = NORN_NONE };
  const NornChapter *chapter = norn_saga_find_chapter (world, place);
  NornAuthor author = { .step = step, .event = NORN_NONE };

  if (find_in_autos (world, place, entry, fact, states, &author)
      || (states && find_in_beginnings (world, place, fact, &author))
      || (info.event != NORN_NONE && find_in_occurrence (world, place, 0, fact, states, &author))
      || (chapter != NULL && fact->quest_fact.relation != NORN_NONE
          && find_in_moves (world, chapter, &fact->quest_fact, states, &author)))
    return author;
  if (info.event != NORN_NONE)
    return (NornAuthor){ world->program->events.at[info.event].name_span,
                         NORN_AUTHOR_OCCURRENCE,
                         step,
                         0,
                         info.event,
                         info.storyline };
  if (step == 0 ? states : info.kind == NORN_STEP_TICK)
    author.source = find_in_start (world->program, *fact, step > 0);
  return author;
}

NornWord
norn_word_author (const NornWorld *world, const NornAuthor *author)
{
  switch (author->kind)
    {
    case NORN_AUTHOR_MOVE:
      return norn_word_move (&author->move);
    case NORN_AUTHOR_OCCURRENCE:
      return norn_word_occurrence (author->step, author->index);
    case NORN_AUTHOR_BEGINNING:
      return norn_word_text (norn_world_storyline (world, author->storyline).name);
    default:
      return norn_word_step (author->step);
    }
}

NornReason *
norn_reason_credit (NornReason *reason, const NornAuthor *author)
{
  return norn_reason_name_event (
      norn_reason_place (reason, NORN_REASON_ORIGIN, author->source, author->step),
      author->storyline, author->event);
}
