#include "app/application.h"

#include <glib/gi18n.h>

#include "app/commands.h"
#include "app/help/about.h"
#include "app/help/help-window.h"
#include "app/model/worker.h"
#include "app/preferences/preferences-window.h"
#include "app/start/portal.h"
#include "app/start/projects.h"
#include "app/start/start-window.h"
#include "app/widgets/orphans.h"
#include "app/widgets/relayout.h"
#include "app/widgets/stock-names.h"
#include "compiler/manifest.h"
#include "compiler/project.h"

struct _NornApplication
{
  AdwApplication parent_instance;
  GtkFileChooserNative *chooser;
  gboolean names_quest_file; /* if it asks for a new name; else that of a project */
};

G_DEFINE_FINAL_TYPE (NornApplication, norn_application, ADW_TYPE_APPLICATION)

static GtkWindow *
find_window (NornApplication *self, GType type)
{
  for (const GList *link = gtk_application_get_windows (GTK_APPLICATION (self)); link != NULL;
       link = link->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (link->data, type))
      return link->data;
  return NULL;
}

static const char *
project_of (NornWindow *window)
{
  return norn_session_get_path (norn_window_get_session (window));
}

static gboolean
loads_file (NornWindow *window, const char *path)
{
  const NornCompilation *compilation =
      norn_session_get_compilation (norn_window_get_session (window));

  for (guint file = 0; compilation != NULL && file < compilation->sources->len; file++)
    if (g_str_equal (norn_source_path (norn_compilation_source (compilation, file)), path))
      return TRUE;
  return FALSE;
}

/* A window whose project is, holds, loads or lies within `path`. Two such would fight over the
 * drafts. */
static NornWindow *
find_overlapping_window (NornApplication *self, const char *path)
{
  for (const GList *link = gtk_application_get_windows (GTK_APPLICATION (self)); link != NULL;
       link = link->next)
    if (NORN_IS_WINDOW (link->data)
        && (norn_project_contains (project_of (link->data), path)
            || norn_project_contains (path, project_of (link->data))
            || loads_file (link->data, path)))
      return link->data;
  return NULL;
}

static void
complain (NornApplication *self, const char *heading, const char *reason)
{
  GtkWidget *dialog = adw_message_dialog_new (
      gtk_application_get_active_window (GTK_APPLICATION (self)), heading, reason);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
open_folder (NornApplication *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self), "open-folder", NULL);
}

static void
ask_for_folder (NornApplication *self)
{
  AdwMessageDialog *dialog;

  if (gtk_application_get_active_window (GTK_APPLICATION (self)) == NULL)
    g_application_activate (G_APPLICATION (self));
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      gtk_application_get_active_window (GTK_APPLICATION (self)), _ ("Open the Project’s Folder"),
      _ ("This file is part of a project, and Norn may see only what you open.")));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "open", _ ("Open _Folder…"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "open", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "open");
  g_signal_connect_swapped (dialog, "response::open", G_CALLBACK (open_folder), self);
  gtk_window_present (GTK_WINDOW (dialog));
}

static NornWindow *
open_file (NornApplication *self, GFile *file)
{
  const char *path = g_file_peek_path (file);
  g_auto (GStrv) drafts = norn_drafts_list ();
  g_autofree char *name = g_file_get_parse_name (file), *reason = NULL;

  if (path != NULL && norn_portal_is_alone (path)
      && (norn_is_manifest (path) || norn_is_history (path)))
    {
      ask_for_folder (self);
      return NULL;
    }
  /* A draft outlives its file. */
  if (path != NULL
      && (g_file_test (path, G_FILE_TEST_EXISTS)
          || g_strv_contains ((const char *const *) drafts, path)))
    return norn_application_open (self, path);

  if (gtk_application_get_active_window (GTK_APPLICATION (self)) == NULL)
    g_application_activate (G_APPLICATION (self));
  reason = g_strdup_printf (_ ("There is no file or folder “%s” on this computer."), name);
  complain (self, _ ("Could Not Open the Project"), reason);
  return NULL;
}

