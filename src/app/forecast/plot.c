#include "app/forecast/plot.h"

#include <adwaita.h>
#include <math.h>

#include "app/forecast/outlook-text.h"
#include "app/forecast/plot-paint.h"
#include "app/widgets/direction.h"
#include "app/widgets/drawing.h"

struct _NornPlot
{
  GtkWidget parent_instance;
  const NornOutlook *outlook;
  NornOutlookShape shape; /* of the last one shown */
  guint picked;
  graphene_point_t pointer;
  GskRenderNode *chart; /* as last drawn, without the mark of what is picked; or NULL */
  NornPlotScene drawn;
};

G_DEFINE_FINAL_TYPE (NornPlot, norn_plot, GTK_TYPE_WIDGET)

static guint picked_signal, opened_signal;

static guint
count_rows (NornPlot *self)
{
  return self->outlook != NULL ? self->outlook->rows->len : 0;
}

static NornPlotScene
set_scene (NornPlot *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  return (NornPlotScene){
    .outlook = self->outlook,
    .font = pango_context_get_font_description (gtk_widget_get_pango_context (widget)),
    .width = gtk_widget_get_width (widget),
    .height = gtk_widget_get_height (widget),
    .ink = norn_theme_colour (widget, "window_fg_color"),
    .accent = norn_theme_colour (widget, is_dark ? "blue_2" : "blue_4"),
    .contrast = norn_theme_colour (widget, is_dark ? "orange_3" : "orange_4"),
  };
}

static GtkScrollable *
get_viewport (NornPlot *self)
{
  return GTK_SCROLLABLE (gtk_widget_get_parent (GTK_WIDGET (self)));
}

static graphene_point_t
get_scroll (NornPlot *self)
{
  return GRAPHENE_POINT_INIT (
      round (gtk_adjustment_get_value (gtk_scrollable_get_hadjustment (get_viewport (self)))),
      round (gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (get_viewport (self)))));
}

/* The part that the names leave free. */
static graphene_rect_t
find_body (NornPlot *self)
{
  graphene_size_t names = norn_plot_measure_names (self->outlook);
  graphene_point_t scroll = get_scroll (self);

  return GRAPHENE_RECT_INIT (scroll.x + names.width, scroll.y + names.height,
                             gtk_widget_get_width (GTK_WIDGET (self)),
                             gtk_widget_get_height (GTK_WIDGET (self)));
}

static void
pick (NornPlot *self, guint row)
{
  g_autofree char *reading =
      row < count_rows (self) ? norn_outlook_describe (self->outlook, row) : NULL;

  self->picked = row;
  if (self->outlook != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    reading != NULL ? reading : self->outlook->title, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, picked_signal, 0, reading);
}

static void
pick_at (NornPlot *self, double x, double y)
{
  NornPlotScene scene = set_scene (self);
  graphene_rect_t body = self->outlook != NULL ? find_body (self) : GRAPHENE_RECT_INIT_ZERO;
  guint row = self->outlook != NULL && x >= body.origin.x && y >= body.origin.y
                  ? norn_plot_find (&scene, x, y)
                  : G_MAXUINT;

  if (row != self->picked)
    pick (self, row);
}

/* GTK reports a resting pointer again after each layout, which must not undo a key. */
static void
on_pointed (NornPlot *self, double x, double y)
{
  graphene_point_t pointer;

  if (!gtk_widget_compute_point (GTK_WIDGET (self),
                                 GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))),
                                 &GRAPHENE_POINT_INIT (x, y), &pointer)
      || graphene_point_near (&pointer, &self->pointer, 0.5F))
    return;
  self->pointer = pointer;
  pick_at (self, x, y);
}

static gboolean
open_picked (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  NornPlot *self = NORN_PLOT (widget);

  if (self->picked < count_rows (self))
    g_signal_emit (self, opened_signal, 0, norn_outlook_at (self->outlook, self->picked));
  return TRUE;
}

static void
on_released (NornPlot *self, int presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  pick_at (self, x, y);
  open_picked (GTK_WIDGET (self), NULL, NULL);
}

static void
scroll_to_picked (NornPlot *self)
{
  NornPlotScene scene = set_scene (self);
  graphene_rect_t box = norn_plot_locate (&scene, self->picked);
  graphene_size_t names = norn_plot_measure_names (self->outlook);

  gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (get_viewport (self)),
                             box.origin.x - names.width, box.origin.x + box.size.width);
  gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (get_viewport (self)),
                             box.origin.y - names.height, box.origin.y + box.size.height);
}

static gboolean
on_arrow_key (GtkWidget *widget, GVariant *direction, gpointer data)
{
  NornPlot *self = NORN_PLOT (widget);
  int count = (int) count_rows (self), columns, right, down;

  if (count == 0)
    return FALSE;
  columns = self->outlook->labels->len > 0 ? (int) self->outlook->labels->len : count;
  g_variant_get (direction, "(ii)", &right, &down);
  if (self->picked < count_rows (self))
    pick (self, CLAMP ((int) self->picked / columns + down, 0, count / columns - 1) * columns
                    + CLAMP ((int) self->picked % columns + right, 0, columns - 1));
  else
    pick (self, 0);
  scroll_to_picked (self);
  return TRUE;
}

static GskRenderNode *
draw_chart (const NornPlotScene *scene)
{
  GskRenderNode *chart =
      gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, scene->width, scene->height));
  cairo_t *cairo = gsk_cairo_node_get_draw_context (chart);

  norn_plot_paint (scene, cairo);
  cairo_destroy (cairo);
  return chart;
}

