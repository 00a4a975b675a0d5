/* The scroll position is kept in rows: 2.5 is half way down the third. The adjustment follows from
 * it. In a long list it takes every row to be of one height, so a row that comes into view never
 * moves the slider. */
#include "app/widgets/row-column.h"

#include <math.h>

#include "app/widgets/relayout.h"

#define USUAL_HEIGHT 26
#define MAX_MEASURED_ROWS 200
#define NO_ROW G_MAXUINT

struct _NornRowColumn
{
  NornScrollingArea parent_instance;
  GPtrArray *slots; /* in the order of their rows, which is also their order as children */
  GPtrArray *spares;
  guint count;
  double top;
  double last_page; /* how many rows it holds, once it has been seen; else 0 */
  double unit;      /* the height that a long list takes each row to have */
  gboolean needs_unit;
  guint wanted; /* the row to reveal */
  int width, height;
  gboolean is_placing;
};

G_DEFINE_FINAL_TYPE (NornRowColumn, norn_row_column, NORN_TYPE_SCROLLING_AREA)

static guint made_signal, stale_signal;

static NornRowSlot *
slot_at (NornRowColumn *self, guint index)
{
  return g_ptr_array_index (self->slots, index);
}

static NornRowSlot *
get_focused (NornRowColumn *self)
{
  return NORN_ROW_SLOT (gtk_widget_get_focus_child (GTK_WIDGET (self)));
}

static gboolean
is_short (NornRowColumn *self)
{
  return self->count <= NORN_SHORT_LIST;
}

/* ---- Slots ---- */

static void
fill_if_stale (NornRowColumn *self, NornRowSlot *slot)
{
  if (slot->is_stale)
    g_signal_emit (self, stale_signal, 0, slot);
}

static NornRowSlot *
obtain (NornRowColumn *self, guint position)
{
  NornRowSlot *slot;
  guint index = 0;

  while (index < self->slots->len && slot_at (self, index)->position < position)
    index++;
  if (index == self->slots->len || slot_at (self, index)->position != position)
    {
      gboolean is_new = self->spares->len == 0;

      slot = is_new ? g_object_new (NORN_TYPE_ROW_SLOT, NULL)
                    : g_ptr_array_steal_index (self->spares, 0);
      slot->position = position;
      slot->is_stale = TRUE;
      gtk_widget_insert_after (GTK_WIDGET (slot), GTK_WIDGET (self),
                               index > 0 ? GTK_WIDGET (slot_at (self, index - 1)) : NULL);
      gtk_widget_set_visible (GTK_WIDGET (slot), TRUE);
      g_ptr_array_insert (self->slots, (int) index, slot);
      if (is_new)
        g_signal_emit (self, made_signal, 0, slot);
    }
  fill_if_stale (self, slot_at (self, index));
  return slot_at (self, index);
}

/* The row with the focus keeps its slot, wherever it is. */
static void
keep_only (NornRowColumn *self, guint first, guint end)
{
  for (guint i = 0; i < self->slots->len;)
    {
      guint position = slot_at (self, i)->position;

      if (position >= self->count
          || (!is_short (self) && (position < first || position >= end)
              && slot_at (self, i) != get_focused (self)))
        g_ptr_array_add (self->spares, g_ptr_array_steal_index (self->slots, i));
      else
        i++;
    }
}

static void
hide_spares (NornRowColumn *self)
{
  for (guint i = 0; i < self->spares->len; i++)
    gtk_widget_set_visible (g_ptr_array_index (self->spares, i), FALSE);
}

static int
measure_slot (NornRowSlot *slot, int width)
{
  int least, height;

  gtk_widget_measure (GTK_WIDGET (slot), GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (slot), GTK_ORIENTATION_VERTICAL,
                      width < 0 ? -1 : MAX (width, least), &height, NULL, NULL, NULL);
  return MAX (1, height);
}

static int
measure_row (NornRowColumn *self, guint position)
{
  NornRowSlot *slot = obtain (self, position);

  return slot->height = measure_slot (slot, self->width);
}

/* ---- Scrolling ---- */

