/* The pictures one below another. They are laid out as in the window, so Graphviz sees only sizes.
 */
#include <math.h>

#include "analysis/export/pictures.h"
#include "analysis/layout/layout.h"
#include "analysis/svg-text.h"

#define MARGIN 24
#define LINE 15
#define BASELINE 11
#define PADDING 10
#define MIN_WIDTH 56
#define WRAP_WIDTH 170
#define MAX_TITLE 120
#define MAX_LABEL 40
#define LABEL_HEIGHT 12
#define SMALL_SCALE 0.85
#define POINT 10 /* of a hexagon or a banner */
#define SAMPLE 30
#define LOOP_DEPTH 18

typedef struct
{
  GString *body;
  double width, height; /* the latter is how far it has been filled */
} Page;

/* Lines break after a space, or else wherever they must. */
static GPtrArray *
wrap (const char *title)
{
  g_autofree char *text = norn_svg_make_label (title, MAX_TITLE);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  for (const char *start = text; *start != '\0';)
    {
      const char *end = start, *space = NULL;

      for (guint width = 0; *end != '\0' && width < (space != NULL ? WRAP_WIDTH : 2 * WRAP_WIDTH);
           end = g_utf8_next_char (end))
        {
          width += g_unichar_iswide (g_utf8_get_char (end)) ? 2 * NORN_SVG_LETTER : NORN_SVG_LETTER;
          if (*end == ' ' && width > MIN_WIDTH)
            space = end + 1;
        }
      if (*end != '\0' && space != NULL)
        end = space;
      g_ptr_array_add (lines, g_strndup (start, end - start));
      start = end;
    }
  return lines;
}

/* Capitals are wider than the average letter. */
static double
measure_line (const char *line)
{
  double width = norn_svg_measure (line);

  for (; *line != '\0'; line = g_utf8_next_char (line))
    width += g_unichar_isupper (g_utf8_get_char (line)) ? 2 : 0;
  return width;
}

static NornGraph *
make_graph (const NornPicture *picture)
{
  NornGraph *graph = norn_graph_new (picture->direction);

  for (guint i = 0; i < picture->nodes->len; i++)
    {
      const NornPictureNode *node = &g_array_index (picture->nodes, NornPictureNode, i);
      g_autoptr (GPtrArray) lines = wrap (node->title);
      double width = node->note != NULL ? measure_line (node->note) : 0;

      for (guint line = 0; line < lines->len; line++)
        width = fmax (width, measure_line (lines->pdata[line]));
      norn_graph_add_node (graph, MAX (MIN_WIDTH, (guint) width + 3 * PADDING),
                           (MAX (1, lines->len) + (node->note != NULL)) * LINE + PADDING);
    }
  for (guint i = 0; i < picture->arrows->len; i++)
    {
      NornGraphEdge ends = g_array_index (picture->arrows, NornPictureArrow, i).ends;

      if (ends.from != ends.to)
        norn_graph_add_edge (graph, ends);
    }
  return graph;
}

static void
draw_curve (GString *svg, NornArrowKind kind, const NornPoint *points, guint count)
{
  g_string_append_printf (svg, "<path class=\"arrow a%u\" marker-end=\"url(#head%u)\"", kind, kind);
  norn_svg_write (svg, " d=\"M# # C", points[0].x, points[0].y);
  for (guint i = 1; i < count; i++)
    norn_svg_write (svg, " # #", points[i].x, points[i].y);
  g_string_append (svg, "\"/>\n");
}

/* Under its node, with each kind in a place of its own. */
static void
draw_loop (GString *svg, NornArrowKind kind, NornBox box)
{
  float x = norn_box_centre (&box).x + ((float) kind - 1.5F) * 12, y = box.bottom;

  draw_curve (
      svg, kind,
      (NornPoint[]){
          { x - 5, y }, { x - 12, y + LOOP_DEPTH }, { x + 12, y + LOOP_DEPTH }, { x + 5, y } },
      4);
}

