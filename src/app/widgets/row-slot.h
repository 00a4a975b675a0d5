/* The place of one row in a NornRowColumn, which takes the focus and the clicks. It is used for
 * another row once its own has scrolled away.
 *
 * Signal: "activated"
 */
#pragma once

#include "app/widgets/row-view.h"

#define NORN_TYPE_ROW_SLOT (norn_row_slot_get_type ())
G_DECLARE_FINAL_TYPE (NornRowSlot, norn_row_slot, NORN, ROW_SLOT, GtkWidget)

struct _NornRowSlot
{
  GtkWidget parent_instance;
  NornRowView *view;
  guint position;
  gboolean is_stale; /* it has yet to show the row as it is now */
  int top, height;   /* where the column has put it */
};

void norn_row_slot_show (NornRowSlot *self, const NornRow *row, guint count, gboolean wraps);
