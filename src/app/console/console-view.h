/* A console's transcript, above its prompt. It takes the focus in the prompt. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_CONSOLE_VIEW (norn_console_view_get_type ())
G_DECLARE_FINAL_TYPE (NornConsoleView, norn_console_view, NORN, CONSOLE_VIEW, GtkBox)

void norn_console_view_set_session (NornConsoleView *self, NornSession *session);
/* Shows a rule of the console's, as a link to a file's would show its source. */
void norn_console_view_show_rule (NornConsoleView *self, const char *statement);
