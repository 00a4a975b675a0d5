/* Facts, the console and quick fixes in the whole window, driven by real keys and clicks. */
#include "app/console/console-view.h"
#include "app/inspector/state-editor.h"
#include "app/watch/chart.h"
#include "app/widgets/histogram.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/worlds.h"

#define GAME "holds(Ann, Axe).\nhit(c, 1d1+4) :- holds(c, Axe).\ncard(Omens, Crow).\n"

static NornWindow *
open_game (const char *name, const char *text)
{
  g_autofree char *path = test_write_project (name, text);
  NornWindow *window = test_open (path);

  test_wait_for (norn_session_has_caught_up (window->session)
                 && norn_editor_get_buffer (window->editor, path) != NULL);
  return window;
}

/* Presses the button in the row of a fact or a deck: the one with that text, or else the last. */
static void
press_beside (NornWindow *window, const char *row, const char *text)
{
  GtkWidget *view;

  test_wait_for_frame (GTK_WIDGET (window));
  view = gtk_widget_get_ancestor (test_find (window->world_pane, GTK_TYPE_LABEL, row),
                                  NORN_TYPE_ROW_VIEW);
  test_press (text != NULL ? test_find (view, GTK_TYPE_BUTTON, text)
                           : gtk_widget_get_last_child (view));
}

static void
test_row_buttons_take_steps (void)
{
  NornWindow *window = open_game ("buttons.ent", GAME);
  const char *start =
      "Decks | Omens (1 of 1 left) | card (1) | card(Omens, Crow) | hit (1) | hit(Ann, 1d1+4) (roll) | holds (1) | holds(Ann, Axe)";

  g_assert_true (test_lists (window, NORN_TYPE_WORLD_PANE, start));
  g_assert_null (test_find (window, GTK_TYPE_BUTTON, "Step"));
  press_beside (window, "hit(Ann, 1d1+4)", "roll");
  test_wait_for (test_lists (window, NORN_TYPE_WORLD_PANE, "*hit(Ann, 5) (reroll)*"));
  g_assert_true (test_shows (window->world_pane, "Step 1: Roll hit(Ann, ?)"));
  press_beside (window, "Omens", "draw");
  test_wait_for (
      test_lists (window, NORN_TYPE_WORLD_PANE, "*Omens (0 of 1 left)*drawn(Omens, Crow, 1)*"));
  press_beside (window, "Omens", NULL);
  test_wait_for (test_shows (window->world_pane, "Step 3: Shuffle Omens"));
  press_beside (window, "holds(Ann, Axe)", NULL);
  test_wait_for (test_shows (window->world_pane, "2 facts went"));

  test_keys ("ctrl+e");
  test_wait_for (test_shows (window, "State a Fact at the Playhead"));
  test_enter ("holds(Bo, Axe)");
  test_wait_for (test_lists (window, NORN_TYPE_WORLD_PANE, "*hit(Bo, 1d1+4) (roll)*"));

  norn_playback_move (window->playback, -5);
  test_wait_for (test_lists (window, NORN_TYPE_WORLD_PANE, start));
  test_wait_for_frame (GTK_WIDGET (window));
  test_press (test_find (window->world_pane, GTK_TYPE_LABEL, "card"));
  test_wait_for (test_lists (window, NORN_TYPE_WORLD_PANE, "*card (1) | hit (1)*"));
  test_wait_for_frame (GTK_WIDGET (window));
  test_press (test_find (window->world_pane, GTK_TYPE_LABEL, "holds(Ann, Axe)"));
  test_wait_for (g_strcmp0 (norn_playback_get_selected_clause (window->playback), "holds(Ann, Axe)")
                 == 0);
  test_close (window);
}

