#include "app/watch/match-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/watch/fate-rows.h"
#include "app/widgets/row-list.h"

/* Widths are judged from so many rows, in characters. Numbers get room to show a change. */
#define SAMPLED_ROWS 200
#define LEAST_WEIGHT 4
#define MOST_WEIGHT 24

typedef struct
{
  guint weight;
  gboolean is_numeric;
} Column;

struct _NornMatchView
{
  GtkBox parent_instance;
  GtkWidget *header;
  NornRowList *list;
  const NornWatched *watched;
  const NornMatchTable *table;
  GArray *columns; /* of Column */
};

G_DEFINE_FINAL_TYPE (NornMatchView, norn_match_view, GTK_TYPE_BOX)

static guint chosen_signal;

static NornPairing
pairing_at (NornMatchView *self, guint position)
{
  return g_array_index (self->table->pairings, NornPairing, position);
}

/* As it is now, or as it was if it went. */
static const NornDatum *
datum_at (NornMatchView *self, NornPairing pairing, guint column)
{
  return pairing.fate != NORN_FATE_WENT ? norn_grid_at (self->table->now, pairing.now, column)
                                        : norn_grid_at (self->table->before, pairing.then, column);
}

static void
weigh_columns (NornMatchView *self)
{
  guint rows = self->table->pairings->len;

  g_array_set_size (self->columns, 0);
  for (guint i = 0; self->watched->columns[i] != NULL; i++)
    {
      Column column = { g_utf8_strlen (self->watched->columns[i], -1), rows > 0 };

      for (guint row = 0; row < rows; row += rows / SAMPLED_ROWS + 1)
        {
          const NornDatum *datum = datum_at (self, pairing_at (self, row), i);
          guint length = g_utf8_strlen (datum->text, -1);

          column.is_numeric &= !isnan (datum->number);
          column.weight = MAX (column.weight, isnan (datum->number) ? length : 2 * length + 4);
        }
      column.weight = CLAMP (column.weight, LEAST_WEIGHT, MOST_WEIGHT);
      g_array_append_val (self->columns, column);
    }
}

static NornRowCell
make_cell (NornMatchView *self, guint column, char *text)
{
  Column look = g_array_index (self->columns, Column, column);

  return (NornRowCell){ text, look.weight, .is_number = look.is_numeric };
}

static NornRowCell
read_cell (NornMatchView *self, NornPairing pairing, guint column)
{
  const char *text = datum_at (self, pairing, column)->text;
  const char *before = pairing.fate == NORN_FATE_CHANGED
                           ? norn_grid_at (self->table->before, pairing.then, column)->text
                           : text;
  gboolean differs = !g_str_equal (before, text);
  NornRowCell cell =
      make_cell (self, column, differs ? g_strconcat (before, " → ", text, NULL) : g_strdup (text));

  if (differs || pairing.fate == NORN_FATE_CAME)
    cell.mark = NORN_CELL_NEW;
  else if (pairing.fate == NORN_FATE_WENT)
    cell.mark = NORN_CELL_GONE;
  return cell;
}

static char *
write_row (const NornGrid *grid, guint row)
{
  if (row == G_MAXUINT)
    return NULL;
  return grid->columns > 0 ? norn_grid_write_row (grid, row, TRUE, G_MAXUINT)
                           : g_strdup (_ ("Holds"));
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornMatchView *self = data;
  g_autofree char *then = NULL, *now = NULL;
  NornPairing pairing;
  NornRowCell sign;

  if (position == self->table->pairings->len)
    {
      *row = (NornRow){ g_strdup (_ ("No match here. Why not?")), .style = "quiet" };
      return;
    }
  pairing = pairing_at (self, position);
  then = write_row (self->table->before, pairing.then);
  now = write_row (self->table->now, pairing.now);
  norn_tell_fate (row, pairing.fate, then, now);
  if (self->columns->len == 0)
    return;
  row->cells = norn_row_cells_new ();
  sign = norn_fate_cell (pairing.fate);
  g_array_append_val (row->cells, sign);
  for (guint column = 0; column < self->columns->len; column++)
    {
      NornRowCell cell = read_cell (self, pairing, column);

      g_array_append_val (row->cells, cell);
    }
}

static void
show_header (NornMatchView *self)
{
  g_auto (NornRow) row = { g_strjoinv (", ", self->watched->columns), .style = "table-head",
                           .cells = norn_row_cells_new () };

  g_array_append_vals (row.cells, &(NornRowCell){ 0 }, 1);
  for (guint column = 0; column < self->columns->len; column++)
    {
      NornRowCell cell = make_cell (self, column, g_strdup (self->watched->columns[column]));

      g_array_append_val (row.cells, cell);
    }
  norn_row_view_show (NORN_ROW_VIEW (self->header), &row, FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->header), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  row.text, -1);
}

static void
on_activated (NornMatchView *self, guint position)
{
  const NornWatched *watched = self->watched;
  g_autofree char *clause = NULL;

  if (position < self->table->pairings->len)
    {
      NornPairing pairing = pairing_at (self, position);
      gboolean went = pairing.fate == NORN_FATE_WENT;

      clause = norn_clause_fill_in (watched->clause, watched->text,
                                    went ? self->table->before : self->table->now,
                                    went ? pairing.then : pairing.now);
    }
  g_signal_emit (self, chosen_signal, 0, clause != NULL ? clause : watched->text);
}

static void
norn_match_view_finalize (GObject *object)
{
  g_array_unref (NORN_MATCH_VIEW (object)->columns);
  G_OBJECT_CLASS (norn_match_view_parent_class)->finalize (object);
}

static void
norn_match_view_class_init (NornMatchViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_match_view_finalize;
  chosen_signal = g_signal_new ("chosen", NORN_TYPE_MATCH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_match_view_init (NornMatchView *self)
{
  self->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  self->header = norn_row_view_new ();
  self->list = g_object_new (NORN_TYPE_ROW_LIST, "label", _ ("Matches at the Playhead"), NULL);
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_swapped (self->list, "activated", G_CALLBACK (on_activated), self);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), self->header);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));
}

void
norn_match_view_show (NornMatchView *self, const NornWatched *watched, const NornMatchTable *table,
                      const char *placeholder)
{
  gboolean has_rows = table != NULL && table->problem == NULL;

  self->watched = watched;
  self->table = table;
  if (has_rows)
    {
      weigh_columns (self);
      show_header (self);
    }
  gtk_widget_set_visible (self->header, has_rows && self->columns->len > 0);
  norn_row_list_update (self->list, has_rows ? table->pairings->len + (table->now->rows == 0) : 0,
                        table != NULL ? table->problem : placeholder);
}
