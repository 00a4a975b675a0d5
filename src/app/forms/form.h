/* What the Edit pane shows, as plain data: rows of fields that read like sentences.
 *
 * A form is described afresh from the text whenever that changes, for the thing at the cursor. It
 * holds no state of its own, and a field edits by filling in a patch. The view keeps the widgets of
 * rows and fields whose keys stay, so the focus stays too.
 */
#pragma once

#include "app/playback/playback.h"
#include "compiler/edits/patch.h"

typedef struct
{
  const NornSource *source; /* as the editor has it now, errors or not */
  guint cursor;             /* a byte, or NORN_NONE for the file as a whole */
  GHashTable *toggled;      /* the keys of folds that the designer has toggled; may be NULL */

  /* These lag behind the text, and each may be NULL. */
  NornCompilation *latest; /* errors or not */
  NornCompilation *good;   /* the last with a program */
  NornPlayback *playback;
  struct NornMatchCounter *counter; /* see rules/match-counter.h */
} NornFormScene;

typedef enum
{
  NORN_FIELD_WORDS,  /* a label */
  NORN_FIELD_ASIDE,  /* a dim one, such as a count */
  NORN_FIELD_LINE,   /* typed, and committed by Enter or by leaving; offers complete its words */
  NORN_FIELD_PROSE,  /* the same, but it wraps and has its row's whole width */
  NORN_FIELD_NUMBER, /* a short line */
  NORN_FIELD_WEIGHT, /* a number with a slider, whose values are previewed during a drag */
  NORN_FIELD_PICK,   /* a button that shows its value, and lists its offers with a search */
  NORN_FIELD_SWITCH, /* a check button labelled by its name: "true" or "false" */
  NORN_FIELD_BUTTON, /* edits with the value "" */
} NornFieldKind;

typedef struct
{
  char *value;
  char *label;  /* NULL to show the value */
  char *detail; /* dim, after it; or NULL */
} NornOffer;

typedef struct NornForm NornForm;
typedef struct NornField NornField;

/* Fills in `patch`, or refuses with NORN_EDIT_ERROR. A patch with only a goal is a link. */
typedef gboolean (*NornFieldEditFunc) (const NornField *field, const char *value, NornPatch *patch,
                                       GError **error);
/* Calls norn_offer() for each. It is called only when they are to be shown. */
typedef void (*NornFieldOfferFunc) (const NornField *field, GPtrArray *offers);

struct NornField
{
  NornFieldKind kind;
  const char *name;  /* for a screen reader and a tooltip; words need none */
  const char *value; /* of a pick, as it is shown; of a button, its label */
  const char *hint;  /* shown while the value is empty */
  const char *icon;  /* in place of a pick's or a button's value. Such fields end their row */

  NornFieldEditFunc edit;
  NornFieldOfferFunc offer;
  gboolean takes_new; /* a pick also takes what is typed in its search */
  char opener;        /* if any, only a word after this character is completed */
  const char *action; /* in place of `edit`. All but a button give it their value */
  gboolean is_strong; /* a pick that the rest of its row is about */

  /* For those functions. */
  gconstpointer subject;
  guint index, part;
  const NornForm *form; /* norn_form_add() sets it */
};

typedef enum
{
  NORN_ROW_PLAIN,
  NORN_ROW_TITLE,   /* the first: what the form is of */
  NORN_ROW_HEADING, /* of a section, often with an "add" pick */
  NORN_ROW_FOLD,    /* a heading that opens and closes */
  NORN_ROW_NOTE,    /* dim and small: a hint, or matching facts */
  NORN_ROW_KEPT,    /* text that the form cannot show, and leaves as it is */
} NornFormRowKind;

typedef struct
{
  NornFormRowKind kind;
  const char *key;
  guint depth;
  guint start, end;  /* its text, if any. A problem is shown under the smallest row that holds it */
  gboolean is_open;  /* of a fold */
  GPtrArray *fields; /* of NornField */

  const char *problem; /* or NULL */
  gboolean is_error;
  gboolean is_awaited; /* it has yet to be filled in, so of new rows it gets the focus */
} NornFormRow;

struct NornForm
{
  NornFormScene scene; /* its source is the form's own copy */
  GPtrArray *rows;     /* of NornFormRow */
  gpointer reading;    /* the describer's parse of the source, kept by norn_form_keep() */
  guint depth;         /* of the rows that are added next */
  gboolean is_of_file; /* and not of a thing in it, so there is no way up */
  gboolean is_live;    /* it shows something of the world at the playhead */

  GStringChunk *texts;
  GArray *kept;
};

/* The form for a scene, by the language of its file, with the problems that lie in its rows. It has
 * no rows for a file without forms. */
NornForm *norn_form_describe (const NornFormScene *scene);
void norn_form_free (NornForm *form);

const NornFormRow *norn_form_find_row (const NornForm *form, const char *key);
GPtrArray *norn_field_list_offers (const NornField *field);
/* NULL if it is refused. */
NornPatch *norn_field_edit (const NornField *field, const char *value, GError **error);

/* ---- For describers ---- */

/* An empty one. */
NornForm *norn_form_new (const NornFormScene *scene);
/* Frees `data` with the form, in reverse order. Returns it. */
gpointer norn_form_keep (NornForm *form, gpointer data, GDestroyNotify free_data);
/* A text that lasts as long as the form. */
const char *norn_form_print (NornForm *form, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A key is unique in its form, and should name the same row after an edit: "effects/2". The focus
 * goes to a row that an edit adds. */
NornFormRow *norn_form_add_row (NornForm *form, NornFormRowKind kind, const char *key_format, ...)
    G_GNUC_PRINTF (3, 4);
/* Adds a field to the last row, and copies its texts. */
NornField *norn_form_add (NornForm *form, NornField field);
void norn_form_add_words (NornForm *form, const char *words);
/* Adds a fold's row. Describe what it holds only if this is true. */
gboolean norn_form_add_fold (NornForm *form, const char *key, const char *title,
                             gboolean starts_open);
/* A row for text that the form cannot show, with the reason and a link to it. */
void norn_form_add_kept (NornForm *form, guint start, guint end, const char *reason);
/* An edit for a button: it goes to the byte `index`. */
gboolean norn_field_go_to (const NornField *field, const char *value, NornPatch *patch,
                           GError **error);
GPtrArray *norn_offers_new (void);
/* `label` and `detail` may be NULL. */
void norn_offer (GPtrArray *offers, const char *value, const char *label, const char *detail);

#define NORN_ICON_ADD "list-add-symbolic"
#define NORN_ICON_REMOVE "list-remove-symbolic"
#define NORN_ICON_MORE "view-more-symbolic"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornForm, norn_form_free)
