/* Whose turn it is, and what it draws from.
 *
 * A stream of a program that has rounds is known by how much it has given, which the store counts.
 * So each storyline has streams of its own, and a step need keep none of them.
 */
#pragma once

#include "runtime/world.h"

/* Gives the storylines that have been added their places in a round. */
bool norn_rounds_order (NornWorld *world);

/* Sets a draft's `storyline`, its `stream`, and how far that `strides`. */
void norn_rounds_aim_draw (const NornWorld *world, uint32_t storyline, uint32_t luck,
                           NornDraft *draft);
/* For the next of a storyline's `auto` events or of the plays, after so many. */
NornStream norn_rounds_stream (const NornWorld *world, uint32_t storyline,
                               NornStreamPurpose purpose, uint32_t given);

static inline uint32_t
norn_rounds_draw (const NornWorld *world, const NornDraft *draft)
{
  const NornStoryline *storyline = &world->storylines.all.at[draft->storyline];

  return storyline->first_event
         + norn_odds_pick (&storyline->odds, norn_stream_read (draft->stream));
}
