/* Commands, and real keys and clicks on whatever is on screen. */
#include "app/commands.h"
#include "ledger.h"
#include "sight.h"
#include "support/driver.h"
#include "support/xdotool.h"

#define DRAG_REACH 160
/* It closes every window, and the walk would be spent in opening them. */
#define QUIT_ODDS 4

static gboolean
needs_chooser (const char *action)
{
  return g_strv_contains ((const char *[]){ "app.new-project", "app.new-quests", "app.open-file",
                                            "app.open-folder", "win.open-game", "win.save-game",
                                            NULL },
                          action);
}

static gboolean
is_enabled (TestMonkey *self, const char *detailed)
{
  g_autofree char *name =
      g_strndup (detailed + strlen ("win."), strcspn (detailed, ":(") - strlen ("win."));

  return !g_action_group_has_action (G_ACTION_GROUP (self->window), name)
         || g_action_group_get_action_enabled (G_ACTION_GROUP (self->window), name);
}

/* Every other time, it is one that has not been run yet. */
gboolean
test_monkey_command (TestMonkey *self)
{
  g_autoptr (GPtrArray) actions = g_ptr_array_new ();
  gboolean wants_new = g_rand_boolean (self->rand);
  char *action;

  for (const NornCommand *command = norn_list_commands (); command->action != NULL; command++)
    if (!needs_chooser (command->action) && is_enabled (self, command->action)
        && !(wants_new && g_hash_table_contains (self->done, command->action)))
      g_ptr_array_add (actions, (char *) command->action);
  if (actions->len == 0)
    return FALSE;
  action = g_ptr_array_index (actions, test_monkey_draw (self, actions->len));
  if (g_str_equal (action, "app.quit") && test_monkey_draw (self, QUIT_ODDS) > 0)
    return FALSE;
  test_monkey_log (self, "command %s", action);
  g_hash_table_add (self->done, action);
  norn_activate_detailed (GTK_WIDGET (self->window), action, NULL);
  return TRUE;
}

char *
test_monkey_list_undone (TestMonkey *self)
{
  GString *names = g_string_new (NULL);

  for (const NornCommand *command = norn_list_commands (); command->action != NULL; command++)
    if (!needs_chooser (command->action) && !g_hash_table_contains (self->done, command->action))
      g_string_append_printf (names, " %s", command->action);
  return g_string_free (names, FALSE);
}

static gboolean
is_field (GtkWidget *widget)
{
  return gtk_widget_is_sensitive (widget)
         && (GTK_IS_TEXT (widget)
             || (GTK_IS_TEXT_VIEW (widget) && !GTK_SOURCE_IS_VIEW (widget)
                 && gtk_text_view_get_editable (GTK_TEXT_VIEW (widget))));
}

static gboolean
is_target (GtkWidget *widget)
{
  return gtk_widget_is_sensitive (widget)
         && gtk_widget_get_ancestor (widget, GTK_TYPE_WINDOW_CONTROLS) == NULL
         && (gtk_widget_get_focusable (widget) || GTK_IS_BUTTON (widget)
             || (test_is_view (widget) && gtk_widget_get_first_child (widget) == NULL));
}

/* The view comes first, or those with many rows would get every click. */
static GtkWidget *
choose_target (TestMonkey *self)
{
  GtkWidget *view = test_monkey_spot (self, self->scope, test_is_view);

  for (guint levels = test_monkey_draw (self, 8); view != NULL && view != self->scope && levels > 0;
       levels--)
    view = gtk_widget_get_parent (view);
  return test_monkey_spot (self, view != NULL ? view : self->scope, is_target);
}

