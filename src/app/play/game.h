/* Keeps a scene of the playhead while a view wants one. A worker makes it from a copy of the world,
 * whenever no step is under way.
 *
 * Signal: "changed"  there is a new scene
 */
#pragma once

#include "app/play/scene.h"

#define NORN_TYPE_GAME (norn_game_get_type ())
G_DECLARE_FINAL_TYPE (NornGame, norn_game, NORN, GAME, GObject)

NornGame *norn_game_new (NornPlayback *playback);
void norn_game_set_wanted (NornGame *self, gboolean is_wanted);
/* NULL at first. It is the last one made, until the game has caught up. */
NornScene *norn_game_get_scene (NornGame *self);
gboolean norn_game_has_caught_up (NornGame *self);

void norn_game_set_search (NornGame *self, const char *search);
void norn_game_set_lists_unavailable (NornGame *self, gboolean lists_unavailable);
/* Until it is set, only the main storyline and the player are told, unless they have no texts. */
gboolean norn_game_get_tells_everyone (NornGame *self);
void norn_game_set_tells_everyone (NornGame *self, gboolean tells_everyone);
/* The story goes further back, until the next step. */
void norn_game_tell_earlier (NornGame *self);

/* These take a choice of the present scene's program. `arguments` fill its blanks, if it has any.
 * The first makes the move, and the second selects it. */
void norn_game_choose (NornGame *self, const NornChoice *choice, const char *const *arguments);
void norn_game_select (NornGame *self, const NornChoice *choice);
