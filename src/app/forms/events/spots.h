/* Fields for the parts of a JSON object. The form's reading is a NornRulesetText. */
#pragma once

#include "app/forms/form.h"
#include "compiler/edits/event-edits.h"
#include "compiler/edits/typed-values.h"

typedef struct NornSpot NornSpot;
typedef gboolean (*NornSpotEditFunc) (const NornSpot *spot, NornJsonEditor *editor,
                                      const char *value, GError **error);

/* The place in the JSON that a field edits. */
struct NornSpot
{
  NornSpotEditFunc edit;
  const NornJson *owner; /* an object */
  const char *key;       /* of a member that it has or may get */
  const NornJson *child; /* that member's value, or a child of it; NULL if it is yet to come */
  NornTypedKind kind;
  const char *usual; /* JSON: the value that goes without saying, or that a new child gets */
  gconstpointer data;
  const NornRulesetText *text; /* norn_form_add_spot() sets it */
};

/* The spot becomes the field's subject. A field without a value shows the child. */
NornField *norn_form_add_spot (NornForm *form, NornField field, NornSpot spot);

/* Sets the child, or adds the member. */
gboolean norn_spot_set (const NornSpot *spot, NornJsonEditor *editor, const char *value,
                        GError **error);
/* The same, but a blank or the usual value removes the member. */
gboolean norn_spot_set_optional (const NornSpot *spot, NornJsonEditor *editor, const char *value,
                                 GError **error);
/* Renames a key of a map, or adds one. */
gboolean norn_spot_set_key (const NornSpot *spot, NornJsonEditor *editor, const char *value,
                            GError **error);

/* A field for a member, which is unfilled if that is absent or of another kind. */
NornField *norn_form_add_member (NornForm *form, NornField field, NornSpot spot);
/* The same in a row of its own, after any words. */
void norn_form_add_setting (NornForm *form, const char *words, NornField field, NornSpot spot);
/* A button that takes a child out of a member. */
void norn_form_add_remover (NornForm *form, const char *name, NornSpot spot);
/* A pick that moves it among the others, or takes it out. */
void norn_form_add_mover (NornForm *form, const char *name, NornSpot spot);
/* A row that stands for a value, or for a key with its value. `child` may be NULL. */
NornFormRow *norn_form_add_row_for (NornForm *form, const char *key, const NornJson *child);
/* A row of a list of strings, with a remover unless the child is NULL; and one for each. Any `data`
 * is the words that lead the row. */
void norn_form_add_item (NornForm *form, const char *prefix, NornField field, NornSpot spot);
void norn_form_add_items (NornForm *form, const char *prefix, NornField field, NornSpot spot);
void norn_form_add_heading (NornForm *form, const char *key, const char *title,
                            const NornJson *value);
/* A hint that will not be taken for a value. */
const char *norn_form_example (NornForm *form, const char *example);
void norn_form_add_note (NornForm *form, const char *key, const char *note);

/* ---- What a form cannot show ---- */

/* Each is a set of NornJsonKind. */
#define NORN_AN_OBJECT (1U << NORN_JSON_OBJECT)
#define NORN_A_LIST (1U << NORN_JSON_ARRAY)
#define NORN_A_STRING (1U << NORN_JSON_STRING)
#define NORN_A_NUMBER (1U << NORN_JSON_NUMBER)
#define NORN_A_BOOLEAN (1U << NORN_JSON_BOOLEAN)
#define NORN_STRINGS (NORN_A_STRING | NORN_A_LIST)
#define NORN_RULES (NORN_STRINGS | NORN_AN_OBJECT)

typedef struct
{
  const char *key;
  guint kinds;
} NornShape;

/* A member's value, or NULL if it is of none of those kinds. */
const NornJson *norn_json_get_as (const NornJson *object, const char *key, guint kinds);
/* Marks the members that are unknown, repeated or of a wrong kind. `shapes` ends in a NULL key. */
void norn_form_add_strays (NornForm *form, const NornJson *object, const NornShape *shapes);
/* Marks a value, or a key with its value. */
void norn_form_add_misfit (NornForm *form, const NornJson *child);
/* False once the form is too long, when it marks the rest of the container from that child. */
gboolean norn_form_has_room (NornForm *form, const NornJson *container, const NornJson *child);
