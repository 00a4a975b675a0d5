#include "app/widgets/row-list.h"

#include "app/widgets/row-column.h"

#define MAX_FITTED_HEIGHT 170
#define MAX_WRAPPED_ROWS 70

struct _NornRowList
{
  AdwBin parent_instance;
  GtkWidget *scroller, *placeholder;
  NornRowColumn *column;
  NornRowFunc fill;
  gpointer fill_data;
  guint current;
  gboolean wraps;
};

G_DEFINE_FINAL_TYPE (NornRowList, norn_row_list, ADW_TYPE_BIN)

enum
{
  PROP_LABEL = 1,
  PROP_WRAPS,
  PROP_FITS,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

enum
{
  ACTIVATED,
  LINK_CLICKED,
  BUTTON_CLICKED,
  ASIDE_CLICKED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void
mark_slot (NornRowList *self, NornRowSlot *slot)
{
  if (slot != NULL)
    (slot->position == self->current ? gtk_widget_add_css_class
                                     : gtk_widget_remove_css_class) (GTK_WIDGET (slot), "current");
}

/* In a long list no row wraps, so that they are of much the same height. */
static void
on_slot_stale (NornRowList *self, NornRowSlot *slot)
{
  guint count = norn_row_list_count (self);
  g_auto (NornRow) row = { 0 };

  norn_row_list_read (self, slot->position, &row);
  norn_row_slot_show (slot, &row, count,
                      row.always_wraps || (self->wraps && count <= MAX_WRAPPED_ROWS));
  mark_slot (self, slot);
}

/* `part` is a slot or its view. */
static void
pass_on (GtkWidget *part, gpointer signal)
{
  GtkWidget *slot = gtk_widget_get_ancestor (part, NORN_TYPE_ROW_SLOT);

  if (part != slot || gtk_widget_has_css_class (slot, "activatable"))
    g_signal_emit (gtk_widget_get_ancestor (slot, NORN_TYPE_ROW_LIST), *(guint *) signal, 0,
                   NORN_ROW_SLOT (slot)->position);
}

static void
on_slot_made (NornRowList *self, NornRowSlot *slot)
{
  for (guint i = 0; i < N_SIGNALS; i++)
    g_signal_connect (i == ACTIVATED ? (gpointer) slot : slot->view, g_signal_name (signals[i]),
                      G_CALLBACK (pass_on), &signals[i]);
}

static void
norn_row_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  NornRowList *self = NORN_ROW_LIST (object);

  if (id == PROP_LABEL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->column), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    g_value_get_string (value), -1);
  else if (id == PROP_WRAPS)
    self->wraps = g_value_get_boolean (value);
  else
    {
      gtk_scrolled_window_set_propagate_natural_height (GTK_SCROLLED_WINDOW (self->scroller),
                                                        g_value_get_boolean (value));
      gtk_widget_set_vexpand (GTK_WIDGET (self), !g_value_get_boolean (value));
    }
}

static void
norn_row_list_class_init (NornRowListClass *class)
{
  static const char *const signal_names[] = { "activated", "link-clicked", "button-clicked",
                                              "aside-clicked" };
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->set_property = norn_row_list_set_property;
  properties[PROP_LABEL] = g_param_spec_string ("label", NULL, NULL, NULL, G_PARAM_WRITABLE);
  properties[PROP_WRAPS] = g_param_spec_boolean ("wraps", NULL, NULL, FALSE, G_PARAM_WRITABLE);
  properties[PROP_FITS] = g_param_spec_boolean ("fits", NULL, NULL, FALSE, G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (signal_names[i], NORN_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornlist");
}

static void
norn_row_list_init (NornRowList *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->current = G_MAXUINT;
  self->column = g_object_new (NORN_TYPE_ROW_COLUMN, NULL);
  g_signal_connect_swapped (self->column, "slot-made", G_CALLBACK (on_slot_made), self);
  g_signal_connect_swapped (self->column, "slot-stale", G_CALLBACK (on_slot_stale), self);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->column,
                                 "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height",
                                 MAX_FITTED_HEIGHT, "vexpand", TRUE, NULL);
  self->placeholder =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify",
                    GTK_JUSTIFY_CENTER, "vexpand", TRUE, "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->placeholder, "placeholder");

  gtk_box_append (GTK_BOX (box), self->scroller);
  gtk_box_append (GTK_BOX (box), self->placeholder);
  adw_bin_set_child (ADW_BIN (self), box);
}

void
norn_row_list_set_source (NornRowList *self, NornRowFunc fill, gpointer data)
{
  self->fill = fill;
  self->fill_data = data;
}

void
norn_row_list_update (NornRowList *self, guint count, const char *placeholder)
{
  norn_row_column_update (self->column, count);
  gtk_widget_set_visible (self->scroller, count > 0);
  gtk_widget_set_visible (self->placeholder, count == 0);
  if (count == 0)
    gtk_label_set_text (GTK_LABEL (self->placeholder), placeholder != NULL ? placeholder : "");
}

void
norn_row_list_mark (NornRowList *self, guint position)
{
  guint before = self->current;

  self->current = position;
  mark_slot (self, norn_row_column_find (self->column, before));
  mark_slot (self, norn_row_column_find (self->column, position));
}

void
norn_row_list_set_current (NornRowList *self, guint position)
{
  if (position != self->current && position < norn_row_list_count (self))
    norn_row_column_reveal (self->column, position);
  norn_row_list_mark (self, position);
}

int
norn_row_list_measure_rows (NornRowList *self, int width)
{
  int least, height = 0;

  gtk_widget_measure (GTK_WIDGET (self->column), GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL,
                      NULL);
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_widget_measure (GTK_WIDGET (self->column), GTK_ORIENTATION_VERTICAL, MAX (width, least),
                        NULL, &height, NULL, NULL);
  return height;
}

void
norn_row_list_scroll_to_top (NornRowList *self)
{
  norn_row_column_reveal (self->column, 0);
}

guint
norn_row_list_get_focused (NornRowList *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->column))
             ? NORN_ROW_SLOT (gtk_widget_get_ancestor (focus, NORN_TYPE_ROW_SLOT))->position
             : G_MAXUINT;
}

void
norn_row_list_focus (NornRowList *self, guint position)
{
  if (position < norn_row_list_count (self))
    norn_row_column_focus (self->column, position);
}

guint
norn_row_list_count (NornRowList *self)
{
  return norn_row_column_count (self->column);
}

void
norn_row_list_read (NornRowList *self, guint position, NornRow *out_row)
{
  g_return_if_fail (position < norn_row_list_count (self));

  self->fill (self->fill_data, position, out_row);
}
