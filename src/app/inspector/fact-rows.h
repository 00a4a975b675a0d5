/* How facts, their relations and decks look as rows. */
#pragma once

#include "app/model/fact-index.h"
#include "app/model/fact-steps.h"
#include "app/model/quest-facts.h"
#include "app/model/step-changes.h"
#include "app/widgets/row-view.h"

/* `matches` is G_MAXUINT unless there is a search. */
void norn_fill_heading_row (NornRow *row, const char *name, gboolean is_open, guint matches,
                            guint total);
/* Gives it the button that watches it. */
void norn_offer_watch (NornRow *row);
/* Of the step at the playhead. */
void norn_fill_step_row (NornRow *row, const NornWorld *world);
void norn_fill_occurrence_row (NornRow *row, const NornWorld *world, guint32 index);
void norn_fill_storyline_row (NornRow *row, const NornWorld *world, guint32 storyline);
void norn_fill_label_row (NornRow *row, NornWorld *world, const NornTally *tally);
void norn_fill_variable_row (NornRow *row, const NornWorld *world, const NornTally *tally,
                             gboolean is_charted);
void norn_fill_label_change_row (NornRow *row, const NornWorld *world,
                                 const NornLabelChange *change);
void norn_fill_group_row (NornRow *row, const NornFactGroup *group, gboolean is_searched);
void norn_fill_quest_group_row (NornRow *row, const NornQuestFactGroup *group,
                                gboolean is_searched);
void norn_fill_quest_fact_row (NornRow *row, const NornWorld *world, const NornListedFact *listed,
                               gboolean is_preview);
/* Its link rolls it, and its button withdraws it. */
void norn_fill_fact_row (NornRow *row, NornFact fact, gboolean is_fresh, gboolean can_step);
/* Its link draws, and its button shuffles. */
void norn_fill_deck_row (NornRow *row, const NornDeck *deck, gboolean can_step);
/* Marks a row as something that a step brought or took away. */
void norn_mark_change_row (NornRow *row, gboolean is_gain);
