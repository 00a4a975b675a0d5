/* The widget, and which part of the layout it shows. */
#include "app/canvas/canvas-private.h"

#define NODE_WIDTH 114
/* A wide node grows by this much for every few columns of its name and margin. */
#define NAME_STEP_WIDTH 28
#define NAME_STEP_COLUMNS 4
#define NAME_MARGIN_COLUMNS 7
#define HUB_WIDTH 96
#define LINE_HEIGHT 15
#define NODE_PADDING 10
#define CHARACTERS_PER_LINE 14

#define MAX_ZOOM 3.0
#define LEGIBLE_ZOOM 0.8
/* A graph that fits at this zoom is first shown whole. */
#define SQUINTING_ZOOM 0.62
#define MARGIN 16.0
#define REVEAL_ROOM 70.0
#define GLIDE_MS 220

G_DEFINE_FINAL_TYPE (NornCanvas, norn_canvas, GTK_TYPE_WIDGET)

static double
get_width (NornCanvas *self)
{
  return gtk_widget_get_width (GTK_WIDGET (self));
}

static double
get_height (NornCanvas *self)
{
  return gtk_widget_get_height (GTK_WIDGET (self));
}

static gboolean
is_ready (NornCanvas *self)
{
  return self->layout != NULL && self->layout->graph->nodes->len > 0
         && get_width (self) > 4 * MARGIN && get_height (self) > 4 * MARGIN;
}

static NornViewport
fitted_view (NornCanvas *self)
{
  const NornBox *bounds = &self->bounds;
  NornPoint centre = norn_box_centre (bounds);
  double zoom = MIN ((get_width (self) - 2 * MARGIN) / (bounds->right - bounds->left),
                     (get_height (self) - 2 * MARGIN) / (bounds->bottom - bounds->top));

  return (NornViewport){ centre.x, centre.y, MIN (zoom, 1.15) };
}

static gboolean
shows_whole (NornCanvas *self)
{
  NornViewport view = self->view;
  double half_width = self->width / 2.0 / view.zoom, half_height = self->height / 2.0 / view.zoom;
  const NornBox *bounds = is_ready (self) ? &self->bounds : NULL;

  return bounds != NULL && view.x - half_width <= bounds->left
         && view.y - half_height <= bounds->top && view.x + half_width >= bounds->right
         && view.y + half_height >= bounds->bottom;
}

/* The nearest centre from which `low` to `high` can be seen, or else its middle. */
static double
bring_into_view (double centre, double half_extent, double low, double high)
{
  return high - low > 2 * half_extent ? (low + high) / 2
                                      : CLAMP (centre, high - half_extent, low + half_extent);
}

static NornViewport
view_showing (NornCanvas *self, NornViewport view, guint node)
{
  NornBox box = norn_box_grow (&self->layout->boxes[node], (float) (REVEAL_ROOM / view.zoom));
  NornBox whole = norn_box_grow (&self->bounds, (float) (MARGIN / view.zoom));

  view.x = bring_into_view (view.x, get_width (self) / 2 / view.zoom, MAX (box.left, whole.left),
                            MIN (box.right, whole.right));
  view.y = bring_into_view (view.y, get_height (self) / 2 / view.zoom, MAX (box.top, whole.top),
                            MIN (box.bottom, whole.bottom));
  return view;
}

/* Such a graph is replaced at each step, so a zoom that the user chose stays. */
static NornViewport
first_stepwise_view (NornCanvas *self)
{
  const NornBox *bounds = &self->bounds;
  double fit = (get_width (self) - 2 * MARGIN) / (bounds->right - bounds->left);
  double zoom = self->is_zoomed_by_hand ? self->view.zoom : CLAMP (fit, LEGIBLE_ZOOM, 1);
  NornViewport view = { norn_box_centre (bounds).x,
                        bounds->top + (get_height (self) / 2 - 1.5 * MARGIN) / zoom, zoom };
  guint node = self->selected != NORN_CANVAS_NO_NODE ? self->selected : 0;

  return node == 0 && zoom <= fit ? view : view_showing (self, view, node);
}

