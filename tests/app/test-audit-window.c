/* The audit and Take Me There, driven by real keys and clicks. */
#include "app/audit/audit-view.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/project.h"

static NornWindow *
open_ford (const char *name, int calm)
{
  g_autofree char *events =
      g_strdup_printf ("{'events': [{'name': 'Calm', 'weight': %d},"
                       "{'name': 'Rain', 'effects': {'sky': 'wet'}},"
                       "{'name': 'Flood', 'preconditions': {'sky': 'wet'}, 'do': '-bridge'}]}",
                       calm);
  g_autofree char *folder = test_write_world (
      name, events, "",
      "rel Bridge()\n rel Across()\n rel Torch()\n"
      "action Init:; pre; rem; add Bridge()\n action Light:; pre; rem; add Torch()\n"
      "action Cross:; pre Bridge(); rem; add Across()\n"
      "action Burn:; pre Torch(); rem Bridge(); add\n"
      "main_quest Deliver:; preconditions:; goal:; Across(); actions:; Cross; objects:; subquests:\n");
  NornWindow *window = test_open (folder);

  test_wait_for (norn_session_has_caught_up (window->session)
                 && norn_playback_get_world (window->playback) != NULL);
  return window;
}

static void
press (NornWindow *window, GType type, const char *text)
{
  test_wait_for_frame (GTK_WIDGET (window));
  test_press (test_find (test_find (window, NORN_TYPE_AUDIT_VIEW, NULL), type, text));
}

static void
test_a_dead_end_is_opened_and_marked (void)
{
  NornWindow *window = open_ford ("audit", 30);
  const NornWorld *world;

  test_keys ("ctrl+shift+F5");
  test_wait_for (test_shows (window, "1 dead end."));
  test_wait_for (test_shows (window, "Deliver: Bridge() is lost"));
  press (window, GTK_TYPE_LABEL, "Burn()");
  test_wait_for (test_playhead (window) == 2);
  world = norn_playback_get_world (window->playback);
  g_assert_cmpint (norn_world_standing (world, 0).status, ==, NORN_QUEST_UNREACHABLE);

  norn_playback_seek (window->playback, (NornPlace){ 0, 0 });
  norn_scout_open (window->scout, 0);
  g_assert_cmpuint (test_playhead (window), ==, 2);
  g_assert_cmpuint (norn_world_count_branches (norn_playback_get_world (window->playback)), ==, 1);

  press (window, GTK_TYPE_BUTTON, "Intend");
  test_wait_for (test_shows (window, "Every dead end is intended."));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save", NULL);
  test_wait_for (test_shows (window, "Saved"));
  test_close (window);
}

static void
test_what_breaks_a_quest_in_the_forecast_is_listed (void)
{
  NornWindow *window = open_ford ("breaks", 0);
  const NornWorld *world;

  test_keys ("ctrl+shift+F5");
  test_wait_for (
      test_lists (window, NORN_TYPE_AUDIT_VIEW,
                  "*Burn() (move 2) | Deliver: broken in the forecast by | Flood (*%*)"));
  test_wait_for (
      !norn_forecaster_is_busy (norn_forecast_view_get_forecaster (window->forecast_view)));
  g_assert_null (window->coverage);
  press (window, GTK_TYPE_LABEL, "Flood");
  test_wait_for (test_playhead (window) > 0);
  world = norn_playback_get_world (window->playback);
  g_assert_cmpuint (norn_world_step_info (world, norn_world_place (world)).event, ==,
                    test_event (world, "Flood"));
  test_close (window);
}

static void
test_an_unlikely_event_opens_as_a_branch (void)
{
  NornWindow *window = open_ford ("reach", 30);
  g_autofree char *story = NULL;

  norn_playback_run (window->playback, 3);
  test_wait_for (test_playhead (window) == 3);
  norn_playback_select_event (window->playback,
                              test_event (norn_playback_get_world (window->playback), "Flood"));
  test_keys ("ctrl+shift+Return");
  test_wait_for (test_shows (window, "Reached in 2 steps, the fewest."));
  story = test_story (norn_playback_get_world (window->playback), 1);
  g_assert_true (g_str_has_suffix (story, "Flood"));
  g_assert_cmpuint (test_playhead (window), ==, 5);
  g_assert_cmpuint (norn_world_branch (norn_playback_get_world (window->playback), 0).length, ==,
                    3);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/audit/dead-end", test_a_dead_end_is_opened_and_marked);
  g_test_add_func ("/audit/breaks", test_what_breaks_a_quest_in_the_forecast_is_listed);
  g_test_add_func ("/audit/take-me-there", test_an_unlikely_event_opens_as_a_branch);
  return g_test_run ();
}
