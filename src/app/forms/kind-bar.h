#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"

/* The buttons above the forms, which go to a folder's events, rules and quests, or add them. */
GtkWidget *norn_kind_bar_new (NornSession *session, NornEditor *editor);
