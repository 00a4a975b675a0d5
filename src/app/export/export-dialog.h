/* Chooses a format and a place, and lists whatever stands in the way. It is not modal, so that the
 * list stays while the text is mended.
 *
 * Signals:
 *   "told" (const char *message)  of a success; or of a failure, if it has been closed meanwhile
 */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_EXPORT_DIALOG (norn_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (NornExportDialog, norn_export_dialog, NORN, EXPORT_DIALOG, AdwWindow)

GtkWindow *norn_export_dialog_new (GtkWindow *parent, NornSession *session);
