/* Asks for a symbol's new name, shows each line that would change, and changes them. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"
#include "compiler/symbols/index.h"

#define NORN_TYPE_RENAME_DIALOG (norn_rename_dialog_get_type ())
G_DECLARE_FINAL_TYPE (NornRenameDialog, norn_rename_dialog, NORN, RENAME_DIALOG, AdwMessageDialog)

GtkWindow *norn_rename_dialog_new (GtkWindow *parent, NornSession *session, NornSymbolIndex *index,
                                   const NornMention *mention);
