/* Problems, results and the revealed range are drawn, not tagged: the cost then follows what is on
 * screen, an empty range can be seen, and nothing travels with copied text. */
#include "app/editor/view.h"

#include "app/editor/highlighting.h"
#include "app/editor/lines.h"
#include "app/editor/mark-gutter.h"
#include "app/editor/scrolling.h"
#include "app/editor/summaries.h"
#include "app/widgets/direction.h"
#include "app/widgets/drawing.h"

#define TAB_WIDTH 2
#define MAX_HANG 120
#define MAX_UNDERLINES 300
#define MIN_MARK_WIDTH 9.0F
#define UNDERLINE_HEIGHT 4.0F
#define REVEAL_ALPHA 0.18F

struct _NornEditorView
{
  GtkSourceView parent_instance;

  NornEditorBuffer *buffer;
  NornProblemSet *problems;
  NornResultSet *results;
  NornHover *hover; /* may be NULL */
  NornMarkGutter *gutter;
  guint revealed_start, revealed_end;

  /* Where the cursor should come to rest, from 0 at the view's top to 1 at its bottom. */
  double cursor_height;
  GCancellable *scrolling; /* a scroll asked for while hidden starts once shown */
};

G_DEFINE_FINAL_TYPE (NornEditorView, norn_editor_view, GTK_SOURCE_TYPE_VIEW)

typedef struct
{
  GtkTextIter start, end;
} Span;

static Span
visible_span (GtkTextView *view)
{
  GdkRectangle area;

  gtk_text_view_get_visible_rect (view, &area);
  return (Span){ norn_line_at_y (view, area.y).start,
                 norn_line_at_y (view, area.y + area.height).end };
}

/* A graphene_rect_t for each visible row of the range, in the buffer's coordinates. */
static GArray *
range_boxes (NornEditorView *self, const Span *visible, guint start, guint end)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (graphene_rect_t));
  GtkTextIter from, last;

  norn_editor_buffer_get_iter (self->buffer, &from,
                               MAX (start, (guint) gtk_text_iter_get_offset (&visible->start)));
  norn_editor_buffer_get_iter (self->buffer, &last,
                               MIN (end, (guint) gtk_text_iter_get_offset (&visible->end)));
  while (gtk_text_iter_compare (&from, &last) <= 0)
    {
      GtkTextIter to = from;
      GdkRectangle left, right;
      graphene_rect_t box;

      if (!gtk_text_iter_ends_line (&to))
        gtk_text_view_forward_display_line_end (GTK_TEXT_VIEW (self), &to);
      if (gtk_text_iter_compare (&to, &last) > 0)
        to = last;
      gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &from, &left);
      gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &to, &right);
      graphene_rect_init (&box, (float) MIN (left.x, right.x), (float) left.y,
                          MAX ((float) ABS (right.x - left.x), MIN_MARK_WIDTH),
                          (float) left.height);
      g_array_append_val (boxes, box);
      if (!gtk_text_view_forward_display_line (GTK_TEXT_VIEW (self), &from)
          || gtk_text_iter_equal (&from, &last))
        break;
    }
  return boxes;
}

/* Errors get a wave and warnings get dashes, for eyes that do not tell red from yellow. */
static void
draw_underline (GtkSnapshot *snapshot, const graphene_rect_t *strip, gboolean is_error,
                const GdkRGBA *color)
{
  static const double dashes[] = { 3, 2 };
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, strip);

  gdk_cairo_set_source_rgba (cr, color);
  cairo_translate (cr, strip->origin.x, strip->origin.y);
  if (is_error)
    {
      cairo_set_line_width (cr, 1.3);
      for (int x = 0; x < (int) strip->size.width + 3; x += 3)
        cairo_line_to (cr, x, x % 2 == 0 ? UNDERLINE_HEIGHT - 0.7 : 0.7);
    }
  else
    {
      cairo_set_dash (cr, dashes, G_N_ELEMENTS (dashes), 0);
      cairo_move_to (cr, 0, UNDERLINE_HEIGHT / 2);
      cairo_rel_line_to (cr, strip->size.width, 0);
    }
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
draw_problems (NornEditorView *self, GtkSnapshot *snapshot)
{
  Span visible = visible_span (GTK_TEXT_VIEW (self));
  g_autoptr (GPtrArray) found =
      norn_problem_set_find (self->problems, gtk_text_iter_get_offset (&visible.start),
                             gtk_text_iter_get_offset (&visible.end), MAX_UNDERLINES);
  GdkRGBA error_color = norn_theme_colour (GTK_WIDGET (self), "error_color");
  GdkRGBA warning_color = norn_theme_colour (GTK_WIDGET (self), "warning_color");
  GdkRectangle area;

  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &area);
  /* Backwards, to leave errors on top. */
  for (guint i = found->len; i > 0; i--)
    {
      const NornEditorProblem *problem = g_ptr_array_index (found, i - 1);
      g_autoptr (GArray) boxes = range_boxes (self, &visible, problem->start, problem->end);

      for (guint line = 0; line < boxes->len; line++)
        {
          graphene_rect_t box = g_array_index (boxes, graphene_rect_t, line);
          float top = box.origin.y + box.size.height - UNDERLINE_HEIGHT + 1;
          graphene_rect_t strip =
              GRAPHENE_RECT_INIT ((float) area.x, top, (float) area.width, UNDERLINE_HEIGHT);

          box.size.height += 1;
          if (graphene_rect_intersection (&strip, &box, &strip))
            draw_underline (snapshot, &strip, problem->is_error,
                            problem->is_error ? &error_color : &warning_color);
        }
    }
}

