/* The game as a player meets it. It needs the window's actions.
 *
 * Signal: "explained"  it has selected something, for the Why pane to show
 */
#pragma once

#include <adwaita.h>

#include "app/play/game.h"

#define NORN_TYPE_PLAY_VIEW (norn_play_view_get_type ())
G_DECLARE_FINAL_TYPE (NornPlayView, norn_play_view, NORN, PLAY_VIEW, AdwBin)

void norn_play_view_set_playback (NornPlayView *self, NornPlayback *playback);
NornGame *norn_play_view_get_game (NornPlayView *self);
/* Gives the focus to the search for moves. */
void norn_play_view_search (NornPlayView *self);
/* Says why a move was not made, until the next step. */
void norn_play_view_refuse (NornPlayView *self, const char *message);
