#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/start/first-steps.h"
#include "app/start/portal.h"
#include "app/widgets/drawing.h"
#include "app/window/window-private.h"
#include "compiler/project.h"

/* Rules or a replay that run for longer than this get a notice. */
#define SLOW_RULES_MS 1000
/* With this many steps, the history is the likelier cause. */
#define LONG_HISTORY 1000
#define TOAST_CHARS 80
#define LONG_TOAST_SECONDS 15

G_DEFINE_FINAL_TYPE (NornWindow, norn_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (NornWindow *self)
{
  const NornCompilation *latest = norn_session_get_compilation (self->session);
  g_autofree char *name =
      latest != NULL && latest->manifest.name != NULL && *latest->manifest.name != '\0'
          ? norn_shorten (latest->manifest.name)
          : g_filename_display_basename (norn_session_get_path (self->session));
  g_autofree char *place = g_filename_display_name (norn_session_get_path (self->session));
  g_autofree char *title = NULL;
  gboolean is_modified;

  g_object_get (self->editor, "modified", &is_modified, NULL);
  title = g_strconcat (is_modified ? "• " : "", name, NULL);
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_label_set_text (self->title, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), place);
  gtk_button_set_label (self->save_button, is_modified ? _ ("Save") : _ ("Saved"));
  gtk_button_set_has_frame (self->save_button, is_modified);
}

static void
underline_problems (NornWindow *self, const NornCompilation *compilation, gboolean only_of_pins)
{
  g_autoptr (GArray) problems = g_array_new (FALSE, FALSE, sizeof (NornEditorProblem));
  const GArray *diagnostics = compilation->diagnostics;

  for (guint file = 0, next = 0; file < compilation->sources->len; file++)
    {
      const NornSource *source = norn_compilation_source (compilation, file);

      g_array_set_size (problems, 0);
      for (; next < diagnostics->len
             && g_array_index (diagnostics, NornDiagnostic, next).span.file == file;
           next++)
        {
          const NornDiagnostic *diagnostic = &g_array_index (diagnostics, NornDiagnostic, next);
          NornEditorProblem problem = {
            norn_source_position (source, diagnostic->span.start).offset,
            norn_source_position (source, diagnostic->span.end).offset,
            diagnostic->severity == NORN_SEVERITY_ERROR,
            diagnostic->message,
            diagnostic->repair,
          };

          g_array_append_val (problems, problem);
        }
      if (!only_of_pins || norn_is_history (norn_source_path (source)))
        norn_editor_set_problems (self->editor, norn_source_path (source),
                                  (NornEditorProblem *) problems->data, problems->len);
    }
}

/* Their places mean nothing in any other text. */
static void
underline_broken_pins (NornWindow *self)
{
  const NornCompilation *latest = norn_session_get_compilation (self->session);
  const NornCompilation *checked =
      norn_pinboard_get_compilation (norn_session_get_pinboard (self->session));

  if (latest != NULL && checked != NULL && checked->sources == latest->sources)
    underline_problems (self, checked, TRUE);
}

static void
update_notice (NornWindow *self)
{
  const char *text = norn_session_get_failure (self->session);

  if (text == NULL && norn_session_is_unplayable (self->session))
    text = norn_playback_get_world (self->playback) != NULL
               ? _ ("The text has errors. This is its last good version.")
           : norn_window_has_events (self)
               ? _ ("Mend the errors in the text to see its events.")
               : _ ("Mend the errors in the text to see what follows from it.");
  if (text != NULL)
    gtk_label_set_text (self->notice_text, text);
  gtk_widget_set_visible (self->notice, text != NULL);
  gtk_widget_set_visible (self->stale_mark,
                          text != NULL && norn_playback_get_world (self->playback) != NULL);
}

static gboolean
has_long_history (NornWindow *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);

  for (guint32 branch = 0; world != NULL && branch < norn_world_count_branches (world); branch++)
    if (norn_world_branch (world, branch).length >= LONG_HISTORY)
      return TRUE;
  return FALSE;
}

static void
on_rules_slow (gpointer data)
{
  NornWindow *self = data;

  self->slow_source = 0;
  /* Each new step would start the replay again. */
  norn_playback_set_playing (self->playback, FALSE);
  gtk_label_set_text (
      self->notice_text,
      has_long_history (self)
          ? _ (
              "The history is being played again. Meanwhile, the panes show it as it was before the edit.")
          : _ (
              "The rules are still being worked out. If this goes on, look for one that never stops making new facts."));
  gtk_widget_set_visible (self->notice, TRUE);
}

/* A script may name files outside the project. Without their unsaved text it would play another
 * version than the designer last saw. */
