/* Asks what a link between two events is to do, and with which tag and label.
 *
 * Signals:
 *   "kind-changed" (int kind)
 *   "wished" (const NornNetwork *, const NornLinkWish *)  it has closed already
 */
#pragma once

#include <gtk/gtk.h>

#include "analysis/network/link-edits.h"

#define NORN_TYPE_LINK_POPOVER (norn_link_popover_get_type ())
G_DECLARE_FINAL_TYPE (NornLinkPopover, norn_link_popover, NORN, LINK_POPOVER, GtkPopover)

void norn_link_popover_open (NornLinkPopover *self, NornNetwork *network, guint32 from, guint32 to);
