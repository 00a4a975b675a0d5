/* Puts a world into the game's own words, on a worker. A name whose rule is at fault, or takes too
 * long, is written as the sources write it. */
#pragma once

#include "app/story/telling.h"

typedef struct
{
  NornHeldWorld *held;
  NornWorld *world;
  const NornProgram *program;
  NornTeller *teller;
  GCancellable *cancellable;
} NornVoice;

/* It borrows `held` and `cancellable`. A language that the program lacks means the sources' own. */
NornVoice norn_voice_new (NornHeldWorld *held, const char *language, GCancellable *cancellable);
void norn_voice_clear (NornVoice *self);
void norn_voice_go_to (NornVoice *self, NornPlace place);

/* NULL if it was cancelled. */
NornTelling *norn_voice_tell (NornVoice *self, NornAsking asking);

/* Each begins with a capital. */
char *norn_voice_name (NornVoice *self, const char *word);
char *norn_voice_name_move (NornVoice *self, const NornMove *move);
char *norn_voice_name_play (NornVoice *self, const NornPlay *play);
char *norn_voice_name_quest (NornVoice *self, guint32 quest);
char *norn_voice_name_fact (NornVoice *self, const NornQuestFact *fact);
/* "Year 12", where the world stands; NULL without a clock. */
char *norn_voice_read_clock (NornVoice *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornVoice, norn_voice_clear)
