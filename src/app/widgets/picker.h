/* A list of offers to pick from by typing, in a popover.
 *
 * Signals:
 *   "picked" (const char *value)  it has closed already
 */
#pragma once

#include <gtk/gtk.h>

#include "app/forms/form.h"

#define NORN_TYPE_PICKER (norn_picker_get_type ())
G_DECLARE_FINAL_TYPE (NornPicker, norn_picker, NORN, PICKER, GtkPopover)

GtkWidget *norn_picker_new (void);
/* It takes `offers`, from norn_offers_new(), and begins at the one that shows as `current`. With
 * `takes_new`, what is typed can be picked too. */
void norn_picker_open (NornPicker *self, const char *name, GPtrArray *offers, const char *current,
                       gboolean takes_new);
/* Takes more offers, as they come from a worker. */
void norn_picker_add (NornPicker *self, GPtrArray *offers);
