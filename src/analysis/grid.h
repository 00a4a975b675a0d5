/* Rows of values, written out. A grid needs no world and never changes once it is sorted, so a
 * worker can make one for the main loop to read.
 *
 * A row's *amounts* are its numbers, and its other values say what it is about. So `Tau, Food, 12`
 * and `Tau, Food, 15` are one thing that has changed.
 */
#pragma once

#include <glib.h>

typedef struct
{
  const char *text; /* empty for no value */
  double number;    /* or NAN */
} NornDatum;

typedef struct
{
  guint columns, rows;
  guint first_amount; /* names in this column and later ones are amounts too */
  GArray *data;
  GStringChunk *texts;
} NornGrid;

/* "2.5" or "7/12"; NAN for any other text. */
double norn_read_number (const char *text);

NornGrid *norn_grid_new (guint columns);
NornGrid *norn_grid_ref (NornGrid *self);
void norn_grid_unref (NornGrid *self);
/* Adds a row without values, and fills one of those in. */
void norn_grid_add_row (NornGrid *self);
void norn_grid_put (NornGrid *self, guint column, const char *text);
/* Column by column: numbers by size, and then texts. */
void norn_grid_sort (NornGrid *self);

static inline const NornDatum *
norn_grid_at (const NornGrid *self, guint row, guint column)
{
  return &g_array_index (self->data, NornDatum, (gsize) row * self->columns + column);
}

/* "Tau, Food, 12", or without its amounts; and without one column, unless that is G_MAXUINT. */
char *norn_grid_write_row (const NornGrid *self, guint row, gboolean with_amounts, guint skipped);

typedef enum
{
  NORN_FATE_STAYED,
  NORN_FATE_CAME,
  NORN_FATE_WENT,
  NORN_FATE_CHANGED,
} NornFate;

/* A row of each of two grids, or G_MAXUINT. */
typedef struct
{
  NornFate fate;
  guint then, now;
} NornPairing;

/* Sets two sorted grids side by side, as an array of NornPairing in order. Either may be NULL. Rows
 * that differ only in amounts have changed, if as many of them came as went. */
GArray *norn_grid_align (const NornGrid *then, const NornGrid *now);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornGrid, norn_grid_unref)