static void
open_first_files (NornWindow *self, const NornCompilation *compilation)
{
  g_auto (GStrv) drafts = norn_drafts_list ();

  for (guint file = 0; file < compilation->sources->len; file++)
    {
      const char *path = norn_source_path (norn_compilation_source (compilation, file));

      if ((norn_editor_get_current_path (self->editor) == NULL && !norn_is_manifest (path))
          || (g_strv_contains ((const char *const *) drafts, path)
              && !norn_editor_is_open (self->editor, path)))
        norn_editor_open (self->editor, path);
    }
}

static void
on_compiled (NornWindow *self)
{
  const NornCompilation *compilation = norn_session_get_compilation (self->session);

  update_title (self);
  update_notice (self);
  g_clear_handle_id (&self->slow_source, g_source_remove);
  if (compilation == NULL)
    return;
  if (compilation->program != NULL && compilation->findings == NULL
      && (compilation->program->rulebook.syntax.statements.count > 0 || has_long_history (self)))
    self->slow_source = g_timeout_add_once (SLOW_RULES_MS, on_rules_slow, self);
  underline_problems (self, compilation, FALSE);
  underline_broken_pins (self);
  if (!self->has_compiled)
    open_first_files (self, compilation);
  self->has_compiled = TRUE;
}

static void
on_reveal (NornWindow *self, const char *path, guint start, guint end, gboolean take_focus)
{
  if (take_focus)
    gtk_widget_set_visible (self->source_pane, TRUE);
  norn_editor_reveal (self->editor, path, start, end, take_focus);
}

static void
on_faulted (NornWindow *self, const NornSpan *place)
{
  self->toast_is_of_fault = TRUE;
  norn_session_reveal (self->session, norn_playback_get_compilation (self->playback), *place,
                       FALSE);
}

/* Playing on would soon wipe the mark for the first step that an edit changes. */
static void
on_program_changed (NornWindow *self)
{
  self->keeps_source_still = TRUE;
  norn_playback_set_playing (self->playback, FALSE);
  if (self->toast != NULL && self->toast_is_of_fault)
    adw_toast_dismiss (self->toast);
}

static void
on_history_changed (NornWindow *self)
{
  if (self->wants_to_play)
    norn_window_play (self);
}

static gboolean
has_focus_in (NornWindow *self, gpointer pane)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  return focus != NULL && gtk_widget_is_ancestor (focus, pane);
}

static void
on_selection_changed (NornWindow *self)
{
  NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  guint32 event = norn_playback_get_selected_event (self->playback);
  gboolean is_of_rules = norn_playback_get_selected_clause (self->playback) != NULL
                         || norn_playback_get_selected_verdict (self->playback) != NORN_NONE;

  if (event != NORN_NONE && !self->keeps_source_still)
    {
      norn_session_reveal (self->session, compilation, compilation->program->events.at[event].span,
                           FALSE);
      norn_window_inspect_selection (self, "why");
    }
  if (is_of_rules && !self->keeps_source_still && !has_focus_in (self, self->world_pane))
    norn_window_inspect_selection (self, "why");
  if (!self->keeps_source_still)
    norn_window_show_quest_selection (self);
  self->keeps_source_still = FALSE;
}

void
norn_window_select_at (NornWindow *self, const char *path, guint offset)
{
  guint32 event = norn_session_event_at (self->session, path, offset);
  guint32 quest = norn_session_quest_at (self->session, path, offset);

  if (event != NORN_NONE && event != norn_playback_get_selected_event (self->playback))
    {
      self->keeps_source_still = TRUE;
      norn_playback_select_event (self->playback, event);
    }
  else if (quest != NORN_NONE && quest != norn_playback_get_selected_quest (self->playback))
    {
      self->keeps_source_still = TRUE;
      norn_playback_select_quest (self->playback, quest);
    }
}

static void
on_save_failed (NornWindow *self, const char *name)
{
  g_autofree char *message = g_strdup_printf (_ ("“%s” was not saved"), name);

  gtk_widget_set_visible (self->source_pane, TRUE);
  norn_window_tell (self, message);
}

static void
on_tab_taken (NornWindow *self, const char *name)
{
  g_autofree char *message = g_strdup_printf (_ ("“%s” has moved to another window"), name);

  norn_window_tell (self, message);
}

/* GTK 4.8 leaves the focus in a submenu that has closed, where no key reaches the window. */
static void
on_menu_closed (NornWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus == NULL
      || gtk_widget_is_ancestor (focus,
                                 GTK_WIDGET (gtk_menu_button_get_popover (self->menu_button))))
    gtk_widget_grab_focus (GTK_WIDGET (self->menu_button));
}

static void
on_text_changed (NornWindow *self)
{
  if (self->session != NULL)
    norn_session_refresh (self->session);
}

/* Catches what no monitor sees, such as a ruleset in a new folder, or any change behind a portal.
 */
