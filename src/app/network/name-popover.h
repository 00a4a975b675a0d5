/* Asks for a name, and perhaps for one of several files.
 *
 * Signals:
 *   "named" (const char *name, guint file)  returns why that is refused, or NULL and it closes
 */
#pragma once

#include <gtk/gtk.h>

#define NORN_TYPE_NAME_POPOVER (norn_name_popover_get_type ())
G_DECLARE_FINAL_TYPE (NornNamePopover, norn_name_popover, NORN, NAME_POPOVER, GtkPopover)

/* `files` may be NULL, and is shown only if it has several. */
void norn_name_popover_open (NornNamePopover *self, const char *title, const char *verb,
                             const char *name, GtkStringList *files, guint file);