static void
on_chosen (NornApplication *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *made = NULL;

  if (file == NULL)
    return;
  if (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (chooser)) == GTK_FILE_CHOOSER_ACTION_SAVE
      && g_file_peek_path (file) != NULL)
    made = (self->names_quest_file ? norn_projects_add_quests
                                   : norn_projects_add_folder) (g_file_peek_path (file), &error);
  if (error != NULL)
    complain (self, _ ("Could Not Create the Project"), error->message);
  else if (made != NULL && self->names_quest_file)
    norn_application_open (self, made);
  else
    open_file (self, file);
}

static GtkFileChooser *
make_chooser (NornApplication *self, const char *title, GtkFileChooserAction action,
              const char *accept)
{
  g_clear_object (&self->chooser);
  self->chooser = gtk_file_chooser_native_new (
      title, gtk_application_get_active_window (GTK_APPLICATION (self)), action, accept, NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_chosen), self);
  return GTK_FILE_CHOOSER (self->chooser);
}

static void
on_open_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkFileChooser *chooser =
      make_chooser (self, _ ("Open a File"), GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Open"));
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Events, Rules and Quests"));
  gtk_file_filter_add_suffix (filter, "json");
  gtk_file_filter_add_suffix (filter, "ent");
  gtk_file_filter_add_suffix (filter, "md");
  gtk_file_filter_add_suffix (filter, "quest");
  gtk_file_filter_add_suffix (filter, "qsf");
  gtk_file_chooser_add_filter (chooser, filter);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
on_open_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (make_chooser (
      self, _ ("Open a Project Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Open"))));
}

