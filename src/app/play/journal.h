/* The present in the game's words, and the quest log. It is hidden while a game has neither.
 *
 * Signal: "explained"  a quest has been selected, for the Why pane to show
 */
#pragma once

#include <adwaita.h>

#include "app/play/game.h"

#define NORN_TYPE_JOURNAL (norn_journal_get_type ())
G_DECLARE_FINAL_TYPE (NornJournal, norn_journal, NORN, JOURNAL, GtkWidget)

void norn_journal_set_game (NornJournal *self, NornGame *game, NornPlayback *playback);
