/* The first part of docs/tutorial.md: a world from an empty folder, with no text editor. */
#include "app/start/start-window.h"
#include "hands.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/worlds.h"

/* There is no window manager to give it the keys. */
static gpointer
await_window (GType type)
{
  GtkWindow *window;

  test_wait_for ((window = test_find_window (type)) != NULL);
  test_wait_for_frame (GTK_WIDGET (window));
  gtk_window_present (window);
  test_wait_for (gtk_window_is_active (window));
  return window;
}

static void
refuse_the_source (NornWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  g_assert_false (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (window->editor)));
}

static void
make_project (TestHands *hands, const char *name)
{
  GtkWidget *chooser;

  g_application_activate (G_APPLICATION (test_application ()));
  test_hands_command (hands, await_window (NORN_TYPE_START_WINDOW), "New Project…", "ctrl+n");
  chooser = await_window (g_type_from_name ("GtkDialog"));
  test_type (name);
  test_hands_command (hands, chooser, "Create", "Return");
  hands->window = await_window (NORN_TYPE_WINDOW);
  g_signal_connect (hands->window, "notify::focus-widget", G_CALLBACK (refuse_the_source), NULL);
}

static void
make_events (const TestHands *hands)
{
  NornWindow *window = hands->window;

  test_hands_command (hands, window->first_steps, "A First Event", "Return");
  test_hands_name_event (hands, "Cold snap");
  test_hands_command (hands, window->network, "Add an Event (Insert)", "Insert");
  test_hands_name_event (hands, "Snow falls");
  test_hands_command (hands, window->network, "Add an Event (Insert)", "Insert");
  test_hands_name_event (hands, "Lake freezes");
  test_hands_link_events (hands, "Cold snap", "Snow falls");
  test_hands_link_events (hands, "Snow falls", "Lake freezes");

  test_hands_select_event (hands, "Lake freezes");
  if (!hands->has_mouse)
    test_keys ("ctrl+l");
  test_hands_pick (hands, "Add Effect", "lake: frozen");
  test_hands_command (hands, window->edit_pane, "Events", "alt+1");
  test_hands_toggle (hands, "Events can happen again");
}

static void
make_rule (const TestHands *hands)
{
  test_hands_command (hands, hands->window->edit_pane, "Add Rules", "alt+2");
  test_hands_pick (hands, "Add a Rule: Name What It Concludes", "safe");
  test_hands_pick (hands, "Choose a condition", "lake");
  test_hands_pick (hands, "Field 1 of lake", "Frozen");
}

static void
make_quest (const TestHands *hands)
{
  NornEditPane *pane = hands->window->edit_pane;

  test_hands_command (hands, pane, "Add Quests", "alt+3");
  test_hands_fill (hands, "Add Types", "place");
  test_hands_fill (hands, "Add Objects of the Type Place", "shore, island");
  test_hands_fill (hands, "Add a Relation", "at");
  test_hands_pick (hands, "Add a Field to At", "Place");
  test_hands_pick (hands, "Add a Starting Fact", "At");
  test_hands_fill (hands, "Add an Action", "skate");
  test_hands_pick (hands, "Add a Need", "At");
  test_hands_pick (hands, "Add a Need", "safe");
  test_hands_pick (hands, "Add Something It Makes False", "At");
  test_hands_pick (hands, "Add Something It Makes True", "At");

  test_hands_command (hands, pane, "Quests", "alt+3");
  test_hands_fill (hands, "Add a Quest", "visit");
  test_hands_pick (hands, "Add to the Goal", "At");
  test_hands_press (hands, pane, "Options");
  test_hands_toggle (hands, "Try again when the world changes");
}

static NornQuestStatus
read_status (const NornWorld *world)
{
  return norn_world_standing (world, 0).status;
}

static void
play (const TestHands *hands)
{
  NornWindow *window = hands->window;

  for (guint32 step = 1; step <= 3; step++)
    {
      test_wait_for (read_status (norn_playback_get_world (window->playback))
                     == NORN_QUEST_UNREACHABLE);
      test_hands_command (hands, window->transport, "Step", "F7");
      test_wait_for (test_playhead (window) == step);
    }
  test_wait_for (read_status (norn_playback_get_world (window->playback)) == NORN_QUEST_REACHABLE);
  test_hands_command (hands, window->quests_view, "Whole Plan", "ctrl+F5");
  test_wait_for (read_status (norn_playback_get_world (window->playback)) == NORN_QUEST_DONE);
}

static void
check_what_was_saved (const char *folder)
{
  g_autoptr (NornCompilation) saved = test_load (folder);
  NornWorld *world = test_world (saved, 1);

  g_assert_cmpuint (saved->diagnostics->len, ==, 0);
  g_assert_cmpint (test_catch_up (world, G_MAXINT32), ==, NORN_OK);
  for (guint32 step = 0; step < 3; step++)
    {
      for (guint32 event = 0; event < 3; event++)
        g_assert_cmpint (norn_world_is_eligible (world, 0, event), ==, event == step);
      g_assert_cmpint (read_status (world), ==, NORN_QUEST_UNREACHABLE);
      g_assert_cmpint (test_play (world, "Skate(shore, island)"), !=, NORN_OK);
      g_assert_cmpint (norn_world_run (world, 1, NULL), ==, NORN_OK);
    }
  test_assert_text (test_story (world, 0), "Cold snap, Snow falls, Lake freezes");
  g_assert_cmpint (read_status (world), ==, NORN_QUEST_REACHABLE);
  g_assert_cmpint (test_play (world, "Skate(shore, island)"), ==, NORN_OK);
  g_assert_cmpint (read_status (world), ==, NORN_QUEST_DONE);
  g_assert_cmpint (test_play (world, "Skate(shore, island)"), !=, NORN_OK);
  norn_world_free (world);
}

static void
build_and_play (gboolean has_mouse, const char *name)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), name, NULL);
  TestHands hands = { .has_mouse = has_mouse };

  make_project (&hands, name);
  make_events (&hands);
  make_rule (&hands);
  make_quest (&hands);
  play (&hands);
  test_hands_command (&hands, hands.window, "Save", "ctrl+s");
  test_wait_for (test_shows (hands.window, "Saved"));
  check_what_was_saved (folder);
  test_close (hands.window);
}

static void
test_a_world_is_built_by_mouse (void)
{
  build_and_play (TRUE, "lake");
}

static void
test_a_world_is_built_by_keyboard (void)
{
  build_and_play (FALSE, "pond");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/newcomer/a-world-is-built-by-mouse", test_a_world_is_built_by_mouse);
  g_test_add_func ("/newcomer/a-world-is-built-by-keyboard", test_a_world_is_built_by_keyboard);
  return g_test_run ();
}
