/* The canvas's texts, of which it keeps those that it laid out lately. */
#include <math.h>

#include "app/canvas/canvas-private.h"

#define TITLE_SIZE 13.0
#define BADGE_SIZE 11.0
#define MAX_KEPT_TEXTS 2000

/* Unhinted, so that text keeps its line breaks at every zoom. */
static PangoContext *
make_fonts (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_create_pango_context (widget);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

static PangoLayout *
new_text (PangoContext *fonts, const char *text, double size, PangoWeight weight)
{
  PangoLayout *layout = pango_layout_new (fonts);
  PangoFontDescription *font = pango_font_description_new ();

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font, weight);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static PangoContext *
get_fonts (NornCanvas *canvas)
{
  if (canvas->fonts == NULL)
    canvas->fonts = make_fonts (GTK_WIDGET (canvas));
  return canvas->fonts;
}

/* `*out_is_new` says whether it has yet to be given its room. */
static PangoLayout *
find_text (NornCanvas *self, PangoContext *fonts, const char *whole, double size,
           PangoWeight weight, int room, gboolean *out_is_new)
{
  g_autofree char *text = norn_shorten (whole);
  g_autofree char *key = g_strdup_printf ("%d %d %d %s", (int) size, weight, room, text);
  PangoLayout *layout = g_hash_table_lookup (self->texts, key);

  *out_is_new = layout == NULL;
  if (layout != NULL)
    return layout;
  if (g_hash_table_size (self->texts) > MAX_KEPT_TEXTS)
    g_hash_table_remove_all (self->texts);
  layout = new_text (fonts, text, size, weight);
  g_hash_table_insert (self->texts, g_steal_pointer (&key), layout);
  return layout;
}

PangoLayout *
norn_canvas_lay_out_text (NornCanvas *self, const char *whole, const NornBox *box,
                          PangoWeight weight)
{
  gboolean is_new;
  PangoLayout *layout =
      find_text (self, get_fonts (self), whole, box != NULL ? TITLE_SIZE : BADGE_SIZE, weight,
                 box != NULL ? (int) lroundf (box->right - box->left) : 0, &is_new);

  if (is_new && box != NULL)
    {
      pango_layout_set_width (
          layout, pango_units_from_double (box->right - box->left - 2 * NORN_TEXT_INSET));
      pango_layout_set_height (layout, pango_units_from_double (box->bottom - box->top - 2));
      pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
      pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
    }
  return layout;
}

PangoLayout *
norn_canvas_lay_out_name (NornCanvas *self, const char *whole, int room, PangoWeight weight)
{
  gboolean is_new;
  PangoLayout *layout = find_text (self, gtk_widget_get_pango_context (GTK_WIDGET (self)), whole,
                                   BADGE_SIZE, weight, room, &is_new);

  if (is_new)
    {
      pango_layout_set_single_paragraph_mode (layout, TRUE);
      pango_layout_set_width (layout, room * PANGO_SCALE);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
    }
  return layout;
}

guint
norn_canvas_measure_title (NornCanvas *self, const char *whole, guint room, guint *out_lines)
{
  g_autofree char *title = norn_shorten (whole);
  g_autoptr (PangoLayout) layout =
      new_text (get_fonts (self), title, TITLE_SIZE, PANGO_WEIGHT_MEDIUM);
  int width;

  pango_layout_set_width (layout, (int) room * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD);
  pango_layout_get_pixel_size (layout, &width, NULL);
  *out_lines = pango_layout_get_line_count (layout);
  return width + 4 * NORN_TEXT_INSET;
}
