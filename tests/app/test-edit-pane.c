/* What becomes of an edit that is half made in a form. */
#include <string.h>

#include "app/forms/form-view.h"
#include "app/widgets/picker.h"
#include "app/window-private.h"
#include "support/driver.h"
#include "support/project.h"

#define EVENTS                                                                                     \
  "{'starting_state': {'sky': 'grey'}, 'events': [\n"                                              \
  "  {'name': 'Rain', 'weight': 1, 'preconditions': {'sky': 'grey', 'wind': '!'}},\n"              \
  "  {'name': 'Sun', 'weight': 2}]}"

typedef struct
{
  NornWindow *window;
  char *folder, *events, *rules;
} Fixture;

static gboolean
reads (Fixture *self, const char *part)
{
  g_autoptr (NornSource) source = norn_session_read (self->window->session, self->events);

  return strstr (norn_source_text (source), part) != NULL;
}

static const char *
entry_text (Fixture *self, const char *name)
{
  GtkEditable *entry = test_find (self->window->edit_pane, GTK_TYPE_ENTRY, name);

  return entry != NULL ? gtk_editable_get_text (entry) : "";
}

static gboolean
is_modified (Fixture *self)
{
  return norn_editor_is_modified (self->window->editor, self->events);
}

static void
set_up (Fixture *self, gconstpointer name)
{
  self->folder = test_write_world (name, EVENTS, "wet(Street).", "");
  self->events = g_build_filename (self->folder, "events.json", NULL);
  self->rules = g_build_filename (self->folder, "rules.ent", NULL);
  self->window = test_open (self->folder);
  test_wait_for (norn_playback_get_world (self->window->playback) != NULL);
  norn_window_focus_graph (self->window, "events");
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "edit", NULL);
  norn_playback_select_event (self->window->playback, 0);
  test_wait_for (g_str_equal (entry_text (self, "Weight"), "1"));
  test_wait_for_frame (GTK_WIDGET (self->window));
}

static void
tear_down (Fixture *self, gconstpointer name)
{
  norn_editor_save_all (self->window->editor);
  test_wait_for (!is_modified (self));
  test_close (self->window);
  g_free (self->folder);
  g_free (self->events);
  g_free (self->rules);
}

static void
type_weight (Fixture *self, const char *text)
{
  gtk_widget_grab_focus (test_find (self->window->edit_pane, GTK_TYPE_ENTRY, "Weight"));
  test_type (text);
  test_wait_for (g_str_equal (entry_text (self, "Weight"), text));
}

static void
test_it_goes_to_its_own_event (Fixture *self, gconstpointer name)
{
  type_weight (self, "7");
  norn_playback_select_event (self->window->playback, 1);
  test_wait_for (g_str_equal (entry_text (self, "Weight"), "2"));
  g_assert_true (reads (self, "\"Rain\", \"weight\": 7") && reads (self, "\"Sun\", \"weight\": 2"));
}

static void
test_it_survives_a_switch_of_files (Fixture *self, gconstpointer name)
{
  type_weight (self, "7");
  norn_editor_open (self->window->editor, self->rules);
  test_wait_for (reads (self, "\"Rain\", \"weight\": 7"));
  test_wait_for (*entry_text (self, "Weight") == '\0');
  g_assert_cmpstr (norn_editor_get_current_path (self->window->editor), ==, self->rules);
}

static gboolean
has_on_disk (Fixture *self, const char *part)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (self->events, &text, NULL, NULL) && strstr (text, part) != NULL;
}

static void
test_it_is_saved (Fixture *self, gconstpointer name)
{
  type_weight (self, "7");
  test_keys ("ctrl+s");
  test_wait_for (has_on_disk (self, "\"weight\": 7"));
}

static void
test_it_is_undone_before_earlier_edits (Fixture *self, gconstpointer name)
{
  type_weight (self, "7");
  test_keys ("Return");
  test_wait_for (reads (self, "\"weight\": 7"));
  type_weight (self, "8");
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "undo", NULL);
  test_wait_for (g_str_equal (entry_text (self, "Weight"), "7"));
  test_keys ("ctrl+z");
  test_wait_for (g_str_equal (entry_text (self, "Weight"), "1"));
  g_assert_false (is_modified (self));
}

static gboolean
shows_a_refusal (Fixture *self)
{
  GtkWidget *line = test_find (self->window->edit_pane, GTK_TYPE_ENTRY, "Weight");

  while (!g_str_equal (gtk_widget_get_css_name (line), "nornformline"))
    line = gtk_widget_get_parent (line);
  return gtk_widget_get_visible (gtk_widget_get_last_child (line));
}

static void
test_a_refused_one_stays_until_escape (Fixture *self, gconstpointer name)
{
  type_weight (self, "heavy");
  test_keys ("Return");
  test_wait_for (shows_a_refusal (self));
  test_wait_for_frame (GTK_WIDGET (self->window));
  g_assert_cmpstr (entry_text (self, "Weight"), ==, "heavy");
  test_keys ("Escape");
  test_wait_for (g_str_equal (entry_text (self, "Weight"), "1") && !shows_a_refusal (self));
  g_assert_false (is_modified (self));
}

static void
test_a_pick_of_a_changed_row_is_dropped (Fixture *self, gconstpointer name)
{
  g_autoptr (NornSource) source = norn_session_read (self->window->session, self->events);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  const char *text = norn_source_text (source), *row = "\"sky\": \"grey\", ";
  guint start = (guint) (strstr (strstr (text, "Rain"), row) - text);

  test_press (test_find (self->window->edit_pane, GTK_TYPE_LABEL, "sky"));
  test_wait_for (test_find (self->window, NORN_TYPE_PICKER, NULL) != NULL);
  norn_patch_replace (patch, source, start, start + (guint) strlen (row), "");
  norn_session_apply (self->window->session, patch);
  test_enter ("sea");
  test_wait_for (test_find (self->window, NORN_TYPE_PICKER, NULL) == NULL);
  g_assert_true (reads (self, "{\"wind\": \"!\"}"));
}

static double
played_weight (Fixture *self)
{
  return norn_playback_get_compilation (self->window->playback)->program->events.at[0].weight;
}

static void
test_a_slide_is_previewed_and_is_one_step (Fixture *self, gconstpointer name)
{
  GtkWidget *slider = test_find (self->window->edit_pane, GTK_TYPE_SCALE, NULL);

  test_hold (slider, gtk_widget_get_width (slider) * 0.8, 10);
  test_wait_for (played_weight (self) > 2);
  test_point (slider, gtk_widget_get_width (slider) * 0.2, 10);
  test_wait_for (played_weight (self) < -2);
  g_assert_false (is_modified (self));
  test_release ();
  test_wait_for (reads (self, "\"weight\": -"));
  test_keys ("ctrl+z");
  test_wait_for (played_weight (self) == 1);
  g_assert_false (is_modified (self));
}

static void
add (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *path = g_strconcat ("/edit-pane/", name, NULL);

  g_test_add (path, Fixture, name, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("it-goes-to-its-own-event", test_it_goes_to_its_own_event);
  add ("it-survives-a-switch-of-files", test_it_survives_a_switch_of_files);
  add ("it-is-saved", test_it_is_saved);
  add ("it-is-undone-before-earlier-edits", test_it_is_undone_before_earlier_edits);
  add ("a-refused-one-stays-until-escape", test_a_refused_one_stays_until_escape);
  add ("a-pick-of-a-changed-row-is-dropped", test_a_pick_of_a_changed_row_is_dropped);
  add ("a-slide-is-previewed-and-is-one-step", test_a_slide_is_previewed_and_is_one_step);
  return g_test_run ();
}
