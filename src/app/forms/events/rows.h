/* The pieces of the forms of JSON files. A `prefix` begins the keys of rows: "" or "outcomes/2/".
 */
#pragma once

#include "app/forms/events/spots.h"
#include "compiler/edits/event-entries.h"

/* ---- entry-rows.c ---- */

/* A row for each precondition, effect or test of an influence. Returns how many rows it added. */
guint norn_form_add_entries (NornForm *form, const char *prefix, const NornJson *owner,
                             NornSection section);
/* A pick, in the last row, that adds one. `field` gives its look. */
void norn_form_add_entry_adder (NornForm *form, NornField field, const NornJson *owner,
                                NornSection section);

/* ---- text-rows.c ---- */

/* The alternatives of a member of `owner`, and a line for another. With `shows_all`, each can be
 * given a condition and forms. */
void norn_form_add_rules (NornForm *form, const char *prefix, const NornJson *owner,
                          const char *key, gboolean shows_all);
/* A line that adds an alternative with a condition. An outcome has its line for another here too.
 */
void norn_form_add_rule_adder (NornForm *form, const char *prefix, const NornJson *owner,
                               const char *key);
/* The form of the member of `grammar`, `names` or `text` at the cursor. False if there is none. */
gboolean norn_form_describe_words (NornForm *form);
/* A heading for one of those three, with ways to add a member and to go to one. */
void norn_form_add_words_index (NornForm *form, const char *key);

/* ---- Others ---- */

/* An edit for a field whose spot's child is a name. The rest of the project follows it. */
gboolean norn_rename_spot (const NornField *field, const char *value, NornPatch *patch,
                           GError **error);
/* A button in a row of its own, that goes to a value. */
void norn_form_add_link (NornForm *form, const char *key, const char *text, const NornJson *value);
/* An offer for a pick that goes to a value, and that pick's edit. */
void norn_offer_place (GPtrArray *offers, const char *label, const NornJson *value);
gboolean norn_field_go_to_offer (const NornField *field, const char *value, NornPatch *patch,
                                 GError **error);
/* Up to so many things are listed as links. */
#define NORN_MAX_LINKS 12

void norn_form_describe_event (NornForm *form, const NornJson *event);
void norn_form_describe_ruleset (NornForm *form);
