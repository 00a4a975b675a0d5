#include "app/editor/summaries.h"

#include "app/editor/lines.h"
#include "app/widgets/drawing.h"

#define GAP 14
#define MIN_WIDTH 32
#define PADDING 4
#define TEXT_ALPHA 0.62F
#define BACKING_ALPHA 0.06F

/* NULL if there is nothing to say, or no room to say it. */
static PangoLayout *
lay_out (GtkTextView *view, const NornLine *line, NornResultRun run, GdkRectangle *box)
{
  g_autofree char *text = norn_result_run_summarize (run);
  GtkTextIter row_start = line->end;
  GdkRectangle area, first;
  PangoLayout *layout;
  int room;

  if (*text == '\0')
    return NULL;
  gtk_text_view_get_visible_rect (view, &area);
  gtk_text_view_get_iter_location (view, &line->end, box);
  gtk_text_view_backward_display_line_start (view, &row_start);
  gtk_text_view_get_iter_location (view, &row_start, &first);
  /* A row that runs from right to left has its text, not room, to the right of its end. */
  if (first.x > box->x)
    return NULL;
  box->x += GAP;
  room = area.x + area.width - gtk_text_view_get_right_margin (view) - box->x;
  if (room < MIN_WIDTH)
    return NULL;

  layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), text);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, room * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &box->width, NULL);
  return layout;
}

/* The backing tells a summary from a comment, which is as dim. */
static void
draw_summary (GtkSnapshot *snapshot, PangoLayout *layout, const GdkRectangle *box, GdkRGBA colour)
{
  GdkRGBA backing = norn_fade (colour, BACKING_ALPHA), ink = norn_fade (colour, TEXT_ALPHA);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (
      &outline, &GRAPHENE_RECT_INIT (-PADDING, 0, box->width + 2 * PADDING, box->height), PADDING);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (box->x, box->y));
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, &backing, &outline.bounds);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
}

void
norn_summaries_draw (GtkTextView *view, NornResultSet *results, GtkSnapshot *snapshot)
{
  GdkRGBA colour = norn_theme_colour (GTK_WIDGET (view), "view_fg_color");
  GdkRectangle area;
  NornLine line;
  guint last;

  colour.alpha = 1;
  gtk_text_view_get_visible_rect (view, &area);
  line = norn_line_at_y (view, area.y);
  last = norn_line_at_y (view, area.y + area.height).end_offset;
  /* Lines that are not yet measured have no height, so any number of them may seem on screen. */
  for (int drawn = 0; drawn < area.height / 4; drawn++)
    {
      NornResultRun rest = norn_result_set_ending (results, line.start_offset, last);
      g_autoptr (PangoLayout) layout = NULL;
      GdkRectangle box;
      GtkTextIter iter;

      if (rest.count == 0)
        break;
      gtk_text_buffer_get_iter_at_offset (gtk_text_view_get_buffer (view), &iter,
                                          (int) rest.items[0].result.end);
      line = norn_line_at (&iter);
      layout = lay_out (view, &line,
                        norn_result_set_ending (results, line.start_offset, line.end_offset), &box);
      if (layout != NULL)
        draw_summary (snapshot, layout, &box, colour);
      line.start_offset = line.end_offset + 1;
    }
}

NornResultRun
norn_summaries_find (GtkTextView *view, NornResultSet *results, int x, int y)
{
  NornLine line = norn_line_at_y (view, y);
  NornResultRun run = norn_result_set_ending (results, line.start_offset, line.end_offset);
  GdkRectangle box;
  g_autoptr (PangoLayout) layout = lay_out (view, &line, run, &box);

  if (layout == NULL || !gdk_rectangle_contains_point (&box, x, y))
    run.count = 0;
  return run;
}
