/* The forms of rulesets, of norn.json and of languages. */
#pragma once

#include "app/forms/form.h"

/* It adds no rows for any other JSON. */
void norn_form_describe_json (NornForm *form);
