/* Draws the story view. */
#include "app/story/story-private.h"
#include "app/widgets/drawing.h"

#define NUMBER_GAP 8
#define BAR_WIDTH 3

/* The left edge of something that is `x` from the side where lines begin. */
static float
mirror (GtkWidget *widget, int x, int width)
{
  gboolean is_rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;

  return (float) (is_rtl ? gtk_widget_get_width (widget) - x - width : x);
}

static void
write_at (GtkSnapshot *snapshot, PangoLayout *layout, GdkRGBA colour, float x, float y)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

static void
underline (NornStoryView *self, GtkSnapshot *snapshot, NornSentence sentence, float y,
           float thickness)
{
  NornRange bytes = norn_story_view_find_sentence (self, sentence);
  GdkRGBA colour = norn_theme_colour (GTK_WIDGET (self), "accent_color");
  PangoLayoutIter *iter = pango_layout_get_iter (norn_sheet_layout (&self->sheet, sentence.step));

  do
    {
      PangoLayoutLine *line = pango_layout_iter_get_line_readonly (iter);
      int start = MAX ((int) bytes.start, line->start_index);
      int end = MIN ((int) bytes.end, line->start_index + line->length), count = 0;
      float baseline = y + (float) PANGO_PIXELS (pango_layout_iter_get_baseline (iter));
      g_autofree int *edges = NULL;

      if (start < end)
        pango_layout_line_get_x_ranges (line, start, end, &edges, &count);
      for (const int *edge = edges; count > 0; count--, edge += 2)
        gtk_snapshot_append_color (
            snapshot, &colour,
            &GRAPHENE_RECT_INIT ((float) (self->text_left + PANGO_PIXELS (edge[0])), baseline + 2,
                                 (float) PANGO_PIXELS (edge[1] - edge[0]), thickness));
    }
  while (pango_layout_iter_next_line (iter));
  pango_layout_iter_free (iter);
}

/* The playhead's step has a bar as well as a tint, and the steps after it are faint. */
static void
paint_step (NornStoryView *self, GtkSnapshot *snapshot, guint32 step, float y)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const NornTelling *telling = norn_narration_get_step (self->sheet.narration, step);
  NornTellingKind kind = telling != NULL ? telling->kind : NORN_TELLING_NAME;
  GdkRGBA plain = norn_theme_colour (widget, "view_fg_color");
  GdkRGBA accent = norn_theme_colour (widget, "accent_bg_color"), tint = norn_fade (accent, 0.18F);
  GdkRGBA ink = kind == NORN_TELLING_FAULT ? norn_theme_colour (widget, "error_color") : plain;
  g_autofree char *digits = g_strdup_printf ("%u", step);
  g_autoptr (PangoLayout) number = gtk_widget_create_pango_layout (widget, digits);
  float height = (float) norn_sheet_height (&self->sheet, step);
  int number_width;

  if (step == self->playhead.step)
    {
      gtk_snapshot_append_color (
          snapshot, &tint,
          &GRAPHENE_RECT_INIT (0, y, (float) gtk_widget_get_width (widget), height));
      gtk_snapshot_append_color (
          snapshot, &accent,
          &GRAPHENE_RECT_INIT (mirror (widget, 0, BAR_WIDTH), y, BAR_WIDTH, height));
    }
  y += NORN_SHEET_PADDING;
  pango_layout_get_pixel_size (number, &number_width, NULL);
  write_at (snapshot, number, norn_fade (plain, 0.5F),
            mirror (widget, self->gutter - NUMBER_GAP - number_width, number_width), y);
  write_at (snapshot, norn_sheet_layout (&self->sheet, step),
            norn_fade (ink, step > self->playhead.step || kind == NORN_TELLING_NAME ? 0.6F : 1),
            (float) self->text_left, y);
  if (step == self->hovered.step)
    underline (self, snapshot, self->hovered, y, 1);
  if (step == self->playhead.step && gtk_widget_has_focus (widget))
    underline (self, snapshot, (NornSentence){ step, self->focused }, y, 2);
}

void
norn_story_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornStoryView *self = NORN_STORY_VIEW (widget);
  guint32 step;
  int y = (int) norn_story_view_first (self, &step);

  for (; step <= self->sheet.steps && y < gtk_widget_get_height (widget);
       y += norn_sheet_height (&self->sheet, step++))
    paint_step (self, snapshot, step, (float) y);
}
