/* The table of facts and the rule builder in the real window, by keyboard alone. */
#include "app/widgets/picker.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/scratch.h"

#define START "weight(Rope, 3). // coiled\nweight(Tin, 1).\n"

static gboolean
has_text (NornWindow *window, const char *path, const char *expected)
{
  g_autoptr (NornSource) source = norn_session_read (window->session, path);

  return source != NULL && g_str_equal (norn_source_text (source), expected);
}

static void
pick (NornWindow *window, const char *typed)
{
  test_keys ("Return");
  test_wait_for (test_find (window, NORN_TYPE_PICKER, NULL) != NULL);
  test_enter (typed);
  test_wait_for (test_find (window, NORN_TYPE_PICKER, NULL) == NULL);
}

static NornWindow *
open_project (const char *path)
{
  NornWindow *window = test_open (path);

  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  return window;
}

static NornWindow *
open_table (const char *path)
{
  NornWindow *window = open_project (path);

  test_keys ("ctrl+shift+l");
  test_wait_for (test_shows (window, "No Relation Chosen"));
  pick (window, "weight");
  test_wait_for (test_shows (window, "2 facts"));
  return window;
}

static void
undo_to_start (NornWindow *window, const char *path, guint steps)
{
  while (steps-- > 0)
    test_keys ("ctrl+z");
  test_wait_for (has_text (window, path, START));
}

static void
test_table (void)
{
  g_autofree char *path = test_write ("table/gear.ent", START, -1);
  NornWindow *window = open_table (path);

  test_keys ("Right 4 Return Insert");
  test_enter ("Old Net\t1,5");
  test_wait_for (has_text (
      window, path, "weight(Rope, 4). // coiled\nweight(Tin, 1).\nweight(\"Old Net\", 1.5).\n"));

  test_keys ("Up Right");
  test_enter ("1,500");
  test_wait_for (test_shows (
      window, "“1,500” could mean 1500 or 1.500. Write one of those, or put it in quotes."));
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), "Oar\t2\r\n007\t5\r\n");
  test_keys ("Escape Home Return ctrl+v");
  test_wait_for (test_shows (window, "4 facts"));
  test_keys ("ctrl+Home shift+Down shift+Delete");
  test_wait_for (has_text (window, path, "// coiled\nweight(Oar, 2).\nweight(\"007\", 5).\n"));

  undo_to_start (window, path, 5);
  test_wait_for (test_shows (window, "weight(Rope, 3), in gear.ent"));
  test_close (window);
}

static void
test_large_edits_are_whole_steps (void)
{
  g_autofree char *path = test_write ("large/gear.ent", START, -1);
  g_autoptr (GString) rows = g_string_new (NULL), pasted = g_string_new (START),
                      narrowed = g_string_new ("weight(Rope). // coiled\nweight(Tin).\n");
  NornWindow *window = open_table (path);

  for (guint row = 0; row < 5000; row++)
    {
      g_string_append_printf (rows, "Barrel%u\t%u\n", row, row);
      g_string_append_printf (pasted, "weight(Barrel%u, %u).\n", row, row);
      g_string_append_printf (narrowed, "weight(Barrel%u).\n", row);
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), rows->str);
  test_keys ("Down Down ctrl+v");
  test_wait_for (test_shows (window, "5002 facts") && has_text (window, path, pasted->str));
  test_keys ("ctrl+Home Right");
  gtk_widget_activate_action (GTK_WIDGET (window->table_view), "table.remove-columns", NULL);
  test_wait_for (has_text (window, path, narrowed->str)
                 && gtk_text_view_get_editable (norn_editor_get_view (window->editor)));
  undo_to_start (window, path, 2);
  test_close (window);
}

static void
test_an_open_cell_follows_its_fact (void)
{
  g_autofree char *path = test_write ("moved/gear.ent", START, -1);
  NornWindow *window = open_table (path);

  test_keys ("Right 4");
  test_wait_for (test_find (window->table_view, GTK_TYPE_ENTRY, NULL) != NULL);
  g_free (test_write ("moved/gear.ent", "weight(Oar, 3).\n" START, -1));
  test_wait_for (test_shows (window, "3 facts"));
  test_keys ("Return ctrl+s");
  test_wait_for (
      has_text (window, path, "weight(Oar, 3).\nweight(Rope, 4). // coiled\nweight(Tin, 1).\n")
      && !norn_editor_is_modified (window->editor, path));
  test_close (window);
}

static void
test_builder (void)
{
  g_autofree char *path = test_write ("builder/gear.ent", START, -1);
  NornWindow *window = open_project (path);

  test_keys ("ctrl+l");
  test_wait_for (test_shows (window, "State"));
  test_keys ("alt+Up");
  test_wait_for (test_shows (window, "Rules and Facts"));
  pick (window, "heavy");
  test_wait_for (test_shows (window, "Choose a condition"));
  pick (window, "weight");
  test_wait_for (test_shows (window, "2 matches") && test_shows (window, "heavy(Tin)"));
  test_keys ("shift+Tab");
  pick (window, "Compare Two Values");
  test_wait_for (test_shows (window, "is more than"));
  test_keys ("Tab Tab");
  pick (window, "2");
  test_wait_for (test_shows (window, "1 match") && !test_shows (window, "heavy(Tin)"));
  g_assert_true (test_shows (window, "heavy(Rope)"));
  g_assert_true (
      has_text (window, path, START "heavy(thing) :- weight(thing, weight) & weight > 2.\n"));
  undo_to_start (window, path, 4);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rule-window/table", test_table);
  g_test_add_func ("/rule-window/large", test_large_edits_are_whole_steps);
  g_test_add_func ("/rule-window/moved-cell", test_an_open_cell_follows_its_fact);
  g_test_add_func ("/rule-window/builder", test_builder);
  return g_test_run ();
}
