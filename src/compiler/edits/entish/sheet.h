/* The facts that the rule files state of one relation, as a table. It keeps only where each is, and
 * never changes, so a worker can make one. */
#pragma once

#include "compiler/edits/entish/pen.h"

typedef struct
{
  guint file;
  NornEntishPlace place;
} NornSheetRow;

typedef struct
{
  char *relation;
  GPtrArray *sources; /* of NornSource, with a reference */
  GArray *rows;       /* of NornSheetRow, in the order of the sources */
  GArray *others;     /* likewise: the statements that are no facts */
  guint columns;
  GHashTable *counts; /* every relation that has facts, and how many */
} NornSheet;

typedef struct
{
  guint row, column, rows, columns;
} NornSheetArea;

/* Sources without rules are passed over. */
NornSheet *norn_sheet_new (GPtrArray *sources, const char *relation);
NornSheet *norn_sheet_ref (const NornSheet *self);
/* Drops a reference. */
void norn_sheet_free (NornSheet *self);

/* Its head is the row's fact. */
NornEntishStatement *norn_sheet_parse (const NornSheet *self, const NornSheetRow *row);
/* As many cells as the fact has fields, as words.h shows them. None past the last row. */
GStrv norn_sheet_read_row (const NornSheet *self, guint row);
/* For a spreadsheet. */
char *norn_sheet_copy (const NornSheet *self, NornSheetArea area);

/* ---- sheet-edits.c. These refuse with NORN_EDIT_ERROR. ---- */

/* Writes rows of cells (GStrv) from one cell on. Those past the last row become facts after it, or
 * in the source `home` if there is none. An empty cell at a fact's end shortens it, and any other
 * is the name "". */
gboolean norn_sheet_write (const NornSheet *self, guint row, guint column, const GPtrArray *cells,
                           guint home, NornPatch *patch, GError **error);
gboolean norn_sheet_duplicate_rows (const NornSheet *self, guint first, guint count,
                                    NornPatch *patch, GError **error);
void norn_sheet_remove_rows (const NornSheet *self, guint first, guint count, NornPatch *patch);
/* These two move the fields of the relation in rules, claims and queries along with the facts'. */
gboolean norn_sheet_insert_column (const NornSheet *self, guint column, NornPatch *patch,
                                   GError **error);
gboolean norn_sheet_remove_columns (const NornSheet *self, guint first, guint count,
                                    NornPatch *patch, GError **error);

static inline const NornSheetRow *
norn_sheet_row (const NornSheet *self, guint row)
{
  return &g_array_index (self->rows, NornSheetRow, row);
}

static inline const NornSource *
norn_sheet_source (const NornSheet *self, guint file)
{
  return g_ptr_array_index (self->sources, file);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSheet, norn_sheet_free)