/* `gesture` is what xdotool does once it is over the widget. */
static gboolean
use_mouse (TestMonkey *self, GtkWidget *widget, const char *gesture)
{
  g_autofree char *name = NULL;
  int x, y;

  if (widget == NULL || !test_monkey_aim (self, widget, &x, &y))
    return FALSE;
  name = test_describe_widget (widget);
  test_monkey_log (self, "at %d,%d on %s: %s", x, y, name, gesture);
  test_ledger_allow_input ();
  test_xdotool ("mousemove %d %d mousemove %d %d %s", x + 1, y, x, y, gesture);
  return TRUE;
}

#define CLICK "mousedown 1 mouseup 1"

gboolean
test_monkey_click (TestMonkey *self)
{
  static const char *const gestures[] = {
    CLICK,
    CLICK,
    CLICK,
    CLICK,
    CLICK,
    CLICK,
    CLICK,
    (CLICK " " CLICK),
    "mousedown 3 mouseup 3",
    ("keydown shift " CLICK " keyup shift"),
  };
  GtkWidget *target = choose_target (self);

  return use_mouse (self, target,
                    GTK_IS_BUTTON (target) ? CLICK : test_monkey_pick (self, gestures));
}

static gboolean
drag (TestMonkey *self, GtkWidget *widget, int reach_down)
{
  int across = g_rand_int_range (self->rand, -DRAG_REACH, DRAG_REACH) / 2;
  int down = g_rand_int_range (self->rand, -reach_down, reach_down) / 2;
  g_autofree char *gesture = g_strdup_printf (
      "mousedown 1 mousemove_relative -- %d %d sleep 0.03 mousemove_relative -- %d %d mouseup 1",
      across, down, across, down);

  return use_mouse (self, widget, gesture);
}

static gboolean
is_draggable (GtkWidget *widget)
{
  return is_target (widget) && !GTK_IS_TEXT_VIEW (widget)
         && (test_is_view (widget) || GTK_IS_SCALE (widget));
}

gboolean
test_monkey_drag (TestMonkey *self)
{
  return drag (self, test_monkey_spot (self, self->scope, is_draggable), DRAG_REACH);
}

gboolean
test_monkey_scrub (TestMonkey *self)
{
  return drag (self, test_monkey_spot (self, self->window->timeline, is_draggable), 2);
}

gboolean
test_monkey_scroll (TestMonkey *self)
{
  static const char *const gestures[] = {
    "click --repeat 3 --delay 1 4",
    "click --repeat 3 --delay 1 5",
    "keydown ctrl click --delay 1 4 keyup ctrl",
    "keydown ctrl click --delay 1 5 keyup ctrl",
  };
  GtkWidget *target = choose_target (self);

  return use_mouse (self, target, test_monkey_pick (self, gestures));
}

gboolean
test_monkey_key (TestMonkey *self)
{
  static const char *const keys[] = {
    "Tab",       "Tab",       "shift+Tab",      "Return", "Return",     "space",
    "Escape",    "Up",        "Down",           "Down",   "Left",       "Right",
    "Home",      "End",       "Prior",          "Next",   "shift+Down", "shift+Right",
    "Delete",    "BackSpace", "ctrl+BackSpace", "ctrl+a", "ctrl+c",     "ctrl+x",
    "ctrl+v",    "ctrl+z",    "ctrl+shift+z",   "ctrl+d", "ctrl+i",     "ctrl+space",
    "alt+Up",    "alt+Down",  "Menu",           "plus",   "minus",      "quotedbl",
    "parenleft", "e",
  };
  const char *key = test_monkey_pick (self, keys);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (self->scope));
  g_autofree char *name = test_describe_widget (focus != NULL ? focus : self->scope);

  test_monkey_log (self, "key %s on %s", key, name);
  test_ledger_allow_input ();
  test_xdotool ("key --delay 0 %s", key);
  return TRUE;
}

