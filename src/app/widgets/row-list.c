#include "app/widgets/row-list.h"

#define MAX_FITTED_HEIGHT 170

/* GTK keeps some two hundred rows and measures each that changes, which is slow if they wrap. So in
 * a list longer than this none wraps, and an update leaves those out of sight for later. */
#define LONG_LIST 70
#define SPARE_PIXELS 200

#define FIRST_ROWS 5
#define REST_DELAY_MS 100

/* A list model with nothing in it but a length. */
#define NORN_TYPE_BLANK_MODEL (norn_blank_model_get_type ())
G_DECLARE_FINAL_TYPE (NornBlankModel, norn_blank_model, NORN, BLANK_MODEL, GObject)

struct _NornBlankModel
{
  GObject parent_instance;
  guint count;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return NORN_BLANK_MODEL (model)->count;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (NornBlankModel, norn_blank_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
norn_blank_model_class_init (NornBlankModelClass *class)
{
}

static void
norn_blank_model_init (NornBlankModel *self)
{
}

struct _NornRowList
{
  AdwBin parent_instance;
  GtkWidget *scroller, *view, *placeholder;
  NornBlankModel *model;
  GHashTable *bound; /* a set of GtkListItem */
  NornRowFunc fill;
  gpointer fill_data;
  guint current;
  gboolean wraps;
  guint catch_up_source;
  guint rest_source, full_count; /* of a gradual update */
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
describe (GtkAccessible *frame, const NornRow *row)
{
  gtk_accessible_update_property (frame, GTK_ACCESSIBLE_PROPERTY_LABEL, row->text, -1);
  if (row->twig != NORN_TWIG_NONE)
    gtk_accessible_update_property (frame, GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) row->depth + 1, -1);
  if (row->twig == NORN_TWIG_OPEN || row->twig == NORN_TWIG_CLOSED)
    gtk_accessible_update_state (frame, GTK_ACCESSIBLE_STATE_EXPANDED, row->twig == NORN_TWIG_OPEN,
                                 -1);
  else
    gtk_accessible_reset_state (frame, GTK_ACCESSIBLE_STATE_EXPANDED);
}

static void
show_item (NornRowList *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);
  GtkWidget *view = gtk_list_item_get_child (item), *frame = gtk_widget_get_parent (view);
  g_auto (NornRow) row = { 0 };

  if (position >= self->model->count)
    return;
  norn_row_list_read (self, position, &row);
  norn_row_view_show (NORN_ROW_VIEW (view), &row,
                      row.always_wraps || (self->wraps && self->model->count <= LONG_LIST));
  gtk_list_item_set_activatable (item, !row.is_heading);
  if (frame != NULL)
    describe (GTK_ACCESSIBLE (frame), &row);
  if (frame != NULL && position == self->current)
    gtk_widget_add_css_class (frame, "current");
  else if (frame != NULL)
    gtk_widget_remove_css_class (frame, "current");
}

static GtkAdjustment *
get_scroll (NornRowList *self)
{
  return gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
}

static void
show_near (NornRowList *self)
{
  GtkAdjustment *scroll = get_scroll (self);
  double height = gtk_adjustment_get_upper (scroll);
  gboolean shows_all =
      self->model->count <= LONG_LIST || height <= gtk_adjustment_get_page_size (scroll);
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      GtkWidget *view = gtk_list_item_get_child (item);
      graphene_rect_t place;

      if (shows_all || !gtk_widget_compute_bounds (view, self->view, &place)
          || (place.origin.y > -SPARE_PIXELS
              && place.origin.y < gtk_adjustment_get_page_size (scroll) + SPARE_PIXELS))
        show_item (self, item);
    }
}

static gboolean
on_catch_up (gpointer data)
{
  NornRowList *self = data;

  self->catch_up_source = 0;
  show_near (self);
  return G_SOURCE_REMOVE;
}

