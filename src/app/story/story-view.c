#include <glib/gi18n.h>

#include "app/story/story-private.h"

#define MARGIN 8
/* These are told beyond the screen, so that scrolling finds them ready. */
#define SPARE_STEPS 24

G_DEFINE_FINAL_TYPE (NornStoryView, norn_story_view, GTK_TYPE_WIDGET)

guint32
norn_story_view_step_at (NornStoryView *self, double y, double *out_top)
{
  guint32 step;
  double top = norn_story_view_first (self, &step);

  while (step <= self->sheet.steps && top + norn_sheet_height (&self->sheet, step) <= y)
    top += norn_sheet_height (&self->sheet, step++);
  *out_top = top + NORN_SHEET_PADDING;
  return step <= self->sheet.steps ? step : NORN_NONE;
}

NornRange
norn_story_view_find_sentence (NornStoryView *self, NornSentence sentence)
{
  g_autoptr (GArray) sentences = norn_sheet_list_sentences (&self->sheet, sentence.step);

  return sentence.index < sentences->len ? g_array_index (sentences, NornRange, sentence.index)
                                         : (NornRange){ 0 };
}

void
norn_story_view_show_focus (NornStoryView *self)
{
  NornRange bytes =
      norn_story_view_find_sentence (self, (NornSentence){ self->playhead.step, self->focused });
  const char *text = pango_layout_get_text (norn_sheet_layout (&self->sheet, self->playhead.step));
  g_autofree char *sentence = g_strndup (text + bytes.start, norn_range_length (bytes));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, (double) self->sheet.steps,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) self->playhead.step,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, sentence, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
fit_width (NornStoryView *self)
{
  g_autofree char *last = g_strdup_printf ("%u", MAX (self->sheet.steps, 99));
  g_autoptr (PangoLayout) number =
      gtk_widget_create_pango_layout (GTK_WIDGET (self), memset (last, '0', strlen (last)));
  int width;

  pango_layout_get_pixel_size (number, &width, NULL);
  self->gutter = width + 2 * MARGIN;
  self->text_left =
      gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL ? MARGIN : self->gutter;
  width = gtk_widget_get_width (GTK_WIDGET (self)) - self->gutter - MARGIN;
  if (width != self->sheet.width)
    norn_sheet_forget (&self->sheet);
  self->sheet.width = width;
}

/* The scrollbar's page is the last screenful, so that its end is the story's. */
static void
arrange (NornStoryView *self)
{
  NornSheet *sheet = &self->sheet;
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  double top = gtk_adjustment_get_value (self->scroll), end = sheet->steps + 1.0, last_top;
  guint32 step = MAX (self->playhead.step, sheet->first);

  if (self->is_arranging || !gtk_widget_get_mapped (GTK_WIDGET (self)) || height == 0)
    return;
  fit_width (self);
  last_top = norn_sheet_travel (sheet, end, -height);
  if (self->follows)
    top = MIN (MAX (top, norn_sheet_travel (sheet, step + 1.0, -height)), step);
  top = CLAMP (top, sheet->first, last_top);
  self->is_arranging = TRUE;
  gtk_adjustment_configure (self->scroll, top, sheet->first, end, 1, MAX (end - last_top - 1, 1),
                            end - last_top);
  self->is_arranging = FALSE;
  norn_narration_want_steps (
      sheet->narration,
      (NornRange){ (guint32) MAX (top - SPARE_STEPS, sheet->first),
                   (guint32) norn_sheet_travel (sheet, top, height) + SPARE_STEPS });
  norn_story_view_show_focus (self);
}

static void
on_scrolled (NornStoryView *self)
{
  if (self->is_arranging)
    return;
  self->follows = FALSE;
  self->hovered.step = NORN_NONE;
  arrange (self);
}

static void
on_changed (NornStoryView *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornPlace place = norn_world_place (world);

  if (place.branch != self->playhead.branch || place.step != self->playhead.step)
    {
      self->follows = TRUE;
      self->focused = 0;
    }
  self->playhead = place;
  self->sheet.first = norn_sheet_find_first (world);
  self->sheet.steps = norn_world_branch (world, place.branch).length;
  arrange (self);
}

static void
on_told (NornStoryView *self)
{
  norn_sheet_forget (&self->sheet);
  arrange (self);
}

static void
norn_story_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  arrange (NORN_STORY_VIEW (widget));
}

static void
norn_story_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (norn_story_view_parent_class)->map (widget);
  gtk_widget_queue_allocate (widget);
}

static void
norn_story_view_unmap (GtkWidget *widget)
{
  norn_narration_want_steps (NORN_STORY_VIEW (widget)->sheet.narration, (NornRange){ 0 });
  GTK_WIDGET_CLASS (norn_story_view_parent_class)->unmap (widget);
}

static void
norn_story_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (norn_story_view_parent_class)->css_changed (widget, change);
  norn_sheet_forget (&NORN_STORY_VIEW (widget)->sheet);
}

static void
norn_story_view_finalize (GObject *object)
{
  NornStoryView *self = NORN_STORY_VIEW (object);

  norn_sheet_forget (&self->sheet);
  g_clear_object (&self->sheet.narration);
  g_clear_object (&self->session);
  g_clear_object (&self->scroll);
  G_OBJECT_CLASS (norn_story_view_parent_class)->finalize (object);
}

static void
norn_story_view_class_init (NornStoryViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_story_view_finalize;
  widget_class->size_allocate = norn_story_view_size_allocate;
  widget_class->snapshot = norn_story_view_snapshot;
  widget_class->map = norn_story_view_map;
  widget_class->unmap = norn_story_view_unmap;
  widget_class->css_changed = norn_story_view_css_changed;
  gtk_widget_class_set_css_name (widget_class, "nornstory");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void
norn_story_view_init (NornStoryView *self)
{
  self->sheet.widget = GTK_WIDGET (self);
  self->sheet.first = 1;
  self->hovered.step = NORN_NONE;
  self->follows = TRUE;
  self->scroll = g_object_ref_sink (gtk_adjustment_new (1, 1, 1, 1, 1, 0));
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  norn_story_view_add_input (self);
  g_object_set (self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Story"),
                                  -1);
}

void
norn_story_view_set_session (NornStoryView *self, NornSession *session, NornNarration *narration)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  self->sheet.narration = g_object_ref (narration);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (narration, "told", G_CALLBACK (on_told), self, G_CONNECT_SWAPPED);
}

GtkAdjustment *
norn_story_view_get_adjustment (NornStoryView *self)
{
  return self->scroll;
}

gboolean
norn_story_view_locate (NornStoryView *self, guint32 step, guint byte, graphene_point_t *out_point)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  PangoRectangle letter;
  guint32 at;
  double y = norn_story_view_first (self, &at);

  while (at < step && y < height)
    y += norn_sheet_height (&self->sheet, at++);
  pango_layout_index_to_pos (norn_sheet_layout (&self->sheet, step), (int) byte, &letter);
  out_point->x = (float) (self->text_left + PANGO_PIXELS (letter.x + letter.width / 2));
  out_point->y = (float) (y + NORN_SHEET_PADDING + PANGO_PIXELS (letter.y + letter.height / 2));
  return at == step && out_point->y >= 0 && out_point->y < (float) height;
}
