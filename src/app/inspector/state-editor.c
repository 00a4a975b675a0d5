#include "app/inspector/state-editor.h"

#include <glib/gi18n.h>

#include "app/model/hand-edit.h"
#include "app/model/step-text.h"
#include "app/widgets/row-list.h"
#include "compiler/names.h"

struct _NornStateEditor
{
  GtkPopover parent_instance;
  GtkEditable *tag, *label;
  NornRowList *list;
  GtkWidget *add_button, *replace_button;

  NornPlayback *playback;
  GArray *suggestions; /* of NornTally: the program's labels that fit what has been typed */
  gboolean is_of_main; /* it was opened for a variable of the main storyline */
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

static guint32
get_storyline (NornStateEditor *self)
{
  return self->is_of_main ? NORN_MAIN : norn_playback_get_storyline (self->playback);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  row->text = norn_tally_title (
      &g_array_index (NORN_STATE_EDITOR (data)->suggestions, NornTally, position), TRUE);
}

static void
suggest (NornStateEditor *self, const NornWorld *world, const char *tag, const char *label)
{
  const NornCatalog *catalog = &norn_world_program (world)->catalog;
  g_autofree char *tag_search = norn_search_fold (tag), *label_search = norn_search_fold (label);

  for (NornTerm term = 0; term < catalog->terms.count; term++)
    if (norn_catalog_is_label (catalog, term))
      {
        NornTally tally = { norn_catalog_name (catalog, norn_catalog_relation (catalog, term)),
                            norn_catalog_name (catalog, term), 1 };

        if (norn_search_matches (tag_search, tally.tag)
            && norn_search_matches (label_search, tally.label)
            && norn_find_tag_owner (world, get_storyline (self), tally.tag) != NORN_NONE)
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

/* Whether an edit can be made. If not, `error` may say why. */
static gboolean
read_edit (NornStateEditor *self, NornEffectKind kind, NornHandEdit *out_edit, GError **error)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *tag = read_name (self->tag), *label = read_name (self->label);

  if (world == NULL || *tag == '\0' || (*label == '\0' && kind != NORN_EFFECT_CLEAR)
      || !norn_read_tag_edit (world, &(NornEdit){ kind, tag, label, get_storyline (self) },
                              out_edit, error))
    return FALSE;
  return kind != NORN_EFFECT_REMOVE || out_edit->statement != NULL
         || norn_world_count_label (world, out_edit->storyline, out_edit->tag, out_edit->label) > 0;
}

/* What adding would come to, where that is not plain to see; or NULL. */
static char *
explain (NornStateEditor *self, gboolean *out_is_of_variable)
{
  g_autofree char *tag = read_name (self->tag), *label = read_name (self->label);
  g_auto (NornHandEdit) edit = { 0 };
  g_autoptr (GError) error = NULL;
  gboolean can_add = read_edit (self, NORN_EFFECT_ADD, &edit, &error);

  *out_is_of_variable = edit.is_of_variable;
  if (!can_add)
    return error != NULL ? g_strdup (error->message) : NULL;
  if (edit.statement != NULL)
    return g_strdup_printf (_ ("This is the fact %s."), edit.statement);
  if (edit.is_of_variable && edit.storyline != NORN_MAIN)
    return g_strdup_printf (
        _ ("Enter sets the variable “%s” of %s to %s."), edit.tag,
        norn_world_storyline (norn_playback_get_world (self->playback), edit.storyline).name,
        edit.label);
  if (edit.is_of_variable)
    return g_strdup_printf (_ ("Enter sets the variable “%s” to %s."), edit.tag, edit.label);
  return !g_str_equal (tag, edit.tag) || !g_str_equal (label, edit.label)
             ? g_strdup_printf (_ ("This is “%s: %s”."), edit.tag, edit.label)
             : NULL;
}

static void
update (NornStateEditor *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *tag = read_name (self->tag), *label = read_name (self->label);
  gboolean is_open = world != NULL && gtk_widget_get_visible (GTK_WIDGET (self)), is_of_variable;
  g_autofree char *meaning = explain (self, &is_of_variable);

  self->is_of_main &= is_open;
  g_array_set_size (self->suggestions, 0);
  if (is_open && !is_of_variable)
    suggest (self, world, tag, label);
  g_array_sort (self->suggestions, compare_suggestions);
  norn_row_list_update (
      self->list, self->suggestions->len,
      meaning != NULL ? meaning : _ ("The rulesets have no such label, but you can still add it."));
  gtk_widget_remove_css_class (is_of_variable ? self->add_button : self->replace_button,
                               "suggested-action");
  gtk_widget_add_css_class (is_of_variable ? self->replace_button : self->add_button,
                            "suggested-action");
  for (NornEffectKind kind = 0; kind < G_N_ELEMENTS (action_names); kind++)
    {
      g_auto (NornHandEdit) edit = { 0 };

      gtk_widget_action_set_enabled (GTK_WIDGET (self), action_names[kind],
                                     read_edit (self, kind, &edit, NULL)
                                         && (kind != NORN_EFFECT_ADD || !is_of_variable));
    }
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
apply_edit (NornStateEditor *self, NornEffectKind kind)
{
  g_auto (NornHandEdit) edit = { 0 };

  if (!read_edit (self, kind, &edit, NULL))
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_editable_set_text (self->tag, "");
  gtk_editable_set_text (self->label, "");
  norn_hand_edit_apply (&edit, self->playback);
}

static void
on_entry_activated (NornStateEditor *self, GtkEditable *entry)
{
  if (entry == self->tag)
    gtk_widget_grab_focus (GTK_WIDGET (self->label));
  else
    apply_edit (self, NORN_EFFECT_ADD);
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornEffectKind kind = 0;

  while (!g_str_equal (action_names[kind], action))
    kind++;
  apply_edit (NORN_STATE_EDITOR (widget), kind);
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
  gtk_widget_class_bind_template_child (widget_class, NornStateEditor, add_button);
  gtk_widget_class_bind_template_child (widget_class, NornStateEditor, replace_button);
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

void
norn_state_editor_offer (NornStateEditor *self, const NornTally *tally)
{
  self->is_of_main = tally->storyline == NORN_MAIN;
  gtk_editable_set_text (self->tag, tally->tag);
  gtk_editable_set_text (self->label, tally->label);
  gtk_widget_grab_focus (GTK_WIDGET (self->label));
}
