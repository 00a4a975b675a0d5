/* The widget for one item of a menu. It keeps to the kind, and the blanks, that it was made for.
 *
 * Signal: "pressed"
 */
#pragma once

#include <adwaita.h>

#include "app/play/menu.h"

#define NORN_TYPE_MOVE_BUTTON (norn_move_button_get_type ())
G_DECLARE_FINAL_TYPE (NornMoveButton, norn_move_button, NORN, MOVE_BUTTON, GtkBox)

NornMoveButton *norn_move_button_new (const NornItem *item);
gboolean norn_move_button_can_show (NornMoveButton *self, const NornItem *item);
/* The item must last until the next. */
void norn_move_button_show (NornMoveButton *self, const NornItem *item);
const NornItem *norn_move_button_get_item (NornMoveButton *self);
/* What has been typed in its blanks; or NULL if it has none. */
GStrv norn_move_button_read_blanks (NornMoveButton *self);
