/* What the forms of quests are made of. A form's `reading` is its NornQuestDraft. */
#pragma once

#include "app/forms/quests/quest-forms.h"
#include "compiler/edits/quests/edits.h"

typedef void NornQuestOffers (const NornQuestSpot *spot, GPtrArray *offers);

/* ---- fields.c ---- */

/* Adds a field whose edits are checked. `offers` may be NULL. */
void norn_add_quest_field (NornForm *form, NornQuestSpot spot, NornField field, NornQuestEdit *edit,
                           NornQuestOffers *offers);
/* A pick with a plus, which takes new names, and a button with a minus. */
void norn_add_quest_adder (NornForm *form, NornQuestSpot spot, const char *name,
                           NornQuestEdit *edit, NornQuestOffers *offers);
void norn_add_quest_remover (NornForm *form, NornQuestSpot spot, const char *name,
                             NornQuestEdit *edit);
void norn_add_quest_switch (NornForm *form, NornQuestSpot spot, const char *name, gboolean is_on,
                            NornQuestEdit *edit);
/* A button that leads to a definition's form. `label` may be NULL, for its name. */
void norn_add_quest_link (NornForm *form, const NornDefinition *definition, const char *label);
/* Leads to the owner's form. */
NornQuestEdit norn_quest_visit;
/* A row of the spot's item, or else of its owner's heading. */
void norn_add_quest_row (NornForm *form, const NornQuestSpot *spot, const char *section,
                         guint number);
void norn_add_quest_heading (NornForm *form, const char *key, const char *title);
void norn_add_quest_note (NornForm *form, const char *key, const char *text);
void norn_add_quest_aside (NornForm *form, const char *text);
/* Adds a row with `add_row` for each of the spot's items; of very many, for those near the cursor,
 * or in an overview the last. Gives how many there are. */
guint norn_add_quest_items (NornForm *form, NornQuestSpot spot, const char *key,
                            void (*add_row) (NornForm *form, NornQuestSpot spot));

/* ---- offers.c: only what is well typed ---- */

NornQuestOffers norn_offer_targets;
/* For a condition: what rules conclude, if it has no fields to be typed and is not offered yet. */
void norn_offer_conclusions (const NornQuestSpot *spot, const NornFormScene *scene,
                             GPtrArray *offers);
/* For the item's word at `index`. */
NornQuestOffers norn_offer_arguments;
/* Types, or an action's groups, for the word at `index` of the item or the heading. */
NornQuestOffers norn_offer_words;
NornQuestOffers norn_offer_parameter_types;
NornQuestOffers norn_offer_listings;
/* All of the kind `index`. */
NornQuestOffers norn_offer_kind;
/* A few words on one: its types, or its parameters. */
char *norn_summarize_definition (const NornQuestDraft *draft, const NornDefinition *definition);

/* ---- statements.c ---- */

/* A section with its heading, and a note while it is empty. It leaves out the heading's row if
 * `title` is NULL, since the caller has begun that. */
void norn_add_statements (NornForm *form, NornQuestSpot spot, const char *key, const char *title,
                          const char *adder, const char *if_empty);

/* ---- declarations.c ---- */

/* A pick for each word after the name of the item or the heading. */
void norn_add_type_picks (NornForm *form, NornQuestSpot spot);
/* Each word on a row of its own, below a heading. */
void norn_add_word_section (NornForm *form, NornQuestSpot spot, const char *title,
                            const char *adder, const char *if_empty);
void norn_add_parameters (NornForm *form, NornQuestSpot spot, const char *if_empty);
/* Which quests may use the owner, an action or an object. */
void norn_add_memberships (NornForm *form, NornQuestSpot spot);
/* Links to some definitions, and a search among all if they are many. `add_rest` may be NULL. */
void norn_add_links (NornForm *form, const char *key, const GPtrArray *definitions,
                     void (*add_rest) (NornForm *form, const NornDefinition *definition));
void norn_add_uses (NornForm *form, NornQuestSpot spot);

/* The rows below a form's title. */
void norn_describe_type (NornForm *form, NornQuestSpot spot);
void norn_describe_object (NornForm *form, NornQuestSpot spot);
void norn_describe_quest_relation (NornForm *form, NornQuestSpot spot);
void norn_describe_list (NornForm *form, NornQuestSpot spot);
void norn_describe_group (NornForm *form, NornQuestSpot spot);
void norn_describe_action (NornForm *form, NornQuestSpot spot);
void norn_describe_quest (NornForm *form, NornQuestSpot spot);
void norn_describe_overview (NornForm *form);

/* "Reachable in 4 steps", at the playhead; NULL if that is not known. */
const char *norn_tell_standing (NornForm *form, const NornDefinition *quest);
