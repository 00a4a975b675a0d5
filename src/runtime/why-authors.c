/* Finds the effect, `do` or statement of an action that changed a fact, or that would state it. */
#include "runtime/occurrence.h"
#include "runtime/why.h"

/* An event with more is pointed to as a whole, since a search for each label would be quadratic. */
#define MAX_SEARCHED_EFFECTS 256
#define MAX_SHOWN_ADDERS 8
#define MAX_SHOWN_STATERS 20

typedef enum
{
  WITHDREW,
  STATED,      /* a removal after it may have taken an older copy */
  WOULD_STATE, /* where there is none */
} Change;

/* The last of some effects that changes a label so, or NULL. */
static const NornSpan *
find_effect (const NornEffect *effects, NornRange range, const NornAliases *fact, Change change)
{
  bool states = change != WITHDREW;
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
        removed_later += change == WOULD_STATE && fact->label != fact->tag;
      else if (states && names_it && removed_later-- == 0)
        return &effect->span;
    }
  return NULL;
}

/* A field that is computed, or that the cast does not give, could be anything. */
static bool
doing_fits (const NornProgram *program, const NornDoing *doing, NornCast cast,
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

/* Whether a change of a variable is sure to give it another number. */
static bool
sets_other_number (const NornProgram *program, const NornDoing *doing, const NornAliases *fact)
{
  const NornNode *value =
      &program->phrases.nodes.at[program->phrases.statements.at[doing->phrase].head];

  return doing->kind == NORN_DOING_SET && value->kind == NORN_NODE_VALUE
         && norn_is_small (value->value) && fact->count > 0 && fact->fields[0] != NORN_UNBOUND
         && fact->fields[0] != value->value;
}

static const NornSpan *
find_doing (const NornProgram *program, NornRange range, NornCast cast, const NornAliases *fact,
            bool states)
{
  for (uint32_t i = range.end; i-- > range.start;)
    {
      const NornDoing *doing = &program->doings.at[i];

      if (doing->relation == fact->relation
          && (doing->kind > NORN_DOING_WITHDRAW
                  ? !states || !sets_other_number (program, doing, fact)
                  : (doing->kind == NORN_DOING_STATE) == states
                        && doing_fits (program, doing, cast, fact)))
        return &doing->span;
    }
  return NULL;
}

/* Effects come before `do`. */
static const NornSpan *
find_change (const NornProgram *program, NornRange effects, NornRange doings, NornCast cast,
             const NornAliases *fact, Change change)
{
  const NornSpan *doing = find_doing (program, doings, cast, fact, change != WITHDREW);

  return doing != NULL ? doing : find_effect (program->effects.at, effects, fact, change);
}

static NornSpan
find_in_event (const NornWorld *world, NornPlace place, const NornEvent *event,
               const NornAliases *fact, Change change)
{
  const NornEventOutcome *outcome = norn_step_outcome (world, place);
  NornCast cast = norn_step_cast (world, place);
  const NornSpan *span = NULL;

  if (outcome != NULL)
    span = find_change (world->program, outcome->effects, outcome->doings, cast, fact, change);
  if (span == NULL && norn_range_length (event->effects) <= MAX_SEARCHED_EFFECTS)
    span = find_change (world->program, event->effects, event->doings, cast, fact, change);
  return span != NULL ? *span : event->name_span;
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
            *author = (NornAuthor){ book->atoms.at[atoms.start].span, true, move };
            return true;
          }
    }
  return false;
}

NornAliases
norn_aliases_of_label (NornTerm tag, NornTerm label)
{
  return (NornAliases){ tag, label, NORN_NONE, .quest_fact.relation = NORN_NONE };
}

