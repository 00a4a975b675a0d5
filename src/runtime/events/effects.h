/* What events do to the store. Every change is logged before it is made, so a step that fails part
 * of the way is undone from its own log. */
#pragma once

#include "runtime/world.h"

#define NORN_MAX_COPIES 100000000U

/* It is passed by value, so that the compiler makes a plain ruleset's steps without the rest. */
typedef struct
{
  NornWorld *world;
  NornChanges *log;
  NornLens lens;
  bool is_joined;
} NornHand;

static NORN_INLINE NornStatus
norn_hand_change (NornHand hand, NornTerm relation, NornTerm fact, int32_t copies)
{
  NornWorld *world = hand.world;
  NornChange logged = { fact, copies };

  if (!norn_array_push (&world->config.allocator, hand.log, logged))
    return NORN_NO_MEMORY;
  if (hand.is_joined)
    norn_world_apply (world, relation, fact, copies);
  else
    norn_storyline_apply (world->storylines.all.at, &world->store, relation, fact, copies);
  return NORN_OK;
}

/* For bookkeeping. */
static NORN_INLINE NornStatus
norn_hand_count (NornHand hand, NornTerm term, uint32_t copies)
{
  NornTerm relation = norn_catalog_relation (&hand.world->program->catalog, term);

  return norn_hand_change (hand, norn_lens_term (hand.lens, relation),
                           norn_lens_term (hand.lens, term), (int32_t) copies);
}

/* Removes all of a tag's labels, but for one copy of `kept`. */
static NORN_INLINE NornStatus
norn_hand_clear (NornHand hand, NornTerm tag, NornTerm kept)
{
  const NornCell *cells = hand.world->store.at;
  NornStatus status = NORN_OK;

  for (NornTerm fact = cells[tag].next, next; fact != tag && status == NORN_OK; fact = next)
    {
      uint32_t spare = cells[fact].count - (fact == kept);

      next = cells[fact].next;
      if (spare > 0)
        status = norn_hand_change (hand, tag, fact, -(int32_t) spare);
    }
  return status;
}

/* The terms are the world's, and not seen through the lens. */
static NORN_INLINE NornStatus
norn_hand_apply (NornHand hand, NornEffectKind kind, NornTerm tag, NornTerm fact)
{
  const NornCell *cells = hand.world->store.at;
  NornStatus status = NORN_OK;

  switch (kind)
    {
    case NORN_EFFECT_ADD:
      return cells[fact].count < NORN_MAX_COPIES ? norn_hand_change (hand, tag, fact, 1)
                                                 : NORN_PAST_LIMIT;
    case NORN_EFFECT_REMOVE:
      return cells[fact].count > 0 ? norn_hand_change (hand, tag, fact, -1) : NORN_OK;
    case NORN_EFFECT_REPLACE:
      /* Adding first keeps the tag from emptying, which would wake all that watch it. */
      if (cells[fact].count == 0)
        status = norn_hand_change (hand, tag, fact, 1);
      break;
    case NORN_EFFECT_CLEAR:
      break;
    }
  return status == NORN_OK ? norn_hand_clear (hand, tag, fact) : status;
}

/* Those on joined tags reach the store through the rules. */
static NORN_INLINE NornStatus
norn_hand_apply_effects (NornHand hand, const NornEffect *effects, NornRange range)
{
  NornStatus status = NORN_OK;

  for (; range.start < range.end && status == NORN_OK; range.start++)
    {
      const NornEffect *effect = &effects[range.start];

      if (!hand.is_joined
          || norn_ties_join_tag (&hand.world->program->ties, effect->tag) == NORN_NONE)
        status = norn_hand_apply (
            hand, effect->kind, norn_lens_term (hand.lens, effect->tag),
            effect->fact != NORN_NONE ? norn_lens_term (hand.lens, effect->fact) : NORN_NONE);
    }
  return status;
}

static NORN_INLINE NornStatus
norn_hand_apply_event (NornHand hand, const NornEvent *event)
{
  NornStatus status =
      norn_hand_apply_effects (hand, hand.world->program->effects.at, event->effects);

  return status == NORN_OK && norn_event_occurs_once (event, hand.world->config.no_repeat)
             ? norn_hand_count (hand, event->mark, 1)
             : status;
}

/* All that a draft does to the store, with the world's `changes` and any sequel. */
NornStatus norn_apply_draft (NornWorld *world, NornChanges *log, const NornDraft *draft);
/* Undoes a log's changes from `first` on. */
void norn_roll_back (NornWorld *world, NornChanges *log, uint32_t first);
