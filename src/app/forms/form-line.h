/* The widgets of one row of a form.
 *
 * Signals, each with the index of a field:
 *   "edited" (guint index, const char *value)     returns whether that was taken
 *   "previewed" (guint index, const char *value)  as for a weight
 *   "pick" (guint index)                          its list should open
 *   "wants-offers" (guint index)                  as for a typed field
 * and "toggled", of a fold.
 */
#pragma once

#include <gtk/gtk.h>

#include "app/forms/form.h"

#define NORN_TYPE_FORM_LINE (norn_form_line_get_type ())
G_DECLARE_FINAL_TYPE (NornFormLine, norn_form_line, NORN, FORM_LINE, GtkBox)

GtkWidget *norn_form_line_new (const NornFormRow *row);
const char *norn_form_line_get_key (NornFormLine *self);
/* It keeps the widgets of the leading fields whose kinds stay. */
void norn_form_line_show (NornFormLine *self, const NornFormRow *row);
/* Shown in place of the row's own problem, until its next edit. */
void norn_form_line_set_refusal (NornFormLine *self, const char *message);

GtkWidget *norn_form_line_get_field (NornFormLine *self, guint index);
/* The field that has the focus, or G_MAXUINT. */
guint norn_form_line_find_focus (NornFormLine *self);
/* The first field from `index` on that takes it, or else the last before that. */
gboolean norn_form_line_focus (NornFormLine *self, guint index);
/* Commits what is being typed. Returns why that was refused, or NULL. */
const char *norn_form_line_commit (NornFormLine *self);