static void
draw_outline (GString *svg, NornOutlineKind outline, NornBox box)
{
  double left = box.left, top = box.top, right = box.right, bottom = box.bottom;
  double middle = (top + bottom) / 2;

  if (outline == NORN_OUTLINE_RULES)
    norn_svg_write (svg, "<path class=\"box\" d=\"M# # L# # H# L# # L# # H# Z\"/>\n", left, middle,
                    left + POINT, top, right - POINT, right, middle, right - POINT, bottom,
                    left + POINT);
  else if (outline == NORN_OUTLINE_QUEST)
    norn_svg_write (svg, "<path class=\"box\" d=\"M# # H# L# # L# # H# Z\"/>\n", left, top, right,
                    right - POINT, middle, right, bottom, left);
  else
    norn_svg_write (g_string_append (svg, outline == NORN_OUTLINE_QUIET
                                              ? "<rect class=\"box quiet\""
                                              : "<rect class=\"box\""),
                    " x=\"#\" y=\"#\" width=\"#\" height=\"#\" rx=\"7\"/>\n", left, top,
                    right - left, bottom - top);
  if (outline == NORN_OUTLINE_FINAL)
    norn_svg_write (svg,
                    "<rect class=\"box\" x=\"#\" y=\"#\" width=\"#\" height=\"#\" rx=\"5\"/>\n",
                    left + 2.5, top + 2.5, right - left - 5, bottom - top - 5);
}

static void
draw_node (GString *svg, const NornPictureNode *node, NornBox box)
{
  g_autoptr (GPtrArray) lines = wrap (node->title);
  double x = norn_box_centre (&box).x, y = box.top + PADDING / 2.0 + BASELINE;

  norn_svg_close_with_text (g_string_append (svg, "<g class=\"node\"><title"), node->title,
                            "title");
  draw_outline (svg, node->outline, box);
  for (guint line = 0; line < lines->len; line++)
    norn_svg_write_text (svg, "middle", x, y + line * LINE, lines->pdata[line]);
  if (node->note != NULL)
    norn_svg_write_text (svg, "middle small", x, y + lines->len * LINE, node->note);
  g_string_append (svg, "</g>\n");
}

static gboolean
is_free (const GArray *taken, NornBox box)
{
  for (guint i = 0; i < taken->len; i++)
    if (norn_box_meets (&g_array_index (taken, NornBox, i), &box))
      return FALSE;
  return TRUE;
}

/* On its arrow, unless it would cover a node or another label there. */
static void
draw_label (GString *svg, const char *text, const NornPoint *points, guint count, GArray *taken)
{
  g_autofree char *label = norn_svg_make_label (text, MAX_LABEL);
  gsize curves = count / 3;
  NornPoint at = norn_curve_point (points + curves / 2 * 3, curves % 2 == 1 ? 0.5F : 0);
  NornGraphNode size = { (guint) (norn_svg_measure (label) * SMALL_SCALE), LABEL_HEIGHT };
  NornBox box = norn_box_around (at, &size);

  if (!is_free (taken, box))
    return;
  norn_svg_write (svg, "<rect x=\"#\" y=\"#\" width=\"#\" height=\"#\" fill=\"white\"/>\n",
                  box.left, box.top, size.width, size.height);
  norn_svg_write_text (svg, "middle small", at.x, at.y + 3, label);
  g_array_append_val (taken, box);
}

/* Gives the bounds of what it draws. */
static NornBox
draw_graph (GString *svg, const NornPicture *picture, const NornLayout *layout)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (NornBox));
  g_autoptr (GString) labels = g_string_new (NULL), clutter = g_string_new (NULL);
  NornBox bounds = layout->bounds;

  g_array_append_vals (taken, layout->boxes, picture->nodes->len);
  for (guint i = 0, edge = 0; i < picture->arrows->len; i++)
    {
      const NornPictureArrow *arrow = &g_array_index (picture->arrows, NornPictureArrow, i);
      const NornPoint *points;

      if (arrow->ends.from == arrow->ends.to)
        {
          draw_loop (svg, arrow->kind, layout->boxes[arrow->ends.from]);
          continue;
        }
      points = norn_layout_route_points (layout, edge);
      draw_curve (layout->routes[edge].is_clutter ? clutter : svg, arrow->kind, points,
                  layout->routes[edge].n_points);
      if (arrow->label != NULL && !layout->is_overview)
        draw_label (labels, arrow->label, points, layout->routes[edge].n_points, taken);
      norn_box_include (&bounds, layout->routes[edge++].bounds);
    }
  g_string_append_printf (svg, "<g class=\"clutter\">\n%s</g>\n", clutter->str);
  for (guint i = 0; i < picture->nodes->len; i++)
    draw_node (svg, &g_array_index (picture->nodes, NornPictureNode, i), layout->boxes[i]);
  g_string_append (svg, labels->str);
  for (guint i = 0; i < taken->len; i++)
    norn_box_include (&bounds, g_array_index (taken, NornBox, i));
  return bounds;
}