/* The whole graph if that can be read, or is only an overview. Else its whole width, or its
 * beginning. */
static NornViewport
first_view (NornCanvas *self)
{
  const NornLayout *layout = self->layout;
  NornViewport view = fitted_view (self);
  guint first = 0;

  if (layout->graph->direction == NORN_GRAPH_STEPWISE)
    return first_stepwise_view (self);
  if (view.zoom >= SQUINTING_ZOOM || layout->is_overview)
    return view;
  for (guint node = 1; node < layout->graph->nodes->len; node++)
    if (layout->graph->direction == NORN_GRAPH_RIGHTWARD
            ? layout->boxes[node].right < layout->boxes[first].left
            : layout->boxes[node].bottom < layout->boxes[first].top)
      first = node;
  first = self->selected != NORN_CANVAS_NO_NODE ? self->selected : first;

  view.zoom = MIN (1, (get_width (self) - 2 * MARGIN) / (self->bounds.right - self->bounds.left));
  if (view.zoom < SQUINTING_ZOOM)
    {
      double half_width = (get_width (self) / 2 - MARGIN) / LEGIBLE_ZOOM;

      view.x = CLAMP (norn_box_centre (&layout->boxes[first]).x, self->bounds.left + half_width,
                      self->bounds.right - half_width);
      view.zoom = LEGIBLE_ZOOM;
    }
  return view_showing (self, view, first);
}

static void
take_first_view (NornCanvas *self)
{
  if (!self->needs_first_view || !is_ready (self))
    return;
  self->needs_first_view = FALSE;
  norn_canvas_set_view (self, first_view (self));
}

static void
on_glide (double progress, gpointer data)
{
  NornCanvas *self = data;
  NornViewport from = self->glide_from, to = self->glide_to;

  self->view = (NornViewport){ adw_lerp (from.x, to.x, progress), adw_lerp (from.y, to.y, progress),
                               1 / adw_lerp (1 / from.zoom, 1 / to.zoom, progress) };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
glide_to (NornCanvas *self, NornViewport view)
{
  self->glide_from = self->view;
  self->glide_to = view;
  adw_animation_play (self->glide);
}

static void
norn_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  NornCanvas *self = NORN_CANVAS (widget);
  gboolean was_whole = shows_whole (self) && !self->is_zoomed_by_hand;

  /* The top stays where it is, since a graph is read from there. */
  self->view.y += (height - self->height) / 2.0 / self->view.zoom;
  self->width = width;
  self->height = height;
  self->needs_first_view |= was_whole && !shows_whole (self);
  take_first_view (self);
}

static void
norn_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  if (is_ready (NORN_CANVAS (widget)))
    norn_canvas_paint (NORN_CANVAS (widget), snapshot);
}

static void
norn_canvas_dispose (GObject *object)
{
  NornCanvas *self = NORN_CANVAS (object);

  g_clear_object (&self->glide);
  g_clear_object (&self->fonts);
  g_clear_pointer (&self->texts, g_hash_table_unref);
  norn_canvas_call_off_drag (self);
  g_clear_pointer (&self->picture, norn_canvas_picture_free);
  g_clear_pointer (&self->drawn_edges, g_array_unref);
  g_clear_pointer (&self->layout, norn_layout_unref);
  G_OBJECT_CLASS (norn_canvas_parent_class)->dispose (object);
}

static void
norn_canvas_finalize (GObject *object)
{
  g_byte_array_unref (NORN_CANVAS (object)->chosen);
  g_array_unref (NORN_CANVAS (object)->frames);
  G_OBJECT_CLASS (norn_canvas_parent_class)->finalize (object);
}

static void
clear_frame (gpointer frame)
{
  g_free (((NornFrame *) frame)->title);
  g_array_unref (((NornFrame *) frame)->nodes);
}

