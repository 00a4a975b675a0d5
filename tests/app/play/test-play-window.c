/* The Play view in the whole window, under real keys and clicks. */
#include "app/play/journal.h"
#include "app/window/window-private.h"
#include "harbour.h"
#include "player.h"
#include "support/driver.h"

static NornWindow *
open_game (const char *name)
{
  g_autofree char *path = test_write_harbour (name, NULL, NULL);
  NornWindow *window = test_open (path);

  test_wait_for (test_shows (window->play_view, "Year 1"));
  return window;
}

static gboolean
shows_the_newest (NornWindow *window)
{
  GdkRectangle page, end;
  GtkTextIter iter;

  gtk_text_buffer_get_end_iter (gtk_text_view_get_buffer (test_find_tale (window)), &iter);
  gtk_text_view_get_iter_location (test_find_tale (window), &iter, &end);
  gtk_text_view_get_visible_rect (test_find_tale (window), &page);
  return page.y > 0 && end.y <= page.y + page.height;
}

static const char *
read_refusal (NornWindow *window)
{
  GObject *label = gtk_widget_get_template_child (GTK_WIDGET (window->play_view),
                                                  NORN_TYPE_PLAY_VIEW, "refusal_text");

  return gtk_widget_get_mapped (GTK_WIDGET (label)) ? gtk_label_get_text (GTK_LABEL (label)) : "";
}

static void
test_a_game_is_played_by_pointer (void)
{
  NornWindow *window = open_game ("pointer");
  graphene_rect_t before, after;

  g_assert_false (gtk_widget_get_visible (window->source_pane));
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (window->timeline)));
  test_press_in_play (window, "Sail for Reef");
  test_wait_for (test_lists (test_find_quest_log (window), NORN_TYPE_ROW_LIST,
                             "Quests | The long voyage | Housed (Crew) | Sail for Isle | *"));

  /* It is no longer legal, and Sell has come, but nothing moves under the pointer. */
  test_wait_for_scene (window);
  test_press_in_play (window, "Buy some Silk");
  g_assert_true (gtk_widget_compute_bounds (test_find_in_play (window, "Buy some Silk"),
                                            GTK_WIDGET (window), &before));
  test_wait_for (test_tells (window, "*› Buy some Silk\nYou buy <Silk>.\n"));
  test_wait_for_scene (window);
  g_assert_true (gtk_widget_compute_bounds (test_find_in_play (window, "Buy some Silk"),
                                            GTK_WIDGET (window), &after));
  g_assert_true (graphene_rect_equal (&before, &after));

  test_press_in_play (window, "Unavailable");
  test_wait_for (test_shows (window->play_view, "Why?"));
  test_press_in_play (window, "Retire");
  test_wait_for (test_lists (window->inspector, NORN_TYPE_WHY_PANE, "*14*"));
  test_press_in_play (window, "Unavailable");

  test_press_in_play (window, "Undo");
  test_wait_for (test_playhead (window) == 1 && test_tells (window, "*› Sail for Reef\n"));
  for (guint32 year = 2; year <= 5; year++)
    {
      test_press_in_play (window, "Let Time Pass");
      test_wait_for (test_playhead (window) == 4 * year - 3);
    }
  g_assert_cmpuint (norn_world_count_branches (norn_playback_get_world (window->playback)), ==, 2);
  test_press_in_play (window, "Retire");
  test_wait_for (test_shows (window->play_view, "The End")
                 && test_tells (window, "*You go home.\n"));
  test_press_in_play (window, "Begin Again");
  test_wait_for (test_find_in_play (window, "Gamble") != NULL && test_playhead (window) == 0);

  test_keys ("ctrl+6");
  test_wait_for (gtk_widget_get_mapped (window->source_pane)
                 && gtk_widget_get_mapped (window->sidebar));
  test_close (window);
}