/* Shows a part of the chart, moved by `shift`. `clip` is where it then lies. */
static void
show_part (NornPlot *self, GtkSnapshot *snapshot, graphene_rect_t clip, graphene_point_t shift)
{
  gtk_snapshot_push_clip (snapshot, &clip);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &shift);
  gtk_snapshot_append_node (snapshot, self->chart);
  gtk_snapshot_restore (snapshot);
  gtk_snapshot_pop (snapshot);
}

/* They stay in sight, however far it is scrolled. */
static void
show_names (NornPlot *self, GtkSnapshot *snapshot, graphene_rect_t body)
{
  graphene_size_t names = norn_plot_measure_names (self->outlook);
  graphene_point_t at = get_scroll (self);

  if (names.width == 0)
    return;
  show_part (self, snapshot, (graphene_rect_t){ at, names }, at);
  show_part (self, snapshot,
             GRAPHENE_RECT_INIT (at.x, body.origin.y, names.width, body.size.height),
             GRAPHENE_POINT_INIT (at.x, 0));
  show_part (self, snapshot,
             GRAPHENE_RECT_INIT (body.origin.x, at.y, body.size.width, names.height),
             GRAPHENE_POINT_INIT (0, at.y));
}

static void
mark_picked (NornPlot *self, GtkSnapshot *snapshot, graphene_rect_t body)
{
  GskRoundedRect mark = { norn_plot_locate (&self->drawn, self->picked) };
  GdkRGBA ink = self->drawn.ink;

  mark.bounds.size.width = MAX (mark.bounds.size.width, 2);
  gtk_snapshot_push_clip (snapshot, &body);
  gtk_snapshot_append_border (snapshot, &mark, (const float[]){ 1, 1, 1, 1 },
                              (const GdkRGBA[]){ ink, ink, ink, ink });
  gtk_snapshot_pop (snapshot);
}

static void
norn_plot_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornPlot *self = NORN_PLOT (widget);
  NornPlotScene scene = set_scene (self);
  graphene_rect_t body;

  if (scene.outlook == NULL)
    return;
  if (scene.width != self->drawn.width || scene.height != self->drawn.height
      || !gdk_rgba_equal (&scene.ink, &self->drawn.ink))
    g_clear_pointer (&self->chart, gsk_render_node_unref);
  if (self->chart == NULL)
    self->chart = draw_chart (&scene);
  self->drawn = scene;
  body = find_body (self);
  show_part (self, snapshot, body, GRAPHENE_POINT_INIT_ZERO);
  show_names (self, snapshot, body);
  if (self->picked < count_rows (self))
    mark_picked (self, snapshot, body);
}

static void
norn_plot_realize (GtkWidget *widget)
{
  GtkScrollable *viewport = get_viewport (NORN_PLOT (widget));
  GtkAdjustment *both[] = { gtk_scrollable_get_hadjustment (viewport),
                            gtk_scrollable_get_vadjustment (viewport) };

  GTK_WIDGET_CLASS (norn_plot_parent_class)->realize (widget);
  for (guint i = 0; i < G_N_ELEMENTS (both); i++)
    g_signal_connect_object (both[i], "value-changed", G_CALLBACK (gtk_widget_queue_draw), widget,
                             G_CONNECT_SWAPPED);
}

static void
norn_plot_finalize (GObject *object)
{
  g_clear_pointer (&NORN_PLOT (object)->chart, gsk_render_node_unref);
  G_OBJECT_CLASS (norn_plot_parent_class)->finalize (object);
}

static void
norn_plot_class_init (NornPlotClass *class)
{
  static const struct
  {
    guint key;
    int right, down;
  } arrows[] = {
    { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 },          { GDK_KEY_Up, 0, -1 },
    { GDK_KEY_Down, 0, 1 },  { GDK_KEY_Home, -G_MAXSHORT, 0 }, { GDK_KEY_End, G_MAXSHORT, 0 },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_plot_finalize;
  widget_class->realize = norn_plot_realize;
  widget_class->snapshot = norn_plot_snapshot;
  picked_signal = g_signal_new ("picked", NORN_TYPE_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
  opened_signal = g_signal_new ("opened", NORN_TYPE_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
  for (guint i = 0; i < G_N_ELEMENTS (arrows); i++)
    gtk_widget_class_add_binding (widget_class, arrows[i].key, 0, on_arrow_key, "(ii)",
                                  arrows[i].right, arrows[i].down);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, open_picked, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, open_picked, NULL);
  gtk_widget_class_set_css_name (widget_class, "nornplot");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
norn_plot_init (NornPlot *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->picked = G_MAXUINT;
  gtk_widget_set_focusable (widget, TRUE);
  norn_add_controller (widget, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  norn_add_controller (widget, gtk_event_controller_motion_new (), "motion",
                       G_CALLBACK (on_pointed));
  norn_run_left_to_right (GTK_WIDGET (self));
}

void
norn_plot_show (NornPlot *self, const NornOutlook *outlook)
{
  graphene_size_t least = outlook != NULL ? norn_plot_measure (outlook) : GRAPHENE_SIZE_INIT_ZERO;

  self->outlook = outlook;
  g_clear_pointer (&self->chart, gsk_render_node_unref);
  if (outlook != NULL && outlook->shape != self->shape)
    {
      self->shape = outlook->shape;
      self->picked = G_MAXUINT;
    }
  gtk_widget_set_size_request (GTK_WIDGET (self), (int) least.width, (int) least.height);
  pick (self, self->picked);
}