static double
to_pixels (NornRowColumn *self, double rows)
{
  double pixels = 0;

  if (!is_short (self))
    return rows * self->unit;
  for (guint i = 0; i < self->slots->len; i++)
    pixels += slot_at (self, i)->height * CLAMP (rows - i, 0, 1);
  return pixels;
}

static double
to_rows (NornRowColumn *self, double pixels)
{
  double rows = 0;

  if (!is_short (self))
    return pixels / self->unit;
  for (guint i = 0; i < self->slots->len && pixels > 0; pixels -= slot_at (self, i++)->height)
    rows += MIN (1, pixels / MAX (1, slot_at (self, i)->height));
  return rows;
}

static void
forget_heights (NornRowColumn *self)
{
  self->last_page = 0;
  self->needs_unit = TRUE;
}

static void
choose_unit (NornRowColumn *self)
{
  if (!self->needs_unit || self->slots->len == 0)
    return;
  self->needs_unit = FALSE;
  self->unit = 0;
  for (guint i = 0; i < self->slots->len; i++)
    self->unit += (double) slot_at (self, i)->height / self->slots->len;
}

static double
estimate_last_top (NornRowColumn *self)
{
  return MAX (0, self->count - (self->last_page > 0 ? self->last_page : self->height / self->unit));
}

/* The position at which a row ends at the bottom of the page. */
static double
find_top_above (NornRowColumn *self, guint position)
{
  int room = self->height;

  keep_only (self, position - MIN (position, self->slots->len), position + self->slots->len);
  for (position++; position-- > 0;)
    {
      int height = measure_row (self, position);

      if (height >= room)
        return position + (double) (height - room) / height;
      room -= height;
    }
  return 0;
}

/* Above and below those on screen, which end at `bottom`. */
static void
place_the_rest (NornRowColumn *self, guint first, guint end, int bottom)
{
  int top = obtain (self, first)->top;

  for (guint i = self->slots->len; i-- > 0;)
    if (slot_at (self, i)->position < first)
      slot_at (self, i)->top = top -= measure_row (self, slot_at (self, i)->position);
  for (guint i = 0; i < self->slots->len; i++)
    if (slot_at (self, i)->position >= end)
      {
        slot_at (self, i)->top = bottom;
        bottom += measure_row (self, slot_at (self, i)->position);
      }
}

/* Returns how far short of the bottom the rows end. */
static int
place_rows (NornRowColumn *self)
{
  guint first = (guint) self->top, end = first;
  int y;

  keep_only (self, first, first + self->slots->len);
  y = (int) -lround ((self->top - first) * measure_row (self, first));
  for (; end < self->count && (y < self->height || end == first); end++)
    {
      obtain (self, end)->top = y;
      y += measure_row (self, end);
    }
  keep_only (self, first, end);
  place_the_rest (self, first, end, y);
  return self->height - y;
}

static void
arrange (NornRowColumn *self)
{
  gboolean is_at_end = self->top > self->count - 1e-6;
  double top;

  if (self->wanted < self->count)
    {
      self->top = self->wanted <= self->top
                      ? self->wanted
                      : CLAMP (find_top_above (self, self->wanted), self->top, self->wanted);
      is_at_end = FALSE;
    }
  self->wanted = NO_ROW;
  top = self->top;
  if (is_at_end || place_rows (self) > 0 || is_short (self))
    {
      double last_top = find_top_above (self, self->count - 1);

      self->last_page = self->count - last_top;
      self->top = MIN (top, last_top);
      place_rows (self);
    }
  else if (top > 0 && top >= estimate_last_top (self))
    {
      /* The last rows are taller than they were taken to be. */
      self->last_page = self->count - find_top_above (self, self->count - 1);
      place_rows (self);
    }
}

static GtkAdjustment *
get_scroll (NornRowColumn *self)
{
  return norn_scrolling_area_get_adjustment (NORN_SCROLLING_AREA (self), GTK_ORIENTATION_VERTICAL);
}

