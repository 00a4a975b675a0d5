/* What becomes of an edit that is half made in a form. */
#include <string.h>

#include "app/canvas/canvas.h"
#include "app/console/console.h"
#include "app/forms/form-line.h"
#include "app/forms/form-view.h"
#include "app/model/symbols.h"
#include "app/playback/playback-renames.h"
#include "app/widgets/picker.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/worlds.h"

#define EVENTS                                                                                     \
  "{'starting_state': {'sky': 'grey'}, 'events': [\n"                                              \
  "  {'name': 'Rain', 'weight': 1, 'preconditions': {'sky': 'grey', 'wind': '!'}},\n"              \
  "  {'name': 'Sun', 'weight': 2}]}"

#define NAME "Name of the Event"

typedef struct
{
  NornWindow *window;
  char *folder, *events, *rules, *manifest;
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
  self->manifest = g_build_filename (self->folder, "norn.json", NULL);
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
  test_wait_for (!is_modified (self)
                 && !norn_editor_is_modified (self->window->editor, self->manifest));
  test_close (self->window);
  g_free (self->folder);
  g_free (self->events);
  g_free (self->rules);
  g_free (self->manifest);
}

static void
type_in (Fixture *self, const char *name, const char *text)
{
  gtk_widget_grab_focus (test_find (self->window->edit_pane, GTK_TYPE_ENTRY, name));
  test_type (text);
  test_wait_for (g_str_equal (entry_text (self, name), text));
}

static void
type_weight (Fixture *self, const char *text)
{
  type_in (self, "Weight", text);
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

static void
test_it_outlasts_a_change_on_disk (Fixture *self, gconstpointer name)
{
  g_autofree char *original = test_json (EVENTS);
  g_autoptr (GString) text = g_string_new (original);

  type_weight (self, "7");
  g_string_replace (text, "[\n", "[\n  {\"name\": \"Mist\", \"weight\": 1},\n", 1);
  g_string_replace (text, "Sun", "Glare", 1);
  g_assert_true (g_file_set_contents (self->events, text->str, -1, NULL));
  test_wait_for (reads (self, "Mist"));
  test_wait_for_frame (GTK_WIDGET (self->window));
  test_keys ("Return");
  test_wait_for (reads (self, "\"weight\": 7"));
  g_assert_true (reads (self, "\"Rain\", \"weight\": 7"));
}

static void
test_it_goes_with_its_event (Fixture *self, gconstpointer name)
{
  g_autofree char *text = test_json ("{'events': [\n  {'name': 'Mist', 'weight': 1}]}");

  type_weight (self, "7");
  g_assert_true (g_file_set_contents (self->events, text, -1, NULL));
  test_wait_for (g_str_equal (entry_text (self, NAME), "Mist"));
  g_assert_cmpstr (entry_text (self, "Weight"), ==, "1");
  g_assert_false (is_modified (self));
}

static void
test_it_outlasts_the_closing_of_its_tab (Fixture *self, gconstpointer name)
{
  type_weight (self, "7");
  norn_editor_close_current (self->window->editor);
  test_wait_for (reads (self, "\"Rain\", \"weight\": 7"));
}

static gboolean
has_on_disk (const char *path, const char *part)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) && strstr (text, part) != NULL;
}

static void
test_it_is_saved (Fixture *self, gconstpointer name)
{
  type_weight (self, "7");
  test_keys ("ctrl+s");
  test_wait_for (has_on_disk (self->events, "\"weight\": 7"));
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
count (guint *times)
{
  ++*times;
}

static gboolean
first_event_is (Fixture *self, const char *name)
{
  const NornProgram *program = norn_playback_get_compilation (self->window->playback)->program;

  return g_str_equal (norn_program_event_name (program, 0), name);
}

static void
test_only_a_saved_name_is_recorded (Fixture *self, gconstpointer name)
{
  guint renames = 0;

  g_signal_connect_swapped (self->window->playback, "renamed", G_CALLBACK (count), &renames);
  type_in (self, NAME, "Hail");
  test_keys ("Return");
  test_wait_for (first_event_is (self, "Hail") && renames == 1);
  type_in (self, NAME, "Snow");
  test_keys ("ctrl+s");
  test_wait_for (has_on_disk (self->manifest, "{\"Rain\": \"Snow\"}") && renames == 2);
  g_signal_handlers_disconnect_by_data (self->window->playback, &renames);
}

static void
note_renaming (GString *notes, const NornRenaming *renaming)
{
  g_string_append_printf (notes, "%s>%s ", renaming->before[NORN_IN_RULESETS],
                          renaming->after[NORN_IN_RULESETS]);
}

/* With no turn of the main loop, so nothing is compiled meanwhile. */
static void
rename_at_once (Fixture *self, const char *old, const char *new)
{
  g_autoptr (GPtrArray) sources = norn_session_read_sources (self->window->session);
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sources);
  g_autoptr (GPtrArray) mentions = norn_symbol_index_look_up (index, old, NORN_N_KINDS);
  g_autoptr (NornRename) rename = norn_rename_new (index, mentions->pdata[0], new, NULL, NULL);

  norn_session_apply_rename (self->window->session, rename);
}

