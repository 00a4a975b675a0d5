/* An outlook's rows, with a bar for each, under headings that sort them.
 *
 * Signals, each with a const NornProspect *:
 *   "chosen"  by a click or Enter
 *   "opened"  by a click on its bar or its button, or Shift+Enter; it has an example
 */
#pragma once

#include <gtk/gtk.h>

#include "app/forecast/outlook.h"

#define NORN_TYPE_OUTLOOK_LIST (norn_outlook_list_get_type ())
G_DECLARE_FINAL_TYPE (NornOutlookList, norn_outlook_list, NORN, OUTLOOK_LIST, GtkBox)

/* It borrows the outlook, which may be NULL, until the next call. */
void norn_outlook_list_show (NornOutlookList *self, const NornOutlook *outlook, const char *search,
                             const char *placeholder);
/* Marks the first row of an event, unless the marked row is one; or none, for NORN_NONE. */
void norn_outlook_list_mark_event (NornOutlookList *self, guint32 event);
void norn_outlook_list_scroll_to_top (NornOutlookList *self);
