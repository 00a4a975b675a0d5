#include "runtime/events/effects.h"

static NornHand
hand_of (NornWorld *world, NornChanges *log, uint32_t storyline)
{
  return (NornHand){ world, log, norn_storyline_lens (world, storyline), true };
}

static NornStatus
apply_effects (const NornHand *hand, const NornEffect *effects, NornRange range)
{
  return norn_hand_apply_effects (*hand, effects, range);
}

static NornStatus
count (const NornHand *hand, NornTerm term, uint32_t copies)
{
  return norn_hand_count (*hand, term, copies);
}

static NornStatus
apply_event (const NornHand *hand, uint32_t index, uint32_t outcome, uint32_t strides)
{
  const NornProgram *program = hand->world->program;
  const NornEvent *event = &program->events.at[index];
  const NornRuleset *ruleset = &program->rulesets.at[event->ruleset];
  NornStatus status = norn_hand_apply_event (*hand, event);

  if (status == NORN_OK && outcome != NORN_NONE)
    status = apply_effects (hand, program->effects.at, program->outcomes.at[outcome].effects);
  if (status != NORN_OK || !program->has_rounds)
    return status;
  if (event->trigger == NORN_TRIGGER_PLAYER)
    {
      NornHand in_main = hand_of (hand->world, hand->log, NORN_MAIN);

      status = count (&in_main, program->rulesets.at->plays, 1);
    }
  else
    status = count (hand, event->trigger == NORN_TRIGGER_AUTO ? ruleset->autos : ruleset->draws,
                    strides);
  return status == NORN_OK && norn_event_ends (program, index, outcome)
             ? count (hand, ruleset->ended, 1)
             : status;
}

static NornStatus
apply_edit (const NornHand *hand, const NornDraft *draft)
{
  NornWorld *world = hand->world;
  NornEffect effect;

  if (!norn_world_intern_effect (world, draft->storyline, &draft->choice, &effect))
    return NORN_NO_MEMORY;
  return norn_ties_join_tag (&world->program->ties, norn_term_find_original (world, effect.tag).tag)
                 == NORN_NONE
             ? norn_hand_apply (*hand, effect.kind, effect.tag, effect.fact)
             : NORN_OK;
}

static NornStatus
apply_listed (const NornHand *hand)
{
  const NornWorld *world = hand->world;
  NornStatus status = NORN_OK;

  for (uint32_t i = 0; i < world->changes.count && status == NORN_OK; i++)
    {
      NornChange wanted = world->changes.at[i];

      status = norn_hand_change (*hand, norn_catalog_relation (world->catalog, wanted.fact),
                                 wanted.fact, wanted.copies);
    }
  return status;
}

static NornStatus
apply_happening (NornWorld *world, NornChanges *log, const NornHappening *happening)
{
  const NornProgram *program = world->program;
  const NornRuleset *ruleset =
      &program->rulesets.at[world->storylines.all.at[happening->storyline].ruleset];
  NornHand hand = hand_of (world, log, happening->storyline);
  NornStatus status;

  if (happening->event != NORN_NONE)
    return apply_event (&hand, happening->event, happening->outcome, 1);
  status = count (&hand, ruleset->begun, 1);
  return status == NORN_OK
             ? apply_effects (&hand, program->starting_state.at, ruleset->starting_state)
             : status;
}

/* The listed changes were worked out from the store as it was, and may be of a loose tag that the
 * sequel changes too, so they come before that. */
NornStatus
norn_apply_draft (NornWorld *world, NornChanges *log, const NornDraft *draft)
{
  NornHand hand = hand_of (world, log, draft->storyline);
  const NornSequel *sequel = &world->sequel;
  NornStatus status = NORN_OK;

  if (draft->event != NORN_NONE)
    status = apply_event (&hand, draft->event, draft->outcome, draft->strides);
  else if (norn_choice_is_edit (&draft->choice) && !draft->choice.is_void)
    status = apply_edit (&hand, draft);
  if (status == NORN_OK)
    status = apply_listed (&hand);
  for (uint32_t i = draft->event != NORN_NONE;
       draft->has_sequel && i < sequel->happenings.count && status == NORN_OK; i++)
    status = apply_happening (world, log, &sequel->happenings.at[i]);
  return status;
}

void
norn_roll_back (NornWorld *world, NornChanges *log, uint32_t first)
{
  while (log->count > first)
    {
      NornChange undone = log->at[--log->count];

      norn_world_apply (world, norn_catalog_relation (world->catalog, undone.fact), undone.fact,
                        -undone.copies);
    }
}