static void
test_the_console_works_by_keyboard (void)
{
  NornWindow *window = open_game ("console.ent", GAME);
  NornCompilation *played;

  test_keys ("ctrl+grave");
  test_wait_for (test_find (window, NORN_TYPE_CONSOLE_VIEW, NULL) != NULL);
  test_type ("hol");
  test_keys ("Tab");
  test_enter ("(Bo, Axe)");
  test_wait_for (test_shows (window->problems, "hit(Bo, 1d1+4)"));
  test_enter ("why hit(Bo, ?)");
  test_wait_for (gtk_widget_get_mapped (GTK_WIDGET (window->why_pane)));
  test_enter ("odds 2d6");
  test_wait_for (test_find (window->problems, NORN_TYPE_HISTOGRAM, NULL) != NULL);

  test_enter ("armed(c) :- holds(c, ?)");
  test_enter ("? armed(?)");
  test_wait_for (test_shows (window->problems, "armed(Bo)"));
  g_assert_true (test_lists (window, NORN_TYPE_FILES, "console.ent"));
  g_assert_true (test_lists (window, NORN_TYPE_OUTLINE, "hit | if holds(c, Axe)"));
  played = norn_playback_get_compilation (window->playback);
  norn_session_reveal (window->session, played, (NornSpan){ 1, 1, 0, 5 }, TRUE);
  test_wait_for (test_shows (window->problems, "armed(c) :- holds(c, ?)."));
  g_assert_true (g_str_has_suffix (norn_editor_get_current_path (window->editor), "/console.ent"));
  test_close (window);
}

static gboolean
has_copied (NornWindow *window, const char *text)
{
  GdkContentProvider *content =
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (window)));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  return content != NULL && gdk_content_provider_get_value (content, &value, NULL)
         && g_str_equal (g_value_get_string (&value), text);
}

static void
test_the_console_can_be_copied (void)
{
  NornWindow *window = open_game ("copy.ent", GAME);

  test_keys ("ctrl+grave");
  test_wait_for (test_find (window, NORN_TYPE_CONSOLE_VIEW, NULL) != NULL);
  test_enter ("odds 1d2");
  test_enter ("holds(Bo, Cup)");
  test_wait_for (test_shows (window->problems, "Step 1: 1 fact came"));
  test_keys ("ctrl+shift+c");
  test_wait_for (has_copied (
      window,
      "> odds 1d2\n1d2\n1\t0.5\n2\t0.5\n> holds(Bo, Cup)\nStep 1: 1 fact came\n+ holds(Bo, Cup)\n"));
  test_keys ("shift+Tab ctrl+c");
  test_wait_for (has_copied (window, "holds(Bo, Cup)"));
  test_close (window);
}

/* The driver waits for the main loop to go idle, which it does not while the rules are at work. */
static gboolean
drop_step (gpointer window)
{
  GtkWidget *label = test_find (NORN_WINDOW (window)->world_pane, GTK_TYPE_LABEL, "Drop Step");

  if (label == NULL)
    return G_SOURCE_CONTINUE;
  g_signal_emit_by_name (gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON), "clicked");
  return G_SOURCE_REMOVE;
}

static void
test_a_runaway_step_leaves_the_window_alive (void)
{
  NornWindow *window = open_game (
      "runaway.ent",
      "up(x + 1) :- up(x).\nn(x + 1) :- n(x) & x < 3000.\nodd(x) :- n(x) & n(y) & n(z) & x * y * z < 0.");

  test_keys ("ctrl+grave");
  test_wait_for (test_find (window, NORN_TYPE_CONSOLE_VIEW, NULL) != NULL);
  test_enter ("up(0)");
  test_enter ("? up(?)");
  test_wait_for (test_shows (window->problems, "No match"));
  g_timeout_add (50, drop_step, window);
  test_enter ("n(0)");
  test_wait_for (
      test_shows (window->problems, "That step was dropped before the rules had settled on it.")
      && !test_shows (window, "Applying the rules…"));
  g_assert_cmpuint (norn_world_branch (norn_playback_get_world (window->playback), 0).length, ==,
                    0);
  test_close (window);
}

