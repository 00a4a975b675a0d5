/* The command palette. Each offer is an action: a command, or going to a file or a name. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/commands.h"
#include "app/model/symbols.h"
#include "app/model/worker.h"
#include "app/widgets/picker.h"
#include "app/window/window-private.h"

#define WIDTH 520
#define HEIGHT 400

static gboolean
is_enabled (NornWindow *self, const char *detailed)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  gpointer group = g_str_has_prefix (detailed, "app.")
                       ? (gpointer) gtk_window_get_application (GTK_WINDOW (self))
                       : self;

  g_action_parse_detailed_name (detailed, &name, &target, NULL);
  return g_action_group_get_action_enabled (group, name + strlen ("win."));
}

static char *
describe_keys (const char *keys)
{
  guint key;
  GdkModifierType modifiers;

  return keys != NULL && gtk_accelerator_parse (keys, &key, &modifiers)
             ? gtk_accelerator_get_label (key, modifiers)
             : NULL;
}

static void
offer_action (GPtrArray *offers, const char *name, GVariant *floating, const char *label,
              const char *detail)
{
  g_autoptr (GVariant) target = g_variant_ref_sink (floating);
  g_autofree char *action = g_action_print_detailed_name (name, target);

  norn_offer (offers, action, label, detail);
}

static GPtrArray *
list_commands_and_files (NornWindow *self)
{
  GPtrArray *offers = norn_offers_new (), *files = norn_session_get_files (self->session);

  for (const NornCommand *command = norn_list_commands (); command->action != NULL; command++)
    if (is_enabled (self, command->action) && !g_str_equal (command->action, "win.palette"))
      {
        g_autofree char *keys = describe_keys (command->keys);

        norn_offer (offers, command->action, _ (command->title), keys);
      }
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = norn_session_name_file (self->session, g_ptr_array_index (files, i));

      offer_action (offers, "win.go-to",
                    g_variant_new ("(^ayuu)", g_ptr_array_index (files, i), 0, 0), name,
                    _ ("File"));
    }
  return offers;
}

static void
list_names (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const NornSymbolIndex *index = data;
  GPtrArray *offers = norn_offers_new ();

  for (guint i = 0; i < index->n_symbols; i++)
    {
      const NornIndexedSymbol *symbol = &index->symbols[i];
      const NornMention *mention = &index->mentions[symbol->definition];
      const NornSource *text = norn_mention_source (index, mention);

      if (symbol->kind != NORN_KIND_LOCAL)
        offer_action (offers, "win.go-to",
                      g_variant_new ("(^ayuu)", norn_source_path (text),
                                     norn_source_position (text, mention->start).offset,
                                     norn_source_position (text, mention->end).offset),
                      symbol->name, norn_symbol_kind_text (symbol->kind));
    }
  g_task_return_pointer (task, offers, (GDestroyNotify) g_ptr_array_unref);
}

/* The task must not hold the palette: GTK 4.8 would seek a tooltip in one whose window has gone. */
static void
on_names_listed (GObject *source, GAsyncResult *result, gpointer palette)
{
  GPtrArray *offers = g_task_propagate_pointer (G_TASK (result), NULL);

  if (offers != NULL)
    norn_picker_add (NORN_PICKER (palette), offers);
}

static void
on_indexed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  NornSymbolIndex *index = norn_session_index_finish (result);

  if (index == NULL)
    {
      g_task_return_error_if_cancelled (task);
      return;
    }
  g_task_set_task_data (task, index, (GDestroyNotify) norn_symbol_index_unref);
  norn_run_on_worker (task, list_names);
}

static void
on_picked (GtkWidget *window, const char *detailed)
{
  norn_activate_detailed (window, detailed, NULL);
}

/* Before a command runs, since some depend on where the focus is. */
static void
give_focus_back (GtkWidget *widget, GtkWidget *palette)
{
  g_signal_handlers_disconnect_by_func (palette, give_focus_back, widget);
  if (gtk_widget_get_mapped (widget))
    gtk_widget_grab_focus (widget);
}

static void
on_palette (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  if (gtk_widget_get_visible (self->palette))
    return;
  if (focus != NULL)
    g_signal_connect_object (self->palette, "closed", G_CALLBACK (give_focus_back), focus,
                             G_CONNECT_SWAPPED);
  gtk_popover_set_pointing_to (
      GTK_POPOVER (self->palette),
      &(GdkRectangle){ gtk_widget_get_width (GTK_WIDGET (self)) / 2, 0, 1, 48 });
  norn_picker_open (NORN_PICKER (self->palette), _ ("Find a Command or Name"),
                    list_commands_and_files (self), "", FALSE);
  g_signal_connect_object (self->palette, "unmap", G_CALLBACK (g_cancellable_cancel), cancellable,
                           G_CONNECT_SWAPPED);
  norn_session_index_async (self->session, cancellable, on_indexed,
                            g_task_new (NULL, cancellable, on_names_listed, self->palette));
}

/* A designer who works in forms is taken to the form. */
static void
on_go_to (GSimpleAction *action, GVariant *place, gpointer data)
{
  NornWindow *self = data;
  gboolean is_editing = gtk_widget_get_mapped (GTK_WIDGET (self->edit_pane));
  const char *path;
  guint start, end;

  g_variant_get (place, "(^&ayuu)", &path, &start, &end);
  g_signal_emit_by_name (self->session, "reveal", path, start, end, !is_editing);
  if (end > 0)
    norn_window_select_at (self, path, start);
  else
    norn_edit_pane_show_file (self->edit_pane);
  if (is_editing)
    norn_edit_pane_focus (self->edit_pane);
}

void
norn_window_add_palette (NornWindow *self)
{
  static const GActionEntry actions[] = { { "palette", on_palette },
                                          { "go-to", on_go_to, "(ayuu)" } };

  self->palette = norn_picker_new ();
  gtk_widget_set_size_request (self->palette, WIDTH, HEIGHT);
  gtk_widget_set_parent (self->palette, gtk_widget_get_parent (GTK_WIDGET (self->toasts)));
  g_signal_connect_swapped (self->palette, "picked", G_CALLBACK (on_picked), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