static void
norn_canvas_class_init (NornCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_canvas_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_canvas_finalize;
  widget_class->size_allocate = norn_canvas_size_allocate;
  widget_class->snapshot = norn_canvas_snapshot;
  g_signal_new ("node-selected", NORN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("node-activated", NORN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("menu-wanted", NORN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  g_signal_new ("activated", NORN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_INT, G_TYPE_INT);
  g_signal_new ("choice-changed", NORN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("moved", NORN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_POINTER, G_TYPE_BOOLEAN);
  g_signal_new ("link-wanted", NORN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  gtk_widget_class_set_css_name (widget_class, "norncanvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
norn_canvas_init (NornCanvas *self)
{
  self->selected = self->hovered = self->selected_edge = NORN_CANVAS_NO_NODE;
  self->chosen = g_byte_array_new ();
  self->frames = g_array_new (FALSE, FALSE, sizeof (NornFrame));
  g_array_set_clear_func (self->frames, clear_frame);
  self->view.zoom = 1;
  self->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->glide = adw_timed_animation_new (GTK_WIDGET (self), 0, 1, GLIDE_MS,
                                         adw_callback_animation_target_new (on_glide, self, NULL));
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  norn_canvas_add_controllers (self);
}

NornPoint
norn_canvas_to_layout (NornCanvas *self, double x, double y)
{
  return (NornPoint){ (float) (self->view.x + (x - get_width (self) / 2) / self->view.zoom),
                      (float) (self->view.y + (y - get_height (self) / 2) / self->view.zoom) };
}

void
norn_canvas_set_view (NornCanvas *self, NornViewport view)
{
  double reach_x = (get_width (self) / 2 - 2 * MARGIN) / view.zoom,
         reach_y = (get_height (self) / 2 - 2 * MARGIN) / view.zoom;

  if (!is_ready (self))
    return;
  adw_animation_pause (self->glide);
  view.x = CLAMP (view.x, self->bounds.left - reach_x, self->bounds.right + reach_x);
  view.y = CLAMP (view.y, self->bounds.top - reach_y, self->bounds.bottom + reach_y);
  self->view = view;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
norn_canvas_zoom_at (NornCanvas *self, double zoom, double x, double y)
{
  NornPoint anchor = norn_canvas_to_layout (self, x, y);

  if (!is_ready (self))
    return;
  self->is_zoomed_by_hand = TRUE;
  zoom = CLAMP (zoom, fitted_view (self).zoom / 2, MAX_ZOOM);
  norn_canvas_set_view (self,
                        (NornViewport){ anchor.x - (x - get_width (self) / 2) / zoom,
                                        anchor.y - (y - get_height (self) / 2) / zoom, zoom });
}

/* It stops counting past two lines. */
static guint
count_columns (const char *title)
{
  guint columns = 0;

  for (; *title != '\0' && columns <= 2 * CHARACTERS_PER_LINE; title = g_utf8_next_char (title))
    columns += 1 + g_unichar_iswide (g_utf8_get_char (title));
  return columns;
}

/* Nodes come in few sizes, so that typing in a name seldom moves the graph. */
void
norn_canvas_add_node (NornGraph *graph, const char *title, gboolean is_hub)
{
  guint lines = is_hub ? 1 : count_columns (title) > 2 * CHARACTERS_PER_LINE ? 3 : 2;

  norn_canvas_add_box (graph, is_hub ? HUB_WIDTH : NODE_WIDTH, lines);
}

void
norn_canvas_add_wide_node (NornGraph *graph, const char *name)
{
  guint width = (count_columns (name) + NAME_MARGIN_COLUMNS) / NAME_STEP_COLUMNS * NAME_STEP_WIDTH;

  norn_canvas_add_box (graph, MAX (NODE_WIDTH, width), 2);
}

void
norn_canvas_add_box (NornGraph *graph, guint width, guint lines)
{
  norn_graph_add_node (graph, width, lines * LINE_HEIGHT + NODE_PADDING);
}

void
norn_canvas_set_source (NornCanvas *self, const NornCanvasSource *source, gpointer data)
{
  self->source = source;
  self->source_data = data;
}

void
norn_canvas_set_layout (NornCanvas *self, NornLayout *layout, gboolean starts_afresh)
{
  g_autoptr (NornLayout) old = NULL;
  gboolean was_whole = shows_whole (self) && !self->is_zoomed_by_hand;

  if (self->drag.layout != NULL && layout == self->drag.layout)
    return;
  if (layout != self->layout && self->drag.kind != NORN_DRAG_PANS)
    norn_canvas_call_off_drag (self);
  old = self->layout;
  self->layout = layout != NULL ? norn_layout_ref (layout) : NULL;
  if (layout != old
      && (starts_afresh || layout == NULL || old == NULL
          || !norn_graph_equal (layout->graph, old->graph)))
    {
      self->selected = self->hovered = NORN_CANVAS_NO_NODE;
      g_array_set_size (self->frames, 0);
      norn_canvas_clear_choice (self);
    }
  norn_canvas_measure_frames (self);
  /* A graph that was all in view is fitted again when it outgrows the view. */
  self->needs_first_view |= starts_afresh || (was_whole && is_ready (self) && !shows_whole (self));
  if (layout != old)
    norn_canvas_set_view (self, self->view);
  /* The first view depends on the selection, which the caller sets next. */
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  norn_canvas_update (self);
}

void
norn_canvas_update (NornCanvas *self)
{
  g_autofree char *description = NULL;

  if (self->selected_edge != NORN_CANVAS_NO_NODE)
    description = self->source->edge_text (self->source_data, self->selected_edge);
  else if (self->selected != NORN_CANVAS_NO_NODE)
    description =
        self->source->node_text (self->source_data, self->selected, NORN_TEXT_DESCRIPTION);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description != NULL ? description : "", -1);
  norn_canvas_repaint (self);
}

void
norn_canvas_hide_stroke (NornCanvas *self, NornStroke stroke, gboolean is_hidden)
{
  self->is_hidden[stroke] = is_hidden;
  norn_canvas_repaint (self);
}

guint
norn_canvas_get_selected (NornCanvas *self)
{
  return self->selected;
}

void
norn_canvas_set_selected (NornCanvas *self, guint node)
{
  guint focus = node != NORN_CANVAS_NO_NODE ? node : self->selected;

  /* Other nodes stay chosen if the selection only moves among them, or has been taken from them. */
  if (node != self->selected
      && (focus >= self->chosen->len || self->chosen->data[focus] == (focus != node)))
    norn_canvas_clear_choice (self);
  if (node != self->selected)
    self->selected_edge = NORN_CANVAS_NO_NODE;
  if (node < self->chosen->len)
    self->chosen->data[node] = TRUE;
  self->selected = node;
  norn_canvas_update (self);
}

void
norn_canvas_reveal (NornCanvas *self, guint node, gboolean must_be_legible)
{
  NornViewport view = self->view;

  if (node == NORN_CANVAS_NO_NODE || !is_ready (self) || self->needs_first_view)
    return;
  if (must_be_legible && view.zoom < SQUINTING_ZOOM / 2)
    {
      NornPoint centre = norn_box_centre (&self->layout->boxes[node]);

      view = (NornViewport){ centre.x, centre.y, LEGIBLE_ZOOM };
    }
  glide_to (self, view_showing (self, view, node));
}

void
norn_canvas_zoom (NornCanvas *self, double factor)
{
  norn_canvas_zoom_at (self, self->view.zoom * factor, get_width (self) / 2, get_height (self) / 2);
}

void
norn_canvas_fit (NornCanvas *self)
{
  self->is_zoomed_by_hand = FALSE;
  if (is_ready (self))
    glide_to (self, fitted_view (self));
}

graphene_rect_t
norn_canvas_locate (NornCanvas *self, guint node)
{
  const NornBox *box = &self->layout->boxes[node];
  NornPoint origin = norn_canvas_to_layout (self, 0, 0);
  float zoom = (float) self->view.zoom;

  return GRAPHENE_RECT_INIT ((box->left - origin.x) * zoom, (box->top - origin.y) * zoom,
                             (box->right - box->left) * zoom, (box->bottom - box->top) * zoom);
}
