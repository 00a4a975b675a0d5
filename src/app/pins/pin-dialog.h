/* Asks for the name of the history up to the playhead, and for what is expected at its end.
 *
 * Signals:
 *   "accepted" (const NornPin *, const char *path)
 */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_PIN_DIALOG (norn_pin_dialog_get_type ())
G_DECLARE_FINAL_TYPE (NornPinDialog, norn_pin_dialog, NORN, PIN_DIALOG, AdwMessageDialog)

/* The session must be of a folder, and have a world. `old` is NULL, or is to be pinned again. */
GtkWindow *norn_pin_dialog_new (GtkWindow *parent, NornSession *session, const NornPinResult *old);
