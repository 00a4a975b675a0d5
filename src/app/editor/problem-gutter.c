#include "app/editor/problem-gutter.h"

#define ICON_SIZE 14

struct _NornProblemGutter
{
  GtkSourceGutterRenderer parent_instance;

  NornProblemSet *problems;
};

G_DEFINE_FINAL_TYPE (NornProblemGutter, norn_problem_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static guint
line_end_offset (GtkTextIter iter)
{
  if (!gtk_text_iter_ends_line (&iter))
    gtk_text_iter_forward_to_line_end (&iter);
  return gtk_text_iter_get_offset (&iter);
}

static void
draw_icon (GtkWidget *widget, GtkSnapshot *snapshot, gboolean is_error)
{
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)),
      is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic", NULL, ICON_SIZE,
      gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_NONE, 0);
  GdkRGBA color = { 0, 0, 0, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget),
                                  is_error ? "error_color" : "warning_color", &color);
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON_SIZE,
                                            ICON_SIZE, (GdkRGBA[]){ color, color, color, color },
                                            4);
}

static gboolean
norn_problem_gutter_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                   GtkTooltip *tooltip)
{
  NornProblemGutter *self = NORN_PROBLEM_GUTTER (widget);
  GtkTextView *view =
      GTK_TEXT_VIEW (gtk_source_gutter_renderer_get_view (GTK_SOURCE_GUTTER_RENDERER (self)));
  g_autofree char *markup = NULL;
  GtkTextIter line;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_LEFT, x, y, NULL, &y);
  gtk_text_view_get_line_at_y (view, &line, y, NULL);
  markup = norn_problem_set_describe (self->problems, gtk_text_iter_get_offset (&line),
                                      line_end_offset (line));
  gtk_tooltip_set_markup (tooltip, markup);
  return markup != NULL;
}

static void
norn_problem_gutter_snapshot_line (GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                                   GtkSourceGutterLines *lines, guint line)
{
  NornProblemGutter *self = NORN_PROBLEM_GUTTER (renderer);
  g_autoptr (GPtrArray) found = NULL;
  const NornEditorProblem *worst;
  GtkTextIter start;
  graphene_point_t corner;

  gtk_source_gutter_lines_get_iter_at_line (lines, &start, line);
  found = norn_problem_set_find (self->problems, gtk_text_iter_get_offset (&start),
                                 line_end_offset (start), 1);
  if (found->len == 0)
    return;

  worst = g_ptr_array_index (found, 0);
  gtk_source_gutter_renderer_align_cell (renderer, line, ICON_SIZE, ICON_SIZE, &corner.x,
                                         &corner.y);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((int) corner.x, (int) corner.y));
  draw_icon (GTK_WIDGET (self), snapshot, worst->is_error);
  gtk_snapshot_restore (snapshot);
}

static void
norn_problem_gutter_finalize (GObject *object)
{
  norn_problem_set_unref (NORN_PROBLEM_GUTTER (object)->problems);
  G_OBJECT_CLASS (norn_problem_gutter_parent_class)->finalize (object);
}

static void
norn_problem_gutter_class_init (NornProblemGutterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = norn_problem_gutter_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = norn_problem_gutter_query_tooltip;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = norn_problem_gutter_snapshot_line;
}

static void
norn_problem_gutter_init (NornProblemGutter *self)
{
  self->problems = norn_problem_set_new (NULL, 0);
}

NornProblemGutter *
norn_problem_gutter_new (void)
{
  return g_object_new (NORN_TYPE_PROBLEM_GUTTER, "width-request", ICON_SIZE + 4, "xalign", 0.5,
                       "yalign", 0.4, "alignment-mode",
                       GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, "has-tooltip", TRUE, NULL);
}

void
norn_problem_gutter_set_problems (NornProblemGutter *self, NornProblemSet *problems)
{
  g_autoptr (NornProblemSet) old = self->problems;

  self->problems = norn_problem_set_ref (problems);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
