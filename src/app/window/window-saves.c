/* The actions that open, write and close a saved game. */
#include <glib/gi18n.h>

#include "analysis/saves.h"
#include "app/window/window-private.h"

static gboolean
has_history (NornWindow *self)
{
  return norn_world_branch (norn_playback_get_world (self->playback), 0).length > 0
         || norn_world_count_branches (norn_playback_get_world (self->playback)) > 1;
}

static void
offer_undo (NornWindow *self, const char *message)
{
  g_object_set (norn_window_tell (self, message), "button-label", _ ("_Undo"), "action-name",
                "win.restore", NULL);
}

/* NULL if it was cancelled. */
static char *
take_path (NornWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->game_chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;

  if (file != NULL && g_file_peek_path (file) == NULL)
    norn_window_tell (self, _ ("Choose a file on this computer."));
  return file != NULL ? g_file_get_path (file) : NULL;
}

static GtkFileChooser *
make_chooser (NornWindow *self, const char *title, GtkFileChooserAction action, GCallback respond)
{
  g_autoptr (GFile) project = g_file_new_for_path (norn_session_get_path (self->session));
  g_autoptr (GFile) beside = g_file_get_parent (project);

  norn_playback_set_playing (self->playback, FALSE);
  self->game_chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (self), action, NULL, NULL);
  g_signal_connect_object (self->game_chooser, "response", respond, self, G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->game_chooser), TRUE);
  if (beside != NULL && action == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (self->game_chooser), beside, NULL);
  return GTK_FILE_CHOOSER (self->game_chooser);
}

static void
on_open_chosen (NornWindow *self, int response)
{
  g_autofree char *path = take_path (self, response);
  g_autoptr (GError) error = NULL;
  gboolean had_history = has_history (self);

  if (path == NULL)
    return;
  if (!norn_playback_open_save (self->playback, path, &error))
    norn_window_tell (self, error->message);
  else if (had_history)
    offer_undo (self, _ ("The saved game has replaced the history"));
}

/* Games name their saves as they like, so every file is offered. */
static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  if (self->game_chooser == NULL)
    gtk_native_dialog_show (GTK_NATIVE_DIALOG (make_chooser (
        self, _ ("Open a Saved Game"), GTK_FILE_CHOOSER_ACTION_OPEN, G_CALLBACK (on_open_chosen))));
}

static void
on_save_chosen (NornWindow *self, int response)
{
  g_autoptr (GBytes) save = g_steal_pointer (&self->game);
  g_autofree char *path = take_path (self, response), *name = NULL, *message = NULL;
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return;
  name = g_filename_display_basename (path);
  message = g_strdup_printf (_ ("The game is saved as “%s”"), name);
  norn_save_file_write (save, path, norn_session_get_path (self->session),
                        norn_playback_get_compilation (self->playback)->sources, &error);
  norn_window_tell (self, error != NULL ? error->message : message);
}

/* It saves the playhead's step as it was when that was asked for. */
static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  NornWorld *world = norn_playback_get_held_world (self->playback)->world;
  /* Translators: the name of a saved game's file, without its suffix. */
  g_autofree char *stem = g_strdup_printf (_ ("step-%u"), norn_world_count_earlier_steps (world)
                                                              + norn_world_place (world).step);
  g_autofree char *name = g_strconcat (stem, NORN_SAVE_SUFFIX, NULL);
  g_autoptr (GError) error = NULL;
  GtkFileChooser *chooser;

  if (self->game_chooser != NULL)
    return;
  if ((self->game = norn_save_make (world, &error)) == NULL)
    {
      norn_window_tell (self, error->message);
      return;
    }
  chooser = make_chooser (self, _ ("Save the Game"), GTK_FILE_CHOOSER_ACTION_SAVE,
                          G_CALLBACK (on_save_chosen));
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
on_close (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  norn_playback_close_save (self->playback);
  offer_undo (self, _ ("Saved game closed"));
}

static void
update_actions (NornWindow *self)
{
  norn_window_enable (self, "open-game", norn_playback_get_world (self->playback) != NULL);
  norn_window_enable (self, "save-game", norn_playback_get_world (self->playback) != NULL);
  norn_window_enable (self, "close-game", norn_playback_get_save_name (self->playback) != NULL);
}

static void
on_destroy (NornWindow *self)
{
  g_clear_object (&self->game_chooser);
  g_clear_pointer (&self->game, g_bytes_unref);
}

void
norn_window_add_saves (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "open-game", on_open },
    { "save-game", on_save },
    { "close-game", on_close },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  norn_save_bar_set_playback (self->save_bar, self->playback);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "destroy", G_CALLBACK (on_destroy), NULL);
  update_actions (self);
}