static void
update_scroll (NornRowColumn *self)
{
  double value = to_pixels (self, self->top);

  self->is_placing = TRUE;
  norn_scrolling_area_set_extent (NORN_SCROLLING_AREA (self), GTK_ORIENTATION_VERTICAL,
                                  round (to_pixels (self, estimate_last_top (self))) + self->height,
                                  self->height);
  /* Setting it would stop a scroll that is gliding. */
  if (fabs (gtk_adjustment_get_value (get_scroll (self)) - value) > 0.5)
    gtk_adjustment_set_value (get_scroll (self), value);
  self->is_placing = FALSE;
}

static void
on_scrolled (NornRowColumn *self)
{
  GtkAdjustment *scroll = get_scroll (self);
  double value = gtk_adjustment_get_value (scroll);

  if (self->is_placing)
    return;
  self->top = value > 0 && value + self->height >= gtk_adjustment_get_upper (scroll)
                  ? self->count
                  : to_rows (self, value);
  self->wanted = NO_ROW;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* ---- The keyboard ---- */

static gboolean
on_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  NornRowColumn *self = NORN_ROW_COLUMN (widget);
  const NornRowSlot *focused = get_focused (self);
  gboolean is_by_pages;
  gint64 position;
  int distance;

  if (focused == NULL)
    return FALSE;
  g_variant_get (arguments, "(ib)", &distance, &is_by_pages);
  position = focused->position
             + (gint64) distance
                   * (is_by_pages ? MAX (1, self->height / MAX (1, focused->height) - 1) : 1);
  norn_row_column_focus (self, CLAMP (position, 0, self->count - 1));
  return TRUE;
}

/* The arrows go from row to row. Tab goes through one row's buttons and on, however long the list.
 */
static gboolean
norn_row_column_move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  NornRowColumn *self = NORN_ROW_COLUMN (widget);

  if (get_focused (self) != NULL)
    return gtk_widget_child_focus (GTK_WIDGET (get_focused (self)), direction);
  return gtk_widget_grab_focus (widget);
}

static gboolean
norn_row_column_grab_focus (GtkWidget *widget)
{
  NornRowColumn *self = NORN_ROW_COLUMN (widget);

  return self->count > 0
         && gtk_widget_grab_focus (
             GTK_WIDGET (obtain (self, (guint) MIN (ceil (self->top), self->count - 1))));
}

/* ---- The widget ---- */

static GtkSizeRequestMode
norn_row_column_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
norn_row_column_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  NornRowColumn *self = NORN_ROW_COLUMN (widget);

  *minimum = *natural = 0;
  for (guint i = 0; i < self->slots->len; i++)
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
      {
        int least, width;

        gtk_widget_measure (GTK_WIDGET (slot_at (self, i)), orientation, -1, &least, &width, NULL,
                            NULL);
        *minimum = MAX (*minimum, least);
        *natural = MAX (*natural, width);
      }
    else if (is_short (self))
      *natural += measure_slot (slot_at (self, i), for_size);
  if (orientation == GTK_ORIENTATION_VERTICAL && !is_short (self))
    *natural = (int) (MIN (self->count, MAX_MEASURED_ROWS) * self->unit);
}

static void
norn_row_column_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  NornRowColumn *self = NORN_ROW_COLUMN (widget);

  if (width != self->width || height != self->height)
    forget_heights (self);
  self->width = width;
  self->height = height;
  if (self->count > 0)
    arrange (self);
  choose_unit (self);
  hide_spares (self);
  for (guint i = 0; i < self->slots->len; i++)
    {
      NornRowSlot *slot = slot_at (self, i);
      int least;

      gtk_widget_measure (GTK_WIDGET (slot), GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL,
                          NULL);
      gtk_widget_size_allocate (GTK_WIDGET (slot),
                                &(GtkAllocation){ 0, slot->top, MAX (width, least), slot->height },
                                -1);
    }
  update_scroll (self);
  norn_lay_out_again ();
}

static void
norn_row_column_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornRowColumn *self = NORN_ROW_COLUMN (widget);

  for (guint i = 0; i < self->slots->len; i++)
    {
      NornRowSlot *slot = slot_at (self, i);

      if (slot->top + slot->height > 0 && slot->top < self->height)
        gtk_widget_snapshot_child (widget, GTK_WIDGET (slot), snapshot);
    }
}

