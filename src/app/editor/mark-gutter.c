#include "app/editor/mark-gutter.h"

#include "app/editor/lines.h"
#include "app/widgets/drawing.h"

#define ICON_SIZE 14

struct _NornMarkGutter
{
  GtkSourceGutterRenderer parent_instance;

  NornProblemSet *problems;
  NornResultSet *results;
};

G_DEFINE_FINAL_TYPE (NornMarkGutter, norn_mark_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

typedef struct
{
  const char *icon, *colour;
} Mark;

static NornLine
line_at (NornMarkGutter *self, int y)
{
  GtkTextView *view =
      GTK_TEXT_VIEW (gtk_source_gutter_renderer_get_view (GTK_SOURCE_GUTTER_RENDERER (self)));

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_LEFT, 0, y, NULL, &y);
  return norn_line_at_y (view, y);
}

static const NornPlacedResult *
find_result (NornMarkGutter *self, NornLine line)
{
  return norn_result_run_foremost (
      norn_result_set_starting (self->results, line.start_offset, line.end_offset));
}

/* A failed claim's cross stands for its problem too, on whichever of its lines that lies. */
static gboolean
is_in_failed_claim (NornMarkGutter *self, const NornEditorProblem *problem)
{
  const NornPlacedResult *around = norn_result_run_foremost (
      norn_result_set_touching (self->results, problem->start, problem->start));

  return around != NULL && around->result.kind == NORN_EDITOR_RESULT_FAILED
         && problem->end <= around->result.end;
}

/* A warning yields to a claim's verdict, since it still has its underline. */
static Mark
choose_mark (NornMarkGutter *self, NornLine line)
{
  g_autoptr (GPtrArray) found =
      norn_problem_set_find (self->problems, line.start_offset, line.end_offset, 1);
  const NornEditorProblem *problem = found->len > 0 ? g_ptr_array_index (found, 0) : NULL;
  const NornPlacedResult *placed = find_result (self, line);

  if (placed != NULL && placed->result.kind == NORN_EDITOR_RESULT_FAILED)
    return (Mark){ "norn-cross-symbolic", "error_color" };
  if (problem != NULL && is_in_failed_claim (self, problem))
    problem = NULL;
  if (problem != NULL && problem->is_error)
    return (Mark){ "dialog-error-symbolic", "error_color" };
  if (placed != NULL && placed->result.kind == NORN_EDITOR_RESULT_PASSED)
    return (Mark){ "norn-tick-symbolic", "success_color" };
  if (problem != NULL)
    return (Mark){ "dialog-warning-symbolic", "warning_color" };
  if (placed != NULL && placed->result.kind == NORN_EDITOR_RESULT_UNUSED)
    return (Mark){ "view-conceal-symbolic", "warning_color" };
  return (Mark){ placed != NULL ? "norn-answer-symbolic" : NULL, "accent_color" };
}

static void
draw_mark (GtkWidget *widget, GtkSnapshot *snapshot, Mark mark)
{
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), mark.icon, NULL, ICON_SIZE,
      gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_NONE, 0);
  GdkRGBA color = norn_theme_colour (widget, mark.colour);

  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON_SIZE,
                                            ICON_SIZE, (GdkRGBA[]){ color, color, color, color },
                                            4);
}

static void
on_motion (NornMarkGutter *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self), find_result (self, line_at (self, (int) y)) != NULL ? "pointer" : NULL);
}

static void
on_pressed (NornMarkGutter *self, int presses, double x, double y, GtkGesture *gesture)
{
  const NornPlacedResult *placed = find_result (self, line_at (self, (int) y));

  if (placed == NULL)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_activate_action (GTK_WIDGET (self), "editor.activate-result", "u", placed->index);
}

static gboolean
norn_mark_gutter_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                GtkTooltip *tooltip)
{
  NornMarkGutter *self = NORN_MARK_GUTTER (widget);
  NornLine line = line_at (self, y);
  g_autofree char *results = norn_result_run_describe (
      norn_result_set_starting (self->results, line.start_offset, line.end_offset));
  g_autofree char *problems =
      norn_problem_set_describe (self->problems, line.start_offset, line.end_offset);
  g_autofree char *markup = NULL;

  if (results == NULL && problems == NULL)
    return FALSE;
  markup = results != NULL ? g_strjoin ("\n\n", results, problems, NULL) : g_strdup (problems);
  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static void
norn_mark_gutter_snapshot_line (GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                                GtkSourceGutterLines *lines, guint line)
{
  NornMarkGutter *self = NORN_MARK_GUTTER (renderer);
  GtkTextIter start;
  graphene_point_t corner;
  Mark mark;

  gtk_source_gutter_lines_get_iter_at_line (lines, &start, line);
  mark = choose_mark (self, norn_line_at (&start));
  if (mark.icon == NULL)
    return;

  gtk_source_gutter_renderer_align_cell (renderer, line, ICON_SIZE, ICON_SIZE, &corner.x,
                                         &corner.y);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((int) corner.x, (int) corner.y));
  draw_mark (GTK_WIDGET (self), snapshot, mark);
  gtk_snapshot_restore (snapshot);
}

static void
norn_mark_gutter_finalize (GObject *object)
{
  norn_problem_set_unref (NORN_MARK_GUTTER (object)->problems);
  norn_result_set_unref (NORN_MARK_GUTTER (object)->results);
  G_OBJECT_CLASS (norn_mark_gutter_parent_class)->finalize (object);
}

static void
norn_mark_gutter_class_init (NornMarkGutterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = norn_mark_gutter_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = norn_mark_gutter_query_tooltip;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = norn_mark_gutter_snapshot_line;
}

static void
norn_mark_gutter_init (NornMarkGutter *self)
{
  self->problems = norn_problem_set_new (NULL, 0);
  self->results = norn_result_set_new (NULL, 0);
  norn_add_controller (GTK_WIDGET (self), gtk_event_controller_motion_new (), "motion",
                       G_CALLBACK (on_motion));
  norn_add_controller (GTK_WIDGET (self), gtk_gesture_click_new (), "pressed",
                       G_CALLBACK (on_pressed));
}

NornMarkGutter *
norn_mark_gutter_new (void)
{
  return g_object_new (NORN_TYPE_MARK_GUTTER, "width-request", ICON_SIZE + 4, "xalign", 0.5,
                       "yalign", 0.4, "alignment-mode",
                       GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, "has-tooltip", TRUE, NULL);
}

void
norn_mark_gutter_set_problems (NornMarkGutter *self, NornProblemSet *problems)
{
  g_autoptr (NornProblemSet) old = self->problems;

  self->problems = norn_problem_set_ref (problems);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
norn_mark_gutter_set_results (NornMarkGutter *self, NornResultSet *results)
{
  g_autoptr (NornResultSet) old = self->results;

  self->results = norn_result_set_ref (results);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
