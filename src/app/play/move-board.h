/* A game's choices as buttons, with a search above them.
 *
 * Signals, none with arguments:
 *   "chosen"     a move is about to be made
 *   "explained"  an unavailable move has been selected, for the Why pane to show
 *   "focus-lost" the move that has the focus is about to go, so the focus needs another place
 */
#pragma once

#include <adwaita.h>

#include "app/play/game.h"

#define NORN_TYPE_MOVE_BOARD (norn_move_board_get_type ())
G_DECLARE_FINAL_TYPE (NornMoveBoard, norn_move_board, NORN, MOVE_BOARD, GtkBox)

void norn_move_board_set_game (NornMoveBoard *self, NornGame *game);
/* Gives the focus to the search. */
void norn_move_board_search (NornMoveBoard *self);
/* Gives it to the first move; false if there is none. */
gboolean norn_move_board_focus (NornMoveBoard *self);
