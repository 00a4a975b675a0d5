/* A project with one file's form, and no window. */
#pragma once

#include "app/forms/form.h"

typedef struct
{
  NornCompilation *latest, *good;
  GHashTable *toggled;
  guint file, cursor;
  gboolean opens_folds; /* all of them */
  NornForm *form;
} TestDesk;

NornSource *test_source_new (const char *path, const char *text);
/* Without the text's first `mark`, which says where the cursor is; NORN_NONE if it has none. */
NornSource *test_source_new_marked (const char *path, const char *text, const char *mark,
                                    guint *out_cursor);
/* As the editor moves it in that file. */
guint test_follow_cursor (const NornPatch *patch, const NornSource *source, guint cursor);

/* It takes the compilation. */
TestDesk *test_desk_new (NornCompilation *compilation, guint file, guint cursor,
                         gboolean opens_folds);
void test_desk_free (TestDesk *desk);
void test_desk_go (TestDesk *desk, guint file, guint cursor);
/* A desk with the patched project, at the patch's goal. */
TestDesk *test_desk_apply (const TestDesk *desk, const NornPatch *patch);
/* The same in place. */
void test_desk_advance (TestDesk *desk, const NornPatch *patch);
const char *test_desk_text (const TestDesk *desk);

/* The field of that name in a row, or NULL. */
const NornField *test_find_field (const NornFormRow *row, const char *name);
/* Edits as the form's view does, so a new name is carried through the project. */
NornPatch *test_edit_field (const NornField *field, const char *value, GError **error);
/* Its values, but for those of icons and empty ones, with | between. */
char *test_read_row (const NornFormRow *row);

typedef struct
{
  const NornFormRow *row;
  const NornField *field;
  char *value;
  NornPatch *patch;
} TestEdit;

/* Any field of the form, with an offer or an awkward value. False if that changes nothing, or is
 * refused with a reason. */
gboolean test_draw_edit (GRand *rand, const NornForm *form, TestEdit *out_edit);
void test_edit_clear (TestEdit *edit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestDesk, test_desk_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TestEdit, test_edit_clear)
