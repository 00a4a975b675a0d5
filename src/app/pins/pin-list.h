/* The pinned histories in the sidebar, each passing or failing. It hides while there are none. Its
 * rows activate the window's actions "open-pin", "repin" and "unpin", with their positions. */
#pragma once

#include <adwaita.h>

#include "app/model/pinboard.h"

#define NORN_TYPE_PIN_LIST (norn_pin_list_get_type ())
G_DECLARE_FINAL_TYPE (NornPinList, norn_pin_list, NORN, PIN_LIST, GtkBox)

void norn_pin_list_set_pinboard (NornPinList *self, NornPinboard *pinboard);
/* Goes to the first that fails, or else to the first. */
void norn_pin_list_focus (NornPinList *self);