static void
test_a_game_is_played_by_keys (void)
{
  NornWindow *window = open_game ("keys");
  GtkDropDown *language = test_find (window->play_view, GTK_TYPE_DROP_DOWN, "The Game’s Language");

  /* The focus starts on the move that the plan suggests. */
  test_wait_for_scene (window);
  test_keys ("Return");
  test_wait_for (test_tells (window, "*› Sail for Reef\n"));
  test_keys ("ctrl+m");
  test_enter ("give");
  test_wait_for (test_find_in_play (window, "Gamble") == NULL);
  test_wait_for_scene (window);
  test_enter ("11");
  test_wait_for (g_str_has_prefix (read_refusal (window), "Give(11) cannot be applied here."));
  test_keys ("BackSpace Return");
  test_wait_for (test_lists (window, NORN_TYPE_JOURNAL, "Now | You have 9 gold at Tau."));
  test_keys ("ctrl+f Escape alt+BackSpace shift+F6");
  test_wait_for (test_shows (window->play_view, "Year 5") && test_playhead (window) == 17);

  g_action_group_activate_action (G_ACTION_GROUP (window), "rounds", g_variant_new_uint32 (50));
  test_wait_for (test_tells (window, "*Year 55\n") && shows_the_newest (window));
  gtk_drop_down_set_selected (language, 1);
  test_wait_for (test_tells (window, "*Wypłata.\nYear 55\n") && shows_the_newest (window)
                 && test_find_in_play (window, "Kup ryby") != NULL);
  test_close (window);
}

static void
test_enter_prefers_the_words_in_their_order (void)
{
  g_autofree char *path =
      test_write_harbour ("order", "'Buy some #good#'",
                          "[{'when': 'good = Fish', 'text': 'Buy 2 for 6'}, 'Buy 6 for 18']");
  NornWindow *window = test_open (path);

  test_wait_for (test_find_in_play (window, "Buy 6 for 18") != NULL);
  test_keys ("ctrl+m");
  test_type ("no such move");
  test_keys ("ctrl+m");
  test_enter ("buy 6");
  test_wait_for (test_playhead (window) == 1);
  test_wait_for_scene (window);
  g_assert_true (test_tells (window, "*You buy <Silk>.*"));
  /* The search has done its work, and hides no move. */
  g_assert_nonnull (test_find_in_play (window, "Gamble"));
  test_close (window);
}

static void
test_the_notice_of_errors_covers_no_control (void)
{
  NornWindow *window = open_game ("notice");
  gpointer controls[] = { test_find (window->play_view, GTK_TYPE_DROP_DOWN, NULL),
                          test_find (window->play_view, GTK_TYPE_SEARCH_ENTRY, NULL),
                          test_find_in_play (window, "Gamble") };
  graphene_rect_t notice, control;

  gtk_label_set_text (window->notice_text, "The text has errors. This is its last good version.");
  gtk_widget_set_visible (window->notice, TRUE);
  test_wait_for (gtk_widget_get_height (window->notice) > 0);
  g_assert_true (gtk_widget_compute_bounds (window->notice, GTK_WIDGET (window), &notice));
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    {
      g_assert_true (gtk_widget_compute_bounds (controls[i], GTK_WIDGET (window), &control));
      g_assert_false (graphene_rect_intersection (&notice, &control, NULL));
    }
  test_close (window);
}

static void
test_other_projects_open_on_their_text (void)
{
  g_autofree char *plain = test_write_project ("plain.json", "{'events': [{'name': 'Tick'}]}");
  g_autofree char *flawed = test_write_harbour ("flawed", "'weight'", "'wieght'");
  NornWindow *window = test_open (plain);

  test_wait_for (norn_session_has_caught_up (window->session));
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (window->play_view)));
  test_close (window);

  window = test_open (flawed);
  test_wait_for (norn_session_has_caught_up (window->session));
  g_assert_true (gtk_widget_get_visible (window->source_pane));
  test_keys ("ctrl+p");
  test_wait_for (test_find_in_play (window, "Gamble") != NULL);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/play-window/pointer", test_a_game_is_played_by_pointer);
  g_test_add_func ("/play-window/keys", test_a_game_is_played_by_keys);
  g_test_add_func ("/play-window/order-of-words", test_enter_prefers_the_words_in_their_order);
  g_test_add_func ("/play-window/other-projects", test_other_projects_open_on_their_text);
  g_test_add_func ("/play-window/notice", test_the_notice_of_errors_covers_no_control);
  return g_test_run ();
}
