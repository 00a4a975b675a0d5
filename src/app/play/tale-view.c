#include "app/play/tale-view.h"

#include "app/model/idle.h"
#include "app/widgets/drawing.h"

#define N_LINE_KINDS (NORN_TALE_FAULT + 1)

struct _NornTaleView
{
  AdwBin parent_instance;
  GtkScrolledWindow *scroller;
  GtkTextView *view;
  GtkWidget *earlier_button, *placeholder;

  GtkTextBuffer *buffer;
  GtkTextTag *tags[N_LINE_KINDS], *stale_tag;
  GtkTextMark *target;
  NornGame *game;
  NornScene *scene; /* on show */
  GArray *lengths;  /* of its passages, in characters */
  guint scroll_source;
  int width, height; /* of the view, when it last changed */
};

G_DEFINE_FINAL_TYPE (NornTaleView, norn_tale_view, ADW_TYPE_BIN)

static void
find_passage (NornTaleView *self, guint index, GtkTextIter *out_iter)
{
  int offset = 0;

  for (guint i = 0; i < index; i++)
    offset += g_array_index (self->lengths, int, i);
  gtk_text_buffer_get_iter_at_offset (self->buffer, out_iter, offset);
}

static void
cut (NornTaleView *self, guint first, guint end)
{
  GtkTextIter from, to;

  if (first == end)
    return;
  find_passage (self, first, &from);
  find_passage (self, end, &to);
  gtk_text_buffer_delete (self->buffer, &from, &to);
  g_array_remove_range (self->lengths, first, end - first);
}

static void
append (NornTaleView *self, const NornTalePassage *passage)
{
  int length = -gtk_text_buffer_get_char_count (self->buffer);

  for (guint i = 0; i < passage->lines->len; i++)
    {
      const NornLine *line = &g_array_index (passage->lines, NornLine, i);
      /* A move is told apart from prose without its colour. */
      g_autofree char *text =
          g_strconcat (line->kind == NORN_TALE_MOVE ? "› " : "", line->text, "\n", NULL);
      GtkTextIter end;

      gtk_text_buffer_get_end_iter (self->buffer, &end);
      gtk_text_buffer_insert_with_tags (self->buffer, &end, text, -1, self->tags[line->kind], NULL);
    }
  length += gtk_text_buffer_get_char_count (self->buffer);
  g_array_append_val (self->lengths, length);
}

/* Leaves the passages that `passages` begins with, and gives their number. */
static guint
keep_shared (NornTaleView *self, const GPtrArray *passages)
{
  GPtrArray *old = self->scene != NULL ? self->scene->tale.passages : NULL;
  guint first = 0, kept = 0;

  if (old != NULL && passages->len > 0 && g_ptr_array_find (old, passages->pdata[0], &first))
    while (first + kept < old->len && kept < passages->len
           && old->pdata[first + kept] == passages->pdata[kept])
      kept++;
  cut (self, first + kept, self->lengths->len);
  cut (self, 0, first);
  return kept;
}

static void
scroll_to (NornTaleView *self, guint passage, double alignment)
{
  GtkTextIter iter;

  find_passage (self, passage, &iter);
  gtk_text_buffer_move_mark (self->buffer, self->target, &iter);
  gtk_text_view_scroll_to_mark (self->view, self->target, 0, TRUE, 0, alignment);
  /* Or the text might scroll only as it is drawn, too late for the scrollbar to be laid out. */
  gtk_widget_queue_resize (GTK_WIDGET (self->view));
}

/* What the player has read is a little fainter than what their last move, or wait, has brought. */
static void
mark_fresh (NornTaleView *self, const NornScene *scene)
{
  const GPtrArray *passages = scene->tale.passages;
  guint fresh = passages->len;
  GtkTextIter start, end;

  while (fresh > 0 && self->scene != NULL
         && ((NornTalePassage *) passages->pdata[fresh - 1])->step > self->scene->place.step)
    fresh--;
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag (self->buffer, self->stale_tag, &start, &end);
  find_passage (self, fresh < passages->len ? fresh : 0, &end);
  gtk_text_buffer_apply_tag (self->buffer, self->stale_tag, &start, &end);
}

static void
offer_earlier (NornTaleView *self)
{
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);

  gtk_widget_set_visible (self->earlier_button, self->scene != NULL && self->scene->tale.start > 0
                                                    && gtk_adjustment_get_value (scroll) < 1);
}

static void
on_scene_changed (NornTaleView *self)
{
  NornScene *scene = norn_game_get_scene (self->game);
  const GPtrArray *passages = scene->tale.passages;
  g_autoptr (NornScene) last = self->scene;
  guint count = self->lengths->len, kept = keep_shared (self, passages), earlier = 0;
  gboolean has_moved = last == NULL || last->place.step != scene->place.step
                       || last->place.branch != scene->place.branch;

  for (guint i = kept; i < passages->len; i++)
    append (self, passages->pdata[i]);
  if (has_moved)
    mark_fresh (self, scene);
  if (!has_moved && count > 0
      && g_ptr_array_find (scene->tale.passages, last->tale.passages->pdata[0], &earlier)
      && earlier > 0)
    scroll_to (self, earlier, 0.5);
  else if (has_moved || kept != count || kept != passages->len)
    scroll_to (self, passages->len, 1);
  self->scene = norn_scene_ref (scene);
  gtk_widget_set_visible (self->placeholder, passages->len == 0);
  offer_earlier (self);
}

static void
on_earlier_clicked (NornTaleView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  norn_game_tell_earlier (self->game);
}