static void
draw_revealed (NornEditorView *self, GtkSnapshot *snapshot)
{
  Span visible = visible_span (GTK_TEXT_VIEW (self));
  g_autoptr (GArray) boxes = range_boxes (self, &visible, self->revealed_start, self->revealed_end);
  GdkRGBA color = norn_theme_colour (GTK_WIDGET (self), "accent_color");

  color.alpha = REVEAL_ALPHA;
  for (guint i = 0; i < boxes->len; i++)
    gtk_snapshot_append_color (snapshot, &color, &g_array_index (boxes, graphene_rect_t, i));
}

static void
stop_scrolling (NornEditorView *self)
{
  g_cancellable_cancel (self->scrolling);
  g_clear_object (&self->scrolling);
}

static void
forget_revealed (NornEditorView *self)
{
  stop_scrolling (self);
  self->revealed_start = self->revealed_end = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
forget_hover (NornEditorView *self)
{
  if (self->hover != NULL)
    norn_hover_forget (self->hover);
}

static void
on_spliced (NornEditorView *self, guint offset, guint removed, guint added)
{
  norn_problem_set_follow_edit (self->problems, offset, removed, added);
  norn_result_set_follow_edit (self->results, offset, removed, added);
  forget_hover (self);
  forget_revealed (self);
}

static GtkTextMark *
cursor_mark (NornEditorView *self)
{
  return gtk_text_buffer_get_insert (GTK_TEXT_BUFFER (self->buffer));
}

static void
scroll_to_cursor (NornEditorView *self)
{
  stop_scrolling (self);
  self->scrolling = g_cancellable_new ();
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    norn_scrolling_seek_cursor (GTK_TEXT_VIEW (self), self->cursor_height, self->scrolling);
}

static void
on_map (NornEditorView *self)
{
  if (self->scrolling != NULL)
    scroll_to_cursor (self);
}

static void
on_filling (NornEditorView *self)
{
  self->cursor_height = norn_scrolling_get_cursor_height (GTK_TEXT_VIEW (self));
  forget_revealed (self);
}

static void
on_filled (NornEditorView *self)
{
  NornTextStyle style = norn_editor_buffer_get_style (self->buffer);
  int indent_width = style.uses_tabs ? TAB_WIDTH : style.indent_width;
  g_autofree char *spaces =
      g_strnfill (norn_highlighting_get_hang (GTK_SOURCE_BUFFER (self->buffer), indent_width), ' ');
  g_autoptr (PangoLayout) hang = gtk_widget_create_pango_layout (GTK_WIDGET (self), spaces);
  int hang_width;

  forget_hover (self);
  gtk_source_view_set_insert_spaces_instead_of_tabs (GTK_SOURCE_VIEW (self), !style.uses_tabs);
  gtk_source_view_set_indent_width (GTK_SOURCE_VIEW (self), indent_width);
  pango_layout_get_pixel_size (hang, &hang_width, NULL);
  gtk_text_view_set_indent (GTK_TEXT_VIEW (self), -MIN (hang_width, MAX_HANG));
  if (self->cursor_height >= 0 && self->cursor_height <= 1)
    scroll_to_cursor (self);
}

/* The statement that the cursor is in or just after, or else the foremost one on its line. */
static void
activate_result_at_cursor (GtkWidget *widget, const char *name, GVariant *parameter)
{
  NornEditorView *self = NORN_EDITOR_VIEW (widget);
  const NornPlacedResult *placed;
  NornResultRun run;
  GtkTextIter cursor;
  NornLine line;
  guint offset;

  gtk_text_buffer_get_iter_at_mark (GTK_TEXT_BUFFER (self->buffer), &cursor, cursor_mark (self));
  offset = gtk_text_iter_get_offset (&cursor);
  line = norn_line_at (&cursor);
  run = norn_result_set_touching (self->results, offset, offset);
  if (run.count == 0)
    run = norn_result_set_touching (self->results, line.start_offset, line.end_offset);
  placed = norn_result_run_foremost (run);
  if (placed != NULL)
    gtk_widget_activate_action (widget, "editor.activate-result", "u", placed->index);
  else
    gtk_widget_error_bell (widget);
}

/* Off the text there are only summaries, and the mark of an empty range at a line's end. */
static char *
describe_margin (NornEditorView *self, int x, int y)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  NornLine line = norn_line_at_y (view, y);
  GdkRectangle place;

  gtk_text_view_get_iter_location (view, &line.end, &place);
  if (x >= place.x && x <= place.x + (int) MIN_MARK_WIDTH && y <= place.y + place.height)
    return norn_problem_set_describe (self->problems, line.end_offset, line.end_offset);
  return norn_result_run_describe (norn_summaries_find (view, self->results, x, y));
}