static void
on_active_changed (NornWindow *self)
{
  if (!gtk_window_is_active (GTK_WINDOW (self)))
    return;
  norn_editor_check_disk (self->editor);
  on_text_changed (self);
}

static void
offer_folder (NornWindow *self)
{
  AdwToast *toast = norn_window_tell (
      self, _ ("Norn may see only this file. To use files that it loads, its languages or its "
               "pinned histories, open its folder."));

  adw_toast_set_button_label (toast, _ ("Open _Folder…"));
  adw_toast_set_action_name (toast, "app.open-folder");
}

static void
on_toast_dismissed (NornWindow *self)
{
  self->toast = NULL;
}

static void
on_tabs_closed (GObject *editor, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornWindow) self = data;

  self->is_closing = FALSE;
  if (norn_editor_close_all_finish (NORN_EDITOR (editor), result))
    gtk_window_destroy (GTK_WINDOW (self));
}

/* GTK 4.8 would keep one that is open, and its grab, after the window has gone. */
static void
close_popovers (GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      close_popovers (child);
  if (GTK_IS_POPOVER (widget))
    gtk_popover_popdown (GTK_POPOVER (widget));
}

static gboolean
norn_window_close_request (GtkWindow *window)
{
  NornWindow *self = NORN_WINDOW (window);

  close_popovers (GTK_WIDGET (self));
  if (!self->is_closing && norn_window_commit_before (self, "window.close"))
    {
      self->is_closing = TRUE;
      norn_editor_close_all_async (self->editor, on_tabs_closed, g_object_ref (self));
    }
  return GDK_EVENT_STOP;
}

