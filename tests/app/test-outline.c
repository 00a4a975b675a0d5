/* The outline of a project with storylines. */
#include "app/sidebar/outline.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/worlds.h"

static NornWindow *
open_towns (void)
{
  g_autofree char *path = test_write_world (
      "towns", "{'clock': 'year', 'events': [{'name': 'Rest', 'trigger': 'player'}]}",
      "town(Ash). town(Elm). port(Elm).", "");
  g_autofree char *town = test_json ("{'each': 'town(t)', 'variables': {'people': 9}, 'events': ["
                                     "{'name': 'Farm'}, {'name': 'Fish', 'when': 'port(t)'}]}");
  NornWindow *window;

  g_free (test_write ("towns/town.json", town, -1));
  window = test_open (path);
  test_wait_for (test_lists (window, NORN_TYPE_OUTLINE,
                             "Main storyline | Rest (player) | town (Ash) | Farm (100%) | Fish | "
                             "Variables | year (clock) | people (town)"));
  return window;
}

static void
test_odds_are_those_of_the_selected_storyline (void)
{
  NornWindow *window = open_towns ();
  const NornWorld *world = norn_playback_get_world (window->playback);

  norn_playback_set_storyline (window->playback, norn_world_find_storyline (world, 1, "Elm"));
  test_wait_for (
      test_lists (window, NORN_TYPE_OUTLINE,
                  "Main storyline | Rest (player) | town (Elm) | Farm (50%) | Fish (50%) | "
                  "Variables | year (clock) | people (town)"));
  test_close (window);
}

static void
test_a_filter_keeps_an_events_ruleset (void)
{
  NornWindow *window = open_towns ();
  GtkWidget *filter = test_find (window->outline, GTK_TYPE_SEARCH_ENTRY, NULL);

  gtk_editable_set_text (GTK_EDITABLE (filter), "town");
  test_wait_for (test_lists (window, NORN_TYPE_OUTLINE, "town (Ash) | Farm (100%) | Fish"));
  gtk_editable_set_text (GTK_EDITABLE (filter), "fish");
  test_wait_for (test_lists (window, NORN_TYPE_OUTLINE, "town (Ash) | Fish"));
  g_signal_emit_by_name (filter, "activate");
  test_wait_for (norn_playback_get_selected_event (window->playback) == 2);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/outline/odds-are-those-of-the-selected-storyline",
                   test_odds_are_those_of_the_selected_storyline);
  g_test_add_func ("/outline/a-filter-keeps-an-events-ruleset",
                   test_a_filter_keeps_an_events_ruleset);
  return g_test_run ();
}