static void
draw_heading (Page *page, const NornPicture *picture)
{
  g_autofree char *title = norn_svg_make_label (picture->title, MAX_TITLE);
  float x = MARGIN, y = (float) page->height + 2 * LINE;

  norn_svg_write_text (page->body, "heading", x, page->height + LINE, title);
  for (guint kind = 0; kind < NORN_N_ARROWS; kind++)
    if (picture->legend[kind] != NULL)
      {
        NornPoint sample[] = { { x, y }, { x + 1, y }, { x + 2, y }, { x + SAMPLE, y } };

        draw_curve (page->body, kind, sample, G_N_ELEMENTS (sample));
        norn_svg_write_text (page->body, "small", x + SAMPLE + 6, y + 3, picture->legend[kind]);
        x += (float) (norn_svg_measure (picture->legend[kind]) + SAMPLE + 2 * PADDING);
      }
  page->width = fmax (page->width, fmax (x, MARGIN + measure_line (title) * 1.4));
  page->height = x > MARGIN ? y + MARGIN : y;
}

static gboolean
draw_picture (Page *page, const NornPicture *picture, GCancellable *cancellable, GError **error)
{
  g_autoptr (NornGraph) graph = make_graph (picture);
  g_autoptr (NornLayout) layout =
      norn_layout_new (graph, NORN_LAYOUT_PATIENCE_MS, cancellable, error);
  g_autoptr (GString) drawing = g_string_new (NULL);
  NornBox bounds;

  if (layout == NULL)
    return FALSE;
  bounds = draw_graph (drawing, picture, layout);
  draw_heading (page, picture);
  norn_svg_write (page->body, "<g transform=\"translate(# #)\">\n", MARGIN - bounds.left,
                  page->height - bounds.top);
  g_string_append_printf (page->body, "%s</g>\n", drawing->str);
  page->width = fmax (page->width, MARGIN + bounds.right - bounds.left);
  page->height += bounds.bottom - bounds.top + MARGIN;
  return TRUE;
}

static void
write_styles (GString *svg)
{
  static const char *const dashes[NORN_N_ARROWS] = { "none", "none", "6 3", "2 2.5" };
  /* With the tip at the origin, pointing along x. */
  static const char *const heads[NORN_N_ARROWS] = { "M0 0 L-7 -3 V3 Z", "M-2.5 -5 H-1 V5 H-2.5 Z",
                                                    "M0 0 L-7 -3 V3 Z",
                                                    "M-0.5 0 A3 3 0 0 0 -6.5 0 A3 3 0 0 0 -0.5 0" };

  g_string_append (svg, "<style>.heading{font-size:15px;font-weight:bold} .small{font-size:10px}\n"
                        ".middle{text-anchor:middle} .clutter{opacity:0.13} .arrow{fill:none}\n"
                        ".box{fill:#eaf2fc;stroke:#1c71d8} "
                        ".quiet{fill:#f6f5f4;stroke:#77767b;stroke-dasharray:3 2}\n");
  for (guint kind = 0; kind < NORN_N_ARROWS; kind++)
    g_string_append_printf (svg, ".a%u{stroke:%s;stroke-dasharray:%s}\n", kind,
                            norn_arrow_colour (kind), dashes[kind]);
  g_string_append (svg, "</style>\n");
  for (guint kind = 0; kind < NORN_N_ARROWS; kind++)
    g_string_append_printf (
        svg,
        "<marker id=\"head%u\" viewBox=\"-9 -6 10 12\" markerWidth=\"10\" markerHeight=\"12\" "
        "orient=\"auto\"><path d=\"%s\" stroke=\"%s\" fill=\"%s\"/></marker>\n",
        kind, heads[kind], norn_arrow_colour (kind),
        kind <= NORN_ARROW_BAR ? norn_arrow_colour (kind) : "white");
}

gboolean
norn_export_svg (const NornExportRequest *request, NornOutput *output, GError **error)
{
  g_autoptr (GPtrArray) pictures = norn_draw_pictures (request, output);
  g_autoptr (GString) body = g_string_new (NULL);
  Page page = { body, .height = MARGIN };
  GString *svg;

  for (guint i = 0; i < pictures->len && output->refusals.errors == 0; i++)
    if (!draw_picture (&page, pictures->pdata[i], request->cancellable, error))
      return FALSE;
  page.width += MARGIN;
  svg = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  norn_svg_write (svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"#\" height=\"#\" "
                  "viewBox=\"0 0 # #\" font-family=\"sans-serif\" font-size=\"12\">\n<title",
                  page.width, page.height, page.width, page.height);
  norn_svg_close_with_text (svg, request->name, "title");
  write_styles (svg);
  g_string_append_printf (
      svg, "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s</svg>\n", body->str);
  norn_output_add_text (output, NULL, svg);
  return TRUE;
}