static gboolean
norn_editor_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                GtkTooltip *tooltip)
{
  NornEditorView *self = NORN_EDITOR_VIEW (widget);
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  g_autofree char *markup = NULL;
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (GTK_TEXT_BUFFER (self->buffer), &iter, cursor_mark (self));
  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  if (by_keyboard || gtk_text_view_get_iter_at_position (view, &iter, NULL, x, y))
    {
      guint offset = gtk_text_iter_get_offset (&iter);

      markup = norn_problem_set_describe (self->problems, offset, offset);
      if (self->hover != NULL && !norn_editor_buffer_is_filling (self->buffer)
          && norn_highlighting_is_entish (&iter)
          && norn_hover_fill (self->hover, view, &iter, markup, tooltip))
        return TRUE;
    }
  else
    markup = describe_margin (self, x, y);
  gtk_tooltip_set_markup (tooltip, markup);
  return markup != NULL;
}

static gboolean
thaw_adjustment (gpointer adjustment)
{
  g_object_thaw_notify (adjustment);
  return G_SOURCE_REMOVE;
}

static void
freeze_until_painted (GtkAdjustment *adjustment)
{
  g_object_freeze_notify (G_OBJECT (adjustment));
  g_idle_add_full (G_PRIORITY_HIGH, thaw_adjustment, g_object_ref (adjustment), g_object_unref);
}

/* Highlighting is applied while painting, and may change the text's size. If the scrollbars heard
 * of that in mid-frame, GTK would warn and leave them out of it. */
static void
norn_editor_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget));
  GtkWidget *scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  GtkWidget *range = gtk_widget_get_first_child (
      gtk_scrolled_window_get_vscrollbar (GTK_SCROLLED_WINDOW (scroller)));

  freeze_until_painted (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (widget)));
  freeze_until_painted (scroll);
  /* At the end of the text, the position moves too, and freezing does not hold that back. */
  g_signal_handlers_block_matched (scroll, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, range);
  GTK_WIDGET_CLASS (norn_editor_view_parent_class)->snapshot (widget, snapshot);
  g_signal_handlers_unblock_matched (scroll, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, range);
}

static void
norn_editor_view_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  NornEditorView *self = NORN_EDITOR_VIEW (view);

  GTK_TEXT_VIEW_CLASS (norn_editor_view_parent_class)->snapshot_layer (view, layer, snapshot);
  if (layer == GTK_TEXT_VIEW_LAYER_ABOVE_TEXT)
    {
      draw_problems (self, snapshot);
      norn_summaries_draw (view, self->results, snapshot);
    }
  else if (self->revealed_start < self->revealed_end)
    draw_revealed (self, snapshot);
}

static void
norn_editor_view_finalize (GObject *object)
{
  NornEditorView *self = NORN_EDITOR_VIEW (object);

  stop_scrolling (self);
  norn_problem_set_unref (self->problems);
  norn_result_set_unref (self->results);
  g_clear_pointer (&self->hover, norn_hover_free);
  G_OBJECT_CLASS (norn_editor_view_parent_class)->finalize (object);
}

