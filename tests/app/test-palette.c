/* The command palette, the shortcuts window and the preferences. */
#include <string.h>

#include "app/commands.h"
#include "app/preferences/preferences-window.h"
#include "app/widgets/picker.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/scratch.h"

static NornWindow *
open_weather (const char *name)
{
  g_autofree char *path = test_write_world (
      name, "{'events': [{'name': 'Rain'},\n{'name': 'Hard frost', 'when': 'cold(?)'}]}",
      "month(May).\ncold(m) :- month(m).", "");
  NornWindow *window = test_open (path);

  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  return window;
}

static void
pick (NornWindow *window, const char *typed, const char *first_row)
{
  test_keys ("ctrl+shift+p");
  test_wait_for (test_find (window, NORN_TYPE_PICKER, NULL) != NULL);
  test_type (typed);
  test_wait_for (test_lists (window, NORN_TYPE_PICKER, first_row));
  test_keys ("Return");
  test_wait_for (test_find (window, NORN_TYPE_PICKER, NULL) == NULL);
}

static void
test_it_runs_commands_and_goes_to_names (void)
{
  NornWindow *window = open_weather ("palette");

  pick (window, "10 run", "Run 10 Steps | Run 100 Steps");
  test_wait_for (norn_world_place (norn_playback_get_world (window->playback)).step == 10);
  pick (window, "frost", "Hard frost (Event)");
  test_wait_for (norn_playback_get_selected_event (window->playback) == 1);
  pick (window, "cold", "cold (Relation)");
  g_assert_true (g_str_has_suffix (norn_editor_get_current_path (window->editor), ".ent"));
  test_wait_for (
      norn_editor_get_buffer (window->editor, norn_editor_get_current_path (window->editor)) != NULL
      && test_cursor_line (window, norn_editor_get_current_path (window->editor)) == 2);
  test_close (window);
}

static void
assert_all_are_commands (gpointer group, const char *prefix)
{
  g_auto (GStrv) names = g_action_group_list_actions (group);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *action = g_strconcat (prefix, names[i], NULL);
      const NornCommand *command = norn_list_commands ();

      while (command->action != NULL && !g_str_equal (command->action, action))
        command++;
      if (g_action_group_get_action_parameter_type (group, names[i]) == NULL)
        g_assert_cmpstr (command->action, ==, action);
    }
}

static void
test_every_action_is_a_command (void)
{
  NornWindow *window = open_weather ("actions");
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  assert_all_are_commands (window, "win.");
  assert_all_are_commands (test_application (), "app.");
  for (const NornCommand *command = norn_list_commands (); command->action != NULL; command++)
    {
      g_autofree char *name = g_strndup (command->action + 4, strcspn (command->action + 4, ":("));
      gpointer group = *command->action == 'w' ? (gpointer) window : test_application ();

      g_assert_true (g_action_group_has_action (group, name));
      g_assert_true (command->keys == NULL || g_hash_table_add (keys, (gpointer) command->keys));
    }
  test_close (window);
}

static gboolean
lists_command (GtkWidget *widget, const NornCommand *command)
{
  g_autofree char *action = NULL, *keys = NULL;
  GtkWidget *child = gtk_widget_get_first_child (widget);

  if (GTK_IS_SHORTCUTS_SHORTCUT (widget))
    {
      g_object_get (widget, "action-name", &action, "accelerator", &keys, NULL);
      return g_strcmp0 (action, command->action) == 0 || g_strcmp0 (keys, command->keys) == 0;
    }
  while (child != NULL && !lists_command (child, command))
    child = gtk_widget_get_next_sibling (child);
  return child != NULL;
}

static void
assert_fits (gpointer widget, int width, int height)
{
  GtkRequisition size;

  gtk_widget_get_preferred_size (widget, NULL, &size);
  g_assert_cmpint (size.width, <=, width);
  g_assert_cmpint (size.height, <=, height);
}

static void
test_the_shortcuts_are_all_listed_and_fit_a_small_screen (void)
{
  NornWindow *window = open_weather ("shortcuts");
  GtkWidget *help =
      GTK_WIDGET (gtk_application_window_get_help_overlay (GTK_APPLICATION_WINDOW (window)));
  GtkPopover *menu = gtk_menu_button_get_popover (window->menu_button);

  for (const NornCommand *command = norn_list_commands (); command->action != NULL; command++)
    if (command->keys != NULL && !lists_command (help, command))
      g_test_fail_printf ("The shortcuts window lacks %s", command->action);
  test_keys ("F10");
  test_wait_for_frame (GTK_WIDGET (menu));
  assert_fits (gtk_popover_get_child (menu), 1366, 768 - 100);
  test_keys ("Escape");
  assert_fits (help, 1366, 768 - 30);
  test_close (window);
}

static int
font_size_of (GtkWidget *widget)
{
  return pango_font_description_get_size (
      pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
}

static void
test_preferences_show_at_once_and_are_kept (void)
{
  NornWindow *window = open_weather ("preferences");
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), "norn/preferences.ini", NULL);
  g_autoptr (NornPreferences) later = g_object_new (NORN_TYPE_PREFERENCES, NULL);
  g_autofree char *font = NULL;
  GtkWidget *view;
  int usual;

  test_wait_for ((view = test_find (window->editor, GTK_SOURCE_TYPE_VIEW, NULL)) != NULL);
  test_wait_for_frame (view);
  usual = font_size_of (view);
  for (guint colors = 0; colors < 10; colors++)
    {
      g_object_set (norn_preferences_get (), "appearance", 1 + colors / 5, "colors", colors % 5,
                    NULL);
      g_assert_nonnull (norn_preferences_get_scheme (norn_preferences_get ()));
    }
  g_assert_cmpstr (gtk_source_style_scheme_get_id (gtk_source_buffer_get_style_scheme (
                       GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view))))),
                   ==, "solarized-dark");
  g_object_set (norn_preferences_get (), "font", "Odd \"}; Näme 20", NULL);
  test_wait_for (font_size_of (view) > usual * 3 / 2);

  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
  norn_preferences_load (later);
  g_object_get (later, "font", &font, NULL);
  g_assert_cmpstr (font, ==, "Odd \"}; Näme 20");

  test_keys ("ctrl+comma");
  test_wait_for (test_find_window (NORN_TYPE_PREFERENCES_WINDOW) != NULL
                 && test_shows (test_find_window (NORN_TYPE_PREFERENCES_WINDOW), "Solarized"));
  gtk_window_destroy (test_find_window (NORN_TYPE_PREFERENCES_WINDOW));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palette/it-runs-commands-and-goes-to-names",
                   test_it_runs_commands_and_goes_to_names);
  g_test_add_func ("/palette/every-action-is-a-command", test_every_action_is_a_command);
  g_test_add_func ("/palette/the-shortcuts-are-all-listed-and-fit-a-small-screen",
                   test_the_shortcuts_are_all_listed_and_fit_a_small_screen);
  g_test_add_func ("/palette/preferences-show-at-once-and-are-kept",
                   test_preferences_show_at_once_and_are_kept);
  return g_test_run ();
}
