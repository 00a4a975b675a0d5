/* A number with a slider.
 *
 * Signals, beside those of its typed field:
 *   "previewed" (const char *text)  while the slider moves; NULL when it has come to rest
 */
#pragma once

#include "app/forms/typed-field.h"

#define NORN_TYPE_WEIGHT_FIELD (norn_weight_field_get_type ())
G_DECLARE_FINAL_TYPE (NornWeightField, norn_weight_field, NORN, WEIGHT_FIELD, GtkBox)

GtkWidget *norn_weight_field_new (void);
NornTypedField *norn_weight_field_get_typed (NornWeightField *self);
void norn_weight_field_show (NornWeightField *self, const NornField *field);