/* None has a slash, so a file that is named by one stays in its project. */
static char *
draw_value (TestMonkey *self)
{
  static const char *const values[] = {
    "",       "0",    "1",        "3",       "-2",   "0.5",        "1e400",
    "2d6",    "e",    "storm",    "Old Tom", "żółć", "日本語",     "<b>&amp;",
    "a\"b\\", "%s%n", "{x}",      "#name#",  "p(x)", "rich(tom).", "at(?, x) & ~p(x)",
    "(",      "a:b",  "more.ent",
  };
  const NornCompilation *latest =
      self->window != NULL ? norn_session_get_compilation (self->window->session) : NULL;
  g_auto (GStrv) words = NULL;
  const char *text;

  if (latest == NULL || latest->sources->len == 0 || g_rand_boolean (self->rand))
    return g_strdup (test_monkey_pick (self, values));
  text = test_ledger_text (norn_source_path (
      norn_compilation_source (latest, test_monkey_draw (self, latest->sources->len))));
  words = g_regex_split_simple ("\\W+", text != NULL ? text : "", 0, 0);
  return g_strdup (*words != NULL ? words[test_monkey_draw (self, g_strv_length (words))] : "");
}

/* The text comes as from an input method. Half of the time it is left unconfirmed. */
static gboolean
fill (TestMonkey *self, GtkWidget *field)
{
  g_autofree char *value = draw_value (self), *name = NULL;
  gboolean confirms = g_rand_boolean (self->rand);

  if (field == NULL)
    return FALSE;
  name = test_describe_widget (field);
  test_monkey_log (self, "fill %s with “%s”%s", name, value, confirms ? " and Enter" : "");
  g_object_ref (field);
  gtk_widget_grab_focus (field);
  if (gtk_widget_get_mapped (field))
    {
      if (GTK_IS_TEXT (field))
        gtk_editable_delete_text (GTK_EDITABLE (field), 0, -1);
      else
        g_signal_emit_by_name (field, "select-all", TRUE);
      g_signal_emit_by_name (field, "insert-at-cursor", value);
    }
  g_object_unref (field);
  test_ledger_allow_input ();
  if (confirms)
    test_xdotool ("key --delay 0 %s", "Return");
  return TRUE;
}

gboolean
test_monkey_fill (TestMonkey *self)
{
  return fill (self, test_monkey_spot (self, self->scope, is_field));
}

/* A visual edit. */
gboolean
test_monkey_form (TestMonkey *self)
{
  NornEditPane *pane = self->window->edit_pane;

  if (!gtk_widget_get_mapped (GTK_WIDGET (pane)))
    {
      test_monkey_log (self, "command %s", "win.edit");
      norn_activate_detailed (GTK_WIDGET (self->window), "win.edit", NULL);
      return TRUE;
    }
  return g_rand_boolean (self->rand)
             ? fill (self, test_monkey_spot (self, pane, is_field))
             : use_mouse (self, test_monkey_spot (self, pane, is_target), CLICK);
}

/* As a click on its node does, which is small for a monkey to hit. */
gboolean
test_monkey_select (TestMonkey *self)
{
  const NornCompilation *played = norn_playback_get_compilation (self->window->playback);
  guint event;

  if (played == NULL || played->program->events.count == 0)
    return FALSE;
  event = test_monkey_draw (self, played->program->events.count);
  test_monkey_log (self, "select event %u", event);
  norn_session_choose_event (self->window->session, event);
  return TRUE;
}

static gboolean
is_button (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) && gtk_widget_is_sensitive (widget);
}

gboolean
test_monkey_answer (TestMonkey *self)
{
  return ADW_IS_MESSAGE_DIALOG (self->scope)
         && use_mouse (self, test_monkey_spot (self, self->scope, is_button), CLICK);
}

gboolean
test_monkey_leave (TestMonkey *self)
{
  test_monkey_log (self, "leave %s", G_OBJECT_TYPE_NAME (self->scope));
  if (GTK_IS_POPOVER (self->scope))
    gtk_popover_popdown (GTK_POPOVER (self->scope));
  else
    gtk_window_close (GTK_WINDOW (self->scope));
  return TRUE;
}
