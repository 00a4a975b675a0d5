#include "app/forecast/outlook-list.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/forecast/outlook-text.h"
#include "app/widgets/drawing.h"
#include "app/widgets/row-list.h"

struct _NornOutlookList
{
  GtkBox parent_instance;
  GtkWidget *head, *titles[NORN_N_ORDERINGS];
  NornRowList *list;

  const NornOutlook *outlook;
  char *search, *placeholder;
  GArray *order;
  NornOrdering ordering;
  gboolean is_reversed;
  guint32 event;
  char *chosen_key;   /* of the row that was last chosen, or NULL */
  gboolean is_on_bar; /* the pointer's button is down there */
};

G_DEFINE_FINAL_TYPE (NornOutlookList, norn_outlook_list, GTK_TYPE_BOX)

static guint chosen_signal, opened_signal;

static const struct
{
  const char *title, *tooltip;
  guint weight;
} columns[] = {
  [NORN_BY_NAME] = { N_ ("Name"), N_ ("Sort by Name"), 15 },
  [NORN_BY_CHANCE] = { N_ ("Chance"), N_ ("Sort by the Chance of Happening at Least Once"), 8 },
  [NORN_BY_CHANGE] = { N_ ("Before"), N_ ("Sort by How Much the Edit Changed It"), 6 },
  [NORN_BY_COUNT] = { N_ ("Count"), N_ ("Sort by the Mean Count in a History"), 4 },
  [NORN_BY_FIRST_STEP] = { N_ ("First"), N_ ("Sort by the Mean Step of Its First Occurrence"), 4 },
};

static gboolean
has_column (NornOutlookList *self, NornOrdering column)
{
  if (self->outlook == NULL || self->outlook->shape == NORN_OUTLOOK_NAMES)
    return FALSE;
  if (column == NORN_BY_CHANGE)
    return self->outlook->has_before;
  /* The old figures take the room of the last two, which the tooltips still have. */
  return column <= NORN_BY_CHANCE
         || (self->outlook->shape == NORN_OUTLOOK_EVENTS && !self->outlook->has_before);
}

static const NornProspect *
row_at (NornOutlookList *self, guint position)
{
  return norn_outlook_at (self->outlook, g_array_index (self->order, guint, position));
}

static NornRowCell
make_before_cell (const NornProspect *prospect)
{
  g_autofree char *before = norn_write_percent (prospect->before.value);
  int trend = norn_prospect_trend (prospect);

  return (NornRowCell){
    g_strconcat (before,
                 trend > 0   ? " ↗"
                 : trend < 0 ? " ↘"
                             : "",
                 NULL),
    .mark = trend != 0 ? NORN_CELL_NEW : NORN_CELL_PLAIN,
  };
}

static GArray *
make_cells (NornOutlookList *self, const NornProspect *prospect)
{
  GArray *cells = norn_row_cells_new ();
  NornRowCell all[] = {
    [NORN_BY_NAME] = { g_strdup (prospect->name), .is_prose = TRUE },
    [NORN_BY_CHANCE] = { norn_write_chance (prospect->now), .has_bar = TRUE,
                         .bar = { prospect->now.value, prospect->now.low, prospect->now.high,
                                  prospect->before.value } },
    [NORN_BY_CHANGE] = make_before_cell (prospect),
    [NORN_BY_COUNT] = { norn_write_decimals (prospect->mean_count, 2) },
    [NORN_BY_FIRST_STEP] = { norn_write_decimals (prospect->first_step, 1) },
  };

  for (NornOrdering column = 0; column < NORN_N_ORDERINGS; column++)
    {
      all[column].weight = columns[column].weight;
      all[column].is_number = column != NORN_BY_NAME;
      if (has_column (self, column))
        g_array_append_val (cells, all[column]);
      else
        g_free (all[column].text);
    }
  return cells;
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornOutlookList *self = data;
  const NornProspect *prospect = row_at (self, position);

  row->text = norn_outlook_describe (self->outlook, g_array_index (self->order, guint, position));
  if (prospect->is_heading)
    {
      row->style = "storyline";
      row->is_heading = prospect->quest == NORN_NONE;
    }
  else if (self->outlook->shape != NORN_OUTLOOK_NAMES)
    {
      row->cells = make_cells (self, prospect);
      row->style = prospect->example.run != NORN_NONE ? NULL : "no-example";
      row->button_icon = prospect->example.run != NORN_NONE ? "norn-branch-symbolic" : NULL;
      row->button_label = _ ("Open a History in Which It Happened");
    }
}

static guint
find_marked (NornOutlookList *self)
{
  guint first = G_MAXUINT;

  for (guint i = 0; self->event != NORN_NONE && i < self->order->len; i++)
    if (row_at (self, i)->event == self->event)
      {
        if (g_strcmp0 (row_at (self, i)->key, self->chosen_key) == 0)
          return i;
        first = MIN (first, i);
      }
  return first;
}

static gboolean
can_sort (NornOutlookList *self)
{
  for (guint i = 0; i < self->order->len; i++)
    if (!row_at (self, i)->is_unsorted)
      return TRUE;
  return FALSE;
}