static void
norn_editor_view_class_init (NornEditorViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = norn_editor_view_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = norn_editor_view_query_tooltip;
  GTK_WIDGET_CLASS (klass)->snapshot = norn_editor_view_snapshot;
  GTK_TEXT_VIEW_CLASS (klass)->snapshot_layer = norn_editor_view_snapshot_layer;

  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "result.activate", NULL,
                                   activate_result_at_cursor);
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_i, GDK_CONTROL_MASK,
                                       "result.activate", NULL);
}

static void
norn_editor_view_init (NornEditorView *self)
{
  GtkSourceView *source_view = GTK_SOURCE_VIEW (self);
  GtkTextView *text_view = GTK_TEXT_VIEW (self);

  self->problems = norn_problem_set_new (NULL, 0);
  self->results = norn_result_set_new (NULL, 0);
  g_signal_connect_after (self, "map", G_CALLBACK (on_map), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (stop_scrolling), NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_text_view_set_monospace (text_view, TRUE);
  gtk_text_view_set_left_margin (text_view, 4);
  gtk_text_view_set_right_margin (text_view, 8);
  /* The pane is narrow, and shares the window with the graph. */
  gtk_text_view_set_wrap_mode (text_view, GTK_WRAP_WORD_CHAR);

  gtk_widget_add_css_class (GTK_WIDGET (self), "editor-text");
  gtk_text_view_set_top_margin (text_view, 6);
  gtk_text_view_set_bottom_margin (text_view, 24);
  gtk_text_view_set_pixels_below_lines (text_view, 2);
  gtk_source_view_set_tab_width (source_view, TAB_WIDTH);
  gtk_source_view_set_auto_indent (source_view, TRUE);
  gtk_source_view_set_smart_backspace (source_view, TRUE);
  gtk_source_view_set_smart_home_end (source_view, GTK_SOURCE_SMART_HOME_END_BEFORE);
  norn_run_left_to_right (GTK_WIDGET (self));
}

/* GtkSourceView 5.6 marks the line under the pointer's last place, and warns if that is out of
 * view. Nothing here draws that mark. */
static void
ignore_pointer (GtkSourceGutter *gutter)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (gutter));

  for (guint i = g_list_model_get_n_items (controllers); i-- > 0;)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_MOTION (controller))
        gtk_widget_remove_controller (GTK_WIDGET (gutter), controller);
    }
}

NornEditorView *
norn_editor_view_new (NornEditorBuffer *buffer)
{
  NornEditorView *self = g_object_new (NORN_TYPE_EDITOR_VIEW, "buffer", buffer, "show-line-numbers",
                                       TRUE, "highlight-current-line", TRUE, NULL);

  self->buffer = buffer;
  self->gutter = norn_mark_gutter_new ();
  gtk_source_gutter_insert (
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT),
      GTK_SOURCE_GUTTER_RENDERER (self->gutter), GTK_SOURCE_VIEW_GUTTER_POSITION_MARKS);
  ignore_pointer (gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT));

  g_signal_connect_object (buffer, "spliced", G_CALLBACK (on_spliced), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "filling", G_CALLBACK (on_filling), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "filled", G_CALLBACK (on_filled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "cursor-placed", G_CALLBACK (forget_revealed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
norn_editor_view_set_problems (NornEditorView *self, NornProblemSet *problems)
{
  g_autoptr (NornProblemSet) old = self->problems;

  self->problems = norn_problem_set_ref (problems);
  norn_mark_gutter_set_problems (self->gutter, problems);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
norn_editor_view_set_results (NornEditorView *self, NornResultSet *results)
{
  g_autoptr (NornResultSet) old = self->results;

  self->results = norn_result_set_ref (results);
  norn_mark_gutter_set_results (self->gutter, results);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
norn_editor_view_set_hover (NornEditorView *self, NornHover *hover)
{
  g_clear_pointer (&self->hover, norn_hover_free);
  self->hover = hover;
}

void
norn_editor_view_show_cursor (NornEditorView *self)
{
  double height = norn_scrolling_get_cursor_height (GTK_TEXT_VIEW (self));

  /* What follows the cursor matters most, but text already in good view should not jump. */
  self->cursor_height = height >= 0 && height < 0.8 ? height : 0.25;
  scroll_to_cursor (self);
}

void
norn_editor_view_reveal (NornEditorView *self, guint start, guint end)
{
  norn_editor_buffer_move_cursor (self->buffer, start);
  self->revealed_start = start;
  self->revealed_end = end;
  norn_editor_view_show_cursor (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