static GtkTextBuffer *
get_buffer (Fixture *self)
{
  return norn_editor_get_buffer (self->window->editor, self->events);
}

static void
test_renames_are_followed_though_the_text_moves_on (Fixture *self, gconstpointer name)
{
  NornPlayback *playback = self->window->playback;
  g_autoptr (GString) renames = g_string_new (NULL);
  GtkTextIter end;

  g_signal_connect_swapped (playback, "renamed", G_CALLBACK (note_renaming), renames);
  rename_at_once (self, "Rain", "Hail");
  rename_at_once (self, "Hail", "Snow");
  gtk_text_buffer_get_end_iter (get_buffer (self), &end);
  gtk_text_buffer_insert_interactive (get_buffer (self), &end, "\n", -1, TRUE);
  test_wait_for (first_event_is (self, "Snow"));
  for (guint i = 0; i < 3; i++)
    gtk_text_buffer_undo (get_buffer (self));
  test_wait_for (first_event_is (self, "Rain"));
  g_assert_cmpstr (renames->str, ==, "Rain>Hail Hail>Snow Snow>Hail Hail>Rain ");
  g_signal_handlers_disconnect_by_data (playback, renames);
}

static void
ignore (gpointer data, const NornPrinted *printed)
{
}

static gboolean
console_has (Fixture *self, const char *rules)
{
  const NornCompilation *played = norn_playback_get_compilation (self->window->playback);

  return g_str_equal (norn_source_text (norn_compilation_source (played, played->sources->len - 1)),
                      rules);
}

static void
test_the_consoles_rules_follow_a_rename (Fixture *self, gconstpointer name)
{
  g_autoptr (NornConsole) console =
      norn_console_new (self->window->session, (NornTranscript){ ignore });

  norn_console_submit (console, "damp :- happened(Rain, ?).");
  test_wait_for (console_has (self, "damp :- happened(Rain, ?).\n")
                 && !norn_console_is_busy (console));
  type_in (self, NAME, "Hail");
  test_keys ("Return");
  test_wait_for (console_has (self, "damp :- happened(Hail, ?).\n"));
  gtk_text_buffer_undo (get_buffer (self));
  test_wait_for (console_has (self, "damp :- happened(Rain, ?).\n"));
}

static void
test_a_name_is_saved_though_a_file_must_load (Fixture *self, gconstpointer name)
{
  type_in (self, NAME, "Hail");
  test_keys ("ctrl+s");
  test_wait_for (has_on_disk (self->events, "Hail") && has_on_disk (self->manifest, "Hail"));
}

static void
test_a_late_rename_leaves_the_chosen_file_in_front (Fixture *self, gconstpointer name)
{
  type_in (self, NAME, "Hail");
  norn_editor_open (self->window->editor, self->rules);
  test_wait_for (first_event_is (self, "Hail"));
  g_assert_cmpstr (norn_editor_get_current_path (self->window->editor), ==, self->rules);
}

static void
test_a_large_project_is_renamed_by_a_worker (Fixture *self, gconstpointer name)
{
  g_autofree char *blanks = g_strnfill (200000, '\n');
  g_autofree char *rules = g_strconcat ("wet :- happened(Rain, ?).", blanks, NULL);
  g_autoptr (NornCompilation) small =
      norn_compilation_ref (norn_playback_get_compilation (self->window->playback));
  NornFormView *view = test_find (self->window->edit_pane, NORN_TYPE_FORM_VIEW, NULL);
  g_autoptr (NornSource) source = NULL;

  g_assert_true (g_file_set_contents (self->rules, rules, -1, NULL));
  test_wait_for (norn_playback_get_compilation (self->window->playback) != small);
  type_in (self, NAME, "Hail");
  gtk_widget_grab_focus (test_find (view, GTK_TYPE_ENTRY, "Weight"));
  test_wait_for (norn_form_view_is_busy (view));
  g_assert_false (reads (self, "Hail"));
  test_wait_for (first_event_is (self, "Hail"));
  source = norn_session_read (self->window->session, self->rules);
  g_assert_true (g_str_has_prefix (norn_source_text (source), "wet :- happened(Hail, ?)."));
  test_keys ("ctrl+z");
  test_wait_for (first_event_is (self, "Rain"));
}

