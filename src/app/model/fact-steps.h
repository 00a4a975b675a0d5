/* The steps that can be taken on a fact or a deck that is on show. */
#pragma once

#include "app/model/fact-table.h"
#include "app/playback/playback.h"

typedef struct
{
  char *name; /* in Entish */
  guint cards, drawn;
} NornDeck;

/* An array of NornDeck. Either table may be NULL. */
GArray *norn_list_decks (const NornFactTable *cards, const NornFactTable *drawn);

/* Text that is no statement is "refused". */
void norn_propose_text (NornPlayback *playback, const char *verb, const char *subject);
void norn_withdraw_fact (NornPlayback *playback, NornFact fact);
/* For one that has dice, or stands in for one that has. */
void norn_roll_fact (NornPlayback *playback, NornFact fact);
void norn_draw_card (NornPlayback *playback, const char *deck);
void norn_shuffle_deck (NornPlayback *playback, const char *deck);
