#pragma once

#include "app/forms/events/rows.h"

/* Each adds the rows of those that are there; or with `is_blank`, one that adds another. */
void norn_form_add_when (NornForm *form, const char *prefix, const NornJson *owner,
                         gboolean is_blank);
void norn_form_add_changes (NornForm *form, const char *prefix, const NornJson *owner,
                            gboolean is_blank);
void norn_form_add_params (NornForm *form, const NornJson *event, gboolean is_blank);
void norn_form_add_rolls (NornForm *form, const NornJson *event, gboolean is_blank);
void norn_form_add_modifiers (NornForm *form, const NornJson *event, gboolean is_blank);