static void
norn_window_dispose (GObject *object)
{
  NornWindow *self = NORN_WINDOW (object);

  /* The actions hold the panes that they show, and in GTK 4.8 each pane holds the actions. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", NULL);
  if (self->scout != NULL)
    g_object_run_dispose (G_OBJECT (self->scout));
  g_clear_object (&self->scout);
  if (self->session != NULL)
    g_object_run_dispose (G_OBJECT (self->session));
  g_clear_object (&self->session);
  g_clear_object (&self->scribe);
  g_clear_pointer (&self->palette, gtk_widget_unparent);
  if (self->narration != NULL)
    g_object_run_dispose (G_OBJECT (self->narration));
  g_clear_object (&self->narration);
  g_clear_handle_id (&self->slow_source, g_source_remove);
  g_clear_pointer (&self->coverage, norn_forecast_unref);
  g_clear_pointer (&self->review, norn_compilation_unref);
  g_clear_pointer (&self->expected_source, g_free);
  G_OBJECT_CLASS (norn_window_parent_class)->dispose (object);
}

static void
norn_window_class_init (NornWindowClass *class)
{
  GType views[] = { NORN_TYPE_EDITOR,      NORN_TYPE_FILES,         NORN_TYPE_NETWORK_VIEW,
                    NORN_TYPE_OUTLINE,     NORN_TYPE_PROBLEMS,      NORN_TYPE_TIMELINE,
                    NORN_TYPE_TRANSPORT,   NORN_TYPE_WHY_PANE,      NORN_TYPE_WORLD_PANE,
                    NORN_TYPE_RULES_VIEW,  NORN_TYPE_PROOF_VIEW,    NORN_TYPE_TABLE_VIEW,
                    NORN_TYPE_QUESTS_VIEW, NORN_TYPE_PLANNING_BAR,  NORN_TYPE_STORY_PANE,
                    NORN_TYPE_DESCRIPTION, NORN_TYPE_VARIANTS_PANE, NORN_TYPE_FIRST_STEPS,
                    NORN_TYPE_WATCH_PANE,  NORN_TYPE_PLAY_VIEW,     NORN_TYPE_FORECAST_VIEW,
                    NORN_TYPE_EDIT_PANE };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_window_dispose;
  GTK_WINDOW_CLASS (class)->close_request = norn_window_close_request;
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    g_type_ensure (views[i]);

  g_type_ensure (NORN_TYPE_PIN_LIST);
  g_type_ensure (NORN_TYPE_SAVE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/window.ui");
  gtk_widget_class_bind_template_child (widget_class, NornWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, title);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, stale_mark);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, transport);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, source_pane);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, network_pane);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, files);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, outline);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, pin_list);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, editor);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, problems);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, notice_text);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, first_steps);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, network);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, graph_bar);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, graphs);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, rules_view);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, proof_view);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, table_view);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, quests_view);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, play_view);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, forecast_view);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, planning_bar);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, save_bar);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, inspector_stack);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, world_pane);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, why_pane);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, edit_pane);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, watch_pane);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, timeline);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, story_pane);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, description);
  gtk_widget_class_bind_template_child (widget_class, NornWindow, variants_pane);
}

static void
norn_window_init (NornWindow *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/dev/norn/Norn/ui/shortcuts.ui");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_application_window_set_help_overlay (
      GTK_APPLICATION_WINDOW (self),
      GTK_SHORTCUTS_WINDOW (gtk_builder_get_object (builder, "shortcuts")));
}

static void
observe (NornWindow *self, gpointer source, const char *signal, GCallback callback)
{
  g_signal_connect_object (source, signal, callback, self, G_CONNECT_SWAPPED);
}

NornWindow *
norn_window_new (GtkApplication *application, const char *path)
{
  NornWindow *self = g_object_new (NORN_TYPE_WINDOW, "application", application, NULL);

  self->session = norn_session_new (path, (NornUnsavedFunc) norn_editor_snapshot, self->editor);
  self->playback = norn_session_get_playback (self->session);
  norn_outline_set_session (self->outline, self->session);
  norn_problems_set_session (self->problems, self->session, self->editor);
  norn_why_pane_set_session (self->why_pane, self->session);
  norn_world_pane_set_playback (self->world_pane, self->playback);
  norn_timeline_set_session (self->timeline, self->session);
  norn_transport_set_playback (self->transport, self->playback);
  norn_window_add_actions (self);
  norn_window_add_edit (self);
  norn_window_add_table (self);
  norn_window_add_files (self);
  norn_window_add_export (self);
  norn_window_add_pins (self);
  norn_window_add_saves (self);
  norn_window_add_quests (self);
  norn_window_add_graphs (self);
  norn_window_add_results (self);
  norn_window_add_simulation (self);
  norn_window_add_forecast (self);
  norn_window_add_audit (self);
  norn_window_add_story (self);
  norn_window_add_symbols (self);
  norn_window_add_watch (self);
  norn_window_add_play (self);
  norn_window_add_palette (self);

  observe (self, self->session, "compiled", G_CALLBACK (on_compiled));
  observe (self, norn_session_get_pinboard (self->session), "checked",
           G_CALLBACK (underline_broken_pins));
  observe (self, self->session, "reveal", G_CALLBACK (on_reveal));
  observe (self, self->playback, "program-changed", G_CALLBACK (on_program_changed));
  observe (self, self->playback, "changed", G_CALLBACK (on_history_changed));
  observe (self, self->playback, "selection-changed", G_CALLBACK (on_selection_changed));
  observe (self, self->playback, "faulted", G_CALLBACK (on_faulted));
  observe (self, self->editor, "text-changed", G_CALLBACK (on_text_changed));
  observe (self, self->editor, "save-failed", G_CALLBACK (on_save_failed));
  observe (self, self->editor, "tab-taken", G_CALLBACK (on_tab_taken));
  observe (self, gtk_menu_button_get_popover (self->menu_button), "closed",
           G_CALLBACK (on_menu_closed));
  observe (self, self->editor, "cursor-moved", G_CALLBACK (norn_window_select_at));
  observe (self, self->editor, "notify::modified", G_CALLBACK (update_title));
  observe (self, self, "notify::is-active", G_CALLBACK (on_active_changed));

  update_title (self);
  norn_editor_restore_drafts (self->editor, path);
  norn_timeline_focus (self->timeline);
  if (norn_portal_is_alone (path))
    offer_folder (self);
  return self;
}

NornSession *
norn_window_get_session (NornWindow *self)
{
  return self->session;
}

NornEditor *
norn_window_get_editor (NornWindow *self)
{
  return self->editor;
}

void
norn_window_play (NornWindow *self)
{
  self->wants_to_play = norn_playback_get_world (self->playback) == NULL;
  /* A game waits for its player. */
  if (!self->wants_to_play && !norn_contains_plays (norn_playback_get_compilation (self->playback)))
    norn_playback_set_playing (self->playback, TRUE);
}

AdwToast *
norn_window_tell (NornWindow *self, const char *message)
{
  g_autofree char *text = norn_shorten (message);
  AdwToast *toast = adw_toast_new ("");

  /* A toast's own title has one line. */
  adw_toast_set_custom_title (
      toast, g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                           PANGO_WRAP_WORD_CHAR, "max-width-chars", TOAST_CHARS, "xalign", 0.0F,
                           "css-classes", (const char *[]){ "heading", NULL }, NULL));
  if (g_utf8_strlen (text, -1) > TOAST_CHARS)
    adw_toast_set_timeout (toast, LONG_TOAST_SECONDS);
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  self->toast = toast;
  self->toast_is_of_fault = FALSE;
  observe (self, toast, "dismissed", G_CALLBACK (on_toast_dismissed));
  adw_toast_overlay_add_toast (self->toasts, toast);
  return toast;
}