static void
update_head (NornOutlookList *self)
{
  GtkLayoutManager *grid = gtk_widget_get_layout_manager (self->head);
  guint start = 0;
  gboolean sorts = can_sort (self);

  gtk_widget_set_visible (self->head, has_column (self, NORN_BY_NAME) && self->order->len > 0);
  for (NornOrdering column = 0; column < NORN_N_ORDERINGS; column++)
    {
      GtkWidget *button = self->titles[column];
      GtkLabel *label = GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button)));
      gboolean rises =
          (column == NORN_BY_NAME || column == NORN_BY_FIRST_STEP) != self->is_reversed;
      g_autofree char *title = g_strconcat (_ (columns[column].title),
                                            column != self->ordering || !sorts ? ""
                                            : rises                            ? "↑"
                                                                               : "↓",
                                            NULL);

      if (!g_str_equal (gtk_label_get_text (label), title))
        gtk_label_set_text (label, title);
      gtk_widget_set_visible (button, has_column (self, column));
      gtk_grid_layout_child_set_column (
          GTK_GRID_LAYOUT_CHILD (gtk_layout_manager_get_layout_child (grid, button)), (int) start);
      start += has_column (self, column) ? columns[column].weight : 0;
    }
}

static void
update (NornOutlookList *self)
{
  gboolean has_rows = self->outlook != NULL && self->outlook->rows->len > 0;

  if (has_column (self, NORN_BY_NAME) && !has_column (self, self->ordering))
    {
      self->ordering = NORN_BY_CHANCE;
      self->is_reversed = FALSE;
    }
  g_array_unref (self->order);
  self->order = has_rows ? norn_outlook_arrange (self->outlook, self->search, self->ordering,
                                                 self->is_reversed)
                         : g_array_new (FALSE, FALSE, sizeof (guint));
  norn_row_list_update (self->list, self->order->len,
                        has_rows ? _ ("Nothing matches the filter.") : self->placeholder);
  norn_row_list_mark (self->list, find_marked (self));
  update_head (self);
}

static void
on_title_clicked (NornOutlookList *self, GtkWidget *button)
{
  NornOrdering column = 0;

  while (self->titles[column] != button)
    column++;
  self->is_reversed = column == self->ordering && !self->is_reversed;
  self->ordering = column;
  update (self);
  norn_row_list_scroll_to_top (self->list);
}

static void
open_example (NornOutlookList *self, guint position)
{
  if (position < self->order->len && row_at (self, position)->example.run != NORN_NONE)
    g_signal_emit (self, opened_signal, 0, row_at (self, position));
}

static void
on_activated (NornOutlookList *self, guint position)
{
  gboolean opens = self->is_on_bar;

  self->is_on_bar = FALSE;
  g_free (self->chosen_key);
  self->chosen_key = g_strdup (row_at (self, position)->key);
  g_signal_emit (self, chosen_signal, 0, row_at (self, position));
  norn_row_list_mark (self->list, position);
  if (opens)
    open_example (self, position);
}

/* The bars lie under their title. */
static void
on_pressed (NornOutlookList *self, int presses, double x, double y)
{
  graphene_rect_t title;

  self->is_on_bar =
      gtk_widget_get_mapped (self->head)
      && gtk_widget_compute_bounds (self->titles[NORN_BY_CHANCE], GTK_WIDGET (self), &title)
      && x >= title.origin.x && x < title.origin.x + title.size.width;
}

static gboolean
on_key (NornOutlookList *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean opens =
      (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && (modifiers & GDK_SHIFT_MASK) != 0;

  self->is_on_bar = FALSE;
  if (opens)
    open_example (self, norn_row_list_get_focused (self->list));
  return opens;
}

static void
norn_outlook_list_finalize (GObject *object)
{
  NornOutlookList *self = NORN_OUTLOOK_LIST (object);

  g_free (self->search);
  g_free (self->placeholder);
  g_free (self->chosen_key);
  g_array_unref (self->order);
  G_OBJECT_CLASS (norn_outlook_list_parent_class)->finalize (object);
}

static void
norn_outlook_list_class_init (NornOutlookListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_outlook_list_finalize;
  chosen_signal = g_signal_new ("chosen", NORN_TYPE_OUTLOOK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  opened_signal = g_signal_new ("opened", NORN_TYPE_OUTLOOK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornoutlook");
}

static void
add_title (NornOutlookList *self, NornOrdering column)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign",
                                   column == NORN_BY_NAME ? 0.0F : 1.0F, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                    "tooltip-text", _ (columns[column].tooltip), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (columns[column].tooltip), -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_title_clicked), self);
  gtk_grid_attach (GTK_GRID (self->head), button, 0, 0, (int) columns[column].weight, 1);
  self->titles[column] = button;
}

static void
norn_outlook_list_init (NornOutlookList *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->order = g_array_new (FALSE, FALSE, sizeof (guint));
  self->ordering = NORN_BY_CHANCE;
  self->event = NORN_NONE;
  self->head = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "visible", FALSE, NULL);
  for (NornOrdering column = 0; column < NORN_N_ORDERINGS; column++)
    add_title (self, column);
  self->list = g_object_new (NORN_TYPE_ROW_LIST, "label", _ ("Figures"), NULL);
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_swapped (self->list, "activated", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (self->list, "button-clicked", G_CALLBACK (open_example), self);
  gtk_event_controller_set_propagation_phase (
      norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed)),
      GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (
      norn_add_controller (widget, gtk_event_controller_key_new (), "key-pressed",
                           G_CALLBACK (on_key)),
      GTK_PHASE_CAPTURE);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), self->head);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));
}

void
norn_outlook_list_show (NornOutlookList *self, const NornOutlook *outlook, const char *search,
                        const char *placeholder)
{
  self->outlook = outlook;
  g_free (self->search);
  g_free (self->placeholder);
  self->search = g_strdup (search);
  self->placeholder = g_strdup (placeholder);
  update (self);
}

void
norn_outlook_list_mark_event (NornOutlookList *self, guint32 event)
{
  self->event = event;
  norn_row_list_set_current (self->list, find_marked (self));
}

void
norn_outlook_list_scroll_to_top (NornOutlookList *self)
{
  norn_row_list_scroll_to_top (self->list);
}
