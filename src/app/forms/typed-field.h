/* A field that is typed in. Its text is the designer's until it is committed: by Enter, or by
 * leaving. Escape takes it back.
 *
 * Signals:
 *   "committed" (const char *text)  returns whether it was taken; if not, the text stays
 *   "reverted"
 *   "wants-offers"                  returns a GPtrArray of NornOffer, which it takes
 */
#pragma once

#include <gtk/gtk.h>

#include "app/forms/form.h"

#define NORN_TYPE_TYPED_FIELD (norn_typed_field_get_type ())
G_DECLARE_FINAL_TYPE (NornTypedField, norn_typed_field, NORN, TYPED_FIELD, GtkWidget)

GtkWidget *norn_typed_field_new (NornFieldKind kind);
/* What is being typed stays, unless the value is another. */
void norn_typed_field_show (NornTypedField *self, const NornField *field);
/* As if it had been typed. */
void norn_typed_field_set_text (NornTypedField *self, const char *text);
/* False if there is text that was refused. */
gboolean norn_typed_field_commit (NornTypedField *self);
