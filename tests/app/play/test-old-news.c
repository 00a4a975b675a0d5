/* The showcase, from the start page to an ending, under real keys and clicks. */
#include "app/play/journal.h"
#include "app/start/start-window.h"
#include "player.h"
#include "support/driver.h"

static NornWindow *
open_first_sample (void)
{
  NornWindow *window;
  GtkWidget *start, *row;

  g_application_activate (G_APPLICATION (test_application ()));
  test_wait_for ((start = test_find_window (NORN_TYPE_START_WINDOW)) != NULL);
  row =
      gtk_widget_get_ancestor (test_find (start, GTK_TYPE_LABEL, "Old News"), ADW_TYPE_ACTION_ROW);
  g_assert_null (gtk_widget_get_prev_sibling (row));
  g_assert_true (gtk_widget_activate (row));
  test_wait_for ((window = test_find_window (NORN_TYPE_WINDOW)) != NULL);
  /* As build-aux/run asks. The game must still wait for its player. */
  norn_window_play (window);
  test_wait_for (test_shows (window->play_view, "Year 1"));
  g_assert_false (norn_playback_get_playing (window->playback));
  g_assert_true (test_open (norn_session_get_path (window->session)) == window);
  norn_playback_set_seed (window->playback, 1);
  return window;
}

/* By the words of its name, since prices vary. */
static void
make_move (NornWindow *window, const char *words)
{
  guint32 before;

  test_wait_for_scene (window);
  before = test_playhead (window);
  test_keys ("ctrl+m");
  test_enter (words);
  test_wait_for (test_playhead (window) == before + 1);
}

static void
sail (NornWindow *window, const char *move, const char *arrival)
{
  guint32 before = test_playhead (window);

  test_press_in_play (window, move);
  test_wait_for (test_playhead (window) == before + 1);
  test_wait_for_scene (window);
  test_keys ("shift+F6");
  test_wait_for (test_shows (window->play_view, arrival));
  /* The pointer is still on its place, but the move is years old. */
  g_assert_null (test_find_in_play (window, move));
}

static void
test_it_is_played_to_an_ending (void)
{
  NornWindow *window = open_first_sample ();

  sail (window, "Sail for Mercy: 2 years", "Year 3");
  make_move (window, "buy 3 crates medicine");
  test_wait_for (
      test_lists (window, NORN_TYPE_JOURNAL, "*3 crates of medicine*Vellum, 2 years ago*"));

  gtk_drop_down_set_selected (
      test_find (window->play_view, GTK_TYPE_DROP_DOWN, "The Game’s Language"), 1);
  test_wait_for (test_tells (window, "*› Leć do Łaski: 2 lata\n*› Kup 3 skrzynie leków za *"));
  sail (window, "Leć do Welinu: 2 lata", "Rok 5");
  make_move (window, "sprzedaj lek");
  sail (window, "Leć do Chrzestnej: 3 lata", "Rok 8");
  make_move (window, "strzel");
  test_wait_for (test_tells (window, "*› Strzel z daleka*Bileter i trafia w kadłub za *"));

  /* The Lamp falls while the player dawdles, and then the fuel runs out. */
  g_action_group_activate_action (G_ACTION_GROUP (window), "rounds", g_variant_new_uint32 (100));
  test_wait_for (test_shows (window->play_view, "The End"));
  g_assert_true (test_tells (window, "*Lampa spadła*↻ Ocal Rybitwę: Ludzie z Rybitwy*"
                                     "Ostatnia audycja z Rybitwy*"));
  test_close (window);
}

#define SMALL_HEIGHT 768

static void
assert_fits (NornWindow *window)
{
  int least;

  test_wait_for_frame (GTK_WIDGET (window));
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
  g_assert_cmpint (least, <=, SMALL_HEIGHT);
}

static gboolean
scrolls (GtkWidget *list)
{
  GtkAdjustment *scroll =
      gtk_scrolled_window_get_vadjustment (test_find (list, GTK_TYPE_SCROLLED_WINDOW, NULL));

  return gtk_adjustment_get_upper (scroll) > gtk_adjustment_get_page_size (scroll);
}

static void
test_it_fits_a_small_screen (void)
{
  NornWindow *window = open_first_sample ();
  GtkWidget *log = test_find_quest_log (window);

  sail (window, "Sail for Mercy: 2 years", "Year 3");
  norn_playback_seek (window->playback, (NornPlace){ 0, 0 });
  test_wait_for (test_shows (window->play_view, "Year 1"));
  sail (window, "Sail for Harrow: 2 years", "Year 3");

  test_wait_for (!scrolls (gtk_widget_get_prev_sibling (log)));

  /* Beside these, the description of the present is far too long for its place. */
  gtk_widget_set_visible (window->inspector, TRUE);
  gtk_widget_set_visible (window->sidebar, TRUE);
  assert_fits (window);
  g_assert_cmpint (gtk_widget_get_height (log), >,
                   gtk_widget_get_height (gtk_widget_get_parent (log)) / 3);

  test_press (test_find (window->files, GTK_TYPE_LABEL, "fight.ent"));
  test_wait_for (gtk_widget_get_mapped (window->source_pane));
  assert_fits (window);

  test_keys ("ctrl+6 ctrl+grave ctrl+h");
  test_wait_for (test_shows (window->inspector, "chart"));
  test_press (test_find (window->inspector, GTK_TYPE_BUTTON, "chart"));
  test_wait_for (test_charts (window->inspector, "*year*"));
  gtk_expander_set_expanded (test_find (window->inspector, GTK_TYPE_EXPANDER, NULL), TRUE);
  test_wait_for (*gtk_label_get_text (
                     test_find (test_find (test_find (window->inspector, GTK_TYPE_EXPANDER, NULL),
                                           GTK_TYPE_VIEWPORT, NULL),
                                GTK_TYPE_LABEL, NULL))
                 != '\0');
  assert_fits (window);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/old-news/played-to-an-ending", test_it_is_played_to_an_ending);
  g_test_add_func ("/old-news/fits-a-small-screen", test_it_fits_a_small_screen);
  return g_test_run ();
}
