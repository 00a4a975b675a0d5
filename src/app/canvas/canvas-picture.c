/* The canvas keeps its last picture, so that a move costs only what comes into view.
 *
 * A pan shifts the picture. While the zoom changes, a crowded picture is stretched over the distant
 * view, which is quick to paint. What is missing or stretched is *rough*, and is painted again a
 * band at a time, as far as each frame has time. Any other change paints the whole at once.
 */
#include "app/canvas/painter.h"

/* So many nodes and edges are painted in detail within a frame. */
#define FEW_THINGS 70
#define BAND_PIXELS (110 * 1000)
#define FRAME_SHARE_US 4000

struct NornCanvasPicture
{
  NornPainter painter;
  cairo_surface_t *image; /* it never changes once it has been shown */
  cairo_region_t *rough;
  double shown_zoom;
};

static cairo_rectangle_int_t
extent_of (cairo_surface_t *image)
{
  return (cairo_rectangle_int_t){ 0, 0, cairo_image_surface_get_width (image),
                                  cairo_image_surface_get_height (image) };
}

static cairo_surface_t *
new_image (NornCanvas *self)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));

  return cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->width * scale,
                                     self->height * scale);
}

static gboolean
is_current (NornCanvas *self)
{
  const NornCanvasPicture *picture = self->picture;
  NornPalette palette = norn_palette_of (GTK_WIDGET (self));
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));

  return picture != NULL && picture->painter.scale == scale
         && extent_of (picture->image).width == self->width * scale
         && extent_of (picture->image).height == self->height * scale
         && gdk_rgba_equal (&palette.paper, &picture->painter.palette.paper)
         && gdk_rgba_equal (&palette.accent, &picture->painter.palette.accent);
}

/* It takes the painter and the image. */
static void
keep (NornCanvas *self, NornPainter painter, cairo_surface_t *image)
{
  g_clear_pointer (&self->picture, norn_canvas_picture_free);
  self->picture = g_new (NornCanvasPicture, 1);
  *self->picture = (NornCanvasPicture){ painter, image, cairo_region_create (), painter.zoom };
}

static void
paint_whole (NornCanvas *self, NornPainter painter)
{
  keep (self, painter, new_image (self));
  norn_painter_paint (&self->picture->painter, self->picture->image,
                      extent_of (self->picture->image));
}