static void
on_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gboolean is_for_quests = g_str_equal (g_action_get_name (G_ACTION (action)), "new-quests");
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  GtkFileChooser *chooser;

  /* A name from the portal can only become a file. */
  if (!is_for_quests && norn_portal_is_needed ())
    {
      gtk_native_dialog_show (GTK_NATIVE_DIALOG (
          make_chooser (self, _ ("Make or Choose an Empty Folder for the New Project"),
                        GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Open"))));
      return;
    }
  chooser = make_chooser (
      self, is_for_quests ? _ ("Name the New Quest File") : _ ("Name the New Project’s Folder"),
      GTK_FILE_CHOOSER_ACTION_SAVE, _ ("C_reate"));
  NORN_APPLICATION (self)->names_quest_file = is_for_quests;
  gtk_file_chooser_set_current_folder (chooser, home, NULL);
  gtk_file_chooser_set_current_name (chooser,
                                     is_for_quests ? _ ("My Quests.quest") : _ ("My World"));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
on_open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_path (g_variant_get_bytestring (path));

  open_file (self, file);
}

static void
on_open_sample (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = norn_projects_copy_sample (g_variant_get_string (name, NULL), &error);

  if (path != NULL)
    norn_application_open (self, path);
  else
    complain (self, _ ("Could Not Copy the Sample"), error->message);
}

static void
on_start_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = find_window (self, NORN_TYPE_START_WINDOW);

  gtk_window_present (window != NULL ? window : norn_start_window_new (self));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  norn_show_about (gtk_application_get_active_window (self));
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = find_window (self, NORN_TYPE_HELP_WINDOW);

  gtk_window_present (window != NULL ? window : norn_help_window_new (self));
}

/* Each window asks about its own unsaved work. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (const GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (norn_preferences_window_new (gtk_application_get_active_window (self)));
}

static void
set_up_actions (NornApplication *self)
{
  static const GActionEntry actions[] = {
    { "new-project", on_new },
    { "new-quests", on_new },
    { "open-file", on_open_file },
    { "open-folder", on_open_folder },
    { "open-path", on_open_path, "ay" },
    { "open-sample", on_open_sample, "s" },
    { "start-page", on_start_page },
    { "preferences", on_preferences },
    { "help", on_help },
    { "about", on_about },
    { "quit", on_quit },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  norn_bind_command_keys (GTK_APPLICATION (self));
}

static void
norn_application_startup (GApplication *application)
{
  g_autoptr (GtkCssProvider) style = NULL;

  G_APPLICATION_CLASS (norn_application_parent_class)->startup (application);
  style = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (style, "/dev/norn/Norn/ui/style.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (gdk_display_get_default ()),
                                    "/dev/norn/Norn/data/icons");
  norn_preferences_load (norn_preferences_get ());
  gtk_window_set_default_icon_name (NORN_APP_ID);
  norn_name_stock_widgets ();
  norn_guard_layouts ();
  norn_guard_orphans ();
  set_up_actions (NORN_APPLICATION (application));
}

static void
norn_application_activate (GApplication *application)
{
  on_start_page (NULL, NULL, application);
}

static int
norn_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **paths = NULL;
  gint64 seed;

  if (!g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths))
    g_application_activate (application);
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (GFile) file =
          g_application_command_line_create_file_for_arg (command_line, paths[i]);
      NornWindow *window = open_file (NORN_APPLICATION (application), file);
      NornPlayback *playback =
          window != NULL ? norn_session_get_playback (norn_window_get_session (window)) : NULL;

      if (playback != NULL && g_variant_dict_lookup (options, "seed", "x", &seed))
        norn_playback_set_seed (playback, seed);
      if (playback != NULL && g_variant_dict_contains (options, "play"))
        norn_window_play (window);
    }
  return 0;
}

static int
norn_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  gint64 seed;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("norn-editor %s\n", NORN_VERSION);
      return 0;
    }
  if (!g_variant_dict_lookup (options, "seed", "x", &seed) || seed >= 0)
    return -1;
  g_printerr ("%s\n", _ ("A seed is a whole number, 0 or more."));
  return 2;
}

static void
norn_application_dispose (GObject *object)
{
  g_clear_object (&NORN_APPLICATION (object)->chooser);
  G_OBJECT_CLASS (norn_application_parent_class)->dispose (object);
}

static void
norn_application_class_init (NornApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_application_dispose;
  application_class->startup = norn_application_startup;
  application_class->activate = norn_application_activate;
  application_class->command_line = norn_application_command_line;
  application_class->handle_local_options = norn_application_handle_local_options;
}

static void
norn_application_init (NornApplication *self)
{
  static const GOptionEntry options[] = {
    { "play", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Start playing the history at once"), NULL },
    { "seed", 0, 0, G_OPTION_ARG_INT64, NULL, N_ ("Start the random stream from N"), N_ ("N") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[PATH…]") },
    G_OPTION_ENTRY_NULL,
  };

  g_set_application_name ("Norn");
  g_application_add_main_option_entries (G_APPLICATION (self), options);
}

NornApplication *
norn_application_new (void)
{
  norn_share_heaps ();
  return g_object_new (NORN_TYPE_APPLICATION, "application-id", NORN_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}

NornWindow *
norn_application_open (NornApplication *self, const char *path)
{
  g_autofree char *root = norn_project_root (path);
  NornWindow *window = find_overlapping_window (self, root);
  GtkWindow *start = find_window (self, NORN_TYPE_START_WINDOW);

  if (window != NULL && g_file_test (root, G_FILE_TEST_IS_DIR)
      && !g_str_equal (project_of (window), root)
      && (g_str_equal (root, path) || !norn_project_contains (project_of (window), path)))
    {
      g_autofree char *name = g_filename_display_basename (project_of (window));
      g_autofree char *reason =
          g_strdup_printf (_ ("It shares files with “%s”. Close that window first."), name);

      complain (self, _ ("Could Not Open the Project"), reason);
      return NULL;
    }

  if (window == NULL)
    window = norn_window_new (GTK_APPLICATION (self), root);
  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    norn_editor_open (norn_window_get_editor (window), path);
  norn_projects_remember (project_of (window));
  gtk_window_present (GTK_WINDOW (window));
  if (start != NULL)
    gtk_window_destroy (start);
  return window;
}
