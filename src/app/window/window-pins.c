/* The actions that pin, open, pin again and unpin a history. */
#include <glib/gi18n.h>

#include "app/pins/pin-dialog.h"
#include "app/window/window-private.h"
#include "compiler/edits/files.h"
#include "compiler/quests/lookup.h"

static NornPinboard *
get_pinboard (NornWindow *self)
{
  return norn_session_get_pinboard (self->session);
}

/* NULL if the list has become shorter. */
static const NornPinResult *
find_result (NornWindow *self, GVariant *position)
{
  const GPtrArray *results = norn_pinboard_get_results (get_pinboard (self));
  guint index = g_variant_get_uint32 (position);

  return index < results->len ? g_ptr_array_index (results, index) : NULL;
}

static void
save_pin (NornWindow *self, const NornPin *pin, const char *path)
{
  g_autofree char *file = norn_session_name_file (self->session, path);
  g_autofree char *message = g_strdup_printf (_ ("Pinned as “%s”"), file);
  g_autoptr (GError) error = NULL;
  gboolean is_saved = norn_check_inside (path, norn_session_get_path (self->session), &error)
                      && norn_pin_save (pin, path, FALSE, &error);

  norn_window_tell (self, is_saved ? message : error->message);
  norn_session_refresh (self->session);
}

/* As an edit of its text, so that it can be undone. */
static void
replace_pin (NornWindow *self, const NornPin *pin, const char *path)
{
  g_autoptr (NornSource) source = norn_session_read (self->session, path);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  g_autofree char *text = norn_pin_write (pin);

  if (source == NULL)
    {
      save_pin (self, pin, path);
      return;
    }
  norn_patch_replace (patch, source, 0, norn_source_length (source), text);
  norn_patch_go_to (patch, source, 0, 0);
  norn_session_apply (self->session, patch);
}

static void
on_pin (GSimpleAction *action, GVariant *position, gpointer data)
{
  NornWindow *self = data;
  const NornPinResult *old = position != NULL ? find_result (self, position) : NULL;
  GtkWindow *dialog;

  if (!norn_session_is_folder (self->session))
    {
      norn_window_tell (self, _ ("A pinned history belongs to a project. Open the file’s folder."));
      return;
    }
  if (norn_playback_get_save_name (self->playback) != NULL)
    {
      norn_window_tell (
          self, _ ("A pinned history begins at the start, so it cannot go on from a saved game."));
      return;
    }
  norn_playback_set_playing (self->playback, FALSE);
  dialog = norn_pin_dialog_new (GTK_WINDOW (self), self->session, old);
  g_signal_connect_object (dialog, "accepted", G_CALLBACK (old != NULL ? replace_pin : save_pin),
                           self, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

static void
on_unpin (GSimpleAction *action, GVariant *position, gpointer data)
{
  const NornPinResult *result = find_result (data, position);

  if (result != NULL)
    norn_window_ask_to_trash (data, norn_pinboard_get_path (get_pinboard (data), result));
}

static void
on_open (GSimpleAction *action, GVariant *position, gpointer data)
{
  NornWindow *self = data;
  const NornPinResult *result = find_result (self, position);

  if (result != NULL && result->pin != NULL)
    norn_pinboard_open (get_pinboard (self), result);
  else if (result != NULL)
    norn_session_reveal (self->session, norn_pinboard_get_compilation (get_pinboard (self)),
                         result->span, TRUE);
}

static void
on_list (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  gtk_widget_set_visible (self->sidebar, TRUE);
  norn_pin_list_focus (self->pin_list);
}

/* So that the inspector says why it cannot be taken. */
static void
select_step (NornWindow *self, const NornPinStep *step)
{
  const NornProgram *program = norn_playback_get_compilation (self->playback)->program;
  guint32 event = step->kind == NORN_PIN_EVENT || step->kind == NORN_PIN_PLAY
                      ? norn_program_find_event (program, step->what.text)
                      : NORN_NONE;
  NornMove move;

  if (event != NORN_NONE && step->storyline.text != NULL)
    {
      guint32 storyline = norn_world_find_storyline (norn_playback_get_world (self->playback),
                                                     norn_program_event_ruleset (program, event),
                                                     step->storyline.text);

      if (storyline != NORN_NONE)
        norn_playback_set_storyline (self->playback, storyline);
    }
  if (event != NORN_NONE)
    norn_playback_select_event (self->playback, event);
  else if (step->kind == NORN_PIN_MOVE && norn_program_read_move (program, step->what.text, &move))
    norn_playback_select_move (self->playback, &move);
}

static void
select_expectation (NornWindow *self, const NornPinResult *result)
{
  const NornProgram *program = norn_playback_get_compilation (self->playback)->program;

  for (guint i = 0; i < result->pin->expectations->len; i++)
    {
      const NornExpectation *at = &g_array_index (result->pin->expectations, NornExpectation, i);

      if (at->span.start == result->span.start && at->kind == NORN_EXPECT_CLAUSE)
        norn_playback_select_clause (self->playback, at->what.text);
      else if (at->span.start == result->span.start && at->kind == NORN_EXPECT_QUEST)
        norn_playback_select_quest (self->playback,
                                    norn_look_up_quest (program, at->what.text, NULL));
    }
}

static void
on_opened (NornWindow *self, const NornPinResult *result, gboolean replaced)
{
  g_autofree char *swap = g_strdup_printf (
      _ ("“%s” starts differently, so it has replaced the history."), result->name);
  g_autofree char *both = g_strjoin (" ", swap, result->message, NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->timeline), TRUE);
  if (result->verdict == NORN_PIN_BREAKS && result->step > 0)
    select_step (self, &result->pin->steps.at[result->step - 1]);
  else if (result->verdict == NORN_PIN_MISSES)
    select_expectation (self, result);
  if (replaced)
    g_object_set (norn_window_tell (self, both), "button-label", _ ("_Undo"), "action-name",
                  "win.restore", NULL);
  else if (result->message != NULL)
    norn_window_tell (self, result->message);
}

static void
update_actions (NornWindow *self)
{
  norn_window_enable (self, "pin", norn_playback_get_world (self->playback) != NULL);
  norn_window_enable (self, "list-pins", norn_pinboard_get_results (get_pinboard (self))->len > 0);
}

void
norn_window_add_pins (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "pin", on_pin },          { "repin", on_pin, "u" },
    { "unpin", on_unpin, "u" }, { "open-pin", on_open, "u" },
    { "list-pins", on_list },
  };
  NornPinboard *pinboard = get_pinboard (self);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  norn_pin_list_set_pinboard (self->pin_list, pinboard);
  g_signal_connect_object (pinboard, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (pinboard, "checked", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
