#include "player.h"

#include "app/play/journal.h"
#include "app/play/tale-view.h"
#include "support/driver.h"

void
test_wait_for_scene (NornWindow *window)
{
  test_wait_for (norn_game_has_caught_up (norn_play_view_get_game (window->play_view)));
  test_wait_for_frame (GTK_WIDGET (window));
}

GtkWidget *
test_find_in_play (NornWindow *window, const char *text)
{
  return test_find (window->play_view, GTK_TYPE_BUTTON, text);
}

void
test_press_in_play (NornWindow *window, const char *text)
{
  test_wait_for (test_find_in_play (window, text) != NULL);
  test_wait_for_scene (window);
  test_press (test_find_in_play (window, text));
}

GtkWidget *
test_find_quest_log (NornWindow *window)
{
  return gtk_widget_get_last_child (test_find (window, NORN_TYPE_JOURNAL, NULL));
}

GtkTextView *
test_find_tale (NornWindow *window)
{
  return test_find (test_find (window, NORN_TYPE_TALE_VIEW, NULL), GTK_TYPE_TEXT_VIEW, NULL);
}

gboolean
test_tells (NornWindow *window, const char *pattern)
{
  g_autofree char *text = NULL;

  g_object_get (gtk_text_view_get_buffer (test_find_tale (window)), "text", &text, NULL);
  return g_pattern_match_simple (pattern, text);
}