static void
return_to_end (gpointer data)
{
  NornTaleView *self = data;

  self->scroll_source = 0;
  scroll_to (self, self->lengths->len, 1);
}

/* The text wraps anew when a pane opens or closes. It cannot be scrolled while it is laid out. */
static void
on_resized (NornTaleView *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self->view));
  int height = gtk_widget_get_height (GTK_WIDGET (self->view));

  /* The view sets its page size at every layout, and a scroll asks for another layout. */
  if (width == self->width && height == self->height)
    return;
  self->width = width;
  self->height = height;
  if (self->scene != NULL && self->scroll_source == 0)
    self->scroll_source = norn_idle_add_once (return_to_end, self);
}

static void
set_colour (GtkTextTag *tag, GdkRGBA colour)
{
  g_autoptr (GdkRGBA) old = NULL;

  g_object_get (tag, "foreground-rgba", &old, NULL);
  if (old == NULL || !gdk_rgba_equal (old, &colour))
    g_object_set (tag, "foreground-rgba", &colour, NULL);
}

static void
norn_tale_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  NornTaleView *self = NORN_TALE_VIEW (widget);
  GdkRGBA ink;

  GTK_WIDGET_CLASS (norn_tale_view_parent_class)->css_changed (widget, change);
  ink = norn_theme_colour (widget, "view_fg_color");
  set_colour (self->stale_tag, norn_fade (ink, 0.72F));
  set_colour (self->tags[NORN_TALE_TIME], norn_fade (ink, 0.72F));
  set_colour (self->tags[NORN_TALE_MOVE], norn_theme_colour (widget, "accent_color"));
  set_colour (self->tags[NORN_TALE_FAULT], norn_theme_colour (widget, "error_color"));
}

static void
norn_tale_view_dispose (GObject *object)
{
  g_clear_handle_id (&NORN_TALE_VIEW (object)->scroll_source, g_source_remove);
  g_clear_object (&NORN_TALE_VIEW (object)->game);
  g_clear_pointer (&NORN_TALE_VIEW (object)->scene, norn_scene_unref);
  G_OBJECT_CLASS (norn_tale_view_parent_class)->dispose (object);
}

static void
norn_tale_view_finalize (GObject *object)
{
  g_array_unref (NORN_TALE_VIEW (object)->lengths);
  g_object_unref (NORN_TALE_VIEW (object)->buffer);
  G_OBJECT_CLASS (norn_tale_view_parent_class)->finalize (object);
}

static void
norn_tale_view_class_init (NornTaleViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_tale_view_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_tale_view_finalize;
  widget_class->css_changed = norn_tale_view_css_changed;
  gtk_widget_class_set_css_name (widget_class, "norntale");
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/play/tale-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornTaleView, scroller);
  gtk_widget_class_bind_template_child (widget_class, NornTaleView, view);
  gtk_widget_class_bind_template_child (widget_class, NornTaleView, earlier_button);
  gtk_widget_class_bind_template_child (widget_class, NornTaleView, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, on_earlier_clicked);
}

/* A later tag's colour wins. */
static void
make_tags (NornTaleView *self)
{
  GtkTextBuffer *buffer = self->buffer;

  self->stale_tag = gtk_text_buffer_create_tag (buffer, NULL, NULL);
  self->tags[NORN_TALE_TIME] = gtk_text_buffer_create_tag (
      buffer, NULL, "justification", GTK_JUSTIFY_CENTER, "weight", PANGO_WEIGHT_BOLD, "scale", 0.85,
      "letter-spacing", PANGO_SCALE, "pixels-above-lines", 12, NULL);
  self->tags[NORN_TALE_MOVE] = gtk_text_buffer_create_tag (
      buffer, NULL, "weight", PANGO_WEIGHT_BOLD, "scale", 0.92, "pixels-above-lines", 6, NULL);
  self->tags[NORN_TALE_PROSE] =
      gtk_text_buffer_create_tag (buffer, NULL, "family", "serif", "insert-hyphens", FALSE, NULL);
  self->tags[NORN_TALE_NEWS] =
      gtk_text_buffer_create_tag (buffer, NULL, "weight", PANGO_WEIGHT_BOLD, "scale", 0.92, NULL);
  self->tags[NORN_TALE_ASIDE] =
      gtk_text_buffer_create_tag (buffer, NULL, "style", PANGO_STYLE_ITALIC, "scale", 0.92, NULL);
  self->tags[NORN_TALE_FAULT] =
      gtk_text_buffer_create_tag (buffer, NULL, "style", PANGO_STYLE_ITALIC, "scale", 0.92, NULL);
}

static void
norn_tale_view_init (NornTaleView *self)
{
  GtkTextIter start;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->lengths = g_array_new (FALSE, FALSE, sizeof (int));
  self->buffer = g_object_ref (gtk_text_view_get_buffer (self->view));
  gtk_text_buffer_set_enable_undo (self->buffer, FALSE);
  gtk_text_buffer_get_start_iter (self->buffer, &start);
  self->target = gtk_text_buffer_create_mark (self->buffer, NULL, &start, TRUE);
  make_tags (self);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (self->scroller), "value-changed",
                           G_CALLBACK (offer_earlier), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->scroller),
                           "notify::page-size", G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (self->scroller),
                           "notify::page-size", G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
}

void
norn_tale_view_set_game (NornTaleView *self, NornGame *game)
{
  self->game = g_object_ref (game);
  g_signal_connect_object (game, "changed", G_CALLBACK (on_scene_changed), self, G_CONNECT_SWAPPED);
}
