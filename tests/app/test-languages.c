/* The whole window in Polish, and running from right to left. */
#include "app/editor/view.h"
#include "app/timeline/pen.h"
#include "app/window/window-private.h"
#include "compiler/language.h"
#include "support/driver.h"
#include "support/scratch.h"

#define TALE "{'events': [{'name': 'Dawn', 'text': 'Day broke.'}]}"

static NornWindow *
open_after_two_steps (GtkTextDirection direction)
{
  g_autofree char *path = test_write_project ("tale.json", TALE);
  NornWindow *window;

  test_application ();
  gtk_widget_set_default_direction (direction);

  window = test_open (path);
  test_wait_for (norn_session_has_caught_up (window->session));
  test_keys ("F7 F7");
  test_wait_for (test_playhead (window) == 2);
  test_wait_for_frame (GTK_WIDGET (window));
  return window;
}

static void
test_the_window_speaks_polish (void)
{
  NornWindow *window = open_after_two_steps (GTK_TEXT_DIR_LTR);
  int least;

  test_wait_for (test_shows (window, "Krok 2 z 2"));
  g_assert_true (test_shows (window, "Konspekt"));
  g_assert_true (test_shows (window, "Zapisano"));
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL,
                      NULL);
  g_assert_cmpint (least, <=, 1280);

  /* The runtime's own sentences. */
  test_keys ("ctrl+5");
  test_enter ("Dawn");
  test_wait_for (test_lists (window, NORN_TYPE_WHY_PANE, "*„Dawn” może wystąpić*"));
  test_close (window);
}

static float
find_left (NornWindow *window, GtkWidget *widget)
{
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds));
  return bounds.origin.x;
}

static void
test_panes_are_mirrored_but_not_code_or_time (void)
{
  NornWindow *window = open_after_two_steps (GTK_TEXT_DIR_RTL);
  GtkWidget *code = test_find (window, NORN_TYPE_EDITOR_VIEW, NULL);
  GtkWidget *slider = test_find (window, GTK_TYPE_SCALE, NULL);
  NornStoryView *story = test_find (window, NORN_TYPE_STORY_VIEW, NULL);
  graphene_point_t point;

  g_assert_cmpfloat (find_left (window, code), <,
                     find_left (window, test_find (window, GTK_TYPE_LABEL, "Konspekt")));
  g_assert_cmpint (gtk_widget_get_direction (code), ==, GTK_TEXT_DIR_LTR);
  g_assert_cmpfloat (
      find_left (window, test_find (window, GTK_TYPE_BUTTON, "media-skip-backward-symbolic")), <,
      find_left (window, test_find (window, GTK_TYPE_BUTTON, "media-skip-forward-symbolic")));
  test_click (slider, 4, gtk_widget_get_height (slider) / 2.0);
  test_wait_for (test_playhead (window) == 0);

  /* An English story still starts on the left. */
  test_wait_for (norn_narration_get_step (window->narration, 1) != NULL);
  test_wait_for_frame (GTK_WIDGET (window));
  g_assert_true (norn_story_view_locate (story, 1, 0, &point));
  g_assert_cmpfloat (point.x, <, 20);
  test_click (GTK_WIDGET (story), point.x, point.y);
  test_wait_for (test_playhead (window) == 1);
  test_close (window);
}

static float
write_in_box (GtkTextDirection direction, const char *text, PangoAlignment side)
{
  g_autoptr (GtkWidget) widget = g_object_ref_sink (gtk_label_new (NULL));
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_auto (NornPen) pen = { .snapshot = snapshot };
  g_autoptr (GskRenderNode) node = NULL;
  graphene_rect_t ink;

  gtk_widget_set_direction (widget, direction);
  pen.layout = gtk_widget_create_pango_layout (widget, NULL);
  norn_pen_write (&pen, text, (GdkRGBA){ 0, 0, 0, 1 }, GRAPHENE_RECT_INIT (0, 0, 400, 30), side);
  node = gtk_snapshot_free_to_node (snapshot);
  gsk_render_node_get_bounds (node, &ink);
  return ink.origin.x;
}

/* What follows a name in a lane would otherwise be drawn over it. */
static void
test_lanes_place_names_of_any_script_alike (void)
{
  static const char *const names[] = { "Dawn", "שחר", "12", "7 צעדים" };

  test_application ();
  for (GtkTextDirection direction = GTK_TEXT_DIR_LTR; direction <= GTK_TEXT_DIR_RTL; direction++)
    for (guint i = 0; i < G_N_ELEMENTS (names); i++)
      {
        g_assert_cmpfloat (write_in_box (direction, names[i], PANGO_ALIGN_LEFT), <, 10);
        g_assert_cmpfloat (write_in_box (direction, names[i], PANGO_ALIGN_RIGHT), >, 300);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* LANGUAGE counts in any locale but C. */
  g_setenv ("LC_ALL", test_make_comma_locale (), TRUE);
  g_setenv ("LANGUAGE", "pl", TRUE);
  norn_set_up_language ();
  g_test_add_func ("/languages/the-window-speaks-polish", test_the_window_speaks_polish);
  g_test_add_func ("/languages/panes-are-mirrored-but-not-code-or-time",
                   test_panes_are_mirrored_but_not_code_or_time);
  g_test_add_func ("/languages/lanes-place-names-of-any-script-alike",
                   test_lanes_place_names_of_any_script_alike);
  return g_test_run ();
}
