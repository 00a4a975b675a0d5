/* One change to the table of facts. A large one is worked out on a worker. */
#pragma once

#include "app/table/table-private.h"

typedef struct NornTableEdit NornTableEdit;
/* It fills in `patch`, `copied` or `error`, and may touch nothing but the edit. */
typedef void (*NornTableEditFunc) (NornTableEdit *edit);

struct NornTableEdit
{
  NornTableView *view;
  NornSheet *sheet;
  NornSheetArea area;  /* the selection, without the empty row and column */
  NornSheetArea after; /* what to select afterwards, if `selects` */
  gboolean selects;
  guint home; /* the source for a relation's first facts */
  char *text; /* that is typed or pasted */

  NornTableEditFunc make;
  NornPatch *patch;
  char *copied;
  GError *error;
  NornSheet *next; /* as the patch leaves it, if a worker has read that */
};

/* NULL if what is being typed is refused, there is no table, or another edit is under way. */
NornTableEdit *norn_table_edit_new (NornTableView *view);
void norn_table_edit_free (NornTableEdit *edit);
/* It takes the edit, which touches about so many rows. False if it is refused at once. */
gboolean norn_table_edit_run (NornTableEdit *edit, NornTableEditFunc make, gsize rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornTableEdit, norn_table_edit_free)