/* After a scroll or an update, once the rows have their new places. */
static void
catch_up (NornRowList *self)
{
  if (self->catch_up_source == 0 && self->model->count > LONG_LIST)
    self->catch_up_source = g_idle_add_full (GDK_PRIORITY_REDRAW + 1, on_catch_up, self, NULL);
}

/* If rows are removed from one that has no widget to some that do, GTK 4.8 keeps the wrong ones. */
static gboolean
can_cut_at (NornRowList *self, guint position)
{
  guint next = G_MAXUINT;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &item, NULL);)
    if (gtk_list_item_get_position (item) >= position)
      next = MIN (next, gtk_list_item_get_position (item));
  return next == position || next == G_MAXUINT;
}

static void
emit_for_item (GtkListItem *item, guint signal)
{
  GtkWidget *self = gtk_widget_get_ancestor (gtk_list_item_get_child (item), NORN_TYPE_ROW_LIST);

  g_signal_emit (self, signals[signal], 0, gtk_list_item_get_position (item));
}

static void
on_link_clicked (GtkListItem *item)
{
  emit_for_item (item, LINK_CLICKED);
}

static void
on_button_clicked (GtkListItem *item)
{
  emit_for_item (item, BUTTON_CLICKED);
}

static void
on_aside_clicked (GtkListItem *item)
{
  emit_for_item (item, ASIDE_CLICKED);
}

static void
on_activate (NornRowList *self, guint position)
{
  g_signal_emit (self, signals[ACTIVATED], 0, position);
}

static void
on_setup (NornRowList *self, GtkListItem *item)
{
  GtkWidget *view = norn_row_view_new ();

  g_signal_connect_object (view, "link-clicked", G_CALLBACK (on_link_clicked), item,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "button-clicked", G_CALLBACK (on_button_clicked), item,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "aside-clicked", G_CALLBACK (on_aside_clicked), item,
                           G_CONNECT_SWAPPED);
  gtk_list_item_set_child (item, view);
}

static void
on_bind (NornRowList *self, GtkListItem *item)
{
  g_hash_table_add (self->bound, item);
  show_item (self, item);
}

static void
on_unbind (NornRowList *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

/* The arrows go from row to row. Tab goes through one row's buttons and on, however long the list.
 */
static gboolean
norn_row_list_move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *row = gtk_widget_get_focus_child (NORN_ROW_LIST (widget)->view);

  if (row != NULL && gtk_widget_get_focus_child (widget) != NULL
      && (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
    return gtk_widget_child_focus (row, direction);
  return GTK_WIDGET_CLASS (norn_row_list_parent_class)->focus (widget, direction);
}

static void
norn_row_list_dispose (GObject *object)
{
  G_OBJECT_CLASS (norn_row_list_parent_class)->dispose (object);
  g_clear_handle_id (&NORN_ROW_LIST (object)->catch_up_source, g_source_remove);
  g_clear_handle_id (&NORN_ROW_LIST (object)->rest_source, g_source_remove);
}

static void
norn_row_list_finalize (GObject *object)
{
  NornRowList *self = NORN_ROW_LIST (object);

  g_object_unref (self->model);
  g_hash_table_unref (self->bound);
  G_OBJECT_CLASS (norn_row_list_parent_class)->finalize (object);
}

static void
norn_row_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  NornRowList *self = NORN_ROW_LIST (object);

  if (id == PROP_LABEL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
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

  object_class->dispose = norn_row_list_dispose;
  object_class->finalize = norn_row_list_finalize;
  object_class->set_property = norn_row_list_set_property;
  GTK_WIDGET_CLASS (class)->focus = norn_row_list_move_focus;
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
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->current = G_MAXUINT;
  self->bound = g_hash_table_new (NULL, NULL);
  self->model = g_object_new (NORN_TYPE_BLANK_MODEL, NULL);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), self);

  self->view = gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->model)))),
      factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (self->view), TRUE);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, "max-content-height", MAX_FITTED_HEIGHT,
                                 "vexpand", TRUE, NULL);
  self->placeholder =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify",
                    GTK_JUSTIFY_CENTER, "vexpand", TRUE, "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->placeholder, "placeholder");

  g_signal_connect_object (get_scroll (self), "value-changed", G_CALLBACK (catch_up), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_scroll (self), "notify::page-size", G_CALLBACK (catch_up), self,
                           G_CONNECT_SWAPPED);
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
  guint before = self->model->count, kept = can_cut_at (self, count) ? MIN (before, count) : 0;

  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->model->count = count;
  if (count != before)
    g_list_model_items_changed (G_LIST_MODEL (self->model), kept, before - kept, count - kept);
  show_near (self);
  catch_up (self);
  gtk_widget_set_visible (self->scroller, count > 0);
  gtk_widget_set_visible (self->placeholder, count == 0);
  if (count == 0)
    gtk_label_set_text (GTK_LABEL (self->placeholder), placeholder != NULL ? placeholder : "");
}

