/* Times the real window on one project, and prints "name value" lines for window.py.
 * It runs under build-aux/headless:  bench-window PATH [SCENE...] */
#include "scenes.h"

static const struct
{
  const char *name;
  void (*play) (NornWindow *window);
} scenes[] = {
  { "edits", scene_edits }, { "facts", scene_facts },     { "forecast", scene_forecast },
  { "graph", scene_graph }, { "history", scene_history }, { "statements", scene_statements },
  { "table", scene_table }, { "typing", scene_typing },   { "views", scene_views },
};

static gboolean
is_editable (NornWindow *window)
{
  const char *path = norn_editor_get_current_path (window->editor);

  return path != NULL && norn_editor_get_buffer (window->editor, path) != NULL;
}

static NornWindow *
open_project (const char *path)
{
  NornWindow *window = norn_application_open (test_application (), path);

  test_wait_for_frame (GTK_WIDGET (window));
  g_print ("first_frame_ms %.1f\n", meter_now ());
  /* There was no main loop to block until now. */
  meter_print_stall ("start");
  test_wait_for (norn_playback_get_world (window->playback) != NULL && is_editable (window));
  g_print ("open_ms %.1f\n", meter_now ());
  if (gtk_widget_get_mapped (GTK_WIDGET (window->network)))
    {
      test_wait_for (norn_network_view_count_nodes (window->network) > 0
                     || !gtk_widget_get_mapped (GTK_WIDGET (window->network)));
      g_print ("graph_ms %.1f\n", meter_now ());
    }
  meter_rest ();
  meter_print_stall ("open");
  return window;
}

static void
play (NornWindow *window, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++)
    if (g_str_equal (scenes[i].name, name))
      {
        scenes[i].play (window);
        return;
      }
  g_error ("There is no scene named %s", name);
}

int
main (int argc, char **argv)
{
  g_autofree char *path = argc >= 2 ? g_canonicalize_filename (argv[1], NULL) : NULL;
  NornWindow *window;

  if (path == NULL)
    g_error ("Run this through window.py");
  meter_start ();
  window = open_project (path);
  for (int i = 2; i < argc; i++)
    play (window, argv[i]);
  meter_print_megabytes ();
  return 0;
}