static void
test_a_fix_is_one_step_of_undo (void)
{
  NornWindow *window = open_game (
      "fix.ent",
      "// é\nholds(Ann, Axe).\nholds(Bo, Axe).\narmed(c) :- hlods(c, ?).\nergo armed(Ann).\n");

  test_wait_for (
      test_lists (window, NORN_TYPE_OUTLINE, "armed | if hlods(c, ?) | Claims | armed(Ann)"));
  test_press (test_find (window->outline, GTK_TYPE_LABEL, "if hlods(c, ?)"));
  test_wait_for (test_cursor_line (window, norn_editor_get_current_path (window->editor)) == 4);
  gtk_paned_set_position (GTK_PANED (window->source_pane), 200);
  test_wait_for_frame (GTK_WIDGET (window));
  test_press (test_find (window->problems, GTK_TYPE_BUTTON, "Fix"));
  test_wait_for (test_shows (window, "No problems"));
  test_keys ("ctrl+z");
  test_wait_for (test_lists (window, NORN_TYPE_OUTLINE, "armed | if hlods(c, ?)*"));
  test_wait_for (
      !norn_editor_is_modified (window->editor, norn_editor_get_current_path (window->editor)));
  test_close (window);
}

static void
test_a_variable_is_set_and_charted (void)
{
  g_autofree char *manifest = test_write_project ("purse/norn.json", "{'name': 'The <Purse>'}");
  g_autofree char *events = test_write_project (
      "purse/events.json", "{'variables': {'gold': 0}, 'events': [{'name': 'Earn',"
                           " 'effects': {'gold': '+= 2'}, 'outcomes': [{'name': 'Fairly'}]}]}");
  NornWindow *window = test_open (manifest);
  GtkWidget *chart;

  test_wait_for (test_lists (window, NORN_TYPE_WORLD_PANE, "Variables | gold (0)"));
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "The <Purse>");
  g_assert_true (test_lists (window, NORN_TYPE_OUTLINE, "Earn (100%) | Fairly | Variables | gold"));
  norn_playback_run (window->playback, 9);
  test_wait_for (test_shows (window, "gold: 16 → 18"));

  test_press (test_find (window->world_pane, GTK_TYPE_BUTTON, "chart"));
  test_wait_for ((chart = test_find (window, NORN_TYPE_CHART, NULL)) != NULL);
  test_wait_for (test_charts (window, "gold: 18 at step 9"));
  test_wait_for_frame (chart);
  test_click (chart, 15, 50);
  test_wait_for (test_lists (window, NORN_TYPE_WORLD_PANE, "Variables | gold (0)"));
  test_keys ("Right Right");
  test_wait_for (test_lists (window, NORN_TYPE_WORLD_PANE, "Variables | gold (4)"));

  test_keys ("ctrl+e");
  test_wait_for (test_find (window, NORN_TYPE_STATE_EDITOR, NULL) != NULL);
  test_type ("GOLD");
  test_keys ("Return");
  test_type ("7.50");
  test_keys ("Return");
  test_wait_for (test_shows (window, "gold: 4 → 7.5"));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/world-pane/row-buttons-take-steps", test_row_buttons_take_steps);
  g_test_add_func ("/world-pane/the-console-works-by-keyboard", test_the_console_works_by_keyboard);
  g_test_add_func ("/world-pane/the-console-can-be-copied", test_the_console_can_be_copied);
  g_test_add_func ("/world-pane/a-runaway-step-leaves-the-window-alive",
                   test_a_runaway_step_leaves_the_window_alive);
  g_test_add_func ("/world-pane/a-fix-is-one-step-of-undo", test_a_fix_is_one_step_of_undo);
  g_test_add_func ("/world-pane/a-variable-is-set-and-charted", test_a_variable_is_set_and_charted);
  return g_test_run ();
}
