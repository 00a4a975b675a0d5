/* Asks for the name of a new file, or a new name for a file, and takes only one that can be used.
 *
 * Signals:
 *   "named" (const char *path)
 */
#pragma once

#include "app/editor/editor.h"
#include "compiler/project.h"

#define NORN_TYPE_NAME_DIALOG (norn_name_dialog_get_type ())
G_DECLARE_FINAL_TYPE (NornNameDialog, norn_name_dialog, NORN, NAME_DIALOG, AdwMessageDialog)

/* `editor` is in the window that it belongs to. */
GtkWindow *norn_name_dialog_new (NornEditor *editor, const char *folder, NornLanguage language);
GtkWindow *norn_name_dialog_new_to_rename (NornEditor *editor, const char *folder,
                                           const char *path);
