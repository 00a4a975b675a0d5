#include "app/inspector/state-editor.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "app/widgets/row-list.h"
#include "compiler/names.h"

struct _NornStateEditor
{
  GtkPopover parent_instance;
  GtkEditable *tag, *label;
  NornRowList *list;

  NornPlayback *playback;
  GArray *suggestions; /* of NornTally: the program's labels that fit what has been typed */
};

G_DEFINE_FINAL_TYPE (NornStateEditor, norn_state_editor, GTK_TYPE_POPOVER)

static const char *const action_names[] = {
  [NORN_EFFECT_ADD] = "state.add",
  [NORN_EFFECT_REMOVE] = "state.remove",
  [NORN_EFFECT_REPLACE] = "state.replace",
  [NORN_EFFECT_CLEAR] = "state.clear",
};

static char *
read_name (GtkEditable *entry)
{
  return g_strstrip (norn_name_normalize (gtk_editable_get_text (entry), -1));
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  row->text = norn_tally_title (
      &g_array_index (NORN_STATE_EDITOR (data)->suggestions, NornTally, position), TRUE);
}

static void
suggest (NornStateEditor *self, const NornCatalog *catalog, const char *tag, const char *label)
{
  g_autofree char *tag_search = norn_search_fold (tag), *label_search = norn_search_fold (label);

  for (NornTerm term = 0; term < catalog->terms.count; term++)
    if (norn_catalog_is_label (catalog, term))
      {
        NornTally tally = { norn_catalog_name (catalog, norn_catalog_relation (catalog, term)),
                            norn_catalog_name (catalog, term), 1 };

        if (norn_search_matches (tag_search, tally.tag)
            && norn_search_matches (label_search, tally.label))
          g_array_append_val (self->suggestions, tally);
      }
}

static gint
compare_suggestions (gconstpointer a, gconstpointer b)
{
  const NornTally *left = a, *right = b;

  return left->tag != right->tag ? g_ascii_strcasecmp (left->tag, right->tag)
                                 : g_ascii_strcasecmp (left->label, right->label);
}

static void
update (NornStateEditor *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *tag = read_name (self->tag), *label = read_name (self->label);
  gboolean is_open = world != NULL && gtk_widget_get_visible (widget),
           has_both = *tag != '\0' && *label != '\0';

  g_array_set_size (self->suggestions, 0);
  if (is_open)
    suggest (self, &norn_world_program (world)->catalog, tag, label);
  g_array_sort (self->suggestions, compare_suggestions);
  norn_row_list_update (self->list, self->suggestions->len,
                        _ ("The rulesets have no such label, but you can still add it."));

  gtk_widget_action_set_enabled (widget, action_names[NORN_EFFECT_ADD], has_both);
  gtk_widget_action_set_enabled (widget, action_names[NORN_EFFECT_REPLACE], has_both);
  gtk_widget_action_set_enabled (widget, action_names[NORN_EFFECT_REMOVE],
                                 is_open && norn_world_count_label (world, tag, label) > 0);
  gtk_widget_action_set_enabled (widget, action_names[NORN_EFFECT_CLEAR], *tag != '\0');
}

static void
on_activated (NornStateEditor *self, guint position)
{
  NornTally chosen = g_array_index (self->suggestions, NornTally, position);

  gtk_editable_set_text (self->tag, chosen.tag);
  gtk_editable_set_text (self->label, chosen.label);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->label));
  gtk_editable_set_position (self->label, -1);
}

static void
on_entry_activated (NornStateEditor *self, GtkEditable *entry)
{
  if (entry == self->tag)
    gtk_widget_grab_focus (GTK_WIDGET (self->label));
  else
    gtk_widget_activate_action (GTK_WIDGET (self), action_names[NORN_EFFECT_ADD], NULL);
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornStateEditor *self = NORN_STATE_EDITOR (widget);
  g_autofree char *tag = read_name (self->tag), *label = read_name (self->label);
  NornEffectKind kind = 0;

  while (!g_str_equal (action_names[kind], action))
    kind++;
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_editable_set_text (self->tag, "");
  gtk_editable_set_text (self->label, "");
  norn_playback_edit (self->playback, &(NornEdit){ kind, tag, label });
}

static void
norn_state_editor_finalize (GObject *object)
{
  NornStateEditor *self = NORN_STATE_EDITOR (object);

  g_clear_object (&self->playback);
  g_array_unref (self->suggestions);
  G_OBJECT_CLASS (norn_state_editor_parent_class)->finalize (object);
}

static void
norn_state_editor_class_init (NornStateEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_state_editor_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/state-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, NornStateEditor, tag);
  gtk_widget_class_bind_template_child (widget_class, NornStateEditor, label);
  gtk_widget_class_bind_template_child (widget_class, NornStateEditor, list);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  for (guint i = 0; i < G_N_ELEMENTS (action_names); i++)
    gtk_widget_class_install_action (widget_class, action_names[i], NULL, apply);
}

static void
norn_state_editor_init (NornStateEditor *self)
{
  self->suggestions = g_array_new (FALSE, FALSE, sizeof (NornTally));
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_state_editor_set_playback (NornStateEditor *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::visible", G_CALLBACK (update), NULL);
}
