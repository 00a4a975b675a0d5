/* The buttons that move through the history and add to it. They use the window's actions. */
#pragma once

#include <adwaita.h>

#include "app/playback/playback.h"

#define NORN_TYPE_TRANSPORT (norn_transport_get_type ())
G_DECLARE_FINAL_TYPE (NornTransport, norn_transport, NORN, TRANSPORT, GtkBox)

void norn_transport_set_playback (NornTransport *self, NornPlayback *playback);
