/* The actions on the name at the cursor, and the help that each tab gets with names. */
#include <glib/gi18n.h>

#include "app/assist/completer.h"
#include "app/assist/fix-menu.h"
#include "app/assist/name-hover.h"
#include "app/assist/rename-dialog.h"
#include "app/model/symbols.h"
#include "app/window/window-private.h"
#include "compiler/symbols/facets.h"
#include "compiler/symbols/rename.h"

#define ATTACHED_KEY "norn-assisted"

typedef struct Errand Errand;
struct Errand
{
  NornWindow *window;
  void (*act) (const Errand *errand, NornSymbolIndex *index, const NornMention *mention);
  char *path;
  guint offset;
  gboolean is_from_text;
};

static void
reveal (NornWindow *self, const NornSymbolIndex *index, const NornMention *mention)
{
  const NornSource *source = norn_mention_source (index, mention);

  g_signal_emit_by_name (self->session, "reveal", norn_source_path (source),
                         norn_source_position (source, mention->start).offset,
                         norn_source_position (source, mention->end).offset, TRUE);
}

static void
find_usages (const Errand *errand, NornSymbolIndex *index, const NornMention *mention)
{
  gtk_widget_set_visible (errand->window->source_pane, TRUE);
  norn_problems_list_usages (errand->window->problems, index, mention);
}

/* From there, it goes on to the other places that define it, such as a relation's next rule. */
static void
go_to_definition (const Errand *errand, NornSymbolIndex *index, const NornMention *mention)
{
  const NornMention *definition = norn_mention_find_definition (index, mention);

  if (definition != mention)
    reveal (errand->window, index, definition);
  else
    find_usages (errand, index, mention);
}

static void
ask_for_name (const Errand *errand, NornSymbolIndex *index, const NornMention *mention)
{
  g_autoptr (GError) error = NULL;

  if (norn_symbol_can_rename (norn_mention_symbol (index, mention), &error))
    gtk_window_present (norn_rename_dialog_new (GTK_WINDOW (errand->window),
                                                errand->window->session, index, mention));
  else
    norn_window_tell (errand->window, error->message);
}

static void
on_indexed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Errand *errand = data;
  g_autoptr (NornSymbolIndex) index = norn_session_index_finish (result);
  const NornMention *mention = norn_symbol_index_at_offset (index, errand->path, errand->offset);

  /* Another view leaves the cursor at the start of what it has selected. */
  if (mention == NULL && !errand->is_from_text)
    mention = norn_symbol_index_next_declared (index, errand->path, errand->offset);
  if (errand->window->session != NULL && mention != NULL)
    errand->act (errand, index, mention);
  else if (errand->window->session != NULL)
    norn_window_tell (errand->window, _ ("First put the cursor in a name"));
  g_object_unref (errand->window);
  g_free (errand->path);
}

static void
on_symbol_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  GtkTextView *view = norn_editor_get_view (self->editor);
  Errand errand = { g_object_ref (self),
                    g_str_equal (name, "go-to-definition") ? go_to_definition
                    : g_str_equal (name, "find-usages")    ? find_usages
                                                           : ask_for_name,
                    g_strdup (norn_editor_get_current_path (self->editor)),
                    norn_editor_get_cursor (self->editor),
                    view != NULL && gtk_widget_is_focus (GTK_WIDGET (view)) };

  norn_session_index_async (self->session, NULL, on_indexed, g_memdup2 (&errand, sizeof errand));
}

static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  gboolean is_of_file = focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->files));

  if (is_of_file)
    g_action_group_activate_action (data, "rename-file", NULL);
  else
    on_symbol_action (action, NULL, data);
}

static void
on_quick_fix (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_offer_fixes (data);
}

/* Ctrl+click follows a name, and the context menu is about the place that was clicked. */
static void
on_pressed (GtkGesture *click, int presses, double x, double y, GtkTextView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (click));
  gboolean follows = button == GDK_BUTTON_PRIMARY
                     && gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (click))
                            & GDK_CONTROL_MASK;
  GtkTextIter iter;
  int left, top;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &left,
                                         &top);
  if ((!follows && (button != GDK_BUTTON_SECONDARY || gtk_text_buffer_get_has_selection (buffer)))
      || !gtk_text_view_get_iter_at_position (view, &iter, NULL, left, top))
    {
      gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_DENIED);
      return;
    }
  gtk_text_buffer_place_cursor (buffer, &iter);
  gtk_widget_grab_focus (GTK_WIDGET (view));
  gtk_gesture_set_state (click, follows ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (follows)
    gtk_widget_activate_action (GTK_WIDGET (view), "win.go-to-definition", NULL);
}

static void
add_menu (GtkTextView *view)
{
  g_autoptr (GMenu) menu = g_menu_new (), section = g_menu_new ();

  g_menu_append (section, _ ("_Go to Definition"), "win.go-to-definition");
  g_menu_append (section, _ ("Find U_sages"), "win.find-usages");
  g_menu_append (section, _ ("Rena_me…"), "win.rename-at");
  g_menu_append (section, _ ("_Quick Fix…"), "win.quick-fix");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  gtk_text_view_set_extra_menu (view, G_MENU_MODEL (menu));
}

static void
on_tab_changed (NornWindow *self)
{
  GtkTextView *view = norn_editor_get_view (self->editor);
  GtkEventController *click, *keys;

  if (view == NULL || g_object_get_data (G_OBJECT (view), ATTACHED_KEY) != NULL)
    return;
  g_object_set_data (G_OBJECT (view), ATTACHED_KEY, view);
  norn_completer_attach (GTK_SOURCE_VIEW (view));
  norn_name_hover_attach (view);
  add_menu (view);

  click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase", GTK_PHASE_CAPTURE,
                        NULL);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), view);
  gtk_widget_add_controller (GTK_WIDGET (view), click);
  keys = g_object_new (GTK_TYPE_SHORTCUT_CONTROLLER, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Alt>Return"),
                        gtk_named_action_new ("win.quick-fix")));
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
}

void
norn_window_add_symbols (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "go-to-definition", on_symbol_action },
    { "find-usages", on_symbol_action },
    { "rename-at", on_rename },
    { "quick-fix", on_quick_fix },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->editor, "notify::current-path", G_CALLBACK (on_tab_changed), self,
                           G_CONNECT_SWAPPED);
}