/* Returns the part of `image` that it covers. */
static cairo_rectangle_int_t
stretch (const NornCanvasPicture *picture, const NornPainter *painter, cairo_surface_t *image)
{
  double ratio = painter->zoom / picture->painter.zoom;
  double left = picture->painter.left * ratio - painter->left;
  double top = picture->painter.top * ratio - painter->top;
  cairo_rectangle_int_t whole = extent_of (image);
  cairo_rectangle_int_t covered = { (int) left + 2, (int) top + 2, (int) (whole.width * ratio) - 4,
                                    (int) (whole.height * ratio) - 4 };
  cairo_t *cr;

  if (picture->painter.is_far || !gdk_rectangle_intersect (&covered, &whole, &covered))
    return (cairo_rectangle_int_t){ 0 };
  cr = cairo_create (image);
  gdk_cairo_rectangle (cr, &covered);
  cairo_translate (cr, left, top);
  cairo_scale (cr, ratio, ratio);
  cairo_set_source_surface (cr, picture->image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_fill (cr);
  cairo_destroy (cr);
  return covered;
}

static void
paint_distant (NornPainter *painter, cairo_surface_t *image, const cairo_region_t *region)
{
  gboolean was_far = painter->is_far;

  painter->is_far = TRUE;
  for (int i = 0; i < cairo_region_num_rectangles (region); i++)
    {
      cairo_rectangle_int_t part;

      cairo_region_get_rectangle (region, i, &part);
      norn_painter_paint (painter, image, part);
    }
  painter->is_far = was_far;
}

static cairo_region_t *
region_outside (cairo_surface_t *image, cairo_rectangle_int_t covered)
{
  cairo_rectangle_int_t whole = extent_of (image);
  cairo_region_t *region = cairo_region_create_rectangle (&whole);

  cairo_region_subtract_rectangle (region, &covered);
  return region;
}

static cairo_surface_t *
sketch (NornCanvas *self, NornPainter *painter)
{
  cairo_surface_t *image = new_image (self);
  cairo_region_t *rest = region_outside (image, stretch (self->picture, painter, image));

  paint_distant (painter, image, rest);
  cairo_region_destroy (rest);
  return image;
}

/* Returns the part that has come into view. */
static cairo_region_t *
shift (NornCanvas *self)
{
  NornCanvasPicture *picture = self->picture;
  cairo_surface_t *image = new_image (self);
  cairo_rectangle_int_t whole = extent_of (image), covered = whole;
  cairo_t *cr = cairo_create (image);
  cairo_region_t *fresh;

  covered.x = picture->painter.left;
  covered.y = picture->painter.top;
  norn_painter_pan (&picture->painter);
  covered.x -= picture->painter.left;
  covered.y -= picture->painter.top;
  cairo_set_source_surface (cr, picture->image, covered.x, covered.y);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  gdk_cairo_rectangle (cr, &covered);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (picture->image);
  picture->image = image;

  fresh = region_outside (image, covered);
  cairo_region_translate (picture->rough, covered.x, covered.y);
  cairo_region_intersect_rectangle (picture->rough, &whole);
  cairo_region_union (picture->rough, fresh);
  return fresh;
}

static void
pan_and_sharpen (NornCanvas *self)
{
  NornCanvasPicture *picture = self->picture;
  gint64 deadline = g_get_monotonic_time () + FRAME_SHARE_US;
  cairo_region_t *fresh = shift (self);
  int scale = picture->painter.scale;

  for (gboolean has_time = TRUE; has_time && !cairo_region_is_empty (picture->rough);
       has_time = g_get_monotonic_time () < deadline)
    {
      cairo_rectangle_int_t band;

      cairo_region_get_rectangle (picture->rough, 0, &band);
      band.height = MIN (band.height, 1 + BAND_PIXELS * scale * scale / band.width);
      norn_painter_paint (&picture->painter, picture->image, band);
      cairo_region_subtract_rectangle (picture->rough, &band);
    }
  cairo_region_intersect (fresh, picture->rough);
  paint_distant (&picture->painter, picture->image, fresh);
  cairo_region_destroy (fresh);
}

/* Returns a reference. */
static cairo_surface_t *
bring_up_to_date (NornCanvas *self)
{
  gboolean has_picture = is_current (self);
  NornPainter painter;
  cairo_surface_t *image;

  if (has_picture && self->picture->painter.zoom == self->view.zoom)
    {
      pan_and_sharpen (self);
      return cairo_surface_reference (self->picture->image);
    }
  norn_painter_init (&painter, self);
  if (!has_picture || painter.is_far || painter.things <= FEW_THINGS)
    {
      paint_whole (self, painter);
      return cairo_surface_reference (self->picture->image);
    }
  image = sketch (self, &painter);
  if (self->picture->shown_zoom != self->view.zoom)
    norn_painter_clear (&painter);
  else
    {
      cairo_rectangle_int_t whole = extent_of (image);

      keep (self, painter, cairo_surface_reference (image));
      cairo_region_union_rectangle (self->picture->rough, &whole);
    }
  return image;
}

static gboolean
on_next_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_draw (widget);
  return G_SOURCE_REMOVE;
}

void
norn_canvas_paint (NornCanvas *self, GtkSnapshot *snapshot)
{
  cairo_surface_t *image = bring_up_to_date (self);
  gsize stride = cairo_image_surface_get_stride (image);
  cairo_rectangle_int_t whole = extent_of (image);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), stride * whole.height,
                                  (GDestroyNotify) cairo_surface_destroy, image);
  g_autoptr (GdkTexture) texture =
      gdk_memory_texture_new (whole.width, whole.height, GDK_MEMORY_DEFAULT, bytes, stride);

  gtk_snapshot_append_texture (snapshot, texture,
                               &GRAPHENE_RECT_INIT (0, 0, self->width, self->height));
  self->picture->shown_zoom = self->view.zoom;
  if (!norn_canvas_is_sharp (self))
    gtk_widget_add_tick_callback (GTK_WIDGET (self), on_next_frame, NULL, NULL);
}

gboolean
norn_canvas_is_sharp (NornCanvas *self)
{
  return self->picture != NULL && self->picture->painter.zoom == self->view.zoom
         && cairo_region_is_empty (self->picture->rough);
}

void
norn_canvas_repaint (NornCanvas *self)
{
  g_clear_pointer (&self->drawn_edges, g_array_unref);
  g_clear_pointer (&self->picture, norn_canvas_picture_free);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
norn_canvas_picture_free (NornCanvasPicture *picture)
{
  norn_painter_clear (&picture->painter);
  cairo_surface_destroy (picture->image);
  cairo_region_destroy (picture->rough);
  g_free (picture);
}
