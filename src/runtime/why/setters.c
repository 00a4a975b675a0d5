/* The events and the actions that would state a fact. */
#include "runtime/why/why.h"

#define MAX_SHOWN_ADDERS 8
#define MAX_SHOWN_STATERS 20

/* Where an event would state a fact, and in which outcome if any. */
typedef struct
{
  const NornSpan *span;
  const NornEventOutcome *outcome;
  uint32_t storyline;
} Setter;

static Setter
find_statement (const NornProgram *program, const NornEvent *event, NornBound binding,
                const NornAliases *fact)
{
  Setter setter = { norn_find_change (program, event, NULL, binding, fact,
                                      NORN_CHANGE_WOULD_STATE) };

  for (uint32_t i = event->outcomes.start; setter.span == NULL && i < event->outcomes.end; i++)
    {
      setter.outcome = &program->outcomes.at[i];
      setter.span =
          norn_find_change (program, event, setter.outcome, binding, fact, NORN_CHANGE_WOULD_STATE);
    }
  return setter;
}

/* Of the storylines in which it would, the first where it can occur; else the first, or NORN_NONE.
 */
static Setter
find_setter (const NornWorld *world, uint32_t index, const NornAliases *fact)
{
  const NornEvent *event = &world->program->events.at[index];
  Setter best = find_statement (world->program, event, (NornBound){ 0 }, fact);

  if (best.span == NULL || event->ruleset == NORN_MAIN)
    return best;
  best.storyline = NORN_NONE;
  for (uint32_t rank = 1; rank < norn_world_count_storylines (world); rank++)
    {
      uint32_t storyline = norn_world_storyline_at (world, rank);
      bool can_occur = norn_event_can_occur (world, storyline, index);
      Setter setter;

      if (world->storylines.all.at[storyline].ruleset != event->ruleset
          || (!can_occur
              && (best.storyline != NORN_NONE
                  || !norn_world_storyline (world, storyline).has_begun)))
        continue;
      setter =
          find_statement (world->program, event, norn_storyline_binding (world, storyline), fact);
      if (setter.span == NULL)
        continue;
      best = (Setter){ setter.span, setter.outcome, storyline };
      if (can_occur)
        break;
    }
  return best;
}

static const char *
word_setter (const NornEvent *event, Setter setter, bool can_occur)
{
  /* By trigger, whether an outcome sets it, and whether the event can occur. */
  static const char *const sentences[3][2][2] = {
    [NORN_TRIGGER_CHANCE] = { { N_ ("“{1}” would set it, but cannot occur next"),
                                N_ ("“{1}” would set it, and can occur next") },
                              { N_ ("“{1}” would set it in its outcome “{2}”, but cannot occur next"),
                                N_ ("“{1}” would set it in its outcome “{2}”, and can occur next") } },
    [NORN_TRIGGER_PLAYER] = { { N_ ("“{1}” would set it, but cannot be played"),
                                N_ ("“{1}” would set it, and can be played") },
                              { N_ ("“{1}” would set it in its outcome “{2}”, but cannot be played"),
                                N_ ("“{1}” would set it in its outcome “{2}”, and can be played") } },
    [NORN_TRIGGER_AUTO] = { { N_ ("“{1}” would set it, once its conditions come to hold") },
                            { N_ (
                                "“{1}” would set it in its outcome “{2}”, once its conditions come to hold") } },
  };

  if (setter.storyline != NORN_NONE)
    return sentences[event->trigger][setter.outcome != NULL][can_occur];
  return setter.outcome != NULL
             ? N_ ("“{1}” would set it in its outcome “{2}”, but has no storyline for that")
             : N_ ("“{1}” would set it, but has no storyline for that");
}

static void
tell_setter (NornWitness *self, NornReason *parent, uint32_t event, Setter setter)
{
  const NornProgram *program = self->program;
  bool can_occur = norn_event_can_occur (self->world, setter.storyline, event);
  NornReason *reason = norn_writer_say (
      self->writer, parent, can_occur, word_setter (&program->events.at[event], setter, can_occur),
      norn_word_event (program, setter.storyline, event),
      norn_word_text (setter.outcome != NULL
                          ? norn_catalog_text (&program->catalog, setter.outcome->name)
                          : ""));

  norn_reason_place (reason, NORN_REASON_PROSPECT, *setter.span, NORN_NONE);
  norn_reason_name_event (reason, setter.storyline, event);
  if (setter.storyline != NORN_NONE)
    norn_tell_blocks (self, reason, setter.storyline, event);
}

/* Whether the fact is in a tag that a ruleset gives one binding. */
static bool
is_in_ruleset (const NornProgram *program, uint32_t ruleset, const NornAliases *fact)
{
  const NornMould *mould = &program->moulds.at[program->rulesets.at[ruleset].mould];

  if (mould->width != fact->bound.count || fact->tag >= mould->slots.count
      || mould->slots.at[fact->tag] == NORN_NONE)
    return false;
  for (uint32_t i = 0; i < fact->bound.count; i++)
    if (fact->bound.values[i] == NORN_UNBOUND || fact->bound.values[i] == NORN_ABSENT)
      return false;
  return true;
}

/* The first ruleset that would give the fact its tag, unless one of them has begun to. */
static uint32_t
find_awaited_ruleset (const NornWorld *world, const NornAliases *fact)
{
  uint32_t awaited = NORN_NONE;

  for (uint32_t ruleset = 1; ruleset < world->program->rulesets.count; ruleset++)
    if (is_in_ruleset (world->program, ruleset, fact))
      {
        uint32_t storyline = norn_storyline_find (world, ruleset, fact->bound.values);

        if (storyline != NORN_NONE && norn_world_storyline (world, storyline).has_begun)
          return NORN_NONE;
        awaited = norn_min (awaited, ruleset);
      }
  return awaited;
}

static bool
tell_missing_storyline (const NornWitness *self, NornReason *parent, const NornAliases *fact)
{
  NornWitness bound = { self->writer,
                        self->world,
                        self->program,
                        .cast = fact->bound.values,
                        .cast_count = fact->bound.count,
                        .shows_cast = true };
  uint32_t ruleset = find_awaited_ruleset (self->world, fact);

  if (ruleset != NORN_NONE)
    norn_tell_no_binding (&bound, parent, ruleset);
  return ruleset != NORN_NONE;
}

uint32_t
norn_tell_setters (NornWitness *witness, NornReason *parent, const NornAliases *fact)
{
  /* One `do` with variables fits every fact of its relation. */
  uint32_t most = fact->relation != NORN_NONE ? MAX_SHOWN_STATERS : NORN_NONE, count = 0;
  bool lacks_storyline = tell_missing_storyline (witness, parent, fact);

  for (uint32_t event = 0; event < witness->program->events.count; event++)
    {
      Setter setter = find_setter (witness->world, event, fact);

      if (setter.span != NULL && !(lacks_storyline && setter.storyline == NORN_NONE)
          && count++ < most)
        tell_setter (witness, parent, event, setter);
    }
  norn_writer_tell_of_more (witness->writer, parent, count, most);
  return count + lacks_storyline;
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
