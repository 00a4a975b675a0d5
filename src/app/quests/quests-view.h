/* The tree of quests, the plan of the one on show or why it has none, and the ways to play on. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_QUESTS_VIEW (norn_quests_view_get_type ())
G_DECLARE_FINAL_TYPE (NornQuestsView, norn_quests_view, NORN, QUESTS_VIEW, GtkBox)

void norn_quests_view_set_session (NornQuestsView *self, NornSession *session);
/* Opens the list of legal moves. */
void norn_quests_view_pick_move (NornQuestsView *self);