static void
show_rest (gpointer data)
{
  norn_row_list_update (data, NORN_ROW_LIST (data)->full_count, NULL);
}

void
norn_row_list_update_gradually (NornRowList *self, guint count, const char *placeholder)
{
  norn_row_list_update (self, MIN (count, MAX (self->model->count, FIRST_ROWS)), placeholder);
  self->full_count = count;
  if (self->model->count < count)
    self->rest_source = g_timeout_add_once (REST_DELAY_MS, show_rest, self);
}

void
norn_row_list_mark (NornRowList *self, guint position)
{
  if (position == self->current)
    return;
  self->current = position;
  show_near (self);
}

void
norn_row_list_set_current (NornRowList *self, guint position)
{
  if (position == self->current)
    return;
  norn_row_list_mark (self, position);
  if (position < self->model->count)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
}

/* The view itself answers as if no row wrapped. */
int
norn_row_list_measure_rows (NornRowList *self, int width)
{
  GtkBorder padding;
  int total = 0;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return 0;
  gtk_style_context_get_padding (gtk_widget_get_style_context (self->view), &padding);
  width -= padding.left + padding.right;
  for (GtkWidget *row = gtk_widget_get_first_child (self->view); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      int least, height;

      gtk_widget_measure (row, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
      gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, MAX (width, least), &height, NULL, NULL,
                          NULL);
      total += height;
    }
  return total + padding.top + padding.bottom;
}

/* Not by the adjustment, which means nothing until new rows have been measured. */
void
norn_row_list_scroll_to_top (NornRowList *self)
{
  if (self->model->count > 0)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", 0);
}

guint
norn_row_list_get_focused (NornRowList *self)
{
  GtkRoot *root = gtk_widget_get_root (self->view);
  GtkWidget *frame = root != NULL ? gtk_root_get_focus (root) : NULL;
  GHashTableIter iter;
  gpointer item;

  while (frame != NULL && gtk_widget_get_parent (frame) != self->view)
    frame = gtk_widget_get_parent (frame);
  for (g_hash_table_iter_init (&iter, self->bound);
       frame != NULL && g_hash_table_iter_next (&iter, &item, NULL);)
    if (gtk_widget_get_parent (gtk_list_item_get_child (item)) == frame)
      return gtk_list_item_get_position (item);
  return G_MAXUINT;
}

/* Scrolling to a row gives it a widget at once. */
void
norn_row_list_focus (NornRowList *self, guint position)
{
  GtkWidget *frame = NULL;
  GHashTableIter iter;
  gpointer item;

  if (position >= self->model->count)
    return;
  gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &item, NULL);)
    if (gtk_list_item_get_position (item) == position)
      frame = gtk_widget_get_parent (gtk_list_item_get_child (item));
  if (frame != NULL)
    gtk_widget_grab_focus (frame);
}

guint
norn_row_list_count (NornRowList *self)
{
  return self->model->count;
}

void
norn_row_list_read (NornRowList *self, guint position, NornRow *out_row)
{
  g_return_if_fail (position < self->model->count);

  self->fill (self->fill_data, position, out_row);
}
