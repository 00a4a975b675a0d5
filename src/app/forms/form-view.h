/* Shows any form, and makes its edits.
 *
 * Signals:
 *   "wants-fresh"                an edit is to be made, so show the latest form now
 *   "edited"                     or refused. Either way the form should be shown again
 *   "refused" (const char *message)  a rename, too late to say so under its row
 *   "toggled" (const char *key)  of a fold
 */
#pragma once

#include <adwaita.h>

#include "app/forms/form.h"
#include "app/model/session.h"

#define NORN_TYPE_FORM_VIEW (norn_form_view_get_type ())
G_DECLARE_FINAL_TYPE (NornFormView, norn_form_view, NORN, FORM_VIEW, AdwBin)

void norn_form_view_set_session (NornFormView *self, NornSession *session);
/* It takes `form`, which may be NULL. For one of another thing, no widget is kept. */
void norn_form_view_show (NornFormView *self, NornForm *form, gboolean is_of_another);
/* Whether a new form should wait for "edited": rows must not move from under a click, nor an old
 * name come back while it is being changed. */
gboolean norn_form_view_is_busy (NornFormView *self);
const NornForm *norn_form_view_get_form (NornFormView *self);
/* Commits what is being typed. Returns why that was refused, or NULL. */
char *norn_form_view_commit (NornFormView *self);
/* The first field. */
gboolean norn_form_view_focus (NornFormView *self);
