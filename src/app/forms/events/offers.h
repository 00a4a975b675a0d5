/* The project's names, for pickers and completion. They come from the last program. */
#pragma once

#include "app/forms/form.h"

/* NULL while the project has never compiled. */
const NornProgram *norn_form_program (const NornForm *form);

typedef enum
{
  NORN_OFFER_VARIABLES = 1 << 0,
  NORN_OFFER_DERIVED = 1 << 1, /* relations of rules and quests that could be tested as tags */
  NORN_OFFER_PAIRS = 1 << 2,   /* each tag with each label too, as "tag: label" */
} NornTagOffers;

void norn_offer_tags (const NornForm *form, NornTagOffers more, GPtrArray *offers);
void norn_offer_labels (const NornForm *form, const char *tag, GPtrArray *offers);
/* Reads such a pair, picked or typed. `out_label` gets NULL if there is only a tag. */
char *norn_split_pair (const NornForm *form, const char *pair, char **out_label);

/* These are NornFieldOfferFunc. */
void norn_offer_entish (const NornField *field, GPtrArray *offers);
void norn_offer_symbols (const NornField *field, GPtrArray *offers);
void norn_offer_events (const NornField *field, GPtrArray *offers);
void norn_offer_named_things (const NornField *field, GPtrArray *offers);
void norn_offer_actions (const NornField *field, GPtrArray *offers);
void norn_offer_variables (const NornField *field, GPtrArray *offers);