NornAuthor
norn_find_author (const NornWorld *world, uint32_t step, const NornAliases *fact, bool states)
{
  const NornProgram *program = world->program;
  NornPlace place = { world->place.branch, step };
  uint32_t event = norn_history_changes (&world->history, place).event;
  const NornChapter *chapter = norn_saga_find_chapter (world, place);
  const NornSpan *span = NULL;
  NornAuthor author = { 0 };

  if (event != NORN_NONE)
    return (NornAuthor){ find_in_event (world, place, &program->events.at[event], fact,
                                        states ? STATED : WITHDREW) };
  if (chapter != NULL && fact->quest_fact.relation != NORN_NONE
      && find_in_moves (world, chapter, &fact->quest_fact, states, &author))
    return author;
  if (step == 0 && states)
    span = find_effect (program->starting_state.at, (NornRange){ 0, program->starting_state.count },
                        fact, STATED);
  return span != NULL ? (NornAuthor){ *span } : author;
}

/* Where an event would state a fact, and in which outcome if any; or NULL. */
static const NornSpan *
find_statement (const NornProgram *program, const NornEvent *event, const NornAliases *fact,
                const NornEventOutcome **out_outcome)
{
  const NornSpan *span =
      find_change (program, event->effects, event->doings, (NornCast){ 0 }, fact, WOULD_STATE);

  *out_outcome = NULL;
  for (uint32_t i = event->outcomes.start; span == NULL && i < event->outcomes.end; i++)
    {
      *out_outcome = &program->outcomes.at[i];
      span = find_change (program, (*out_outcome)->effects, (*out_outcome)->doings, (NornCast){ 0 },
                          fact, WOULD_STATE);
    }
  return span;
}

uint32_t
norn_tell_setters (NornWitness *witness, NornReason *parent, const NornAliases *fact)
{
  const char *const sentences[2][2] = {
    { N_ ("“{1}” would set it, but cannot occur next"),
      N_ ("“{1}” would set it, and can occur next") },
    { N_ ("“{1}” would set it in its outcome “{2}”, but cannot occur next"),
      N_ ("“{1}” would set it in its outcome “{2}”, and can occur next") },
  };
  const NornProgram *program = witness->program;
  /* One `do` with variables fits every fact of its relation. */
  uint32_t most = fact->relation != NORN_NONE ? MAX_SHOWN_STATERS : NORN_NONE, count = 0;

  for (uint32_t index = 0; index < program->events.count; index++)
    {
      const NornEventOutcome *outcome;
      const NornSpan *span = find_statement (program, &program->events.at[index], fact, &outcome);
      bool eligible = norn_world_is_eligible (witness->world, NORN_MAIN, index);
      NornReason *reason;

      if (span == NULL || count++ >= most)
        continue;
      reason = norn_writer_say (
          witness->writer, parent, eligible, sentences[outcome != NULL][eligible],
          norn_word_text (norn_program_event_name (program, index)),
          norn_word_text (outcome != NULL ? norn_catalog_text (&program->catalog, outcome->name)
                                          : ""));
      reason->kind = NORN_REASON_PROSPECT;
      reason->event = index;
      reason->source = *span;
      norn_tell_blocks (witness, reason, index);
    }
  norn_writer_tell_of_more (witness->writer, parent, count, most);
  return count;
}

uint32_t
norn_tell_adders (NornWriter *writer, NornReason *parent, const NornQuestFact *fact)
{
  const NornQuestbook *book = &writer->world->program->questbook;
  uint32_t count = 0;

  for (uint32_t action = 0; action < book->actions.count && !book->actions.at[action].is_wait;
       action++)
    for (uint32_t i = book->actions.at[action].add.start; i < book->actions.at[action].add.end; i++)
      {
        NornMove move = norn_move_unbound (action);

        if (!norn_atom_match (book, &book->atoms.at[i], fact, &move, &(uint64_t){ 0 }))
          continue;
        if (count++ < MAX_SHOWN_ADDERS)
          norn_reason_place (norn_writer_say (writer, parent, false, N_ ("{1} would add it"),
                                              norn_word_move (&move)),
                             NORN_REASON_PROSPECT, book->atoms.at[i].span, NORN_NONE);
        break;
      }
  norn_writer_tell_of_more (writer, parent, count, MAX_SHOWN_ADDERS);
  return count;
}