static void
norn_row_column_dispose (GObject *object)
{
  NornRowColumn *self = NORN_ROW_COLUMN (object);
  GtkWidget *child;

  self->count = 0;
  g_ptr_array_set_size (self->slots, 0);
  g_ptr_array_set_size (self->spares, 0);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (norn_row_column_parent_class)->dispose (object);
}

static void
norn_row_column_finalize (GObject *object)
{
  g_ptr_array_unref (NORN_ROW_COLUMN (object)->slots);
  g_ptr_array_unref (NORN_ROW_COLUMN (object)->spares);
  G_OBJECT_CLASS (norn_row_column_parent_class)->finalize (object);
}

static void
norn_row_column_class_init (NornRowColumnClass *class)
{
  static const struct
  {
    guint key, keypad_key;
    int distance;
    gboolean is_by_pages;
  } moves[] = {
    { GDK_KEY_Up, GDK_KEY_KP_Up, -1 },
    { GDK_KEY_Down, GDK_KEY_KP_Down, 1 },
    { GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, -1, TRUE },
    { GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, 1, TRUE },
    { GDK_KEY_Home, GDK_KEY_KP_Home, -G_MAXINT },
    { GDK_KEY_End, GDK_KEY_KP_End, G_MAXINT },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_row_column_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_row_column_finalize;
  widget_class->focus = norn_row_column_move_focus;
  widget_class->grab_focus = norn_row_column_grab_focus;
  widget_class->get_request_mode = norn_row_column_get_request_mode;
  widget_class->measure = norn_row_column_measure;
  widget_class->size_allocate = norn_row_column_size_allocate;
  widget_class->snapshot = norn_row_column_snapshot;
  for (guint i = 0; i < 2 * G_N_ELEMENTS (moves); i++)
    gtk_widget_class_add_binding (widget_class,
                                  i % 2 == 0 ? moves[i / 2].key : moves[i / 2].keypad_key, 0,
                                  on_key, "(ib)", moves[i / 2].distance, moves[i / 2].is_by_pages);
  made_signal = g_signal_new ("slot-made", NORN_TYPE_ROW_COLUMN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 1, NORN_TYPE_ROW_SLOT);
  stale_signal = g_signal_new ("slot-stale", NORN_TYPE_ROW_COLUMN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, NORN_TYPE_ROW_SLOT);
  gtk_widget_class_set_css_name (widget_class, "listview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
norn_row_column_init (NornRowColumn *self)
{
  self->slots = g_ptr_array_new ();
  self->spares = g_ptr_array_new ();
  self->wanted = NO_ROW;
  self->unit = USUAL_HEIGHT;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  g_signal_connect (self, "view-changed", G_CALLBACK (on_scrolled), NULL);
}

void
norn_row_column_update (NornRowColumn *self, guint count)
{
  gboolean loses_focus = get_focused (self) != NULL && get_focused (self)->position >= count;

  if (count != self->count)
    {
      forget_heights (self);
      gtk_widget_queue_resize (GTK_WIDGET (self));
    }
  self->count = count;
  self->top = MIN (self->top, count);
  keep_only (self, 0, count);
  for (guint i = 0; i < self->slots->len; i++)
    slot_at (self, i)->is_stale = TRUE;
  for (guint i = 0; i < self->slots->len; i++)
    fill_if_stale (self, slot_at (self, i));
  for (guint position = 0; is_short (self) && position < count; position++)
    obtain (self, position);
  if (loses_focus && count > 0)
    norn_row_column_focus (self, count - 1);
  hide_spares (self);
}

guint
norn_row_column_count (NornRowColumn *self)
{
  return self->count;
}

NornRowSlot *
norn_row_column_find (NornRowColumn *self, guint position)
{
  for (guint i = 0; i < self->slots->len; i++)
    if (slot_at (self, i)->position == position)
      return slot_at (self, i);
  return NULL;
}

void
norn_row_column_reveal (NornRowColumn *self, guint position)
{
  self->wanted = position;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
norn_row_column_focus (NornRowColumn *self, guint position)
{
  norn_row_column_reveal (self, position);
  gtk_widget_grab_focus (GTK_WIDGET (obtain (self, position)));
}