static void
test_a_selected_event_comes_back (Fixture *self, gconstpointer name)
{
  norn_editor_open (self->window->editor, self->rules);
  test_wait_for (*entry_text (self, "Weight") == '\0');
  g_signal_emit_by_name (test_find (self->window->network, NORN_TYPE_CANVAS, NULL), "node-selected",
                         0);
  test_wait_for (g_str_equal (entry_text (self, NAME), "Rain"));
}

static void
test_rows_stay_still_under_a_click (Fixture *self, gconstpointer name)
{
  g_autoptr (NornSource) source = norn_session_read (self->window->session, self->events);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  const char *text = norn_source_text (source);
  guint start = (guint) (strstr (text, "\"wind") - text);
  GtkWidget *button = test_find (self->window->edit_pane, GTK_TYPE_BUTTON, "Add Effect");
  guint compilations = 0;

  test_hold (button, 8, 8);
  test_wait_for (gtk_widget_get_state_flags (button) & GTK_STATE_FLAG_ACTIVE);
  g_signal_connect_swapped (self->window->playback, "program-changed", G_CALLBACK (count),
                            &compilations);
  norn_patch_replace (patch, source, start, start, "\"sea\": \"!\", \"air\": \"!\", ");
  norn_session_apply (self->window->session, patch);
  test_wait_for (compilations > 0);
  test_wait_for_frame (button);
  test_release ();
  test_wait_for (test_find (self->window, NORN_TYPE_PICKER, NULL) != NULL
                 && test_shows (self->window->edit_pane, "sea"));
  test_keys ("Escape");
  g_signal_handlers_disconnect_by_data (self->window->playback, &compilations);
}

static void
test_a_new_field_keeps_the_focus_in_its_row (Fixture *self, gconstpointer name)
{
  g_autofree char *path = g_build_filename (self->folder, "quests.quest", NULL);
  GtkWidget *line;

  g_assert_true (g_file_set_contents (
      path, "version 1 0\ntype Place\nobject inn : Place\nrel At()\n", -1, NULL));
  norn_editor_open (self->window->editor, path);
  test_wait_for (test_shows (self->window->edit_pane, "At"));
  line = gtk_widget_get_ancestor (test_find (self->window->edit_pane, GTK_TYPE_LABEL, "At"),
                                  NORN_TYPE_FORM_LINE);
  norn_form_line_focus (NORN_FORM_LINE (line), 1);
  test_keys ("Return");
  test_wait_for (test_find (self->window, NORN_TYPE_PICKER, NULL) != NULL);
  test_enter ("Boat");
  test_wait_for (test_shows (line, "Boat"));
  test_wait_for_frame (line);
  g_assert_cmpuint (norn_form_line_find_focus (NORN_FORM_LINE (line)), ==, 1);
  test_keys ("ctrl+z");
  test_wait_for (!norn_editor_is_modified (self->window->editor, path));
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
  add ("it-outlasts-a-change-on-disk", test_it_outlasts_a_change_on_disk);
  add ("it-outlasts-the-closing-of-its-tab", test_it_outlasts_the_closing_of_its_tab);
  add ("it-goes-with-its-event", test_it_goes_with_its_event);
  add ("it-is-saved", test_it_is_saved);
  add ("it-is-undone-before-earlier-edits", test_it_is_undone_before_earlier_edits);
  add ("a-refused-one-stays-until-escape", test_a_refused_one_stays_until_escape);
  add ("a-pick-of-a-changed-row-is-dropped", test_a_pick_of_a_changed_row_is_dropped);
  add ("a-slide-is-previewed-and-is-one-step", test_a_slide_is_previewed_and_is_one_step);
  add ("only-a-saved-name-is-recorded", test_only_a_saved_name_is_recorded);
  add ("renames-are-followed-though-the-text-moves-on",
       test_renames_are_followed_though_the_text_moves_on);
  add ("the-consoles-rules-follow-a-rename", test_the_consoles_rules_follow_a_rename);
  add ("a-name-is-saved-though-a-file-must-load", test_a_name_is_saved_though_a_file_must_load);
  add ("a-large-project-is-renamed-by-a-worker", test_a_large_project_is_renamed_by_a_worker);
  add ("a-selected-event-comes-back", test_a_selected_event_comes_back);
  add ("rows-stay-still-under-a-click", test_rows_stay_still_under_a_click);
  add ("a-late-rename-leaves-the-chosen-file-in-front",
       test_a_late_rename_leaves_the_chosen_file_in_front);
  add ("a-new-field-keeps-the-focus-in-its-row", test_a_new_field_keeps_the_focus_in_its_row);
  return g_test_run ();
}
